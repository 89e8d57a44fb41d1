#include "levels/census.hpp"

#include <array>
#include <numeric>

#include "messages/levels.hpp"
#include "messages/running.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "search/coset.hpp"

namespace lightsout {
namespace {

// A product of small numbers, held as the exponent of each prime, so that dividing is exact and free.
class Factored {
 public:
  void multiply(int factor, std::int64_t times) {
    for (int prime = 2; factor > 1; ++prime) {
      for (; factor % prime == 0; factor /= prime) exponents_[prime] += times;
    }
  }

  std::uint64_t clamped() const {
    std::uint64_t value = 1;
    for (int prime = 2; prime <= max_states; ++prime) {
      for (std::int64_t i = 0; i < exponents_[prime]; ++i) {
        if (value > UINT64_MAX / prime) return UINT64_MAX;
        value *= prime;
      }
    }
    return value;
  }

  Natural value(Watch& watch) const {
    Natural value(1);
    Pace pace(watch);
    std::uint64_t length = 0;
    for (int prime = 2; prime <= max_states; ++prime) {
      for (std::int64_t left = exponents_[prime]; left > 0;) {
        std::uint32_t power = 1;
        for (; left > 0 && power <= UINT32_MAX / prime; --left) power *= prime;
        value *= power;
        pace.spend(3 * ++length);
      }
    }
    return value;
  }

 private:
  std::array<std::int64_t, max_states + 1> exponents_{};
};

Grid filled(const Rules& rules, int state) { return Grid::filled(rules.rows, rules.columns, rules.states, state); }

}  // namespace

std::uint64_t ignored_lights(const Rules& rules, const Grid& ignored) {
  std::uint64_t count = 0;
  for (std::size_t cell = 0; !ignored.empty() && cell < cell_count(rules); ++cell) {
    count += is_marked(ignored, cell) && !is_marked(rules.holes, cell) ? 1 : 0;
  }
  return count;
}

bool counts_plain_presses(const Rules& rules, const Goal& goal) {
  return suits_algebra(rules) && rules.costs.empty() && (rules.measure == Measure::presses || rules.states == 2) &&
         rules.light_states.empty() && goal.ignored.sum() == 0 && !objective_of(rules, {}).both_ways;
}

Census::Census(const Rules& rules, const Goal& goal, Watch& watch)
    : rules_(rules), ignored_(goal.ignored), states_(press_states(rules)) {
  const bool uniform = goal.kind == Goal::Kind::uniform;
  if (!suits_algebra(rules)) throw Refusal(say::cannot_analyze, rule_beyond_algebra(rules));
  if (uniform && !rules.light_states.empty()) throw Refusal(say::cannot_analyze, say::with_uniform_list);
  reduction_ = reduce(rules, watch, ignored_);
  if (!uniform || light_count(rules) == ignored_lights(rules, ignored_)) return;
  solved_boards_ = rules.states;
  goal_cosets_ = reduction_->uniform_step(watch);
}

// Each goal is reached from as many boards as there are press sets, over the quiet patterns.
std::uint64_t Census::solvable_boards() const {
  Factored boards;
  boards.multiply(states_, static_cast<std::int64_t>(pressable_count(rules_)));
  boards.multiply(goal_cosets_, 1);
  for (const int order : reduction_->quiet_orders()) boards.multiply(order, -1);
  return boards.clamped();
}

Natural Census::solvable_one_in(Watch& watch) const {
  Factored share;
  if (rules_.light_states.empty()) {
    share.multiply(states_, static_cast<std::int64_t>(light_count(rules_) - ignored_lights(rules_, ignored_)));
  }
  for (std::size_t light = 0; light < rules_.light_states.size(); ++light) {
    if (!is_marked(rules_.holes, light) && !is_marked(ignored_, light)) share.multiply(rules_.light_states[light], 1);
  }
  share.multiply(states_, -static_cast<std::int64_t>(pressable_count(rules_)));
  share.multiply(goal_cosets_, -1);
  for (const int order : reduction_->quiet_orders()) share.multiply(order, 1);
  return share.value(watch);
}

Grid Census::quiet_patterns(Watch& watch) {
  const auto [rows, columns] = press_shape(rules_);
  if (dimension() == 0) return {0, rows * columns, states_};
  require_memory(2 * grid_bytes(dimension(), std::uint64_t{rows} * columns, states_), watch.memory(),
                 say::room_for_quiet_patterns);
  return reduction_->quiet_patterns(watch);
}

// Presses that move all lights by the least step that they can take together.
Grid Census::uniform_step(Watch& watch) {
  const Grid from = filled(rules_, 0);
  const Grid to = filled(rules_, goal_cosets_);
  Grid presses = no_presses(rules_);
  std::size_t row = 0;
  reduction_->solutions(from, to, watch)->write([&](ConstRow cells) { copy_row(presses.words(row++), cells); }, watch);
  return reshaped(presses, 1, presses.rows() * presses.columns());
}

bool Census::neutral_sets_are_cheap() const {
  if (dimension() == 0 && goal_cosets_ == solved_boards_) return true;
  const auto [rows, columns] = press_shape(rules_);
  const double patterns = static_cast<double>(dimension()) + 1;
  const double cells = static_cast<double>(rows) * static_cast<double>(columns);
  return patterns * cells * (1 + patterns / (rules_.states == 2 ? 1024 : 32)) <= 2e8 && cells <= max_lights;
}

NeutralSets Census::neutral_sets(Watch& watch) {
  NeutralSets neutral{.states = rules_.states, .fixed_buttons = pressable_count(rules_)};
  const bool lights_move_together = goal_cosets_ < solved_boards_;
  if (dimension() == 0 && !lights_move_together) return neutral;
  const auto [rows, columns] = press_shape(rules_);
  const std::uint64_t cells = std::uint64_t{rows} * columns;
  require_memory(3 * grid_bytes(dimension() + 1, cells, rules_.states) + 12 * static_cast<double>(cells),
                 watch.memory(), say::room_for_quiet_patterns);

  Coset all{quiet_patterns(watch), Grid(1, cells, rules_.states), std::vector<std::uint32_t>(cells)};
  std::iota(all.buttons.begin(), all.buttons.end(), 0);
  if (lights_move_together) {
    all.patterns.resize_rows(dimension() + 1);
    copy_row(all.patterns.words(dimension()), uniform_step(watch).words(0));
  }
  normalise(all, watch);
  std::vector<Component> parts = components(all, watch);
  if (parts.empty()) {
    Component& whole = parts.emplace_back();
    for (std::uint32_t row = 0; row < all.patterns.rows(); ++row) whole.rows.push_back(row);
    const Grid live = live_columns(all, watch);
    for (std::uint32_t cell = 0; cell < cells; ++cell) {
      if (live.at(0, cell) != 0) whole.columns.push_back(cell);
    }
  }
  for (const Component& part : parts) {
    neutral.parts.push_back(extract(all, part, watch));
    neutral.fixed_buttons -= part.columns.size();
  }
  return neutral;
}

// The lightest member of a coset is no heavier than the mean. Over a coset, a button's presses run evenly through one
// residue class of some divisor g of K, so their mean is at most (K + g) / 2 - 1: with two states, a half.
// Nor is it heavier than the member that is below the pivot at each pivot.
std::uint64_t par_bound(const Coset& part) {
  const int states = part.patterns.states();
  std::uint64_t twice_mean = 0;
  for (std::size_t column = 0; column < part.buttons.size(); ++column) {
    int step = states;
    for (std::size_t row = 0; row < part.patterns.rows() && step != 1; ++row) {
      step = std::gcd(step, part.patterns.at(row, column));
    }
    twice_mean += states + step - 2;
  }
  std::uint64_t reduced = std::uint64_t{part.buttons.size()} * (states - 1);
  for (const Pivot& pivot : part.pivots) reduced -= states - pivot.value;
  return std::min(twice_mean / 2, reduced);
}

std::uint64_t par_bound(const NeutralSets& neutral) {
  std::uint64_t bound = neutral.fixed_buttons * (neutral.states - 1);
  for (const Coset& part : neutral.parts) bound += par_bound(part);
  return bound;
}

}  // namespace lightsout
