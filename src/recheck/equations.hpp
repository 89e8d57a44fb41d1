// The second proof's own equations, and the enumeration of their solutions.
#pragma once

#include <cstdint>
#include <vector>

#include "lightsout/puzzle.hpp"
#include "runtime/watch.hpp"

namespace lightsout::recheck {

// A puzzle as linear equations, one for each light that matters, and all their solutions.
//
// Take a row of two lights, both on, where each button moves both: x0 + x1 = 1 for either light, modulo 2. Leave x0
// free, and the first equation fixes x1 = 1 + x0. The second is left over, and here holds whatever x0 is. So the
// solutions are (0, 1) plus 0 or 1 times the quiet pattern (1, 1). On a board this is the familiar chase.

using Cost = std::int64_t;
inline constexpr Cost no_solution = Cost{1} << 60;
/// Residues, below 2^31.
using Numbers = std::vector<std::uint32_t>;

/// Each solution is, in just one way, `first` plus from 0 to ranges[i] - 1 times quiet[i], for every i. All have a
/// number for each button, taken modulo its period: the fewest presses of it that change nothing.
struct Solutions {
  Numbers first{};
  std::vector<Numbers> quiet{};
  Numbers ranges{};
  Numbers periods{};
  Numbers prices{};
  bool both_ways = false;
};

/// Takes `bytes` out of what the watch has left, or throws Refusal.
void claim_memory(Watch& watch, double bytes);

class Equations {
 public:
  Equations(const Rules& rules, const Grid& ignored, Watch& watch);

  /// How many solutions a goal has, if it has any; and the same as a power of 2, rounded up.
  double solutions_of_a_goal() const;
  std::uint64_t bits_of_solutions() const;
  /// All but Solutions::first.
  Solutions quiet_patterns() const;
  /// Whether there is a solution; if so, `presses` becomes one.
  bool solve(const Grid& board, const Grid& goal, Numbers& presses) const;

 private:
  struct Term {
    std::uint32_t button;
    std::uint32_t amount;
  };
  /// The equation of `light` fixes `button`. `inverse` undoes the button's amount in it.
  struct Link {
    std::uint32_t light;
    std::uint32_t button;
    std::uint64_t inverse;
  };

  void plan_chase(const std::vector<std::vector<std::uint32_t>>& lights_of);
  void eliminate();
  Numbers chase(const Numbers& row, const Numbers& needs) const;
  Numbers row_of(const Numbers& presses, const Numbers& needs) const;
  std::uint32_t shortfall(std::uint32_t light, const Numbers& presses, const Numbers& needs) const;
  void subtract(Numbers& row, std::uint64_t times, const Numbers& other, std::size_t from) const;

  const Rules& rules_;
  Watch& watch_;
  // A light of k states counts in steps of modulus_ / k, so that all equations have one modulus.
  std::uint64_t modulus_;
  std::vector<std::vector<Term>> terms_;  // by light
  Numbers periods_;
  std::vector<Link> links_;
  Numbers left_over_;  // lights
  Numbers free_;       // buttons
  // A row is the shortfalls of the left-over lights, then the presses of the free buttons. Each column has a pivot row,
  // which is 0 before that column.
  std::vector<Numbers> pivots_;
  Numbers ranges_;  // by free button
};

// The least cost, by weighing every solution.

/// For at most 2^32 solutions.
Cost least_by_enumeration(const Solutions& solutions, Watch& watch);

}  // namespace lightsout::recheck
