#include "lightsout/solver.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "lightsout/verify.hpp"
#include "model/replay.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace {

using namespace lightsout;
using namespace generators;

Result solve(const Puzzle& puzzle, const Options& options = {}) {
  return Solver(puzzle.rules).solve(puzzle.board, puzzle.goal, options);
}

void require_same(const Puzzle& puzzle, const Result& result, const std::optional<oracle::Best>& best) {
  REQUIRE(result.status == (best ? Status::optimal : Status::unsolvable));
  REQUIRE(oracle::holds(puzzle, result));
  REQUIRE(result.solutions == std::to_string(best ? best->solutions : 0));
  if (!best) {
    REQUIRE(proves_unsolvable(puzzle, result.witnesses));
    return;
  }
  REQUIRE(result.count == best->count && result.lower_bound == best->count);
  REQUIRE(oracle::cells(result.presses) == best->presses);
  REQUIRE(result.goal.value_or(0) == best->goal);
  REQUIRE(replay(puzzle, result.presses).reached_goal);
}

int digits_within(int states, int limit) {
  int digits = 0;
  for (int size = states; size <= limit; size *= states) ++digits;
  return digits;
}

TEST(SolverSimd, EveryFourByFourBoardMatchesBreadthFirstSearch) {
  const Rules rules{.rows = 4, .columns = 4};
  const std::vector<int> to_off = oracle::breadth_first(rules, oracle::Cells(16, 0));
  const Solver solver(rules);
  Result result;
  Grid board(4, 4);
  const auto fewest = [&](const Goal& goal) {
    solver.solve(board, goal, {}, result);
    EXPECT_TRUE(result.status == Status::optimal || proves_unsolvable({rules, board, goal}, result.witnesses));
    return result.status == Status::optimal ? static_cast<int>(result.count) : -1;
  };
  for (unsigned number = 0; number < 65'536; ++number) {
    for (unsigned cell = 0; cell < 16; ++cell) board.set(cell / 4, cell % 4, static_cast<int>(number >> cell & 1));
    ASSERT_EQ(fewest({}), to_off[number]) << number;
    ASSERT_EQ(fewest({.state = 1}), to_off[number ^ 0xffff]) << number;
    ASSERT_EQ(fewest({.kind = Goal::Kind::uniform}), std::min(to_off[number], to_off[number ^ 0xffff])) << number;
  }
}

TEST(SolverSimd, AnyRulesMatchExhaustiveSearchDownToTheTies) {
  check(1500, [] {
    const int states = one_of({2, 2, 2, 3, 3, 4, 5, 6, 8, 9, 12, 30, 36});
    const Puzzle puzzle = any_puzzle(any_rules(states, 16, digits_within(states, 50'000)));
    require_same(puzzle, solve(puzzle), oracle::exhaustive(puzzle));
  });
}

TEST(Solver, ManyButtonsMatchBreadthFirstSearch) {
  check(400, [] {
    const int states = one_of({2, 2, 3, 4, 6, 7, 12, 36});
    const Puzzle puzzle = any_puzzle(any_rules(states, digits_within(states, 2000), 70));
    const std::vector<int> distance = oracle::breadth_first(puzzle.rules, oracle::cells(puzzle.board));
    auto fewest = static_cast<unsigned>(-1);
    for (const oracle::Cells& goal : oracle::goals(puzzle))
      fewest = std::min<unsigned>(fewest, distance[oracle::number(goal, states)]);
    const Result result = solve(puzzle);
    REQUIRE(oracle::holds(puzzle, result));
    REQUIRE(result.status == (fewest == static_cast<unsigned>(-1) ? Status::unsolvable : Status::optimal));
    REQUIRE(result.status == Status::unsolvable || result.count == fewest);
  });
}

TEST(SolverSimd, ClassicBoardsMatchPlainEliminationAroundWordAndVectorWidths) {
  check(60, [] {
    const int columns = one_of({9, 14, 19, 23, 29, 62, 63, 64, 65, 127, 128, 129, 511, 512, 513});
    Rules rules{.rows = static_cast<std::size_t>(between(1, columns > 500 ? 3 : std::min(900 / columns, 14))),
                .columns = static_cast<std::size_t>(columns)};
    if (between(0, 3) == 0) std::swap(rules.rows, rules.columns);
    Puzzle puzzle = any_puzzle(rules);
    if (puzzle.goal.kind == Goal::Kind::uniform) puzzle.goal = {.state = 1};
    const Result result = solve(puzzle);
    require_same(puzzle, result, oracle::eliminate(puzzle));
    const Result counted = solve(puzzle, {.count_only = true});
    REQUIRE(counted.status == result.status && counted.count == result.count);
  });
}

TEST(SolverSimd, LargerTwoStateRulesMatchPlainElimination) {
  check(80, [] {
    Puzzle puzzle = any_puzzle(any_rules(2, 700, 700));
    if (puzzle.goal.kind == Goal::Kind::uniform) puzzle.goal = {.state = 1};
    const Result any = solve(puzzle, {.any = true});
    REQUIRE(oracle::holds(puzzle, any));
    discard_if(*any.nullity > 13);
    const std::optional<oracle::Best> best = oracle::eliminate(puzzle);
    require_same(puzzle, solve(puzzle), best);
    REQUIRE(!best || (any.lower_bound <= best->count && best->count <= any.count));
  });
}

TEST(Solver, LargerRulesOfAnyStatesGiveASolutionOrAWitness) {
  check(80, [] {
    const Puzzle puzzle = any_puzzle(any_rules(between(3, 36), 400, 400));
    REQUIRE(oracle::holds(puzzle, solve(puzzle, {.any = true})));
  });
}

TEST(Solver, UniformTiesBetweenGoalsGoToTheSmallestPresses) {
  // Past the small solver: 300 lights with a button each, half of them on.
  Puzzle puzzle{{.rows = 1, .columns = 300, .pattern = {Pattern::Shape::picture, Grid::filled(1, 1, 2, 1)}},
                Grid(1, 300),
                {.kind = Goal::Kind::uniform}};
  for (std::size_t light = 0; light < 150; ++light) puzzle.board.set(0, light, 1);
  const Result result = solve(puzzle);
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.goal, 1);
  EXPECT_EQ(result.presses.at(0, 0), 0);
}

TEST(Solver, PresetsFollowTheirGames) {
  const auto nullity = [](const char* name) { return solve(preset(name)).nullity; };
  EXPECT_EQ(nullity("classic"), 2);
  EXPECT_EQ(nullity("mini"), 0);
  EXPECT_EQ(nullity("2000"), 3);
  EXPECT_EQ(nullity("cube"), 6);
  const Rules cube = preset("cube").rules;
  for (const auto& moved : *cube.buttons) EXPECT_TRUE(moved.empty() || moved.size() == 5);
  EXPECT_EQ(oracle::cells(preset("merlin").goal.board), (oracle::Cells{1, 1, 1, 1, 0, 1, 1, 1, 1}));
  EXPECT_THROW(preset("tiger"), Error);
}

TEST(Solver, WitnessIsTheLightestWhereTheyAreFew) {
  // The 5x5 invariants mark 12, 12 and 16 lights, and any that is odd on a board makes a second one odd too.
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const Grid& witness : Solver({.rows = 5, .columns = 5}).solve(noise(5, 5, 2, seed)).witnesses)
      EXPECT_EQ(witness.sum(), 12);
  }
  // A lit cell that holes cut off from every button is a witness by itself, among very many heavier ones.
  Rules rules{.rows = 40,
              .columns = 40,
              .pattern = {Pattern::Shape::picture, oracle::grid({1, 0, 1}, 1, 3, 2)},
              .holes = Grid(40, 40)};
  rules.holes.set(20, 1, 1);
  Grid board(40, 40);
  board.set(20, 0, 1);
  EXPECT_EQ(Solver(rules).solve(board).witnesses.at(0).sum(), 1);
}

TEST(Solver, CheckerRejectsWrongAnswers) {
  for (const char* name : {"classic", "2000", "cube"}) {
    Puzzle puzzle = scrambled(preset(name).rules, 9, 1);
    Grid presses = solve(puzzle).presses;
    EXPECT_TRUE(replay(puzzle, presses).reached_goal);
    presses.set(4, 4, presses.at(4, 4) == 0 ? 1 : 0);
    EXPECT_FALSE(replay(puzzle, presses).reached_goal);
    EXPECT_THROW(replay(puzzle, Grid(2, 2)), Error);

    const Puzzle solvable = puzzle;
    puzzle.board.set(4, 0, puzzle.board.at(4, 0) == 0 ? 1 : 0);
    std::vector<Grid> witnesses = solve(puzzle).witnesses;
    ASSERT_TRUE(proves_unsolvable(puzzle, witnesses)) << name;
    EXPECT_FALSE(proves_unsolvable(solvable, witnesses));
    EXPECT_FALSE(proves_unsolvable(puzzle, {}));
    witnesses[0].set(3, 3, witnesses[0].at(3, 3) == 0 ? 1 : 0);
    EXPECT_FALSE(proves_unsolvable(puzzle, witnesses));
  }
}

TEST(Solver, RowByRowCheckerFindsAnyOneWrongLight) {
  for (const std::size_t columns : {1, 63, 64, 65, 128, 129, 400}) {
    const Rules rules{.rows = 3, .columns = columns};
    const Grid board = noise(3, columns, 2, 1);
    const Grid presses = noise(3, columns, 2, 2);
    const Grid end = oracle::grid(oracle::pressed(rules, oracle::cells(board), oracle::cells(presses)), 3, columns, 2);
    const auto reaches = [&](const Grid& goal) {
      ClassicReplay checker(board, goal);
      for (std::size_t row = 0; row < 3; ++row) checker.push(presses.words(row));
      return checker.reached_goal();
    };
    EXPECT_TRUE(reaches(end)) << columns;
    for (std::size_t cell = 0; cell < 3 * columns; ++cell) {
      Grid other = end;
      other.set(cell % 3, cell / 3, 1 - end.at(cell % 3, cell / 3));
      ASSERT_FALSE(reaches(other)) << cell << " of " << columns;
    }
  }
}

TEST(Solver, RefusesFaultyRulesAndWorkPastALimit) {
  EXPECT_THROW(Solver({.rows = 0, .columns = 3}), Error);
  EXPECT_THROW(Solver({.rows = 3, .columns = 3, .states = 37}), Error);
  EXPECT_THROW(Solver({.rows = 1, .columns = 1'000'001}), Error);
  EXPECT_THROW(Solver({.rows = 4001, .columns = 4000, .states = 3}), Error);
  EXPECT_THROW(Solver({.rows = 1, .columns = 2, .buttons = Buttons{{0, 2}}}), Error);
  EXPECT_THROW(Solver({.rows = 3, .columns = 3, .pattern = {Pattern::Shape::picture, Grid(2, 3)}}), Error);
  EXPECT_THROW(Solver({.rows = 3, .columns = 3}).solve(Grid(3, 4)), Error);
  EXPECT_THROW(Solver({.rows = 3, .columns = 3}).solve(Grid(3, 3), {.state = 2}), Error);
  EXPECT_THROW(solve(all_on({.rows = 20'000, .columns = 20'000}), {.max_memory = 8 << 20}), Error);
  EXPECT_THROW(solve(all_on({.rows = 1000, .columns = 1000, .wrap = Wrap::both}), {.max_memory = 8 << 20}), Error);
}

TEST(Solver, CountsABoardThatItCouldNotHold) {
  for (const std::size_t side : {2004, 2009}) {
    const Puzzle puzzle = all_on({.rows = side, .columns = side});
    const Result streamed = solve(puzzle, {.max_memory = 256 << 10, .count_only = true});
    const Result held = solve(puzzle);
    EXPECT_EQ(streamed.status, Status::optimal);
    EXPECT_EQ(streamed.count, held.count);
    EXPECT_TRUE(replay(puzzle, held.presses).reached_goal);
  }
}

TEST(SolverThreads, OneSolverServesManyThreads) {
  for (const Rules& rules : {Rules{.rows = 5, .columns = 5}, Rules{.rows = 19, .columns = 19}, preset("2000").rules}) {
    const Solver solver(rules);
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      threads.emplace_back([&, seed] {
        for (const Puzzle& puzzle :
             {scrambled(rules, 50, seed), Puzzle{rules, noise(rules.rows, rules.columns, rules.states, seed), {}}}) {
          EXPECT_TRUE(oracle::holds(puzzle, solver.solve(puzzle.board)));
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
}

void expect_same_presses_on_three_threads(const Puzzle& puzzle) {
  const Result one = solve(puzzle, {.time_limit = 0, .threads = 1});
  EXPECT_EQ(one.status, Status::optimal);
  EXPECT_TRUE(oracle::holds(puzzle, one));
  EXPECT_TRUE(solve(puzzle, {.time_limit = 0, .threads = 3}).presses == one.presses);
}

// Not in SolverThreads, as it takes minutes under ThreadSanitizer.
TEST(Solver, PressesOnAThreeStateTorusDoNotDependOnTheThreadCount) {
  expect_same_presses_on_three_threads(scrambled({.rows = 12, .columns = 12, .states = 3, .wrap = Wrap::both}, 300, 1));
}

TEST(SolverThreads, PressesDoNotDependOnTheThreadCount) {
  for (const Puzzle& puzzle :
       {all_on({.rows = 61, .columns = 61}), scrambled({.rows = 65, .columns = 65}, 9000, 1),
        scrambled({.rows = 123, .columns = 123}, 500, 1), scrambled(dense_wiring(26, 100, 2, 1), 200, 1),
        scrambled(dense_wiring(8, 21, 3, 1), 300, 1)}) {
    expect_same_presses_on_three_threads(puzzle);
  }
}

TEST(SolverThreads, CancellingGivesTheBestSoFarAndATrueBound) {
  for (const Puzzle& puzzle :
       {all_on({.rows = 123, .columns = 123}), scrambled({.rows = 319, .columns = 319}, 100'000, 1),
        scrambled(dense_wiring(150, 300, 6, 1), 3000, 1)}) {
    std::atomic<bool> cancel = false;
    Progress last;
    const auto progress = [&](const Progress& now) {
      last = now;
      cancel = now.count.has_value();
    };
    const Result result = solve(puzzle, {.time_limit = 0, .threads = 2, .cancel = &cancel, .progress = progress});
    EXPECT_EQ(result.status, Status::feasible);
    EXPECT_TRUE(oracle::holds(puzzle, result));
    EXPECT_LE(result.count, *last.count);
    EXPECT_GE(result.lower_bound, last.lower_bound);
    EXPECT_LT(result.lower_bound, result.count);
  }
}

TEST(Solver, AStopBeforeAnySolutionIsUnknown) {
  const std::atomic<bool> cancel = true;
  const Result result = solve(all_on({.rows = 50'000, .columns = 50'000}), {.count_only = true, .cancel = &cancel});
  EXPECT_EQ(result.status, Status::unknown);
  EXPECT_TRUE(result.presses.empty());
}

TEST(Solver, ProvesStructuredPuzzlesOfHighNullity) {
  Rules complete{.rows = 1, .columns = 70, .pattern = {Pattern::Shape::row_col}};
  EXPECT_EQ(solve(all_on(complete)).count, 1);

  // 40 separate boards as one wiring cost the sum of their minima.
  const Rules five = preset("classic").rules;
  Puzzle apart{{.rows = 40, .columns = 25, .buttons = Buttons()}, Grid(40, 25), {}};
  std::uint64_t sum = 0;
  for (std::uint32_t board = 0; board < 40; ++board) {
    const Puzzle one = scrambled(five, 99, board);
    sum += oracle::eliminate(one)->count;
    for (const oracle::Cells& effect : oracle::effects(five)) {
      auto& moved = apart.rules.buttons->emplace_back();
      for (std::uint32_t light = 0; light < 25; ++light) {
        if (effect[light] != 0) moved.push_back(25 * board + light);
        apart.board.set(board, light, one.board.at(light / 5, light % 5));
      }
    }
  }
  const Result result = solve(apart);
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.count, sum);
  EXPECT_EQ(result.solutions, "1208925819614629174706176");
}

TEST(Solver, FindsTheFewPressesOfALightlyScrambledBoardOfHighNullity) {
  const Result proven = solve(scrambled({.rows = 159, .columns = 159}, 300, 1), {.time_limit = 0});
  EXPECT_EQ(proven.nullity, 128);
  EXPECT_EQ(proven.status, Status::optimal);
  EXPECT_LE(proven.count, 300);
  // With too little memory to hold the quiet patterns there is no proof, and the search still ends.
  const Puzzle puzzle = scrambled({.rows = 319, .columns = 319}, 900, 1);
  const Result result = solve(puzzle, {.time_limit = 0, .max_memory = 2 << 20});
  EXPECT_EQ(result.status, Status::feasible);
  EXPECT_LE(result.count, 900);
  EXPECT_TRUE(oracle::holds(puzzle, result));
}

}  // namespace
