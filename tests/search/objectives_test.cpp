// Each method, forced, under costs and both directions, against weighing every member of a random space.
#include <gtest/gtest.h>

#include <cmath>

#include "search/choose.hpp"
#include "search/out_of_room.hpp"
#include "support/spaces.hpp"

namespace {

using namespace lightsout;
using namespace generators;

struct Forced {
  Bounds bounds;
  Grid solution;
  Listed listed;
  bool settled;
};

Forced force(const Coset& coset, std::optional<std::string_view> method, Wanted wanted, std::uint64_t memory,
             unsigned threads = 1) {
  const Options options{.time_limit = 0, .threads = threads, .max_memory = memory};
  Watch watch(options);
  std::uint64_t highest = 0;
  const Task task{
      .report = [&](Bounds now) { highest = std::max(highest, now.lower); }, .method = method, .wanted = wanted};
  Collector best(coset, task);
  search_connected(coset, best, task, watch);
  REQUIRE(highest <= best.count());
  return {best.bounds(), best.solution(), best.listing() && best.settled() ? best.listed(watch) : Listed{},
          best.settled()};
}

// Returns how many of the searches ran to their end; a method may find that it does not fit the memory.
int require_right_answers(std::optional<std::string_view> method, int states) {
  const int most_patterns = static_cast<int>(12.5 / std::log2(states));
  const int patterns = between(1, most_patterns);
  const int buttons = patterns + between(0, method == method_names::meet_in_middle ? most_patterns : 30);
  BandedSpace space(states, patterns, buttons, between(2, 60), between(0, 1 << 30));
  discard_if(space.coset.patterns.rows() == 0);
  space.coset.objective.both_ways = states > 2 && between(0, 1) == 1;
  if (between(0, 1) == 1) space.draw_prices(one_of({2, 10, 1000, 1'000'000}), between(0, 1 << 30));
  const std::vector<Weighed> members = every_member_in_order(space.coset);
  const auto weigh = [&](const Grid& presses) {
    return weigh_cells(space.coset, [&](std::size_t button) { return presses.at(0, button); });
  };
  const std::uint64_t memory = one_of({1 << 14, 1 << 17, 1 << 28});

  const Forced one = force(space.coset, method, {}, memory);
  REQUIRE(std::binary_search(members.begin(), members.end(), weigh(one.solution)));
  REQUIRE(one.bounds.lower <= members[0].first);
  REQUIRE(one.settled || method);
  if (!method || method == method_names::enumeration) REQUIRE(!one.settled || weigh(one.solution) == members[0]);
  int finished = one.settled ? 1 : 0;

  const auto is_tie = [&](const Weighed& member) { return member.first == members[0].first; };
  const std::size_t ties = std::count_if(members.begin(), members.end(), is_tie);
  for (const List list : {List::fewest, List::all}) {
    const std::size_t limit = one_of({1, 3, 50});
    const Forced found = force(space.coset, method, {list, limit}, memory);
    if (!found.settled) continue;
    ++finished;
    REQUIRE(found.listed.ties->decimal() == std::to_string(ties));
    REQUIRE(found.listed.solutions.size() == std::min(limit, list == List::all ? members.size() : ties));
    for (std::size_t i = 0; i < found.listed.solutions.size(); ++i)
      REQUIRE(weigh(found.listed.solutions[i].presses) == members[i]);
  }
  return finished;
}

void check_method(std::optional<std::string_view> method, std::initializer_list<int> states, int least_finished) {
  int finished = 0;
  check(120, [&] { finished += require_right_answers(method, one_of(states)); });
  EXPECT_GE(finished, scaled(least_finished));
}

constexpr std::initializer_list<int> many_states = {2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 12, 36};

TEST(ObjectivesSimd, Enumeration) { check_method(method_names::enumeration, many_states, 330); }
TEST(ObjectivesSimd, Join) { check_method(method_names::join, {2}, 200); }
TEST(ObjectivesSimd, InformationSets) { check_method(method_names::information_sets, many_states, 360); }
TEST(ObjectivesSimd, Collisions) { check_method(method_names::collisions, many_states, 360); }
TEST(Objectives, MeetInMiddle) { check_method(method_names::meet_in_middle, many_states, 40); }
TEST(Objectives, TheChosenMethod) { check_method(std::nullopt, many_states, 360); }

// Large enough for blocks, keys of several words and threads; enumeration, checked above, gives the minimum.
TEST(ObjectivesThreads, LargerSpacesAgreeOnAnyThreadCount) {
  check(12, [] {
    const int states = one_of({2, 2, 3, 4, 5, 6});
    const int patterns = static_cast<int>(22 / std::log2(states));
    BandedSpace space(states, patterns, 2 * patterns + between(0, 6), 100, between(0, 1 << 30));
    space.coset.objective.both_ways = states > 2 && between(0, 1) == 1;
    if (between(0, 2) == 0) space.draw_prices(5, between(0, 1 << 30));
    const Forced expected = force(space.coset, method_names::enumeration, {List::fewest, 1}, 1 << 28, 3);
    const Forced alone = force(space.coset, method_names::collisions, {}, 1 << 28);
    REQUIRE(alone.bounds.proven() && alone.bounds.count == expected.bounds.count);
    REQUIRE(force(space.coset, method_names::collisions, {}, 1 << 28, 3).solution == alone.solution);
    const Forced listed = force(space.coset, method_names::collisions, {List::fewest, 1}, 1 << 28, 3);
    REQUIRE(listed.solution == expected.solution && listed.listed.ties->decimal() == expected.listed.ties->decimal());
  });
}

// Too many members to enumerate at once, and so few other buttons that the lightest are light and often tie.
TEST(ObjectivesThreads, ListsPastEnumerationAreWhole) {
  check(10, [&] {
    const int states = one_of({2, 2, 3});
    const int patterns = states == 2 ? 30 : 18;
    BandedSpace space(states, patterns, 2 * patterns + between(0, 4), 100, between(0, 1 << 30));
    if (between(0, 2) == 0) space.draw_prices(2, between(0, 1 << 30));
    const Wanted wanted{List::fewest, static_cast<std::uint64_t>(one_of({1, 1000}))};
    const Listed expected = force(space.coset, method_names::enumeration, wanted, 1 << 28, 2).listed;

    const Listed listed = force(space.coset, std::nullopt, wanted, 1 << 28).listed;
    REQUIRE(listed.ties->decimal() == expected.ties->decimal());
    REQUIRE(std::ranges::equal(listed.solutions, expected.solutions, {}, &Listed::Solution::presses,
                               &Listed::Solution::presses));
  });
}

TEST(Collector, ABoundAboveASolutionIsAnInternalError) {
  const Task task;
  Collector best(Grid::filled(1, 4, 2, 1), task);
  EXPECT_THROW(best.claim(5), std::logic_error);
  best.offered_all_below(3);
  EXPECT_THROW(best.offer(Grid(1, 4).words(0)), std::logic_error);
}

}  // namespace
