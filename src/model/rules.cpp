#include "model/rules.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <numeric>

#include "algebra/rows.hpp"
#include "lightsout/puzzle.hpp"
#include "messages/rules.hpp"

namespace lightsout {
namespace {

// The handheld games.

using Point = std::array<int, 3>;

// Where a cell of the net lies on a cube whose faces are at -3 and 3, with cells two apart.
Point on_cube(int row, int column) {
  const int right = 2 * (column % 3) - 2;
  const int down = 2 * (row % 3) - 2;
  if (row < 3) return {right, -3, down};
  if (row >= 6) return {right, 3, -down};
  const std::array<Point, 4> band{{{-3, down, right}, {right, down, 3}, {3, down, -right}, {-right, down, -3}}};
  return band[column / 3];
}

// A band of four faces, with the top and the bottom attached to the second.
Rules cube() {
  Rules rules{.rows = 9, .columns = 12};
  rules.holes = Grid(9, 12);
  rules.buttons = Buttons(108);
  const auto on_net = [](int cell) { return cell / 36 == 1 || cell % 12 / 3 == 1; };
  for (int cell = 0; cell < 108; ++cell) {
    rules.holes.set(cell / 12, cell % 12, on_net(cell) ? 0 : 1);
    for (int other = 0; other < 108 && on_net(cell); ++other) {
      const Point a = on_cube(cell / 12, cell % 12);
      const Point b = on_cube(other / 12, other % 12);
      // Neighbours are two apart on a face, and one and one across an edge.
      const int distance = std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]);
      if (on_net(other) && distance <= 2) (*rules.buttons)[cell].push_back(other);
    }
  }
  return rules;
}

}  // namespace

Puzzle preset(std::string_view name) {
  Puzzle puzzle{.rules = {.rows = 5, .columns = 5}};
  if (name == "mini") {
    puzzle.rules = {.rows = 4, .columns = 4, .wrap = Wrap::both};
  } else if (name == "2000") {
    puzzle.rules.states = 3;
  } else if (name == "xl25") {
    puzzle.rules.pattern.shape = Pattern::Shape::knight;
    puzzle.goal.state = 1;
  } else if (name == "merlin") {
    puzzle.rules = {.rows = 3, .columns = 3};
    puzzle.rules.buttons = {{0, 1, 3, 4}, {0, 1, 2},    {1, 2, 4, 5}, {0, 3, 6},   {1, 3, 4, 5, 7},
                            {2, 5, 8},    {3, 4, 6, 7}, {6, 7, 8},    {4, 5, 7, 8}};
    puzzle.goal = {.kind = Goal::Kind::board, .board = Grid::filled(3, 3, 2, 1)};
    puzzle.goal.board.set(1, 1, 0);
  } else if (name == "cube") {
    puzzle.rules = cube();
  } else if (name == "deluxe") {
    puzzle.rules = {.rows = 6, .columns = 6};
  } else if (name != "classic") {
    throw Refusal(say::no_such_preset, name);
  }
  puzzle.board = Grid(puzzle.rules.rows, puzzle.rules.columns, puzzle.rules.states);
  return puzzle;
}

namespace {

// The cells that a pattern moves around this one. Those that wrapping makes coincide count once.
std::vector<std::uint32_t> pattern_cells(const Rules& rules, std::size_t cell) {
  const auto rows = static_cast<std::int64_t>(rules.rows);
  const auto columns = static_cast<std::int64_t>(rules.columns);
  const auto row = static_cast<std::int64_t>(cell / press_shape(rules).second);
  const auto column = static_cast<std::int64_t>(cell % press_shape(rules).second);
  std::vector<std::uint32_t> cells;
  if (rules.pattern.shape == Pattern::Shape::lines) {
    for (std::int64_t other = 0; column < rows && other < columns; ++other) cells.push_back(column * columns + other);
    for (std::int64_t other = 0; column >= rows && other < rows; ++other)
      cells.push_back(other * columns + column - rows);
  } else if (rules.pattern.shape == Pattern::Shape::row_col) {
    for (std::int64_t other = 0; other < rows; ++other) cells.push_back(other * columns + column);
    for (std::int64_t other = 0; other < columns; ++other) cells.push_back(row * columns + other);
  } else {
    for (const auto& [down, right] : pattern_offsets(rules.pattern)) {
      const std::int64_t to_row = landing(row + down, rows, wraps_rows(rules));
      const std::int64_t to_column = landing(column + right, columns, wraps_columns(rules));
      if (to_row >= 0 && to_column >= 0) cells.push_back(to_row * columns + to_column);
    }
  }
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

std::vector<Step> steps_as_given(const Rules& rules, std::size_t button) {
  if (rules.steps) return (*rules.steps)[button];
  std::vector<Step> steps;
  for (const std::uint32_t light : rules.buttons ? (*rules.buttons)[button] : pattern_cells(rules, button)) {
    steps.push_back({light, 1});
  }
  return steps;
}

}  // namespace

bool is_classic(const Rules& rules) {
  // With two states the direction changes nothing, and costs change which solution is best but not which exist.
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  return states == 2 && wrap == Wrap::none && pattern.shape == Pattern::Shape::plus && !buttons && !steps &&
         light_states.empty() && ends == Ends::wrap && press == Press::any && (holes.empty() || holes.sum() == 0) &&
         (locked.empty() || locked.sum() == 0);
}

bool is_uniform_grid(const Rules& rules) {
  return !any_wiring(rules) && !places_buttons(rules) && rules.pattern.shape != Pattern::Shape::row_col &&
         rules.holes.sum() == 0 && rules.locked.sum() == 0;
}

std::uint64_t light_count(const Rules& rules) { return cell_count(rules) - rules.holes.sum(); }

std::uint64_t button_count(const Rules& rules) {
  return buttons_are_cells(rules) ? light_count(rules) : press_cells(rules);
}

std::uint64_t pressable_count(const Rules& rules) {
  if (rules.locked.empty()) return button_count(rules);
  std::uint64_t count = 0;
  for (std::size_t button = 0; button < press_cells(rules); ++button) count += can_press(rules, button) ? 1 : 0;
  return count;
}

bool suits_algebra(const Rules& rules) { return !order_matters(rules) && press_states(rules) <= max_states; }

const Wording& rule_beyond_algebra(const Rules& rules) {
  if (rules.ends == Ends::stop) return say::with_end_stops;
  if (rules.press == Press::any) return say::with_many_states;
  if (rules.press == Press::unlit) return say::with_unlit_presses;
  return rules.press == Press::lit ? say::with_lit_presses : say::with_alternate_presses;
}

int press_states(const Rules& rules) {
  std::int64_t multiple = rules.states;
  for (const int states : rules.light_states) {
    if (multiple % states != 0) multiple = std::lcm(multiple, std::int64_t{states});
    if (multiple > INT_MAX) return INT_MAX;
  }
  return static_cast<int>(multiple);
}

Grid no_presses(const Rules& rules) {
  const auto [rows, columns] = press_shape(rules);
  return {rows, columns, press_states(rules)};
}

std::vector<Step> steps_of(const Rules& rules, std::size_t button) {
  if (!can_press(rules, button)) return {};
  std::vector<Step> steps = steps_as_given(rules, button);
  std::sort(steps.begin(), steps.end(), [](const Step& a, const Step& b) { return a.light < b.light; });
  std::size_t kept = 0;
  for (std::size_t next = 0; next < steps.size();) {
    const std::uint32_t light = steps[next].light;
    const std::int64_t turn = states_of(rules, light);
    std::int64_t sum = 0;
    for (; next < steps.size() && steps[next].light == light; ++next) sum += steps[next].amount;
    if (rules.direction == Direction::down) sum = -sum;
    sum = rules.ends == Ends::wrap ? sum % turn : std::clamp(sum, -turn, turn);
    if (sum != 0 && !is_marked(rules.holes, light)) steps[kept++] = {light, static_cast<std::int32_t>(sum)};
  }
  steps.resize(kept);
  return steps;
}

Buttons graph_buttons(std::size_t lights, std::span<const std::pair<std::uint32_t, std::uint32_t>> edges) {
  Buttons buttons(lights);
  for (std::uint32_t light = 0; light < lights; ++light) buttons[light].push_back(light);
  for (const auto& [from, to] : edges) {
    if (std::max(from, to) >= lights) throw Refusal(say::edge_light_out_of_range, std::max(from, to), lights - 1);
    buttons[from].push_back(to);
    buttons[to].push_back(from);
  }
  for (auto& moved : buttons) {
    std::sort(moved.begin(), moved.end());
    moved.erase(std::unique(moved.begin(), moved.end()), moved.end());
  }
  return buttons;
}

int shared_states(const Rules& rules, const Goal& goal) {
  int states = rules.states;
  for (std::size_t light = 0; light < rules.light_states.size(); ++light) {
    if (is_marked(rules.holes, light) || is_marked(goal.ignored, light)) continue;
    states = std::min(states, rules.light_states[light]);
  }
  return states;
}

std::vector<Grid> goal_boards(const Rules& rules, const Goal& goal) {
  if (goal.kind == Goal::Kind::board) return {goal.board};
  if (goal.kind == Goal::Kind::state) return {Grid::filled(rules.rows, rules.columns, rules.states, goal.state)};
  std::vector<Grid> boards;
  for (int state = 0, end = shared_states(rules, goal); state < end; ++state) {
    boards.push_back(Grid::filled(rules.rows, rules.columns, rules.states, state));
  }
  return boards;
}

std::vector<Offset> pattern_offsets(const Pattern& pattern) {
  switch (pattern.shape) {
    case Pattern::Shape::plus:
      return {{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}};
    case Pattern::Shape::x:
      return {{-1, -1}, {-1, 1}, {0, 0}, {1, -1}, {1, 1}};
    case Pattern::Shape::king:
      return {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
    case Pattern::Shape::knight:
      return {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {0, 0}, {1, -2}, {1, 2}, {2, -1}, {2, 1}};
    case Pattern::Shape::hex:
      return {{-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}};
    case Pattern::Shape::row_col:
    case Pattern::Shape::lines:
      return {};
    case Pattern::Shape::picture:
    case Pattern::Shape::block:
      break;
  }
  const std::int64_t centred = pattern.shape == Pattern::Shape::picture ? 1 : 0;
  std::vector<Offset> offsets;
  const auto rows = static_cast<std::int64_t>(pattern.picture.rows());
  const auto columns = static_cast<std::int64_t>(pattern.picture.columns());
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      if (pattern.picture.at(row, column) != 0)
        offsets.emplace_back(row - centred * (rows / 2), column - centred * (columns / 2));
    }
  }
  return offsets;
}

}  // namespace lightsout
