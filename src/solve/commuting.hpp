// The solver for rules whose presses commute, with one mask of lights that do not matter. It prepares what all boards
// share when the first needs it, and may be used from many threads.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "algebra/natural.hpp"
#include "lightsout/options.hpp"
#include "lightsout/puzzle.hpp"
#include "reduce/reduction.hpp"
#include "runtime/lazy.hpp"
#include "solve/small_solver.hpp"
#include "sparse/sparse.hpp"

namespace lightsout {

// Presses are counted modulo K, the least common multiple of the lights' states, but a button may come round sooner.
// With dials of 3 and 4 positions K is 12, and for a button on the second dial alone, 1, 5 and 9 presses are the same.

class Turns {
 public:
  /// `rules` must outlive it.
  Turns(const Rules& rules, Pace& pace);

  /// Brings each button to the fewest presses that have its effect, and on a tie to the positive number.
  void shorten(Grid& presses) const;
  /// From a number of solutions modulo K, to one that counts each button up to a whole turn of all its lights.
  void discount(Natural& solutions, Pace& pace) const;
  /// Whether a list made modulo K would show one solution several times.
  bool would_repeat(List list) const;

  double bytes() const { return static_cast<double>(early_.size() * sizeof(Early)); }

 private:
  // A button that comes round before K presses.
  struct Early {
    std::uint32_t button;
    int effect_turn;  // so many presses change nothing
    int lights_turn;  // the least common multiple of its lights' states; a multiple of the above
  };

  const Rules& rules_;
  int modulus_;
  std::vector<Early> early_;
};

/// What attempt() needs of the rules.
struct Prepared {
  std::unique_ptr<Reduction> reduction;
  Turns turns;
  /// Of any solvable puzzle, in decimal.
  std::string solutions;
  /// Made by the first call that searches.
  Lazy<sparse::Methods> sparse{};
};

class CommutingSolver {
 public:
  /// `rules` must outlive it. `ignored` is empty, or marks at least one light.
  CommutingSolver(const Rules& rules, Grid ignored, bool tries_sparse)
      : rules_(rules), ignored_(std::move(ignored)), tries_sparse_(tries_sparse) {}

  const Grid& ignored() const { return ignored_; }
  double bytes() const;

  /// The board and the goal must be valid, and the goal ignore just those lights.
  void solve(const Grid& board, const Goal& goal, const Options& options, ProofHost* host, Result& result) const {
    const auto* small = small_.peek();
    if (small != nullptr && *small && options.list == List::none) {
      (*small)->solve(board, goal, options.count_only, result);
    } else {
      solve_with_watch(board, goal, options, host, result);
    }
  }

 private:
  void solve_with_watch(const Grid& board, const Goal& goal, const Options& options, ProofHost* host,
                        Result& result) const;
  const SmallSolver* small_solver(Watch& watch) const;
  const Prepared& prepared(Watch& watch) const;

  const Rules& rules_;
  Grid ignored_;
  bool tries_sparse_;
  Lazy<std::unique_ptr<SmallSolver>> small_;  // null for rules that it does not cover
  Lazy<Prepared> prepared_;
};

/// The memory that a grid holds: one row, while all its rows are alike and shared.
double held_bytes(const Grid& grid);

}  // namespace lightsout
