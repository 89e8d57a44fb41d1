#include "reduce/chased_wiring.hpp"

#include <array>
#include <numeric>

#include "algebra/rows.hpp"
#include "messages/running.hpp"
#include "reduce/general.hpp"
#include "reduce/peeling.hpp"
#include "reduce/reduction.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

class Planner {
 public:
  Planner(const Wiring& whole, const Peeling* peeling, const Partition& partition, Pace& pace)
      : wiring_(peeling != nullptr ? peeling->core : whole),
        peeling_(peeling),
        partition_(partition),
        pace_(pace),
        plans_(partition.parts, ChasePlan{.states = whole.states}),
        value_(large_vector<std::uint32_t>(whole.buttons.size())),
        decided_(whole.buttons.size()),
        undecided_(large_vector<std::uint32_t>(whole.lights.size())),
        finished_(whole.lights.size()) {
    for (int factor = 1; factor < whole.states; ++factor) inverses_[factor] = inverse(factor, whole.states);
    for (std::uint32_t button = 0; button < whole.buttons.size(); ++button) {
      if (!whole.buttons.present[button]) continue;
      ChasePlan& plan = plans_[partition.of_button[button]];
      plan.buttons.push_back(button);
      if (button < whole.buttons.shown) ++plan.shown;
    }
    std::vector<std::pair<std::size_t, std::size_t>> sizes(plans_.size());
    for (std::uint32_t light = 0; light < whole.lights.size(); ++light) {
      if (!wiring_.lights.present[light]) continue;
      undecided_[light] = wiring_.lights.of(light).size();
      if (undecided_[light] <= 1) ready_.push_back(light);
      ++sizes[partition.of_light[light]].first;
      sizes[partition.of_light[light]].second += undecided_[light];
    }
    for (std::size_t part = 0; part < plans_.size(); ++part) {
      reserve_large(plans_[part].steps, sizes[part].first);
      reserve_large(plans_[part].terms, sizes[part].second);
    }
  }

  std::vector<ChasePlan> run(std::span<const std::uint32_t> sweep) {
    if (peeling_ != nullptr) value_peels();
    propagate();
    for (const std::uint32_t light : sweep) {
      // From the last, so that hidden buttons become the unknowns.
      const auto links = wiring_.lights.of(light);
      for (std::size_t i = links.size(); i-- > 0 && !finished_[light];) free_button(links[i].index);
    }
    for (std::uint32_t button = 0; button < wiring_.buttons.size(); ++button) {
      if (wiring_.buttons.present[button]) free_button(button);
    }
    if (peeling_ != nullptr) decide_peeled_buttons();
    for (ChasePlan& plan : plans_) {
      reserve_large(plan.of_buttons, plan.shown);
      for (std::size_t i = 0; i < plan.shown; ++i) plan.of_buttons.push_back(value_[plan.buttons[i]]);
    }
    return std::move(plans_);
  }

 private:
  // Closes a step over the terms added since the last, and returns its value.
  static std::uint32_t close_step(ChasePlan& plan, Link light) {
    plan.steps.push_back({light, plan.values, static_cast<std::uint32_t>(plan.terms.size())});
    return plan.values++;
  }

  // The step for `scale` times the light's change, with what peeling carried over to it.
  std::uint32_t close_light(ChasePlan& plan, std::uint32_t light, std::uint32_t scale) {
    if (peeling_ != nullptr) {
      for (const Link peel : peeling_->carried.of(light)) {
        plan.terms.push_back({of_peel_[peel.index], scale * peel.factor % wiring_.states});
      }
    }
    return close_step(plan, {light, scale});
  }

  void value_peels() {
    for (const auto& [light, button, scale] : peeling_->peels) {
      of_peel_.push_back(close_light(plans_[partition_.of_light[light]], light, scale));
      pace_.spend(200);
    }
  }

  void decide_peeled_buttons() {
    for (std::size_t peel = of_peel_.size(); peel-- > 0;) {
      const std::uint32_t button = peeling_->peels[peel].button;
      ChasePlan& plan = plans_[partition_.of_button[button]];
      plan.terms.push_back({of_peel_[peel], 1});
      for (const Link other : peeling_->rest.of(peel)) plan.terms.push_back({value_[other.index], other.factor});
      value_[button] = close_step(plan, {0, 0});
      pace_.spend(200);
    }
  }

  void free_button(std::uint32_t button) {
    if (decided_[button]) return;
    ChasePlan& plan = plans_[partition_.of_button[button]];
    (wiring_.buttons.of(button).empty() ? plan.loose : plan.unknowns).push_back(plan.values);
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
    const std::uint32_t output = close_light(plan, light, scale);
    finished_[light] = true;
    if (forces) {
      decide(last->index, output);
    } else {
      (links.empty() ? plan.fixed_checks : plan.checks).push_back(output);
    }
  }

  const Wiring& wiring_;  // what is chased
  const Peeling* peeling_;
  const Partition& partition_;
  Pace& pace_;
  std::array<std::uint32_t, max_states> inverses_{};
  std::vector<ChasePlan> plans_;
  std::vector<std::uint32_t> value_;  // of each button, within its part
  std::vector<std::uint32_t> of_peel_;
  std::vector<bool> decided_;
  std::vector<std::uint32_t> undecided_;
  std::vector<bool> finished_;
  std::vector<std::uint32_t> ready_;
};

}  // namespace

std::vector<ChasePlan> plan_chase(const Wiring& wiring, std::span<const std::uint32_t> sweep, bool follow_links,
                                  bool peeled, Watch& watch) {
  const std::optional<Peeling> peeling = peeled ? peel(wiring, watch) : std::nullopt;
  Pace pace(watch);
  const Partition parts = partition(wiring, sweep, pace);
  Planner planner(wiring, peeling ? &*peeling : nullptr, parts, pace);
  return follow_links ? planner.run(breadth_first(wiring, sweep, pace)) : planner.run(sweep);
}

namespace {

constexpr std::size_t line_words = 8;

// Where each value is kept. One that is no longer needed gives up its slot, so a board of millions of cells needs only
// a few rows' worth, which stay in the cache. Slot 0 takes all values that nothing wanted depends on.
class LaneSlots {
 public:
  LaneSlots(const ChasePlan& plan, std::span<const std::uint32_t> wanted, Watch& watch)
      : slot_of_(large_vector<std::uint32_t>(plan.values)) {
    Pace pace(watch);
    for (const std::uint32_t value : wanted) take(value);
    // Going backwards, a value is first met at its last use.
    for (std::size_t step = plan.steps.size(); step-- > 0;) {
      const std::uint32_t output = slot_of_[plan.steps[step].output];
      if (output == 0) continue;
      for (const Link term : plan.terms_of(step)) take(term.index);
      free_.push_back(output);
      pace.spend(8 * (plan.terms_of(step).size() + 1));
    }
  }

  std::uint32_t operator[](std::uint32_t value) const { return slot_of_[value]; }
  std::size_t size() const { return size_; }

 private:
  void take(std::uint32_t value) {
    if (slot_of_[value] != 0) return;
    slot_of_[value] = free_.empty() ? size_++ : free_.back();
    if (!free_.empty()) free_.pop_back();
  }

  std::vector<std::uint32_t> slot_of_;
  std::vector<std::uint32_t> free_;
  std::uint32_t size_ = 1;
};

// A row for each slot, as wide as a cache line if there are that many lanes and the memory allows.
Grid lane_values(const LaneSlots& slots, std::size_t lanes, int states, const Watch& watch) {
  const std::size_t words = std::clamp<std::uint64_t>(watch.memory() / 8 / (8 * slots.size()), 1, line_words);
  return {slots.size(), std::min(lanes, words * cells_per_word(states)), states};
}

void clear_lanes(Row row) { std::fill(row.begin(), row.end(), 0); }

void chase_forwards(const ChasePlan& plan, const LaneSlots& slots, Grid& values, Pace& pace) {
  const bool whole_lines = plan.states == 2 && values.words(0).size() == line_words;
  Word* const lines = values.words(0).data();
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const std::size_t output = slots[plan.steps[step].output];
    if (output == 0) continue;
    const std::span<const Link> terms = plan.terms_of(step);
    pace.spend(8 * (terms.size() + 1));
    if (whole_lines) {
      std::array<Word, line_words> sum{};  // in registers
      for (const Link term : terms) {
        const Word* const line = lines + slots[term.index] * line_words;
        for (std::size_t i = 0; i < line_words; ++i) sum[i] ^= line[i];
      }
      std::copy(sum.begin(), sum.end(), lines + output * line_words);
    } else {
      const Row out = values.words(output);
      clear_lanes(out);
      for (const Link term : terms) add_row(out, values.words(slots[term.index]), term.factor, plan.states);
    }
  }
}

// Each slot holds how far its value moves the checks, and each step hands that on to its terms.
void chase_backwards(const ChasePlan& plan, const LaneSlots& slots, Grid& values, Pace& pace) {
  for (std::size_t step = plan.steps.size(); step-- > 0;) {
    const Row effect = values.words(slots[plan.steps[step].output]);
    pace.spend(16 * (plan.terms_of(step).size() + 1));
    if (is_zero(effect)) continue;
    for (const Link term : plan.terms_of(step))
      add_row(values.words(slots[term.index]), effect, term.factor, plan.states);
    clear_lanes(effect);
  }
}

Grid effect_by_checks(const ChasePlan& plan, Watch& watch) {
  Grid effect(plan.unknowns.size(), plan.checks.size(), plan.states);
  if (effect.empty()) return effect;
  Pace pace(watch);
  const LaneSlots slots(plan, plan.checks, watch);
  Grid values = lane_values(slots, plan.checks.size(), plan.states, watch);
  for (std::size_t done = 0; done < plan.checks.size(); done += values.columns()) {
    const std::size_t width = std::min(values.columns(), plan.checks.size() - done);
    for (std::size_t lane = 0; lane < width; ++lane) values.set(slots[plan.checks[done + lane]], lane, 1);
    chase_backwards(plan, slots, values, pace);
    for (std::size_t unknown = 0; unknown < plan.unknowns.size(); ++unknown) {
      const Row moved = values.words(slots[plan.unknowns[unknown]]);
      copy_row(effect.words(unknown).subspan(done / cells_per_word(plan.states)),
               moved.first(words_for(width, plan.states)));
      clear_lanes(moved);
      pace.spend(32);
    }
  }
  return effect;
}

}  // namespace

Grid chase_lanes(const ChasePlan& plan, std::size_t lanes, const std::function<Setting(std::size_t)>& setting_of,
                 std::span<const std::uint32_t> wanted, Watch& watch) {
  const int states = plan.states;
  Grid result(lanes, wanted.size(), states);
  if (result.empty()) return result;
  const LaneSlots slots(plan, wanted, watch);
  // Each pass takes as many lanes as a row of values holds, and each thread has values of its own.
  std::vector<Grid> workspaces;
  workspaces.push_back(lane_values(slots, lanes, states, watch));
  const std::size_t per_pass = workspaces[0].columns();
  const std::size_t passes = (lanes + per_pass - 1) / per_pass;
  const double fitting = static_cast<double>(watch.memory()) / 8 / grid_bytes(slots.size(), per_pass, states);
  const unsigned workers = workers_for(watch, std::min(passes, static_cast<std::size_t>(fitting)),
                                       2 * static_cast<double>(passes * plan.terms.size()));
  workspaces.resize(workers, workspaces[0]);
  parallel_for(watch, workers, passes, [&](std::uint64_t pass, unsigned worker) {
    Grid& values = workspaces[worker];
    Pace pace(watch);
    const std::size_t done = pass * per_pass;
    const std::size_t width = std::min(per_pass, lanes - done);
    for (const std::uint32_t value : plan.unknowns) clear_lanes(values.words(slots[value]));
    for (const std::uint32_t value : plan.loose) clear_lanes(values.words(slots[value]));
    for (std::size_t lane = 0; lane < width; ++lane) {
      const Setting setting = setting_of(done + lane);
      for (const Link value : setting) values.set(slots[value.index], lane, value.factor);
      pace.spend(100 + setting.size() * words_for(plan.checks.size() + 512, states));
    }
    chase_forwards(plan, slots, values, pace);
    constexpr std::size_t slab = 4096;  // values transposed at a time: 256 KB, which the second-level cache holds
    for (std::size_t at = 0; at < wanted.size(); at += slab) {
      Grid block(std::min(slab, wanted.size() - at), values.columns(), states);
      for (std::size_t row = 0; row < block.rows(); ++row)
        copy_row(block.words(row), values.words(slots[wanted[at + row]]));
      block = transposed(block);
      for (std::size_t lane = 0; lane < width; ++lane) {
        copy_row(result.words(done + lane).subspan(at / cells_per_word(states)), block.words(lane));
      }
      pace.spend(100 * slab);
    }
  });
  return result;
}

Grid effect_on_checks(const ChasePlan& plan, Watch& watch) {
  // A pass backwards costs about twice as much.
  if (2 * plan.checks.size() < plan.unknowns.size()) return effect_by_checks(plan, watch);
  const auto alone = [&](std::size_t unknown) { return Setting{{plan.unknowns[unknown], 1}}; };
  return chase_lanes(plan, plan.unknowns.size(), alone, plan.checks, watch);
}

namespace {

void chase_board(const ChasePlan& plan, std::span<const std::uint8_t> changes, std::vector<std::uint8_t>& values,
                 Pace& pace) {
  std::size_t term = 0;
  for (const ChasePlan::Step& step : plan.steps) {
    pace.spend(4 * (step.terms_end - term + 1));
    std::uint64_t sum = std::uint64_t{step.light.factor} * changes[step.light.index];
    for (; term < step.terms_end; ++term) {
      sum += std::uint64_t{plan.terms[term].factor} * values[plan.terms[term].index];
    }
    values[step.output] = plan.states == 2 ? sum % 2 : sum % plan.states;
  }
}

// Below this, the system's own kernel is as cheap as setting spares aside.
bool has_spares(const ChasePlan& plan) { return plan.unknowns.size() > 2 * plan.checks.size() + 64; }

}  // namespace

ChasedPart::ChasedPart(ChasePlan plan, Watch& watch)
    : plan_(std::move(plan)),
      system_(set_spares_aside(effect_on_checks(plan_, watch), watch), watch),
      orders_(system_.kernel_orders()) {
  orders_.resize(orders_.size() + spare_.size() + plan_.loose.size(), plan_.states);
}

double ChasedPart::bytes(const ChasePlan& plan) {
  const std::size_t unknowns = plan.unknowns.size();
  const std::size_t checks = plan.checks.size();
  const std::size_t listed = plan.terms.size() + 3 * (plan.values + plan.steps.size() / 2);
  const double lists = 4 * static_cast<double>(listed);
  if (!has_spares(plan)) return lists + LinearSystem::bytes(unknowns, checks, plan.states);
  const std::size_t spanning = std::min(unknowns, most_spanning_rows(checks, plan.states));
  return lists + 2 * grid_bytes(unknowns, checks, plan.states) + LinearSystem::bytes(spanning, checks, plan.states);
}

Grid ChasedPart::set_spares_aside(Grid effect, Watch& watch) {
  if (!has_spares(plan_)) {
    in_system_ = plan_.unknowns;
    return effect;
  }
  const std::vector<std::uint32_t> spanning = spanning_rows(effect, watch);
  Grid kept(spanning.size(), effect.columns(), effect.states());
  for (std::size_t unknown = 0; unknown < plan_.unknowns.size(); ++unknown) {
    const bool spans = in_system_.size() < spanning.size() && spanning[in_system_.size()] == unknown;
    copy_row(spans ? kept.words(in_system_.size()) : effect.words(spare_.size()), effect.words(unknown));
    (spans ? in_system_ : spare_).push_back(plan_.unknowns[unknown]);
  }
  effect.resize_rows(spare_.size());
  spare_effects_ = std::move(effect);
  return kept;
}

std::optional<Grid> ChasedPart::solve(std::span<const std::uint8_t> changes, Watch& watch) const {
  const int states = plan_.states;
  Pace pace(watch);
  std::vector<std::uint8_t> values(plan_.values);
  chase_board(plan_, changes, values, pace);
  for (const std::uint32_t check : plan_.fixed_checks) {
    if (values[check] != 0) return std::nullopt;
  }
  Grid wanted(1, plan_.checks.size(), states);
  for (std::size_t check = 0; check < plan_.checks.size(); ++check) {
    wanted.set(0, check, negated(values[plan_.checks[check]], states));
  }
  const LinearSystem::Division division = system_.divide(wanted);
  if (!is_zero(division.remainder.words(0))) return std::nullopt;
  for (std::size_t i = 0; i < in_system_.size(); ++i) values[in_system_[i]] = division.coefficients.at(0, i);
  chase_board(plan_, changes, values, pace);
  Grid presses(1, plan_.shown, states);
  for (std::size_t button = 0; button < plan_.shown; ++button) presses.set(0, button, values[plan_.of_buttons[button]]);
  return presses;
}

Setting ChasedPart::setting_of(std::size_t pattern) const {
  Setting setting;
  const auto add_row_of = [&](const Grid& presses, std::size_t row, bool undoing) {
    for (std::size_t i = 0; i < in_system_.size(); ++i) {
      const int times = undoing ? negated(presses.at(row, i), plan_.states) : presses.at(row, i);
      if (times != 0) setting.push_back({in_system_[i], static_cast<std::uint32_t>(times)});
    }
  };
  if (pattern < system_.kernel().rows()) {
    add_row_of(system_.kernel(), pattern, false);
  } else if (const std::size_t spare = pattern - system_.kernel().rows(); spare < spare_.size()) {
    add_row_of(system_.divide(row_of(spare_effects_, spare)).coefficients, 0, true);
    setting.push_back({spare_[spare], 1});
  } else {
    setting.push_back({plan_.loose[spare - spare_.size()], 1});
  }
  return setting;
}

Grid ChasedPart::quiet_patterns(std::size_t first, std::size_t count, Watch& watch) const {
  const auto setting = [&](std::size_t lane) { return setting_of(first + lane); };
  return chase_lanes(plan_, count, setting, plan_.of_buttons, watch);
}

std::optional<std::size_t> ChasedPart::first_pattern_meeting(const Grid& vector, Watch& watch) const {
  const int states = plan_.states;
  Pace pace(watch);
  // How far each value moves the product. Each step hands that on to its terms.
  std::vector<std::uint8_t> shares(plan_.values);
  for (std::size_t button = 0; button < plan_.shown; ++button) shares[plan_.of_buttons[button]] = vector.at(0, button);
  for (std::size_t step = plan_.steps.size(); step-- > 0;) {
    pace.spend(8 * (plan_.terms_of(step).size() + 1));
    const int share = shares[plan_.steps[step].output];
    if (share == 0) continue;
    for (const Link term : plan_.terms_of(step))
      shares[term.index] = (shares[term.index] + share * term.factor) % states;
  }
  for (std::size_t pattern = 0; pattern < orders_.size(); ++pattern) {
    const Setting setting = setting_of(pattern);
    std::uint64_t product = 0;
    for (const Link value : setting) product += std::uint64_t{value.factor} * shares[value.index];
    if (product % states != 0) return pattern;
    pace.spend(100 + setting.size() * words_for(plan_.checks.size() + 512, states));
  }
  return std::nullopt;
}

namespace {

// Along the longer side, so that the front, and with it the number of unknowns, is short.
// With lights and buttons exchanged it is the grid of presses that is swept.
std::vector<std::uint32_t> sweep_order(const Rules& rules, bool exchanged, std::size_t lights) {
  const auto [rows, columns] = exchanged ? press_shape(rules) : std::pair(rules.rows, rules.columns);
  std::vector<std::uint32_t> sweep(lights);
  std::iota(sweep.begin(), sweep.end(), 0);
  if (any_wiring(rules) || columns <= rows) return sweep;
  for (std::size_t i = 0; i < rows * columns; ++i) sweep[i] = i % rows * columns + i / rows;
  return sweep;
}

Bargain best_bargain(const Rules& rules, const Wiring& wiring) {
  const Objective objective = objective_of(rules, {});
  // Row-col has hidden links, so take a whole cross, of the lights whose steps are scaled most.
  const bool row_col = rules.pattern.shape == Pattern::Shape::row_col;
  const std::uint64_t cross = (rules.rows + rules.columns - 1) * (wiring.states / shared_states(rules, {}));
  Bargain best;
  for (std::size_t button = 0; button < wiring.buttons.shown; ++button) {
    Bargain offer{0, cost_of(rules, button)};
    for (const Link link : wiring.buttons.of(button)) offer.steps += objective.presses(link.factor, wiring.states);
    if (row_col && offer.steps != 0) offer.steps = cross;
    if (offer.steps * best.price > best.steps * offer.price) best = offer;
  }
  return best;
}

}  // namespace

ChasedWiring chase_rules(const Rules& rules, const Grid& ignored, bool exchanged, Watch& watch) {
  ChasedWiring chased{.states = press_states(rules)};
  std::vector<ChasePlan> plans;
  {
    Wiring wiring = wiring_of(rules, ignored, watch);
    chased.bargain = best_bargain(rules, wiring);
    if (exchanged) std::swap(wiring.lights, wiring.buttons);
    chased.lights = wiring.lights.size();
    // A pattern's edges have little to peel, and on a small wiring even dense elimination takes no time.
    constexpr std::size_t worth_peeling = 256;
    const bool peeled = any_wiring(rules) && wiring.buttons.size() >= worth_peeling;
    plans = plan_chase(wiring, sweep_order(rules, exchanged, chased.lights), any_wiring(rules), peeled, watch);
  }
  std::size_t unknowns = 0;
  for (const ChasePlan& plan : plans) {
    chased.bytes += ChasedPart::bytes(plan);
    unknowns += plan.unknowns.size();
  }
  require_memory(chased.bytes * 8 / 7, watch.memory(), Message(say::room_for_unknowns, unknowns));
  for (ChasePlan& plan : plans) {
    if (!chased.parts.empty()) watch.check();
    chased.parts.emplace_back(std::move(plan), watch);
  }
  return chased;
}

void scatter(Grid& out, std::size_t out_row, const ChasedPart& part, const Grid& in, std::size_t in_row) {
  for (std::size_t i = 0; i < in.columns(); ++i) out.set(out_row, part.buttons()[i], in.at(in_row, i));
}

Grid all_quiet_patterns(const ChasedWiring& chased, std::size_t columns, Watch& watch) {
  const int states = chased.states;
  std::size_t rows = 0;
  for (const ChasedPart& part : chased.parts) rows += part.quiet_orders().size();
  require_memory(2 * grid_bytes(rows, columns, states), watch.memory(), say::room_for_quiet_patterns);
  Grid all(rows, columns, states);
  Pace pace(watch);
  std::size_t next = 0;
  for (const ChasedPart& part : chased.parts) {
    const Grid patterns = part.quiet_patterns(0, part.quiet_orders().size(), watch);
    for (std::size_t row = 0; row < patterns.rows(); ++row) {
      scatter(all, next++, part, patterns, row);
      pace.spend(2 * patterns.columns());
    }
  }
  return all;
}

}  // namespace lightsout
