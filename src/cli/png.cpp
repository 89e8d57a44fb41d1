#include "cli/png.hpp"

#include <png.h>

#include <csetjmp>
#include <exception>
#include <vector>

#include "lightsout/error.hpp"
#include "simd/kernels.hpp"

namespace lightsout::cli {

namespace {

// An exception must not pass through libpng, so one from the sink is held here until libpng has been left.
struct Destination {
  io::Sink& sink;
  std::exception_ptr failure{};
};

void on_data(png_structp png, png_bytep bytes, png_size_t count) {
  auto& destination = *static_cast<Destination*>(png_get_io_ptr(png));
  try {
    destination.sink << std::string_view(reinterpret_cast<const char*>(bytes), count);
    return;
  } catch (...) {
    destination.failure = std::current_exception();
  }
  png_longjmp(png, 1);
}

void fill_row(const Grid& grid, std::size_t row, std::vector<png_byte>& pixels) {
  if (grid.states() == 2) return kernels().copy_mirrored(grid.words(row).data(), pixels.data(), pixels.size());
  for (std::size_t column = 0; column < grid.columns(); ++column) {
    pixels[column] = static_cast<png_byte>(255 - 255 * grid.at(row, column) / (grid.states() - 1));
  }
}

// libpng reports a failure by a long jump to here, so this function owns nothing.
bool encode(png_structp png, png_infop info, const Grid& grid, std::vector<png_byte>& pixels) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, grid.columns(), grid.rows(), grid.states() == 2 ? 1 : 8, PNG_COLOR_TYPE_GRAY,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_compression_level(png, 1);  // presses look like noise, and a longer search gains little
  png_write_info(png, info);
  if (grid.states() == 2) png_set_invert_mono(png);
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    fill_row(grid, row, pixels);
    png_write_row(png, pixels.data());
  }
  png_write_end(png, nullptr);
  return true;
}

}  // namespace

void write_png(io::Sink& sink, const Grid& grid) {
  std::vector<png_byte> pixels(grid.states() == 2 ? (grid.columns() + 7) / 8 : grid.columns());
  Destination destination{sink};
  const auto on_error = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr);
  png_infop info = png != nullptr ? png_create_info_struct(png) : nullptr;
  if (info != nullptr) png_set_write_fn(png, &destination, on_data, [](png_structp /*png*/) {});
  const bool encoded = info != nullptr && encode(png, info, grid, pixels);
  png_destroy_write_struct(&png, &info);
  if (destination.failure) std::rethrow_exception(destination.failure);
  if (!encoded) throw Error("the PNG could not be encoded");
}

}  // namespace lightsout::cli
