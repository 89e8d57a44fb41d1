// Where a grid lies on a picture, and what its cells hold.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "screenshot/canvas.hpp"
#include "screenshot/screenshot.hpp"

namespace lightsout::io::screenshot {

// Where cells lie on a canvas.

/// A column and a row, or a number of each.
using Place = std::array<int, 2>;

inline constexpr double least_rim = 0.08;

/// Equal cells, side by side over the whole canvas. Each takes in half of the gaps around it.
struct Lattice {
  /// The top left corner of cell (0, 0).
  std::array<double, 2> origin{};
  /// The distance from a cell to the next.
  std::array<double, 2> pitch{};
  Place cells{};
  /// The share of the pitch, on either side of a cell, that is left out of its face. It holds grid lines and the
  /// neighbours' glow; and where the gaps are wide, a frame or a title may reach into it.
  std::array<double, 2> rim{least_rim, least_rim};
};

/// Left, right, top and bottom; so half of a side's number is its axis.
inline constexpr int sides_of_block = 4;

/// A rectangle of a lattice's cells: from `first`, up to but not including `end`.
struct Block {
  Place first{};
  Place end{};

  int side(int axis) const { return end[axis] - first[axis]; }
  int cells() const { return side(0) * side(1); }
  /// Cells are numbered row by row.
  Place place(int cell) const { return {first[0] + cell % side(0), first[1] + cell / side(0)}; }
  int number(Place place) const { return (place[1] - first[1]) * side(0) + place[0] - first[0]; }
  /// With one of its four sides moved outwards.
  Block moved_out(int which, int lines) const {
    Block moved = *this;
    if (which % 2 == 0) moved.first[which / 2] -= lines;
    if (which % 2 == 1) moved.end[which / 2] += lines;
    return moved;
  }
  /// Its outermost line of cells on that side.
  Block line_inside(int which) const { return moved_out(which ^ 1, 1 - side(which / 2)); }
  bool inside(const Lattice& lattice) const {
    return first[0] >= 0 && first[1] >= 0 && end[0] <= lattice.cells[0] && end[1] <= lattice.cells[1];
  }
  bool operator==(const Block&) const = default;
};

struct Layout {
  Lattice lattice{};
  Block block{};

  PixelBox box() const {
    return {lattice.origin[0] + block.first[0] * lattice.pitch[0],
            lattice.origin[1] + block.first[1] * lattice.pitch[1], block.side(0) * lattice.pitch[0],
            block.side(1) * lattice.pitch[1]};
  }
};

/// `box`, divided evenly.
inline Layout even_layout(const PixelBox& box, Place cells) {
  return {{{box.x, box.y}, {box.width / cells[0], box.height / cells[1]}, cells}, {{0, 0}, cells}};
}

// What each cell of a lattice looks like, in two summaries that do not depend on its size.
//
//   face: the mean colours of 6 x 6 patches     outline: how much edge passes each of 9 x 9 points, for each axis
//
//      +-------------+                             o o o o o      The outer points lie on the seams between
//      | # # # # # # |                             o . . . o      cells. A point's number is 1 where a full edge
//      | # # # # # # |                             o . . . o      runs right through it.
//      +-------------+                             o o o o o

inline constexpr int face_side = 6;
inline constexpr int face_patches = face_side * face_side;
/// Three channels a patch.
using Face = std::array<float, 3 * face_patches>;

inline constexpr int outline_side = 9;
using Outline = std::array<float, 2 * outline_side * outline_side>;

/// `along` counts points along `axis`, and `across` along the other.
constexpr int outline_point(int axis, int along, int across) {
  return (axis * outline_side + along) * outline_side + across;
}

/// The mean colour of the middle of a face. Drawing a cell a pixel aside hardly changes it.
Colour tint_of(const Face& face);
/// The most that a channel differs.
float tint_distance(const Colour& first, const Colour& second);

struct Cell {
  Face face{};
  Colour tint{};
  Outline outline{};
  /// How far the face would move if the cell were drawn a pixel aside, as rounding does to some cells of a board.
  float slack = 0;
  /// The share of its edges that recur at a half or a third of the pitch, as when it really holds several cells.
  float repeats = 0;
};

/// Summarises a cell when it is first asked for.
class Cells {
 public:
  Cells(const Canvas& canvas, const EdgesByAxis& edges, const Lattice& lattice);

  const Lattice& lattice() const { return lattice_; }
  const EdgesByAxis& edges() const { return edges_; }
  /// Row by row.
  std::vector<const Cell*> of(const Block& block);

 private:
  double patch_side(int axis) const;
  Face face_at(Place place) const;
  Outline outline_at(Place place) const;
  float repeats_at(Place place) const;
  float slack_of(const Face& face) const;

  const Canvas& canvas_;
  const EdgesByAxis& edges_;
  Lattice lattice_;
  std::vector<std::unique_ptr<Cell>> known_;
};

}  // namespace lightsout::io::screenshot
