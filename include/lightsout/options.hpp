// The limits of one call, and what it reports as it goes.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "lightsout/grid.hpp"

namespace lightsout {

struct Progress {
  /// The fewest presses found so far, once there is a solution.
  std::optional<std::uint64_t> count{};
  std::uint64_t lower_bound = 0;
  double seconds = 0;
  /// An estimate, where the running step can give one.
  std::optional<double> seconds_left{};
};

/// Which solutions Result::listed holds.
enum class List { none, fewest, all };

struct Options {
  /// Seconds for one call; 0 for no limit.
  double time_limit = 60;
  /// 0 for all cores. Small work starts no threads.
  unsigned threads = 1;
  /// Bytes; 0 for half of what the machine or container has.
  std::uint64_t max_memory = 0;
  /// Take any solution, with no search for the fewest presses.
  bool any = false;
  /// Leave `presses`, `witnesses` and the choice between tied goals unspecified. The answer is still checked, but a
  /// huge classic board never holds it.
  bool count_only = false;
  /// Once this is true, the call ends as it does at the time limit.
  const std::atomic<bool>* cancel = nullptr;
  /// Called on the calling thread, about ten times a second, during long work.
  std::function<void(const Progress&)> progress{};
  /// Where it spares holding a huge board's presses, they come here row by row, and Result::presses stays empty. The
  /// rows are checked only once the call returns, and the time limit does not cut them short.
  std::function<void(std::span<const Grid::Word>)> press_rows{};
  /// Also list solutions, at most `list_limit` of them, and count those that tie for fewest.
  List list = List::none;
  std::uint64_t list_limit = 1000;
  /// Where the goal is out of reach, leave the fewest lights wrong, and then make the fewest presses for that.
  bool closest = false;
};

/// Why a call ended without a proof. `signal` is Options::cancel.
enum class StoppedBy { time, memory, signal };

}  // namespace lightsout
