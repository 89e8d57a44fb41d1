#include "solve/list_writer.hpp"

#include <numeric>

#include "model/rules.hpp"
#include "search/listing.hpp"
#include "search/out_of_room.hpp"
#include "solve/self_check.hpp"

namespace lightsout {
namespace {

Listed checked_list(const Call& call, const ListedGoal& goal, const Objective& objective, const Wanted& wanted,
                    Watch& watch) {
  const Rules& rules = call.rules;
  const Grid presses = reshaped(checked_presses(call, goal.solutions, goal.end, watch).presses, 1, press_cells(rules));
  const Task task{.wanted = wanted, .early_lists = goal.early_lists};
  Listed listed = list_solutions(goal.solutions.parts(), presses, goal.proven, objective, task, watch);
  const auto [rows, columns] = press_shape(rules);
  Pace pace(watch);
  for (const Listed::Solution& solution : listed.solutions) {
    const Grid shaped = reshaped(solution.presses, rows, columns);
    self_check(!first_nonzero_under(shaped, rules.locked) && totals_of(rules, shaped).cost == solution.cost &&
               same_lights(rules, after_presses(rules, call.board, shaped), goal.end, call.goal.ignored));
    pace.spend(500 + 20 * cell_count(rules));
  }
  return listed;
}

Listed merged_lists(const Call& call, std::span<const ListedGoal> goals, Watch& watch) {
  std::vector<std::uint32_t> buttons(call.rules.costs.size());
  std::iota(buttons.begin(), buttons.end(), 0);
  const Objective objective = objective_of(call.rules, buttons);
  const Wanted wanted = wanted_list(call, watch);
  Listed all;
  for (const ListedGoal& goal : goals) {
    Listed more = checked_list(call, goal, objective, wanted, watch);
    const std::uint64_t least = all.solutions.empty() ? Bounds::unknown : all.solutions[0].cost;
    if (more.solutions[0].cost < least) all.ties = Natural();
    if (more.solutions[0].cost <= least && all.ties && more.ties) {
      all.ties->add_product(*more.ties, Natural(1));
    } else if (more.solutions[0].cost <= least) {
      all.ties.reset();
    }
    std::move(more.solutions.begin(), more.solutions.end(), std::back_inserter(all.solutions));
    std::sort(all.solutions.begin(), all.solutions.end(), [&](const auto& a, const auto& b) {
      return a.cost != b.cost ? a.cost < b.cost
                              : objective.sorts_before(a.presses.words(0), b.presses.words(0), a.presses.states());
    });
    if (all.solutions.size() > wanted.limit) all.solutions.resize(wanted.limit);
  }
  return all;
}

}  // namespace

Wanted wanted_list(const Call& call, const Watch& watch) {
  return {call.options.list, std::max<std::uint64_t>(call.options.list_limit, 1), watch.memory() / 4};
}

void write_list(const Call& call, std::span<const ListedGoal> goals, Watch& watch, Result& result) {
  try {
    const Listed all = merged_lists(call, goals, watch);
    const auto [rows, columns] = press_shape(call.rules);
    for (const Listed::Solution& solution : all.solutions) {
      const bool too_heavy = call.options.list == List::fewest && solution.cost > all.solutions[0].cost;
      if (too_heavy || result.listed.size() == call.options.list_limit) break;
      result.listed.push_back(reshaped(solution.presses, rows, columns));
    }
    if (!all.ties) throw OutOfRoom{};
    result.fewest_solutions = all.ties->decimal();
  } catch (const Stopped& stop) {
    result.stopped_by = stop.by;
  } catch (const OutOfRoom&) {
    result.stopped_by = StoppedBy::memory;
  }
}

}  // namespace lightsout
