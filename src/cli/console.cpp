#include "cli/console.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "formats/record.hpp"
#include "messages/running.hpp"

namespace lightsout::cli {

namespace {

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr std::uint64_t most_notes = 10;
constexpr double seconds_between_flushes = 0.1;

bool colour_refused() {
  const char* refusal = std::getenv("NO_COLOR");
  return refusal != nullptr && *refusal != '\0';
}

std::string duration_text(double seconds) {
  constexpr double year = 365.25 * 86400;
  if (!(seconds < 1000 * year)) return "ages";
  const auto in = [&](double unit, const char* name) {
    return fmt::format("{} {}", std::llround(seconds / unit), name);
  };
  if (seconds < 120) return in(1, "s");
  if (seconds < 7200) return in(60, "min");
  return seconds < 172800 ? in(3600, "h") : seconds < 2 * year ? in(86400, "days") : in(year, "years");
}

std::string progress_text(const Progress& progress) {
  const std::string bounds =
      progress.count ? fmt::format("best {}, at least {}", *progress.count, progress.lower_bound) : "working";
  const std::string left =
      progress.seconds_left ? fmt::format(", about {} left", duration_text(*progress.seconds_left)) : "";
  return fmt::format("{}; {}{}", bounds, duration_text(progress.seconds), left);
}

}  // namespace

Console::Console()
    : out_([this](std::string_view bytes) {
        erase_progress();
        if (failed_write_ == 0) failed_write_ = output_.write(bytes);
        if (failed_write_ != 0) throw OutputFailed{failed_write_};
      }),
      colour_(output_.is_terminal() && !colour_refused()),
      progress_allowed_(errors_.is_terminal()),
      next_flush_(io::coarse_seconds() + seconds_between_flushes) {
  io::fail_writes_without_signals();
}

std::string Console::styled(Style style, std::string_view text) const {
  if (!colour_) return std::string(text);
  constexpr const char* codes[] = {"1", "2", "1;32", "1;33", "1;31"};
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<int>(style)], text);
}

void Console::keep_up() {
  const double now = io::coarse_seconds();
  if (now < next_flush_) return;
  next_flush_ = now + seconds_between_flushes;
  out_.flush();
}

void Console::flush() {
  erase_progress();
  out_.flush();
}

void Console::note(const Message& message) { note(io::shown(message)); }

void Console::note(std::string_view text) {
  flush();
  errors_.write(fmt::format("lightsout: {}\n", text));
}

void Console::error(const Message& message) {
  report(Outcome::error);
  if (++error_count_ <= most_notes) note(message);
}

void Console::fatal(const Message& message) {
  report(Outcome::error);
  note(message);
}

void Console::finish() {
  if (error_count_ > most_notes) note(Message(say::more_errors, error_count_ - most_notes));
  flush();
}

int Console::exit_status() const {
  constexpr int statuses[] = {0, 3, 1, 2};
  return statuses[static_cast<int>(outcome_)];
}

void Console::show_progress(std::string_view text) {
  if (!progress_allowed_) return;
  out_.flush();
  constexpr std::size_t longest = 79;  // a line that wraps could not be erased
  errors_.write(fmt::format("{}{}", erase_line, text.substr(0, longest)));
  progress_shown_ = true;
}

void Console::show_progress(const Progress& progress) {
  // Earlier answers should not wait for a slow puzzle. After a failed write, the next one throws again.
  try {
    out_.flush();
  } catch (const OutputFailed&) {
    io::request_stop("a failed write");
  }
  if (progress_allowed_) return show_progress(progress_text(progress) + "; Ctrl-C stops");
  constexpr double first_line = 10;
  constexpr double between_lines = 60;
  if (progress.seconds < last_logged_) last_logged_ = 0;  // a new puzzle
  if (progress.seconds < (last_logged_ == 0 ? first_line : last_logged_ + between_lines)) return;
  last_logged_ = progress.seconds;
  note(progress_text(progress));
}

void Console::erase_progress() {
  if (std::exchange(progress_shown_, false)) errors_.write(erase_line);
}

const std::atomic<bool>& Console::catch_signals() {
  io::catch_stop_signals();
  return io::stop_flag();
}

io::Source Console::open(const std::string& path) {
  if (path == "-" && progress_allowed_ && io::File(io::Stream::input).is_terminal()) note(Message(say::type_the_input));
  std::error_code unknown;
  const bool may_wait = !std::filesystem::is_regular_file(path == "-" ? "/dev/stdin" : path, unknown);
  return io::Source::from_file(path, [this, may_wait] {
    if (may_wait && before_waiting) before_waiting();
    flush();
    if (interrupted()) throw Interrupted{};
  });
}

}  // namespace lightsout::cli
