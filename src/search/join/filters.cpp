#include "search/join/filters.hpp"

#include <cmath>

#include "algebra/counting_sort.hpp"
#include "runtime/expect.hpp"

namespace lightsout {

Trio::Trio(const JoinState& join, std::size_t number)
    : state(join),
      joint(state.joints[number / 2]),
      side(number % 2),
      leaders(state.classes[joint.leader].list),
      followers(state.classes[joint.follower].list),
      third(state.classes[joint.others[side]]),
      last(state.classes[joint.others[1 - side]]) {}

bool Trio::idle() const {
  return leaders.keys().empty() || followers.keys().empty() || third.list.keys().empty() || !state.leads(joint.leader);
}

double Trio::leads_in(std::size_t tier) const {
  return static_cast<double>(leaders.between(tier, tier + 1) * joint.extras.size()) / state.orbit_size(joint.leader);
}

std::vector<Trio::Lead> Trio::leads(std::size_t tier, Pace& pace) const {
  std::vector<Lead> found;
  for (auto index = static_cast<std::uint32_t>(leaders.start(tier)); index < leaders.start(tier + 1); ++index) {
    const std::uint64_t key = leaders.keys()[index].index;
    pace.spend(30 * joint.extras.size());
    if (!state.represents_orbit(joint.leader, key)) continue;
    for (std::uint32_t extra = 0; extra < joint.extras.size(); ++extra)
      found.push_back({third.key_of(joint.from_leader(key) ^ joint.extras[extra]), index, extra});
  }
  return found;
}

void Trio::examine(std::vector<Candidate>& candidates) const {
  // Most candidates are false, and each costs a miss in the cache; this way they wait for their memory together.
  for (const Candidate& candidate : candidates) third.list.prefetch(candidate.lead->part ^ candidate.follower_part);
  std::vector<Word> scratch;
  for (const auto& [lead, follower_part, follower, last_ceiling] : candidates) {
    const std::int64_t third_score = third.list.look_up(lead->part ^ follower_part);
    if (third_score == KeyList::no_score) continue;
    const ScanHit& first = leaders.keys()[lead->index];
    const ScanHit& second = followers.keys()[follower];
    const std::int64_t needed = state.wanted_score() - first.score - second.score - third_score;
    if (last_ceiling < needed) continue;
    const Wide choice = joint.from_leader(first.index) ^ joint.extras[lead->extra] ^ joint.from_follower(second.index);
    if (last.scorer->score(last.key_of(choice), scratch) >= needed) state.offer(choice, scratch);
  }
  candidates.clear();
}

Effort::Effort(double sorting, double pairing, std::size_t most_shares)
    : nanoseconds(sorting + pairing),
      pieces(most_shares),
      shares(static_cast<std::size_t>(
          std::clamp(pairing / sorting / tuning.units.pairing_over_sorting, 1.0, static_cast<double>(most_shares)))) {}

namespace {

constexpr std::size_t leaders_at_once = tuning.join.leaders_at_once;

std::uint8_t digit_of(std::uint32_t hash, std::size_t place) { return hash >> 4 * place & 15; }

SieveJob::Block block_of(const std::array<std::uint32_t, SieveJob::lanes>& hashes, std::size_t followers) {
  SieveJob::Block block{};
  for (std::size_t place = 0; place < SieveJob::digits; ++place) {
    for (std::size_t lane = 0; lane < SieveJob::lanes; ++lane) block.digit[place][lane] = digit_of(hashes[lane], place);
  }
  for (std::size_t lane = followers; lane < SieveJob::lanes; ++lane) block.digit[0][lane] = SieveJob::no_digit;
  return block;
}

// How far down the lists a leader of this tier can still make a wanted solution. Of the follower and the third key, the
// better scores at most the top of `first_tier`. If the worse is in some later tier, the fourth key is no better than
// that tier either, so the tier bounds the whole score. This returns the first tier whose bound falls short.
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
  return {leading_tier,
          leading_tier,
          first,
          end,
          static_cast<std::size_t>(std::bit_width(keys / tuning.units.keys_in_bucket)),
          {}};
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
  const double sorting = tuning.units.sieve_key * static_cast<double>(followers + thirds);
  double pairing = 0;
  for (std::size_t& tier = band.end_leading_tier; tier < KeyList::tiers; ++tier) {
    if (trio.leaders.between(tier, tier + 1) == 0) continue;
    const SieveBand next = band_of_tier(trio, tier, first_tier);
    if (next.first_tier == next.end_tier || (next.bucket_bits < band.bucket_bits && pairing > sorting)) break;
    pairing += std::ldexp(tuning.units.sieve_step * trio.leads_in(tier), static_cast<int>(band.bucket_bits));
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

FilterPass::FilterPass(const Trio& trio, std::size_t first_tier, std::size_t end_leading_tier, Watch& watch)
    : trio_(trio),
      first_tier_(first_tier),
      tiers_(std::min(most_tiers, KeyList::tiers - first_tier)),
      end_leading_tier_(end_leading_tier),
      pace_(watch) {
  // The filter is asked one slice at a time, so that the slice stays in the cache. More slices mean fewer followers in
  // each, so a pass with few followers takes larger slices. The size must not depend on the best score so far, which
  // changes during the pass, because all threads and ranks must cut the filter alike.
  const int bits = static_cast<int>(trio_.third.list.filter_bits());
  const int for_long_runs = bits + int{tuning.units.run_bits} - static_cast<int>(std::bit_width(follower_count()));
  slice_bits_ =
      std::min(bits, std::clamp<int>(for_long_runs, tuning.units.least_slice_bits, tuning.units.most_slice_bits));
  slices_ = std::size_t{1} << (bits - slice_bits_);
  tiers_ = follower_count() == 0 || trio_.idle() ? 0 : tiers_in_reach(trio_.leaders.ceiling(0));
}

std::size_t FilterPass::sorted_check_bits() const {
  return std::min<std::size_t>(trio_.joint.check_bits, tuning.units.sorted_check_bits);
}

// The most that the fourth key of a solution can score. A leader and a follower leave two other classes, and each has
// its turn as the third. The first turn finds every solution whose key is listed in that class. So in the second turn,
// where that class comes last, only its unlisted keys matter, and those score no more than its cut.
std::int64_t FilterPass::last_ceiling(std::size_t tier) const {
  return trio_.side == 0 ? trio_.last.list.ceiling(tier) : trio_.last.list.cut();
}

std::size_t FilterPass::tiers_in_reach(std::int64_t leader_score) const {
  std::size_t count = 0;
  for (const std::int64_t needed = trio_.state.wanted_score() - leader_score; count < tiers_; ++count) {
    const std::size_t tier = first_tier_ + count;
    if (trio_.followers.ceiling(tier) + trio_.third.list.ceiling(tier) + last_ceiling(tier) < needed) break;
  }
  return count;
}

// Visits each tier of leaders, with the first and the end of this pass's tiers that it could make the best with.
template <class Visit>
void FilterPass::for_leading_tiers(const Visit& visit) const {
  for (std::size_t tier = trio_.leaders.top_tier(); tier < std::min(first_tier_ + tiers_, end_leading_tier_); ++tier) {
    if (trio_.leaders.between(tier, tier + 1) == 0) continue;
    const std::size_t first = std::max(tier, first_tier_) - first_tier_;
    const std::size_t end = tiers_in_reach(trio_.leaders.ceiling(tier));
    if (end <= first) break;
    visit(tier, first, end);
  }
}

Effort FilterPass::effort() const {
  if (follower_count() == 0) return {};
  double pairs = 0;
  double leads = 0;
  for_leading_tiers([&](std::size_t tier, std::size_t first, std::size_t end) {
    pairs +=
        trio_.leads_in(tier) * static_cast<double>(trio_.followers.between(first_tier_ + first, first_tier_ + end));
    leads += trio_.leads_in(tier);
  });
  if (pairs == 0) return {};
  return {tuning.units.filter_key * (leads + static_cast<double>(follower_count())),
          tuning.units.filter_pair * pairs / static_cast<double>(std::size_t{1} << sorted_check_bits()), slices_};
}

void FilterPass::run(std::size_t share, std::size_t shares) {
  if (follower_count() == 0) return;
  if (starts_.empty()) {
    collect_leaders();
    collect_followers();
  }
  for (std::size_t slice = share; slice < slices_; slice += shares) probe_slice(slice);
}

std::uint32_t FilterPass::bucket(std::uint64_t part, std::uint64_t check) const {
  return check % (1U << tuning.units.sorted_check_bits) * slices_ + (part >> slice_bits_ & (slices_ - 1));
}

void FilterPass::collect_leaders() {
  for_leading_tiers([&](std::size_t tier, std::uint8_t first, std::uint8_t end) {
    for (const Trio::Lead& lead : trio_.leads(tier, pace_)) {
      const std::uint64_t check = trio_.joint.leader_check(trio_.leaders.keys()[lead.index].index);
      leaders_.push_back({lead, bucket(lead.part, check), trio_.third.list.places(lead.part), first, end});
    }
  });
}

// A counting sort by bucket, then by tier.
void FilterPass::collect_followers() {
  const KeyList& followers = trio_.followers;
  const LinearMap<std::uint64_t> part_of(trio_.state.classes[trio_.joint.follower].rank(),
                                         [&](Wide key) { return trio_.follower_part(key); });
  const std::vector<std::uint64_t> parts = followers.mapped(first_tier_, first_tier_ + tiers_, part_of);
  const auto for_each = [&](const auto& visit) {
    const std::uint64_t* next_part = parts.data();
    for (std::uint32_t tier = 0; tier < tiers_; ++tier) {
      for (std::size_t i = followers.start(first_tier_ + tier); i < followers.start(first_tier_ + tier + 1); ++i) {
        const std::uint64_t key = followers.keys()[i].index;
        const std::uint64_t part = *next_part++;
        visit(bucket(part, trio_.joint.check_bits == 0 ? 0 : trio_.joint.follower_check(key)) * tiers_ + tier,
              Follower{part, static_cast<std::uint32_t>(i), tier});
        pace_.spend(20);
      }
    }
  };
  CountingSort sort((slices_ << sorted_check_bits()) * tiers_);
  for_each([&](std::size_t cell, const Follower& /*follower*/) { sort.count(cell); });
  sort.finish_counting();
  sorted_.resize(follower_count());
  words_.resize(follower_count() + FilterJob::padding);
  places_.resize(follower_count() + FilterJob::padding);
  found_.resize(follower_count());
  for_each([&](std::size_t cell, const Follower& follower) {
    const std::uint32_t at = sort.place(cell);
    sorted_[at] = follower;
    words_[at] = word_in_slice(follower.part);
    places_[at] = trio_.third.list.places(follower.part);
  });
  starts_ = sort.take_starts();
}

void FilterPass::probe_slice(std::size_t slice) {
  const std::uint32_t* const filter = trio_.third.list.filter() + (slice << slice_bits_);
  const auto probe = kernels().probe;
  for (const Leader& leader : leaders_) {
    const std::uint32_t* const cell = &starts_[(leader.bucket ^ slice) * tiers_];
    const std::uint32_t first = cell[leader.first_tier];
    const std::uint32_t count = cell[leader.end_tier] - first;
    const std::size_t hits = probe(
        {filter, words_.data() + first, places_.data() + first, count, word_in_slice(leader.lead.part), leader.places},
        found_.data());
    for (std::size_t hit = 0; hit < hits; ++hit) {
      const Follower& follower = sorted_[first + found_[hit]];
      candidates_.push_back({&leader.lead, follower.part, follower.index, last_ceiling(first_tier_ + follower.tier)});
    }
    if (candidates_.size() >= Trio::batch) trio_.examine(candidates_);
    pace_.spend(count + 100 * hits + 8);
  }
  trio_.examine(candidates_);
}

}  // namespace lightsout
