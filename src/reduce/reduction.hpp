// Rules and a board to a SolutionSpace, or to a witness. A reduction is prepared once for a set of rules, and may then
// be used from many threads.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "lightsout/puzzle.hpp"
#include "search/solution_space.hpp"

namespace lightsout {

/// Takes the rows of a grid in turn, from the top.
using RowSink = std::function<void(ConstRow)>;

/// The solutions of one puzzle: any choice of one member from each part.
class Solutions {
 public:
  virtual ~Solutions() = default;

  virtual std::vector<SolutionSpace*> parts() = 0;
  /// The steps that the lights must move in all, over the most that one press gives.
  virtual std::uint64_t lower_bound() const = 0;
  /// The presses that the parts now stand at, shaped as no_presses().
  virtual void write(const RowSink& sink, Watch& watch) const = 0;
};

class Reduction {
 public:
  virtual ~Reduction() = default;

  /// The memory that this holds, where that is worth counting.
  virtual double bytes() const { return 0; }

  /// For each generating quiet pattern, how many multiples of it count. The product is the number of solutions of any
  /// solvable puzzle; with a prime number of states the length is the nullity.
  virtual const std::vector<int>& quiet_orders() const = 0;
  /// The generating quiet patterns, one a row, with a column for each cell of no_presses().
  virtual Grid quiet_patterns(Watch& watch) const = 0;
  /// Rows of weights, with a column for each cell, that generate all weighted sums which no press changes. A goal can
  /// be reached exactly when it agrees with the start on each.
  virtual Grid invariants(Watch& watch) const = 0;

  /// Null if the goal is out of reach. The result refers to both grids and to this reduction.
  virtual std::unique_ptr<Solutions> solutions(const Grid& board, const Grid& goal, Watch& watch) const = 0;
  /// Writes a witness for a goal that is out of reach; if `light`, the lightest that a fixed budget of work finds.
  virtual void write_witness(const Grid& board, const Grid& goal, bool light, const RowSink& sink,
                             Watch& watch) const = 0;
};

/// `rules` must be valid, and outlive the result. Throws Error if the work would not fit the watch's memory.
std::unique_ptr<Reduction> reduce(const Rules& rules, Watch& watch);

/// The parity classes, mirrors and turns of a rectangle of buttons numbered row by row.
Layout grid_layout(std::size_t rows, std::size_t columns);

void write_rows(const Grid& grid, const RowSink& sink);

}  // namespace lightsout
