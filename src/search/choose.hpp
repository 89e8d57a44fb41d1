// Picks a method for a coset that does not split, by estimated cost. The estimates come from the coset alone, never
// from the clock, the threads or the processor, so that a finished search gives the same presses everywhere.
#pragma once

#include "runtime/random.hpp"
#include "search/incumbent.hpp"

namespace lightsout {

/// Up to this many solutions are all weighed, which makes ties go to the lexicographically smallest.
inline constexpr double always_enumerated = 1 << 24;

/// `coset` must be normalised.
void search_connected(const Coset& coset, Incumbent& best, const Task& task, Watch& watch);

/// Spends about this long on the heuristics. `coset` need not be normalised.
void improve(const Coset& coset, Incumbent& best, double nanoseconds, Random& random, Watch& watch);

}  // namespace lightsout
