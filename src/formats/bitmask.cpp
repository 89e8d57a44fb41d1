// Boards as whole numbers of any length, decimal or hexadecimal. Bit 0 is the first cell.
#include <algorithm>
#include <vector>

#include "formats/format_reader.hpp"
#include "io/source.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "messages/rule_input.hpp"

namespace lightsout::io {

namespace {

using Limbs = std::vector<std::uint32_t>;  // the lowest first

[[noreturn]] void reject(std::string_view number) { throw Refusal(say::bitmask_no_number, quote(number)); }

void read_hex(std::string_view number, Limbs& limbs) {
  const std::string_view digits = number.substr(2);
  if (digits.empty()) reject(number);
  limbs.assign((digits.size() + 7) / 8, 0);
  for (std::size_t place = 0; place < digits.size(); ++place) {
    const int digit = hex_value(digits[digits.size() - 1 - place]);
    if (digit < 0) reject(number);
    limbs[place / 8] |= static_cast<std::uint32_t>(digit) << (place % 8 * 4);
  }
}

void read_decimal(std::string_view number, Limbs& limbs) {
  constexpr std::size_t most_digits = 100'000;  // the time grows with their square
  if (!std::all_of(number.begin(), number.end(), is_digit)) reject(number);
  if (number.size() > 1 && number[0] == '0') throw Refusal(say::bitmask_leading_zero, quote(number));
  if (number.size() > most_digits) throw Refusal(say::bitmask_too_long);
  limbs.clear();
  for (std::size_t start = 0; start < number.size(); start += 9) {
    const std::string_view group = number.substr(start, 9);
    std::uint64_t scale = 1;
    for (std::size_t digit = 0; digit < group.size(); ++digit) scale *= 10;
    std::uint64_t carry = *whole_number(group);
    for (std::uint32_t& limb : limbs) {
      carry += limb * scale;
      limb = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) limbs.push_back(static_cast<std::uint32_t>(carry));
  }
}

class BitmaskReader : public FormatReader {
 public:
  BitmaskReader(Source& source, const PuzzleBuilder& builder) : lines_(source), builder_(builder) {}

  bool next(Record& record) override {
    const std::string_view number = next_number();
    if (number.empty()) return false;
    record.line = lines_.number();
    if (!builder_.known_size()) throw Refusal(say::option_needs_size, say::bitmask_format);
    const Size size = *builder_.known_size();
    builder_.check_size(size);
    past_puzzle = true;
    if (number.starts_with("0x") || number.starts_with("0X")) {
      read_hex(number, limbs_);
    } else {
      read_decimal(number, limbs_);
    }
    Grid& board = record.puzzle.board = Grid(size.rows, size.columns, builder_.states());
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
      for (std::uint32_t rest = limbs_[limb]; rest != 0; rest &= rest - 1) {
        const std::uint64_t bit = std::uint64_t{limb} * 32 + __builtin_ctz(rest);
        if (bit >= size.cells()) {
          throw Refusal(say::bitmask_past_board, quote(number), bit, shape_text(size), size.cells());
        }
        board.set(bit / size.columns, bit % size.columns, 1);
      }
    }
    builder_.finish_plain(record);
    return true;
  }

 private:
  // Empty at the end. Brackets and quotes are passed over, so that an array can be pasted from a program.
  std::string_view next_number() {
    constexpr std::string_view separators = " \t,;[]{}\"";
    while (true) {
      rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(separators)));
      if (!rest_.empty() && !is_comment(rest_) && !starts_with_hash(rest_)) break;
      const std::optional<std::string_view> line = lines_.next();
      if (!line) return rest_ = {};
      rest_ = *line;
    }
    const std::string_view number = rest_.substr(0, rest_.find_first_of(separators));
    rest_.remove_prefix(number.size());
    return number;
  }

  Lines lines_;
  const PuzzleBuilder& builder_;
  std::string_view rest_;
  Limbs limbs_;
};

}  // namespace

std::unique_ptr<FormatReader> bitmask_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<BitmaskReader>(source, builder);
}

}  // namespace lightsout::io
