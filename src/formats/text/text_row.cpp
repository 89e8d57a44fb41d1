#include "formats/text/text_row.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include "io/words.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

bool has_long_name(const std::vector<std::u32string>& names) {
  return std::any_of(names.begin(), names.end(), [](const std::u32string& name) { return name.size() > 1; });
}

std::optional<Cell> number_in(std::u32string_view word) {
  std::uint64_t number = 0;
  for (const char32_t digit : word) {
    number = number * 10 + (digit - '0');
    if (!is_digit(digit) || number > INT_MAX) return std::nullopt;
  }
  if (word.empty()) return std::nullopt;
  return static_cast<Cell>(number);
}

bool Lexicon::has_words() const { return names.empty() ? states > 10 || negatives : has_long_name(names); }

std::optional<Cell> Lexicon::named(std::u32string_view word) const {
  const auto same_letters = [&](const std::u32string& name) {
    return std::equal(name.begin(), name.end(), word.begin(), word.end(),
                      [](char32_t a, char32_t b) { return lower_case(a) == lower_case(b); });
  };
  auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) found = std::find_if(names.begin(), names.end(), same_letters);
  if (found == names.end()) return std::nullopt;
  return static_cast<Cell>(found - names.begin());
}

std::optional<char32_t> Lexicon::symbol_of(std::u32string_view word, bool separated) const {
  std::optional<Cell> state;
  if (!names.empty()) {
    state = named(word);
  } else if (negatives && word[0] == '-') {
    const Cell below = number_in(word.substr(1)).value_or(0);
    if (below != 0 && below < static_cast<Cell>(states)) state = states - below;
  } else if (word.size() > 1 && states > 10 && (separated || lone_cell) && (word.size() == 2 || states > max_states)) {
    state = number_in(word);
  }
  if (state) return literal_cell + *state;
  if (word.size() == 1) return word[0];
  return std::nullopt;
}

void Lexicon::join(std::u32string& row) const {
  const bool separated = row.find(word_gap) != std::u32string::npos;
  if (!separated && !has_words()) return;
  std::u32string cells;
  for_each_word(row, [&](std::u32string_view word) {
    const std::optional<char32_t> symbol = symbol_of(word, separated);
    if (!symbol && separated) throw Refusal(say::word_is_no_cell, quote(to_utf8(word)));
    cells += symbol ? std::u32string_view(&*symbol, 1) : word;
  });
  row = std::move(cells);
}

namespace {

enum class Role : std::uint8_t { cell, space, tab, comma, semicolon, joiner, nothing };

constexpr std::array<Role, 128> ascii_roles = [] {
  std::array<Role, 128> roles{};
  roles[' '] = roles['\r'] = Role::space;
  roles['\t'] = Role::tab;
  roles[','] = Role::comma;
  roles[';'] = Role::semicolon;
  roles['/'] = roles['|'] = roles['\n'] = Role::joiner;
  roles['"'] = Role::nothing;  // spreadsheets may quote every cell
  return roles;
}();

Role wide_role(char32_t code) {
  if (is_wide_space(code)) return Role::space;
  if (code == U'，') return Role::comma;
  if (code == U'；') return Role::semicolon;
  return is_invisible(code) ? Role::nothing : Role::cell;
}

// 0 unless the word is a number from 1. One that is past every limit is cut down, and messages quote its line.
std::size_t side_in(std::u32string_view word) {
  constexpr std::size_t most_digits = 20;
  constexpr std::size_t too_large = 100'000'000;
  if (word.size() > most_digits || word[0] == '0') return 0;
  std::size_t side = 0;
  for (const char32_t digit : word) {
    if (!is_digit(digit)) return 0;
    side = std::min(too_large, side * 10 + (digit - '0'));
  }
  return side;
}

// The rest of a run of ASCII cells, which is nearly all of a plain row. Returns its length.
std::size_t append_ascii_cells(std::string_view line, std::size_t& position, std::u32string& cells) {
  const auto is_cell = [](unsigned char byte) { return byte < 0x80 && ascii_roles[byte] == Role::cell; };
  const auto first = line.begin() + position;
  const std::size_t length = std::find_if_not(first, line.end(), is_cell) - first;
  if (length == 0) return 0;
  cells.resize(cells.size() + length);
  std::copy_n(first, length, cells.end() - length);
  position += length;
  return length;
}

// The separators between two words, or at an end of the row.
struct Separators {
  std::size_t spaces = 0;
  std::size_t tabs = 0;
  std::size_t marks = 0;  // commas and semicolons
  bool semicolon = false;

  void add(Role role) {
    spaces += role == Role::space ? 1 : 0;
    tabs += role == Role::tab ? 1 : 0;
    marks += role == Role::comma || role == Role::semicolon ? 1 : 0;
    semicolon = semicolon || role == Role::semicolon;
  }
  // Beside a comma, a tab is only white space.
  std::size_t columns(bool tabs_count) const { return marks != 0 || !tabs_count ? marks : tabs; }
};

}  // namespace

bool split_row(std::string_view line, std::size_t& position, TextRow& row, Splitting how) {
  row.cells.clear();
  row.words = row.first_word = row.longest_word = 0;
  row.empty_cell = row.delimited = false;
  Separators before;
  Separators pending;
  std::size_t tab_gaps = 0;
  std::size_t semicolon_gaps = 0;
  bool joined = false;
  std::size_t word = 0;
  while (!joined && position < line.size()) {
    char32_t code = static_cast<unsigned char>(line[position]);
    position += code < 0x80 ? 1 : 0;
    const Role role = code < 0x80 ? ascii_roles[code] : wide_role(code = narrow_digit(next_character(line, position)));
    if (role == Role::nothing) continue;
    if (role != Role::cell) {
      word = 0;
      joined = role == Role::joiner || (role == Role::semicolon && how.semicolons_join);
      if (!joined) pending.add(role);
      continue;
    }
    if (word == 0 && row.words++ == 0) {
      before = std::exchange(pending, {});
    } else if (word == 0) {
      row.empty_cell = row.empty_cell || pending.columns(true) > 1;
      row.delimited = row.delimited || pending.columns(true) != 0;
      if (row.words == 2) row.first_gap = pending.spaces;
      tab_gaps += pending.tabs != 0 && pending.marks == 0 ? 1 : 0;
      semicolon_gaps += pending.semicolon ? 1 : 0;
      pending = {};
      if (how.keep_gaps) row.cells += word_gap;
    }
    row.cells += code;
    word += 1 + append_ascii_cells(line, position, row.cells);
    row.longest_word = std::max(row.longest_word, word);
    if (row.words == 1) row.first_word = word;
  }
  // Tabs before a row indent it, unless tabs are what parts its cells.
  const bool tabbed = tab_gaps + 1 == row.words && (tab_gaps != 0 || row.longest_word == 1);
  row.empty_before = before.columns(tabbed);
  row.empty_after = pending.columns(tabbed || row.words == 0);
  row.delimited = row.delimited || (row.width() == 1 && row.padded());
  row.indent = before.tabs == 0 ? before.spaces : TextRow::tabbed;
  row.semicolons_part_rows = semicolon_gaps != 0 && semicolon_gaps + 1 < row.words;

  row.numbers = {};
  if (row.words == 0 || row.words > 2 || row.empty_cell) return joined;
  const std::u32string_view cells = row.cells;
  const std::size_t first = side_in(cells.substr(0, row.first_word));
  const std::size_t last = row.words == 1 ? first : side_in(cells.substr(row.first_word + (how.keep_gaps ? 1 : 0)));
  if (first != 0 && last != 0) row.numbers = {first, last};
  return joined;
}

void take_digits(std::string_view digits, TextRow& row) {
  row.cells.resize(digits.size());
  std::copy(digits.begin(), digits.end(), row.cells.begin());
  row.words = 1;
  row.first_word = row.longest_word = digits.size();
  row.empty_cell = row.delimited = row.semicolons_part_rows = false;
  row.empty_before = row.empty_after = row.indent = 0;
  const std::size_t number = side_in(row.cells);
  row.numbers = {};
  if (number != 0) row.numbers = {number, number};
}

void join_words(TextRow& row, const Lexicon& lexicon) {
  std::size_t width = 0;
  row.longest_word = 0;
  for_each_word(row.cells, [&](std::u32string_view word) {
    const std::optional<char32_t> symbol = lexicon.symbol_of(word, row.words > 1);
    if (symbol) word = {&*symbol, 1};
    if (width == 0) row.first_word = word.size();
    row.longest_word = std::max(row.longest_word, word.size());
    for (const char32_t cell : word) row.cells[width++] = cell;  // never ahead of the word being read
  });
  row.cells.resize(width);
}

SymbolRows inline_rows(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('|') || text.starts_with('/')) text.remove_prefix(1);
  SymbolRows rows;
  TextRow row;
  Splitting how{.keep_gaps = true};
  std::size_t position = 0;
  do {
    const bool joined = split_row(text, position, row, how);
    if (rows.empty() && !joined && row.semicolons_part_rows) {
      how.semicolons_join = true;
      split_row(text, position = 0, row, how);
    }
    if (row.cells.empty()) throw Refusal(say::row_is_empty);
    if (row.empty_cell) throw Refusal(say::cell_is_empty);
    rows.push_back(std::move(row.cells));
  } while (position < text.size());
  return rows;
}

std::u32string one_word(std::string_view text) {
  TextRow row;
  std::size_t position = 0;
  const bool joined = split_row(text, position, row);
  if (joined || row.words != 1 || text.find_first_of(" \t,;\"") != std::string_view::npos) return {};
  return std::move(row.cells);
}

}  // namespace lightsout::io
