// Facts about a set of rules, and the checks that a puzzle passes before any work is done on it.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "lightsout/puzzle.hpp"

namespace lightsout {

inline constexpr int max_states = 36;
inline constexpr std::uint64_t max_classic_side = 1'000'000;
inline constexpr std::uint64_t max_lights = 16'000'000;  // under any other rule

/// A two-state rectangle with the plus pattern, no wrapping and no holes.
bool is_classic(const Rules& rules);

inline std::uint64_t cell_count(const Rules& rules) { return std::uint64_t{rules.rows} * rules.columns; }
inline bool is_hole(const Rules& rules, std::size_t row, std::size_t column) {
  return !rules.holes.empty() && rules.holes.at(row, column) != 0;
}
std::uint64_t light_count(const Rules& rules);
std::uint64_t button_count(const Rules& rules);

/// Whether each cell is a button, so that presses have the board's shape.
inline bool buttons_are_cells(const Rules& rules) {
  return !rules.buttons || rules.buttons->size() == cell_count(rules);
}
/// Rows and columns.
inline std::pair<std::size_t, std::size_t> press_shape(const Rules& rules) {
  if (buttons_are_cells(rules)) return {rules.rows, rules.columns};
  return {1, rules.buttons->size()};
}
/// A grid of zeros, shaped as the presses under these rules are.
Grid no_presses(const Rules& rules);

/// The wiring of a graph: each button moves its own light and its neighbours. Repeats and loops change nothing.
/// Throws Error for an end that is no light.
Buttons graph_buttons(std::size_t lights, std::span<const std::pair<std::uint32_t, std::uint32_t>> edges);

/// These throw Error, naming the fault or the limit. They allocate nothing, so call them before building a board.
void validate(const Rules& rules);
void validate(const Rules& rules, const Grid& board, const Goal& goal);
void require_shape(const Grid& grid, std::size_t rows, std::size_t columns, int states, const char* what);

/// The boards that count as the goal: one, or under `uniform` one a state, in order.
std::vector<Grid> goal_boards(const Rules& rules, const Goal& goal);

/// Rows down and columns right from the pressed cell.
using Offset = std::pair<std::int64_t, std::int64_t>;
/// For any pattern but row-col.
std::vector<Offset> pattern_offsets(const Pattern& pattern);
inline bool wraps_rows(const Rules& rules) { return rules.wrap == Wrap::vertical || rules.wrap == Wrap::both; }
inline bool wraps_columns(const Rules& rules) { return rules.wrap == Wrap::horizontal || rules.wrap == Wrap::both; }

/// The sum of weight times state over all lights, modulo the number of states.
int weighted_sum(const Rules& rules, const Grid& weights, const Grid& board);

}  // namespace lightsout
