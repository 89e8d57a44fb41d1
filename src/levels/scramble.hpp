// Random presses that are fewest for the board they make, and the climb to a higher par.
#pragma once

#include <optional>
#include <vector>

#include "levels/census.hpp"
#include "lightsout/puzzle.hpp"
#include "runtime/random.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

// Random press sets, and the boards that they solve. Only whole numbers are drawn, so every platform draws alike.

class Scrambler {
 public:
  /// All three must outlive the scrambler.
  Scrambler(const Rules& rules, const Goal& goal, Random& random);

  /// Uniform over all press sets.
  Grid any_presses(Watch& watch);
  /// Every button pressed K - 1 times.
  Grid all_presses(Watch& watch) const;
  /// Uniform over the sets of this weight with two states, and close to it with more.
  Grid presses_of_weight(std::uint64_t weight, Watch& watch);
  /// Adds random presses, or takes some away, until there are `weight`.
  void reweigh(Grid& presses, std::uint64_t weight, Watch& watch);

  /// A board that the presses solve. Under `uniform`, the state that they reach is drawn.
  Grid board_solved_by(const Grid& presses);

 private:
  struct Cell {
    std::size_t row;
    std::size_t column;
  };

  Cell cell_of(std::uint64_t button) const;

  const Rules& rules_;
  Random& random_;
  std::vector<Grid> goals_;
  std::uint64_t buttons_;
  std::size_t press_columns_;
  std::vector<std::uint32_t> cells_;  // of the buttons, where some are holes or locked
};

// Finds heavy sets that are fewest-press, for pars that a random set rarely has.
//
// Adding a neutral set c to presses x changes the weight by |c| - K w, where w counts the buttons that wrap around. So
// x is fewest-press exactly when no c wraps more than |c| / K buttons: with two states, when x holds at most half of
// every quiet pattern. Taking a press away wraps no more, so any part of a fewest-press set is one too.
//
// A walk keeps the room that each neutral set has left. It adds presses in random order while they fit, and when none
// does, it takes one away and tries the others first.

class Climber {
 public:
  /// Whether the neutral sets are few enough to tabulate. It depends on nothing else, so that seeds stay portable.
  static bool suits(const NeutralSets& neutral);

  /// `neutral` must outlive the climber.
  Climber(const NeutralSets& neutral, Watch& watch);
  ~Climber();

  /// Presses the parts' buttons `weight` times or more in all, if `patience` steps get there. `presses` is shaped as
  /// no_presses(), and its other buttons are left as they are.
  bool climb(std::uint64_t weight, std::uint64_t patience, Random& random, Watch& watch, Grid& presses);

 private:
  class Walk;
  std::vector<Walk> walks_;
};

}  // namespace lightsout
