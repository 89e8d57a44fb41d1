// The two filters that pass over most pairs before any is weighed.
#pragma once

#include "search/join/join_state.hpp"

namespace lightsout {

// What the two searches for solutions with three listed keys share (filter_pass.hpp and sieve.hpp).
//
// A leading and a following key imply a key in a third class. It is the XOR of a part from the leader and a part from
// the follower, so a search needs only to find the parts whose XOR is listed.

/// The four classes, each in a role.
class Trio {
 public:
  /// Each joint, with either of its other classes as the third.
  static constexpr std::size_t count = 24;
  Trio(const JoinState& join, std::size_t number);

  /// A leading key, with one of the joint's extras.
  struct Lead {
    std::uint64_t part;
    std::uint32_t index;  // in the list
    std::uint32_t extra;
  };

  /// Whether no solution needs this trio.
  bool idle() const;
  /// About how many leads a tier has.
  double leads_in(std::size_t tier) const;
  /// Those of a tier that must be tried.
  std::vector<Lead> leads(std::size_t tier, Pace& pace) const;
  std::uint64_t follower_part(std::uint64_t key) const { return third.key_of(joint.from_follower(key)); }

  /// A lead and a follower that may imply a listed key.
  struct Candidate {
    const Lead* lead;
    std::uint64_t follower_part;
    std::uint32_t follower;     // its index in the list
    std::int64_t last_ceiling;  // the solution is of interest only if its last key scores at most this
  };
  /// Offers the solutions that are wanted, and empties `candidates`. It is fastest with about `batch` of them.
  static constexpr std::size_t batch = 128;
  void examine(std::vector<Candidate>& candidates) const;

  const JoinState& state;
  const Joint& joint;
  /// Of the two trios of a joint, the first is 0 and the second 1.
  const std::size_t side;
  const KeyList& leaders;
  const KeyList& followers;
  const JoinClass& third;
  const JoinClass& last;
};

/// What a search of one trio costs. It sorts its keys and then pairs them, and the pairing can be cut into shares.
struct Effort {
  Effort() = default;
  /// In nanoseconds.
  Effort(double sorting, double pairing, std::size_t most_shares);

  double nanoseconds = 0;
  /// The slices of a filter or the buckets of a sieve, which are dealt out to the shares.
  std::size_t pieces = 0;
  std::size_t shares = 0;
};

// Tries a leader against 32 followers and some 25 third keys at once.
//
// Hash the parts and the third keys with one linear map, so that the hash of an implied key is the XOR of its parts'
// hashes. A hash is a bucket and eight digits of four bits. A leader and a bucket of followers can then imply only the
// third keys of one bucket. Those are dealt into eight groups, and a table says, for each digit and each of its 16
// values, which groups have a key with that value there. With two digits, and the groups {31, 52} and {57}:
//
//   the pair implies    groups by the first digit    by the second    by both
//   37                  the first                    the second       none: it is not listed
//   51                  both                         the first        the first: a candidate, though a false one
//
// A table of 16 bytes is looked up for a whole vector in one instruction, as in the Teddy string matcher of Hyperscan
// (Wang and others, 2019). A leader costs one step a bucket, and the buckets must be as many as the longer list
// needs. So the sieve beats the filter (filter_pass.hpp) where the followers are nearly as many as the third keys that
// could still make the best.

/// Leaders of some tiers, and all the followers and third keys that they could make the best with.
struct SieveBand {
  std::size_t first_leading_tier;
  std::size_t end_leading_tier;
  std::size_t first_tier;  // of the followers and the third keys alike, so that either may be the better
  std::size_t end_tier;
  std::size_t bucket_bits;
  Effort effort;  // no shares if no leader from first_leading_tier on can make the best
};

/// A sieve finds the same solutions if the follower and the third class change places. This picks one trio of each two.
bool sieve_takes(const Trio& trio);

/// The band that starts with `leading_tier`, for solutions whose follower is in `first_tier` or later.
SieveBand sieve_band(const Trio& trio, std::size_t leading_tier, std::size_t first_tier);

class Sieve {
 public:
  Sieve(const Trio& trio, const SieveBand& band, Watch& watch);

  /// Takes the leaders of one of `shares` ranges of buckets.
  void run(std::size_t share, std::size_t shares);

 private:
  std::uint32_t bucket_of(std::uint64_t hash) const { return hash >> 32 >> (32 - band_.bucket_bits); }
  void collect_leaders();
  void collect_followers();
  void fill_tables();
  void sift(std::size_t first_leader, std::size_t leaders, std::size_t first_block, std::size_t blocks);

  Trio trio_;
  SieveBand band_;
  Pace pace_;
  LinearMap<std::uint64_t> hash_of_;
  std::vector<Trio::Lead> leads_;  // by bucket
  std::vector<SieveJob::Leader> leaders_;
  std::vector<std::uint32_t> followers_;        // by bucket, each as its place among those of the band
  std::vector<SieveJob::Block> blocks_;         // a bucket has as many as its followers need
  std::vector<std::uint32_t> buckets_;          // of each block
  std::vector<std::uint32_t> first_followers_;  // where each block's are in followers_
  std::vector<SieveJob::Table> tables_;
  std::vector<SieveJob::Hit> hits_;
  std::vector<Trio::Candidate> candidates_;
};

// Tries leaders against the followers of a few tiers, pair by pair. A filter (join_class.hpp) tells whether the key
// that a pair implies may be listed.
//
// Nearly all of the time goes on asking the filter, so it must be in the cache. So the followers are sorted by the
// slice of the filter that their part points to, and for one slice at a time each leader meets just the run of
// followers that lands in it.

class FilterPass {
 public:
  static constexpr std::size_t most_tiers = tuning.units.tiers_in_pass;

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
