// Polynomials over GF(2), by schoolbook methods on whole words. A product or a division costs one shifted addition of
// one operand for each term of the other, so a short operand makes it cheap however long the other is.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/rows.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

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

}  // namespace lightsout
