// Options::list: the solutions of every goal in one list, each replayed.
#pragma once

#include "search/search.hpp"
#include "solve/answer_writer.hpp"

namespace lightsout {

/// A goal that can be reached, with its solutions at the best that the search found.
struct ListedGoal {
  Solutions& solutions;
  const Grid& end;
  bool proven;
  EarlyLists* early_lists;
};

/// What the options ask to be listed for each goal.
Wanted wanted_list(const Call& call, const Watch& watch);

/// Sets `listed` and `fewest_solutions`, or else `stopped_by`.
void write_list(const Call& call, std::span<const ListedGoal> goals, Watch& watch, Result& result);

}  // namespace lightsout
