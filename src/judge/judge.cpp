#include "judge/judge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <numeric>
#include <span>
#include <string>

#include "formats/format_reader.hpp"
#include "formats/text/text_writer.hpp"
#include "io/source.hpp"
#include "io/words.hpp"
#include "messages/judge.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

// Reads the words of a judge's input. Cases come by the million, so the usual row is read eight cells at a time.

class JudgeScanner {
 public:
  JudgeScanner(const Dialect& dialect, Source& source) : dialect_(dialect), source_(source) {}

  /// Passes over white space. False at the end of the input.
  bool find_word() {
    for (int byte = source_.peek(); byte >= 0; byte = source_.peek()) {
      if (byte > ' ') return true;
      if (!is_space(byte)) return byte != dos_end_of_file || source_.peek(1) >= 0;
      source_.consume(1);
      if (byte == '\n' || (byte == '\r' && source_.peek() != '\n')) ++line_;
    }
    return false;
  }

  std::uint64_t read_number(const Wording& what);
  /// The rest of the line or, where the board follows on it, its first word.
  void read_name(std::string& name);
  /// Fills `board`, which has the case's width, and makes it `rows` high.
  void read_board(Grid& board, std::size_t rows);
  /// Throws if the bytes at hand show that the board goes on past the size that came before it.
  void check_end_of_board(std::size_t rows, std::size_t columns);

  std::uint64_t line() const { return line_; }
  /// Throws LineError for the current line.
  template <class... Arguments>
  [[noreturn]] void fail(const Wording& cause, const Arguments&... arguments) const {
    throw LineError(line_, cause, arguments...);
  }

 private:
  static constexpr int dos_end_of_file = 0x1A;

  bool read_plain_rows(Grid& board, std::size_t rows);
  void read_row(std::span<Grid::Word> words, std::size_t columns);
  std::string_view word();

  const Dialect& dialect_;
  Source& source_;
  std::uint64_t line_ = 1;
};

constexpr std::uint64_t each_byte = 0x0101010101010101;

bool is_blank(int byte) { return byte == ' ' || byte == '\t'; }
bool ends_word(int byte) { return byte < 0 || is_space(byte) || byte == 0x1A; }

// Turns eight symbols into eight bits, and notes whether any was neither on nor off.
class EightCells {
 public:
  EightCells(char on, char off)
      : all_off_(each_byte * static_cast<unsigned char>(off)),
        difference_(static_cast<unsigned char>(on ^ off)),
        shift_(__builtin_ctz(difference_)) {}

  // `mask` keeps the bytes that are cells.
  std::uint64_t read(const char* text, std::uint64_t mask) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text, 8);
    bytes = (bytes ^ all_off_) & mask;
    const std::uint64_t lit = bytes >> shift_ & each_byte;
    strays_ |= bytes ^ (lit * difference_);
    return lit * 0x0102040810204080 >> 56;
  }

  bool saw_stray() const { return strays_ != 0; }

 private:
  std::uint64_t all_off_;
  unsigned difference_;
  int shift_;
  std::uint64_t strays_ = 0;
};

std::string_view JudgeScanner::word() {
  constexpr std::size_t longest = 256;
  std::size_t length = 0;
  while (length < longest && !ends_word(source_.peek(length))) ++length;
  return source_.window().substr(0, length);
}

std::uint64_t JudgeScanner::read_number(const Wording& what) {
  const std::uint64_t last_line = line_;
  if (!find_word()) throw LineError(last_line, say::judge_number_missing, what);
  const std::string_view digits = word();
  const std::optional<std::uint64_t> number = whole_number(digits);
  if (!number) fail(say::judge_expected, what, quote(digits));
  source_.consume(digits.size());
  return *number;
}

void JudgeScanner::read_name(std::string& name) {
  std::size_t length = 0;
  for (int byte = source_.peek(); byte >= 0 && byte != '\n' && byte != '\r'; byte = source_.peek(length)) ++length;
  const auto is_row = [&](std::string_view text) {
    return text.size() == dialect_.columns && std::all_of(text.begin(), text.end(), [&](char cell) {
             return cell == dialect_.on || cell == dialect_.off;
           });
  };
  const std::string_view line = trimmed(source_.window().substr(0, length));
  const std::string_view first = line.substr(0, line.find_first_of(" \t"));
  const std::string_view rest = trimmed(line.substr(first.size()));
  name = is_row(rest.substr(0, rest.find_first_of(" \t"))) ? first : line;
  source_.consume(name.size());
}

// The usual board: all at hand, at most 64 wide, with unspaced rows that each end their line. Anything else, and every
// fault, is left to read_row.
bool JudgeScanner::read_plain_rows(Grid& board, std::size_t rows) {
  const std::size_t columns = board.columns();
  const std::string_view window = source_.window();
  if (columns > 64 || board.rows() != rows || window.size() < rows * (columns + 2) + 8) return false;
  const char* text = window.data();
  const bool two_byte_ends = text[columns] == '\r';
  const std::size_t last = (columns - 1) / 8 * 8;
  const std::uint64_t last_mask = ~std::uint64_t{0} >> (64 - 8 * (columns - last));
  EightCells cells(dialect_.on, dialect_.off);
  Grid::Word* words = board.words(0).data();
  bool bad_end = false;
  for (std::size_t row = 0; row < rows; ++row) {
    Grid::Word word = cells.read(text + last, last_mask) << last;
    for (std::size_t column = 0; column < last; column += 8)
      word |= cells.read(text + column, ~std::uint64_t{0}) << column;
    words[row] = word;
    text += columns;
    if (two_byte_ends) bad_end |= *text++ != '\r';
    bad_end |= *text++ != '\n';
  }
  if (bad_end || cells.saw_stray()) return false;
  source_.consume(text - window.data());
  line_ += rows;
  return true;
}

void JudgeScanner::read_row(std::span<Grid::Word> words, std::size_t columns) {
  std::fill(words.begin(), words.end(), 0);
  bool spaced = false;
  for (std::size_t column = 0; column < columns; ++column) {
    // Cells are spaced throughout a row or not at all, so that a short word does not borrow from the next.
    if (column == 1) spaced = is_blank(source_.peek());
    const bool joined = column > 0 && spaced && !ends_word(source_.peek());
    while (spaced && is_blank(source_.peek())) source_.consume(1);
    const int byte = source_.peek();
    if (ends_word(byte)) fail(say::judge_short_row, column, columns);
    if (byte != dialect_.on && byte != dialect_.off) {
      std::size_t position = 0;
      fail(say::judge_stray_symbol, quote(next_character(word(), position)), dialect_.name, quote(dialect_.on),
           quote(dialect_.off));
    }
    if (joined) fail(say::judge_uneven_spaces);
    words[column / 64] |= Grid::Word{byte == dialect_.on} << (column % 64);
    source_.consume(1);
  }
  if (!ends_word(source_.peek())) fail(say::judge_long_row, columns);
}

void JudgeScanner::read_board(Grid& board, std::size_t rows) {
  std::uint64_t last_line = line_;
  if (find_word() && read_plain_rows(board, rows)) return;
  bool starts_line = false;
  for (std::size_t row = 0; row < rows; ++row) {
    if (!find_word()) throw LineError(last_line, say::judge_rows_missing, row, rows);
    starts_line = line_ != last_line;
    last_line = line_;
    if (row == board.rows()) board.resize_rows(row + 1);
    read_row(board.words(row), board.columns());
  }
  // A last row on a line of its own must fill it. Otherwise what follows would be taken for the next case.
  while (is_blank(source_.peek())) source_.consume(1);
  if (starts_line && !ends_word(source_.peek())) fail(say::judge_long_row, board.columns());
}

void JudgeScanner::check_end_of_board(std::size_t rows, std::size_t columns) {
  std::string_view rest = source_.window();
  const std::size_t start = std::find_if_not(rest.begin(), rest.end(), is_space) - rest.begin();
  std::size_t cells = 0;
  std::size_t words = 0;
  std::size_t end = start;
  for (; end < rest.size() && rest[end] != '\n' && rest[end] != '\r'; ++end) {
    if (is_blank(rest[end])) continue;
    if (rest[end] != dialect_.on && rest[end] != dialect_.off) return;
    words += end == start || is_blank(rest[end - 1]) ? 1 : 0;
    ++cells;
  }
  const bool may_be_size = words == 2 && rest[start] == '1' && rest.substr(start, end - start).find(" 0") == rest.npos;
  const bool whole_line = end < rest.size() || source_.remaining() == rest.size();
  if (cells != columns || may_be_size || (words != 1 && words != cells) || !whole_line) return;
  find_word();
  fail(say::judge_rows_extra, rows);
}

class MachineLine {
 public:
  explicit MachineLine(std::string_view line) : rest_(line) {}

  Machine read() {
    Machine machine;
    const std::optional<std::string_view> lights = take('[', ']');
    if (!lights) refuse(Message(say::machine_lights), rest_);
    if (lights->empty() || lights->find_first_not_of(".#") != lights->npos)
      refuse(Message(say::machine_lights), *lights);
    require_small(lights->size() <= max_dials);
    for (const char light : *lights) machine.lights.push_back(light == '#' ? 1 : 0);
    while (const std::optional<std::string_view> button = take('(', ')')) {
      require_small(machine.buttons.size() < max_dials);
      std::vector<std::uint32_t>& moved = machine.buttons.emplace_back();
      for (const std::uint64_t light : numbers(*button)) {
        if (light >= lights->size()) throw Refusal(say::machine_no_such_light, light, lights->size() - 1);
        moved.push_back(static_cast<std::uint32_t>(light));
      }
    }
    const std::optional<std::string_view> totals = machine.buttons.empty() ? std::nullopt : take('{', '}');
    if (!totals) refuse(Message(say::machine_button, "{3,5}"), rest_);
    for (const std::uint64_t total : numbers(*totals)) {
      require_small(total < max_dial_states);
      machine.totals.push_back(static_cast<int>(total));
    }
    if (!rest_.empty()) refuse(Message(say::machine_end), rest_);
    if (machine.totals.size() == lights->size()) return machine;
    throw Refusal(say::machine_totals_differ, lights->size(), machine.totals.size());
  }

 private:
  [[noreturn]] static void refuse(const Message& expected, std::string_view found) {
    throw Refusal(say::judge_expected, expected, quote(found));
  }

  static void require_small(bool is_small) {
    if (!is_small) throw Refusal(say::machine_too_large, max_dials, max_dial_states - 1);
  }

  static std::vector<std::uint64_t> numbers(std::string_view list) {
    std::vector<std::uint64_t> found;
    for (std::size_t start = 0; start <= list.size();) {
      const std::size_t end = std::min(list.find(',', start), list.size());
      const std::string_view digits = trimmed(list.substr(start, end - start));
      const std::optional<std::uint64_t> number = whole_number(digits);
      if (!number) refuse(Message(say::machine_number), digits);
      require_small(found.size() < max_dials);
      found.push_back(*number);
      start = end + 1;
    }
    return found;
  }

  // What stands between the brackets, if they come next.
  std::optional<std::string_view> take(char open, char close) {
    const std::size_t end = rest_.find(close);
    if (!rest_.starts_with(open) || end == rest_.npos) return std::nullopt;
    return std::exchange(rest_, trimmed(rest_.substr(end + 1))).substr(1, end - 1);
  }

  std::string_view rest_;
};

std::optional<std::vector<int>> presses_from_zero(const Buttons& buttons, const std::vector<int>& wanted, Ends ends,
                                                  Options options) {
  const int states = ends == Ends::stop ? max_dial_states : 2;
  const Solver solver({.rows = 1, .columns = wanted.size(), .states = states, .buttons = buttons, .ends = ends});
  const Grid zeros(1, wanted.size(), states);
  Goal goal{.kind = Goal::Kind::board, .board = zeros};
  for (std::size_t light = 0; light < wanted.size(); ++light) goal.board.set(0, light, wanted[light]);
  options.time_limit = 0;
  const Result result = solver.solve(zeros, goal, options);
  if (result.status == Status::unsolvable) return std::nullopt;
  if (result.status != Status::optimal) throw Refusal(say::judge_unproven);
  std::vector<int> presses(buttons.size());
  if (result.sequence) {
    for (const Move& move : *result.sequence) presses[move.button] += static_cast<int>(move.times);
  } else {
    for (std::size_t button = 0; button < presses.size(); ++button) presses[button] = result.presses.at(0, button);
  }
  return presses;
}

}  // namespace

MachinePresses solve_machine(const Machine& machine, const Options& options) {
  return {presses_from_zero(machine.buttons, machine.lights, Ends::wrap, options),
          presses_from_zero(machine.buttons, machine.totals, Ends::stop, options)};
}

Machine machine_solved_by(std::size_t lights, const Buttons& buttons, const MachinePresses& presses) {
  Machine machine{std::vector<int>(lights), buttons, std::vector<int>(lights)};
  for (std::size_t button = 0; button < buttons.size(); ++button) {
    for (const std::uint32_t light : buttons[button]) {
      machine.lights[light] ^= (*presses.for_lights)[button];
      machine.totals[light] += (*presses.for_counters)[button];
    }
  }
  return machine;
}

Machine random_machine(Random& random) {
  const std::size_t lights = 4 + random.below(7);
  Buttons buttons(lights - 2 + random.below(6));
  MachinePresses presses{std::vector<int>(), std::vector<int>()};
  for (std::vector<std::uint32_t>& moved : buttons) {
    moved.resize(lights);
    std::iota(moved.begin(), moved.end(), 0);
    random.shuffle(moved);
    moved.resize(1 + random.below(lights - 1));
    std::sort(moved.begin(), moved.end());
    presses.for_lights->push_back(static_cast<int>(random.below(2)));
    const std::uint64_t most = random.below(10) == 0 ? 200 : 20;
    presses.for_counters->push_back(static_cast<int>(random.below(most + 1)));
  }
  return machine_solved_by(lights, buttons, presses);
}

void write_machine(const Machine& machine, Sink& output) {
  output << '[';
  for (const int light : machine.lights) output << (light != 0 ? '#' : '.');
  output << ']';
  for (const std::vector<std::uint32_t>& moved : machine.buttons) output << fmt::format(" ({})", fmt::join(moved, ","));
  output << fmt::format(" {{{}}}\n", fmt::join(machine.totals, ","));
}

void judge_machines(Source& input, Sink& output, const Options& options) {
  Lines lines(input);
  std::uint64_t for_lights = 0;
  std::uint64_t for_counters = 0;
  bool any_machine = false;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (line->empty()) continue;
    any_machine = true;
    try {
      const MachinePresses presses = solve_machine(MachineLine(*line).read(), options);
      if (!presses.for_lights) throw Refusal(say::machine_lights_unsolvable);
      if (!presses.for_counters) throw Refusal(say::machine_totals_unsolvable);
      for_lights = std::accumulate(presses.for_lights->begin(), presses.for_lights->end(), for_lights);
      for_counters = std::accumulate(presses.for_counters->begin(), presses.for_counters->end(), for_counters);
    } catch (const Error& error) {
      throw LineError(lines.number(), message_of(error));
    }
  }
  if (!any_machine) throw Refusal(say::judge_input_empty);
  output << for_lights << '\n' << for_counters << '\n';
}

namespace {

using Frame = Dialect::Frame;
using Reply = Dialect::Reply;
using Holds = Dialect::Cases;

constexpr std::uint64_t kilobyte = 1024;
constexpr std::uint64_t usual_memory = 65'536 * kilobyte;

constexpr Dialect dialects[] = {
    {"lexue", Frame::size_before_each, 16, 16, '1', '0', false, false, Reply::count, "-1", Holds::one_solvable, 1,
     usual_memory},
    {"nbut1264", Frame::bare, 4, 4, '*', '#', false, true, Reply::count, "Sorry,I can not help you ..> <..",
     Holds::many, 1, usual_memory},
    {"poj1753", Frame::bare, 4, 4, 'b', 'w', false, true, Reply::count, "Impossible", Holds::one, 1, usual_memory},
    {"poj1222", Frame::count_first, 5, 6, '1', '0', true, false, Reply::numbered_grid, "", Holds::many, 1,
     10'000 * kilobyte},
    {"poj3279", Frame::size_before_each, 15, 15, '1', '0', true, false, Reply::grid, "IMPOSSIBLE", Holds::one, 2,
     usual_memory},
    {"uva10309", Frame::name_before_each, 10, 10, 'O', '#', false, false, Reply::named_count, "-1", Holds::many, 3,
     UINT64_MAX},
    {"acwing95", Frame::count_first, 5, 5, '1', '0', false, false, Reply::count, "-1", Holds::many, 1, 4 * usual_memory,
     1, 6},
    {"aoc2025-10", Frame::machines, 0, 0, '#', '.', false, false, Reply::count, "", Holds::many, 15, UINT64_MAX},
};

class Judge {
 public:
  Judge(const Dialect& dialect, Source& input, Sink& output, Options options)
      : dialect_(dialect), scanner_(dialect, input), output_(output), options_(std::move(options)) {
    options_.time_limit = 0;
    options_.count_only = dialect.reply == Reply::count || dialect.reply == Reply::named_count;
    goal_.state = dialect.goal_state;
    if (dialect.uniform_goal) goal_.kind = Goal::Kind::uniform;
  }

  void run() {
    if (!scanner_.find_word()) throw Refusal(say::judge_input_empty);
    const bool counted_cases = dialect_.frame == Frame::count_first;
    const std::uint64_t cases = counted_cases ? scanner_.read_number(say::judge_number_of_cases) : UINT64_MAX;
    std::uint64_t done = 0;
    for (; done < cases && scanner_.find_word(); ++done) {
      if (dialect_.frame == Frame::name_before_each) {
        scanner_.read_name(name_);
        if (name_ == "end") return;
      }
      solve_case();
      reply(done + 1);
    }
    if (counted_cases && done < cases) scanner_.fail(say::judge_cases_missing, done, cases);
    if (scanner_.find_word()) scanner_.fail(say::judge_cases_extra, cases);
  }

 private:
  // All that one size of board needs, kept so that a case allocates nothing.
  struct Table {
    explicit Table(const Rules& rules) : solver(rules), board(0, rules.columns) {}
    Solver solver;
    Grid board;
    Result result;
  };

  void choose_table(std::uint64_t rows, std::uint64_t columns) {
    constexpr std::size_t most_tables = 256;
    constexpr std::uint64_t small_cells = 1024;
    if (table_ != nullptr && size_ == std::pair(rows, columns)) return;
    if (rows == 0 || columns == 0 || rows > max_classic_side || columns > max_classic_side) {
      scanner_.fail(say::judge_bad_size, rows, columns);
    }
    if (size_.first * size_.second > small_cells) tables_.erase(size_);
    size_ = {rows, columns};
    if (tables_.count(size_) == 0) {
      if (tables_.size() == most_tables) tables_.clear();
      require_memory(grid_bytes(rows, columns, 2), memory_limit(options_.max_memory), say::judge_board);
      tables_.emplace(size_, Rules{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)});
    }
    table_ = &tables_.at(size_);
  }

  void solve_case() {
    const std::uint64_t line = scanner_.line();
    const bool sized = dialect_.frame == Frame::size_before_each;
    const std::uint64_t rows = sized ? scanner_.read_number(say::judge_number_of_rows) : dialect_.rows;
    const std::uint64_t columns = sized ? scanner_.read_number(say::judge_number_of_columns) : dialect_.columns;
    try {
      choose_table(rows, columns);
      scanner_.read_board(table_->board, rows);
      if (sized) scanner_.check_end_of_board(rows, columns);
      table_->solver.solve(table_->board, goal_, options_, table_->result);
    } catch (const LineError&) {
      throw;
    } catch (const Error& error) {
      throw LineError(line, message_of(error));
    }
    const Status status = table_->result.status;
    if (status != Status::optimal && status != Status::unsolvable) {
      throw LineError(line, say::judge_unproven);
    }
  }

  void reply(std::uint64_t number) {
    const Result& result = table_->result;
    if (dialect_.reply == Reply::numbered_grid) output_ << "PUZZLE #" << number << '\n';
    if (dialect_.reply == Reply::named_count) output_ << printable(name_) << ' ';
    if (result.status == Status::unsolvable || result.count > dialect_.most_presses) {
      output_ << unsolvable_line_;
    } else if (options_.count_only) {
      output_ << result.count << '\n';
    } else {
      write_rows(output_, result.presses, {}, true);
    }
  }

  const Dialect& dialect_;
  JudgeScanner scanner_;
  Sink& output_;
  Options options_;
  const std::string unsolvable_line_ = std::string(dialect_.unsolvable) + '\n';
  Goal goal_;
  std::string name_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Table> tables_;
  std::pair<std::uint64_t, std::uint64_t> size_;
  Table* table_ = nullptr;
};

}  // namespace

const Dialect& find_dialect(std::string_view name) {
  std::string names;
  for (const Dialect& dialect : dialects) {
    if (dialect.name == name) return dialect;
    names += (names.empty() ? "" : ", ") + std::string(dialect.name);
  }
  throw Refusal(say::unknown_dialect, quote(name), names);
}

void judge(const Dialect& dialect, Source& input, Sink& output, const Options& options) {
  try {
    if (dialect.frame == Frame::machines) return judge_machines(input, output, options);
    Judge(dialect, input, output, options).run();
  } catch (const LineError& error) {
    throw Refusal(Record{.file = input.name()}.placed(error.message(), error.line));
  }
}

}  // namespace lightsout::io
