// The passes of the join over one class, two classes and three.
#include <cmath>
#include <numeric>

#include "search/join/filters.hpp"
#include "search/join/join_class.hpp"
#include "search/join/join_state.hpp"
#include "search/join/scan_order.hpp"
#include "search/scan/scanner.hpp"

namespace lightsout {
namespace {

// Solutions with exactly one listed key. On a board with symmetric lights, a few keys can score so far above the rest
// that no lists in memory rule them out. The best of such a solution's other three keys scores at least a third of what
// its lone key lacks. So each class is scanned once more, down to that score, and each key is tried as it is found.

// The keys of a class that reach the wanted score with the other three classes at their cuts, best first.
std::span<const ScanHit> lone_keys(const JoinState& state, std::size_t index) {
  const std::int64_t needed = state.wanted_alone(index);
  const std::vector<ScanHit>& keys = state.classes[index].list.keys();
  const auto enough = [&](const ScanHit& key) { return key.score >= needed; };
  return std::span(keys).first(std::partition_point(keys.begin(), keys.end(), enough) - keys.begin());
}

// Tries some scanned keys of a joint's following class against the lone keys of its leading class.
void meet_lone_keys(const JoinState& state, const Joint& joint, PairWeigher& lone, std::span<const ScanHit> followers,
                    Pace& pace) {
  const std::int64_t wanted = state.wanted_score();
  const std::int64_t last_cut = state.classes[joint.others[1]].list.cut();
  for (const ScanHit& follower : followers) {
    const auto least_third = [&](const ScanHit& leader) -> std::optional<std::int64_t> {
      if (leader.score + 3 * follower.score < wanted) return std::nullopt;
      return wanted - leader.score - follower.score - last_cut;
    };
    if (least_third(state.classes[joint.leader].list.keys()[0])) lone.meet(follower.index, 0, least_third, pace);
  }
}

// With symmetries, the scan leaves out the keys that are images of others. No solution is lost by that, since one of
// its images has its following key among those scanned, and that image has a lone key too.
void scan_against_lone_keys(const JoinState& state, std::size_t index, Watch& watch) {
  std::vector<std::pair<const Joint*, PairWeigher>> others;
  std::int64_t top = KeyList::no_score;
  for (const Joint& joint : state.joints) {
    const std::span<const ScanHit> keys = lone_keys(state, joint.leader);
    if (joint.follower != index || keys.empty()) continue;
    others.emplace_back(&joint, PairWeigher(state, joint, PairWeigher::Side::leaders, keys));
    top = std::max(top, keys[0].score);
  }
  if (others.empty()) return;

  const ScanOrder order(state, index, true);
  const std::size_t low_bits = order.bits_in_unit();
  const Scanner scanner(order.terms(), low_bits, watch.memory() / 2);
  Plan plan{.units = order.units(low_bits),
            .nanoseconds = Scanner::nanoseconds(low_bits) * static_cast<double>(order.units(low_bits)),
            .nanoseconds_after = 0,
            .most_workers = scanner.most_workers()};
  std::vector<Scanner::Workspace> workspaces(workers_of(plan, watch));
  plan.run = [&](std::uint64_t unit, unsigned worker) {
    Pace pace(watch);
    std::vector<ScanHit> followers;
    auto own = others;  // a weigher has scratch, and so serves one thread
    const auto meet_all = [&] {
      for (auto& [joint, lone] : own) meet_lone_keys(state, *joint, lone, followers, pace);
      followers.clear();
    };
    const auto take = [&](std::span<const ScanHit> hits) {
      for (const ScanHit& hit : hits) followers.push_back({order.key(hit.index), hit.score});
      if (followers.size() >= 1024) meet_all();
    };
    const std::int64_t floor = (state.wanted_score() - top) / 3;
    scanner.scan(order.unit(unit, low_bits), {[floor] { return floor; }, false, take}, workspaces[worker]);
    meet_all();
    return Findings();
  };
  state.run(std::move(plan), with_terms(Fingerprint("join lone keys").add(index).add(order.prefixes()), order.terms()),
            watch);
}

}  // namespace

bool only_few_lone_keys_remain(const JoinState& state) {
  for (std::size_t index = 0; index < 4; ++index) {
    const bool unlisted_will_do = state.classes[index].list.cut() >= state.wanted_alone(index);
    if (unlisted_will_do || lone_keys(state, index).size() > tuning.join.most_lone_keys) return false;
  }
  return true;
}

void join_lone_keys(const JoinState& state, Watch& watch) {
  for (std::size_t index = 0; index < 4; ++index) {
    if (state.leads(index)) scan_against_lone_keys(state, index, watch);
  }
}

namespace {

// Solutions with exactly two listed keys. No list knows their other two keys, so each pair is weighed; but those two
// score at most their cuts, so only the very best pairs can reach the best score.

constexpr std::size_t tile = tuning.units.followers_in_tile;

struct Tile {
  const Joint* joint;
  std::size_t first;
  std::size_t end;
};

void join_tile(const JoinState& state, const Tile& work, bool sampling, Watch& watch) {
  const Joint& joint = *work.joint;
  const KeyList& leaders = state.classes[joint.leader].list;
  const KeyList& followers = state.classes[joint.follower].list;
  const std::int64_t last_cut = state.classes[joint.others[1]].list.cut();
  const std::int64_t both_cuts = state.classes[joint.others[0]].list.cut() + last_cut;
  PairWeigher weigher(state, joint, PairWeigher::Side::followers,
                      std::span(followers.keys()).subspan(work.first, work.end - work.first));
  Pace pace(watch);
  // The leader of a pair is the key of the earlier tier, so each leader meets only followers of its tier or later.
  for (std::size_t tier = 0; followers.start(tier) < work.end; ++tier) {
    const std::size_t first = std::max(work.first, followers.start(tier));
    for (std::size_t index = leaders.start(tier); index < leaders.start(tier + 1); ++index) {
      const ScanHit leader = leaders.keys()[index];
      const auto least_third = [&](const ScanHit& follower) -> std::optional<std::int64_t> {
        const std::int64_t rest = state.wanted_score() - leader.score - follower.score;
        // A sample has no cuts to go by, and bets on the third class giving half of what is needed.
        if (sampling) return rest / 2;
        return rest <= both_cuts ? std::optional(rest - last_cut) : std::nullopt;
      };
      if (!least_third(followers.keys()[first])) return;
      if (!sampling && !state.represents_orbit(joint.leader, leader.index)) continue;
      weigher.meet(leader.index, first - work.first, least_third, pace);
    }
  }
}

}  // namespace

void join_pairs(JoinState& state, std::size_t sample, Watch& watch) {
  std::vector<Tile> tiles;
  std::array<std::size_t, 4> tiled{};  // how many keys of each list are in some tile
  Fingerprint identity = Fingerprint("join pairs").add(sample);
  Plan plan{.nanoseconds_after = sample == 0 ? 0 : Plan::nothing_known};
  for (const Joint& joint : state.joints) {
    const KeyList& followers = state.classes[joint.follower].list;
    const KeyList& leaders = state.classes[joint.leader].list;
    const std::size_t most = sample == 0 ? followers.keys().size() : std::min(sample, followers.keys().size());
    const std::int64_t cuts = state.classes[joint.others[0]].list.cut() + state.classes[joint.others[1]].list.cut();
    std::size_t first = 0;
    for (; first < most && (sample != 0 || state.leads(joint.leader)); first += tile) {
      const std::int64_t needed = state.wanted_score() - followers.keys()[first].score - cuts;
      if (sample == 0 && leaders.ceiling(0) < needed) break;
      tiles.push_back({&joint, first, std::min(most, first + tile)});
      const auto end = std::partition_point(leaders.keys().begin(), leaders.keys().end(),
                                            [&](const ScanHit& key) { return sample != 0 || key.score >= needed; });
      plan.nanoseconds +=
          10.0 * tile * static_cast<double>(std::min<std::size_t>(end - leaders.keys().begin(), first + tile));
    }
    tiled[joint.follower] = std::max(tiled[joint.follower], std::min(first, most));
    identity.add(first);
  }
  if (tiles.empty()) return;
  // So that a tile holds the same keys everywhere.
  parallel_for(watch, workers_for(watch, 4, 60.0 * tile * static_cast<double>(tiles.size()) / 3), 4,
               [&](std::uint64_t part, unsigned /*worker*/) { state.classes[part].list.sort_ties(tiled[part]); });
  std::stable_sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) { return a.first < b.first; });
  plan.units = tiles.size();
  plan.run = [&](std::uint64_t unit, unsigned /*worker*/) {
    join_tile(state, tiles[unit], sample != 0, watch);
    return Findings();
  };
  state.run(std::move(plan), identity, watch);
}

namespace {

// Solutions with at least three listed keys, in rounds. Early rounds are small and raise the best score, which shrinks
// the later ones.
//
// The first rounds take the best followers. They are few, and the third key may be anywhere in its list, which suits
// the filter. Later followers are many, and the third key must score nearly as well as they do. Once that makes the
// sieve the cheaper, it takes all that are left, in rounds that start with the best leaders.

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
    identity.add(effort.shares).add_tuned(effort.pieces);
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
  const LeadingTiers few = filter_takes(state, tuning.units.filtered_leaders);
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
  if (round_nanoseconds < tuning.units.worth_looking_ahead) return {};
  const double after = nanoseconds_from(state, tier + FilterPass::most_tiers, watch);
  return {
      sieve_nanoseconds(state, tier, filter_takes(state, tuning.units.filtered_leaders)) < round_nanoseconds + after,
      after};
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
      identity.add(band.first_leading_tier).add(band.end_leading_tier).add(band.end_tier).add_tuned(band.first_tier);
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
      ends = filter_takes(state, forced ? forced->few_leaders : tuning.units.filtered_leaders);
      efforts = filter_efforts(state, tier, ends, watch);
    }
    const double nanoseconds_after =
        sieve_from ? sieve_nanoseconds(state, *sieve_from, ends) : outlook.nanoseconds_after;
    Fingerprint identity = Fingerprint("join filter").add(tier).add(sieve_from.value_or(KeyList::tiers));
    for (const std::size_t end : ends) identity.add_tuned(end);
    const auto make = [&](std::size_t trio) { return FilterPass(Trio(state, trio), tier, ends[trio], watch); };
    run_round(state, identity, efforts, nanoseconds_after, make, watch);
  }
  if (sieve_from) run_sieve(state, *sieve_from, ends, watch);
}

namespace {

// Makes a class's list.

// About one key in twenty scores this well.
std::int64_t high_score(std::span<const Term> terms) {
  double mean = 0;
  double variance = 0;
  for (const Term& term : terms) {
    const auto weight = static_cast<double>(term.weight);
    mean += term.signature == 0 ? weight : 0;
    variance += term.signature == 0 ? 0 : weight * weight;
  }
  return static_cast<std::int64_t>(mean + 1.7 * std::sqrt(variance));
}

// The scan of one class, in stages. Any floor is sound, as it becomes the cut, but a low one wastes time on keys that
// soon go. So each stage is a fair sample up to 16 times as large as the one before, and starts from that one's floor.
class ClassScan {
 public:
  ClassScan(const ScanOrder& order, std::size_t rank, std::size_t sample_bits, Watch& watch)
      : order_(order),
        watch_(watch),
        low_bits_(std::min(order.bits_in_unit(), sample_bits)),
        all_units_(order.units(low_bits_)),
        units_(sample_bits < rank ? std::uint64_t{1} << (sample_bits - low_bits_) : all_units_),
        stride_(static_cast<std::uint64_t>(tuning.units.scan_stride * static_cast<double>(all_units_))),
        scanner_(order.terms(), low_bits_, watch.memory() / 2) {
    while (std::gcd(stride_, all_units_) != 1) ++stride_;  // so that it visits every unit, evenly spread
  }

  /// `scans_to_follow` is negative where no time left is to be shown.
  TopKeys run(std::int64_t floor, double wanted, double scans_to_follow) {
    std::vector<std::uint64_t> ends{units_};
    if (units_ >= 4) ends.push_back(std::max<std::uint64_t>(units_ / 16, 1));
    while (ends.back() >= 32) ends.push_back(ends.back() / 16);
    TopKeys found(floor, 0);
    for (std::uint64_t first = 0; !ends.empty(); first = ends.back(), ends.pop_back()) {
      // A sample leaves room to spare, so that bad luck in it does not raise the floor too far.
      const double share = static_cast<double>(ends.back()) / static_cast<double>(units_);
      const auto room = static_cast<std::size_t>(std::ceil(std::min(wanted, 1.25 * wanted * share + 1024)));
      const double units_after = static_cast<double>(units_) * (1 - share + scans_to_follow);
      TopKeys stage = run_stage(first, ends.back(), found.floor(), room, scans_to_follow < 0 ? -1 : units_after);
      for (const ScanHit& key : found.take()) stage.add(key);
      stage.settle();
      found = std::move(stage);
    }
    return found;
  }

 private:
  TopKeys run_stage(std::uint64_t first, std::uint64_t end, std::int64_t floor, std::size_t room, double units_after) {
    TopKeys found(floor, room);
    std::atomic<std::int64_t> risen = floor;
    const double unit_cost = Scanner::nanoseconds(low_bits_);
    Plan plan{.units = end - first,
              .nanoseconds = unit_cost * static_cast<double>(end - first),
              .nanoseconds_after = units_after < 0 ? Plan::nothing_known : unit_cost * units_after,
              .most_workers = scanner_.most_workers()};
    plan.identity = [&] {
      const Fingerprint shape =
          Fingerprint("join scan").add(low_bits_).add(first).add(floor).add(room).add(order_.prefixes());
      return with_terms(shape, order_.terms()).add_tuned(stride_).add_tuned(all_units_);
    };
    workspaces_.resize(std::max<std::size_t>(workspaces_.size(), workers_of(plan, watch_)));
    plan.run = [&](std::uint64_t turn, unsigned worker) {
      TopKeys own(risen, room);
      const auto take = [&](std::span<const ScanHit> hits) {
        for (const ScanHit& hit : hits) own.add(hit);
      };
      scanner_.scan(unit_of(first + turn), {[&] { return own.floor(); }, false, take}, workspaces_[worker]);
      return own.packed();
    };
    plan.merge = [&](ConstRow packed) {
      found.add(packed);
      risen = found.floor();
    };
    plan.merged = [&] { return found.packed(); };
    run_plan(plan, watch_);
    return found;
  }

  std::uint64_t unit_of(std::uint64_t turn) const {
    const auto place = static_cast<std::uint64_t>(Wide{turn} * stride_ % all_units_);
    return order_.unit(place, low_bits_);
  }

  const ScanOrder& order_;
  Watch& watch_;
  std::size_t low_bits_;
  std::uint64_t all_units_;
  std::uint64_t units_;  // fewer, for a sample
  std::uint64_t stride_;
  Scanner scanner_;
  std::vector<Scanner::Workspace> workspaces_;
};

}  // namespace

KeyList list_keys(const JoinState& state, std::size_t index, std::size_t length, std::size_t sample_bits,
                  double scans_to_follow, Watch& watch) {
  const JoinClass& part = state.classes[index];
  const bool whole = sample_bits >= part.rank();
  const ScanOrder order(state, index, whole);
  const double scanned_share =
      std::ldexp(static_cast<double>(order.prefixes().size()), -static_cast<int>(order.prefix_bits()));
  const bool selective = std::uint64_t{length} * 40 <= std::uint64_t{1} << std::min(part.rank(), sample_bits);
  // Keys that tie go together, so a list ends a little shorter than its room.
  TopKeys found = ClassScan(order, part.rank(), sample_bits, watch)
                      .run(selective ? high_score(part.terms) : KeyList::no_score,
                           1.25 * static_cast<double>(length) * scanned_share, whole ? scans_to_follow : -1);
  const std::int64_t floor = found.floor();
  std::vector<ScanHit> keys = found.take();
  for (ScanHit& key : keys) key.index = order.key(key.index);
  Pace pace(watch);
  order.add_images(keys, pace);

  std::int64_t any_score = 0;
  for (const Term& term : part.terms) any_score += term.weight;
  const std::int64_t cut = floor - ((floor - any_score) % 2 == 0 ? 2 : 1);  // all scores have one parity
  const bool complete = keys.size() == std::uint64_t{1} << part.rank();
  return {std::move(keys), complete ? KeyList::no_score : cut, part.rank()};
}

}  // namespace lightsout
