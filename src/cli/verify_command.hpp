// The verify command, and the files of presses that it reads.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "formats/pbm.hpp"
#include "formats/record.hpp"
#include "io/atomic_file.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::cli {

// The file of --output, whose ending gives its format.

class PressFile {
 public:
  /// `scale` is that of --scale. Throws Error for an unknown ending, or a place that cannot be written.
  PressFile(std::string path, std::optional<std::uint64_t> scale);

  const std::string& path() const { return path_; }

  /// Throws Error if the format cannot hold the presses of this puzzle. Where it can take them as they come, sets
  /// `options.press_rows`.
  void prepare(const Rules& rules, Options& options);
  /// `result` must hold a solution. Throws Error, or Interrupted if Ctrl-C comes meanwhile, and then leaves an existing
  /// file as it was.
  void write(const io::Record& record, const Result& result);

 private:
  std::string path_;
  std::string ending_;
  std::size_t scale_;
  std::optional<io::AtomicFile> file_;
  bool interruptible_ = false;
  io::Sink sink_;
  std::optional<io::PbmWriter> pbm_;
};

}  // namespace lightsout::cli
