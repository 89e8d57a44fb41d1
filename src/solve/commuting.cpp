#include "solve/commuting.hpp"

#include <numeric>
#include <utility>

#include "algebra/rows.hpp"
#include "messages/running.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "runtime/watch.hpp"
#include "solve/attempt.hpp"

namespace lightsout {

Turns::Turns(const Rules& rules, Pace& pace) : rules_(rules), modulus_(press_states(rules)) {
  // With one number of states and one direction, the cheapest solution is already in its shortest form.
  const bool may_tie = any_wiring(rules) && rules.direction == Direction::both;
  if (is_prime(modulus_) || (rules.light_states.empty() && !may_tie)) return;
  for (std::uint32_t button = 0; button < press_cells(rules); ++button) {
    const std::vector<Step> steps = steps_of(rules, button);
    pace.spend(64 * (steps.size() + 1));
    Early turns{button, 1, steps.empty() ? modulus_ : 1};
    for (const Step& step : steps) {
      const int states = states_of(rules, step.light);
      turns.effect_turn = std::lcm(turns.effect_turn, states / std::gcd(states, step.amount));
      turns.lights_turn = std::lcm(turns.lights_turn, states);
    }
    if (turns.effect_turn < modulus_ && can_press(rules, button)) early_.push_back(turns);
  }
}

void Turns::shorten(Grid& presses) const {
  for (const Early& early : early_) {
    const std::size_t row = early.button / presses.columns();
    const std::size_t column = early.button % presses.columns();
    const int times = signed_presses(rules_.direction, early.effect_turn, presses.at(row, column) % early.effect_turn);
    presses.set(row, column, times < 0 ? times + modulus_ : times);
  }
}

void Turns::discount(Natural& solutions, Pace& pace) const {
  std::uint32_t pending = 1;
  for (const Early& early : early_) {
    pending *= modulus_ / early.lights_turn;
    if (pending <= UINT32_MAX / max_states) continue;
    solutions /= std::exchange(pending, 1);
    pace.spend(early_.size());
  }
  solutions /= pending;
}

bool Turns::would_repeat(List list) const {
  return std::any_of(early_.begin(), early_.end(), [&](const Early& early) {
    // The cheapest solutions repeat only where half a turn can be made either way.
    const bool halves_tie = rules_.direction == Direction::both && early.lights_turn % 2 == 0;
    return early.lights_turn != modulus_ && (list == List::all || (list == List::fewest && halves_tie));
  });
}

double held_bytes(const Grid& grid) {
  if (grid.empty()) return 0;
  return static_cast<double>(sizeof(Word) * grid.words(0).size()) * static_cast<double>(stored_rows(grid));
}

double CommutingSolver::bytes() const {
  double total = held_bytes(ignored_);
  if (const auto* small = small_.peek(); small != nullptr && *small) total += (*small)->bytes();
  if (const Prepared* ready = prepared_.peek()) {
    total += ready->reduction->bytes() + ready->turns.bytes() + static_cast<double>(ready->solutions.size());
    if (const sparse::Methods* methods = ready->sparse.peek()) total += methods->bytes();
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
    std::unique_ptr<Prepared> made(new Prepared{reduce(rules_, watch, ignored_), Turns(rules_, pace), {}});
    Natural solutions = Natural::product(made->reduction->quiet_orders(), &pace);
    made->turns.discount(solutions, pace);
    made->solutions = solutions.decimal();
    return made;
  });
}

void CommutingSolver::solve_with_watch(const Grid& board, const Goal& goal, const Options& options, ProofHost* host,
                                       Result& result) const {
  Watch watch(options, host);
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
    watch.set_aside(held + ready->reduction->bytes());
    attempt({rules_, ignored_, *ready, board, goal, options, delivery, tries_sparse_}, watch, result);
    result.solutions = result.status == Status::unsolvable ? "0" : ready->solutions;
  } catch (const Stopped& stop) {
    result = {.stopped_by = stop.by};
  }
  if (ready != nullptr && is_prime(press_states(rules_))) result.nullity = ready->reduction->quiet_orders().size();
}

}  // namespace lightsout
