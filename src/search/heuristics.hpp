// Ways to a good solution, or a good lower bound, where no proof is in reach. Each does a fixed amount of work.
#pragma once

#include "runtime/random.hpp"
#include "search/collector.hpp"
#include "search/coset.hpp"

namespace lightsout {

// Solutions that a symmetry leaves as they are. They are far fewer than all, and on a regular board often include a
// lightest one.
//
// Example: on an all-on torus of side 160, the solutions that repeat every 5 cells both ways are those of the 5x5
// torus. The best of them presses a fifth of the buttons, and since a press moves five lights, none has fewer.

/// The members that the permutation leaves as they are, if any, normalised. It need not map the coset onto itself.
std::optional<Coset> fixed_by(const Coset& coset, const Permutation& symmetry, Watch& watch);

/// Gives each of the layout's mirrors, turns and periods a brief search. Only solutions come of it, and no bound.
void try_fixed_solutions(const Coset& coset, Collector& best, Watch& watch);

/// Spends about this long on whichever of them suit the coset, which need not be normalised.
void improve(const Coset& coset, Collector& best, double nanoseconds, Random& random, Watch& watch);

/// Zeroes the solution on a random information set and tries one or two presses more, judging by a sample of the
/// buttons (Lee and Brickell, 1988). This finds a solution that is much lighter than the rest, without eliminating
/// whole patterns. With a `guess`, it looks for a solution near to that instead of near to zero.
void decode_sample(const Coset& coset, Collector& best, Random& random, Watch& watch, const Grid* guess = nullptr);

/// Moves to the best sum of the best solution with some random patterns. Throws OutOfRoom.
void descend(const Coset& coset, Collector& best, Random& random, Watch& watch);

/// Buttons with equal signatures move together, so each such tally has a least cost of its own: five buttons that stand
/// at 1 1 1 0 0, and can only all flip at once, cost at least 2. This gives every tally its cheapest presses. No
/// solution costs less, and where signatures repeat often, light ones are near to it. Throws OutOfRoom.
Grid tally_minima(const Coset& coset, Watch& watch);

}  // namespace lightsout
