// The command `solve`, for every front.
#pragma once

#include "app/request.hpp"
#include "formats/record.hpp"
#include "lightsout/solver.hpp"
#include "solve/hosted_solver.hpp"
#include "solve/solver_cache.hpp"

namespace lightsout::io {

/// A front that outlives its requests keeps one of these for each thread, so that a second call prepares nothing.
using Solvers = SolverCache<>;

class SolveRunner {
 public:
  /// Throws Error for a bad option.
  SolveRunner(const Request& request, Solvers& solvers);

  /// For a front that does not need the presses held: count_only and press_rows.
  Options& options() { return options_; }

  /// The record need not come from a Reader. The result is valid until the next call. Throws Error as Solver does.
  const Result& run(const Record& record, ProofHost* host = nullptr);
  /// The solver for the record's rules.
  const std::shared_ptr<Solver>& solver_for(const Record& record);
  Outcome outcome(const Result& result) const;
  /// Under --explain, the working for the puzzle of the last run. Otherwise empty.
  const std::string& working() const { return working_; }

 private:
  Solvers& solvers_;
  std::shared_ptr<const Record> model_;
  std::shared_ptr<Solver> of_model_;
  std::uint64_t memory_;
  Options options_;
  bool explain_;
  Result result_;
  std::string working_;
};

}  // namespace lightsout::io
