// All that the program and the libraries ask of the operating system, beyond what the standard library gives and
// running a process. A port to another system writes this once more.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lightsout::io {

enum class Stream { input, output, errors };

/// An open file. A failure is returned as its errno, with 0 for none, so that the caller can word it.
class File {
 public:
  File() = default;
  /// It stays open when this is destroyed.
  explicit File(Stream stream);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  enum class Use {
    read,
    write,   ///< to what is there, such as a pipe
    create,  ///< EEXIST if it is there
    lock,    ///< made if need be, and held for this process alone; EWOULDBLOCK if another holds it
  };
  /// Paths are UTF-8. EINTR if a signal came while it waited.
  int open(const std::string& path, Use use);
  bool is_open() const { return handle_ >= 0; }
  bool is_terminal() const;

  /// Waits for at least one byte, and sets `count`; 0 is the end. EINTR if a signal came first.
  int read(char* place, std::size_t room, std::size_t& count) const;
  /// How many bytes are still to read, where that is known.
  std::optional<std::uint64_t> remaining() const;

  /// Writes all of `bytes`.
  int write(std::string_view bytes) const;
  /// Makes the next write go to the start.
  int rewind() const;
  /// Waits until what was written would survive a loss of power.
  int sync() const;
  int close();

 private:
  std::intptr_t handle_ = -1;
  bool owned_ = false;
};

/// Makes a rename in this folder survive a loss of power, as far as the file system can.
void sync_folder(const std::string& path);
/// 0 if the process may write to this file or folder, or else errno.
int write_access(const std::string& path);
/// Whether standard input is redirected from this file.
bool is_standard_input(const std::string& path);

/// While this lives, a signal that ends the process first removes the file. `path` must outlive it.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(const std::string& path);
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;
  ~RemovedOnSignal();

 private:
  std::atomic<const char*>* slot_ = nullptr;
};

/// Makes a closed pipe or a limit on file size fail the write. By default they end the process without a clean-up.
void fail_writes_without_signals();

/// From this call on, a first Ctrl-C, SIGTERM or SIGHUP sets stop_flag() and interrupts a waiting read. A second one
/// ends the process.
void catch_stop_signals();
std::atomic<bool>& stop_flag();
/// Sets it. The first cause is kept, for messages: `Ctrl-C`, `SIGTERM` and so on.
void request_stop(const char* cause);
const char* stop_cause();

/// Seconds since some fixed moment, to about a hundredth. Cheap enough to read after each small puzzle.
double coarse_seconds();

}  // namespace lightsout::io
