// The whole-number equations for how often each button is pressed, and their lattice of solutions.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sequence/game.hpp"

namespace lightsout::sequencing {

// What a game asks of the numbers of presses, with their order forgotten.
//
// Two counters must go from 0 to 5 and 3. Button a raises the first, and b raises both:
//
//   a + b = 5
//       b = 3      with a, b >= 0, and a + b as small as it can be
//
// Where lights wrap, each line holds modulo its light's states instead. Every legal sequence satisfies the equations,
// so their cheapest solution is a lower bound, and if they have none then neither has the game.

/// Holds a product of two 64-bit numbers.
using Product = __int128;

/// Thrown where exact arithmetic outgrows its words. Nothing is ever rounded.
struct Overflow {};

struct Unknown {
  /// Of each unit away from zero.
  std::uint32_t cost = 0;
  std::int64_t least = 0;
  std::int64_t most = number_limit;
};

struct Equation {
  /// One for each unknown.
  std::vector<std::int64_t> factors;
  std::int64_t total = 0;
  /// 0 if the total is exact.
  std::int64_t modulus = 0;

  /// The total less the left side; with a modulus, its residue.
  Product shortfall(const Counts& values) const;
};

/// Either all of the equations have a modulus, or none has.
struct Equations {
  std::vector<Unknown> unknowns;
  std::vector<Equation> rows;
};

/// The equations are held densely, and solving them takes the cube of this.
inline constexpr std::size_t most_unknowns = 1024;

/// Whether the game is small enough for equations_of(), and for solving them.
bool equations_fit(const Game& game, std::uint64_t memory);

/// The first unknowns are the buttons' counts. Those after them cost nothing: the choice between several goals, and the
/// room left before an end stop.
Equations equations_of(const Game& game);

// All whole-number solutions of some equations, whatever their signs: one solution plus any multiples of some strides.
//
// The solutions of 2a + 3b = 1 modulo 6 are
//
//              a  b
//   point      2  1
//   stride 0   3  0     so a is 2 modulo 3,
//   stride 1   0  2     and then b is odd
//
// Stride k is zero before column k. Once the earlier unknowns are chosen, unknown k can therefore take exactly the
// values that differ from the point's by a multiple of its pivot, the stride's entry in column k, and each of those can
// be completed to a solution. A pivot of 0 leaves no choice. This is the Hermite normal form, built one equation at a
// time with Euclid's algorithm (Schrijver, Theory of Linear and Integer Programming, chapters 4 and 5).

class Lattice {
 public:
  /// Throws Overflow only for exact equations.
  Lattice(const Equations& equations, Watch& watch);

  bool empty() const { return empty_; }
  /// False if an equation was left out, since with it a period would pass number_limit. There are then members that
  /// are no solutions.
  bool exact() const { return exact_; }

  const Counts& point() const { return point_; }
  const Counts& stride(std::size_t unknown) const { return strides_[unknown]; }
  std::int64_t pivot(std::size_t unknown) const { return strides_[unknown][unknown]; }

  /// out = a * first + b * second, from column `from` on, up to multiples of the periods. `out` may be either of them.
  void combine(Counts& out, std::int64_t a, const Counts& first, std::int64_t b, const Counts& second,
               std::size_t from) const;

 private:
  bool widen_periods(const Equation& equation);
  void impose(const Equation& equation);
  void shorten(Counts& vector, std::size_t from) const;

  Counts point_;
  std::vector<Counts> strides_;
  /// For each unknown, a number that can be added to it alone; 0 if there is none.
  Counts periods_;
  bool empty_ = false;
  bool exact_ = true;
};

// A small solution of equations that wrap, with no search and no claim that it is the least.
//
// Three gears of about a million teeth have 10^18 positions, so a walk through the counts of their buttons may meet no
// solution for days, although six buttons reach any position in a few thousand presses. The solutions are a lattice.
// Once its strides are made short and nearly perpendicular (Lenstra, Lenstra and Lovász, 1982), the member nearest to
// any point is found closely enough by rounding (Babai, 1986).

/// Each equation must have a modulus. Nothing, if no solution within the unknowns' ranges turns up.
std::optional<Counts> rounded_solution(const Equations& equations, Watch& watch);

}  // namespace lightsout::sequencing
