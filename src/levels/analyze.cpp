#include "levels/counting.hpp"
#include "levels/worst_case.hpp"
#include "lightsout/levels.hpp"
#include "messages/levels.hpp"
#include "messages/rules.hpp"
#include "messages/running.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

constexpr double longest_count = 365 * 86400.0;  // seconds, with no time limit

void require_reach(const CountPlan& plan, const Options& options, const Watch& watch) {
  if (!(plan.seconds <= longest_count)) throw Refusal(say::too_many_kinds);
  require_memory(plan.bytes, watch.memory(), say::room_for_distribution);
  if (options.time_limit > 0 && plan.seconds > options.time_limit) {
    throw Refusal(say::distribution_too_slow, static_cast<std::uint64_t>(plan.seconds) + 1);
  }
}

void require_plain_presses(const Rules& rules) {
  if (!suits_algebra(rules) || counts_plain_presses(rules, {})) return;
  if (rules.measure == Measure::buttons) throw Refusal(say::no_distribution, say::with_measure_buttons);
  throw Refusal(say::no_distribution, !rules.costs.empty()         ? say::with_costs
                                      : rules.light_states.empty() ? say::with_both_directions
                                                                   : say::with_list_of_states);
}

// Each light that does not matter multiplies the boards by its states.
std::vector<std::string> distribution_of(Census& census, const Natural& variants, const Options& options,
                                         Watch& watch) {
  if (!census.neutral_sets_are_cheap()) throw Refusal(say::too_many_patterns);
  const NeutralSets neutral = census.neutral_sets(watch);
  const CountPlan plan = plan_distribution(neutral, census.solved_boards(), watch);
  require_reach(plan, options, watch);
  std::vector<std::string> distribution;
  Pace pace(watch);
  for (const Natural& count : plan.run(watch)) {
    Natural boards;
    boards.add_product(count, variants);
    pace.spend(4 * distribution.emplace_back(boards.decimal()).size());
  }
  return distribution;
}

std::vector<Grid> quiet_patterns_of(Census& census, const Rules& rules, Watch& watch) {
  const auto [rows, columns] = press_shape(rules);
  require_memory(2 * grid_bytes(census.dimension() * rows, columns, press_states(rules)), watch.memory(),
                 say::room_for_quiet_patterns);
  const Grid patterns = census.quiet_patterns(watch);
  std::vector<Grid> shaped;
  Pace pace(watch);
  for (std::size_t row = 0; row < patterns.rows(); ++row) {
    shaped.push_back(reshaped(row_of(patterns, row), rows, columns));
    pace.spend(8 * patterns.words(row).size());
  }
  return shaped;
}

}  // namespace

Analysis analyze(const Rules& rules, const Goal& goal, const AnalysisRequest& request, const Options& options) {
  validate(rules);
  validate(rules, Grid::filled(rules.rows, rules.columns, rules.states, 0), goal);
  if (request.distribution) require_plain_presses(rules);
  if (request.worst_case && suits_algebra(rules) && (rules.states != 2 || !counts_plain_presses(rules, goal)))
    throw Refusal(say::no_worst_case);
  Analysis analysis{.lights = light_count(rules), .buttons = button_count(rules)};
  Watch watch(options);
  try {
    Census census(rules, goal, watch);
    if (is_prime(press_states(rules))) analysis.nullity = census.dimension();
    analysis.solvable_one_in = census.solvable_one_in(watch).decimal();
    if (request.quiet_patterns) analysis.quiet_patterns = quiet_patterns_of(census, rules, watch);
    if (request.distribution) {
      const Natural variants = Natural::product(std::vector<int>(ignored_lights(rules, goal.ignored), rules.states));
      analysis.distribution = distribution_of(census, variants, options, watch);
    }
    if (request.worst_case) {
      if (!census.neutral_sets_are_cheap()) throw Refusal(say::too_many_patterns);
      require_memory(8 * grid_bytes(1, cell_count(rules) + press_cells(rules), 2), watch.memory(), say::room_for_board);
      analysis.worst_case = find_worst_case(rules, goal, census.neutral_sets(watch), options, watch);
    }
    analysis.complete = true;
  } catch (const Stopped&) {
    // What is known by now is the answer.
  }
  return analysis;
}

}  // namespace lightsout
