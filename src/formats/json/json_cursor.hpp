// The one scanner of JSON. It walks through the input as it arrives, and knows the line that it is on.
//
// A caller either takes a whole value into a JsonDocument, or walks into it. The presses of a large board are sixteen
// times the board's size as text, and far more as a document, so they go from here straight into a Grid.
//
// It also takes what people leave around JSON: comments, the fences of Markdown, and the spaces of a web page.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "messages/message.hpp"

namespace lightsout::io {

// A JSON value held in memory, in which every part knows its line. A JsonCursor reads it.

class JsonValue;

/// The memory of one value, which the next one reuses.
class JsonDocument {
 public:
  enum class Kind : std::uint8_t { null, boolean, whole, other_number, string, array, object };

  /// Reads a text that is one value. Throws LineError.
  JsonValue parse(std::string_view text);

 private:
  friend class JsonValue;
  friend class JsonCursor;

  // Values lie in the order of the text. An object's children are its keys and their values in turn.
  struct Node {
    Kind kind;
    std::uint32_t line;   // counted from first_line_
    std::uint32_t end;    // the node after its last descendant
    std::uint32_t size;   // children, or the bytes of its spelling
    std::uint64_t value;  // the number, or where its spelling starts in strings_
  };

  std::uint64_t first_line_ = 1;
  std::vector<Node> nodes_;
  std::string strings_;
};

/// Also the iterator over its parent's children.
class JsonValue {
 public:
  using Kind = JsonDocument::Kind;

  JsonValue(const JsonDocument& document, std::uint32_t index) : document_(&document), index_(index) {}

  Kind kind() const { return node().kind; }
  bool is(Kind wanted) const { return kind() == wanted; }
  /// Of an array.
  std::size_t size() const { return node().size; }
  /// Of a string or an other_number.
  std::string_view text() const { return std::string_view(document_->strings_).substr(node().value, node().size); }
  /// A whole number from 0, however it is spelt: `3`, `3.0`, `"3"`. True and false are 1 and 0.
  std::optional<std::uint64_t> whole() const {
    return is(Kind::whole) || is(Kind::boolean) ? node().value : spelt_whole();
  }
  /// The same with a sign.
  std::optional<std::int64_t> integer() const;
  /// A scalar as an option would spell it. For an array or an object, as much of it as a message shows.
  std::string spelling() const;

  JsonValue begin() const { return {*document_, index_ + 1}; }
  JsonValue end() const { return {*document_, node().end}; }
  JsonValue operator*() const { return *this; }
  JsonValue& operator++() {
    index_ = node().end;
    return *this;
  }
  bool operator==(const JsonValue& other) const = default;

  /// Calls `visit(key, value)` for each member of an object.
  template <class Visit>
  void for_members(Visit&& visit) const {
    for (JsonValue key = begin(); key != end(); key = key.end().end()) visit(key.text(), key.end());
  }

  std::uint64_t line() const { return document_->first_line_ + node().line; }
  /// Throws LineError for this value's line.
  [[noreturn]] void fail(Message cause) const;

 private:
  const JsonDocument::Node& node() const { return document_->nodes_[index_]; }
  std::optional<std::uint64_t> spelt_whole() const;

  const JsonDocument* document_;
  std::uint32_t index_;
};

/// Everything here throws LineError for bad JSON.
class JsonCursor {
 public:
  explicit JsonCursor(Source& source, std::uint64_t memory_limit = UINT64_MAX, std::uint64_t first_line = 1)
      : source_(source), memory_limit_(memory_limit), line_(first_line), taken_line_(first_line) {}

  std::uint64_t line() const { return line_; }

  /// Passes blanks and comments, and gives the next byte without taking it; -1 at the end.
  int peek() {
    const int byte = source_.peek();
    return byte > ' ' && byte < 0x7F && byte != '#' && byte != '/' && byte != '`' ? byte : peek_past_blanks();
  }
  /// Takes the next byte if it is `mark`.
  bool take(char mark) {
    const bool found = peek() == mark;
    if (found) advance(1);
    return found;
  }
  /// The next `count` bytes that are not blanks or comments, or fewer at the end. Takes nothing.
  std::string look_ahead(std::size_t count);

  /// Calls `item` with the cursor at each value of an array. It must take that value.
  template <class Item>
  void for_items(Item&& item) {
    for (bool inside = open('[', ']'); inside; inside = more(']')) item();
  }
  /// The same for an object: `member(key)`.
  template <class Member>
  void for_members(Member&& member) {
    for (bool inside = open('{', '}'); inside; inside = more('}')) member(take_key());
  }
  /// Takes the start of an array or an object, and says whether it has a first value.
  bool open(char opener, char closer);
  /// After a value of an array or an object: takes a comma, or else `closer`.
  bool more(char closer) {
    if (take(',')) return true;
    close(closer);
    return false;
  }

  /// Valid until the document gets its next value.
  JsonValue take_value(JsonDocument& document);
  JsonValue take_value() { return take_value(own_); }
  /// Whether the last take_value() passed no blank. Our own output has none, and what people type mostly does.
  bool value_was_compact() const { return compact_; }
  /// A whole number, however it is spelt. Null is 0, as at a hole.
  std::int64_t take_number() {
    // Nearly every number of a large grid is one digit before a comma.
    const std::string_view text = source_.window();
    if (text.size() < 2 || text[1] != ',' || text[0] < '0' || text[0] > '9') return take_any_number();
    advance(1);
    return text[0] - '0';
  }
  void skip_value();

  [[noreturn]] void fail(Message cause) const;
  /// "WHAT belongs here", with what is there instead.
  [[noreturn]] void expected(const Message::Argument& what);

 private:
  friend class JsonPack;

  void advance(std::size_t bytes) {
    source_.consume(bytes);
    taken_line_ = line_;
  }
  std::size_t blank_length(std::size_t offset);
  int peek_past_blanks();
  bool starts_line() const { return line_ != taken_line_; }
  bool at_next_puzzle() { return peek() == '{' && starts_line() && indent_ <= value_indent_; }
  void close(char closer);
  std::string take_key();
  std::int64_t take_any_number();
  std::size_t string_length();
  void add_node(JsonDocument& document, JsonValue::Kind kind, std::uint64_t value, std::size_t size = 0) const;
  void add_text(JsonDocument& document, JsonValue::Kind kind, std::string_view text) const;
  void read_string(JsonDocument& document);
  void read_word(JsonDocument& document);
  void read_value(JsonDocument& document);

  Source& source_;
  std::uint64_t memory_limit_;
  std::uint64_t line_;
  std::uint64_t taken_line_;      // of the last byte that was no blank
  std::size_t indent_ = 0;        // of the current line
  std::size_t value_indent_ = 0;  // of the line on which the last take_value() began
  std::size_t depth_ = 0;
  bool compact_ = true;
  JsonDocument own_;
};

/// The puzzles of a JSON file, one at a time: side by side, or inside an array. So a pack of any length takes the
/// memory of one puzzle, and a faulty puzzle does not take the others with it.
class JsonPack {
 public:
  JsonPack(Source& source, std::uint64_t memory_limit, std::uint64_t first_line)
      : cursor_(source, memory_limit, first_line) {}

  /// Valid until the next call. Throws LineError, and sets `past_value` if the next value can still be found.
  std::optional<JsonValue> next(bool& past_value);
  bool value_was_compact() const { return cursor_.value_was_compact(); }

 private:
  enum class Place { outside, list_start, after_item, after_comma };

  bool opens_list();
  bool reach_value();
  void end_line();
  void skip_faulty_value(std::uint64_t first_line);
  void skip_line();

  JsonCursor cursor_;
  Place place_ = Place::outside;
  // After a syntax error the brackets cannot be trusted, so reading goes on only where a puzzle plainly starts.
  bool after_fault_ = false;
  bool one_line_fault_ = false;
};

}  // namespace lightsout::io
