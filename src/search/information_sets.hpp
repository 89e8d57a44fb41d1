// Method 3: information sets, after Brouwer and Zimmermann. Any number of states, any nullity.
//
// The pivot columns of an echelon form are an information set: a solution is fixed by its presses there. Listing all
// solutions with at most w presses on a set shows that each unlisted one has at least w + 1 there. The sets are
// disjoint, so these add up: with s sets, an unlisted solution has at least s (w + 1) presses, plus those on buttons
// that no pattern reaches. Once that meets the best count, the count is proven. A late set may have to borrow columns
// from earlier ones; each could hold K - 1 of its presses, and that much is taken off its share.
#pragma once

#include "search/incumbent.hpp"

namespace lightsout {

class InformationSets {
 public:
  InformationSets(const Coset& coset, Incumbent& best, Watch& watch);

  /// Lists one more level of one set, and raises the lower bound.
  void advance();
  /// In nanoseconds.
  double next_cost() const;
  /// What the steps would cost that close the bound on the best count so far.
  double cost_to_prove() const;

 private:
  struct Set {
    std::vector<std::uint32_t> columns;
    std::uint64_t borrowed;  // the most presses that its borrowed columns can hold
    std::uint64_t listed;    // solutions with fewer presses than this on it have been listed
  };

  std::vector<Pivot> open_set();
  double step_cost(std::uint64_t level) const;
  std::uint64_t bound() const;

  const Coset& coset_;
  Incumbent& best_;
  Watch& watch_;
  Grid patterns_;                     // in echelon form on the latest set
  std::vector<std::uint32_t> order_;  // the live columns: first those that no set has
  std::size_t unused_ = 0;
  std::uint64_t fixed_ = 0;
  std::vector<Set> sets_;
  bool opening_ = true;
  std::size_t turn_ = 0;
};

}  // namespace lightsout
