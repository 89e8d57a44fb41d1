#include "solve/commuting.hpp"

#include "messages/solving.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "solve/attempt.hpp"

namespace lightsout {

double held_bytes(const Grid& grid) {
  if (grid.empty()) return 0;
  return static_cast<double>(sizeof(Word) * grid.words(0).size()) * static_cast<double>(stored_rows(grid));
}

double CommutingSolver::bytes() const {
  double total = held_bytes(ignored_);
  if (const auto* small = small_.peek(); small != nullptr && *small) total += (*small)->bytes();
  if (const Prepared* ready = prepared_.peek()) {
    total += ready->reduction->bytes() + ready->turns.bytes() + static_cast<double>(ready->solutions.size());
  }
  return total;
}

const SmallSolver* CommutingSolver::small_solver(Watch& watch) const {
  const auto prepare = [&] {
    return std::make_unique<std::unique_ptr<SmallSolver>>(ignored_.empty() ? SmallSolver::prepare(rules_, watch)
                                                                           : nullptr);
  };
  return small_.get(watch, prepare).get();
}

const Prepared& CommutingSolver::prepared(Watch& watch) const {
  return prepared_.get(watch, [&] {
    Pace pace(watch);
    auto made = std::make_unique<Prepared>(Prepared{reduce(rules_, watch, ignored_), Turns(rules_, pace), {}});
    Natural solutions = Natural::product(made->reduction->quiet_orders(), &pace);
    made->turns.discount(solutions, pace);
    made->solutions = solutions.decimal();
    return made;
  });
}

void CommutingSolver::solve_with_watch(const Grid& board, const Goal& goal, const Options& options,
                                       Result& result) const {
  Watch watch(options);
  const Delivery delivery = delivery_of(rules_, ignored_, goal, options);
  const int answers = delivery != Delivery::held ? 0 : goal.kind == Goal::Kind::uniform ? 2 : 1;
  const double held = held_bytes(board) + held_bytes(goal.board) +
                      answers * grid_bytes(rules_.rows, rules_.columns, press_states(rules_));
  require_memory(held, watch.memory(), say::room_for_answer);
  const Prepared* ready = nullptr;
  result = {};
  try {
    const SmallSolver* small = options.list == List::none ? small_solver(watch) : nullptr;
    if (small != nullptr) return small->solve(board, goal, options.count_only, result);
    ready = &prepared(watch);
    ready->turns.require_listable(options.list);
    watch.set_aside(held + ready->reduction->bytes());
    attempt({rules_, *ready, board, goal, options, delivery}, watch, result);
    result.solutions = result.status == Status::unsolvable ? "0" : ready->solutions;
  } catch (const Stopped& stop) {
    result = {.stopped_by = stop.by};
  }
  if (ready != nullptr && is_prime(press_states(rules_))) result.nullity = ready->reduction->quiet_orders().size();
}

}  // namespace lightsout
