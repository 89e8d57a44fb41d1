// The value of an option or of a JSON key. Either may be text or a JSON array, so each rule is read in one place.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json/json_cursor.hpp"
#include "formats/typed_tables.hpp"

namespace lightsout::io {

/// What messages call an option, or else a key.
Message label_of(std::string_view key, bool is_option);

class GivenValue {
 public:
  /// An option as it was typed.
  GivenValue(std::string_view key, std::string text) : key_(key), is_option_(true), text_(std::move(text)) {}
  /// An option that is an array of this document.
  GivenValue(std::string_view key, JsonValue array, std::shared_ptr<const JsonDocument> document)
      : key_(key), is_option_(true), text_(array.spelling()), document_(std::move(document)), json_(array) {}
  /// A key of a puzzle. Its faults are put on its line.
  GivenValue(std::string_view key, JsonValue value);

  /// For an option that takes an array: text in square brackets as that array, and any other value as it is.
  GivenValue unbracketed() const;

  const std::string& key() const { return key_; }
  bool is_option() const { return is_option_; }
  const std::string& text() const { return text_; }
  /// Trimmed, and in lower case.
  std::string word() const;
  const std::optional<JsonValue>& json() const { return json_; }
  bool is_array() const { return json_ && json_->is(JsonValue::Kind::array); }
  /// Whether it is an array, or text with a separator or a joiner in it.
  bool has_parts() const;

  /// The items of an array, or the pieces of text between commas, trimmed.
  std::vector<std::string> items() const;

  /// These throw Refusal.
  SymbolRows rows() const;
  NumberTable table() const;
  /// For each row of the text or each item of the array, a table: that row, or a picture.
  std::vector<NumberTable> tables() const;
  /// The choice whose place in `names` is that of the value.
  template <class Choice>
  Choice choose(std::span<const std::string_view> names) const {
    const auto found = std::find(names.begin(), names.end(), word());
    if (found == names.end()) reject(one_of(names));
    return static_cast<Choice>(found - names.begin());
  }

  Message label() const { return label_of(key_, is_option_); }
  [[noreturn]] void fail(Message cause) const;
  /// "KEY takes WANTED, not VALUE".
  [[noreturn]] void reject(const Message::Argument& wanted) const;

 private:
  static Message one_of(std::span<const std::string_view> names);
  NumberTable table_of(const SymbolRows& rows) const;
  NumberTable table_of(JsonValue value) const;
  NumberRow row_of(JsonValue list) const;

  std::string key_;
  bool is_option_;
  std::string text_;
  std::shared_ptr<const JsonDocument> document_;
  std::optional<JsonValue> json_;
};

}  // namespace lightsout::io
