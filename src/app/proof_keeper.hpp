// Runs the plans of a long proof and remembers how far each has come, in a file if there is one.
//
// A proof that resumes simply starts again. The solver makes the same plans in the same order, and those that are
// remembered go on from where they were, which for most of them is the end.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <optional>

#include "app/checkpoint.hpp"
#include "formats/record.hpp"
#include "lightsout/solver.hpp"
#include "search/plan/host.hpp"

namespace lightsout::io {

class ProofKeeper : public detail::ProofHost {
 public:
  explicit ProofKeeper(std::optional<std::string> checkpoint) : path_(std::move(checkpoint)) {}

  /// Calls `solve`, which must use options whose proof_host is this keeper, and saves as it goes and at the end. Throws
  /// Refusal if the file cannot be used. Later faults go to `warn`, since a proof is worth more than its checkpoint.
  virtual void keep(const Record& record, const Options& options, const std::function<const Result&()>& solve,
                    const std::function<void(const Message&)>& warn);

  void run(const Plan& plan, std::uint64_t identity, Watch& watch) override;

 protected:
  /// Returns once the ledger is complete.
  virtual void work(const Plan& plan, std::uint64_t identity, Ledger& ledger, Watch& watch);
  /// Of a plan that has run. Not while a plan of that identity is running.
  Findings snapshot_of(std::uint64_t identity);

 private:
  using Clock = std::chrono::steady_clock;

  void save();
  void pass_on_failure();

  std::optional<std::string> path_;
  Digest::Value puzzle_{};
  std::mutex mutex_;
  Snapshots snapshots_;
  bool changed_ = false;
  Clock::time_point next_save_;
  std::optional<Message> failure_;
  std::function<void(const Message&)> warn_;
};

}  // namespace lightsout::io
