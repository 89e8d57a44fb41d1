// Questions that are answered by asking the ordinary solver other questions.
#pragma once

#include "lightsout/solver.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

/// Options::closest. `solver` has the puzzle's rules.
Result solve_closest(const Solver& solver, const Grid& board, const Goal& goal, const Options& options);

/// Measure::buttons with more than two states. `by_presses` has the same rules, but for the measure.
Result solve_by_buttons(const Rules& rules, const Solver& by_presses, const Grid& board, const Goal& goal,
                        const Options& options);

/// The limits of `options` for a further call within the watch's time, which holds its presses and reports no bounds.
/// It always gets a moment, so that an answer that is nearly in hand is not lost.
inline Options within(const Options& options, const Watch& watch) {
  constexpr double moment = 0.2;
  Options rest{.time_limit = options.time_limit == 0 ? 0 : std::max(options.time_limit - watch.seconds(), moment),
               .threads = options.threads,
               .max_memory = options.max_memory,
               .cancel = options.cancel};
  if (options.progress)
    rest.progress = [&](const Progress& /*inner*/) { options.progress({.seconds = watch.seconds()}); };
  return rest;
}

/// One of the boards that count as the goal, as a goal of its own.
inline Goal single_goal(const Goal& goal, const Grid& end) { return {Goal::Kind::board, 0, end, goal.ignored}; }

}  // namespace lightsout
