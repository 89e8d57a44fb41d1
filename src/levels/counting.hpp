// The two ways to count one part's cosets by the weight of their lightest members.
#pragma once

#include <functional>
#include <vector>

#include "algebra/natural.hpp"
#include "search/solution_space.hpp"

namespace lightsout {

/// How many things weigh 0, 1, 2, ... The last entry is not zero.
using Counts = std::vector<Natural>;

/// A count that is not yet made, with estimates that may be infinite.
struct CountPlan {
  double seconds = 0;
  double bytes = 0;
  std::function<Counts(Watch&)> run{};
};

/// The plans refer to `part`, which is normalised.
CountPlan plan_class_count(const Coset& part, Watch& watch);
CountPlan plan_breadth_first(const Coset& part);

}  // namespace lightsout
