// Packs rows of cells into a board and its holes as they arrive, so that no size is allocated before its data is there.
#pragma once

#include <cstdint>
#include <span>

#include "formats/symbols.hpp"
#include "lightsout/grid.hpp"

namespace lightsout::io {

class BoardRows {
 public:
  /// Empties both grids, and keeps the board's memory if it can. `holes` stays empty until a hole comes.
  BoardRows(Grid& board, Grid& holes, int states, std::uint64_t memory_limit);

  std::size_t rows() const { return rows_; }
  /// Throws Error if the row is not as long as the first, or the board no longer fits the memory limit.
  void add(std::span<const Cell> cells);
  /// Call it after the last row.
  void finish();

 private:
  void add_hole(std::size_t column);

  Grid& board_;
  Grid& holes_;
  int states_;
  std::uint64_t memory_limit_;
  std::size_t rows_ = 0;
};

/// The same cells under another number of states. Throws Error if one is too high.
Grid with_states(const Grid& grid, int states);

}  // namespace lightsout::io
