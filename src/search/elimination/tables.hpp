// The tables that elimination fills, and the choices that it keeps in order to walk back.
#pragma once

#include <cstddef>

#include "algebra/natural.hpp"
#include "search/elimination/schedule.hpp"

namespace lightsout::elimination {

// How the kernel is to run each bucket of a schedule.
//
// A table has an entry for each setting of its scope. The settings are numbered with the last variable as the lowest
// digit, so a bucket's inputs have their digits in the same order as its own table, with some left out:
//
//   the table   | a b c | d e f g | h i j k l |       a b c: one call of the kernel for each setting
//                outer    blocks    lanes             d e f g: the blocks of that call, at offsets worked out once
//   an input    x   b   | d   f   |   i   k l         h i j k l: one vector. The input's i k l lie side by side, and
//                                                     one shuffle spreads them over it. x is being eliminated.
//
// A group's costs are read in the same way, from a vector for each shift that the digits above the lanes can give it.

/// They depend on this processor's vectors, and the tables do not. Workers share them.
class Recipes {
 public:
  /// Both must outlive it. Throws OutOfRoom.
  Recipes(const Schedule& to_run, const Groups& costs, Watch& watch);

  /// What one variable adds to the place at which an addend is read: entries in a table, or a group's shift.
  using Strides = std::vector<std::size_t>;

  struct Recipe {
    /// Tables that have all the lanes' variables come after the groups, and the other tables last.
    std::vector<std::uint32_t> tables;
    std::size_t straight_addends = 0;
    std::size_t outer_digits = 0;
    std::size_t blocks = 1;
    std::size_t block_entries = 1;
    /// [addend][digit], for the eliminated variable and then the outer digits.
    Strides strides;
    std::vector<std::uint32_t> offsets;
    std::vector<std::byte> spreads;
    /// [group][shift][lane]. The shifts go round twice, so that adding two needs no remainder.
    std::vector<std::byte> group_costs;
  };

  const Schedule& schedule;
  const Groups& groups;
  const std::size_t lanes;
  const Recipe& operator[](std::size_t bucket) const { return recipes_[bucket]; }

 private:
  Recipe recipe_for(const Bucket& bucket) const;

  std::vector<Recipe> recipes_;
};

// Fills the tables of a schedule, which recipes.hpp draws.

/// One worker's tables.
class Tables {
 public:
  /// With `threaded`, large tables are filled by all the watch's threads.
  Tables(const Recipes& recipes, bool threaded, Watch& watch);

  /// Gives the fixed variables their values, as the digits of `setting`.
  void fix(std::uint64_t setting);
  /// The least cost under that setting, without Groups::base_cost().
  std::uint64_t least_cost();

  /// Fills the tables of one stretch, and keeps them. Those before it must have been filled since the last fix().
  void fill_stretch(std::size_t stretch);
  /// These read the kept tables, under the values in `values`, which has one for each variable.
  std::size_t entry_number(std::size_t bucket, const std::vector<int>& values) const;
  std::uint64_t entry(std::size_t bucket, std::size_t number) const;

  /// The values of the fixed variables, and 0 for the others.
  const std::vector<int>& fixed_values() const { return values_; }
  int shift_of(std::size_t group, const std::vector<int>& values) const;

 private:
  struct Scratch {
    std::vector<std::size_t> places;
    std::vector<const void*> starts;
  };

  std::byte* table(std::size_t bucket, const Placement& placement) const;
  void fill(std::size_t bucket, const Placement& placement);
  void fill_calls(std::size_t bucket, const Placement& placement, std::size_t first, std::size_t end, Scratch& scratch);

  const Recipes& recipes_;
  const Schedule& schedule_;
  const bool threaded_;
  Watch& watch_;
  Pace pace_;
  std::vector<Word, detail::ZeroedAllocator<Word>> memory_;
  std::byte* aligned_;
  std::vector<int> values_;
  std::vector<std::uint8_t> fixed_shifts_;                           // by group
  std::vector<std::vector<std::pair<std::uint32_t, int>>> pressed_;  // by fixed variable: each group, and how often
  Scratch scratch_;
};

// Goes back through the tables to find the presses.
//
// The last table has one entry. An entry was the least of some sums, one for each value of the eliminated variable, and
// each sum read one entry of each input. Following a least sum everywhere gives a lightest solution; following all of
// them gives every one, in a graph that stays small even where the solutions are countless.

struct Choices {
  /// A value for the variable that one entry's bucket eliminated. A solution makes one choice in each bucket.
  struct Choice {
    std::uint32_t entry;
    /// How much more it costs than the entry's least.
    std::uint64_t regret;
    /// Where its bucket's inputs start in `inputs`, and its bucket's groups in `shifts`.
    std::size_t first_input;
    std::size_t first_shift;
  };
  struct Entry {
    std::uint32_t bucket;
    std::size_t number;
    /// The least regret of the choices that lead here.
    std::uint64_t regret;
    std::uint32_t first_choice = 0;
    std::uint32_t end_choice = 0;
  };

  const std::vector<Bucket>& buckets;
  /// Without Groups::base_cost().
  std::uint64_t least_cost = 0;
  /// Entry 0 is the last table's. The choices of one bucket lie together, after those of the bucket that it feeds.
  std::vector<Entry> entries{};
  std::vector<Choice> choices{};
  std::vector<std::uint32_t> inputs{};
  std::vector<std::uint8_t> shifts{};

  const Bucket& bucket_of(const Choice& choice) const { return buckets[entries[choice.entry].bucket]; }
  std::span<const std::uint32_t> inputs_of(const Choice& choice) const {
    return {inputs.data() + choice.first_input, bucket_of(choice).inputs.size()};
  }
  /// Writes the shifts of the choice's groups into a list by group.
  void apply(const Choice& choice, std::vector<std::uint8_t>& by_group) const;
};

/// Fills the tables under their present setting, and finds every choice of a solution that costs at most `slack` more
/// than the least; with no slack given, those of one lightest solution. Throws OutOfRoom past `memory` bytes.
Choices trace_choices(Tables& tables, const Recipes& recipes, std::optional<std::uint64_t> slack, double memory,
                      Watch& watch);

/// How many ways there are to make a choice in each bucket.
Natural count_solutions(const Choices& choices, Watch& watch);

/// A solution, as a shift for each group.
using Shifts = std::vector<std::uint8_t>;

/// Visits each solution whose regrets add up to at most slack(), which may fall as it goes.
void for_each_solution(const Choices& choices, std::size_t groups, const std::function<std::uint64_t()>& slack,
                       const std::function<void(const Shifts&)>& visit, Watch& watch);

}  // namespace lightsout::elimination
