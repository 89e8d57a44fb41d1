// The input and output of online judges' Lights Out problems.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "io/sink.hpp"
#include "io/source.hpp"
#include "lightsout/solver.hpp"
#include "runtime/random.hpp"

namespace lightsout::io {

// The machines of Advent of Code 2025, day 10. One line is two puzzles with the same buttons:
//
//   [##.] (0,1) (1,2) (2) {2,5,4}
//
// Lights that start off must become on, on, off; and counters that start at 0 must reach exactly 2, 5 and 4.

struct Machine {
  /// 1 or 0 for each light.
  std::vector<int> lights{};
  Buttons buttons{};
  std::vector<int> totals{};
};

/// How often to press each button; nothing where there is no way.
struct MachinePresses {
  std::optional<std::vector<int>> for_lights;
  std::optional<std::vector<int>> for_counters;
};

MachinePresses solve_machine(const Machine& machine, const Options& options);
/// The machine that these presses solve.
Machine machine_solved_by(std::size_t lights, const Buttons& buttons, const MachinePresses& presses);
/// Of the sizes that the contest has.
Machine random_machine(Random& random);
void write_machine(const Machine& machine, Sink& output);

/// Writes the two sums. Throws LineError for a machine that is malformed or unsolvable.
void judge_machines(Source& input, Sink& output, const Options& options);

struct Dialect {
  /// What comes with the boards. `machines` has none: see judge/machine.hpp.
  enum class Frame { bare, size_before_each, count_first, name_before_each, machines };
  enum class Reply { count, named_count, grid, numbered_grid };

  std::string_view name;
  Frame frame;
  /// The side of every board or, where each has a size before it, the largest that the problem allows.
  std::size_t rows;
  std::size_t columns;
  char on;
  char off;
  bool spaced;
  bool uniform_goal;
  Reply reply;
  /// Empty where every board can be solved.
  std::string_view unsolvable;

  /// What the judge's own input holds. Ours may hold more cases, and unsolvable ones.
  enum class Cases { one_solvable, one, many };
  Cases cases;
  /// For one run. A judge that states no limit on memory has UINT64_MAX.
  double seconds;
  std::uint64_t memory_bytes;

  int goal_state = 0;
  /// A board that needs more presses is answered as unsolvable.
  std::uint64_t most_presses = UINT64_MAX;
};

/// Throws Error, listing the dialects, for another name.
const Dialect& find_dialect(std::string_view name);

/// Answers each case, with no time limit. Throws Error, with the line, at the first that is malformed.
void judge(const Dialect& dialect, Source& input, Sink& output, const Options& options);

/// Writes random cases that are legal input. A seed gives the same ones on every platform.
void generate_cases(const Dialect& dialect, std::uint64_t cases, std::uint64_t seed, Sink& output);

}  // namespace lightsout::io
