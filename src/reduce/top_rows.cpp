#include "reduce/top_rows.hpp"

#include <numeric>

#include "algebra/fibonacci.hpp"

namespace lightsout {
namespace {

// Multiplies by y. One step of chasing gives y + 1, and starting from the row itself takes the 1 away.
void times_y(Grid& row) {
  const Grid before = row;
  const Word* cells = before.words(0).data();
  kernels().chase(row.words(0).data(), cells, cells, cells, row.columns());
}

}  // namespace

TopRows::TopRows(std::size_t rows, std::size_t columns, Watch& watch)
    : columns_(columns), modulus_(fibonacci(columns, false)), effect_(fibonacci(rows, true)) {
  Pace pace(watch);
  effect_.divide(modulus_, pace);
  divisor_ = gcd(modulus_, effect_, pace, &cofactor_);
  if (nullity() == 0) return;
  quiet_ = Polynomial(modulus_).divide(divisor_, pace);
  first_quiet_ = to_fibonacci_basis(quiet_, columns);
  if (nullity() > 64) return;
  std::vector<std::size_t> all(nullity());
  std::iota(all.begin(), all.end(), 0);
  Grid tops = quiet(all);
  pivots_ = echelon(tops, watch);
  reduced_quiet_ = std::move(tops);
}

std::optional<Grid> TopRows::solve(const Grid& residue, Watch& watch) const {
  if (is_zero(residue.words(0))) return Grid(1, columns_);
  if (effect_.is_zero()) return std::nullopt;
  // A u + F v = r. Finding v modulo A first keeps one operand of every step as short as the board's shorter side.
  Pace pace(watch);
  const Polynomial wanted = from_fibonacci_basis(residue.words(0), columns_);
  Polynomial rest = wanted;
  rest.divide(effect_, pace);
  const Polynomial multiple = rest.divide(divisor_, pace);
  if (!rest.is_zero()) return std::nullopt;
  Polynomial v = multiply(multiple, cofactor_, pace);
  v.divide(effect_, pace);
  Polynomial product = multiply(v, modulus_, pace);
  product.add(wanted);
  Polynomial u = product.divide(effect_, pace);
  if (nullity() != 0) u.divide(quiet_, pace);  // leaves the row's end dark, which suits a board of few presses
  Grid top = to_fibonacci_basis(u, columns_);
  reduce_by(top, reduced_quiet_, pivots_);
  return top;
}

Grid TopRows::quiet(std::span<const std::size_t> patterns) const {
  Grid tops(patterns.size(), columns_);
  Grid top = first_quiet_;
  for (std::size_t i = 0, power = 0; i < patterns.size(); ++i) {
    for (; pivots_.empty() && power < patterns[i]; ++power) times_y(top);
    copy_row(tops.words(i), pivots_.empty() ? top.words(0) : reduced_quiet_.words(patterns[i]));
  }
  return tops;
}

Grid TopRows::quiet_with_odd_overlap(const Grid& residue) const {
  Grid top = first_quiet_;
  for (std::size_t power = 1; power < nullity() && dot(top.words(0), residue.words(0), 2) == 0; ++power) times_y(top);
  return top;
}

}  // namespace lightsout
