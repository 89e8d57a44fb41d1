#include "solve/attempt.hpp"

#include "model/rules.hpp"
#include "runtime/expect.hpp"
#include "solve/answer_writer.hpp"

namespace lightsout {
namespace {

// What closes the proof where each goal has one solution.
constexpr std::string_view by_algebra = "linear algebra";

// A goal that can be reached.
struct Target {
  int state;
  const Grid* goal;
  std::unique_ptr<Solutions> solutions;
  std::vector<SolutionSpace*> parts;
  std::vector<Bounds> part_bounds;
  Bounds bounds;
  // The methods of sparse/, for as long as they run beside the search of `solutions`.
  std::unique_ptr<sparse::Search> beside{};
};

// Ends the search of a target that the methods of sparse/ have settled.
struct Overtaken {};

class Attempt {
 public:
  Attempt(const Call& call, Watch& watch) : call_(call), reduction_(*call.prepared.reduction), watch_(watch) {}

  void run(Result& result) {
    const Goal& goal = call_.goal;
    const std::vector<Grid> filled =
        goal.kind == Goal::Kind::board ? std::vector<Grid>() : goal_boards(call_.rules, goal);
    const std::span<const Grid> goals =
        filled.empty() ? std::span<const Grid>(&goal.board, 1) : std::span<const Grid>(filled);
    reduce_all(goals);
    if (targets_.empty()) return write_witnesses(goals, result);
    // With one solution to a goal there is nothing to search, though several goals still need comparing.
    const bool unique = reduction_.quiet_orders().empty();
    if (unique ? targets_.size() > 1 : !call_.options.any) search_all();
    const StoppedBy stopped_by = why_unfinished();
    const bool by_counts = call_.prepared.turns.would_repeat(call_.options.list);
    if (call_.options.list != List::none && !by_counts &&
        (unique || least_lower_bound(nullptr) == least_count(nullptr)))
      list(result);
    watch_.grant_grace();
    Target& winner = write_best(result);
    const std::uint64_t cost = result.cost.value_or(result.count);
    // Turns::shorten() may improve on a search that was cut short.
    self_check(cost <= winner.bounds.count);
    expect(winner.bounds.lower <= cost, "a lower bound no higher than a solution's cost");
    if (unique) winner.bounds = {cost, cost, by_algebra};
    result.lower_bound = all_reduced_ ? least_lower_bound(nullptr) : 0;
    result.status = result.lower_bound == cost ? Status::optimal : Status::feasible;
    if (result.status == Status::optimal) {
      result.method = winner.bounds.method.empty() ? method_names::counting : winner.bounds.method;
    } else if (!call_.options.any) {
      result.stopped_by = stopped_by;
    }
    if (goal.kind == Goal::Kind::uniform) result.goal = winner.state;
    if (by_counts && result.status == Status::optimal) write_list_by_counts(call_, watch_, result);
  }

 private:
  // A list is made from the quiet patterns, so only the search of those can serve it.
  std::unique_ptr<sparse::Search> start_sparse_search(const Grid& goal) const {
    if (!call_.tries_sparse || call_.options.any || call_.options.list != List::none) return nullptr;
    const sparse::Methods& methods = call_.prepared.sparse.get(
        watch_, [&] { return std::make_unique<sparse::Methods>(call_.rules, call_.ignored, reduction_, watch_); });
    return methods.empty() ? nullptr : std::make_unique<sparse::Search>(methods, call_.board, goal);
  }

  void reduce_all(std::span<const Grid> goals) {
    try {
      for (std::size_t state = 0; state < goals.size(); ++state) {
        std::unique_ptr<sparse::Search> beside = start_sparse_search(goals[state]);
        if (beside && beside->advance(0, watch_)) {
          const Bounds bounds = beside->bounds();
          targets_.push_back({static_cast<int>(state), &goals[state], std::move(beside), {}, {}, bounds});
          continue;
        }
        const double start = watch_.seconds();
        std::unique_ptr<Solutions> solutions = reduction_.solutions(call_.board, goals[state], watch_);
        if (!solutions) continue;
        // Writing and replaying the answer is a few passes like that one.
        pass_seconds_ = watch_.seconds() - start;
        std::vector<SolutionSpace*> parts = solutions->parts();
        std::vector<Bounds> part_bounds(parts.size());
        const Bounds bounds{.lower = solutions->lower_bound()};
        targets_.push_back({static_cast<int>(state), &goals[state], std::move(solutions), std::move(parts),
                            std::move(part_bounds), bounds, std::move(beside)});
      }
    } catch (const Stopped&) {
      if (targets_.empty()) throw;
      all_reduced_ = false;
    }
    watch_.reserve(2 * pass_seconds_);
  }

  std::uint64_t least_lower_bound(const Target* except) const {
    std::uint64_t least = Bounds::unknown;
    for (const Target& target : targets_) least = &target == except ? least : std::min(least, target.bounds.lower);
    return least;
  }

  std::uint64_t least_count(const Target* except) const {
    std::uint64_t least = Bounds::unknown;
    for (const Target& target : targets_) least = &target == except ? least : std::min(least, target.bounds.count);
    return least;
  }

  // Goals compete, so each gets a brief search first, and one that falls behind another's count is dropped.
  void search_all() {
    if (!all_reduced_) return;
    try {
      for (const bool brief : {true, false}) {
        if (brief && targets_.size() == 1) continue;
        for (Target& target : targets_) {
          if (target.bounds.proven() || target.bounds.lower > least_count(&target)) continue;
          watch_.check();
          search_target(target, brief);
        }
      }
    } catch (const Stopped&) {
      // The bounds so far are the answer.
    }
    for (Target& target : targets_) {
      if (!target.beside) continue;
      const Bounds found = target.beside->bounds();
      if (found.lower > target.bounds.lower) target.bounds = {found.lower, target.bounds.count, found.method};
      if (found.count >= target.bounds.count) continue;
      target.bounds.count = found.count;
      target.solutions = std::move(target.beside);
    }
  }

  void search_target(Target& target, bool brief) {
    const std::uint64_t rival_count = least_count(&target);
    const std::uint64_t rival_lower = least_lower_bound(&target);
    const auto report = [&](Bounds now) {
      const std::uint64_t count = std::min(now.count, rival_count);
      if (count != Bounds::unknown) watch_.show_bounds(count, std::min(now.lower, rival_lower));
    };
    Task task{.brief = brief, .floor = target.bounds.lower, .cutoff = rival_count, .report = report};
    try {
      if (target.beside) {
        task.before_long_work = [&](double nanoseconds) {
          if (target.beside->advance(nanoseconds, watch_)) throw Overtaken{};
          report(target.beside->bounds());
        };
        task.before_long_work(least_search_time(target.parts));
        // The search need only show that nothing beats the solution that is in hand.
        task.floor = std::max(task.floor, target.beside->bounds().lower);
        task.cutoff = std::min(task.cutoff, target.beside->bounds().count - 1);
      }
      target.bounds = search_parts(target.part_bounds, task, watch_, [&](std::size_t part, const Task& part_task) {
        return search(*target.parts[part], part_task, watch_);
      });
    } catch (const Overtaken&) {
      target.bounds = target.beside->bounds();
      target.solutions = std::move(target.beside);
    }
  }

  void list(Result& result) {
    if (!all_reduced_) return;
    std::vector<ListedGoal> goals;
    for (const Target& target : targets_) {
      const bool too_heavy = call_.options.list == List::fewest && target.bounds.lower > least_count(nullptr);
      if (!too_heavy) goals.push_back({*target.solutions, *target.goal, target.bounds.proven()});
    }
    write_list(call_, goals, watch_, result);
  }

  StoppedBy why_unfinished() const {
    const auto cramped = [](const Target& target) { return !target.bounds.proven() && target.bounds.out_of_room; };
    if (!watch_.cancelled() && std::any_of(targets_.begin(), targets_.end(), cramped)) return StoppedBy::memory;
    return watch_.stopped_by();
  }

  // Ties between goals go to the smallest presses, then to the lowest state.
  Target& write_best(Result& result) {
    const std::uint64_t least = least_count(nullptr);
    Target* winner = nullptr;
    CheckedPresses best;
    for (Target& target : targets_) {
      if (target.bounds.count != least) continue;
      CheckedPresses checked = checked_presses(call_, *target.solutions, *target.goal, watch_);
      if (winner == nullptr || is_better(checked, best)) {
        winner = &target;
        best = std::move(checked);
      }
      if (least == Bounds::unknown || call_.delivery != Delivery::held) break;
    }
    result.presses = std::move(best.presses);
    result.count = best.totals.count;
    if (has_cost(call_.rules)) result.cost = best.totals.cost;
    return *winner;
  }

  bool is_better(const CheckedPresses& a, const CheckedPresses& b) const {
    if (a.totals.cost != b.totals.cost) return a.totals.cost < b.totals.cost;
    const Objective order = objective_of(call_.rules, {});
    for (std::size_t row = 0; row < a.presses.rows(); ++row) {
      if (order.sorts_before(a.presses.words(row), b.presses.words(row), a.presses.states())) return true;
      if (order.sorts_before(b.presses.words(row), a.presses.words(row), a.presses.states())) return false;
    }
    return false;
  }

  void write_witnesses(std::span<const Grid> goals, Result& result) {
    watch_.reserve(0);
    for (const Grid& missed : goals) result.witnesses.push_back(checked_witness(call_, missed, watch_));
    result.status = Status::unsolvable;
    if (const int modulus = press_states(call_.rules); modulus != call_.rules.states) result.modulus = modulus;
  }

  const Call& call_;
  const Reduction& reduction_;
  Watch& watch_;
  std::vector<Target> targets_;
  bool all_reduced_ = true;
  double pass_seconds_ = 0;
};

}  // namespace

void attempt(const Call& call, Watch& watch, Result& result) { Attempt(call, watch).run(result); }

}  // namespace lightsout
