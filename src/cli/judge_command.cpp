#include <random>

#include "cli/program.hpp"
#include "judge/harness.hpp"
#include "judge/judge.hpp"
#include "messages/judge.hpp"

namespace lightsout::cli {

namespace {

constexpr std::uint64_t default_test_cases = 200;

}  // namespace

void judge_command(const Arguments& arguments, Console& console) {
  if (arguments.operands.size() != 1) throw Refusal(say::judge_needs_dialect);
  io::Dialect dialect = io::find_dialect(arguments.operands[0]);
  const std::optional<std::string> command = arguments.flags.value("test");
  const std::optional<std::uint64_t> cases = arguments.flags.number("generate", command ? 1 : 0);
  std::optional<std::uint64_t> seed = arguments.flags.number("seed");
  if (command) {
    const Options limits = io::read_solver_options(arguments.flags, 1);
    constexpr double no_limit = 1e9;
    if (arguments.flags.value("time-limit")) dialect.seconds = limits.time_limit > 0 ? limits.time_limit : no_limit;
    if (limits.max_memory != 0) dialect.memory_bytes = limits.max_memory;
  }
  io::refuse_unread(arguments.flags);
  if (!command && !cases) {
    if (seed) throw Refusal(say::judge_seed_alone);
    // A judge's format has no place for an unproven answer, so Ctrl-C is left to end the process.
    io::Source input = console.open("-");
    return io::judge(dialect, input, console.out(), {.threads = 0});
  }
  const std::vector<std::string> words = command ? io::command_words(*command) : std::vector<std::string>();
  if (!seed) {
    seed = std::random_device()();
    console.note(Message(say::judge_seed, *seed));
  }
  if (!command) return io::generate_cases(dialect, *cases, *seed, console.out());
  const io::TestOutcome outcome =
      io::test_program(dialect, words, cases.value_or(default_test_cases), *seed, Console::catch_signals());
  io::write_test_report(dialect, outcome, console.out());
  console.report(outcome.failure ? Outcome::no : outcome.cancelled ? Outcome::unproven : Outcome::done);
}

}  // namespace lightsout::cli
