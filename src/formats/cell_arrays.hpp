// Arrays of numbers, such as NumPy's, to grids and back, with no text between.
#pragma once

#include <cstdint>

#include "lightsout/grid.hpp"

namespace lightsout::io {

/// Cells row by row, none of them negative. The grid has just enough states to hold them.
Grid grid_of(const std::uint8_t* cells, std::size_t rows, std::size_t columns);
Grid grid_of(const std::int32_t* cells, std::size_t rows, std::size_t columns);

/// Writes the presses row by row. With `both_ways` they are signed, as Result::presses describes.
void write_presses(const Grid& presses, bool both_ways, std::int8_t* cells);
void write_presses(const Grid& presses, bool both_ways, std::int64_t* cells);

}  // namespace lightsout::io
