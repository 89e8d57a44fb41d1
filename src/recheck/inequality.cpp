#include "recheck/inequality.hpp"

#include <array>
#include <bit>
#include <bitset>
#include <map>

#include "messages/running.hpp"
#include "runtime/expect.hpp"

namespace lightsout::recheck {
namespace {

constexpr std::size_t most_key_bits = 44;  // an hour of one core

// A key is   | block | 12 bits: slot | 4 bits: lane |   and a block's scores are one table.
constexpr int lane_bits = 4;
constexpr int block_bits = 16;
constexpr std::size_t lanes = 1 << lane_bits;
constexpr std::size_t slots = 1 << (block_bits - lane_bits);

template <class Score>
using Slot = std::array<Score, lanes>;

// The transform over two bits of the slot, of which the lower has the value `step`.
template <class Score>
void transform_two_bits(Slot<Score>* table, std::size_t size, std::size_t step) {
  for (std::size_t start = 0; start < size; start += 4 * step) {
    for (Slot<Score>* slot = table + start; slot < table + start + step; ++slot) {
      const Slot<Score> a = slot[0], b = slot[step], c = slot[2 * step], d = slot[3 * step];
      for (std::size_t i = 0; i < lanes; ++i) slot[0][i] = (a[i] + b[i]) + (c[i] + d[i]);
      for (std::size_t i = 0; i < lanes; ++i) slot[step][i] = (a[i] - b[i]) + (c[i] - d[i]);
      for (std::size_t i = 0; i < lanes; ++i) slot[2 * step][i] = (a[i] + b[i]) - (c[i] + d[i]);
      for (std::size_t i = 0; i < lanes; ++i) slot[3 * step][i] = (a[i] - b[i]) - (c[i] - d[i]);
    }
  }
}

int parity_sign(Key bits) { return 1 - 2 * (std::popcount(bits) & 1); }

}  // namespace

// A button joins the key if its press does not follow from those that are in it already.
Scores::Scores(const Solutions& solutions, const Numbers& buttons, Watch& watch) : watch_(watch) {
  using Patterns = std::bitset<128>;
  expect(solutions.quiet.size() <= Patterns().size(), "few enough quiet patterns");
  struct Known {
    std::size_t pivot;
    Patterns patterns;
    Key mask;
  };
  std::vector<Known> known;
  std::map<Key, Cost> weights;
  Pace pace(watch);
  for (const std::uint32_t button : buttons) {
    Patterns rest;
    for (std::size_t i = 0; i < solutions.quiet.size(); ++i) rest[i] = solutions.quiet[i][button] != 0;
    Key mask = 0;
    for (const Known& each : known) {
      if (!rest[each.pivot]) continue;
      rest ^= each.patterns;
      mask ^= each.mask;
    }
    if (rest.any()) {
      if (known.size() == most_key_bits) throw Refusal(say::recheck_too_many, solutions.quiet.size());
      std::size_t pivot = 0;
      while (!rest[pivot]) ++pivot;
      const Key own = Key{1} << known.size();
      known.push_back({pivot, rest, std::exchange(mask, own) ^ own});
      key_buttons_.push_back(button);
    }
    // The sign is the one that gives the first solution's key its true score.
    const int sign = parity_sign(solutions.first[button]) * parity_sign(mask & key_of(solutions.first));
    (mask == 0 ? constant_ : weights[mask]) += sign * Cost{solutions.prices[button]};
    pace.spend(300);
  }
  for (const auto& [mask, weight] : weights) terms_.push_back({mask, weight});
}

Key Scores::key_of(const Numbers& presses) const {
  Key key = 0;
  for (std::size_t bit = 0; bit < key_buttons_.size(); ++bit) key |= Key{presses[key_buttons_[bit]]} << bit;
  return key;
}

template <class Score>
void Scores::scan_as(Cost least, const Visit& visit) const {
  std::array<Slot<Score>, lanes> signs{};
  for (std::size_t at = 0; at < lanes * lanes; ++at) signs[at / lanes][at % lanes] = parity_sign(at / lanes & at);
  const unsigned workers = workers_for(watch_, highest_in_.size(), 20'000.0 * highest_in_.size());
  std::vector<std::vector<Slot<Score>>> tables(workers, std::vector<Slot<Score>>(slots));
  parallel_for(watch_, workers, highest_in_.size(), [&](Key block, unsigned worker) {
    if (highest_in_[block] < least && least != no_solution) return;
    Slot<Score>* table = tables[worker].data();
    Slot<Score> most{};
    run_fast([&] {
      std::fill_n(table, slots, Slot<Score>{});
      for (const auto [mask, weight] : terms_) {
        const auto signed_weight = static_cast<Score>(weight * parity_sign(mask >> block_bits & block));
        Slot<Score> sum = table[mask / lanes % slots];
        for (std::size_t i = 0; i < lanes; ++i) sum[i] += signed_weight * signs[mask % lanes][i];
        table[mask / lanes % slots] = sum;
      }
      for (std::size_t quarter = 0; quarter < slots; quarter += slots / 4) {  // each fits the nearest cache
        for (std::size_t step = 1; step < slots / 4; step *= 4) transform_two_bits(table + quarter, slots / 4, step);
      }
      transform_two_bits(table, slots, slots / 4);
      Slot<Score> running = table[0];
      for (std::size_t slot = 0; slot < slots; ++slot) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < lanes; ++i) running[i] = std::max(running[i], table[slot][i]);
      }
      most = running;
    });
    std::vector<ScoredKey> found;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t slot = 0; constant_ + most[lane] >= least && slot < slots; ++slot) {
        const ScoredKey each{block << block_bits | slot * lanes | lane, constant_ + table[slot][lane]};
        if (each.score >= least && each.key >> key_buttons_.size() == 0) found.push_back(each);
      }
    }
    visit(block, constant_ + *std::max_element(most.begin(), most.end()), found);
  });
}

void Scores::scan(Cost least, const Visit& visit) const {
  Cost reach = 0;
  for (const Term& term : terms_) reach += std::abs(term.weight);
  reach <= INT16_MAX ? scan_as<std::int16_t>(least, visit) : scan_as<Cost>(least, visit);
}

Cost Scores::highest() {
  const Key blocks = ((Key{1} << key_buttons_.size()) - 1) / (slots * lanes) + 1;
  claim_memory(watch_, sizeof(Cost) * (1.0 * blocks + slots * lanes));
  highest_in_.resize(blocks);
  scan(no_solution, [&](Key block, Cost highest, const auto& /*found*/) { highest_in_[block] = highest; });
  return *std::max_element(highest_in_.begin(), highest_in_.end());
}

std::vector<ScoredKey> Scores::keys_from(Cost least) const {
  std::vector<ScoredKey> keys;
  std::mutex mutex;
  scan(least, [&](Key /*block*/, Cost /*highest*/, const std::vector<ScoredKey>& found) {
    const std::lock_guard lock(mutex);
    claim_memory(watch_, 3.0 * sizeof(ScoredKey) * found.size());  // a growing vector holds two copies for a moment
    keys.insert(keys.end(), found.begin(), found.end());
  });
  std::sort(keys.begin(), keys.end(), [](const ScoredKey& a, const ScoredKey& b) { return a.score > b.score; });
  return keys;
}

namespace {

constexpr int classes = 4;

/// A solution or a quiet pattern: its key in each class, and then its presses, a bit each.
using Keyed = std::vector<Key>;

void add_keyed(Keyed& sum, const Keyed& other) {
  for (std::size_t word = 0; word < sum.size(); ++word) sum[word] ^= other[word];
}

/// Says yes to every listed key, and to about one in 64 of the others.
class KeyFilter {
 public:
  KeyFilter(const std::vector<ScoredKey>& keys, Watch& watch) : shift_(std::countl_zero(Key{keys.size() | 1}) - 6) {
    claim_memory(watch, 16.0 * keys.size());
    words_.resize(Key{1} << (58 - shift_));
    for (const ScoredKey& each : keys) words_[hash(each.key) / 64] |= Key{1} << hash(each.key) % 64;
  }
  bool may_hold(Key key) const { return (words_[hash(key) / 64] >> hash(key) % 64 & 1) != 0; }

 private:
  Key hash(Key key) const { return key * 0x9e3779b97f4a7c15 >> shift_; }

  int shift_;
  std::vector<Key> words_;
};

/// The quiet patterns, recombined so that each of `setters` changes one bit of two classes' keys that no other does,
/// and the `spare` ones change neither key.
struct KeySetters {
  struct Setter {
    int of_class;
    Key bit;
    Keyed pattern;
  };

  KeySetters(std::vector<Keyed> patterns, std::array<int, 2> two_classes) : spare(std::move(patterns)) {
    for (const int of_class : two_classes) {
      for (Key bit = 1; bit != 0; bit *= 2) {
        const auto has_bit = [&](const Keyed& pattern) { return (pattern[of_class] & bit) != 0; };
        const auto found = std::find_if(spare.begin(), spare.end(), has_bit);
        if (found == spare.end()) continue;
        const Keyed pivot = *found;
        spare.erase(found);
        for (Keyed& pattern : spare) {
          if (has_bit(pattern)) add_keyed(pattern, pivot);
        }
        for (Setter& setter : setters) {
          if (has_bit(setter.pattern)) add_keyed(setter.pattern, pivot);
        }
        setters.push_back({of_class, bit, pivot});
      }
    }
  }

  /// `start`, with its bits for one class set as in `key`.
  Keyed with_key(Keyed start, int of_class, Key key) const {
    for (const Setter& setter : setters) {
      if (setter.of_class == of_class && ((start[of_class] ^ key) & setter.bit) != 0) add_keyed(start, setter.pattern);
    }
    return start;
  }

  std::vector<Setter> setters;
  std::vector<Keyed> spare;
};

class Pairing {
 public:
  Pairing(const Solutions& solutions, std::size_t columns, Cost claim, Watch& watch) : watch_(watch), claim_(claim) {
    std::array<Numbers, classes> buttons;
    for (std::uint32_t at = 0; at < solutions.first.size(); ++at) {
      buttons[at / columns % 2 * 2 + at % columns % 2].push_back(at);
    }
    scores_.reserve(classes);
    for (const Numbers& of_class : buttons) scores_.emplace_back(solutions, of_class, watch);
    const auto keyed = [&](const Numbers& presses) {
      Keyed words(classes + presses.size() / 64 + 1);
      for (int i = 0; i < classes; ++i) words[i] = scores_[i].key_of(presses);
      for (std::size_t at = 0; at < presses.size(); ++at) words[classes + at / 64] |= Key{presses[at]} << at % 64;
      return words;
    };
    first_ = keyed(solutions.first);
    for (const Numbers& pattern : solutions.quiet) quiet_.push_back(keyed(pattern));
    for (Scores& each : scores_) highest_ = std::max(highest_, each.highest());
  }

  Cost highest() const { return highest_; }

  /// Over some solutions, among them all that score at least `target`. It stops at one below the claim.
  Cost least_from(Cost target) {
    target_ = target;
    listed_from_ = (target - highest_) / 3;  // rounding either way keeps every whole number that is not below it
    lists_.clear();
    filters_.clear();
    for (const Scores& each : scores_) filters_.emplace_back(lists_.emplace_back(each.keys_from(listed_from_)), watch_);
    Cost least = no_solution;
    for (int best = 0; best < classes; ++best) {
      for (int second = 0; second < classes && least >= claim_; ++second) {
        if (second != best) least = std::min(least, least_where(best, second));
      }
    }
    return least;
  }

 private:
  /// Over the solutions in which class `best` scores a, and class `second` scores b.
  Cost least_where(int best, int second) const {
    constexpr std::size_t most_spare = 24;
    const KeySetters setters(quiet_, {best, second});
    if (setters.spare.size() > most_spare) throw Refusal(say::recheck_too_many, quiet_.size());
    const int third = std::countr_one(1U << best | 1U << second);
    const int fourth = 0 + 1 + 2 + 3 - best - second - third;

    const std::vector<ScoredKey>& leaders = lists_[best];
    const auto scoring = [&](Cost least) -> std::size_t {
      const auto enough = [&](const ScoredKey& each) { return each.score >= least; };
      return std::partition_point(leaders.begin(), leaders.end(), enough) - leaders.begin();
    };
    std::vector<Keyed> led(scoring(target_ / 4));
    if (led.size() * (first_.size() + 8.0) * sizeof(Key) > watch_.memory()) throw Refusal(say::recheck_memory);
    std::vector<std::array<Key, 2>> led_keys(led.size());
    Pace pace(watch_);
    for (std::size_t i = 0; i < led.size(); ++i, pace.spend(10 * first_.size())) {
      led[i] = setters.with_key(setters.with_key(first_, best, leaders[i].key), second, 0);
      led_keys[i] = {led[i][third], led[i][fourth]};
    }

    const std::uint64_t units = std::uint64_t{lists_[second].size()} << setters.spare.size();
    const unsigned workers = workers_for(watch_, units, 1.0 * units * led.size());
    std::vector<Cost> least(workers, no_solution);
    parallel_for(watch_, workers, units, [&](std::uint64_t unit, unsigned worker) {
      const ScoredKey follower = lists_[second][unit >> setters.spare.size()];
      const Cost b = follower.score;
      const std::size_t partners = std::min(led.size(), scoring(std::max(b, target_ - 3 * b)));
      if (partners == 0 || least[worker] < claim_) return;
      Keyed change = setters.with_key(Keyed(first_.size()), second, follower.key);
      for (std::size_t i = 0; i < setters.spare.size(); ++i) {
        if ((unit >> i & 1) != 0) add_keyed(change, setters.spare[i]);
      }
      // After these leaders, a is so low that c must be listed.
      const std::size_t unfiltered = scoring(target_ - b - 2 * listed_from_ + 2);
      run_fast([&] {
        for (std::size_t i = 0; i < partners; ++i) {
          if (i >= unfiltered && !filters_[third].may_hold(led_keys[i][0] ^ change[third]) &&
              !filters_[fourth].may_hold(led_keys[i][1] ^ change[fourth])) {
            continue;
          }
          Cost presses = 0;
          for (std::size_t at = classes; at < change.size(); ++at) presses += std::popcount(led[i][at] ^ change[at]);
          if (presses < least[worker]) least[worker] = presses;
        }
      });
    });
    return *std::min_element(least.begin(), least.end());
  }

  Watch& watch_;
  Cost claim_;
  std::vector<Scores> scores_;
  Cost highest_ = -no_solution;
  Cost target_ = 0;
  Cost listed_from_ = 0;
  Keyed first_;
  std::vector<Keyed> quiet_;
  std::vector<std::vector<ScoredKey>> lists_;
  std::vector<KeyFilter> filters_;
};

}  // namespace

Cost least_by_inequality(const Solutions& solutions, std::size_t columns, Cost claim, Watch& watch) {
  Pairing pairing(solutions, columns, claim, watch);
  const Cost target = static_cast<Cost>(solutions.first.size()) - 2 * claim;
  // A claim far too high would need lists that no memory holds. Higher targets have short lists, and refute it first.
  const Cost step = std::max<Cost>(1, pairing.highest() / 4);
  for (Cost higher = 4 * pairing.highest(); higher >= target + 2 * step; higher -= step) {
    if (const Cost least = pairing.least_from(higher); least < claim) return least;
  }
  return pairing.least_from(target);
}

}  // namespace lightsout::recheck
