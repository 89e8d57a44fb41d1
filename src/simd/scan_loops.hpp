// The Walsh-Hadamard transform over a table of vectors. The rules at the top of loops.hpp hold here too.
#pragma once

#include "simd/kernels.hpp"

namespace lightsout {
namespace {

template <class Lane, std::size_t Bytes>
struct VectorOf {
  typedef Lane Type __attribute__((vector_size(Bytes), may_alias));  // GCC would drop this from a `using` alias
};

template <class Lane, std::size_t VectorBytes>
struct Transform {
  using Vector = typename VectorOf<Lane, VectorBytes>::Type;
  using Words = typename VectorOf<Word, VectorBytes>::Type;
  static constexpr std::size_t lanes = VectorBytes / sizeof(Lane);

  // Loads 2^Levels vectors, `step` apart, and runs the first `Done` levels on them in registers.
  template <int Levels, int Done = Levels>
  [[gnu::always_inline]] static void butterflies(Vector* x, const Vector* from, std::size_t step) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 1U << Levels; ++k) x[k] = from[k * step];
#pragma GCC unroll 3
    for (std::size_t half = 1; half < 1U << Done; half *= 2) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 1U << Levels; ++k) {
        if ((k & half) != 0) continue;
        const Vector low = x[k];
        x[k] = low + x[k + half];
        x[k + half] = low - x[k + half];
      }
    }
  }

  template <int Levels>
  [[gnu::always_inline]] static void pass(Vector* table, std::size_t size, std::size_t step) {
    for (Vector* group = table; group < table + size; group += step << Levels) {
      for (Vector* at = group; at < group + step; ++at) {
        Vector x[1U << Levels];
        butterflies<Levels>(x, at, step);
#pragma GCC unroll 8
        for (std::size_t k = 0; k < 1U << Levels; ++k) at[k * step] = x[k];
      }
    }
  }

  [[gnu::always_inline]] static void passes(Vector* table, std::size_t size, int level, int end) {
    for (; level + 3 <= end; level += 3) pass<3>(table, size, std::size_t{1} << level);
    if (end - level == 2) pass<2>(table, size, std::size_t{1} << level);
    if (end - level == 1) pass<1>(table, size, std::size_t{1} << level);
  }

  // The last three levels are not stored. The larger of p + q and p - q is p + |q|, which spares half of the last.
  [[gnu::always_inline]] static bool reaches(const Vector* at, std::size_t step, Lane floor) {
    Vector x[8];
    butterflies<3, 2>(x, at, step);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) x[k] += x[k + 4] < 0 ? -x[k + 4] : x[k + 4];
    x[0] = x[0] > x[1] ? x[0] : x[1];
    x[2] = x[2] > x[3] ? x[2] : x[3];
    x[0] = x[0] > x[2] ? x[0] : x[2];
    const Words reached = reinterpret_cast<Words>(x[0] >= floor);
#if defined(__AVX2__)
    if constexpr (VectorBytes == 32) {
      return __builtin_ia32_pmovmskb256(reinterpret_cast<char __attribute__((vector_size(32)))>(reached)) != 0;
    }
#endif
    Word any = 0;
    for (std::size_t w = 0; w < VectorBytes / 8; ++w) any |= reached[w];
    return any != 0;
  }

  [[gnu::noinline]] static ScanHit* collect(const ScanJob& job, std::size_t slot, Lane& floor, ScanHit* hits) {
    const std::size_t step = std::size_t{1} << (job.levels - 3);
    Vector x[8];
    butterflies<3>(x, static_cast<const Vector*>(job.table) + slot, step);
    for (std::size_t k = 0; k < 8; ++k) {
      const Words reached = reinterpret_cast<Words>(x[k] >= floor);
      for (std::size_t w = 0; w < VectorBytes / 8; ++w) {
        if (reached[w] == 0) continue;
        for (std::size_t lane = w * 8 / sizeof(Lane); lane < (w + 1) * 8 / sizeof(Lane); ++lane) {
          if (x[k][lane] < floor) continue;
          *hits++ = {(slot + k * step) * lanes + lane, x[k][lane]};
          if (job.raise_floor) floor = x[k][lane];
        }
      }
    }
    return hits;
  }

  static std::size_t run(const ScanJob& job, ScanHit* const hits) {
    auto* const table = static_cast<Vector*>(job.table);
    const auto* const patterns = static_cast<const Vector*>(job.patterns);
    const std::uint32_t* const slots = job.slots;
    const std::uint32_t* const codes = job.codes;
    const int block_levels = job.block_levels;
    const std::size_t size = std::size_t{1} << job.levels;
    const std::size_t block_size = std::size_t{1} << block_levels;

    // Each block is filled and transformed while it sits in the first-level cache.
    std::size_t term = 0;
    for (std::size_t block = 0; block < size >> block_levels; ++block) {
      Vector* const first = table + block * block_size;
      __builtin_memset(first, 0, block_size * VectorBytes);
      const std::size_t end = job.block_ends[block];
#pragma GCC unroll 4
      for (; term < end; ++term) table[slots[term]] += patterns[codes[term]];
      if (block_levels == 9) {
        passes(first, 512, 0, 9);  // constant strides for the usual case
      } else {
        passes(first, block_size, 0, block_levels);
      }
    }
    passes(table, size, block_levels, job.levels - 3);

    ScanHit* next = hits;
    auto floor = static_cast<Lane>(job.floor);
    for (std::size_t slot = 0; slot < size / 8; ++slot) {
      const Lane current = floor;
      while (slot < size / 8 && !reaches(table + slot, size / 8, current)) ++slot;
      if (slot < size / 8) next = collect(job, slot, floor, next);
    }
    return next - hits;
  }
};

template <std::size_t VectorBytes>
std::size_t scan(const ScanJob& job, ScanHit* hits) {
  if (job.lane_bytes == 2) return Transform<std::int16_t, VectorBytes>::run(job, hits);
  if (job.lane_bytes == 4) return Transform<std::int32_t, VectorBytes>::run(job, hits);
  return Transform<std::int64_t, VectorBytes>::run(job, hits);
}

}  // namespace
}  // namespace lightsout
