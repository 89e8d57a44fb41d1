// The scanner against plain sums.
#include "search/scan/scanner.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/generators.hpp"

namespace {

using namespace lightsout;
using namespace generators;

// The terms agree in their low bits and in the sizes of their weights, so bundles fill up and overflow.
TEST(ScannerSimd, BundledTermsScoreAsTheyDoAlone) {
  check(10, [] {
    constexpr std::size_t low_bits = 15;
    const int scale = one_of({1, 1000});  // lanes of 16 bits, or of 32
    std::vector<Term> terms(between(1, 60));
    for (Term& term : terms) {
      term.signature = between(0, 31) << Scanner::bundled_bits | one_of({0, 5, 4097});
      term.weight = std::int64_t{one_of({-1, -1, 1, 1, 2})} * scale;
    }
    const std::uint64_t unit = between(0, 7);
    std::vector<std::int64_t> scores(1U << low_bits, INT64_MIN);
    const auto take = [&](std::span<const ScanHit> hits) {
      for (const ScanHit& hit : hits) scores.at(hit.index - (unit << low_bits)) = hit.score;
    };
    Scanner::Workspace workspace;
    Scanner(terms, low_bits, 1U << 30).scan(unit, {[] { return -1'000'000; }, false, take}, workspace);
    for (std::uint64_t low = 0; low < scores.size(); ++low) {
      std::int64_t score = 0;
      for (const Term& term : terms)
        score += parity(term.signature & (unit << low_bits | low)) ? -term.weight : term.weight;
      REQUIRE(scores[low] == score);
    }
  });
}

// The scores of all choices, by the textbook transform.
std::vector<std::int64_t> all_scores(std::span<const Term> terms, std::size_t bits) {
  std::vector<std::int64_t> scores(std::size_t{1} << bits);
  for (const Term& term : terms) scores[static_cast<std::size_t>(term.signature)] += term.weight;
  for (std::size_t bit = 1; bit < scores.size(); bit *= 2) {
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if ((i & bit) == 0)
        std::tie(scores[i], scores[i + bit]) = std::pair(scores[i] + scores[i + bit], scores[i] - scores[i + bit]);
    }
  }
  return scores;
}

// Terms come alone or in fours, which are halved, with a few odd ones among them. A planted choice, at which many terms
// agree in sign, overflows its table upwards or downwards.
TEST(ScannerSimd, LanesOfOneByteMissNoScore) {
  constexpr std::size_t bits = 20;
  int in_bytes = 0;
  check(16, [&] {
    std::mt19937 random(between(0, 1 << 30));
    const int copies = one_of({1, 4});
    const std::uint32_t planted = random() % (1U << bits);
    const int agreeing = one_of({0, 120, 300, 600});
    const int planted_sign = one_of({1, -1});
    std::vector<Term> terms;
    const auto add_term = [&](std::uint32_t low) {
      const std::uint32_t signature = (random() << Scanner::bundled_bits | low) % (1U << bits);
      const int sign = std::cmp_less(terms.size(), agreeing) ? planted_sign : random() % 2 == 0 ? 1 : -1;
      terms.push_back({signature, parity(signature & planted) ? -sign : sign});
    };
    for (int bundles = copies == 1 ? between(600, 1000) : between(330, 400); bundles > 0; --bundles) {
      const std::uint32_t low = random() % (1U << Scanner::bundled_bits);
      for (int copy = 0; copy < copies; ++copy) add_term(low);
    }
    for (int odd = between(0, 3); odd > 0; --odd) add_term(random() % (1U << Scanner::bundled_bits));

    const Scanner scanner(terms, bits, 1U << 30);
    in_bytes += scanner.lane_bytes() == 1 ? 1 : 0;
    const std::int64_t floor = one_of({-300, 0, 70, 126, 127, 128, 253, 254, 257});
    std::vector<std::int64_t> found(1U << bits, floor - 1);
    const auto take = [&](std::span<const ScanHit> hits) {
      for (const ScanHit& hit : hits) REQUIRE(std::exchange(found.at(hit.index), hit.score) < floor);
    };
    Scanner::Workspace workspace;
    scanner.scan(0, {[&] { return floor; }, false, take}, workspace);
    std::vector<std::int64_t> expected = all_scores(terms, bits);
    for (std::int64_t& score : expected) score = std::max(score, floor - 1);
    REQUIRE(found == expected);
  });
  EXPECT_EQ(in_bytes > scaled(8), kernels().byte_lanes);
}

}  // namespace
