// The solver's entries that are not public: for the program, which saves long proofs or shares them among machines, and
// for the generator.
#pragma once

#include "lightsout/solver.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

class HostedSolver {
 public:
  /// As Solver::solve(), with every long plan run through `host`, unless that is null.
  static void solve(const Solver& solver, const Grid& board, const Goal& goal, const Options& options, ProofHost* host,
                    Result& result);

  /// A solver that leaves out the methods of sparse/. Those choose among tied answers in ways of their own, and a
  /// seed's boards must not depend on which of them there are.
  static Solver without_sparse_methods(Rules rules);
};

}  // namespace lightsout
