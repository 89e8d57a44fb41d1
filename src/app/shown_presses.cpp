#include "app/shown_presses.hpp"

#include <algorithm>
#include <map>

#include "formats/record.hpp"
#include "io/words.hpp"
#include "messages/answers.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

constexpr std::string_view list_opening = "Press, in ";

// The lines ahead in a source, of which none is consumed before take().
class LinesAhead {
 public:
  explicit LinesAhead(Source& source) : source_(source) {}

  /// Trimmed, and empty at the end of the input.
  std::string line() {
    next_ = offset_;
    while (source_.peek(next_) >= 0 && source_.peek(next_) != '\n') ++next_;
    std::string text(trimmed(source_.window().substr(offset_, next_ - offset_)));
    next_ += source_.peek(next_) < 0 ? 0 : 1;
    return text;
  }
  bool indented() { return source_.peek(offset_) == ' '; }
  bool at_end() { return source_.peek(offset_) < 0; }
  void pass() {
    line();
    offset_ = next_;
    ++passed_;
  }
  /// Returns how many lines that was.
  std::uint64_t take() {
    source_.consume(offset_);
    return passed_;
  }

 private:
  Source& source_;
  std::size_t offset_ = 0;
  std::size_t next_ = 0;
  std::uint64_t passed_ = 0;
};

std::vector<std::string_view> words_in(std::string_view line) {
  std::vector<std::string_view> words = split(line, " \t,");
  std::erase(words, std::string_view());
  return words;
}

std::optional<std::int64_t> times_in(std::string_view word) {
  if (word == "." || word == "_") return 0;
  const bool back = word.starts_with('-');
  const std::optional<std::uint64_t> times = whole_number(word.substr(back ? 1 : 0));
  if (!times || *times > INT32_MAX || (word.size() > 1 && word[0] == '0')) return std::nullopt;
  return static_cast<std::int64_t>(*times) * (back ? -1 : 1);
}

// Beside a board, the presses are the last words of each line.
std::optional<Answer> read_grid(LinesAhead& ahead, const Record& record, bool beside_board) {
  const Rules& rules = record.puzzle.rules;
  const auto [rows, columns] = press_shape(rules);
  std::vector<std::string> lines;
  for (; !ahead.line().empty() && !ahead.line().starts_with(list_opening) && lines.size() <= rows; ahead.pass()) {
    const std::string line = ahead.line();
    for (const std::string_view row : split(line, "/")) lines.emplace_back(trimmed(row));
  }
  if (lines.size() != rows) return std::nullopt;
  Answer answer{.presses = no_presses(rules)};
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<std::string_view> words = words_in(lines[row]);
    if (words.size() == 1 && columns > 1) {
      words.clear();
      for (const char& digit : lines[row]) words.emplace_back(&digit, 1);
    }
    if (beside_board) words.erase(words.begin(), words.begin() + std::ssize(words) / 2);
    const bool without_holes = record.hexagon && words.size() < columns;
    auto word = words.begin();
    for (std::size_t column = 0; column < columns; ++column) {
      if (without_holes && is_hole(rules, row, column)) continue;
      const std::optional<std::int64_t> times = word == words.end() ? std::nullopt : times_in(*word++);
      if (!times || (*times < 0 && rules.direction != Direction::both)) return std::nullopt;
      if (*times != 0) answer.press(rules, row * columns + column, *times);
    }
    if (word != words.end()) return std::nullopt;
  }
  return answer;
}

// `(2,3)`, `4 x2` or `A back`, as move_text() writes them.
Answer read_moves(std::string_view list, const Record& record) {
  const Rules& rules = record.puzzle.rules;
  const auto without_spaces = [](std::string_view text) {
    std::string kept(text);
    std::erase(kept, ' ');
    return kept;
  };
  std::map<std::string, std::uint32_t> buttons;
  for (std::uint32_t button = 0; button < press_cells(rules); ++button) {
    const bool is_hole = buttons_are_cells(rules) && is_marked(rules.holes, button);
    if (!is_hole) buttons.emplace(without_spaces(button_name(record, button)), button);
  }
  Answer answer = order_matters(rules) ? Answer{.sequence = std::vector<Move>()} : Answer{.presses = no_presses(rules)};
  while (!(list = trimmed(list)).empty()) {
    const bool bracketed = list.starts_with('(');
    const std::size_t end = list.find_first_of(bracketed ? ",(" : ",", bracketed ? list.find(')') : 0);
    std::string_view name = trimmed(list.substr(0, end));
    list.remove_prefix(end == list.npos ? list.size() : end + (list[end] == ',' ? 1 : 0));
    std::int64_t times = 1;
    if (const std::size_t mark = name.rfind(" x"); mark != name.npos && times_in(name.substr(mark + 2)) > 0) {
      times = *times_in(name.substr(mark + 2));
      name = name.substr(0, mark);
    }
    if (constexpr std::string_view back = " back"; name.ends_with(back) && rules.direction == Direction::both) {
      times = -times;
      name.remove_suffix(back.size());
    }
    const auto button = buttons.find(without_spaces(name));
    if (button == buttons.end()) throw Refusal(say::answer_no_button, quote(name), button_numbering(record));
    answer.sequence ? answer.sequence->push_back({button->second, times}) : answer.press(rules, button->second, times);
  }
  return answer;
}

// A list goes on while its lines end in a comma. Under its opening, a row of lights shows one move a line instead.
Answer read_list(LinesAhead& ahead, const Record& record) {
  std::string list = ahead.line();
  if (list.starts_with(list_opening)) list.erase(0, list.find("):") + 2);
  const bool move_a_line = list.empty();
  for (ahead.pass(); move_a_line ? ahead.indented() : list.ends_with(',') && !ahead.line().empty(); ahead.pass()) {
    const std::string line = ahead.line();
    constexpr std::string_view step = "press ";
    if (!move_a_line) list += line;
    if (move_a_line && line.starts_with(step)) list += line.substr(step.size(), line.find("  ") - step.size()) + ',';
  }
  return read_moves(list, record);
}

bool starts_list(const std::string& line, const Record& record) {
  if (line.starts_with(list_opening)) return true;
  const std::string_view first = trimmed(split(line, ",")[0]);
  if (buttons_have_names(record) && !times_in(first)) {
    return std::count(record.nodes.begin(), record.nodes.end(), first.substr(0, first.find(" x"))) != 0;
  }
  // Plain numbers are a grid, and so are pairs that are its two columns; a list of cells counts from 1.
  if (buttons_have_numbers(record)) return line.find(" x") != line.npos || line.find(" back") != line.npos;
  return line.size() > 1 && line[0] == '(' && line[1] != '(' && line[1] != '0' && line.find(",0") == line.npos;
}

// `3x3: 3 presses, proven fewest`.
bool is_summary(const std::string& line) {
  return line.find(" press, ") != line.npos || line.find(" presses, ") != line.npos;
}

// The number in "unsolvable; 3 lights left wrong by 1 press".
std::optional<std::uint64_t> wrong_in(const std::string& summary) {
  const std::size_t phrase = summary.rfind(" left wrong");
  const std::size_t start = summary.rfind("; ", phrase);
  if (phrase == summary.npos || start == summary.npos || summary.find('"', phrase) != summary.npos) return std::nullopt;
  return std::strtoull(summary.c_str() + start + 2, nullptr, 10);
}

}  // namespace

std::optional<Answer> read_shown_presses(Source& source, std::uint64_t& line, const Record& record) {
  const Rules& rules = record.puzzle.rules;
  // Nothing larger is shown, and looking ahead would hold its whole text. A column is short for its size.
  if (press_cells(rules) > most_shown_cells && press_shape(rules).second > 1) return std::nullopt;
  LinesAhead ahead(source);
  while (!ahead.at_end() && ahead.line().empty()) ahead.pass();
  const bool summarised = is_summary(ahead.line());
  const bool solved_already = summarised && (ahead.line().find("already solved") != std::string::npos ||
                                             ahead.line().find(" wrong by 0 presses, ") != std::string::npos);
  const std::optional<std::uint64_t> wrong = summarised ? wrong_in(ahead.line()) : std::nullopt;
  if (summarised) ahead.pass();
  const bool beside_board = summarised && ahead.line().starts_with("Board");
  if (beside_board) ahead.pass();

  std::optional<Answer> answer;
  if (summarised) {
    // The list says all that the grid does, where there is one.
    LinesAhead below = ahead;
    while (below.indented()) below.pass();
    if (below.line().starts_with(list_opening) || solved_already) {
      answer = solved_already ? read_moves("", record) : read_list(below, record);
      if (answer) answer->wrong = wrong;
      line += below.take();
      return answer;
    }
  }
  if (starts_list(ahead.line(), record)) {
    answer = read_list(ahead, record);
  } else if (!order_matters(rules)) {
    answer = read_grid(ahead, record, beside_board);
    if (answer && ahead.line().starts_with(list_opening)) read_list(ahead, record);
  }
  if (!answer) return answer;
  answer->wrong = wrong;
  line += ahead.take();
  return answer;
}

Answer presses_in_picture(const DecodedImage& image, const Rules& rules) {
  const auto [rows, columns] = press_shape(rules);
  const Refusal unfit(say::answer_not_a_drawing, shape_text({rows, columns}));
  const std::size_t scale = image.width / columns;
  if (image.width != scale * columns || image.height != scale * rows) throw Refusal(unfit);
  Answer answer{.presses = no_presses(rules)};
  const int states = answer.presses->states();
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const int grey = image.rgba[4 * (y * image.width + x)];
      const int times = static_cast<int>((std::int64_t{255 - grey} * (states - 1) + 254) / 255);
      if (x % scale == 0 && y % scale == 0) answer.presses->set(y / scale, x / scale, times);
      if (states > 256 || grey != grey_of_presses(answer.presses->at(y / scale, x / scale), states))
        throw Refusal(unfit);
    }
  }
  return answer;
}

}  // namespace lightsout::io
