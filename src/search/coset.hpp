// The solutions of a puzzle as the search holds them, and the operations on them that several methods need.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "algebra/echelon.hpp"
#include "algebra/rows.hpp"
#include "algebra/wide.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

// What the search minimises: for each button, a table of what 0, 1, ..., K - 1 presses cost.
//
// Every table is the button's price times one shared table. With five states that is 0 1 2 3 4, or 0 1 2 2 1 where a
// press may go either way; a button of price 3 then has 0 3 6 9 12, or 0 3 6 6 3.

/// By default it counts presses.
struct Objective {
  bool both_ways = false;
  /// For each column, at least 1. Empty if all are 1.
  std::vector<std::uint32_t> prices{};

  std::uint32_t price(std::size_t column) const { return prices.empty() ? 1 : prices[column]; }
  /// The shared table: how many presses it takes to move a button to `value`.
  int presses(int value, int states) const { return both_ways ? std::min(value, states - value) : value; }
  int most_presses(int states) const { return both_ways ? states / 2 : states - 1; }
  std::uint64_t cost(std::size_t column, int value, int states) const {
    return std::uint64_t{price(column)} * static_cast<std::uint64_t>(presses(value, states));
  }
  /// The value as users see it: negative where it is reached the other way round. Solutions sort by these.
  int shown(int value, int states) const { return both_ways && 2 * value > states ? value - states : value; }
  /// Whether a solution costs the sum of its cells.
  bool is_unit(int states) const { return prices.empty() && (!both_ways || states == 2); }

  /// The cost of a whole solution.
  std::uint64_t total(ConstRow solution, int states) const;
  /// Whether `a` is shown() as smaller at the first cell where they differ.
  bool sorts_before(ConstRow a, ConstRow b, int states) const;
  /// The objective of these columns, in that order.
  Objective select(std::span<const std::uint32_t> columns) const;
};

// The seam between reducing and searching. The solutions of a puzzle are one solution plus any sum of quiet patterns;
// a space stands at one of them, and the search moves it to the lightest.

/// Guesses about how the buttons are arranged. The search tests each before it relies on it, so a poor guess costs
/// time and never correctness.
struct Layout {
  /// From 0 to 3. The signatures within a class may have a low rank.
  std::function<std::uint8_t(std::uint32_t button)> class_of;
  /// Permutations that may map solutions to solutions. With the identity they form a group.
  std::vector<std::function<std::uint32_t(std::uint32_t button)>> symmetries;
  /// The lights that a button moves, under any numbering. Buttons that share a light tend to share quiet patterns.
  /// May be absent.
  std::function<std::vector<std::uint32_t>(std::uint32_t button)> lights_of{};
  /// Permutations that commute, such as one step along each side of a torus. Solutions that repeat after a few such
  /// steps are tried early.
  std::vector<std::function<std::uint32_t(std::uint32_t button)>> shifts{};
};

/// A space held in memory, one column a button. A column of `patterns` is that button's signature.
struct Coset {
  Grid patterns;
  Grid solution;
  /// The button of each column, ascending.
  std::vector<std::uint32_t> buttons;
  const Layout* layout = nullptr;
  /// Set by normalise().
  std::vector<Pivot> pivots{};
  /// What each column's presses cost.
  Objective objective{};
};

class StreamedSpace;

class SolutionSpace {
 public:
  virtual ~SolutionSpace() = default;

  virtual int states() const = 0;
  virtual std::uint64_t buttons() const = 0;
  /// How many quiet patterns generate the rest.
  virtual std::size_t dimension() const = 0;

  /// The current solution, with the first `patterns` quiet patterns.
  virtual Coset hold(std::size_t patterns, Watch& watch) const = 0;
  /// Takes a member of a held coset as the current solution.
  virtual void move_to(const Grid& solution) = 0;

  virtual StreamedSpace* streamed() { return nullptr; }
};

/// A two-state space that can be searched without being held. Up to 64 patterns are in reduced echelon form, and the
/// space starts at its lexicographically smallest member.
class StreamedSpace : public SolutionSpace {
 public:
  /// Takes a run of buttons: a row for each pattern asked for, then a row for the current solution.
  using Visitor = std::function<void(const Grid& run)>;

  /// Visits all buttons in order, in runs of run_length(). `patterns` ascend.
  virtual void stream(std::span<const std::size_t> patterns, const Visitor& visit, Watch& watch) const = 0;
  virtual std::size_t run_length() const = 0;
  /// Like hold(), for only the first runs. They fix the rest, so move_to() takes a member of this coset too.
  virtual Coset hold_start(std::size_t runs, Watch& watch) const = 0;
  /// Adds these patterns, which ascend, to the current solution.
  virtual void add(std::span<const std::size_t> patterns) = 0;

  int states() const final { return 2; }
  StreamedSpace* streamed() final { return this; }
};

// The weighted sums of presses that no quiet pattern changes. Presses are a solution exactly when they give these sums
// the values that a known solution gives.

/// Of a normalised coset: how many there are at most, and their weights, one check a row.
std::size_t check_count(const Coset& coset);
Grid parity_checks(const Coset& coset, Watch& watch);

// Operations on a held space that more than one method needs.

/// Brings the patterns to echelon form and the solution to the smallest member. With two states, members then sort as
/// their choices do.
void normalise(Coset& coset, Watch& watch);

/// The number of members of a normalised coset, which may be infinity.
double member_count(const Coset& coset);

/// Two states: the solution plus the chosen patterns. The first pattern has the choice's highest bit.
Grid member(const Coset& coset, Wide choice);

/// `start`, plus each pattern times its cell in that row of `coefficients`.
Grid combination(Grid start, const Grid& coefficients, std::size_t row, const Grid& patterns, Pace& pace);

/// Numbers the distinct columns from 0, in the order in which they first appear, and gives each column its number.
/// Throws OutOfRoom.
std::vector<std::uint32_t> column_classes(const Grid& matrix, Watch& watch);

/// 0 in the columns that no quiet pattern presses, and 1 in the others.
Grid live_columns(const Coset& coset, Watch& watch);

/// Any two members' costs differ by a multiple of this. It is 2, for example, where each button moves an odd number of
/// two-state lights. `live` are the columns that some pattern presses.
std::uint64_t cost_spacing(const Coset& coset, std::span<const std::uint32_t> live, Watch& watch);

/// A random order in which dear columns tend to come early, since a light solution seldom presses them.
void shuffle_dearest_first(std::vector<std::uint32_t>& columns, const Objective& objective, Random& random);

/// Patterns of a normalised coset that share no button with the others, and the columns that they press.
struct Component {
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> columns;
};
/// Nothing, unless there are at least two.
std::vector<Component> components(const Coset& coset, Watch& watch);
/// The component as a normalised coset of its own.
Coset extract(const Coset& coset, const Component& component, Watch& watch);

using Permutation = std::vector<std::uint32_t>;
/// Where each column goes when the buttons move in this way. Nothing if some button leaves the coset's columns.
std::optional<Permutation> permutation_of(const Coset& coset, const std::function<std::uint32_t(std::uint32_t)>& image);
/// Those of the layout's symmetries that map a normalised coset onto itself, and keep every price.
std::vector<Permutation> symmetries(const Coset& coset, Watch& watch);

}  // namespace lightsout
