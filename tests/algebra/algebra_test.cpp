#include <gtest/gtest.h>

#include <set>

#include "algebra/counting_sort.hpp"
#include "algebra/echelon.hpp"
#include "algebra/key_set.hpp"
#include "algebra/natural.hpp"
#include "algebra/polynomial.hpp"
#include "support/generators.hpp"

namespace lightsout::algebra_test {

using Cells = std::vector<int>;

Cells cells_of(const Grid& grid, std::size_t row) {
  Cells cells;
  for (std::size_t column = 0; column < grid.columns(); ++column) cells.push_back(grid.at(row, column));
  return cells;
}

// Every sum of multiples of the rows, found by adding them one at a time.
std::set<Cells> span_of(const Grid& matrix) {
  std::set<Cells> span{Cells(matrix.columns())};
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (Cells sum : std::set(span)) {
      for (int times = 1; times < matrix.states(); ++times) {
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = (sum[i] + matrix.at(row, i)) % matrix.states();
        span.insert(sum);
      }
    }
  }
  return span;
}

Grid small_matrix() {
  using generators::between;
  return generators::noise(between(1, 4), between(1, 3), generators::one_of({2, 3, 4, 6, 8, 9}), between(0, 1 << 30));
}

TEST(Echelon, KeepsTheSpanAndItsPivotsCountIt) {
  generators::check(200, [] {
    const Options options;
    Watch watch(options);
    Grid matrix = small_matrix();
    const std::set<Cells> span = span_of(matrix);
    std::size_t members = 1;
    for (const Pivot& pivot : echelon(matrix, watch)) members *= matrix.states() / pivot.value;
    REQUIRE(members == span.size());
    REQUIRE(members == 1 || span_of(matrix) == span);
  });
}

TEST(LinearSystem, LeavesNoRemainderExactlyWithinTheSpan) {
  generators::check(200, [] {
    const Options options;
    Watch watch(options);
    const Grid matrix = small_matrix();
    const Grid target = generators::noise(1, matrix.columns(), matrix.states(), generators::between(0, 1 << 30));
    const auto [coefficients, remainder] = LinearSystem(matrix, watch).divide(target);
    REQUIRE((remainder.sum() == 0) == span_of(matrix).contains(cells_of(target, 0)));
    for (std::size_t column = 0; column < matrix.columns(); ++column) {
      int sum = remainder.at(0, column);
      for (std::size_t row = 0; row < matrix.rows(); ++row) sum += coefficients.at(0, row) * matrix.at(row, column);
      REQUIRE(sum % matrix.states() == target.at(0, column));
    }
  });
}

TEST(Natural, CarriesAndBorrowsPastAWord) {
  Natural power = Natural::product(std::vector<int>(100, 2));
  EXPECT_EQ(power.decimal(), "1267650600228229401496703205376");
  EXPECT_EQ(power.clamped(), UINT64_MAX);
  power -= Natural(205377);
  EXPECT_EQ(power.decimal(), "1267650600228229401496702999999");
  power /= 1000;
  EXPECT_EQ(power.decimal(), "1267650600228229401496702999");
}

TEST(Polynomial, FibonacciPolynomialsGiveTheKnownNullities) {
  const Options options;
  Watch watch(options);
  Pace pace(watch);
  for (const auto& [side, nullity] : {std::pair(3, 0), {4, 4}, {5, 2}, {9, 8}, {19, 16}, {39, 32}, {79, 64}})
    EXPECT_EQ(gcd(fibonacci(side, false), fibonacci(side, true), pace).degree(), nullity) << side;
}

TEST(KeySet, NumbersKeysAsTheyComeAndKeepsThemAsItGrows) {
  KeySet keys(2);
  for (const bool is_new : {true, false}) {
    for (Word i = 0; i < 1000; ++i) EXPECT_EQ(keys.insert(std::array{i % 7, i / 7}), std::pair(std::size_t{i}, is_new));
  }
  EXPECT_FALSE(keys.find(std::array<Word, 2>{7, 0}));
}

TEST(CountingSort, KeepsTheOrderWithinABucket) {
  CountingSort sort(3);
  for (const int bucket : {2, 0, 2}) sort.count(bucket);
  sort.finish_counting();
  EXPECT_EQ((std::array{sort.place(2), sort.place(0), sort.place(2)}), (std::array{1U, 0U, 2U}));
  EXPECT_EQ(sort.take_starts(), (std::vector{0U, 1U, 1U, 3U}));
}

}  // namespace lightsout::algebra_test
