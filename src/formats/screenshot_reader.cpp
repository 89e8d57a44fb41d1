// A screenshot as a puzzle.
#include <utility>

#include "formats/format_reader.hpp"
#include "messages/file_input.hpp"

namespace lightsout::io {
namespace {

class ImageFileReader : public FormatReader {
 public:
  ImageFileReader(Source& source, const PuzzleBuilder& builder) : source_(source), builder_(builder) {}

  bool next(Record& record) override {
    if (std::exchange(done_, true)) return false;
    const PuzzleOptions& options = builder_.options();
    if (options.decode_image == nullptr) throw Refusal(say::image_needs_decoder);
    while (source_.read_more()) {
    }
    const auto image = std::make_shared<const DecodedImage>(options.decode_image(source_.window(), options.max_memory));
    read_pixels({image->width, image->height, image->rgba}, builder_, record);
    record.picture = image;
    return true;
  }

 private:
  Source& source_;
  const PuzzleBuilder& builder_;
  bool done_ = false;
};

}  // namespace

void read_pixels(const Pixels& pixels, const PuzzleBuilder& builder, Record& record) {
  const PuzzleOptions& options = builder.options();
  ScreenshotHints hints{.crop = options.crop,
                        .corners = options.corners,
                        .colours = options.colours,
                        .states = builder.states(),
                        .invert = options.invert};
  if (options.size) hints.size = {options.size->rows, options.size->columns};
  if (!hints.colours && options.rules.preset == "2000" && hints.states == 3) {
    hints.colours = {{*look_colour("grey"), *look_colour("red"), *look_colour("green")}, std::nullopt, true};
  }
  ScreenshotBoard found = read_screenshot(pixels, hints);
  record.puzzle.board = std::move(found.board);
  record.puzzle.rules.holes = std::move(found.holes);
  record.found_at = found.corners;
  builder.finish(record);
}

std::unique_ptr<FormatReader> screenshot_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<ImageFileReader>(source, builder);
}

}  // namespace lightsout::io
