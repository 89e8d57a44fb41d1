// The fewest lights to change so that a board's invariants take the goal's values.
//
// This is itself a puzzle for the search. Its lights are the invariants, and its buttons are the changes: one for each
// light and each step by which that light could move. Two changes of one light make one change or none, so the fewest
// presses of this puzzle change each light at most once. A syndrome is a board of it: what each invariant lacks.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "algebra/key_set.hpp"
#include "search/search.hpp"

namespace lightsout {

/// Adds `step` to one light.
struct Change {
  std::uint32_t light;
  int step;

  auto operator<=>(const Change&) const = default;
};

/// By ascending light, each at most once.
using Changes = std::vector<Change>;

class ChangeSearch {
 public:
  /// `invariants` has a column for each light. Changes that do the same to every invariant are alike, and only the
  /// first `most_alike` of them are tried. Throws Refusal if the search would not fit the memory.
  ChangeSearch(const Grid& invariants, std::size_t most_alike, Watch& watch);

  struct Found {
    /// The fewest first. There is always one.
    std::vector<Changes> lists;
    /// No list is shorter than this.
    std::uint64_t lower_bound;
    /// Whether all that was wanted is there.
    bool whole;
  };
  /// `task` says how long to search, and what to list. Throws OutOfRoom.
  Found search(const Grid& syndrome, const Task& task, Watch& watch);

  double bytes() const;

 private:
  Changes changes_of(const Grid& presses) const;

  int states_;
  KeySet effects_;               // what a change can do to the invariants
  std::vector<Change> firsts_;   // for each of those, the first change that does it
  std::vector<Change> buttons_;  // the changes that the search tries
  bool tries_all_ = true;
  std::optional<LinearSystem> system_;
  Layout layout_{.class_of = [](std::uint32_t button) { return static_cast<std::uint8_t>(button % 4); },
                 .symmetries = {}};
  Coset coset_{};
};

}  // namespace lightsout
