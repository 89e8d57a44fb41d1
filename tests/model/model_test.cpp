#include <gtest/gtest.h>

#include "model/replay.hpp"
#include "model/rules.hpp"
#include "model/symmetry.hpp"
#include "support/generators.hpp"

namespace lightsout::model_test {

// The solver reads a button through steps_of(), and the checker has a reading of its own.
TEST(Model, TheCheckerAndTheStepsAgreeOnEveryButton) {
  generators::check(300, [] {
    const Rules rules = generators::any_rules(generators::one_of({2, 3, 6}), 12, 12);
    const Grid dark(rules.rows, rules.columns, rules.states);
    for (std::size_t button = 0; button < press_cells(rules); ++button) {
      if (!can_press(rules, button)) continue;
      Grid presses = no_presses(rules);
      presses.set(button / presses.columns(), button % presses.columns(), 1);
      Grid expected = dark;
      for (const auto& [light, amount] : steps_of(rules, button)) {
        expected.set(light / rules.columns, light % rules.columns,
                     static_cast<int>(residue(amount, states_of(rules, light))));
      }
      REQUIRE(after_presses(rules, dark, presses) == expected);
    }
  });
}

TEST(Model, AWitnessMustBeInvariantAndTellTheBoardsApart) {
  const Rules rules{.rows = 1, .columns = 2};
  const Grid dark(1, 2);
  const Grid both = Grid::filled(1, 2, 2, 1);
  Grid left = dark;
  left.set(0, 0, 1);
  EXPECT_TRUE(is_witness(rules, both, left, dark, {}));
  EXPECT_FALSE(is_witness(rules, left, left, dark, {}));
  EXPECT_FALSE(is_witness(rules, both, both, dark, {}));
  EXPECT_FALSE(is_witness(rules, both, left, dark, left));
}

TEST(Model, EachRuleLeavesOnlyTheSymmetriesThatItHas) {
  const Options options;
  Watch watch(options);
  Rules rules{.rows = 4, .columns = 4};
  EXPECT_EQ(symmetries_of(rules, {}, watch).size(), 7U);
  rules.holes = Grid(4, 4);
  rules.holes.set(0, 0, 1);
  EXPECT_EQ(symmetries_of(rules, {}, watch).size(), 1U);
  rules.holes.set(0, 1, 1);
  EXPECT_TRUE(symmetries_of(rules, {}, watch).empty());
}

TEST(Model, RulesPastALimitAreRefused) {
  EXPECT_NO_THROW(validate(Rules{.rows = max_classic_side, .columns = max_classic_side}));
  EXPECT_THROW(validate(Rules{.rows = max_classic_side + 1, .columns = 1}), Error);
  EXPECT_THROW(validate(Rules{.rows = 2, .columns = 2, .states = max_states + 1}), Error);
  EXPECT_THROW(validate(Rules{.rows = 2, .columns = 2, .costs = {1, 2, 3}}), Error);
}

}  // namespace lightsout::model_test
