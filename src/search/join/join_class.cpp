#include "search/join/join_class.hpp"

#include <algorithm>
#include <cmath>

#include "algebra/counting_sort.hpp"
#include "runtime/expect.hpp"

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
  std::erase_if(keys_, [floor](const ScanHit& key) { return key.score < floor; });
}

// Keys that tie stay or go together, so the floor rises to just above the best key that has no room.
void TopKeys::settle() {
  if (keys_.size() <= room_) return;
  const auto first_left_out = keys_.begin() + static_cast<std::ptrdiff_t>(room_);
  std::nth_element(keys_.begin(), first_left_out, keys_.end(),
                   [](const ScanHit& a, const ScanHit& b) { return a.score > b.score; });
  raise_floor(first_left_out->score + 1);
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

namespace {

constexpr int tier_bits = 9;

// Best first. Scores are close together, so counting them beats comparing them.
std::vector<ScanHit> sorted_by_score(std::vector<ScanHit> keys) {
  const auto better = [](const ScanHit& a, const ScanHit& b) { return a.score > b.score; };
  if (std::is_sorted(keys.begin(), keys.end(), better)) return keys;
  const auto [best, worst] = std::minmax_element(keys.begin(), keys.end(), better);
  const std::int64_t top = best->score;
  if (static_cast<std::uint64_t>(top - worst->score) > keys.size()) {
    std::sort(keys.begin(), keys.end(), better);
    return keys;
  }
  CountingSort sort(top - worst->score + 1);
  for (const ScanHit& key : keys) sort.count(top - key.score);
  sort.finish_counting();
  std::vector<ScanHit> sorted = large_vector<ScanHit>(keys.size());
  for (const ScanHit& key : keys) sorted[sort.place(top - key.score)] = key;
  return sorted;
}

}  // namespace

KeyScorer::KeyScorer(std::span<const Term> terms, std::size_t rank) {
  std::vector<Term> spread;  // a term for each bit of each weight, plane after plane, padded to whole words
  std::int64_t all_bits = 0;
  for (const Term& term : terms) {
    top_ += term.signature == 0 ? term.weight : std::abs(term.weight);
    all_bits |= std::abs(term.weight);
  }
  for (int shift = 0; all_bits >> shift != 0; ++shift) {
    const std::size_t first = spread.size() / 64;
    for (const Term& term : terms) {
      if (term.signature != 0 && (std::abs(term.weight) >> shift & 1) != 0) spread.push_back(term);
    }
    spread.resize(64 * words_for(spread.size(), 2));
    if (spread.size() / 64 > first) planes_.push_back({first, spread.size() / 64 - first, shift});
  }
  negative_ = Grid(1, spread.size());
  Grid signatures(spread.size(), 64);
  for (std::size_t i = 0; i < spread.size(); ++i) {
    negative_.set(0, i, spread[i].weight < 0 ? 1 : 0);
    signatures.words(i)[0] = static_cast<Word>(spread[i].signature);
  }
  const Grid by_bit = transposed(signatures);
  flips_ = Grid((rank + 15) / 16 * 64, spread.size());
  for (std::size_t row = 0; row < (rank + 3) / 4 * 16; ++row) {
    if (row % 16 == 0) continue;
    add_rows(flips_.words(row), flips_.words(row & (row - 1)), by_bit.words(row / 16 * 4 + std::countr_zero(row)), 1,
             2);
  }
}

void KeyScorer::encode(std::uint64_t key, bool with_signs, Word* out) const {
  const Row row(out, words());
  if (with_signs) {
    copy_row(row, negative_.words(0));
  } else {
    std::fill(row.begin(), row.end(), 0);
  }
  // Four rows at a time, since a row is too short to be worth a loop of its own.
  for (std::size_t first = 0; key != 0; first += 64, key >>= 16) {
    const auto flips = [&](std::size_t digit) {
      return flips_.words(first + 16 * digit + (key >> 4 * digit) % 16).data();
    };
    const std::array<const Word*, 4> rows{flips(0), flips(1), flips(2), flips(3)};
    for (std::size_t w = 0; w < row.size(); ++w) row[w] ^= rows[0][w] ^ rows[1][w] ^ rows[2][w] ^ rows[3][w];
  }
}

std::int64_t KeyScorer::score(const Word* a, const Word* b) const {
  std::uint64_t negative = 0;
  for (const Plane& plane : planes_)
    negative += kernels().weigh_xor(a + plane.first, b + plane.first, plane.words) << plane.shift;
  return top_ - 2 * static_cast<std::int64_t>(negative);
}

std::int64_t KeyScorer::score(std::uint64_t key, std::vector<Word>& scratch) const {
  if (scratch.size() < words()) scratch.resize(words());
  encode(key, false, scratch.data());
  return score(scratch.data(), negative_.words(0).data());
}

KeyList::KeyList(std::vector<ScanHit> keys, std::int64_t cut, std::size_t rank)
    : keys_(sorted_by_score(std::move(keys))), cut_(cut), rank_(rank) {
  for (std::size_t first = 0, end = 0; first < keys_.size(); first = end) {
    while (end < keys_.size() && keys_[end].score == keys_[first].score) ++end;
    const std::size_t tier = static_cast<std::size_t>(8 * std::log2(static_cast<double>(end))) + top_tier();
    if (starts_.size() <= tier) starts_.resize(tier + 1, first);
  }
  starts_.resize(tiers + 1, keys_.size());
}

std::vector<std::uint64_t> KeyList::mapped(std::size_t first, std::size_t end,
                                           const LinearMap<std::uint64_t>& map) const {
  std::vector<std::uint64_t> images(between(first, end));
  const ScanHit* key = keys_.data() + start(first);
  for (std::uint64_t& image : images) image = map(key++->index);
  return images;
}

void KeyList::raise_cut(std::int64_t cut) {
  const auto stays = [cut](const ScanHit& key) { return key.score > cut; };
  *this = KeyList({keys_.begin(), std::partition_point(keys_.begin(), keys_.end(), stays)}, cut, rank_);
}

void KeyList::sort_ties(std::size_t count) {
  for (auto first = keys_.begin(); first - keys_.begin() < static_cast<std::ptrdiff_t>(count);) {
    const auto end = std::find_if(first, keys_.end(), [&](const ScanHit& key) { return key.score != first->score; });
    std::sort(first, end, [](const ScanHit& a, const ScanHit& b) { return a.index < b.index; });
    first = end;
  }
}

void KeyList::build_index(Watch& watch) {
  // Two to four words a key let about one in a thousand of the other keys through.
  filter_bits_ = std::min<std::size_t>(std::bit_width(keys_.size()) + 1, rank_);
  filter_ = decltype(filter_)(std::size_t{1} << filter_bits_);
  slots_ = Grid(std::bit_ceil(keys_.size() * 3 / 2 + 1), 64);
  Pace pace(watch);
  for (std::size_t tier = top_tier(); tier < tiers; ++tier) {
    for (std::size_t i = start(tier); i < start(tier + 1); ++i) {
      constexpr std::size_t ahead = 16;
      const std::uint64_t later = keys_[std::min(i + ahead, keys_.size() - 1)].index;
      prefetch(later);
      __builtin_prefetch(&filter_[later & (filter_.size() - 1)]);
      const std::uint64_t key = keys_[i].index;
      const unsigned at = places(key);
      filter_[key & (filter_.size() - 1)] |= 1U << at % 32 | 1U << at / 32 % 32 | 1U << at / 1024;
      std::size_t slot = first_slot(key);
      while (slots_.words(slot)[0] != 0) slot = (slot + 1) & (slots_.rows() - 1);
      slots_.words(slot)[0] = key << tier_bits | (tier + 1);
      pace.spend(50);
    }
  }
}

std::int64_t KeyList::look_up(std::uint64_t key) const {
  for (std::size_t slot = first_slot(key);; slot = (slot + 1) & (slots_.rows() - 1)) {
    const Word entry = slots_.words(slot)[0];
    if (entry == 0) return no_score;
    if (entry >> tier_bits == key) return ceiling(entry % (1U << tier_bits) - 1);
  }
}

}  // namespace lightsout
