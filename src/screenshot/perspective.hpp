// Undoes what a camera does to a flat screen: the turn, the perspective and the uneven light.
#pragma once

#include "screenshot/canvas.hpp"

namespace lightsout::io::screenshot {

/// A map of the plane that keeps straight lines straight.
class Perspective {
 public:
  using Matrix = std::array<std::array<double, 3>, 3>;
  explicit Perspective(const Matrix& matrix) : matrix_(matrix) {}
  /// Takes the corners of `box`, clockwise from the top left, to these.
  Perspective(const PixelBox& box, const Corners& corners);

  Point operator()(Point point) const;
  Corners operator()(const PixelBox& box) const;
  Perspective inverse() const;

 private:
  Matrix matrix_;
};

Corners corners_of(const PixelBox& box);
PixelBox bounds_of(const Corners& corners);
/// Whether the corners go clockwise round a shape that has no dent.
bool is_convex(const Corners& corners);

/// A picture as it would look from straight ahead, and where its points lie on the original.
struct Straightened {
  DecodedImage image;
  Perspective to_original;

  Pixels pixels() const { return {image.width, image.height, image.rgba}; }
};

/// Finds the two families of lines that the edges in this region follow.
class Lines {
 public:
  Lines(const Pixels& pixels, const PixelBox& region);

  /// Whether they run along the picture's own axes, as in a screenshot.
  bool upright() const { return upright_; }
  /// The part of the picture that holds those edges, with a margin.
  Corners extent() const { return extent_; }

 private:
  bool upright_ = true;
  Corners extent_{};
};

/// What lies within the corners, as a rectangle of at most about so many pixels, under even light.
Straightened straighten(const Pixels& pixels, const Corners& corners, double most_pixels);

}  // namespace lightsout::io::screenshot
