// One puzzle of the input, or the reason why it could not be read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lightsout/puzzle.hpp"

namespace lightsout::io {

struct Record {
  /// From 1, across the run.
  std::uint64_t index = 0;
  /// Empty for standard input, text in memory and boards given by options.
  std::string file{};
  /// Where the board starts, or where the fault is. 0 for none.
  std::uint64_t line = 0;
  std::string name{};
  std::optional<std::uint64_t> par{};
  /// The puzzle came as a list of `lights`. Its board is one row, which JSON shows as a plain list.
  bool flat = false;
  /// Valid, unless there is an error.
  Puzzle puzzle{};
  /// The whole message, with file and line, and safe to print.
  std::string error{};

  bool failed() const { return !error.empty(); }
  /// Sets `error` to the place and the cause.
  void fail(std::string_view cause);
  /// `pack.txt:7`, `pack.txt`, `line 7` or nothing. Safe to print.
  std::string place() const;
};

/// The cause to give for std::bad_alloc.
inline constexpr std::string_view out_of_memory =
    "out of memory: this needs more than the memory limit of the process (see ulimit -v and --max-memory)";

}  // namespace lightsout::io
