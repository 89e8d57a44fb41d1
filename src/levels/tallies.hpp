// The press sets of one part, gathered by what they weigh once each neutral set is added.
//
// Each coset has one member that is below the pivot at every pivot button, so counting those counts each board once.
// The weights of all the members of its coset depend only on a *tally*: how many buttons of each class are pressed 0,
// 1, 2, ... times. A multinomial says how many press sets share one.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/natural.hpp"
#include "search/coset.hpp"

namespace lightsout {

// The buttons of one part, grouped by signature: those of a class are pressed alike by every neutral set.

struct Classes {
  /// The class of each column of the part.
  std::vector<std::uint32_t> of_column{};
  /// For each class, its first column and how many it has.
  std::vector<std::uint32_t> first_column{};
  std::vector<std::uint32_t> sizes{};
};

Classes classes_of(const Coset& part);

/// How often each member of a normalised part presses each class: a row for a class, and a byte for a member. Member 0
/// presses nothing.
std::vector<std::vector<std::uint8_t>> member_table(const Coset& part, const Classes& classes, Watch& watch);

struct Tally {
  /// Once a neutral set has added 0, 1, 2, ... presses to the group's class.
  std::vector<std::uint32_t> weights;
  Natural ways;
};

/// Buttons whose weight depends only on what a neutral set adds to one class.
struct Group {
  std::uint32_t signature;
  std::uint32_t size;
  /// Each button is pressed fewer times than this.
  int limit;
  /// Listed beforehand where the group was made out of several.
  std::vector<Tally> merged{};

  /// May be infinite.
  double tally_count() const;
  std::vector<Tally> tallies(int states, Watch& watch) const;
};

/// Gives the part new pivots, where they save most. The groups with the most tallies come first.
std::vector<Group> groups_of(Coset& part, const Classes& classes, Watch& watch);

}  // namespace lightsout
