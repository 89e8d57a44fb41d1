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
#include "lightsout/options.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout {

enum class Status {
  optimal,     ///< `count` is proven fewest
  feasible,    ///< a solution; the fewest lies between `lower_bound` and `count`
  unsolvable,  ///< `witnesses` prove it
  unknown,     ///< stopped before any solution
};

/// One button, pressed several times in a row. `times` is negative for presses the other way, under Direction::both.
struct Move {
  std::uint32_t button = 0;
  std::int64_t times = 0;

  bool operator==(const Move&) const = default;
};

struct Result {
  Status status = Status::unknown;
  std::uint64_t count = 0;
  std::uint64_t lower_bound = 0;
  /// How often to press each button. Empty without a solution. Under Direction::both, a number above half of the
  /// grid's states stands for that number minus the states: presses the other way.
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
  /// With Rules::costs or Measure::buttons, the solution's total. `optimal` and `lower_bound` are then about it, and
  /// not about `count`.
  std::optional<std::uint64_t> cost{};
  /// Where the order matters, the solution, in place of `presses`.
  std::optional<std::vector<Move>> sequence{};
  /// What the witnesses are taken modulo, where that is not Rules::states. They have that many states.
  std::optional<int> modulus{};
  /// For an unsolvable puzzle that has no witness: in words, what the search showed.
  std::string reason{};
  /// The name of the method that closed the proof, for information.
  std::string method{};
  /// Set when the status is feasible or unknown, unless Options::any asked for no more.
  std::optional<StoppedBy> stopped_by{};
  /// Under Options::list, solutions by cost and then lexicographically.
  std::vector<Grid> listed{};
  /// Under Options::list, how many solutions tie for fewest, in decimal. Empty if the count did not finish.
  std::string fewest_solutions{};
  /// Under Options::closest, how many lights `presses` leave wrong, and how many any presses must.
  std::optional<std::uint64_t> wrong{};
  std::uint64_t wrong_lower_bound = 0;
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
  /// About how much memory this holds now: the rules, and what the calls so far have prepared.
  std::uint64_t bytes() const;

  /// Throws Error if the board or the goal does not fit the rules, or the work does not fit `max_memory`.
  Result solve(const Grid& board, const Goal& goal = {}, const Options& options = {}) const;
  /// The same, reusing the memory of `result`: for many small boards.
  void solve(const Grid& board, const Goal& goal, const Options& options, Result& result) const;

 private:
  friend class HostedSolver;
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace lightsout
