// Ways to a good solution, or a good lower bound, where no proof is in reach. Each does a fixed amount of work.
#pragma once

#include "runtime/random.hpp"
#include "search/coset.hpp"
#include "search/incumbent.hpp"

namespace lightsout {

/// Zeroes the solution on a random information set and tries one or two presses more, judging by a sample of the
/// buttons. This finds a solution that is much lighter than the rest, without eliminating whole patterns.
void decode_sample(const Coset& coset, Incumbent& best, Random& random, Watch& watch);

/// Two states: moves to the best sum of the best solution with some random patterns.
void descend(const Coset& coset, Incumbent& best, Random& random, Watch& watch);

/// The solutions that a symmetry leaves as they are, if any. They have about half the nullity, and on a symmetric board
/// often include a lightest one.
std::optional<Coset> fixed_by(const Coset& coset, const Permutation& symmetry, Watch& watch);

/// Two states: splits the buttons by their labels until a class has a low rank, and adds up the fewest presses that
/// each class can have on its own. No solution has fewer.
std::uint64_t class_bound(const Coset& coset, Watch& watch);

}  // namespace lightsout
