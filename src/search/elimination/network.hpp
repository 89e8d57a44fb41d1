// The puzzle as a network of small tables, over generators that each press few buttons.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "algebra/rows.hpp"
#include "runtime/watch.hpp"

namespace lightsout::elimination {

// Many sets of quiet patterns generate the same solutions. Elimination wants one whose members overlap little.
//
// Along a sweep, a quiet pattern's span runs from its first pressed button to its last. Adding one quiet pattern to
// another can shorten it:
//
//   1 1 0 1 1 0          1 1 1 0 0 0        Once no two start at one button and no two end at one, every span is as
//   0 0 1 1 1 0    ->    0 0 1 1 1 0        short as it can be (Kschischang and Sorokine, "On the trellis structure of
//                                           block codes", 1995).

/// Quiet patterns such that every other one is a sum of multiples of them, each multiple below its range. All quiet
/// patterns are such a sum in equally many ways: one way, unless the number of states has a square factor.
struct Generators {
  struct Span {
    std::size_t first;
    std::size_t last;
  };

  /// The group of buttons that each column stands for.
  std::vector<std::uint32_t> sweep;
  Grid patterns;
  std::vector<int> ranges;
  std::vector<Span> spans;

  /// The most values that the generators under way at one button have together, in bits.
  double width() const;
};

/// Generators with the shortest spans along `sweep`, an order of the columns, which is first improved where it can be.
Generators shortest_spans(const Grid& patterns, std::vector<std::uint32_t> sweep, Watch& watch);

/// Adds generators to each other while that presses fewer buttons, and makes no span more than `growth` times as long.
/// Stops after about `nanoseconds`, and returns the time that it took; both are estimates.
double thin_out(Generators& generators, double growth, double nanoseconds, Watch& watch);

// The search as a sum of small costs. Each generator has a variable: how many times it is added to the solution. A
// group of buttons depends only on the variables of the generators that press it.

/// No table over more values than this is worth planning for: it is about a day's work.
inline constexpr double most_table_entries = 0x1p50;

struct Network {
  /// A group's shift is the sum of `presses` times the variable's value, modulo the number of states.
  struct Dependence {
    std::uint32_t variable;
    int presses;
  };

  /// For each variable, how many values it has. Variables are eliminated in the order of their numbers.
  std::vector<int> ranges;
  /// For each group, by ascending variable.
  std::vector<std::vector<Dependence>> groups;
};

/// Nothing if some group alone depends on too many variables.
std::optional<Network> network_of(const Generators& generators, Watch& watch);

/// All the variables, the first to be eliminated first.
using VariableOrder = std::vector<std::uint32_t>;

/// As their spans end along the sweep; or backwards, as they start. The tables are then no wider than the sweep.
VariableOrder along_sweep(const Generators& generators, bool backwards);

/// Each next variable is the one whose table brings together the fewest pairs of variables that had not met: the
/// "minimum fill" rule of sparse matrices. It follows branches, which a sweep cannot. Nothing if it gets too wide.
std::optional<VariableOrder> least_fill(const Network& network, Watch& watch);

Network renumbered(const Network& network, const VariableOrder& order);

}  // namespace lightsout::elimination
