// How many boards need each number of presses.
#pragma once

#include <functional>
#include <vector>

#include "algebra/natural.hpp"
#include "levels/census.hpp"
#include "search/coset.hpp"

namespace lightsout {

// The two ways to count one part's cosets by the weight of their lightest members.

/// How many things weigh 0, 1, 2, ... The last entry is not zero.
using CountsByPar = std::vector<Natural>;

/// A count that is not yet made, with estimates that may be infinite.
struct CountPlan {
  double seconds = 0;
  double bytes = 0;
  std::function<CountsByPar(Watch&)> run{};
};

/// The plans refer to `part`, which is normalised.
CountPlan plan_class_count(const Coset& part, Watch& watch);
CountPlan plan_breadth_first(const Coset& part);

// How many boards need exactly 0, 1, 2, ... presses. Parts are pressed independently, so their counts multiply as
// polynomials do.

/// The plan refers to `neutral`.
CountPlan plan_distribution(const NeutralSets& neutral, int solved_boards, Watch& watch);

/// How many press sets have each weight from 0 to `most`.
CountsByPar press_set_counts(std::uint64_t buttons, int states, std::uint64_t most, Watch& watch);

}  // namespace lightsout
