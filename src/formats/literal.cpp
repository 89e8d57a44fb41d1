// Lists of rows as programming languages write them. Each is put into JSON, line for line, and read as that.
//
//   grid = [(1, 0), (0, True),];     ->   [[1,0],[0,true]]
//   b = [1 0; 0 1]                   ->   [[1,0],[0,1]]
#include <algorithm>

#include "formats/format_reader.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"

namespace lightsout::io {

namespace {

constexpr std::string_view literal_openers = "[{(";
constexpr std::string_view literal_closers = "]})";

bool is_one_of(int byte, std::string_view bytes) {
  return byte > 0 && bytes.find(static_cast<char>(byte)) != bytes.npos;
}

// Empty for a word that is no cell.
std::string word_as_json(std::string word) {
  if (word == "True" || word == "TRUE" || word == "true") return "true";
  if (word == "False" || word == "FALSE" || word == "false") return "false";
  if (word == "None" || word == "null") return "null";
  if (!is_digit(word[0]) && (word[0] != '-' || word.size() == 1)) return '"' + word + '"';
  if (word.size() > 1 && word[0] == '0' && is_digit(word[1])) return {};  // 010 may be a row, octal or ten
  if (word.ends_with('.')) word.pop_back();                               // as NumPy prints floats
  return word;
}

// Looks at one literal, and consumes nothing. Where it finds none, fault() says why.
class LiteralScan {
 public:
  LiteralScan(Source& source, std::size_t offset, std::uint64_t line) : source_(source), at_(offset), line_(line) {}

  /// With `first_board_only`, a list of boards counts as ended after its first.
  bool scan(bool first_board_only) {
    first_board_only_ = first_board_only;
    const bool in_call = take_name();
    if (!is_one_of(peek(), literal_openers)) return stray();
    return take_list(json_, 1) && (cut_short_ || take_ending(in_call));
  }

  /// Returns the line ends that it passed.
  std::size_t skip_blanks() {
    const std::uint64_t before = line_;
    for (bool in_comment = false; peek() >= 0; ++at_) {
      if (peek() == '\n' || (peek() == '\r' && peek(1) != '\n')) {
        in_comment = false;
        ++line_;
      }
      in_comment = in_comment || at_comment();
      if (!in_comment && space_length() == 0) break;
      if (!in_comment) at_ += space_length() - 1;
    }
    return static_cast<std::size_t>(line_ - before);
  }

  const std::string& json() const { return json_; }
  std::size_t end() const { return at_; }
  std::uint64_t line() const { return line_; }
  const Message& fault() const { return *fault_; }
  /// The variable that it is assigned to, if any.
  const std::string& variable() const { return variable_; }
  bool has_rows() const { return has_rows_; }
  /// Whether the JSON reader would take it as it stands.
  bool is_json() const { return !named_ && !beyond_json_; }

 private:
  int peek(std::size_t ahead = 0) { return source_.peek(at_ + ahead); }
  std::size_t space_length() { return source_.space_length(at_); }
  bool at_line_end() { return peek() < 0 || peek() == '\n' || peek() == '\r'; }
  bool at_comment() {
    return (is_one_of(peek(), "#%") && source_.space_length(at_ + 1) != 0) ||
           (is_one_of(peek(), "/`") && peek(1) == peek());
  }

  template <class Belongs>
  std::string take_while(Belongs belongs) {
    std::string taken;
    for (; !at_line_end() && belongs(peek()); ++at_) taken += static_cast<char>(peek());
    return taken;
  }

  bool stray() {
    constexpr std::size_t enough = 64;
    fault_.emplace(say::literal_stray_text,
                   quote(take_while([start = at_, this](int) { return at_ < start + enough; })));
    return false;
  }

  // `grid =`, `int a[3][3] =`, `new int[][]` and `np.array(`. Other calls may change the board, so they are not passed
  // over. Returns whether a call is open.
  bool take_name() {
    if (is_one_of(peek(), literal_openers)) return false;
    named_ = true;
    const std::size_t start = at_;
    variable_ = take_while([](int byte) { return byte != '=' && byte != '('; });
    at_ = peek() == '=' ? at_ + 1 : start;
    skip_blanks();
    const std::size_t call = at_;
    const std::string name = take_while([](int byte) { return is_letter(byte) || is_one_of(byte, "._ "); });
    if (name.starts_with("new ")) take_while([](int byte) { return is_one_of(byte, "[] "); });
    const bool in_call =
        peek() == '(' && (name.ends_with("rray") || name.ends_with("atrix") || name.ends_with("ensor"));
    if (!in_call && !name.starts_with("new ")) at_ = call;
    at_ += in_call ? 1 : 0;
    skip_blanks();
    return in_call;
  }

  bool take_ending(bool in_call) {
    if (in_call) {
      skip_blanks();
      if (peek() == ',') take_while([](int byte) { return byte != ')'; });  // dtype=int
      if (peek() != ')') return stray();
      ++at_;
    }
    while (!at_line_end() && (space_length() != 0 || is_one_of(peek(), ",;"))) {
      beyond_json_ = beyond_json_ || space_length() == 0;
      at_ += std::max<std::size_t>(space_length(), 1);
    }
    return at_line_end() || at_comment() || is_one_of(peek(), literal_openers) || stray();
  }

  bool take_scalar(std::string& json) {
    const int quote_mark = peek();
    if (is_one_of(quote_mark, "\"'")) {
      ++at_;
      json += '"' + take_while([&](int byte) { return byte != quote_mark; }) + '"';
      if (peek() != quote_mark) return stray();
      ++at_;
      beyond_json_ = beyond_json_ || quote_mark != '"';
      return true;
    }
    const std::size_t start = at_;
    const std::string word =
        take_while([&](int byte) { return space_length() == 0 && !is_one_of(byte, "[]{}(),;:'\"\\"); });
    const std::string cell = word.empty() ? word : word_as_json(word);
    if (cell.empty()) {
      at_ = start;
      return stray();
    }
    beyond_json_ = beyond_json_ || cell != word;
    json += cell;
    return true;
  }

  // As in MATLAB, a semicolon ends a row. So does a bare line end, but only in the outermost list, since NumPy wraps
  // the long rows of an inner one.
  bool take_list(std::string& json, std::size_t depth) {
    if (depth > 3) return stray();
    const char closer = literal_closers[literal_openers.find(static_cast<char>(peek()))];
    ++at_;
    std::string items;
    bool rows_ended = false;
    bool after_cell = false;
    for (bool first = true;; first = false) {
      std::size_t line_ends = skip_blanks();
      const int mark = !first && is_one_of(peek(), ",;") ? peek() : 0;
      at_ += mark != 0 ? 1 : 0;
      line_ends += skip_blanks();
      const bool last = peek() == closer;
      beyond_json_ = beyond_json_ || closer != ']' || mark != (first || last ? 0 : ',');
      if (last) break;
      if (peek() < 0) {
        fault_.emplace(say::literal_not_closed, closer);
        return false;
      }
      const bool ends_row = after_cell && (mark == ';' || (mark == 0 && line_ends != 0 && depth == 1));
      rows_ended = rows_ended || ends_row;
      items.append(first ? "" : ends_row ? "]," : ",").append(line_ends, '\n').append(ends_row ? "[" : "");
      const bool nested = is_one_of(peek(), literal_openers);
      after_cell = !nested && !is_one_of(peek(), "\"'");
      has_rows_ = has_rows_ || !after_cell || ends_row;
      deepest_ = std::max(deepest_, depth);
      if (!(nested ? take_list(items, depth + 1) : take_scalar(items))) return false;
      cut_short_ = first_board_only_ && depth == 1 && deepest_ == 3;
      if (cut_short_) return true;
    }
    ++at_;
    json += rows_ended ? "[[" + items + "]]" : '[' + items + ']';
    return true;
  }

  Source& source_;
  std::size_t at_;
  std::uint64_t line_;
  std::string json_;
  std::string variable_;
  std::optional<Message> fault_;
  std::size_t deepest_ = 0;
  bool first_board_only_ = false;
  bool cut_short_ = false;
  bool named_ = false;
  bool has_rows_ = false;
  bool beyond_json_ = false;
};

class LiteralReader : public FormatReader {
 public:
  LiteralReader(Source& source, const PuzzleBuilder& builder) : source_(source), builder_(builder) {}

  bool next(Record& record) override {
    while (true) {
      past_puzzle = true;
      if (boards_ && boards_->next(record)) return true;
      past_puzzle = false;
      LiteralScan literal(source_, 0, line_);
      literal.skip_blanks();
      if (source_.peek(literal.end()) < 0) return false;
      const std::uint64_t first_line = literal.line();
      if (!literal.scan(false)) throw LineError(literal.line(), literal.fault());
      source_.consume(literal.end());
      line_ = literal.line();
      json_ = literal.json();
      variable_ = literal.variable();
      boards_ = json_reader_at(first_line, json_source_.emplace(Source::from_text(json_)), builder_);
    }
  }

  std::string title(const Record& /*last*/) const override { return variable_; }

 private:
  Source& source_;
  const PuzzleBuilder& builder_;
  std::uint64_t line_ = 1;
  std::string variable_;
  std::string json_;
  std::optional<Source> json_source_;
  std::unique_ptr<FormatReader> boards_;
};

}  // namespace

bool starts_literal(Source& source, std::size_t offset) {
  LiteralScan literal(source, offset, 1);
  if (!literal.scan(true) || literal.is_json() || literal.json() == "[]") return false;
  // `[Level 1]` and `size = [3, 3]` are titles, unless they are all that there is.
  if (!literal.has_rows()) literal.skip_blanks();
  return literal.has_rows() || source.peek(literal.end()) < 0;
}

std::unique_ptr<FormatReader> literal_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<LiteralReader>(source, builder);
}

}  // namespace lightsout::io
