#include "search/transform/transform.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "runtime/expect.hpp"
#include "search/coset.hpp"
#include "search/out_of_room.hpp"
#include "search/plan.hpp"
#include "simd/kernels.hpp"

namespace lightsout {
namespace {

// Which quiet patterns the transform folds, and which give its starting solutions.

/// Sums of patterns, numbered from 0: the first pattern's multiple is the number's lowest digit.
struct Odometer {
  Grid patterns;
  /// How many multiples each pattern has.
  std::vector<int> orders;

  std::uint64_t size() const;
  void add_to(Row row, std::uint64_t number) const;
};

struct FoldShape {
  int prime = 0;
  int depth = 0;
  double nanoseconds;
};

/// Each sum of the patterns is one sum from `starts` plus one from `digits`.
struct DigitSplit {
  FoldShape shape;
  Odometer starts;
  Odometer digits;
};

// The sums of the patterns that vanish when taken `prime` times. Each of their cells is a multiple of K / prime.
Grid vanishing_sums(const Grid& patterns, int prime, Watch& watch) {
  const int states = patterns.states();
  if (prime == states) return patterns;
  Grid multiples(patterns.rows(), patterns.columns(), states);
  for (std::size_t row = 0; row < patterns.rows(); ++row)
    add_row(multiples.words(row), patterns.words(row), prime, states);
  const LinearSystem system(multiples, watch);
  Grid sums(system.kernel().rows(), patterns.columns(), states);
  for (std::size_t sum = 0; sum < sums.rows(); ++sum) {
    for (std::size_t row = 0; row < patterns.rows(); ++row)
      add_row(sums.words(sum), patterns.words(row), system.kernel().at(sum, row), states);
  }
  return sums;
}

std::uint64_t Odometer::size() const {
  std::uint64_t size = 1;
  for (const int order : orders) size *= order;
  return size;
}

void Odometer::add_to(Row row, std::uint64_t number) const {
  for (std::size_t i = 0; number != 0; number /= orders[i++])
    add_row(row, patterns.words(i), static_cast<int>(number % orders[i]), patterns.states());
}

// Every sum of the patterns of an echelon form, once.
Odometer all_sums(Grid patterns, std::span<const Pivot> pivots) {
  Odometer sums{std::move(patterns), {}};
  for (const Pivot& pivot : pivots) sums.orders.push_back(sums.patterns.states() / pivot.value);
  return sums;
}

// The cheapest way to fold at most `rank` digits of this prime that takes at most `bytes` for each thread.
FoldShape cheapest_folds(int prime, std::size_t rank, double members, double terms, double bytes) {
  // Measured with AVX-512, in nanoseconds. Primes above 5 have no unrolled loop.
  const double per_slot = prime <= 5 ? 1 : prime;
  const double per_term = FoldJob::lanes * (prime + 1);
  constexpr double per_unit = 3000;
  constexpr double most_per_lane = 1 << 22;  // keeps a unit to a few hundredths of a second

  FoldShape cheapest{.nanoseconds = INFINITY};
  double folding = 0;  // one node of this depth
  double slots = 1;    // in a node of the depth below
  double held = 0;
  double solutions = prime;
  for (int depth = 1; depth <= static_cast<int>(rank) && solutions <= most_per_lane; ++depth, solutions *= prime) {
    folding = prime * (folding + slots * per_slot);
    held += prime * slots;
    slots = std::min(solutions, 1 + terms * (prime - 1));
    if ((held + 3 * slots) * FoldJob::widest_vector > bytes) break;
    const double units = std::ceil(members / solutions / FoldJob::lanes);
    const double nanoseconds = units * (folding + terms * per_term + per_unit);
    if (nanoseconds < cheapest.nanoseconds) cheapest = {prime, depth, nanoseconds};
  }
  return cheapest;
}

// `patterns` need not be in echelon form. Throws OutOfRoom if no folds fit the memory.
DigitSplit split_digits(Grid patterns, Watch& watch) {
  const int states = patterns.states();
  const std::vector<Pivot> pivots = echelon(patterns, watch);
  DigitSplit split{{.nanoseconds = INFINITY}, all_sums(std::move(patterns), pivots), {}};
  const Grid& all = split.starts.patterns;
  std::vector<Pivot> digit_pivots;
  for (int prime = 2; prime <= states; ++prime) {
    if (states % prime != 0 || !is_prime(prime)) continue;
    Grid digits = vanishing_sums(all, prime, watch);
    std::vector<Pivot> found = echelon(digits, watch);
    const FoldShape shape = cheapest_folds(prime, digits.rows(), static_cast<double>(split.starts.size()),
                                           static_cast<double>(all.columns()), static_cast<double>(watch.memory()) / 4);
    if (shape.nanoseconds >= split.shape.nanoseconds) continue;
    digits.resize_rows(shape.depth);
    found.resize(shape.depth);
    split.shape = shape;
    split.digits = all_sums(std::move(digits), found);
    digit_pivots = std::move(found);
  }
  if (split.shape.depth == 0) throw OutOfRoom{};
  // A digit starts in the same column as one of the patterns, and takes over p of that pattern's multiples.
  std::size_t row = 0;
  for (const Pivot& digit : digit_pivots) {
    while (pivots[row].column != digit.column) ++row;
    split.starts.orders[row] /= split.shape.prime;
  }
  return split;
}

// The signatures that are left at each depth of the transform, as simd/transform/folds.hpp wants them.

/// A column's signature at depth d is its cells in the first d digits. Signatures that are multiples of each other move
/// together, so each is scaled to start with a 1, and those that are then equal share their sums.
class FoldTree {
 public:
  FoldTree(const Odometer& digits, Pace& pace);
  FoldTree(const FoldTree&) = delete;
  FoldTree& operator=(const FoldTree&) = delete;

  /// Where a column stands in the top node.
  struct Place {
    std::uint32_t slot = 0;  ///< 0 if no digit moves it
    int step = 0;            ///< how many presses it moves on from one of those sums to the next
  };

  const std::vector<Place>& places() const { return places_; }
  const std::vector<FoldLevel>& levels() const { return levels_; }
  std::size_t workspace_slots() const { return workspace_slots_; }

 private:
  std::vector<Place> places_;
  std::vector<std::vector<std::uint32_t>> sources_;
  std::vector<FoldLevel> levels_;
  std::size_t workspace_slots_;
};

FoldTree::FoldTree(const Odometer& digits, Pace& pace) : places_(digits.patterns.columns()) {
  expect(!digits.orders.empty(), "a digit to fold");
  const int prime = digits.orders[0];
  const int stride = digits.patterns.states() / prime;
  std::vector<int> inverses(prime);
  for (int value = 1; value < prime; ++value) inverses[value] = inverse(value, prime);

  levels_.push_back({1, 0, nullptr, 0, 0, 0});
  sources_.reserve(digits.orders.size());
  for (std::size_t row = 0; row < digits.orders.size(); ++row) {
    const std::uint32_t signatures = (levels_.back().slots - 1) / (prime - 1);
    std::vector<std::uint32_t>& sources = sources_.emplace_back(signatures * prime);
    FoldLevel level{1, signatures, sources.data(), 0, 0, 0};
    for (std::size_t column = 0; column < places_.size(); ++column) {
      Place& place = places_[column];
      const int cell = digits.patterns.at(row, column);
      if (place.slot == 0 && cell == 0) continue;
      if (place.slot == 0) place.step = cell;
      const int scaled = cell / stride * inverses[place.step / stride] % prime;
      std::uint32_t& slot = place.slot == 0 ? level.finished : sources[(place.slot - 1) / (prime - 1) * prime + scaled];
      if (slot == 0) slot = std::exchange(level.slots, level.slots + prime - 1);
      place.slot = slot;
      pace.spend(20);
    }
    levels_.push_back(level);
  }

  // Small nodes are folded several at a time. The batches of all depths then fit a first-level cache of 32 KB.
  constexpr std::uint32_t batch_slots = 96;
  workspace_slots_ = levels_.back().slots;
  for (std::size_t depth = 2; depth < levels_.size(); ++depth) {
    const std::uint32_t children = prime * levels_[depth - 1].slots;
    levels_[depth].batch = std::max(1U, batch_slots / children);
    levels_[depth].buffer = std::exchange(workspace_slots_, workspace_slots_ + levels_[depth].batch * children);
  }
}

// Buttons with equal signatures, tallied into one term each.
struct TermTables {
  TermTables(const Coset& coset, Watch& watch) : term_of(column_classes(coset.patterns, watch)) {
    const int states = coset.solution.states();
    for (std::uint32_t column = 0; column < term_of.size(); ++column) {
      if (term_of[column] == firsts.size()) firsts.push_back(column);
    }
    // These tables, the transform's two of half the size, and three copies of the patterns.
    if (firsts.size() * std::uint64_t{16 * states + 3 * coset.patterns.rows()} > watch.memory() / 4) throw OutOfRoom{};
    costs.resize(firsts.size() * states);
    const Grid live = live_columns(coset, watch);
    Pace pace(watch);
    for (std::size_t column = 0; column < term_of.size(); ++column) {
      int value = coset.solution.at(0, column);
      for (int moved = 0; moved < states; ++moved) {
        costs[term_of[column] * states + moved] += coset.objective.cost(column, value, states);
        if (live.at(0, column) != 0 && ++value == states) value = 0;
      }
      pace.spend(4 * states);
    }
    for (auto table = costs.begin(); table != costs.end(); table += states) {
      const std::uint64_t least = *std::min_element(table, table + states);
      std::for_each(table, table + states, [least](std::uint64_t& cost) { cost -= least; });
      base += least;
      range += *std::max_element(table, table + states);
    }
  }

  std::vector<std::uint32_t> term_of;  // by column
  std::vector<std::uint32_t> firsts;   // each term's first column
  std::vector<std::uint64_t> costs;    // for each term, once its presses have moved on by 0, 1, ..., K - 1
  std::uint64_t base = 0;              // what was taken off the tables to make the least of each 0
  std::uint64_t range = 0;             // the most that they can add up to
};

class FoldedSearch {
 public:
  FoldedSearch(const Coset& coset, Collector& best, Watch& watch)
      : coset_(coset),
        best_(best),
        watch_(watch),
        pace_(watch),
        states_(coset.solution.states()),
        terms_(coset, watch),
        split_(split_digits(select_columns(coset.patterns, terms_.firsts), watch)),
        tree_(split_.digits, pace_),
        scale_(split_.shape.prime == 2 ? 2 : 1),
        rounding_(terms_.range * scale_ / UINT32_MAX + 1) {
    centre_tables();
  }

  void run() {
    const std::uint64_t units = (split_.starts.size() + FoldJob::lanes - 1) / FoldJob::lanes;
    const std::uint64_t each = FoldJob::widest_vector * (tree_.workspace_slots() + 2 * tree_.levels().back().slots) +
                               FoldJob::lanes * terms_.firsts.size();
    const auto workers = static_cast<unsigned>(
        std::clamp<std::uint64_t>(watch_.memory() / 4 / each, 1, workers_for(watch_, units, split_.shape.nanoseconds)));
    std::vector<std::vector<Slot>> workspaces(workers);
    const auto work = [&](std::uint64_t unit, unsigned worker) {
      workspaces[worker].resize(tree_.workspace_slots());
      if (terms_.range * scale_ <= UINT16_MAX) return weigh_unit<std::uint16_t>(unit, workspaces[worker].data());
      weigh_unit<std::uint32_t>(unit, workspaces[worker].data());
    };
    run_units(Fingerprint("transform").add(split_.shape.prime).add(split_.shape.depth).add_tuned(FoldJob::lanes),
              coset_, units, split_.shape.nanoseconds, best_, watch_, work, workers);
  }

 private:
  struct alignas(FoldJob::widest_vector) Slot {
    std::array<std::uint8_t, FoldJob::widest_vector> bytes;
  };
  struct Unit {
    const FoldedSearch& search;
    Grid starts;  // for each lane, how far each term has moved
    std::size_t lanes_in_use;
    Pace pace;
  };

  // The folds want each p sums to add up to zero, so their mean goes to the constant. Lanes wrap round, and there a
  // division by an odd p is a product with its inverse. For p = 2 everything is doubled instead.
  void centre_tables() {
    const int prime = split_.shape.prime;
    std::uint32_t share = 1;
    if (prime != 2) {
      while (share * prime != 1) share *= 2 - share * prime;  // Newton's iteration
    }
    const auto rounded = [&](std::size_t at) { return static_cast<std::uint32_t>(terms_.costs[at] / rounding_); };
    for (std::size_t table = 0; table < terms_.costs.size(); table += states_) {
      for (int moved = 0; moved < states_; ++moved) {
        std::uint32_t sum = 0;
        for (int other = moved % (states_ / prime); other < states_; other += states_ / prime)
          sum += rounded(table + other);
        const std::uint32_t whole = scale_ * rounded(table + moved);
        means_.push_back(tree_.places()[table / states_].slot != 0 ? sum * share : whole);
        centred_.push_back(whole - means_.back());
      }
      pace_.spend(8 * states_ * prime);
    }
  }

  // Costs that would overflow a lane are rounded down, which lets a few more solutions through to take().
  std::uint32_t limit() const {
    return static_cast<std::uint32_t>(std::min(best_.bar() - terms_.base, terms_.range) / rounding_ * scale_);
  }

  template <class Lane>
  void weigh_unit(std::uint64_t number, Slot* workspace) const {
    const std::uint64_t first = number * FoldJob::lanes;
    Unit unit{*this, Grid(FoldJob::lanes, terms_.firsts.size(), states_),
              static_cast<std::size_t>(std::min<std::uint64_t>(FoldJob::lanes, split_.starts.size() - first)),
              Pace(watch_)};
    for (std::size_t lane = 0; lane < unit.lanes_in_use; ++lane)
      split_.starts.add_to(unit.starts.words(lane), first + lane);
    const std::vector<Lane> top = top_node<Lane>(unit);
    const auto found = [](void* context, std::uint64_t digits, std::size_t lane) {
      Unit& running = *static_cast<Unit*>(context);
      if (lane < running.lanes_in_use) running.search.take(running, digits, lane);
      return running.search.limit();
    };
    FoldJob job{split_.shape.prime,
                sizeof(Lane),
                tree_.levels().data(),
                split_.shape.depth,
                top.data(),
                workspace,
                limit(),
                found,
                &unit};
    kernels().fold(job);
  }

  template <class Lane>
  std::vector<Lane> top_node(Unit& unit) const {
    std::vector<Lane> top(tree_.levels().back().slots * FoldJob::lanes);
    const std::uint8_t* const starts = bytes_of(unit.starts.words(0));
    const std::size_t pitch = 8 * unit.starts.words(0).size();
    std::array<Lane, 72> turned{};  // a table twice over, so that no index needs wrapping
    for (std::size_t term = 0; term < terms_.firsts.size(); ++term) {
      const auto [slot, step] = tree_.places()[term];
      const auto add = [&, pitch](Lane* sums, const auto* table) {
        for (std::size_t lane = 0; lane < FoldJob::lanes; ++lane) sums[lane] += table[starts[lane * pitch + term]];
      };
      add(top.data(), &means_[term * states_]);
      std::copy_n(&centred_[term * states_], states_, std::copy_n(&centred_[term * states_], states_, turned.begin()));
      for (int offset = 0; slot != 0 && offset + 1 < split_.shape.prime; ++offset)
        add(&top[(slot + offset) * FoldJob::lanes], &turned[offset * step % states_]);
      unit.pace.spend(FoldJob::lanes * split_.shape.prime);
    }
    return top;
  }

  void take(Unit& unit, std::uint64_t digits, std::size_t lane) const {
    Grid moved = row_of(unit.starts, lane);
    split_.digits.add_to(moved.words(0), digits);
    Grid member = select_columns(moved, terms_.term_of);
    add_row(member.words(0), coset_.solution.words(0), 1, states_);
    best_.offer(member.words(0));
    unit.pace.spend(300 + 2 * member.columns());
  }

  const Coset& coset_;
  Collector& best_;
  Watch& watch_;
  Pace pace_;
  int states_;
  const TermTables terms_;
  const DigitSplit split_;
  const FoldTree tree_;
  std::uint32_t scale_;
  std::uint64_t rounding_;
  std::vector<std::uint32_t> means_;  // both laid out as TermTables::costs
  std::vector<std::uint32_t> centred_;
};

// The estimates are in nanoseconds, as measured with AVX-512.
double one_by_one_cost(const Coset& coset) {
  return member_count(coset) * (15 + static_cast<double>(coset.solution.columns()) / 12);
}

double folded_cost(const Coset& coset) {
  const int states = coset.solution.states();
  const auto buttons = static_cast<double>(coset.solution.columns());
  const double members = member_count(coset);
  double cheapest = INFINITY;
  for (int prime = 2; prime <= states; ++prime) {
    if (states % prime != 0 || !is_prime(prime)) continue;
    const auto rank = std::count_if(coset.pivots.begin(), coset.pivots.end(),
                                    [&](const Pivot& pivot) { return states / pivot.value % prime == 0; });
    cheapest =
        std::min(cheapest, cheapest_folds(prime, rank, members, std::min(buttons, members), INFINITY).nanoseconds);
  }
  return cheapest + 10'000 + 60 * buttons;
}

// Adds every sum of the patterns from `row` on to sums[row]. The rows below it are scratch.
void weigh_from(std::size_t row, Grid& sums, const Coset& coset, Collector& best, Pace& pace) {
  if (row == coset.pivots.size()) {
    pace.spend(16 + sums.words(row).size());
    return best.offer(sums.words(row));
  }
  copy_row(sums.words(row + 1), sums.words(row));
  for (int multiple = 0; multiple < sums.states(); multiple += coset.pivots[row].value) {
    if (multiple != 0) add_row(sums.words(row + 1), coset.patterns.words(row), 1, sums.states());
    weigh_from(row + 1, sums, coset, best, pace);
  }
}

}  // namespace

double transform_cost(const Coset& coset) {
  if (member_count(coset) > std::ldexp(1, 62)) return INFINITY;
  return std::min(one_by_one_cost(coset), folded_cost(coset));
}

void transform(const Coset& coset, Collector& best, Watch& watch) {
  if (one_by_one_cost(coset) > 10'000 && folded_cost(coset) < one_by_one_cost(coset)) {
    std::optional<FoldedSearch> search;
    try {
      search.emplace(coset, best, watch);
    } catch (const OutOfRoom&) {
      best.note_out_of_room();
    }
    if (search) {
      search->run();
      return best.prove();
    }
  }
  Grid sums(coset.pivots.size() + 1, coset.solution.columns(), coset.solution.states());
  copy_row(sums.words(0), coset.solution.words(0));
  Pace pace(watch);
  weigh_from(0, sums, coset, best, pace);
  best.prove();
}

}  // namespace lightsout
