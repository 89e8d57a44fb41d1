// The most presses that any solvable board needs, with two states.
//
// Presses are the fewest for their board exactly when no neutral set has more than half of its buttons among them,
// since adding that set would then save some. Buttons that every neutral set presses alike form a class, and all that
// matters is how many of each class are pressed. So the worst case is the largest total of those counts under one limit
// for each neutral set. A local search raises the total from below, and adding up all the limits bounds it from above.
#pragma once

#include "levels/census.hpp"
#include "lightsout/levels.hpp"

namespace lightsout {

/// Searches until the bounds meet or the watch stops it, and does not throw Stopped.
Analysis::WorstCase find_worst_case(const Rules& rules, const Goal& goal, const NeutralSets& neutral,
                                    const Options& options, Watch& watch);

}  // namespace lightsout
