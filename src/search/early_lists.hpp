// Lists of ties that were made during the proof, kept until list_solutions() asks for them.
//
// Listing is a second search, so that a list which cannot be finished never costs the proof. Information sets need no
// such care: with a best of 16 presses, listing its ties means raising the bound to 17, and 16 is reached on the way.
// So where they are about to finish a proof, they list at once.
#pragma once

#include <map>

#include "search/collector.hpp"

namespace lightsout {

/// For the spaces of one goal.
class EarlyLists {
 public:
  explicit EarlyLists(const Wanted& wanted) : wanted_(wanted) {}

  /// Settles `best`, which searches `coset` for `task`, and keeps the list. Throws Stopped and OutOfRoom, and `best`
  /// then has what was found so far.
  void prove_and_list(const Coset& coset, Collector& best, const Task& task, Watch& watch);
  /// The list of that coset, if one was kept.
  std::optional<Listed> take(const Coset& coset);

 private:
  Wanted wanted_;  // its memory is what the lists so far have left
  std::map<std::vector<std::uint32_t>, Listed> by_buttons_;
};

}  // namespace lightsout
