#include "app/batch.hpp"

#include "formats/board_rows.hpp"
#include "messages/rule_input.hpp"
#include "model/replay.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

// Holding a puzzle back costs about as much as this, in copies and in lines of the cache.
constexpr double quickest_shared = 4e-6;
// One slow timing may be the machine's doing.
constexpr int timings_to_trust = 4;
// A slower puzzle can use several threads itself, and its user wants to see its progress.
constexpr double slowest_shared = 0.05;
// A puzzle that takes longer on its one thread is begun again with all of them.
constexpr double limit_when_shared = 0.25;
// Each round ends with some threads idle, so it should be long beside one puzzle. Answers wait for this long.
constexpr double seconds_a_round = 0.1;
constexpr double most_held_bytes = 8e6;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

PackSolver::PackSolver(SolveRunner& runner, Take take, Fail fail)
    : runner_(runner), take_(std::move(take)), fail_(std::move(fail)), threads_(Watch(runner.options()).threads()) {
  // A stated memory limit holds for the whole run, and several puzzles at once could pass it.
  if (runner.options().max_memory != 0 && runner.options().max_memory != memory_limit(0)) threads_ = 1;
}

void PackSolver::add(Record& record) {
  if (threads_ == 1 || slow_timings_ < timings_to_trust || seconds_each_ > slowest_shared) {
    flush();
    // Reading the clock would slow the quickest puzzles, so only some are timed. The first also prepares its rules.
    const bool timed = ++added_ > 1 && (added_ < 16 || added_ % 16 == 0 || slow_timings_ > 0);
    const auto start = timed ? std::chrono::steady_clock::now() : std::chrono::steady_clock::time_point();
    const Result& result = runner_.run(record);
    if (timed) {
      seconds_each_ = seconds_since(start);
      slow_timings_ = seconds_each_ < quickest_shared ? 0 : std::min(slow_timings_ + 1, timings_to_trust);
    }
    return take_(record, result);
  }
  const std::shared_ptr<Solver>& solver = runner_.solver_for(record);
  if (held_ == 0 || waiting_[held_ - 1].solver != solver) held_bytes_ += 4 * static_cast<double>(solver->bytes());
  held_bytes_ += 1000 + 2 * grid_bytes(1, cell_count(record.puzzle.rules) + press_cells(record.puzzle.rules),
                                       record.puzzle.rules.states);
  if (held_ == waiting_.size()) waiting_.emplace_back();
  Waiting& waiting = waiting_[held_++];
  Rules rules = std::exchange(record.puzzle.rules, {});
  waiting.record = record;
  record.puzzle.rules = std::move(rules);
  waiting.solver = solver;
  waiting.count_only = runner_.options().count_only;
  const bool enough = static_cast<double>(held_) * seconds_each_ > seconds_a_round * threads_;
  if (enough || held_bytes_ > most_held_bytes + 4 * static_cast<double>(waiting_[0].solver->bytes())) flush();
}

void PackSolver::flush() {
  if (held_ == 0) return;
  const std::span<Waiting> round(waiting_.data(), std::exchange(held_, 0));
  held_bytes_ = 0;
  Options alone = runner_.options();
  alone.threads = 1;
  alone.progress = {};
  alone.time_limit = alone.time_limit == 0 ? limit_when_shared : std::min(alone.time_limit, limit_when_shared);
  const Options unlimited{.time_limit = 0};
  Watch watch(unlimited);
  const auto workers = static_cast<unsigned>(std::min<std::size_t>(threads_, round.size()));
  std::atomic<bool> too_slow = false;
  parallel_for(watch, workers, round.size(), [&](std::uint64_t index, unsigned /*worker*/) {
    Waiting& waiting = round[index];
    Options options = alone;
    options.count_only = waiting.count_only;
    waiting.answered = false;
    try {
      if (too_slow) return;
      waiting.solver->solve(waiting.record.puzzle.board, waiting.record.puzzle.goal, options, waiting.result);
      waiting.answered = !waiting.result.stopped_by;
      if (!waiting.answered) too_slow = true;
    } catch (const std::exception&) {
      // It is solved again below, where its error can be reported in its place.
    }
  });
  seconds_each_ = too_slow ? limit_when_shared : watch.seconds() * workers / static_cast<double>(round.size());
  // Sharing itself slows a quick puzzle, so those are timed alone again.
  if (seconds_each_ < 10 * quickest_shared) slow_timings_ = 1;
  for (Waiting& waiting : round) hand_on(waiting);
}

void PackSolver::hand_on(Waiting& waiting) {
  Record& record = waiting.record;
  if (shown_solver_ != waiting.solver) shown_rules_ = waiting.solver->rules();
  shown_solver_ = std::move(waiting.solver);
  std::swap(record.puzzle.rules, shown_rules_);
  try {
    if (!waiting.answered) {
      Options options = runner_.options();
      options.count_only = waiting.count_only;
      shown_solver_->solve(record.puzzle.board, record.puzzle.goal, options, waiting.result);
    }
    take_(record, waiting.result);
  } catch (const Error& error) {
    record.fail(message_of(error));
    fail_(record);
  }
  std::swap(record.puzzle.rules, shown_rules_);
}

template <class Cell, class Presses>
void solve_arrays(const Solver& solver, const Goal& goal, const Options& options,
                  const BoardArrays<Cell, Presses>& arrays) {
  const Rules& rules = solver.rules();
  if (order_matters(rules)) throw Refusal(say::batch_has_no_order, rule_beyond_algebra(rules));
  const Options unlimited{
      .time_limit = 0, .threads = options.threads, .cancel = options.cancel, .progress = options.progress};
  Watch watch(unlimited);
  const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(arrays.boards, 1, watch.threads()));
  // Boards are handed out in runs, since the quickest take less time than a look at the clock.
  const std::size_t run = std::clamp<std::size_t>(arrays.boards / (256 * workers), 1, 64);
  const auto solve_run = [&](std::uint64_t unit, unsigned worker) {
    Options own = options;
    own.threads = watch.threads() / workers;
    if (worker != 0) own.progress = {};
    Result result;
    for (std::size_t index = unit * run; index < std::min<std::uint64_t>(arrays.boards, (unit + 1) * run); ++index) {
      try {
        Grid board = grid_of(arrays.cells + index * cell_count(rules), rules.rows, rules.columns);
        if (board.states() != rules.states) board = with_states(board, rules.states);
        if (const auto cell = first_nonzero_under(board, rules.holes)) {
          throw Refusal(say::holes_against_rules, *cell / rules.columns + 1, *cell % rules.columns + 1);
        }
        solver.solve(board, goal, own, result);
      } catch (const Refusal& refusal) {
        throw Refusal(say::in_batch, index, refusal.message());
      }
      const bool solved = result.status == Status::optimal || result.status == Status::feasible;
      arrays.status[index] = static_cast<std::uint8_t>(result.status);
      arrays.count[index] = solved ? static_cast<std::int64_t>(result.count) : -1;
      arrays.cost[index] = solved ? static_cast<std::int64_t>(result.cost.value_or(result.count)) : -1;
      if (solved) write_presses(result.presses, rules.direction, arrays.presses + index * press_cells(rules));
    }
  };
  try {
    parallel_for(watch, workers, (arrays.boards + run - 1) / run, solve_run);
  } catch (const Stopped&) {
    // The caller knows that it cancelled.
  }
}

template void solve_arrays(const Solver&, const Goal&, const Options&, const BoardArrays<std::uint8_t, std::int8_t>&);
template void solve_arrays(const Solver&, const Goal&, const Options&, const BoardArrays<std::int32_t, std::int64_t>&);

}  // namespace lightsout::io
