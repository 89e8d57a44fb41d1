#include "sequence/plain_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include "support/generators.hpp"

namespace plain {
namespace {

using namespace lightsout;
using generators::between;
using Lights = std::vector<int>;

int cell_of(const Grid& grid, std::size_t cell) {
  return grid.empty() ? 0 : grid.at(cell / grid.columns(), cell % grid.columns());
}

Lights lights_of(const Grid& grid) {
  Lights lights(grid.rows() * grid.columns());
  for (std::size_t cell = 0; cell < lights.size(); ++cell) lights[cell] = cell_of(grid, cell);
  return lights;
}

Grid grid_of(const Lights& cells, std::size_t columns, int states) {
  Grid grid(cells.size() / columns, columns, states);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) grid.set(cell / columns, cell % columns, cells[cell]);
  return grid;
}

int states_at(const Rules& rules, std::size_t light) {
  return rules.light_states.empty() ? rules.states : rules.light_states[light];
}

std::size_t buttons_in(const Rules& rules) {
  return rules.steps ? rules.steps->size() : rules.buttons ? rules.buttons->size() : rules.rows * rules.columns;
}

bool pattern_holds(const Pattern& pattern, int down, int right) {
  const int near = std::min(std::abs(down), std::abs(right));
  const int far = std::max(std::abs(down), std::abs(right));
  switch (pattern.shape) {
    case Pattern::Shape::plus:
      return near == 0 && far <= 1;
    case Pattern::Shape::x:
      return near == far && far <= 1;
    case Pattern::Shape::king:
      return far <= 1;
    case Pattern::Shape::knight:
      return far == 0 || near * far == 2;
    case Pattern::Shape::row_col:
      return near == 0;
    case Pattern::Shape::hex:
      return far <= 1 && down * right != 1;
    case Pattern::Shape::lines:
    case Pattern::Shape::block:
      throw std::invalid_argument("these buttons are not cells");
    case Pattern::Shape::picture:
      break;
  }
  return far <= 1 && pattern.picture.at(down + 1, right + 1) != 0;
}

int amount_of(const Rules& rules, std::uint32_t button, std::uint32_t light) {
  if (rules.buttons) return std::count((*rules.buttons)[button].begin(), (*rules.buttons)[button].end(), light);
  int amount = 0;
  if (rules.steps) {
    for (const Step& step : (*rules.steps)[button]) amount += step.light == light ? step.amount : 0;
    return amount;
  }
  const int rows = rules.rows;
  const int columns = rules.columns;
  const int down_laps = rules.wrap == Wrap::vertical || rules.wrap == Wrap::both ? 2 : 0;
  const int right_laps = rules.wrap == Wrap::horizontal || rules.wrap == Wrap::both ? 2 : 0;
  for (int down = -down_laps; down <= down_laps; ++down) {
    for (int right = -right_laps; right <= right_laps; ++right) {
      amount += pattern_holds(rules.pattern, down * rows + int(light) / columns - int(button) / columns,
                              right * columns + int(light) % columns - int(button) % columns);
    }
  }
  return amount != 0 ? 1 : 0;
}

class Player {
 public:
  explicit Player(const Puzzle& puzzle) : puzzle_(puzzle), rules_(puzzle.rules), amounts_(buttons_in(rules_)) {
    const std::size_t cells = rules_.rows * rules_.columns;
    for (std::uint32_t button = 0; button < amounts_.size(); ++button) {
      if (cell_of(rules_.locked, button) != 0 || (amounts_.size() == cells && cell_of(rules_.holes, button) != 0))
        continue;
      for (std::uint32_t light = 0; light < cells; ++light) {
        amounts_[button].push_back(cell_of(rules_.holes, light) != 0 ? 0 : amount_of(rules_, button, light));
      }
    }
  }

  bool press(Lights& lights, std::uint32_t button, int sign, bool odd_turn) const {
    if (amounts_.at(button).empty() || (sign < 0 && rules_.direction != Direction::both)) return false;
    if (rules_.press == Press::lit && lights[button] == 0) return false;
    if (rules_.press == Press::alternate && (lights[button] == 0) != odd_turn) return false;
    for (std::size_t light = 0; light < lights.size(); ++light) {
      const int states = states_at(rules_, light);
      const int sum = lights[light] + amounts_[button][light] * (rules_.direction == Direction::down ? -sign : sign);
      if (rules_.ends == Ends::stop && (sum < 0 || sum >= states)) return false;
      lights[light] = (sum % states + states) % states;
    }
    return true;
  }

  bool is_goal(const Lights& lights) const {
    const Goal& goal = puzzle_.goal;
    std::optional<int> wanted;
    for (std::size_t light = 0; light < lights.size(); ++light) {
      if (cell_of(rules_.holes, light) != 0 || cell_of(goal.ignored, light) != 0) continue;
      if (goal.kind == Goal::Kind::state) wanted = goal.state;
      if (goal.kind == Goal::Kind::board) wanted = cell_of(goal.board, light);
      if (lights[light] != wanted.value_or(lights[light])) return false;
      wanted = lights[light];
    }
    return true;
  }

  std::uint64_t cost(std::uint32_t button) const { return rules_.costs.empty() ? 1 : rules_.costs[button]; }

 private:
  const Puzzle& puzzle_;
  const Rules& rules_;
  std::vector<Lights> amounts_;  // empty for a button that cannot be pressed
};

bool one_in(int odds) { return between(1, odds) == odds; }

Lights sparse_mask(std::size_t cells) {
  Lights mask(cells);
  for (int& cell : mask) cell = one_in(4) ? 1 : 0;
  return mask;
}

void draw_wiring(Rules& rules) {
  const int cells = static_cast<int>(rules.rows * rules.columns);
  const int buttons = rules.press == Press::any ? between(1, 6) : cells;
  if (one_in(3)) {
    rules.wrap = static_cast<Wrap>(between(0, 3));
    rules.pattern.shape = static_cast<Pattern::Shape>(between(0, 6));
    if (rules.pattern.shape == Pattern::Shape::picture) rules.pattern.picture = grid_of(sparse_mask(9), 3, 2);
  } else if (one_in(3)) {
    rules.buttons.emplace(buttons);
    for (auto& moved : *rules.buttons) {
      for (int left = between(0, 3); left > 0; --left) moved.push_back(between(0, cells - 1));
    }
  } else if (!one_in(4)) {
    const int longest = generators::one_of({1, 1, 2, 3, 40});
    const int least = one_in(2) ? 0 : -longest;
    rules.steps.emplace(buttons);
    for (auto& steps : *rules.steps) {
      for (int left = between(1, 4); left > 0; --left) {
        steps.push_back({static_cast<std::uint32_t>(between(0, cells - 1)), between(least, longest)});
      }
    }
  }
}

}  // namespace

std::optional<Shortest> shortest(const Puzzle& puzzle) {
  const Player player(puzzle);
  // By cost and then runs: the lights, whether an odd number of presses were made, and the last press.
  using State = std::tuple<Lights, bool, int>;
  std::set<std::tuple<std::uint64_t, std::size_t, State>> open{{0, 0, {lights_of(puzzle.board), false, 0}}};
  std::set<State> closed;
  std::map<std::pair<Lights, bool>, std::uint64_t> least;
  while (!open.empty()) {
    const auto [cost, runs, state] = open.extract(open.begin()).value();
    const auto& [lights, odd_turn, last] = state;
    if (player.is_goal(lights)) return Shortest{cost, runs};
    if (least.try_emplace({lights, odd_turn}, cost).first->second < cost || !closed.insert(state).second) continue;
    for (std::uint32_t button = 0; button < buttons_in(puzzle.rules); ++button) {
      for (const int sign : {1, -1}) {
        Lights next = lights;
        const int press = sign * static_cast<int>(button + 1);
        const bool next_turn = puzzle.rules.press == Press::alternate && !odd_turn;
        if (!player.press(next, button, sign, odd_turn) || least.contains({next, next_turn})) continue;
        open.insert({cost + player.cost(button), runs + (press != last ? 1 : 0), {next, next_turn, press}});
      }
    }
  }
  return std::nullopt;
}

std::optional<std::uint64_t> play(const Puzzle& puzzle, const std::vector<Move>& moves) {
  const Player player(puzzle);
  Lights lights = lights_of(puzzle.board);
  std::uint64_t cost = 0;
  bool odd_turn = false;
  for (const auto [button, times] : moves) {
    for (std::int64_t made = 0; made < std::abs(times); ++made, odd_turn = !odd_turn) {
      if (!player.press(lights, button, times < 0 ? -1 : 1, odd_turn)) return std::nullopt;
      cost += player.cost(button);
    }
  }
  return player.is_goal(lights) ? std::optional(cost) : std::nullopt;
}

Rules any_rules(int most_boards) {
  Rules rules{.rows = 1, .direction = static_cast<Direction>(between(0, 2))};
  rules.ends = one_in(2) ? Ends::stop : Ends::wrap;
  rules.press = one_in(2) ? Press::any : static_cast<Press>(between(1, 2));
  const bool listed = one_in(3) || (rules.ends == Ends::wrap && rules.press == Press::any);
  const int states = generators::one_of({2, 2, 3, 4, 7, 13, listed || rules.ends == Ends::stop ? 45 : 5});
  std::vector<int> each;
  for (int boards = 1; boards * states <= most_boards; boards *= each.back()) {
    each.push_back(listed ? between(2, states) : states);
  }
  rules.states = *std::max_element(each.begin(), each.end());
  if (listed) rules.light_states = each;
  for (const std::size_t rows : {2, 3})
    rules.rows = !listed && each.size() % rows == 0 && states < 37 ? rows : rules.rows;
  rules.columns = each.size() / rules.rows;
  draw_wiring(rules);
  if (one_in(6)) rules.holes = grid_of(sparse_mask(each.size()), rules.columns, 2);
  const std::size_t buttons = buttons_in(rules);
  if (one_in(5)) rules.locked = grid_of(sparse_mask(buttons), buttons == each.size() ? rules.columns : buttons, 2);
  if (one_in(3)) {
    for (std::size_t button = 0; button < buttons; ++button) rules.costs.push_back(generators::one_of({1, 2, 3, 10}));
  }
  return rules;
}

Puzzle any_puzzle(const Rules& rules) {
  Lights lights(rules.rows * rules.columns);
  const auto draw = [&] {
    for (std::size_t light = 0; light < lights.size(); ++light) lights[light] = between(0, states_at(rules, light) - 1);
    return grid_of(lights, rules.columns, rules.states);
  };
  Puzzle puzzle{rules, {}, {.kind = Goal::Kind::board, .board = draw()}};
  puzzle.board = draw();
  if (one_in(4)) puzzle.goal.ignored = grid_of(sparse_mask(lights.size()), rules.columns, 2);
  if (one_in(3)) {
    puzzle.goal.kind = one_in(2) ? Goal::Kind::uniform : Goal::Kind::state;
    puzzle.goal.state = puzzle.goal.kind == Goal::Kind::state && one_in(3) ? 1 : 0;
    puzzle.goal.board = {};
  } else if (!one_in(4)) {
    const Player player(puzzle);
    bool odd_turn = false;
    for (int tries = between(1, 60); tries > 0; --tries) {
      Lights next = lights;
      if (!player.press(next, between(0, buttons_in(rules) - 1), one_in(2) ? -1 : 1, odd_turn)) continue;
      lights = next;
      odd_turn = !odd_turn;
    }
    puzzle.goal.board = grid_of(lights, rules.columns, rules.states);
  }
  return puzzle;
}

}  // namespace plain
