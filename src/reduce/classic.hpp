// The classic rectangle, in O(cells / word).
//
// Presses in the top row force all the others: each row must clear the row above ("chasing"). What a top row of zeros
// leaves lit in the last row is the residue r. Read a row v of n cells as the sum of v[k] F(k) modulo F(n), with F the
// Fibonacci polynomials; multiplying by y is then "left neighbour xor right neighbour". Chasing a top row u down m dark
// rows leaves A u, where A = F(m) at y + 1. So the solutions are the u with A u = r modulo F(n). With g = gcd(A, F(n)),
// there is one exactly when g divides r, and the quiet patterns start with the multiples of F(n) / g.
//
// On 5x5, F(5) = y^5 + y and A = y^5 + y^4 share g = y^2 + y, so the nullity is 2 and one board in four is solvable.
#pragma once

#include "reduce/reduction.hpp"

namespace lightsout {

/// `rules` must outlive the result. Only the degree of g is found until more is asked for.
std::unique_ptr<Reduction> reduce_classic(const Rules& rules, Watch& watch);

/// The degree of g, with no other work.
std::size_t classic_nullity(std::size_t rows, std::size_t columns, Watch& watch);

}  // namespace lightsout
