// The reductions against M4RI's elimination of the full matrix.
#include "reduce/reduction.hpp"

#include <gtest/gtest.h>
#include <m4ri/m4ri.h>

#include <numeric>

#include "reduce/classic.hpp"
#include "reduce/general.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace {

using namespace lightsout;
using namespace generators;

std::size_t m4ri_rank(const std::vector<oracle::Cells>& rows) {
  if (rows.empty() || rows[0].empty()) return 0;
  const std::unique_ptr<mzd_t, void (*)(mzd_t*)> matrix(
      mzd_init(static_cast<int>(rows.size()), static_cast<int>(rows[0].size())), mzd_free);
  for (int row = 0; row < matrix->nrows; ++row) {
    for (int column = 0; column < matrix->ncols; ++column) {
      if (rows[row][column] != 0) mzd_write_bit(matrix.get(), row, column, 1);
    }
  }
  return mzd_echelonize(matrix.get(), 0);
}

std::vector<oracle::Cells> rows_of(const Grid& matrix) {
  std::vector<oracle::Cells> rows;
  for (std::size_t row = 0; row < matrix.rows(); ++row) rows.push_back(oracle::cells(row_of(matrix, row)));
  return rows;
}

const Options unlimited{.time_limit = 0};

TEST(ReductionSimd, ClassicNullityAndSolvabilityMatchM4ri) {
  check(40, [] {
    const std::size_t columns = one_of({59, 62, 63, 64, 65, 71, 509, 511, 512, 513});
    Rules rules{.rows = static_cast<std::size_t>(between(1, columns > 500 ? 5 : 35)), .columns = columns};
    if (between(0, 3) == 0) std::swap(rules.rows, rules.columns);
    std::vector<oracle::Cells> matrix = oracle::effects(rules);
    const std::size_t rank = m4ri_rank(matrix);
    Watch watch(unlimited);
    REQUIRE(classic_nullity(rules.rows, rules.columns, watch) == matrix.size() - rank);
    const Grid board = noise(rules.rows, rules.columns, 2, between(0, 1 << 30));
    const Grid dark(rules.rows, rules.columns);
    const std::size_t buttons = matrix.size();
    matrix.push_back(oracle::cells(board));
    const bool solvable = m4ri_rank(matrix) == rank;
    for (const auto& reduction : {reduce(rules, watch), reduce_general(rules, watch)}) {
      REQUIRE(reduction->quiet_orders().size() == buttons - rank);
      REQUIRE((reduction->solutions(board, dark, watch) != nullptr) == solvable);
    }
  });
}

// Chases each top-row button alone down a dark board. The quiet patterns are the sums that press nothing below it.
TEST(Reduction, ClassicNullityMatchesChasingAtEverySize) {
  Watch watch(unlimited);
  for (const std::size_t columns : {1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 15, 16, 17, 19, 23, 31, 47, 62, 63, 127, 143}) {
    std::vector<oracle::Cells> above(columns, oracle::Cells(columns));
    std::vector<oracle::Cells> here = above;
    for (std::size_t button = 0; button < columns; ++button) here[button][button] = 1;
    for (std::size_t rows = 1; rows <= 200; ++rows) {
      for (std::size_t button = 0; button < columns; ++button) {
        const oracle::Cells& presses = here[button];
        for (std::size_t i = 0; i < columns; ++i)
          above[button][i] ^= presses[i] ^ (i > 0 ? presses[i - 1] : 0) ^ (i + 1 < columns ? presses[i + 1] : 0);
      }
      std::swap(above, here);
      const std::size_t nullity = columns - m4ri_rank(here);
      ASSERT_EQ(classic_nullity(rows, columns, watch), nullity) << rows << "x" << columns;
      const std::size_t turned_rows = columns;
      const std::size_t turned_columns = rows;
      ASSERT_EQ(classic_nullity(turned_rows, turned_columns, watch), nullity) << columns << "x" << rows;
    }
  }
}

// A press changes at most five lights.
TEST(Reduction, ClassicBoundCountsEveryRowOfAFilledBoard) {
  const Rules rules{.rows = 20, .columns = 70};
  const Grid off = Grid::filled(20, 70, 2, 0);
  const Grid on = Grid::filled(20, 70, 2, 1);
  Grid top_row_on(20, 70);
  for (std::size_t column = 0; column < 70; ++column) top_row_on.set(0, column, 1);
  Watch watch(unlimited);
  const auto reduction = reduce(rules, watch);
  EXPECT_EQ(reduction->solutions(on, off, watch)->lower_bound(), 20U * 70 / 5);
  EXPECT_EQ(reduction->solutions(top_row_on, off, watch)->lower_bound(), 70U / 5);
  EXPECT_EQ(reduction->solutions(off, top_row_on, watch)->lower_bound(), 70U / 5);
  EXPECT_EQ(reduction->solutions(on, top_row_on, watch)->lower_bound(), 19U * 70 / 5);
}

TEST(ReductionSimd, QuietPatternsAndInvariantsAreBases) {
  check(120, [] {
    const Rules rules = between(0, 3) == 0 ? Rules{.rows = static_cast<std::size_t>(between(1, 24)), .columns = 19}
                                           : any_rules(2, 600, 600);
    const std::vector<oracle::Cells> matrix = oracle::effects(rules);
    const std::size_t rank = m4ri_rank(matrix);
    const std::size_t cells = rules.rows * rules.columns;
    const std::size_t holes = rules.holes.sum();
    Watch watch(unlimited);
    const auto reduction = reduce(rules, watch);

    const auto quiet = rows_of(reduction->quiet_patterns(watch));
    REQUIRE(quiet.size() == matrix.size() - (matrix.size() == cells ? holes : 0) - rank &&
            m4ri_rank(quiet) == quiet.size());
    const oracle::Cells dark(cells);
    for (std::size_t i = 0; i < quiet.size(); i += 1 + quiet.size() / 8)
      REQUIRE(oracle::pressed(rules, dark, quiet[i]) == dark);

    const auto invariants = rows_of(reduction->invariants(watch));
    REQUIRE(invariants.size() == cells - holes - rank && m4ri_rank(invariants) == invariants.size());
    for (std::size_t i = 0; i < invariants.size(); i += 1 + invariants.size() / 8) {
      for (const oracle::Cells& effect : matrix)
        REQUIRE(std::inner_product(effect.begin(), effect.end(), invariants[i].begin(), 0) % 2 == 0);
    }
  });
}

TEST(Reduction, StreamsAWitnessAtHighNullity) {
  for (const std::size_t side : {79, 159}) {
    const Rules rules{.rows = side, .columns = side};
    const Puzzle puzzle{rules, noise(side, side, 2, side), {}};
    Result result{.status = Status::unsolvable, .witnesses = {Grid(side, side)}};
    Watch watch(unlimited);
    std::size_t row = 0;
    const auto sink = [&](ConstRow cells) { copy_row(result.witnesses[0].words(row++), cells); };
    reduce(rules, watch)->write_witness(puzzle.board, Grid(side, side), false, sink, watch);
    EXPECT_TRUE(oracle::holds(puzzle, result));
  }
}

TEST(EchelonSimd, RankMatchesM4riInAnyColumnOrder) {
  check(60, [] {
    const std::size_t rows = one_of({1, 7, 63, 64, 65, 300});
    const std::size_t columns = one_of({1, 63, 64, 65, 511, 512, 513, 8300});
    const Grid factors = noise(between(1, static_cast<int>(rows)), columns, 2, between(0, 1 << 30));
    const Grid mixing = noise(rows, factors.rows(), 2, between(0, 1 << 30));
    Grid matrix(rows, columns);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < factors.rows(); ++i)
        add_row(matrix.words(row), factors.words(i), mixing.at(row, i), 2);
    }
    std::vector<std::uint32_t> order(between(0, 1) * columns);
    std::iota(order.rbegin(), order.rend(), 0);
    Grid reduced = matrix;
    Watch watch(unlimited);
    const std::vector<Pivot> pivots = echelon(reduced, watch, order);
    REQUIRE(pivots.size() == m4ri_rank(rows_of(matrix)));
    for (std::size_t row = 0; row < rows; ++row) {
      Grid rest = row_of(matrix, row);
      reduce_by(rest, reduced, pivots);
      REQUIRE(rest.sum() == 0);
      for (std::size_t i = 0; i < pivots.size() && row < pivots.size(); ++i)
        REQUIRE(reduced.at(row, pivots[i].column) == (i == row ? 1 : 0));
    }
  });
}

}  // namespace
