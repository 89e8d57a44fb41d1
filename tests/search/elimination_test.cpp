// Elimination, against weighing every member of a random space.
#include "search/elimination/elimination.hpp"

#include <gtest/gtest.h>

#include "search/coset.hpp"
#include "search/elimination/schedule.hpp"
#include "search/scan/tally.hpp"
#include "support/spaces.hpp"

namespace {

using namespace lightsout;
using namespace generators;

struct Eliminated {
  Bounds bounds;
  Grid solution;
  Listed listed;
};

// In `memory` bytes, or the first doubling of it that is enough.
Eliminated eliminate(const Coset& coset, Wanted wanted, std::uint64_t memory, unsigned threads = 1) {
  const Options options{.time_limit = 0, .threads = threads, .max_memory = memory};
  Watch watch(options);
  const Task task{.wanted = wanted};
  try {
    const Elimination elimination(coset, 1e7, watch);
    if (!std::isfinite(elimination.cost())) throw OutOfRoom{};
    Collector best(coset, task);
    elimination.prove(best);
    return {best.bounds(), best.solution(), best.listing() ? best.listed(watch) : Listed{}};
  } catch (const OutOfRoom&) {
    REQUIRE(memory < 1U << 30);
    return eliminate(coset, wanted, 2 * memory, threads);
  }
}

TEST(EliminationSimd, FindsCountsAndListsWhatWeighingEveryMemberDoes) {
  check(150, [] {
    const int states = one_of({2, 2, 2, 3, 3, 4, 5, 6, 8, 9, 12, 36});
    const int most_patterns = static_cast<int>(12.5 / std::log2(states));
    BandedSpace space(states, between(1, most_patterns), between(1, 40), between(1, 40), between(0, 1 << 30));
    space.coset.objective.both_ways = between(0, 1) == 1;
    if (between(0, 1) == 1) space.draw_prices(one_of({2, 1000, 1'000'000, 2'000'000'000}), between(0, 1 << 30));
    const std::vector<Weighed> members = every_member_in_order(space.coset);
    const auto weigh = [&](const Grid& presses) {
      return weigh_cells(space.coset, [&](std::size_t button) { return presses.at(0, button); });
    };
    const std::uint64_t memory = one_of({1 << 12, 1 << 28});

    const Eliminated one = eliminate(space.coset, {}, memory);
    REQUIRE(one.bounds.proven() && one.bounds.count == members[0].first);
    REQUIRE(std::binary_search(members.begin(), members.end(), weigh(one.solution)));

    const auto is_tie = [&](const Weighed& member) { return member.first == members[0].first; };
    const std::size_t ties = std::count_if(members.begin(), members.end(), is_tie);
    for (const List list : {List::fewest, List::all}) {
      const std::size_t limit = one_of({1, 3, 50});
      const Listed listed = eliminate(space.coset, {list, limit}, memory).listed;
      REQUIRE(listed.ties->decimal() == std::to_string(ties));
      REQUIRE(listed.solutions.size() == std::min(limit, list == List::all ? members.size() : ties));
      for (std::size_t i = 0; i < listed.solutions.size(); ++i)
        REQUIRE(weigh(listed.solutions[i].presses) == members[i]);
    }
  });
}

TEST(EliminationSimdThreads, TightMemoryFixesVariablesAndCutsStretchesAndKeepsTheAnswer) {
  int with_fixed = 0;
  int with_stretches = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const int states = std::array{2, 3, 4, 6}[seed % 4];
    const auto width = static_cast<std::size_t>(15 / std::log2(states));
    const BandedSpace space(states, 3 * width, 8 * width, 2 * width + 2, seed);
    const Options tight{.time_limit = 0, .max_memory = 300 << 10};
    Watch watch(tight);
    const elimination::Groups groups(space.coset, watch);
    const elimination::Schedule schedule = plan_elimination(space.coset, groups, 1e7, watch);
    EXPECT_LE(schedule.bytes, tight.max_memory);
    with_fixed += schedule.fixed.empty() ? 0 : 1;
    with_stretches += schedule.stretch_starts.size() > 1 ? 1 : 0;

    const Eliminated roomy = eliminate(space.coset, {List::fewest, 5}, 1 << 28);
    EXPECT_EQ(eliminate(space.coset, {}, tight.max_memory).bounds.count, roomy.bounds.count);
    EXPECT_EQ(eliminate(space.coset, {}, 1 << 28, 3).solution, eliminate(space.coset, {}, 1 << 28).solution);
    const Listed listed = eliminate(space.coset, {List::fewest, 5}, tight.max_memory, 2).listed;
    EXPECT_EQ(listed.ties->decimal(), roomy.listed.ties->decimal());
    EXPECT_EQ(listed.solutions.back().presses, roomy.listed.solutions.back().presses);
  }
  EXPECT_GE(with_fixed, 3);
  EXPECT_GE(with_stretches, 3);
}

TEST(Elimination, CountsMoreTiesThanCouldBeListed) {
  // Either of two buttons turns off each of 100 lights.
  Coset coset{Grid(100, 200), Grid(1, 200), std::vector<std::uint32_t>(200)};
  for (std::size_t light = 0; light < 100; ++light) {
    coset.patterns.set(light, 2 * light, 1);
    coset.patterns.set(light, 2 * light + 1, 1);
    coset.solution.set(0, 2 * light + 1, 1);
    coset.pivots.push_back({2 * light, 1});
  }
  const Listed listed = eliminate(coset, {List::fewest, 2}, 1 << 28).listed;
  EXPECT_EQ(listed.ties->decimal(), "1267650600228229401496703205376");
  EXPECT_EQ(listed.solutions.at(0).presses, coset.solution);
  EXPECT_EQ(listed.solutions.at(1).presses.at(0, 198), 1);
}

}  // namespace
