#include "formats/json/json_stream.hpp"

#include <algorithm>

#include "formats/format_reader.hpp"
#include "io/unicode.hpp"
#include "io/words.hpp"
#include "messages/json_input.hpp"

namespace lightsout::io {

namespace {

bool is_line_break(int byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

void JsonStream::consume(std::size_t bytes) {
  line_ += count_line_ends(source_.window().substr(0, bytes));
  source_.consume(bytes);
}

std::size_t JsonStream::after_comment(std::size_t offset) {
  const int byte = source_.peek(offset);
  if (byte == '#' || ((byte == '/' || byte == '`') && source_.peek(offset + 1) == byte)) {
    while (source_.peek(offset) >= 0 && !is_line_break(source_.peek(offset))) ++offset;
  } else if (byte == '/' && source_.peek(offset + 1) == '*') {
    for (std::size_t end = offset + 2; source_.peek(end) >= 0; ++end) {
      if (source_.peek(end) == '*' && source_.peek(end + 1) == '/') return end + 2;
    }
    throw LineError(line_, say::json_syntax, say::json_open_comment);
  }
  return offset;
}

std::size_t JsonStream::after_blanks(std::size_t offset) {
  while (true) {
    const int byte = source_.peek(offset);
    if (is_space(byte) || (byte == 0x1A && source_.peek(offset + 1) < 0)) {  // DOS ends a file with 0x1A
      ++offset;
    } else if (byte == 0xEF && source_.peek(offset + 1) == 0xBB && source_.peek(offset + 2) == 0xBF) {
      offset += 3;
    } else if (const std::size_t end = after_comment(offset); end != offset) {
      offset = end;
    } else {
      return offset;
    }
  }
}

// A string that is never closed ends with its line.
std::size_t JsonStream::after_string(std::size_t offset) {
  while (true) {
    const std::string_view window = source_.window();
    do {
      ++offset;
    } while (offset < window.size() && window[offset] > '"' && window[offset] != '\\');
    int byte = source_.peek(offset);
    if (byte == '"') return offset + 1;
    if (byte == '\\') byte = source_.peek(++offset);
    if (byte < 0 || is_line_break(byte)) return offset;
  }
}

// Matches brackets. A value that is never closed ends where a line plainly starts the next puzzle.
std::size_t JsonStream::value_length() {
  const int opener = source_.peek();
  std::size_t offset = 0;
  if (opener == '"') return after_string(0);
  if (opener != '{' && opener != '[') {
    while (source_.peek(offset) >= 0 && !is_line_break(source_.peek(offset))) {
      if (place_ != Place::outside && offset > 0 && (source_.peek(offset) == ',' || source_.peek(offset) == ']')) break;
      ++offset;
    }
    return offset;
  }
  std::size_t depth = 0;
  std::size_t content_end = 0;
  std::size_t line_start = 0;
  bool one_line_style = false;
  int previous = 0;
  for (int byte = opener; byte >= 0; byte = source_.peek(offset)) {
    if (is_space(byte)) {
      if (is_line_break(byte) && line_start == 0) one_line_style = content_end > 1;
      ++offset;
      if (is_line_break(byte)) line_start = offset;
      continue;
    }
    if (byte == '{' && line_start >= content_end && offset > 0 && offset - line_start <= indent_ &&
        (one_line_style || (previous != ':' && previous != ',' && previous != '['))) {
      break;
    }
    if (byte == '{' || byte == '[') ++depth;
    if ((byte == '}' || byte == ']') && --depth == 0) return offset + 1;
    offset = byte == '"'   ? after_string(offset)
             : byte == '/' ? std::max(after_comment(offset), offset + 1)
                           : offset + 1;
    previous = byte;
    content_end = offset;
  }
  return content_end;
}

// An array at the front is a list of puzzles if it holds objects or boards. It is a board if it holds rows.
bool JsonStream::opens_list() {
  const std::size_t first = after_blanks(1);
  if (source_.peek(first) != '[') return source_.peek(first) == '{' || source_.peek(first) == ']';
  const std::size_t second = after_blanks(first + 1);
  if (source_.peek(second) != '"') return source_.peek(second) == '[';
  const std::size_t end = after_string(second);
  const std::string_view text = source_.window().substr(second + 1, end - second - 1);
  if (text.size() < 2) return false;
  std::size_t position = 0;
  if (text[0] == '\\') {
    position = text[1] == 'u' ? 6 : 2;
  } else {
    next_character(text, position);
  }
  return position + 1 < text.size();  // more than one symbol, so a row and not a cell
}

void JsonStream::skip_line() {
  while (source_.peek() >= 0 && !is_line_break(source_.peek())) source_.consume(1);
}

// Passes the punctuation between values. False at the end of the input.
bool JsonStream::reach_value() {
  while (true) {
    const std::size_t blanks = after_blanks(0);
    const std::size_t last_line_end = source_.window().substr(0, blanks).find_last_of("\r\n");
    if (last_line_end != std::string_view::npos) indent_ = blanks - last_line_end - 1;
    const std::uint64_t last_line = line_;
    consume(blanks);
    const int byte = source_.peek();
    if (byte < 0) {
      if (place_ == Place::outside || after_fault_) return false;
      throw LineError(last_line, say::json_syntax, say::json_open_list);
    }
    if (byte == '[' && place_ == Place::outside && opens_list()) {
      place_ = Place::list_start;
    } else if (byte == ']' && place_ != Place::outside) {
      if (place_ == Place::after_comma && !after_fault_) throw LineError(line_, say::json_syntax, say::json_last_comma);
      place_ = Place::outside;
    } else if (byte == ',' && place_ == Place::after_item) {
      place_ = Place::after_comma;
    } else if (after_fault_ && byte != '{' && (!one_line_fault_ || indent_ != 0)) {
      skip_line();
      continue;
    } else if (place_ == Place::after_item && !after_fault_) {
      throw LineError(line_, say::json_syntax, say::json_no_comma);
    } else {
      return true;
    }
    consume(1);
  }
}

std::optional<JsonValue> JsonStream::next(bool& past_value) {
  if (!reach_value()) return std::nullopt;
  value_line_ = line_;
  std::size_t length = value_length();
  std::size_t comma = 0;
  if (place_ == Place::outside) {
    // Anything else on its line belongs to it, so that a line with a fault gives one error and no answer.
    std::size_t end = length;
    while (source_.peek(end) == ' ' || source_.peek(end) == '\t') ++end;
    const int next = source_.peek(end);
    // Objects copied out of a list keep their commas.
    if (next == ',' && source_.peek() == '{' && (is_space(source_.peek(end + 1)) || source_.peek(end + 1) < 0))
      comma = end + 1;
    if (comma == 0 && next >= 0 && !is_line_break(next) && next != '{' && next != '[' && after_blanks(end) == end) {
      while (source_.peek(end) >= 0 && !is_line_break(source_.peek(end))) ++end;
      length = end;
    }
  }
  const bool followed_by_comma = source_.peek(length) == ',';
  const std::string_view text = source_.window().substr(0, length);
  consume(std::max(length, comma));
  const bool in_list = place_ != Place::outside;
  if (in_list) place_ = Place::after_item;
  // After a syntax error the brackets cannot be trusted, so reading goes on where a puzzle plainly starts.
  after_fault_ = !(in_list && text.ends_with('}') && followed_by_comma);
  one_line_fault_ = !in_list && line_ == value_line_;
  past_value = true;
  const JsonValue value = document_.parse(text, value_line_, in_list ? 1 : 0, memory_limit_);
  after_fault_ = false;
  return value;
}

}  // namespace lightsout::io
