#include "cli/result_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "cli/picture.hpp"
#include "formats/record.hpp"
#include "io/words.hpp"
#include "lightsout/verify.hpp"

namespace lightsout::cli {
namespace {

// Why a puzzle is unsolvable, as an argument that a person can check by hand.

void explain_parity(Console& console, const io::Record& record, const Grid& witness, const io::WitnessSums& sums) {
  console.out() << fmt::format(
      "Every press changes an even number of the marked lights, and {0} of them {1} {2}.\n"
      "So the number that are {2} stays {3}, but the goal needs {4}.\n",
      sums.start, sums.start == 1 ? "is" : "are", state_phrase(record, 1), sums.start % 2 == 0 ? "even" : "odd",
      sums.goal);
  draw_board_and_weights(console, record, witness);
}

std::string symbol_values(const io::Record& record) {
  std::string values;
  for (std::size_t state = 0; state < record.symbols.size(); ++state) {
    values += fmt::format("{}{} is {}", state == 0 ? "As states, " : ", ",
                          io::state_text(record, static_cast<int>(state)), state);
  }
  return values.empty() ? values : values + ".\n";
}

std::string worked_sum(const io::WitnessSums& sums) {
  std::string terms;
  for (const auto& [weight, state] : sums.terms) {
    terms += fmt::format("{}{}x{}", terms.empty() ? "" : " + ", weight, state);
  }
  return terms.empty() ? std::to_string(sums.start) : fmt::format("{} = {}", terms, sums.start);
}

void explain_score(Console& console, const io::Record& record, const Grid& witness, const io::WitnessSums& sums) {
  console.out() << "Score a board by adding up each light's state times its weight:\n";
  draw_board_and_weights(console, record, witness);
  const std::uint64_t gap = sums.start > sums.goal ? sums.start - sums.goal : sums.goal - sums.start;
  console.out() << fmt::format(
      "{0}This board scores {1}, and the goal scores {2}.\n"
      "A press only ever changes the score by a multiple of {3},\n"
      "and the gap of {4} is no multiple of {3}, so no presses can close it.\n",
      symbol_values(record), worked_sum(sums), sums.goal, witness.states(), gap);
}

}  // namespace

void print_why_unsolvable(Console& console, const io::Record& record, const Result& result) {
  const Puzzle& puzzle = record.puzzle;
  if (!result.reason.empty()) {
    console.out() << "Why: " << io::printable(result.reason) << '\n';
    return;
  }
  if (!can_draw(puzzle.rules.rows, puzzle.rules.columns)) {
    console.out() << "The witness is too large to draw; --json gives it.\n";
    return;
  }
  for (std::size_t index = 0; index < result.witnesses.size(); ++index) {
    const Grid& witness = result.witnesses[index];
    if (puzzle.goal.kind == Goal::Kind::uniform) {
      console.out() << "The lights cannot all end " << state_phrase(record, static_cast<int>(index)) << ":\n";
    }
    const bool is_parity = puzzle.rules.states == 2 && witness.states() == 2;
    (is_parity ? explain_parity : explain_score)(console, record, witness, io::witness_sums(puzzle, witness, index));
  }
}

namespace {

std::string status_text(const Console& console, const io::Record& record, const Result& result) {
  if (result.status == Status::unsolvable) return console.styled(Style::bad, "unsolvable");
  if (result.status == Status::unknown) {
    return fmt::format("{}, {} before any solution", console.styled(Style::warning, "unknown"),
                       result.stopped_by ? stop_text(*result.stopped_by) : "stopped");
  }
  const std::uint64_t cost = result.cost.value_or(result.count);
  const std::string effort = io::effort_text(record.puzzle.rules, result.count, cost);
  std::string text;
  if (result.wrong > 0U) {
    const std::string wrong =
        fmt::format("unsolvable; {} left wrong by {}", io::counted(*result.wrong, "light"), effort);
    text = result.status == Status::optimal
               ? console.styled(Style::good, wrong) + ", proven closest"
               : fmt::format("{}, unproven: at least {} must be wrong; {}", console.styled(Style::warning, wrong),
                             result.wrong_lower_bound, stop_text(*result.stopped_by));
  } else if (result.status == Status::optimal) {
    const char* proven = result.count == 0 ? "already solved" : result.cost ? "proven cheapest" : "proven fewest";
    text = fmt::format("{}, {}", console.styled(Style::good, effort), proven);
  } else {
    text = fmt::format("{}, unproven: the {} is from {} to {}", console.styled(Style::warning, effort),
                       result.cost ? "least cost" : "fewest", result.lower_bound, cost);
    if (result.stopped_by) text += "; " + stop_text(*result.stopped_by);
  }
  if (result.goal)
    text += (result.wrong > 0U ? "; the others end " : "; all lights end ") + state_phrase(record, *result.goal);
  return text;
}

std::string list_opening(const io::Record& record, std::string_view order, const std::vector<Move>& moves) {
  const bool goes_back = std::any_of(moves.begin(), moves.end(), [](const Move& move) { return move.times < 0; });
  return fmt::format("Press, in {} order ({}{}):", order, io::button_numbering(record),
                     goes_back ? "; back subtracts" : "");
}

void print_moves(Console& console, const io::Record& record, std::string_view order, const std::vector<Move>& moves) {
  constexpr std::size_t line_width = 78;
  std::string line = list_opening(record, order, moves);
  for (const Move& move : moves) {
    const std::string item = io::move_text(record, move);
    if (&move != moves.data()) line += ',';
    if (line.size() + item.size() >= line_width) console.out() << std::exchange(line, " ") << '\n';
    line += ' ' + item;
  }
  console.out() << line << '\n';
}

// Past a few lines, the grid is easier to follow than the list.
void list_presses(Console& console, const io::Record& record, const Grid& presses) {
  constexpr std::size_t longest_list = 30;
  std::vector<Move> moves;
  for (std::size_t row = 0; row < presses.rows(); ++row) {
    for (std::size_t column = 0; column < presses.columns(); ++column) {
      const int times = io::times_pressed(record.puzzle.rules, presses, row, column);
      if (times == 0) continue;
      if (moves.size() == longest_list) return;
      moves.push_back({static_cast<std::uint32_t>(row * presses.columns() + column), times});
    }
  }
  print_moves(console, record, "any", moves);
}

// One move a line with the lights after it, so that a player can tell at once when a step went wrong.
void print_steps(Console& console, const io::Record& record, const std::vector<Move>& moves) {
  std::vector<std::string> labels{"start"};
  std::vector<Grid> boards{record.puzzle.board};
  for (std::size_t done = 1; done <= moves.size(); ++done) {
    labels.push_back(fmt::format("press {}", io::move_text(record, moves[done - 1])));
    boards.push_back(replay_sequence(record.puzzle, {moves.data(), done}).board);
  }
  const Grid& holes = record.puzzle.rules.holes;
  const auto light = [&](const Grid& board, std::size_t column) {
    return !holes.empty() && holes.at(0, column) != 0 ? "_" : io::state_text(record, board.at(0, column));
  };
  std::size_t label_width = 0;
  std::size_t light_width = 0;
  for (std::size_t step = 0; step < boards.size(); ++step) {
    label_width = std::max(label_width, labels[step].size());
    for (std::size_t column = 0; column < boards[step].columns(); ++column) {
      light_width = std::max(light_width, shown_width(light(boards[step], column)));
    }
  }
  console.out() << list_opening(record, "this", moves) << '\n';
  for (std::size_t step = 0; step < boards.size(); ++step) {
    console.out() << fmt::format("  {:<{}}  ", labels[step], label_width);
    for (std::size_t column = 0; column < boards[step].columns(); ++column) {
      console.out() << right_aligned(light(boards[step], column), light_width + 1);
    }
    console.out() << '\n';
  }
}

void print_sequence(Console& console, const io::Record& record, const std::vector<Move>& moves) {
  constexpr std::size_t most_lights = 16;  // what fits a line
  constexpr std::size_t most_steps = 300;
  const Rules& rules = record.puzzle.rules;
  if (rules.rows == 1 && rules.columns <= most_lights && moves.size() <= most_steps) {
    print_steps(console, record, moves);
  } else {
    print_moves(console, record, "this", moves);
  }
}

}  // namespace

std::string stop_text(StoppedBy cause) {
  return cause == StoppedBy::time     ? "stopped by the time limit (--time-limit)"
         : cause == StoppedBy::memory ? "stopped by the memory limit (--max-memory)"
                                      : std::string("stopped by ") + io::stop_cause();
}

std::string state_phrase(const io::Record& record, int state) {
  if (!record.symbols.empty()) return "at " + io::state_text(record, state);
  return record.puzzle.rules.states > 2 ? fmt::format("in state {}", state) : state != 0 ? "on" : "off";
}

void print_summary(Console& console, const io::Record& record, const Result& result) {
  if (const auto& box = record.found_at) {
    console.out() << fmt::format("The board as it was read, at --crop {:.0f}{}:\n",
                                 fmt::join(io::crop_numbers(*box), ","),
                                 record.puzzle.rules.states == 2 ? " (1 is on; --invert exchanges on and off)" : "");
    draw_board(console, record, record.puzzle.board);
  }
  console.out() << heading(record) << ": " << status_text(console, record, result) << '\n';
}

void print_solution(Console& console, const io::Record& record, const Result& result) {
  const Rules& rules = record.puzzle.rules;
  if (result.count == 0 || (result.sequence && rules.rows > 1)) draw_board_and_presses(console, record, nullptr);
  if (result.count == 0) return;
  if (result.sequence) {
    print_sequence(console, record, *result.sequence);
  } else if (can_draw(rules.rows, rules.columns)) {
    draw_board_and_presses(console, record, &result.presses);
    list_presses(console, record, result.presses);
  } else {
    console.out() << "The presses are too many to draw; --output or --json gives them.\n";
  }
}

void print_listed(Console& console, const io::Record& record, const Result& result) {
  const Rules& rules = record.puzzle.rules;
  const char* best = result.cost ? "cheapest" : "fewest";
  if (result.fewest_solutions.empty()) {
    console.out() << fmt::format("The solutions that tie for {} were not all counted{}.\n", best,
                                 result.stopped_by ? ": " + stop_text(*result.stopped_by) : "");
  } else if (result.fewest_solutions == "1") {
    console.out() << fmt::format("No other solution ties for {}.\n", best);
  } else {
    console.out() << fmt::format("{} solutions tie for {}.\n", result.fewest_solutions, best);
  }
  if (!can_draw(rules.rows, rules.columns)) {
    console.out() << "The solutions are too large to draw; --json gives them.\n";
    return;
  }
  for (std::size_t index = 0; index < result.listed.size(); ++index) {
    const Replay played = replay(record.puzzle, result.listed[index]);
    console.out() << fmt::format("\nSolution {} of {} listed, {}:\n", index + 1, result.listed.size(),
                                 io::effort_text(rules, played.count, played.cost));
    draw_presses(console, record, result.listed[index]);
  }
}

}  // namespace lightsout::cli
