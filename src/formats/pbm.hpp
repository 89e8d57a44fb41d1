// Portable bitmaps: one pixel a cell, with black for 1.
#pragma once

#include "io/sink.hpp"
#include "lightsout/grid.hpp"

namespace lightsout::io {

/// Writes P4, a row at a time.
class PbmWriter {
 public:
  PbmWriter(Sink& sink, std::size_t rows, std::size_t columns);
  void add(std::span<const Grid::Word> row);

 private:
  Sink& sink_;
  std::size_t rows_left_;
  std::size_t row_bytes_;
  std::string piece_;
  std::size_t filled_ = 0;
};

/// Writes a two-state grid as P4.
void write_pbm(Sink& sink, const Grid& grid);

}  // namespace lightsout::io
