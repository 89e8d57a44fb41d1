// Makes a class's list.
#include <cmath>
#include <numeric>

#include "search/join/join_state.hpp"
#include "search/join/scan_order.hpp"
#include "search/join/top_keys.hpp"
#include "search/scan/scanner.hpp"

namespace lightsout {
namespace {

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
        stride_(static_cast<std::uint64_t>(0.618 * static_cast<double>(all_units_))),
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
      return with_terms(shape, order_.terms());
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
