// How many boards need exactly 0, 1, 2, ... presses. Parts are pressed independently, so their counts multiply as
// polynomials do.
#pragma once

#include "levels/census.hpp"
#include "levels/counting.hpp"

namespace lightsout {

/// The plan refers to `neutral`.
CountPlan plan_distribution(const NeutralSets& neutral, int solved_boards, Watch& watch);

/// How many press sets have each weight from 0 to `most`.
Counts press_set_counts(std::uint64_t buttons, int states, std::uint64_t most, Watch& watch);

}  // namespace lightsout
