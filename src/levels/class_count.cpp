// Counting by classes, for a part with few neutral sets. The work is the number of tallies (tallies.hpp) times the
// number of neutral sets, however many boards there are.
//
// The tallies of some groups are laid out side by side, a byte each, so that the loop over them vectorises. The other
// groups are walked one tally at a time.
#include <array>
#include <cmath>
#include <numeric>

#include "levels/counting.hpp"
#include "levels/tallies.hpp"
#include "search/coset.hpp"

namespace lightsout {
namespace {

constexpr int most_inner_weight = 127;  // so that two weights add up within a byte
constexpr std::size_t block = 64;

struct Split {
  Coset part;
  Classes classes;
  std::vector<Group> inner{};
  std::vector<Group> outer{};
};

class ClassCount {
 public:
  ClassCount(const Split& split, Watch& watch)
      : split_(split), watch_(watch), table_(member_table(split.part, split.classes, watch)) {
    for (const Group& group : split.outer) outer_tallies_.push_back(tallies_of(group));
    lay_out_inner();
  }

  Counts run(double seconds) {
    // The first few outer groups are fixed by the number of a unit of work.
    std::size_t fixed = 0;
    std::uint64_t units = 1;
    while (fixed < outer_tallies_.size() && units < 256) units *= outer_tallies_[fixed++].size();
    const unsigned threads = workers_for(watch_, units, seconds * 1e9);
    std::vector<Counts> totals(threads);
    parallel_for(watch_, threads, units, [&](std::uint64_t unit, unsigned thread) {
      Walk walk{totals[thread], Pace(watch_), std::vector<Weights>(outer_tallies_.size() + 1, Weights(members()))};
      Natural ways(1);
      for (std::size_t depth = 0; depth < fixed; unit /= outer_tallies_[depth++].size()) {
        ways = descend(walk, depth, outer_tallies_[depth][unit % outer_tallies_[depth].size()], ways);
      }
      visit(walk, fixed, ways);
    });
    for (unsigned thread = 1; thread < threads; ++thread) {
      for (std::size_t weight = 0; weight < totals[thread].size(); ++weight) {
        entry(totals[0], weight).add_product(totals[thread][weight], Natural(1));
      }
    }
    return std::move(totals[0]);
  }

 private:
  using Weights = std::vector<std::uint32_t>;  // one for each neutral set
  struct Walk {
    Counts& total;
    Pace pace;
    std::vector<Weights> weights;  // of the outer groups above each depth
  };

  std::size_t members() const { return table_[0].size(); }

  static Natural& entry(Counts& counts, std::size_t weight) {
    if (counts.size() <= weight) counts.resize(weight + 1);
    return counts[weight];
  }

  std::vector<Tally> tallies_of(const Group& group) const {
    return group.tallies(split_.part.patterns.states(), watch_);
  }

  void lay_out_inner() {
    std::vector<std::vector<Tally>> tallies;
    std::size_t count = 1;
    for (const Group& group : split_.inner) count *= tallies.emplace_back(tallies_of(group)).size();
    inner_ways_.assign(count, 1);
    inner_weights_.resize((count + block - 1) / block * block * members());
    Pace pace(watch_);
    for (std::size_t item = 0; item < count; ++item) {
      std::uint8_t* const weights = &inner_weights_[item / block * block * members() + item % block];
      for (std::size_t group = 0, rest = item; group < tallies.size(); rest /= tallies[group++].size()) {
        const Tally& tally = tallies[group][rest % tallies[group].size()];
        const std::vector<std::uint8_t>& added = table_[split_.inner[group].signature];
        for (std::size_t member = 0; member < members(); ++member)
          weights[member * block] += tally.weights[added[member]];
        inner_ways_[item] *= tally.ways.clamped();
        pace.spend(members());
      }
    }
    inner_ways_.resize(inner_weights_.size() / members());
  }

  Natural descend(Walk& walk, std::size_t depth, const Tally& tally, const Natural& ways) const {
    const std::vector<std::uint8_t>& added = table_[split_.outer[depth].signature];
    for (std::size_t member = 0; member < members(); ++member) {
      walk.weights[depth + 1][member] = walk.weights[depth][member] + tally.weights[added[member]];
    }
    Natural product;
    product.add_product(ways, tally.ways);
    return product;
  }

  void visit(Walk& walk, std::size_t depth, const Natural& ways) const {
    if (depth == outer_tallies_.size()) return sweep_inner(walk, ways);
    for (const Tally& tally : outer_tallies_[depth]) visit(walk, depth + 1, descend(walk, depth, tally, ways));
  }

  void sweep_inner(Walk& walk, const Natural& ways) const {
    const Weights& outer = walk.weights.back();
    const std::uint32_t least = *std::min_element(outer.begin(), outer.end());
    // Four histograms in turn, so that one addition need not wait for the last.
    std::array<std::array<std::uint64_t, 4>, most_inner_weight + 1> histogram{};
    for (std::size_t first = 0; first < inner_ways_.size(); first += block) {
      const std::uint8_t* inner = &inner_weights_[first * members()];
      std::array<std::uint8_t, block> lightest;
      lightest.fill(most_inner_weight);
      for (const std::uint32_t weight : outer) {
        // A set that is further ahead than the inner groups can weigh is never the lightest.
        const auto ahead = static_cast<std::uint8_t>(std::min<std::uint32_t>(weight - least, most_inner_weight));
        for (std::size_t i = 0; i < block; ++i) lightest[i] = std::min<std::uint8_t>(lightest[i], inner[i] + ahead);
        inner += block;
      }
      for (std::size_t i = 0; i < block; i += 4) {
        for (std::size_t lane = 0; lane < 4; ++lane)
          histogram[lightest[i + lane]][lane] += inner_ways_[first + i + lane];
      }
    }
    for (std::size_t weight = 0; weight < histogram.size(); ++weight) {
      const std::uint64_t count = std::accumulate(histogram[weight].begin(), histogram[weight].end(), std::uint64_t{0});
      if (count != 0) entry(walk.total, least + weight).add_product(ways, Natural(count));
    }
    walk.pace.spend(1000 + inner_ways_.size() + inner_weights_.size() / 16);
  }

  const Split& split_;
  Watch& watch_;
  std::vector<std::vector<std::uint8_t>> table_;
  std::vector<std::vector<Tally>> outer_tallies_;
  std::vector<std::uint8_t> inner_weights_;  // a block of tallies for each neutral set, then the next block
  std::vector<std::uint64_t> inner_ways_;    // 0 where the last block is padded
};

}  // namespace

CountPlan plan_class_count(const Coset& part, Watch& watch) {
  const double members = member_count(part);
  if (members > 1 << 24) return {INFINITY, INFINITY};
  const int states = part.patterns.states();
  Split split{part, classes_of(part)};
  const double most_inner = std::clamp(5e5 / members, double{block}, 16384.0);  // to stay in the cache
  double inner = 1;
  double outer = 1;
  double inner_buttons = 0;
  double listed = 0;
  for (const Group& group : groups_of(split.part, split.classes, watch)) {
    const double buttons = inner_buttons + group.size;
    const bool fits = group.tally_count() > 1 && inner * group.tally_count() <= most_inner &&
                      buttons * (states - 1) <= most_inner_weight && buttons * std::log2(states) < 63;
    if (fits) inner_buttons = buttons;
    (fits ? inner : outer) *= group.tally_count();
    (fits ? split.inner : split.outer).push_back(group);
    listed += group.tally_count();
  }
  std::reverse(split.outer.begin(), split.outer.end());

  const double digits = 1 + static_cast<double>(part.buttons.size()) * std::log10(states) / 9;
  // Nanoseconds, as measured. With few outer groups, one factor of each product is short.
  const double product = split.outer.size() > part.pivots.size() + 2 ? digits * digits / 2 : 10 * digits;
  const double sweep = (inner + block) * (0.6 + members / 40) + 2 * members + 600 + product;
  const double seconds = (outer * sweep + inner * members * static_cast<double>(split.inner.size())) / 1e9;
  const unsigned threads = workers_for(watch, UINT64_MAX, seconds * 1e9);
  const double per_member =
      static_cast<double>(split.classes.sizes.size() + 4 * (split.outer.size() + 1) * threads) + inner + block;
  return {seconds / threads, members * per_member + listed * (100 + 4 * (states + digits)),
          [split = std::move(split), seconds](Watch& running) { return ClassCount(split, running).run(seconds); }};
}

}  // namespace lightsout
