// The nearest solvable, unsolved board to an unsolvable one.
//
// Which lights to change depends only on the board's syndrome, so that answer is remembered, and a large pack pays for
// few searches. Only where it gives a solved board does the board itself matter, and the search is made again.
#pragma once

#include <vector>

#include "lightsout/levels.hpp"
#include "reduce/reduction.hpp"
#include "solve/fewest_changes.hpp"

namespace lightsout {

// The weighted sums that a board must share with the goal, over the lights that a repair may change.

class Invariants {
 public:
  /// Under `uniform`, only the sums on which all the goals agree. `rules` must outlive the result.
  Invariants(const Rules& rules, const Goal& goal, Watch& watch);

  /// A row for each sum, and a column for each light that may change.
  const Grid& weights() const { return weights_; }
  std::uint64_t cell_of(std::size_t light) const { return cells_.empty() ? first_cell_ + light : cells_[light]; }
  /// False for a huge classic board, where only the last rows may change.
  bool cover_all_lights() const { return first_cell_ == 0; }

  /// Writes the sums of `change`, which is one row with a column for each cell, to a vector.
  void evaluate(const Grid& change, Grid& syndrome) const;

 private:
  void keep_blind_to_shifts(Watch& watch);

  const Rules& rules_;
  Grid weights_;
  Grid over_cells_;                   // the same with columns for holes, where there are any
  std::vector<std::uint32_t> cells_;  // of the lights, where there are holes
  std::uint64_t first_cell_ = 0;
  // Where first_cell_ is not 0: the reduction, and the last row of the weights.
  std::unique_ptr<Reduction> reduction_;
  Grid last_row_;
};

class Repairer {
 public:
  /// Whether the invariants alone say which boards are solvable, and any light may take any state.
  static bool suits(const Rules& rules);
  /// `rules` must outlive the repairer.
  Repairer(const Rules& rules, const Goal& goal, Watch& watch);
  /// Whether that goal has the same invariants as the first.
  bool serves(const Goal& goal) const {
    return (goal.kind == Goal::Kind::uniform) == uniform_ && goal.ignored == ignored_;
  }

  /// `flat` is the level's board as flatten_board() writes it. Writes the board to `repaired`, and returns whether it
  /// is proven nearest; or nothing, if the rules have no such board. `watch` gives a watch, where one is needed.
  std::optional<bool> repair(const Puzzle& level, const Grid& flat, const std::function<Watch&()>& watch,
                             Grid& repaired);

  double bytes() const;

 private:
  /// Whether a list of changes will do. Where it is empty, any will.
  using Acceptable = std::function<bool(const Changes&)>;
  struct Mend {
    std::optional<Changes> changes;
    bool proven = false;
  };
  struct Memo {
    KeySet keys;
    std::vector<Mend> mends{};
  };

  void find_change(const Goal& goal, const Grid& flat);
  const Mend& recall(Memo& memo, ConstRow key, const Acceptable& acceptable, const std::function<Watch&()>& watch);
  Mend search(const Acceptable& acceptable, Watch& watch);
  void apply(const Changes& changes, const Grid& board, Grid& repaired) const;

  const Rules& rules_;
  bool uniform_;
  Grid ignored_;
  Invariants invariants_;
  ChangeSearch nearest_;
  std::optional<ChangeSearch> runners_up_;
  Grid change_;  // what would take the board to the goal; under `uniform`, to all off
  Grid syndrome_;
  Memo by_syndrome_;
  Memo by_change_;
};

}  // namespace lightsout
