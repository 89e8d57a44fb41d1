// Games in which the order of presses matters, and commuting ones whose numbers are too large for the algebra.
// docs/ordered-games.md gives the methods, and why each is a proof.
#pragma once

#include <functional>

#include "lightsout/solver.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

/// Solves a board under the same rules with Ends::wrap and Press::any. It is called only where press_states() is at
/// most max_states.
using SolveUnrestricted = std::function<Result(const Grid& board, const Goal& goal, const Options& options)>;

/// For valid rules under which order_matters(), or whose press_states() is above max_states. The answer is a
/// `sequence` in the first case and `presses` in the second; the caller replays it, and checks any witnesses. A stop
/// gives what is known by then, with `stopped_by`. Throws Refusal for Options::list, and past a limit.
Result solve_sequence(const Rules& rules, const Grid& board, const Goal& goal, const Options& options,
                      const SolveUnrestricted& unrestricted);

/// Options::list for commuting rules in which some button comes round before the others, with each button counted up
/// to a whole turn of its own lights. `result` must be proven, and gains `listed` and `fewest_solutions`. Throws
/// Stopped.
void list_by_counts(const Rules& rules, const Grid& board, const Goal& goal, const Options& options, Watch& watch,
                    Result& result);

}  // namespace lightsout
