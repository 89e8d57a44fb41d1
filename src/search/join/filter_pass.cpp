#include "search/join/filter_pass.hpp"

#include "algebra/counting_sort.hpp"

namespace lightsout {
namespace {

// Followers are also sorted by their checks, up to this many bits. A pair that disagrees in a further bit still makes
// some solution, so trying it costs time and does no harm.
constexpr std::size_t most_check_bits = 6;
// In nanoseconds, as measured on random boards of side 79 and 123.
constexpr double cost_of_pair = 0.9;
constexpr double cost_of_sorting_key = 30;

}  // namespace

FilterPass::FilterPass(const Trio& trio, std::size_t first_tier, std::size_t end_leading_tier, Watch& watch)
    : trio_(trio),
      first_tier_(first_tier),
      tiers_(std::min(most_tiers, KeyList::tiers - first_tier)),
      end_leading_tier_(end_leading_tier),
      pace_(watch) {
  // A slice fills the first-level cache, unless that leaves runs of under about a thousand. It may not depend on the
  // best score, since every share of a pass must cut the same slices.
  const int bits = static_cast<int>(trio_.third.list.filter_bits());
  slice_bits_ = std::min(bits, std::clamp(bits + 11 - static_cast<int>(std::bit_width(follower_count())), 12, 15));
  slices_ = std::size_t{1} << (bits - slice_bits_);
  tiers_ = follower_count() == 0 || trio_.idle() ? 0 : tiers_in_reach(trio_.leaders.ceiling(0));
}

std::size_t FilterPass::sorted_check_bits() const { return std::min(trio_.joint.check_bits, most_check_bits); }

// The first side finds every solution whose third key is listed, which leaves to the second those where it is not.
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
  return {cost_of_sorting_key * (leads + static_cast<double>(follower_count())),
          cost_of_pair * pairs / static_cast<double>(std::size_t{1} << sorted_check_bits()), slices_};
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
  return check % (1U << most_check_bits) * slices_ + (part >> slice_bits_ & (slices_ - 1));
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
