#include "judge/harness.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <system_error>
#include <vector>

#include "formats/text/text_writer.hpp"
#include "io/system.hpp"
#include "io/words.hpp"
#include "lightsout/verify.hpp"
#include "messages/judge.hpp"

namespace lightsout::io {
namespace {

void write_judge_board(const Dialect& dialect, const Grid& board, Sink& output) {
  for (std::size_t row = 0; row < board.rows(); ++row) {
    for (std::size_t column = 0; column < board.columns(); ++column) {
      if (dialect.spaced && column != 0) output << ' ';
      output << (board.at(row, column) != 0 ? dialect.on : dialect.off);
    }
    output << '\n';
  }
}

void write_judge_input(const Dialect& dialect, std::uint64_t cases, const std::function<JudgeCase()>& next,
                       Sink& output) {
  using enum Dialect::Frame;
  if (dialect.frame == count_first) output << cases << '\n';
  for (std::uint64_t index = 0; index < cases; ++index) {
    const JudgeCase one = next();
    if (dialect.frame == machines) {
      write_machine(std::get<Machine>(one), output);
      continue;
    }
    const Grid& board = std::get<Grid>(one);
    if ((dialect.frame == bare || (dialect.frame == count_first && !dialect.spaced)) && index != 0) output << '\n';
    if (dialect.frame == size_before_each) output << board.rows() << ' ' << board.columns() << '\n';
    if (dialect.frame == name_before_each) output << "case_" << index + 1 << '\n';
    write_judge_board(dialect, board, output);
  }
  if (dialect.frame == name_before_each) output << "end\n";
}

}  // namespace

Result CaseMaker::solve(const Grid& board) {
  const Rules rules{.rows = board.rows(), .columns = board.columns()};
  const Solver& solver = solvers_.try_emplace({rules.rows, rules.columns}, rules).first->second;
  return solver.solve(
      board, {.kind = dialect_.uniform_goal ? Goal::Kind::uniform : Goal::Kind::state, .state = dialect_.goal_state},
      {.time_limit = 0});
}

bool CaseMaker::allows(const Grid& board) {
  return dialect_.cases != Dialect::Cases::one_solvable || solve(board).status != Status::unsolvable;
}

Grid board_solved_by(const Grid& presses, int state) {
  const Rules rules{.rows = presses.rows(), .columns = presses.columns()};
  return replay({rules, Grid::filled(rules.rows, rules.columns, 2, state)}, presses).board;
}

// Half of the boards are random lights. The rest are random presses on a solved board, as on some sizes hardly any
// random board has a solution.
Grid CaseMaker::random_board(std::size_t rows, std::size_t columns) {
  Grid cells(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) cells.words(row)[0] = random_.next() >> (64 - columns);
  if (random_.below(2) == 0 && allows(cells)) return cells;
  if (dialect_.most_presses != UINT64_MAX) {
    // Few enough presses that the answers lie on both sides of the problem's limit.
    cells = Grid(rows, columns);
    for (auto left = random_.below(dialect_.most_presses + 4); left > 0; --left) {
      const std::size_t cell = random_.below(rows * columns);
      cells.set(cell / columns, cell % columns, 1);
    }
  }
  return board_solved_by(cells, dialect_.uniform_goal ? static_cast<int>(random_.below(2)) : dialect_.goal_state);
}

JudgeCase CaseMaker::random_case() {
  if (dialect_.frame == Dialect::Frame::machines) return random_machine(random_);
  const bool sized = dialect_.frame == Dialect::Frame::size_before_each;
  const std::size_t rows = sized ? 1 + random_.below(dialect_.rows) : dialect_.rows;
  const std::size_t columns = sized ? 1 + random_.below(dialect_.columns) : dialect_.columns;
  return random_board(rows, columns);
}

std::string input_of(const Dialect& dialect, std::span<const JudgeCase> cases) {
  Sink text;
  auto next = cases.begin();
  write_judge_input(
      dialect, cases.size(), [&] { return *next++; }, text);
  return text.take();
}

void generate_cases(const Dialect& dialect, std::uint64_t cases, std::uint64_t seed, Sink& output) {
  CaseMaker maker(dialect, seed);
  write_judge_input(
      dialect, cases, [&] { return maker.random_case(); }, output);
}

namespace {

// Makes a failing input as small as it can, so that its author can follow it by hand.

/// Lower is simpler: the cells, then the fewest presses, then the lights that are on.
std::array<std::uint64_t, 3> complexity(CaseMaker& maker, const JudgeCase& one);

// A fault that needs quiet patterns shows on about a third of the boards of a size that has them, and is then missed
// less than once in a hundred.
constexpr int boards_for_each_size = 12;

// Without one row or one column; pass its size for the other.
Grid without_line(const Grid& grid, std::size_t lost_row, std::size_t lost_column) {
  Grid smaller(grid.rows() - (lost_row < grid.rows() ? 1 : 0), grid.columns() - (lost_column < grid.columns() ? 1 : 0));
  for (std::size_t row = 0; row < smaller.rows(); ++row) {
    for (std::size_t column = 0; column < smaller.columns(); ++column) {
      smaller.set(row, column, grid.at(row + (row >= lost_row ? 1 : 0), column + (column >= lost_column ? 1 : 0)));
    }
  }
  return smaller;
}

// With a row, a column or a single 1 less.
std::vector<Grid> lesser_grids(const Grid& grid, bool any_size) {
  std::vector<Grid> grids;
  for (std::size_t row = 0; any_size && grid.rows() > 1 && row < grid.rows(); ++row) {
    grids.push_back(without_line(grid, row, grid.columns()));
  }
  for (std::size_t column = 0; any_size && grid.columns() > 1 && column < grid.columns(); ++column) {
    grids.push_back(without_line(grid, grid.rows(), column));
  }
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (std::size_t column = 0; column < grid.columns(); ++column) {
      if (grid.at(row, column) != 0) grids.emplace_back(grid).set(row, column, 0);
    }
  }
  return grids;
}

// Taking from the presses keeps a board solvable, which taking from the lights seldom does.
std::vector<JudgeCase> cases_near(CaseMaker& maker, const Grid& board) {
  const bool any_size = maker.dialect().frame == Dialect::Frame::size_before_each;
  std::vector<JudgeCase> near;
  if (const Result result = maker.solve(board); result.status == Status::optimal) {
    const int goal = result.goal.value_or(maker.dialect().goal_state);
    near.emplace_back(Grid::filled(board.rows(), board.columns(), 2, goal));
    for (const Grid& presses : lesser_grids(result.presses, any_size))
      near.emplace_back(board_solved_by(presses, goal));
  }
  for (Grid& lights : lesser_grids(board, any_size)) {
    if (maker.allows(lights)) near.emplace_back(std::move(lights));
  }
  return near;
}

std::vector<JudgeCase> cases_near(CaseMaker& /*maker*/, const Machine& machine) {
  const MachinePresses best = solve_machine(machine, {});
  const std::size_t lights = machine.lights.size();
  std::vector<JudgeCase> near;
  for (std::size_t button = 0; button < machine.buttons.size(); ++button) {
    MachinePresses fewer = best;
    (*fewer.for_lights)[button] = 0;
    (*fewer.for_counters)[button] = 0;
    Machine lacking = machine_solved_by(lights, machine.buttons, fewer);
    lacking.buttons.erase(lacking.buttons.begin() + static_cast<std::ptrdiff_t>(button));
    if (!lacking.buttons.empty()) near.emplace_back(std::move(lacking));
    (*fewer.for_counters)[button] = (*best.for_counters)[button] / 2;
    near.emplace_back(machine_solved_by(lights, machine.buttons, fewer));
    (*fewer.for_lights)[button] = (*best.for_lights)[button];
    near.emplace_back(machine_solved_by(lights, machine.buttons, fewer));
  }
  return near;
}

class Shrinker {
 public:
  Shrinker(CaseMaker& maker, std::vector<JudgeCase> cases,
           const std::function<bool(const std::vector<JudgeCase>&)>& fails)
      : maker_(maker), cases_(std::move(cases)), fails_(fails) {}

  void run() {
    drop_cases();
    if (maker_.dialect().frame == Dialect::Frame::size_before_each) try_smaller_sizes();
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      while (simplify(index)) continue;
    }
  }

 private:
  bool adopt(std::vector<JudgeCase> cases) {
    if (!fails_(cases)) return false;
    cases_ = std::move(cases);
    return true;
  }

  // Halves first, then quarters, and so on. More than one stays where a case spoils the next.
  void drop_cases() {
    // A program that always hangs costs its whole time limit at each try, so the best outcome is tried first.
    if (cases_.size() > 1) adopt({cases_.front()});
    for (std::size_t length = cases_.size(); length > 1;) {
      length = (length + 1) / 2;
      for (std::size_t end = cases_.size(); end > 0; end -= std::min(end, length)) {
        std::vector<JudgeCase> fewer = cases_;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, length)),
                    fewer.begin() + static_cast<std::ptrdiff_t>(end));
        if (!fewer.empty()) adopt(std::move(fewer));
      }
    }
  }

  // A fault may show on 2x3 and 4x4 but on no size between, where dropping a row at a time would stop.
  void try_smaller_sizes() {
    const std::uint64_t failing_cells = complexity(maker_, cases_.front())[0];
    const Dialect& dialect = maker_.dialect();
    for (std::size_t cells = 1; cells < failing_cells; ++cells) {
      for (std::size_t rows = 1; rows <= dialect.rows; ++rows) {
        if (cells % rows != 0 || cells / rows > dialect.columns) continue;
        for (int tries = 0; tries < boards_for_each_size; ++tries) {
          if (adopt({maker_.random_board(rows, cells / rows)})) return;
        }
      }
    }
  }

  bool simplify(std::size_t index) {
    const auto now = complexity(maker_, cases_[index]);
    for (JudgeCase& near : std::visit([&](const auto& one) { return cases_near(maker_, one); }, cases_[index])) {
      if (complexity(maker_, near) >= now) continue;
      std::vector<JudgeCase> simpler = cases_;
      simpler[index] = std::move(near);
      if (adopt(std::move(simpler))) return true;
    }
    return false;
  }

  CaseMaker& maker_;
  std::vector<JudgeCase> cases_;
  const std::function<bool(const std::vector<JudgeCase>&)>& fails_;
};

std::array<std::uint64_t, 3> complexity(CaseMaker& maker, const JudgeCase& one) {
  if (const Machine* machine = std::get_if<Machine>(&one)) {
    const auto sum = [](const std::vector<int>& all) {
      return std::accumulate(all.begin(), all.end(), std::uint64_t{0});
    };
    return {machine->lights.size() * machine->buttons.size(), sum(machine->totals), sum(machine->lights)};
  }
  const Grid& board = std::get<Grid>(one);
  const Result result = maker.solve(board);
  return {board.rows() * board.columns(), result.status == Status::optimal ? result.count : UINT64_MAX, board.sum()};
}

// Tries fewer cases, smaller boards and simpler ones, and goes on from each input that `fails`.
void shrink(CaseMaker& maker, std::vector<JudgeCase> cases,
            const std::function<bool(const std::vector<JudgeCase>&)>& fails) {
  Shrinker(maker, std::move(cases), fails).run();
}

Message verdict_on(const Dialect& dialect, const ProcessRun& run) {
  if (run.end == ProcessRun::End::crashed) return Message(say::test_crashed, run.crash);
  if (run.end == ProcessRun::End::too_slow) return Message(say::test_too_slow, fmt::format("{:g}", dialect.seconds));
  if (run.end == ProcessRun::End::too_much_memory) {
    return Message(say::test_too_much_memory,
                   fmt::format("{:.4g}", static_cast<double>(dialect.memory_bytes) / 0x1p20));
  }
  if (run.end == ProcessRun::End::too_much_output) return Message(say::test_too_much_output);
  return run.exit_status != 0 ? Message(say::test_exit_status, run.exit_status) : Message(say::test_wrong_answer);
}

// What a program wrote may be any bytes, and any amount.
std::string fit_to_show(std::string_view text) {
  constexpr std::size_t most_lines = 40;
  constexpr std::size_t longest_line = 200;
  std::string shown;
  std::size_t lines = 0;
  for (; !text.empty(); ++lines) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (lines >= most_lines) continue;
    shown += fmt::format("{}{}\n", printable(line.substr(0, longest_line)), line.size() > longest_line ? "..." : "");
  }
  if (lines == 0) shown += Message(say::test_nothing).text() + '\n';
  if (lines > most_lines) shown += Message(say::test_more_lines, lines - most_lines).text() + '\n';
  return shown;
}

void write_case_presses(CaseMaker& maker, const JudgeCase& one, Sink& output) {
  if (const Machine* machine = std::get_if<Machine>(&one)) {
    const auto listed = [](const std::vector<int>& counts) { return fmt::format("{}", fmt::join(counts, ",")); };
    const MachinePresses presses = solve_machine(*machine, {});
    output << Message(say::test_machine_presses, listed(*presses.for_lights), listed(*presses.for_counters)).text();
    output << '\n';
  } else if (const Result result = maker.solve(std::get<Grid>(one)); result.status == Status::optimal) {
    write_rows(output, result.presses);
  } else {
    output << Message(say::test_no_presses).text() << '\n';
  }
}

}  // namespace

void write_test_report(const Dialect& dialect, const TestOutcome& outcome, Sink& output) {
  if (!outcome.failure) {
    output << Message(outcome.cancelled ? say::test_interrupted : say::test_passed, outcome.agreed).text() << '\n';
    return;
  }
  const auto& [cases, expected, run] = *outcome.failure;
  const auto section = [&](const Wording& title) -> Sink& { return output << '\n' << Message(title).text() << '\n'; };
  output << verdict_on(dialect, run).text() << '\n';
  section(say::test_input) << input_of(dialect, cases);
  section(say::test_expected) << expected;
  section(say::test_got) << fit_to_show(run.output);
  if (!run.errors.empty()) section(say::test_errors) << fit_to_show(run.errors);
  section(say::test_presses);
  CaseMaker maker(dialect, 0);
  for (const JudgeCase& one : cases) {
    if (&one != cases.data()) output << '\n';
    write_case_presses(maker, one, output);
  }
}

namespace {

// Judges do not say how many cases share a run's time. This is few enough to be fair to a plain solution.
constexpr std::size_t cases_in_one_run = 20;
// Cases are sorted in batches, so that any number of them fits in memory.
constexpr std::uint64_t cases_sorted_at_once = 10'000;
// As long as somebody who has just been told "failed" will wait.
constexpr double seconds_for_shrinking = 10;
constexpr std::size_t most_output_bytes = 1 << 20;

// Judges pass over the space at the end of a line and of the output.
std::string without_trailing_space(std::string_view text) {
  std::string kept;
  for (const char letter : text) {
    while (letter == '\n' && !kept.empty() && kept.back() != '\n' && is_space(kept.back())) kept.pop_back();
    kept += letter;
  }
  while (!kept.empty() && is_space(kept.back())) kept.pop_back();
  return kept;
}

class Harness {
 public:
  Harness(const Dialect& dialect, const std::vector<std::string>& words, std::uint64_t seed,
          const std::atomic<bool>& cancel)
      : dialect_(dialect), words_(words), cancel_(cancel), maker_(dialect, seed) {}

  TestOutcome run(std::uint64_t count) {
    const std::size_t run_size = dialect_.cases == Dialect::Cases::many ? cases_in_one_run : 1;
    try {
      while (outcome_.agreed < count) {
        const std::vector<JudgeCase> batch = small_first(std::min(count - outcome_.agreed, cases_sorted_at_once));
        for (std::size_t first = 0; first < batch.size(); first += run_size) {
          const auto some = std::span(batch).subspan(first, std::min(run_size, batch.size() - first));
          const std::vector<JudgeCase> cases(some.begin(), some.end());
          std::optional<TestFailure> failure = failure_on(cases);
          // A busy machine or a cold start can make any program slow once.
          if (failure && failure->run.end == ProcessRun::End::too_slow) failure = failure_on(cases);
          if (failure) return shrunk(std::move(*failure));
          outcome_.agreed += cases.size();
        }
      }
    } catch (const CutShort&) {
      outcome_.cancelled = cancel_;
    }
    return outcome_;
  }

 private:
  struct CutShort {};

  std::vector<JudgeCase> small_first(std::uint64_t count) {
    // Random cases seldom hold these: the largest size, and boards that are solved already.
    std::vector<JudgeCase> cases;
    if (dialect_.frame != Dialect::Frame::machines && count >= 10) {
      const bool sized = dialect_.frame == Dialect::Frame::size_before_each;
      cases.emplace_back(maker_.random_board(dialect_.rows, dialect_.columns));
      for (const int state : {0, 1}) {
        cases.emplace_back(Grid::filled(sized ? 1 : dialect_.rows, sized ? 1 : dialect_.columns, 2, state));
      }
    }
    while (cases.size() < count) cases.push_back(maker_.random_case());
    std::multimap<std::array<std::uint64_t, 3>, JudgeCase> sorted;
    for (JudgeCase& one : cases) {
      const auto key = complexity(maker_, one);
      sorted.emplace(key, std::move(one));
    }
    cases.clear();
    for (auto& [key, one] : sorted) cases.push_back(std::move(one));
    return cases;
  }

  ProcessRun run_on(const std::string& input) const {
    try {
      return run_process(words_, input, {dialect_.seconds, most_output_bytes, dialect_.memory_bytes, &cancel_});
    } catch (const std::system_error& error) {
      const bool bare_name = words_[0].find_first_of("/\\") == std::string::npos;
      if (error.code() == std::errc::no_such_file_or_directory && bare_name) {
        throw Refusal(say::test_cannot_find, quote(words_[0]));
      }
      throw Refusal(say::test_cannot_run, quote(words_[0]), error.code().message());
    }
  }

  std::optional<TestFailure> failure_on(const std::vector<JudgeCase>& cases) const {
    const std::string input = input_of(dialect_, cases);
    Source source = Source::from_text(input);
    Sink answer;
    judge(dialect_, source, answer, {});
    TestFailure trial{cases, answer.take(), run_on(input)};
    if (trial.run.end == ProcessRun::End::cancelled) throw CutShort{};
    const bool agrees = trial.run.end == ProcessRun::End::exited && trial.run.exit_status == 0 &&
                        without_trailing_space(trial.run.output) == without_trailing_space(trial.expected);
    return agrees ? std::nullopt : std::optional(std::move(trial));
  }

  TestOutcome shrunk(TestFailure first) {
    outcome_.failure = std::move(first);
    const double deadline = coarse_seconds() + seconds_for_shrinking;
    shrink(maker_, outcome_.failure->cases, [&](const std::vector<JudgeCase>& cases) {
      if (coarse_seconds() > deadline) throw CutShort{};
      std::optional<TestFailure> failure = failure_on(cases);
      // A stall of the machine must not take the place of a wrong answer.
      if (!failure || failure->run.end != outcome_.failure->run.end) return false;
      outcome_.failure = std::move(failure);
      return true;
    });
    return outcome_;
  }

  const Dialect& dialect_;
  const std::vector<std::string>& words_;
  const std::atomic<bool>& cancel_;
  CaseMaker maker_;
  TestOutcome outcome_;
};

}  // namespace

std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = '\0';
  for (const char letter : command) {
    if (open_quote == '\0' && is_space(letter)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (open_quote == '\0' && (letter == '\'' || letter == '"')) {
      open_quote = letter;
    } else if (letter == open_quote) {
      open_quote = '\0';
    } else {
      words.back() += letter;
    }
  }
  if (open_quote != '\0') throw Refusal(say::test_command_quote);
  if (words.empty() || words[0].empty()) throw Refusal(say::test_command_empty);
  return words;
}

TestOutcome test_program(const Dialect& dialect, const std::vector<std::string>& words, std::uint64_t cases,
                         std::uint64_t seed, const std::atomic<bool>& cancel) {
  return Harness(dialect, words, seed, cancel).run(cases);
}

}  // namespace lightsout::io
