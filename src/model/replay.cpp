#include "model/replay.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>

#include "lightsout/verify.hpp"
#include "messages/rules.hpp"
#include "model/rules.hpp"

namespace lightsout {
namespace {

// The checker on classic boards, 64 cells at a time.

// What one row of a classic board becomes under the presses above it, in it and below it: take(i, word i of it).
template <class Take>
void press_row(ConstRow lights, ConstRow above, ConstRow here, ConstRow below, std::size_t columns, Take take) {
  const std::size_t last = lights.size() - 1;
  const auto pressed = [&](std::size_t i, Word before, Word after) {
    return lights[i] ^ above[i] ^ below[i] ^ here[i] ^ here[i] << 1 ^ before >> 63 ^ here[i] >> 1 ^ after << 63;
  };
  if (last > 0) take(0, pressed(0, 0, here[1]));
  for (std::size_t i = 1; i < last; ++i) take(i, pressed(i, here[i - 1], here[i + 1]));
  take(last, pressed(last, last > 0 ? here[last - 1] : 0, 0) & last_word_mask(columns));
}

}  // namespace

void make_classic_presses(const Grid& presses, Grid& lights) {
  for (std::size_t row = 0; row < lights.rows(); ++row) {
    // At an edge the missing row is replaced by the row itself, and taken off again.
    const Row out = lights.words(row);
    const ConstRow here = presses.words(row);
    const bool top = row == 0;
    const bool bottom = row + 1 == lights.rows();
    press_row(out, top ? here : presses.words(row - 1), here, bottom ? here : presses.words(row + 1), lights.columns(),
              [&](std::size_t i, Word after) { out[i] = top != bottom ? after ^ here[i] : after; });
  }
}

bool solves_narrow_classic(const Grid& board, const Grid& goal, const Grid& presses) {
  Word wrong = 0;
  Word above = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const Word here = presses.words(row)[0];
    const Word below = row + 1 < board.rows() ? presses.words(row + 1)[0] : 0;
    wrong |= board.words(row)[0] ^ goal.words(row)[0] ^ above ^ below ^ here ^ here << 1 ^ here >> 1;
    above = here;
  }
  return (wrong & last_word_mask(board.columns())) == 0;
}

void ClassicReplay::push(ConstRow presses) {
  copy_row(recent_.words(rows_ % 3), presses);
  ++rows_;
  if (rows_ >= 2) check_row(rows_ - 2);
  if (rows_ == board_.rows()) check_row(rows_ - 1);
}

void ClassicReplay::check_row(std::size_t row) {
  constexpr std::size_t edge = 3;
  const ConstRow goal = goal_.words(row);
  Word wrong = 0;
  press_row(board_.words(row), recent_.words(row == 0 ? edge : (row - 1) % 3), recent_.words(row % 3),
            recent_.words(row + 1 == board_.rows() ? edge : (row + 1) % 3), board_.columns(),
            [&](std::size_t i, Word lights) { wrong |= lights ^ goal[i]; });
  right_ = right_ && wrong == 0;
}

namespace {

// A move presses one button many times, and each light then runs in a straight line. So where it first passes an end
// stop is one division, and only the pressed cell's own light is followed press by press.

class MovePlayer {
 public:
  MovePlayer(const Rules& rules, Grid& board) : rules_(rules), board_(board), reach_(rules) {}

  void play(const Move& move) {
    require_button(move);
    const std::uint64_t times = move.times < 0 ? 0 - static_cast<std::uint64_t>(move.times) : move.times;
    const Amounts amounts = amounts_of(move);
    const auto [allowed, stopping_light] = presses_before_stop(amounts);
    if (rules_.press != Press::any) require_right_cell(move.button, amounts, std::min(times, allowed));
    if (times > allowed) throw Refusal(say::move_passes_end_stop, allowed + 1, move.button, stopping_light);
    for (const auto& [light, amount] : amounts) {
      const std::int64_t states = states_of(rules_, light);
      const std::int64_t after = state(light) + static_cast<std::int64_t>(times % states) * (amount % states);
      board_.set(light / rules_.columns, light % rules_.columns, static_cast<int>(residue(after, states)));
    }
    totals_.add(times, cost_of(rules_, move.button));
  }

  const Totals& totals() const { return totals_; }

 private:
  using Amounts = std::map<std::size_t, std::int64_t>;  // by light

  int state(std::size_t light) const { return board_.at(light / rules_.columns, light % rules_.columns); }

  void require_button(const Move& move) const {
    if (move.button >= press_cells(rules_))
      throw Refusal(say::move_button_out_of_range, move.button, press_cells(rules_));
    if (move.times < 0 && rules_.direction != Direction::both) {
      throw Refusal(say::move_goes_backwards, move.button, move.times);
    }
    if (move.times == 0) return;
    const std::size_t columns = press_shape(rules_).second;
    const std::size_t row = move.button / columns + 1;
    const std::size_t column = move.button % columns + 1;
    if (buttons_are_cells(rules_) && is_marked(rules_.holes, move.button))
      throw Refusal(say::pressed_a_hole, row, column);
    if (is_marked(rules_.locked, move.button)) throw Refusal(say::pressed_a_locked_button, row, column);
  }

  Amounts amounts_of(const Move& move) const {
    const bool backwards = move.times < 0 || rules_.direction == Direction::down;
    const std::size_t columns = press_shape(rules_).second;
    Amounts amounts;
    reach_.each(move.button / columns, move.button % columns,
                [&](std::size_t row, std::size_t column, std::int64_t by) {
                  if (!is_hole(rules_, row, column)) amounts[row * rules_.columns + column] += backwards ? -by : by;
                });
    return amounts;
  }

  // How many presses the end stops allow, and the light that allows no more.
  std::pair<std::uint64_t, std::size_t> presses_before_stop(const Amounts& amounts) const {
    std::pair<std::uint64_t, std::size_t> first{UINT64_MAX, 0};
    for (const auto& [light, amount] : amounts) {
      if (rules_.ends == Ends::wrap || amount == 0) continue;
      const std::int64_t room = amount > 0 ? states_of(rules_, light) - 1 - state(light) : state(light);
      first = std::min(first, {static_cast<std::uint64_t>(room / std::abs(amount)), light});
    }
    return first;
  }

  // After two whole turns, both the light and whose turn it is repeat.
  void require_right_cell(std::size_t cell, const Amounts& amounts, std::uint64_t times) const {
    const std::int64_t states = states_of(rules_, cell);
    const auto own = amounts.find(cell);
    const std::int64_t amount = own == amounts.end() ? 0 : residue(own->second, states);
    std::int64_t now = state(cell);
    for (std::uint64_t done = 0; done < std::min<std::uint64_t>(times, 2 * states); ++done) {
      const bool wants_lit =
          rules_.press == Press::lit || (rules_.press == Press::alternate && (totals_.count + done) % 2 == 0);
      if (wants_lit != (now != 0)) {
        throw Refusal(wants_lit ? say::move_needs_lit_cell : say::move_needs_unlit_cell, done + 1, cell);
      }
      now = residue(now + amount, states);
    }
  }

  const Rules& rules_;
  Grid& board_;
  Reach reach_;
  Totals totals_;
};

}  // namespace

Totals play_moves(const Rules& rules, Grid& board, std::span<const Move> moves) {
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  for (std::size_t cell = 0; cell < holes.rows() * holes.columns(); ++cell) {
    if (is_marked(holes, cell)) board.set(cell / columns, cell % columns, 0);
  }
  MovePlayer player(rules, board);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    try {
      player.play(moves[index]);
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_move, index + 1, refusal.message());
    }
  }
  return player.totals();
}

namespace {

void validate_puzzle(const Puzzle& puzzle) {
  validate(puzzle.rules);
  validate(puzzle.rules, puzzle.board, puzzle.goal);
}

void refuse_presses_under(const Grid& presses, const Grid& mask, const Wording& fault) {
  const std::optional<std::size_t> cell = first_nonzero_under(presses, mask);
  if (cell) throw Refusal(fault, *cell / mask.columns() + 1, *cell % mask.columns() + 1);
}

void validate_presses(const Rules& rules, const Grid& presses) {
  if (order_matters(rules)) throw Refusal(say::replay_needs_sequence);
  const auto [rows, columns] = press_shape(rules);
  const bool on_cells = buttons_are_cells(rules);
  require_shape(presses, rows, columns, press_states(rules), on_cells ? say::presses_grid : say::presses_list);
  if (on_cells) refuse_presses_under(presses, rules.holes, say::pressed_a_hole);
  refuse_presses_under(presses, rules.locked, say::pressed_a_locked_button);
}

// Where all lights wrap at one number of states, only its divisors can be a witness's modulus.
void validate_witness(const Rules& rules, const Grid& witness) {
  const int modulus = witness.states();
  const bool suits =
      modulus >= 2 && (rules.ends == Ends::stop || !rules.light_states.empty() || rules.states % modulus == 0);
  require_shape(witness, rules.rows, rules.columns, suits ? modulus : rules.states, say::witness_grid);
}

Replay judged_replay(const Puzzle& puzzle, Grid board, const Totals& totals) {
  const bool reached = meets_goal(puzzle.rules, board, puzzle.goal);
  return {.board = std::move(board), .count = totals.count, .reached_goal = reached, .cost = totals.cost};
}

}  // namespace

Replay replay(const Puzzle& puzzle, const Grid& presses) {
  validate_puzzle(puzzle);
  validate_presses(puzzle.rules, presses);
  return judged_replay(puzzle, after_presses(puzzle.rules, puzzle.board, presses), totals_of(puzzle.rules, presses));
}

Replay replay_sequence(const Puzzle& puzzle, std::span<const Move> sequence) {
  validate_puzzle(puzzle);
  Grid board = puzzle.board;
  const Totals totals = play_moves(puzzle.rules, board, sequence);
  return judged_replay(puzzle, std::move(board), totals);
}

bool proves_unsolvable(const Puzzle& puzzle, std::span<const Grid> witnesses) {
  validate_puzzle(puzzle);
  for (const Grid& witness : witnesses) validate_witness(puzzle.rules, witness);
  return are_witnesses(puzzle.rules, witnesses, puzzle.board, puzzle.goal);
}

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

// Calls visit(row, column) for each cell that is not 0. Most presses of a large wiring are 0, so it passes over whole
// words.
template <class Visit>
void each_nonzero(const Grid& grid, const Visit& visit) {
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    const ConstRow words = grid.words(row);
    for (std::size_t word = 0; grid.states() == 2 && word < words.size(); ++word) {
      for (Word rest = words[word]; rest != 0; rest &= rest - 1) visit(row, 64 * word + std::countr_zero(rest));
    }
    for (std::size_t column = 0; grid.states() != 2 && column < grid.columns(); ++column) {
      if (grid.at(row, column) != 0) visit(row, column);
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

}  // namespace

void Totals::add(std::uint64_t presses, std::uint64_t price) {
  // With prices below 2^20, dividing is needed only for presses that no real answer has.
  const bool fits = (presses >> 40 == 0 || presses <= UINT64_MAX / price) && presses * price <= UINT64_MAX - cost;
  if (!fits) throw Refusal(say::replay_total_past_limit);
  count += presses;
  cost += presses * price;
}

Totals totals_of(const Rules& rules, const Grid& presses) {
  if (!has_cost(rules) && (rules.direction != Direction::both || presses.states() == 2)) {
    const std::uint64_t sum = presses.sum();
    return {sum, sum};
  }
  Totals totals;
  each_nonzero(presses, [&](std::size_t row, std::size_t column) {
    const int times = std::abs(signed_presses(rules.direction, presses.states(), presses.at(row, column)));
    const int paid = rules.measure == Measure::buttons ? 1 : times;
    totals.add(paid, cost_of(rules, row * presses.columns() + column));
    totals.count += times - paid;
  });
  return totals;
}

Grid after_presses(const Rules& rules, const Grid& board, const Grid& presses) {
  Grid result;
  make_presses(rules, board, presses, result);
  return result;
}

void make_presses(const Rules& rules, const Grid& board, const Grid& presses, Grid& result) {
  // Costs change no light. The caller answers for locked buttons, end stops and the mode of pressing.
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  result = board;
  if (is_classic(rules)) return make_classic_presses(presses, result);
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
    const bool on_cells = buttons_are_cells(rules);
    each_nonzero(presses, [&](std::size_t row, std::size_t column) {
      if (on_cells && is_hole(rules, row, column)) return;
      const std::int64_t often = times(row, column);
      reach.each(row, column, [&](std::size_t to_row, std::size_t to_column, std::int64_t amount) {
        turn(to_row, to_column, often * amount);
      });
    });
  }
  each_unmasked(holes, {}, [&](std::size_t row, std::size_t column) {
    if (is_hole(rules, row, column)) result.set(row, column, 0);
  });
}

bool same_lights(const Rules& rules, const Grid& a, const Grid& b, const Grid& ignored) {
  if (rules.holes.empty() && ignored.empty()) return a == b;
  bool same = true;
  each_unmasked(a, rules.holes, [&](std::size_t row, std::size_t column) {
    same = same && (a.at(row, column) == b.at(row, column) || is_set(ignored, row, column));
  });
  return same;
}

std::uint64_t wrong_lights(const Rules& rules, const Grid& board, const Goal& goal) {
  std::uint64_t fewest = UINT64_MAX;
  for (const Grid& end : goal_boards(rules, goal)) {
    std::uint64_t wrong = 0;
    each_unmasked(board, rules.holes, [&](std::size_t row, std::size_t column) {
      wrong += board.at(row, column) != end.at(row, column) && !is_set(goal.ignored, row, column) ? 1 : 0;
    });
    fewest = std::min(fewest, wrong);
  }
  return fewest;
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

}  // namespace lightsout
