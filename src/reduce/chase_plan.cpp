#include "reduce/chase_plan.hpp"

#include <array>

#include "algebra/rows.hpp"
#include "model/rules.hpp"

namespace lightsout {
namespace {

constexpr std::uint32_t no_part = UINT32_MAX;

struct Partition {
  std::vector<std::uint32_t> of_light;
  std::vector<std::uint32_t> of_button;
  std::vector<std::uint32_t> reached;  // the lights, breadth-first
  std::uint32_t parts = 1;
};

Partition partition(const Wiring& wiring, std::span<const std::uint32_t> sweep, Pace& pace) {
  constexpr std::size_t worth_a_part = 256;
  Partition result{std::vector(wiring.lights.size(), no_part), std::vector(wiring.buttons.size(), no_part), {}};
  result.reached.reserve(wiring.lights.size());
  std::size_t members = 0;
  const auto start_component = [&] {
    if (members < worth_a_part) return;
    ++result.parts;
    members = 0;
  };
  const auto claim = [&](std::uint32_t& part) {
    if (part != no_part) return false;
    part = result.parts - 1;
    ++members;
    return true;
  };
  for (const std::uint32_t first : sweep) {
    if (!wiring.lights.present[first] || result.of_light[first] != no_part) continue;
    start_component();
    claim(result.of_light[first]);
    result.reached.push_back(first);
    for (std::size_t next = result.reached.size() - 1; next < result.reached.size(); ++next) {
      for (const Link button : wiring.lights.of(result.reached[next])) {
        if (!claim(result.of_button[button.index])) continue;
        for (const Link light : wiring.buttons.of(button.index)) {
          if (claim(result.of_light[light.index])) result.reached.push_back(light.index);
        }
        pace.spend(32 * wiring.buttons.of(button.index).size());
      }
    }
  }
  for (std::size_t button = 0; button < wiring.buttons.size(); ++button) {
    if (!wiring.buttons.present[button] || result.of_button[button] != no_part) continue;
    start_component();
    claim(result.of_button[button]);
  }
  return result;
}

class Planner {
 public:
  Planner(const Wiring& wiring, const Partition& partition, Pace& pace)
      : wiring_(wiring),
        partition_(partition),
        pace_(pace),
        plans_(partition.parts, ChasePlan{.states = wiring.states}),
        value_(wiring.buttons.size()),
        decided_(wiring.buttons.size()),
        undecided_(wiring.lights.size()),
        finished_(wiring.lights.size()) {
    for (int factor = 1; factor < wiring.states; ++factor) inverses_[factor] = inverse(factor, wiring.states);
    for (std::uint32_t button = 0; button < wiring.buttons.size(); ++button) {
      if (!wiring.buttons.present[button]) continue;
      ChasePlan& plan = plans_[partition.of_button[button]];

      plan.buttons.push_back(button);
      if (button < wiring.buttons.shown) ++plan.shown;
    }
    std::vector<std::pair<std::size_t, std::size_t>> sizes(plans_.size());
    for (const std::uint32_t light : partition.reached) {
      undecided_[light] = wiring.lights.of(light).size();
      if (undecided_[light] <= 1) ready_.push_back(light);
      ++sizes[partition.of_light[light]].first;
      sizes[partition.of_light[light]].second += undecided_[light];
    }
    for (std::size_t part = 0; part < plans_.size(); ++part) {
      plans_[part].steps.reserve(sizes[part].first);
      plans_[part].terms.reserve(sizes[part].second);
    }
  }

  std::vector<ChasePlan> run(std::span<const std::uint32_t> sweep) {
    propagate();
    for (const std::uint32_t light : sweep) {
      // From the last, so that hidden buttons become the unknowns.
      const auto links = wiring_.lights.of(light);
      for (std::size_t i = links.size(); i-- > 0 && !finished_[light];) free_button(links[i].index);
    }
    for (std::uint32_t button = 0; button < wiring_.buttons.size(); ++button) {
      if (wiring_.buttons.present[button]) free_button(button);
    }
    for (ChasePlan& plan : plans_) {
      for (std::size_t i = 0; i < plan.shown; ++i) plan.of_buttons.push_back(value_[plan.buttons[i]]);
    }
    return std::move(plans_);
  }

 private:
  void free_button(std::uint32_t button) {
    if (decided_[button]) return;
    ChasePlan& plan = plans_[partition_.of_button[button]];
    plan.unknowns.push_back(plan.values);
    decide(button, plan.values++);
    propagate();
  }

  void decide(std::uint32_t button, std::uint32_t value) {
    value_[button] = value;
    decided_[button] = true;
    for (const Link light : wiring_.buttons.of(button)) {
      if (--undecided_[light.index] <= 1 && !finished_[light.index]) ready_.push_back(light.index);
    }
  }

  void propagate() {
    while (!ready_.empty()) {
      const std::uint32_t light = ready_.back();
      ready_.pop_back();
      if (!finished_[light]) try_finish(light);
    }
  }

  void try_finish(std::uint32_t light) {
    const auto links = wiring_.lights.of(light);
    pace_.spend(32 * links.size());
    const auto last = std::find_if(links.begin(), links.end(), [&](Link link) { return !decided_[link.index]; });
    const bool forces = last != links.end();
    const std::uint32_t scale = forces ? inverses_[last->factor] : 1;
    if (scale == 0) return;
    ChasePlan& plan = plans_[partition_.of_light[light]];
    const auto states = static_cast<std::uint32_t>(wiring_.states);
    for (const Link link : links) {
      if (!decided_[link.index]) continue;
      const std::uint32_t product = scale * link.factor;
      plan.terms.push_back({value_[link.index], states - (product < states ? product : product % states)});
    }
    const std::uint32_t output = plan.values++;
    plan.steps.push_back({{light, scale}, output, static_cast<std::uint32_t>(plan.terms.size())});
    finished_[light] = true;
    if (forces) {
      decide(last->index, output);
    } else {
      plan.checks.push_back(output);
    }
  }

  const Wiring& wiring_;
  const Partition& partition_;
  Pace& pace_;
  std::array<std::uint32_t, max_states> inverses_{};
  std::vector<ChasePlan> plans_;
  std::vector<std::uint32_t> value_;  // of each button, within its part
  std::vector<bool> decided_;
  std::vector<std::uint32_t> undecided_;
  std::vector<bool> finished_;
  std::vector<std::uint32_t> ready_;
};

}  // namespace

std::vector<ChasePlan> plan_chase(const Wiring& wiring, std::span<const std::uint32_t> sweep, bool follow_links,
                                  Watch& watch) {
  Pace pace(watch);
  const Partition parts = partition(wiring, sweep, pace);
  return Planner(wiring, parts, pace).run(follow_links ? std::span<const std::uint32_t>(parts.reached) : sweep);
}

}  // namespace lightsout
