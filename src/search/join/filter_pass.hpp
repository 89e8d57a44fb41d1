// Tries leaders against the followers of a few tiers, pair by pair. A filter (join_class.hpp) tells whether the key
// that a pair implies may be listed.
//
// Nearly all of the time goes on asking the filter, so it must be in the cache. So the followers are sorted by the
// slice of the filter that their part points to, and for one slice at a time each leader meets just the run of
// followers that lands in it.
#pragma once

#include "search/join/trio.hpp"

namespace lightsout {

class FilterPass {
 public:
  /// Two doublings of the followers. Longer passes learn of a better score later, and shorter ones make short runs.
  static constexpr std::size_t most_tiers = 16;

  /// Finds the wanted solutions whose follower is in the most_tiers tiers from `first_tier` on, and whose leader is
  /// in a tier before `end_leading_tier`.
  FilterPass(const Trio& trio, std::size_t first_tier, std::size_t end_leading_tier, Watch& watch);

  Effort effort() const;
  /// Takes every `shares`-th slice, starting with `share`.
  void run(std::size_t share, std::size_t shares);

 private:
  struct Leader {
    Trio::Lead lead;
    std::uint32_t bucket;
    std::uint16_t places;
    std::uint8_t first_tier;  // of the followers that it meets, counted from first_tier_
    std::uint8_t end_tier;
  };
  struct Follower {
    std::uint64_t part;
    std::uint32_t index;
    std::uint32_t tier;
  };

  std::size_t follower_count() const { return trio_.followers.between(first_tier_, first_tier_ + tiers_); }
  std::size_t sorted_check_bits() const;
  std::int64_t last_ceiling(std::size_t tier) const;
  std::size_t tiers_in_reach(std::int64_t leader_score) const;
  template <class Visit>
  void for_leading_tiers(const Visit& visit) const;
  std::uint32_t bucket(std::uint64_t part, std::uint64_t check) const;
  std::uint16_t word_in_slice(std::uint64_t part) const { return part & ((1U << slice_bits_) - 1); }
  void collect_leaders();
  void collect_followers();
  void probe_slice(std::size_t slice);

  Trio trio_;
  std::size_t first_tier_;
  std::size_t tiers_;
  std::size_t end_leading_tier_;
  Pace pace_;
  int slice_bits_ = 0;
  std::size_t slices_ = 1;
  std::vector<Leader> leaders_;
  std::vector<std::uint32_t> starts_;
  std::vector<Follower> sorted_;
  std::vector<std::uint16_t> words_;  // these two are the sorted followers, as FilterJob takes them
  std::vector<std::uint16_t> places_;
  std::vector<std::uint32_t> found_;
  std::vector<Trio::Candidate> candidates_;
};

}  // namespace lightsout
