// The two ways to make a level of a given par: by pressing buttons at random, and by walking back from the goal.
#pragma once

#include <memory>
#include <optional>

#include "levels/counting.hpp"
#include "lightsout/levels.hpp"
#include "messages/message.hpp"

namespace lightsout {

// Proofs that a request asks for more boards than exist.

/// Such as `boards of par 7`.
Message boards_asked_for(const LevelRequest& request, std::uint64_t number);

class Supply {
 public:
  /// `request` must outlive the supply.
  Supply(const Rules& rules, const Goal& goal, const LevelRequest& request, Watch& watch);
  Supply(const Supply&) = delete;
  Supply& operator=(const Supply&) = delete;

  /// Null without a par, or where they would take long to find.
  const NeutralSets* neutral_sets() const { return neutral_ ? &*neutral_ : nullptr; }

  /// As Census::solvable_boards().
  std::uint64_t solvable_boards() const { return solvable_; }

  /// Why the request cannot be met, if that is proven.
  const std::optional<Message>& shortage() const { return shortage_; }
  /// Counts the boards of the par exactly, if that is not yet done and is estimated to take at most `seconds`.
  void count_within(double seconds, Watch& watch);
  /// Records that there are at most, or exactly, so many boards of the kind asked for.
  void bound_number(std::uint64_t boards, bool exact);

 private:
  void bound_cost(const Rules& rules);
  void bound_par(std::uint64_t heaviest, const Wording& wording);

  const LevelRequest& request_;
  bool takes_all_;  // of the boards of a par
  std::uint64_t solvable_ = UINT64_MAX;
  std::optional<NeutralSets> neutral_;
  CountPlan plan_;
  std::optional<Message> shortage_;
};

// The two ways to make levels. Both only propose boards, and every par is then proven by the Solver. Which board comes
// next never depends on the clock or the threads: a limit can end a run, but cannot change its boards.

class LevelMaker {
 public:
  virtual ~LevelMaker() = default;

  /// A level unlike those before. Nothing, once `supply` has a shortage.
  virtual std::optional<Level> next(Watch& watch) = 0;
};

/// What a maker works from. All of it must outlive the maker.
struct Order {
  const Solver& solver;
  const Goal& goal;
  const LevelRequest& request;
  const Options& options;
  Supply& supply;
};

/// For rules that counts_plain_presses() and a request for any board of a par: it uses the quiet patterns to reach even
/// the hardest. Its boards for each seed are released, and must stay.
std::unique_ptr<LevelMaker> scrambling_maker(const Order& order);
/// For any rules and any request. Throws Refusal if the rules lack the symmetry.
std::unique_ptr<LevelMaker> walking_maker(const Order& order);

/// Solves within the time that the level has left, and returns whether the answer is proven.
bool solve_in_time(const Order& order, const Solver& solver, const Grid& board, Options& solving, Watch& watch,
                   Result& result);

}  // namespace lightsout
