// The sweep: a long, narrow wiring with any number of states, in time and memory that grow with its length alone.
//
// Decide the buttons one by one, from one end of the wiring to the other. A light is open from its first button to its
// last. All that the rest of the puzzle needs to know of the buttons so far is how far they have moved the open lights,
// so one table holds the least cost of each such state. When a light closes, only the states in which it has reached
// its goal go on. A chain of dials has two open lights at a time, however long it is.
#include <cmath>
#include <numeric>

#include "sparse/method.hpp"

namespace lightsout::sparse {
namespace {

// An open light is one digit of a table's index, and keeps its place among the digits until it closes.
struct SweepPlan {
  struct Stage {
    std::uint32_t button;
    std::uint32_t entries;
  };
  std::vector<Stage> stages;
  std::vector<std::uint32_t> place_value;  // by light
  std::vector<std::uint32_t> closed_by;    // by light: its last button
  double entries = 0;                      // of all stages
  std::uint32_t largest = 1;

  double time(int states) const { return tuning.sparse.sweep_entry * entries * (states + 2); }
};

// Each part of the wiring in breadth-first order. A first search from anywhere ends at an end of its part, and the
// second starts there.
std::vector<std::uint32_t> lights_from_an_end(const Wiring& wiring, Pace& pace) {
  std::vector<std::uint32_t> order(wiring.lights.size());
  std::iota(order.begin(), order.end(), 0);
  order = breadth_first(wiring, order, pace);
  std::reverse(order.begin(), order.end());
  return breadth_first(wiring, order, pace);
}

// Null if a table would be too large.
std::shared_ptr<SweepPlan> plan_sweep(const Wiring& wiring, Pace& pace) {
  auto plan = std::make_shared<SweepPlan>();
  plan->place_value.resize(wiring.lights.size());
  plan->closed_by.resize(wiring.lights.size());
  std::vector<std::uint32_t> decided(wiring.lights.size());
  std::vector<bool> done(wiring.buttons.size());
  std::vector<std::uint32_t> in_use;  // place values, ascending
  for (const std::uint32_t next : lights_from_an_end(wiring, pace)) {
    for (const Link button : wiring.lights.of(next)) {
      if (done[button.index]) continue;
      done[button.index] = true;
      for (const Link light : wiring.buttons.of(button.index)) {
        if (decided[light.index]++ != 0) continue;
        std::uint32_t value = 1;
        auto place = in_use.begin();
        for (; place != in_use.end() && *place == value; ++place) value *= wiring.states;
        if (value > tuning.sparse.largest_table / wiring.states) return nullptr;
        in_use.insert(place, plan->place_value[light.index] = value);
      }
      plan->stages.push_back({button.index, in_use.back() * wiring.states});
      plan->entries += plan->stages.back().entries;
      plan->largest = std::max(plan->largest, plan->stages.back().entries);
      for (const Link light : wiring.buttons.of(button.index)) {
        if (decided[light.index] < wiring.lights.of(light.index).size()) continue;
        plan->closed_by[light.index] = button.index;
        std::erase(in_use, plan->place_value[light.index]);
      }
      pace.spend(100);
    }
  }
  return plan;
}

class Sweeper final : public Worker {
 public:
  Sweeper(const Setting& setting, const SweepPlan& plan)
      : rules_(setting.rules), wiring_(setting.wiring), states_(wiring_.states), plan_(plan) {}

  void start(std::span<const Link> needs) override {
    needs_ = needs;
    tried_ = false;
  }

  void advance(double others, Findings& found, Watch& watch) override {
    const double time = plan_.time(states_);
    const double bytes = plan_.entries + 20.0 * plan_.largest;
    const bool is_small = plan_.entries <= tuning.sparse.small_table * static_cast<double>(plan_.stages.size());
    if ((time > others && !is_small) || bytes > static_cast<double>(watch.memory()) / 2 || std::exchange(tried_, true))
      return;
    std::vector<std::uint8_t> wanted(wiring_.lights.size());
    for (const Link need : needs_) {
      if (wiring_.lights.of(need.index).empty()) return;
      wanted[need.index] = need.factor;
    }
    std::vector<std::uint8_t> choices(static_cast<std::size_t>(plan_.entries));
    const std::uint64_t least = fill_tables(wanted, choices, watch);
    if (least >= Bounds::unknown) return;
    if (found.improves(least)) walk_back(wanted, choices, found.presses);
    found.claim(least, method_names::sweep);
  }

 private:
  bool closes(Link light, std::uint32_t button) const { return plan_.closed_by[light.index] == button; }

  std::uint32_t turned(std::uint32_t state, Link light, int steps) const {
    const std::uint32_t value = plan_.place_value[light.index];
    const std::uint32_t digit = state / value % states_;
    return state - digit * value + (digit + steps) % states_ * value;
  }

  // Returns the least cost, and leaves for each stage and state how often that stage's button is pressed on the way
  // there.
  std::uint64_t fill_tables(std::span<const std::uint8_t> wanted, std::span<std::uint8_t> choices, Watch& watch) const {
    const Objective objective = objective_of(rules_, {});
    std::vector<std::uint64_t> before{0};
    std::vector<std::uint64_t> after;
    std::vector<std::uint32_t> once_more;
    Pace pace(watch);
    for (const auto [button, entries] : plan_.stages) {
      before.resize(entries, Bounds::unknown);
      after.assign(entries, Bounds::unknown);
      tabulate_press(button, entries, once_more);
      for (std::uint32_t from = 0; from < entries; ++from, pace.spend(states_)) {
        if (before[from] >= Bounds::unknown) continue;
        std::uint32_t to = from;
        for (int times = 0; times < states_; ++times, to = once_more[to]) {
          const std::uint64_t cost =
              before[from] + std::uint64_t{cost_of(rules_, button)} * objective.presses(times, states_);
          if (cost >= after[to]) continue;
          after[to] = cost;
          choices[to] = times;
        }
      }
      for (const Link light : wiring_.buttons.of(button)) {
        if (closes(light, button)) keep_only(after, plan_.place_value[light.index], wanted[light.index]);
      }
      choices = choices.subspan(entries);
      before.swap(after);
    }
    return before[0];
  }

  // The state after one more press, for each state. It is built digit by digit, from the lowest.
  void tabulate_press(std::uint32_t button, std::uint32_t entries, std::vector<std::uint32_t>& once_more) const {
    once_more.resize(entries);
    once_more[0] = 0;
    for (std::uint32_t value = 1; value < entries; value *= states_) {
      int step = 0;
      for (const Link light : wiring_.buttons.of(button))
        step += plan_.place_value[light.index] == value ? light.factor : 0;
      for (int digit = states_; digit-- > 0;) {
        const std::uint32_t moved = (digit + step) % states_ * value;
        for (std::uint32_t low = 0; low < value; ++low) once_more[digit * value + low] = once_more[low] + moved;
      }
    }
  }

  // Keeps the states that have this digit, and sets it to 0 for the next light that takes its place.
  void keep_only(std::vector<std::uint64_t>& table, std::size_t value, std::size_t digit) const {
    for (std::size_t high = 0; high < table.size(); high += value * states_) {
      for (std::size_t low = high; low < high + value; ++low) table[low] = table[low + digit * value];
      std::fill_n(&table[high + value], value * (states_ - 1), Bounds::unknown);
    }
  }

  void walk_back(std::span<const std::uint8_t> wanted, std::span<const std::uint8_t> choices,
                 std::vector<Link>& presses) const {
    std::uint32_t state = 0;
    std::size_t first = choices.size();
    for (std::size_t left = plan_.stages.size(); left > 0; --left) {
      const auto* const stage = &plan_.stages[left - 1];
      const std::span<const Link> lights = wiring_.buttons.of(stage->button);
      for (const Link light : lights)
        state = closes(light, stage->button) ? turned(state, light, wanted[light.index]) : state;
      first -= stage->entries;
      const std::uint8_t times = choices[first + state];
      for (const Link light : lights) state = turned(state, light, (states_ - times) * light.factor);
      if (times != 0) presses.push_back({stage->button, times});
    }
  }

  const Rules& rules_;
  const Wiring& wiring_;
  int states_;
  const SweepPlan& plan_;
  std::span<const Link> needs_;
  bool tried_ = false;
};

}  // namespace

Prepared prepare_sweep(const Setting& setting, Watch& watch) {
  Pace pace(watch);
  const std::shared_ptr<const SweepPlan> plan = plan_sweep(setting.wiring, pace);
  if (!plan) return {};
  return {[&setting, plan] { return std::make_unique<Sweeper>(setting, *plan); },
          8.0 * static_cast<double>(plan->stages.size() + plan->closed_by.size()), plan->time(setting.wiring.states)};
}

}  // namespace lightsout::sparse
