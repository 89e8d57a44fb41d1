// Where every method hands its solutions and its lower bounds.
//
// A method's duty is always the same: offer each solution that costs at most bar(), then call prove(). Offering a
// solution twice, or one that is too heavy, does no harm. A method may pass over the solutions that merely tie with the
// best, or over all but one of a symmetric family, only when listing() is false.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "algebra/key_set.hpp"
#include "search/search.hpp"

namespace lightsout {

// The first few members of a coset, by cost and then lexicographically, and the number that tie for the least cost.
//
// Members are kept as keys: just their presses on the pivot columns. Two members differ by a quiet pattern, and every
// quiet pattern starts on a pivot column, so keys tell members apart and sort as they do.

class Shortlist {
 public:
  /// `coset` must be normalised.
  Shortlist(const Coset& coset, const Wanted& wanted);

  /// Takes a member, which may have come before. Throws OutOfRoom if the list outgrows the memory.
  void add(ConstRow member, std::uint64_t cost);
  /// Replaces the count of the ties that were added.
  void count_ties(Natural ties) { counted_ = std::move(ties); }
  /// The highest cost at which a member could still matter.
  std::uint64_t bar() const;
  Listed listed(Watch& watch) const;

 private:
  struct Entry {
    std::uint64_t cost;
    std::vector<Word> key;
  };
  struct Order {
    const Coset* coset;
    bool operator()(const Entry& a, const Entry& b) const;
  };

  Grid member_of(ConstRow key, Pace& pace) const;

  const Coset& coset_;
  Wanted wanted_;
  std::vector<std::uint32_t> pivot_columns_;
  Entry latest_;
  std::set<Entry, Order> entries_;
  std::uint64_t least_ = Bounds::unknown;
  std::optional<KeySet> ties_;  // absent once they outgrow the memory
  std::optional<Natural> counted_;
};

/// Ties go to the lexicographically smallest, so the order in which threads offer solutions does not matter.
class Collector {
 public:
  /// Starts from the coset's own solution. Both arguments must outlive it, and for a list the coset must be normalised.
  Collector(const Coset& coset, const Task& task);
  /// Starts from another of its members.
  Collector(const Coset& coset, const Task& task, Grid member);
  /// Counts presses, and lists nothing.
  Collector(Grid solution, const Task& task);

  /// From any thread, as are offered_all_below(), claim() and the readers, up to settled().
  void offer(ConstRow solution);
  /// Every wanted solution that costs less than `cost` has been offered. That may well be above count(), so it is no
  /// bound that could be checked: a method that has a true bound must claim() it.
  void offered_all_below(std::uint64_t cost);
  /// No solution at all costs less than `lower`. One that does is an internal error.
  void claim(std::uint64_t lower);
  /// All that is wanted has been offered.
  void prove() { offered_all_below(Bounds::unknown); }

  /// The cost of the best solution so far.
  std::uint64_t count() const { return count_.load(std::memory_order_relaxed); }
  /// The highest cost that is still wanted; it only falls. It is count(), except under List::all, where it is the cost
  /// of the last solution on the list, or Bounds::unknown while the list has room.
  std::uint64_t bar() const { return bar_.load(std::memory_order_relaxed); }
  /// The cost that offered_all_below() must reach to settle the search.
  std::uint64_t target() const { return listing() ? std::min(bar() + 1, Bounds::unknown) : count(); }
  bool listing() const { return task_.wanted.list != List::none; }
  const Wanted& wanted() const { return task_.wanted; }
  /// Whether the search has nothing more to do.
  bool settled() const { return listing() ? offered_below_ >= target() : lower_ >= count() || lower_ > task_.cutoff; }

  /// For a method that counts the ties itself: exactly this many solutions cost count(), which is the least. Of those,
  /// it need offer only the first wanted().limit in the order of Objective::sorts_before().
  void count_ties(Natural ties);
  /// The method that gets the credit for the bounds to come.
  void credit(std::string_view method) { running_ = method; }
  /// Records that the memory limit kept a method from running.
  void note_out_of_room() { out_of_room_ = true; }

  /// A copy of the best solution, from any thread.
  Grid solution_now() const;
  /// Not while other threads may offer.
  Bounds bounds() const { return {lower_, count(), method_, out_of_room_}; }
  const Grid& solution() const { return solution_; }
  /// What a search for a list found. Unless it is settled, the list may have gaps.
  Listed listed(Watch& watch) const;

 private:
  Collector(Grid solution, const Objective& objective, const Task& task);
  void lift(std::uint64_t lower);

  const Task& task_;
  const Objective& objective_;
  mutable std::mutex mutex_;
  Grid solution_;
  std::atomic<std::uint64_t> count_;
  std::atomic<std::uint64_t> bar_;
  std::atomic<std::uint64_t> lower_;
  std::atomic<std::uint64_t> offered_below_ = 0;
  std::string_view running_;
  std::string_view method_ = method_names::counting;
  bool out_of_room_ = false;
  std::optional<Shortlist> shortlist_;
};

}  // namespace lightsout
