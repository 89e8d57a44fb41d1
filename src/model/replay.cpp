#include "model/replay.hpp"

#include <algorithm>
#include <set>

#include "model/rules.hpp"

namespace lightsout {
namespace {

using Sums = std::vector<std::uint8_t>;

// What one row of a classic board becomes under the presses above it, in it and below it.
void press_row(Row out, ConstRow lights, ConstRow above, ConstRow here, ConstRow below, std::size_t columns) {
  const std::size_t words = out.size();
  const auto within_word = [&](std::size_t i) {
    return lights[i] ^ above[i] ^ below[i] ^ here[i] ^ here[i] << 1 ^ here[i] >> 1;
  };
  out[0] = within_word(0) ^ (words > 1 ? here[1] << 63 : 0);
  for (std::size_t i = 1; i + 1 < words; ++i) out[i] = within_word(i) ^ here[i - 1] >> 63 ^ here[i + 1] << 63;
  if (words > 1) out[words - 1] = within_word(words - 1) ^ here[words - 2] >> 63;
  out[words - 1] &= last_word_mask(columns);
}

// A number for each cell, row by row, with 0 at holes.
Sums flatten(const Grid& grid, const Grid& holes) {
  Sums cells;
  cells.reserve(grid.rows() * grid.columns());
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (std::size_t column = 0; column < grid.columns(); ++column) {
      cells.push_back(holes.empty() || holes.at(row, column) == 0 ? grid.at(row, column) : 0);
    }
  }
  return cells;
}

// Calls link(button, light) once for each step that a press moves a light by, holes included. Not for row-col.
template <class Link>
void for_each_link(const Rules& rules, const Link& link) {
  if (rules.buttons) {
    for (std::size_t button = 0; button < rules.buttons->size(); ++button) {
      for (const std::uint32_t light : (*rules.buttons)[button]) link(button, light);
    }
    return;
  }
  const auto rows = static_cast<std::int64_t>(rules.rows);
  const auto columns = static_cast<std::int64_t>(rules.columns);
  std::set<Offset> shifts;  // offsets that wrapping makes coincide count once
  for (auto [down, right] : pattern_offsets(rules.pattern)) {
    if (wraps_rows(rules)) down = (down % rows + rows) % rows;
    if (wraps_columns(rules)) right = (right % columns + columns) % columns;
    shifts.emplace(down, right);
  }
  for (const auto& [down, right] : shifts) {
    for (std::int64_t row = 0; row < rows; ++row) {
      const std::int64_t to_row = wraps_rows(rules) ? (row + down) % rows : row + down;
      if (to_row < 0 || to_row >= rows) continue;
      for (std::int64_t column = 0; column < columns; ++column) {
        const std::int64_t to = column + right - (wraps_columns(rules) && column + right >= columns ? columns : 0);
        if (to >= 0 && to < columns) link(row * columns + column, to_row * columns + to);
      }
    }
  }
}

// For each cell, the sum over its row and its column, itself counted once.
Sums cross_sums(const Rules& rules, const Sums& cells) {
  std::vector<std::uint64_t> of_row(rules.rows);
  std::vector<std::uint64_t> of_column(rules.columns);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    of_row[cell / rules.columns] += cells[cell];
    of_column[cell % rules.columns] += cells[cell];
  }
  Sums sums(cells.size());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    sums[cell] = (of_row[cell / rules.columns] + of_column[cell % rules.columns] - cells[cell]) % rules.states;
  }
  return sums;
}

// From presses, how far each light moves; or from weights on the lights, how far each button moves their sum.
Sums spread(const Rules& rules, const Sums& values, std::size_t size, bool from_buttons) {
  if (rules.pattern.shape == Pattern::Shape::row_col) return cross_sums(rules, values);
  Sums sums(size);
  const int states = rules.states;
  for_each_link(rules, [&](std::size_t button, std::size_t light) {
    std::uint8_t& sum = sums[from_buttons ? light : button];
    const int total = sum + values[from_buttons ? button : light];
    sum = total < states ? total : total - states;
  });
  return sums;
}

}  // namespace

Grid after_presses(const Rules& rules, const Grid& board, const Grid& presses) {
  Grid result(rules.rows, rules.columns, rules.states);
  if (is_classic(rules)) {
    const Grid edge(1, rules.columns);
    for (std::size_t row = 0; row < rules.rows; ++row) {
      press_row(result.words(row), board.words(row), row == 0 ? edge.words(0) : presses.words(row - 1),
                presses.words(row), row + 1 == rules.rows ? edge.words(0) : presses.words(row + 1), rules.columns);
    }
    return result;
  }
  const Grid no_holes;
  const Sums moves =
      spread(rules, flatten(presses, buttons_are_cells(rules) ? rules.holes : no_holes), cell_count(rules), true);
  for (std::size_t row = 0, cell = 0; row < rules.rows; ++row) {
    for (std::size_t column = 0; column < rules.columns; ++column, ++cell) {
      const int move = rules.direction == Direction::up ? moves[cell] : rules.states - moves[cell];
      if (!is_hole(rules, row, column)) result.set(row, column, (board.at(row, column) + move) % rules.states);
    }
  }
  return result;
}

bool same_lights(const Rules& rules, const Grid& a, const Grid& b) {
  return rules.holes.empty() ? a == b : flatten(a, rules.holes) == flatten(b, rules.holes);
}

bool is_invariant(const Rules& rules, const Grid& weights) {
  if (is_classic(rules)) {
    // Here a press of a moves b just when a press of b moves a, so the weights, pressed, must change nothing.
    const Grid dark = Grid::filled(rules.rows, rules.columns, 2, 0);
    ClassicReplay replay(dark, dark);
    for (std::size_t row = 0; row < rules.rows; ++row) replay.push(weights.words(row));
    return replay.reached_goal();
  }
  const Sums changes =
      spread(rules, flatten(weights, rules.holes), rules.buttons ? rules.buttons->size() : cell_count(rules), false);
  for (std::size_t button = 0; button < changes.size(); ++button) {
    if (changes[button] == 0) continue;
    if (!buttons_are_cells(rules) || !is_hole(rules, button / rules.columns, button % rules.columns)) return false;
  }
  return true;
}

bool tells_apart(const Rules& rules, const Grid& weights, const Grid& a, const Grid& b) {
  if (rules.states != 2 || rules.columns > 64 || !rules.holes.empty()) {
    return weighted_sum(rules, weights, a) != weighted_sum(rules, weights, b);
  }
  Word odd = 0;
  for (std::size_t row = 0; row < rules.rows; ++row) odd ^= weights.words(row)[0] & (a.words(row)[0] ^ b.words(row)[0]);
  return __builtin_parityll(odd) != 0;
}

bool solves_narrow_classic(const Grid& board, const Grid& goal, const Grid& presses) {
  Word wrong = 0;
  Word above = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const Word here = presses.words(row)[0];
    const Word below = row + 1 < board.rows() ? presses.words(row + 1)[0] : 0;
    wrong |= board.words(row)[0] ^ goal.words(row)[0] ^ above ^ below ^ here ^ here << 1 ^ here >> 1;
    above = here;
  }
  return (wrong & last_word_mask(board.columns())) == 0;
}

void ClassicReplay::push(ConstRow presses) {
  copy_row(recent_.words(rows_ % 3), presses);
  ++rows_;
  if (rows_ >= 2) check_row(rows_ - 2);
  if (rows_ == board_.rows()) check_row(rows_ - 1);
}

void ClassicReplay::check_row(std::size_t row) {
  constexpr std::size_t edge = 3;
  const Row lights = recent_.words(4);
  press_row(lights, board_.words(row), recent_.words(row == 0 ? edge : (row - 1) % 3), recent_.words(row % 3),
            recent_.words(row + 1 == board_.rows() ? edge : (row + 1) % 3), board_.columns());
  right_ = right_ && std::equal(lights.begin(), lights.end(), goal_.words(row).begin());
}

}  // namespace lightsout
