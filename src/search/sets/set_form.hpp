// An information set, and the quiet patterns in the form that lists solutions by their presses on it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "search/coset.hpp"

namespace lightsout {

// Counts the ways to press some buttons within a budget, for estimates of time and memory.

/// A button, or a quiet pattern that stands for one: it can be taken 0 to positions - 1 times.
struct Dial {
  std::uint64_t price;
  int positions;
};

/// Costs are rounded down to a few steps, so a count is never too low, and is exact when the steps are fine enough.
class BallSizes {
 public:
  /// For budgets up to `horizon`. Every price to come is a multiple of `grain`.
  BallSizes(const Objective& objective, std::uint64_t horizon, std::uint64_t grain, std::size_t steps)
      : objective_(&objective), step_(grain * (horizon / grain / steps + 1)), counts_(horizon / step_ + 1, 1.0) {}

  void add(const Dial& dial) {
    const std::vector<double> before = counts_;
    for (int value = 1; value < dial.positions; ++value) {
      const std::uint64_t steps = dial.price * objective_->presses(value, dial.positions) / step_;
      for (std::uint64_t budget = steps; budget < counts_.size(); ++budget) counts_[budget] += before[budget - steps];
    }
  }

  double within(std::uint64_t budget) const { return counts_[budget / step_]; }
  /// The budgets that are told apart are the multiples of this.
  std::uint64_t step() const { return step_; }

 private:
  const Objective* objective_;
  std::uint64_t step_;
  std::vector<double> counts_;
};

/// The pivot columns of an echelon form. A solution is fixed by its presses there.
struct InformationSet {
  std::vector<Pivot> pivots;
  /// What a press on each pivot counts, from the dearest down. It is 0 on a column that is borrowed from another set.
  std::vector<std::uint32_t> prices;
  /// The dearest of the other columns that some pattern presses, from the dearest down: at most max_outside.
  std::vector<std::uint32_t> outside;

  static constexpr std::size_t max_outside = 128;
};

/// A row whose pivot is 1 is plain: it is alone in its column, so taking it c times puts c presses there. The others,
/// which only a composite K has, are coarse: each sets its own column and leaves the earlier pivots alone.
struct SetForm {
  const Coset& coset;
  const InformationSet& set;
  const Grid& patterns;
  /// The solution with no presses on the plain pivots.
  Grid start;
};

/// The costs on a set from `from` up to, but not including, `to`.
struct Band {
  std::uint64_t from;
  std::uint64_t to;
};

}  // namespace lightsout
