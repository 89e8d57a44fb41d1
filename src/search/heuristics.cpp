#include "search/heuristics.hpp"

#include <cmath>
#include <numeric>

#include "runtime/memory.hpp"
#include "search/choose.hpp"
#include "search/collisions/collisions.hpp"
#include "search/out_of_room.hpp"
#include "search/scan/enumeration.hpp"

namespace lightsout {
namespace {

class FixedSearch {
 public:
  FixedSearch(Collector& best, Watch& watch) : best_(best), watch_(watch) {}

  void search(const Coset& fixed) {
    // Its lower bounds are those of some of the solutions only, so it has a collector of its own.
    const Task quick{.brief = true, .floor = best_.bounds().lower, .cutoff = best_.count()};
    Collector found(fixed, quick);
    search_connected(fixed, found, quick, watch_);
    best_.offer(found.solution().words(0));
  }

  // Tries the periods of each shift in turn, the shortest first.
  void repeat(const Coset& coset, std::span<const std::vector<Permutation>> periods, std::size_t whole_rows) {
    if (periods.empty()) {
      // Long periods leave nearly as hard a puzzle, and there may be a hundred of them.
      const bool easy = member_count(coset) <= always_enumerated;
      if (coset.patterns.rows() < whole_rows && (easy || hard_searches_++ < most_hard_searches)) search(coset);
      return;
    }
    for (const Permutation& period : periods[0]) {
      if (best_.settled()) return;
      if (const std::optional<Coset> fixed = fixed_by(coset, period, watch_))
        repeat(*fixed, periods.subspan(1), whole_rows);
    }
    if (!best_.settled()) repeat(coset, periods.subspan(1), whole_rows);
  }

 private:
  static constexpr int most_hard_searches = 8;

  Collector& best_;
  Watch& watch_;
  int hard_searches_ = 0;
};

// The shift taken d times, for each d that divides the length of its first cycle, but for that length itself.
std::vector<Permutation> periods_of(const Permutation& shift, Watch& watch) {
  std::size_t length = 1;
  for (std::uint32_t column = shift[0]; column != 0 && length <= shift.size(); column = shift[column]) ++length;
  std::vector<Permutation> periods;
  Permutation power = shift;
  Pace pace(watch);
  for (std::size_t times = 1; 2 * times <= length && 4 * (periods.size() + 2) * shift.size() < watch.memory() / 16;
       ++times) {
    if (length % times == 0) periods.push_back(power);
    for (std::uint32_t& column : power) column = shift[column];
    pace.spend(2 * shift.size());
  }
  return periods;
}

}  // namespace

std::optional<Coset> fixed_by(const Coset& coset, const Permutation& symmetry, Watch& watch) {
  const int states = coset.solution.states();
  Grid moved = select_columns(coset.patterns, symmetry);
  for (std::size_t row = 0; row < moved.rows(); ++row)
    add_row(moved.words(row), coset.patterns.words(row), states - 1, states);
  Grid wanted = coset.solution;
  add_row(wanted.words(0), select_columns(coset.solution, symmetry).words(0), states - 1, states);
  const LinearSystem system(moved, watch);
  const LinearSystem::Division division = system.divide(wanted);
  if (!is_zero(division.remainder.words(0))) return std::nullopt;

  Pace pace(watch);
  Coset fixed{Grid(system.kernel().rows(), wanted.columns(), states),
              combination(coset.solution, division.coefficients, 0, coset.patterns, pace),
              coset.buttons,
              coset.layout,
              {},
              coset.objective};
  const Grid zero(1, wanted.columns(), states);
  for (std::size_t row = 0; row < fixed.patterns.rows(); ++row) {
    copy_row(fixed.patterns.words(row), combination(zero, system.kernel(), row, coset.patterns, pace).words(0));
  }
  normalise(fixed, watch);
  return fixed;
}

void try_fixed_solutions(const Coset& coset, Collector& best, Watch& watch) {
  FixedSearch fixed_search(best, watch);
  std::vector<std::vector<Permutation>> periods;
  for (const auto& image : coset.layout->shifts) {
    if (const std::optional<Permutation> shift = permutation_of(coset, image))
      periods.push_back(periods_of(*shift, watch));
  }
  fixed_search.repeat(coset, periods, coset.patterns.rows());
  if (best.settled()) return;
  for (const Permutation& symmetry : symmetries(coset, watch)) {
    const std::optional<Coset> fixed = best.settled() ? std::nullopt : fixed_by(coset, symmetry, watch);
    if (fixed) fixed_search.search(*fixed);
  }
}

namespace {

// `count` different numbers below `size`.
std::vector<std::uint32_t> draw(std::size_t count, std::size_t size, Random& random) {
  std::vector<std::uint32_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (std::size_t i = 0; i < count; ++i) std::swap(numbers[i], numbers[i + random.below(size - i)]);
  numbers.resize(count);
  return numbers;
}

// The objective of these words of a solution, side by side.
Objective objective_of_words(const Coset& coset, std::span<const std::uint32_t> words) {
  const std::size_t per_word = cells_per_word(coset.solution.states());
  std::vector<std::uint32_t> columns;
  for (std::size_t i = 0; !coset.objective.prices.empty() && i < words.size() * per_word; ++i)
    columns.push_back(std::min(words[i / per_word] * per_word + i % per_word, coset.solution.columns() - 1));
  return coset.objective.select(columns);
}

}  // namespace

void decode_sample(const Coset& coset, Collector& best, Random& random, Watch& watch, const Grid* guess) {
  const int states = coset.solution.states();
  const std::size_t per_word = cells_per_word(states);
  const std::size_t rows = coset.patterns.rows();
  const std::size_t all_words = coset.solution.words(0).size();
  const std::vector<std::uint32_t> words = draw(std::min(all_words, (6 * rows + 4096) / per_word), all_words, random);
  const std::size_t width = words.size() * per_word;
  Pace pace(watch);

  // Beside the sample, each row records which patterns it is a sum of.
  const auto take_sample = [&](Row out, ConstRow in) {
    for (std::size_t i = 0; i < words.size(); ++i) out[i] = in[words[i]];
    pace.spend(16 * words.size());
  };
  Grid sample(rows, width + rows, states);
  for (std::size_t row = 0; row < rows; ++row) {
    take_sample(sample.words(row), coset.patterns.words(row));
    sample.set(row, width + row, 1);
  }
  Grid start(1, width + rows, states);
  Grid distance = best.solution();
  if (guess != nullptr) add_row(distance.words(0), guess->words(0), states - 1, states);
  take_sample(start.words(0), distance.words(0));
  const Objective objective = objective_of_words(coset, words);
  std::vector<std::uint32_t> order(width);
  std::iota(order.begin(), order.end(), 0);
  shuffle_dearest_first(order, objective, random);
  const std::vector<Pivot> pivots = echelon(sample, watch, order);
  reduce_by(start, sample, pivots);

  // Other costs take longer to add up, so fewer pairs are tried.
  const bool unit = objective.is_unit(states);
  const std::size_t partners = unit ? 64 : 4;
  Grid lightest = start;
  Grid one = start;
  Grid two = start;
  std::uint64_t least = objective.total(start.words(0).first(words.size()), states);
  const auto try_sum = [&](Grid& sum, const Grid& from, std::size_t row) {
    add_rows(sum.words(0), from.words(0), sample.words(row), 1, states);
    pace.spend((unit ? 2 : 32) * words.size());
    const std::uint64_t weight = objective.total(sum.words(0).first(words.size()), states);
    if (weight < least) lightest = sum;
    least = std::min(least, weight);
  };
  for (std::size_t row = 0; row < sample.rows(); ++row) {
    try_sum(one, start, row);
    for (std::size_t other = row; other < std::min(sample.rows(), row + partners); ++other) try_sum(two, one, other);
  }
  Grid coefficients(1, rows, states);
  cut_cells(coefficients.words(0), lightest.words(0), width, rows, states);
  best.offer(combination(best.solution(), coefficients, 0, coset.patterns, pace).words(0));
}

void descend(const Coset& coset, Collector& best, Random& random, Watch& watch) {
  const int states = coset.solution.states();
  // About 20 ms of work. With many buttons, few enough patterns that the tally is a small table.
  const double bits = coset.solution.columns() <= 131'072 ? (states == 2 ? 26 : 24) : 18;
  const std::size_t rows = std::min(coset.patterns.rows(), static_cast<std::size_t>(bits / std::log2(states)));
  if (2 * grid_bytes(rows, coset.solution.columns(), states) > static_cast<double>(watch.memory()) / 4)
    throw OutOfRoom{};
  Coset near{Grid(rows, coset.solution.columns(), states), best.solution(), {}, coset.layout, {}, coset.objective};
  std::size_t filled = 0;
  for (const std::uint32_t row : draw(rows, coset.patterns.rows(), random))
    copy_row(near.patterns.words(filled++), coset.patterns.words(row));
  normalise(near, watch);
  const Task unreported;
  Collector lightest(near, unreported);
  weigh_all(near, lightest, watch);
  best.offer(lightest.solution().words(0));
}

Grid tally_minima(const Coset& coset, Watch& watch) {
  const int states = coset.solution.states();
  const std::vector<std::uint32_t> term_of = column_classes(coset.patterns, watch);
  const std::size_t terms = term_of.empty() ? 0 : *std::max_element(term_of.begin(), term_of.end()) + 1;
  // The buttons of signature zero stay; any others are let move by any amount, which can only lower the bound.
  const Grid live = live_columns(coset, watch);
  const auto after = [&](std::size_t column, int shift) {
    return (coset.solution.at(0, column) + shift * live.at(0, column)) % states;
  };
  std::vector<std::uint64_t> least(terms, UINT64_MAX);
  std::vector<std::uint8_t> shifts(terms);
  Pace pace(watch);
  for (int shift = 0; shift < states; ++shift) {
    std::vector<std::uint64_t> costs(terms);
    for (std::size_t column = 0; column < term_of.size(); ++column) {
      costs[term_of[column]] += coset.objective.cost(column, after(column, shift), states);
      pace.spend(8);
    }
    for (std::size_t i = 0; i < terms; ++i) {
      if (costs[i] < least[i]) shifts[i] = shift;
      least[i] = std::min(least[i], costs[i]);
    }
  }
  Grid minima(1, term_of.size(), states);
  for (std::size_t column = 0; column < term_of.size(); ++column)
    minima.set(0, column, after(column, shifts[term_of[column]]));
  return minima;
}

void improve(const Coset& coset, Collector& best, double nanoseconds, Random& random, Watch& watch) {
  if (collisions_can_guess(coset)) {
    // In slices, since a solution may meet the lower bound.
    constexpr double slice = 2e8;
    for (; nanoseconds > 0 && !best.settled(); nanoseconds -= slice, watch.check())
      guess_by_collisions(coset, std::min(nanoseconds, slice), best, random, watch);
    return;
  }
  // The estimates are in nanoseconds, as measured on classic boards.
  const bool binary = coset.solution.states() == 2;
  const auto rows = static_cast<double>(coset.patterns.rows());
  const auto words = static_cast<double>(coset.solution.words(0).size());
  const double sample_words = std::min(words, (6 * rows + 4096) / (binary ? 64 : 8)) + 32;
  const double decode_cost = rows * sample_words * (rows / (binary ? 12 : 2) + 64) + rows * words / 2;
  const double descent_cost = 2e7 + 5 * static_cast<double>(coset.buttons.size());
  const bool may_descend = nanoseconds >= descent_cost / 4;
  // The two take turns, with about equal time.
  for (double spent = 0; spent < nanoseconds && !best.settled(); watch.check()) {
    const double draw = static_cast<double>(random.below(1 << 20)) / (1 << 20);
    const bool descends = may_descend && draw < decode_cost / (decode_cost + descent_cost);
    spent += descends ? descent_cost : decode_cost;
    try {
      if (descends) descend(coset, best, random, watch);
    } catch (const OutOfRoom&) {
      // Sampling needs little memory, and goes on.
    }
    if (!descends) decode_sample(coset, best, random, watch);
  }
}

}  // namespace lightsout
