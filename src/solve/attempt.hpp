// One call of the solver on one board: reduce for each goal, search, then write the answer through the checker.
#pragma once

#include "lightsout/solver.hpp"
#include "reduce/reduction.hpp"

namespace lightsout {

/// Fills in all of `result` but `nullity` and `solutions`. Throws Stopped only if there is no answer to give.
void attempt(const Rules& rules, const Reduction& reduction, const Grid& board, const Goal& goal,
             const Options& options, Watch& watch, Result& result);

/// Whether the presses go to Options::press_rows.
bool hands_over_rows(const Rules& rules, const Goal& goal, const Options& options);

}  // namespace lightsout
