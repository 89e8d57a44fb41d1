// The solver's entry for the program, which saves long proofs or shares them among machines.
#pragma once

#include "lightsout/solver.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

class HostedSolver {
 public:
  /// As Solver::solve(), with every long plan run through `host`, unless that is null.
  static void solve(const Solver& solver, const Grid& board, const Goal& goal, const Options& options, ProofHost* host,
                    Result& result);
};

}  // namespace lightsout
