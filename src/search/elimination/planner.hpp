// Looks for the cheapest way to eliminate. The order is most of the work: on a shuffled tree of 5,000 nodes it decides
// between tables of 2^7 entries and of 2^235. No one rule finds a good order everywhere, so several are tried.
#pragma once

#include "search/elimination/groups.hpp"
#include "search/elimination/schedule.hpp"

namespace lightsout::elimination {

/// About how many nanoseconds it takes to try one sweep over these quiet patterns.
double sweep_cost(const Grid& patterns);

/// Plans for about `budget` nanoseconds at most, and for less once a quick schedule is in hand. The time is estimated,
/// never read from a clock, so the schedule is the same everywhere. An order that takes `too_long` gets no schedule.
Schedule plan_elimination(const Coset& coset, const Groups& groups, double budget, Watch& watch,
                          double too_long = INFINITY);

}  // namespace lightsout::elimination
