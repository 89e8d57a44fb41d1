#include "app/working.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "messages/answers.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

// The largest board of the judges. Every top row of it can still be tried.
constexpr std::size_t largest_worked_side = 16;
constexpr std::size_t most_compared_solutions = 16;
constexpr std::size_t working_width = 80;

// One number a row, with the left column in the highest bit, so that numbers sort as their digits do.
using BitRows = std::vector<unsigned>;

void require_workable(const Puzzle& puzzle) {
  // With two states the direction changes nothing.
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = puzzle.rules;
  const std::pair<bool, const Wording*> other_rules[] = {
      {states != 2, &say::working_more_states},
      {wrap != Wrap::none, &say::working_wrapping},
      {pattern.shape != Pattern::Shape::plus, &say::working_other_pattern},
      {holes.sum() != 0, &say::working_holes},
      {buttons || steps, &say::working_own_wiring},
      {locked.sum() != 0, &say::working_locked},
      {!costs.empty() || measure != Measure::presses, &say::working_costs},
      {!light_states.empty(), &say::working_light_states},
      {ends != Ends::wrap, &say::working_end_stops},
      {press != Press::any, &say::working_press_rule},
      {puzzle.goal.ignored.sum() != 0, &say::working_ignored},
  };
  for (const auto& [present, rule] : other_rules) {
    if (present) throw Refusal(say::explain_other_rules, *rule);
  }
  if (std::max(rows, columns) > largest_worked_side) {
    throw Refusal(say::explain_too_large, largest_worked_side, rows, columns);
  }
}

struct WorkedChase {
  BitRows presses;
  /// At the start, and after each row's presses.
  std::vector<BitRows> boards;

  unsigned bottom_row() const { return boards.back().back(); }
  int count() const {
    return std::accumulate(presses.begin(), presses.end(), 0,
                           [](int sum, unsigned row) { return sum + std::popcount(row); });
  }
};

class Working {
 public:
  explicit Working(const Grid& board) : board_(board), columns_(board.columns()) {}

  template <class... Arguments>
  void paragraph(const Wording& wording, const Arguments&... arguments) {
    text_ += fmt::format("{}{}\n", text_.empty() ? "" : "\n", Message(wording, arguments...).text());
  }

  void work_towards(const Grid& goal) {
    if (goal.sum() != 0) paragraph(say::working_differences);
    const BitRows lights = differences_from(goal);
    const unsigned left = chase(lights, 0).bottom_row();
    paragraph(say::working_first_chase, digits(left));
    const std::vector<std::pair<int, unsigned>> solutions = top_rows_that_flip(left, lights);
    if (solutions.empty()) return paragraph(say::working_no_top_row, digits(left));
    compare(solutions);
    const auto [count, top_row] = solutions.front();
    paragraph(say::working_chase, digits(top_row));
    draw(chase(lights, top_row));
    paragraph(say::working_total, count);
  }

  const std::string& text() const { return text_; }

 private:
  std::string digits(unsigned row) const { return fmt::format("{:0{}b}", row, columns_); }

  void table_line(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    text_ += fmt::format("  {}\n", line);
  }

  BitRows differences_from(const Grid& goal) const {
    BitRows lights(board_.rows());
    for (std::size_t row = 0; row < lights.size(); ++row) {
      for (std::size_t column = 0; column < columns_; ++column) {
        lights[row] = 2 * lights[row] + (board_.at(row, column) != goal.at(row, column) ? 1 : 0);
      }
    }
    return lights;
  }

  WorkedChase chase(BitRows lights, unsigned top_row) const {
    WorkedChase done{{}, {lights}};
    for (std::size_t row = 0; row < lights.size(); ++row) {
      const unsigned presses = row == 0 ? top_row : lights[row - 1];
      lights[row] ^= (presses ^ presses << 1 ^ presses >> 1) & ((1U << columns_) - 1);
      if (row > 0) lights[row - 1] ^= presses;
      if (row + 1 < lights.size()) lights[row + 1] ^= presses;
      done.presses.push_back(presses);
      done.boards.push_back(lights);
    }
    return done;
  }

  // Shows what each top press flips at the bottom. Returns the counts and the top rows that flip `left`, best first.
  std::vector<std::pair<int, unsigned>> top_rows_that_flip(unsigned left, const BitRows& lights) {
    paragraph(say::working_top_effects);
    BitRows flips(std::size_t{1} << columns_);
    for (unsigned top_row = 1U << (columns_ - 1); top_row != 0; top_row /= 2) {
      flips[top_row] = chase(BitRows(lights.size()), top_row).bottom_row();
      table_line(fmt::format("{} -> {}", digits(top_row), digits(flips[top_row])));
    }
    std::vector<std::pair<int, unsigned>> solutions;
    for (unsigned top_row = 0; top_row < flips.size(); ++top_row) {
      const unsigned rest = top_row & (top_row - 1);
      flips[top_row] = flips[rest] ^ flips[top_row ^ rest];
      if (flips[top_row] == left) solutions.emplace_back(chase(lights, top_row).count(), top_row);
    }
    std::sort(solutions.begin(), solutions.end());
    return solutions;
  }

  void compare(const std::vector<std::pair<int, unsigned>>& solutions) {
    if (solutions.size() == 1) return paragraph(say::working_one_top_row, digits(solutions.front().second));
    paragraph(say::working_top_rows, solutions.size());
    const std::size_t shown = std::min(solutions.size(), most_compared_solutions);
    for (const auto& [count, top_row] : std::span(solutions).first(shown)) {
      table_line(Message(say::working_top_row_count, digits(top_row), count).text());
    }
    if (shown < solutions.size()) table_line(Message(say::working_more_top_rows, solutions.size() - shown).text());
  }

  // The boards side by side, as many as fit a line.
  void draw(const WorkedChase& chased) {
    constexpr std::size_t margin = 8;
    const std::size_t width = std::max<std::size_t>(columns_, 6) + 2;
    const std::size_t abreast = (working_width - margin) / width;
    for (std::size_t first = 0; first < chased.boards.size(); first += abreast) {
      const auto line = [&](const std::string& label, const auto& cell) {
        std::string cells = fmt::format("{:{}}", label, margin);
        for (std::size_t step = first; step < std::min(first + abreast, chased.boards.size()); ++step) {
          cells += fmt::format("{:{}}", cell(step), width);
        }
        table_line(cells);
      };
      if (first != 0) text_ += '\n';
      line("",
           [](std::size_t step) { return Message(step == 0 ? say::working_start : say::working_row, step).text(); });
      line(Message(say::working_press).text(),
           [&](std::size_t step) { return step == 0 ? "" : digits(chased.presses[step - 1]); });
      for (std::size_t row = 0; row < board_.rows(); ++row) {
        line(row == 0 ? Message(say::working_board).text() : "",
             [&](std::size_t step) { return digits(chased.boards[step][row]); });
      }
    }
  }

  const Grid& board_;
  std::size_t columns_;
  std::string text_;
};

}  // namespace

std::string working_for(const Puzzle& puzzle) {
  require_workable(puzzle);
  Working working(puzzle.board);
  for (const Grid& goal : goal_boards(puzzle.rules, puzzle.goal)) {
    if (puzzle.goal.kind == Goal::Kind::uniform) {
      working.paragraph(goal.sum() == 0 ? say::working_to_off : say::working_to_on);
    }
    working.work_towards(goal);
  }
  return working.text();
}

}  // namespace lightsout::io
