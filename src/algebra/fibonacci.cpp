#include "algebra/fibonacci.hpp"

#include <bit>

namespace lightsout {
namespace {

using Coefficients = std::vector<std::uint8_t>;

Coefficients unpack(ConstRow bits, std::size_t width) {
  Coefficients coefficients(std::bit_ceil(width));
  for (std::size_t k = 0; k < std::min(width, 64 * bits.size()); ++k) coefficients[k] = bits[k / 64] >> (k % 64) & 1;
  return coefficients;
}

void pack(const Coefficients& coefficients, std::size_t width, Row bits) {
  for (std::size_t k = 0; k < width; ++k) bits[k / 64] |= Word{coefficients[k]} << (k % 64);
}

// For a power of two h, F(h + j) = y^h F(j) + F(h - j - 2). So once the upper half of a block is mirrored onto the
// lower, the halves change basis apart, and the whole change takes O(n log n). A fold undoes itself.
void fold(Coefficients& coefficients, std::size_t half) {
  for (std::size_t middle = half; middle < coefficients.size(); middle += 2 * half) {
    for (std::size_t j = 0; j + 2 <= half; ++j) coefficients[middle - j - 2] ^= coefficients[middle + j];
  }
}

}  // namespace

Polynomial fibonacci(std::size_t n, bool at_y_plus_one) {
  // F(2k - 1) = y F(k - 1)^2, F(2k) = F(k)^2 + F(k - 1)^2 and F(2k + 1) = y F(k)^2.
  Polynomial previous;
  Polynomial current(std::vector<Word>{1});
  for (int bit = static_cast<int>(std::bit_width(n)) - 1; bit >= 0; --bit) {
    const bool odd = (n >> bit & 1) != 0;
    const Polynomial low = previous.squared();
    const Polynomial high = current.squared();
    Polynomial even_term = low;
    even_term.add(high);
    Polynomial odd_term = at_y_plus_one ? (odd ? high : low) : Polynomial();
    odd_term.add(odd ? high : low, 1);
    previous = std::move(odd ? even_term : odd_term);
    current = std::move(odd ? odd_term : even_term);
  }
  return current;
}

Polynomial fibonacci_root(std::size_t n, bool at_y_plus_one) {
  Polynomial root = fibonacci(n / 2, at_y_plus_one);
  if (n % 2 == 0 && n > 0) root.add(fibonacci(n / 2 - 1, at_y_plus_one));
  return root;
}

Polynomial from_fibonacci_basis(ConstRow bits, std::size_t width) {
  Coefficients coefficients = unpack(bits, width);
  for (std::size_t half = coefficients.size() / 2; half >= 2; half /= 2) fold(coefficients, half);
  std::vector<Word> words(words_for(width, 2));
  pack(coefficients, width, {words.data(), words.size()});
  return Polynomial(std::move(words));
}

Grid to_fibonacci_basis(const Polynomial& polynomial, std::size_t width) {
  Coefficients coefficients = unpack(polynomial.words(), width);
  for (std::size_t half = 2; half < coefficients.size(); half *= 2) fold(coefficients, half);
  Grid vector(1, width);
  pack(coefficients, width, vector.words(0));
  return vector;
}

}  // namespace lightsout
