#include "reduce/tiles.hpp"

#include <numeric>

#include "model/rules.hpp"
#include "reduce/general.hpp"
#include "reduce/wiring.hpp"
#include "runtime/lazy.hpp"

namespace lightsout {
namespace {

// Under lines, pressing every row once more and every column once less changes nothing.
Grid quiet_lines(const Rules& rules) {
  Grid pattern = Grid::filled(1, rules.rows + rules.columns, rules.states, rules.states - 1);
  for (std::size_t row = 0; row < rules.rows; ++row) pattern.set(0, row, 1);
  return pattern;
}

class TileSolutions final : public Solutions, SolutionSpace {
 public:
  TileSolutions(const Rules& rules, Grid presses) : rules_(rules), presses_(std::move(presses)) {}

  std::vector<SolutionSpace*> parts() override {
    return rules_.pattern.shape == Pattern::Shape::lines ? std::vector<SolutionSpace*>{this}
                                                         : std::vector<SolutionSpace*>();
  }
  std::uint64_t lower_bound() const override { return 0; }
  void write(const RowSink& sink, Watch& /*watch*/) const override { write_rows(presses_, sink); }

 private:
  int states() const override { return rules_.states; }
  std::uint64_t buttons() const override { return presses_.columns(); }
  std::size_t dimension() const override { return 1; }
  Coset hold(std::size_t /*patterns*/, Watch& /*watch*/) const override {
    std::vector<std::uint32_t> all(presses_.columns());
    std::iota(all.begin(), all.end(), 0);
    return {.patterns = quiet_lines(rules_),
            .solution = presses_,
            .buttons = all,
            .layout = &layout_,
            .objective = objective_of(rules_, all)};
  }
  void move_to(const Grid& solution) override { presses_ = solution; }

  const Rules& rules_;
  Grid presses_;
  Layout layout_ = grid_layout(1, presses_.columns());
};

class TileReduction final : public Reduction {
 public:
  explicit TileReduction(const Rules& rules)
      : rules_(rules),
        is_lines_(rules.pattern.shape == Pattern::Shape::lines),
        offsets_(pattern_offsets(rules.pattern)),
        orders_(is_lines_ ? 1 : 0, rules.states) {}

  double bytes() const override { return general_.peek() != nullptr ? (*general_.peek())->bytes() : 0; }
  const std::vector<int>& quiet_orders() const override { return orders_; }
  Grid quiet_patterns(Watch& /*watch*/) const override {
    return is_lines_ ? quiet_lines(rules_) : Grid(0, press_cells(rules_), rules_.states);
  }
  Grid invariants(Watch& watch) const override {
    return general_
        .get(watch, [&] { return std::make_unique<std::unique_ptr<Reduction>>(reduce_general(rules_, watch, {})); })
        ->invariants(watch);
  }

  int uniform_step(Watch& watch) const override {
    const auto filled = [&](int state) { return Grid::filled(rules_.rows, rules_.columns, rules_.states, state); };
    int step = 1;
    while (step < rules_.states && (rules_.states % step != 0 || !solutions(filled(0), filled(step), watch))) ++step;
    return step;
  }

  std::unique_ptr<Solutions> solutions(const Grid& board, const Grid& goal, Watch& watch) const override {
    Grid presses = no_presses(rules_);
    if (left_over(board, goal, presses, watch)) return nullptr;
    return std::make_unique<TileSolutions>(rules_, std::move(presses));
  }

  // What is left over at a cell is a weighted sum of the board that no press changes. Its weights follow from undoing
  // the forced presses in reverse.
  void write_witness(const Grid& board, const Grid& goal, bool /*light*/, const RowSink& sink,
                     Watch& watch) const override {
    Grid presses = no_presses(rules_);
    const auto [row, column] = left_over(board, goal, presses, watch).value();
    Grid weights(rules_.rows, rules_.columns, rules_.states);
    add(weights, row, column, 1);
    if (is_lines_) {
      add(weights, 0, 0, 1);
      add(weights, row, 0, -1);
      add(weights, 0, column, -1);
    }
    for (std::size_t place = is_lines_ ? 0 : press_cells(rules_); place-- > 0;) {
      const std::size_t top = place / presses.columns();
      const std::size_t left = place % presses.columns();
      int sum = 0;
      for (const auto& [down, right] : offsets_) sum += weights.at(top + down, left + right);
      add(weights, top + offsets_[0].first, left + offsets_[0].second, -sum);
      if (left == 0) watch.check();
    }
    write_rows(weights, sink);
  }

 private:
  static void add(Grid& grid, std::size_t row, std::size_t column, int steps) {
    grid.set(row, column, static_cast<int>(residue(grid.at(row, column) + steps, grid.states())));
  }

  // Makes the forced presses, and returns the first cell that still misses the goal.
  std::optional<std::pair<std::size_t, std::size_t>> left_over(const Grid& board, const Grid& goal, Grid& presses,
                                                               Watch& watch) const {
    Grid needs = rules_.direction == Direction::down ? board : goal;
    for (std::size_t row = 0; row < rules_.rows; ++row) {
      add_row(needs.words(row), (rules_.direction == Direction::down ? goal : board).words(row), rules_.states - 1,
              rules_.states);
    }
    is_lines_ ? press_lines(needs, presses) : press_blocks(needs, presses, watch);
    for (std::size_t row = 0; row < rules_.rows; ++row) {
      if (is_zero(needs.words(row))) continue;
      for (std::size_t column = 0;; ++column) {
        if (needs.at(row, column) != 0) return std::pair(row, column);
      }
    }
    return std::nullopt;
  }

  void press_lines(Grid& needs, Grid& presses) const {
    const Grid ones = Grid::filled(1, rules_.columns, rules_.states, 1);
    for (std::size_t row = 0; row < rules_.rows; ++row) {
      presses.set(0, row, needs.at(row, 0));
      add_row(needs.words(row), ones.words(0), (rules_.states - needs.at(row, 0)) % rules_.states, rules_.states);
    }
    for (std::size_t column = 0; column < rules_.columns; ++column)
      presses.set(0, rules_.rows + column, needs.at(0, column));
    for (std::size_t row = rules_.rows; row-- > 0;)
      add_row(needs.words(row), needs.words(0), rules_.states - 1, rules_.states);
  }

  void press_blocks(Grid& needs, Grid& presses, Watch& watch) const {
    Pace pace(watch);
    for (std::size_t top = 0; top < presses.rows(); ++top) {
      for (std::size_t left = 0; left < presses.columns(); ++left) {
        const int times = needs.at(top + offsets_[0].first, left + offsets_[0].second);
        if (times == 0) continue;
        presses.set(top, left, times);
        for (const auto& [down, right] : offsets_) add(needs, top + down, left + right, -times);
        pace.spend(2 * offsets_.size());
      }
    }
  }

  const Rules& rules_;
  bool is_lines_;
  std::vector<Offset> offsets_;
  std::vector<int> orders_;
  Lazy<std::unique_ptr<Reduction>> general_;
};

}  // namespace

// On a small board the general reduction is as quick, and finds a lighter witness.
bool suits_tiles(const Rules& rules, const Grid& ignored) {
  constexpr std::uint64_t small_board = 1024;
  const bool wraps = rules.wrap != Wrap::none && rules.pattern.shape == Pattern::Shape::block;
  return places_buttons(rules) && cell_count(rules) > small_board && !wraps && rules.light_states.empty() &&
         rules.holes.sum() + rules.locked.sum() + ignored.sum() == 0;
}

std::unique_ptr<Reduction> reduce_tiles(const Rules& rules) { return std::make_unique<TileReduction>(rules); }

}  // namespace lightsout
