// Rules and a board to a SolutionSpace, or to a witness. A reduction is prepared once for a set of rules, and may then
// be used from many threads. It works modulo press_states(), which is K below.
#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <vector>

#include "algebra/rows.hpp"
#include "lightsout/puzzle.hpp"
#include "runtime/watch.hpp"
#include "search/coset.hpp"

namespace lightsout {

// A witness is a sum of invariants that the wanted change would alter. The one with the fewest marked lights is the
// easiest to check by hand; finding it is NP-hard, so the work is fixed, and the same on every machine.

/// The lightest sum of rows found whose product with `change` is not 0: the lightest of all, where the sums are few. A
/// stop ends the search early and is not passed on.
std::optional<Grid> light_witness(Grid invariants, const Grid& change, Watch& watch);

/// Takes the rows of a grid in turn, from the top.
using RowSink = std::function<void(ConstRow)>;

/// The solutions of one puzzle: any choice of one member from each part.
class Solutions {
 public:
  virtual ~Solutions() = default;

  virtual std::vector<SolutionSpace*> parts() = 0;
  /// In cost: the steps that the lights must move in all, at the best rate that any button offers.
  virtual std::uint64_t lower_bound() const = 0;
  /// The presses that the parts now stand at, shaped as no_presses().
  virtual void write(const RowSink& sink, Watch& watch) const = 0;
};

/// For boards whose lights can all be chased into the last row. Their invariants can be used without being held whole.
class LastRows {
 public:
  virtual ~LastRows() = default;

  /// Reduction::invariants(), or others that generate the same, with columns for only the last `rows` rows of cells.
  virtual Grid last_invariants(std::size_t rows, Watch& watch) const = 0;
  /// A last row that has the same value as `change` on every invariant. `change` has a column for each cell.
  virtual Grid chased_down(const Grid& change) const = 0;
};

class Reduction {
 public:
  virtual ~Reduction() = default;

  /// The memory that this holds now.
  virtual double bytes() const = 0;

  /// For each generating quiet pattern, how many multiples of it count. The product is the number of solutions of any
  /// solvable puzzle; with a prime K the length is the nullity.
  virtual const std::vector<int>& quiet_orders() const = 0;
  /// How many solutions a solvable board has; infinite if a double cannot hold that.
  double solution_count() const {
    return std::accumulate(quiet_orders().begin(), quiet_orders().end(), 1.0, std::multiplies<>());
  }
  /// The generating quiet patterns, one a row, with a column for each cell of no_presses().
  virtual Grid quiet_patterns(Watch& watch) const = 0;
  /// Rows of weights, with a column for each cell, that generate all weighted sums which no press changes. A goal can
  /// be reached exactly when it agrees with the start on each.
  virtual Grid invariants(Watch& watch) const = 0;
  /// Null where the rules do not allow it.
  virtual const LastRows* last_rows() const { return nullptr; }
  /// The least step by which all lights can move together; a divisor of K, and K itself if there is no other. Not for
  /// a list of states.
  virtual int uniform_step(Watch& watch) const = 0;

  /// Null if the goal is out of reach. The result refers to both grids and to this reduction.
  virtual std::unique_ptr<Solutions> solutions(const Grid& board, const Grid& goal, Watch& watch) const = 0;
  /// Writes a witness for a goal that is out of reach; if `light`, the lightest that a fixed budget of work finds.
  virtual void write_witness(const Grid& board, const Grid& goal, bool light, const RowSink& sink,
                             Watch& watch) const = 0;
};

/// `rules` must be valid and outlive the result; their presses must commute, and K be at most max_states. `ignored` is
/// as in Goal. Throws Error if the work would not fit the watch's memory.
std::unique_ptr<Reduction> reduce(const Rules& rules, Watch& watch, const Grid& ignored = {});

/// Whether that reduction writes presses and witnesses holding only a few rows, which ClassicReplay can then check.
/// It is known beforehand, so that a board whose answer cannot be held is refused at once.
bool reduces_by_rows(const Rules& rules, const Grid& ignored);

/// The parity classes, mirrors and turns of a rectangle of buttons numbered row by row.
Layout grid_layout(std::size_t rows, std::size_t columns);
/// The objective of a coset that holds these buttons.
Objective objective_of(const Rules& rules, std::span<const std::uint32_t> buttons);

void write_rows(const Grid& grid, const RowSink& sink);

}  // namespace lightsout
