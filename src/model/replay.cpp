#include "model/replay.hpp"

#include <algorithm>
#include <cstdlib>

#include "messages/rules.hpp"
#include "model/reach.hpp"

namespace lightsout {
namespace {

bool is_set(const Grid& mask, std::size_t row, std::size_t column) {
  return !mask.empty() && mask.at(row, column) != 0;
}

// Calls visit(row, column) for each cell of the grid that is not set in the mask, which may be empty.
template <class Visit>
void each_unmasked(const Grid& grid, const Grid& mask, const Visit& visit) {
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (std::size_t column = 0; column < grid.columns(); ++column) {
      if (!is_set(mask, row, column)) visit(row, column);
    }
  }
}

// Under row-col, sums over each row and each column stand in for visiting a whole cross for every cell.
class CrossSums {
 public:
  /// value(row, column) counts as 0 at holes.
  template <class Value>
  CrossSums(const Rules& rules, const Grid& shape, const Value& value)
      : of_row_(rules.rows), of_column_(rules.columns) {
    each_unmasked(shape, rules.holes, [&](std::size_t row, std::size_t column) {
      of_row_[row] += value(row, column);
      of_column_[column] += value(row, column);
    });
  }

  /// The cell itself is in it twice.
  std::int64_t at(std::size_t row, std::size_t column) const { return of_row_[row] + of_column_[column]; }

 private:
  std::vector<std::int64_t> of_row_;
  std::vector<std::int64_t> of_column_;
};

// A light that goes round must not change the sum by doing so. With end stops none does.
bool survives_wrapping(const Rules& rules, const Grid& weights) {
  if (rules.ends == Ends::stop || (rules.light_states.empty() && rules.states == weights.states())) return true;
  bool survives = true;
  each_unmasked(weights, rules.holes, [&](std::size_t row, std::size_t column) {
    const std::int64_t turn = states_of(rules, row * rules.columns + column);
    survives = survives && turn * weights.at(row, column) % weights.states() == 0;
  });
  return survives;
}

// Out of line, so that weighted_sum() is short for the small boards that come by the million.
[[gnu::noinline]] int any_weighted_sum(const Rules& rules, const Grid& weights, const Grid& board) {
  const int modulus = weights.states();
  const bool by_rows = rules.holes.empty() && modulus == board.states() && modulus <= max_states;
  std::uint64_t total = 0;
  for (std::size_t row = 0; row < rules.rows; ++row) {
    if (by_rows) total += dot(weights.words(row), board.words(row), modulus);
    for (std::size_t column = 0; column < rules.columns && !by_rows; ++column) {
      if (is_hole(rules, row, column)) continue;
      total += static_cast<std::uint64_t>(weights.at(row, column)) * board.at(row, column) % modulus;
    }
  }
  return static_cast<int>(total % modulus);
}

}  // namespace

void Totals::add(std::uint64_t presses, std::uint64_t price) {
  // With prices below 2^20, dividing is needed only for presses that no real answer has.
  const bool fits = (presses >> 40 == 0 || presses <= UINT64_MAX / price) && presses * price <= UINT64_MAX - cost;
  if (!fits) throw Refusal(say::replay_total_past_limit);
  count += presses;
  cost += presses * price;
}

Totals totals_of(const Rules& rules, const Grid& presses) {
  if (rules.costs.empty() && (rules.direction != Direction::both || presses.states() == 2)) {
    const std::uint64_t sum = presses.sum();
    return {sum, sum};
  }
  Totals totals;
  each_unmasked(presses, {}, [&](std::size_t row, std::size_t column) {
    totals.add(std::abs(signed_presses(rules.direction, presses.states(), presses.at(row, column))),
               cost_of(rules, row * presses.columns() + column));
  });
  return totals;
}

// Flattened, or each light that a press reaches would cost a call.
[[gnu::flatten]] Grid after_presses(const Rules& rules, const Grid& board, const Grid& presses) {
  // Costs change no light. The caller answers for locked buttons, end stops and the mode of pressing.
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press] = rules;
  if (is_classic(rules)) return after_classic_presses(board, presses);
  Grid result = board;
  const auto times = [&](std::size_t row, std::size_t column) -> std::int64_t {
    const int value = signed_presses(rules.direction, presses.states(), presses.at(row, column));
    return rules.direction == Direction::down ? -value : value;
  };
  const auto turn = [&](std::size_t row, std::size_t column, std::int64_t by) {
    if (result.states() == 2) {
      result.words(row)[column / 64] ^= static_cast<Word>(by & 1) << column % 64;
      return;
    }
    const int modulus = states_of(rules, row * rules.columns + column);
    result.set(row, column, static_cast<int>(residue(result.at(row, column) + by, modulus)));
  };
  if (pattern.shape == Pattern::Shape::row_col) {
    const CrossSums sums(rules, presses, times);
    each_unmasked(result, holes, [&](std::size_t row, std::size_t column) {
      turn(row, column, sums.at(row, column) - times(row, column));
    });
  } else {
    const Reach reach(rules);
    const Grid no_holes;
    each_unmasked(presses, buttons_are_cells(rules) ? holes : no_holes, [&](std::size_t row, std::size_t column) {
      const std::int64_t often = times(row, column);
      if (often == 0) return;
      reach.each(row, column, [&](std::size_t to_row, std::size_t to_column, std::int64_t amount) {
        turn(to_row, to_column, often * amount);
      });
    });
  }
  each_unmasked(holes, {}, [&](std::size_t row, std::size_t column) {
    if (is_hole(rules, row, column)) result.set(row, column, 0);
  });
  return result;
}

bool same_lights(const Rules& rules, const Grid& a, const Grid& b, const Grid& ignored) {
  if (rules.holes.empty() && ignored.empty()) return a == b;
  bool same = true;
  each_unmasked(a, rules.holes, [&](std::size_t row, std::size_t column) {
    same = same && (a.at(row, column) == b.at(row, column) || is_set(ignored, row, column));
  });
  return same;
}

bool meets_goal(const Rules& rules, const Grid& board, const Goal& goal) {
  const auto& [kind, given_state, goal_board, ignored] = goal;
  if (kind == Goal::Kind::board) return same_lights(rules, board, goal_board, ignored);
  int state = given_state;
  if (kind == Goal::Kind::uniform) {
    std::uint64_t first = 0;
    while (first < cell_count(rules) && (is_marked(rules.holes, first) || is_marked(ignored, first))) ++first;
    if (first == cell_count(rules)) return true;
    state = board.at(first / rules.columns, first % rules.columns);
  }
  return same_lights(rules, board, Grid::filled(rules.rows, rules.columns, rules.states, state), ignored);
}

std::optional<std::size_t> first_nonzero_under(const Grid& grid, const Grid& mask) {
  for (std::size_t row = 0; row < mask.rows(); ++row) {
    if (is_zero(mask.words(row))) continue;
    for (std::size_t column = 0; column < mask.columns(); ++column) {
      if (mask.at(row, column) != 0 && grid.at(row, column) != 0) return row * mask.columns() + column;
    }
  }
  return std::nullopt;
}

bool is_invariant(const Rules& rules, const Grid& weights) {
  if (is_classic(rules) && weights.states() == 2) {
    // Here a press of a moves b just when a press of b moves a, so the weights, pressed, must change nothing.
    const Grid dark = Grid::filled(rules.rows, rules.columns, 2, 0);
    ClassicReplay replay(dark, dark);
    for (std::size_t row = 0; row < rules.rows; ++row) replay.push(weights.words(row));
    return replay.reached_goal();
  }
  const auto weight = [&](std::size_t row, std::size_t column) -> std::int64_t {
    return is_hole(rules, row, column) ? 0 : weights.at(row, column);
  };
  std::optional<CrossSums> sums;
  if (rules.pattern.shape == Pattern::Shape::row_col) sums.emplace(rules, weights, weight);
  const Reach reach(rules);
  const auto [rows, columns] = press_shape(rules);
  const bool on_cells = buttons_are_cells(rules);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      if (is_set(rules.locked, row, column) || (on_cells && is_hole(rules, row, column))) continue;
      std::int64_t change = sums ? residue(sums->at(row, column) - weight(row, column), weights.states()) : 0;
      const auto add = [&](std::size_t to_row, std::size_t to_column, std::int64_t amount) {
        change = residue(change + amount * weight(to_row, to_column), weights.states());
      };
      if (!sums) reach.each(row, column, add);
      if (change != 0) return false;
    }
  }
  return survives_wrapping(rules, weights);
}

bool is_witness(const Rules& rules, const Grid& weights, const Grid& board, const Grid& goal, const Grid& ignored) {
  bool weighs_ignored = false;
  each_unmasked(ignored, rules.holes, [&](std::size_t row, std::size_t column) {
    weighs_ignored = weighs_ignored || (ignored.at(row, column) != 0 && weights.at(row, column) != 0);
  });
  return !weighs_ignored && weighted_sum(rules, weights, board) != weighted_sum(rules, weights, goal) &&
         is_invariant(rules, weights);
}

bool are_witnesses(const Rules& rules, std::span<const Grid> witnesses, const Grid& board, const Goal& goal) {
  const bool uniform = goal.kind == Goal::Kind::uniform;
  if (witnesses.size() != static_cast<std::size_t>(uniform ? shared_states(rules, goal) : 1)) return false;
  if (goal.kind == Goal::Kind::board) return is_witness(rules, witnesses[0], board, goal.board, goal.ignored);
  for (std::size_t i = 0; i < witnesses.size(); ++i) {
    const Grid end = Grid::filled(rules.rows, rules.columns, rules.states, uniform ? static_cast<int>(i) : goal.state);
    if (!is_witness(rules, witnesses[i], board, end, goal.ignored)) return false;
  }
  return true;
}

int weighted_sum(const Rules& rules, const Grid& weights, const Grid& board) {
  if (board.states() != 2 || weights.states() != 2 || rules.columns > 64 || !rules.holes.empty())
    return any_weighted_sum(rules, weights, board);
  Word odd = 0;
  for (std::size_t row = 0; row < rules.rows; ++row) odd ^= weights.words(row)[0] & board.words(row)[0];
  return __builtin_parityll(odd);
}

}  // namespace lightsout
