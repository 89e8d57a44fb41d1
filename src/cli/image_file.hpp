// PNG and JPEG files, through libpng and libjpeg.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/sink.hpp"
#include "lightsout/grid.hpp"
#include "screenshot/screenshot.hpp"

namespace lightsout::cli {

/// A square of `scale` pixels a side for each cell: white for 0, black for the highest state, and even steps of grey
/// between. Throws Error.
void write_png(io::Sink& sink, const Grid& grid, std::size_t scale);

void write_png(io::Sink& sink, const io::DecodedImage& image);

// Decodes PNG and JPEG, and turns them as their EXIF tag says, as a viewer does. Only the program links their
// libraries, and it lends this to the Reader.

/// `file` starts as a PNG or a JPEG does. Throws Refusal if it is damaged. One with too many pixels, or that needs more
/// than `max_memory` bytes, is refused from its header alone.
io::DecodedImage decode_image(std::string_view file, std::uint64_t max_memory);

}  // namespace lightsout::cli
