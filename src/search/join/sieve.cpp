#include "search/join/sieve.hpp"

#include <cmath>

#include "algebra/counting_sort.hpp"
#include "runtime/expect.hpp"

namespace lightsout {
namespace {

// On average. At this, a fifth of the buckets have more than a block's 32 followers and need a second block.
constexpr std::size_t most_in_bucket = 28;
// In nanoseconds, as measured on random boards of side 79 and 123.
constexpr double cost_of_step = 3;
constexpr double cost_of_placing_key = 15;
// For one call of the kernel. They are in order of their buckets, so neighbours find their tables in the cache.
constexpr std::size_t leaders_at_once = 256;

std::uint8_t digit_of(std::uint32_t hash, std::size_t place) { return hash >> 4 * place & 15; }

SieveJob::Block block_of(const std::array<std::uint32_t, SieveJob::lanes>& hashes, std::size_t followers) {
  SieveJob::Block block{};
  for (std::size_t place = 0; place < SieveJob::digits; ++place) {
    for (std::size_t lane = 0; lane < SieveJob::lanes; ++lane) block.digit[place][lane] = digit_of(hashes[lane], place);
  }
  for (std::size_t lane = followers; lane < SieveJob::lanes; ++lane) block.digit[0][lane] = SieveJob::no_digit;
  return block;
}

// The first tier that is too late for the worse of the follower and the third key. The last key is no better.
std::size_t end_of_reach(const Trio& trio, std::size_t leading_tier, std::size_t first_tier) {
  const std::int64_t needed = trio.state.wanted_score() - trio.leaders.ceiling(leading_tier);
  const KeyList& thirds = trio.third.list;
  std::size_t tier = first_tier;
  for (; tier < KeyList::tiers; ++tier) {
    const std::int64_t both = std::max(trio.followers.ceiling(first_tier) + thirds.ceiling(tier),
                                       trio.followers.ceiling(tier) + thirds.ceiling(first_tier));
    if (both + trio.last.list.ceiling(tier) < needed) break;
  }
  return tier;
}

// The band of one tier of leaders, with no effort yet. It also covers every later tier.
SieveBand band_of_tier(const Trio& trio, std::size_t leading_tier, std::size_t first_tier) {
  const std::size_t first = std::max(first_tier, leading_tier);
  const std::size_t end = end_of_reach(trio, leading_tier, first);
  const std::size_t keys = std::max(trio.followers.between(first, end), trio.third.list.between(first, end));
  return {leading_tier, leading_tier, first, end, static_cast<std::size_t>(std::bit_width(keys / most_in_bucket)), {}};
}

}  // namespace

bool sieve_takes(const Trio& trio) {
  if (trio.idle()) return false;
  const std::size_t third = trio.joint.others[trio.side];
  const Joint& other = *std::find_if(trio.state.joints.begin(), trio.state.joints.end(), [&](const Joint& joint) {
    return joint.leader == trio.joint.leader && joint.follower == third;
  });
  return std::pair(trio.joint.extras.size(), trio.joint.follower) < std::pair(other.extras.size(), other.follower);
}

// A band ends where fewer buckets will do, unless it is so short that placing the keys again would cost more than that
// saves.
SieveBand sieve_band(const Trio& trio, std::size_t leading_tier, std::size_t first_tier) {
  SieveBand band = band_of_tier(trio, leading_tier, first_tier);
  const std::size_t followers = trio.followers.between(band.first_tier, band.end_tier);
  const std::size_t thirds = trio.third.list.between(band.first_tier, band.end_tier);
  if (followers == 0 || thirds == 0 || trio.leaders.between(leading_tier, KeyList::tiers) == 0) return band;
  const double sorting = cost_of_placing_key * static_cast<double>(followers + thirds);
  double pairing = 0;
  for (std::size_t& tier = band.end_leading_tier; tier < KeyList::tiers; ++tier) {
    if (trio.leaders.between(tier, tier + 1) == 0) continue;
    const SieveBand next = band_of_tier(trio, tier, first_tier);
    if (next.first_tier == next.end_tier || (next.bucket_bits < band.bucket_bits && pairing > sorting)) break;
    pairing += std::ldexp(cost_of_step * trio.leads_in(tier), static_cast<int>(band.bucket_bits));
  }
  band.effort = {sorting, pairing, std::size_t{1} << band.bucket_bits};
  return band;
}

Sieve::Sieve(const Trio& trio, const SieveBand& band, Watch& watch)
    : trio_(trio),
      band_(band),
      pace_(watch),
      hash_of_(trio.third.rank(), [](Wide bit) { return mix(static_cast<std::uint64_t>(bit)); }),
      hits_(leaders_at_once * SieveJob::most_blocks) {
  collect_leaders();
  collect_followers();
  fill_tables();
}

void Sieve::collect_leaders() {
  std::vector<std::pair<std::uint64_t, Trio::Lead>> hashed;
  for (std::size_t tier = band_.first_leading_tier; tier < band_.end_leading_tier; ++tier) {
    for (const Trio::Lead& lead : trio_.leads(tier, pace_)) hashed.emplace_back(hash_of_(lead.part), lead);
  }
  std::sort(hashed.begin(), hashed.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [hash, lead] : hashed) {
    leads_.push_back(lead);
    leaders_.push_back({static_cast<std::uint32_t>(hash), bucket_of(hash)});
  }
}

void Sieve::collect_followers() {
  const LinearMap<std::uint64_t> hash_of_part(trio_.state.classes[trio_.joint.follower].rank(),
                                              [&](Wide key) { return hash_of_(trio_.follower_part(key)); });
  const std::vector<std::uint64_t> hashes = trio_.followers.mapped(band_.first_tier, band_.end_tier, hash_of_part);
  expect(!hashes.empty(), "a band with followers");
  CountingSort sort(std::size_t{1} << band_.bucket_bits);
  for (const std::uint64_t hash : hashes) sort.count(bucket_of(hash));
  sort.finish_counting();
  followers_.resize(hashes.size() + SieveJob::lanes);  // the last block reads past the end
  for (std::uint32_t i = 0; i < hashes.size(); ++i) followers_[sort.place(bucket_of(hashes[i]))] = i;
  const std::vector<std::uint32_t> starts = sort.take_starts();

  blocks_.reserve(starts.size() * 5 / 4);
  for (std::uint32_t bucket = 0; bucket + 1 < starts.size(); ++bucket) {
    for (std::uint32_t first = starts[bucket]; first < starts[bucket + 1]; first += SieveJob::lanes) {
      std::array<std::uint32_t, SieveJob::lanes> digits{};
      for (std::size_t lane = 0; lane < SieveJob::lanes; ++lane) digits[lane] = hashes[followers_[first + lane]];
      blocks_.push_back(block_of(digits, starts[bucket + 1] - first));
      buckets_.push_back(bucket);
      first_followers_.push_back(first);
      pace_.spend(20 * SieveJob::lanes);
    }
  }
}

void Sieve::fill_tables() {
  tables_.resize(std::size_t{1} << band_.bucket_bits);
  std::vector<std::uint8_t> dealt(tables_.size());
  for (const std::uint64_t hash : trio_.third.list.mapped(band_.first_tier, band_.end_tier, hash_of_)) {
    const unsigned group = dealt[bucket_of(hash)]++ % 8;
    SieveJob::Table& table = tables_[bucket_of(hash)];
    for (std::size_t place = 0; place < SieveJob::digits; ++place)
      table.groups[place][digit_of(hash, place)] |= 1U << group;
    pace_.spend(20);
  }
}

void Sieve::run(std::size_t share, std::size_t shares) {
  const auto start_of = [&](std::uint64_t range) -> std::size_t {
    const auto before = [&](const SieveJob::Leader& leader) { return leader.bucket < range * tables_.size() / shares; };
    return std::partition_point(leaders_.begin(), leaders_.end(), before) - leaders_.begin();
  };
  for (std::size_t leader = start_of(share), end = start_of(share + 1); leader < end; leader += leaders_at_once) {
    for (std::size_t block = 0; block < blocks_.size(); block += SieveJob::most_blocks)
      sift(leader, std::min(leaders_at_once, end - leader), block,
           std::min(SieveJob::most_blocks, blocks_.size() - block));
  }
  trio_.examine(candidates_);
}

void Sieve::sift(std::size_t first_leader, std::size_t leaders, std::size_t first_block, std::size_t blocks) {
  const std::size_t hits = kernels().sieve(
      {&blocks_[first_block], &buckets_[first_block], blocks, &leaders_[first_leader], leaders, tables_.data()},
      hits_.data());
  const std::int64_t last_ceiling = trio_.last.list.ceiling(band_.first_tier);
  for (const SieveJob::Hit& hit : std::span(hits_).first(hits)) {
    for (std::uint32_t lanes = hit.lanes; lanes != 0; lanes &= lanes - 1) {
      const std::uint32_t follower = trio_.followers.start(band_.first_tier) +
                                     followers_[first_followers_[first_block + hit.block] + std::countr_zero(lanes)];
      candidates_.push_back({&leads_[first_leader + hit.leader],
                             trio_.follower_part(trio_.followers.keys()[follower].index), follower, last_ceiling});
    }
  }
  if (candidates_.size() >= Trio::batch) trio_.examine(candidates_);
  pace_.spend(3 * leaders * blocks + 100 * hits);
}

}  // namespace lightsout
