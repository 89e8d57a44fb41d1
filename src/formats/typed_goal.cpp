#include "formats/typed_goal.hpp"

#include <algorithm>

#include "formats/given_value.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

Goal goal_of_state(int state, const Rules& rules) {
  if (state >= rules.states) throw Refusal(say::goal_too_high, state, rules.states);
  return {Goal::Kind::state, state};
}

// Takes `?` and null out of the rows, and returns which cells they were.
std::vector<bool> take_wildcards(SymbolRows& rows, bool question_mark_is_symbol) {
  std::vector<bool> wild;
  for (std::u32string& row : rows) {
    for (char32_t& symbol : row) {
      const bool mark = (symbol == '?' || symbol == U'？') && !question_mark_is_symbol;
      wild.push_back(mark || symbol == literal_cell + hole_cell);
      if (wild.back()) symbol = literal_cell;
    }
  }
  return wild;
}

Goal goal_of_rows(const GoalText& text, const Record& record, const Lexicon& lexicon, const Symbols* symbols,
                  const NamedSymbols& named) {
  const Rules& rules = record.puzzle.rules;
  SymbolRows rows = text.rows;
  std::vector<bool> wild;
  std::vector<Cell> cells;
  try {
    for (std::u32string& row : rows) lexicon.join(row);
    wild = take_wildcards(rows, symbols != nullptr && symbols->is_symbol('?'));
    cells = read_cells(rows, symbols, {named, rules.states, false});
  } catch (const Refusal& error) {
    if (text.word.empty() || rows[0].size() == cell_count(rules)) throw Refusal(say::in_the_goal, error.message());
    throw Refusal(say::value_not_taken, label_of("goal", text.is_option), say::takes_goal, quote(text.word));
  }
  std::vector<std::size_t> widths;
  for (const std::u32string& row : rows) widths.push_back(row.size());
  const std::vector<std::size_t> starts =
      Layout::of_board(rules, any_wiring(rules)).row_starts(widths, Message(say::typed_goal));

  Goal goal{Goal::Kind::board, 0, Grid(rules.rows, rules.columns, rules.states)};
  std::size_t typed = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (std::size_t cell = starts[index]; cell < starts[index] + widths[index]; ++cell, ++typed) {
      const std::size_t row = cell / rules.columns;
      const std::size_t column = cell % rules.columns;
      if (is_hole(rules, row, column)) continue;
      if (cells[typed] == hole_cell) throw Refusal(say::goal_hole_at_light, row + 1, column + 1);
      goal.board.set(row, column, static_cast<int>(cells[typed]));
      if (!wild[typed]) continue;
      if (goal.ignored.empty()) goal.ignored = Grid(rules.rows, rules.columns);
      goal.ignored.set(row, column, 1);
    }
  }
  return goal;
}

}  // namespace

std::optional<int> state_named(std::string_view word, const Lexicon& lexicon) {
  std::u32string symbols = one_word(trimmed(word));
  if (const std::optional<Cell> state = lexicon.named(symbols)) return *state;
  std::transform(symbols.begin(), symbols.end(), symbols.begin(), lower_case);
  if (symbols == U"on" || symbols == U"off") return symbols == U"on" ? 1 : 0;
  // Where some states are named by numbers, another number is more likely a slip than a state.
  const bool numbers_are_names =
      std::any_of(lexicon.names.begin(), lexicon.names.end(), [](const auto& name) { return is_digit(name[0]); });
  if (numbers_are_names || (symbols.size() > 1 && symbols[0] == '0')) return std::nullopt;
  return number_in(symbols);
}

Goal fit_goal(const GoalText& text, const Record& record, const Lexicon& lexicon, const Symbols* symbols,
              const NamedSymbols& named) {
  const Rules& rules = record.puzzle.rules;
  if (text.kind == Goal::Kind::uniform) return {text.kind};
  if (text.kind == Goal::Kind::state) return goal_of_state(text.state, rules);
  // `101` is a state where there is such a state. Otherwise it is a board, or with up to two digits a slip.
  if (const std::optional<int> state = text.word.empty() ? std::nullopt : state_named(text.word, lexicon)) {
    const std::size_t digits = text.rows[0].size();
    const bool is_board = digits > 1 && (digits == cell_count(rules) || (digits > 2 && rules.states <= max_states));
    if (*state < rules.states || !is_board) return goal_of_state(*state, rules);
  }
  return goal_of_rows(text, record, lexicon, symbols, named);
}

bool same_goal(const Rules& rules, const Goal& a, const Goal& b) {
  if (a.kind == b.kind || a.kind == Goal::Kind::uniform || b.kind == Goal::Kind::uniform) return a == b;
  const Grid& board = a.kind == Goal::Kind::board ? a.board : b.board;
  const int state = a.kind == Goal::Kind::state ? a.state : b.state;
  for (std::size_t row = 0; row < rules.rows; ++row) {
    for (std::size_t column = 0; column < rules.columns; ++column) {
      if (!is_hole(rules, row, column) && board.at(row, column) != state) return false;
    }
  }
  return a.ignored == b.ignored;
}

}  // namespace lightsout::io
