// What the program needs to save a plan or to share it among machines. Methods need only plan.hpp.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "search/plan/plan.hpp"

namespace lightsout {

/// Where a team of threads gets its units, and leaves their findings. Called from any thread.
class UnitSource {
 public:
  virtual ~UnitSource() = default;
  /// Nothing, once there is no unit left to hand out.
  virtual std::optional<std::uint64_t> take() = 0;
  virtual void finish(std::uint64_t unit, ConstRow findings) = 0;
};

/// Runs units on this machine's threads until the source has no more.
void work_through(const Plan& plan, UnitSource& source, Watch& watch);

/// Which units of a plan are done. It hands out the others in order, merges their findings and shows the time left.
class Ledger : public UnitSource {
 public:
  Ledger(const Plan& plan, Watch& watch);

  std::optional<std::uint64_t> take() override;
  void finish(std::uint64_t unit, ConstRow findings) override;
  bool complete() const;
  /// At most so many units are still to hand out.
  std::uint64_t untaken() const;

  /// The done units, the best solution and the merged findings, at any moment:
  ///
  ///   | runs | first, end | first, end | ... | words of best | best ... | merged ... |
  Findings snapshot() const;
  /// Goes on from a snapshot of the same plan. Call it before any unit is taken.
  void restore(ConstRow snapshot);

  /// Called after each unit is finished, on the thread that finished it.
  std::function<void()> after_unit{};

 private:
  void mark_done(std::uint64_t first, std::uint64_t end);
  void show_time_left() const;

  const Plan& plan_;
  Watch& watch_;
  const double start_;
  mutable std::mutex mutex_;
  std::map<std::uint64_t, std::uint64_t> done_;  // runs of units, from first to end; neighbours are joined
  std::uint64_t next_ = 0;
  std::uint64_t restored_ = 0;  // how many units an earlier run did
  std::uint64_t finished_ = 0;  // and how many this one has
};

namespace detail {

/// Takes the place of run_plan() for plans that are long enough to be worth saving or sharing.
class ProofHost {
 public:
  virtual ~ProofHost() = default;
  /// `identity` stands for plan.identity() and the number of units.
  virtual void run(const Plan& plan, std::uint64_t identity, Watch& watch) = 0;
  /// Such plans are likely to follow, after some work that is not shared.
  virtual void get_ready() {}
};

}  // namespace detail
}  // namespace lightsout
