// Elimination modulo K.
//
// The result is the reduced Howell form, which for a prime K is the reduced row echelon form. Each row has a pivot, a
// divisor of K, in a column where all later rows are zero and all earlier rows are below the pivot. For a composite K
// it has one property more: whatever the rows span that is zero up to a column is spanned by the rows that start after
// it. So each member of the span is one sum of c[i] * row i with 0 <= c[i] < K / pivot i, and reducing greedily never
// meets a dead end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algebra/rows.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

struct Pivot {
  std::size_t column;
  int value;
};

/// Brings `matrix` to that form, taking columns in `order` (by default all, from the left). Rows left without a pivot
/// are dropped, and a composite K may add some. Returns each row's pivot.
std::vector<Pivot> echelon(Grid& matrix, Watch& watch, std::span<const std::uint32_t> order = {});

/// Subtracts rows of an echelon form from `vector` until it is below every pivot. With columns in their natural order,
/// that is the lexicographically smallest member of its coset.
void reduce_by(Grid& vector, const Grid& matrix, std::span<const Pivot> pivots);

/// Which sums of a matrix's rows give a vector.
class LinearSystem {
 public:
  LinearSystem(const Grid& rows, Watch& watch);

  /// The memory that building one takes, with its input.
  static double bytes(std::uint64_t rows, std::uint64_t columns, int states);

  struct Division {
    Grid coefficients;  ///< one for each row; the lexicographically smallest that leave this remainder
    Grid remainder;     ///< zero exactly when the rows span the target
  };
  /// target = coefficients * rows + remainder.
  Division divide(const Grid& target) const;

  /// The coefficients whose sums are zero, in the form above, and K / pivot for each.
  const Grid& kernel() const { return kernel_; }
  const std::vector<int>& kernel_orders() const { return kernel_orders_; }

 private:
  std::size_t rows_;
  std::size_t columns_;
  Grid reduced_;  // [rows | minus the identity], in echelon form; the right half starts on a word
  std::vector<Pivot> pivots_;
  Grid kernel_;
  std::vector<int> kernel_orders_;
};

}  // namespace lightsout
