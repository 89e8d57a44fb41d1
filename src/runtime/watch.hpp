// One call's deadline, cancellation, progress and resources. Long loops check the watch, which throws Stopped.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "lightsout/options.hpp"

namespace lightsout {

/// Thrown when time is up or the call is cancelled. It never leaves the library.
struct Stopped {
  StoppedBy by = StoppedBy::time;
};

class ProofHost;

class Watch {
 public:
  /// `options` must outlive the watch.
  explicit Watch(const Options& options, ProofHost* host = nullptr);
  explicit Watch(const Options&& options, ProofHost* host = nullptr) = delete;

  /// Throws Stopped if it is time. From any thread; on the calling thread it also reports progress.
  void check();
  /// Whether Options::cancel is set, for work that the time limit does not cover.
  bool cancelled() const { return options_.cancel != nullptr && options_.cancel->load(); }
  /// Why check() throws, once it does.
  StoppedBy stopped_by() const { return cancelled() ? StoppedBy::signal : StoppedBy::time; }

  /// Null for a proof that is neither saved nor shared.
  ProofHost* proof_host() const { return host_; }
  unsigned threads() const;
  std::uint64_t memory() const { return memory_; }
  /// Takes memory that stays in use for the whole call out of memory(), leaving at least an eighth.
  void set_aside(double bytes) { memory_ -= std::min(static_cast<std::uint64_t>(bytes), memory_ / 8 * 7); }
  double seconds() const;

  /// Ends the search this much sooner, to leave time for writing its answer.
  void reserve(double seconds) { reserved_ = seconds; }
  /// Lets the work go on for a moment past a stop, so that an answer in hand can still be written and replayed.
  void grant_grace();

  /// What the next progress report will say. From any thread.
  void show_bounds(std::uint64_t count, std::uint64_t lower_bound);
  void show_seconds_left(std::optional<double> seconds);

 private:
  const Options& options_;
  ProofHost* host_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  std::uint64_t memory_;
  double reserved_ = 0;
  double grace_ = 0;
  std::atomic<double> cancelled_at_ = -1;
  double next_report_ = 0.1;
  std::mutex progress_mutex_;
  Progress progress_;
};

/// Checks a watch about once a millisecond, from a loop whose steps are too short to read the clock in. One a thread.
class Pace {
 public:
  explicit Pace(Watch& watch) : watch_(watch) {}

  /// `work` is roughly in nanoseconds, or words touched.
  void spend(std::uint64_t work) {
    spent_ += work;
    if (spent_ < 1'000'000) return;
    spent_ = 0;
    watch_.check();
  }

 private:
  Watch& watch_;
  std::uint64_t spent_ = 0;
};

/// How many workers are worth starting for `units` pieces of work that take `nanoseconds` in all.
unsigned workers_for(const Watch& watch, std::uint64_t units, double nanoseconds);

/// Calls work(unit, worker) for each unit, handing them out in order; worker 0 is the calling thread. The watch is
/// checked between units. The first exception ends the work and is thrown again here.
void parallel_for(Watch& watch, unsigned workers, std::uint64_t units,
                  const std::function<void(std::uint64_t, unsigned)>& work);

}  // namespace lightsout
