#include "formats/symbols.hpp"

#include <algorithm>

#include "formats/text/lexicon.hpp"
#include "formats/text/text_writer.hpp"
#include "io/unicode.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

Symbols::Symbols(int states) : states_(states) { ascii_.fill(stray_cell); }

Symbols Symbols::digits(int states) {
  Symbols symbols(states);
  symbols.define('_', hole_cell);
  symbols.define_digits();
  return symbols;
}

Cell Symbols::wide_cell(char32_t symbol) const {
  if (symbol >= literal_cell) {
    const auto literal = static_cast<Cell>(symbol - literal_cell);
    return literal < static_cast<Cell>(states_) || literal == hole_cell ? literal : stray_cell;
  }
  for (const auto& [known, meaning] : wide_) {
    if (known == symbol) return meaning;
  }
  return stray_cell;
}

void Symbols::define(char32_t symbol, Cell meaning) {
  if (is_symbol(symbol)) return;
  if (meaning < examples_.size() && examples_[meaning] == 0) examples_[meaning] = symbol;
  if (symbol < ascii_.size()) {
    ascii_[symbol] = meaning;
  } else {
    wide_.emplace_back(symbol, meaning);
  }
}

void Symbols::define_both_cases(char32_t symbol, Cell meaning) {
  define(symbol, meaning);
  if (is_letter(symbol)) define(symbol ^ 0x20, meaning);
}

void Symbols::define_digits() {
  for (int state = 0; state < std::min(states_, max_states); ++state)
    define_both_cases(state_symbol(state), static_cast<Cell>(state));
}

void Symbols::define_names(const std::vector<std::u32string>& names) {
  for (const std::u32string& name : names) names_.append(names_.empty() ? "" : ",").append(to_utf8(name));
  if (has_long_name(names)) return;  // a Lexicon has already made literal cells of them
  for (Cell state = 0; state < names.size(); ++state) define(names[state][0], state);
  for (Cell state = 0; state < names.size(); ++state) define_both_cases(names[state][0], state);
}

bool Symbols::all_symbols(std::u32string_view text) const {
  return std::all_of(text.begin(), text.end(), [&](char32_t symbol) { return is_symbol(symbol); });
}

void Symbols::read(std::u32string_view row, std::vector<Cell>& cells) const {
  cells.resize(cells.size() + row.size());
  Cell* const added = cells.data() + cells.size() - row.size();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Cell meaning = cell(row[column]);
    if (meaning >= doubtful_cell) throw Refusal(complaint(row, column));
    added[column] = meaning;
  }
}

Message Symbols::complaint(std::u32string_view row, std::size_t column) const {
  const char32_t symbol = row[column];
  if (cell(symbol) == doubtful_cell) return *doubt_;
  if (symbol >= literal_cell) return Message(say::state_too_high, Cell{symbol - literal_cell}, column + 1, states_);
  if (is_surrogate(symbol)) return Message(say::byte_not_utf8, quote(symbol), column + 1);
  if (!names_.empty()) return Message(say::symbol_not_named, quote(symbol), column + 1, quote(names_));
  if (column == 1 && row.size() > 3 && is_digit(row[0]) && row.substr(1, 2) == U".0")
    return Message(say::state_with_point);
  const bool counts_up = cell('1') == 1 && cell('0') == 0;
  if (counts_up && (is_digit(symbol) || (is_letter(symbol) && states_ > 2))) {
    return Message(say::symbol_too_high, quote(symbol), column + 1, states_);
  }
  const auto example = [&](Cell meaning) -> Message::Argument {
    if (examples_[meaning] == 0) return say::no_symbol;
    return quote(examples_[meaning]);
  };
  return Message(say::stray_symbol, quote(symbol), column + 1,
                 states_ > 2 ? Message(say::meaning_of_digits, states_ - 1)
                 : doubt_    ? Message(say::meaning_in_doubt)
                             : Message(say::meaning_of_pair, example(1), example(0)));
}

std::vector<Cell> read_cells(const SymbolRows& rows, const Symbols* board, SymbolSurvey survey) {
  const auto read = [&](const Symbols& symbols) {
    std::vector<Cell> cells;
    for (const std::u32string& row : rows) symbols.read(row, cells);
    return cells;
  };
  const auto fits = [&](const Symbols& symbols) {
    return std::all_of(rows.begin(), rows.end(), [&](const auto& row) { return symbols.all_symbols(row); });
  };
  if (board != nullptr && fits(*board)) return read(*board);
  const Symbols digits = Symbols::digits(survey.states());
  if (!survey.has_named_states() && fits(digits)) return read(digits);
  for (const std::u32string& row : rows) survey.add(row);
  return read(survey.symbols());
}

}  // namespace lightsout::io
