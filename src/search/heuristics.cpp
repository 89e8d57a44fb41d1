#include "search/heuristics.hpp"

#include <numeric>

#include "search/enumeration.hpp"

namespace lightsout {
namespace {

// `count` different numbers below `size`.
std::vector<std::uint32_t> draw(std::size_t count, std::size_t size, Random& random) {
  std::vector<std::uint32_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (std::size_t i = 0; i < count; ++i) std::swap(numbers[i], numbers[i + random.below(size - i)]);
  numbers.resize(count);
  return numbers;
}

// start + coefficients * patterns.
Grid combine(Grid start, const Grid& coefficients, std::size_t row, const Grid& patterns, Pace& pace) {
  for (std::size_t i = 0; i < patterns.rows(); ++i) {
    add_row(start.words(0), patterns.words(i), coefficients.at(row, i), patterns.states());
    pace.spend(start.words(0).size());
  }
  return start;
}

class ClassBound {
 public:
  ClassBound(const Coset& coset, Watch& watch) : coset_(coset), watch_(watch), pace_(watch) {
    for (std::uint32_t column = 0; column < coset.buttons.size(); ++column) {
      members_.push_back({coset.layout->label(coset.buttons[column]), column});
      pace_.spend(20);
    }
  }

  std::uint64_t run() { return fewest(members_, 0); }

 private:
  struct Member {
    std::uint32_t label;
    std::uint32_t column;
  };

  std::uint64_t fewest(std::span<Member> members, int bit) {
    if (members.empty() || bit == 32) return 0;
    if (bit % 2 == 0) {
      if (const std::optional<std::uint64_t> exact = solve(members)) return *exact;
    }
    const auto even = [bit](const Member& member) { return (member.label >> bit & 1) == 0; };
    const std::size_t half = std::partition(members.begin(), members.end(), even) - members.begin();
    pace_.spend(4 * members.size());
    return fewest(members.first(half), bit + 1) + fewest(members.subspan(half), bit + 1);
  }

  // Nothing where the rank is too high for a transform to cost under a microsecond a button.
  std::optional<std::uint64_t> solve(std::span<const Member> members) {
    const std::size_t most = std::min<std::size_t>(std::bit_width(members.size()) + 11, 26);
    std::vector<std::uint32_t> columns;
    if (members.size() > 65'536) return std::nullopt;
    for (const Member& member : members) columns.push_back(member.column);
    Grid rows(most + 1, columns.size());
    std::vector<Pivot> pivots;
    for (std::size_t pattern = 0; pattern < coset_.patterns.rows(); ++pattern) {
      Grid row(1, columns.size());
      for (std::size_t i = 0; i < columns.size(); ++i) row.set(0, i, coset_.patterns.at(pattern, columns[i]));
      pace_.spend(4 * columns.size() + 100);
      reduce_by(row, rows, pivots);
      if (is_zero(row.words(0))) continue;
      if (pivots.size() == most) return std::nullopt;
      std::size_t lead = 0;
      while (row.at(0, lead) == 0) ++lead;
      copy_row(rows.words(pivots.size()), row.words(0));
      pivots.push_back({lead, 1});
      if (pivots.size() == columns.size()) return 0;
    }
    rows.resize_rows(pivots.size());
    const Grid solution = select_columns(coset_.solution, columns);
    Scored best;
    best_choice(tally(rows_of(rows, &solution), columns.size(), watch_), pivots.size(), best, watch_);
    return (columns.size() - best.score) / 2;
  }

  const Coset& coset_;
  Watch& watch_;
  Pace pace_;
  std::vector<Member> members_;
};

}  // namespace

void decode_sample(const Coset& coset, Incumbent& best, Random& random, Watch& watch) {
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
  take_sample(start.words(0), best.solution().words(0));
  const std::vector<Pivot> pivots = echelon(sample, watch, draw(width, width, random));
  reduce_by(start, sample, pivots);

  Grid lightest = start;
  Grid one = start;
  Grid two = start;
  std::uint64_t least = row_sum(start.words(0).first(words.size()), states);
  const auto try_sum = [&](Grid& sum, const Grid& from, std::size_t row) {
    add_rows(sum.words(0), from.words(0), sample.words(row), 1, states);
    pace.spend(2 * words.size());
    const std::uint64_t weight = row_sum(sum.words(0).first(words.size()), states);
    if (weight < least) lightest = sum;
    least = std::min(least, weight);
  };
  for (std::size_t row = 0; row < sample.rows(); ++row) {
    try_sum(one, start, row);
    for (std::size_t other = row; other < std::min(sample.rows(), row + 64); ++other) try_sum(two, one, other);
  }
  Grid coefficients(1, rows, states);
  cut_cells(coefficients.words(0), lightest.words(0), width, rows, states);
  best.offer(combine(best.solution(), coefficients, 0, coset.patterns, pace).words(0));
}

void descend(const Coset& coset, Incumbent& best, Random& random, Watch& watch) {
  Grid solution = best.solution();
  // With many buttons, few enough patterns that the tally is a direct table.
  const std::size_t bits = std::min<std::size_t>(coset.patterns.rows(), solution.columns() <= 131'072 ? 26 : 18);
  std::vector<ConstRow> rows;
  for (const std::uint32_t row : draw(bits, coset.patterns.rows(), random)) rows.push_back(coset.patterns.words(row));
  rows.emplace_back(solution.words(0));
  Scored found;
  best_choice(tally(rows, solution.columns(), watch), bits, found, watch);
  for (std::size_t i = 0; i < bits; ++i)
    add_row(solution.words(0), rows[i], static_cast<int>(found.choice >> (bits - 1 - i) & 1), 2);
  best.offer(solution.words(0));
}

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
              combine(coset.solution, division.coefficients, 0, coset.patterns, pace), coset.buttons, coset.layout};
  const Grid zero(1, wanted.columns(), states);
  for (std::size_t row = 0; row < fixed.patterns.rows(); ++row) {
    copy_row(fixed.patterns.words(row), combine(zero, system.kernel(), row, coset.patterns, pace).words(0));
  }
  normalise(fixed, watch);
  return fixed;
}

std::uint64_t class_bound(const Coset& coset, Watch& watch) { return ClassBound(coset, watch).run(); }

}  // namespace lightsout
