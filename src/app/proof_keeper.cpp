#include "app/proof_keeper.hpp"

#include "messages/checkpoints.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

void ProofKeeper::keep(const Record& record, const Options& options, const std::function<const Result&()>& solve,
                       const std::function<void(const Message&)>& warn) {
  snapshots_.clear();
  if (!path_) {
    solve();
    return;
  }
  puzzle_ = digest_of(record.puzzle).value();
  snapshots_ = read_checkpoint(*path_, puzzle_, memory_limit(options.max_memory));
  if (snapshots_.empty()) write_checkpoint(*path_, puzzle_, snapshots_);  // a bad path should not show an hour later
  warn_ = warn;
  const bool stopped = solve().stopped_by.has_value();
  if (changed_) save();
  pass_on_failure();
  if (stopped && snapshots_.empty()) warn(Message(say::checkpoint_holds_nothing));
}

void ProofKeeper::run(const Plan& plan, std::uint64_t identity, Watch& watch) {
  Ledger ledger(plan, watch);
  if (const auto saved = snapshots_.find(identity); saved != snapshots_.end()) ledger.restore(saved->second);
  const bool has_work = !ledger.complete();
  const auto remember = [&] {
    snapshots_[identity] = ledger.snapshot();
    changed_ = true;
  };
  ledger.after_unit = [&, caller = std::this_thread::get_id()] {
    const std::unique_lock lock(mutex_, std::try_to_lock);  // while one thread saves, the others go on
    if (!lock || !path_) return;
    if (Clock::now() >= next_save_) {
      remember();
      save();
    }
    if (std::this_thread::get_id() == caller) pass_on_failure();
  };
  try {
    work(plan, identity, ledger, watch);
  } catch (const Stopped&) {
    remember();
    throw;
  }
  if (has_work) remember();
}

void ProofKeeper::work(const Plan& plan, std::uint64_t /*identity*/, Ledger& ledger, Watch& watch) {
  work_through(plan, ledger, watch);
}

Findings ProofKeeper::snapshot_of(std::uint64_t identity) {
  const std::lock_guard lock(mutex_);
  return snapshots_.at(identity);
}

// The wait is 200 times as long as the saving, which leaves room for the last save within 3% of even a short proof.
// Past about 100 MB the limit of a minute decides.
void ProofKeeper::save() {
  using namespace std::chrono_literals;
  const Clock::time_point start = Clock::now();
  try {
    write_checkpoint(*path_, puzzle_, snapshots_);
    changed_ = false;
  } catch (const Refusal& error) {
    failure_.emplace(say::checkpoint_not_saved, error.message());
  }
  next_save_ = start + std::clamp<Clock::duration>(200 * (Clock::now() - start), 1s, 50s);
}

void ProofKeeper::pass_on_failure() {
  if (failure_) warn_(*std::exchange(failure_, std::nullopt));
}

}  // namespace lightsout::io
