// Output that is gathered in memory and, where there is somewhere to send it, passed on in large pieces.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace lightsout::io {

class Sink {
 public:
  /// Keeps everything, for take().
  Sink() = default;
  /// `drain` may throw. Call flush() at the end.
  explicit Sink(std::function<void(std::string_view)> drain) : drain_(std::move(drain)) {}

  Sink& operator<<(std::string_view text) {
    if (text.size() >= piece_bytes && drain_) {
      flush();
      drain_(text);
      return *this;
    }
    std::char_traits<char>::copy(room_for(text.size()), text.data(), text.size());
    used_ += text.size();
    return *this;
  }

  Sink& operator<<(char letter) {
    *room_for(1) = letter;
    ++used_;
    return *this;
  }

  template <std::integral Number>
  Sink& operator<<(Number number) {
    constexpr std::size_t most_digits = 24;
    char* const digits = room_for(most_digits);
    used_ += std::to_chars(digits, digits + most_digits, number).ptr - digits;
    return *this;
  }

  void flush() {
    // It is emptied first, so that a piece whose write fails is not sent again.
    if (drain_ && used_ != 0) drain_({buffer_.data(), std::exchange(used_, 0)});
  }

  std::string take() {
    buffer_.resize(std::exchange(used_, 0));
    return std::exchange(buffer_, {});
  }

 private:
  static constexpr std::size_t piece_bytes = std::size_t{64} << 10;

  // Most writes are a few bytes, and a call to std::string::append costs more than copying them. So the buffer is kept
  // a little longer than its text, and written in place.
  char* room_for(std::size_t bytes) {
    if (used_ + bytes > buffer_.size()) make_room(bytes);
    return buffer_.data() + used_;
  }

  void make_room(std::size_t bytes) {
    if (used_ >= piece_bytes) flush();
    if (used_ + bytes > buffer_.size()) buffer_.resize(used_ + bytes + 256);
  }

  std::string buffer_;
  std::size_t used_ = 0;
  std::function<void(std::string_view)> drain_;
};

}  // namespace lightsout::io
