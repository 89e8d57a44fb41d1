#include "formats/cell_arrays.hpp"

#include <algorithm>

#include "simd/kernels.hpp"

namespace lightsout::io {
namespace {

template <class Number>
Grid grid_of_any_states(const Number* cells, std::size_t rows, std::size_t columns) {
  Number highest = 1;
  for (std::size_t cell = 0; cell < rows * columns; ++cell) highest = std::max(highest, cells[cell]);
  Grid grid(rows, columns, highest + 1);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) grid.set(row, column, *cells++);
  }
  return grid;
}

template <class Number>
void write_presses_of_any_states(const Grid& presses, bool both_ways, Number* cells) {
  for (std::size_t row = 0; row < presses.rows(); ++row) {
    for (std::size_t column = 0; column < presses.columns(); ++column) {
      const int times = presses.at(row, column);
      *cells++ = static_cast<Number>(both_ways && times > presses.states() / 2 ? times - presses.states() : times);
    }
  }
}

}  // namespace

Grid grid_of(const std::uint8_t* cells, std::size_t rows, std::size_t columns) {
  Grid grid(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    if (!kernels().pack_bits(cells + row * columns, columns, grid.words(row).data()))
      return grid_of_any_states(cells, rows, columns);
  }
  return grid;
}

Grid grid_of(const std::int32_t* cells, std::size_t rows, std::size_t columns) {
  return grid_of_any_states(cells, rows, columns);
}

void write_presses(const Grid& presses, bool both_ways, std::int8_t* cells) {
  if (presses.states() != 2) return write_presses_of_any_states(presses, both_ways, cells);
  for (std::size_t row = 0; row < presses.rows(); ++row, cells += presses.columns())
    kernels().unpack_bits(presses.words(row).data(), presses.columns(), reinterpret_cast<std::uint8_t*>(cells));
}

void write_presses(const Grid& presses, bool both_ways, std::int64_t* cells) {
  write_presses_of_any_states(presses, both_ways, cells);
}

}  // namespace lightsout::io
