// The Fibonacci polynomials over GF(2): F(0) = 1, F(1) = y, F(k + 1) = y F(k) + F(k - 1).
#pragma once

#include "algebra/polynomial.hpp"

namespace lightsout {

/// F(n) at y, or at y + 1.
Polynomial fibonacci(std::size_t n, bool at_y_plus_one);

/// The R with F(n) = R^2 for an even n, and F(n) = y R^2 for an odd one. At y, or at y + 1.
Polynomial fibonacci_root(std::size_t n, bool at_y_plus_one);

/// The sum of F(k) over the bits k that are set among the first `width` of `bits`.
Polynomial from_fibonacci_basis(ConstRow bits, std::size_t width);

/// The inverse, as a vector, for a polynomial of degree below `width`.
Grid to_fibonacci_basis(const Polynomial& polynomial, std::size_t width);

}  // namespace lightsout
