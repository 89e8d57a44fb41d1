#include "io/words.hpp"

#include <algorithm>
#include <cmath>

namespace lightsout::io {

char32_t next_character(std::string_view text, std::size_t& position) {
  const auto lead = static_cast<unsigned char>(text[position++]);
  if (lead < 0x80) return lead;
  const std::size_t following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || text.size() - position < following) return stray_byte + lead;
  char32_t code = lead & (0x3F >> following);
  for (const char byte : text.substr(position, following)) {
    if ((byte & 0xC0) != 0x80) return stray_byte + lead;
    code = code << 6 | (byte & 0x3F);
  }
  constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
  if (code < least[following] || code > 0x10FFFF || is_surrogate(code)) return stray_byte + lead;
  position += following;
  return code;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  if (is_surrogate(code) || code > 0x10FFFF) code = replacement_character;
  const int following = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : 1;
  text += static_cast<char>(0xFF80 >> following | code >> (6 * following));
  for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | (code >> shift & 0x3F));
  }
}

std::string to_utf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t code : text) append_utf8(bytes, code > 0x10FFFF ? U' ' : code);
  return bytes;
}

namespace {

void append_printable(std::string& text, char32_t code) {
  if (!is_control(code) && !is_surrogate(code)) {
    append_utf8(text, code);
    return;
  }
  const bool one_byte = code < 0x80 || is_surrogate(code);
  text += one_byte ? "\\x" : "\\u";
  for (int shift = one_byte ? 4 : 12; shift >= 0; shift -= 4) text += "0123456789abcdef"[code >> shift & 15];
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t position = 0; position < text.size();) append_printable(safe, next_character(text, position));
  return safe;
}

std::string quote(std::string_view text) {
  constexpr int longest = 40;
  std::string safe = "'";
  std::size_t position = 0;
  for (int shown = 0; shown < longest && position < text.size(); ++shown) {
    append_printable(safe, next_character(text, position));
  }
  return safe + (position < text.size() ? "...'" : "'");
}

std::string quote(char32_t symbol) {
  std::string safe = "'";
  append_printable(safe, symbol);
  return safe + "'";
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size(); start += pieces.back().size() + 1) {
    pieces.push_back(text.substr(start, std::min(text.size(), text.find_first_of(separators, start)) - start));
  }
  return pieces;
}

std::optional<double> take_decimal(std::string_view& text) {
  double digits = 0;
  int exponent = 0;
  bool after_point = false;
  bool any_digit = false;
  for (; !text.empty() && (is_digit(text[0]) || (text[0] == '.' && !after_point)); text.remove_prefix(1)) {
    if (text[0] == '.') {
      after_point = true;
      continue;
    }
    digits = digits * 10 + (text[0] - '0');
    exponent -= after_point ? 1 : 0;
    any_digit = true;
  }
  if (text.size() > 1 && lower_case(text[0]) == 'e') {
    const auto power = whole_number(text.substr(text[1] == '-' || text[1] == '+' ? 2 : 1));
    if (!power || *power > 300) return std::nullopt;
    exponent += static_cast<int>(*power) * (text[1] == '-' ? -1 : 1);
    text = {};
  }
  const double value = digits * std::pow(10.0, exponent);
  if (!any_digit || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string text = std::to_string(count) + ' ' + std::string(noun);
  if (count != 1) text += noun.ends_with('s') ? "es" : "s";
  return text;
}

}  // namespace lightsout::io
