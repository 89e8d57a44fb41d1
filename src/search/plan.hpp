// Long work as numbered units, so that threads, a checkpoint and the ranks of a cluster are three ways to run one
// thing.
//
// Example: to weigh 2^40 solutions, let unit u weigh the 2^28 whose first 12 bits spell u. Any thread or machine can do
// any of the 4,096 units, in any order, and the whole state of the proof is which are done and the best solution so
// far.
//
// That works as long as
//   - the units follow from the puzzle and the plans before: never from the threads, the processor or the clock;
//   - all that shapes them, such as a size that was cut to fit the memory, is part of the identity, as is
//     Tuning::Units;
//   - a unit passes over only what is strictly worse than the best so far, so that the order does not matter.
// A unit should take from a fraction of a millisecond to a few seconds: work is saved and shared between units only.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "algebra/rows.hpp"
#include "runtime/watch.hpp"
#include "search/tuning.hpp"

namespace lightsout {

class Collector;
struct Coset;

/// A hash of all that a plan's units depend on. Saved work is used only for a plan with the same one.
class Fingerprint {
 public:
  /// Change the name when a method's units change their meaning.
  explicit Fingerprint(std::string_view name);

  Fingerprint& add(std::uint64_t number);
  Fingerprint& add(ConstRow words);
  /// Its patterns, its solution and its objective.
  Fingerprint& add(const Coset& coset);
  /// For what the first checkpoints left out of a plan's identity, since it followed from their tuning.
  Fingerprint& add_tuned(std::uint64_t number);
  std::uint64_t value() const { return value_; }
  std::uint64_t tuned_value() const { return tuned_; }

 private:
  std::uint64_t value_ = 0;
  std::uint64_t tuned_ = 0;
};

/// What a plan's saved or shared work goes under.
struct PlanIdentity {
  std::uint64_t whole;
  /// What the first checkpoints have in its place. It is there only while the tuning is theirs.
  std::optional<std::uint64_t> first_form;

  PlanIdentity(const Fingerprint& plan, const Tuning::Units& units = tuning.units);
};

/// Something that a plan has found, in a form that can be saved or sent.
using Findings = std::vector<Word>;

struct Plan {
  /// Called only if the plan is saved or shared.
  std::function<Fingerprint()> identity{};
  std::uint64_t units = 1;
  /// Estimates: of all the units, and of the work that follows them. They size the team and give the time left; with
  /// nothing_known, no time left is shown.
  double nanoseconds = 0;
  double nanoseconds_after = 0;
  static constexpr double nothing_known = -1;
  /// Where each thread needs much memory.
  unsigned most_workers = 256;
  /// Neither saved nor shared: for units that leave something behind which the functions below do not carry.
  bool local = false;

  /// Does a unit, from any thread. `worker` is below workers_of(plan, watch), and is no other running unit's.
  std::function<Findings(std::uint64_t unit, unsigned worker)> run{};
  /// For units that return something. merge() takes each unit's findings once, one call at a time; it also takes what
  /// merged() gave in another run. The order must not matter.
  std::function<void(ConstRow findings)> merge{};
  std::function<Findings()> merged{};
  /// For units that offer solutions as they go: the best so far, and a way to offer what best() gave in another run.
  /// Both are called while units run.
  std::function<Findings()> best{};
  std::function<void(ConstRow solution)> offer{};
};

/// How many threads run_plan() will use.
unsigned workers_of(const Plan& plan, const Watch& watch);

/// Returns once every unit is done and merged, here or elsewhere. Throws Stopped, and whatever a unit throws.
void run_plan(const Plan& plan, Watch& watch);

/// Sets plan.best and plan.offer. A plan that lists solutions becomes local, since only the best is carried.
void share_best(Plan& plan, Collector& best);

/// The common case: units that only offer members of `coset` to `best`. `identity` need hold only the method's name and
/// what shapes its units, since the coset and the number of units are added here. For example,
///
///   run_units(Fingerprint("transform").add(fixed_patterns), coset, units, nanoseconds, best, watch, weigh_unit);
///
/// `worker` is below both `most_workers` and workers_for(watch, units, nanoseconds).
void run_units(const Fingerprint& identity, const Coset& coset, std::uint64_t units, double nanoseconds,
               Collector& best, Watch& watch, const std::function<void(std::uint64_t unit, unsigned worker)>& work,
               unsigned most_workers = 256);

// What the program needs to save a plan or to share it among machines. Methods need only plan.hpp.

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

/// Takes the place of run_plan() for plans that are long enough to be worth saving or sharing.
class ProofHost {
 public:
  virtual ~ProofHost() = default;
  /// `identity` stands for plan.identity() and the number of units.
  virtual void run(const Plan& plan, const PlanIdentity& identity, Watch& watch) = 0;
  /// Such plans are likely to follow, after some work that is not shared.
  virtual void get_ready() {}
};

}  // namespace lightsout
