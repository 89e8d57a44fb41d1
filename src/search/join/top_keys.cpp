#include "search/join/top_keys.hpp"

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

// Scores are close together, so a few counts of the keys above some score find the floor sooner than a selection does.
void TopKeys::settle() {
  if (keys_.size() <= room_) return;
  std::int64_t too_low = INT64_MAX;
  std::int64_t enough = INT64_MIN;
  for (const ScanHit& key : keys_) {
    too_low = std::min(too_low, key.score);
    enough = std::max(enough, key.score + 1);
  }
  while (too_low + 1 < enough) {
    const std::int64_t floor = too_low + (enough - too_low + 2) / 4;  // most keys are near the lowest score
    std::size_t kept = 0;
    for (const ScanHit& key : keys_) kept += key.score >= floor ? 1 : 0;
    (kept > room_ ? too_low : enough) = floor;
  }
  raise_floor(enough);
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
