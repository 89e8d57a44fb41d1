#include "search/elimination/planner.hpp"

#include <numeric>

#include "runtime/memory.hpp"
#include "search/elimination/sweeps.hpp"

namespace lightsout::elimination {
namespace {

// Past this many bits, a sweep says so little about the puzzle that its generators are not worth more work.
constexpr double widest_useful_sweep = 60;

class Planner {
 public:
  Planner(const Coset& coset, const Groups& groups, double budget, Watch& watch)
      : coset_(coset),
        groups_(groups),
        budget_(budget),
        watch_(watch),
        entry_bytes_(groups.most_cost() <= UINT16_MAX   ? 2
                     : groups.most_cost() <= UINT32_MAX ? 4
                                                        : 8) {}

  Schedule run(double too_long) {
    Sweep as_numbered(coset_.buttons.size());
    std::iota(as_numbered.begin(), as_numbered.end(), 0);
    if (coset_.layout != nullptr && coset_.layout->lights_of) {
      try_sweeps_by_lights(as_numbered);
    } else {
      try_sweep(as_numbered);
    }
    // Where no sweep is narrow, as on a tree, thin generators may still be.
    if (!best_ && narrowest_ && worth_more()) try_thinning(*narrowest_, INFINITY);
    refine();
    // Fitting a wide order into the memory can take far longer than finding it did, and only makes it slower.
    if (best_nanoseconds_ >= too_long) return {};
    return schedule_for(*best_, entry_bytes_, static_cast<double>(watch_.memory()) / 2, watch_);
  }

 private:
  // A quarter of the time that the best schedule would take is the most that could pay.
  double allowance() const { return std::min(budget_, best_nanoseconds_ / 4) - spent_; }
  bool worth_more() const { return allowance() > 0; }

  void try_sweeps_by_lights(const Sweep& as_numbered) {
    const Sweeps sweeps(coset_, watch_);
    const auto columns = static_cast<double>(as_numbered.size());
    const double sweep_nanoseconds = 100 * static_cast<double>(sweeps.links());
    const auto attempt = [&](const auto& make_sweep) {
      if (!worth_more()) return;
      spent_ += sweep_nanoseconds;
      try_sweep(make_sweep());
    };
    const std::uint32_t corner = sweeps.far_from(sweeps.far_from(0));
    attempt([&] { return sweeps.fewest_open_lights(corner); });
    attempt([&] { return as_numbered; });
    attempt([&] { return sweeps.outwards(corner); });
    if (columns * columns < allowance() / 8) attempt([&] { return sweeps.most_alike(corner); });
    refine();
    // Another start gains a few bits at most.
    Random random(1);
    for (int tries = 0; tries < 16 && best_nanoseconds_ < 1e4 * std::max(budget_, 1e9); ++tries) {
      const auto start = static_cast<std::uint32_t>(random.below(as_numbered.size()));
      attempt([&] { return sweeps.fewest_open_lights(tries % 2 == 0 ? sweeps.far_from(start) : start); });
    }
  }

  // The order in which the best network adds its groups is a sweep too, and may have better generators.
  void refine() {
    for (double before = INFINITY; best_nanoseconds_ < 0.9 * before && worth_more();) {
      before = best_nanoseconds_;
      const auto first_variable = [&](std::uint32_t group) {
        return best_->groups[group].empty() ? 0 : best_->groups[group].front().variable;
      };
      std::vector<std::uint32_t> sweep(groups_.size());
      std::iota(sweep.begin(), sweep.end(), 0);
      std::stable_sort(sweep.begin(), sweep.end(),
                       [&](auto a, auto b) { return first_variable(a) < first_variable(b); });
      try_groups_in(std::move(sweep));
    }
  }

  void try_sweep(const Sweep& columns) {
    std::vector<std::uint32_t> sweep;
    std::vector<bool> seen(groups_.size());
    for (const std::uint32_t column : columns) {
      if (!seen[groups_.of(column)]) sweep.push_back(groups_.of(column));
      seen[groups_.of(column)] = true;
    }
    try_groups_in(std::move(sweep));
  }

  void try_groups_in(std::vector<std::uint32_t> sweep) {
    spent_ += sweep_cost(groups_.patterns());
    Generators generators = shortest_spans(groups_.patterns(), std::move(sweep), watch_);
    const double width = generators.width();
    if (width <= widest_useful_sweep) {
      try_orders(generators);
      // First without letting a short span grow, which keeps the rows of a board apart from its columns.
      if (worth_more()) try_thinning(generators, 1.25);
      if (worth_more()) try_thinning(generators, INFINITY);
    } else if (!narrowest_ || width < narrowest_->width()) {
      narrowest_ = std::move(generators);
    }
  }

  void try_thinning(Generators& generators, double growth) {
    spent_ += thin_out(generators, growth, allowance() / 2, watch_);
    try_orders(generators);
  }

  void try_orders(const Generators& generators) {
    const std::optional<Network> network = network_of(generators, watch_);
    if (!network) return;
    double dependences = 0;
    for (const auto& group : network->groups) dependences += static_cast<double>(group.size());
    const auto variables = static_cast<double>(network->ranges.size());
    const auto consider = [&](const VariableOrder& order) {
      spent_ += 300 * (variables + static_cast<double>(groups_.size())) + 30 * dependences;
      Network ordered = renumbered(*network, order);
      const auto buckets = buckets_of(ordered, {}, watch_);
      const double nanoseconds = buckets ? nanoseconds_in_cache(ordered, *buckets, entry_bytes_) : INFINITY;
      if (nanoseconds >= best_nanoseconds_) return;
      best_nanoseconds_ = nanoseconds;
      best_ = std::move(ordered);
    };
    consider(along_sweep(generators, false));
    if (worth_more()) consider(along_sweep(generators, true));
    if (!worth_more()) return;
    spent_ += variables * (5000 + variables / 4);
    if (const auto order = least_fill(*network, watch_)) consider(*order);
  }

  const Coset& coset_;
  const Groups& groups_;
  const double budget_;
  Watch& watch_;
  const std::size_t entry_bytes_;
  double spent_ = 0;
  std::optional<Generators> narrowest_;
  std::optional<Network> best_;
  double best_nanoseconds_ = INFINITY;
};

}  // namespace

double sweep_cost(const Grid& patterns) {
  const auto rows = static_cast<double>(patterns.rows());
  const auto columns = static_cast<double>(patterns.columns());
  // An echelon form, and moving every cell once.
  const double row_bytes = grid_bytes(1, patterns.columns(), patterns.states());
  return rows * rows * (8 + row_bytes / (patterns.states() == 2 ? 256 : 64)) + (rows + 50) * columns;
}

Schedule plan_elimination(const Coset& coset, const Groups& groups, double budget, Watch& watch, double too_long) {
  return Planner(coset, groups, budget, watch).run(too_long);
}

}  // namespace lightsout::elimination
