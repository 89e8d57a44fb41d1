// Cells of a byte each to a row of bits, and back. The rules at the top of loops.hpp hold here too.
#pragma once

#include "simd/kernels.hpp"
#include "simd/vectors.hpp"

namespace lightsout {
namespace {

template <std::size_t VectorBytes>
bool pack_bits(const std::uint8_t* cells, std::size_t count, Word* words) {
  using Bytes = typename VectorOf<std::uint8_t, VectorBytes>::Type;
  Bytes seen{};
  std::size_t cell = 0;
  for (; cell + VectorBytes <= count; cell += VectorBytes) {
    Bytes some;
    __builtin_memcpy(&some, cells + cell, VectorBytes);
    seen |= some;
    const Word bits = high_bits(some == 1);
    __builtin_memcpy(reinterpret_cast<char*>(words) + cell / 8, &bits, VectorBytes / 8);
  }
  Word last = 0;
  unsigned seen_last = 0;
  for (std::size_t rest = count; rest > cell; --rest) {
    last = 2 * last + cells[rest - 1];
    seen_last |= cells[rest - 1];
  }
  if (cell < count) words[cell / 64] |= last << cell % 64;
  return seen_last <= 1 && high_bits(seen > 1) == 0;
}

// Each lane takes four bits. The product puts bit i of them at the bottom of byte i, and no two of its terms meet.
inline void unpack_bits(const Word* words, std::size_t count, std::uint8_t* cells) {
  using Lanes = VectorOf<std::uint32_t, 32>::Type;
  std::size_t cell = 0;
  for (; cell + 32 <= count; cell += 32) {
    std::uint32_t bits = 0;
    __builtin_memcpy(&bits, reinterpret_cast<const char*>(words) + cell / 8, sizeof bits);
    const Lanes spread = ((Lanes{} + bits) >> Lanes{0, 4, 8, 12, 16, 20, 24, 28} & 15) * 0x00204081 & 0x01010101;
    __builtin_memcpy(cells + cell, &spread, sizeof spread);
  }
  for (; cell < count; ++cell) cells[cell] = words[cell / 64] >> cell % 64 & 1;
}

}  // namespace
}  // namespace lightsout
