// Rank 0: it hands out the units of each plan, and does its share of them.
#pragma once

#include <map>
#include <set>

#include "app/proof_keeper.hpp"
#include "mpi/mail.hpp"

namespace lightsout::mpi {

class Leader : public io::ProofKeeper {
 public:
  using ProofKeeper::ProofKeeper;

  void keep(const io::Record& record, const Options& options, const std::function<const Result&()>& solve,
            const std::function<void(const Message&)>& warn) override;
  void run(const Plan& plan, std::uint64_t identity, Watch& watch) override;
  /// A follower repeats the unshared work, so it had best do that while the leader does.
  void get_ready() override { call_followers(); }

 private:
  // A follower that waits for an answer. With no units wanted, it waits for the plan's result.
  struct Waiting {
    std::uint64_t plan;
    std::uint64_t units_wanted;
  };

  void work(const Plan& plan, std::uint64_t identity, Ledger& ledger, Watch& watch) override;
  void call_followers();
  void dismiss_followers();
  void serve(const Plan& plan, std::uint64_t identity, Ledger& ledger);
  void send_results();
  const Waiting& note_waiting(Letter& request);
  void take_request(Letter request, const Plan& plan, std::uint64_t identity, Ledger& ledger);

  const io::Record* record_ = nullptr;
  const Options* options_ = nullptr;
  bool followers_called_ = false;
  std::map<int, Waiting> waiting_;
  std::set<std::uint64_t> finished_plans_;
};

}  // namespace lightsout::mpi
