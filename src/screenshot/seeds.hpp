// First guesses at the grid: from the spacing of edges, and from boxes of one colour.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "screenshot/canvas.hpp"
#include "screenshot/cells.hpp"

namespace lightsout::io::screenshot {

// Guesses how far apart the cells are. Every two edges on a line vote for their distance, and a third edge as far on
// again adds to the vote. Cells 30 wide with gaps of 10 have edges at 0 30 40 70 80 110: the distances 10, 30 and 40
// all get votes, but only 40 comes in threes.

/// Pitches across and down, each to about a pixel. A few dozen at most, of which one is enough to be right.
std::vector<std::array<double, 2>> likely_pitches(const EdgesByAxis& edges);

// Turns a guess at the pitch into first guesses at the board.
//
// Only edges that recur a pitch away, both across and down, are kept, which drops titles and window frames. Folded
// into one pitch, they draw the section of a cell. That is symmetric about the cell's middle and about the gap, and
// edges cannot tell which is which, so both are tried:
//
//   edges at 5 35 45 75 85 115, pitch 40   ->   folded 5 35   ->   cells start at 0, or at 20

/// The sides of a board that is found without being told its size.
inline constexpr int least_side = 3;
inline constexpr int most_side = 50;

/// The side of the sample by which a seed is first judged.
inline constexpr int core_side = 4;

struct Seed {
  Layout layout{};
  /// A few cells of the block that are most surely on the board.
  Block core{};
};

/// As many cells as the canvas holds. `phase` is where they start, as shares of the pitch.
Lattice lattice_over(const EdgesByAxis& edges, std::array<double, 2> pitch, std::array<double, 2> phase);

/// With `size`, every block has that many columns and rows.
std::vector<Seed> seeds_at(const EdgesByAxis& edges, std::array<double, 2> pitch, const std::optional<Place>& size);

// First guesses at a board whose edges hardly recur, such as a few lit squares with no grid lines. It still stands out
// from the page as one box, and the edges inside divide that evenly:
//
//   a box from 0 to 100, with edges at 20 and 60   ->   five columns

/// With `size`, every block has that many columns and rows.
std::vector<Seed> seeds_in_boxes(const EdgesByAxis& edges, const std::optional<Place>& size);

}  // namespace lightsout::io::screenshot
