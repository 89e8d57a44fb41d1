#include "io/source.hpp"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <locale>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "io/system.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

// Reads a file or a string from start to end, and turns UTF-16 and UTF-32 into UTF-8 on the way. Only a byte-order
// mark says that it is either.

class ByteStream {
 public:
  explicit ByteStream(std::string_view text) : text_(text), remaining_(text.size()) {}
  /// `-` is standard input. The file is opened by the first read.
  ByteStream(std::string path, std::function<void()> before_read);
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;

  /// Fills some of `place`, which has room for at least 16 bytes. Returns 0 at the end. Throws Error.
  std::size_t read(char* place, std::size_t room);
  /// How many bytes read() has yet to give, where that is known.
  std::optional<std::uint64_t> remaining() const;

 private:
  void open();
  void tell_encoding();
  std::size_t read_raw(char* place, std::size_t room);
  bool hold_more(std::size_t bytes);
  template <class Unit>
  std::size_t transcode(char* place, std::size_t room);

  std::string_view text_;
  std::optional<std::string> path_;
  std::function<void()> before_read_;
  std::optional<File> file_;
  std::optional<std::uint64_t> remaining_;
  bool started_ = false;
  bool ended_ = false;
  std::string held_;  // read, but not yet passed on
  std::size_t unit_bytes_ = 1;
  bool big_endian_ = false;
};

namespace {

// Tries again after a signal, unless `before` throws.
template <class Attempt>
void keep_trying(const std::function<void()>& before, const Wording& failure, Attempt attempt) {
  int error_number = EINTR;
  while (error_number == EINTR) {
    if (before) before();
    error_number = attempt();
  }
  if (error_number != 0) throw Refusal(failure, std::generic_category().message(error_number));
}

}  // namespace

ByteStream::ByteStream(std::string path, std::function<void()> before_read)
    : path_(std::move(path)), before_read_(std::move(before_read)) {}

void ByteStream::open() {
  if (path_ == "-") {
    file_.emplace(Stream::input);
  } else {
    keep_trying(before_read_, say::cannot_open_input, [&] { return file_.emplace().open(*path_, File::Use::read); });
  }
  remaining_ = file_->remaining();
}

std::size_t ByteStream::read_raw(char* place, std::size_t room) {
  if (ended_) return 0;
  std::size_t count = 0;
  if (!path_) {
    count = text_.copy(place, room);
    text_.remove_prefix(count);
  } else {
    keep_trying(before_read_, say::cannot_read_input, [&] { return file_->read(place, room, count); });
  }
  ended_ = count == 0;
  if (remaining_) *remaining_ -= std::min<std::uint64_t>(*remaining_, count);
  return count;
}

bool ByteStream::hold_more(std::size_t bytes) {
  const std::size_t before = held_.size();
  held_.resize(before + bytes);
  held_.resize(before + read_raw(held_.data() + before, bytes));
  return held_.size() > before;
}

void ByteStream::tell_encoding() {
  using namespace std::string_view_literals;
  while (held_.size() < 4 && hold_more(4 - held_.size())) {
  }
  for (const std::string_view mark :
       {"\xEF\xBB\xBF"sv, "\xFF\xFE\0\0"sv, "\0\0\xFE\xFF"sv, "\xFF\xFE"sv, "\xFE\xFF"sv}) {
    if (!held_.starts_with(mark)) continue;
    unit_bytes_ = mark.size() == 3 ? 1 : mark.size();
    big_endian_ = mark.back() == '\xFF';
    held_.erase(0, mark.size());
    return;
  }
}

template <class Unit>
std::size_t ByteStream::transcode(char* place, std::size_t room) {
  // Emscripten's library has no converter to char8_t.
  const auto& converter = std::use_facet<std::codecvt<Unit, char, std::mbstate_t>>(std::locale::classic());
  char* const out = place;
  char* out_end = out;
  while (out_end == out && (hold_more(room / 4) || !held_.empty())) {
    std::basic_string<Unit> units(held_.size() / sizeof(Unit), 0);
    std::memcpy(units.data(), held_.data(), units.size() * sizeof(Unit));
    for (Unit& unit : units) {
      if (big_endian_) std::reverse(reinterpret_cast<char*>(&unit), reinterpret_cast<char*>(&unit + 1));
    }
    std::mbstate_t state{};
    const Unit* rest = units.data();
    const auto outcome =
        converter.out(state, units.data(), units.data() + units.size(), rest, out, out + room, out_end);
    held_.erase(0, static_cast<std::size_t>(rest - units.data()) * sizeof(Unit));
    if (out_end == out && (ended_ || outcome == std::codecvt_base::error))
      throw Refusal(say::broken_unicode, 8 * sizeof(Unit));
  }
  return static_cast<std::size_t>(out_end - out);
}

std::size_t ByteStream::read(char* place, std::size_t room) {
  if (!std::exchange(started_, true)) {
    if (path_) open();
    tell_encoding();
  }
  if (unit_bytes_ > 1) return unit_bytes_ == 2 ? transcode<char16_t>(place, room) : transcode<char32_t>(place, room);
  if (held_.empty()) return read_raw(place, room);
  const std::size_t count = held_.copy(place, room);
  held_.clear();
  return count;
}

std::optional<std::uint64_t> ByteStream::remaining() const {
  if (!remaining_ || unit_bytes_ > 1) return std::nullopt;
  return *remaining_ + held_.size();
}

namespace {

constexpr std::size_t most_read = std::size_t{128} << 10;  // stays in the cache between the read and its use
constexpr std::size_t least_read = 4096;

}  // namespace

Source::Source() = default;
Source::Source(Source&& other) noexcept = default;
Source& Source::operator=(Source&& other) noexcept = default;
Source::~Source() = default;

Source Source::from_text(std::string_view text) {
  Source source;
  source.stream_ = std::make_unique<ByteStream>(text);
  return source;
}

Source Source::from_file(const std::string& path, std::function<void()> before_read) {
  Source source;
  if (path != "-") source.name_ = path;
  source.stream_ = std::make_unique<ByteStream>(path, std::move(before_read));
  return source;
}

bool Source::read_more() {
  const std::size_t held = window().size();
  const auto room = [&] { return capacity_ - static_cast<std::size_t>(end_ - buffer_.get()); };
  if (held * 2 >= capacity_ && room() < least_read) {
    const auto first = std::min<std::uint64_t>(stream_->remaining().value_or(most_read) + 2 * least_read, most_read);
    const std::size_t capacity = capacity_ == 0 ? static_cast<std::size_t>(first) : capacity_ * 2;
    if (capacity > most_read) {
      require_memory(3.0 * static_cast<double>(capacity), memory_limit_, say::one_long_value);
    }
    std::unique_ptr<char[]> larger(new char[capacity]);
    std::copy_n(next_, held, larger.get());
    buffer_ = std::move(larger);
    capacity_ = capacity;
    next_ = buffer_.get();
  } else if (held <= least_read || room() < least_read) {
    std::memmove(buffer_.get(), next_, held);
    next_ = buffer_.get();
  }
  end_ = next_ + held;
  const std::size_t count = stream_->read(buffer_.get() + (end_ - buffer_.get()), std::min(room(), most_read));
  end_ += count;
  return count != 0;
}

std::size_t Source::space_length(std::size_t offset) {
  const int first = peek(offset);
  if (first < 0xC2) return is_space(first) || (first == 0x1A && peek(offset + 1) < 0) ? 1 : 0;
  need(offset + (first < 0xE0 ? 2 : 3));
  std::size_t end = offset;
  const char32_t code = next_character(window(), end);
  return is_wide_space(code) || is_invisible(code) ? end - offset : 0;
}

std::optional<std::uint64_t> Source::remaining() const {
  const std::optional<std::uint64_t> unread = stream_->remaining();
  if (!unread) return std::nullopt;
  return *unread + window().size();
}

namespace {

constexpr char dos_end_of_file = 0x1A;

bool may_end_line(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code <= dos_end_of_file || code == 0xC2 || code == 0xE2;
}

}  // namespace

// The length of the line end at `offset`, or 0.
std::size_t Lines::end_length(std::size_t offset) {
  switch (source_.peek(offset)) {
    case '\n':
    case '\f':
    case '\v':
      return 1;
    case '\r': {
      if (lone_returns_ == 0) {
        // Text that was converted twice ends its lines with CR CR LF.
        while (source_.peek(offset + lone_returns_) == '\r') ++lone_returns_;
        if (source_.peek(offset + lone_returns_) == '\n') return std::exchange(lone_returns_, 0) + 1;
      }
      --lone_returns_;
      return 1;
    }
    case dos_end_of_file:
      return source_.peek(offset + 1) < 0 ? 1 : 0;
    case 0xC2:  // next line, U+0085
      return source_.peek(offset + 1) == 0x85 ? 2 : 0;
    case 0xE2:  // line and paragraph separators, U+2028 and U+2029
      return source_.peek(offset + 1) == 0x80 && (source_.peek(offset + 2) | 1) == 0xA9 ? 3 : 0;
    default:
      return 0;
  }
}

std::optional<std::string_view> Lines::next() {
  const std::optional<std::string_view> line = next_untrimmed();
  return line ? std::optional(trimmed(*line)) : line;
}

std::optional<std::string_view> Lines::next_untrimmed() {
  if (!source_.need(1)) return std::nullopt;
  std::size_t length = 0;
  std::size_t ending = 0;
  while (ending == 0 && source_.need(length + 1)) {
    const std::string_view window = source_.window();
    while (length < window.size() && !may_end_line(window[length])) ++length;
    if (length == window.size()) continue;
    ending = window[length] == '\n' ? 1 : end_length(length);
    if (ending == 0) ++length;
  }
  std::string_view line = source_.window().substr(0, length);
  source_.consume(length + ending);
  ++number_;
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // files that were joined keep their marks
  return line;
}

bool starts_with_hash(std::string_view line) { return line.starts_with('#') && (line.size() == 1 || line[1] == ' '); }

}  // namespace lightsout::io
