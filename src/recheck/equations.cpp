#include "recheck/equations.hpp"

#include <climits>
#include <cmath>
#include <numeric>
#include <queue>

#include "messages/running.hpp"
#include "model/rules.hpp"
#include "recheck/inequality.hpp"

namespace lightsout::recheck {
namespace {

// By Euclid's algorithm. `value` and `modulus` have no common factor.
std::int64_t inverse_modulo(std::int64_t value, std::int64_t modulus) {
  if (value == 1) return 1;
  return modulus - (inverse_modulo(modulus % value, value) * modulus - 1) / value;
}

}  // namespace

void claim_memory(Watch& watch, double bytes) {
  if (bytes > watch.memory() * 0.875) throw Refusal(say::recheck_memory);
  watch.set_aside(bytes);
}

Equations::Equations(const Rules& rules, const Grid& ignored, Watch& watch)
    : rules_(rules), watch_(watch), modulus_(press_states(rules)) {
  if (modulus_ == INT_MAX) throw Refusal(say::recheck_modulus);
  // For each light or button: two lists, its link and its place in the queue. For each term: room to grow in three.
  constexpr double bytes_each = 96;
  constexpr double bytes_per_term = 40;
  claim_memory(watch, bytes_each * (cell_count(rules) + press_cells(rules)));
  terms_.resize(cell_count(rules));
  periods_.assign(press_cells(rules), 1);
  std::vector<std::vector<std::uint32_t>> lights_of(periods_.size());
  Pace pace(watch);
  for (std::uint32_t button = 0; button < periods_.size(); ++button) {
    for (const auto [light, step] : steps_of(rules, button)) {
      if (is_marked(ignored, light)) continue;
      const int states = states_of(rules, light);
      const auto amount = static_cast<std::uint32_t>((step % states + states) % states * (modulus_ / states));
      terms_[light].push_back({button, amount});
      lights_of[button].push_back(light);
      periods_[button] = std::lcm(periods_[button], modulus_ / std::gcd(modulus_, amount));
    }
    claim_memory(watch, bytes_per_term * lights_of[button].size());
    pace.spend(100 * (1 + lights_of[button].size()));
  }
  for (std::uint32_t light = 0; light < terms_.size(); ++light) {
    if (!is_marked(rules.holes, light) && !is_marked(ignored, light)) left_over_.push_back(light);
  }
  plan_chase(lights_of);
  eliminate();
}

// Takes the equations with the fewest undecided buttons first. Each fixes one of them if it can, and frees the others.
// Any order would be right; this one leaves few free.
void Equations::plan_chase(const std::vector<std::vector<std::uint32_t>>& lights_of) {
  using Entry = std::pair<std::uint32_t, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  Numbers undecided(terms_.size());
  for (const std::uint32_t light : std::exchange(left_over_, {})) {
    queue.emplace(undecided[light] = terms_[light].size(), light);
  }
  std::vector<bool> decided(periods_.size());
  std::vector<bool> taken(terms_.size());
  for (Pace pace(watch_); !queue.empty(); pace.spend(100)) {
    const std::uint32_t light = queue.top().second;
    queue.pop();
    if (taken[light]) continue;
    taken[light] = true;
    bool linked = false;
    for (const auto [button, amount] : terms_[light]) {
      if (decided[button]) continue;
      decided[button] = true;
      for (const std::uint32_t other : lights_of[button]) queue.emplace(--undecided[other], other);
      if (!linked && std::gcd(modulus_, amount) == 1) {
        links_.push_back({light, button, static_cast<std::uint64_t>(inverse_modulo(amount, modulus_))});
        linked = true;
      } else {
        free_.push_back(button);
      }
    }
    if (!linked) left_over_.push_back(light);
  }
}

// Starts from a row for each free button, pressed alone. In each column Euclid's algorithm leaves one row that is not
// 0, the pivot. It starts as the modulus itself, which changes nothing and makes this right for any modulus.
void Equations::eliminate() {
  const std::size_t columns = left_over_.size() + free_.size();
  claim_memory(watch_, 4.0 * columns * (columns + free_.size()));
  const Numbers no_needs(terms_.size());
  std::vector<Numbers> rows;
  for (std::size_t column = left_over_.size(); column < columns; ++column) {
    Numbers alone(columns);
    alone[column] = 1;
    rows.push_back(row_of(chase(alone, no_needs), no_needs));
  }
  Pace pace(watch_);
  for (std::size_t column = 0; column < columns; ++column) {
    const bool is_button = column >= left_over_.size();
    const std::uint32_t modulus = is_button ? periods_[free_[column - left_over_.size()]] : modulus_;
    Numbers& pivot = pivots_.emplace_back(columns);
    pivot[column] = modulus;
    for (Numbers& row : rows) {
      while (row[column] != 0) {
        if (row[column] < pivot[column]) std::swap(row, pivot);
        subtract(row, row[column] / pivot[column], pivot, column);
        pace.spend(columns);
      }
    }
    if (is_button) ranges_.push_back(modulus / pivot[column]);
  }
}

void Equations::subtract(Numbers& row, std::uint64_t times, const Numbers& other, std::size_t from) const {
  for (std::size_t at = from; at < row.size(); ++at) {
    if (other[at] != 0) row[at] = (row[at] + (modulus_ - times % modulus_) * other[at]) % modulus_;
  }
}

std::uint32_t Equations::shortfall(std::uint32_t light, const Numbers& presses, const Numbers& needs) const {
  std::uint64_t sum = needs[light];
  for (const auto [button, amount] : terms_[light]) {
    sum += (modulus_ - amount) * presses[button];
    if (sum >> 63 != 0) sum %= modulus_;
  }
  return sum % modulus_;
}

// The presses of all buttons, from those of the free ones in `row`.
Numbers Equations::chase(const Numbers& row, const Numbers& needs) const {
  watch_.check();
  Numbers presses(periods_.size());
  for (std::size_t at = 0; at < free_.size(); ++at)
    presses[free_[at]] = row[left_over_.size() + at] % periods_[free_[at]];
  for (const Link& link : links_)
    presses[link.button] = shortfall(link.light, presses, needs) * link.inverse % modulus_;
  return presses;
}

Numbers Equations::row_of(const Numbers& presses, const Numbers& needs) const {
  Numbers row;
  for (const std::uint32_t light : left_over_) row.push_back(shortfall(light, presses, needs));
  for (const std::uint32_t button : free_) row.push_back(presses[button]);
  return row;
}

double Equations::solutions_of_a_goal() const {
  return std::accumulate(ranges_.begin(), ranges_.end(), 1.0, std::multiplies<>());
}

std::uint64_t Equations::bits_of_solutions() const {
  double bits = 0;
  for (const std::uint32_t range : ranges_) bits += std::log2(range);
  return static_cast<std::uint64_t>(std::ceil(bits));
}

Solutions Equations::quiet_patterns() const {
  Solutions solutions{.periods = periods_, .both_ways = rules_.direction == Direction::both};
  for (std::size_t button = 0; button < periods_.size(); ++button) solutions.prices.push_back(cost_of(rules_, button));
  for (std::size_t at = 0; at < free_.size(); ++at) {
    if (ranges_[at] == 1) continue;
    claim_memory(watch_, 4.0 * periods_.size());
    solutions.quiet.push_back(chase(pivots_[left_over_.size() + at], Numbers(terms_.size())));
    solutions.ranges.push_back(ranges_[at]);
  }
  return solutions;
}

bool Equations::solve(const Grid& board, const Grid& goal, Numbers& presses) const {
  Numbers needs(terms_.size());
  for (std::size_t light = 0; light < needs.size(); ++light) {
    const std::size_t y = light / rules_.columns;
    const std::size_t x = light % rules_.columns;
    const int states = states_of(rules_, light);
    needs[light] = ((goal.at(y, x) - board.at(y, x)) % states + states) % states * (modulus_ / states);
  }
  Numbers row = row_of(chase(Numbers(pivots_.size()), needs), needs);
  for (std::size_t column = 0; column < left_over_.size(); ++column) {
    if (row[column] % pivots_[column][column] != 0) return false;
    subtract(row, row[column] / pivots_[column][column], pivots_[column], column);
  }
  presses = chase(row, needs);
  return true;
}

namespace {

// The presses of one button in solution `number`, whose digits say how often each quiet pattern is added.
std::uint32_t presses_in_solution(const Solutions& solutions, std::size_t button, std::uint64_t number) {
  std::uint64_t presses = solutions.first[button];
  for (std::size_t i = 0; i < solutions.ranges.size(); number /= solutions.ranges[i++]) {
    presses += number % solutions.ranges[i] * solutions.quiet[i][button] % solutions.periods[button];
  }
  return presses % solutions.periods[button];
}

// Solutions are taken in runs that differ only in their low digits, so that what those add is worked out once.
Cost least_one_by_one(const Solutions& solutions, std::uint64_t count, Watch& watch) {
  constexpr std::uint64_t longest_run = 4096;
  const std::size_t buttons = solutions.first.size();
  std::size_t run = 1;
  for (const std::uint32_t range : solutions.ranges) {
    if (run * std::uint64_t{range} > std::min<std::uint64_t>(longest_run, watch.memory() / 16 / buttons)) break;
    run *= range;
  }
  Numbers first_run(buttons * run);
  Pace pace(watch);
  for (std::size_t at = 0; at < first_run.size(); ++at, pace.spend(100)) {
    first_run[at] = presses_in_solution(solutions, at / run, at % run);
  }
  const unsigned workers = workers_for(watch, count / run, 0.3 * count * buttons);
  std::vector<Cost> least(workers, no_solution);
  parallel_for(watch, workers, count / run, [&](std::uint64_t unit, unsigned worker) {
    std::vector<std::uint64_t> costs(run);
    for (std::size_t button = 0; button < buttons; ++button) {
      const std::uint32_t period = solutions.periods[button];
      const std::uint32_t price = solutions.prices[button];
      const std::uint32_t shift =
          (presses_in_solution(solutions, button, unit * run) + period - solutions.first[button]) % period;
      const std::uint32_t way_round = solutions.both_ways ? period : UINT32_MAX;
      run_fast([=, from = &first_run[button * run], to = costs.data()] {
        for (std::size_t at = 0; at < run; ++at) {
          const std::uint32_t sum = from[at] + shift;
          const std::uint32_t presses = std::min(sum, sum - period);  // the second wraps round if it is negative
          to[at] += std::uint64_t{std::min(presses, way_round - presses)} * price;
        }
      });
    }
    least[worker] = std::min<Cost>(least[worker], *std::min_element(costs.begin(), costs.end()));
  });
  return *std::min_element(least.begin(), least.end());
}

}  // namespace

Cost least_by_enumeration(const Solutions& solutions, Watch& watch) {
  constexpr std::uint64_t least_for_scores = 256;
  const Numbers& periods = solutions.periods;
  const std::uint64_t count =
      std::accumulate(solutions.ranges.begin(), solutions.ranges.end(), std::uint64_t{1}, std::multiplies<>());
  if (count < least_for_scores || *std::max_element(periods.begin(), periods.end()) > 2) {
    return least_one_by_one(solutions, count, watch);
  }
  Numbers buttons(periods.size());
  std::iota(buttons.begin(), buttons.end(), 0);
  const Cost all_prices = std::accumulate(solutions.prices.begin(), solutions.prices.end(), Cost{0});
  return (all_prices - Scores(solutions, buttons, watch).highest()) / 2;
}

}  // namespace lightsout::recheck
