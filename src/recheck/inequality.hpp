// Classic boards with too many solutions to weigh them all.
//
// Sort the buttons into four classes, by whether their row and their column are even. A solution's score (scores.hpp)
// is the sum of its classes' scores; call those a >= b >= c >= d. If it has at most the claimed presses, the sum is at
// least a target T, and so
//
//   a >= T / 4        b >= (T - a) / 3        c >= (T - a - b) / 2
//
// With T = 100, where no key of any class scores over 40, the two best classes both score at least 20. A class has far
// fewer keys than the board has solutions, so all are tried, and the high ones are listed. Then every solution that has
// two listed keys is weighed, unless the third inequality rules it out.
#pragma once

#include <functional>

#include "recheck/equations.hpp"

namespace lightsout::recheck {

// With two states, a set of buttons scores +price for each that a solution leaves alone and -price for each that it
// presses. So a solution costs (all prices - score) / 2, and the cheapest has the highest score.
//
// A few of the buttons decide the rest: their presses are the set's *key*, and each press is a parity of the key's
// bits. If buttons a and b are the key, and c is pressed when just one of them is, the keys 00 01 10 11 score 3 -1 -1
// -1. The Walsh-Hadamard transform gives the scores of 65,536 keys at once.

using Key = std::uint64_t;

struct ScoredKey {
  Key key = 0;
  Cost score = 0;
};

class Scores {
 public:
  /// Throws Refusal if there are too many keys to try.
  Scores(const Solutions& solutions, const Numbers& buttons, Watch& watch);

  /// The key of a solution, or what a quiet pattern changes in it.
  Key key_of(const Numbers& presses) const;
  /// Tries every key.
  Cost highest();
  /// All that score at least `least`, highest first. Call highest() before.
  std::vector<ScoredKey> keys_from(Cost least) const;

 private:
  /// The score gains `weight` if the key has an even number of the bits of `mask`, and else loses it.
  struct Term {
    Key mask;
    Cost weight;
  };
  using Visit = std::function<void(Key block, Cost highest, const std::vector<ScoredKey>& found)>;

  template <class Score>
  void scan_as(Cost least, const Visit& visit) const;
  void scan(Cost least, const Visit& visit) const;

  Watch& watch_;
  Numbers key_buttons_;
  std::vector<Term> terms_;
  Cost constant_ = 0;
  // For each block of keys, its highest score, so that keys_from() need not try most of them again.
  std::vector<Cost> highest_in_;
};

/// Runs `work`, compiled for wide vectors too where the processor may have them.
#if defined(__x86_64__) && defined(__linux__)
template <class Work>
[[gnu::target("avx2,popcnt"), gnu::flatten]] void run_with_avx2(const Work& work) {
  work();
}
template <class Work>
void run_fast(const Work& work) {
  __builtin_cpu_supports("avx2") ? run_with_avx2(work) : work();
}
#else
template <class Work>
void run_fast(const Work& work) {
  work();
}
#endif

/// The fewest presses, if they are just `claim`; otherwise some number on the same side of it. Below the claim, that is
/// the presses of a solution.
Cost least_by_inequality(const Solutions& solutions, std::size_t columns, Cost claim, Watch& watch);

}  // namespace lightsout::recheck
