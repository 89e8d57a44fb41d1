#include "lightsout/solver.hpp"

#include <mutex>

#include "messages/rules.hpp"
#include "messages/running.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "sequence/sequence.hpp"
#include "solve/answer_writer.hpp"
#include "solve/commuting.hpp"
#include "solve/hosted_solver.hpp"
#include "solve/variants.hpp"

namespace lightsout {
namespace {

template <class Item>
double vector_bytes(const std::vector<Item>& items) {
  return static_cast<double>(sizeof(Item) * items.capacity());
}

template <class Item>
double lists_bytes(const std::optional<std::vector<std::vector<Item>>>& lists) {
  if (!lists) return 0;
  constexpr double allocation = 16;  // what the allocator keeps beside each block
  double total = vector_bytes(*lists);
  for (const auto& list : *lists) total += vector_bytes(list) + allocation;
  return total;
}

double rules_bytes(const Rules& rules) {
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  return held_bytes(pattern.picture) + held_bytes(holes) + lists_bytes(buttons) + lists_bytes(steps) +
         held_bytes(locked) + vector_bytes(costs) + vector_bytes(light_states);
}

Rules without_order(Rules rules) {
  rules.ends = Ends::wrap;
  rules.press = Press::any;
  return rules;
}

// With two states, pressing only unlit cells is pressing only lit ones, once on and off are exchanged everywhere. That
// game has quicker methods of its own.
Grid exchanged(Grid board) {
  const Grid ones = Grid::filled(1, board.columns(), 2, 1);
  for (std::size_t row = 0; row < board.rows(); ++row) add_row(board.words(row), ones.words(0), 1, 2);
  return board;
}

Result solve_unlit(Rules rules, const Grid& board, Goal goal, const Options& options) {
  rules.press = Press::lit;
  const bool either_way = rules.direction == Direction::both;
  if (!either_way) rules.direction = rules.direction == Direction::up ? Direction::down : Direction::up;
  goal.state = goal.kind == Goal::Kind::state ? 1 - goal.state : 0;
  goal.board = exchanged(std::move(goal.board));
  const bool stops = rules.ends == Ends::stop;
  Result result = Solver(std::move(rules)).solve(exchanged(board), goal, options);
  if (result.goal) result.goal = 1 - *result.goal;
  std::reverse(result.witnesses.begin(), result.witnesses.end());
  for (std::size_t move = 0; either_way && stops && result.sequence && move < result.sequence->size(); ++move)
    (*result.sequence)[move].times *= -1;
  return result;
}

// Whether the checker agrees with an answer of solve_sequence().
bool sequence_holds(const Rules& rules, const Grid& board, const Goal& goal, const Result& result) {
  if (result.status == Status::unknown) return true;
  if (result.status == Status::unsolvable) {
    return result.witnesses.empty() ? !result.reason.empty() : are_witnesses(rules, result.witnesses, board, goal);
  }
  if (result.sequence.has_value() != order_matters(rules)) return false;
  Grid end = board;
  Totals totals;
  if (result.sequence) {
    try {
      totals = play_moves(rules, end, *result.sequence);
    } catch (const Refusal&) {
      return false;
    }
  } else {
    if (first_nonzero_under(result.presses, rules.locked)) return false;
    end = after_presses(rules, board, result.presses);
    totals = totals_of(rules, result.presses);
  }
  const bool bounded =
      result.status == Status::optimal ? result.lower_bound == totals.cost : result.lower_bound <= totals.cost;
  return meets_goal(rules, end, goal) && totals.count == result.count &&
         totals.cost == result.cost.value_or(result.count) && bounded;
}

}  // namespace

// Picks the solver that suits the rules and the goal.
class Solver::Engine {
 public:
  explicit Engine(Rules rules, bool tries_sparse = true)
      : rules_(std::move(rules)), tries_sparse_(tries_sparse), plain_(rules_, {}, tries_sparse) {
    validate(rules_);
    const bool few_states = press_states(rules_) <= max_states;
    commuting_ = suits_algebra(rules_);
    if (few_states && !commuting_) unrestricted_ = std::make_unique<Engine>(without_order(rules_));
    if (rules_.measure == Measure::buttons) {
      Rules by_presses = rules_;
      by_presses.measure = Measure::presses;
      by_presses_.emplace(std::move(by_presses));
    }
    own_bytes_ = sizeof(Engine) + rules_bytes(rules_);
  }

  const Rules& rules() const { return rules_; }

  double bytes() const {
    const std::lock_guard lock(masked_mutex_);
    return own_bytes_ + plain_.bytes() + (masked_ ? masked_->bytes() : 0) +
           (unrestricted_ ? unrestricted_->bytes() : 0) + (by_presses_ ? static_cast<double>(by_presses_->bytes()) : 0);
  }

  void solve(const Grid& board, const Goal& goal, const Options& options, ProofHost* host, Result& result) const {
    validate(rules_, board, goal);
    if (!(options.time_limit >= 0)) throw Refusal(say::time_limit_negative);
    if (options.list != List::none && !commuting_) throw Refusal(say::cannot_list, rule_beyond_algebra(rules_));
    if (!commuting_) return solve_in_order(board, goal, options, result);
    if (by_presses_) return solve_for_buttons(board, goal, options, host, result);
    if (goal.ignored.empty() || goal.ignored.sum() == 0) return plain_.solve(board, goal, options, host, result);
    masked(goal.ignored)->solve(board, goal, options, host, result);
  }

 private:
  // Lights that do not matter leave the equations, so each mask needs its own preparation. The last one is kept.
  std::shared_ptr<const CommutingSolver> masked(const Grid& ignored) const {
    const std::lock_guard lock(masked_mutex_);
    if (!masked_ || masked_->ignored() != ignored)
      masked_ = std::make_shared<const CommutingSolver>(rules_, ignored, tries_sparse_);
    return masked_;
  }

  // With two states a button is pressed once or not at all, so the two measures agree.
  void solve_for_buttons(const Grid& board, const Goal& goal, const Options& options, ProofHost* host,
                         Result& result) const {
    if (rules_.states == 2) {
      HostedSolver::solve(*by_presses_, board, goal, options, host, result);
      if (result.status == Status::optimal || result.status == Status::feasible)
        result.cost = result.cost.value_or(result.count);
      return;
    }
    if (options.list != List::none) throw Refusal(say::cannot_list, say::with_measure_buttons);
    if (host != nullptr) throw Refusal(say::measure_excludes_host);
    result = solve_by_buttons(rules_, *by_presses_, board, goal, options);
  }

  void solve_in_order(const Grid& board, const Goal& goal, const Options& options, Result& result) const {
    const auto unrestricted = [this](const Grid& start, const Goal& end, const Options& limits) {
      Result relaxed;
      unrestricted_->solve(start, end, limits, nullptr, relaxed);
      return relaxed;
    };
    result = rules_.press == Press::unlit && rules_.states == 2
                 ? solve_unlit(rules_, board, goal, options)
                 : solve_sequence(rules_, board, goal, options, unrestricted);
    self_check(sequence_holds(rules_, board, goal, result));
  }

  Rules rules_;
  bool tries_sparse_;
  bool commuting_ = false;
  double own_bytes_ = 0;
  CommutingSolver plain_;
  mutable std::mutex masked_mutex_;
  mutable std::shared_ptr<const CommutingSolver> masked_;
  std::unique_ptr<Engine> unrestricted_;
  std::optional<Solver> by_presses_;
};

Solver::Solver(Rules rules) : engine_(std::make_unique<Engine>(std::move(rules))) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

const Rules& Solver::rules() const { return engine_->rules(); }
std::uint64_t Solver::bytes() const { return static_cast<std::uint64_t>(engine_->bytes()); }

Result Solver::solve(const Grid& board, const Goal& goal, const Options& options) const {
  Result result;
  solve(board, goal, options, result);
  return result;
}

void Solver::solve(const Grid& board, const Goal& goal, const Options& options, Result& result) const {
  HostedSolver::solve(*this, board, goal, options, nullptr, result);
}

Solver HostedSolver::without_sparse_methods(Rules rules) {
  Solver solver(rules);
  solver.engine_ = std::make_unique<Solver::Engine>(std::move(rules), false);
  return solver;
}

void HostedSolver::solve(const Solver& solver, const Grid& board, const Goal& goal, const Options& options,
                         ProofHost* host, Result& result) {
  if (!options.closest) return solver.engine_->solve(board, goal, options, host, result);
  if (!suits_algebra(solver.rules())) throw Refusal(say::cannot_find_closest, rule_beyond_algebra(solver.rules()));
  if (!(options.time_limit >= 0)) throw Refusal(say::time_limit_negative);
  if (options.any || options.list != List::none || host != nullptr) {
    throw Refusal(say::closest_excludes, options.any ? "any" : host != nullptr ? "checkpoint" : "list");
  }
  result = solve_closest(solver, board, goal, options);
}

}  // namespace lightsout
