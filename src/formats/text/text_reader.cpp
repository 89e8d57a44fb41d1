#include "formats/text/text_reader.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "formats/doubts.hpp"
#include "formats/flip.hpp"
#include "formats/format_reader.hpp"
#include "formats/text/row_queue.hpp"
#include "io/words.hpp"
#include "messages/doubts.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

// Text whose boards have a size that is known beforehand, so that line breaks need not show their shape.
//
// Cells are gathered until a line ends where a board ends. Only then are they given out as boards: were each board
// given out as soon as it is full, one missing cell would shift every later board without a sign.

class CellRun {
 public:
  CellRun(RowQueue& rows, const Symbols& symbols, const PuzzleBuilder& builder)
      : rows_(rows), symbols_(symbols), builder_(builder) {}

  /// Whether the row at the front is to be read this way.
  bool applies();
  /// Pops the rows of one or more boards, and returns the first fault among them. Throws LineError if the rest of the
  /// input is in doubt.
  std::optional<LineError> gather();

  bool has_board() const { return taken_ < lines_.size(); }
  /// Fills the board and the line of `record`.
  void take_board(Record& record);

 private:
  bool heads_one_board();
  std::uint64_t cells_in_like_rows();
  std::optional<LineError> take_size_line();
  bool ends_run(std::size_t missing);

  RowQueue& rows_;
  const Symbols& symbols_;
  const PuzzleBuilder& builder_;
  Size size_;
  std::vector<Cell> cells_;
  std::vector<std::uint64_t> lines_;  // where each board starts
  std::size_t taken_ = 0;
  bool started_ = false;
  bool size_lines_ = false;
};

bool CellRun::applies() {
  if (!builder_.known_size()) return false;
  size_ = *builder_.known_size();
  if (builder_.options().size) return true;
  const TextRow& row = *rows_.peek();
  if (row.as_size() && !symbols_.all_symbols(row.cells)) return false;
  return size_.rows == 1 || row.width() == size_.columns || row.width() == size_.cells();
}

// Whether exactly one board follows the row at the front.
bool CellRun::heads_one_board() {
  std::uint64_t count = 0;
  std::size_t ahead = 1;
  for (; count < size_.cells() && rows_.peek(ahead) != nullptr; ++ahead) count += rows_.peek(ahead)->width();
  if (count != size_.cells()) return false;
  const TextRow* after = rows_.peek(ahead);
  return after == nullptr || after->gap == Gap::blank_line || after->as_size() == size_ ||
         (after->joined && after->gap == Gap::line_end) || is_title(rows_, ahead, symbols_);
}

// Of rows that are spaced as the one at the front is: how many cells there are up to the first blank line between
// boards, or 0 if a row of another kind comes first.
std::uint64_t CellRun::cells_in_like_rows() {
  const TextRow& first = *rows_.peek();
  std::uint64_t count = 0;
  for (std::size_t ahead = 0; rows_.peek(ahead) != nullptr; ++ahead) {
    const TextRow& row = *rows_.peek(ahead);
    if (ahead > 0 && row.gap == Gap::blank_line && count % size_.cells() == 0) break;
    if (row.words != first.words || row.width() != first.width() || !symbols_.all_symbols(row.cells)) return 0;
    count += row.width();
  }
  return count;
}

// A line such as `2 2` may be cells too. The first board of a file settles what such lines are.
std::optional<LineError> CellRun::take_size_line() {
  const TextRow& first = *rows_.peek();
  const std::optional<Size> size = first.as_size();
  const std::uint64_t line = first.line;
  const bool may_be_cells = !size || symbols_.all_symbols(first.cells);
  const bool at_start = !std::exchange(started_, true);
  if (may_be_cells) {
    if (size != size_ || !heads_one_board()) return std::nullopt;
    const TextRow& next = *rows_.peek(1);
    if (!at_start && !size_lines_ && next.words == first.words && next.width() == first.width()) return std::nullopt;
    const std::uint64_t count = at_start ? cells_in_like_rows() : 0;
    if (count != 0 && count % size_.cells() == 0) {
      if (count == size_.cells()) return std::nullopt;
      throw LineError(line, say::size_line_or_cells);
    }
  }
  size_lines_ = true;
  rows_.pop();
  if (size == size_) return std::nullopt;
  return LineError(line, say::size_line_against_size, shape_text(*size), shape_text(size_));
}

// Whether the row at the front starts something new, although the board so far lacks `missing` cells.
bool CellRun::ends_run(std::size_t missing) {
  const TextRow& row = *rows_.peek();
  if (row.gap == Gap::joiner) return false;
  if (is_title(rows_, 0, symbols_) || (row.as_size() == size_ && !symbols_.all_symbols(row.cells))) return true;
  std::uint64_t count = 0;
  const std::size_t line_end = rows_.next_line(0);
  for (std::size_t ahead = 0; ahead < line_end; ++ahead) count += rows_.peek(ahead)->width();
  if (count == size_.cells()) return true;
  if (row.gap != Gap::blank_line) return false;
  for (std::size_t ahead = line_end; count <= missing; ++ahead) {
    const TextRow* next = rows_.peek(ahead);
    if (next == nullptr || next->gap == Gap::blank_line || is_title(rows_, ahead, symbols_)) return false;
    count += next->width();
  }
  return true;
}

std::optional<LineError> CellRun::gather() {
  cells_.clear();
  lines_.clear();
  taken_ = 0;
  const std::uint64_t first_line = rows_.peek()->line;
  std::optional<LineError> fault = take_size_line();
  std::uint64_t count = 0;
  std::uint64_t odd_line = 0;
  std::size_t empty_columns = 0;
  while (const TextRow* row = rows_.peek()) {
    if (count != 0 && ends_run(size_.cells() - count % size_.cells())) break;
    const bool whole_rows = row->width() % size_.columns == 0 || size_.rows == 1;
    if (!whole_rows && odd_line == 0) odd_line = row->line;
    if (count == 0) empty_columns = row->empty_before;
    try {
      if (!fault && row->doubt) throw Refusal(*row->doubt);
      if (!fault && (row->empty_cell || row->empty_before != empty_columns)) throw Refusal(say::cell_is_empty);
      if (!fault && !whole_rows && !builder_.options().size) {
        throw Refusal(say::row_against_preset, row->width(), size_.columns);
      }
      if (!fault)
        require_memory(static_cast<double>(count * sizeof(Cell)), builder_.options().max_memory, say::this_text);
      if (!fault) symbols_.read(row->cells, cells_);
    } catch (const Refusal& error) {
      fault.emplace(row->line, error.message());
    }
    count += row->width();
    while (!fault && lines_.size() * size_.cells() < count) lines_.push_back(row->line);
    const bool ends_line = rows_.ends_line(0);
    rows_.pop();
    if (ends_line && count % size_.cells() == 0) break;
  }
  if (!fault && (count == 0 || count % size_.cells() != 0)) {
    const Message::Argument shape = shape_text(size_);
    fault.emplace(odd_line != 0 ? odd_line : first_line, say::cells_against_size,
                  builder_.options().size ? Message(say::size_as_given, shape) : shape, size_.cells(), first_line,
                  count);
  }
  if (fault) lines_.clear();
  return fault;
}

void CellRun::take_board(Record& record) {
  record.line = lines_[taken_];
  const Cell* cells = cells_.data() + taken_++ * size_.cells();
  BoardRows board = builder_.start_board(record);
  for (std::size_t row = 0; row < size_.rows; ++row) board.add({cells + row * size_.columns, size_.columns});
  board.finish();
}

bool is_ideograph(char32_t code) { return code >= 0x3040 && code < 0xD7B0; }
bool is_any_letter(char32_t code) {
  return is_letter(code) || (code >= 0xC0 && code < 0x2000 && code != U'×') || is_surrogate(code);
}

// The known pairs, the digits, and what people and scanners put for 0 and 1.
bool may_be_cell(char32_t code) {
  return is_digit(code) || in_known_pair(code) ||
         std::u32string_view(U"IilОоΟο").find(code) != std::u32string_view::npos;
}

std::vector<std::string_view> fields_of(std::string_view text) {
  std::vector<std::string_view> fields = split(text, " \t,;:=[](){}\"'");
  std::erase(fields, std::string_view());
  return fields;
}

// As `Start: 0 1 1` does, above a board that is three wide.
bool ends_in_row(std::string_view text, std::size_t width, const Lexicon& lexicon, const Symbols& symbols) {
  const std::vector<std::string_view> fields = fields_of(text);
  const auto is_cell = [&](std::string_view field) {
    const std::u32string word = one_word(field);
    return !word.empty() && symbols.is_symbol(lexicon.symbol_of(word, true).value_or(0));
  };
  return width > 1 && fields.size() >= width && std::all_of(fields.rbegin(), fields.rbegin() + width, is_cell);
}

// Whether a line has the fields of a table's row and half of them are cells, as with `NaN,1,0`.
bool is_row_of_table(std::string_view text, std::size_t width, const Symbols& symbols) {
  for (const char delimiter : {',', ';', '\t', ' '}) {
    std::size_t fields = 0;
    std::size_t cells = 0;
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t end = std::min(text.size(), text.find(delimiter, start));
      const std::string_view field = trimmed(text.substr(start, end - start));
      start = end + 1;
      if (field.empty()) continue;
      std::size_t length = 0;
      const char32_t symbol = next_character(field, length);
      ++fields;
      if (length == field.size() && symbols.is_symbol(symbol)) ++cells;
    }
    const bool like_a_heading = delimiter == ' ' && (cells < 2 || fields != width);  // Level 1, or Pack 1 Level 1
    if (fields > 1 && cells * 2 >= std::max(fields, width) && !like_a_heading) return true;
  }
  return false;
}

// Whether a few slips of the hand would turn a row of `width` cells into this one.
bool near_row(const TextRow& row, std::size_t width, bool worded, const Symbols& symbols) {
  const auto is_cell = [&](char32_t code) { return symbols.is_symbol(code) || (!worded && may_be_cell(code)); };
  const auto cells = static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), is_cell));
  if (std::max(row.width(), width) - std::min(cells, width) <= std::max<std::size_t>(1, width / 3)) return true;
  if (!worded && row.width() == width && !row.spaced_words()) return true;
  // A board of one row, whatever the width of the next.
  if (!worded && row.width() >= 5 && cells * 4 > row.width() * 3) return true;
  // A size line whose first number slipped.
  if (const std::string side = std::to_string(width);
      row.words == 2 && row.first_word == 1 && row.cells[0] != '#' &&
      std::equal(side.begin(), side.end(), row.cells.begin() + 1, row.cells.end(),
                 [](char a, char32_t b) { return b == static_cast<char32_t>(a); })) {
    return true;
  }
  // A whole row with a remark after it.
  const std::u32string_view start = std::u32string_view(row.cells).substr(0, width);
  const bool starts_a_word = is_letter(row.cells[0]) && row.first_word != width && row.first_word != 1;
  return width > 1 && start.size() == width && symbols.all_symbols(start) && !starts_a_word;
}

// Whether a line holds a board's joined rows, as `Level 1: 110/001/011` does.
bool holds_joined_board(RowQueue& rows, std::size_t ahead, std::size_t end, const Symbols& symbols) {
  std::size_t whole_rows = 0;
  std::size_t cells = 0;
  const std::size_t enough_cells = has_word(rows.peek(ahead)->text) ? 3 : 2;
  for (; ahead < end; ++ahead) {
    const TextRow& row = *rows.peek(ahead);
    if (row.spaced_words() || !symbols.all_symbols(row.cells)) continue;
    ++whole_rows;
    cells += row.width();
  }
  return whole_rows >= 2 || cells >= enough_cells;
}

// Two numbers, whatever follows them.
bool starts_with_size(std::string_view text) {
  const std::size_t gap = text.find_first_not_of("0123456789");
  const std::size_t second = text.find_first_not_of(" \t,;", gap);
  if (gap == 0 || second == gap || second == std::string_view::npos) return false;
  return is_digit(text[second]);
}

// The width of the first board after some titles.
std::size_t width_below(RowQueue& rows, std::size_t ahead, const Symbols& symbols) {
  constexpr int most_titles = 32;
  for (int line = 0; line < most_titles && rows.peek(ahead) != nullptr; ++line, ahead = rows.next_line(ahead)) {
    const TextRow& row = *rows.peek(ahead);
    if (!row.spaced_words() && symbols.all_symbols(row.cells)) return row.width();
    if (const std::optional<Size> size = row.as_size()) return size->columns;
    if (row.as_number() != 0) continue;
    if (!has_word(row.text)) return row.width();
  }
  return 0;
}

// A spreadsheet pads a title with separators, and may quote it.
std::string as_name(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(",; \t")));
  text = text.substr(0, text.find_last_not_of(",; \t") + 1);
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  return std::string(text);
}

}  // namespace

// A word is an ideograph, or three letters in succession that are not all alike and could not all be cells.
bool has_word(std::string_view text) {
  std::u32string letters;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t code = next_character(text, position);
    if (is_ideograph(code)) return true;
    letters += lower_case(code);
    if (!is_any_letter(code)) letters.clear();
    const bool varied = letters.size() >= 3 && letters.find_first_not_of(letters[0]) != std::u32string::npos;
    if (varied && !std::all_of(letters.begin(), letters.end(), may_be_cell)) return true;
  }
  return false;
}

bool is_title(RowQueue& rows, std::size_t ahead, const Symbols& symbols) {
  const TextRow& row = *rows.peek(ahead);
  if (row.gap == Gap::joiner) return false;
  // With enough states every letter is a symbol, and only its uneven words give a title away.
  if (symbols.all_symbols(row.cells) && (!row.spaced_words() || row.words_of(row.longest_word))) return false;
  if (row.as_size() || starts_with_size(row.text) || looks_like_flip_id(row.text) || row.text.starts_with('{'))
    return false;
  const bool worded = has_word(row.text);
  const char32_t first = row.cells[0];
  const bool numbered =
      first == '#' && row.width() > 1 && std::all_of(row.cells.begin() + 1, row.cells.end(), is_digit);
  if (!worded && !numbered && (may_be_cell(first) || symbols.is_symbol(first) || first == '+' || first == '(')) {
    return false;
  }
  const std::size_t end = rows.next_line(ahead);
  if (row.joined && holds_joined_board(rows, ahead, end, symbols)) return false;
  const TextRow* next = rows.peek(end);
  if (next != nullptr && row.width() > 1 && next->width() == row.width() && next->gap == Gap::line_end &&
      row.words == 1 && next->words == 1 && std::none_of(next->cells.begin(), next->cells.end(), may_be_cell) &&
      !symbols.all_symbols(next->cells)) {
    return false;  // rows in symbols that the file does not use
  }
  const std::size_t width = width_below(rows, end, symbols);
  return width == 0 ||
         !(near_row(row, width, worded || numbered, symbols) || is_row_of_table(row.text, width, symbols) ||
           ends_in_row(row.text, width, rows.lexicon(), symbols));
}

bool is_title_after_row(RowQueue& rows, std::size_t width, const Symbols& symbols) {
  if (!is_title(rows, 0, symbols)) return false;
  const TextRow& row = *rows.peek();
  const TextRow* next = rows.peek(rows.next_line(0));
  return next != nullptr && next->gap != Gap::blank_line && !near_row(row, width, has_word(row.text), symbols) &&
         !is_row_of_table(row.text, width, symbols) && !ends_in_row(row.text, width, rows.lexicon(), symbols);
}

void take_titles(RowQueue& rows, const Symbols& symbols, Record& record) {
  std::uint64_t first_line = 0;
  std::string first_text;
  while (rows.peek() != nullptr && is_title(rows, 0, symbols)) {
    const TextRow& title = *rows.peek();
    record.name = as_name(title.text);
    if (first_line == 0) {
      first_line = title.line;
      first_text = record.name;
    }
    rows.pop_line();
  }
  if (first_line != 0 && rows.peek() == nullptr) {
    record.name.clear();
    throw LineError(first_line, say::title_without_board, quote(first_text));
  }
}

namespace {

// Boards as rows of symbols. A faulty board is still read to its end, so that the next one starts in the right place.

class TextReader : public FormatReader {
 public:
  TextReader(Source& source, const PuzzleBuilder& builder)
      : builder_(builder),
        rows_(source, builder),
        symbols_(rows_.settle_symbols(builder)),
        run_(rows_, symbols_, builder) {}

  bool next(Record& record) override {
    fault_.reset();
    if (!run_.has_board()) {
      if (rows_.peek() == nullptr) return check_count();
      take_titles(rows_, symbols_, record);
      if (number_at(0) == Number::count) take_count(record);
      if (number_at(0) == Number::side && builder_.options().size) rows_.pop();
      record.line = rows_.peek()->line;
      if (run_.applies() && number_at(0) == Number::row) {
        fault_ = run_.gather();
      } else {
        read_board(record);
      }
    }
    past_puzzle = true;
    ++boards_;
    if (fault_) throw LineError(*fault_);
    if (run_.has_board()) run_.take_board(record);
    builder_.finish(record, &symbols_);
    return true;
  }

  std::string title(const Record& last) const override { return last.name; }

  // With a size, the last board's answer has not waited for another line, and must not start to here.
  std::string next_title() override {
    if (run_.has_board() || (builder_.known_size() && !rows_.has_more_at_hand())) return {};
    return rows_.peek() != nullptr && title_at(0) ? rows_.peek()->text : "";
  }

 private:
  // What a line of two numbers is.
  enum class Pair { row, size_line, either };

  // What a line of one number is.
  enum class Number { row, side, count, stray };

  void fail(std::uint64_t line, Message cause) {
    if (!fault_) fault_.emplace(line, std::move(cause));
  }

  Number number_at(std::size_t ahead) {
    const TextRow& row = *rows_.peek(ahead);
    const std::size_t number = row.joined ? 0 : row.as_number();
    constexpr std::size_t longest_number = 7;
    if (number == 0 || row.width() > longest_number) return Number::row;
    const TextRow* next = rows_.peek(ahead + 1);
    if (next == nullptr) return Number::row;
    const bool may_be_row = symbols_.all_symbols(row.cells);
    const bool fits_next = next->width() == row.width() && symbols_.all_symbols(next->cells);
    if (may_be_row && fits_next && (next->gap == Gap::line_end || !next->as_size())) return Number::row;
    const std::optional<Size>& size = builder_.options().size;
    if (size && may_be_row && (row.width() % size->columns == 0 || next->width() % size->columns != 0)) {
      return next->as_size() == size && boards_ == 0 ? Number::count : Number::row;
    }
    if (size) return size == Size{number, number} ? Number::side : boards_ == 0 ? Number::count : Number::row;
    // With three states, `2` above `2 2` and `1 0` is a square, and above more rows a count.
    const bool two_rows = number == 2 && fits_square(ahead + 1, 2) && ends_block(ahead + 3, false);
    const bool sized = !two_rows && (reading_at(ahead + 1) == Pair::size_line || heads_square(ahead + 1));
    if (boards_ == 0 && (sized || counts_bare_boards(ahead, number))) return Number::count;
    if (heads_square(ahead)) return Number::side;
    return may_be_row || next->width() <= row.width() ? Number::row : Number::stray;
  }

  // Whether so many boards with no sizes follow the row `ahead`. In a very long file, the count is checked at the end.
  bool counts_bare_boards(std::size_t ahead, std::size_t count) {
    constexpr std::size_t most_rows_ahead = 100'000;
    if (count_.first != 0 || rows_.peek(ahead + 1)->width() == 1) return false;
    std::size_t boards = 0;
    for (std::size_t start = ahead + 1; rows_.peek(start) != nullptr && boards <= count;) {
      if (start > most_rows_ahead) return boards > 1;
      if (title_at(start)) {
        start = rows_.next_line(start);
        continue;
      }
      std::size_t end = start + 1;
      while (!ends_block(end, rows_.peek(start)->joined) && end <= most_rows_ahead) ++end;
      if (end == start + 1) return false;  // a size, or one board with blank lines between its rows
      ++boards;
      start = end;
    }
    return boards == count;
  }

  bool fits_square(std::size_t ahead, std::size_t side) {
    const TextRow* row = rows_.peek(ahead);
    return row != nullptr && row->width() == side && symbols_.all_symbols(row->cells);
  }

  // `1` above a row of one cell is a column, as it has always been.
  bool heads_square(std::size_t ahead) {
    const std::size_t side = rows_.peek(ahead)->as_number();
    const TextRow* next = side > 1 ? rows_.peek(ahead + 1) : nullptr;
    return next != nullptr && next->width() == side;
  }

  void take_count(Record& record) {
    count_ = {rows_.peek()->as_number(), rows_.peek()->line};
    rows_.pop();
    take_titles(rows_, symbols_, record);
  }

  // At the end of the input. A file that was cut off must not pass for whole.
  bool check_count() {
    const auto [counted, line] = std::exchange(count_, {});
    if (counted != 0 && counted != boards_) throw LineError(line, say::boards_against_count, counted, boards_);
    return false;
  }

  bool title_at(std::size_t ahead) { return is_title(rows_, ahead, symbols_); }

  // Whether a board without a size line has ended before the row `ahead`.
  bool ends_block(std::size_t ahead, bool joined) {
    const TextRow* row = rows_.peek(ahead);
    return row == nullptr || row->gap == Gap::blank_line || (joined && row->joined && row->gap == Gap::line_end);
  }

  // With enough states `2 2` is a row of two cells as well as a size line, and `1 1` always is.
  Pair reading_at(std::size_t ahead) {
    const TextRow& row = *rows_.peek(ahead);
    const std::optional<Size> size = row.as_size();
    if (!size) return Pair::row;
    if (!row.spaced_cells() || !symbols_.all_symbols(row.cells)) return Pair::size_line;
    const auto is_pair = [&](const TextRow& other) { return other.spaced_cells() && other.width() == 2; };
    const TextRow* next = rows_.peek(ahead + 1);
    if (next == nullptr || title_at(ahead + 1)) return Pair::row;
    if (builder_.is_hex() && next->width() == 3 && !ends_block(ahead + 2, row.joined) &&
        rows_.peek(ahead + 2)->width() != 3) {
      return Pair::row;  // the top of a hexagon
    }
    if (next->width() != size->columns && !next->words_of(size->columns)) {
      return next->words == 1 && !ends_block(ahead + 1, row.joined) ? Pair::size_line : Pair::row;
    }
    if (!is_pair(*next)) return Pair::size_line;
    if (size->columns != 2) return Pair::row;

    // Where the file has shown that it uses size lines, a short look ahead will do.
    const std::size_t most_rows = saw_size_line_ ? 64 : SIZE_MAX;
    std::size_t block = 1;
    for (; block < most_rows && !ends_block(ahead + block, row.joined) && !title_at(ahead + block); ++block) {
      const TextRow& below = *rows_.peek(ahead + block);
      if (!is_pair(below) || !symbols_.all_symbols(below.cells)) return Pair::size_line;
    }
    if (block == 1) return Pair::size_line;
    std::size_t used = 0;
    while (used < block) {
      const std::optional<Size> claimed = rows_.peek(ahead + used)->as_size();
      if (!claimed || claimed->columns != 2) break;
      used += claimed->rows + 1;
    }
    if (used < block || (used > block && block < most_rows)) return Pair::row;
    return saw_size_line_ ? Pair::size_line : Pair::either;
  }

  bool heads_board(std::size_t ahead) { return reading_at(ahead) != Pair::row || number_at(ahead) == Number::side; }

  void read_board(Record& record) {
    BoardRows board = builder_.start_board(record);
    const TextRow& first = *rows_.peek();
    const Number number = number_at(0);
    const Pair reading = number == Number::side ? Pair::size_line : reading_at(0);
    if (number == Number::stray) fail(record.line, Message(say::number_heads_nothing, quote(first.text)));
    if (reading == Pair::either) fail(record.line, doubt_about_size_line());
    padded_ = false;
    shape_.indents.clear();
    shape_.empty_after = 0;
    shape_.title = first.gap == Gap::line_end ? std::string_view(record.name) : "";
    shape_.first_row = first;
    if (reading == Pair::size_line) {
      read_sized(board);
    } else {
      read_block(board, record);
    }
    if (fault_) return;
    past_puzzle = true;
    board.finish();
    shape_.passed_over = rows_.take_passed_over(record.line, last_line_);
    if (reading != Pair::size_line) refuse_rivals(record, shape_, symbols_, builder_);
  }

  Message doubt_about_size_line() {
    std::size_t rows = 1;
    while (!ends_block(rows, rows_.peek()->joined)) ++rows;
    const std::string as_size = shape_text(rows_.peek()->numbers);
    const std::string as_row = shape_text({rows, 2});
    return Message(say::size_line_or_row, quote(rows_.peek()->text))
        .between({{Message(say::as_board_of_size, as_size), "size", as_size},
                  {Message(say::as_board_of_size, as_row), "size", as_row}});
  }

  // Adds the row at the front as rows of `width` cells each, and pops it.
  void add_front(BoardRows& board, std::size_t width) {
    const TextRow& row = *rows_.peek();
    if (board.rows() == 0) empty_columns_ = row.empty_before;
    padded_ = padded_ || row.padded();
    shape_.indents.push_back(row.indent);
    shape_.empty_after = std::max(shape_.empty_after, row.empty_after);
    last_line_ = row.line;
    try {
      if (!fault_) {
        if (row.doubt) throw Refusal(*row.doubt);
        if (row.cells.empty()) throw Refusal(say::row_is_empty);
        const bool shifted = row.empty_before != empty_columns_ && !builder_.is_hex();
        if (row.empty_cell || shifted) throw Refusal(say::cell_is_empty);
        if (row.spaced_words() && !symbols_.all_symbols(row.cells) && has_word(row.text)) {
          throw Refusal(say::words_among_rows, quote(row.text));
        }
        cells_.clear();
        symbols_.read(row.cells, cells_);
        for (std::size_t start = 0; start < cells_.size(); start += width) board.add({cells_.data() + start, width});
      }
    } catch (const Refusal& error) {
      const bool lacks_cells = padded_ && error.message().code() == say::row_against_first.code;
      fail(row.line, lacks_cells ? Message(say::cell_is_empty) : error.message());
    }
    rows_.pop();
  }

  void read_sized(BoardRows& board) {
    saw_size_line_ = true;
    const TextRow& header = *rows_.peek();
    const Size size = header.numbers;
    const std::uint64_t line = header.line;
    const bool may_be_cells = symbols_.all_symbols(header.cells);
    const auto fail_at = [&](std::uint64_t at, const Message& cause) {
      fail(at, may_be_cells ? Message(say::maybe_no_size_line, cause) : cause);
    };
    try {
      if (std::max(size.rows, size.columns) > max_lights) throw Refusal(say::side_past_limit, quote(header.text));
      builder_.check_size(size);
    } catch (const Refusal& error) {
      fail_at(line, error.message());
    }
    rows_.pop();

    std::size_t found = 0;
    bool double_spaced = false;
    while (const TextRow* row = rows_.peek()) {
      const bool fits = row->width() == size.columns || row->words_of(size.columns);
      if (found >= size.rows) {
        // More rows straight after it mean that the size line is wrong, unless they start a board of their own.
        const bool apart =
            row->gap == Gap::blank_line ? !(double_spaced && fits) : row->joined && row->gap != Gap::joiner;
        if (apart || (row->gap != Gap::joiner && (heads_board(0) || title_at(0)))) break;
      } else if (row->gap != Gap::joiner && (!fits || !symbols_.all_symbols(row->cells))) {
        const bool other_size_line = row->as_size() && !symbols_.all_symbols(row->cells) && (!fits || size.columns > 2);
        const TextRow* below = rows_.peek(rows_.next_line(0));
        const bool starts_anew = row->gap == Gap::blank_line || (below != nullptr && below->as_size());
        if (other_size_line || (starts_anew && title_at(0))) break;
      }
      if (!fits) fail_at(row->line, Message(say::row_against_size_line, row->width(), shape_text(size)));
      double_spaced = double_spaced || (found > 0 && row->gap == Gap::blank_line);
      found += fits ? row->width() / size.columns : 1;
      add_front(board, size.columns);
    }
    if (found != size.rows) fail_at(line, Message(say::rows_against_size_line, found, shape_text(size)));
  }

  void check_unsized_row(const TextRow& row, bool first) {
    const auto in_size = [](char32_t code) { return is_digit(code) || lower_case(code) == 'x' || code == U'×'; };
    const bool numeric = !row.cells.empty() && is_digit(row.cells[0]) && is_digit(row.cells.back()) &&
                         std::all_of(row.cells.begin(), row.cells.end(), in_size);
    const bool two_parts = row.words == 2 || !std::all_of(row.cells.begin(), row.cells.end(), is_digit);
    const TextRow* next = first ? rows_.peek(1) : nullptr;
    if (next != nullptr && numeric && two_parts && !symbols_.all_symbols(row.cells) && !row.joined &&
        (next->width() != row.width() || row.cells.find_first_of(U"23456789") != std::u32string::npos)) {
      fail(row.line, Message(say::malformed_size_line, quote(row.text)));
    } else if (row.spaced_words() && symbols_.all_symbols(row.cells)) {
      fail(row.line, Message(say::words_leave_shape_open));
    }
  }

  // Reads rows up to a blank line, or those of one joined line. Returns how many there were.
  std::size_t read_block_rows(BoardRows& board, const std::string& name) {
    const bool joined = rows_.peek()->joined;
    const std::size_t width = rows_.peek()->width();
    std::size_t found = 0;
    for (; found == 0 || !ends_block(0, joined); ++found) {
      const TextRow& row = *rows_.peek();
      if (found > 0 && row.gap == Gap::line_end) {
        // With no blank line, a title parts two boards only if the first has one too, and of the same kind.
        const bool row_shaped = row.width() == width && !row.spaced_words() && name.find(' ') != std::string::npos;
        if (joined ? title_at(0) : !name.empty() && !row_shaped && is_title_after_row(rows_, width, symbols_)) break;
        if (joined && reading_at(0) == Pair::size_line) break;
        if (row.joined != joined) fail(row.line, Message(say::joined_and_plain_rows));
      }
      if (!fault_ && (row.words > 1 || (found == 0 && !symbols_.all_symbols(row.cells)))) {
        check_unsized_row(row, found == 0);
      }
      add_front(board, row.width());
    }
    return found;
  }

  // Whether the input's first board is followed by just so many more rows of its width, as a stray blank line leaves
  // it.
  bool ends_square(std::size_t rows, std::size_t width) {
    if (boards_ != 0 || rows == 0 || count_.first != 0 || builder_.reads_presses()) return false;
    for (std::size_t ahead = 0; ahead < rows; ++ahead) {
      if (!fits_square(ahead, width) || rows_.peek(ahead)->joined) return false;
      if (ahead != 0 && rows_.peek(ahead)->gap != Gap::line_end) return false;
    }
    return rows_.peek(rows) == nullptr;
  }

  void read_block(BoardRows& board, const Record& record) {
    const std::size_t width = rows_.peek()->width();
    const std::size_t height = read_block_rows(board, record.name);
    if (const std::size_t rest = width - std::min(width, height);
        !fault_ && rest != height && ends_square(rest, width)) {
      const Message cause(say::split_square);
      const std::string square = shape_text({width, width});
      fail(record.line,
           cause.between({{Message(say::as_board_of_size, square), "size", square}, {Message(say::as_two_sized)}}));
      read_block_rows(board, record.name);
    }
    if (height > 1 && (width > 1 || fault_)) return;
    // Thin boards in succession may be one board with blank lines, or joiners, between its rows or its cells.
    while (rows_.peek() != nullptr && !title_at(0) && !heads_board(0)) {
      const bool one_row = height == 1 && (ends_block(1, rows_.peek()->joined) || title_at(1));
      const bool one_column = width == 1 && rows_.peek()->width() == 1;
      if (!one_row && !one_column) break;
      fail(record.line, Message(one_row ? say::one_row_boards : say::one_column_boards));
      read_block_rows(board, record.name);
    }
  }

  const PuzzleBuilder& builder_;
  RowQueue rows_;
  Symbols symbols_;
  CellRun run_;
  std::optional<LineError> fault_;
  std::vector<Cell> cells_;
  TypedShape shape_;
  std::uint64_t last_line_ = 0;
  std::size_t empty_columns_ = 0;
  bool padded_ = false;
  bool saw_size_line_ = false;
  std::uint64_t boards_ = 0;
  std::pair<std::uint64_t, std::uint64_t> count_;  // what a first line of one number claims, and that line
};

}  // namespace

std::unique_ptr<FormatReader> text_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<TextReader>(source, builder);
}

}  // namespace lightsout::io
