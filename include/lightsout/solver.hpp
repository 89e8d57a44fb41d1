#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lightsout/error.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout {

struct Progress {
  /// The fewest presses found so far, once there is a solution.
  std::optional<std::uint64_t> count{};
  std::uint64_t lower_bound = 0;
  double seconds = 0;
  /// An estimate, where the running step can give one.
  std::optional<double> seconds_left{};
};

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
};

enum class Status {
  optimal,     ///< `count` is proven fewest
  feasible,    ///< a solution; the fewest lies between `lower_bound` and `count`
  unsolvable,  ///< `witnesses` prove it
  unknown,     ///< stopped before any solution
};

struct Result {
  Status status = Status::unknown;
  std::uint64_t count = 0;
  std::uint64_t lower_bound = 0;
  /// How often to press each button. Empty without a solution.
  Grid presses{};
  /// Under Goal::Kind::uniform, the state that `presses` reach.
  std::optional<int> goal{};
  /// The dimension of the quiet patterns, where the number of states is prime.
  std::optional<std::uint64_t> nullity{};
  /// How many press sets reach the goal, in decimal. Empty while the status is unknown.
  std::string solutions{};
  /// For an unsolvable puzzle, a weight for each light such that no press changes the weighted sum modulo the number
  /// of states, while the start's sum and the goal's differ. One for the goal; under `uniform`, one a state.
  std::vector<Grid> witnesses{};
};

/// Solves boards under one set of rules. The first call prepares what all boards share. Calls may come from many
/// threads at once. Every solution is replayed, and every witness checked, by separate code before it is returned.
class Solver {
 public:
  /// Throws Error if the rules are faulty or past a limit.
  explicit Solver(Rules rules);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  const Rules& rules() const;

  /// Throws Error if the board or the goal does not fit the rules, or the work does not fit `max_memory`.
  Result solve(const Grid& board, const Goal& goal = {}, const Options& options = {}) const;
  /// The same, reusing the memory of `result`: for many small boards.
  void solve(const Grid& board, const Goal& goal, const Options& options, Result& result) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace lightsout
