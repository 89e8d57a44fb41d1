// The turns and mirrors under which a puzzle's rules and goal stay the same.
//
// Each of a square's eight and a hexagon's twelve is tried on the board, and kept only if it takes every light to a
// light like it, and every button to a button with the same effect and cost. So holes, locks, costs, a lopsided pattern
// or a picture as the goal each leave just the symmetries that they have.
#pragma once

#include <cstdint>
#include <vector>

#include "lightsout/puzzle.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

struct BoardSymmetry {
  enum class Kind { left_to_right, half_turn, other };

  Kind kind;
  /// Where each cell goes. Holes stay.
  std::vector<std::uint32_t> image;
};

/// The most memory that finding them takes.
inline constexpr double symmetry_bytes_per_cell = 80;

/// With the identity, which is left out, they form a group. On a thin board some may leave every light where it is.
std::vector<BoardSymmetry> symmetries_of(const Rules& rules, const Goal& goal, Watch& watch);

}  // namespace lightsout
