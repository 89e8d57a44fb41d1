#include "reduce/reduction.hpp"

#include "model/rules.hpp"
#include "reduce/classic.hpp"
#include "reduce/general.hpp"

namespace lightsout {

std::unique_ptr<Reduction> reduce(const Rules& rules, Watch& watch) {
  return is_classic(rules) ? reduce_classic(rules.rows, rules.columns, watch) : reduce_general(rules, watch);
}

Layout grid_layout(std::size_t rows, std::size_t columns) {
  Layout layout;
  layout.class_of = [columns](std::uint32_t button) {
    return static_cast<std::uint8_t>(button / columns % 2 * 2 + button % columns % 2);
  };
  for (unsigned moves = 1; moves < (rows == columns ? 8 : 4); ++moves) {
    layout.symmetries.emplace_back([rows, columns, moves](std::uint32_t button) {
      const std::size_t row = (moves & 1) != 0 ? rows - 1 - button / columns : button / columns;
      const std::size_t column = (moves & 2) != 0 ? columns - 1 - button % columns : button % columns;
      return static_cast<std::uint32_t>((moves & 4) != 0 ? column * columns + row : row * columns + column);
    });
  }
  return layout;
}

void write_rows(const Grid& grid, const RowSink& sink) {
  for (std::size_t row = 0; row < grid.rows(); ++row) sink(grid.words(row));
}

}  // namespace lightsout
