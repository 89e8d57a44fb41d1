// Measure::buttons: the cheapest set of buttons that can reach the goal, however far each must turn.
//
// With few solutions, each is weighed. Otherwise sets of buttons are searched. A set falls short exactly when some
// weighted sum of the lights must change and none of its buttons changes it. One of the buttons that do change that sum
// must then join the set, so the search tries each in turn. It picks the sum with the fewest such buttons.
#include <cmath>
#include <deque>
#include <numeric>

#include "model/replay.hpp"
#include "model/rules.hpp"
#include "reduce/reduction.hpp"
#include "reduce/wiring.hpp"
#include "solve/answer_writer.hpp"
#include "solve/variants.hpp"

namespace lightsout {
namespace {

constexpr std::string_view by_sets = "sets of buttons";

class SetSearch {
 public:
  // `sums` has a row for each weighted sum. Its columns say what each button adds to it, and the last what it must
  // gain.
  SetSearch(const Rules& rules, Grid sums, std::uint64_t to_beat, Watch& watch)
      : rules_(rules),
        states_(sums.states()),
        buttons_(sums.columns() - 1),
        watch_(watch),
        pace_(watch),
        best_cost_(to_beat),
        barred_(buttons_) {
    levels_.push_back({std::move(sums)});
    levels_[0].rows = levels_[0].sums.rows();
  }

  // A short dive finds a good set. Then the limit on the cost rises, so that each pass that fails is a lower bound.
  void run() {
    constexpr std::uint64_t first_dive = 300'000;
    for (std::uint64_t steps = first_dive, limit = Bounds::unknown; lower_bound < best_cost_; steps = UINT64_MAX) {
      limit_ = limit;
      steps_left_ = steps;
      least_passed_over_ = Bounds::unknown;
      search(0, 0);
      if (steps_left_ > 0) lower_bound = std::min(best_cost_, least_passed_over_);
      limit = std::max(lower_bound, lower_bound + lower_bound / 16);
      watch_.show_bounds(best_cost_, lower_bound);
    }
  }

  std::uint64_t lower_bound = 0;
  // Set if it beats `to_beat`.
  std::optional<std::vector<std::uint32_t>> best_set;

 private:
  struct Level {
    Grid sums;
    std::size_t rows = 0;
    std::vector<std::uint32_t> choices{};
  };

  // Whether a set of this cost is still wanted in this pass.
  bool is_wanted(std::uint64_t cost) {
    if (cost > limit_) least_passed_over_ = std::min(least_passed_over_, cost);
    return cost <= limit_ && cost < best_cost_;
  }

  void search(std::size_t depth, std::uint64_t cost) {
    if (steps_left_ == 0 || --steps_left_ == 0) return;
    if (levels_.size() == depth + 1) levels_.push_back({levels_[0].sums});
    Level& level = levels_[depth];
    pace_.spend(level.rows * buttons_);
    const std::optional<std::size_t> sum = tightest_sum(level);
    if (!sum) {
      best_cost_ = cost;
      best_set = chosen_;
      return;
    }
    level.choices.clear();
    for (std::uint32_t button = 0; button < buttons_; ++button) {
      if (barred_[button] == 0 && level.sums.at(*sum, button) != 0) level.choices.push_back(button);
    }
    // A button that has been tried is barred from the later tries, so that no set is met twice.
    for (const std::uint32_t button : level.choices) {
      barred_[button] = 1;
      if (!is_wanted(cost + cost_of(rules_, button))) continue;
      keep_sums_blind_to(button, level, levels_[depth + 1]);
      chosen_.push_back(button);
      search(depth + 1, cost + cost_of(rules_, button));
      chosen_.pop_back();
    }
    for (const std::uint32_t button : level.choices) barred_[button] = 0;
  }

  std::optional<std::size_t> tightest_sum(const Level& level) const {
    std::optional<std::size_t> tightest;
    std::size_t fewest = SIZE_MAX;
    for (std::size_t row = 0; row < level.rows; ++row) {
      const std::uint8_t* gains = bytes_of(level.sums.words(row));
      if (gains[buttons_] == 0) continue;
      std::size_t count = 0;
      for (std::size_t button = 0; button < buttons_; ++button)
        count += gains[button] != 0 && barred_[button] == 0 ? 1 : 0;
      if (count < fewest) tightest = row;
      fewest = std::min(fewest, count);
    }
    return tightest;
  }

  // Euclid's algorithm on the button's column leaves one sum that the button changes. With a composite number of
  // states, a multiple of that sum may still be blind to the button, and is kept.
  void keep_sums_blind_to(std::uint32_t button, const Level& from, Level& to) const {
    for (std::size_t row = 0; row < from.rows; ++row) copy_row(to.sums.words(row), from.sums.words(row));
    to.rows = from.rows;
    const auto gain = [&](std::size_t row) { return to.sums.at(row, button); };
    std::size_t pivot = 0;
    for (std::size_t row = 1; row < to.rows; ++row) {
      std::size_t other = row;
      while (gain(other) != 0) {
        if (gain(pivot) == 0 || gain(other) < gain(pivot)) std::swap(pivot, other);
        if (gain(other) != 0)
          add_row(to.sums.words(other), to.sums.words(pivot), states_ - gain(other) / gain(pivot), states_);
      }
    }
    const int multiple = states_ / std::gcd(states_, gain(pivot));
    add_row(to.sums.words(pivot), to.sums.words(pivot), multiple - 1, states_);
    if (multiple == states_) copy_row(to.sums.words(pivot), to.sums.words(--to.rows));
  }

  const Rules& rules_;
  int states_;
  std::size_t buttons_;
  Watch& watch_;
  Pace pace_;
  std::uint64_t best_cost_;
  std::uint64_t limit_ = 0;
  std::uint64_t least_passed_over_ = 0;
  std::uint64_t steps_left_ = 0;
  std::deque<Level> levels_;
  std::vector<std::uint8_t> barred_;
  std::vector<std::uint32_t> chosen_;
};

// Takes one solution of one goal to the cheapest.
class ButtonSearch {
 public:
  ButtonSearch(const Rules& rules, const Grid& board, const Goal& goal, const Options& options, Watch& watch)
      : rules_(rules), board_(board), goal_(goal), options_(options), watch_(watch) {}

  // Throws Stopped, with `presses` and `lower_bound` as far as they have come.
  void improve(Grid& presses, std::uint64_t& lower_bound, std::string& method) {
    const std::unique_ptr<Reduction> reduction = reduce(rules_, watch_, goal_.ignored);
    const double solutions = reduction->solution_count();
    const auto buttons = static_cast<double>(press_cells(rules_));
    const double level_bytes = buttons * static_cast<double>(cell_count(rules_));
    const bool sets_fit = level_bytes * (buttons + 1) < static_cast<double>(watch_.memory()) / 2 && buttons < 2000;
    if (sets_fit && solutions * buttons > std::min(1e11, 1e6 * std::exp2(buttons / 8))) {
      method = by_sets;
      return search_sets(presses, lower_bound);
    }
    method = method_names::enumeration;
    if (solutions > 1) weigh_all(reduction->quiet_patterns(watch_), presses);
    lower_bound = totals_of(rules_, presses).cost;
  }

 private:
  // The patterns in echelon form count like the wheels of an odometer, and each solution comes up once.
  void weigh_all(Grid patterns, Grid& best) const {
    const int states = patterns.states();
    const std::vector<Pivot> pivots = echelon(patterns, watch_);
    const Objective order = objective_of(rules_, {});
    Grid now = reshaped(best, 1, patterns.columns());
    Grid least = now;
    std::uint64_t least_cost = Bounds::unknown;
    std::vector<int> wheels(pivots.size());
    Pace pace(watch_);
    for (std::size_t wheel = 0; wheel < wheels.size(); pace.spend(now.columns())) {
      std::uint64_t cost = 0;
      for (std::size_t button = 0; button < now.columns(); ++button)
        cost += bytes_of(now.words(0))[button] != 0 ? cost_of(rules_, button) : 0;
      if (cost < least_cost || (cost == least_cost && order.sorts_before(now.words(0), least.words(0), states))) {
        least_cost = cost;
        least = now;
        best = reshaped(now, best.rows(), best.columns());
      }
      for (wheel = 0; wheel < wheels.size(); ++wheel) {
        const bool carries = ++wheels[wheel] == states / pivots[wheel].value;
        add_row(now.words(0), patterns.words(wheel), carries ? (states + 1 - wheels[wheel]) % states : 1, states);
        if (!carries) break;
        wheels[wheel] = 0;
      }
    }
  }

  void search_sets(Grid& presses, std::uint64_t& lower_bound) const {
    const Wiring wiring = wiring_of(spelt_out(), goal_.ignored, watch_);
    Grid sums(cell_count(rules_), press_cells(rules_) + 1, wiring.states);
    for (std::size_t light = 0; light < sums.rows(); ++light) {
      if (!wiring.lights.present[light]) continue;
      for (const Link button : wiring.lights.of(light)) sums.set(light, button.index, button.factor);
      const std::size_t row = light / rules_.columns;
      const std::size_t column = light % rules_.columns;
      sums.set(light, sums.columns() - 1,
               wiring_steps(rules_, wiring.states, light, goal_.board.at(row, column) - board_.at(row, column)));
    }
    SetSearch sets(rules_, std::move(sums), totals_of(rules_, presses).cost, watch_);
    std::optional<Stopped> stop;
    try {
      sets.run();
    } catch (const Stopped& stopped) {
      stop = stopped;
    }
    lower_bound = sets.lower_bound;
    if (sets.best_set) presses = presses_with(*sets.best_set);
    if (stop) throw Stopped(*stop);
  }

  // The wiring of row-col has hidden buttons, so it is given as plain lists.
  Rules spelt_out() const {
    if (rules_.pattern.shape != Pattern::Shape::row_col) return rules_;
    Rules listed = rules_;
    listed.pattern = {};
    listed.wrap = Wrap::none;
    listed.buttons.emplace(press_cells(rules_));
    for (std::size_t button = 0; button < press_cells(rules_); ++button) {
      for (const Step& step : steps_of(rules_, button)) (*listed.buttons)[button].push_back(step.light);
    }
    return listed;
  }

  Grid presses_with(const std::vector<std::uint32_t>& set) const {
    Rules few = rules_;
    few.measure = Measure::presses;
    const auto [rows, columns] = press_shape(rules_);
    few.locked = Grid::filled(rows, columns, 2, 1);
    for (const std::uint32_t button : set) few.locked.set(button / columns, button % columns, 0);
    const Result found =
        Solver(std::move(few)).solve(board_, goal_, {.time_limit = 0, .max_memory = options_.max_memory, .any = true});
    self_check(!found.presses.empty());
    return found.presses;
  }

  const Rules& rules_;
  const Grid& board_;
  const Goal& goal_;
  const Options& options_;
  Watch& watch_;
};

}  // namespace

Result solve_by_buttons(const Rules& rules, const Solver& by_presses, const Grid& board, const Goal& goal,
                        const Options& options) {
  Watch watch(options);
  Options any = within(options, watch);
  any.any = true;
  Result best = by_presses.solve(board, goal, any);
  if (best.status == Status::unknown || best.status == Status::unsolvable) return best;
  best.cost = totals_of(rules, best.presses).cost;
  best.lower_bound = options.any ? 0 : Bounds::unknown;
  const std::vector<Grid> ends = options.any ? std::vector<Grid>() : goal_boards(rules, goal);
  for (std::size_t end = 0; end < ends.size(); ++end) {
    const Goal single = single_goal(goal, ends[end]);
    Result start = by_presses.solve(board, single, any);
    if (start.status == Status::unsolvable) continue;
    std::uint64_t lower_bound = 0;
    try {
      if (start.status == Status::unknown) throw Stopped{*start.stopped_by};
      ButtonSearch(rules, board, single, options, watch).improve(start.presses, lower_bound, best.method);
    } catch (const Stopped& stop) {
      best.stopped_by = stop.by;
    }
    best.lower_bound = std::min(best.lower_bound, lower_bound);
    if (start.presses.empty()) continue;
    const std::uint64_t cost = totals_of(rules, start.presses).cost;
    if (cost > *best.cost) continue;
    best.cost = cost;
    best.presses = std::move(start.presses);
    if (best.goal) best.goal = static_cast<int>(end);
  }
  best.count = totals_of(rules, best.presses).count;
  self_check(meets_goal(rules, after_presses(rules, board, best.presses), goal) &&
             !first_nonzero_under(best.presses, rules.locked) && best.lower_bound <= *best.cost);
  best.status = best.lower_bound == best.cost ? Status::optimal : Status::feasible;
  best.status == Status::optimal ? best.stopped_by.reset() : best.method.clear();
  return best;
}

}  // namespace lightsout
