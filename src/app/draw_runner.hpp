// The command `draw`.
#pragma once

#include "app/solve_runner.hpp"
#include "draw/sheet.hpp"

namespace lightsout::io {

class DrawRunner {
 public:
  explicit DrawRunner(const Request& request) : marked_(request.flags().has("presses")), solver_(request, solvers_) {}

  /// Adds the puzzle to the sheet. It is solved if its presses are wanted, or it has no par.
  Outcome run(const Record& record, Sheet& sheet);

 private:
  bool marked_;
  Solvers solvers_;
  SolveRunner solver_;
};

}  // namespace lightsout::io
