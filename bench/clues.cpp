// lightsout_clues WIDTH HEIGHT STATES < RGBA: a line for each board that the reader tries in a picture, for the fitting
// of its weights. A line has the board's columns, the look of each cell as one word, and the clues in the order of the
// table.
#include <cstdio>
#include <iostream>
#include <string>

#include "screenshot/finder.hpp"
#include "screenshot/perspective.hpp"
#include "screenshot/weights.hpp"

int main(int argc, char** argv) {
  using namespace lightsout::io;
  using namespace lightsout::io::screenshot;
  if (argc != 4) return 2;
  DecodedImage image{std::stoul(argv[1]), std::stoul(argv[2])};
  image.rgba.resize(4 * image.width * image.height);
  if (std::fread(image.rgba.data(), 1, image.rgba.size(), stdin) != image.rgba.size()) return 2;
  const auto pixels = [&] { return Pixels{image.width, image.height, image.rgba}; };
  const auto whole = [&] {
    return PixelBox{0, 0, static_cast<double>(image.width), static_cast<double>(image.height)};
  };
  if (const Lines lines(pixels(), whole()); !lines.upright())
    image = straighten(pixels(), lines.extent(), photo_pixels).image;

  const Canvas canvas(pixels(), whole(), canvas_pixels);
  const EdgesByAxis edges{Edges(canvas, 0), Edges(canvas, 1)};
  const Finding found = find_board(canvas, edges, std::nullopt, std::stoi(argv[3])).value_or(Finding());
  for (const Rating& rating : found.tried) {
    std::cout << rating.layout.block.side(0) << ' ';
    for (const int look : rating.looks.of) std::cout << look;
    for (const ClueWeight& entry : clue_weights) std::cout << ' ' << rating.clues.*entry.clue;
    std::cout << '\n';
  }
  return 0;
}
