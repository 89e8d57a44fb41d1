// Keeps prepared solvers, so that a pack of puzzles under a few sets of rules prepares each set once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "lightsout/solver.hpp"

namespace lightsout {

/// `Entry` is Solver, or something that holds one: it is made from Rules, and has rules() and bytes().
template <class Entry = Solver>
class SolverCache {
 public:
  /// Valid until the next call. The entries that are not in use then hold at most an eighth of `memory_limit`. Throws
  /// Error if the rules are faulty or past a limit.
  Entry& get(const Rules& rules, std::uint64_t memory_limit) { return *share(rules, memory_limit); }

  /// The same, for a caller that keeps the entry for longer.
  const std::shared_ptr<Entry>& share(const Rules& rules, std::uint64_t memory_limit) {
    if (!entries_.empty() && entries_.front().entry->rules() == rules) return entries_.front().entry;
    // An entry grows only while it is in use, so it is weighed as it leaves the front.
    if (!entries_.empty()) entries_.front().bytes = static_cast<std::uint64_t>(entries_.front().entry->bytes());
    auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](const Slot& slot) { return slot.entry->rules() == rules; });
    if (found == entries_.end()) found = entries_.insert(entries_.end(), Slot{std::make_shared<Entry>(rules)});
    std::rotate(entries_.begin(), found, found + 1);
    drop_past(std::min(memory_limit / 8, most_idle_bytes));
    return entries_.front().entry;
  }

 private:
  // A miss compares the rules with each entry's, and past 64 that costs more than preparing a small solver.
  static constexpr std::size_t most_entries = 64;
  // Rules that hold more than this take so long to solve under that preparing them again hardly shows.
  static constexpr std::uint64_t most_idle_bytes = std::uint64_t{32} << 20;

  struct Slot {
    std::shared_ptr<Entry> entry;
    std::uint64_t bytes = 0;
  };

  // Keeps the latest of the idle entries that fit.
  void drop_past(std::uint64_t room) {
    std::size_t kept = 1;
    for (std::size_t index = 1; index < entries_.size() && kept < most_entries; ++index) {
      if (entries_[index].bytes > room) continue;
      room -= entries_[index].bytes;
      std::swap(entries_[kept++], entries_[index]);
    }
    entries_.resize(kept);
  }

  std::vector<Slot> entries_;  // the most recently used first
};

}  // namespace lightsout
