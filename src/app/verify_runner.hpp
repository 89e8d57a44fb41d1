// Checking presses against a stream of puzzles, and the verdict on each.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "app/puzzles.hpp"
#include "formats/record.hpp"
#include "io/sink.hpp"
#include "lightsout/verify.hpp"
#include "messages/message.hpp"

namespace lightsout::io {

// A claimed answer to a puzzle, and what checking it shows.

struct Answer {
  /// One of these two, or neither for the claim that there is no solution.
  std::optional<Grid> presses{};
  std::optional<std::vector<Move>> sequence{};
  /// Absent where that claim rests on a search, and comes with a `reason` alone.
  std::optional<std::vector<Grid>> witnesses{};
  /// What the answer says of itself.
  std::optional<std::uint64_t> count{};
  std::optional<std::uint64_t> cost{};
  /// Of the closest board: how many lights it leaves wrong.
  std::optional<std::uint64_t> wrong{};
  /// A Grid holds presses the shorter way round. These are what the answer spent on whole turns, or on the longer way.
  std::uint64_t extra_count = 0;
  std::uint64_t extra_cost = 0;

  /// Adds so many presses of a button to `presses`.
  void press(const Rules& rules, std::size_t button, std::int64_t times);
};

struct Verdict {
  enum class Claim { solution, witnesses, search };

  Claim claim = Claim::solution;
  /// All that was claimed, or asked for, is confirmed.
  bool valid = false;
  /// For a solution whose presses the rules all allow.
  std::optional<Replay> replay{};
  /// For an answer that claims to leave some lights wrong: how many it does.
  std::optional<std::uint64_t> wrong{};
  /// What is wrong, where that is more than a goal not reached or witnesses that prove nothing.
  std::optional<Message> fault{};
  /// Where it was asked and settled: whether no solution has fewer presses, or with costs a lower cost.
  std::optional<bool> fewest{};
  /// Set if a search ended before it could confirm or refute the claim.
  std::optional<StoppedBy> stopped_by{};
};

/// Replays the solution or checks the witnesses; Claim::search is left to the caller. Throws Error if the answer does
/// not fit the puzzle.
Verdict check_answer(const Puzzle& puzzle, const Answer& answer);

/// The common keys and `valid`; `count`, `cost`, `board` (after the presses) and `reached_goal` for a replay; and
/// `reason`, `fewest` and `stopped_by` where they apply.
void write_verdict_json(Sink& sink, const Record& record, const Verdict& verdict, Voice voice = Voice::flags);

// The command `verify`, for every front.

class VerifyRunner {
 public:
  explicit VerifyRunner(const Request& request);

  /// Checks each puzzle against the next answer of `answers`. Throws Error at the first fault of either, since the two
  /// could no longer be paired.
  void run(Puzzles& puzzles, Source answers, const std::function<void(const Record&, const Verdict&)>& take) const;
  /// One answer that is already at hand. Throws Error if it does not fit the puzzle.
  Verdict run(const Record& record, const Answer& answer) const;

  static Outcome outcome(const Verdict& verdict);

 private:
  void settle(const Record& record, Verdict& verdict) const;
  void search_again(const Puzzle& puzzle, Verdict& verdict) const;
  void prove_again(const Puzzle& puzzle, Verdict& verdict) const;

  const Request& request_;
  bool fewest_;
};

}  // namespace lightsout::io
