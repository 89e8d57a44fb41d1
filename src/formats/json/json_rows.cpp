#include "formats/json/json_rows.hpp"

#include <algorithm>
#include <climits>

#include "formats/text/text_row.hpp"
#include "io/unicode.hpp"
#include "messages/json_input.hpp"
#include "messages/rule_input.hpp"
#include "messages/text_input.hpp"

namespace lightsout::io {

namespace {

using Kind = JsonValue::Kind;

// Writes cells into a row, where numbers stand for states or, under --symbols 12,3,6,9, for the names of states.
class JsonRowReader {
 public:
  explicit JsonRowReader(bool numbers_are_words) : numbers_are_words_(numbers_are_words) {}

  void read_list(JsonValue list, std::u32string& row) const {
    if (list.size() == 0) list.fail(Message(say::row_is_empty));
    row.clear();
    bool has_word = false;
    for (const JsonValue cell : list) {
      const std::size_t before = row.size();
      append_cell(cell, row);
      has_word = has_word || row.size() > before + 1 || cell.is(Kind::string) || numbers_are_words_;
    }
    if (!has_word) return;
    row.clear();
    for (const JsonValue cell : list) {
      append_cell(cell, row);
      row += word_gap;
    }
  }

  void read_row(JsonValue value, std::u32string& row) const {
    if (value.is(Kind::array)) return read_list(value, row);
    if (!value.is(Kind::string)) value.fail(Message(say::json_not_a_row, quote(value.spelling())));
    const std::string_view text = value.text();
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_digit)) {
      row.resize(text.size());
      std::copy(text.begin(), text.end(), row.begin());
      return;
    }
    SymbolRows pieces = split_string(value);
    if (pieces.size() != 1) value.fail(Message(say::string_holds_rows, quote(text)));
    row = std::move(pieces[0]);
  }

  static SymbolRows split_string(JsonValue text) {
    try {
      return inline_rows(text.text());
    } catch (const Refusal& error) {
      text.fail(error.message());
    }
  }

 private:
  void append_cell(JsonValue cell, std::u32string& row) const {
    if (cell.is(Kind::null)) {
      row += static_cast<char32_t>(literal_cell + hole_cell);
    } else if (cell.is(Kind::string) ? !cell.text().empty() : numbers_are_words_ && cell.integer()) {
      const std::string text = cell.spelling();
      const std::u32string word = one_word(text);  // in quotes, even a separator is a symbol
      row += word;
      for (std::size_t position = 0; word.empty() && position < text.size();) row += next_character(text, position);
    } else if (const auto state = cell.whole(); state && *state <= INT_MAX) {
      row += literal_cell + static_cast<char32_t>(*state);
    } else {
      cell.fail(Message(say::json_not_a_cell, quote(cell.spelling())));
    }
  }

  bool numbers_are_words_;
};

}  // namespace

bool read_json_rows(JsonValue value, SymbolRows& rows, bool listed, bool numbers_are_words) {
  const JsonRowReader reader(numbers_are_words);
  if (value.is(Kind::string)) {
    rows = JsonRowReader::split_string(value);
    return false;
  }
  if (!value.is(Kind::array)) value.fail(Message(say::json_not_a_board, quote(value.spelling())));
  if (value.size() == 0) value.fail(Message(say::json_empty_array));
  const JsonValue first = value.begin();
  if (!first.is(Kind::array) && (listed || !first.is(Kind::string))) {
    rows.resize(1);
    reader.read_list(value, rows[0]);
    return true;
  }
  rows.resize(value.size());
  auto row = rows.begin();
  for (const JsonValue item : value) reader.read_row(item, *row++);
  return false;
}

bool read_bit_rows(JsonValue value, Grid& board) {
  const auto is_row = [](JsonValue row) { return row.is(Kind::string) || row.is(Kind::array); };
  if (!value.is(Kind::array) || value.size() < 2) return false;
  const JsonValue first = value.begin();
  const auto fits = [&](JsonValue row) { return is_row(row) && row.size() == first.size() && row.size() != 0; };
  for (const JsonValue row : value) {
    if (!fits(row)) return false;
  }
  if (board.rows() != value.size() || board.columns() != first.size() || board.states() != 2)
    board = Grid(value.size(), first.size());
  std::uint64_t seen = 0;
  std::size_t number = 0;
  for (const JsonValue row : value) {
    Grid::Word* const words = board.words(number++).data();
    Grid::Word word = 0;
    std::size_t column = 0;
    const auto add = [&](std::uint64_t cell) {
      seen |= cell;
      words[column / 64] = word = (column % 64 == 0 ? 0 : word) | (cell & 1) << column % 64;
      ++column;
    };
    if (row.is(Kind::string)) {
      for (const char digit : row.text()) add(digit - '0');
    } else {
      for (const JsonValue cell : row) add(cell.is(Kind::whole) ? *cell.whole() : 2);
    }
  }
  return seen <= 1;
}

Buttons read_json_lists(JsonValue value, const Message& label) {
  const auto reject = [&](JsonValue part) {
    part.fail(Message(say::value_not_taken, label, say::takes_light_lists, quote(part.spelling())));
  };
  if (!value.is(Kind::array)) reject(value);
  Buttons lists;
  for (const JsonValue list : value) {
    if (!list.is(Kind::array)) reject(list);
    lists.emplace_back();
    for (const JsonValue item : list) {
      const std::optional<std::uint64_t> light = item.whole();
      if (!light || *light > UINT32_MAX || item.is(Kind::boolean)) reject(item);
      lists.back().push_back(static_cast<std::uint32_t>(*light));
    }
  }
  return lists;
}

}  // namespace lightsout::io
