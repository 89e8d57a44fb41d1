// The level tools against breadth-first search over every board of small random rule sets.
#include "lightsout/levels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "levels/census.hpp"
#include "levels/counting.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace lightsout {
namespace {

using generators::between;
using oracle::Cells;

// The fewest presses of every board, with 0 at holes; -1 if it is unsolvable.
class AllBoards {
 public:
  explicit AllBoards(const Puzzle& puzzle) : rules_(puzzle.rules) {
    Rules backwards = rules_;
    backwards.direction = rules_.direction == Direction::up ? Direction::down : Direction::up;
    for (const Cells& goal : oracle::goals(puzzle)) {
      const std::vector<int> distances = oracle::breadth_first(backwards, without_holes(goal));
      pars_.resize(distances.size(), -1);
      for (std::size_t i = 0; i < pars_.size(); ++i) {
        if (distances[i] >= 0 && (pars_[i] < 0 || distances[i] < pars_[i])) pars_[i] = distances[i];
      }
    }
  }

  std::size_t number(const Grid& board) const {
    return oracle::number(without_holes(oracle::cells(board)), rules_.states);
  }
  int par(const Grid& board) const { return pars_[number(board)]; }

  std::vector<std::uint64_t> distribution() const {
    std::vector<std::uint64_t> boards(*std::max_element(pars_.begin(), pars_.end()) + 1);
    for (const int par : pars_) {
      if (par >= 0) ++boards[par];
    }
    return boards;
  }

  int changed_lights(std::size_t a, std::size_t b) const {
    int changed = 0;
    for (; a != b; a /= rules_.states, b /= rules_.states) changed += a % rules_.states != b % rules_.states ? 1 : 0;
    return changed;
  }

  std::optional<int> nearest_repair(const Grid& board) const {
    std::optional<int> nearest;
    const std::size_t from = number(board);
    for (std::size_t to = 0; to < pars_.size(); ++to) {
      if (pars_[to] > 0) nearest = std::min(changed_lights(from, to), nearest.value_or(INT32_MAX));
    }
    return nearest;
  }

 private:
  Cells without_holes(Cells board) const {
    const Cells holes = oracle::cells(rules_.holes);
    for (std::size_t cell = 0; cell < holes.size(); ++cell) board[cell] *= 1 - holes[cell];
    return board;
  }

  Rules rules_;
  std::vector<int> pars_;
};

Puzzle small_puzzle(double most_boards, int extra_buttons) {
  const int states = generators::one_of({2, 2, 2, 3, 4, 4, 5, 6, 8, 9, 12, 36});
  const int lights = static_cast<int>(std::log(most_boards) / std::log(states));
  return generators::any_puzzle(
      generators::any_rules(states, lights, lights + (states == 36 ? extra_buttons / 2 : extra_buttons)));
}

struct Made {
  Generation::Ending ending;
  std::vector<Level> levels;
};

Made make(const Rules& rules, const Goal& goal, const LevelRequest& request,
          const Options& options = {.time_limit = 0}) {
  Made made{};
  made.ending = generate(
                    rules, goal, request, [&](const Level& level) { made.levels.push_back(level); }, options)
                    .ending;
  return made;
}

std::vector<std::string> decimals(const CountsByPar& counts) {
  std::vector<std::string> texts;
  for (const Natural& count : counts) texts.push_back(count.decimal());
  return texts;
}

TEST(Analyze, AgreesWithBreadthFirstSearch) {
  generators::check(600, [] {
    const Puzzle puzzle = small_puzzle(5000, 4);
    const Analysis analysis = analyze(puzzle.rules, puzzle.goal, {.distribution = true});
    std::vector<std::string> expected;
    std::uint64_t solvable = 0;
    for (const std::uint64_t boards : AllBoards(puzzle).distribution()) {
      expected.push_back(std::to_string(boards));
      solvable += boards;
    }
    REQUIRE(analysis.complete && analysis.distribution == expected);
    const std::uint64_t boards = std::llround(std::pow(puzzle.rules.states, analysis.lights));
    REQUIRE(std::stoull(analysis.solvable_one_in) * solvable == boards);
  });
}

TEST(Analyze, QuietPatternsGenerateEveryQuietSet) {
  generators::check(200, [] {
    const Rules rules = small_puzzle(1500, 0).rules;
    const Analysis analysis = analyze(rules, {}, {.quiet_patterns = true});
    const Cells dark(rules.rows * rules.columns);
    std::set<Cells> sums{Cells(oracle::effects(rules).size())};
    for (const Grid& grid : *analysis.quiet_patterns) {
      const Cells pattern = oracle::cells(grid);
      REQUIRE(oracle::pressed(rules, dark, pattern) == dark);
      for (Cells sum : std::set<Cells>(sums)) {
        for (int times = 1; times < rules.states; ++times, sums.insert(sum)) {
          for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = (sum[i] + pattern[i]) % rules.states;
        }
      }
    }
    REQUIRE(sums.size() == oracle::exhaustive({rules, Grid(rules.rows, rules.columns, rules.states), {}})->solutions);
    REQUIRE(!analysis.nullity || *analysis.nullity == analysis.quiet_patterns->size());
  });
}

// Each part is counted both ways, also where the plan would never choose one of them.
TEST(Analyze, BothCountsAgree) {
  generators::check(300, [] {
    const Puzzle puzzle = small_puzzle(70'000, 5);
    const Options options{.time_limit = 0, .threads = 2};
    Watch watch(options);
    for (const Coset& part : Census(puzzle.rules, puzzle.goal, watch).neutral_sets(watch).parts) {
      const CountPlan by_class = plan_class_count(part, watch);
      const CountPlan by_search = plan_breadth_first(part);
      if (by_class.seconds + by_search.seconds > 0.02) continue;
      const CountsByPar counts = by_class.run(watch);
      REQUIRE(decimals(counts) == decimals(by_search.run(watch)));
      REQUIRE(counts.size() - 1 <= par_bound(part));
    }
  });
}

// The count must be expected to take a few milliseconds, or it starts no thread.
TEST(AnalyzeThreads, TheDistributionDoesNotDependOnTheThreadCount) {
  const auto distribution = [](unsigned threads) {
    const Options options{.time_limit = 0, .threads = threads};
    return analyze({.rows = 4, .columns = 4, .states = 5}, {}, {.distribution = true}, options).distribution;
  };
  const std::vector<std::string> on_one_thread = distribution(1);
  ASSERT_FALSE(on_one_thread.empty());
  EXPECT_EQ(distribution(3), on_one_thread);
}

TEST(Generate, FindsEveryBoardOfAParAndNoMore) {
  generators::check(300, [] {
    const Puzzle puzzle = small_puzzle(1300, 3);
    const AllBoards all(puzzle);
    const std::vector<std::uint64_t> boards = all.distribution();
    const int worst = static_cast<int>(boards.size()) - 1;
    const int par = std::max(between(0, worst), between(0, worst));
    LevelRequest request{.number = boards[par], .seed = static_cast<std::uint64_t>(between(0, 999)), .par = par};
    const Made made = make(puzzle.rules, puzzle.goal, request);
    std::set<std::size_t> distinct;
    for (const Level& level : made.levels) {
      REQUIRE(all.par(level.board) == par && level.par == request.par);
      distinct.insert(all.number(level.board));
    }
    REQUIRE(made.ending == Generation::Ending::done && distinct.size() == boards[par]);
    ++request.number;
    REQUIRE(make(puzzle.rules, puzzle.goal, request).ending == Generation::Ending::impossible);
    REQUIRE(make(puzzle.rules, puzzle.goal, {.par = worst + 1}).ending == Generation::Ending::impossible);
  });
}

TEST(Generate, FindsEveryUnsolvedBoardAndNoMore) {
  generators::check(200, [] {
    const Puzzle puzzle = small_puzzle(300, 2);
    const AllBoards all(puzzle);
    const std::vector<std::uint64_t> boards = all.distribution();
    std::uint64_t unsolved = 0;
    for (std::size_t par = 1; par < boards.size(); ++par) unsolved += boards[par];
    std::set<std::size_t> distinct;
    for (const Level& level : make(puzzle.rules, puzzle.goal, {.number = unsolved}).levels) {
      REQUIRE(level.par > 0U && level.par == static_cast<std::uint64_t>(all.par(level.board)));
      distinct.insert(all.number(level.board));
    }
    REQUIRE(distinct.size() == unsolved);
    const Made too_many = make(puzzle.rules, puzzle.goal, {.number = unsolved + 1});
    REQUIRE(too_many.ending == Generation::Ending::impossible && too_many.levels.empty());
  });
}

TEST(Generate, IsUniformWithoutAPar) {
  const Goal uniform{.kind = Goal::Kind::uniform};
  const std::vector<std::pair<Puzzle, std::size_t>> cases = {
      {{{.rows = 2, .columns = 3}, {}, {}}, 15},
      {{{.rows = 1, .columns = 3, .states = 4, .buttons = Buttons{{0, 0}, {1}, {0, 0, 1}}}, {}, uniform}, 28}};
  for (const auto& [puzzle, boards] : cases) {
    constexpr double expected = 200;
    std::map<Cells, double> times;
    for (std::uint64_t seed = 0; seed < 200 * boards; ++seed) {
      ++times[oracle::cells(make(puzzle.rules, puzzle.goal, {.seed = seed}, {.any = true}).levels.at(0).board)];
    }
    double chi_square = 0;
    for (const auto& [board, count] : times) chi_square += (count - expected) * (count - expected) / expected;
    EXPECT_EQ(times.size(), boards);
    // About four standard deviations above the mean.
    EXPECT_LT(chi_square, static_cast<double>(boards) + 4 * std::sqrt(2 * boards));
  }
}

TEST(Generate, ReachesAHardParOnALargeBoard) {
  const Rules rules{.rows = 19, .columns = 19};
  const Made made = make(rules, {}, {.number = 2, .seed = 1, .par = 150});
  ASSERT_EQ(made.levels.size(), 2U);
  for (const Level& level : made.levels) EXPECT_EQ(oracle::eliminate({rules, level.board, {}})->count, 150U);
}

TEST(Generate, ReachesHardParsWhereQuietPatternsAreTooManyToList) {
  const Rules rules = generators::dense_wiring(19, 44, 2, 1);
  // Breadth-first search on bit masks, as there are too many boards for AllBoards.
  std::vector<std::size_t> presses;
  for (const Cells& effect : oracle::effects(rules)) presses.push_back(oracle::number(effect, 2));
  std::vector<std::uint8_t> pars(1 << 19, UINT8_MAX);
  std::vector<std::size_t> queue{0};
  pars[0] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t press : presses) {
      if (pars[queue[next] ^ press] != UINT8_MAX) continue;
      queue.push_back(queue[next] ^ press);
      pars[queue.back()] = pars[queue[next]] + 1;
    }
  }
  const std::uint64_t hard = pars[queue[queue.size() - 500]];
  const Made made = make(rules, {}, {.number = 10, .seed = 1, .par = hard});
  ASSERT_EQ(made.levels.size(), 10U);
  for (const Level& level : made.levels) EXPECT_EQ(pars[oracle::number(oracle::cells(level.board), 2)], hard);
}

TEST(Levels, KeepACancellation) {
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(make({.rows = 9, .columns = 9}, {}, {.par = 39}, {.cancel = &cancel}).ending,
            Generation::Ending::cancelled);
  EXPECT_FALSE(
      analyze({.rows = 5, .columns = 5, .states = 3}, {}, {.distribution = true}, {.cancel = &cancel}).complete);
}

// One auditor sees many boards, so that remembered repairs are tested too.
TEST(Check, AgreesWithBreadthFirstSearch) {
  generators::check(400, [] {
    Puzzle level = small_puzzle(5000, 1);
    const Rules& rules = level.rules;
    const AllBoards all(level);
    Auditor auditor;
    std::map<std::size_t, std::uint64_t> first_seen;
    for (std::uint64_t index = 1; index <= 12; ++index) {
      Cells cells = oracle::cells(generators::noise(rules.rows, rules.columns, rules.states, between(0, 1 << 30)));
      if (index % 2 == 0) {  // next to the goal, where the nearest solvable board is solved
        cells = oracle::goals(level).back();
        cells[between(0, static_cast<int>(cells.size()) - 1)] = between(0, rules.states - 1);
      }
      level.board = oracle::grid(cells, rules.rows, rules.columns, rules.states);
      const int fewest = all.par(level.board);
      const int par = std::max(fewest + between(-1, 1), 0);
      const Audit& audit = auditor.check(level, par, index);

      const auto [first, is_new] = first_seen.emplace(all.number(level.board), index);
      std::vector<Fault> faults;
      if (fewest < 0) faults.push_back(Fault::unsolvable);
      if (fewest >= 0 && par != fewest) faults.push_back(par > fewest ? Fault::par_too_high : Fault::par_too_low);
      if (fewest == 0) faults.push_back(Fault::already_solved);
      if (!is_new) faults.push_back(Fault::duplicate);
      REQUIRE(audit.faults == faults && audit.duplicate_of.value_or(index) == first->second);
      REQUIRE(fewest < 0 || (audit.status == Status::optimal && audit.count == static_cast<std::uint64_t>(fewest)));

      const std::optional<int> nearest = fewest < 0 ? all.nearest_repair(level.board) : std::nullopt;
      REQUIRE(nearest.has_value() == !audit.repair.empty());
      if (!nearest) continue;
      REQUIRE(all.par(audit.repair) > 0 && audit.repair_optimal);
      REQUIRE(all.changed_lights(all.number(level.board), all.number(audit.repair)) == *nearest);
    }
  });
}

TEST(Check, DuplicatesNeedTheSameRulesAndGoal) {
  const Puzzle plain{{.rows = 3, .columns = 3}, generators::noise(3, 3, 2, 1), {}};
  std::vector<Puzzle> levels(6, plain);
  levels[1].rules.wrap = Wrap::both;
  levels[2].goal.state = 1;
  levels[3].goal.kind = Goal::Kind::uniform;
  levels[4].rules.pattern = {Pattern::Shape::picture, oracle::grid({0, 1, 0, 1, 1, 1, 0, 1, 0}, 3, 3, 2)};
  levels[5].goal = {.kind = Goal::Kind::board, .board = Grid::filled(3, 3, 2, 1)};
  const std::vector<std::uint64_t> first = {0, 1, 2, 3, 0, 2};
  Auditor auditor;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    EXPECT_EQ(auditor.check(levels[i], {}, i).duplicate_of.value_or(i), first[i]);
  }
  // More sets of rules than are kept prepared.
  for (std::size_t side = 1; side < 100; ++side) auditor.check(generators::all_on({.rows = 1, .columns = side}), {}, 9);
  EXPECT_EQ(auditor.check(levels[1], {}, 10).duplicate_of, 1U);
}

// Too many invariants for the exact search, and a classic board so large that only its last rows may change.
TEST(Check, RepairsPastTheExactSearch) {
  const std::vector<Rules> all_rules = {{.rows = 39, .columns = 39},
                                        {.rows = 2099, .columns = 2099},
                                        generators::dense_wiring(40, 12, 12, 1),
                                        generators::dense_wiring(60, 30, 8, 2)};
  for (const Rules& rules : all_rules) {
    Puzzle level{rules, generators::noise(rules.rows, rules.columns, rules.states, 3), {}};
    Auditor auditor;
    const Audit& audit = auditor.check(level, {}, 1, {.time_limit = 0});
    ASSERT_FALSE(audit.repair.empty());
    const Cells before = oracle::cells(level.board);
    const Cells after = oracle::cells(audit.repair);
    std::size_t changed = 0;
    for (std::size_t cell = 0; cell < before.size(); ++cell) changed += before[cell] != after[cell] ? 1 : 0;
    EXPECT_LE(changed, rules.buttons ? rules.columns - rules.buttons->size() + 1 : *analyze(rules).nullity / 2);
    level.board = audit.repair;
    const Result result = Solver(rules).solve(level.board, {}, {.any = true});
    EXPECT_GT(result.count, 0U);
    if (rules.rows < 100) {
      EXPECT_TRUE(oracle::holds(level, result));
    }
  }
}

}  // namespace
}  // namespace lightsout
