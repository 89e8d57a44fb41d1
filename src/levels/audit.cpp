// The check of a pack: whether each level can be solved, has the right par, and is new.
#include <algorithm>
#include <deque>

#include "algebra/key_set.hpp"
#include "levels/identity.hpp"
#include "levels/repair.hpp"
#include "messages/levels.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "model/symmetry.hpp"
#include "runtime/memory.hpp"
#include "search/out_of_room.hpp"
#include "solve/answer_writer.hpp"
#include "solve/solver_cache.hpp"

namespace lightsout {
namespace {

// The levels that have come so far, by their digests.

class History {
 public:
  /// The index of the first level with this digest, unless it is this one. Throws Refusal past `memory` bytes.
  std::optional<std::uint64_t> remember(const Digest::Value& digest, std::uint64_t index, std::uint64_t memory);
  std::uint64_t bytes() const { return digests_.held_bytes() + sizeof(std::uint64_t) * indices_.size(); }

 private:
  KeySet digests_{std::tuple_size_v<Digest::Value>};
  std::deque<std::uint64_t> indices_;
};

std::optional<std::uint64_t> History::remember(const Digest::Value& digest, std::uint64_t index, std::uint64_t memory) {
  const std::uint64_t needed = bytes() + digests_.bytes_to_grow();
  if (needed > memory && !digests_.find(digest))
    require_memory(static_cast<double>(needed), memory, say::room_for_history);
  const auto [number, is_new] = digests_.insert(digest);
  if (!is_new) return indices_[number];
  indices_.push_back(index);
  return std::nullopt;
}

// What the levels under one set of rules share.
struct Shared {
  explicit Shared(const Rules& given) : solver(given) {}

  const Rules& rules() const { return solver.rules(); }
  double bytes() const {
    return static_cast<double>(solver.bytes()) + (repairer ? repairer->bytes() : 0) +
           (4 * static_cast<double>(symmetries ? symmetries->size() : 0) + 1) * static_cast<double>(flat.columns());
  }

  Solver solver;
  Grid flat;
  // These are for the latest goal.
  std::optional<Goal> goal;
  Digest digest;
  std::optional<std::vector<BoardSymmetry>> symmetries;
  std::optional<Repairer> repairer;
};

}  // namespace

class Auditor::Pack {
 public:
  explicit Pack(std::span<const Fault> forbidden)
      : wants_unique_(std::count(forbidden.begin(), forbidden.end(), Fault::not_unique) != 0),
        wants_unmirrored_(std::count(forbidden.begin(), forbidden.end(), Fault::mirrored) != 0) {}

  const Audit& check(const Puzzle& level, std::optional<std::uint64_t> par, std::uint64_t index,
                     const Options& options) {
    set_options(options);
    Shared& shared = prepare(level);
    // Repairing shares the level's time. A small level is solved in less time than reading the clock takes.
    watch_.reset();
    if (shared.flat.columns() > 256) watch_.emplace(options_);
    if (wants_unmirrored_ && !shared.symmetries && !find_symmetries(level, shared)) return audit_;
    flatten_board(level.rules, level.board, shared.flat);
    const Digest::Value digest = Digest(shared.digest).add(ConstRow(shared.flat.words(0))).value();

    options_.any = false;
    options_.list = wants_unique_ ? List::fewest : List::none;
    shared.solver.solve(level.board, level.goal, options_, result_);
    audit_.status = result_.status;
    audit_.count = result_.count;
    audit_.cost = result_.cost;
    audit_.lower_bound = result_.lower_bound;
    audit_.stopped_by = result_.stopped_by;
    if (wants_unique_) audit_.fewest_solutions = result_.fewest_solutions;
    audit_.repair_optimal = false;
    if (!audit_.repair.empty()) spare_ = std::exchange(audit_.repair, {});
    if (audit_.status == Status::unsolvable && Repairer::suits(level.rules)) repair(level, shared);
    list_faults(level, par);
    find_earlier(shared, digest, index);
    return audit_;
  }

 private:
  void set_options(const Options& options) {
    options_.time_limit = options.time_limit;
    options_.threads = options.threads;
    options_.cancel = options.cancel;
    caller_ = &options;
    limit_ = memory_limit(options.max_memory);
    options_.max_memory = limit_ - std::min(boards_.bytes() + shapes_.bytes(), limit_ / 2);
  }

  Shared& prepare(const Puzzle& level) {
    const auto& [rules, board, goal] = level;
    Shared& shared = shared_.get(rules, limit_);
    validate(rules, board, goal);
    if (shared.goal == goal) return shared;
    require_memory(4 * grid_bytes(rules.rows, rules.columns, rules.states) +
                       (wants_unmirrored_ ? symmetry_bytes_per_cell * static_cast<double>(cell_count(rules)) : 0),
                   limit_, say::room_for_check);
    if (shared.flat.empty()) shared.flat = Grid(1, cell_count(rules), rules.states);
    shared.symmetries.reset();
    if (shared.repairer && !shared.repairer->serves(goal)) shared.repairer.reset();
    shared.digest = digest_of(rules, goal);
    shared.goal = goal;
    return shared;
  }

  // This counts against the level's time. If it is stopped, so is the level's audit.
  bool find_symmetries(const Puzzle& level, Shared& shared) {
    try {
      shared.symmetries = symmetries_of(level.rules, level.goal, get_watch_());
    } catch (const Stopped& stop) {
      audit_ = {.stopped_by = stop.by};
      return false;
    }
    if (options_.time_limit > 0) options_.time_limit = std::max(options_.time_limit - watch_->seconds(), 1e-9);
    return true;
  }

  void find_earlier(const Shared& shared, const Digest::Value& digest, std::uint64_t index) {
    audit_.duplicate_of = boards_.remember(digest, index, limit_ - std::min(limit_, shapes_.bytes()));
    if (audit_.duplicate_of) return audit_.faults.push_back(Fault::duplicate);
    if (!wants_unmirrored_) return;
    audit_.duplicate_of = shapes_.remember(shape_digest(shared.digest, shared.flat, *shared.symmetries), index,
                                           limit_ - std::min(limit_, boards_.bytes()));
    if (audit_.duplicate_of) audit_.faults.push_back(Fault::mirrored);
  }

  void repair(const Puzzle& level, Shared& shared) {
    // The verdict stands without a repair, so a lack of time or memory for one is no failure.
    try {
      if (!shared.repairer) shared.repairer.emplace(shared.rules(), level.goal, get_watch_());
      const std::optional<bool> proven = shared.repairer->repair(level, shared.flat, get_watch_, spare_);
      if (!proven) return;
      options_.any = true;
      options_.list = List::none;
      shared.solver.solve(spare_, level.goal, options_, result_);
      if (result_.status == Status::unknown) return;
      self_check(result_.status != Status::unsolvable && !meets_goal(level.rules, spare_, level.goal));
      std::swap(audit_.repair, spare_);
      audit_.repair_optimal = *proven;
    } catch (const Stopped&) {
    } catch (const OutOfRoom&) {
    } catch (const Error&) {
    }
  }

  void list_faults(const Puzzle& level, std::optional<std::uint64_t> par) {
    std::vector<Fault>& faults = audit_.faults;
    faults.clear();
    const bool has_solution = audit_.status == Status::optimal || audit_.status == Status::feasible;
    if (audit_.status == Status::unsolvable) faults.push_back(Fault::unsolvable);
    if (par && has_solution && *par > audit_.cost.value_or(audit_.count)) faults.push_back(Fault::par_too_high);
    if (par && has_solution && *par < audit_.lower_bound) faults.push_back(Fault::par_too_low);
    if (audit_.status == Status::optimal
            ? audit_.count == 0
            : audit_.status != Status::unsolvable && meets_goal(level.rules, level.board, level.goal)) {
      faults.push_back(Fault::already_solved);
    }
    if (!audit_.fewest_solutions.empty() && audit_.fewest_solutions != "1") faults.push_back(Fault::not_unique);
  }

  bool wants_unique_;
  bool wants_unmirrored_;
  const Options* caller_ = nullptr;
  Options options_{.count_only = true,
                   .progress =
                       [this](const Progress& progress) {
                         if (caller_->progress) caller_->progress(progress);
                       },
                   .list_limit = 1};
  std::uint64_t limit_ = 0;
  std::optional<Watch> watch_;
  std::function<Watch&()> get_watch_ = [this]() -> Watch& { return watch_ ? *watch_ : watch_.emplace(options_); };

  SolverCache<Shared> shared_;
  History boards_;
  History shapes_;  // one entry for a board and all its images

  Result result_;
  Audit audit_;
  Grid spare_;  // the memory of the last repair
};

Auditor::Auditor() : Auditor(std::span<const Fault>()) {}
Auditor::Auditor(std::span<const Fault> forbidden) : pack_(std::make_unique<Pack>(forbidden)) {}
Auditor::Auditor(Auditor&& other) noexcept = default;
Auditor& Auditor::operator=(Auditor&& other) noexcept = default;
Auditor::~Auditor() = default;

const Audit& Auditor::check(const Puzzle& level, std::optional<std::uint64_t> par, std::uint64_t index,
                            const Options& options) {
  return pack_->check(level, par, index, options);
}

}  // namespace lightsout
