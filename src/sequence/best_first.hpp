// A* over positions (Hart, Nilsson and Raphael, 1968), for games with too many to list.
//
// It takes up next the position whose cost so far, plus an estimate of the rest, is least. The estimate is what the
// unrestricted puzzle would still cost. If a lock needs plate a moved by +3 and b by -1, it is 4 at the start, 3 after
// a press of a, and 5 after a press of b the wrong way. It is never too high, so the first goal taken up is the
// nearest.
#pragma once

#include <optional>
#include <vector>

#include "sequence/game.hpp"

namespace lightsout::sequencing {

/// Settles the game, or throws Stopped when the memory is full. `candidates` are as playable() gives them. Without
/// them the estimate is only how far the lights are from the goal. After about `most_work` nanoseconds it gives up,
/// and leaves the game unsettled.
void search_best_first(const Game& game, const std::optional<std::vector<Counts>>& candidates, Standing& standing,
                       Watch& watch, std::uint64_t most_work = endless);

}  // namespace lightsout::sequencing
