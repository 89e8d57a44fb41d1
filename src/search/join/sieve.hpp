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
#pragma once

#include "search/join/trio.hpp"

namespace lightsout {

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

}  // namespace lightsout
