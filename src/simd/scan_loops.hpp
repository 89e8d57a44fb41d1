// The Walsh-Hadamard transform over a table of vectors. The rules at the top of loops.hpp hold here too.
//
// A level of the transform replaces each pair of vectors (p, q), a fixed distance apart, by (p + q, p - q); the
// distance doubles from level to level. Additions are the limit, so several levels are done in registers between a load
// and a store. A table of 2^12 vectors of 64 bytes takes three passes, and one of 2^8 only the first and the last:
//
//   levels 0 to 3   as the vectors are fetched from where their terms lie  \ a block of 2^8 vectors at a time,
//   levels 4 to 7   in place                                               / in the first-level cache
//   levels 8 to 11  over the whole table; only compared with the floor, and never stored
//
// Lanes of one byte stop at their limits. That cannot go unseen: one of p + q and p - q is as far from 0 as p and as q,
// so a lane that reached a limit leaves one at a limit in every later level. The last pass looks for those too.
#pragma once

#include <type_traits>

#include "simd/kernels.hpp"
#include "simd/vectors.hpp"

namespace lightsout {
namespace {

template <class Lane, std::size_t VectorBytes>
struct Transform {
  using Vector = typename VectorOf<Lane, VectorBytes>::Type;
  static constexpr std::size_t lanes = VectorBytes / sizeof(Lane);
  /// The levels of one pass: its vectors take half of the registers, of which AVX-512 has 32 and the others 16.
  static constexpr int pass_levels = VectorBytes == 64 ? 4 : 3;
  static constexpr std::size_t pass_vectors = 1U << pass_levels;
  /// A block takes at most 16 KB, half of a first-level cache.
  static constexpr int block_levels = VectorBytes == 64 ? 8 : 9;

  static constexpr bool bytes = sizeof(Lane) == 1;

  // Runs the first `Done` levels on 2^Levels vectors, or on numbers.
  template <int Levels, bool Saturating, int Done = Levels, class Value>
  [[gnu::always_inline]] static void butterflies(Value* x) {
#pragma GCC unroll 4
    for (std::size_t half = 1; half < 1U << Done; half *= 2) {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < 1U << Levels; ++k) {
        if ((k & half) != 0) continue;
        const Value low = x[k];
        const Value high = x[k + half];
        if constexpr (Saturating) {
          add_saturating<false>(x[k], low, high);
          add_saturating<true>(x[k + half], low, high);
        } else {
          x[k] = low + high;
          x[k + half] = low - high;
        }
      }
    }
  }

  template <int Levels>
  [[gnu::always_inline]] static void load(Vector* x, const Vector* from, std::size_t step) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < 1U << Levels; ++k) load_once(x[k], from[k * step]);
  }

  template <int Levels, bool Saturating = bytes>
  [[gnu::always_inline]] static void pass(Vector* table, std::size_t size, std::size_t step) {
    for (Vector* group = table; group < table + size; group += step << Levels) {
      for (Vector* at = group; at < group + step; ++at) {
        Vector x[1U << Levels];
        load<Levels>(x, at, step);
        butterflies<Levels, Saturating>(x);
#pragma GCC unroll 16
        for (std::size_t k = 0; k < 1U << Levels; ++k) at[k * step] = x[k];
      }
    }
  }

  [[gnu::always_inline]] static void passes(Vector* table, std::size_t size, int level, int end) {
    for (; level + pass_levels <= end; level += pass_levels) pass<pass_levels>(table, size, std::size_t{1} << level);
    if (end - level == 3) pass<3>(table, size, std::size_t{1} << level);
    if (end - level == 2) pass<2>(table, size, std::size_t{1} << level);
    if (end - level == 1) pass<1>(table, size, std::size_t{1} << level);
  }

  // Those after the first. Saturating additions run at half the rate of plain ones, so the second pass is plain too if
  // it cannot overflow.
  [[gnu::always_inline]] static void passes_in_block(Vector* table, std::size_t size, int end, int safe_levels) {
    if (bytes && 2 * pass_levels <= end && 2 * pass_levels <= safe_levels) {
      pass<pass_levels, false>(table, size, std::size_t{1} << pass_levels);
      return passes(table, size, 2 * pass_levels, end);
    }
    passes(table, size, pass_levels, end);
  }

  static Vector& at_offset(void* vectors, std::uint32_t offset) {
    return *reinterpret_cast<Vector*>(static_cast<char*>(vectors) + offset);
  }

  // Where a processor is guarded against speculative store bypass, as in most clouds, a load waits until the addresses
  // of all stores before it are known. So several addresses are fetched together.
  [[gnu::always_inline]] static void add_bundles(void* vectors, const std::uint32_t* sum, const std::uint32_t* end) {
    constexpr std::ptrdiff_t together = 4;
    for (; end - sum >= 3 * together; sum += 3 * together) {
      const std::uint32_t slots[together] = {sum[0], sum[3], sum[6], sum[9]};
#pragma GCC unroll 4
      for (std::ptrdiff_t k = 0; k < together; ++k)
        at_offset(vectors, slots[k]) = at_offset(vectors, sum[3 * k + 1]) + at_offset(vectors, sum[3 * k + 2]);
    }
    for (; sum < end; sum += 3) at_offset(vectors, sum[0]) = at_offset(vectors, sum[1]) + at_offset(vectors, sum[2]);
  }

  [[gnu::always_inline]] static void first_pass(void* vectors, const std::uint32_t* sources, Vector* block,
                                                std::size_t size) {
    for (Vector* group = block; group < block + size; group += 1U << pass_levels) {
      Vector x[1U << pass_levels];
#pragma GCC unroll 16
      for (std::size_t k = 0; k < 1U << pass_levels; ++k) load_once(x[k], at_offset(vectors, *sources++));
      butterflies<pass_levels, false>(x);
#pragma GCC unroll 16
      for (std::size_t k = 0; k < 1U << pass_levels; ++k) group[k] = x[k];
    }
  }

  // A bit for each lane in which the last pass may reach the floor. The larger of p + q and p - q is p + |q|, which
  // spares half of the last level.
  //
  // Bytes must see the lower limit too, so they take |p| + |q|. What is added to the first vector is added to every
  // score: a floor of 75 and the limit of -127 are shifted by 26, and so are both 101 from zero.
  [[gnu::always_inline]] static Word reaching(const Vector* at, std::size_t step, std::int64_t floor) {
    using Compared = std::conditional_t<bytes, std::uint8_t, Lane>;
    using Peak = typename VectorOf<Compared, VectorBytes>::Type;
    constexpr std::size_t half = pass_vectors / 2;
    Vector x[pass_vectors];
    load<pass_levels>(x, at, step);
    if constexpr (bytes) {
      floor = floor < -INT8_MAX ? -INT8_MAX : floor > INT8_MAX ? INT8_MAX : floor;
      const auto shift = static_cast<Lane>((INT8_MAX - floor + 1) / 2);
      add_saturating<false, Vector>(x[0], x[0], Vector{} + shift);
      floor = INT8_MAX - shift;
    }
    butterflies<pass_levels, bytes, pass_levels - 1>(x);
    Peak peaks[half];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < half; ++k) {
      const Vector size = x[k + half] < 0 ? -x[k + half] : x[k + half];
      if constexpr (bytes) {
        add_saturating<false, Vector>(x[k], x[k] < 0 ? -x[k] : x[k], size);
      } else {
        x[k] += size;
      }
      peaks[k] = reinterpret_cast<Peak>(x[k]);
    }
#pragma GCC unroll 8
    for (std::size_t k = half - 1; k > 0; --k) peaks[k / 2] = peaks[k / 2] > peaks[k] ? peaks[k / 2] : peaks[k];
    return high_bits(peaks[0] >= static_cast<Compared>(floor)) & first_byte_of_each<Lane>;
  }

  // The last pass again, in whole numbers, for the few lanes that are `reached`. Null if a byte had overflowed before
  // it.
  [[gnu::noinline]] static ScanHit* collect(const ScanJob& job, std::size_t slot, Word reached, std::int64_t& floor,
                                            ScanHit* hits) {
    const std::size_t step = lanes << (job.levels - pass_levels);
    for (; reached != 0; reached &= reached - 1) {
      const std::size_t first = slot * lanes + __builtin_ctzll(reached) / sizeof(Lane);
      std::int32_t x[pass_vectors];
#pragma GCC unroll 16
      for (std::size_t k = 0; k < pass_vectors; ++k) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): a lane is a signed number
        x[k] = static_cast<const Vector*>(job.vectors)[slot + k * step / lanes][first % lanes];
        if (bytes && (x[k] <= -INT8_MAX || x[k] >= INT8_MAX)) return nullptr;
      }
      butterflies<pass_levels, false>(x);
      unsigned high = 0;  // with a bit for each hit, the loop below is as long as the hits are many
#pragma GCC unroll 16
      for (std::size_t k = 0; k < pass_vectors; ++k) high |= (x[k] >= floor ? 1U : 0U) << k;
      for (; high != 0; high &= high - 1) {
        const std::size_t k = __builtin_ctz(high);
        *hits++ = {first + k * step, x[k]};
        if (x[k] - floor > job.reach) floor = x[k] - job.reach;
      }
    }
    return hits;
  }

  [[gnu::always_inline]] static std::size_t run(const ScanJob& job, int levels, ScanHit* const hits) {
    void* const vectors = job.vectors;
    auto* const table = static_cast<Vector*>(vectors);
    const std::size_t size = std::size_t{1} << levels;
    const int stored_levels = levels - pass_levels;
    const int low_levels = stored_levels < block_levels ? stored_levels : block_levels;
    const std::size_t block_size = std::size_t{1} << (levels < block_levels ? levels : block_levels);

    for (std::size_t first = 0; first < size; first += block_size) {
      add_bundles(vectors, job.sums + job.sums_before[first / scan_group],
                  job.sums + job.sums_before[(first + block_size) / scan_group]);
      first_pass(vectors, job.sources + first, table + first, block_size);
      if (low_levels == block_levels) {
        passes_in_block(table + first, 1U << block_levels, block_levels, job.safe_levels);  // with constant strides
      } else {
        passes_in_block(table + first, block_size, low_levels, job.safe_levels);
      }
    }
    passes(table, size, low_levels, stored_levels);

    ScanHit* next = hits;
    std::int64_t floor = job.floor;
    const std::size_t step = size / pass_vectors;
    for (std::size_t slot = 0; slot < step; ++slot) {
      const std::int64_t current = floor;
      Word reached = 0;
      while (slot < step && (reached = reaching(table + slot, step, current)) == 0) ++slot;
      if (slot < step) next = collect(job, slot, reached, floor, next);
      if (next == nullptr) return ScanJob::overflowed;
    }
    return next - hits;
  }

  // A table of one block is the commonest, and is compiled with its strides as constants.
  static std::size_t run(const ScanJob& job, ScanHit* const hits) {
    return job.levels == block_levels ? run(job, block_levels, hits) : run(job, job.levels, hits);
  }
};

template <std::size_t VectorBytes>
void flip_signs(std::uint8_t* __restrict signs, const std::uint8_t* flips, const std::uint32_t* all_positive,
                std::uint32_t* __restrict offsets, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t bits = signs[i] ^= flips[i];
    const std::uint8_t in_pairs = bits - (bits >> 1 & 0x55);  // a population count, in steps that vectorise anywhere
    const std::uint8_t in_halves = (in_pairs & 0x33) + (in_pairs >> 2 & 0x33);
    const std::uint8_t negative = (in_halves + (in_halves >> 4)) & 0x0f;
    offsets[i] = all_positive[i] + negative * VectorBytes;
  }
}

template <std::size_t VectorBytes>
std::size_t scan(const ScanJob& job, ScanHit* hits) {
  if constexpr (VectorBytes >= 32) {
    if (job.lane_bytes == 1) return Transform<std::int8_t, VectorBytes>::run(job, hits);
  }
  if (job.lane_bytes == 2) return Transform<std::int16_t, VectorBytes>::run(job, hits);
  return Transform<std::int32_t, VectorBytes>::run(job, hits);
}

}  // namespace
}  // namespace lightsout
