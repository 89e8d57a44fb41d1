// The ranks of one proof: the leader hands out units, and the followers do them.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "app/checkpoint.hpp"
#include "search/plan.hpp"

namespace lightsout::mpi {

// The letters between the ranks. Rank 0, the leader, is the ordinary program; the others follow.
//
// Once the leader's solver expects a long plan, each follower is sent the puzzle and solves it too. So it comes to
// the same plans, and for each it asks the leader which units to do. The leader alone keeps the ledger and the
// checkpoint. A follower that is late, or that has gone another way, only waits: the answer never depends on it.
//
//   leader                            follower
//   puzzle: memory, its JSON     ->
//                                <-   request: the plan, how many units, its best, what it has finished
//   units: the best, which ones  ->   ... and so on, until no units are left
//   result: the plan's snapshot  ->   ... and so on, for the next plan
//   stop                         ->
//                                <-   idle
//   quit                         ->

enum class Kind { puzzle, request, units, result, stop, idle, quit };

/// Words, written at the end and read from the front.
class Letter {
 public:
  explicit Letter(Kind of_kind, int from = 0) : kind(of_kind), sender(from) {}

  Letter& put(Word number);
  /// After its length.
  Letter& put(ConstRow row);
  Word take_number() { return words.at(read_++); }
  ConstRow take_row();
  bool has_more() const { return read_ < words.size(); }

  Kind kind;
  int sender;
  Findings words;

 private:
  std::size_t read_ = 0;
};

inline constexpr int leader_rank = 0;

/// These are for one thread at a time.
int rank_count();
void send(const Letter& letter, int rank);
std::optional<Letter> poll();
Letter receive();
/// Between two polls. MPI's own waiting spins, which would take a core from the work.
void pause();

// Rank 0: it hands out the units of each plan, and does its share of them.

class Leader : public io::ProofKeeper {
 public:
  using ProofKeeper::ProofKeeper;

  const Result& keep(const io::Record& record, const Options& options,
                     const std::function<const Result&()>& solve) override;
  void run(const Plan& plan, const PlanIdentity& identity, Watch& watch) override;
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

// Every rank but the first.

/// Helps with each puzzle that the leader sends, until it says quit.
void follow();

}  // namespace lightsout::mpi
