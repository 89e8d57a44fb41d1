// Finds the board in a screenshot. It works on plain pixels, so the program and the page each decode their own way.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "lightsout/grid.hpp"

namespace lightsout::io {

// The hook by which a front lends the Reader a decoder of PNG and JPEG. Only the program links one.

struct DecodedImage {
  std::size_t width = 0;
  std::size_t height = 0;
  /// As Pixels::rgba.
  std::vector<std::uint8_t> rgba{};
};

/// `file` is all of a file that starts as a PNG or a JPEG does. Throws Refusal if it is corrupt or too large.
using ImageDecoder = DecodedImage (*)(std::string_view file, std::uint64_t max_memory);

inline constexpr std::uint64_t max_screenshot_pixels = 50'000'000;

struct Pixels {
  std::size_t width = 0;
  std::size_t height = 0;
  /// Red, green, blue and alpha, a byte each, row by row from the top.
  std::span<const std::uint8_t> rgba{};
};

/// In pixels from the top left corner.
struct PixelBox {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct Point {
  double x = 0;
  double y = 0;
};
/// Clockwise from the top left.
using Corners = std::array<Point, 4>;

/// One entry of --colours.
struct LookColour {
  /// `dark` and `light` are whichever look is darkest or lightest.
  enum class Kind { exact, named, dark, light };
  Kind kind;
  std::array<float, 3> colour;
};
/// Reads a name in lower case, or #rrggbb.
std::optional<LookColour> look_colour(std::string_view word);

struct LookColours {
  std::vector<LookColour> states;
  std::optional<LookColour> hole{};
  /// They are a preset's, and the user has not said so of this picture.
  bool expected = false;
};

/// What the user knows about the image.
struct ScreenshotHints {
  /// Rows and columns.
  std::optional<std::pair<std::size_t, std::size_t>> size{};
  /// Where the board is. With `size` too, the cells divide it evenly.
  std::optional<PixelBox> crop{};
  /// The same, for a board that is seen at an angle.
  std::optional<Corners> corners{};
  std::optional<LookColours> colours{};
  int states = 2;
  bool invert = false;
};

struct ScreenshotBoard {
  Grid board{};
  /// Empty if it has none.
  Grid holes{};
  /// The cells divide this evenly, in perspective, each with its share of the gaps between them.
  Corners corners{};
};

/// The corners as --crop takes them: four numbers if they are those of an upright box, and otherwise eight.
std::vector<double> crop_numbers(const Corners& corners);

/// Throws Refusal if an image has no pixels or too many. A decoder asks before it makes room for them.
void check_screenshot_size(std::uint64_t width, std::uint64_t height);

/// Throws Refusal unless a decoded image of so many bytes, and the work of reading it, fit Options::max_memory.
void require_screenshot_memory(double decoded_bytes, std::uint64_t max_memory);

/// Throws Refusal if the image shows no board, or the board is in doubt.
ScreenshotBoard read_screenshot(const Pixels& pixels, const ScreenshotHints& hints);

}  // namespace lightsout::io
