// A set of keys of one width, numbered in the order that they came. Whole keys are compared, so it is exact.
#pragma once

#include <bit>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "algebra/rows.hpp"
#include "runtime/random.hpp"

namespace lightsout {

class KeySet {
 public:
  /// It holds `expected` keys before it first grows.
  explicit KeySet(std::size_t words, std::size_t expected = 1)
      : words_(words), bits_(static_cast<int>(std::bit_width(2 * expected + 1))), slots_(std::size_t{1} << bits_) {
    keys_.reserve(words * expected);
  }

  /// The most that one key costs, with the room that growing needs.
  static double bytes_per_key(std::size_t words) { return 24 * static_cast<double>(words) + 48; }
  double bytes() const { return static_cast<double>(size_) * bytes_per_key(words_); }
  /// What it takes now, and what the next new key would take besides, for a moment.
  std::uint64_t held_bytes() const { return sizeof(Word) * (slots_.size() + keys_.size()); }
  std::uint64_t bytes_to_grow() const { return 2 * size_ >= slots_.size() ? 2 * sizeof(Word) * slots_.size() : 0; }
  std::size_t size() const { return size_; }

  /// The key's number, and whether it is new.
  std::pair<std::size_t, bool> insert(ConstRow key);
  std::optional<std::size_t> find(ConstRow key) const;

  /// Valid until the next insert().
  ConstRow operator[](std::size_t number) const { return {keys_.data() + number * words_, words_}; }

 private:
  using Words = std::vector<Word, detail::ZeroedAllocator<Word>>;

  static constexpr Word low_half = 0xffffffff;

  static Word hash(ConstRow key);
  std::size_t slot_of(ConstRow key, Word hashed) const;
  void grow();

  std::size_t words_;
  std::size_t size_ = 0;
  int bits_;
  Words slots_;  // 0, or the high half of the hash above the key's number plus 1
  Words keys_;
};

// These are inline so that their loops go where a caller's keys have a fixed length.
inline Word KeySet::hash(ConstRow key) {
  Word hashed = 0;
  for (const Word word : key) hashed = mix(hashed + word + 0x9e3779b97f4a7c15);
  return hashed & ~low_half;
}

// The slot that holds the key, or the empty one where it belongs.
inline std::size_t KeySet::slot_of(ConstRow key, Word hashed) const {
  for (std::size_t slot = hashed >> (64 - bits_);; slot = (slot + 1) & (slots_.size() - 1)) {
    const Word held = slots_[slot];
    if (held == 0) return slot;
    if ((held & ~low_half) != hashed) continue;
    // Keys are short, so they are compared and copied by loops, and not by calls to memcmp and memmove.
    if (std::equal(key.begin(), key.end(), (*this)[(held & low_half) - 1].begin(), std::equal_to())) return slot;
  }
}

inline std::pair<std::size_t, bool> KeySet::insert(ConstRow key) {
  if (2 * size_ >= slots_.size()) grow();
  const Word hashed = hash(key);
  Word& held = slots_[slot_of(key, hashed)];
  if (held != 0) return {(held & low_half) - 1, false};
  for (const Word word : key) keys_.push_back(word);
  held = hashed | ++size_;
  return {size_ - 1, true};
}

}  // namespace lightsout
