// Many small puzzles at once: a board to each thread.
#pragma once

#include <chrono>

#include "app/solve_runner.hpp"

namespace lightsout::io {

/// Solves a stream of puzzles and hands on the results in order. A puzzle that is quick beside the start of a thread,
/// or slow enough to use all threads itself, is solved at once. Those in between wait until there are enough to share
/// out.
class PackSolver {
 public:
  using Take = std::function<void(const Record&, const Result&)>;
  using Fail = std::function<void(Record&)>;

  /// `fail` is for a puzzle that was held back, and then refused by the solver.
  PackSolver(SolveRunner& runner, Take take, Fail fail);

  /// Uses the runner's options as they are now. Throws Error as the runner does.
  void add(Record& record);
  /// Solves and hands on all that are held back.
  void flush();

 private:
  struct Waiting {
    Record record;  // but for its rules, which may be large, and which the solver has
    std::shared_ptr<Solver> solver;
    bool count_only = false;
    Result result;
    bool answered = false;
  };

  void hand_on(Waiting& waiting);

  SolveRunner& runner_;
  Take take_;
  Fail fail_;
  unsigned threads_;
  double seconds_each_ = 0;  // lately
  int slow_timings_ = 0;     // in a row
  std::uint64_t added_ = 0;
  std::vector<Waiting> waiting_;
  std::size_t held_ = 0;
  double held_bytes_ = 0;
  std::shared_ptr<Solver> shown_solver_;
  Rules shown_rules_;
};

/// Boards under one set of rules, and their results, as plain arrays that have an entry or a block for each board.
template <class Cell, class Presses>
struct BoardArrays {
  std::size_t boards;
  const Cell* cells;
  /// As numbered in Status.
  std::uint8_t* status;
  /// -1 where there is no solution.
  std::int64_t* count;
  std::int64_t* cost;
  /// All 0 at first.
  Presses* presses;
};

/// Cells are uint8_t or int32_t, and presses int8_t or int64_t. Throws Error, naming the board. Once `options.cancel`
/// is set, it returns with the work unfinished.
template <class Cell, class Presses>
void solve_arrays(const Solver& solver, const Goal& goal, const Options& options,
                  const BoardArrays<Cell, Presses>& arrays);

}  // namespace lightsout::io
