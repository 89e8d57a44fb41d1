#include "search/join/top_keys.hpp"

#include <array>
#include <bit>

#include "runtime/expect.hpp"
#include "search/join/join_class.hpp"

namespace lightsout {
namespace {

// Packed keys are the floor, and then a word a key:
//
//   highest | key, 52 bits | score above the floor, 12 bits | lowest
//
// Where the 12 bits are all set, the score follows in a word of its own.
constexpr int excess_bits = 64 - KeyList::max_rank;
constexpr Word long_score = (Word{1} << excess_bits) - 1;

}  // namespace

void TopKeys::raise_floor(std::int64_t floor) {
  if (floor <= floor_) return;
  floor_ = floor;
  std::size_t kept = 0;
  for (const ScanHit key : keys_) {
    keys_[kept] = key;
    kept += key.score >= floor ? 1 : 0;  // a branch would be mispredicted for one key in three
  }
  keys_.resize(kept);
}

// Scores are close together, so counting them in 256 bands finds the floor sooner than a selection does. A band of more
// than one score is then cut in the same way.
void TopKeys::settle() {
  if (keys_.size() <= room_) return;
  constexpr int band_bits = 8;
  constexpr std::int64_t bands = 1 << band_bits;
  std::int64_t too_low = INT64_MAX;  // a floor that keeps too many
  std::int64_t top = INT64_MIN;
  for (const ScanHit& key : keys_) {
    too_low = std::min(too_low, key.score);
    top = std::max(top, key.score);
  }
  for (int bits = std::bit_width(static_cast<std::uint64_t>(top - too_low)); bits > 0; bits -= band_bits) {
    const int shift = std::max(bits - band_bits, 0);
    std::array<std::size_t, bands + 1> counts{};  // the last is for all above the bands
    for (const ScanHit& key : keys_) {
      if (key.score >= too_low) ++counts[std::min((key.score - too_low) >> shift, bands)];
    }
    std::int64_t band = bands;
    for (std::size_t kept = counts[band]; kept <= room_;) kept += counts[--band];
    too_low += band << shift;
  }
  raise_floor(too_low + 1);
}

Findings TopKeys::packed() const {
  Findings words{static_cast<Word>(floor_)};
  words.reserve(keys_.size() + 1);
  for (const ScanHit& key : keys_) {
    const Word excess = std::min(static_cast<Word>(key.score - floor_), long_score);
    words.push_back(key.index << excess_bits | excess);
    if (excess == long_score) words.push_back(static_cast<Word>(key.score));
  }
  return words;
}

void TopKeys::add(ConstRow packed) {
  const auto floor = static_cast<std::int64_t>(packed[0]);
  raise_floor(floor);
  keys_.reserve(room_ + room_ / 2 + 1);  // the most that it will hold
  for (std::size_t at = 1; at < packed.size(); ++at) {
    ScanHit key{packed[at] >> excess_bits, floor + static_cast<std::int64_t>(packed[at] & long_score)};
    if ((packed[at] & long_score) == long_score) {
      expect(++at < packed.size(), "a score after its key");
      key.score = static_cast<std::int64_t>(packed[at]);
    }
    add(key);
  }
}

}  // namespace lightsout
