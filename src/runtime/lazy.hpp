#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

#include "runtime/watch.hpp"

namespace lightsout {

/// A value made by the first thread to need it. If making it throws, the next call tries again; a thread that waits
/// for another still keeps its own deadline.
template <class T>
class Lazy {
 public:
  /// The value, or null while there is none.
  const T* peek() const { return ready_.load(std::memory_order_acquire); }

  /// `make` returns a std::unique_ptr.
  template <class Make>
  const T& get(Watch& watch, const Make& make) const {
    if (const T* value = peek()) return *value;
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock()) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      watch.check();
    }
    if (!value_) {
      value_ = make();
      ready_.store(value_.get(), std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const T> value_;
  mutable std::atomic<const T*> ready_ = nullptr;
};

}  // namespace lightsout
