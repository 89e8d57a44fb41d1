// Arithmetic modulo K on the rows of a Grid, which serves as the matrix type; a vector is a Grid of one row.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "lightsout/grid.hpp"
#include "simd/kernels.hpp"

namespace lightsout {

using Row = std::span<Word>;
using ConstRow = std::span<const Word>;

constexpr std::size_t cells_per_word(int states) { return states == 2 ? 64 : 8; }
constexpr std::size_t words_for(std::size_t columns, int states) {
  return states == 2 ? (columns + 63) / 64 : (columns + 7) / 8;
}
/// The bits in use in the last word of a two-state row.
constexpr Word last_word_mask(std::size_t columns) { return ~Word{0} >> ((0 - columns) % 64); }

inline std::uint8_t* bytes_of(Row row) { return reinterpret_cast<std::uint8_t*>(row.data()); }
inline const std::uint8_t* bytes_of(ConstRow row) { return reinterpret_cast<const std::uint8_t*>(row.data()); }

/// The rows of Grid::filled() are one row in memory, until one is written.
inline std::size_t stored_rows(const Grid& grid) {
  return grid.rows() > 1 && grid.words(0).data() == grid.words(1).data() ? 1 : grid.rows();
}

inline void copy_row(Row out, ConstRow in) { std::copy(in.begin(), in.end(), out.begin()); }
inline bool is_zero(ConstRow row) {
  return std::all_of(row.begin(), row.end(), [](Word word) { return word == 0; });
}
inline std::uint64_t row_sum(ConstRow row, int states) { return kernels().weigh(row.data(), row.size(), states); }

/// The most states that rows may have. add_bytes divides a + factor * b by a 16-bit reciprocal, which is exact while
/// that sum times the states stays below 2^16; nonzero_cells() needs each byte's top bit free.
inline constexpr int most_row_states = 40;
static_assert((most_row_states - 1) * most_row_states * most_row_states < 1 << 16 && most_row_states <= 128);

/// out = a + factor * b, for a factor from 1 to states - 1. `out` may be `a`.
inline void add_rows(Row out, ConstRow a, ConstRow b, int factor, int states) {
  if (states != 2) {
    kernels().add_bytes(out.data(), a.data(), b.data(), out.size(), factor, states);
  } else if (out.size() > 8) {
    kernels().xor_rows(out.data(), a.data(), b.data(), out.size());
  } else {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = a[i] ^ b[i];
  }
}

/// row += factor * other, for a factor from 0 to states - 1.
inline void add_row(Row row, ConstRow other, int factor, int states) {
  if (factor != 0) add_rows(row, row, other, factor, states);
}

constexpr int negated(int value, int states) { return value == 0 ? 0 : states - value; }
/// The inverse of `value` modulo `states`, or 0 where it has none.
int inverse(int value, int states);
bool is_prime(int states);

int dot(ConstRow a, ConstRow b, int states);
/// The word with one bit set for each of its cells that is not zero: the cell's lowest.
constexpr Word nonzero_cells(Word word, int states) {
  constexpr Word ones = 0x0101010101010101;
  return states == 2 ? word : (word + 0x7f * ones) >> 7 & ones;
}
std::uint64_t count_nonzero(ConstRow row, int states);
/// Whether `a` is smaller at the first cell where they differ.
bool lexicographically_less(ConstRow a, ConstRow b, int states);

/// Copies `count` cells from the start of `in` to `out` at `first`, where it must hold zeros. `in` ends in zeros.
void paste_cells(Row out, std::size_t first, ConstRow in, std::size_t count, int states);
/// Fills `out` with `count` cells of `in`, from `first` on.
void cut_cells(Row out, ConstRow in, std::size_t first, std::size_t count, int states);
/// The same for two states. Inline, since a small board's rows are a word each.
inline void cut_bits(Row out, ConstRow in, std::size_t first, std::size_t count) {
  const std::size_t shift = first % 64;
  for (std::size_t i = 0, at = first / 64; 64 * i < count; ++i, ++at) {
    const Word bits = in[at] >> shift | (at + 1 < in.size() ? in[at + 1] << 1 << (63 - shift) : 0);
    out[i] = 64 * (i + 1) < count ? bits : bits & last_word_mask(count);
  }
}

/// Fills `out` with the given cells of `in`, in that order.
void select_cells(Row out, ConstRow in, std::span<const std::uint32_t> columns, int states);

/// One row of a matrix, as a vector.
Grid row_of(const Grid& matrix, std::size_t row);
/// The same cells, read row by row, in another shape.
Grid reshaped(const Grid& grid, std::size_t rows, std::size_t columns);
Grid transposed(const Grid& matrix);
/// The given columns of a matrix, in that order.
Grid select_columns(const Grid& matrix, std::span<const std::uint32_t> columns);

}  // namespace lightsout
