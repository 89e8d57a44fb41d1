#include "judge/judge.hpp"

#include <gtest/gtest.h>

#include "judge/harness.hpp"

namespace lightsout::io::judge_test {

std::string answers(std::string_view dialect, std::string_view text) {
  Source input = Source::from_text(text);
  Sink output;
  judge(find_dialect(dialect), input, output, {});
  return output.take();
}

TEST(Judge, AnswersInTheDialectsOwnWords) {
  EXPECT_EQ(answers("poj1753", "bwwb\nbbwb\nbwwb\nbwww\n"), "4\n");
  EXPECT_EQ(answers("poj1753", "bwww\nwwww\nwwww\nwwww\n"), "Impossible\n");
  EXPECT_THROW(answers("poj1753", "bwww\nwwww\n"), Error);
  EXPECT_THROW(find_dialect("poj0"), Error);
}

TEST(Judge, ReadsWhatItGenerates) {
  for (const std::string_view name : {"poj1222", "acwing95"}) {
    Sink cases;
    generate_cases(find_dialect(name), 7, 1, cases);
    const std::string output = answers(name, cases.take());
    EXPECT_EQ(std::count(output.begin(), output.end(), '\n'), name == "poj1222" ? 7 * 6 : 7);
  }
}

TEST(Judge, AMachinesLightsAndCountersAreTwoPuzzles) {
  const MachinePresses presses = solve_machine({{1, 1, 0}, {{0, 1}, {1, 2}, {2}}, {2, 5, 4}}, {});
  EXPECT_EQ(presses.for_lights, (std::vector{1, 0, 0}));
  EXPECT_EQ(presses.for_counters, (std::vector{2, 3, 1}));
}

TEST(Judge, QuotesKeepTheWordsOfACommandTogether) {
  EXPECT_EQ(command_words("python3 'my solver.py' \"a b\""),
            (std::vector<std::string>{"python3", "my solver.py", "a b"}));
  EXPECT_THROW(command_words("  "), Error);
}

}  // namespace lightsout::io::judge_test
