// The compiler's vector types, and the few things that its operators cannot say. The rules at the top of loops.hpp
// hold here too; intrinsics are always inlined, and leave no copy behind.
#pragma once

#if defined(__SSSE3__)
#include <immintrin.h>
#elif defined(__SSE2__) && defined(__x86_64__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#include "simd/kernels.hpp"

namespace lightsout {
namespace {

template <class Lane, std::size_t Bytes>
struct VectorOf {
  typedef Lane Type __attribute__((vector_size(Bytes), may_alias));  // GCC would drop this from a `using` alias
};

/// The highest bit of each byte. Comparing vectors sets all bits of the lanes where the comparison holds.
template <class Vector>
[[gnu::always_inline]] inline Word high_bits(const Vector& vector) {
#if defined(__AVX512BW__)
  if constexpr (sizeof(Vector) == 64) return _mm512_movepi8_mask(reinterpret_cast<__m512i>(vector));
#elif defined(__AVX2__)
  if constexpr (sizeof(Vector) == 32) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(reinterpret_cast<__m256i>(vector)));
  }
#elif defined(__SSE2__) && defined(__x86_64__)
  if constexpr (sizeof(Vector) == 16) return _mm_movemask_epi8(reinterpret_cast<__m128i>(vector));
#endif
  const auto words = reinterpret_cast<typename VectorOf<Word, sizeof(Vector)>::Type>(vector);
  Word bits = 0;
  // The product gathers one bit of each of a word's bytes in its highest byte.
  for (std::size_t w = 0; w < sizeof(Vector) / 8; ++w) {
    bits |= (words[w] >> 7 & 0x0101010101010101) * 0x0102040810204080 >> 56 << 8 * w;
  }
  return bits;
}

/// Whether some bit is set in both.
template <class Vector>
[[gnu::always_inline]] inline bool overlap(const Vector& a, const Vector& b) {
#if defined(__AVX2__)
  return _mm256_testz_si256(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)) == 0;
#else
  return high_bits((a & b) != 0) != 0;
#endif
}

/// Leaves one bit a lane of high_bits().
template <class Lane>
constexpr Word first_byte_of_each = ~Word{0} / ((1U << sizeof(Lane)) - 1);

/// a + b, or a - b, on signed bytes. A result that does not fit stops at -128 or 127.
template <bool Subtract, class Bytes>
[[gnu::always_inline]] inline void add_saturating(Bytes& to, const Bytes& a, const Bytes& b) {
#if defined(__AVX512BW__)
  const auto x = reinterpret_cast<__m512i>(a);
  const auto y = reinterpret_cast<__m512i>(b);
  to = reinterpret_cast<Bytes>(Subtract ? _mm512_subs_epi8(x, y) : _mm512_adds_epi8(x, y));
#elif defined(__AVX2__)
  const auto x = reinterpret_cast<__m256i>(a);
  const auto y = reinterpret_cast<__m256i>(b);
  to = reinterpret_cast<Bytes>(Subtract ? _mm256_subs_epi8(x, y) : _mm256_adds_epi8(x, y));
#else
  for (std::size_t lane = 0; lane < sizeof(Bytes); ++lane) {
    const int sum = Subtract ? a[lane] - b[lane] : a[lane] + b[lane];
    to[lane] = static_cast<std::int8_t>(sum < INT8_MIN ? INT8_MIN : sum > INT8_MAX ? INT8_MAX : sum);
  }
#endif
}

/// bits &= table[places], byte by byte, for a table of 16. A place with its highest bit set gives 0.
template <class Bytes>
[[gnu::always_inline]] inline void keep_looked_up(Bytes& bits, const std::uint8_t* table, const Bytes& places) {
#if defined(__AVX2__)
  const __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table)));
  bits &= reinterpret_cast<Bytes>(_mm256_shuffle_epi8(twice, reinterpret_cast<__m256i>(places)));
#elif defined(__SSSE3__)
  const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
  bits &= reinterpret_cast<Bytes>(_mm_shuffle_epi8(entries, reinterpret_cast<__m128i>(places)));
#elif defined(__aarch64__)
  bits &= vqtbl1q_u8(vld1q_u8(table), places);
#elif defined(__wasm_simd128__)
  bits &= reinterpret_cast<Bytes>(wasm_i8x16_swizzle(wasm_v128_load(table), reinterpret_cast<v128_t>(places)));
#else
  using Words = typename VectorOf<Word, sizeof(Bytes)>::Type;
  Words entries = reinterpret_cast<Words>(places & 15);
  for (std::size_t w = 0; w < sizeof(Bytes) / 8; ++w) {
    const Word eight = entries[w];
    Word found = 0;
    for (int shift = 0; shift < 64; shift += 8) found |= Word{table[eight >> shift & 0xff]} << shift;
    entries[w] = found;
  }
  bits &= reinterpret_cast<Bytes>(entries) & reinterpret_cast<Bytes>(places < 16);
#endif
}

/// Holds a vector in a register. GCC would otherwise load it again for each use, and loads are scarcer than additions.
template <class Vector>
[[gnu::always_inline]] inline void load_once(Vector& to, const Vector& from) {
  Vector held = from;
#if defined(__AVX2__)
  asm("" : "+v"(held));
#endif
  to = held;
}

}  // namespace
}  // namespace lightsout
