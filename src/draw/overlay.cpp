#include "draw/overlay.hpp"

#include <cmath>

#include "messages/screenshots.hpp"
#include "screenshot/perspective.hpp"

namespace lightsout::io {
namespace {

// The digits to 7, which is the most presses in a picture, and then a minus sign. Each is five rows of three bits, from
// the top left, and so one octal digit a row.
constexpr std::array<int, 9> glyphs{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071222, 000700};

bool in_number(int times, Point from_middle) {
  constexpr double dot = 0.06;
  const int glyph_count = times < 0 ? 2 : 1;
  const auto column = static_cast<int>(std::floor(from_middle.x / dot + 2 * glyph_count - 0.5));
  const auto row = static_cast<int>(std::floor(from_middle.y / dot + 2.5));
  if (column < 0 || column >= 4 * glyph_count || column % 4 == 3 || row < 0 || row >= 5) return false;
  const int glyph = column / 4 + 1 < glyph_count ? glyphs.back() : glyphs.at(std::abs(times));
  return (glyph >> (14 - 3 * row - column % 4) & 1) != 0;
}

// A black disc in a white ring in a black line shows on any colour. Nothing outside the mark.
std::optional<std::uint8_t> grey_of_mark(int times, Point from_middle) {
  const double distance = std::hypot(from_middle.x, from_middle.y);
  if (times == 0 || distance > 0.36) return std::nullopt;
  if (distance > 0.26) return distance > 0.33 ? 0 : 255;
  if (times == 1) return distance > 0.23 ? std::optional<std::uint8_t>(0) : std::nullopt;
  return in_number(times, from_middle) ? 255 : 0;
}

}  // namespace

void require_overlay(const Record& record) {
  if (!record.picture) throw Refusal(say::overlay_needs_picture);
  const Rules& rules = record.puzzle.rules;
  if (order_matters(rules) || !buttons_are_cells(rules) || press_states(rules) > 8)
    throw Refusal(say::overlay_needs_cells);
}

DecodedImage overlay(const Record& record, const Result& result) {
  DecodedImage image = *record.picture;
  const Rules& rules = record.puzzle.rules;
  const PixelBox board{0, 0, static_cast<double>(rules.columns), static_cast<double>(rules.rows)};
  const screenshot::Perspective to_board = screenshot::Perspective(board, *record.found_at).inverse();
  std::uint8_t* pixel = image.rgba.data();
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x, pixel += 4) {
      const Point place = to_board(Point{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
      const bool is_inside = place.x >= 0 && place.y >= 0 && place.x < board.width && place.y < board.height;
      if (!is_inside) continue;
      const int times =
          times_pressed(rules, result.presses, static_cast<std::size_t>(place.y), static_cast<std::size_t>(place.x));
      const std::optional<std::uint8_t> grey =
          grey_of_mark(times, {place.x - std::floor(place.x) - 0.5, place.y - std::floor(place.y) - 0.5});
      if (!grey) continue;
      std::fill_n(pixel, 3, *grey);
      pixel[3] = 255;
    }
  }
  return image;
}

}  // namespace lightsout::io
