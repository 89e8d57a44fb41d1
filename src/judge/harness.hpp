// Tests somebody's own program as a judge would, and says where it fails.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "io/process.hpp"
#include "judge/judge.hpp"

namespace lightsout::io {

// The cases of a judge's problem as values: drawn at random, solved, and written as that judge's input.

using JudgeCase = std::variant<Grid, Machine>;

class CaseMaker {
 public:
  CaseMaker(const Dialect& dialect, std::uint64_t seed) : dialect_(dialect), random_(seed) {}

  const Dialect& dialect() const { return dialect_; }
  /// These give only cases that the problem allows.
  JudgeCase random_case();
  Grid random_board(std::size_t rows, std::size_t columns);

  /// For a board of a size that the problem has.
  bool allows(const Grid& board);
  Result solve(const Grid& board);

 private:
  const Dialect& dialect_;
  Random random_;
  std::map<std::pair<std::size_t, std::size_t>, Solver> solvers_;
};

/// The board that these presses bring to all `state`.
Grid board_solved_by(const Grid& presses, int state);

/// The whole input of one run.
std::string input_of(const Dialect& dialect, std::span<const JudgeCase> cases);

struct TestFailure {
  std::vector<JudgeCase> cases;
  std::string expected;
  ProcessRun run;
};

struct TestOutcome {
  std::uint64_t agreed = 0;
  std::optional<TestFailure> failure{};
  bool cancelled = false;
};

/// Cuts at white space, except within single or double quotes. Throws Refusal if there is no word.
std::vector<std::string> command_words(std::string_view command);

/// Runs so many cases, small ones first, and shrinks the first failure. Throws Refusal if the program cannot be run.
TestOutcome test_program(const Dialect& dialect, const std::vector<std::string>& words, std::uint64_t cases,
                         std::uint64_t seed, const std::atomic<bool>& cancel);

void write_test_report(const Dialect& dialect, const TestOutcome& outcome, Sink& output);

}  // namespace lightsout::io
