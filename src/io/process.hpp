// Runs another program on a given input, within limits: process.cpp for POSIX, and process_windows.cpp.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lightsout::io {

struct ProcessLimits {
  double seconds = 0;
  /// For standard output. Standard error has no limit, but only this much of it is kept.
  std::size_t output_bytes = 0;
  /// For the program and all that it starts, together: resident memory, or on Windows committed memory.
  std::uint64_t memory_bytes = UINT64_MAX;
  const std::atomic<bool>* cancel = nullptr;
};

struct ProcessRun {
  enum class End { exited, crashed, too_slow, too_much_output, too_much_memory, cancelled };

  End end = End::exited;
  int exit_status = 0;
  /// The system's name for what ended it, such as `Segmentation fault`.
  std::string crash{};
  std::string output{};
  std::string errors{};
};

/// Runs words[0] with no shell, looking on the PATH if it names no folder. When this returns, the program and whatever
/// it started have been ended. Throws std::system_error if it cannot be started.
ProcessRun run_process(const std::vector<std::string>& words, std::string_view input, const ProcessLimits& limits);

}  // namespace lightsout::io
