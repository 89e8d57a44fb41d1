#include "solve/answer_writer.hpp"

#include <numeric>

#include "messages/running.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "search/listing.hpp"
#include "search/out_of_room.hpp"
#include "sequence/sequence.hpp"

namespace lightsout {
namespace {

// Each row is replayed as it comes, while it is still in the cache.
CheckedPresses presses_by_rows(const Call& call, const Solutions& solutions, const Grid& end, Watch& watch) {
  CheckedPresses checked{call.delivery == Delivery::held ? no_presses(call.rules) : Grid(), {}};
  ClassicReplay replay(call.board, end);
  std::size_t row = 0;
  const auto sink = [&](ConstRow cells) {
    checked.totals.add(row_sum(cells, 2), 1);
    replay.push(cells);
    if (call.delivery == Delivery::held) copy_row(checked.presses.words(row++), cells);
    if (call.delivery != Delivery::handed_over) return;
    if (watch.cancelled()) throw Stopped{StoppedBy::signal};
    call.options.press_rows(cells);
  };
  if (call.delivery == Delivery::handed_over) {
    // A slow disk behind press_rows must not cost the answer.
    const Options unlimited{.time_limit = 0};
    Watch patient(unlimited);
    solutions.write(sink, patient);
  } else {
    solutions.write(sink, watch);
  }
  self_check(replay.reached_goal());
  return checked;
}

void check_witness_by_rows(const Call& call, const Grid& end, Watch& watch) {
  const Grid dark = Grid::filled(call.rules.rows, call.rules.columns, 2, 0);
  ClassicReplay replay(dark, dark);
  std::size_t row = 0;
  int difference = 0;
  const auto sink = [&](ConstRow cells) {
    replay.push(cells);
    difference ^= dot(cells, call.board.words(row), 2) ^ dot(cells, end.words(row), 2);
    ++row;
  };
  call.prepared.reduction->write_witness(call.board, end, false, sink, watch);
  self_check(difference != 0 && replay.reached_goal());
}

}  // namespace

Delivery delivery_of(const Rules& rules, const Grid& ignored, const Goal& goal, const Options& options) {
  if (!reduces_by_rows(rules, ignored) || options.list != List::none) return Delivery::held;
  // Goals that tie are told apart by their presses.
  if (options.press_rows && goal.kind != Goal::Kind::uniform) return Delivery::handed_over;
  return options.count_only ? Delivery::counted : Delivery::held;
}

CheckedPresses checked_presses(const Call& call, const Solutions& solutions, const Grid& end, Watch& watch) {
  const Rules& rules = call.rules;
  if (reduces_by_rows(rules, call.goal.ignored)) return presses_by_rows(call, solutions, end, watch);
  Grid presses = no_presses(rules);
  std::size_t row = 0;
  solutions.write([&](ConstRow cells) { copy_row(presses.words(row++), cells); }, watch);
  call.prepared.turns.shorten(presses);
  self_check(!first_nonzero_under(presses, rules.locked) &&
             same_lights(rules, after_presses(rules, call.board, presses), end, call.goal.ignored));
  const Totals totals = totals_of(rules, presses);
  return {std::move(presses), totals};
}

Grid checked_witness(const Call& call, const Grid& end, Watch& watch) {
  const Rules& rules = call.rules;
  if (call.delivery != Delivery::held && call.options.count_only) {
    check_witness_by_rows(call, end, watch);
    return {};
  }
  if (call.delivery == Delivery::handed_over) {
    require_memory(2 * grid_bytes(rules.rows, rules.columns, 2), memory_limit(call.options.max_memory),
                   say::room_for_witness);
  }
  Grid witness(rules.rows, rules.columns, press_states(rules));
  std::size_t row = 0;
  const auto sink = [&](ConstRow cells) { copy_row(witness.words(row++), cells); };
  call.prepared.reduction->write_witness(call.board, end, !call.options.count_only, sink, watch);
  self_check(is_witness(rules, witness, call.board, end, call.goal.ignored));
  return witness;
}

namespace {

Listed checked_list(const Call& call, const ListedGoal& goal, const Objective& objective, const Wanted& wanted,
                    Watch& watch) {
  const Rules& rules = call.rules;
  const Grid presses = reshaped(checked_presses(call, goal.solutions, goal.end, watch).presses, 1, press_cells(rules));
  const Task task{.wanted = wanted};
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
  const Wanted wanted{call.options.list, std::max<std::uint64_t>(call.options.list_limit, 1), watch.memory() / 4};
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

void write_list_by_counts(const Call& call, Watch& watch, Result& result) {
  try {
    list_by_counts(call.rules, call.board, call.goal, call.options, watch, result);
  } catch (const Stopped& stop) {
    result.stopped_by = stop.by;
  }
  for (const Grid& presses : result.listed) {
    self_check(!first_nonzero_under(presses, call.rules.locked) &&
               meets_goal(call.rules, after_presses(call.rules, call.board, presses), call.goal));
  }
}

}  // namespace lightsout
