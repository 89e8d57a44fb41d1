// Where positions are few, a table of how far each is from the goal: Dijkstra's algorithm (1959), run backwards.
//
// A position's number has a digit for each light. It is kept as two halves, and a press moves each half by a small
// table, whatever the rules. For plates of three positions and a button that raises both:
//
//   half     0 1 2
//   goes to  1 2 -      so (0, 1) goes to (1, 2), and (2, 1) is stopped
//
// A press lies on a shortest sequence exactly if it lowers the distance by its cost. A second search, breadth first
// over whole runs of such presses, finds the shortest sequence with the fewest changes of button.
#pragma once

#include "sequence/game.hpp"

namespace lightsout::sequencing {

/// About how many nanoseconds search_all_boards() takes at most; `endless` if the game does not fit it or `memory`.
std::uint64_t all_boards_work(const Game& game, std::uint64_t memory);

/// Settles the game.
void search_all_boards(const Game& game, Standing& standing, Watch& watch);

}  // namespace lightsout::sequencing
