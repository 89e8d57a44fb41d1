// The checker. It makes presses straight from the rules, and shares no logic with src/reduce or src/search.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "algebra/rows.hpp"
#include "lightsout/solver.hpp"

namespace lightsout {

/// How many presses an answer has, whichever way they go, and what they cost.
struct Totals {
  std::uint64_t count = 0;
  std::uint64_t cost = 0;

  /// Throws Refusal past 64 bits.
  void add(std::uint64_t presses, std::uint64_t price);
};
Totals totals_of(const Rules& rules, const Grid& presses);

/// The board after the presses, with 0 at holes. Presses at holes are passed over. Lights wrap and any button may be
/// pressed, whatever the rules say: the caller refuses locked buttons, and plays a sequence where the order matters.
Grid after_presses(const Rules& rules, const Grid& board, const Grid& presses);
/// The same, reusing the memory of `result`.
void make_presses(const Rules& rules, const Grid& board, const Grid& presses, Grid& result);

/// Plays the moves on `board`, as if one press at a time. Throws Refusal, naming the move, at a press that the rules do
/// not allow.
Totals play_moves(const Rules& rules, Grid& board, std::span<const Move> moves);

/// Whether every light that is not `ignored` is alike on the two boards.
bool same_lights(const Rules& rules, const Grid& a, const Grid& b, const Grid& ignored = {});
/// How many lights miss the goal. Under `uniform`, the fewest for any state.
std::uint64_t wrong_lights(const Rules& rules, const Grid& board, const Goal& goal);
bool meets_goal(const Rules& rules, const Grid& board, const Goal& goal);

/// The first cell, row by row, that is set in the mask and not 0 in the grid. The mask may be empty.
std::optional<std::size_t> first_nonzero_under(const Grid& grid, const Grid& mask);

/// The sum of weight times state, modulo the states of `weights`.
int weighted_sum(const Rules& rules, const Grid& weights, const Grid& board);
/// Whether no press that the rules allow changes that sum.
bool is_invariant(const Rules& rules, const Grid& weights);
/// Whether it is invariant and differs between the two boards, with no weight on a light that does not matter.
bool is_witness(const Rules& rules, const Grid& weights, const Grid& board, const Grid& goal, const Grid& ignored);
/// Whether there is one such for each board that counts as the goal, in order.
bool are_witnesses(const Rules& rules, std::span<const Grid> witnesses, const Grid& board, const Goal& goal);

/// What the presses do to a classic board, which `lights` holds before and after.
void make_classic_presses(const Grid& presses, Grid& lights);

/// Whether the presses bring a classic board of at most 64 columns to the goal. The judges' boards take a fifth less
/// time with this than with make_presses().
bool solves_narrow_classic(const Grid& board, const Grid& goal, const Grid& presses);

/// Replays presses on a classic board as they come, holding three rows.
class ClassicReplay {
 public:
  ClassicReplay(const Grid& board, const Grid& goal) : board_(board), goal_(goal), recent_(4, board.columns()) {}

  void push(ConstRow presses);
  /// Whether all rows have come, and they reach the goal.
  bool reached_goal() const { return rows_ == board_.rows() && right_; }

 private:
  void check_row(std::size_t row);

  const Grid& board_;
  const Grid& goal_;
  Grid recent_;  // three rows of presses in turn, and a row of zeros
  std::size_t rows_ = 0;
  bool right_ = true;
};

}  // namespace lightsout
