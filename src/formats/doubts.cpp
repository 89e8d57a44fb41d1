#include "formats/doubts.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "formats/format_reader.hpp"
#include "formats/given_value.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/text/text_writer.hpp"
#include "io/words.hpp"
#include "messages/doubts.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

// A reading comes with its board written out up to this many cells, which is as many as the page shows.
constexpr std::uint64_t most_cells_written = 10'000;

using CellAt = std::function<Cell(std::size_t row, std::size_t column)>;

// The rows joined by `/`. They are written in the user's own symbols, since the options that name those still apply.
std::string joined_rows(Size size, const CellAt& cell_at, const Symbols& symbols) {
  std::string text;
  for (std::size_t row = 0; row < size.rows && size.cells() <= most_cells_written; ++row) {
    for (std::size_t column = 0; column < size.columns; ++column) {
      text += column == 0 ? (row == 0 ? "" : "/") : symbols.needs_separators() ? "," : "";
      text += symbols.spelling(cell_at(row, column));
    }
  }
  return text;
}

Size size_of(const Record& record) { return {record.puzzle.board.rows(), record.puzzle.board.columns()}; }

CellAt cells_of(const Record& record) {
  return [&puzzle = record.puzzle](std::size_t row, std::size_t column) {
    return is_hole(puzzle.rules, row, column) ? hole_cell : static_cast<Cell>(puzzle.board.at(row, column));
  };
}

std::vector<std::string> lower_words(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (const std::string_view word : split(text, separators)) {
    if (word.empty()) continue;
    for (char& letter : words.emplace_back(word)) letter = static_cast<char>(lower_case(letter));
  }
  return words;
}

// `list` is words, each between spaces.
bool is_among(const std::string& word, std::string_view list) { return list.find(' ' + word + ' ') != list.npos; }

// Proposes the rivals of one board that was typed with no size. Each function gives the cause of a doubt, with the
// readings other than the board as it stands.
class Rivals {
 public:
  Rivals(const Record& record, const TypedShape& shape, const Symbols& symbols)
      : record_(record), shape_(shape), first_(shape.first_row), symbols_(symbols), size_(size_of(record)) {}

  // `111` above ` 111` above `  111` may be a staircase. The first row does not count, as copying often trims it.
  std::optional<Message> indented_rows() const {
    const std::vector<std::size_t>& indents = shape_.indents;
    if (indents.size() < 3 || first_.delimited) return std::nullopt;
    const auto [least, most] = std::minmax_element(indents.begin() + 1, indents.end());
    if (*least == *most || *most == TextRow::tabbed) return std::nullopt;
    // Where cells are spaced, an indent is a cell only in whole steps; unless no cell is dark, and spaces may be those.
    const std::size_t step = first_.words == 1 ? 1 : 1 + first_.first_gap;
    const auto in_steps = [&, from = *least](std::size_t indent) { return (indent - from) % step == 0; };
    const bool whole_steps = std::all_of(indents.begin() + 1, indents.end(), in_steps);
    if (!whole_steps && has_dark_cell()) return std::nullopt;
    const std::size_t unit = whole_steps ? step : 1;
    const std::size_t margin = std::min(*least, indents[0]);
    const auto start = [&, limit = *most + first_.width()](std::size_t row) {
      return (std::min(indents[row], limit) - margin) / unit;
    };
    const std::size_t stride = step / unit;
    const Size wide{size_.rows, std::max(start(0), (*most - margin) / unit) + (size_.columns - 1) * stride + 1};
    const auto filled_with = [&](Cell blank) {
      const auto cell_at = [&](std::size_t row, std::size_t column) {
        const std::size_t place = column - start(row);
        const bool typed = column >= start(row) && place % stride == 0 && place / stride < size_.columns;
        return typed ? cells_of(record_)(row, place / stride) : blank;
      };
      return joined_rows(wide, cell_at, symbols_);
    };
    return Message(say::unequal_indents)
        .between({{.meaning = Message(say::as_holes), .text = filled_with(hole_cell)},
                  {.meaning = Message(say::as_dark_cells), .text = filled_with(0)}});
  }

  // A terminal's characters are twice as tall as wide, so programs draw a square cell as two. Symbols other than
  // blocks may well pair up by chance, and are doubted only where halving makes a square board with both states.
  std::optional<Message> doubled_characters() const {
    if (first_.words != 1 || is_digit(first_.cells[0]) || size_.columns % 2 != 0) return std::nullopt;
    const bool blocks = std::any_of(first_.cells.begin(), first_.cells.end(), is_block_character);
    if (!blocks && (size_.rows < 3 || size_.columns != 2 * size_.rows)) return std::nullopt;
    const CellAt cell_at = cells_of(record_);
    for (std::size_t row = 0; row < size_.rows; ++row) {
      for (std::size_t column = 0; column < size_.columns; column += 2) {
        if (cell_at(row, column) != cell_at(row, column + 1)) return std::nullopt;
      }
    }
    if (!blocks && (!has_dark_cell() || record_.puzzle.board.sum() == 0)) return std::nullopt;
    const Size half{size_.rows, size_.columns / 2};
    const auto halved = [&](std::size_t row, std::size_t column) { return cell_at(row, 2 * column); };
    return Message(say::doubled_cells)
        .between({{.meaning = Message(say::as_pairs, shape_text(half)), .text = joined_rows(half, halved, symbols_)}});
  }

  // A spreadsheet pads its rows. But where every cell that is written is lit, the empty ones may be the others.
  std::optional<Message> empty_cells() const {
    std::size_t above = 0;
    std::size_t below = 0;
    for (const TextRow& row : shape_.passed_over) {
      if (row.cells.empty()) ++(row.line < first_.line ? above : below);
    }
    const std::size_t before = first_.empty_before;
    if (!first_.delimited || before + shape_.empty_after + above + below == 0 || has_dark_cell()) return std::nullopt;
    const auto cell_at = [&](std::size_t row, std::size_t column) {
      const bool typed = row - above < size_.rows && column - before < size_.columns;
      return typed ? cells_of(record_)(row - above, column - before) : 0;
    };
    const Size padded{above + size_.rows + below, before + size_.columns + shape_.empty_after};
    return Message(say::blank_cells)
        .between({{.meaning = Message(say::as_dark_cells), .text = joined_rows(padded, cell_at, symbols_)}});
  }

  // `# 1 #` starts as a comment does.
  std::optional<Message> commented_row() const {
    for (const TextRow& row : shape_.passed_over) {
      const auto is_cell = [&](char32_t code) { return code == '#' || symbols_.is_symbol(code); };
      if (row.width() != size_.columns || !row.spaced_cells()) continue;
      if (!std::all_of(row.cells.begin(), row.cells.end(), is_cell)) continue;
      if (first_.words == 1 && std::count(row.cells.begin(), row.cells.end(), U'#') == 1) continue;
      return Message(say::comment_or_row, quote(row.text)).between({{Message(say::as_row_with_holes), "hole", "#"}});
    }
    return std::nullopt;
  }

  // `on,off,on` is a title by its letters, and a row by its shape.
  std::optional<Message> worded_row() const {
    if (shape_.title.empty() || size_.columns == 1) return std::nullopt;
    std::vector<std::string> words = lower_words(shape_.title, " \t,;\"'");
    if (words.size() == 1 && size_.rows + 1 == size_.columns) {  // `bbw`, where the board lacks a row to be square
      const std::u32string letters = one_word(words[0]);
      words.clear();
      for (const char32_t letter : letters) words.push_back(to_utf8({&letter, 1}));
    }
    const std::set<std::string> different(words.begin(), words.end());
    if (words.size() != size_.columns || std::ssize(different) > symbols_.states()) return std::nullopt;
    if (different.size() == words.size() && reads_as_heading(words)) return std::nullopt;
    std::vector<Reading> readings;
    for (const std::string& on : symbols_.states() == 2 ? different : std::set<std::string>()) {
      const auto cell_at = [&](std::size_t row, std::size_t column) {
        return row == 0 ? Cell{words[column] == on} : cells_of(record_)(row - 1, column);
      };
      readings.push_back({.meaning = Message(say::as_row_where_on, quote(on)),
                          .text = joined_rows({size_.rows + 1, size_.columns}, cell_at, symbols_)});
    }
    if (readings.empty()) readings.push_back({Message(say::as_row_in_symbols)});
    return Message(say::title_or_row, quote(shape_.title)).between(std::move(readings));
  }

 private:
  bool has_dark_cell() const {
    const CellAt cell_at = cells_of(record_);
    for (std::size_t cell = 0; cell < size_.cells(); ++cell) {
      if (cell_at(cell / size_.columns, cell % size_.columns) == 0) return true;
    }
    return false;
  }

  // For words that all differ: `Level 1` and `My first level`, but not `on off` or `Red Green Blue`.
  bool reads_as_heading(const std::vector<std::string>& words) const {
    constexpr std::string_view state_words =
        " on off lit unlit dark light true false yes no red green blue yellow black white grey gray up down left "
        "right ";
    const auto names_state = [&](const std::string& word) { return is_among(word, state_words); };
    if (shape_.title.find_first_of(",;\t") != std::string_view::npos) return false;
    if (2 * std::count_if(words.begin(), words.end(), names_state) > std::ssize(words)) return false;
    return words.size() == 2 || shape_.title[0] != words[0][0];
  }

  const Record& record_;
  const TypedShape& shape_;
  const TextRow& first_;
  const Symbols& symbols_;
  Size size_;
};

std::string puzzle_with_steps(Record record, const std::function<Step(std::uint32_t, std::uint32_t)>& step_at) {
  Rules& rules = record.puzzle.rules;
  rules.steps.emplace();
  for (const std::vector<std::uint32_t>& list : *rules.buttons) {
    std::vector<Step>& steps = rules.steps->emplace_back();
    for (std::uint32_t place = 0; place < list.size(); ++place) steps.push_back(step_at(place, list[place]));
  }
  rules.buttons.reset();
  Sink sink;
  write_puzzle_json(sink, record);
  return sink.take();
}

}  // namespace

void refuse_rivals(const Record& record, const TypedShape& shape, const Symbols& symbols,
                   const PuzzleBuilder& builder) {
  if (shape.first_row.joined || builder.reads_presses()) return;
  const Rivals rivals(record, shape, symbols);
  for (const auto propose : {&Rivals::commented_row, &Rivals::worded_row, &Rivals::empty_cells,
                             &Rivals::doubled_characters, &Rivals::indented_rows}) {
    // A hexagon is drawn by indenting its rows.
    if (propose == &Rivals::indented_rows && builder.is_hex()) continue;
    const std::optional<Message> doubt = (rivals.*propose)();
    if (!doubt) continue;
    std::vector<Reading> readings(doubt->readings().begin(), doubt->readings().end());
    const std::string size = shape_text(size_of(record));
    readings.push_back({Message(say::as_it_stands, size), "size", size});
    throw LineError(record.line, doubt->between(std::move(readings)));
  }
  if (record.puzzle.board.rows() != 1) return;
  if (const auto doubt = doubt_about_line(record.puzzle.board.columns(), builder)) throw LineError(record.line, *doubt);
}

std::optional<Message> doubt_about_line(std::size_t cells, const PuzzleBuilder& builder) {
  const auto side = static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(cells))));
  if (side < 3 || side * side != cells || builder.rules_give_shape()) return std::nullopt;
  const std::string square = shape_text({side, side});
  const std::string row = shape_text({1, cells});
  return Message(say::row_or_square, cells)
      .between({{Message(say::as_board_of_size, square), "size", square},
                {Message(say::as_board_of_size, row), "size", row}});
}

BoardRole role_in_title(std::string_view title) {
  constexpr std::string_view starts =
      " start starting initial init begin beginning from before current source src original input given 初始 开始 起始 "
      "初始状态 起始状态 当前 ";
  constexpr std::string_view goals = " goal target desired wanted 目标 目标状态 ";
  constexpr std::string_view ends =
      " end ending final finish to after result destination dest dst output expected 结束 "
      "最终 结束状态 最终状态 ";
  constexpr std::string_view fillers =
      " the state board grid configuration config position pattern matrix lights layout puzzle is int const let var ";
  std::string text(title);
  constexpr std::string_view wide_colon = "：";
  if (text.ends_with(wide_colon)) text.resize(text.size() - wide_colon.size());
  BoardRole role = BoardRole::other;
  for (const std::string& word : lower_words(text, " \t:=-_#*[]()<>.0123456789")) {
    if (is_among(word, fillers)) continue;
    const BoardRole said = is_among(word, starts)  ? BoardRole::start
                           : is_among(word, goals) ? BoardRole::goal
                           : is_among(word, ends)  ? BoardRole::maybe_goal
                                                   : BoardRole::other;
    if (said == BoardRole::other) return said;
    role = std::max(role, said);
  }
  return role;
}

std::optional<Message> doubt_about_pair(const Record& first, BoardRole first_role, const Record& second,
                                        BoardRole second_role) {
  const auto is_pair = [](BoardRole from, BoardRole to) {
    return to == BoardRole::goal ? from <= BoardRole::start : to == BoardRole::maybe_goal && from == BoardRole::start;
  };
  const bool in_order = is_pair(first_role, second_role);
  if (first.failed() || second.failed() || size_of(first) != size_of(second)) return std::nullopt;
  if (!in_order && !is_pair(second_role, first_role)) return std::nullopt;
  const Record& start = in_order ? first : second;
  const Record& goal = in_order ? second : first;
  const Symbols digits = Symbols::digits(start.puzzle.board.states());
  const std::string goal_rows = joined_rows(size_of(goal), cells_of(goal), digits);
  Sink start_alone;
  if (!goal_rows.empty()) {
    JsonObject object(start_alone);
    object.grid("board", start.puzzle.board, false, start.puzzle.rules.holes);
    object.close();
  }
  return Message(say::start_and_goal, goal.name.empty() ? "one board" : quote(goal.name))
      .between({{Message(say::as_one_puzzle), "goal", goal_rows.empty() ? "ROWS" : goal_rows, start_alone.take()},
                {Message(say::as_two_puzzles), "goal", "off"}});
}

bool looks_like_matrix(const Buttons& buttons, std::uint64_t lights, int states) {
  bool repeats = false;
  for (const std::vector<std::uint32_t>& list : buttons) {
    const auto is_amount = [&](std::uint32_t number) { return number < static_cast<std::uint32_t>(states); };
    if (list.size() != lights || !std::all_of(list.begin(), list.end(), is_amount)) return false;
    repeats = repeats || std::set(list.begin(), list.end()).size() < list.size();
  }
  return repeats;
}

Message doubt_about_buttons(const Record& record) {
  const Buttons& buttons = *record.puzzle.rules.buttons;
  const auto is_light = [&](std::uint32_t number) { return number < buttons[0].size(); };
  const auto are_lights = [&](const auto& list) { return std::all_of(list.begin(), list.end(), is_light); };
  const auto in_matrix = [](std::uint32_t place, std::uint32_t amount) {
    return Step{place, static_cast<std::int32_t>(amount)};
  };
  const auto in_list = [](std::uint32_t /*place*/, std::uint32_t light) { return Step{light, 1}; };
  std::vector<Reading> readings{{.meaning = Message(say::as_matrix), .text = puzzle_with_steps(record, in_matrix)}};
  if (std::all_of(buttons.begin(), buttons.end(), are_lights)) {
    readings.push_back({.meaning = Message(say::as_lists), .text = puzzle_with_steps(record, in_list)});
  }
  return Message(say::lists_or_matrix).between(std::move(readings));
}

bool renames_digits(const NamedSymbols& named) {
  const auto has_digit_but = [](std::u32string_view symbols, char32_t own) {
    return std::any_of(symbols.begin(), symbols.end(), [&](char32_t code) { return is_digit(code) && code != own; });
  };
  return has_digit_but(named.on, '1') || has_digit_but(named.off, '0') || has_digit_but(named.hole, 0);
}

void refuse_renamed_digits(const NamedSymbols& named) {
  if (!renames_digits(named)) return;
  const char* option = renames_digits({.on = named.on}) ? "on" : renames_digits({.off = named.off}) ? "off" : "hole";
  throw Refusal(say::symbols_for_numbers, label_of(option, true));
}

}  // namespace lightsout::io
