// One of the join's four classes: how a key scores, and the list of the keys that score best.
#pragma once

#include <span>
#include <vector>

#include "runtime/watch.hpp"
#include "search/plan.hpp"
#include "search/scan/tally.hpp"

namespace lightsout {

// The best keys of a scan, gathered in any order.
//
// It holds every key that scores at least a floor, and raises the floor just as far as keeps the keys to a given
// number. With room for three, the scores 9 7 5 5 2 leave 9 and 7, under a floor of 6. That depends on the set of
// scores alone, so threads, ranks and resumed runs all end with the same list.

class TopKeys {
 public:
  TopKeys(std::int64_t floor, std::size_t room) : floor_(floor), room_(room) {}

  /// It may lag behind until settle().
  std::int64_t floor() const { return floor_; }
  void add(ScanHit key) {
    if (key.score < floor_) return;
    keys_.push_back(key);
    if (keys_.size() > room_ + room_ / 2) settle();
  }
  /// Takes the keys and the floor of another scan, whose room was no smaller.
  void add(ConstRow packed);
  void settle();

  Findings packed() const;
  std::vector<ScanHit> take() { return std::move(keys_); }

 private:
  void raise_floor(std::int64_t floor);

  std::int64_t floor_;
  std::size_t room_;
  std::vector<ScanHit> keys_;
};

/// Scores single keys. Weights are split into powers of two, so that a score is a few population counts.
class KeyScorer {
 public:
  KeyScorer(std::span<const Term> terms, std::size_t rank);

  std::size_t words() const { return negative_.words(0).size(); }
  /// One bit a term: whether the key flips its sign; or, `with_signs`, whether it is then negative.
  void encode(std::uint64_t key, bool with_signs, Word* out) const;
  /// The score of the sum of two keys, one of them encoded with signs.
  std::int64_t score(const Word* a, const Word* b) const;
  std::int64_t score(std::uint64_t key, std::vector<Word>& scratch) const;

 private:
  struct Plane {
    std::size_t first;
    std::size_t words;
    int shift;
  };

  std::vector<Plane> planes_;
  std::int64_t top_ = 0;  // the score with no term negative
  Grid negative_;
  Grid flips_;  // 16 rows for each four bits of a key
};

/// Every key of a class that scores above `cut`, best first.
///
/// Keys fall into tiers by the share of all keys that score at least as well, eight tiers to a doubling, and unlisted
/// keys come after all tiers. Tiers, unlike scores, compare fairly between classes of different size and spread.
class KeyList {
 public:
  static constexpr std::size_t max_rank = 52;
  static constexpr std::size_t tiers = 8 * max_rank + 1;
  static constexpr std::int64_t no_score = -(std::int64_t{1} << 60);
  static constexpr std::size_t bytes_per_key = 96;  // with the index, at its least dense

  KeyList() = default;
  KeyList(std::vector<ScanHit> keys, std::int64_t cut, std::size_t rank);

  const std::vector<ScanHit>& keys() const { return keys_; }
  /// no_score when every key is listed.
  std::int64_t cut() const { return cut_; }
  /// The tiers before this one are empty, since no key is rarer than one in 2^rank.
  std::size_t top_tier() const { return 8 * (max_rank - rank_); }
  /// Where the keys of this tier or later start.
  std::size_t start(std::size_t tier) const { return starts_[tier]; }
  /// How many keys the tiers from `first` to before `end` hold.
  std::size_t between(std::size_t first, std::size_t end) const { return start(end) - start(first); }
  /// Their images. It is much faster to have them all before any is used as an address to store at.
  std::vector<std::uint64_t> mapped(std::size_t first, std::size_t end, const LinearMap<std::uint64_t>& map) const;
  /// The best score in this tier or later, listed or not.
  std::int64_t ceiling(std::size_t tier) const { return start(tier) < keys_.size() ? keys_[start(tier)].score : cut_; }

  /// Drops the keys that score no more than this. Call it before build_index().
  void raise_cut(std::int64_t cut);
  /// Keys of one score come in the order of the scan. This sorts them, as far as the first `count` reach.
  void sort_ties(std::size_t count);

  /// Prepares those below.
  void build_index(Watch& watch);
  /// A listed key has set three bits in one word of the filter, which is a blocked Bloom filter:
  ///
  ///   highest | folded into three places of five bits | the word: filter_bits() | lowest
  ///
  /// Both parts are linear, so those of the XOR of two keys are the XORs of theirs.
  const std::uint32_t* filter() const { return filter_.data(); }
  std::size_t filter_bits() const { return filter_bits_; }
  std::uint16_t places(std::uint64_t key) const {
    const std::uint64_t high = key >> filter_bits_;
    const std::uint64_t folded = high ^ high >> 15 ^ high >> 30;
    return (folded ^ (folded ^ folded >> 5) << 10) & 0x7fff;  // so that a short key still varies the third place
  }
  /// At least the score of a listed key; no_score for another.
  std::int64_t look_up(std::uint64_t key) const;
  [[gnu::always_inline]] void prefetch(std::uint64_t key) const {
    __builtin_prefetch(slots_.words(first_slot(key)).data());
  }

 private:
  std::size_t first_slot(std::uint64_t key) const { return mix(key) & (slots_.rows() - 1); }

  std::vector<ScanHit> keys_;
  std::int64_t cut_ = no_score;
  std::size_t rank_ = 0;
  std::vector<std::size_t> starts_;
  std::size_t filter_bits_ = 0;
  std::vector<std::uint32_t, detail::ZeroedAllocator<std::uint32_t>> filter_;
  Grid slots_;  // a hash table of key and tier
};

struct JoinClass {
  /// Of the class's signatures. A choice's key is its products with them.
  Basis basis;
  /// In the basis's coordinates.
  std::vector<Term> terms;
  LinearMap<std::uint64_t> key_of;
  std::optional<KeyScorer> scorer;
  KeyList list;

  std::size_t rank() const { return basis.size(); }
};

}  // namespace lightsout
