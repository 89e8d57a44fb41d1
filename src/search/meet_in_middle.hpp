// Method 4: for few lights and many buttons, search the boards instead of the solutions.
//
// Parity checks are the weighted sums of presses that no quiet pattern changes; presses are a solution exactly when
// they give the checks the values that a known solution gives, the target. Breadth-first search lists the values within
// r presses of zero. A solution of 2r or 2r + 1 presses splits into two halves of r and at most one more press, so it
// shows as two listed values that, with that press, add up to the target. Counts are tried in rising order, so the
// first found is the fewest, and each count that fails is a lower bound.
#pragma once

#include "search/incumbent.hpp"

namespace lightsout {

/// For a normalised coset whose best solution so far has `count` presses, in nanoseconds; infinite if out of reach.
double meet_in_middle_cost(const Coset& coset, std::uint64_t count);
/// Throws OutOfRoom if the listed values outgrow the memory.
void meet_in_middle(const Coset& coset, Incumbent& best, Watch& watch);

}  // namespace lightsout
