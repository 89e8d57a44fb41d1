// The picture at a working size, and the edges that run across and down it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "screenshot/screenshot.hpp"

namespace lightsout::io::screenshot {

// The part of a screenshot that is searched, made opaque and small enough to search quickly.

/// Red, green and blue, from 0 to 255.
using Colour = std::array<float, 3>;

/// Much is done once across and once down, so points and sizes are pairs indexed by axis: x, then y.
inline constexpr std::array<int, 2> both_axes{0, 1};

/// At this size a cell of 30 pixels in a 2,880 x 1,800 screenshot still has 10.
inline constexpr double canvas_pixels = 650'000;
/// A photo is blurred, and an edge must be only a few pixels wide to be found.
inline constexpr double photo_pixels = 400'000;

class Canvas {
 public:
  /// `region` lies inside the image. It is shrunk by the least whole factor that leaves about `most_pixels`.
  Canvas(const Pixels& pixels, const PixelBox& region, double most_pixels);

  int length(int axis) const { return length_[axis]; }
  /// Three bytes a pixel, row by row.
  const std::vector<std::uint8_t>& rgb() const { return rgb_; }
  /// The sum of each channel above and to the left of a point on the canvas, which may cut through pixels.
  std::array<double, 3> sum_before(double x, double y) const;

  PixelBox to_image(const PixelBox& box) const;
  PixelBox from_image(const PixelBox& box) const;

 private:
  void shrink(const Pixels& pixels);

  std::array<int, 2> origin_{};
  std::array<int, 2> factor_{};
  std::array<int, 2> length_{};
  std::vector<std::uint8_t> rgb_;
  // For each corner between pixels, the sum of all that lie above it and to its left.
  std::vector<std::array<std::uint32_t, 3>> sums_;
};

// Where the colour changes sharply, as one walks along each row, or down each column.
//
//   grey levels   20 20 20 200 200 200 26 20      two edges, at 3 and at 6; the step from 26 to 20 is lost beside
//                         ^           ^           the second, as the ripples of a JPEG should be

struct Edge {
  float at = 0;
  /// From 0 to 1. It grows only slowly with contrast, so that the faint outline of an unlit cell counts too.
  float weight = 0;
  /// The weight, less where other edges crowd around. In text, edges recur at any distance by chance.
  float clarity = 0;
};

/// The edges that are met along one axis. A line is a row for axis 0, and a column for axis 1.
class Edges {
 public:
  Edges(const Canvas& canvas, int axis);

  /// Only those of high contrast: a board without the wallpaper, the grain or the shadows around it.
  Edges strong() const;

  int length() const { return length_; }
  int lines() const { return static_cast<int>(starts_.size()) - 1; }
  std::size_t count() const { return edges_.size(); }
  double total_weight() const { return total_weight_; }
  /// In order of `at`.
  std::span<const Edge> on(int line) const {
    return {edges_.data() + starts_[line], edges_.data() + starts_[line + 1]};
  }
  std::span<const Edge> between(int line, float from, float to) const {
    const std::span<const Edge> all = on(line);
    const auto first = std::partition_point(all.begin(), all.end(), [&](const Edge& edge) { return edge.at < from; });
    return {first, std::find_if(first, all.end(), [&](const Edge& edge) { return edge.at >= to; })};
  }
  /// The weight of an edge within about a pixel of this place; 0 if there is none, or off the canvas.
  float near(float at, int line) const {
    const bool inside = at >= 0 && at < length_ && line >= 0 && line < lines();
    return inside ? widened_[line * length_ + static_cast<int>(at)] / 255.0F : 0;
  }

 private:
  Edges(int length, int lines) : length_(length), widened_(static_cast<std::size_t>(length) * lines) {}
  void add(const Edge& edge, int line);
  void end_line(int line);
  void add_peaks(const std::vector<int>& steps, int line);

  int length_;
  double total_weight_ = 0;
  std::vector<Edge> edges_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint8_t> widened_;
};

using EdgesByAxis = std::array<Edges, 2>;

}  // namespace lightsout::io::screenshot
