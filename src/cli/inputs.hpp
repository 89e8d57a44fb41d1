// The puzzles of one run: those that the options give, or else those of each file in turn.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/puzzles.hpp"
#include "cli/console.hpp"

namespace lightsout::cli {

class Inputs : public io::Puzzles {
 public:
  /// No file means standard input. Make it once all options have been read: it throws Error for any other, and if
  /// there are files as well as --board or --fill.
  Inputs(const io::Request& request, std::vector<std::string> files, Console& console);

  /// As Puzzles::for_each, and reports each failure on the console. `failed` writes the puzzle's place in the output.
  void run(const Step& work, const Step& failed);
  /// The `failed` of a command that writes JSON lines.
  Step error_lines();

  /// Throws Error if writing `path`, the value of this option, would replace one of the files.
  void protect_from(std::string_view option, const std::string& path) const;

  /// After Ctrl-C, it reports Outcome::unproven in place of the next puzzle and
  /// returns false.
  bool next(io::Record& record) override;

 private:
  const io::PuzzleOptions& options_;
  std::vector<std::string> files_;
  std::optional<std::string> rules_file_;
  Console& console_;
  std::size_t next_file_ = 0;
  std::optional<io::Reader> reader_;
};

}  // namespace lightsout::cli
