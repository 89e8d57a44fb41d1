#include "levels/repair.hpp"

#include "levels/identity.hpp"
#include "messages/levels.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

// The weights, and the copies and the transpose that mending makes of them.
void require_room(std::uint64_t sums, std::uint64_t lights, int states, const Watch& watch) {
  require_memory(
      3 * grid_bytes(sums, lights, states) + grid_bytes(lights, sums, states) + 8 * static_cast<double>(lights),
      watch.memory(), say::room_for_repair);
}

}  // namespace

Invariants::Invariants(const Rules& rules, const Goal& goal, Watch& watch) : rules_(rules) {
  std::unique_ptr<Reduction> reduction = reduce(rules, watch, goal.ignored);
  if (const LastRows* last = reduction->last_rows()) {
    constexpr std::uint64_t most_words = 1 << 22;
    const std::size_t nullity = reduction->quiet_orders().size();
    const std::uint64_t rows = std::max<std::uint64_t>(most_words / words_for(nullity, 2) / rules.columns, 3);
    require_room(nullity, std::min<std::uint64_t>(rows, rules.rows) * rules.columns, 2, watch);
    // Such rules can switch all lights, so `uniform` changes nothing here.
    if (rows < rules.rows) {
      first_cell_ = (rules.rows - rows) * rules.columns;
      weights_ = last->last_invariants(rows, watch);
      last_row_ = last->last_invariants(1, watch);
      reduction_ = std::move(reduction);
      return;
    }
  }
  weights_ = reduction->invariants(watch);
  require_room(weights_.rows(), weights_.columns(), rules.states, watch);
  if (goal.kind == Goal::Kind::uniform) keep_blind_to_shifts(watch);
  if (light_count(rules) == cell_count(rules)) return;
  for (std::uint32_t cell = 0; cell < cell_count(rules); ++cell) {
    if (!is_hole(rules, cell / rules.columns, cell % rules.columns)) cells_.push_back(cell);
  }
  over_cells_ = std::move(weights_);
  weights_ = select_columns(over_cells_, cells_);
}

// A board can reach some uniform goal exactly when it is zero on each invariant that is zero on all of them.
void Invariants::keep_blind_to_shifts(Watch& watch) {
  const int states = rules_.states;
  Grid shifts(weights_.rows(), 1, states);
  for (std::size_t row = 0; row < shifts.rows(); ++row)
    shifts.set(row, 0, row_sum(weights_.words(row), states) % states);
  if (shifts.sum() == 0) return;
  require_memory(LinearSystem::bytes(shifts.rows(), 1, states), watch.memory(), say::room_for_repair);
  const LinearSystem system(shifts, watch);
  const Grid& blind = system.kernel();
  Grid kept(blind.rows(), weights_.columns(), states);
  for (std::size_t row = 0; row < kept.rows(); ++row) {
    watch.check();
    for (std::size_t i = 0; i < blind.columns(); ++i)
      add_row(kept.words(row), weights_.words(i), blind.at(row, i), states);
  }
  weights_ = std::move(kept);
}

void Invariants::evaluate(const Grid& change, Grid& syndrome) const {
  const auto weigh = [&](const Grid& weights, const Grid& cells) {
    for (std::size_t row = 0; row < weights.rows(); ++row) {
      syndrome.set(0, row, dot(weights.words(row), cells.words(0), rules_.states));
    }
  };
  if (cover_all_lights()) return weigh(cells_.empty() ? weights_ : over_cells_, change);
  weigh(last_row_, reduction_->last_rows()->chased_down(change));
}

bool Repairer::suits(const Rules& rules) { return suits_algebra(rules) && rules.light_states.empty(); }

Repairer::Repairer(const Rules& rules, const Goal& goal, Watch& watch)
    : rules_(rules),
      uniform_(goal.kind == Goal::Kind::uniform),
      ignored_(goal.ignored),
      invariants_(rules, goal, watch),
      nearest_(invariants_.weights(), 1, watch),
      change_(1, cell_count(rules), rules.states),
      syndrome_(1, invariants_.weights().rows(), rules.states),
      by_syndrome_{KeySet(syndrome_.words(0).size())},
      by_change_{KeySet(change_.words(0).size())} {}

double Repairer::bytes() const {
  const Grid& weights = invariants_.weights();
  return grid_bytes(weights.rows(), weights.columns(), weights.states()) + nearest_.bytes() +
         (runners_up_ ? runners_up_->bytes() : 0) + 2 * (by_syndrome_.keys.bytes() + by_change_.keys.bytes());
}

void Repairer::find_change(const Goal& goal, const Grid& flat) {
  const Row change = change_.words(0);
  if (goal.kind == Goal::Kind::board) {
    flatten_board(rules_, goal.board, change_);
  } else if (goal.kind == Goal::Kind::state && goal.state != 0) {
    flatten_board(rules_, Grid::filled(rules_.rows, rules_.columns, rules_.states, goal.state), change_);
  } else {
    std::fill(change.begin(), change.end(), 0);
  }
  add_row(change, flat.words(0), rules_.states - 1, rules_.states);
}

Repairer::Mend Repairer::search(const Acceptable& acceptable, Watch& watch) {
  const auto mend_of = [&](const Changes& changes, bool nearest) {
    return Mend{changes, changes.size() == 1 || (nearest && invariants_.cover_all_lights())};
  };
  if (!acceptable) {
    const ChangeSearch::Found found = nearest_.search(syndrome_, {.brief = true}, watch);
    return mend_of(found.lists[0], found.lists[0].size() == found.lower_bound);
  }
  // Two changes that are alike can cancel, and a third may be needed to stand in for one that solves the board.
  if (!runners_up_) runners_up_.emplace(invariants_.weights(), 3, watch);
  constexpr std::uint64_t longest_list = 1024;
  for (std::uint64_t length = 2; length <= longest_list; length *= 8) {
    const ChangeSearch::Found found =
        runners_up_->search(syndrome_, {.brief = true, .wanted = {List::all, length, watch.memory() / 4}}, watch);
    const auto first = std::find_if(found.lists.begin(), found.lists.end(), acceptable);
    if (first != found.lists.end()) return mend_of(*first, found.whole || first->size() == found.lower_bound);
  }
  return {};
}

const Repairer::Mend& Repairer::recall(Memo& memo, ConstRow key, const Acceptable& acceptable,
                                       const std::function<Watch&()>& watch) {
  if (const std::optional<std::size_t> known = memo.keys.find(key)) return memo.mends[*known];
  Mend mend = search(acceptable, watch());
  if (memo.keys.bytes() > std::min(16e6, static_cast<double>(watch().memory()) / 32)) memo = {KeySet(key.size())};
  memo.keys.insert(key);
  return memo.mends.emplace_back(std::move(mend));
}

void Repairer::apply(const Changes& changes, const Grid& board, Grid& repaired) const {
  repaired = board;
  for (const Change& change : changes) {
    const std::uint64_t cell = invariants_.cell_of(change.light);
    const std::size_t row = cell / rules_.columns;
    const std::size_t column = cell % rules_.columns;
    repaired.set(row, column, (board.at(row, column) + change.step) % rules_.states);
  }
}

std::optional<bool> Repairer::repair(const Puzzle& level, const Grid& flat, const std::function<Watch&()>& watch,
                                     Grid& repaired) {
  find_change(level.goal, flat);
  invariants_.evaluate(change_, syndrome_);
  const auto leaves_unsolved = [&](const Changes& changes) {
    apply(changes, level.board, repaired);
    return !meets_goal(rules_, repaired, level.goal);
  };
  const Mend* mend = &recall(by_syndrome_, syndrome_.words(0), {}, watch);
  if (leaves_unsolved(*mend->changes)) return mend->proven;
  mend = &recall(by_change_, change_.words(0), leaves_unsolved, watch);
  if (!mend->changes) return std::nullopt;
  apply(*mend->changes, level.board, repaired);
  return mend->proven;
}

}  // namespace lightsout
