#pragma once

#include <cstdint>
#include <span>

#include "lightsout/error.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout {

struct Replay {
  /// The board after the presses.
  Grid board{};
  std::uint64_t count = 0;
  bool reached_goal = false;
};

/// Makes the presses, by code that shares no logic with the solver. Throws Error if they have the wrong shape or
/// states, or press a hole.
Replay replay(const Puzzle& puzzle, const Grid& presses);

/// Whether `witnesses`, in the form of Result::witnesses, prove that the goal is out of reach. Throws Error if one has
/// the wrong shape or states.
bool proves_unsolvable(const Puzzle& puzzle, std::span<const Grid> witnesses);

}  // namespace lightsout
