#include "levels/identity.hpp"

#include <algorithm>

#include "algebra/rows.hpp"
#include "model/rules.hpp"

namespace lightsout {
namespace {

void add_mask(Digest& digest, const Grid& mask) {
  const bool marks = mask.sum() != 0;
  digest.add(marks ? mask.rows() : 0);
  for (std::size_t row = 0; marks && row < mask.rows(); ++row) digest.add(mask.words(row));
}

// Each list follows its length, so that different rules cannot run together.
template <class Items, class Number>
void add_list(Digest& digest, const Items& items, Number number, bool in_any_order = false) {
  std::vector<Word> words;
  words.reserve(items.size());
  for (const auto& item : items) words.push_back(static_cast<Word>(number(item)));
  if (in_any_order) std::sort(words.begin(), words.end());
  digest.add(ConstRow(words));
}

Word pair_of(std::int64_t high, std::int64_t low) {
  return static_cast<Word>(high) << 32 | static_cast<std::uint32_t>(low);
}

void add_goal(Digest& digest, const Rules& rules, const Goal& goal) {
  const auto& [kind, state, board, ignored] = goal;
  add_mask(digest, ignored);
  if (kind == Goal::Kind::uniform) return;
  std::optional<int> common = kind == Goal::Kind::state ? std::optional(state) : std::nullopt;
  for (std::size_t cell = 0; kind == Goal::Kind::board && cell < cell_count(rules); ++cell) {
    if (is_marked(rules.holes, cell)) continue;
    const int wanted = board.at(cell / rules.columns, cell % rules.columns);
    if (common.value_or(wanted) != wanted) {
      digest.add(UINT64_MAX).add(flat_board(rules, board).words(0));
      return;
    }
    common = wanted;
  }
  digest.add(common.value_or(0));
}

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
    if (rules.states > max_states) {
      copy_row(cells, board.words(row));  // so many states come in one row
    } else {
      paste_cells(cells, row * rules.columns, board.words(row), rules.columns, rules.states);
    }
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

Digest digest_of(const Rules& rules, const Goal& goal) {
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  Digest digest;
  const bool has_direction = states != 2 || ends == Ends::stop;
  digest.add(rows).add(columns).add(states).add(has_direction ? static_cast<int>(direction) : 0);
  digest.add(static_cast<int>(wrap)).add(static_cast<int>(ends)).add(static_cast<int>(press));
  add_mask(digest, holes);
  add_mask(digest, locked);
  add_list(digest, costs, std::identity());
  add_list(digest, light_states, std::identity());
  // Saved proofs hold this digest, so rules that are not in use add nothing to it.
  if (measure != Measure::presses) digest.add(UINT64_MAX);
  const bool row_col = pattern.shape == Pattern::Shape::row_col;
  digest.add(buttons                 ? 0
             : steps                 ? 1
             : row_col               ? 2
             : places_buttons(rules) ? static_cast<int>(pattern.shape)
                                     : 3)
      .add(press_cells(rules));
  if (buttons) {
    for (const auto& lights : *buttons) add_list(digest, lights, std::identity(), true);
  } else if (steps) {
    for (const auto& button : *steps)
      add_list(
          digest, button, [](const Step& step) { return pair_of(step.light, step.amount); }, true);
  } else if (!row_col) {
    add_list(
        digest, pattern_offsets(pattern), [](const Offset& offset) { return pair_of(offset.first, offset.second); },
        true);
  }
  add_goal(digest, rules, goal);
  return digest;
}

Digest::Value shape_digest(const Digest& rules, const Grid& flat, std::span<const BoardSymmetry> symmetries) {
  Digest::Value least = Digest(rules).add(flat.words(0)).value();
  Grid image = flat;
  for (const BoardSymmetry& symmetry : symmetries) {
    for (std::size_t cell = 0; cell < flat.columns(); ++cell) image.set(0, symmetry.image[cell], flat.at(0, cell));
    least = std::min(least, Digest(rules).add(ConstRow(image.words(0))).value());
  }
  return least;
}

Digest digest_of(const Puzzle& puzzle) {
  Digest digest = digest_of(puzzle.rules, puzzle.goal);
  for (std::size_t row = 0; row < puzzle.board.rows(); ++row) digest.add(puzzle.board.words(row));
  return digest;
}

}  // namespace lightsout
