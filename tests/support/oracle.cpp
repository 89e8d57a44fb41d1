#include "support/oracle.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace oracle {
namespace {

using lightsout::Pattern;
using lightsout::Rules;
using lightsout::Wrap;

bool hole(const Rules& rules, std::size_t cell) {
  return !rules.holes.empty() && rules.holes.at(cell / rules.columns, cell % rules.columns) == 1;
}

bool is_button(const Rules& rules, std::size_t button) {
  return (rules.buttons && rules.buttons->size() != rules.rows * rules.columns) || !hole(rules, button);
}

bool covers(const Pattern& pattern, int down, int right) {
  const int a = std::abs(down);
  const int b = std::abs(right);
  const int height = static_cast<int>(pattern.picture.rows()) / 2;
  const int width = static_cast<int>(pattern.picture.columns()) / 2;
  switch (pattern.shape) {
    case Pattern::Shape::hex:
      return std::max({std::abs(down), std::abs(right), std::abs(down + right)}) <= 1;
    case Pattern::Shape::plus:
      return a + b <= 1;
    case Pattern::Shape::x:
      return a == b && a <= 1;
    case Pattern::Shape::king:
      return a <= 1 && b <= 1;
    case Pattern::Shape::knight:
      return a * b == 2 || a + b == 0;
    case Pattern::Shape::row_col:
      return a * b == 0;
    case Pattern::Shape::lines:
    case Pattern::Shape::block:
      throw std::invalid_argument("these buttons are not cells");
    case Pattern::Shape::picture:
      break;
  }
  return a <= height && b <= width && pattern.picture.at(height + down, width + right) == 1;
}

std::vector<std::size_t> moved_by(const Rules& rules, std::size_t button) {
  if (rules.buttons) return {(*rules.buttons)[button].begin(), (*rules.buttons)[button].end()};
  const int rows = static_cast<int>(rules.rows);
  const int columns = static_cast<int>(rules.columns);
  const int reach_down = rules.pattern.shape == Pattern::Shape::row_col ? rows : 3;
  const int reach_right = rules.pattern.shape == Pattern::Shape::row_col ? columns : 3;
  std::vector<std::size_t> moved;
  for (int down = -reach_down; down <= reach_down; ++down) {
    for (int right = -reach_right; right <= reach_right; ++right) {
      int row = static_cast<int>(button) / columns + down;
      int column = static_cast<int>(button) % columns + right;
      if (rules.wrap == Wrap::vertical || rules.wrap == Wrap::both) row = (row + 3 * rows) % rows;
      if (rules.wrap == Wrap::horizontal || rules.wrap == Wrap::both) column = (column + 3 * columns) % columns;
      if (!covers(rules.pattern, down, right) || row < 0 || row >= rows || column < 0 || column >= columns) continue;
      const std::size_t light = row * columns + column;
      if (std::find(moved.begin(), moved.end(), light) == moved.end()) moved.push_back(light);
    }
  }
  return moved;
}

std::size_t button_slots(const Rules& rules) {
  return rules.buttons ? rules.buttons->size() : rules.rows * rules.columns;
}

void press(const Rules& rules, Cells& board, std::size_t button, int times) {
  if (times == 0 || !is_button(rules, button)) return;
  const int step = rules.direction == lightsout::Direction::up ? times : rules.states - times;
  for (const std::size_t light : moved_by(rules, button)) {
    if (!hole(rules, light)) board[light] = (board[light] + step) % rules.states;
  }
}

Cells masked(const Rules& rules, Cells board) {
  for (std::size_t cell = 0; cell < board.size(); ++cell) board[cell] = hole(rules, cell) ? 0 : board[cell];
  return board;
}

void add(Cells& to, const Cells& other, int states) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = (to[i] + other[i]) % states;
}

std::uint64_t total(const Cells& presses) { return std::accumulate(presses.begin(), presses.end(), std::uint64_t{0}); }

void consider(std::optional<Best>& best, const Cells& presses, int goal) {
  const std::uint64_t count = total(presses);
  if (!best || count < best->count || (count == best->count && presses < best->presses))
    best = Best{presses, count, goal, 0};
}

}  // namespace

Cells cells(const lightsout::Grid& grid) {
  Cells result;
  for (std::size_t cell = 0; cell < grid.rows() * grid.columns(); ++cell)
    result.push_back(grid.at(cell / grid.columns(), cell % grid.columns()));
  return result;
}

lightsout::Grid grid(const Cells& cells, std::size_t rows, std::size_t columns, int states) {
  lightsout::Grid result(rows, columns, states);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) result.set(cell / columns, cell % columns, cells[cell]);
  return result;
}

std::vector<Cells> effects(const Rules& rules) {
  std::vector<Cells> result(button_slots(rules), Cells(rules.rows * rules.columns));
  for (std::size_t button = 0; button < result.size(); ++button) press(rules, result[button], button, 1);
  return result;
}

Cells pressed(const Rules& rules, const Cells& board, const Cells& presses) {
  Cells result = masked(rules, board);
  for (std::size_t button = 0; button < presses.size(); ++button) press(rules, result, button, presses[button]);
  return result;
}

std::vector<Cells> goals(const lightsout::Puzzle& puzzle) {
  using Kind = lightsout::Goal::Kind;
  const Rules& rules = puzzle.rules;
  if (puzzle.goal.kind == Kind::board) return {masked(rules, cells(puzzle.goal.board))};
  std::vector<Cells> result;
  for (int state = 0; state < rules.states; ++state) {
    if (puzzle.goal.kind == Kind::uniform || state == puzzle.goal.state)
      result.push_back(masked(rules, Cells(rules.rows * rules.columns, state)));
  }
  return result;
}

std::size_t number(const Cells& board, int states) {
  return std::accumulate(board.rbegin(), board.rend(), std::size_t{0},
                         [&](std::size_t sum, int state) { return sum * states + state; });
}

std::vector<int> breadth_first(const Rules& rules, const Cells& start) {
  const std::vector<Cells> moves = effects(rules);
  std::vector<int> distance(number(Cells(start.size(), rules.states - 1), rules.states) + 1, -1);
  std::vector<Cells> queue{masked(rules, start)};
  distance[number(queue[0], rules.states)] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int here = distance[number(queue[next], rules.states)];
    for (Cells board : moves) {
      add(board, queue[next], rules.states);
      int& there = distance[number(board, rules.states)];
      if (there >= 0) continue;
      there = here + 1;
      queue.push_back(board);
    }
  }
  return distance;
}

std::optional<Best> exhaustive(const lightsout::Puzzle& puzzle) {
  const Rules& rules = puzzle.rules;
  const std::vector<Cells> moves = effects(rules);
  const std::vector<Cells> targets = goals(puzzle);
  std::vector<std::uint64_t> solutions(targets.size());
  std::optional<Best> best;
  Cells board = masked(rules, cells(puzzle.board));
  Cells presses(moves.size());
  for (bool more = true; more;) {
    for (std::size_t goal = 0; goal < targets.size(); ++goal) {
      if (board != targets[goal]) continue;
      ++solutions[goal];
      consider(best, presses, static_cast<int>(goal));
    }
    more = false;
    for (std::size_t button = moves.size(); !more && button-- > 0;) {
      if (!is_button(rules, button)) continue;
      add(board, moves[button], rules.states);
      presses[button] = (presses[button] + 1) % rules.states;
      more = presses[button] != 0;
    }
  }
  if (best) best->solutions = solutions[best->goal];
  return best;
}

std::optional<Best> eliminate(const lightsout::Puzzle& puzzle) {
  // Each row is an effect on the lights, followed by the presses that have it.
  const std::size_t lights = puzzle.rules.rows * puzzle.rules.columns;
  const std::vector<Cells> moves = effects(puzzle.rules);
  std::vector<Cells> leading(lights);
  const auto reduce = [&](Cells& row) {
    for (std::size_t light = 0; light < lights; ++light) {
      if (row[light] == 0) continue;
      if (leading[light].empty()) return light;
      for (std::size_t i = 0; i < row.size(); ++i) row[i] ^= leading[light][i];
    }
    row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(lights));
    return lights;
  };
  std::vector<Cells> quiet;
  for (std::size_t button = 0; button < moves.size(); ++button) {
    if (!is_button(puzzle.rules, button)) continue;
    Cells row = moves[button];
    row.resize(lights + moves.size());
    row[lights + button] = 1;
    const std::size_t light = reduce(row);
    (light == lights ? quiet.emplace_back() : leading[light]) = row;
  }
  Cells presses = masked(puzzle.rules, cells(puzzle.board));
  add(presses, goals(puzzle)[0], 2);
  presses.resize(lights + moves.size());
  if (reduce(presses) != lights) return std::nullopt;
  std::optional<Best> best;
  consider(best, presses, 0);
  for (std::uint64_t step = 1; step >> quiet.size() == 0; ++step) {
    const Cells& pattern = quiet[__builtin_ctzll(step)];
    for (std::size_t i = 0; i < presses.size(); ++i) presses[i] ^= pattern[i];
    consider(best, presses, 0);
  }
  best->solutions = std::uint64_t{1} << quiet.size();
  return best;
}

bool holds(const lightsout::Puzzle& puzzle, const lightsout::Result& result) {
  const Rules& rules = puzzle.rules;
  const Cells start = masked(rules, cells(puzzle.board));
  const std::vector<Cells> targets = goals(puzzle);
  if (result.status != lightsout::Status::unsolvable) {
    const Cells presses = cells(result.presses);
    for (std::size_t button = 0; button < presses.size(); ++button) {
      if (presses[button] != 0 && !is_button(rules, button)) return false;
    }
    return presses.size() == button_slots(rules) && total(presses) == result.count &&
           pressed(rules, start, presses) == targets.at(result.goal.value_or(0));
  }
  for (std::size_t goal = 0; goal < targets.size(); ++goal) {
    const Cells weights = cells(result.witnesses.at(goal));
    const auto sum = [&](const Cells& board) {
      return std::inner_product(board.begin(), board.end(), weights.begin(), 0) % rules.states;
    };
    if (weights != masked(rules, weights) || sum(start) == sum(targets[goal])) return false;
    for (std::size_t button = 0; button < button_slots(rules); ++button) {
      int change = 0;
      for (const std::size_t light : moved_by(rules, button)) change += weights[light];
      if (is_button(rules, button) && change % rules.states != 0) return false;
    }
  }
  return result.witnesses.size() == targets.size();
}

}  // namespace oracle
