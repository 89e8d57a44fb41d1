#include "io/sink.hpp"

#include <gtest/gtest.h>

namespace {

TEST(Sink, PassesOnEveryByteInOrderAndHoldsLittle) {
  std::string drained;
  std::string expected;
  lightsout::io::Sink draining([&](std::string_view piece) { drained += piece; });
  lightsout::io::Sink keeping;
  for (int number = -20'000; number < 20'000; ++number) {
    const std::string text(number % 5000 == 0 ? 70'000 : number & 31, static_cast<char>('a' + (number & 15)));
    draining << number << ',' << text;
    keeping << number << ',' << text;
    expected += std::to_string(number) + ',' + text;
    ASSERT_LT(expected.size() - drained.size(), 140'000U);
  }
  draining.flush();
  EXPECT_TRUE(drained == expected);
  EXPECT_TRUE(keeping.take() == expected);
  keeping << UINT64_MAX;
  EXPECT_EQ(keeping.take(), "18446744073709551615");
}

}  // namespace
