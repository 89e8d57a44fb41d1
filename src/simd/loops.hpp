// The loops of kernels.hpp. Each file that includes this is built for one instruction set, so nothing here may have
// external linkage or call an inline library function: the linker could hand that copy to any other caller.
#pragma once

#include "simd/filter_loops.hpp"
#include "simd/kernels.hpp"
#include "simd/scan_loops.hpp"
#include "simd/table_loops.hpp"

namespace lightsout {
namespace {

using Byte = std::uint8_t;

inline const Byte* bytes(const Word* row) { return reinterpret_cast<const Byte*>(row); }

inline Byte add_modulo(Byte a, Byte b, Byte states) {
  const Byte sum = a + b;
  const Byte wrapped = sum - states;  // below zero, this is larger than any sum
  return sum < wrapped ? sum : wrapped;
}

inline void xor_rows(Word* out, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) out[i] = a[i] ^ b[i];
}

inline void xor_shifted(Word* __restrict out, const Word* __restrict in, std::size_t words, unsigned shift) {
  if (shift == 0 || words == 0) {
    for (std::size_t i = 0; i < words; ++i) out[i] ^= in[i];
    return;
  }
  out[0] ^= in[0] << shift;
  for (std::size_t i = 1; i < words; ++i) out[i] ^= in[i] << shift | in[i - 1] >> (64 - shift);
  out[words] ^= in[words - 1] >> (64 - shift);
}

inline void add_bytes(Word* out, const Word* a, const Word* b, std::size_t words, int factor, int states) {
  auto* sum = reinterpret_cast<Byte*>(out);
  const Byte* left = bytes(a);
  const Byte* right = bytes(b);
  const auto modulus = static_cast<Byte>(states);
  if (factor == 1) {
    for (std::size_t i = 0; i < 8 * words; ++i) sum[i] = add_modulo(left[i], right[i], modulus);
  } else if (factor == states - 1) {
    for (std::size_t i = 0; i < 8 * words; ++i) sum[i] = add_modulo(left[i], modulus - right[i], modulus);
  } else {
    // Multiplying by the rounded-up reciprocal divides exactly while value * states stays below 2^16.
    const auto reciprocal = static_cast<std::uint16_t>(65535 / states + 1);
    for (std::size_t i = 0; i < 8 * words; ++i) {
      const auto value = static_cast<std::uint16_t>(left[i] + factor * right[i]);
      const auto quotient = static_cast<std::uint16_t>(std::uint32_t{value} * reciprocal >> 16);
      sum[i] = static_cast<Byte>(value - quotient * modulus);
    }
  }
}

inline std::uint64_t weigh(const Word* row, std::size_t words, int states) {
  std::uint64_t total = 0;
  if (states == 2) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < words; ++i) total += __builtin_popcountll(row[i]);
  } else {
    for (std::size_t i = 0; i < 8 * words; ++i) total += bytes(row)[i];
  }
  return total;
}

inline std::uint64_t weigh_xor(const Word* a, const Word* b, std::size_t words) {
  std::uint64_t total = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < words; ++i) total += __builtin_popcountll(a[i] ^ b[i]);
  return total;
}

inline std::uint64_t weigh_byte_sum(const Word* a, const Word* b, std::size_t words, int states) {
  std::uint32_t total = 0;
  for (std::size_t i = 0; i < 8 * words; ++i) total += add_modulo(bytes(a)[i], bytes(b)[i], static_cast<Byte>(states));
  return total;
}

inline std::size_t find_light_sum(const Word* base, const Word* rows, std::size_t count, std::size_t words, int states,
                                  std::uint64_t limit) {
  constexpr std::size_t piece = 16;  // most sums pass the limit long before their end
  for (std::size_t i = 0; i < count; ++i, rows += words) {
    std::uint64_t total = 0;
    for (std::size_t at = 0; at < words && total <= limit; at += piece) {
      const std::size_t length = words - at < piece ? words - at : piece;
      total +=
          states == 2 ? weigh_xor(base + at, rows + at, length) : weigh_byte_sum(base + at, rows + at, length, states);
    }
    if (total <= limit) return i;
  }
  return count;
}

template <std::size_t Words>
std::size_t find_nearest_of(const Word* base, const Word* rows, std::size_t count) {
  std::uint64_t best = ~Word{0};
  for (std::size_t i = 0; i < count; ++i) {
    std::uint64_t distance = 0;
    for (std::size_t w = 0; w < Words; ++w) distance += __builtin_popcountll(base[w] ^ rows[i * Words + w]);
    const std::uint64_t ranked = distance << 32 | i;
    best = ranked < best ? ranked : best;
  }
  return static_cast<std::uint32_t>(best);
}

inline std::size_t find_nearest(const Word* base, const Word* rows, std::size_t count, std::size_t words) {
  if (words == 1) return find_nearest_of<1>(base, rows, count);
  return words == 2 ? find_nearest_of<2>(base, rows, count) : find_nearest_of<4>(base, rows, count);
}

inline void chase(Word* __restrict above, const Word* row, const Word* board, const Word* goal, std::size_t columns) {
  const std::size_t last = (columns - 1) / 64;
  const auto step = [&](std::size_t i, Word before, Word after) {
    above[i] ^= board[i] ^ goal[i] ^ row[i] ^ (row[i] << 1 | before >> 63) ^ (row[i] >> 1 | after << 63);
  };
  if (last > 0) step(0, 0, row[1]);
  for (std::size_t i = 1; i < last; ++i) step(i, row[i - 1], row[i + 1]);
  step(last, last > 0 ? row[last - 1] : 0, 0);
  above[last] &= ~Word{0} >> ((0 - columns) % 64);
}

inline Word mirrored(Word cells) {
  cells = (cells & 0x5555555555555555) << 1 | (cells >> 1 & 0x5555555555555555);
  cells = (cells & 0x3333333333333333) << 2 | (cells >> 2 & 0x3333333333333333);
  return (cells & 0x0F0F0F0F0F0F0F0F) << 4 | (cells >> 4 & 0x0F0F0F0F0F0F0F0F);
}

inline void copy_mirrored(const void* __restrict from, void* __restrict to, std::size_t size) {
  const auto* source = static_cast<const Byte*>(from);
  auto* target = static_cast<Byte*>(to);
  for (std::size_t i = 0; i < size / 8; ++i) {
    Word word = 0;
    __builtin_memcpy(&word, source + 8 * i, 8);
    word = mirrored(word);
    __builtin_memcpy(target + 8 * i, &word, 8);
  }
  for (std::size_t i = size / 8 * 8; i < size; ++i) target[i] = static_cast<Byte>(mirrored(source[i]));
}

inline std::int64_t signed_sum(const Word* signatures, const std::int64_t* weights, std::size_t count, Word choice) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto odd = static_cast<std::int64_t>(__builtin_popcountll(signatures[i] & choice) & 1);
    total += (weights[i] ^ -odd) + odd;
  }
  return total;
}

template <std::size_t VectorBytes>
constexpr Kernels make_kernels(const char* name) {
  return {name,
          VectorBytes,
          Transform<std::int16_t, VectorBytes>::pass_levels,
          Transform<std::int16_t, VectorBytes>::block_levels,
          VectorBytes >= 32,
          xor_rows,
          xor_shifted,
          add_bytes,
          weigh,
          weigh_xor,
          find_light_sum,
          find_nearest,
          chase,
          copy_mirrored,
          probe<VectorBytes>,
          Sifting<VectorBytes>::run,
          signed_sum,
          flip_signs<VectorBytes>,
          scan<VectorBytes>,
          {LeastSum<std::uint16_t, VectorBytes>::run, LeastSum<std::uint32_t, VectorBytes>::run,
           LeastSum<std::uint64_t, VectorBytes>::run},
          probe_buckets,
          run_folds_with<VectorBytes>};
}

}  // namespace
}  // namespace lightsout
