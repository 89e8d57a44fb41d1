// Information sets, after Brouwer and Zimmermann (Grassl, "Searching for linear codes with large minimum distance",
// 2006). Any number of states, any nullity; quick when some solution is very light.
//
// Example: 30 buttons and 10 quiet patterns, and a solution of 8 presses in hand. Cut the buttons into three sets of
// 10, on each of which the presses fix the whole solution. List the 56 solutions with at most 2 presses on the first
// set, and likewise on the second, and the 11 with at most 1 on the third. Any other has at least 3 + 3 + 2 = 8
// presses, so 123 solutions were weighed in place of 1,024.
//
// With prices, each set lists a band of costs at a time, and the bands' ends add up in the same way. Sets are made of
// buttons of like price, which lists the fewest solutions for a given bound. A late set may have to borrow columns from
// earlier ones; presses there count for nothing, so that none is counted twice.
#pragma once

#include "search/collisions/collisions.hpp"
#include "search/coset.hpp"
#include "search/method.hpp"

namespace lightsout {

class InformationSets {
 public:
  /// How bands are listed. All but the first are for tests.
  enum class Lister { cheapest, sweep, collisions };

  /// `coset` must be normalised.
  InformationSets(const Coset& coset, Collector& best, Watch& watch, Lister lister = Lister::cheapest);

  /// Lists one more band of one set, and raises the lower bound.
  void advance();
  /// In nanoseconds.
  double next_cost();
  /// What the steps would cost that settle the search, if it finds nothing better. Stops counting at `enough`.
  double cost_to_prove(double enough);

 private:
  struct Step {
    Band band;
    double sums;  // how many solutions cost less than band.to on the set
    // The cost, and whether it is that of collisions, while the search needs this bound.
    std::uint64_t needed = Bounds::unknown + 1;
    double nanoseconds = 0;
    bool collides = false;
  };
  struct Set {
    InformationSet columns;
    std::vector<Step> steps{};  // those that have been planned; the last of all has no end
    std::size_t done = 0;
  };

  Set make_set(std::vector<Pivot> pivots, std::size_t own) const;
  void open_set();
  void plan_step(Set& set) const;
  const Step& step_of(Set& set, std::size_t index) const;
  std::optional<CollisionPlan> plan_collisions(const Set& set, Band band) const;
  double cost_per_gain(Set& set, std::size_t index, std::uint64_t missing) const;
  Set& next_set();
  void list_band(Set& set);
  std::uint64_t needed() const;
  std::uint64_t most_presses() const;
  double echelon_cost() const;
  double opening_cost() const;

  const Coset& coset_;
  Collector& best_;
  Watch& watch_;
  Lister lister_;
  Grid patterns_;                       // in echelon form on the latest set
  std::vector<std::uint32_t> order_;    // the live columns: first those that no set has, from the dearest down
  std::vector<std::uint32_t> dearest_;  // enough of them to find any set's outside columns among
  std::vector<std::uint32_t> prices_;   // of them all, from the dearest down; empty if all are 1
  std::size_t unused_ = 0;
  std::uint64_t fixed_ = 0;  // the cost on the other columns
  std::uint64_t fixed_presses_ = 0;
  std::uint64_t bound_ = 0;
  std::uint64_t spacing_;  // any two solutions' costs differ by a multiple of this
  std::vector<Set> sets_;
  bool opening_ = true;
};

/// The first lists each band in whichever way is cheaper. The second takes only a job that names it, and lists by
/// collisions wherever it can.
MakeMethod information_sets_method;
MakeMethod collisions_method;

}  // namespace lightsout
