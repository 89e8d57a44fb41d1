// Two states: merges buttons with equal signatures.
//
// A solution's score is the price of its unpressed buttons minus that of its pressed ones, so the highest score is the
// lowest cost. A button's signature says which quiet patterns press it. Take five buttons of price 1, and two patterns:
//
//   pattern A   1 1 1 0 0      The first three buttons have the signature 10. Two of them are unpressed and one is
//   pattern B   0 0 0 1 1      pressed, so they merge into one term of weight +1. The other two give the signature 01
//   solution    0 1 0 1 1      the weight -2. The solution scores 1 - 2 = -1; adding B flips the second term, for 3.
//
// In general a choice y of quiet patterns scores the sum of weight * (-1)^(signature . y) over the terms, however many
// buttons there are.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algebra/key_set.hpp"
#include "algebra/wide.hpp"
#include "runtime/watch.hpp"
#include "search/coset.hpp"
#include "search/out_of_room.hpp"

namespace lightsout {

struct Term {
  Wide signature;
  std::int64_t weight;
};

/// Turns costs into scores and back.
class ScoreScale {
 public:
  ScoreScale(const Objective& objective, std::uint64_t buttons);

  /// A cost above that of pressing everything counts as that cost.
  std::int64_t score(std::uint64_t cost) const {
    return total_ - 2 * static_cast<std::int64_t>(std::min<std::uint64_t>(cost, total_));
  }
  /// The least cost of a solution that scores at most this.
  std::uint64_t cost(std::int64_t score) const { return (total_ - std::clamp(score, -total_, total_) + 1) / 2; }

 private:
  std::int64_t total_;  // the price of all buttons
};

class SignatureTally {
 public:
  static constexpr std::size_t max_bits = 127;

  /// For signatures of `bits` bits, on about this many buttons.
  SignatureTally(std::size_t bits, std::uint64_t buttons, std::uint64_t memory);

  /// Adds the buttons of words `first` to `end`. The first row gives the signatures' highest bit; the row after the
  /// last pattern is the solution, of `columns` buttons. Throws OutOfRoom.
  void add(std::span<const ConstRow> rows, std::size_t columns, std::size_t first, std::size_t end,
           const Objective& objective = {});

  /// Those whose weight is not zero.
  std::vector<Term> terms() const;

 private:
  void add_hashed(Wide signature, std::int64_t weight);

  std::size_t bits_;
  std::uint64_t memory_;
  bool direct_;  // where there are more buttons than signatures, a signature is its own number
  KeySet numbers_;
  std::vector<std::int64_t> weights_;  // by number
};

/// The terms of held rows, given as for SignatureTally::add.
std::vector<Term> tally(std::span<const ConstRow> rows, std::size_t columns, Watch& watch,
                        const Objective& objective = {});

/// The rows of `patterns`, then `solution` if it is given.
std::vector<ConstRow> rows_of(const Grid& patterns, const Grid* solution = nullptr);

}  // namespace lightsout
