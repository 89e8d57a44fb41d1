// A file that appears whole or not at all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/system.hpp"
#include "messages/message.hpp"

namespace lightsout::io {

/// Writes beside `path`, and renames on commit(). Anything but a regular file, such as a pipe, is written in place.
/// A symbolic link is followed, even to a file that is not there yet. Every failure throws Error.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  /// Without a commit, removes what was written.
  ~AtomicFile();

  /// Throws now if the file plainly cannot be made, so that no long search is wasted.
  static void check_writable(const std::string& path);

  void write(std::string_view bytes);
  /// As the last write, for a head that only the end could tell. A pipe cannot take it.
  void write_over_start(std::string_view bytes);
  void commit();
  /// The same, so that a loss of power too leaves the old file or the new one. It waits for the disk.
  void commit_durably();

 private:
  std::string name_;
  std::string target_;
  std::string temporary_;
  std::optional<RemovedOnSignal> guard_;
  File file_;
};

/// Keeps other runs from using a file while this lives. The lock is on a hidden file beside it, since saving replaces
/// the file itself. The system releases it however the process ends.
class FileLock {
 public:
  /// Throws Error with `in_use` if another process holds the lock, or if the hidden file cannot be made.
  FileLock(const std::string& path, const Message& in_use);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::string lock_path_;
  File file_;
  std::optional<RemovedOnSignal> guard_;
};

/// Whether writing to `path` would replace `other`, by any spelling or link. `other` may be `-`, for standard input.
bool would_replace(const std::string& path, const std::string& other);

}  // namespace lightsout::io
