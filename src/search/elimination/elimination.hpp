// Elimination: dynamic programming over the quiet patterns, for puzzles that are narrow however large their nullity.
// It is Dechter's bucket elimination (1999); along a line, that is Viterbi's algorithm on the trellis of a code.
//
// Example: the solution 1 0 0 1, with quiet patterns a = 1 1 0 0 and b = 0 1 1 1. Buttons 0 and 1 are all that depend
// on a, so for each value of b the best a can be settled at once, leaving a table over b alone:
//
//                  b = 0    b = 1
//   a = 0          1 + 0    1 + 1     what buttons 0 and 1 cost
//   a = 1          0 + 1    0 + 0
//   least          1        0         the table: a is eliminated
//   buttons 2, 3   0 + 1    1 + 0
//   total          2        1         so one press is the fewest, with b = 1 and then a = 1
//
// Each table holds the exact least cost of all that went into it, so nothing is passed over. The time is that of the
// tables, K^width entries each, and not K^nullity. The files of this folder, in the order that they work:
//
//   groups      merges equal buttons             buckets, schedule   which tables, where, and at what cost
//   sweeps      orders the buttons               recipes, tables     fill them
//   generators  makes the quiet patterns short   choices             finds the presses, and counts ties
//   network     orders the quiet patterns        sorted_ties         lists ties
//   planner     tries those, and keeps the best
#pragma once

#include "search/elimination/schedule.hpp"
#include "search/method.hpp"

namespace lightsout {

class Elimination {
 public:
  /// Plans for a normalised coset, for about `budget` nanoseconds at most. Throws OutOfRoom.
  Elimination(const Coset& coset, double budget, Watch& watch, double too_long = INFINITY);

  /// In nanoseconds; infinite where no order was found that may take less than `too_long`.
  double cost() const { return schedule_.nanoseconds; }
  /// For any objective and any list. Throws OutOfRoom.
  void prove(Collector& best) const;

 private:
  const Coset& coset_;
  Watch& watch_;
  elimination::Groups groups_;
  elimination::Schedule schedule_;
};

MakeMethod elimination_method;

}  // namespace lightsout
