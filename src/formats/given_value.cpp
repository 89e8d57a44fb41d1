#include "formats/given_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "formats/json/json_reader.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"

namespace lightsout::io {

Message label_of(std::string_view key, bool is_option) {
  std::string name(key);
  std::replace(name.begin(), name.end(), '-', '_');
  return Message(is_option ? say::the_option : say::the_key, name);
}

GivenValue GivenValue::unbracketed() const {
  if (json_ || !text_.starts_with('[') || !text_.ends_with(']')) return *this;
  try {
    const auto document = std::make_shared<JsonDocument>();
    return {key_, document->parse(text_), document};
  } catch (const Refusal& error) {
    throw Refusal(say::in_value_of, label(), error.message());
  }
}

GivenValue::GivenValue(std::string_view key, JsonValue value)
    : key_(key), is_option_(false), text_(value.spelling()), json_(value) {}

std::string GivenValue::word() const {
  std::string lower(trimmed(text_));
  for (char& letter : lower) letter = static_cast<char>(lower_case(letter));
  return lower;
}

bool GivenValue::has_parts() const { return is_array() || (!word().empty() && one_word(trimmed(text_)).empty()); }

std::vector<std::string> GivenValue::items() const {
  std::vector<std::string> found;
  if (is_array()) {
    for (const JsonValue item : *json_) found.push_back(item.spelling());
    return found;
  }
  std::string list = text_;
  constexpr std::string_view wide_comma = "，";
  for (std::size_t at = 0; (at = list.find(wide_comma, at)) != std::string::npos;)
    list.replace(at, wide_comma.size(), ",");
  for (const std::string_view item : split(list, ",")) found.emplace_back(trimmed(item));
  return found;
}

void GivenValue::fail(Message cause) const {
  if (!is_option_) json_->fail(std::move(cause));
  throw Refusal(std::move(cause));
}

void GivenValue::reject(const Message::Argument& wanted) const {
  fail(Message(say::value_not_taken, label(), wanted, quote(text_)));
}

Message GivenValue::one_of(std::span<const std::string_view> names) {
  return Message(say::takes_name, fmt::to_string(fmt::join(names.begin(), names.end() - 1, ", ")), names.back());
}

SymbolRows GivenValue::rows() const {
  try {
    if (!is_array()) return inline_rows(text_);
    SymbolRows found;
    read_json_rows(*json_, found);
    return found;
  } catch (const Refusal& error) {
    fail(Message(say::in_value_of, label(), error.message()));
  }
}

NumberTable GivenValue::table_of(const SymbolRows& rows) const {
  NumberTable table;
  for (const std::u32string& row : rows) {
    std::optional<NumberRow> numbers = numbers_in(row);
    if (!numbers) fail(Message(say::value_not_taken, label(), say::takes_numbers, quote(to_utf8(row))));
    table.push_back(std::move(*numbers));
  }
  return table;
}

NumberRow GivenValue::row_of(JsonValue list) const {
  NumberRow row;
  row.numbers.reserve(list.size());
  for (const JsonValue item : list) {
    std::optional<std::int64_t> number = item.is(JsonValue::Kind::null) ? no_number : item.integer();
    if (!number && item.is(JsonValue::Kind::string)) number = signed_number_in(one_word(item.text()));
    if (!number || (!item.is(JsonValue::Kind::null) && item.integer() && std::abs(*number) > most_typed_number)) {
      fail(Message(say::value_not_taken, label(), say::takes_numbers, quote(item.spelling())));
    }
    row.numbers.push_back(static_cast<std::int32_t>(*number));
  }
  return row;
}

// Strings and arrays inside an array are rows. Anything else is a number of one row.
NumberTable GivenValue::table_of(JsonValue value) const {
  const auto is_row = [](JsonValue item) {
    return item.is(JsonValue::Kind::array) || item.is(JsonValue::Kind::string);
  };
  if (!value.is(JsonValue::Kind::array)) return table_of(inline_rows(value.spelling()));
  if (value.size() == 0 || !is_row(value.begin())) return {row_of(value)};
  NumberTable table;
  for (const JsonValue item : value) {
    if (item.is(JsonValue::Kind::array)) {
      table.push_back(row_of(item));
    } else {
      for (NumberRow& row : table_of(item)) table.push_back(std::move(row));
    }
  }
  return table;
}

NumberTable GivenValue::table() const { return is_array() ? table_of(*json_) : table_of(rows()); }

std::vector<NumberTable> GivenValue::tables() const {
  std::vector<NumberTable> found;
  if (is_array()) {
    for (const JsonValue item : *json_) found.push_back(table_of(item));
  } else {
    for (NumberRow& row : table()) found.push_back({std::move(row)});
  }
  return found;
}

}  // namespace lightsout::io
