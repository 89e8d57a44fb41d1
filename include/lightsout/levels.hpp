// For people who make levels: audit a pack, analyze a set of rules, generate boards.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lightsout/solver.hpp"

namespace lightsout {

/// The last two are looked for only on request: several solutions tie for fewest, and an earlier level is this one
/// turned or mirrored under a symmetry of the rules.
enum class Fault { unsolvable, par_too_high, par_too_low, already_solved, duplicate, not_unique, mirrored };

struct Audit {
  /// As in Result. Unless the status is optimal or unsolvable, a par between the bounds is undecided.
  Status status = Status::unknown;
  std::uint64_t count = 0;
  std::uint64_t lower_bound = 0;
  /// Only those that are proven.
  std::vector<Fault> faults{};
  /// The index of the first level with the same board, rules and goal; for Fault::mirrored, with an image of it.
  std::optional<std::uint64_t> duplicate_of{};
  /// For an unsolvable level, the nearest solvable, unsolved board that a fixed budget of work finds, counting changed
  /// lights. Empty where the rules have no such board, or time or memory ran out before one was found.
  Grid repair{};
  /// Whether it is proven that no such board is nearer.
  bool repair_optimal = false;
  /// As in Result. With costs, a par is a cost. The ties are counted only where Fault::not_unique is looked for.
  std::optional<std::uint64_t> cost{};
  std::string fewest_solutions{};
  std::optional<StoppedBy> stopped_by{};
};

/// Audits the levels of one pack in turn. It remembers every board, to find duplicates. For one thread at a time.
class Auditor {
 public:
  Auditor();
  /// Also looks for those of these faults that are looked for only on request.
  explicit Auditor(std::span<const Fault> forbidden);
  Auditor(Auditor&& other) noexcept;
  Auditor& operator=(Auditor&& other) noexcept;
  ~Auditor();

  /// `index` is what `duplicate_of` will call this level. The result is valid until the next call. Throws Error as
  /// Solver does.
  const Audit& check(const Puzzle& level, std::optional<std::uint64_t> par, std::uint64_t index,
                     const Options& options = {});

 private:
  class Pack;
  std::unique_ptr<Pack> pack_;
};

/// The costly parts of an analysis.
struct AnalysisRequest {
  bool quiet_patterns = false;
  bool distribution = false;
  /// Searches until the bounds on the worst case meet, or time is up. For two states with no costs.
  bool worst_case = false;
};

struct Analysis {
  /// False if the call was stopped. What it had not yet worked out is then empty.
  bool complete = false;
  std::uint64_t lights = 0;
  std::uint64_t buttons = 0;
  /// The dimension of the quiet patterns, where the number of states is prime.
  std::optional<std::uint64_t> nullity{};
  /// One board in this many can reach the goal. In decimal.
  std::string solvable_one_in{};
  /// Press sets that change nothing and generate all such sets: a basis, where the number of states is prime.
  std::optional<std::vector<Grid>> quiet_patterns{};
  /// How many boards need exactly 0, 1, 2, ... presses, in decimal. The last entry is the worst case.
  std::vector<std::string> distribution{};
  /// No solvable board needs more than `most` presses, and `hardest` is proven to need `least`.
  struct WorstCase {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
    Grid hardest{};
  };
  std::optional<WorstCase> worst_case{};
};

/// Throws Error if the rules are faulty, or what is asked for is estimated not to fit the time limit or the memory.
Analysis analyze(const Rules& rules, const Goal& goal = {}, const AnalysisRequest& request = {},
                 const Options& options = {});

/// Left to right, after half a turn, or under every turn and mirror that the rules and the goal have.
enum class Symmetry { none, mirror, turn, full };

struct LevelRequest {
  std::uint64_t number = 1;
  /// The same seed gives the same boards on every platform, and a larger `number` only adds to them.
  std::uint64_t seed = 0;
  /// The exact fewest presses, or with costs the least cost. Without it, boards are uniform over the solvable, unsolved
  /// ones.
  std::optional<std::uint64_t> par{};
  /// Only boards with exactly one fewest solution.
  bool unique = false;
  Symmetry symmetry = Symmetry::none;
  /// No board that is an earlier one turned or mirrored.
  bool unmirrored = false;
};

struct Level {
  Grid board{};
  /// Proven. Absent only where no par was asked for, and either Options::any is set or time ran out before the proof.
  std::optional<std::uint64_t> par{};
};

struct Generation {
  enum class Ending {
    done,        ///< all the levels were made
    impossible,  ///< it is proven that there are not that many
    timed_out,   ///< a level was not found within the time limit
    cancelled,
  };

  Ending ending = Ending::done;
  /// Unless done, a sentence that says why and is fit to show to a user.
  std::string reason{};
};

/// Passes distinct levels to `take` as they are made. The time limit is for each level. Throws Error as Solver does.
Generation generate(const Rules& rules, const Goal& goal, const LevelRequest& request,
                    const std::function<void(const Level&)>& take, const Options& options = {});

}  // namespace lightsout
