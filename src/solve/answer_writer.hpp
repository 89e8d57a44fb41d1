// Puts what a search found into a Result, and replays it before anybody sees it.
#pragma once

#include <stdexcept>

#include "model/replay.hpp"
#include "search/search.hpp"
#include "solve/commuting.hpp"

namespace lightsout {

// Takes presses and witnesses from a reduction, and lets none through that the checker does not pass.

/// Where the presses go. Only a reduction that works by rows can do without holding them.
enum class Delivery {
  held,         ///< to Result::presses
  handed_over,  ///< to Options::press_rows
  counted,      ///< nowhere
};
Delivery delivery_of(const Rules& rules, const Grid& ignored, const Goal& goal, const Options& options);

/// What one call of the solver works on.
struct Call {
  const Rules& rules;
  /// As in the goal, or empty if that marks no light. It lives as long as `prepared`.
  const Grid& ignored;
  const Prepared& prepared;
  const Grid& board;
  const Goal& goal;
  const Options& options;
  Delivery delivery;
  bool tries_sparse = true;
};

struct CheckedPresses {
  /// Empty unless they are held.
  Grid presses;
  Totals totals;
};

/// `end` is one of the boards that count as the goal.
CheckedPresses checked_presses(const Call& call, const Solutions& solutions, const Grid& end, Watch& watch);
/// Empty if the call only counts.
Grid checked_witness(const Call& call, const Grid& end, Watch& watch);

// Options::list: the solutions of every goal in one list, each replayed.

/// A goal that can be reached, with its solutions at the best that the search found.
struct ListedGoal {
  Solutions& solutions;
  const Grid& end;
  bool proven;
};

/// Sets `listed` and `fewest_solutions`, or else `stopped_by`.
void write_list(const Call& call, std::span<const ListedGoal> goals, Watch& watch, Result& result);

/// The same for a proven result, where Turns::would_repeat().
void write_list_by_counts(const Call& call, Watch& watch, Result& result);

/// An answer that fails the checker is a defect in the solver, and must never reach a user as an answer.
inline void self_check(bool passed) {
  if (!passed)
    throw std::logic_error("an answer failed its own check; this is a defect in lightsout, please report it");
}

}  // namespace lightsout
