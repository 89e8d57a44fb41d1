// Slow, plain solvers to check against. They use nothing of the library but its value types.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lightsout/solver.hpp"

namespace oracle {

using Cells = std::vector<int>;

/// Row by row.
Cells cells(const lightsout::Grid& grid);
lightsout::Grid grid(const Cells& cells, std::size_t rows, std::size_t columns, int states);

/// For each button, holes included, how far a press moves each light.
std::vector<Cells> effects(const lightsout::Rules& rules);
/// With 0 at holes.
Cells pressed(const lightsout::Rules& rules, const Cells& board, const Cells& presses);
std::vector<Cells> goals(const lightsout::Puzzle& puzzle);

/// The fewest presses from the start to every board, numbered in base K with the first cell lowest; -1 if there is no
/// way.
std::vector<int> breadth_first(const lightsout::Rules& rules, const Cells& start);
std::size_t number(const Cells& board, int states);

struct Best {
  Cells presses;
  std::uint64_t count;
  int goal;
  std::uint64_t solutions;
};
/// Tries every set of presses, in lexicographic order.
std::optional<Best> exhaustive(const lightsout::Puzzle& puzzle);
/// Two states and one goal: Gaussian elimination on the full matrix, then every solution.
std::optional<Best> eliminate(const lightsout::Puzzle& puzzle);

/// Whether the result's presses reach a goal in `count` presses, or its witnesses prove that none do.
bool holds(const lightsout::Puzzle& puzzle, const lightsout::Result& result);

}  // namespace oracle
