// The innermost loop of the join's sieve, which search/join/sieve.hpp explains. The rules at the top of loops.hpp hold
// here too.
#pragma once

#include "simd/kernels.hpp"
#include "simd/vectors.hpp"

namespace lightsout {
namespace {

// A block's 32 lanes are one vector, or two of the narrowest.
template <std::size_t VectorBytes>
struct Sifting {
  static constexpr std::size_t width = VectorBytes < SieveJob::lanes ? VectorBytes : SieveJob::lanes;
  using Bytes = typename VectorOf<std::uint8_t, width>::Type;

  // For each lane from `first` on, the groups that fit its digits from `From` to before `To`.
  template <std::size_t From, std::size_t To>
  [[gnu::always_inline]] static void fit(Bytes& groups, const Bytes* leader, const SieveJob::Block& block,
                                         std::size_t first, const SieveJob::Table& table) {
    groups = ~Bytes{};
#pragma GCC unroll 8
    for (std::size_t d = From; d < To; ++d)
      keep_looked_up(groups, table.groups[d], leader[d] ^ *reinterpret_cast<const Bytes*>(block.digit[d] + first));
  }

  // A bit for each block, the first highest, that is not ruled out by its first five digits. That is about one in ten,
  // and a branch on it would be foreseen too seldom.
  [[gnu::always_inline]] static Word blocks_left(const SieveJob& job, const Bytes* leader, std::uint32_t bucket) {
    Word left = 0;
#pragma GCC unroll 2
    for (std::size_t block = 0; block < job.block_count; ++block) {
      const SieveJob::Table& table = job.tables[bucket ^ job.buckets[block]];
      Word stays = 0;
      for (std::size_t first = 0; first < SieveJob::lanes; first += width) {
        Bytes by_some;
        Bytes by_others;
        fit<0, 2>(by_some, leader, job.blocks[block], first, table);
        fit<2, 5>(by_others, leader, job.blocks[block], first, table);
        stays |= overlap(by_some, by_others) ? 1 : 0;
      }
      left = 2 * left + stays;
    }
    return left;
  }

  static std::size_t run(const SieveJob& job, SieveJob::Hit* const hits) {
    SieveJob::Hit* next = hits;
    for (std::size_t leader = 0; leader < job.leader_count; ++leader) {
      const auto [packed, bucket] = job.leaders[leader];
      Bytes digits[SieveJob::digits];
#pragma GCC unroll 8
      for (std::size_t d = 0; d < SieveJob::digits; ++d)
        digits[d] = Bytes{} + static_cast<std::uint8_t>(packed >> 4 * d & 15);
      for (Word left = blocks_left(job, digits, bucket); left != 0; left &= left - 1) {
        const std::size_t block = job.block_count - 1 - __builtin_ctzll(left);
        std::uint32_t lanes = 0;
        for (std::size_t first = 0; first < SieveJob::lanes; first += width) {
          Bytes groups;
          fit<0, SieveJob::digits>(groups, digits, job.blocks[block], first, job.tables[bucket ^ job.buckets[block]]);
          lanes |= high_bits(groups != 0) << first;
        }
        if (lanes != 0) *next++ = {static_cast<std::uint16_t>(block), static_cast<std::uint16_t>(leader), lanes};
      }
    }
    return next - hits;
  }
};

}  // namespace
}  // namespace lightsout
