// The join where its filter has many slices, its fallback, and plans that are cut off and resumed.
#include <gtest/gtest.h>

#include <map>

#include "search/join/join_class.hpp"
#include "search/plan.hpp"
#include "solve/hosted_solver.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace {

using namespace lightsout;
using namespace generators;

Result solve_alone(const Puzzle& puzzle, const Options& options = {.time_limit = 0}) {
  Result result = Solver(puzzle.rules).solve(puzzle.board, puzzle.goal, options);
  EXPECT_TRUE(oracle::holds(puzzle, result));
  return result;
}

// The terms of OEIS A075464.
TEST(LongProofsSimd, TheJoinGivesThePublishedCounts) {
  for (const auto& [side, fewest] : std::map<std::size_t, std::uint64_t>{{61, 1629}, {65, 1867}}) {
    const Result result = solve_alone(all_on({.rows = side, .columns = side}));
    EXPECT_EQ(result.method, "join");
    EXPECT_EQ(result.count, fewest);
    EXPECT_EQ(result.lower_bound, fewest);
  }
}

// With a row of holes above, the general reduction is used, the classes change places and no mirror applies.
TEST(LongProofsThreads, ARandomBoardNeedsAsManyPressesInsideHoles) {
  const Puzzle plain = scrambled({.rows = 61, .columns = 61}, 99'999, 1);
  Puzzle padded{{.rows = 62, .columns = 61, .holes = Grid(62, 61)}, Grid(62, 61), {}};
  for (std::size_t column = 0; column < 61; ++column) {
    padded.rules.holes.set(0, column, 1);
    for (std::size_t row = 0; row < 61; ++row) padded.board.set(row + 1, column, plain.board.at(row, column));
  }
  const Result inside = solve_alone(padded, {.time_limit = 0, .threads = 3});
  EXPECT_EQ(inside.status, Status::optimal);
  EXPECT_EQ(inside.count, solve_alone(plain).count);
}

// Lists that fit this memory leave some lone keys (search/join/join_lone.cpp).
TEST(LongProofs, AFewVeryHighKeysDoNotStopAProof) {
  const Result result = solve_alone(all_on({.rows = 95, .columns = 95}), {.time_limit = 0, .max_memory = 128 << 20});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.count, 4095U);
}

TEST(LongProofs, WithoutRoomTheBoundIsTrueAndMemoryIsNamed) {
  std::atomic<bool> cancel = false;
  const Result result =
      solve_alone(all_on({.rows = 61, .columns = 61}), {.time_limit = 1, .max_memory = 1 << 20, .cancel = &cancel});
  EXPECT_LE(result.lower_bound, 1629U);
  EXPECT_GE(result.count, 1629U);
  if (result.status != Status::optimal) {
    EXPECT_EQ(result.stopped_by, StoppedBy::memory);
  }
}

// Stops after so many units in all, and keeps the snapshots for the next call.
class ImpatientHost : public ProofHost {
 public:
  void run(const Plan& plan, const PlanIdentity& identity, Watch& watch) override {
    Ledger ledger(plan, watch);
    if (snapshots.contains(identity.whole)) ledger.restore(snapshots[identity.whole]);
    ledger.after_unit = [&] {
      if (++units_done % patience == 0) cancel = true;
    };
    try {
      work_through(plan, ledger, watch);
    } catch (const Stopped&) {
      snapshots[identity.whole] = ledger.snapshot();
      throw;
    }
    snapshots[identity.whole] = ledger.snapshot();
  }

  std::uint64_t patience = UINT64_MAX;
  std::map<std::uint64_t, Findings> snapshots;
  std::atomic<std::uint64_t> units_done = 0;
  std::atomic<bool> cancel = false;
};

TEST(LongProofsThreads, AResumedProofDoesEachUnitOnceAndGivesTheSamePresses) {
  const Rules wide_for_join{.rows = 126, .columns = 126};
  const Rules three_states{.rows = 39, .columns = 39, .states = 3};
  const Rules narrow{.rows = 25, .columns = 25, .pattern = {Pattern::Shape::row_col}};
  for (const Puzzle& puzzle : {all_on(wide_for_join), scrambled(three_states, 9999, 2), scrambled(narrow, 9999, 3)}) {
    ImpatientHost whole;
    Result expected;
    HostedSolver::solve(Solver(puzzle.rules), puzzle.board, puzzle.goal, {.time_limit = 0}, &whole, expected);
    ASSERT_GT(whole.units_done, 8U) << expected.method;
    ImpatientHost cut;
    cut.patience = whole.units_done / 3;
    Result resumed;
    unsigned calls = 0;
    while (resumed.status != Status::optimal && ++calls < 6) {
      cut.cancel = false;
      HostedSolver::solve(Solver(puzzle.rules), puzzle.board, puzzle.goal,
                          {.time_limit = 0, .threads = calls, .cancel = &cut.cancel}, &cut, resumed);
    }
    EXPECT_GT(calls, 2U);
    EXPECT_TRUE(resumed.status == Status::optimal && resumed.presses == expected.presses);
    EXPECT_EQ(cut.units_done, whole.units_done);
  }
}

TEST(LongProofs, OtherTuningOrSlicingIsAnotherPlan) {
  const Fingerprint plan = Fingerprint("plan").add(7);
  Tuning::Units retuned;
  ++retuned.filtered_leaders;
  EXPECT_NE(PlanIdentity(plan, retuned).whole, PlanIdentity(plan).whole);
  EXPECT_NE(PlanIdentity(Fingerprint(plan).add_tuned(1)).whole, PlanIdentity(Fingerprint(plan).add_tuned(2)).whole);
  EXPECT_EQ(PlanIdentity(plan).first_form, plan.value());
  EXPECT_EQ(PlanIdentity(plan, retuned).first_form, std::nullopt);
}

TEST(TopKeys, DependOnTheScoresAloneAndSurvivePacking) {
  check(100, [] {
    const std::size_t room = between(1, 30);
    std::vector<ScanHit> hits(between(0, 200));
    const int spread = one_of({5, 100, 100'000});
    for (std::size_t index = 0; index < hits.size(); ++index) hits[index] = {index, between(-spread, spread)};
    TopKeys merged(-3, room);
    for (std::size_t first = 0; first < hits.size();) {
      TopKeys unit(between(0, 1) == 0 ? -3 : merged.floor(), room);
      for (int count = between(1, 60); count > 0 && first < hits.size(); --count) unit.add(hits[first++]);
      merged.add(unit.packed());
    }
    merged.settle();
    const auto reaching = [&](std::int64_t floor) {
      return static_cast<std::size_t>(
          std::count_if(hits.begin(), hits.end(), [&](ScanHit hit) { return hit.score >= floor; }));
    };
    const std::int64_t floor = merged.floor();
    const std::vector<ScanHit> kept = merged.take();
    REQUIRE(kept.size() == reaching(floor) && kept.size() <= room && (floor == -3 || reaching(floor - 1) > room));
    for (const ScanHit& key : kept) REQUIRE(key.score == hits[key.index].score);
  });
}

}  // namespace
