#include "recheck/recheck.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "lightsout/solver.hpp"
#include "recheck/inequality.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace second_proof_test {

using namespace lightsout;
using generators::between;
using generators::one_of;
using recheck::Verdict;

// The true least is confirmed, and claims on either side of it are rejected with no help from the solver.
void require_only_confirms(const Puzzle& puzzle, std::optional<std::uint64_t> least, const Options& options = {}) {
  const auto finding = [&](std::uint64_t claim) { return recheck::check_fewest(puzzle, claim, options); };
  if (!least) {
    REQUIRE(finding(UINT64_MAX).verdict == Verdict::none_so_few);
    return;
  }
  REQUIRE(finding(*least).verdict == Verdict::confirmed);
  const recheck::Finding too_high = finding(*least + 2);
  REQUIRE(too_high.verdict == Verdict::fewer_exist && too_high.cost >= *least && too_high.cost < *least + 2);
  REQUIRE(*least < 2 || finding(*least - 2).verdict == Verdict::none_so_few);
}

Puzzle any_stepped_puzzle() {
  const int lights = between(1, 4);
  const int buttons = between(1, 7);
  Rules rules{1, static_cast<std::size_t>(lights), one_of({2, 3, 4, 6, 8, 9})};
  rules.direction = static_cast<Direction>(between(0, 2));
  if (between(0, 1) == 1) {
    for (int light = 0; light < lights; ++light) rules.light_states.push_back(one_of({2, 3, 4, 6}));
    rules.states = *std::max_element(rules.light_states.begin(), rules.light_states.end());
  }
  rules.steps.emplace(buttons);
  rules.locked = Grid(1, buttons);
  const int dearest = one_of({1, 5, 1'000'000});
  for (int button = 0; button < buttons; ++button) {
    for (int light = 0; light < lights; ++light) {
      if (between(0, 2) > 0) (*rules.steps)[button].push_back({static_cast<std::uint32_t>(light), between(-9, 9)});
    }
    rules.locked.set(0, button, between(0, 5) / 5);
    rules.costs.push_back(between(1, dearest));
  }
  Puzzle puzzle{rules, Grid(1, lights, rules.states)};
  puzzle.goal.kind = between(0, 2) == 0 ? Goal::Kind::uniform : Goal::Kind::state;
  puzzle.goal.ignored = Grid(1, lights);
  for (int light = 0; light < lights; ++light) {
    puzzle.board.set(0, light, between(0, (rules.light_states.empty() ? rules.states : rules.light_states[light]) - 1));
    puzzle.goal.ignored.set(0, light, light > 0 ? between(0, 4) / 4 : 0);
  }
  return puzzle;
}

// Dijkstra's search over the boards of such a puzzle, one press at a time.
std::optional<std::uint64_t> cheapest_walk(const Puzzle& puzzle) {
  const Rules& rules = puzzle.rules;
  std::set<std::pair<std::uint64_t, oracle::Cells>> queue{{0, oracle::cells(puzzle.board)}};
  std::set<oracle::Cells> seen;
  while (!queue.empty()) {
    const auto [cost, board] = queue.extract(queue.begin()).value();
    if (!seen.insert(board).second) continue;
    bool solved = true;
    for (std::size_t light = 0; light < board.size(); ++light) {
      const int wanted = puzzle.goal.kind == Goal::Kind::uniform ? board[0] : 0;
      solved = solved && (board[light] == wanted || puzzle.goal.ignored.at(0, light) == 1);
    }
    if (solved) return cost;
    for (std::size_t button = 0; button < rules.steps->size(); ++button) {
      for (const int sign : {1, -1}) {
        if (rules.locked.at(0, button) == 1 || rules.direction == (sign > 0 ? Direction::down : Direction::up))
          continue;
        oracle::Cells next = board;
        for (const auto [light, amount] : (*rules.steps)[button]) {
          const int states = rules.light_states.empty() ? rules.states : rules.light_states[light];
          next[light] = (next[light] + sign * amount + 9 * states) % states;
        }
        if (!seen.contains(next)) queue.emplace(cost + rules.costs[button], next);
      }
    }
  }
  return std::nullopt;
}

TEST(SecondProof, AgreesWithASearchOfTheBoardsUnderEveryRule) {
  generators::check(300, [] {
    const Puzzle puzzle = any_stepped_puzzle();
    require_only_confirms(puzzle, cheapest_walk(puzzle));
  });
}

TEST(SecondProof, AgreesWithEveryPressingOfAnyGrid) {
  generators::check(150, [] {
    const int states = one_of({2, 2, 3, 4, 6});
    const int most = states == 2 ? 12 : states == 6 ? 4 : 6;
    const Puzzle puzzle = generators::any_puzzle(generators::any_rules(states, most, most));
    const std::optional<oracle::Best> best = oracle::exhaustive(puzzle);
    require_only_confirms(puzzle, best ? std::optional(best->count) : std::nullopt);
  });
}

// On sides such as these most boards have several solutions, and the classes overlap in different ways.
TEST(SecondProof, TheInequalityAgreesWithPlainElimination) {
  generators::check(120, [] {
    const Rules rules{static_cast<std::size_t>(one_of({1, 2, 4, 5, 9, 11, 14, 16, 17})),
                      static_cast<std::size_t>(one_of({2, 4, 5, 9, 11, 14, 16, 17}))};
    const Puzzle puzzle = generators::scrambled(rules, one_of({3, 20, 1000}), between(0, 1 << 20));
    const auto fewest = static_cast<recheck::Cost>(oracle::eliminate(puzzle)->count);
    const Options options{.time_limit = 0};
    Watch watch(options);
    const recheck::Equations equations(rules, {}, watch);
    recheck::Solutions solutions = equations.quiet_patterns();
    REQUIRE(equations.solve(puzzle.board, Grid(rules.rows, rules.columns), solutions.first));
    const auto least = [&](recheck::Cost claim) { return least_by_inequality(solutions, rules.columns, claim, watch); };
    REQUIRE(least(fewest) == fewest);
    REQUIRE(least(fewest + 2) >= fewest && least(fewest + 2) < fewest + 2);
    REQUIRE(least(fewest - 2) >= fewest);
  });
}

TEST(SecondProof, WeighsTwoStatesWithLargeCosts) {
  generators::check(10, [] {
    Puzzle puzzle = generators::scrambled(generators::dense_wiring(4, 22, 2, between(0, 1 << 20)), 9, 1);
    Rules stepped{1, 4};
    stepped.steps.emplace();
    for (const auto& lights : *puzzle.rules.buttons) {
      auto& steps = stepped.steps->emplace_back();
      for (const std::uint32_t light : lights) steps.push_back({light, 1});
      stepped.costs.push_back(between(1, 1'000'000));
    }
    stepped.locked = Grid(1, 22);
    puzzle = {stepped, puzzle.board, {.ignored = Grid(1, 4)}};
    require_only_confirms(puzzle, cheapest_walk(puzzle));
  });
}

TEST(SecondProofThreads, AgreesWithTheSolverOnManySolutions) {
  const Options options{.time_limit = 0, .threads = 3};
  for (const Rules& rules : {Rules{30, 30}, Rules{61, 61}, Rules{17, 17, 3}}) {
    const Puzzle puzzle = generators::scrambled(rules, 10'000, 5);
    const Result result = Solver(rules).solve(puzzle.board, {}, options);
    ASSERT_EQ(result.status, Status::optimal);
    EXPECT_NO_THROW(require_only_confirms(puzzle, result.count, options)) << rules.rows;
  }
}

TEST(SecondProof, RefusesWhatIsOutOfReach) {
  const auto refusal = [](const Puzzle& puzzle, const Options& options, const char* words) {
    EXPECT_THAT([&] { recheck::check_fewest(puzzle, 9, options); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
  };
  refusal(generators::all_on({159, 159}), {}, "2^128 solutions");
  refusal(generators::scrambled(generators::dense_wiring(20, 60, 2, 1), 9, 1), {}, "2^40 solutions");
  refusal(generators::all_on({.rows = 3, .columns = 3, .press = Press::lit}), {}, "order");
  refusal(generators::all_on({500, 500}), {.max_memory = 1 << 20}, "memory");
}

TEST(SecondProof, StopsWhenTold) {
  const std::atomic<bool> cancel = true;
  const Puzzle puzzle = generators::all_on({123, 123});
  EXPECT_EQ(recheck::check_fewest(puzzle, 6809, {.cancel = &cancel}).verdict, Verdict::stopped);
  EXPECT_EQ(recheck::check_fewest(puzzle, 6809, {.time_limit = 0.05}).verdict, Verdict::stopped);
}

}  // namespace second_proof_test
