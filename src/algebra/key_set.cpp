#include "algebra/key_set.hpp"

#include <new>

namespace lightsout {

std::optional<std::size_t> KeySet::find(ConstRow key) const {
  const Word held = slots_[slot_of(key, hash(key))];
  if (held == 0) return std::nullopt;
  return (held & low_half) - 1;
}

// A slot comes from the hash's highest bits, so both tables are walked in order.
void KeySet::grow() {
  if (bits_ == 31) throw std::bad_alloc();
  Words larger(2 * slots_.size());
  ++bits_;
  for (const Word held : slots_) {
    if (held == 0) continue;
    std::size_t slot = held >> (64 - bits_);
    while (larger[slot] != 0) slot = (slot + 1) & (larger.size() - 1);
    larger[slot] = held;
  }
  slots_ = std::move(larger);
}

}  // namespace lightsout
