#include "lightsout/solver.hpp"

#include <mutex>

#include "messages/rules.hpp"
#include "messages/solving.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "sequence/sequence.hpp"
#include "solve/commuting.hpp"
#include "solve/self_check.hpp"

namespace lightsout {
namespace {

template <class Item>
double vector_bytes(const std::vector<Item>& items) {
  return static_cast<double>(sizeof(Item) * items.capacity());
}

template <class Item>
double wiring_bytes(const std::optional<std::vector<std::vector<Item>>>& lists) {
  if (!lists) return 0;
  constexpr double allocation = 16;  // what the allocator keeps beside each block
  double total = vector_bytes(*lists);
  for (const auto& list : *lists) total += vector_bytes(list) + allocation;
  return total;
}

double rules_bytes(const Rules& rules) {
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press] = rules;
  return held_bytes(pattern.picture) + held_bytes(holes) + wiring_bytes(buttons) + wiring_bytes(steps) +
         held_bytes(locked) + vector_bytes(costs) + vector_bytes(light_states);
}

Rules without_order(Rules rules) {
  rules.ends = Ends::wrap;
  rules.press = Press::any;
  return rules;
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
  explicit Engine(Rules rules) : rules_(std::move(rules)), plain_(rules_, {}) {
    validate(rules_);
    const bool few_states = press_states(rules_) <= max_states;
    commuting_ = suits_algebra(rules_);
    if (few_states && !commuting_) unrestricted_ = std::make_unique<Engine>(without_order(rules_));
    own_bytes_ = sizeof(Engine) + rules_bytes(rules_);
  }

  const Rules& rules() const { return rules_; }

  double bytes() const {
    const std::lock_guard lock(masked_mutex_);
    return own_bytes_ + plain_.bytes() + (masked_ ? masked_->bytes() : 0) +
           (unrestricted_ ? unrestricted_->bytes() : 0);
  }

  void solve(const Grid& board, const Goal& goal, const Options& options, Result& result) const {
    validate(rules_, board, goal);
    if (!(options.time_limit >= 0)) throw Refusal(say::time_limit_negative);
    if (options.list != List::none && !commuting_) throw Refusal(say::cannot_list, rule_beyond_algebra(rules_));
    if (!commuting_) return solve_in_order(board, goal, options, result);
    if (goal.ignored.empty() || goal.ignored.sum() == 0) return plain_.solve(board, goal, options, result);
    solve_masked(board, goal, options, result);
  }

 private:
  // This and solve_in_order() stay out of line, so that solve() is short for the boards that come by the million.
  [[gnu::noinline]] void solve_masked(const Grid& board, const Goal& goal, const Options& options,
                                      Result& result) const {
    masked(goal.ignored)->solve(board, goal, options, result);
  }

  // Lights that do not matter leave the equations, so each mask needs its own preparation. The last one is kept.
  std::shared_ptr<const CommutingSolver> masked(const Grid& ignored) const {
    const std::lock_guard lock(masked_mutex_);
    if (!masked_ || masked_->ignored() != ignored) masked_ = std::make_shared<const CommutingSolver>(rules_, ignored);
    return masked_;
  }

  [[gnu::noinline]] void solve_in_order(const Grid& board, const Goal& goal, const Options& options,
                                        Result& result) const {
    const auto unrestricted = [this](const Grid& start, const Goal& end, const Options& limits) {
      Result relaxed;
      unrestricted_->solve(start, end, limits, relaxed);
      return relaxed;
    };
    result = solve_sequence(rules_, board, goal, options, unrestricted);
    self_check(sequence_holds(rules_, board, goal, result));
  }

  Rules rules_;
  bool commuting_ = false;
  double own_bytes_ = 0;
  CommutingSolver plain_;
  mutable std::mutex masked_mutex_;
  mutable std::shared_ptr<const CommutingSolver> masked_;
  std::unique_ptr<Engine> unrestricted_;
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
  engine_->solve(board, goal, options, result);
}

}  // namespace lightsout
