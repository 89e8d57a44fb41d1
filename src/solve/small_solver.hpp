// Two states, no costs or locked buttons, at most 256 lights and buttons, and few solutions: a board costs some table
// look-ups and one population count a solution, with no allocation.
//
// Reducing a board is linear, so the presses and the invariants' values for each four lights are tabulated, and a
// board's are the sum of its entries. All quiet patterns stand in lexicographic order, so the first nearest one gives
// the smallest minimum.
//
// A 5x5 board has two groups of lights a row, so it is ten look-ups, then four population counts for its four
// solutions. One entry of the table, which has 16 for each group:
//
//   | presses: 1, 2 or 4 words, the cells read row by row | syndrome: one word, a bit for each invariant |
#pragma once

#include <array>
#include <memory>

#include "algebra/rows.hpp"
#include "lightsout/solver.hpp"
#include "model/rules.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

class SmallSolver {
 public:
  /// Null for rules that it does not cover. `rules` must outlive the result.
  static std::unique_ptr<SmallSolver> prepare(const Rules& rules, Watch& watch);

  void solve(const Grid& board, const Goal& goal, bool count_only, Result& result) const;
  double bytes() const;

  explicit SmallSolver(const Rules& rules);

 private:
  static constexpr std::size_t most_words = 4;
  struct Reduced {
    std::array<Word, most_words> presses;
    Word syndrome;  // zero exactly when the presses make the change
  };

  // Four lights side by side, or fewer at the end of a row.
  struct Group {
    std::uint32_t row;
    std::uint32_t word;
    std::uint32_t shift;
  };

  struct Witness {
    Grid weights;                  // checked once to be invariant
    std::array<int, 2> on_filled;  // their sums on all off and all on
  };

  void tabulate_lights(const std::vector<Reduced>& of_light);
  void choose_witnesses(const Grid& invariants);
  template <std::size_t Words>
  Reduced reduce(const Grid& board) const;
  template <std::size_t Words>
  void solve_in(const Grid& board, const Goal& goal, bool count_only, Result& result) const;
  void write_presses(const Word* packed, const Grid& board, const Grid& goal, Result& result) const;

  const Rules& rules_;
  bool is_narrow_classic_ = is_classic(rules_) && rules_.columns <= 64;
  std::size_t words_;  // of a set of presses: 1, 2 or 4
  std::vector<Group> groups_;
  std::vector<Word> table_;  // for each group, 16 entries of presses and syndrome
  std::vector<Word> quiet_;  // every quiet pattern
  std::size_t nullity_ = 0;
  std::string solutions_;
  std::array<Grid, 2> filled_;  // all off and all on
  std::array<Reduced, 2> of_filled_{};
  std::vector<Witness> witnesses_;
  std::vector<std::uint16_t> witness_of_;  // by syndrome, the lightest
};

}  // namespace lightsout
