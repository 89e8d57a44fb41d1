#include "search/elimination/schedule.hpp"

#include <cstdint>
#include <iterator>
#include <numeric>
#include <queue>
#include <tuple>
#include <vector>

#include "algebra/key_set.hpp"
#include "runtime/memory.hpp"
#include "runtime/random.hpp"
#include "search/coset.hpp"
#include "search/tuning.hpp"

namespace lightsout::elimination {

Groups::Groups(const Coset& coset, Watch& watch) : coset_(coset), group_of_(column_classes(coset.patterns, watch)) {
  const int k = states();
  Pace pace(watch);
  for (std::uint32_t column = 0; column < group_of_.size(); ++column) {
    if (group_of_[column] == size()) {
      first_columns_.push_back(column);
      costs_.resize(size() * k);
    }
    const int presses = coset.solution.at(0, column);
    for (int shift = 0; shift < k; ++shift) {
      costs_[std::size_t{group_of_[column]} * k + shift] += coset.objective.cost(column, (presses + shift) % k, k);
    }
    pace.spend(4 * k);
  }
  for (auto table = costs_.begin(); table != costs_.end(); table += k) {
    const std::uint64_t cheapest = *std::min_element(table, table + k);
    base_cost_ += cheapest;
    std::for_each(table, table + k, [cheapest](std::uint64_t& cost) { cost -= cheapest; });
    most_cost_ += *std::max_element(table, table + k);
  }
  patterns_ = size() == group_of_.size() ? coset.patterns : select_columns(coset.patterns, first_columns_);
}

int Groups::shown(std::size_t group, int shift) const {
  return coset_.objective.shown((coset_.solution.at(0, first_columns_[group]) + shift) % states(), states());
}

Grid Groups::solution(const std::vector<std::uint8_t>& shifts) const {
  Grid presses(1, group_of_.size(), states());
  for (std::size_t column = 0; column < group_of_.size(); ++column) presses.set(0, column, shifts[group_of_[column]]);
  add_row(presses.words(0), coset_.solution.words(0), 1, states());
  return presses;
}

namespace {

// Something to be added: a group's cost, or a bucket's table.
struct Addend {
  Scope scope;
  std::uint32_t index;
  bool is_group;
};

Scope united(const Scope& a, const Scope& b) {
  Scope both;
  both.reserve(a.size() + b.size());
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
  return both;
}

class BucketMaker {
 public:
  BucketMaker(const Network& network, Watch& watch) : network_(network), pace_(watch) {}

  /// Makes a bucket, and returns its table. With `eliminates`, the first variable of the addends goes.
  std::optional<Addend> add_up(std::vector<Addend> addends, bool eliminates) {
    Bucket bucket;
    for (const Addend& addend : addends) bucket.scope = united(bucket.scope, addend.scope);
    pace_.spend(100 * addends.size());
    const double sums = entries(bucket.scope);
    if (sums > most_table_entries) return std::nullopt;
    // Below about 64 vectors, starting another bucket takes longer than it saves.
    if (sums >= 2048 && addends.size() > 2) addends = add_small_ones_first(std::move(addends), sums / 16);
    if (eliminates) {
      bucket.eliminated = bucket.scope.front();
      bucket.scope.erase(bucket.scope.begin());
    }
    bucket.entries = entries(bucket.scope);
    for (const Addend& addend : addends) (addend.is_group ? bucket.groups : bucket.inputs).push_back(addend.index);
    buckets_.push_back(bucket);
    return Addend{std::move(bucket.scope), static_cast<std::uint32_t>(buckets_.size() - 1), false};
  }

  // Whole branches one after another, so that few tables wait for their turn.
  std::vector<Bucket> in_depth_first_order() {
    std::vector<std::uint32_t> sizes(buckets_.size(), 1);
    for (std::size_t index = 0; index < buckets_.size(); ++index) {
      for (const std::uint32_t input : buckets_[index].inputs) sizes[index] += sizes[input];
    }
    std::vector<Bucket> ordered(buckets_.size());
    std::vector<std::uint32_t> places(buckets_.size(), buckets_.size() - 1);
    for (std::size_t index = buckets_.size(); index-- > 0;) {
      auto& inputs = buckets_[index].inputs;
      std::stable_sort(inputs.begin(), inputs.end(), [&](auto a, auto b) { return sizes[a] > sizes[b]; });
      std::uint32_t next = places[index] + 1 - sizes[index];
      for (std::uint32_t& input : inputs) {
        next += sizes[input];
        input = places[input] = next - 1;
      }
      ordered[places[index]] = std::move(buckets_[index]);
    }
    return ordered;
  }

 private:
  double entries(const Scope& scope) const {
    double product = 1;
    for (const std::uint32_t variable : scope) product *= network_.ranges[variable];
    return product;
  }

  // Each addend costs a pass over the whole table. Thirty buttons that each depend on a variable or two are better
  // added into two small tables first, which leaves two passes.
  std::vector<Addend> add_small_ones_first(std::vector<Addend> addends, double most_entries) {
    std::stable_sort(addends.begin(), addends.end(), [](const Addend& a, const Addend& b) {
      return std::lexicographical_compare(b.scope.rbegin(), b.scope.rend(), a.scope.rbegin(), a.scope.rend());
    });
    std::vector<Addend> result;
    std::vector<std::pair<Scope, std::vector<Addend>>> batches;
    for (Addend& addend : addends) {
      if (entries(addend.scope) > most_entries) {
        result.push_back(std::move(addend));
        continue;
      }
      // Only the latest few are tried, so that a bucket of very many addends takes linear time.
      auto batch = batches.end() - static_cast<std::ptrdiff_t>(std::min<std::size_t>(batches.size(), 8));
      while (batch != batches.end() && entries(united(batch->first, addend.scope)) > most_entries) ++batch;
      if (batch == batches.end()) batch = batches.emplace(batch);
      batch->first = united(batch->first, addend.scope);
      batch->second.push_back(std::move(addend));
    }
    for (auto& [scope, batch] : batches) {
      result.push_back(batch.size() == 1 ? std::move(batch[0]) : *add_up(std::move(batch), false));
    }
    return result;
  }

  const Network& network_;
  Pace pace_;
  std::vector<Bucket> buckets_;
};

}  // namespace

std::optional<std::vector<Bucket>> buckets_of(const Network& network, const Scope& fixed, Watch& watch) {
  // An addend waits for the first of its variables to be eliminated; with none, for the last bucket.
  const std::size_t variables = network.ranges.size();
  std::vector<std::vector<Addend>> waiting(variables + 1);
  const auto enqueue = [&](Addend addend) {
    waiting[addend.scope.empty() ? variables : addend.scope.front()].push_back(std::move(addend));
  };
  for (std::uint32_t group = 0; group < network.groups.size(); ++group) {
    Scope scope;
    for (const auto& dependence : network.groups[group]) {
      if (!std::binary_search(fixed.begin(), fixed.end(), dependence.variable)) scope.push_back(dependence.variable);
    }
    enqueue({std::move(scope), group, true});
  }
  BucketMaker maker(network, watch);
  for (std::size_t variable = 0; variable < variables; ++variable) {
    if (waiting[variable].empty()) continue;
    std::optional<Addend> table = maker.add_up(std::move(waiting[variable]), true);
    if (!table) return std::nullopt;
    enqueue(std::move(*table));
  }
  maker.add_up(std::move(waiting[variables]), false);
  return maker.in_depth_first_order();
}

namespace {

// Orders in which to sweep over the buttons so that few quiet patterns are under way at once. They are guesses from
// which buttons share lights: a poor one costs time, and never correctness.

/// Every column of a coset, once.
using Sweep = std::vector<std::uint32_t>;

class Sweeps {
 public:
  /// The coset's layout must have `lights_of`.
  Sweeps(const Coset& coset, Watch& watch);

  /// How many pairs of a button and a light there are. A sweep takes time in proportion.
  std::size_t links() const { return links_; }
  /// A column that is about as far from `from` as any: a corner of a grid, or an end of a strip.
  std::uint32_t far_from(std::uint32_t from) const { return outwards(from).back(); }

  /// By distance from `first`. On a grid, from a corner, these are the diagonals.
  Sweep outwards(std::uint32_t first) const;
  /// Each next button is the one that leaves the fewest lights half-finished; on a tie, the one that waited longest.
  Sweep fewest_open_lights(std::uint32_t first) const;
  /// Each next button shares the most lights with those before it. Where a press moves a whole row and column, that
  /// finishes one line first. It takes time in the square of the buttons.
  Sweep most_alike(std::uint32_t first) const;

 private:
  using Lists = std::vector<std::vector<std::uint32_t>>;

  /// Empties the lists that are far longer than most, and returns their owners.
  static std::vector<std::uint32_t> set_wide_aside(Lists& lists, Lists& reverse);

  Watch& watch_;
  Lists lights_;   // of each column
  Lists columns_;  // of each light
  std::size_t links_ = 0;
  Sweep wide_;  // columns that would make everything a neighbour of everything. Every sweep starts with them
};

// A sweep as it grows.
class Visited {
 public:
  Visited(std::size_t columns, const Sweep& start) : seen_(columns) {
    for (const std::uint32_t column : start) add(column);
  }

  bool has(std::uint32_t column) const { return seen_[column]; }
  bool complete() const { return sweep.size() == seen_.size(); }
  void add(std::uint32_t column) {
    if (!has(column)) sweep.push_back(column);
    seen_[column] = true;
  }
  /// Where to go on when nothing that is left touches the sweep.
  std::uint32_t any_left() {
    while (has(next_)) ++next_;
    return next_;
  }

  Sweep sweep;

 private:
  std::vector<bool> seen_;
  std::uint32_t next_ = 0;
};

Sweeps::Sweeps(const Coset& coset, Watch& watch) : watch_(watch), lights_(coset.buttons.size()) {
  KeySet numbers(1);
  Pace pace(watch);
  for (std::uint32_t column = 0; column < lights_.size(); ++column) {
    lights_[column] = coset.layout->lights_of(coset.buttons[column]);
    for (std::uint32_t& light : lights_[column]) {
      const Word key = light;
      light = static_cast<std::uint32_t>(numbers.insert({&key, 1}).first);
      columns_.resize(numbers.size());
      columns_[light].push_back(column);
    }
    links_ += lights_[column].size();
    pace.spend(64 * (1 + lights_[column].size()));
  }
  wide_ = set_wide_aside(lights_, columns_);
  set_wide_aside(columns_, lights_);
}

std::vector<std::uint32_t> Sweeps::set_wide_aside(Lists& lists, Lists& reverse) {
  if (lists.empty()) return {};
  std::vector<std::size_t> sizes;
  sizes.reserve(lists.size());
  for (const auto& list : lists) sizes.push_back(list.size());
  const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
  std::nth_element(sizes.begin(), middle, sizes.end());
  // A king's nine lights beside single lights are still local; a line across the board is not.
  const std::size_t widest = std::max<std::size_t>(4 * *middle, 9);

  std::vector<std::uint32_t> wide;
  for (std::uint32_t owner = 0; owner < lists.size(); ++owner) {
    if (lists[owner].size() <= widest) continue;
    wide.push_back(owner);
    lists[owner].clear();
  }
  for (auto& owners : reverse) std::erase_if(owners, [&](std::uint32_t owner) { return lists[owner].empty(); });
  return wide;
}

Sweep Sweeps::outwards(std::uint32_t first) const {
  Visited visited(lights_.size(), wide_);
  std::vector<bool> reached(columns_.size());
  visited.add(first);
  for (std::size_t next = 0; !visited.complete(); ++next) {
    if (next == visited.sweep.size()) visited.add(visited.any_left());
    for (const std::uint32_t light : lights_[visited.sweep[next]]) {
      if (reached[light]) continue;
      reached[light] = true;
      for (const std::uint32_t column : columns_[light]) visited.add(column);
    }
  }
  watch_.check();
  return std::move(visited.sweep);
}

Sweep Sweeps::fewest_open_lights(std::uint32_t first) const {
  // For each column, the lights that it would open, less those that it would finish.
  std::vector<int> opens(lights_.size());
  std::vector<std::size_t> left(columns_.size());
  for (std::size_t light = 0; light < columns_.size(); ++light) {
    left[light] = columns_[light].size();
    for (const std::uint32_t column : columns_[light]) opens[column] += left[light] > 1 ? 1 : 0;
  }
  using Candidate = std::tuple<int, std::size_t, std::uint32_t>;  // opens, since when, column
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  std::vector<std::size_t> since(lights_.size(), SIZE_MAX);
  candidates.emplace(0, 0, first);

  Visited visited(lights_.size(), wide_);
  Pace pace(watch_);
  while (!visited.complete()) {
    if (candidates.empty()) candidates.emplace(0, 0, visited.any_left());
    const std::uint32_t chosen = std::get<2>(candidates.top());
    candidates.pop();
    if (visited.has(chosen)) continue;
    visited.add(chosen);
    for (const std::uint32_t light : lights_[chosen]) {
      const bool opened = left[light]-- == columns_[light].size();
      const int gain = (opened ? 1 : 0) + (left[light] == 1 ? 1 : 0);
      if (gain == 0) continue;
      for (const std::uint32_t column : columns_[light]) {
        since[column] = std::min(since[column], visited.sweep.size());
        if (!visited.has(column)) candidates.emplace(opens[column] -= gain, since[column], column);
      }
      pace.spend(64 * columns_[light].size());
    }
  }
  return std::move(visited.sweep);
}

Sweep Sweeps::most_alike(std::uint32_t first) const {
  constexpr std::int64_t taken = INT64_MIN;
  std::vector<std::int64_t> shared(lights_.size());
  for (const std::uint32_t column : wide_) shared[column] = taken;
  Visited visited(lights_.size(), wide_);
  Pace pace(watch_);
  for (std::uint32_t chosen = first; !visited.complete();) {
    visited.add(chosen);
    shared[chosen] = taken;
    for (const std::uint32_t light : lights_[chosen]) {
      for (const std::uint32_t column : columns_[light]) ++shared[column];
      pace.spend(columns_[light].size());
    }
    chosen = static_cast<std::uint32_t>(std::max_element(shared.begin(), shared.end()) - shared.begin());
    pace.spend(shared.size());
  }
  return std::move(visited.sweep);
}

// Estimates always assume the widest vectors, so that the schedule is the same on every processor.
constexpr double widest_vector_bytes = 64;

// How much longer the work takes when this much memory is in use at once: past the second-level cache, or past all.
double slowdown(double bytes) { return bytes <= 512 << 10 ? 1 : bytes <= 8 << 20 ? 1.5 : 3; }

double padded(const Bucket& bucket, std::size_t entry_bytes) {
  const double lanes = widest_vector_bytes / static_cast<double>(entry_bytes);
  return (std::ceil(bucket.entries / lanes) + 1) * lanes;
}

// Two stacks that grow towards each other. A bucket takes its inputs off one, and puts its table on the other.
Placement place_fleeting(const Schedule& schedule) {
  const std::vector<Bucket>& buckets = schedule.buckets;
  std::vector<int> sides(buckets.size());
  for (std::size_t index = buckets.size(); index-- > 0;) {
    for (const std::uint32_t input : buckets[index].inputs) sides[input] = 1 - sides[index];
  }
  Placement placement;
  double heights[2] = {0, 0};
  for (std::size_t index = 0; index < buckets.size(); ++index) {
    const double below = heights[sides[index]];
    heights[sides[index]] += padded(buckets[index], schedule.entry_bytes);
    placement.starts.push_back(sides[index] == 0 ? below : heights[1]);
    placement.entries = std::max(placement.entries, heights[0] + heights[1]);
    for (const std::uint32_t input : buckets[index].inputs) {
      heights[sides[input]] -= padded(buckets[input], schedule.entry_bytes);
    }
  }
  for (std::size_t index = 0; index < buckets.size(); ++index) {
    if (sides[index] == 1) placement.starts[index] = placement.entries - placement.starts[index];
  }
  return placement;
}

// With n tables of one size, stretches of the square root of n need the least memory. They are made longer, up to
// `spare` entries, where that saves running anything twice.
void place_kept(Schedule& schedule, double spare) {
  const std::vector<Bucket>& buckets = schedule.buckets;
  double total = 0;
  double largest = 0;
  for (const Bucket& bucket : buckets) {
    total += padded(bucket, schedule.entry_bytes);
    largest = std::max(largest, padded(bucket, schedule.entry_bytes));
  }
  const double room = total <= spare ? total : std::sqrt(total * largest);
  std::vector<bool> passed_on(buckets.size());
  schedule.stretch_starts = {0};
  double filled = 0;
  for (std::size_t index = 0; index < buckets.size(); ++index) {
    filled += padded(buckets[index], schedule.entry_bytes);
    if (filled > room) {
      schedule.stretch_starts.push_back(index);
      filled = padded(buckets[index], schedule.entry_bytes);
    }
    for (const std::uint32_t input : buckets[index].inputs) passed_on[input] = input < schedule.stretch_starts.back();
  }

  Placement& placement = schedule.kept = {std::vector<double>(buckets.size()), 0};
  for (std::size_t index = 0; index < buckets.size(); ++index) {
    if (!passed_on[index]) continue;
    placement.starts[index] = placement.entries;
    placement.entries += padded(buckets[index], schedule.entry_bytes);
  }
  const double shared_start = placement.entries;
  double next = 0;
  for (std::size_t index = 0; index < buckets.size(); ++index) {
    if (std::binary_search(schedule.stretch_starts.begin(), schedule.stretch_starts.end(), index)) next = shared_start;
    if (passed_on[index]) continue;
    placement.starts[index] = next;
    next += padded(buckets[index], schedule.entry_bytes);
    placement.entries = std::max(placement.entries, next);
  }
}

void place_and_time(Schedule& schedule, double memory) {
  const auto entry_bytes = static_cast<double>(schedule.entry_bytes);
  schedule.fleeting = place_fleeting(schedule);
  place_kept(schedule, std::min(32e6, memory / 4) / entry_bytes);
  const double fleeting_bytes = schedule.fleeting.entries * entry_bytes;
  const double kept_bytes = schedule.kept.entries * entry_bytes;
  schedule.bytes = std::max(fleeting_bytes, kept_bytes);

  const double once = nanoseconds_in_cache(schedule.network, schedule.buckets, schedule.entry_bytes);
  const double with_presses = once * slowdown(kept_bytes) * (schedule.stretch_starts.size() > 1 ? 2 : 1);
  schedule.nanoseconds = kept_bytes * tuning.elimination.fresh_byte + with_presses;
  if (schedule.fixed.empty()) return;
  // The presses are found again for each setting that beats those before it, which a few do.
  schedule.nanoseconds += schedule.settings * once * slowdown(fleeting_bytes) + with_presses;
}

// The variable whose fixing saves the most work in one run. Ties go to the one that is eliminated last.
std::optional<std::uint32_t> busiest_variable(const Schedule& schedule) {
  std::vector<double> work(schedule.network.ranges.size());
  for (const Bucket& bucket : schedule.buckets) {
    const double sums = bucket.entries * bucket.values(schedule.network);
    for (const std::uint32_t variable : bucket.scope) work[variable] += sums;
  }
  const auto busiest = std::max_element(work.rbegin(), work.rend());
  if (busiest == work.rend() || *busiest == 0) return std::nullopt;
  return static_cast<std::uint32_t>(work.rend() - busiest - 1);
}

}  // namespace

double nanoseconds_in_cache(const Network& network, const std::vector<Bucket>& buckets, std::size_t entry_bytes) {
  double nanoseconds = 0;
  for (const Bucket& bucket : buckets) {
    double lanes = 1;
    for (std::size_t place = bucket.scope.size(); place-- > 0;) {
      const double wider = lanes * network.ranges[bucket.scope[place]];
      if (wider * static_cast<double>(entry_bytes) > widest_vector_bytes) break;
      lanes = wider;
    }
    const auto addends = static_cast<double>(bucket.groups.size() + bucket.inputs.size());
    const double vectors = std::max(4.0, bucket.entries / lanes) * (1 + bucket.values(network) * addends);
    nanoseconds +=
        tuning.elimination.bucket + tuning.elimination.addend * addends + tuning.elimination.vector * vectors;
  }
  return nanoseconds;
}

Schedule schedule_for(const Network& network, std::size_t entry_bytes, double memory, Watch& watch) {
  Schedule best;
  Schedule trial{.network = network, .entry_bytes = entry_bytes};
  while (trial.settings < most_table_entries) {
    auto buckets = buckets_of(network, trial.fixed, watch);
    if (!buckets) break;
    trial.buckets = std::move(*buckets);
    place_and_time(trial, memory);
    if (trial.bytes <= memory && trial.nanoseconds < best.nanoseconds) best = trial;
    // Even in the cache the work only grows from here; and a short run is not worth more planning.
    const double at_least = trial.settings * nanoseconds_in_cache(network, trial.buckets, entry_bytes);
    if (at_least > best.nanoseconds || best.nanoseconds < 2000 * static_cast<double>(network.groups.size())) break;
    const auto variable = busiest_variable(trial);
    if (!variable) break;
    trial.fixed.insert(std::lower_bound(trial.fixed.begin(), trial.fixed.end(), *variable), *variable);
    trial.settings *= network.ranges[*variable];
  }
  return best;
}

namespace {

class Planner {
 public:
  Planner(const Coset& coset, const Groups& groups, double budget, Watch& watch)
      : coset_(coset),
        groups_(groups),
        budget_(budget),
        watch_(watch),
        entry_bytes_(groups.most_cost() <= UINT16_MAX   ? 2
                     : groups.most_cost() <= UINT32_MAX ? 4
                                                        : 8) {}

  Schedule run(double too_long) {
    Sweep as_numbered(coset_.buttons.size());
    std::iota(as_numbered.begin(), as_numbered.end(), 0);
    if (coset_.layout != nullptr && coset_.layout->lights_of) {
      try_sweeps_by_lights(as_numbered);
    } else {
      try_sweep(as_numbered);
    }
    // Where no sweep is narrow, as on a tree, thin generators may still be.
    if (!best_ && narrowest_ && worth_more()) try_thinning(*narrowest_, INFINITY);
    refine();
    // Fitting a wide order into the memory can take far longer than finding it did, and only makes it slower.
    if (best_nanoseconds_ >= too_long) return {};
    return schedule_for(*best_, entry_bytes_, static_cast<double>(watch_.memory()) / 2, watch_);
  }

 private:
  // A quarter of the time that the best schedule would take is the most that could pay.
  double allowance() const { return std::min(budget_, best_nanoseconds_ / 4) - spent_; }
  bool worth_more() const { return allowance() > 0; }

  void try_sweeps_by_lights(const Sweep& as_numbered) {
    const Sweeps sweeps(coset_, watch_);
    const auto columns = static_cast<double>(as_numbered.size());
    const double sweep_nanoseconds = 100 * static_cast<double>(sweeps.links());
    const auto attempt = [&](const auto& make_sweep) {
      if (!worth_more()) return;
      spent_ += sweep_nanoseconds;
      try_sweep(make_sweep());
    };
    const std::uint32_t corner = sweeps.far_from(sweeps.far_from(0));
    attempt([&] { return sweeps.fewest_open_lights(corner); });
    attempt([&] { return as_numbered; });
    attempt([&] { return sweeps.outwards(corner); });
    if (columns * columns < allowance() / 8) attempt([&] { return sweeps.most_alike(corner); });
    refine();
    // Another start gains a few bits at most.
    Random random(1);
    for (int tries = 0; tries < 16 && best_nanoseconds_ < 1e4 * std::max(budget_, 1e9); ++tries) {
      const auto start = static_cast<std::uint32_t>(random.below(as_numbered.size()));
      attempt([&] { return sweeps.fewest_open_lights(tries % 2 == 0 ? sweeps.far_from(start) : start); });
    }
  }

  // The order in which the best network adds its groups is a sweep too, and may have better generators.
  void refine() {
    for (double before = INFINITY; best_nanoseconds_ < 0.9 * before && worth_more();) {
      before = best_nanoseconds_;
      const auto first_variable = [&](std::uint32_t group) {
        return best_->groups[group].empty() ? 0 : best_->groups[group].front().variable;
      };
      std::vector<std::uint32_t> sweep(groups_.size());
      std::iota(sweep.begin(), sweep.end(), 0);
      std::stable_sort(sweep.begin(), sweep.end(),
                       [&](auto a, auto b) { return first_variable(a) < first_variable(b); });
      try_groups_in(std::move(sweep));
    }
  }

  void try_sweep(const Sweep& columns) {
    std::vector<std::uint32_t> sweep;
    std::vector<bool> seen(groups_.size());
    for (const std::uint32_t column : columns) {
      if (!seen[groups_.of(column)]) sweep.push_back(groups_.of(column));
      seen[groups_.of(column)] = true;
    }
    try_groups_in(std::move(sweep));
  }

  void try_groups_in(std::vector<std::uint32_t> sweep) {
    spent_ += sweep_cost(groups_.patterns());
    Generators generators = shortest_spans(groups_.patterns(), std::move(sweep), watch_);
    const double width = generators.width();
    if (width <= tuning.elimination.widest_useful_sweep) {
      try_orders(generators);
      // First without letting a short span grow, which keeps the rows of a board apart from its columns.
      if (worth_more()) try_thinning(generators, 1.25);
      if (worth_more()) try_thinning(generators, INFINITY);
    } else if (!narrowest_ || width < narrowest_->width()) {
      narrowest_ = std::move(generators);
    }
  }

  void try_thinning(Generators& generators, double growth) {
    spent_ += thin_out(generators, growth, allowance() / 2, watch_);
    try_orders(generators);
  }

  void try_orders(const Generators& generators) {
    const std::optional<Network> network = network_of(generators, watch_);
    if (!network) return;
    double dependences = 0;
    for (const auto& group : network->groups) dependences += static_cast<double>(group.size());
    const auto variables = static_cast<double>(network->ranges.size());
    const auto consider = [&](const VariableOrder& order) {
      spent_ += 300 * (variables + static_cast<double>(groups_.size())) + 30 * dependences;
      Network ordered = renumbered(*network, order);
      const auto buckets = buckets_of(ordered, {}, watch_);
      const double nanoseconds = buckets ? nanoseconds_in_cache(ordered, *buckets, entry_bytes_) : INFINITY;
      if (nanoseconds >= best_nanoseconds_) return;
      best_nanoseconds_ = nanoseconds;
      best_ = std::move(ordered);
    };
    consider(along_sweep(generators, false));
    if (worth_more()) consider(along_sweep(generators, true));
    if (!worth_more()) return;
    spent_ += variables * (5000 + variables / 4);
    if (const auto order = least_fill(*network, watch_)) consider(*order);
  }

  const Coset& coset_;
  const Groups& groups_;
  const double budget_;
  Watch& watch_;
  const std::size_t entry_bytes_;
  double spent_ = 0;
  std::optional<Generators> narrowest_;
  std::optional<Network> best_;
  double best_nanoseconds_ = INFINITY;
};

}  // namespace

double sweep_cost(const Grid& patterns) {
  const auto rows = static_cast<double>(patterns.rows());
  const auto columns = static_cast<double>(patterns.columns());
  // An echelon form, and moving every cell once.
  const double row_bytes = grid_bytes(1, patterns.columns(), patterns.states());
  return rows * rows * (8 + row_bytes / (patterns.states() == 2 ? 256 : 64)) + (rows + 50) * columns;
}

Schedule plan_elimination(const Coset& coset, const Groups& groups, double budget, Watch& watch, double too_long) {
  return Planner(coset, groups, budget, watch).run(too_long);
}

}  // namespace lightsout::elimination
