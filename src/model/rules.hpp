// Facts about a set of rules, and the checks that a puzzle passes before any work is done on it.
//
// Code that must weigh every rule takes Rules or Goal apart with a structured binding, so that a new field breaks the
// build there and cannot be passed over.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "lightsout/puzzle.hpp"

namespace lightsout {

struct Wording;

/// The most states that the algebra works modulo.
inline constexpr int max_states = 36;
inline constexpr std::uint64_t max_classic_side = 1'000'000;
inline constexpr std::uint64_t max_lights = 16'000'000;  // under any other rule
/// With a list of states or with end stops, a few lights and buttons may have many states.
inline constexpr int max_dial_states = 1'000'000;
inline constexpr std::uint64_t max_dials = 64;
inline constexpr std::uint32_t max_press_cost = 1'000'000;

/// A two-state rectangle with the plus pattern, no wrapping and no holes, on which any cell may be pressed at any time.
/// It may have costs.
bool is_classic(const Rules& rules);
/// Whether every cell is a light and a button, and all buttons have the same pattern.
bool is_uniform_grid(const Rules& rules);
/// Whether the answer is a sequence: with end stops, or lit-only or alternating presses.
inline bool order_matters(const Rules& rules) { return rules.ends == Ends::stop || rules.press != Press::any; }
/// Whether the solutions are those of a linear system that the algebra takes: no order, and at most max_states.
bool suits_algebra(const Rules& rules);
/// Where they are not, the rule that is the cause, as a phrase of the catalogue.
const Wording& rule_beyond_algebra(const Rules& rules);
/// Whether `buttons` or `steps` stand in place of the pattern.
inline bool any_wiring(const Rules& rules) { return rules.buttons || rules.steps; }

/// Whether the pattern says where the buttons are, too.
inline bool places_buttons(const Rules& rules) { return rules.pattern.shape >= Pattern::Shape::lines; }
/// Whether a solution has a total apart from its number of presses.
inline bool has_cost(const Rules& rules) { return !rules.costs.empty() || rules.measure == Measure::buttons; }
inline bool wraps_rows(const Rules& rules) { return rules.wrap == Wrap::vertical || rules.wrap == Wrap::both; }
inline bool wraps_columns(const Rules& rules) { return rules.wrap == Wrap::horizontal || rules.wrap == Wrap::both; }

inline std::uint64_t cell_count(const Rules& rules) { return std::uint64_t{rules.rows} * rules.columns; }
inline bool is_hole(const Rules& rules, std::size_t row, std::size_t column) {
  return !rules.holes.empty() && rules.holes.at(row, column) != 0;
}
/// Whether a mask that may be empty (holes, locked buttons, ignored lights) has a 1 at this cell, counted row by row.
inline bool is_marked(const Grid& mask, std::size_t cell) {
  return !mask.empty() && mask.at(cell / mask.columns(), cell % mask.columns()) != 0;
}
inline int states_of(const Rules& rules, std::size_t light) {
  return rules.light_states.empty() ? rules.states : rules.light_states[light];
}
std::uint64_t light_count(const Rules& rules);

/// Rows and columns.
inline std::pair<std::size_t, std::size_t> press_shape(const Rules& rules) {
  if (any_wiring(rules)) {
    const std::size_t buttons = rules.buttons ? rules.buttons->size() : rules.steps->size();
    if (buttons != cell_count(rules)) return {1, buttons};
  }
  if (!places_buttons(rules)) return {rules.rows, rules.columns};
  if (rules.pattern.shape == Pattern::Shape::lines) return {1, rules.rows + rules.columns};
  const auto places = [](std::size_t side, std::size_t block, bool wraps) {
    return wraps ? side : side - std::min(side, block - 1);
  };
  const Grid& block = rules.pattern.picture;
  return {places(rules.rows, block.rows(), wraps_rows(rules)),
          places(rules.columns, block.columns(), wraps_columns(rules))};
}
/// The number of cells in a grid of presses. Buttons are numbered below this, holes and locked ones included.
inline std::uint64_t press_cells(const Rules& rules) {
  const auto [rows, columns] = press_shape(rules);
  return std::uint64_t{rows} * columns;
}
/// Locked buttons count, and holes do not.
std::uint64_t button_count(const Rules& rules);
/// Locked buttons do not count.
std::uint64_t pressable_count(const Rules& rules);
/// Whether each cell is a button, so that presses have the board's shape.
inline bool buttons_are_cells(const Rules& rules) {
  return !places_buttons(rules) && press_cells(rules) == cell_count(rules);
}
/// Whether the button is neither at a hole nor locked.
inline bool can_press(const Rules& rules, std::size_t button) {
  return !is_marked(rules.locked, button) && !(buttons_are_cells(rules) && is_marked(rules.holes, button));
}
inline std::uint32_t cost_of(const Rules& rules, std::size_t button) {
  return rules.costs.empty() ? 1 : rules.costs[button];
}

/// The states of a grid of presses: the least common multiple of the lights' states, or INT_MAX if that is larger.
int press_states(const Rules& rules);
/// A grid of zeros, shaped as the presses under these rules are.
Grid no_presses(const Rules& rules);
/// What a cell of a grid of presses with this many states stands for. Under Direction::both, with five states,
/// 0 1 2 3 4 are 0 1 2 -2 -1.
inline int signed_presses(Direction direction, int states, int value) {
  return direction == Direction::both && value > states / 2 ? value - states : value;
}
/// The same. It works out press_states(), so in a loop prefer the form above.
inline int signed_presses(const Rules& rules, int value) {
  return signed_presses(rules.direction, press_states(rules), value);
}

/// What one press of a button adds to each light, under any rules: by ascending light, each light once, with no holes
/// and no zeros. Direction::down is already in the signs. Empty where the button cannot be pressed.
///
/// A step of a whole turn or more is cut down: to its remainder, or with end stops to one turn, which no press
/// survives.
std::vector<Step> steps_of(const Rules& rules, std::size_t button);

/// The wiring of a graph: each button moves its own light and its neighbours. Repeats and loops change nothing.
/// Throws Error for an end that is no light.
Buttons graph_buttons(std::size_t lights, std::span<const std::pair<std::uint32_t, std::uint32_t>> edges);

/// These throw Error, naming the fault or the limit. They allocate nothing, so call them before building a board.
void validate(const Rules& rules);
void validate(const Rules& rules, const Grid& board, const Goal& goal);
/// Checks the size, the states, each cell and the bits past the last column. `what` is a phrase of the catalogue.
void require_shape(const Grid& grid, std::size_t rows, std::size_t columns, int states, const Wording& what);

/// The boards that count as the goal: one, or under `uniform` one for each state that all lights which matter have.
std::vector<Grid> goal_boards(const Rules& rules, const Goal& goal);
/// How many states, from 0, every light that matters has.
int shared_states(const Rules& rules, const Goal& goal);

/// Rows down and columns right from the pressed cell.
using Offset = std::pair<std::int64_t, std::int64_t>;
/// For any pattern but row-col and lines. A block's are from its top left corner.
std::vector<Offset> pattern_offsets(const Pattern& pattern);
/// Where position `at` lies on a side of this length, or -1 if it is off the board.
inline std::int64_t landing(std::int64_t at, std::int64_t length, bool wraps) {
  if (at >= 0 && at < length) return at;
  return wraps ? (at % length + length) % length : -1;
}

// The checker's own reading of what a press moves. It repeats what steps_of() and the reductions work out, on purpose:
// a slip in one of them must not be a slip in its check too.

class Reach {
 public:
  explicit Reach(const Rules& rules)
      : rules_(rules),
        rows_(static_cast<std::int64_t>(rules.rows)),
        columns_(static_cast<std::int64_t>(rules.columns)) {
    if (any_wiring(rules) || rules.pattern.shape == Pattern::Shape::row_col) return;
    shifts_ = pattern_offsets(rules.pattern);
    for (auto& [down, right] : shifts_) {
      if (wraps_rows(rules)) down = (down % rows_ + rows_) % rows_;
      if (wraps_columns(rules)) right = (right % columns_ + columns_) % columns_;
    }
    // Offsets that wrapping makes coincide count once.
    std::sort(shifts_.begin(), shifts_.end());
    shifts_.erase(std::unique(shifts_.begin(), shifts_.end()), shifts_.end());
  }

  /// Calls move(row, column, amount) for each step of the button at this cell of a grid of presses. Holes are among
  /// them, a light may come twice, and the direction is left to the caller.
  template <class Visit>
  void each(std::size_t row, std::size_t column, const Visit& move) const {
    if (any_wiring(rules_)) return each_listed(row * rules_.columns + column, move);
    if (rules_.pattern.shape == Pattern::Shape::row_col) return each_in_line(row, column, move);
    if (rules_.pattern.shape == Pattern::Shape::lines) {
      const bool is_row = column < rules_.rows;
      for (std::size_t at = 0; at < (is_row ? rules_.columns : rules_.rows); ++at)
        move(is_row ? column : at, is_row ? at : column - rules_.rows, 1);
    }
    for (const auto& [down, right] : shifts_) {
      std::int64_t to_row = static_cast<std::int64_t>(row) + down;
      std::int64_t to_column = static_cast<std::int64_t>(column) + right;
      if (to_row >= rows_ && wraps_rows(rules_)) to_row -= rows_;
      if (to_column >= columns_ && wraps_columns(rules_)) to_column -= columns_;
      if (to_row >= 0 && to_row < rows_ && to_column >= 0 && to_column < columns_) move(to_row, to_column, 1);
    }
  }

 private:
  template <class Visit>
  void each_listed(std::size_t button, const Visit& move) const {
    const auto columns = static_cast<std::uint32_t>(columns_);
    if (rules_.buttons) {
      for (const std::uint32_t light : (*rules_.buttons)[button]) move(light / columns, light % columns, 1);
    } else {
      for (const auto& [light, amount] : (*rules_.steps)[button]) move(light / columns, light % columns, amount);
    }
  }

  template <class Visit>
  void each_in_line(std::size_t row, std::size_t column, const Visit& move) const {
    for (std::size_t other = 0; other < rules_.columns; ++other) move(row, other, 1);
    for (std::size_t other = 0; other < rules_.rows; ++other) {
      if (other != row) move(other, column, 1);
    }
  }

  const Rules& rules_;
  std::int64_t rows_;
  std::int64_t columns_;
  std::vector<Offset> shifts_;
};

/// `value` modulo `modulus`, from 0 up whatever its sign.
inline std::int64_t residue(std::int64_t value, std::int64_t modulus) {
  if (value < -modulus || value >= 2 * modulus) value %= modulus;  // rare, and slow
  return value + (value < 0 ? modulus : 0) - (value >= modulus ? modulus : 0);
}

}  // namespace lightsout
