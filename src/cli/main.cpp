#include <cerrno>
#include <exception>
#include <new>
#include <system_error>

#include "cli/command.hpp"
#include "formats/record.hpp"

namespace lightsout::cli {
namespace {

void run(int argc, char** argv, Console& console) {
  try {
    run_command_line(
        {solve_command(), verify_command(), judge_command(), check_command(), analyze_command(), generate_command()},
        argc, argv, console);
  } catch (const Interrupted&) {
    console.report(Outcome::unproven);
  } catch (const Error& error) {
    console.error(error.what());
  } catch (const std::bad_alloc&) {
    console.error(io::out_of_memory);
  } catch (const std::exception& error) {
    console.error(std::string("internal error: ") + error.what());
  }
  console.flush();
}

}  // namespace
}  // namespace lightsout::cli

int main(int argc, char** argv) {
  using namespace lightsout::cli;
  Console console;
  try {
    run(argc, argv, console);
  } catch (const OutputFailed& failure) {
    console.report(Outcome::error);
    // A reader that has seen enough, such as head, needs no message.
    if (failure.error_number != EPIPE) {
      console.note("cannot write the output: " + std::generic_category().message(failure.error_number));
    }
  }
  return console.exit_status();
}
