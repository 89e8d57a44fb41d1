// Enumeration: every solution is weighed, by whichever transform suits the number of states.
#pragma once

#include <functional>

#include "search/method.hpp"
#include "search/scan/tally.hpp"
#include "search/search.hpp"

namespace lightsout {

// Two states: the choices of quiet patterns that score best, found by scanning them all.

struct Scored {
  std::uint64_t choice = 0;
  std::int64_t score = INT64_MIN;

  /// The higher score first, and then the smaller choice.
  bool operator<(const Scored& other) const {
    return score > other.score || (score == other.score && choice < other.choice);
  }
};

/// Finds the first choice in that order. If the watch stops it, `best` is the best so far. improved(best) is called
/// from any thread, but one at a time. Without it the scan counts as a small step of other work: it shows no time left,
/// and is neither saved nor shared.
void best_choice(std::span<const Term> terms, std::size_t bits, Scored& best, Watch& watch,
                 const std::function<void(const Scored&)>& improved = {});

struct Ranking {
  /// In order.
  std::vector<Scored> first;
  /// How many choices have the highest score.
  std::uint64_t ties = 0;
};

/// The choices that `wanted` asks for, among those that score at least `floor`. Throws OutOfRoom.
Ranking rank_choices(std::span<const Term> terms, std::size_t bits, std::int64_t floor, const Wanted& wanted,
                     Watch& watch);

// Searching a two-state space too large to hold, one pass over its buttons at a time.
//
// The all-on 40,000 x 40,000 board has 1.6 billion buttons but 8 quiet patterns, so at most 256 signatures. Chasing
// makes the buttons row by row, the tally (tally.hpp) keeps one number a signature, and the rows are dropped as they
// go. Every press costs 1 here: prices take more memory than the patterns do, so a space with prices is held.

/// Moves to the best sum of these patterns with the current solution, and sets bounds.count. With all the patterns,
/// that is method 1. Throws OutOfRoom if the signatures are too many to merge.
void move_to_best(StreamedSpace& space, std::span<const std::size_t> patterns, Bounds& bounds, const Task& task,
                  Watch& watch);

/// Looks in the first runs alone for a solution that is much lighter than the rest, and moves there if it is better.
void decode_start(StreamedSpace& space, Bounds& bounds, const Task& task, Watch& watch);

/// Moves to the best sum for one random set of patterns after another, until `patience` in a row bring nothing.
void descend(StreamedSpace& space, int patience, Bounds& bounds, const Task& task, Watch& watch);

/// For a normalised coset. Throws OutOfRoom.
void weigh_all(const Coset& coset, Collector& best, Watch& watch);

MakeMethod enumeration_method;

}  // namespace lightsout
