// Methods that work outward from the lit lights, on the wiring itself. Those of search/ start from the quiet patterns,
// and so pay for the whole wiring even when few lights are on.
#pragma once

#include <cmath>
#include <functional>
#include <memory>

#include "reduce/reduction.hpp"
#include "reduce/wiring.hpp"
#include "search/search.hpp"
#include "search/tuning.hpp"

namespace lightsout::sparse {

/// What every method may prepare from. All of it outlives the methods.
struct Setting {
  const Rules& rules;
  const Grid& ignored;
  const Reduction& reduction;
  const Wiring& wiring;
  /// About what a random board takes by the quickest method, in nanoseconds. It is known once all are prepared.
  double usual_time = INFINITY;
};

/// Whether so few lights are to move that a few presses are likely to have made the board. Half of a random board's
/// lights must move, and the margin keeps such boards away from work that cannot help them.
bool looks_scrambled(std::uint64_t moving, std::uint64_t lights);

/// The time that a method which suits scrambled boards may take on any other board: `share` of what the other methods
/// need. Their early estimates are often ten times too high, so `others` counts only past a margin.
double time_on_unscrambled(const Setting& setting, double others, double share);

/// The best solution of one board so far, and what is proven about it.
struct Findings {
  /// Each button that is pressed, with how often as its factor.
  std::vector<Link> presses;
  Bounds bounds;

  /// Whether a solution of this cost is the best so far. The caller then fills `presses`, which this leaves empty.
  bool improves(std::uint64_t cost) {
    if (cost >= bounds.count) return false;
    bounds.count = cost;
    presses.clear();
    return true;
  }
  void claim(std::uint64_t lower, std::string_view method) {
    if (lower <= bounds.lower) return;
    bounds.lower = lower;
    bounds.method = method;
  }
};

/// One thread's scratch for one method. It is reset only where the last board touched it.
class Worker {
 public:
  virtual ~Worker() = default;

  /// `needs` has each light that must move, with how far as its factor. It stays valid until the next start.
  virtual void start(std::span<const Link> needs) = 0;
  /// Works on for as long as is worth it, given that the other methods would take `others` nanoseconds. A later call
  /// goes on from there. It finds nothing for a board that has no solution. Throws Stopped.
  virtual void advance(double others, Findings& found, Watch& watch) = 0;
};

/// A method that is prepared for one wiring.
struct Prepared {
  /// Empty if the method cannot take the wiring.
  std::function<std::unique_ptr<Worker>()> make_worker{};
  double bytes = 0;
  /// In nanoseconds, if it is the same for every board.
  double time = INFINITY;
};

Prepared prepare_matching(const Setting& setting, Watch& watch);
Prepared prepare_packing(const Setting& setting, Watch& watch);
Prepared prepare_tree(const Setting& setting, Watch& watch);
Prepared prepare_sweep(const Setting& setting, Watch& watch);
Prepared prepare_cuts(const Setting& setting, Watch& watch);

}  // namespace lightsout::sparse
