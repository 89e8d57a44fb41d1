// Solutions with at least three listed keys, in rounds. Early rounds are small and raise the best score, which shrinks
// the later ones.
//
// The first rounds take the best followers. They are few, and the third key may be anywhere in its list, which suits
// the filter. Later followers are many, and the third key must score nearly as well as they do. Once that makes the
// sieve the cheaper, it takes all that are left, in rounds that start with the best leaders.
#include <cmath>

#include "search/join/filter_pass.hpp"
#include "search/join/sieve.hpp"

namespace lightsout {
namespace {

// In nanoseconds. A shorter round is over before it would pay to estimate the rounds after it.
constexpr double worth_looking_ahead = 2e7;
// The very best leaders reach so far down the lists that a sieve would place more keys than they repay. So many stay
// with the filter; measured on random boards of side 79.
constexpr std::size_t few_leaders = 256;

// One search for each trio.
using Efforts = std::array<Effort, Trio::count>;

// For each trio, the tier of leaders where the filter ends and the sieve goes on.
using LeadingTiers = std::array<std::size_t, Trio::count>;

LeadingTiers filter_takes_all() {
  LeadingTiers tiers;
  tiers.fill(KeyList::tiers);
  return tiers;
}

LeadingTiers filter_takes(const JoinState& state, std::size_t most_leaders) {
  LeadingTiers tiers{};
  for (std::size_t trio = 0; trio < Trio::count; ++trio) {
    const KeyList& leaders = Trio(state, trio).leaders;
    while (tiers[trio] < KeyList::tiers && leaders.start(tiers[trio] + 1) <= most_leaders) ++tiers[trio];
  }
  return tiers;
}

double total(const Efforts& efforts) {
  double nanoseconds = 0;
  for (const Effort& effort : efforts) nanoseconds += effort.nanoseconds;
  return nanoseconds;
}

// A unit is one share of one trio's search. A worker keeps its sorted keys for as long as its units are of that trio.
// `make` takes the number of a trio, and `nanoseconds_after` is as in a Plan.
template <class Make>
void run_round(const JoinState& state, Fingerprint identity, const Efforts& efforts, double nanoseconds_after,
               const Make& make, Watch& watch) {
  Plan plan{.units = 0, .nanoseconds = total(efforts), .nanoseconds_after = nanoseconds_after};
  std::vector<std::uint64_t> first_unit{0};
  for (const Effort& effort : efforts) {
    identity.add(effort.shares);
    first_unit.push_back(plan.units += effort.shares);
  }
  if (plan.units == 0) return;
  plan.most_workers = state.most_workers(watch);
  std::vector<std::pair<std::size_t, std::optional<decltype(make(0))>>> held(workers_of(plan, watch));
  plan.run = [&](std::uint64_t unit, unsigned worker) {
    const std::size_t trio = std::upper_bound(first_unit.begin(), first_unit.end(), unit) - first_unit.begin() - 1;
    auto& [held_trio, search] = held[worker];
    if (std::exchange(held_trio, trio) != trio) search.reset();
    if (!search) search.emplace(make(trio));
    search->run(unit - first_unit[trio], efforts[trio].shares);
    return Findings();
  };
  state.run(std::move(plan), identity, watch);
}

Efforts filter_efforts(const JoinState& state, std::size_t first_tier, const LeadingTiers& ends, Watch& watch) {
  Efforts efforts;
  for (std::size_t trio = 0; trio < Trio::count && first_tier < KeyList::tiers; ++trio)
    efforts[trio] = FilterPass(Trio(state, trio), first_tier, ends[trio], watch).effort();
  return efforts;
}

double sieve_nanoseconds(const JoinState& state, std::size_t first_tier, const LeadingTiers& leading_tiers) {
  double nanoseconds = 0;
  for (std::size_t number = 0; number < Trio::count && first_tier < KeyList::tiers; ++number) {
    const Trio trio(state, number);
    if (!sieve_takes(trio)) continue;
    for (SieveBand band = sieve_band(trio, leading_tiers[number], first_tier); band.effort.shares != 0;
         band = sieve_band(trio, band.end_leading_tier, first_tier)) {
      nanoseconds += band.effort.nanoseconds;
    }
  }
  return nanoseconds;
}

// The least that the followers from `first_tier` on can cost, if the sieve takes over at the best moment.
double nanoseconds_from(const JoinState& state, std::size_t first_tier, Watch& watch) {
  const LeadingTiers few = filter_takes(state, few_leaders);
  double filtering = 0;
  double least = INFINITY;
  for (std::size_t tier = first_tier; filtering < least; tier += FilterPass::most_tiers) {
    least = std::min(least, filtering + sieve_nanoseconds(state, tier, few));
    filtering += total(filter_efforts(state, tier, filter_takes_all(), watch));
  }
  return least;
}

// What the round of filters at `tier` should do, while the sieve has not yet taken over.
struct Outlook {
  bool hand_over = false;
  double nanoseconds_after = Plan::nothing_known;
};

Outlook look_ahead(const JoinState& state, std::size_t tier, double round_nanoseconds, Watch& watch) {
  if (round_nanoseconds < worth_looking_ahead) return {};
  const double after = nanoseconds_from(state, tier + FilterPass::most_tiers, watch);
  return {sieve_nanoseconds(state, tier, filter_takes(state, few_leaders)) < round_nanoseconds + after, after};
}

void run_sieve(const JoinState& state, std::size_t first_tier, LeadingTiers leading_tiers, Watch& watch) {
  for (;;) {
    std::array<SieveBand, Trio::count> bands{};
    Efforts efforts;
    Fingerprint identity = Fingerprint("join sieve").add(first_tier);
    for (std::size_t number = 0; number < Trio::count; ++number) {
      const Trio trio(state, number);
      if (!sieve_takes(trio)) continue;
      const SieveBand& band = bands[number] = sieve_band(trio, leading_tiers[number], first_tier);
      identity.add(band.first_leading_tier).add(band.end_leading_tier).add(band.end_tier);
      leading_tiers[number] = band.end_leading_tier;
      efforts[number] = band.effort;
    }
    if (total(efforts) == 0) return;
    const auto make = [&](std::size_t trio) { return Sieve(Trio(state, trio), bands[trio], watch); };
    run_round(state, identity, efforts, sieve_nanoseconds(state, first_tier, leading_tiers), make, watch);
  }
}

}  // namespace

void join_triples(const JoinState& state, Watch& watch, std::optional<Handover> forced) {
  std::optional<std::size_t> sieve_from;
  LeadingTiers ends = filter_takes_all();
  for (std::size_t tier = 0; tier < KeyList::tiers; tier += FilterPass::most_tiers) {
    const auto has_keys = [&](const JoinClass& part) {
      return part.list.between(tier, std::min(tier + FilterPass::most_tiers, KeyList::tiers)) != 0;
    };
    if (std::none_of(state.classes.begin(), state.classes.end(), has_keys)) continue;
    Efforts efforts = filter_efforts(state, tier, ends, watch);
    Outlook outlook;
    if (!sieve_from) outlook = forced ? Outlook{tier >= forced->tier} : look_ahead(state, tier, total(efforts), watch);
    if (outlook.hand_over) {
      sieve_from = tier;
      ends = filter_takes(state, forced ? forced->few_leaders : few_leaders);
      efforts = filter_efforts(state, tier, ends, watch);
    }
    const double nanoseconds_after =
        sieve_from ? sieve_nanoseconds(state, *sieve_from, ends) : outlook.nanoseconds_after;
    const Fingerprint identity = Fingerprint("join filter").add(tier).add(sieve_from.value_or(KeyList::tiers));
    const auto make = [&](std::size_t trio) { return FilterPass(Trio(state, trio), tier, ends[trio], watch); };
    run_round(state, identity, efforts, nanoseconds_after, make, watch);
  }
  if (sieve_from) run_sieve(state, *sieve_from, ends, watch);
}

}  // namespace lightsout
