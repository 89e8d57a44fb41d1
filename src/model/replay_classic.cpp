// The checker on classic boards, 64 cells at a time.
#include "model/replay.hpp"
#include "model/rules.hpp"

namespace lightsout {
namespace {

// What one row of a classic board becomes under the presses above it, in it and below it: take(i, word i of it).
template <class Take>
void press_row(ConstRow lights, ConstRow above, ConstRow here, ConstRow below, std::size_t columns, Take take) {
  const std::size_t last = lights.size() - 1;
  const auto pressed = [&](std::size_t i, Word before, Word after) {
    return lights[i] ^ above[i] ^ below[i] ^ here[i] ^ here[i] << 1 ^ before >> 63 ^ here[i] >> 1 ^ after << 63;
  };
  if (last > 0) take(0, pressed(0, 0, here[1]));
  for (std::size_t i = 1; i < last; ++i) take(i, pressed(i, here[i - 1], here[i + 1]));
  take(last, pressed(last, last > 0 ? here[last - 1] : 0, 0) & last_word_mask(columns));
}

}  // namespace

Grid after_classic_presses(const Grid& board, const Grid& presses) {
  Grid result(board.rows(), board.columns());
  const Grid edge(1, board.columns());
  for (std::size_t row = 0; row < board.rows(); ++row) {
    press_row(board.words(row), row == 0 ? edge.words(0) : presses.words(row - 1), presses.words(row),
              row + 1 == board.rows() ? edge.words(0) : presses.words(row + 1), board.columns(),
              [out = result.words(row)](std::size_t i, Word lights) { out[i] = lights; });
  }
  return result;
}

bool is_narrow_classic(const Rules& rules) { return is_classic(rules) && rules.columns <= 64; }

bool solves_narrow_classic(const Grid& board, const Grid& goal, const Grid& presses) {
  Word wrong = 0;
  Word above = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const Word here = presses.words(row)[0];
    const Word below = row + 1 < board.rows() ? presses.words(row + 1)[0] : 0;
    wrong |= board.words(row)[0] ^ goal.words(row)[0] ^ above ^ below ^ here ^ here << 1 ^ here >> 1;
    above = here;
  }
  return (wrong & last_word_mask(board.columns())) == 0;
}

void ClassicReplay::push(ConstRow presses) {
  copy_row(recent_.words(rows_ % 3), presses);
  ++rows_;
  if (rows_ >= 2) check_row(rows_ - 2);
  if (rows_ == board_.rows()) check_row(rows_ - 1);
}

void ClassicReplay::check_row(std::size_t row) {
  constexpr std::size_t edge = 3;
  const ConstRow goal = goal_.words(row);
  Word wrong = 0;
  press_row(board_.words(row), recent_.words(row == 0 ? edge : (row - 1) % 3), recent_.words(row % 3),
            recent_.words(row + 1 == board_.rows() ? edge : (row + 1) % 3), board_.columns(),
            [&](std::size_t i, Word lights) { wrong |= lights ^ goal[i]; });
  right_ = right_ && wrong == 0;
}

}  // namespace lightsout
