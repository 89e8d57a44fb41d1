// Each method, forced, against full enumeration; and enumeration against the plain solvers.
#include <gtest/gtest.h>

#include "algebra/rows.hpp"
#include "model/rules.hpp"
#include "reduce/reduction.hpp"
#include "search/choose.hpp"
#include "search/coset.hpp"
#include "search/heuristics.hpp"
#include "search/join/join.hpp"
#include "search/join/scan_order.hpp"
#include "search/scan/enumeration.hpp"
#include "search/search.hpp"
#include "search/sets/information_sets.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"

namespace {

using namespace lightsout;
using namespace generators;

class Reduced {
 public:
  explicit Reduced(Puzzle start, unsigned threads = 1)
      : puzzle(std::move(start)),
        options{.time_limit = 0, .threads = threads},
        goal(goal_boards(puzzle.rules, puzzle.goal).back()) {}

  bool solvable() { return reduction->solutions(puzzle.board, goal, watch) != nullptr; }
  double solution_count() const {
    double count = 1;
    for (const int order : reduction->quiet_orders()) count *= order;
    return count;
  }

  /// Fails if the method ever reports a lower bound above its final count.
  Result solve(std::optional<std::string_view> method, std::size_t list_length = 0) {
    const auto solutions = reduction->solutions(puzzle.board, goal, watch);
    Result result{.status = Status::optimal, .presses = no_presses(puzzle.rules)};
    for (SolutionSpace* part : solutions->parts()) {
      std::uint64_t highest = 0;
      const auto report = [&](Bounds now) { highest = std::max(highest, now.lower); };
      const Bounds bounds = search(*part, {.report = report, .method = method, .list_length = list_length}, watch);
      REQUIRE(highest <= bounds.count);
      result.count += bounds.count;
      result.lower_bound += bounds.lower;
    }
    std::size_t row = 0;
    solutions->write([&](ConstRow cells) { copy_row(result.presses.words(row++), cells); }, watch);
    if (puzzle.goal.kind == Goal::Kind::uniform) result.goal = puzzle.rules.states - 1;
    REQUIRE(oracle::holds(puzzle, result));
    return result;
  }

  Coset first_part() {
    const auto solutions = reduction->solutions(puzzle.board, goal, watch);
    Coset coset = solutions->parts()[0]->hold(solutions->parts()[0]->dimension(), watch);
    normalise(coset, watch);
    return coset;
  }

  const Puzzle puzzle;
  const Options options;
  const Grid goal;
  Watch watch{options};
  const std::unique_ptr<Reduction> reduction = reduce(puzzle.rules, watch);
};

// Rectangles and tori of nullity 8 to 30.
Rules rich_rules() {
  struct Shape {
    std::size_t rows;
    std::size_t columns;
    Wrap wrap;
  };
  const std::vector<Shape> shapes{
      {9, 9, Wrap::none},        {16, 16, Wrap::none}, {19, 19, Wrap::none}, {23, 23, Wrap::none}, {30, 30, Wrap::none},
      {32, 32, Wrap::none},      {33, 33, Wrap::none}, {47, 47, Wrap::none}, {62, 62, Wrap::none}, {64, 64, Wrap::none},
      {19, 39, Wrap::none},      {23, 47, Wrap::none}, {23, 15, Wrap::none}, {30, 32, Wrap::none}, {10, 10, Wrap::both},
      {12, 12, Wrap::both},      {15, 15, Wrap::both}, {17, 17, Wrap::both}, {30, 30, Wrap::both}, {10, 20, Wrap::both},
      {19, 20, Wrap::horizontal}};
  const Shape shape = shapes[between(0, static_cast<int>(shapes.size()) - 1)];
  return {.rows = shape.rows, .columns = shape.columns, .wrap = shape.wrap};
}

// All on, or scrambled lightly or wholly, and then perhaps made symmetric under a mirror, a turn or a transposition.
Puzzle rich_puzzle(const Rules& rules) {
  const int kind = between(0, 5);
  if (kind == 0) return all_on(rules);
  const std::size_t cells = rules.rows * rules.columns;
  Puzzle puzzle = scrambled(rules, cells * one_of({1, 3, 8, 100}) / 20, between(0, 1 << 30));
  const Grid half = puzzle.board;
  for (std::size_t row = 0; row < rules.rows && kind >= 3; ++row) {
    for (std::size_t column = 0; column < rules.columns; ++column) {
      const int image = kind == 5 && rules.rows == rules.columns
                            ? half.at(column, row)
                            : half.at(kind == 3 ? row : rules.rows - 1 - row, rules.columns - 1 - column);
      puzzle.board.set(row, column, half.at(row, column) ^ image);
    }
  }
  return puzzle;
}

void require_same_presses(const Result& found, const Result& expected) {
  REQUIRE(found.count == expected.count && found.lower_bound == found.count);
  REQUIRE(found.presses == expected.presses);
}

TEST(MethodsSimd, JoinMatchesEnumerationWithListsOfAnyLength) {
  check(150, [] {
    Reduced reduced(rich_puzzle(rich_rules()));
    discard_if(!reduced.solvable());
    require_same_presses(reduced.solve(method_names::join, one_of({0, 1, 2, 7, 30, 200})),
                         reduced.solve(method_names::enumeration));
  });
}

// A lightly scrambled board's best solutions score far above a typical one, so the join shortens its lists.
TEST(Methods, JoinFindsTheBestFromOneOfTheFirstTwo) {
  check(60, [] {
    const Rules rules = rich_rules();
    Reduced reduced(
        scrambled(rules, between(1, static_cast<int>(rules.rows * rules.columns / 2)), between(0, 1 << 30)));
    const Coset coset = reduced.first_part();
    const Task first_two{.method = method_names::enumeration, .wanted = {List::all, 2}};
    Collector expected(coset, first_two);
    search_connected(coset, expected, first_two, reduced.watch);
    const Task join{.method = method_names::join, .list_length = static_cast<std::size_t>(one_of({0, 8, 100}))};
    Collector best(coset, join, expected.listed(reduced.watch).solutions[between(0, 1)].presses);
    search_connected(coset, best, join, reduced.watch);
    REQUIRE(best.bounds().proven() && best.solution() == expected.solution());
  });
}

TEST(Methods, JoinMatchesEnumerationOnAnyRules) {
  check(600, [] {
    Reduced reduced(any_puzzle(any_rules(2, 60, 60)));
    discard_if(reduced.solution_count() > 4096 || !reduced.solvable());
    require_same_presses(reduced.solve(method_names::join, one_of({1, 2, 7})),
                         reduced.solve(method_names::enumeration));
  });
}

TEST(MethodsThreads, JoinMatchesEnumerationAtNullity32) {
  check(1, [] {
    Reduced reduced(scrambled({.rows = 39, .columns = 39}, 9999, between(0, 1 << 30)), 3);
    require_same_presses(reduced.solve(method_names::join, 16), reduced.solve(method_names::enumeration));
  });
}

TEST(MethodsSimd, JoinListsHoldEachKeyAboveTheCutOnce) {
  check(60, [] {
    Reduced reduced(rich_puzzle(rich_rules()));
    discard_if(!reduced.solvable());
    const Coset coset = reduced.first_part();
    const Task task;
    Collector best(coset.solution, task);
    JoinState state(coset, best, reduced.watch);
    state.prepare(reduced.watch);
    const std::size_t index = between(0, 3);
    const JoinClass& part = state.classes[index];
    discard_if(part.rank() > 16);
    const KeyList list = list_keys(state, index, one_of({1, 40, 3000}), 62, 0, reduced.watch);
    std::vector<std::pair<std::uint64_t, std::int64_t>> listed;
    for (const ScanHit& key : list.keys()) listed.emplace_back(key.index, key.score);
    std::sort(listed.begin(), listed.end());
    decltype(listed) expected;
    std::vector<Word> scratch;
    for (std::uint64_t key = 0; key >> part.rank() == 0; ++key) {
      if (const std::int64_t score = part.scorer->score(key, scratch); score > list.cut())
        expected.emplace_back(key, score);
    }
    REQUIRE(listed == expected);
  });
}

// Only a class of high rank is scanned in the order of a mirror, and the all-on board has prefixes as well.
TEST(Methods, TheOrderOfAScanKeepsEachKeysScore) {
  const Rules rules{.rows = 79, .columns = 79};
  for (const Puzzle& puzzle : {scrambled(rules, 99'999, 1), all_on(rules)}) {
    Reduced reduced(puzzle);
    const Coset coset = reduced.first_part();
    const Task task;
    Collector best(coset.solution, task);
    JoinState state(coset, best, reduced.watch);
    state.prepare(reduced.watch);
    for (std::size_t index = 0; index < 4; ++index) {
      const JoinClass& part = state.classes[index];
      const ScanOrder order(state, index, true);
      std::vector<Word> scratch;
      Basis keys;
      for (std::size_t bit = 0; bit < part.rank(); ++bit) {
        keys.add(order.key(std::uint64_t{1} << bit));
        const std::uint64_t choice = mix(bit) >> (64 - part.rank());
        std::int64_t score = 0;
        for (const Term& term : order.terms()) score += parity(term.signature & choice) ? -term.weight : term.weight;
        EXPECT_EQ(part.scorer->score(order.key(choice), scratch), score);
      }
      EXPECT_EQ(keys.size(), part.rank());
    }
  }
}

// A join whose lists are cut to suit the best solution, which enumeration has found.
class CutJoin {
 public:
  explicit CutJoin(Wanted wanted = {}) : task{.wanted = wanted} {
    weigh_all(coset, expected, reduced.watch);
    Wide choice = 0;
    for (const Pivot& pivot : coset.pivots) choice = choice << 1 | expected.solution().at(0, pivot.column);
    state.prepare(reduced.watch);
    for (const JoinClass& part : state.classes) {
      discard_if(part.rank() > 12);
      best_scores.push_back(part.scorer->score(part.key_of(choice), scratch));
    }
  }

  void cut_list(int index, std::int64_t cut) {
    JoinClass& part = state.classes[index];
    std::vector<ScanHit> keys;
    for (std::uint64_t key = 0; key >> part.rank() == 0; ++key) {
      if (const std::int64_t score = part.scorer->score(key, scratch); score > cut) keys.push_back({key, score});
    }
    part.list = KeyList(keys, cut, part.rank());
  }

  Reduced reduced{rich_puzzle(rich_rules())};
  const Coset coset = (discard_if(!reduced.solvable()), reduced.first_part());
  const Task task;
  Collector expected{coset, task};
  Collector best{coset, task};
  JoinState state{coset, best, reduced.watch};
  std::vector<std::int64_t> best_scores;
  std::vector<Word> scratch;
};

// The lists' cuts decide which step must find the best solution. Here the triples are left out, and the cuts are set so
// that the best solution has exactly two listed keys.
TEST(Methods, JoinPairsFindsASolutionWithTwoListedKeys) {
  int tried = 0;
  check(60, [&] {
    CutJoin join;
    join.state.symmetries.clear();
    const int first = between(0, 3);
    const int second = (first + between(1, 3)) % 4;
    for (int index = 0; index < 4; ++index) {
      join.cut_list(index, join.best_scores[index] - (index == first || index == second ? 1 : 0));
    }
    join_pairs(join.state, 0, join.reduced.watch);
    REQUIRE(join.best.solution() == join.expected.solution());
    ++tried;
  });
  EXPECT_GT(tried, scaled(20));
}

void join_triples_with_any_handover(CutJoin& join) {
  for (JoinClass& part : join.state.classes) part.list.build_index(join.reduced.watch);
  const std::size_t tier = between(0, 2) == 0 ? 0 : KeyList::tiers - between(1, 100);
  const std::size_t few_leaders = one_of({0, 0, 1, 4, 30});
  join_triples(join.state, join.reduced.watch, Handover{tier, few_leaders});
}

TEST(Methods, JoinTriplesFindsASolutionWithThreeListedKeys) {
  check(50, [] {
    CutJoin join;
    const std::int64_t depth = one_of({1, 5, 1000});
    if (between(0, 2) == 0) {  // one cut for all, so the symmetries still hold
      std::vector<std::int64_t> sorted = join.best_scores;
      std::sort(sorted.begin(), sorted.end());
      for (int index = 0; index < 4; ++index) join.cut_list(index, sorted[1] - depth);
    } else {
      join.state.symmetries.clear();
      const int unlisted = between(0, 4);
      for (int index = 0; index < 4; ++index)
        join.cut_list(index, join.best_scores[index] - (index == unlisted ? 0 : depth));
    }
    join_triples_with_any_handover(join);
    REQUIRE(join.best.solution() == join.expected.solution());
  });
}

// Many solutions tie with the last on a list, so a bound that is one too strict, or a pair of keys that falls between
// the filter and the sieve, loses some.
TEST(Methods, JoinTriplesListsWhatEnumerationLists) {
  check(40, [] {
    CutJoin join({.list = List::all, .limit = static_cast<std::uint64_t>(between(1, 500))});
    for (int index = 0; index < 4; ++index) join.cut_list(index, -10'000);
    join_triples_with_any_handover(join);
    join.best.prove();
    REQUIRE(std::ranges::equal(join.best.listed(join.reduced.watch).solutions,
                               join.expected.listed(join.reduced.watch).solutions, {}, &Listed::Solution::presses,
                               &Listed::Solution::presses));
  });
}

TEST(Methods, JoinLoneKeysFindsASolutionWithOneListedKey) {
  check(150, [] {
    CutJoin join;
    std::vector<std::int64_t> sorted = join.best_scores;
    std::sort(sorted.begin(), sorted.end());
    if (sorted[2] < sorted[3] && between(0, 3) != 0) {  // one cut for all, so the symmetries still hold
      for (int index = 0; index < 4; ++index) join.cut_list(index, sorted[2]);
    } else {
      join.state.symmetries.clear();
      const int lone = between(0, 3);
      for (int index = 0; index < 4; ++index) join.cut_list(index, join.best_scores[index] - (index == lone ? 1 : 0));
    }
    join_lone_keys(join.state, join.reduced.watch);
    REQUIRE(join.best.solution() == join.expected.solution());
  });
}

TEST(MethodsSimd, InformationSetsAndMeetInMiddleMatchEnumeration) {
  check(400, [] {
    const int states = one_of({2, 2, 3, 4, 5, 6, 8, 12, 36});
    const int size = states == 2 ? 26 : states <= 4 ? 10 : states <= 6 ? 8 : states <= 12 ? 5 : 3;
    Reduced reduced(any_puzzle(between(0, 2) == 0 ? dense_wiring(between(1, size), size, states, between(0, 1 << 30))
                                                  : any_rules(states, size, size)));
    discard_if(reduced.solution_count() > 1e5 || !reduced.solvable());
    const std::uint64_t fewest = reduced.solve(method_names::enumeration).count;
    for (const std::string_view method : {method_names::information_sets, method_names::meet_in_middle}) {
      const Result found = reduced.solve(method);
      REQUIRE(found.count == fewest && found.lower_bound == fewest);
    }
    REQUIRE(tally_minima(reduced.first_part(), reduced.watch).sum() <= fewest);
  });
}

TEST(Methods, InformationSetsMatchEnumerationOnBoards) {
  check(60, [] {
    Reduced reduced(rich_puzzle(rich_rules()));
    discard_if(reduced.solution_count() > 1e5 || !reduced.solvable());
    const Result found = reduced.solve(method_names::information_sets);
    REQUIRE(found.count == reduced.solve(method_names::enumeration).count && found.lower_bound == found.count);
  });
}

TEST(Methods, SplittingIntoPartsMatchesEnumerationDownToTheTies) {
  check(400, [] {
    Reduced reduced(any_puzzle(any_rules(one_of({2, 2, 3, 4, 6}), 40, 40)));
    discard_if(reduced.solution_count() > 1e6 || !reduced.solvable());
    require_same_presses(reduced.solve(std::nullopt), reduced.solve(method_names::enumeration));
  });
}

TEST(MethodsSimd, StreamingMatchesHolding) {
  check(40, [] {
    Reduced reduced(rich_puzzle(rich_rules()));
    discard_if(reduced.solution_count() > 1 << 24 || !reduced.solvable());
    require_same_presses(reduced.solve(std::nullopt), reduced.solve(method_names::enumeration));
  });
}

TEST(MethodsSimd, TheTransformOfManyEqualButtonsMatchesInformationSets) {
  check(2, [] {
    const Rules rules = dense_wiring(4, 11, 3, between(0, 1 << 30));
    Reduced reduced(scrambled(rules, 0, 0));
    Coset coset = reduced.first_part();
    std::vector<std::uint32_t> copies(2000);
    for (std::uint32_t& column : copies) column = between(0, 10);
    coset = {select_columns(coset.patterns, copies), noise(1, copies.size(), 3, between(0, 1 << 30)), {}, nullptr};
    normalise(coset, reduced.watch);
    const Task task;
    Collector merged(coset.solution, task);
    weigh_all(coset, merged, reduced.watch);
    Collector listed(coset.solution, task);
    for (InformationSets sets(coset, listed, reduced.watch); !listed.settled();) sets.advance();
    REQUIRE(member_count(coset) >= 2048 && merged.count() == listed.count());
  });
}

TEST(Methods, HeuristicsKeepToTheCosetAndBoundsAreTrue) {
  check(40, [] {
    Reduced reduced(rich_puzzle(rich_rules()));
    discard_if(!reduced.solvable());
    const Coset coset = reduced.first_part();
    const Task task;
    Collector exact(coset.solution, task);
    weigh_all(coset, exact, reduced.watch);
    REQUIRE(tally_minima(coset, reduced.watch).sum() <= exact.count());
    const auto is_member = [&](Grid solution) {
      reduce_by(solution, coset.patterns, coset.pivots);
      return solution == coset.solution;
    };
    Collector found(coset.solution, task);
    Random random(1);
    decode_sample(coset, found, random, reduced.watch);
    descend(coset, found, random, reduced.watch);
    REQUIRE(is_member(found.solution()));
    for (const Permutation& symmetry : symmetries(coset, reduced.watch)) {
      const std::optional<Coset> fixed = fixed_by(coset, symmetry, reduced.watch);
      if (!fixed) continue;
      const Grid last = member(*fixed, (Wide{1} << fixed->patterns.rows()) - 1);
      REQUIRE(is_member(last) && select_columns(last, symmetry) == last);
    }
  });
}

TEST(MethodsSimd, TransformMatchesDirectSumsAtEveryLaneWidth) {
  check(150, [] {
    const int bits = between(0, 15);
    const std::int64_t scale = one_of({1, 1, 3000, 1 << 30});
    Random random(between(0, 1 << 30));
    std::vector<Term> terms(between(0, 400));
    for (Term& term : terms)
      term = {random.below(1U << bits), (static_cast<std::int64_t>(random.below(9)) - 4) * scale};
    Scored expected;
    for (std::uint64_t choice = 0; choice >> bits == 0; ++choice) {
      std::int64_t score = 0;
      for (const Term& term : terms) score += parity(term.signature & choice) ? -term.weight : term.weight;
      if (score > expected.score) expected = {choice, score};
    }
    const Options options;
    Watch watch(options);
    Scored found;
    best_choice(terms, bits, found, watch);
    REQUIRE(found.choice == expected.choice && found.score == expected.score);
  });
}

}  // namespace
