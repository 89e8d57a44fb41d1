// The loops against plain arithmetic. The join's are also built here with 64-byte vectors out of ordinary
// instructions, so that the AVX-512 layout is tested on a processor without it.
#include <gtest/gtest.h>

#include <bitset>
#include <random>

#include "algebra/rows.hpp"
#include "simd/loops.hpp"
#include "support/generators.hpp"

namespace {

using namespace lightsout;
using namespace generators;

TEST(KernelsSimd, TheCapOnTheInstructionSetIsKept) {
  const char* cap = std::getenv("LIGHTSOUT_SIMD");
  const std::string setting = cap == nullptr ? "" : cap;
  EXPECT_LE(kernels().vector_bytes, setting == "baseline" || setting == "ssse3" ? 16 : setting == "avx2" ? 32 : 64);
}

TEST(KernelsSimd, ByteArithmeticIsExactForEveryModulusAndFactor) {
  for (int states = 3; states <= 36; ++states) {
    Grid rows(3, states * states, states);
    for (int i = 0; i < states * states; ++i) {
      rows.set(0, i, i / states);
      rows.set(1, i, i % states);
    }
    for (int factor = 1; factor < states; ++factor) {
      lightsout::add_rows(rows.words(2), rows.words(0), rows.words(1), factor, states);
      for (int i = 0; i < states * states; ++i) ASSERT_EQ(rows.at(2, i), (i / states + factor * (i % states)) % states);
    }
  }
}

TEST(KernelsSimd, MirroringReversesTheBitsOfEachByte) {
  check(50, [] {
    const std::size_t size = between(1, 200);
    const Grid from = noise(1, 8 * size, 2, between(0, 1 << 30));
    Grid to(1, 8 * size + 8);
    kernels().copy_mirrored(from.words(0).data(), to.words(0).data(), size);
    for (std::size_t bit = 0; bit < to.columns(); ++bit)
      REQUIRE(to.at(0, bit) == (bit < from.columns() ? from.at(0, bit ^ 7) : 0));
  });
}

template <class Lane>
void require_wide_transform() {
  constexpr std::size_t lanes = 64 / sizeof(Lane);
  struct alignas(64) Vector {
    std::array<Lane, lanes> lane;
  };
  const int levels = between(8, 13);
  const std::size_t size = std::size_t{1} << levels;
  std::vector<Vector> table(size + 21);  // the slots, a vector of zeros, and 20 terms
  const Vector* const patterns = &table[size + 1];
  std::vector<std::uint32_t> sources(size, 64 * size);
  std::vector<std::uint32_t> slots;
  for (std::size_t term = 0; term < 20; ++term) {
    const Grid values = noise(1, lanes, 9, between(0, 1 << 30));
    for (std::size_t i = 0; i < lanes; ++i) table[size + 1 + term].lane[i] = static_cast<Lane>(values.at(0, i) - 4);
    slots.push_back(term * (size / 20) + between(0, static_cast<int>(size / 20) - 1));
    sources[slots.back()] = 64 * (size + 1 + term);
  }
  const std::vector<std::uint32_t> no_sums(size / scan_group + 1);
  std::vector<ScanHit> hits(size * lanes);
  const ScanJob job{.vectors = table.data(),
                    .sums = no_sums.data(),
                    .sums_before = no_sums.data(),
                    .sources = sources.data(),
                    .levels = levels,
                    .lane_bytes = sizeof(Lane),
                    .safe_levels = between(4, levels),
                    .floor = 15,
                    .reach = INT64_MAX};
  hits.resize(scan<64>(job, hits.data()));

  std::vector<std::int64_t> found(size * lanes);
  for (const ScanHit& hit : hits) found[hit.index] = hit.score;
  for (std::size_t index = 0; index < found.size(); ++index) {
    std::int64_t score = 0;
    for (std::size_t i = 0; i < slots.size(); ++i)
      score += patterns[i].lane[index % lanes] * (1 - 2 * __builtin_parity(slots[i] & index / lanes));
    REQUIRE(found[index] == (score >= job.floor ? score : 0));
  }
}

TEST(Kernels, TransformIsRightWith64ByteVectors) {
  check(6, [] {
    require_wide_transform<std::int8_t>();
    require_wide_transform<std::int16_t>();
    require_wide_transform<std::int32_t>();
  });
}

TEST(KernelsSimd, TheProbeFindsJustTheFollowersWithAllThreeBitsSet) {
  check(100, [] {
    std::mt19937 random(between(0, 1 << 30));
    const auto fifteen_bits = [&] { return static_cast<std::uint16_t>(random() % (1U << 15)); };
    std::vector<std::uint32_t> filter(1U << 15);
    std::generate(filter.begin(), filter.end(), std::ref(random));
    const std::size_t count = between(0, 1200);
    std::vector<std::uint16_t> words(count + FilterJob::padding);
    std::vector<std::uint16_t> places(words.size());
    std::generate(words.begin(), words.end(), fifteen_bits);
    std::generate(places.begin(), places.end(), fifteen_bits);
    const FilterJob job{filter.data(), words.data(), places.data(), count, fifteen_bits(), fifteen_bits()};

    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::bitset<32> bits = filter[words[i] ^ job.word];
      const unsigned at = places[i] ^ job.place;
      if (bits[at % 32] && bits[at / 32 % 32] && bits[at / 1024]) expected.push_back(i);
    }
    for (const auto probe : {kernels().probe, &lightsout::probe<64>}) {
      std::vector<std::uint32_t> found(count);
      found.resize(probe(job, found.data()));
      REQUIRE(found == expected);
    }
  });
}

TEST(KernelsSimd, TheSieveFindsJustThePairsThatSomeGroupFitsInEveryDigit) {
  check(50, [] {
    std::mt19937 random(between(0, 1 << 30));
    std::vector<SieveJob::Table> tables(4);
    const unsigned groups_in_use = one_of({0x01, 0x90, 0xff});
    for (auto& table : tables) {
      for (auto& by_value : table.groups) std::ranges::generate(by_value, [&] { return random() & groups_in_use; });
    }
    std::vector<SieveJob::Block> blocks(between(1, SieveJob::most_blocks));
    std::vector<std::uint32_t> buckets;
    for (auto& block : blocks) {
      for (auto& by_lane : block.digit) std::ranges::generate(by_lane, [&] { return random() % 16; });
      std::fill(block.digit[0] + between(1, SieveJob::lanes), block.digit[0] + SieveJob::lanes, SieveJob::no_digit);
      buckets.push_back(random() % 4);
    }
    std::vector<SieveJob::Leader> leaders(between(0, 20));
    for (auto& leader : leaders)
      leader = {static_cast<std::uint32_t>(random()), static_cast<std::uint32_t>(random() % 4)};

    std::vector<std::uint32_t> expected;
    for (const auto& [digits, bucket] : leaders) {
      for (std::size_t block = 0; block < blocks.size(); ++block) {
        std::uint32_t& lanes = expected.emplace_back(0);
        for (std::size_t lane = 0; lane < SieveJob::lanes && blocks[block].digit[0][lane] < 16; ++lane) {
          unsigned groups = 0xff;
          for (std::size_t d = 0; d < SieveJob::digits; ++d)
            groups &= tables[bucket ^ buckets[block]].groups[d][blocks[block].digit[d][lane] ^ (digits >> 4 * d & 15)];
          if (groups != 0) lanes |= 1U << lane;
        }
      }
    }
    std::vector<SieveJob::Hit> hits(expected.size());
    hits.resize(kernels().sieve(
        {blocks.data(), buckets.data(), blocks.size(), leaders.data(), leaders.size(), tables.data()}, hits.data()));
    std::vector<std::uint32_t> found(expected.size());
    for (const auto& [block, leader, lanes] : hits) found.at(leader * blocks.size() + block) = lanes;
    REQUIRE(found == expected);
  });
}

}  // namespace
