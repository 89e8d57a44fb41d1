// One line of text as a row of cells, and the words and marks that may stand beside the cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/cells.hpp"
#include "messages/message.hpp"

namespace lightsout::io {

// Decides which words of several characters are one cell. With 13 states, `10 11 2` is three cells; with two, `10 11`
// is four.

struct Lexicon {
  int states = 2;
  /// A name for each state, or none. They take the place of numbers.
  std::vector<std::u32string> names{};
  /// A board is known to be one cell, so a number needs nothing to set it apart.
  bool lone_cell = false;
  /// For presses: `-1` is one below 0, going round.
  bool negatives = false;

  /// Whether any word of several characters can be a cell.
  bool has_words() const;
  /// The state of this name, in either case unless that is another name.
  std::optional<Cell> named(std::u32string_view word) const;
  /// The one symbol that a word stands for, if it does. `separated` says that its row has other words.
  std::optional<char32_t> symbol_of(std::u32string_view word, bool separated) const;
  /// Leaves one symbol a cell, and no word_gap. Throws Refusal for a word that is set apart but is no cell.
  void join(std::u32string& row) const;
};

/// Whether some name has several characters, so that cells must be separated.
bool has_long_name(const std::vector<std::u32string>& names);

/// Decimal digits and nothing else, up to INT_MAX.
std::optional<Cell> number_in(std::u32string_view word);

/// Calls `visit` with each word of a row whose words are parted by word_gap.
template <class Visit>
void for_each_word(std::u32string_view row, Visit&& visit) {
  while (!row.empty()) {
    const std::u32string_view word = row.substr(0, row.find(word_gap));
    row.remove_prefix(word.size() + (word.size() < row.size() ? 1 : 0));
    if (!word.empty()) visit(word);
  }
}

// One row of text, split into cells. Nothing here knows which state a single symbol stands for.

/// What lies between a row and the one before it. Comments count for nothing.
enum class Gap { joiner, line_end, blank_line };

struct TextRow {
  std::u32string cells;
  /// Words are the runs of cells between separators.
  std::size_t words = 0;
  std::size_t first_word = 0;
  std::size_t longest_word = 0;
  /// Commas, semicolons or tabs before the first cell: the empty columns of a spreadsheet.
  std::size_t empty_before = 0;
  /// The same after the last cell.
  std::size_t empty_after = 0;
  /// Two of them with no cell between, inside the row.
  bool empty_cell = false;
  /// They part its cells, and are not just punctuation at its end.
  bool delimited = false;
  /// The spaces before the first cell, or `tabbed`; and those after the first word.
  std::size_t indent = 0;
  std::size_t first_gap = 0;
  static constexpr std::size_t tabbed = SIZE_MAX;
  /// Some words are parted by a semicolon and others are not, as in `1 0; 0 1`.
  bool semicolons_part_rows = false;
  /// Where the row is one or two whole numbers from 1: the first and the last of them. Otherwise zeros.
  Size numbers{};

  std::uint64_t line = 0;
  Gap gap = Gap::blank_line;
  /// Its line holds several rows, or a `/` or a `|`.
  bool joined = false;
  /// On the first row of a line, that line.
  std::string text;
  /// Why the board that starts here cannot be read.
  std::optional<Message> doubt;

  bool padded() const { return empty_before + empty_after != 0; }
  std::size_t width() const { return cells.size(); }
  bool spaced_cells() const { return words > 1 && longest_word == 1; }
  bool spaced_words() const { return words > 1 && longest_word > 1; }
  bool words_of(std::size_t length) const { return longest_word == length && words * length == width(); }
  /// The size that it gives if it is read as `ROWS COLUMNS`.
  std::optional<Size> as_size() const {
    return words == 2 && numbers.rows != 0 ? std::optional(numbers) : std::nullopt;
  }
  /// Its value if it is one number, and otherwise 0.
  std::size_t as_number() const { return words == 1 ? numbers.rows : 0; }
};

/// `█`, `░` and their like.
constexpr bool is_block_character(char32_t code) { return code >= 0x2580 && code <= 0x259F; }

/// How a line is cut into rows and cells.
struct Splitting {
  bool semicolons_join = false;
  /// Leave a word_gap between words.
  bool keep_gaps = false;
};

/// Fills the cells and words of `row` from `position` up to the next joiner, and returns true, or up to the end.
bool split_row(std::string_view line, std::size_t& position, TextRow& row, Splitting how = {});
/// What split_row() makes of a line of digits alone. Packs are mostly such lines, and are read a fifth sooner so.
void take_digits(std::string_view digits, TextRow& row);

/// Makes one cell of each word that is one, in a row that was split with its gaps kept, and takes the gaps out.
void join_words(TextRow& row, const Lexicon& lexicon);

/// The rows of an option's value or a JSON string, with their gaps kept. Throws Refusal for an empty row or cell.
SymbolRows inline_rows(std::string_view text);

/// The symbols of a text that is one word, as --on takes; or nothing.
std::u32string one_word(std::string_view text);

}  // namespace lightsout::io
