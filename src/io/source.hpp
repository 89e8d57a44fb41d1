// Input: its bytes, read piece by piece, and its lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lightsout::io {

// The bytes of one input, through a window that holds only what has been looked at and not yet consumed.

class ByteStream;

/// UTF-16 and UTF-32 arrive as UTF-8, and a leading byte-order mark is dropped. A file that cannot be opened or read
/// throws Error from the call that needs its bytes.
class Source {
 public:
  /// `text` must outlive the Source.
  static Source from_text(std::string_view text);
  /// `-` is standard input. `before_read` runs before each call that may wait, and again after a signal; it may throw.
  static Source from_file(const std::string& path, std::function<void()> before_read = {});

  Source(Source&& other) noexcept;
  Source& operator=(Source&& other) noexcept;
  ~Source();

  /// The path; empty for standard input and for text.
  const std::string& name() const { return name_; }

  /// The bytes at hand. Valid until the next read_more().
  std::string_view window() const { return {next_, static_cast<std::size_t>(end_ - next_)}; }
  void consume(std::size_t bytes) { next_ += bytes; }
  /// Lengthens the window. False at the end of the input.
  bool read_more();
  /// Lengthens the window to `bytes`. False if the input ends first.
  bool need(std::size_t bytes) {
    while (static_cast<std::size_t>(end_ - next_) < bytes) {
      if (!read_more()) return false;
    }
    return true;
  }
  /// The byte `offset` ahead, or -1 past the end of the input.
  int peek(std::size_t offset = 0) { return need(offset + 1) ? static_cast<unsigned char>(next_[offset]) : -1; }

  /// The bytes of the white space at `offset`, or 0. Wide and invisible spaces count, as does DOS's end of a file.
  std::size_t space_length(std::size_t offset);

  /// How many bytes are not yet consumed, where that is known without reading them.
  std::optional<std::uint64_t> remaining() const;
  /// Makes read_more() refuse to hold more than a share of this many bytes.
  void limit_memory(std::uint64_t bytes) { memory_limit_ = bytes; }

 private:
  Source();

  std::string name_;
  std::unique_ptr<ByteStream> stream_;
  std::unique_ptr<char[]> buffer_;
  std::size_t capacity_ = 0;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t memory_limit_ = UINT64_MAX;
};

// The lines of a text, under any kind of line end.

class Lines {
 public:
  explicit Lines(Source& source) : source_(source) {}

  /// The next line, without its end or the space around it. Valid until the next call.
  std::optional<std::string_view> next();
  /// The same with its space, since tabs at its ends may stand for empty cells.
  std::optional<std::string_view> next_untrimmed();
  /// Of the line last returned, from 1.
  std::uint64_t number() const { return number_; }

 private:
  std::size_t end_length(std::size_t offset);

  Source& source_;
  std::uint64_t number_ = 0;
  std::size_t lone_returns_ = 0;  // carriage returns ahead that are known to have no line feed after them
};

/// Whether a line is a comment whatever the symbols are. The fence around a block pasted from Markdown counts as one.
inline bool is_comment(std::string_view line) { return line.starts_with("//") || line.starts_with("```"); }

/// Whether a line starts with `# `, or is `#` alone.
bool starts_with_hash(std::string_view line);

}  // namespace lightsout::io
