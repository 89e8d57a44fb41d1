#include "formats/symbols.hpp"

#include <algorithm>

#include "formats/text/text_row.hpp"
#include "formats/text/text_writer.hpp"
#include "io/words.hpp"
#include "messages/doubts.hpp"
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

std::string Symbols::spelling(Cell meaning) const {
  if (meaning == hole_cell) return "_";
  if (!names_.empty()) return std::string(split(names_, ",")[meaning]);
  if (states_ > 2) return std::to_string(meaning);
  return examples_[meaning] == 0 ? (meaning == 0 ? "." : "#") : to_utf8({&examples_[meaning], 1});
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

namespace {

// On, then off. Every symbol but '#' means the same in each pair that it is in.
constexpr char32_t known_pairs[][2] = {{'1', '0'}, {'#', '.'}, {'*', '.'},   {'x', '.'},  {'o', '.'},
                                       {'x', '-'}, {'o', '#'}, {U'■', U'□'}, {U'●', U'○'}};
constexpr std::size_t most_kinds = 64;

bool holds(std::u32string_view symbols, char32_t symbol) { return symbols.find(symbol) != std::u32string_view::npos; }
bool in_pair(const char32_t* pair, char32_t symbol) { return holds({pair, 2}, lower_case(symbol)); }

}  // namespace

bool in_known_pair(char32_t symbol) {
  return std::any_of(std::begin(known_pairs), std::end(known_pairs), [&](auto& pair) { return in_pair(pair, symbol); });
}

bool SymbolSurvey::is_named(char32_t symbol) const {
  return symbol == '_' || symbol >= literal_cell || holds(named_.on, symbol) || holds(named_.off, symbol) ||
         holds(named_.hole, symbol);
}

void SymbolSurvey::add(std::u32string_view row) {
  std::u32string kinds;
  for (const char32_t symbol : row) {
    if (holds(kinds, lower_case(symbol)) || is_named(symbol)) continue;
    if (kinds.size() == 2 || is_control(symbol) || is_surrogate(symbol)) return;
    kinds += lower_case(symbol);
  }
  for (const char32_t symbol : row) {
    const auto found = std::find_if(counts_.begin(), counts_.end(), [&](auto& count) { return count.first == symbol; });
    if (found != counts_.end()) {
      ++found->second;
    } else if (is_named(symbol)) {
      saw_named_ = saw_named_ || holds(named_.on, symbol) || holds(named_.off, symbol);
    } else if (counts_.size() < most_kinds) {
      counts_.emplace_back(symbol, 1);
    }
  }
}

bool SymbolSurvey::is_familiar(std::u32string_view row) const {
  return std::any_of(std::begin(known_pairs), std::end(known_pairs), [&](auto& pair) {
    return std::all_of(row.begin(), row.end(), [&](char32_t cell) { return in_pair(pair, cell) || is_named(cell); });
  });
}

std::uint64_t SymbolSurvey::count_either_case(char32_t symbol) const {
  std::uint64_t total = 0;
  for (const auto& [seen, count] : counts_) total += lower_case(seen) == lower_case(symbol) ? count : 0;
  return total;
}

bool SymbolSurvey::saw_digit() const { return count_either_case('0') + count_either_case('1') != 0; }

const char32_t* SymbolSurvey::complete_pair() const {
  const char32_t* best = nullptr;
  std::uint64_t best_count = 0;
  for (const auto& pair : known_pairs) {
    const std::uint64_t on = count_either_case(pair[0]);
    const std::uint64_t off = count_either_case(pair[1]);
    if (on != 0 && off != 0 && on + off > best_count) {
      best = pair;
      best_count = on + off;
    }
  }
  return best;
}

std::u32string SymbolSurvey::by_frequency() const {
  auto counts = counts_;
  std::stable_sort(counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  std::u32string symbols;
  for (const auto& count : counts) symbols += count.first;
  return symbols;
}

bool SymbolSurvey::settled() const {
  if (states_ > 2 || has_named_states() || (!named_.on.empty() && !named_.off.empty())) return true;
  if (!named_.on.empty() || !named_.off.empty()) return !counts_.empty();
  return complete_pair() != nullptr || (counts_.size() == 1 && saw_digit());
}

// One of --on and --off is given: the commonest other symbol takes the other meaning.
void SymbolSurvey::define_unnamed_side(Symbols& symbols) const {
  const std::u32string& named = named_.on.empty() ? named_.off : named_.on;
  const Cell meaning = named_.on.empty() ? 1 : 0;
  const auto other_case_is_named = [&](char32_t symbol) { return is_letter(symbol) && holds(named, symbol ^ 0x20); };
  const std::u32string seen = by_frequency();
  const auto other = std::find_if_not(seen.begin(), seen.end(), other_case_is_named);
  if (other != seen.end()) {
    symbols.define_both_cases(*other, meaning);
  } else if (!seen.empty()) {
    // As in `--on O` for a board of O and o. A board of o alone may as well be all on.
    symbols.define(seen[0], saw_named_ ? meaning : doubtful_cell);
    if (!saw_named_) symbols.doubt_.emplace(say::whether_case_is_on, quote(seen[0]));
  } else if (named == U"0" || named == U"1") {
    symbols.define(named[0] ^ 1, meaning);
  }
}

void SymbolSurvey::define_both_sides(Symbols& symbols) const {
  std::u32string seen = by_frequency();
  const auto define_pair = [&](const char32_t* pair) {
    symbols.define_both_cases(pair[0], 1);
    symbols.define_both_cases(pair[1], 0);
  };
  if (const char32_t* pair = complete_pair()) return define_pair(pair);
  if (seen.empty() || std::any_of(seen.begin(), seen.end(), [](char32_t s) { return is_digit(s) && s > '1'; })) {
    return symbols.define_digits();
  }
  if (seen.size() == 1 && seen[0] != '#') {
    for (const auto& pair : known_pairs) {
      if (in_pair(pair, seen[0])) return define_pair(pair);
    }
  }
  // Two cases of one letter are the pair only where there is no other symbol.
  const auto other =
      std::find_if(seen.begin(), seen.end(), [&](auto s) { return lower_case(s) != lower_case(seen[0]); });
  if (other != seen.end()) seen[1] = *other;
  seen.resize(std::min<std::size_t>(seen.size(), 2));
  std::sort(seen.begin(), seen.end());
  const auto meaning = [&](char32_t symbol) -> Cell { return !uniform_goal_ ? doubtful_cell : symbol == seen[0]; };
  for (const char32_t symbol : seen) symbols.define(symbol, meaning(symbol));
  for (const char32_t symbol : seen) symbols.define_both_cases(symbol, meaning(symbol));
  if (uniform_goal_) return;
  const std::string first = to_utf8(seen.substr(0, 1));
  const std::string second = to_utf8(seen.substr(1));
  const Reading first_on{Message(say::as_symbol_on, first), "on", first};
  symbols.doubt_ = second.empty() ? Message(say::whether_symbol_is_on, first)
                                        .between({first_on, {Message(say::as_symbol_off, first), "off", first}})
                                  : Message(say::which_symbol_is_on, first, second)
                                        .between({first_on, {Message(say::as_symbol_on, second), "on", second}});
}

Symbols SymbolSurvey::symbols() const {
  Symbols symbols(states_);
  symbols.define_names(named_.states);
  for (const char32_t symbol : named_.on) symbols.define(symbol, 1);
  for (const char32_t symbol : named_.off) symbols.define(symbol, 0);
  for (const char32_t symbol : named_.hole) symbols.define(symbol, hole_cell);
  symbols.define('_', hole_cell);
  if (has_named_states()) return symbols;
  if (states_ > 2) {
    symbols.define_digits();
  } else if (named_.on.empty() && named_.off.empty()) {
    define_both_sides(symbols);
  } else if (named_.on.empty() || named_.off.empty()) {
    define_unnamed_side(symbols);
  }
  for (const char32_t symbol : named_.on) symbols.define_both_cases(symbol, 1);
  for (const char32_t symbol : named_.off) symbols.define_both_cases(symbol, 0);
  return symbols;
}

}  // namespace lightsout::io
