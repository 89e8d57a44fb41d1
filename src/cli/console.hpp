// The program's link to its user: output, messages, the progress line, Ctrl-C and the exit status.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "app/request.hpp"
#include "io/sink.hpp"
#include "io/source.hpp"
#include "io/system.hpp"
#include "messages/message.hpp"

namespace lightsout::cli {

using io::Outcome;

enum class Style { bold, dim, good, warning, bad };

/// Thrown when Ctrl-C comes during a read. The run ends as Outcome::unproven.
struct Interrupted {};

/// Thrown when standard output cannot be written. It is no Error, so that it is never taken for one puzzle's fault.
struct OutputFailed {
  int error_number;
};

class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Standard output, buffered.
  io::Sink& out() { return out_; }
  /// `text` in a style, if standard output is a terminal and NO_COLOR is not set.
  std::string styled(Style style, std::string_view text) const;
  /// Call between answers: writes what is buffered, if that was last done a tenth of a second ago.
  void keep_up();
  /// Erases the progress line and writes what is buffered.
  void flush();

  /// A line on standard error, after `lightsout: `.
  void note(const Message& message);
  void note(std::string_view text);
  /// Reports Outcome::error. Only the first ten are shown, and finish() counts the rest.
  void error(const Message& message);
  /// The error that ends the run, which is always shown.
  void fatal(const Message& message);
  void finish();

  void report(Outcome outcome) { outcome_ = outcome > outcome_ ? outcome : outcome_; }
  int exit_status() const;

  /// Replaces the progress line, if standard error is a terminal. Any other output erases it.
  void show_progress(std::string_view text);
  /// The same for a search. Where standard error is redirected, a long one logs a line now and then.
  void show_progress(const Progress& progress);

  /// From this call on, a first Ctrl-C, SIGTERM or SIGHUP sets the flag and a second ends the process.
  static const std::atomic<bool>& catch_signals();
  static bool interrupted() { return io::stop_flag().load(std::memory_order_relaxed); }

  /// An input that flushes the output before it waits, and throws Interrupted after Ctrl-C.
  io::Source open(const std::string& path);
  /// For a command that holds answers back: called before a read that may wait, so that it can write them.
  std::function<void()> before_waiting;

 private:
  void erase_progress();

  io::File output_{io::Stream::output};
  io::File errors_{io::Stream::errors};
  io::Sink out_;
  Outcome outcome_ = Outcome::done;
  bool colour_;
  bool progress_allowed_;
  bool progress_shown_ = false;
  int failed_write_ = 0;
  double next_flush_;
  double last_logged_ = 0;
  std::uint64_t error_count_ = 0;
};

}  // namespace lightsout::cli
