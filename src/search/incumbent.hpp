#pragma once

#include <atomic>
#include <mutex>

#include "search/search.hpp"

namespace lightsout {

/// The best solution of a coset so far, and the best lower bound. Ties go to the lexicographically smallest, so the
/// order in which threads offer solutions does not matter.
class Incumbent {
 public:
  Incumbent(Grid solution, const Task& task)
      : task_(task), solution_(std::move(solution)), count_(solution_.sum()), lower_(task.floor) {
    task_.report(bounds());
  }

  void offer(ConstRow solution) {
    const std::uint64_t weight = row_sum(solution, solution_.states());
    if (weight > count()) return;
    const std::lock_guard lock(mutex_);
    if (weight > count()) return;
    if (weight == count() && !lexicographically_less(solution, solution_.words(0), solution_.states())) return;
    copy_row(solution_.words(0), solution);
    count_ = weight;
    task_.report(bounds());
  }

  /// Records that no solution which is still to be offered weighs less than `lower`.
  void raise(std::uint64_t lower) {
    const std::lock_guard lock(mutex_);
    lower_ = std::max(lower_.load(), std::min(lower, count()));
    task_.report(bounds());
  }
  /// Records that a lightest solution has been offered.
  void prove() { raise(count()); }

  std::uint64_t count() const { return count_.load(std::memory_order_relaxed); }
  Bounds bounds() const { return {lower_, count()}; }
  /// Whether the search has nothing more to do.
  bool settled() const { return lower_ >= count() || lower_ > task_.cutoff; }
  /// Not while other threads may offer.
  const Grid& solution() const { return solution_; }

 private:
  const Task& task_;
  std::mutex mutex_;
  Grid solution_;
  std::atomic<std::uint64_t> count_;
  std::atomic<std::uint64_t> lower_;
};

}  // namespace lightsout
