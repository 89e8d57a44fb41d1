// Boards that are built from rows of cells, or from arrays.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "formats/cells.hpp"
#include "lightsout/grid.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout::io {

// Packs rows of cells into a board and its holes as they arrive, so that no size is allocated before its data is there.

class BoardRows {
 public:
  /// Empties both grids, and keeps the board's memory if it can. `holes` stays empty until a hole comes. With
  /// `hexagon`, the rows may be those of a centred hexagon, and finish() says there whether they were.
  BoardRows(Grid& board, Grid& holes, int states, std::uint64_t memory_limit, bool* hexagon = nullptr);

  std::size_t rows() const { return rows_ + held_.size(); }
  /// Throws Refusal if the row does not fit those before it, or the board no longer fits the memory limit.
  void add(std::span<const Cell> cells);
  /// Call it after the last row.
  void finish();

 private:
  void hold(std::span<const Cell> cells);
  void pack(std::span<const Cell> cells);
  void add_hole(std::size_t column);

  Grid& board_;
  Grid& holes_;
  int states_;
  std::uint64_t memory_limit_;
  bool* hexagon_;
  std::size_t rows_ = 0;
  std::vector<std::vector<Cell>> held_;  // a hexagon's rows, whose places depend on the widest
};

/// For rows of these widths that grow by one and then shrink by one, the holes that go before each (see
/// Record::hexagon). For 2 3 2, that is 1 0 0.
std::optional<std::vector<std::size_t>> hexagon_indents(std::span<const std::size_t> widths);

/// The same cells under another number of states. Throws Refusal if one is too high.
Grid with_states(const Grid& grid, int states);

// Boards and presses as plain arrays with a number for each cell, row by row, as NumPy holds them.

/// From uint8_t or int32_t, none negative. It has as few states as hold them all.
template <class Number>
Grid grid_of(const Number* cells, std::size_t rows, std::size_t columns);

/// To int8_t or int64_t, with their signs.
template <class Number>
void write_presses(const Grid& presses, Direction direction, Number* cells);

}  // namespace lightsout::io
