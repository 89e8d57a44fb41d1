#include "recheck/recheck.hpp"

#include <cmath>

#include "messages/rules.hpp"
#include "messages/running.hpp"
#include "model/rules.hpp"
#include "recheck/equations.hpp"
#include "recheck/inequality.hpp"

namespace lightsout::recheck {

namespace {

constexpr double most_enumerated = 0x1p32;
constexpr double most_for_inequality = 0x1p88;  // at best, each class has half of the bits

Cost least_for_goals(const Puzzle& puzzle, Cost claim, Watch& watch) {
  const Equations equations(puzzle.rules, puzzle.goal.ignored, watch);
  const double count = equations.solutions_of_a_goal();
  const bool has_inequality = is_classic(puzzle.rules) && puzzle.rules.costs.empty();
  if (count > (has_inequality ? most_for_inequality : most_enumerated)) {
    throw Refusal(say::recheck_too_many, equations.bits_of_solutions());
  }
  Solutions solutions = equations.quiet_patterns();
  Cost least = no_solution;
  for (const Grid& goal : goal_boards(puzzle.rules, puzzle.goal)) {
    watch.check();
    if (least < claim || !equations.solve(puzzle.board, goal, solutions.first)) continue;
    least =
        std::min(least, count <= most_enumerated ? least_by_enumeration(solutions, watch)
                                                 : least_by_inequality(solutions, puzzle.rules.columns, claim, watch));
  }
  return least;
}

}  // namespace

Finding check_fewest(const Puzzle& puzzle, std::uint64_t claim, const Options& options) {
  validate(puzzle.rules, puzzle.board, puzzle.goal);
  // A new rule breaks the build here. All but the last three reach this folder through model/rules.hpp.
  [[maybe_unused]] const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs,
                                light_states, ends, press, measure] = puzzle.rules;
  if (order_matters(puzzle.rules)) throw Refusal(say::recheck_ordered);
  if (measure == Measure::buttons && states != 2) throw Refusal(say::no_second_proof, say::with_measure_buttons);
  const auto target = static_cast<Cost>(std::min<std::uint64_t>(claim, no_solution - 1));
  try {
    Watch watch(options);
    const Cost least = least_for_goals(puzzle, target, watch);
    if (least < target) return {Verdict::fewer_exist, static_cast<std::uint64_t>(least)};
    return {least == target ? Verdict::confirmed : Verdict::none_so_few};
  } catch (const Stopped&) {
    return {Verdict::stopped};
  }
}

}  // namespace lightsout::recheck
