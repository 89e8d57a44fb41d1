// Each method of sparse/, forced, against a search of every board that shares no logic with it.
#include <gtest/gtest.h>

#include <queue>
#include <set>

#include "lightsout/verify.hpp"
#include "runtime/random.hpp"
#include "sparse/certificates.hpp"
#include "sparse/sparse.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace lightsout::sparse {
namespace {

using generators::between;
using generators::check;
using generators::one_of;

// With repeated and idle buttons, separate parts, locks, free lights, and costs of 1 and 1,000,000.
Puzzle sparse_puzzle(int states, int lights, int buttons, int most_moved) {
  Random random(between(0, 1 << 30));
  Rules rules{.rows = 1, .columns = static_cast<std::size_t>(lights), .states = states, .buttons = Buttons(buttons)};
  const bool has_edge = between(0, 1) == 1;
  for (auto& moved : *rules.buttons) {
    const std::uint64_t count = random.below(8) == 0 && has_edge ? random.below(2) : 2 + random.below(most_moved - 1);
    while (moved.size() < count) moved.push_back(random.below(lights));
  }
  const int pricing = between(0, 3);
  for (int button = 0; button < buttons && pricing > 0; ++button) {
    rules.costs.push_back(pricing == 3 ? 1 + random.below(2) * 999'999 : 1 + random.below(pricing == 1 ? 4 : 1000));
  }
  if (states > 2) rules.direction = static_cast<Direction>(between(0, 2));
  Puzzle puzzle{rules, generators::noise(1, lights, states, random.next()), {}};
  if (between(0, 3) == 0) (puzzle.rules.locked = Grid(1, buttons)).set(0, random.below(buttons), 1);
  if (between(0, 3) == 0) (puzzle.goal.ignored = Grid(1, lights)).set(0, random.below(lights), 1);
  return puzzle;
}

// Dijkstra's search over all boards.
std::optional<std::uint64_t> least_cost(const Puzzle& puzzle) {
  const Rules& rules = puzzle.rules;
  std::set<oracle::Cells> seen;
  using Entry = std::pair<std::uint64_t, oracle::Cells>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (open.emplace(0, oracle::cells(puzzle.board)); !open.empty();) {
    const auto [cost, board] = open.top();
    open.pop();
    if (!seen.insert(board).second) continue;
    bool done = true;
    for (std::size_t light = 0; light < board.size(); ++light)
      done &= board[light] == 0 || is_marked(puzzle.goal.ignored, light);
    if (done) return cost;
    for (std::size_t button = 0; button < rules.buttons->size(); ++button) {
      for (const int sign : {1, -1}) {
        if (is_marked(rules.locked, button) || rules.direction == (sign == 1 ? Direction::down : Direction::up))
          continue;
        oracle::Cells next = board;
        for (const std::uint32_t light : (*rules.buttons)[button])
          next[light] = (next[light] + sign + rules.states) % rules.states;
        if (!seen.contains(next)) open.emplace(cost + cost_of(rules, button), next);
      }
    }
  }
  return std::nullopt;
}

// Runs twice, so that the second run has the scratch of the first. Any presses that it finds must reach the goal.
Bounds forced(const Puzzle& puzzle, std::string_view method) {
  const Options options{.time_limit = 0};
  Watch watch(options);
  const auto reduction = reduce(puzzle.rules, watch, puzzle.goal.ignored);
  const Methods methods(puzzle.rules, puzzle.goal.ignored, *reduction, watch, method);
  REQUIRE(!methods.empty());
  const Grid dark(puzzle.rules.rows, puzzle.rules.columns, puzzle.rules.states);
  std::vector<Bounds> runs;
  while (runs.size() < 2) {
    Search search(methods, puzzle.board, dark);
    search.advance(1e10, watch);
    runs.push_back(search.bounds());
    if (runs.back().count == Bounds::unknown) continue;
    Grid presses = no_presses(puzzle.rules);
    std::size_t row = 0;
    search.write([&](ConstRow cells) { copy_row(presses.words(row++), cells); }, watch);
    const Replay replayed = replay(puzzle, presses);
    REQUIRE(replayed.reached_goal && replayed.cost == runs.back().count);
  }
  REQUIRE(runs[0].count == runs[1].count && runs[0].lower == runs[1].lower);
  return runs[0];
}

void require_least(const Puzzle& puzzle, std::string_view method) {
  const Bounds found = forced(puzzle, method);
  const std::optional<std::uint64_t> least = least_cost(puzzle);
  REQUIRE(found.count == least.value_or(Bounds::unknown));
  REQUIRE(found.proven() == least.has_value());
}

TEST(Sparse, MatchingFindsTheLeastCost) {
  check(400, [] { require_least(sparse_puzzle(2, between(1, 9), between(1, 20), 2), method_names::matching); });
}

TEST(Sparse, CutsFindTheLeastCost) {
  check(400, [] { require_least(sparse_puzzle(2, between(1, 9), between(1, 24), 5), method_names::cuts); });
}

// It takes only wirings whose buttons all cost the same.
Puzzle evenly_priced(Puzzle puzzle) {
  puzzle.rules.costs.assign(one_of({0, 1}) * puzzle.rules.buttons->size(), one_of({1, 7, 1'000'000}));
  return puzzle;
}

TEST(Sparse, TheTreeSearchFindsTheLeastCost) {
  check(400,
        [] { require_least(evenly_priced(sparse_puzzle(2, between(1, 9), between(1, 24), 5)), method_names::tree); });
}

TEST(Sparse, TheSweepFindsTheLeastCost) {
  check(300, [] {
    const int states = one_of({2, 3, 4, 6});
    require_least(sparse_puzzle(states, between(1, states == 2 ? 8 : 4), between(1, 10), 3), method_names::sweep);
  });
}

// Too large for the search above, and large enough for blossoms within blossoms and for deep branching.
TEST(Sparse, TheMethodsAgreeOnLargerWirings) {
  check(150, [] {
    const Puzzle pairs = sparse_puzzle(2, between(20, 80), between(80, 240), 2);
    const Bounds matched = forced(pairs, method_names::matching);
    if (matched.proven()) REQUIRE(forced(pairs, method_names::cuts).count == matched.count);
    const Puzzle triples = sparse_puzzle(2, between(10, 15), between(30, 60), 6);
    const Bounds swept = forced(triples, method_names::sweep);
    if (swept.proven()) REQUIRE(forced(triples, method_names::cuts).lower == swept.count);
  });
}

// More lights than one word holds, and so many presses that the first budget often runs out.
TEST(Sparse, TheTreeSearchAgreesWithTheOlderMethods) {
  check(40, [] {
    Puzzle puzzle = evenly_priced(sparse_puzzle(2, between(50, 80), between(90, 110), 3));
    puzzle.board = generators::scrambled(puzzle.rules, between(1, 14), between(0, 1 << 30)).board;
    const Result listed =
        Solver(puzzle.rules).solve(puzzle.board, puzzle.goal, {.time_limit = 0, .list = List::fewest, .list_limit = 1});
    const Bounds found = forced(puzzle, method_names::tree);
    if (listed.status == Status::unsolvable) return REQUIRE(found.count == Bounds::unknown);
    REQUIRE(found.proven() && found.count == listed.cost.value_or(listed.count));
  });
}

TEST(Sparse, PackingNeverClaimsMoreThanEnumerationFinds) {
  int proven = 0;
  check(150, [&] {
    Rules rules{.rows = static_cast<std::size_t>(between(1, 20)),
                .columns = static_cast<std::size_t>(between(2, 20)),
                .wrap = static_cast<Wrap>(between(0, 3))};
    if (rules.wrap == Wrap::both && between(0, 1) == 1) rules.pattern = {Pattern::Shape::hex};
    const Puzzle puzzle = generators::scrambled(rules, 1 + cell_count(rules) / between(8, 30), between(0, 1 << 30));
    const Bounds found = forced(puzzle, method_names::packing);
    const Result listed =
        Solver(rules).solve(puzzle.board, {}, {.time_limit = 0, .list = List::fewest, .list_limit = 1});
    REQUIRE(found.lower <= listed.count && listed.count <= found.count);
    proven += found.proven() ? 1 : 0;
  });
  EXPECT_GT(proven, generators::scaled(75));
}

TEST(Sparse, AScrambledBoardOfHighNullityIsProven) {
  const Puzzle puzzle = generators::scrambled({.rows = 159, .columns = 159}, 1200, 4);
  const Result result = Solver(puzzle.rules).solve(puzzle.board, {}, {.time_limit = 0});
  EXPECT_EQ(result.method, method_names::packing);
  EXPECT_LE(result.count, 1200U);
}

TEST(Sparse, FalseCertificatesAreCaught) {
  const Rules rules{.rows = 1, .columns = 3, .buttons = Buttons{{0, 1}, {1, 2}}};
  const Options options;
  Watch watch(options);
  const Wiring wiring = wiring_of(rules, {}, watch);
  const auto reduction = reduce(rules, watch);
  const Grid none;
  const Setting setting{rules, none, *reduction, wiring};
  const std::vector<Link> lit{{0, 1}, {2, 1}};
  const auto proven = [&](const Regions& regions) { return RegionChecker(setting).proven_cost(regions, lit); };
  EXPECT_EQ(proven({{{2, Regions::none}, {2, Regions::none}}, {{0, 0, 2}, {2, 1, 2}}}), 2U);
  EXPECT_ANY_THROW(
      proven({{{3, Regions::none}, {3, Regions::none}}, {{0, 0, 3}, {1, 0, 1}, {2, 1, 3}}}));  // they overlap
  EXPECT_ANY_THROW(
      proven({{{0, 2}, {0, 2}, {9, Regions::none}}, {{0, 0, 9}, {1, 0, 9}, {2, 1, 9}}}));  // an even region

  Grid signatures(3, 1);
  signatures.set(2, 0, 1);
  EXPECT_EQ(proven_presses({{0, 1}}, signatures, lit), 1U);
  EXPECT_ANY_THROW(proven_presses({{0, 1}, {0}}, signatures, lit));
  EXPECT_ANY_THROW(proven_presses({{2}}, signatures, lit));
}

}  // namespace
}  // namespace lightsout::sparse
