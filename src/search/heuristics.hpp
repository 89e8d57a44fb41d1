// Ways to a good solution, or a good lower bound, where no proof is in reach. Each does a fixed amount of work.
#pragma once

#include "runtime/random.hpp"
#include "search/coset.hpp"
#include "search/incumbent.hpp"

namespace lightsout {

/// Zeroes the solution on a random information set and tries one or two presses more, judging by a sample of the
/// buttons. This finds a solution that is much lighter than the rest, without eliminating whole patterns. With a
/// `guess`, it looks for a solution near to that instead of near to zero.
void decode_sample(const Coset& coset, Incumbent& best, Random& random, Watch& watch, const Grid* guess = nullptr);

/// Two states: moves to the best sum of the best solution with some random patterns.
void descend(const Coset& coset, Incumbent& best, Random& random, Watch& watch);

/// The solutions that a symmetry leaves as they are, if any. They have about half the nullity, and on a symmetric board
/// often include a lightest one.
std::optional<Coset> fixed_by(const Coset& coset, const Permutation& symmetry, Watch& watch);

/// Buttons with equal signatures move together, so each such class has a fewest number of presses of its own. This
/// gives every class that many. No solution has fewer in all, and where signatures repeat often, light ones are near to
/// it.
Grid class_minima(const Coset& coset, Watch& watch);

}  // namespace lightsout
