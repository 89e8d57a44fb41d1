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
#pragma once

#include <optional>

#include "search/plan/plan.hpp"

namespace lightsout::mpi {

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

}  // namespace lightsout::mpi
