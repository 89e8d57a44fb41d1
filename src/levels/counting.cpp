#include "levels/counting.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "levels/tallies.hpp"
#include "search/coset.hpp"

namespace lightsout {
namespace {

// Counting by breadth-first search, for a part with so many neutral sets that it has few cosets: few lights, many
// buttons. A coset is named by its member that is below every pivot, read as a number in mixed radix.

using Digits = std::vector<std::uint8_t>;

// How many values each column takes in a coset's name.
std::vector<int> radices_of(const Coset& part) {
  std::vector<int> radices(part.buttons.size(), part.patterns.states());
  for (const Pivot& pivot : part.pivots) radices[pivot.column] = pivot.value;
  return radices;
}

class Cosets {
 public:
  explicit Cosets(const Coset& part) : states_(part.patterns.states()) {
    const std::vector<int> radices = radices_of(part);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < radices.size(); ++column) {
      if (radices[column] == 1) continue;
      columns.push_back(column);
      places_.push_back({radices[column], size_, {}});
      size_ *= radices[column];
    }
    for (std::size_t place = 0; place < columns.size(); ++place) presses_.emplace_back(columns.size())[place] = 1;
    // A row is neutral, so its pivot's worth of presses does what minus the rest of the row does.
    for (std::size_t row = 0; row < part.pivots.size(); ++row) {
      Digits rest(columns.size());
      for (std::size_t i = 0; i < columns.size(); ++i) rest[i] = negated(part.patterns.at(row, columns[i]), states_);
      const auto place = std::lower_bound(columns.begin(), columns.end(), part.pivots[row].column) - columns.begin();
      (part.pivots[row].value == 1 ? presses_.emplace_back() : places_[place].carry) = std::move(rest);
    }
    digits_.resize(columns.size());
    std::unordered_set<std::size_t> seen{0};
    for (Digits& press : std::exchange(presses_, {})) {
      if (!seen.insert(after(press)).second) continue;
      from_solved_.push_back(after(press));
      presses_.push_back(std::move(press));
    }
  }

  std::size_t size() const { return size_; }
  std::size_t presses() const { return presses_.size(); }

  template <class Visit>
  void for_each_neighbour(std::size_t name, const Visit& visit) {
    if (states_ == 2) {
      for (const std::size_t press : from_solved_) visit(name ^ press);
      return;
    }
    for (std::size_t i = 0; i < places_.size(); ++i) digits_[i] = name / places_[i].value % places_[i].radix;
    for (const Digits& press : presses_) visit(after(press));
  }

 private:
  struct Place {
    int radix;
    std::size_t value;
    Digits carry;  // what the later places gain when this one reaches a radix below K
  };

  std::size_t after(const Digits& press) {
    sum_ = press;
    std::size_t name = 0;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Place& place = places_[i];
      int digit = sum_[i] + digits_[i];
      digit -= digit < states_ ? 0 : states_;
      if (place.radix != states_) {
        for (std::size_t j = i + 1; j < sum_.size(); ++j) {
          sum_[j] = (sum_[j] + digit / place.radix * place.carry[j]) % states_;
        }
        digit %= place.radix;
      }
      name += digit * place.value;
    }
    return name;
  }

  int states_;
  std::size_t size_ = 1;
  std::vector<Place> places_;
  std::vector<Digits> presses_;
  std::vector<std::size_t> from_solved_;
  Digits digits_;
  Digits sum_;
};

// A distance is at most the sum of a name's digits, which fits a byte for any number of cosets that the plan allows.
CountsByPar count_by_distance(Cosets cosets, Watch& watch) {
  constexpr std::uint8_t unseen = 255;
  std::vector<std::uint8_t> distances(cosets.size(), unseen);
  distances[0] = 0;
  CountsByPar counts{Natural(1)};
  Pace pace(watch);
  std::size_t seen = 1;
  for (std::uint8_t distance = 0; seen < cosets.size(); ++distance) {
    const std::size_t before = seen;
    for (std::size_t name = 0; name < cosets.size() && seen < cosets.size(); ++name) {
      pace.spend(distances[name] == distance ? 10 * cosets.presses() : 1);
      if (distances[name] != distance) continue;
      cosets.for_each_neighbour(name, [&](std::size_t next) {
        if (distances[next] != unseen) return;
        distances[next] = distance + 1;
        ++seen;
      });
    }
    counts.emplace_back(seen - before);
  }
  return counts;
}

}  // namespace

CountPlan plan_breadth_first(const Coset& part) {
  double cosets = 1;
  double places = 0;
  for (const int radix : radices_of(part)) {
    cosets *= radix;
    places += radix > 1 ? 1 : 0;
  }
  if (cosets > 4e9) return {INFINITY, INFINITY};
  const double step = part.patterns.states() == 2 ? 2 : 10 + 2 * places;
  return {cosets * (20 + static_cast<double>(part.buttons.size()) * step) / 1e9, cosets,
          [&part](Watch& watch) { return count_by_distance(Cosets(part), watch); }};
}

namespace {

// Counting by classes, for a part with few neutral sets. The work is the number of tallies (tallies.hpp) times the
// number of neutral sets, however many boards there are.
//
// The tallies of some groups are laid out side by side, a byte each, so that the loop over them vectorises. The other
// groups are walked one tally at a time.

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

  CountsByPar run(double seconds) {
    // The first few outer groups are fixed by the number of a unit of work.
    std::size_t fixed = 0;
    std::uint64_t units = 1;
    while (fixed < outer_tallies_.size() && units < 256) units *= outer_tallies_[fixed++].size();
    const unsigned threads = workers_for(watch_, units, seconds * 1e9);
    std::vector<CountsByPar> totals(threads);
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
    CountsByPar& total;
    Pace pace;
    std::vector<Weights> weights;  // of the outer groups above each depth
  };

  std::size_t members() const { return table_[0].size(); }

  static Natural& entry(CountsByPar& counts, std::size_t weight) {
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

namespace {

// The size of a list of counts, for estimates.
struct Extent {
  double terms;
  double digits;  // of nine decimal places
};

Extent extent_of(std::uint64_t heaviest, std::uint64_t buttons, int states) {
  return {static_cast<double>(heaviest) + 1, static_cast<double>(buttons) * std::log10(states) / 9};
}

CountsByPar multiply(const CountsByPar& a, const CountsByPar& b, std::uint64_t term_cost, Watch& watch) {
  CountsByPar product(a.size() + b.size() - 1);
  Pace pace(watch);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      product[i + j].add_product(a[i], b[j]);
      pace.spend(term_cost);
    }
  }
  return product;
}

CountPlan plan_part(const Coset& part, Watch& watch) {
  CountPlan by_class = plan_class_count(part, watch);
  CountPlan by_search = plan_breadth_first(part);
  const auto rank = [&](const CountPlan& plan) {
    return std::pair(plan.bytes > static_cast<double>(watch.memory()), plan.seconds);
  };
  return std::move(rank(by_class) <= rank(by_search) ? by_class : by_search);
}

}  // namespace

// These are the coefficients of P = f^n, for f = 1 + x + ... + x^(K - 1). From f P' = n f' P,
// w P[w] is the sum over 0 < j < K of ((n + 1) j - w) P[w - j].
CountsByPar press_set_counts(std::uint64_t buttons, int states, std::uint64_t most, Watch& watch) {
  CountsByPar counts{Natural(1)};
  Pace pace(watch);
  for (std::uint64_t weight = 1; weight <= most; ++weight) {
    Natural sum;
    Natural excess;
    for (std::uint64_t j = 1; j < static_cast<std::uint64_t>(states) && j <= weight; ++j) {
      const std::uint64_t gain = (buttons + 1) * j;
      (gain > weight ? sum : excess)
          .add_product(counts[weight - j], Natural(std::max(gain, weight) - std::min(gain, weight)));
      pace.spend(100 + weight);
    }
    (sum -= excess) /= weight;
    counts.push_back(std::move(sum));
  }
  return counts;
}

CountPlan plan_distribution(const NeutralSets& neutral, int solved_boards, Watch& watch) {
  const std::uint64_t heaviest_fixed = neutral.fixed_buttons * (neutral.states - 1);
  Extent whole = extent_of(heaviest_fixed, neutral.fixed_buttons, neutral.states);
  CountPlan total{.seconds = whole.terms * neutral.states * (50 + 3 * whole.digits) / 1e9};
  std::vector<std::pair<CountPlan, double>> steps;  // each with the cost of one product of terms
  for (const Coset& part : neutral.parts) {
    watch.check();
    CountPlan plan = plan_part(part, watch);
    if (!plan.run) return plan;
    const Extent extent = extent_of(par_bound(part), part.buttons.size(), neutral.states);
    const double term_cost = 20 + 2 * (1 + whole.digits) * (1 + extent.digits);
    total.seconds += plan.seconds + whole.terms * extent.terms * term_cost / 1e9;
    total.bytes = std::max(total.bytes, plan.bytes);
    whole = {whole.terms + extent.terms - 1, whole.digits + extent.digits};
    steps.emplace_back(std::move(plan), term_cost);
  }
  // The counts, and then their decimal text.
  total.bytes += whole.terms * (100 + 13 * whole.digits);
  total.seconds += whole.terms * whole.digits * 30 / 1e9;
  total.run = [&neutral, heaviest_fixed, solved_boards, steps = std::move(steps)](Watch& running) {
    CountsByPar counts = press_set_counts(neutral.fixed_buttons, neutral.states, heaviest_fixed, running);
    for (const auto& [plan, term_cost] : steps) {
      counts = multiply(counts, plan.run(running), static_cast<std::uint64_t>(term_cost), running);
    }
    for (Natural& count : counts) count *= solved_boards;
    return counts;
  };
  return total;
}

}  // namespace lightsout
