#include "search/collisions/guesses.hpp"

#include <cmath>
#include <numeric>

#include "runtime/memory.hpp"
#include "search/collisions/matcher.hpp"
#include "search/coset.hpp"

namespace lightsout {
namespace {

// Tuned on random wirings of 200 to 400 buttons, by the solutions found in a second.
constexpr double longest_half = 60'000;
constexpr double sums_per_bucket = 24;
constexpr double share_to_weigh = 2e-4;

InformationSet random_set(const Coset& coset, Grid& patterns, Random& random, Watch& watch) {
  std::vector<std::uint32_t> order(patterns.columns());
  std::iota(order.begin(), order.end(), 0);
  shuffle_dearest_first(order, coset.objective, random);
  InformationSet set{echelon(patterns, watch, order), {}, {}};
  // The dear columns were put first to keep their presses few. From here on, presses are counted.
  set.prices.assign(set.pivots.size(), 1);
  const Grid live = live_columns(coset, watch);
  std::size_t row = 0;
  for (const std::uint32_t column : order) {
    if (row < set.pivots.size() && set.pivots[row].column == column) {
      ++row;
    } else if (live.at(0, column) != 0 && set.outside.size() < InformationSet::max_outside) {
      set.outside.push_back(column);
    }
  }
  return set;
}

// The most presses in a half that keep its list short enough, and that list's length.
std::pair<std::uint64_t, double> half_list(const Coset& coset, std::size_t dials, double longest) {
  constexpr std::uint64_t most = 8;
  BallSizes ball(coset.objective, most, 1, most + 1);
  for (std::size_t dial = 0; dial < dials; ++dial) ball.add({1, coset.solution.states()});
  std::uint64_t presses = 1;
  while (presses < most && ball.within(presses + 1) <= longest) ++presses;
  return {presses, ball.within(presses)};
}

void guess_once(const Coset& coset, std::uint64_t presses, double sums, Collector& best, Random random, Watch& watch) {
  const int states = coset.solution.states();
  Grid patterns = coset.patterns;
  const InformationSet set = random_set(coset, patterns, random, watch);
  SetForm form{coset, set, patterns, coset.solution};
  reduce_by(form.start, patterns, set.pivots);

  std::size_t digits = 1;
  for (double keys = states; keys * std::sqrt(states) * sums_per_bucket < sums; keys *= states) ++digits;
  std::vector<Block> blocks;
  for (std::size_t first = 0; first + digits <= sketch_columns(set, states); first += digits)
    blocks.push_back({first, digits, 0});
  Filter filter{filter_columns(set, states), 0};
  while (filter.most < filter.columns &&
         share_passing({filter.columns, filter.most + 1}, digits, states) < share_to_weigh)
    ++filter.most;

  const Sketches sketches(form, blocks);
  Matcher matcher(sketches, filter, best, watch);
  // Coarse rows come first and are free, so they are left out.
  const std::vector<Dial>& dials = sketches.dials.dials;
  const std::size_t first = std::count_if(dials.begin(), dials.end(), [](const Dial& dial) { return dial.price == 0; });
  const std::size_t middle = (first + dials.size()) / 2;
  matcher.fill_left(first, middle, presses);
  matcher.fill_right(middle, dials.size(), presses);
  matcher.match({0, presses + 1}, presses);
}

}  // namespace

bool collisions_can_guess(const Coset& coset) {
  const std::size_t rows = coset.patterns.rows();
  const std::size_t sketch = 2 * Packing(coset.solution.states()).per_word();
  return rows >= 8 && rows <= 2000 && coset.solution.columns() >= rows + sketch / 8 &&
         coset.solution.columns() <= rows + 3 * sketch;
}

void guess_by_collisions(const Coset& coset, double nanoseconds, Collector& best, Random& random, Watch& watch) {
  const int states = coset.solution.states();
  const auto rows = static_cast<double>(coset.patterns.rows());
  const auto memory = static_cast<double>(watch.memory());
  // Measured, in nanoseconds: a sum's part in all the blocks, and an elimination.
  constexpr double per_sum = 120;
  const double elimination =
      rows * rows * static_cast<double>(coset.solution.words(0).size() + 32) / (states == 2 ? 12 : 2);
  const auto [presses, sums] =
      half_list(coset, (coset.patterns.rows() + 1) / 2,
                std::min({longest_half, nanoseconds / per_sum / 4, memory / 8 / Matcher::bytes_per_sum}));
  const auto units = static_cast<std::uint64_t>(nanoseconds / (elimination + per_sum * sums)) + 1;
  const double bytes =
      2 * sums * Matcher::bytes_per_sum + 2 * grid_bytes(coset.patterns.rows(), coset.solution.columns(), states);
  const auto workers =
      static_cast<unsigned>(std::clamp<double>(memory / 4 / bytes, 1, workers_for(watch, units, nanoseconds)));
  const std::uint64_t seed = random.next();
  parallel_for(watch, workers, units, [&, half = presses, length = sums](std::uint64_t unit, unsigned /*worker*/) {
    guess_once(coset, half, length, best, Random(mix(seed + unit)), watch);
  });
}

}  // namespace lightsout
