#include "formats/json/json_cursor.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "formats/format_reader.hpp"
#include "io/words.hpp"
#include "messages/answers.hpp"
#include "messages/file_input.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

// `3` or `3.0`.
std::optional<std::uint64_t> whole_before_point(std::string_view digits) {
  const std::size_t point = digits.find('.');
  if (point != std::string_view::npos && digits.find_first_not_of('0', point + 1) != std::string_view::npos) {
    return std::nullopt;
  }
  return whole_number(digits.substr(0, point));
}

}  // namespace

JsonValue JsonDocument::parse(std::string_view text) {
  Source source = Source::from_text(text);
  JsonCursor cursor(source);
  const JsonValue value = cursor.take_value(*this);
  if (cursor.peek() >= 0) cursor.expected(say::json_line_end);
  return value;
}

std::optional<std::uint64_t> JsonValue::spelt_whole() const {
  if (!is(Kind::other_number) && !is(Kind::string)) return std::nullopt;
  return whole_before_point(trimmed(text()));
}

std::optional<std::int64_t> JsonValue::integer() const {
  const bool negative = (is(Kind::other_number) || is(Kind::string)) && text().starts_with('-');
  const std::optional<std::uint64_t> size = negative ? whole_before_point(text().substr(1)) : whole();
  if (!size || *size > INT64_MAX) return std::nullopt;
  return static_cast<std::int64_t>(*size) * (negative ? -1 : 1);
}

std::string JsonValue::spelling() const {
  if (is(Kind::null)) return "null";
  if (is(Kind::boolean)) return node().value != 0 ? "true" : "false";
  if (is(Kind::object)) return "{...}";
  if (!is(Kind::array)) return !is(Kind::string) && whole() ? std::to_string(*whole()) : std::string(text());
  constexpr std::size_t enough = 64;
  std::string items;
  for (const JsonValue item : *this) {
    if (items.size() > enough) break;
    items += (item == begin() ? "" : ",") + item.spelling();
  }
  return '[' + items + ']';
}

void JsonValue::fail(Message cause) const { throw LineError(line(), std::move(cause)); }

namespace {

constexpr std::size_t max_json_depth = 32;

bool ends_json_line(int byte) { return byte == '\n' || byte == '\r' || byte < 0; }

}  // namespace

void JsonCursor::fail(Message cause) const { throw LineError(line_, std::move(cause)); }

void JsonCursor::expected(const Message::Argument& what) {
  if (peek() < 0 || (depth_ != 0 && at_next_puzzle()))
    throw LineError(taken_line_, say::json_syntax, say::json_cut_off);
  const std::string_view rest = source_.window().substr(0, 20);
  fail(Message(say::json_syntax, Message(say::json_expected, what, quote(rest.substr(0, rest.find_first_of("\r\n"))))));
}

// The length of the space or the comment at `offset`, or 0. A comment is /* */, or a line after //, # or a fence.
std::size_t JsonCursor::blank_length(std::size_t offset) {
  const int first = source_.peek(offset);
  std::size_t end = offset;
  if (first == '/' && source_.peek(offset + 1) == '*') {
    for (end += 2; source_.peek(end) != '*' || source_.peek(end + 1) != '/'; ++end) {
      if (source_.peek(end) >= 0) continue;
      source_.consume(end);
      fail(Message(say::json_syntax, say::json_open_comment));
    }
    return end + 2 - offset;
  }
  if (first == '#' || ((first == '/' || first == '`') && source_.peek(offset + 1) == first)) {
    while (!ends_json_line(source_.peek(end))) ++end;
    return end - offset;
  }
  return source_.space_length(offset);
}

int JsonCursor::peek_past_blanks() {
  while (const std::size_t length = blank_length(0)) {
    compact_ = false;
    indent_ += starts_line() ? 1 : 0;
    for (std::size_t offset = 0; offset < length; ++offset) {
      const int byte = source_.peek(offset);
      if (byte != '\n' && (byte != '\r' || source_.peek(offset + 1) == '\n')) continue;
      ++line_;
      indent_ = 0;
    }
    source_.consume(length);
  }
  return source_.peek();
}

std::string JsonCursor::look_ahead(std::size_t count) {
  std::string ahead;
  bool in_string = false;
  for (std::size_t offset = 0; ahead.size() < count && source_.peek(offset) >= 0;) {
    const std::size_t blank = in_string ? 0 : blank_length(offset);
    if (blank == 0) ahead += static_cast<char>(source_.peek(offset));
    if (blank == 0 && ahead.back() == '"') in_string = !in_string;
    offset += std::max<std::size_t>(blank, 1);
  }
  return ahead;
}

bool JsonCursor::open(char opener, char closer) {
  if (peek() != opener) expected(opener);
  if (depth_ == max_json_depth) fail(Message(say::json_too_deep));
  advance(1);
  ++depth_;
  if (peek() != closer) return true;
  close(closer);
  return false;
}

void JsonCursor::close(char closer) {
  if (!take(closer)) expected(Message(say::json_comma_or, closer));
  --depth_;
}

std::string JsonCursor::take_key() {
  if (peek() != '"') expected(say::json_a_key);
  std::string key(take_value().text());
  if (!take(':')) expected(':');
  return key;
}

std::int64_t JsonCursor::take_any_number() {
  const JsonValue value = take_value();
  const std::optional<std::int64_t> number = value.is(JsonValue::Kind::null) ? 0 : value.integer();
  if (!number) fail(Message(say::answer_not_whole, quote(value.spelling())));
  return *number;
}

void JsonCursor::skip_value() {
  if (peek() == '[') return for_items([&] { skip_value(); });
  if (peek() == '{') return for_members([&](const std::string& /*key*/) { skip_value(); });
  take_value();
}

JsonValue JsonCursor::take_value(JsonDocument& document) {
  peek();
  document.nodes_.clear();
  document.strings_.clear();
  document.first_line_ = line_;
  value_indent_ = indent_;
  compact_ = true;
  read_value(document);
  return {document, 0};
}

void JsonCursor::add_node(JsonDocument& document, JsonValue::Kind kind, std::uint64_t value, std::size_t size) const {
  std::vector<JsonDocument::Node>& nodes = document.nodes_;
  if (nodes.size() == nodes.capacity()) {
    require_memory(3.0 * sizeof nodes[0] * static_cast<double>(nodes.size()), memory_limit_, say::this_json_value);
    if (nodes.size() >= UINT32_MAX / 2) fail(Message(say::json_too_long));
  }
  nodes.push_back({kind, static_cast<std::uint32_t>(line_ - document.first_line_),
                   static_cast<std::uint32_t>(nodes.size() + 1), static_cast<std::uint32_t>(size), value});
}

void JsonCursor::add_text(JsonDocument& document, JsonValue::Kind kind, std::string_view text) const {
  const std::size_t held = document.strings_.size();
  require_memory(3.0 * static_cast<double>(held + text.size()), memory_limit_, say::this_json_value);
  if (std::uint64_t{held} + text.size() >= UINT32_MAX) fail(Message(say::json_too_long));
  add_node(document, kind, held, text.size());
  document.strings_ += text;
}

// With its quotes. A string that is never closed ends with its line.
std::size_t JsonCursor::string_length() {
  for (std::size_t offset = 1;; ++offset) {
    const std::string_view window = source_.window();
    while (offset < window.size() && window[offset] > '"' && window[offset] != '\\') ++offset;
    int byte = source_.peek(offset);
    if (byte == '"') return offset + 1;
    if (byte == '\\') byte = source_.peek(++offset);
    if (ends_json_line(byte)) return offset;
  }
}

void JsonCursor::read_string(JsonDocument& document) {
  const std::size_t length = string_length();
  const std::string_view quoted = source_.window().substr(0, length);
  advance(length);
  if (length < 2 || quoted.back() != '"') fail(Message(say::json_syntax, say::json_cut_off));
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '\\'; };
  if (std::all_of(quoted.begin(), quoted.end(), is_plain)) {
    return add_text(document, JsonValue::Kind::string, quoted.substr(1, length - 2));
  }
  const auto decoded = nlohmann::json::parse(quoted, nullptr, /*allow_exceptions=*/false);
  if (!decoded.is_string()) fail(Message(say::json_syntax, Message(say::json_bad_string, quote(quoted))));
  add_text(document, JsonValue::Kind::string, decoded.get_ref<const std::string&>());
}

// A number, true, false or null.
void JsonCursor::read_word(JsonDocument& document) {
  const auto in_word = [](int byte) {
    return is_digit(byte) || is_letter(byte) || byte == '-' || byte == '+' || byte == '.';
  };
  std::size_t length = 0;
  while (in_word(source_.peek(length))) ++length;
  const std::string_view word = source_.window().substr(0, length);
  if (const auto number = whole_number(word); number && (length == 1 || word[0] != '0')) {
    add_node(document, JsonValue::Kind::whole, *number);
  } else if (word == "true" || word == "false") {
    add_node(document, JsonValue::Kind::boolean, word == "true" ? 1 : 0);
  } else if (word == "null") {
    add_node(document, JsonValue::Kind::null, 0);
  } else if (nlohmann::json::parse(word, nullptr, /*allow_exceptions=*/false).is_number()) {
    add_text(document, JsonValue::Kind::other_number, word);
  } else {
    expected(say::json_a_value);
  }
  advance(length);
}

void JsonCursor::read_value(JsonDocument& document) {
  const int first = peek();
  if (first == '"') return read_string(document);
  if (first != '[' && first != '{') return read_word(document);
  // In a file of one puzzle a line, a line that was cut off must not swallow the next.
  std::vector<JsonDocument::Node>& nodes = document.nodes_;
  if (nodes.size() > 1 && nodes[1].line == 0 && at_next_puzzle()) expected(say::json_a_value);

  const std::size_t index = nodes.size();
  add_node(document, first == '[' ? JsonValue::Kind::array : JsonValue::Kind::object, 0);
  const char closer = first == '[' ? ']' : '}';
  std::uint32_t children = 0;
  for (bool inside = open(static_cast<char>(first), closer); inside; inside = more(closer), ++children) {
    if (first == '{') {
      if (peek() != '"') expected(say::json_a_key);
      read_string(document);
      if (!take(':')) expected(':');
    }
    read_value(document);
  }
  nodes[index].size = children;
  nodes[index].end = static_cast<std::uint32_t>(nodes.size());
}

// An array at the front is a list of puzzles if it holds objects or boards. It is a board if it holds rows.
bool JsonPack::opens_list() {
  const std::string start = cursor_.look_ahead(2);
  if (start != "[[") return start == "[{" || start == "[]";
  if (const std::string deeper = cursor_.look_ahead(3); deeper != "[[\"") return deeper == "[[[";
  // A string of more than one symbol is a row, and not a cell.
  for (std::size_t count = 4;; ++count) {
    const std::string text = cursor_.look_ahead(count).substr(3);
    if (text.size() + 3 < count || text.ends_with('"')) return false;
    std::size_t first_symbol = text.starts_with("\\u") ? 6 : text[0] == '\\' ? 2 : 1;
    while (first_symbol < text.size() && (text[first_symbol] & 0xC0) == 0x80) ++first_symbol;
    if (first_symbol < text.size()) return true;
  }
}

void JsonPack::skip_line() {
  while (!ends_json_line(cursor_.source_.peek())) cursor_.advance(1);
}

// Passes the punctuation between values. False at the end of the input.
bool JsonPack::reach_value() {
  while (true) {
    const int byte = cursor_.peek();
    if (byte < 0) {
      if (place_ == Place::outside || after_fault_) return false;
      throw LineError(cursor_.taken_line_, say::json_syntax, say::json_open_list);
    }
    if (byte == '[' && place_ == Place::outside && opens_list()) {
      place_ = Place::list_start;
    } else if (byte == ']' && place_ != Place::outside) {
      if (place_ == Place::after_comma && !after_fault_) cursor_.fail(Message(say::json_syntax, say::json_last_comma));
      place_ = Place::outside;
    } else if (byte == ',' && place_ == Place::after_item) {
      place_ = Place::after_comma;
    } else if (after_fault_ && byte != '{' && (!one_line_fault_ || cursor_.indent_ != 0)) {
      skip_line();
      continue;
    } else if (place_ == Place::after_item && !after_fault_) {
      cursor_.fail(Message(say::json_syntax, say::json_no_comma));
    } else {
      return true;
    }
    cursor_.advance(1);
  }
}

// Outside a list, anything else on a value's line belongs to it, so that a line with a fault gives one error and no
// answer. This never reads past the line's end, where it might wait for someone who is typing.
void JsonPack::end_line() {
  Source& source = cursor_.source_;
  while (!ends_json_line(source.peek()) && source.space_length(0) != 0) source.consume(source.space_length(0));
  const int next = source.peek();
  if (next == ',' && (source.peek(1) < 0 || source.space_length(1) != 0)) {
    cursor_.advance(1);  // objects copied out of a list keep their commas
  } else if (!ends_json_line(next) && next != '{' && next != '[' && cursor_.blank_length(0) == 0) {
    cursor_.expected(say::json_line_end);
  }
}

// Goes to the bracket that closes the value, or to a line that plainly starts the next puzzle.
void JsonPack::skip_faulty_value(std::uint64_t first_line) {
  const std::size_t outer_depth = place_ == Place::outside ? 0 : 1;
  int last = 0;
  for (; cursor_.depth_ > outer_depth && cursor_.peek() >= 0 && !cursor_.at_next_puzzle();) {
    last = cursor_.peek();
    if (last == '{' || last == '[') ++cursor_.depth_;
    if (last == '}' || last == ']') --cursor_.depth_;
    cursor_.advance(last == '"' ? cursor_.string_length() : 1);
  }
  const bool closed = cursor_.depth_ == outer_depth;
  after_fault_ = place_ == Place::outside || last != '}' || cursor_.source_.peek() != ',';
  one_line_fault_ = place_ == Place::outside && cursor_.taken_line_ <= first_line;
  if (closed && (place_ == Place::outside || last == 0)) skip_line();
}

std::optional<JsonValue> JsonPack::next(bool& past_value) {
  if (!reach_value()) return std::nullopt;
  const std::uint64_t first_line = cursor_.line();
  if (place_ != Place::outside) place_ = Place::after_item;
  cursor_.depth_ = place_ == Place::outside ? 0 : 1;
  after_fault_ = false;
  try {
    const JsonValue value = cursor_.take_value();
    if (place_ == Place::outside) end_line();
    past_value = true;
    return value;
  } catch (const LineError&) {
    skip_faulty_value(first_line);
    past_value = true;
    throw;
  }
}

}  // namespace lightsout::io
