// When two levels are the same: boards and rules in forms that can be compared directly.
#pragma once

#include <array>
#include <span>

#include "lightsout/puzzle.hpp"
#include "model/symmetry.hpp"
#include "search/plan.hpp"

namespace lightsout {

/// Writes the board's cells in one row, with 0 at holes. `flat` must have that shape.
void flatten_board(const Rules& rules, const Grid& board, Grid& flat);
Grid flat_board(const Rules& rules, const Grid& board);

/// A hash of 128 bits, which stands in for a level of any size. Among a billion levels, the chance that two different
/// ones share a digest is below 1 in 10^20.
class Digest {
 public:
  using Value = std::array<Word, 2>;

  /// A number or a row of words.
  template <class Part>
  Digest& add(const Part& part) {
    for (Fingerprint& half : halves_) half.add(part);
    return *this;
  }
  Value value() const { return {halves_[0].value(), halves_[1].value()}; }

 private:
  std::array<Fingerprint, 2> halves_{Fingerprint("low"), Fingerprint("high")};
};

/// The same for the usual ways of spelling one set of rules: a pattern by name or as a picture, a goal as a state or as
/// a board, a button's lights in any order.
Digest digest_of(const Rules& rules, const Goal& goal);
Digest digest_of(const Puzzle& puzzle);
/// The same for a board and for each of its images: the least of their digests. `flat` is as flatten_board() writes it.
Digest::Value shape_digest(const Digest& rules, const Grid& flat, std::span<const BoardSymmetry> symmetries);

}  // namespace lightsout
