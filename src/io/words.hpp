// Users' text and plain English: characters, quoting and plurals.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lightsout::io {

// UTF-8, and making a user's text safe to show.

/// A byte that is not UTF-8 decodes to this plus its value: a surrogate, which no real character is.
inline constexpr char32_t stray_byte = 0xDC00;
inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
constexpr bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
constexpr bool is_letter(char32_t code) { return (code | 0x20) >= 'a' && (code | 0x20) <= 'z'; }
constexpr char32_t lower_case(char32_t code) { return is_letter(code) ? code | 0x20 : code; }
/// A full-width digit as the usual one. Any other character stays.
constexpr char32_t narrow_digit(char32_t code) { return code >= U'０' && code <= U'９' ? code - U'０' + '0' : code; }

/// Web pages, word processors and East Asian keyboards bring these.
constexpr bool is_wide_space(char32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
}
constexpr bool is_invisible(char32_t code) {
  return (code >= 0x200B && code <= 0x200F) || code == 0x2060 || code == 0xFE0E || code == 0xFE0F || code == 0xFEFF;
}

/// Characters that move the cursor, change the terminal's state or reorder the text around them.
constexpr bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

/// Decodes the character at `position`, and moves past it.
char32_t next_character(std::string_view text, std::size_t& position);
/// A surrogate is written as the replacement character.
void append_utf8(std::string& text, char32_t code);
/// Whatever lies past Unicode is written as a space.
std::string to_utf8(std::u32string_view text);

/// Valid UTF-8 on one line: control characters and stray bytes become escapes such as `\x1b`.
std::string printable(std::string_view text);
/// Printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);
std::string quote(char32_t symbol);

// Small pieces of reading and wording that every format needs.

/// Decimal digits and nothing else, if they fit.
inline std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The value of a hexadecimal digit, or -1.
constexpr int hex_value(int letter) {
  if (letter >= '0' && letter <= '9') return letter - '0';
  return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'f' ? (letter | 0x20) - 'a' + 10 : -1;
}

constexpr bool is_space(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// The pieces between any of the `separators`, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Takes a number such as 2, 0.5 or 1e-3 off the front. strtod would depend on the locale of a program that embeds us.
std::optional<double> take_decimal(std::string_view& text);

/// `1 row`, `3 rows`, `3 presses`.
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace lightsout::io
