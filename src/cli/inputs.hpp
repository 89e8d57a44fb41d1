// The puzzles of one run: those that the options give, or else those of each file in turn.
#pragma once

#include <cstddef>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "formats/reader.hpp"

namespace lightsout::cli {

class Inputs {
 public:
  /// No file means standard input. Throws Error if there are files as well as --board or --fill.
  Inputs(const io::PuzzleOptions& options, std::vector<std::string> files, Console& console);

  /// As io::Reader::next; pass the same record each time. After Ctrl-C, it reports Outcome::unproven in place of the
  /// next puzzle and returns false. The caller reports failed records.
  bool next(io::Record& record);

 private:
  const io::PuzzleOptions& options_;
  std::vector<std::string> files_;
  Console& console_;
  std::size_t next_file_ = 0;
  std::optional<io::Reader> reader_;
};

/// Does `work` unless the record has failed, and makes an Error or a lack of memory the record's failure. A failure is
/// reported on the console and returns false; the caller then writes the puzzle's `error` line.
template <class Work>
bool attempt(io::Record& record, Console& console, Work&& work) {
  try {
    if (!record.failed()) work();
  } catch (const Error& error) {
    record.fail(error.what());
  } catch (const std::bad_alloc&) {
    record.fail(io::out_of_memory);
  }
  if (record.failed()) console.error(record.error);
  return !record.failed();
}

}  // namespace lightsout::cli
