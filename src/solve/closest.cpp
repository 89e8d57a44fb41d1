// The closest board: the fewest lights that miss the goal, and then the fewest presses for that.
//
// Give each light extra buttons that move it alone, and that cost more than all other presses together. The cheapest
// solution then leans on as few of them as it can, and the lights that it mends with them are the wrong ones. That
// suits rules with few buttons, such as lines. Where nearly every board can be solved, the extra buttons would swamp
// the search. So there the wrong lights are found from the few invariants alone, and the presses are sought for each
// way that ties.
#include "messages/running.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "reduce/reduction.hpp"
#include "runtime/memory.hpp"
#include "search/out_of_room.hpp"
#include "solve/answer_writer.hpp"
#include "solve/fewest_changes.hpp"
#include "solve/variants.hpp"

namespace lightsout {
namespace {

class ClosestSearch {
 public:
  ClosestSearch(const Solver& solver, const Grid& board, const Goal& goal, const Options& options, Watch& watch)
      : solver_(solver),
        rules_(solver.rules()),
        board_(board),
        goal_(goal),
        options_(options),
        watch_(watch),
        ends_(goal_boards(rules_, goal)) {}

  Result run() {
    for (std::size_t end = 0; end < ends_.size(); ++end) offer(no_presses(rules_), end);
    std::uint64_t least_wrong = UINT64_MAX;
    for (std::size_t end = 0; end < ends_.size(); ++end) {
      wrong_bound_ = 1;
      try {
        watch_.check();
        suits_extra_buttons() ? search_with_extra_buttons(end) : search_by_invariants(end);
      } catch (const Stopped& stop) {
        best_.stopped_by = stop.by;
      } catch (const OutOfRoom&) {
        best_.stopped_by = StoppedBy::memory;
      }
      least_wrong = std::min(least_wrong, wrong_bound_);
    }
    best_.status = best_.stopped_by ? Status::feasible : Status::optimal;
    best_.wrong_lower_bound = least_wrong;
    self_check(best_.stopped_by ? least_wrong <= best_.wrong : least_wrong == best_.wrong);
    if (!best_.stopped_by) best_.lower_bound = best_.cost.value_or(best_.count);
    return best_;
  }

 private:
  // The checker says what the presses achieve.
  void offer(Grid presses, std::size_t end) {
    const std::uint64_t wrong =
        wrong_lights(rules_, after_presses(rules_, board_, presses), single_goal(goal_, ends_[end]));
    const Totals totals = totals_of(rules_, presses);
    self_check(!first_nonzero_under(presses, rules_.locked));
    if (best_.wrong && std::pair(wrong, totals.cost) >= std::pair(*best_.wrong, best_.cost.value_or(best_.count)))
      return;
    best_.wrong = wrong;
    best_.count = totals.count;
    best_.presses = std::move(presses);
    if (has_cost(rules_)) best_.cost = totals.cost;
    if (goal_.kind == Goal::Kind::uniform) best_.goal = static_cast<int>(end);
  }

  std::uint64_t price_of_a_light() const {
    std::uint64_t all_presses = 0;
    for (std::size_t button = 0; button < press_cells(rules_); ++button)
      all_presses += std::uint64_t{cost_of(rules_, button)} * (press_states(rules_) - 1);
    return all_presses + 1;
  }

  bool suits_extra_buttons() const {
    return rules_.measure == Measure::presses && 2 * pressable_count(rules_) <= light_count(rules_) &&
           price_of_a_light() <= max_press_cost;
  }

  void search_with_extra_buttons(std::size_t end) {
    const auto price = static_cast<std::uint32_t>(price_of_a_light());
    const std::size_t buttons = press_cells(rules_);
    require_memory(200.0 * rules_.states * static_cast<double>(cell_count(rules_)), watch_.memory(),
                   say::room_for_wiring);
    // The direction is in the signs of the steps, and a hole is a light that nothing moves.
    Rules wider{.rows = 1,
                .columns = rules_.rows * rules_.columns,
                .states = rules_.states,
                .direction = rules_.direction == Direction::both ? Direction::both : Direction::up,
                .steps = Steps(),
                .light_states = rules_.light_states};
    for (std::size_t button = 0; button < buttons; ++button) {
      wider.steps->push_back(steps_of(rules_, button));
      wider.costs.push_back(cost_of(rules_, button));
    }
    Goal goal{Goal::Kind::board, 0, reshaped(ends_[end], 1, wider.columns), Grid(1, wider.columns)};
    for (std::uint32_t light = 0; light < wider.columns; ++light) {
      const bool is_free = is_marked(rules_.holes, light) || is_marked(goal_.ignored, light);
      goal.ignored.set(0, light, is_free ? 1 : 0);
      for (int step = 1; step < states_of(rules_, light) && !is_free; ++step) {
        wider.steps->push_back({{light, step}});
        wider.costs.push_back(price);
      }
    }
    const Result found =
        Solver(std::move(wider)).solve(reshaped(board_, 1, cell_count(rules_)), goal, within(options_, watch_));
    if (found.status == Status::unknown) throw Stopped{*found.stopped_by};
    Grid presses = no_presses(rules_);
    for (std::size_t button = 0; button < buttons; ++button) {
      if (can_press(rules_, button))
        presses.set(button / presses.columns(), button % presses.columns(), found.presses.at(0, button));
    }
    offer(std::move(presses), end);
    wrong_bound_ = std::max(wrong_bound_, found.lower_bound / price);
    best_.method = found.method;
    if (found.stopped_by) throw Stopped{*found.stopped_by};
  }

  void search_by_invariants(std::size_t end) {
    if (!changes_) {
      invariants_ = reduce(rules_, watch_, goal_.ignored)->invariants(watch_);
      changes_.emplace(invariants_, SIZE_MAX, watch_);
    }
    Grid syndrome(1, invariants_.rows(), invariants_.states());
    for (std::size_t row = 0; row < invariants_.rows(); ++row) {
      const Grid weights = reshaped(row_of(invariants_, row), rules_.rows, rules_.columns);
      syndrome.set(
          0, row,
          static_cast<int>(residue(weighted_sum(rules_, weights, ends_[end]) - weighted_sum(rules_, weights, board_),
                                   syndrome.states())));
    }
    const ChangeSearch::Found fewest = changes_->search(syndrome, {}, watch_);
    wrong_bound_ = std::max(wrong_bound_, fewest.lower_bound);
    if (wrong_bound_ > *best_.wrong) return;
    solve_after(fewest.lists[0], end);
    watch_.check();
    constexpr std::uint64_t most_ties = 1'000'000;
    const ChangeSearch::Found ties =
        changes_->search(syndrome, {.wanted = {List::fewest, most_ties, watch_.memory() / 4}}, watch_);
    for (const Changes& changes : ties.lists) {
      watch_.check();
      if (changes.size() == ties.lists[0].size()) solve_after(changes, end);
    }
    watch_.check();
    if (!ties.whole || ties.lists.size() == most_ties) throw OutOfRoom{};
    wrong_bound_ = ties.lists[0].size();
  }

  void solve_after(const Changes& changes, std::size_t end) {
    Grid changed = board_;
    for (const auto [light, step] : changes) {
      const std::size_t row = light / rules_.columns;
      const std::size_t column = light % rules_.columns;
      changed.set(row, column, (changed.at(row, column) + step) % states_of(rules_, light));
    }
    Result found = solver_.solve(changed, single_goal(goal_, ends_[end]), within(options_, watch_));
    self_check(found.status != Status::unsolvable);
    if (found.status != Status::unknown) offer(std::move(found.presses), end);
    best_.method = found.method;
    if (found.stopped_by) throw Stopped{*found.stopped_by};
  }

  const Solver& solver_;
  const Rules& rules_;
  const Grid& board_;
  const Goal& goal_;
  const Options& options_;
  Watch& watch_;
  std::vector<Grid> ends_;
  Grid invariants_;
  std::optional<ChangeSearch> changes_;
  std::uint64_t wrong_bound_ = 1;  // for the goal in hand
  Result best_;
};

}  // namespace

Result solve_closest(const Solver& solver, const Grid& board, const Goal& goal, const Options& options) {
  Watch watch(options);
  Result exact = solver.solve(board, goal, within(options, watch));
  if (exact.status == Status::unknown) return exact;
  if (exact.status != Status::unsolvable) {
    exact.wrong = 0;
    return exact;
  }
  Result closest = ClosestSearch(solver, board, goal, options, watch).run();
  closest.nullity = exact.nullity;
  closest.solutions = exact.solutions;
  return closest;
}

}  // namespace lightsout
