#include "search/elimination/tables.hpp"

#include <bit>
#include <cstring>

#include "algebra/key_set.hpp"
#include "runtime/expect.hpp"
#include "search/scan/tally.hpp"
#include "simd/kernels.hpp"

namespace lightsout::elimination {
namespace {

using Strides = Recipes::Strides;

// Enough that starting a call costs little beside it, and few enough that the offsets stay in the first-level cache.
constexpr std::size_t most_blocks_a_call = 256;

// These give a stride for each of `digits`, and 0 for one that the addend does not depend on.
Strides group_strides(const std::vector<Network::Dependence>& group, const Scope& digits) {
  Strides strides(digits.size());
  for (const auto& [variable, presses] : group) {
    const auto digit = std::lower_bound(digits.begin(), digits.end(), variable);
    if (digit != digits.end() && *digit == variable) strides[digit - digits.begin()] = presses;
  }
  return strides;
}

Strides table_strides(const Scope& scope, const Scope& digits, const std::vector<int>& ranges) {
  Strides strides(digits.size());
  std::size_t stride = 1;
  for (auto variable = scope.rbegin(); variable != scope.rend(); stride *= ranges[*variable++]) {
    strides[std::lower_bound(digits.begin(), digits.end(), *variable) - digits.begin()] = stride;
  }
  return strides;
}

// Some neighbouring digits of a bucket.
struct Digits {
  std::size_t first;
  std::size_t end;
  std::size_t settings = 1;

  // As many as have at most `most` settings, going up from `end`.
  static Digits below(std::size_t end, std::size_t most, std::size_t highest, const std::vector<int>& ranges) {
    Digits digits{end, end};
    while (digits.first > highest && digits.settings * ranges[digits.first - 1] <= most) {
      digits.settings *= ranges[--digits.first];
    }
    return digits;
  }

  // For each of their settings, the sum of value times stride.
  std::vector<std::size_t> places(const Strides& strides, const std::vector<int>& ranges) const {
    std::vector<std::size_t> sums{0};
    sums.reserve(settings);
    for (std::size_t digit = end; digit-- > first;) {
      const std::size_t more = sums.size() * (ranges[digit] - 1);
      for (std::size_t i = 0; i < more; ++i) sums.push_back(sums[i] + strides[digit]);
    }
    return sums;
  }
};

void append_entry(std::vector<std::byte>& entries, std::uint64_t value, std::size_t entry_bytes) {
  entries.resize(entries.size() + entry_bytes);
  std::memcpy(&entries[entries.size() - entry_bytes], &value, entry_bytes);  // the lowest bytes come first
}

}  // namespace

Recipes::Recipes(const Schedule& to_run, const Groups& costs, Watch& watch)
    : schedule(to_run), groups(costs), lanes(kernels().vector_bytes / to_run.entry_bytes) {
  Pace pace(watch);
  std::uint64_t bytes = 0;
  recipes_.reserve(schedule.buckets.size());
  for (const Bucket& bucket : schedule.buckets) {
    const Recipe& recipe = recipes_.emplace_back(recipe_for(bucket));
    const std::size_t size = 4 * recipe.offsets.size() + recipe.spreads.size() + recipe.group_costs.size();
    bytes += size;
    if (bytes > watch.memory() / 4) throw OutOfRoom{};
    pace.spend(size);
  }
}

Recipes::Recipe Recipes::recipe_for(const Bucket& bucket) const {
  const Network& network = schedule.network;
  const auto states = static_cast<std::size_t>(groups.states());
  // Digit 0 is the eliminated variable. A bucket that has none gets a stand-in with one value.
  Scope digits = bucket.scope;
  if (bucket.eliminated) digits.insert(digits.begin(), *bucket.eliminated);
  std::vector<int> ranges{bucket.values(network)};
  for (const std::uint32_t variable : bucket.scope) ranges.push_back(network.ranges[variable]);
  const auto with_digit_zero = [&](Strides strides) {
    if (!bucket.eliminated) strides.insert(strides.begin(), 0);
    return strides;
  };
  const Digits in_lanes = Digits::below(ranges.size(), lanes, 1, ranges);
  const Digits in_blocks = Digits::below(in_lanes.first, most_blocks_a_call, 1, ranges);

  Recipe recipe{};
  recipe.outer_digits = in_blocks.first - 1;
  recipe.blocks = in_blocks.settings;
  recipe.block_entries = in_lanes.settings;
  const auto add_places = [&](const Strides& strides, bool is_group) {
    recipe.strides.insert(recipe.strides.end(), strides.begin(), strides.begin() + in_blocks.first);
    for (const std::size_t place : in_blocks.places(strides, ranges)) {
      recipe.offsets.push_back(is_group ? place % states * lanes : place);
    }
    while (recipe.offsets.size() % LeastSumJob::blocks_at_once != 0) recipe.offsets.push_back(0);
    std::vector<std::size_t> by_lane = in_lanes.places(strides, ranges);
    by_lane.resize(lanes);
    for (const std::size_t place : by_lane) append_entry(recipe.spreads, place, schedule.entry_bytes);
    return by_lane;
  };

  for (const std::uint32_t group : bucket.groups) {
    const auto lane_shifts = add_places(with_digit_zero(group_strides(network.groups[group], digits)), true);
    for (std::size_t shift = 0; shift < 2 * states; ++shift) {
      for (const std::size_t lane_shift : lane_shifts) {
        const std::uint64_t cost = groups.cost(group, static_cast<int>((shift + lane_shift) % states));
        append_entry(recipe.group_costs, cost, schedule.entry_bytes);
      }
    }
  }
  for (const bool straight : {true, false}) {
    for (const std::uint32_t input : bucket.inputs) {
      const Strides strides = with_digit_zero(table_strides(schedule.buckets[input].scope, digits, network.ranges));
      if (straight != (std::count(strides.begin() + in_lanes.first, strides.end(), 0) == 0)) continue;
      add_places(strides, false);
      recipe.tables.push_back(input);
    }
    if (straight) recipe.straight_addends = bucket.groups.size() + recipe.tables.size();
  }
  return recipe;
}

namespace {

constexpr std::size_t cache_line = 64;

std::uint64_t read_entry(const std::byte* table, std::size_t number, std::size_t entry_bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, table + number * entry_bytes, entry_bytes);
  return value;
}

}  // namespace

Tables::Tables(const Recipes& recipes, bool threaded, Watch& watch)
    : recipes_(recipes),
      schedule_(recipes.schedule),
      threaded_(threaded),
      watch_(watch),
      pace_(watch),
      memory_((static_cast<std::size_t>(schedule_.bytes) + cache_line) / sizeof(Word)),
      aligned_(reinterpret_cast<std::byte*>(memory_.data()) +
               (0 - reinterpret_cast<std::uintptr_t>(memory_.data())) % cache_line),
      values_(schedule_.network.ranges.size()),
      fixed_shifts_(recipes.groups.size()),
      pressed_(schedule_.fixed.size()) {
  const Scope& fixed = schedule_.fixed;
  for (std::uint32_t group = 0; group < fixed_shifts_.size(); ++group) {
    for (const auto& [variable, presses] : schedule_.network.groups[group]) {
      const auto place = std::lower_bound(fixed.begin(), fixed.end(), variable);
      if (place != fixed.end() && *place == variable) pressed_[place - fixed.begin()].emplace_back(group, presses);
    }
  }
}

void Tables::fix(std::uint64_t setting) {
  const int states = recipes_.groups.states();
  for (std::size_t digit = 0; digit < schedule_.fixed.size(); ++digit) {
    const int range = schedule_.network.ranges[schedule_.fixed[digit]];
    const auto value = static_cast<int>(setting % range);
    setting /= range;
    const int change = value - std::exchange(values_[schedule_.fixed[digit]], value);
    if (change == 0) continue;
    for (const auto& [group, presses] : pressed_[digit]) {
      fixed_shifts_[group] = (fixed_shifts_[group] + (change + states) * presses) % states;
    }
  }
}

std::uint64_t Tables::least_cost() {
  for (std::size_t bucket = 0; bucket < schedule_.buckets.size(); ++bucket) fill(bucket, schedule_.fleeting);
  return read_entry(table(schedule_.buckets.size() - 1, schedule_.fleeting), 0, schedule_.entry_bytes);
}

void Tables::fill_stretch(std::size_t stretch) {
  const auto& starts = schedule_.stretch_starts;
  const std::size_t end = stretch + 1 < starts.size() ? starts[stretch + 1] : schedule_.buckets.size();
  for (std::size_t bucket = starts[stretch]; bucket < end; ++bucket) fill(bucket, schedule_.kept);
}

std::size_t Tables::entry_number(std::size_t bucket, const std::vector<int>& values) const {
  std::size_t number = 0;
  for (const std::uint32_t variable : schedule_.buckets[bucket].scope) {
    number = number * schedule_.network.ranges[variable] + values[variable];
  }
  return number;
}

std::uint64_t Tables::entry(std::size_t bucket, std::size_t number) const {
  return read_entry(table(bucket, schedule_.kept), number, schedule_.entry_bytes);
}

int Tables::shift_of(std::size_t group, const std::vector<int>& values) const {
  int shift = 0;
  for (const auto& [variable, presses] : schedule_.network.groups[group]) shift += presses * values[variable];
  return shift % recipes_.groups.states();
}

std::byte* Tables::table(std::size_t bucket, const Placement& placement) const {
  return aligned_ + static_cast<std::size_t>(placement.starts[bucket]) * schedule_.entry_bytes;
}

void Tables::fill(std::size_t bucket, const Placement& placement) {
  const Recipes::Recipe& recipe = recipes_[bucket];
  const auto entries = static_cast<std::size_t>(schedule_.buckets[bucket].entries);
  const std::size_t calls = entries / (recipe.blocks * recipe.block_entries);
  const std::size_t work = entries / recipe.block_entries * (recipe.strides.size() / (1 + recipe.outer_digits) + 1);
  constexpr std::size_t calls_a_unit = 64;
  if (calls <= calls_a_unit) {
    fill_calls(bucket, placement, 0, calls, scratch_);
    pace_.spend(100 + work);
    return;
  }
  const std::size_t units = (calls + calls_a_unit - 1) / calls_a_unit;
  // Starting a thread takes about 50 microseconds, a twentieth of what workers_for() asks of it.
  const unsigned workers = threaded_ ? workers_for(watch_, units, 8 * static_cast<double>(work)) : 1;
  parallel_for(watch_, workers, units, [&](std::uint64_t unit, unsigned /*worker*/) {
    Scratch scratch;
    const auto first = static_cast<std::size_t>(unit) * calls_a_unit;
    fill_calls(bucket, placement, first, std::min(calls, first + calls_a_unit), scratch);
  });
}

void Tables::fill_calls(std::size_t bucket, const Placement& placement, std::size_t first, std::size_t end,
                        Scratch& scratch) {
  const Bucket& plan = schedule_.buckets[bucket];
  const Recipes::Recipe& recipe = recipes_[bucket];
  const std::size_t entry_bytes = schedule_.entry_bytes;
  const std::size_t vector_bytes = recipes_.lanes * entry_bytes;
  const auto states = static_cast<std::uint32_t>(recipes_.groups.states());
  const std::size_t groups = plan.groups.size();
  const std::size_t addends = groups + recipe.tables.size();
  const std::size_t digits = 1 + recipe.outer_digits;
  const auto values = static_cast<std::size_t>(plan.values(schedule_.network));
  if (scratch.places.size() < addends) scratch.places.resize(addends);
  if (scratch.starts.size() < values * addends) scratch.starts.resize(values * addends);
  LeastSumJob job{nullptr,
                  recipe.blocks,
                  recipe.block_entries,
                  values,
                  addends,
                  recipe.straight_addends,
                  scratch.starts.data(),
                  recipe.offsets.data(),
                  recipe.spreads.data()};
  const auto least_sum = kernels().least_sum[std::countr_zero(entry_bytes) - 1];

  for (std::size_t call = first; call < end; ++call) {
    std::size_t* const places = scratch.places.data();
    for (std::size_t addend = 0; addend < addends; ++addend) {
      places[addend] = addend < groups ? fixed_shifts_[plan.groups[addend]] : 0;
    }
    for (std::size_t digit = recipe.outer_digits, rest = call; rest != 0; --digit) {
      const std::size_t range = schedule_.network.ranges[plan.scope[digit - 1]];
      const std::size_t value = rest % range;
      rest /= range;
      for (std::size_t addend = 0; addend < addends; ++addend) {
        places[addend] += value * recipe.strides[addend * digits + digit];
      }
    }
    for (std::size_t addend = 0; addend < groups; ++addend) {
      const std::byte* costs = &recipe.group_costs[addend * 2 * states * vector_bytes];
      std::size_t shift = call == 0 ? places[addend] : static_cast<std::uint32_t>(places[addend]) % states;
      for (std::size_t value = 0; value < values; ++value) {
        scratch.starts[value * addends + addend] = costs + shift * vector_bytes;
        shift += recipe.strides[addend * digits];
        shift -= shift >= states ? states : 0;
      }
    }
    for (std::size_t addend = groups; addend < addends; ++addend) {
      const std::byte* input = table(recipe.tables[addend - groups], placement);
      for (std::size_t value = 0; value < values; ++value) {
        const std::size_t place = places[addend] + value * recipe.strides[addend * digits];
        scratch.starts[value * addends + addend] = input + place * entry_bytes;
      }
    }
    job.out = table(bucket, placement) + call * recipe.blocks * recipe.block_entries * entry_bytes;
    least_sum(job);
  }
}

namespace {

class Tracer {
 public:
  Tracer(Tables& tables, const Recipes& recipes, std::optional<std::uint64_t> slack, double memory, Watch& watch)
      : tables_(tables),
        recipes_(recipes),
        schedule_(recipes.schedule),
        slack_(slack),
        memory_(memory),
        pace_(watch),
        found_{schedule_.buckets},
        waiting_(schedule_.buckets.size()),
        values_(tables.fixed_values()) {}

  Choices run() {
    const auto& starts = schedule_.stretch_starts;
    for (std::size_t stretch = 0; stretch < starts.size(); ++stretch) tables_.fill_stretch(stretch);
    std::size_t bucket = schedule_.buckets.size();
    found_.least_cost = tables_.entry(bucket - 1, 0);
    reach(bucket - 1, 0, 0);
    for (std::size_t stretch = starts.size(); stretch-- > 0;) {
      if (stretch + 1 < starts.size()) tables_.fill_stretch(stretch);
      for (; bucket > starts[stretch]; --bucket) {
        for (const std::uint32_t entry : std::exchange(waiting_[bucket - 1], {})) add_choices(entry);
      }
    }
    return std::move(found_);
  }

 private:
  std::uint32_t reach(std::size_t bucket, std::size_t number, std::uint64_t regret) {
    const Word key[] = {bucket, number};
    const auto [entry, fresh] = numbers_.insert(key);
    if (fresh) {
      found_.entries.push_back({static_cast<std::uint32_t>(bucket), number, regret});
      waiting_[bucket].push_back(entry);
    }
    found_.entries[entry].regret = std::min(found_.entries[entry].regret, regret);
    return static_cast<std::uint32_t>(entry);
  }

  // One sum of an entry, worked out again in plain code.
  std::uint64_t sum(const Bucket& bucket) const {
    std::uint64_t total = 0;
    for (const auto group : bucket.groups) total += recipes_.groups.cost(group, tables_.shift_of(group, values_));
    for (const auto input : bucket.inputs) total += tables_.entry(input, tables_.entry_number(input, values_));
    return total;
  }

  void add_choices(std::uint32_t index) {
    const Choices::Entry entry = found_.entries[index];
    const Bucket& bucket = schedule_.buckets[entry.bucket];
    std::size_t rest = entry.number;
    for (std::size_t place = bucket.scope.size(); place-- > 0;) {
      const auto variable = bucket.scope[place];
      values_[variable] = static_cast<int>(rest % schedule_.network.ranges[variable]);
      rest /= schedule_.network.ranges[variable];
    }
    const std::uint64_t least = tables_.entry(entry.bucket, entry.number);
    bool attained = false;
    found_.entries[index].first_choice = found_.choices.size();
    for (int value = 0; value < bucket.values(schedule_.network) && (slack_ || !attained); ++value) {
      if (bucket.eliminated) values_[*bucket.eliminated] = value;
      const std::uint64_t cost = sum(bucket);
      expect(cost >= least, "no sum below its table's entry");
      attained |= cost == least;
      const std::uint64_t regret = entry.regret + cost - least;
      if (regret > slack_.value_or(0)) continue;
      found_.choices.push_back({index, cost - least, found_.inputs.size(), found_.shifts.size()});
      for (const auto group : bucket.groups) found_.shifts.push_back(tables_.shift_of(group, values_));
      for (const auto input : bucket.inputs) {
        found_.inputs.push_back(reach(input, tables_.entry_number(input, values_), regret));
      }
    }
    expect(attained, "a sum equal to its table's entry");
    found_.entries[index].end_choice = found_.choices.size();
    pace_.spend(100 * (1 + bucket.groups.size() + bucket.inputs.size()));
    // With room for the vectors to grow, and for what counting and listing add.
    const std::size_t bytes = 128 * found_.choices.size() + 16 * found_.inputs.size() + 2 * found_.shifts.size();
    if (slack_ && static_cast<double>(bytes) + numbers_.bytes() > std::min(memory_, 64e9)) throw OutOfRoom{};
  }

  Tables& tables_;
  const Recipes& recipes_;
  const Schedule& schedule_;
  const std::optional<std::uint64_t> slack_;
  const double memory_;
  Pace pace_;
  Choices found_;
  KeySet numbers_{2};
  std::vector<std::vector<std::uint32_t>> waiting_;  // by bucket
  std::vector<int> values_;
};

}  // namespace

void Choices::apply(const Choice& choice, std::vector<std::uint8_t>& by_group) const {
  std::size_t next = choice.first_shift;
  for (const std::uint32_t group : bucket_of(choice).groups) by_group[group] = shifts[next++];
}

Choices trace_choices(Tables& tables, const Recipes& recipes, std::optional<std::uint64_t> slack, double memory,
                      Watch& watch) {
  return Tracer(tables, recipes, slack, memory, watch).run();
}

Natural count_solutions(const Choices& choices, Watch& watch) {
  std::vector<Natural> ways(choices.entries.size());
  Pace pace(watch);
  for (auto choice = choices.choices.rbegin(); choice != choices.choices.rend(); ++choice) {
    Natural product(1);
    for (const std::uint32_t input : choices.inputs_of(*choice)) {
      Natural next;
      next.add_product(product, ways[input]);
      product = std::move(next);
    }
    ways[choice->entry].add_product(product, Natural(1));
    pace.spend(1000);
  }
  return ways[0];
}

void for_each_solution(const Choices& choices, std::size_t groups, const std::function<std::uint64_t()>& slack,
                       const std::function<void(const Shifts&)>& visit, Watch& watch) {
  // A search by backtracking, from the last bucket to the first. Each entry has a choice with no regret, so it meets
  // no dead end.
  struct Place {
    std::uint32_t entry = 0;
    std::uint32_t next_choice = 0;
    std::uint64_t regret = 0;  // of the choices in later buckets
  };
  std::vector<Place> places(choices.buckets.size());
  Shifts shifts(groups);
  Pace pace(watch);
  for (std::size_t bucket = places.size() - 1; bucket < places.size(); pace.spend(20)) {
    Place& place = places[bucket];
    if (place.next_choice == choices.entries[place.entry].end_choice) {
      ++bucket;
      continue;
    }
    const Choices::Choice& choice = choices.choices[place.next_choice++];
    const std::uint64_t regret = place.regret + choice.regret;
    if (regret > slack()) continue;
    choices.apply(choice, shifts);
    for (const std::uint32_t input : choices.inputs_of(choice)) places[choices.entries[input].bucket].entry = input;
    if (bucket == 0) {
      visit(shifts);
      pace.spend(4 * groups);
    } else {
      Place& next = places[--bucket];
      next = {next.entry, choices.entries[next.entry].first_choice, regret};
    }
  }
}

}  // namespace lightsout::elimination
