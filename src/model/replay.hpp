// The checker. It makes presses straight from the rules, and shares no logic with src/reduce or src/search.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/rows.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout {

/// The board after the presses, with 0 at holes. Presses at holes are passed over.
Grid after_presses(const Rules& rules, const Grid& board, const Grid& presses);

/// Whether every light is alike on the two boards.
bool same_lights(const Rules& rules, const Grid& a, const Grid& b);

/// Whether no press changes the sum of weight times state.
bool is_invariant(const Rules& rules, const Grid& weights);

/// Whether that sum differs between the two boards.
bool tells_apart(const Rules& rules, const Grid& weights, const Grid& a, const Grid& b);

/// Whether the presses turn a classic board of at most 64 columns into the goal. Allocates nothing.
bool solves_narrow_classic(const Grid& board, const Grid& goal, const Grid& presses);

/// Replays presses on a classic board as they come, holding three rows.
class ClassicReplay {
 public:
  ClassicReplay(const Grid& board, const Grid& goal) : board_(board), goal_(goal), recent_(5, board.columns()) {}

  void push(ConstRow presses);
  /// Whether all rows have come, and they reach the goal.
  bool reached_goal() const { return rows_ == board_.rows() && right_; }

 private:
  void check_row(std::size_t row);

  const Grid& board_;
  const Grid& goal_;
  Grid recent_;  // three rows of presses in turn, a row of zeros, and a row for the lights
  std::size_t rows_ = 0;
  bool right_ = true;
};

}  // namespace lightsout
