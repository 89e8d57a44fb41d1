#include "levels/identity.hpp"

#include <algorithm>

#include "algebra/rows.hpp"
#include "model/rules.hpp"

namespace lightsout {
namespace {

// The state that all lights are in, if there is one. A board with no lights is in state 0.
std::optional<int> common_state(const Rules& rules, const Grid& board) {
  std::optional<int> state;
  for (std::size_t row = 0; row < rules.rows; ++row) {
    for (std::size_t column = 0; column < rules.columns; ++column) {
      if (is_hole(rules, row, column)) continue;
      if (state && *state != board.at(row, column)) return std::nullopt;
      state = board.at(row, column);
    }
  }
  return state.value_or(0);
}

class Key {
 public:
  void add(std::uint64_t number) { text_.append(reinterpret_cast<const char*>(&number), sizeof number); }

  void add_cells(const Grid& grid) {
    add(grid.rows());
    for (std::size_t row = 0; row < grid.rows(); ++row) {
      for (const Word word : grid.words(row)) add(word);
    }
  }

  void add_buttons(const Buttons& buttons) {
    add(buttons.size());
    for (std::vector<std::uint32_t> lights : buttons) {
      std::sort(lights.begin(), lights.end());
      add(lights.size());
      text_.append(reinterpret_cast<const char*>(lights.data()), lights.size() * sizeof lights[0]);
    }
  }

  void add_offsets(const std::vector<Offset>& offsets) {
    add(offsets.size());
    for (const auto& [down, right] : offsets) {
      add(down);
      add(right);
    }
  }

  std::string take() { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace

void flatten_board(const Rules& rules, const Grid& board, Grid& flat) {
  const Row cells = flat.words(0);
  if (cells.size() == 1 && rules.states == 2) {
    Word word = 0;
    for (std::size_t row = 0; row < rules.rows; ++row) {
      word |= (board.words(row)[0] & ~(rules.holes.empty() ? 0 : rules.holes.words(row)[0])) << row * rules.columns;
    }
    cells[0] = word;
    return;
  }
  std::fill(cells.begin(), cells.end(), 0);
  for (std::size_t row = 0; row < rules.rows; ++row) {
    paste_cells(cells, row * rules.columns, board.words(row), rules.columns, rules.states);
    for (std::size_t column = 0; !rules.holes.empty() && column < rules.columns; ++column) {
      if (is_hole(rules, row, column)) flat.set(0, row * rules.columns + column, 0);
    }
  }
}

Grid flat_board(const Rules& rules, const Grid& board) {
  Grid flat(1, cell_count(rules), rules.states);
  flatten_board(rules, board, flat);
  return flat;
}

bool is_solved(const Rules& rules, const Grid& board, const Goal& goal) {
  if (goal.kind == Goal::Kind::uniform) return common_state(rules, board).has_value();
  for (std::size_t row = 0; row < rules.rows; ++row) {
    for (std::size_t column = 0; column < rules.columns; ++column) {
      const int wanted = goal.kind == Goal::Kind::board ? goal.board.at(row, column) : goal.state;
      if (board.at(row, column) != wanted && !is_hole(rules, row, column)) return false;
    }
  }
  return true;
}

// Every list follows its length, so different rules cannot run together into one key.
std::string rules_key(const Rules& rules, const Goal& goal) {
  Key key;
  key.add(rules.rows);
  key.add(rules.columns);
  key.add(rules.states);
  key.add(rules.states != 2 && rules.direction == Direction::down ? 1 : 0);
  key.add(static_cast<std::uint64_t>(rules.wrap));
  key.add_cells(rules.holes.sum() == 0 ? Grid() : rules.holes);

  const bool row_col = rules.pattern.shape == Pattern::Shape::row_col;
  key.add(rules.buttons ? 0 : row_col ? 1 : 2);
  if (rules.buttons) {
    key.add_buttons(*rules.buttons);
  } else if (!row_col) {
    key.add_offsets(pattern_offsets(rules.pattern));
  }

  if (goal.kind == Goal::Kind::uniform) return key.take();
  const std::optional<int> state = goal.kind == Goal::Kind::state ? goal.state : common_state(rules, goal.board);
  key.add(state.value_or(max_states));
  if (!state) key.add_cells(flat_board(rules, goal.board));
  return key.take();
}

}  // namespace lightsout
