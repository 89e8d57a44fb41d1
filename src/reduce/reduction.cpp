#include "reduce/reduction.hpp"

#include <cmath>
#include <numeric>

#include "algebra/echelon.hpp"
#include "model/rules.hpp"
#include "reduce/classic.hpp"
#include "reduce/general.hpp"
#include "reduce/tiles.hpp"
#include "runtime/random.hpp"

namespace lightsout {
namespace {

constexpr double work_budget = 4e6;  // words touched: about a millisecond

class WitnessSearch {
 public:
  WitnessSearch(Grid first, const Grid& change)
      : change_(change), best_(std::move(first)), cost_(cost(best_.words(0))) {}

  void try_all(const Grid& rows, std::size_t row, Grid sum) {
    for (int multiple = 0; multiple < rows.states(); ++multiple) {
      if (multiple != 0) add_row(sum.words(0), rows.words(row), 1, rows.states());
      if (multiple != 0) offer(sum.words(0));
      if (row + 1 < rows.rows()) try_all(rows, row + 1, sum);
    }
  }

  // A row of an echelon form is zero at all other pivots, so it and its sums with one other row tend to be light.
  void try_rows(const Grid& rows, bool pairs) {
    Grid sum(1, rows.columns(), rows.states());
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      for (std::size_t other = row; other < (pairs ? rows.rows() : row + 1); ++other) {
        for (int factor = 1; factor < rows.states(); ++factor) {
          add_rows(sum.words(0), rows.words(row), rows.words(other), factor, rows.states());
          offer(sum.words(0));
        }
      }
      offer(rows.words(row));
    }
  }

  Grid best() && { return std::move(best_); }

 private:
  // Few marked lights first, then small weights.
  std::pair<std::uint64_t, std::uint64_t> cost(ConstRow weights) const {
    return {count_nonzero(weights, change_.states()), row_sum(weights, change_.states())};
  }

  void offer(ConstRow weights) {
    const auto candidate = cost(weights);
    if (candidate >= cost_ || dot(weights, change_.words(0), change_.states()) == 0) return;
    cost_ = candidate;
    copy_row(best_.words(0), weights);
  }

  const Grid& change_;
  Grid best_;
  std::pair<std::uint64_t, std::uint64_t> cost_;
};

std::optional<Grid> any_witness(const Grid& invariants, const Grid& change) {
  for (std::size_t row = 0; row < invariants.rows(); ++row) {
    if (dot(invariants.words(row), change.words(0), change.states()) != 0) return row_of(invariants, row);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Grid> light_witness(Grid invariants, const Grid& change, Watch& watch) {
  std::optional<Grid> first = any_witness(invariants, change);
  if (!first) return std::nullopt;
  WitnessSearch search(std::move(*first), change);
  const auto rows = static_cast<double>(invariants.rows());
  const auto sum_cost = static_cast<double>(change.words(0).size() + 16);
  if (std::pow(change.states(), rows) * sum_cost <= work_budget) {
    search.try_all(invariants, 0, Grid(1, change.columns(), change.states()));
    return std::move(search).best();
  }
  const double round_cost = rows * rows * sum_cost * change.states() + 4 * static_cast<double>(change.columns());
  // One round is worth more than the budget, as it is what isolates a small local witness.
  const auto rounds = static_cast<int>(round_cost > 100 * work_budget ? 0 : std::ceil(work_budget / round_cost));
  std::vector<std::uint32_t> order(rounds == 0 ? 0 : change.columns());
  std::iota(order.begin(), order.end(), 0);
  Random random(1);
  try {
    if (rounds == 0) search.try_rows(invariants, false);
    for (int round = 0; round < rounds; ++round) {
      random.shuffle(order);
      echelon(invariants, watch, order);
      search.try_rows(invariants, round_cost <= 4 * work_budget);
    }
  } catch (const Stopped&) {
    // Any witness will do.
  }
  return std::move(search).best();
}

namespace {

bool is_plain_classic(const Rules& rules, const Grid& ignored) { return is_classic(rules) && ignored.sum() == 0; }

}  // namespace

std::unique_ptr<Reduction> reduce(const Rules& rules, Watch& watch, const Grid& ignored) {
  if (is_plain_classic(rules, ignored)) return reduce_classic(rules, watch);
  return suits_tiles(rules, ignored) ? reduce_tiles(rules) : reduce_general(rules, watch, ignored);
}

bool reduces_by_rows(const Rules& rules, const Grid& ignored) {
  return is_plain_classic(rules, ignored) && rules.costs.empty();
}

Objective objective_of(const Rules& rules, std::span<const std::uint32_t> buttons) {
  Objective objective{.both_ways = rules.direction == Direction::both && press_states(rules) > 2};
  const auto is_dear = [&](std::uint32_t button) { return rules.costs[button] != 1; };
  if (rules.costs.empty() || std::none_of(buttons.begin(), buttons.end(), is_dear)) return objective;
  objective.prices.reserve(buttons.size());
  for (const std::uint32_t button : buttons) objective.prices.push_back(rules.costs[button]);
  return objective;
}

Layout grid_layout(std::size_t rows, std::size_t columns) {
  Layout layout;
  layout.class_of = [columns](std::uint32_t button) {
    return static_cast<std::uint8_t>(button / columns % 2 * 2 + button % columns % 2);
  };
  for (unsigned moves = 1; moves < (rows == columns ? 8 : 4); ++moves) {
    layout.symmetries.emplace_back([rows, columns, moves](std::uint32_t button) {
      const std::size_t row = (moves & 1) != 0 ? rows - 1 - button / columns : button / columns;
      const std::size_t column = (moves & 2) != 0 ? columns - 1 - button % columns : button % columns;
      return static_cast<std::uint32_t>((moves & 4) != 0 ? column * columns + row : row * columns + column);
    });
  }
  return layout;
}

void write_rows(const Grid& grid, const RowSink& sink) {
  for (std::size_t row = 0; row < grid.rows(); ++row) sink(grid.words(row));
}

}  // namespace lightsout
