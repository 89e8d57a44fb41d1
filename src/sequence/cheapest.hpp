// The cheapest whole numbers that solve a game's equations, by branch and bound on their lattice.
//
// Take 3a + 5b = 22, with each press costing 1. The best fractions are a = 0, b = 4.4, so a is chosen first, as the
// one to keep small. The lattice says that a is 4 modulo 5. Now a = 4 leaves b = 2, for a cost of 6; and with a >= 9
// not even fractions will do, so 6 is the least. Choosing the unknowns that the best fractions leave at 0 is Gomory's
// group relaxation (1965). Its work depends little on the size of the totals.
//
// Fractions give no bound where lights wrap or presses go both ways. The search then chooses the dearest buttons first,
// and is cut off by the cost of what it has chosen.
#pragma once

#include <optional>
#include <vector>

#include "sequence/game.hpp"
#include "sequence/lattice.hpp"

namespace lightsout::sequencing {

struct Cheapest {
  /// The best solution found, with a value for every unknown, and its cost.
  std::optional<Counts> values{};
  std::uint64_t cost = endless;
  /// `endless` if there is no solution, and number_limit if there is none that costs less than that.
  std::uint64_t lower_bound = 0;
};

/// Improves `known` until it is proven, until about `work` nanoseconds' worth of steps are spent, or if `any` until it
/// has a solution. It stays true if Stopped is thrown.
void find_cheapest(const Equations& equations, std::uint64_t work, bool any, Watch& watch, Cheapest& known);

/// Every solution, unless there are more than `most` or they are hard to find.
std::optional<std::vector<Counts>> all_solutions(const Equations& equations, std::size_t most, Watch& watch);

struct CountsList {
  /// By cost, and then in lexicographic order.
  std::vector<Counts> solutions;
  std::uint64_t ties = 0;
};

/// The first `most` solutions: those of `least_cost`, which must be the least, and with `dearer_too` the others.
CountsList list_cheapest(const Equations& equations, std::uint64_t least_cost, bool dearer_too, std::uint64_t most,
                         Watch& watch);

}  // namespace lightsout::sequencing
