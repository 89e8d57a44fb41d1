// The polynomial half of classic.hpp: from a residue to a top row.
#pragma once

#include <optional>
#include <span>

#include "algebra/echelon.hpp"
#include "algebra/polynomial.hpp"

namespace lightsout {

class TopRows {
 public:
  TopRows(std::size_t rows, std::size_t columns, Watch& watch);

  std::size_t nullity() const { return divisor_.degree(); }
  /// A top row that clears the residue, if there is one; up to nullity 64, the lexicographically smallest.
  std::optional<Grid> solve(const Grid& residue, Watch& watch) const;
  /// The top rows of these quiet patterns, which ascend. Up to nullity 64 they are in reduced echelon form.
  Grid quiet(std::span<const std::size_t> patterns) const;
  /// The top row of a quiet pattern that shares an odd number of cells with a residue that has no solution.
  Grid quiet_with_odd_overlap(const Grid& residue) const;

 private:
  std::size_t columns_;
  Polynomial modulus_;   // F(n)
  Polynomial effect_;    // A modulo F(n)
  Polynomial divisor_;   // g
  Polynomial cofactor_;  // times F(n), it is g modulo A
  Polynomial quiet_;     // F(n) / g
  Grid first_quiet_;     // the same, as a row
  Grid reduced_quiet_;
  std::vector<Pivot> pivots_;
};

}  // namespace lightsout
