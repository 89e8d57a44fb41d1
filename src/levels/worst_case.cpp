#include "levels/worst_case.hpp"

#include <deque>
#include <numeric>

#include "levels/tallies.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "runtime/expect.hpp"
#include "runtime/random.hpp"
#include "solve/variants.hpp"

namespace lightsout {
namespace {

// Past this many generators, a table with an entry for each neutral set makes a step of the search take milliseconds.
constexpr std::size_t most_tabled_generators = 20;

using Table = std::vector<std::int32_t>;

// Replaces entry s by the sum of the entries t for which s & t has an odd number of bits. With classes in, it gives
// each neutral set the total of the classes that it presses; with neutral sets in, the other way round.
void sum_over_odd_overlaps(Table& table) {
  for (std::size_t half = 1; half < table.size(); half *= 2) {
    for (std::size_t block = 0; block < table.size(); block += 2 * half) {
      std::int32_t* __restrict low = &table[block];
      std::int32_t* __restrict high = &table[block + half];
      for (std::size_t index = 0; index < half; ++index) {
        const std::int32_t sum = low[index] + high[index];
        high[index] = low[index] - high[index];
        low[index] = sum;
      }
    }
  }
  const std::int32_t all = table[0];
  for (std::int32_t& entry : table) entry = (all - entry) / 2;
}

class PartSearch {
 public:
  explicit PartSearch(const Coset& part)
      : part_(part), classes_(classes_of(part)), sets_(std::size_t{1} << part.patterns.rows()), sizes_(sets_) {
    for (std::size_t index = 0; index < classes_.sizes.size(); ++index) {
      std::uint32_t signature = 0;
      for (std::size_t row = 0; row < part.patterns.rows(); ++row)
        signature |= part.patterns.at(row, classes_.first_column[index]) << row;
      signatures_.push_back(signature);
      sizes_[signature] = static_cast<std::int32_t>(classes_.sizes[index]);
    }
    limits_ = sizes_;
    sum_over_odd_overlaps(limits_);
    for (std::int32_t& limit : limits_) limit /= 2;
    // Each class is in half of the neutral sets.
    all_limits_ = std::accumulate(limits_.begin(), limits_.end(), std::int64_t{0});
    most = static_cast<std::uint64_t>(all_limits_) / (sets_ / 2) + sizes_[0];
    least = total_ = sizes_[0];
    best_.resize(sets_);
    best_[0] = sizes_[0];
    counts_ = best_;
    room_ = limits_;
    weights_.assign(sets_, 1);
    changed_at_.resize(sets_);
    // Half of each class, rounded down, breaks no limit.
    for (const std::uint32_t signature : signatures_) change(signature, signature == 0 ? 0 : sizes_[signature] / 2);
  }

  std::uint64_t least = 0;
  std::uint64_t most = 0;

  // About 10 ms of work.
  void improve(Watch& watch) {
    for (std::size_t step = 0; step <= (1 << 20) / sets_ && least < most; ++step) search_step();
    if (least < most && can_try_all(most)) try_all(watch);
  }

  void write_best(Grid& flat) const {
    Table left = best_;
    for (std::size_t column = 0; column < part_.buttons.size(); ++column) {
      flat.set(0, part_.buttons[column], left[signatures_[classes_.of_column[column]]]-- > 0 ? 1 : 0);
    }
  }

 private:
  void change(std::uint32_t signature, std::int32_t by) {
    counts_[signature] += by;
    total_ += by;
    changed_at_[signature] = ++steps_;
    scratch_.resize(sets_);
    scratch_[0] = 0;
    for (std::size_t half = 1; half < sets_; half *= 2) {
      const std::int32_t flip = (signature & half) != 0 ? by : 0;
      for (std::size_t set = 0; set < half; ++set) scratch_[half + set] = scratch_[set] ^ flip;
    }
    for (std::size_t set = 0; set < sets_; ++set) room_[set] -= scratch_[set];
  }

  // The class whose change by one does the least harm, or the most good, to the limits that have less room than
  // `tight`. A class that has just changed is left alone, so that a step is not undone at once.
  std::uint32_t best_class(std::int32_t by, std::int32_t tight) {
    for (std::size_t set = 0; set < sets_; ++set) scratch_[set] = room_[set] < tight ? weights_[set] : 0;
    sum_over_odd_overlaps(scratch_);
    std::pair<std::tuple<bool, std::int32_t, std::uint64_t>, std::uint32_t> best{{true, INT32_MAX, UINT64_MAX}, 0};
    const std::uint64_t resting = 1 + random_.below(3);
    for (const std::uint32_t signature : signatures_) {
      if (signature == 0 || counts_[signature] + by < 0 || counts_[signature] + by > sizes_[signature]) continue;
      best = std::min(
          best,
          {{changed_at_[signature] + resting > steps_, by * scratch_[signature], changed_at_[signature]}, signature});
    }
    return best.second;
  }

  // The total is held at one more than the best so far, and presses are moved between classes until no limit is broken.
  // A limit weighs more each time that it stays broken, which drives the search out of any corner.
  void search_step() {
    if (*std::min_element(room_.begin(), room_.end()) >= 0) {
      least = total_;
      best_ = counts_;
      if (least == most) return;
    } else {
      change(best_class(-1, 0), -1);
    }
    change(best_class(1, 1), 1);
    for (std::size_t set = 0; set < sets_; ++set) added_weight_ += room_[set] < 0 ? (++weights_[set], 1) : 0;
    if (added_weight_ < 16 * sets_) return;
    // Old trouble is forgotten, or the weights would stop telling the limits apart.
    for (std::int32_t& weight : weights_) weight = 1 + weight / 3;
    added_weight_ = 0;
  }

  // For a given total, the room left under all the limits has a known sum. Where that is small, every way to share it
  // out can be tried, and each way gives the counts. If none gives whole counts that fit their classes, the total is
  // too high.
  std::int64_t room_for(std::uint64_t total) const {
    return all_limits_ - static_cast<std::int64_t>((total - sizes_[0]) * (sets_ / 2));
  }
  bool can_try_all(std::uint64_t total) const {
    double ways = 1;
    for (std::int64_t unit = 1; unit <= room_for(total) && ways < 1e9; ++unit)
      ways *= static_cast<double>(sets_ - 2 + unit) / static_cast<double>(unit);
    return ways * static_cast<double>(sets_) < 2e9;
  }

  void try_all(Watch& watch) {
    Pace pace(watch);
    Table sums = limits_;
    sum_over_odd_overlaps(sums);
    if (!share_out(sums, 1, room_for(most), pace)) return static_cast<void>(--most);
    least = most;
  }

  // `sums` has, for each class, the presses of all the neutral sets that it is in, added up.
  bool share_out(Table& sums, std::uint32_t first_set, std::int64_t room, Pace& pace) {
    pace.spend(sets_);
    if (room == 0) return take_counts(sums);
    for (std::uint32_t set = first_set; set < sets_; ++set) {
      for (std::uint32_t signature = 0; signature < sets_; ++signature)
        sums[signature] -= __builtin_parity(signature & set);
      if (share_out(sums, set, room - 1, pace)) return true;
      for (std::uint32_t signature = 0; signature < sets_; ++signature)
        sums[signature] += __builtin_parity(signature & set);
    }
    return false;
  }

  // A class is in half of the neutral sets, and shares a quarter of them with each other class.
  bool take_counts(const Table& sums) {
    const auto total = static_cast<std::int64_t>(most - sizes_[0]);
    const auto count_of = [&](std::size_t signature) {
      return 4 * std::int64_t{sums[signature]} / static_cast<std::int64_t>(sets_) - total;
    };
    for (std::size_t signature = 1; signature < sets_; ++signature) {
      if (4 * static_cast<std::size_t>(sums[signature]) % sets_ != 0 || count_of(signature) < 0 ||
          count_of(signature) > sizes_[signature])
        return false;
    }
    for (std::size_t signature = 1; signature < sets_; ++signature)
      best_[signature] = static_cast<std::int32_t>(count_of(signature));
    return true;
  }

  const Coset& part_;
  Classes classes_;
  std::size_t sets_;
  std::vector<std::uint32_t> signatures_;  // by class
  // By signature.
  Table sizes_;
  Table counts_;
  Table best_;
  std::vector<std::uint64_t> changed_at_;
  // By neutral set.
  Table limits_;
  Table room_;
  Table weights_;
  Table scratch_;
  std::int64_t all_limits_ = 0;
  std::uint64_t total_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t added_weight_ = 0;
  Random random_{1};
};

class WorstCaseSearch {
 public:
  WorstCaseSearch(const Rules& rules, const Goal& goal, const Options& options, Watch& watch)
      : rules_(rules),
        goal_(goal),
        options_(options),
        watch_(watch),
        solver_(rules),
        end_(goal_boards(rules, goal)[0]),
        presses_(1, press_cells(rules)) {
    for (std::size_t button = 0; button < presses_.columns(); ++button)
      presses_.set(0, button, can_press(rules, button) ? 1 : 0);
    worst_.hardest = after_presses(rules, end_, no_presses(rules));
  }

  Analysis::WorstCase run(const NeutralSets& neutral) {
    const auto is_tabled = [](const Coset& part) {
      return part.patterns.rows() <= most_tabled_generators && part.buttons.size() << part.patterns.rows() < INT32_MAX;
    };
    if (std::all_of(neutral.parts.begin(), neutral.parts.end(), is_tabled)) {
      search_by_classes(neutral);
    } else {
      worst_.most = par_bound(neutral);
      climb_with_solver();
    }
    expect(worst_.least <= worst_.most, "no board past the bound on the worst case");
    return worst_;
  }

 private:
  // Has the solver prove the par of the board that `presses_` solve, and moves them to its fewest.
  std::optional<std::uint64_t> prove(const Options& options) {
    const auto [rows, columns] = press_shape(rules_);
    Grid board = after_presses(rules_, end_, reshaped(presses_, rows, columns));
    const Result result = solver_.solve(board, goal_, options);
    if (result.status != Status::optimal) return std::nullopt;
    if (result.count >= worst_.least) {
      worst_.least = result.count;
      worst_.hardest = std::move(board);
      presses_ = reshaped(result.presses, 1, presses_.columns());
    }
    return result.count;
  }

  void search_by_classes(const NeutralSets& neutral) {
    std::deque<PartSearch> parts(neutral.parts.begin(), neutral.parts.end());
    const auto is_open = [](const PartSearch& part) { return part.least < part.most; };
    try {
      while (std::any_of(parts.begin(), parts.end(), is_open)) {
        for (PartSearch& part : parts) {
          part.improve(watch_);
          watch_.check();
        }
      }
    } catch (const Stopped&) {
      // The bounds so far are the answer.
    }
    std::uint64_t least = worst_.most = neutral.fixed_buttons;
    for (const PartSearch& part : parts) {
      part.write_best(presses_);
      least += part.least;
      worst_.most += part.most;
    }
    expect(prove({.time_limit = 0, .max_memory = options_.max_memory}) == least,
           "the solver to confirm the hardest board");
  }

  // A few more presses on top of the fewest for a hard board often make a harder one.
  void climb_with_solver() {
    Random random(1);
    const auto press_more = [&](std::size_t tries) {
      for (std::size_t button = random.below(presses_.columns()); tries-- > 0;
           button = random.below(presses_.columns())) {
        if (can_press(rules_, button)) presses_.set(0, button, 1);
      }
    };
    presses_ = Grid(1, presses_.columns());
    press_more(presses_.columns() * 7 / 10);
    try {
      for (Grid fewest; worst_.least < worst_.most; watch_.check()) {
        const std::optional<std::uint64_t> par = prove(within(options_, watch_));
        if (!par) return;
        par == worst_.least ? fewest = presses_ : presses_ = fewest;
        press_more(1 + random.below(12));
      }
    } catch (const Stopped&) {
      // The hardest board so far is the answer.
    }
  }

  const Rules& rules_;
  const Goal& goal_;
  const Options& options_;
  Watch& watch_;
  Solver solver_;
  Grid end_;
  Grid presses_;  // in one row
  Analysis::WorstCase worst_;
};

}  // namespace

Analysis::WorstCase find_worst_case(const Rules& rules, const Goal& goal, const NeutralSets& neutral,
                                    const Options& options, Watch& watch) {
  return WorstCaseSearch(rules, goal, options, watch).run(neutral);
}

}  // namespace lightsout
