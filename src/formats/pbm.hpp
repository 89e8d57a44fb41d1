// Portable bitmaps: one pixel a cell, with black for 1.
#pragma once

#include <cstddef>

#include "formats/sink.hpp"
#include "lightsout/grid.hpp"

namespace lightsout::io {

/// Writes a two-state grid as P4.
void write_pbm(Sink& sink, const Grid& grid);

/// Copies bytes and reverses the bits of each: images put the first pixel in the highest bit, and Grid in the lowest.
void copy_mirrored(const void* from, void* to, std::size_t bytes);

}  // namespace lightsout::io
