// The levels that have come so far, by their digests.
#pragma once

#include <deque>

#include "algebra/key_set.hpp"
#include "levels/identity.hpp"
#include "model/symmetry.hpp"

namespace lightsout {

class History {
 public:
  /// The index of the first level with this digest, unless it is this one. Throws Refusal past `memory` bytes.
  std::optional<std::uint64_t> remember(const Digest::Value& digest, std::uint64_t index, std::uint64_t memory);
  [[gnu::always_inline]] void prefetch(const Digest::Value& digest) const { digests_.prefetch(digest); }
  std::uint64_t bytes() const { return digests_.held_bytes() + sizeof(std::uint64_t) * indices_.size(); }

 private:
  KeySet digests_{std::tuple_size_v<Digest::Value>};
  std::deque<std::uint64_t> indices_;
};

/// The same for a board and for each of its images: the least of their digests. `flat` is as flatten_board() writes it.
Digest::Value shape_digest(const Digest& rules, const Grid& flat, std::span<const BoardSymmetry> symmetries);

}  // namespace lightsout
