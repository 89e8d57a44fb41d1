#include "runtime/watch.hpp"

#include <algorithm>
#include <exception>
#include <vector>

#include "runtime/memory.hpp"

namespace lightsout {

Watch::Watch(const Options& options, ProofHost* host)
    : options_(options), host_(host), memory_(memory_limit(options.max_memory)) {}

double Watch::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Watch::check() {
  const double now = seconds();
  if (options_.progress && std::this_thread::get_id() == caller_ && now >= next_report_) {
    next_report_ = now + 0.1;
    std::unique_lock lock(progress_mutex_);
    Progress progress = progress_;
    lock.unlock();
    progress.seconds = now;
    options_.progress(progress);
  }
  if (cancelled()) {
    if (cancelled_at_ < 0) cancelled_at_ = now;
    if (now >= cancelled_at_ + (grace_ > 0 ? grace_ + reserved_ : 0)) throw Stopped{StoppedBy::signal};
  }
  if (options_.time_limit > 0 && now >= options_.time_limit + (grace_ > 0 ? grace_ : -reserved_))
    throw Stopped{StoppedBy::time};
}

void Watch::grant_grace() {
  grace_ = 0.5;
  show_seconds_left(std::nullopt);
}

unsigned Watch::threads() const {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  constexpr unsigned most = 256;
  if (options_.threads != 0) return std::min(options_.threads, most);
  static const unsigned usable = usable_processors();
  return std::min(usable, most);
#endif
}

void Watch::show_bounds(std::uint64_t count, std::uint64_t lower_bound) {
  const std::lock_guard lock(progress_mutex_);
  progress_.count = std::min(count, progress_.count.value_or(count));
  progress_.lower_bound = std::min(*progress_.count, std::max(lower_bound, progress_.lower_bound));
}

void Watch::show_seconds_left(std::optional<double> seconds) {
  const std::lock_guard lock(progress_mutex_);
  progress_.seconds_left = seconds;
}

unsigned workers_for(const Watch& watch, std::uint64_t units, double nanoseconds) {
  const double worthwhile = std::min(static_cast<double>(units), nanoseconds / 1e6);  // a millisecond each
  return worthwhile < 2 ? 1 : static_cast<unsigned>(std::min<double>(worthwhile, watch.threads()));
}

void parallel_for(Watch& watch, unsigned workers, std::uint64_t units,
                  const std::function<void(std::uint64_t, unsigned)>& work) {
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto run = [&](unsigned worker) {
    try {
      for (std::uint64_t unit = next++; unit < units && !failed; unit = next++) {
        if (unit != 0) watch.check();
        work(unit, worker);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::thread> helpers;
  helpers.reserve(workers - 1);
  try {
    for (unsigned worker = 1; worker < workers; ++worker) helpers.emplace_back(run, worker);
  } catch (const std::exception&) {
    // No room for another thread: those that did start share the work.
  }
  run(0);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lightsout
