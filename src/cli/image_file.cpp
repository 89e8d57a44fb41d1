#include "cli/image_file.hpp"

// clang-format off
#include <cstdio>  // jpeglib.h needs FILE
#include <jpeglib.h>
#include <jerror.h>
#include <png.h>
// clang-format on

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <exception>
#include <memory>
#include <vector>

#include "formats/record.hpp"
#include "messages/running.hpp"
#include "messages/screenshots.hpp"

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

// With two states a pixel is a bit, and the first is the lowest of its byte, as in a Grid.
void fill_row(const Grid& grid, std::size_t row, std::size_t scale, std::vector<png_byte>& pixels) {
  if (grid.states() == 2 && scale == 1) {
    std::memcpy(pixels.data(), grid.words(row).data(), pixels.size());
    return;
  }
  std::fill(pixels.begin(), pixels.end(), 0);
  for (std::size_t column = 0; column < grid.columns(); ++column) {
    const int state = grid.at(row, column);
    const auto grey = static_cast<png_byte>(io::grey_of_presses(state, grid.states()));
    for (std::size_t pixel = column * scale; pixel < (column + 1) * scale; ++pixel) {
      if (grid.states() == 2) {
        pixels[pixel / 8] |= static_cast<png_byte>(state << pixel % 8);
      } else {
        pixels[pixel] = grey;
      }
    }
  }
}

// libpng reports a failure by a long jump to here, so this function owns nothing.
bool encode(png_structp png, png_infop info, const Grid& grid, std::size_t scale, std::vector<png_byte>& pixels) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, grid.columns() * scale, grid.rows() * scale, grid.states() == 2 ? 1 : 8, PNG_COLOR_TYPE_GRAY,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_compression_level(png, 1);  // presses look like noise, and a longer search gains little
  png_write_info(png, info);
  if (grid.states() == 2) {
    png_set_invert_mono(png);
    png_set_packswap(png);
  }
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    fill_row(grid, row, scale, pixels);
    for (std::size_t copy = 0; copy < scale; ++copy) png_write_row(png, pixels.data());
  }
  png_write_end(png, nullptr);
  return true;
}

}  // namespace

void write_png(io::Sink& sink, const Grid& grid, std::size_t scale) {
  const std::size_t width = grid.columns() * scale;
  std::vector<png_byte> pixels(grid.states() == 2 ? (width + 7) / 8 : width);
  Destination destination{sink};
  const auto on_error = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr);
  png_infop info = png != nullptr ? png_create_info_struct(png) : nullptr;
  if (info != nullptr) png_set_write_fn(png, &destination, on_data, [](png_structp /*png*/) {});
  const bool encoded = info != nullptr && encode(png, info, grid, scale, pixels);
  png_destroy_write_struct(&png, &info);
  if (destination.failure) std::rethrow_exception(destination.failure);
  if (!encoded) throw Refusal(say::png_not_encoded);
}

void write_png(io::Sink& sink, const io::DecodedImage& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGBA;
  png.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgba.data(), 0, nullptr) == 0)
    throw Refusal(say::png_not_encoded);
  sink << std::string_view(bytes).substr(0, size);
}

namespace {

// EXIF data starts with its byte order and the place of a table of 12-byte entries. Tag 0x112 is the orientation, from
// 1, which is upright, to 8. Anything that cannot be read counts as upright, as it does in a viewer.
int orientation_in(std::string_view exif) {
  const auto number = [&](std::size_t at, std::size_t bytes) {
    std::size_t value = 0;
    for (std::size_t byte = 0; byte < bytes && at + bytes <= exif.size(); ++byte) {
      value = value << 8 | static_cast<std::uint8_t>(exif[at + (exif[0] == 'M' ? byte : bytes - 1 - byte)]);
    }
    return value;
  };
  const std::size_t table = number(4, 4);
  for (std::size_t entry = table + 2; entry < table + 2 + 12 * number(table, 2); entry += 12) {
    if (number(entry, 2) == 0x112 && number(entry + 8, 2) <= 8) return static_cast<int>(number(entry + 8, 2));
  }
  return 1;
}

io::DecodedImage turned_upright(io::DecodedImage stored, int orientation, std::uint64_t max_memory) {
  if (orientation <= 1) return stored;
  io::require_screenshot_memory(2 * static_cast<double>(stored.rgba.size()), max_memory);
  const bool exchanged = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  io::DecodedImage shown{exchanged ? stored.height : stored.width, exchanged ? stored.width : stored.height,
                         std::vector<std::uint8_t>(stored.rgba.size())};
  for (std::size_t y = 0; y < stored.height; ++y) {
    for (std::size_t x = 0; x < stored.width; ++x) {
      const std::size_t across = from_right ? stored.width - 1 - x : x;
      const std::size_t down = from_bottom ? stored.height - 1 - y : y;
      std::memcpy(&shown.rgba[4 * (exchanged ? across * shown.width + down : down * shown.width + across)],
                  &stored.rgba[4 * (y * stored.width + x)], 4);
    }
  }
  return shown;
}

// `extra_bytes` is what the decoder itself holds for each pixel.
io::DecodedImage room_for_pixels(std::size_t width, std::size_t height, int extra_bytes, std::uint64_t max_memory) {
  io::check_screenshot_size(width, height);
  io::require_screenshot_memory(width * height * (4.0 + extra_bytes), max_memory);
  return {width, height, std::vector<std::uint8_t>(4 * width * height)};
}

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view file)
      : rest_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  io::DecodedImage decode(std::uint64_t max_memory) {
    guarded([&] {
      png_set_read_fn(png_, this, read);
      // Compressed text can unpack to gigabytes, and says nothing about the pixels.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER,
                                  reinterpret_cast<png_const_bytep>("zTXt\0iTXt\0tEXt\0iCCP"), 4);
      png_read_info(png_, info_);
    });
    io::DecodedImage image =
        room_for_pixels(png_get_image_width(png_, info_), png_get_image_height(png_, info_), 0, max_memory);
    guarded([&] {
      png_set_alpha_mode(png_, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      for (std::size_t row = 0; row < passes * image.height; ++row)
        png_read_row(png_, &image.rgba[4 * image.width * (row % image.height)], nullptr);
      if (!rest_.empty()) png_read_end(png_, info_);  // the orientation may follow the pixels
    });
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png_, info_, &size, &exif);
    return turned_upright(std::move(image), orientation_in({reinterpret_cast<const char*>(exif), size}), max_memory);
  }

 private:
  /// A failure jumps out of `calls`, so they must own nothing.
  template <class Calls>
  void guarded(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) == 0) return calls();
    throw Refusal(say::image_damaged, "PNG", reason_.data());
  }

  [[noreturn]] static void fail(png_structp png, png_const_charp reason) {
    auto& kept = static_cast<PngDecoder*>(png_get_error_ptr(png))->reason_;
    std::string_view(reason).copy(kept.data(), kept.size() - 1);
    png_longjmp(png, 1);
  }

  static void read(png_structp png, png_bytep bytes, png_size_t count) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), count));
  }

  std::string_view rest_;
  std::array<char, 200> reason_{};
  png_structp png_;
  png_infop info_;
};

// libjpeg reports a failure through a function that must not return, and an exception must not pass through C.
class JpegDecoder {
 public:
  JpegDecoder() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = warn;
    progress_.progress_monitor = limit_scans;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  io::DecodedImage decode(std::string_view file, std::uint64_t max_memory) {
    bool in_passes = false;
    guarded([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.progress = &progress_;
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
      in_passes = jpeg_has_multiple_scans(&jpeg_) != FALSE;
    });
    // An image in several passes is held as coefficients, of two bytes a channel, until the last.
    io::DecodedImage image = room_for_pixels(jpeg_.image_width, jpeg_.image_height, in_passes ? 6 : 0, max_memory);
    const bool in_inks = jpeg_.num_components == 4;
    guarded([&] {
      jpeg_.out_color_space = in_inks ? JCS_CMYK : JCS_EXT_RGBA;
      jpeg_start_decompress(&jpeg_);
      while (jpeg_.output_scanline < jpeg_.output_height) {
        JSAMPROW row = &image.rgba[4 * image.width * jpeg_.output_scanline];
        jpeg_read_scanlines(&jpeg_, &row, 1);
      }
    });
    if (in_inks) mix_inks(image);
    return turned_upright(std::move(image), orientation(), max_memory);
  }

 private:
  int orientation() const {
    constexpr std::string_view heading("Exif\0\0", 6);
    for (const jpeg_marker_struct* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(heading)) return orientation_in(data.substr(heading.size()));
    }
    return 1;
  }

  // Files with Adobe's marker, which is nearly all, store the paper that each ink leaves bare.
  void mix_inks(io::DecodedImage& image) const {
    const auto bare = [&](std::uint8_t ink) { return jpeg_.saw_Adobe_marker != FALSE ? ink : 255 - ink; };
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
      for (std::size_t ink = at; ink < at + 3; ++ink)
        image.rgba[ink] = bare(image.rgba[ink]) * bare(image.rgba[at + 3]) / 255;
      image.rgba[at + 3] = 255;
    }
  }

  /// A failure jumps out of `calls`, so they must own nothing.
  template <class Calls>
  void guarded(const Calls& calls) {
    if (setjmp(escape_) == 0) return calls();
    char reason[JMSG_LENGTH_MAX];
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), reason);
    throw Refusal(say::image_damaged, "JPEG", static_cast<const char*>(reason));
  }

  [[noreturn]] static void fail(j_common_ptr jpeg) {
    std::longjmp(static_cast<JpegDecoder*>(jpeg->client_data)->escape_, 1);
  }

  // libjpeg only warns of missing data, and fills in grey, which could pass for unlit cells.
  static void warn(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) fail(jpeg);
  }

  // A scan of a few bytes can cost a pass over the whole image. Encoders write about ten.
  static void limit_scans(j_common_ptr jpeg) {
    constexpr int most_scans = 64;
    if (static_cast<JpegDecoder*>(jpeg->client_data)->jpeg_.input_scan_number <= most_scans) return;
    jpeg->err->msg_code = JERR_BAD_SCAN_SCRIPT;
    jpeg->err->msg_parm.i[0] = most_scans + 1;
    fail(jpeg);
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
};

}  // namespace

io::DecodedImage decode_image(std::string_view file, std::uint64_t max_memory) {
  return file.starts_with("\x89PNG") ? PngDecoder(file).decode(max_memory) : JpegDecoder().decode(file, max_memory);
}

}  // namespace lightsout::cli
