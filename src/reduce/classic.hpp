// The classic rectangle, in O(cells / word).
//
// Presses in the top row force all the others: each row must clear the row above ("chasing"). What a top row of zeros
// leaves lit in the last row is the residue r. Read a row v of n cells as the sum of v[k] F(k) modulo F(n), with F the
// Fibonacci polynomials; multiplying by y is then "left neighbour xor right neighbour". Chasing a top row u down m dark
// rows leaves A u, where A = F(m) at y + 1. So the solutions are the u with A u = r modulo F(n). With g = gcd(A, F(n)),
// there is one exactly when g divides r, and the quiet patterns start with the multiples of F(n) / g.
#pragma once

#include "reduce/reduction.hpp"

namespace lightsout {

std::unique_ptr<Reduction> reduce_classic(std::size_t rows, std::size_t columns, Watch& watch);

/// The degree of g, with no other work.
std::size_t classic_nullity(std::size_t rows, std::size_t columns, Watch& watch);

}  // namespace lightsout
