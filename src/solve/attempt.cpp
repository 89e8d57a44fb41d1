#include "solve/attempt.hpp"

#include "model/replay.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "search/search.hpp"
#include "solve/self_check.hpp"

namespace lightsout {
namespace {

// A goal that can be reached.
struct Target {
  int state;
  const Grid* goal;
  std::unique_ptr<Solutions> solutions;
  std::vector<SolutionSpace*> parts;
  std::vector<Bounds> part_bounds;
  Bounds bounds;
};

class Attempt {
 public:
  Attempt(const Rules& rules, const Reduction& reduction, const Grid& board, const Goal& goal, const Options& options,
          Watch& watch)
      : rules_(rules),
        reduction_(reduction),
        board_(board),
        goal_(goal),
        options_(options),
        watch_(watch),
        classic_(is_classic(rules)),
        hand_over_(hands_over_rows(rules, goal, options)) {}

  void run(Result& result) {
    const std::vector<Grid> filled = goal_.kind == Goal::Kind::board ? std::vector<Grid>() : goal_boards(rules_, goal_);
    const std::span<const Grid> goals =
        filled.empty() ? std::span<const Grid>(&goal_.board, 1) : std::span<const Grid>(filled);
    reduce_all(goals);
    if (targets_.empty()) {
      watch_.reserve(0);
      for (const Grid& missed : goals) result.witnesses.push_back(checked_witness(missed));
      result.status = Status::unsolvable;
      return;
    }
    // With one solution to a goal there is nothing to search, though several goals still need comparing.
    const bool unique = reduction_.quiet_orders().empty();
    if (unique ? targets_.size() > 1 : !options_.any) search_all();
    watch_.grant_grace();
    Target& winner = write_best(result);
    self_check(winner.bounds.count == Bounds::unknown || winner.bounds.count == result.count);
    if (unique) winner.bounds.lower = result.count;
    result.lower_bound = all_reduced_ ? least_lower_bound(nullptr) : 0;
    self_check(result.lower_bound <= result.count);
    result.status = result.lower_bound == result.count ? Status::optimal : Status::feasible;
    if (goal_.kind == Goal::Kind::uniform) result.goal = winner.state;
  }

 private:
  void reduce_all(std::span<const Grid> goals) {
    try {
      for (std::size_t state = 0; state < goals.size(); ++state) {
        const double start = watch_.seconds();
        std::unique_ptr<Solutions> solutions = reduction_.solutions(board_, goals[state], watch_);
        if (!solutions) continue;
        // Writing and replaying the answer is a few passes like that one.
        pass_seconds_ = watch_.seconds() - start;
        std::vector<SolutionSpace*> parts = solutions->parts();
        std::vector<Bounds> part_bounds(parts.size());
        const Bounds bounds{.lower = solutions->lower_bound()};
        targets_.push_back({static_cast<int>(state), &goals[state], std::move(solutions), std::move(parts),
                            std::move(part_bounds), bounds});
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
  }

  void search_target(Target& target, bool brief) {
    const std::uint64_t rival_count = least_count(&target);
    const std::uint64_t rival_lower = least_lower_bound(&target);
    const auto report = [&](Bounds now) {
      const std::uint64_t count = std::min(now.count, rival_count);
      if (count != Bounds::unknown) watch_.show_bounds(count, std::min(now.lower, rival_lower));
    };
    const Task task{.brief = brief, .floor = target.bounds.lower, .cutoff = rival_count, .report = report};
    target.bounds = search_parts(target.part_bounds, task, watch_, [&](std::size_t part, const Task& part_task) {
      return search(*target.parts[part], part_task, watch_);
    });
  }

  // Ties between goals go to the smallest presses, then to the lowest state.
  Target& write_best(Result& result) {
    const std::uint64_t fewest = least_count(nullptr);
    Target* winner = nullptr;
    for (Target& target : targets_) {
      if (target.bounds.count != fewest) continue;
      Grid presses = checked_presses(target, result.count);
      if (winner == nullptr || sorts_before(presses, result.presses)) {
        winner = &target;
        result.presses = std::move(presses);
      }
      if (fewest == Bounds::unknown || !holds_grids()) break;
    }
    return *winner;
  }

  static bool sorts_before(const Grid& a, const Grid& b) {
    for (std::size_t row = 0; row < a.rows(); ++row) {
      if (lexicographically_less(a.words(row), b.words(row), a.states())) return true;
      if (lexicographically_less(b.words(row), a.words(row), a.states())) return false;
    }
    return false;
  }

  bool holds_grids() const { return !classic_ || !options_.count_only; }

  Grid checked_presses(const Target& target, std::uint64_t& count) {
    const bool hold = holds_grids() && !hand_over_;
    Grid presses = hold ? no_presses(rules_) : Grid();
    std::optional<ClassicReplay> replay;
    if (classic_) replay.emplace(board_, *target.goal);
    std::size_t row = 0;
    count = 0;
    const auto sink = [&](ConstRow cells) {
      count += row_sum(cells, rules_.states);
      if (replay) replay->push(cells);
      if (hold) copy_row(presses.words(row++), cells);
      if (hand_over_) options_.press_rows(cells);
    };
    if (hand_over_) {
      // A slow disk behind press_rows must not cost the answer.
      const Options unlimited{.time_limit = 0};
      Watch patient(unlimited);
      target.solutions->write(sink, patient);
    } else {
      target.solutions->write(sink, watch_);
    }
    self_check(replay ? replay->reached_goal()
                      : same_lights(rules_, after_presses(rules_, board_, presses), *target.goal));
    return presses;
  }

  Grid checked_witness(const Grid& goal) {
    if (holds_grids() && hand_over_) {
      require_memory(2 * grid_bytes(rules_.rows, rules_.columns, 2), memory_limit(options_.max_memory),
                     "the board and its witness");
    }
    Grid witness = holds_grids() ? Grid(rules_.rows, rules_.columns, rules_.states) : Grid();
    std::size_t row = 0;
    if (holds_grids()) {
      reduction_.write_witness(
          board_, goal, !options_.count_only, [&](ConstRow cells) { copy_row(witness.words(row++), cells); }, watch_);
      self_check(tells_apart(rules_, witness, board_, goal) && is_invariant(rules_, witness));
      return witness;
    }
    const Grid dark = Grid::filled(rules_.rows, rules_.columns, 2, 0);
    ClassicReplay replay(dark, dark);
    int difference = 0;
    const auto sink = [&](ConstRow cells) {
      replay.push(cells);
      difference ^= dot(cells, board_.words(row), 2) ^ dot(cells, goal.words(row), 2);
      ++row;
    };
    reduction_.write_witness(board_, goal, false, sink, watch_);
    self_check(difference != 0 && replay.reached_goal());
    return witness;
  }

  const Rules& rules_;
  const Reduction& reduction_;
  const Grid& board_;
  const Goal& goal_;
  const Options& options_;
  Watch& watch_;
  bool classic_;
  bool hand_over_;
  std::vector<Target> targets_;
  bool all_reduced_ = true;
  double pass_seconds_ = 0;
};

}  // namespace

bool hands_over_rows(const Rules& rules, const Goal& goal, const Options& options) {
  return options.press_rows && is_classic(rules) && goal.kind != Goal::Kind::uniform;  // tied goals compare presses
}

void attempt(const Rules& rules, const Reduction& reduction, const Grid& board, const Goal& goal,
             const Options& options, Watch& watch, Result& result) {
  Attempt(rules, reduction, board, goal, options, watch).run(result);
}

}  // namespace lightsout
