// Polynomials over two states, and the Fibonacci polynomials that describe the classic board.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/rows.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

// Polynomials over GF(2), by schoolbook methods on whole words. A product or a division costs one shifted addition of
// one operand for each term of the other, so a short operand makes it cheap however long the other is.

class Polynomial {
 public:
  Polynomial() = default;
  /// Bit k is the coefficient of y^k.
  explicit Polynomial(std::vector<Word> words);

  bool is_zero() const { return words_.empty(); }
  /// -1 for zero.
  std::int64_t degree() const;
  /// The value at y = 0 or y = 1.
  int at(int y) const;
  ConstRow words() const { return {words_.data(), words_.size()}; }

  /// Adds other * y^shift.
  void add(const Polynomial& other, std::size_t shift = 0);
  Polynomial squared() const;
  /// Leaves the remainder here and returns the quotient.
  Polynomial divide(const Polynomial& divisor, Pace& pace);

 private:
  void trim();

  std::vector<Word> words_;  // the last is not zero
};

Polynomial multiply(const Polynomial& a, const Polynomial& b, Pace& pace);

/// The greatest common divisor. Where `cofactor` is given, it gets t such that t * a is that divisor, modulo b.
Polynomial gcd(Polynomial a, Polynomial b, Pace& pace, Polynomial* cofactor = nullptr);

// The Fibonacci polynomials over GF(2): F(0) = 1, F(1) = y, F(k + 1) = y F(k) + F(k - 1).

/// F(n) at y, or at y + 1.
Polynomial fibonacci(std::size_t n, bool at_y_plus_one);

/// The R with F(n) = R^2 for an even n, and F(n) = y R^2 for an odd one. At y, or at y + 1.
Polynomial fibonacci_root(std::size_t n, bool at_y_plus_one);

/// The sum of F(k) over the bits k that are set among the first `width` of `bits`.
Polynomial from_fibonacci_basis(ConstRow bits, std::size_t width);

/// The inverse, as a vector, for a polynomial of degree below `width`.
Grid to_fibonacci_basis(const Polynomial& polynomial, std::size_t width);

}  // namespace lightsout
