// The file of --output, whose ending gives its format.
#pragma once

#include <string>

#include "formats/record.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::cli {

class PressFile {
 public:
  /// Throws Error for an unknown ending, or a place that cannot be written.
  explicit PressFile(std::string path);

  /// Throws Error if the format cannot hold the presses of this puzzle.
  void check(const Rules& rules) const;
  /// `result` must hold a solution. Throws Error, and then leaves an existing file as it was.
  void write(const io::Record& record, const Result& result) const;

 private:
  std::string path_;
  std::string ending_;
};

}  // namespace lightsout::cli
