#include "levels/scramble.hpp"

#include <numeric>

#include "levels/tallies.hpp"
#include "messages/levels.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "search/coset.hpp"

namespace lightsout {

Scrambler::Scrambler(const Rules& rules, const Goal& goal, Random& random)
    : rules_(rules),
      random_(random),
      goals_(goal_boards(rules, goal)),
      buttons_(pressable_count(rules)),
      press_columns_(press_shape(rules).second) {
  if (buttons_ == press_cells(rules)) return;
  for (std::uint32_t cell = 0; cell < press_cells(rules); ++cell) {
    if (can_press(rules, cell)) cells_.push_back(cell);
  }
}

Scrambler::Cell Scrambler::cell_of(std::uint64_t button) const {
  const std::uint64_t cell = cells_.empty() ? button : cells_[button];
  return {static_cast<std::size_t>(cell / press_columns_), static_cast<std::size_t>(cell % press_columns_)};
}

Grid Scrambler::any_presses(Watch& watch) {
  Grid presses = no_presses(rules_);
  Pace pace(watch);
  if (is_classic(rules_)) {  // a word at a time, as the released seeds do
    for (std::size_t row = 0; row < presses.rows(); ++row) {
      for (Word& word : presses.words(row)) word = random_.next();
      presses.words(row).back() &= last_word_mask(presses.columns());
      pace.spend(presses.columns() / 16);
    }
    return presses;
  }
  for (std::uint64_t button = 0; button < buttons_; ++button) {
    const Cell cell = cell_of(button);
    presses.set(cell.row, cell.column, static_cast<int>(random_.below(rules_.states)));
    pace.spend(20);
  }
  return presses;
}

Grid Scrambler::all_presses(Watch& watch) const {
  Grid presses = no_presses(rules_);
  Pace pace(watch);
  for (std::uint64_t button = 0; button < buttons_; ++button) {
    const Cell cell = cell_of(button);
    presses.set(cell.row, cell.column, rules_.states - 1);
    pace.spend(10);
  }
  return presses;
}

void Scrambler::reweigh(Grid& presses, std::uint64_t weight, Watch& watch) {
  Pace pace(watch);
  for (std::uint64_t now = presses.sum(); now != weight; pace.spend(30)) {
    const Cell cell = cell_of(random_.below(buttons_));
    const int by = now < weight ? 1 : -1;
    const int pressed = presses.at(cell.row, cell.column) + by;
    if (pressed < 0 || pressed == rules_.states) continue;
    presses.set(cell.row, cell.column, pressed);
    now += by;
  }
}

Grid Scrambler::presses_of_weight(std::uint64_t weight, Watch& watch) {
  const int most = rules_.states - 1;
  Grid presses = 2 * weight > buttons_ * most ? all_presses(watch) : no_presses(rules_);
  reweigh(presses, weight, watch);
  // Presses added one by one spread evenly, and a set that heaps them on a few buttons would hardly ever come up.
  // Sharing two buttons' presses out afresh, with each split equally likely, tends to the uniform distribution.
  Pace pace(watch);
  for (std::uint64_t round = 0; most > 1 && round < 4 * buttons_; ++round, pace.spend(60)) {
    const Cell a = cell_of(round % buttons_);
    const Cell b = cell_of(random_.below(buttons_));
    if (a.row == b.row && a.column == b.column) continue;
    const int both = presses.at(a.row, a.column) + presses.at(b.row, b.column);
    const int least = std::max(both - most, 0);
    const int share = least + static_cast<int>(random_.below(both - 2 * least + 1));
    presses.set(a.row, a.column, share);
    presses.set(b.row, b.column, both - share);
  }
  return presses;
}

Grid Scrambler::board_solved_by(const Grid& presses) {
  const Grid& goal = goals_[random_.below(goals_.size())];
  if (rules_.states == 2) return after_presses(rules_, goal, presses);
  Grid undo = no_presses(rules_);
  for (std::size_t row = 0; row < undo.rows(); ++row) {
    add_row(undo.words(row), presses.words(row), rules_.states - 1, rules_.states);
  }
  return after_presses(rules_, goal, undo);
}

namespace {

using Room = std::int16_t;

double table_bytes(const NeutralSets& neutral) {
  double bytes = 0;
  for (const Coset& part : neutral.parts) {
    const double members = member_count(part);
    bytes += members * (members > 1 << 24 ? 1e3 : 8 + 2 * static_cast<double>(classes_of(part).sizes.size()));
  }
  return bytes;
}

}  // namespace

class Climber::Walk {
 public:
  Walk(const Coset& part, Watch& watch)
      : part_(part),
        states_(part.patterns.states()),
        bound_(par_bound(part)),
        classes_(classes_of(part)),
        by_class_(member_table(part, classes_, watch)),
        by_member_(by_class_.size() * by_class_[0].size()),
        blocked_(by_class_.size()) {
    constexpr std::size_t block = 64;  // members: a cache line of each class
    const std::size_t classes = by_class_.size();
    for (std::size_t first = 0; first < by_class_[0].size(); first += block) {
      const std::size_t members = std::min(block, by_class_[0].size() - first);
      std::array<std::uint64_t, block> weights{};
      for (std::size_t i = 0; i < classes; ++i) {
        const std::uint8_t* const added = &by_class_[i][first];
        std::uint8_t* const copy = &by_member_[first * classes + i];
        const std::uint64_t size = classes_.sizes[i];
        for (std::size_t member = 0; member < members; ++member) {
          copy[member * classes] = added[member];
          weights[member] += added[member] * size;
        }
      }
      for (std::size_t member = 0; member < members; ++member)
        empty_room_.push_back(static_cast<Room>(weights[member] / states_));
    }
  }

  std::uint64_t best_weight() const { return best_weight_; }
  bool at_bound() const { return best_weight_ == bound_; }

  void start(Random& random, Pace& pace) {
    presses_.assign(part_.buttons.size(), 0);
    best_ = presses_;
    weight_ = best_weight_ = 0;
    room_ = empty_room_;
    find_tight();
    fill(presses_.size(), random, pace);
  }

  void step(Random& random, Pace& pace) {
    if (weight_ == 0) return fill(presses_.size(), random, pace);
    std::size_t column = random.below(presses_.size());
    while (presses_[column] == 0) column = random.below(presses_.size());
    change(column, -1, pace);
    const std::uint64_t before = weight_;
    fill(column, random, pace);
    // Now and then the press stays out, or a set that allows no exchange would be a trap.
    if (weight_ == before && random.below(64) == 0) return;
    if (fits(column)) change(column, 1, pace);
    keep_if_best();
  }

  void write(Grid& presses) const {
    for (std::size_t column = 0; column < best_.size(); ++column) {
      presses.set(part_.buttons[column] / presses.columns(), part_.buttons[column] % presses.columns(), best_[column]);
    }
  }

 private:
  // A press wraps around in the neutral sets that add this much to it.
  std::uint8_t wrapping(int pressed) const { return states_ - 1 - pressed; }

  // Set 0 has no room, so it keeps a button from being pressed K times.
  bool fits(std::size_t column) {
    const std::uint32_t signature = classes_.of_column[column];
    const std::uint8_t added = wrapping(presses_[column]);
    if ((blocked_[signature] >> added & 1) != 0) return false;
    for (const std::uint8_t* member : tight_) {
      if (member[signature] != added) continue;
      blocked_[signature] |= Word{1} << added;
      return false;
    }
    return true;
  }

  void change(std::size_t column, int by, Pace& pace) {
    const std::uint8_t* const added = by_class_[classes_.of_column[column]].data();
    const std::uint8_t wraps = wrapping(presses_[column] + std::min(by, 0));
    Room* const room = room_.data();
    const std::size_t members = room_.size();
    const auto taken = static_cast<Room>(by);
    for (std::size_t member = 0; member < members; ++member) room[member] -= added[member] == wraps ? taken : Room{0};
    presses_[column] += by;
    weight_ += by;
    find_tight();
    pace.spend(50 + members / 8 + blocked_.size());
  }

  void find_tight() {
    constexpr std::size_t block = 64;
    tight_.clear();
    std::fill(blocked_.begin(), blocked_.end(), 0);
    for (std::size_t first = 0; first < room_.size(); first += block) {
      const std::size_t end = std::min(first + block, room_.size());
      if (end == first + block) {
        Room least = 1;
        for (std::size_t i = 0; i < block; ++i) least = std::min(least, room_[first + i]);
        if (least != 0) continue;
      }
      for (std::size_t member = first; member < end; ++member) {
        if (room_[member] == 0) tight_.push_back(&by_member_[member * by_class_.size()]);
      }
    }
  }

  // Adds presses until none fits. Room only shrinks meanwhile, so a button that does not fit is done with.
  void fill(std::size_t spared, Random& random, Pace& pace) {
    open_.clear();
    for (std::uint32_t column = 0; column < presses_.size(); ++column) {
      const bool undoes = spared < presses_.size() && classes_.of_column[column] == classes_.of_column[spared] &&
                          presses_[column] == presses_[spared];
      if (!undoes && fits(column)) open_.push_back(column);
    }
    pace.spend(10 * presses_.size());
    while (!open_.empty()) {
      std::uint32_t& column = open_[random.below(open_.size())];
      if (fits(column)) {
        change(column, 1, pace);
      } else {
        column = open_.back();
        open_.pop_back();
      }
    }
    keep_if_best();
  }

  void keep_if_best() {
    if (weight_ <= best_weight_) return;
    best_weight_ = weight_;
    best_ = presses_;
  }

  const Coset& part_;
  int states_;
  std::uint64_t bound_;
  Classes classes_;
  std::vector<std::vector<std::uint8_t>> by_class_;
  std::vector<std::uint8_t> by_member_;  // the same table, transposed
  std::vector<Room> empty_room_;

  std::vector<std::uint8_t> presses_;
  std::uint64_t weight_ = 0;
  std::vector<Room> room_;
  std::vector<const std::uint8_t*> tight_;  // the rows of the neutral sets with no room
  std::vector<Word> blocked_;               // for each class, the additions that a tight set is known to make
  std::vector<std::uint32_t> open_;
  std::vector<std::uint8_t> best_;
  std::uint64_t best_weight_ = 0;
};

bool Climber::suits(const NeutralSets& neutral) {
  const auto fits_room = [](const Coset& part) { return part.buttons.size() <= INT16_MAX; };
  return std::all_of(neutral.parts.begin(), neutral.parts.end(), fits_room) && table_bytes(neutral) <= 1 << 27;
}

Climber::Climber(const NeutralSets& neutral, Watch& watch) {
  require_memory(table_bytes(neutral), watch.memory(), say::room_for_pattern_table);
  for (const Coset& part : neutral.parts) walks_.emplace_back(part, watch);
}

Climber::~Climber() = default;

// Each part keeps its best, so that many parts need not all be at their heights at one moment.
bool Climber::climb(std::uint64_t weight, std::uint64_t patience, Random& random, Watch& watch, Grid& presses) {
  Pace pace(watch);
  std::uint64_t reached = 0;
  for (Walk& walk : walks_) {
    walk.start(random, pace);
    reached += walk.best_weight();
  }
  for (; reached < weight; --patience) {
    if (patience == 0) return false;
    for (Walk& walk : walks_) {
      if (walk.at_bound()) continue;
      reached -= walk.best_weight();
      walk.step(random, pace);
      reached += walk.best_weight();
    }
  }
  for (const Walk& walk : walks_) walk.write(presses);
  return true;
}

}  // namespace lightsout
