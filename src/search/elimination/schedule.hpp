// The order in which variables are eliminated, and the search for a cheap one.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/coset.hpp"
#include "search/elimination/network.hpp"

namespace lightsout::elimination {

// Buttons that every quiet pattern presses alike move together, so elimination treats each such group as one button
// with a cost table of its own.

class Groups {
 public:
  /// `coset` must outlive this. Throws OutOfRoom.
  Groups(const Coset& coset, Watch& watch);

  std::size_t size() const { return first_columns_.size(); }
  int states() const { return coset_.solution.states(); }
  /// Groups are numbered in the order of their first columns.
  std::uint32_t of(std::size_t column) const { return group_of_[column]; }
  /// The quiet patterns, with a column for each group.
  const Grid& patterns() const { return patterns_; }

  /// What a group costs when its buttons get `shift` more presses than in the coset's solution, over its cheapest.
  std::uint64_t cost(std::size_t group, int shift) const { return costs_[group * states() + shift]; }
  /// The sum of each group's cheapest, which cost() leaves out; and the most that all the cost() can add up to.
  std::uint64_t base_cost() const { return base_cost_; }
  std::uint64_t most_cost() const { return most_cost_; }

  /// What users see at the group's first button. Solutions sort as these do, group by group.
  int shown(std::size_t group, int shift) const;
  /// The solution that these shifts give.
  Grid solution(const std::vector<std::uint8_t>& shifts) const;

 private:
  const Coset& coset_;
  std::vector<std::uint32_t> group_of_;
  std::vector<std::uint32_t> first_columns_;
  Grid patterns_;
  std::vector<std::uint64_t> costs_;
  std::uint64_t base_cost_ = 0;
  std::uint64_t most_cost_ = 0;
};

// Which tables elimination makes, from what, and in which order. Nothing here looks at a cost.

/// Variables, ascending.
using Scope = std::vector<std::uint32_t>;

/// Makes one table. For each setting of `scope` it adds up some groups' costs and some earlier tables, and takes the
/// least sum over the values of the variable that it eliminates.
struct Bucket {
  Scope scope{};
  /// Absent in a bucket that only adds.
  std::optional<std::uint32_t> eliminated{};
  std::vector<std::uint32_t> groups{};
  /// Earlier buckets. Each table is the input of exactly one bucket.
  std::vector<std::uint32_t> inputs{};
  /// The size of the table.
  double entries = 1;

  int values(const Network& network) const { return eliminated ? network.ranges[*eliminated] : 1; }
};

/// The buckets that eliminate all variables but the `fixed` ones, each right after those that feed it. The last has an
/// empty scope: its one entry is the least cost. Nothing if a table would be too large.
std::optional<std::vector<Bucket>> buckets_of(const Network& network, const Scope& fixed, Watch& watch);

// What a run of elimination costs, where its tables lie in memory, and which variables to fix to make both smaller.
//
// Fixing a variable means running all the buckets once for each of its values, with tables that are smaller by as much.
// For a variable that is in nearly every large table that adds no work, and brings the tables into the cache.

/// Where each bucket's table starts in one block of memory, in entries. Each has a spare vector behind it.
struct Placement {
  std::vector<double> starts;
  double entries = 0;
};

struct Schedule {
  Network network{};
  Scope fixed{};
  /// How many settings the fixed variables have.
  double settings = 1;
  std::vector<Bucket> buckets{};
  std::size_t entry_bytes = 2;

  /// For finding the least cost alone: a table's memory is used again as soon as the table has been added.
  Placement fleeting{};
  /// For finding the presses, which takes the tables in reverse. The buckets are cut into stretches that share their
  /// memory; only the tables that pass from one stretch to another are kept, and a stretch is run again in its turn.
  Placement kept{};
  std::vector<std::size_t> stretch_starts{};

  /// For all the settings, and what one worker needs.
  double nanoseconds = INFINITY;
  double bytes = 0;
};

/// The time that these buckets take once, if their tables stay in the cache.
double nanoseconds_in_cache(const Network& network, const std::vector<Bucket>& buckets, std::size_t entry_bytes);

/// The quickest that is found within `memory`. Its time is infinite if there is none.
Schedule schedule_for(const Network& network, std::size_t entry_bytes, double memory, Watch& watch);

// Looks for the cheapest way to eliminate. The order is most of the work: on a shuffled tree of 5,000 nodes it decides
// between tables of 2^7 entries and of 2^235. No one rule finds a good order everywhere, so several are tried.

/// About how many nanoseconds it takes to try one sweep over these quiet patterns.
double sweep_cost(const Grid& patterns);

/// Plans for about `budget` nanoseconds at most, and for less once a quick schedule is in hand. The time is estimated,
/// never read from a clock, so the schedule is the same everywhere. An order that takes `too_long` gets no schedule.
Schedule plan_elimination(const Coset& coset, const Groups& groups, double budget, Watch& watch,
                          double too_long = INFINITY);

}  // namespace lightsout::elimination
