#include "cli/program.hpp"

#include <cerrno>
#include <exception>
#include <new>
#include <system_error>

#include "cli/command_line.hpp"
#include "cli/image_file.hpp"
#include "messages/running.hpp"
#include "messages/usage.hpp"

namespace lightsout::cli {

io::Request make_request(const Arguments& arguments, Console& console) {
  const auto show = [&console](const Progress& progress) { console.show_progress(progress); };
  io::Request request(
      arguments.verb, arguments.flags,
      {.is_program = true, .cancel = &Console::catch_signals(), .progress = show, .decode_image = decode_image});
  if (const std::optional<std::string> path = request.flags().value("rules")) request.read_model(console.open(*path));
  return request;
}

namespace {

void run_command(const Arguments& arguments, Console& console) {
  switch (arguments.verb) {
    case io::Verb::solve:
      return solve_command(arguments, console);
    case io::Verb::verify:
      return verify_command(arguments, console);
    case io::Verb::parse:
      return parse_command(arguments, console);
    case io::Verb::judge:
      return judge_command(arguments, console);
    case io::Verb::check:
      return check_command(arguments, console);
    case io::Verb::analyze:
      return analyze_command(arguments, console);
    case io::Verb::generate:
      return generate_command(arguments, console);
    case io::Verb::draw:
      return draw_command(arguments, console);
  }
}

void run_and_report(int argc, char** argv, const MakeKeeper& make_keeper, Console& console) {
  try {
    const CommandLine line = read_command_line(argc, argv);
    console.out() << line.reply;
    if (line.reply.empty()) run_command({line.verb, line.operands, line.flags, make_keeper}, console);
  } catch (const Interrupted&) {
    console.report(Outcome::unproven);
  } catch (const Error& error) {
    console.fatal(message_of(error));
  } catch (const std::bad_alloc&) {
    console.fatal(Message(say::memory_exhausted));
  } catch (const std::exception& error) {
    console.fatal(Message(say::failure_inside, error.what()));
  }
  console.finish();
}

}  // namespace

int run_program(int argc, char** argv, const MakeKeeper& make_keeper) {
  Console console;
  try {
    run_and_report(argc, argv, make_keeper, console);
  } catch (const OutputFailed& failure) {
    console.report(Outcome::error);
    // A reader that has seen enough, such as head, needs no message.
    if (failure.error_number != EPIPE) {
      console.note(Message(say::cannot_write_output, std::generic_category().message(failure.error_number)));
    }
  }
  return console.exit_status();
}

}  // namespace lightsout::cli
