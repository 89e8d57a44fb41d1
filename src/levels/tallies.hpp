// The press sets of one part, gathered by what they weigh once each neutral set is added.
//
// Each coset has one member that is below the pivot at every pivot button, so counting those counts each board once.
// The weights of all the members of its coset depend only on a *tally*: how many buttons of each class are pressed 0,
// 1, 2, ... times. A multinomial says how many press sets share one.
#pragma once

#include <vector>

#include "algebra/natural.hpp"
#include "levels/signatures.hpp"

namespace lightsout {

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
