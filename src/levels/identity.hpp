// When two levels are the same: boards and rules in forms that can be compared directly.
#pragma once

#include <string>

#include "lightsout/puzzle.hpp"

namespace lightsout {

/// Writes the board's cells in one row, with 0 at holes. `flat` must have that shape.
void flatten_board(const Rules& rules, const Grid& board, Grid& flat);
Grid flat_board(const Rules& rules, const Grid& board);

/// Whether the board is the goal already.
bool is_solved(const Rules& rules, const Grid& board, const Goal& goal);

/// Equal only for the same rules and goal, and equal for the usual ways of spelling them differently: a pattern by
/// name or as a picture, a goal as a state or as a board, a button's lights in any order.
std::string rules_key(const Rules& rules, const Goal& goal);

}  // namespace lightsout
