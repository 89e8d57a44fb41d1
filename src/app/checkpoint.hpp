// The checkpoint file of a long proof, and the host that keeps it up to date.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "formats/record.hpp"
#include "levels/identity.hpp"
#include "lightsout/solver.hpp"
#include "search/plan.hpp"

namespace lightsout::io {

// The file of --checkpoint: for each plan of a proof, how far it has come. It is 64-bit words, low byte first:
//
//   | "lightsout proof\n" | version | puzzle, 2 words | identity | length | snapshot ... | identity | ... | checksum |
//
// A snapshot is what Ledger::snapshot() gives. The checksum is over all that comes before it.

/// By the identity of their plans.
using Snapshots = std::map<std::uint64_t, Findings>;

/// None if there is no such file, or it is empty. Throws Refusal unless it is a whole checkpoint of this puzzle.
Snapshots read_checkpoint(const std::string& path, const Digest::Value& puzzle, std::uint64_t memory);
/// Whenever this ends, the file is the old one or the new one. Throws Refusal.
void write_checkpoint(const std::string& path, const Digest::Value& puzzle, const Snapshots& snapshots);

// Runs the plans of a long proof and remembers how far each has come, in a file if there is one.
//
// A proof that resumes simply starts again. The solver makes the same plans in the same order, and those that are
// remembered go on from where they were, which for most of them is the end.

class ProofKeeper : public ProofHost {
 public:
  explicit ProofKeeper(std::optional<std::string> checkpoint) : path_(std::move(checkpoint)) {}

  /// Calls `solve`, which must use this keeper as its host, and saves as it goes and at the end. Throws
  /// Refusal if the file cannot be used. A save that fails later stops the search, whose best answer is still
  /// returned; failure() then says why.
  virtual const Result& keep(const Record& record, const Options& options, const std::function<const Result&()>& solve);
  const std::optional<Message>& failure() const { return failure_; }
  bool holds_work() const { return !snapshots_.empty(); }

  void run(const Plan& plan, const PlanIdentity& identities, Watch& watch) override;

 protected:
  /// Returns once the ledger is complete.
  virtual void work(const Plan& plan, std::uint64_t identity, Ledger& ledger, Watch& watch);
  /// Of a plan that has run. Not while a plan of that identity is running.
  Findings snapshot_of(std::uint64_t identity);

 private:
  using Clock = std::chrono::steady_clock;

  void save();

  std::optional<std::string> path_;
  Digest::Value puzzle_{};
  std::mutex mutex_;
  Snapshots snapshots_;
  bool changed_ = false;
  Clock::time_point next_save_;
  std::optional<Message> failure_;
};

}  // namespace lightsout::io
