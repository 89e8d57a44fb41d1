// The loops that pass over most candidates of the join and of collisions.
#pragma once

#include "simd/kernels.hpp"
#include "simd/vectors.hpp"

namespace lightsout {
namespace {

// The join's innermost loop: which pairs of keys may imply a listed key. The rules at the top of loops.hpp hold here
// too.

template <class Vector>
[[gnu::always_inline]] inline void load_widened(Vector& to, const std::uint16_t* from) {
  typename VectorOf<std::uint16_t, sizeof(Vector) / 2>::Type narrow;
  __builtin_memcpy(&narrow, from, sizeof(narrow));
  to = __builtin_convertvector(narrow, Vector);
}

// Plain loads fetch a tile of words, and vectors then test their bits. Gather instructions were slower than that on
// AMD's Zen 4, and are much slower on the Intel processors that are patched against Downfall.
template <std::size_t VectorBytes>
std::size_t probe(const FilterJob& job, std::uint32_t* found) {
  constexpr std::size_t lanes = VectorBytes / 4;
  constexpr std::size_t tile = 512;
  using Vector = typename VectorOf<std::uint32_t, VectorBytes>::Type;
  static_assert(lanes <= FilterJob::padding);
  const auto [filter, words, places, count, word, place] = job;

  std::size_t hits = 0;
  if constexpr (VectorBytes == 16) {  // SSE2 and WebAssembly cannot shift each lane by a count of its own
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t bits = filter[words[i] ^ word];
      const std::uint32_t at = places[i] ^ place;
      if (__builtin_expect((bits >> at % 32 & bits >> at / 32 % 32 & 1) == 0, 1)) continue;
      if ((bits >> at / 1024 & 1) != 0) found[hits++] = static_cast<std::uint32_t>(i);
    }
  } else {
    for (std::size_t first = 0; first < count; first += tile) {
      const std::size_t size = count - first < tile ? count - first : tile;
      alignas(VectorBytes) std::uint32_t fetched[tile];  // first the numbers of the words, and then the words
      for (std::size_t i = 0; i < size; i += lanes) {
        Vector parts;
        load_widened(parts, words + first + i);
        *reinterpret_cast<Vector*>(fetched + i) = parts ^ word;
      }
      for (std::size_t i = 0; i < size; i += lanes) {
#pragma GCC unroll 16
        for (std::size_t k = 0; k < lanes; ++k) {
          std::uint32_t bits = filter[fetched[i + k]];
          asm("" : "+r"(bits));  // or the compiler builds a vector from them, a lane at a time
          fetched[i + k] = bits;
        }
      }
      for (std::size_t i = 0; i < size; i += lanes) {
        Vector at;
        load_widened(at, places + first + i);
        at ^= place;
        const Vector bits = *reinterpret_cast<const Vector*>(fetched + i);
        const Vector all = bits >> (at & 31) & bits >> (at >> 5 & 31) & bits >> (at >> 10);
        for (Word rest = high_bits(all << 31); __builtin_expect(rest != 0, 0); rest &= rest - 1) {
          const std::size_t follower = i + __builtin_ctzll(rest) / 4;
          if (follower < size) found[hits++] = static_cast<std::uint32_t>(first + follower);
        }
      }
    }
  }
  return hits;
}

// The innermost loop of the join's sieve, which search/join/sieve.hpp explains. The rules at the top of loops.hpp hold
// here too.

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

// The loop of probes.hpp. The rules at the top of simd/loops.hpp hold here too.

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace lightsout {
namespace {

// Compilers do not turn a population count and a comparison into a mask by themselves. Each few_bits() sets a bit for
// each lane with at most `most` bits.
#if defined(__AVX512VPOPCNTDQ__)
typedef std::uint64_t Entries __attribute__((vector_size(64)));

inline unsigned few_bits(Entries bits, long long most) {
  return _mm512_cmple_epi64_mask(_mm512_popcnt_epi64(reinterpret_cast<__m512i>(bits)), _mm512_set1_epi64(most));
}
#elif defined(__AVX2__)
typedef std::uint64_t Entries __attribute__((vector_size(32)));

inline unsigned few_bits(Entries bits, long long most) {
  const __m256i in_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const auto count = [&](Entries nibbles) {
    return _mm256_shuffle_epi8(in_nibble, reinterpret_cast<__m256i>(nibbles & 0x0f0f0f0f0f0f0f0f));
  };
  const __m256i counts = _mm256_sad_epu8(_mm256_add_epi8(count(bits), count(bits >> 4)), _mm256_setzero_si256());
  return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(_mm256_set1_epi64x(most + 1), counts)));
}
#else
using Entries = std::uint64_t;

inline unsigned few_bits(Entries bits, long long most) { return __builtin_popcountll(bits) <= most ? 1 : 0; }
#endif

template <bool Binary>
class Prober {
 public:
  explicit Prober(const ProbeJob& job)
      : job_(job),
        tops_(job.ones << (job.digit_bits - 1)),
        below_tops_(tops_ - job.ones),
        excess_(tops_ - job.ones * job.states) {}

  std::uint64_t run() const {
    std::uint64_t compared = 0;
    for (std::size_t index = 0; index < job_.query_count; ++index) {
      const ProbeJob::Query query = job_.queries[index];
      for (std::size_t offset = 0; offset < job_.offset_count; ++offset) {
        const std::uint64_t bucket = add(query.key, job_.offsets[offset]) * ProbeJob::spread >> job_.bucket_shift;
        const std::size_t end = job_.starts[bucket + 1];
        std::size_t first = job_.starts[bucket];
        compared += end - first;
        // An empty bucket is read too: that is cheaper than a branch that is hard to predict.
        do {
          if (const unsigned near = near_entries(query, first, end); __builtin_expect(near != 0, 0))
            report(index, first, end, near);
          first += ProbeJob::group;
        } while (first < end);
      }
    }
    return compared;
  }

 private:
  static constexpr std::size_t lanes = sizeof(Entries) / 8;

  std::uint64_t add(std::uint64_t a, std::uint64_t b) const {
    return Binary ? a ^ b : a + b - (((a + b + excess_) & tops_) >> (job_.digit_bits - 1)) * job_.states;
  }

  static Entries load(const std::uint64_t* from) {
    Entries entries;
    __builtin_memcpy(&entries, from, sizeof entries);
    return entries;
  }

  [[gnu::always_inline]] unsigned near_entries(const ProbeJob::Query& query, std::size_t first, std::size_t end) const {
    unsigned near = 0;
    for (std::size_t at = 0; at < ProbeJob::group && (lanes > 1 || first + at < end); at += lanes) {
      Entries different = load(job_.low + first + at) ^ query.low;
      if constexpr (!Binary) {
        // A digit that is not zero carries into its spare top bit.
        const Entries high = load(job_.high + first + at) ^ query.high;
        different = ((different + below_tops_) & tops_) | ((high + below_tops_) & tops_) >> 1;
      }
      near |= few_bits(different, job_.most_different) << at;
    }
    return near;
  }

  void report(std::size_t query, std::size_t first, std::size_t end, unsigned near) const {
    for (; near != 0 && first + __builtin_ctz(near) < end; near &= near - 1)
      job_.found(job_.context, query, first + __builtin_ctz(near));
  }

  const ProbeJob job_;
  const std::uint64_t tops_;
  const std::uint64_t below_tops_;
  const std::uint64_t excess_;
};

inline std::uint64_t probe_buckets(const ProbeJob& job) {
  return job.states == 2 ? Prober<true>(job).run() : Prober<false>(job).run();
}

}  // namespace
}  // namespace lightsout
