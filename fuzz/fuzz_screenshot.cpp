// Pixels. Each byte of the input is a grey square, so that small inputs make grids.
#include <vector>

#include "checks.hpp"
#include "lightsout/error.hpp"
#include "screenshot/screenshot.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lightsout;
  const fuzz::Input input(data, size);
  const std::size_t across = 1 + input.choice % 8;
  const std::size_t scale = 1 + input.choice / 8 % 8;
  const std::size_t width = across * scale;
  const std::size_t height = std::min<std::size_t>(input.text.size() / across, 8) * scale;
  std::vector<std::uint8_t> rgba(4 * width * height, 255);
  for (std::size_t pixel = 0; pixel < width * height; ++pixel) {
    std::fill_n(&rgba[4 * pixel], 3, input.text[pixel / width / scale * across + pixel % width / scale]);
  }
  io::ScreenshotHints hints{.states = input.choice >= 128 ? 3 : 2};
  if (input.choice / 64 % 2 != 0) hints.size = {2, across};
  try {
    io::read_screenshot({width, height, rgba}, hints);
  } catch (const Error& error) {
    fuzz::check_message(error.what());
  }
  return 0;
}
