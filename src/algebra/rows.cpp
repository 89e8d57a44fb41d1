#include "algebra/rows.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace lightsout {

static_assert(std::endian::native == std::endian::little, "a row's first byte must be its first word's lowest");

namespace {

// Swaps the off-diagonal halves of the block, then of each quarter, and so on.
void transpose_block(std::array<Word, 64>& block) {
  Word mask = 0xffffffff;
  for (std::size_t half = 32; half != 0; half /= 2, mask ^= mask << half) {
    for (std::size_t group = 0; group < 64; group += 2 * half) {
      for (std::size_t i = group; i < group + half; ++i) {
        const Word difference = (block[i] >> half ^ block[i + half]) & mask;
        block[i] ^= difference << half;
        block[i + half] ^= difference;
      }
    }
  }
}

}  // namespace

int inverse(int value, int states) {
  for (int candidate = 1; candidate < states; ++candidate) {
    if (candidate * value % states == 1) return candidate;
  }
  return 0;
}

bool is_prime(int states) {
  for (int divisor = 2; divisor * divisor <= states; ++divisor) {
    if (states % divisor == 0) return false;
  }
  return true;
}

int dot(ConstRow a, ConstRow b, int states) {
  std::uint64_t total = 0;
  if (states == 2) {
    for (std::size_t i = 0; i < a.size(); ++i) total ^= a[i] & b[i];
    return __builtin_parityll(total);
  }
  for (std::size_t i = 0; i < 8 * a.size(); ++i) total += std::uint32_t{bytes_of(a)[i]} * bytes_of(b)[i];
  return static_cast<int>(total % states);
}

std::uint64_t count_nonzero(ConstRow row, int states) {
  if (states == 2) return row_sum(row, states);
  std::uint64_t total = 0;
  for (const Word word : row) total += nonzero_cells(word, states) * 0x0101010101010101 >> 56;
  return total;
}

bool lexicographically_less(ConstRow a, ConstRow b, int states) {
  if (states != 2) return !a.empty() && std::memcmp(a.data(), b.data(), 8 * a.size()) < 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return (b[i] >> std::countr_zero(a[i] ^ b[i]) & 1) != 0;
  }
  return false;
}

void paste_cells(Row out, std::size_t first, ConstRow in, std::size_t count, int states) {
  if (states != 2) {
    std::copy_n(bytes_of(in), count, bytes_of(out) + first);
    return;
  }
  const std::size_t shift = first % 64;
  for (std::size_t i = 0, at = first / 64; i < words_for(count, 2); ++i, ++at) {
    out[at] |= in[i] << shift;
    if (shift != 0 && at + 1 < out.size()) out[at + 1] |= in[i] >> (64 - shift);
  }
}

void cut_cells(Row out, ConstRow in, std::size_t first, std::size_t count, int states) {
  if (states == 2) return cut_bits(out, in, first, count);
  std::copy_n(bytes_of(in) + first, count, bytes_of(out));
}

void select_cells(Row out, ConstRow in, std::span<const std::uint32_t> columns, int states) {
  if (states != 2) {
    for (std::size_t i = 0; i < columns.size(); ++i) bytes_of(out)[i] = bytes_of(in)[columns[i]];
    return;
  }
  for (std::size_t first = 0; first < columns.size(); first += 64) {
    Word cells = 0;
    for (std::size_t i = std::min(first + 64, columns.size()); i-- > first;)
      cells = 2 * cells + (in[columns[i] / 64] >> columns[i] % 64 & 1);
    out[first / 64] = cells;
  }
}

Grid row_of(const Grid& matrix, std::size_t row) {
  Grid vector(1, matrix.columns(), matrix.states());
  copy_row(vector.words(0), matrix.words(row));
  return vector;
}

Grid reshaped(const Grid& grid, std::size_t rows, std::size_t columns) {
  Grid flat(1, rows * columns, grid.states());
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    paste_cells(flat.words(0), row * grid.columns(), grid.words(row), grid.columns(), grid.states());
  }
  if (rows == 1) return flat;
  Grid result(rows, columns, grid.states());
  for (std::size_t row = 0; row < rows; ++row) {
    cut_cells(result.words(row), flat.words(0), row * columns, columns, grid.states());
  }
  return result;
}

Grid transposed(const Grid& matrix) {
  Grid result(matrix.columns(), matrix.rows(), matrix.states());
  for (std::size_t top = 0; top < matrix.rows(); top += 64) {
    const std::size_t height = std::min<std::size_t>(64, matrix.rows() - top);
    for (std::size_t left = 0; left < matrix.columns(); left += 64) {
      const std::size_t width = std::min<std::size_t>(64, matrix.columns() - left);
      if (matrix.states() == 2) {
        std::array<Word, 64> block{};
        for (std::size_t i = 0; i < height; ++i) block[i] = matrix.words(top + i)[left / 64];
        transpose_block(block);
        for (std::size_t j = 0; j < width; ++j) result.words(left + j)[top / 64] = block[j];
        continue;
      }
      for (std::size_t j = left; j < left + width; ++j) {
        std::uint8_t* out = bytes_of(result.words(j));
        for (std::size_t i = top; i < top + height; ++i) out[i] = bytes_of(matrix.words(i))[j];
      }
    }
  }
  return result;
}

Grid select_columns(const Grid& matrix, std::span<const std::uint32_t> columns) {
  Grid result(matrix.rows(), columns.size(), matrix.states());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    select_cells(result.words(row), matrix.words(row), columns, matrix.states());
  }
  return result;
}

}  // namespace lightsout
