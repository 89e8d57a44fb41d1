#include "cli/press_file.hpp"

#include <algorithm>
#include <utility>

#include "cli/atomic_file.hpp"
#include "cli/png.hpp"
#include "formats/pbm.hpp"
#include "formats/svg.hpp"
#include "formats/text_writer.hpp"
#include "formats/unicode.hpp"
#include "model/rules.hpp"

namespace lightsout::cli {

PressFile::PressFile(std::string path) : path_(std::move(path)) {
  for (const char letter : path_.substr(std::min(path_.size(), path_.rfind('.')))) {
    ending_ += static_cast<char>(io::lower_case(letter));
  }
  if (ending_ != ".txt" && ending_ != ".pbm" && ending_ != ".png" && ending_ != ".svg") {
    throw Error("--output takes a file that ends in .txt, .pbm, .png or .svg, not " + io::quote(path_));
  }
  AtomicFile::check_writable(path_);
}

void PressFile::check(const Rules& rules) const {
  if (ending_ == ".pbm" && rules.states != 2) {
    throw Error("a PBM holds only two states; give --output a .txt, .png or .svg file");
  }
  if (ending_ == ".svg" && std::max(cell_count(rules), button_count(rules)) > io::max_drawn_cells) {
    throw Error("this is past the limit of 1,000,000 cells for a drawing; give --output a .png, .pbm or .txt file");
  }
}

void PressFile::write(const io::Record& record, const Result& result) const {
  AtomicFile file(path_);
  io::Sink sink([&](std::string_view bytes) { file.write(bytes); });
  if (ending_ == ".txt") {
    io::write_rows(sink, result.presses);
  } else if (ending_ == ".pbm") {
    io::write_pbm(sink, result.presses);
  } else if (ending_ == ".png") {
    write_png(sink, result.presses);
  } else {
    io::write_svg(sink, record, result);
  }
  sink.flush();
  file.commit();
}

}  // namespace lightsout::cli
