// What reduce/ gives for at most max_states states, for lights that wrap after more: witnesses, and the number of
// solutions.
#pragma once

#include <string>
#include <vector>

#include "sequence/game.hpp"

namespace lightsout::sequencing {

/// Witnesses that the goal is out of reach even with no end stops and no rule on which cell is pressed. Empty if it is
/// not, or if they cannot be held: one is needed for each goal, and all must share a modulus.
///
/// Gears of 4 and 6 teeth turn together. Modulo 12, the weights 6 and 6 are blind to a full turn of either and to a
/// press, so the gears cannot go from (0, 0) to (0, 1). Such weights solve equations of their own, one for each button.
std::vector<Grid> dial_witnesses(const Rules& rules, const Grid& board, const Goal& goal, Watch& watch);

/// How many press sets reach a goal that can be reached, where each count is taken modulo `states`.
std::string count_dial_solutions(const Game& game, int states, Watch& watch);

}  // namespace lightsout::sequencing
