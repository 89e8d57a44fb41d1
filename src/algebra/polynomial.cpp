#include "algebra/polynomial.hpp"

#include <bit>
#include <utility>

namespace lightsout {
namespace {

// Moves bit k of 32 to bit 2k, which squares a polynomial over GF(2).
constexpr Word spread_bits(Word half) {
  half = (half | half << 16) & 0x0000ffff0000ffff;
  half = (half | half << 8) & 0x00ff00ff00ff00ff;
  half = (half | half << 4) & 0x0f0f0f0f0f0f0f0f;
  half = (half | half << 2) & 0x3333333333333333;
  return (half | half << 1) & 0x5555555555555555;
}

}  // namespace

Polynomial::Polynomial(std::vector<Word> words) : words_(std::move(words)) { trim(); }

void Polynomial::trim() {
  while (!words_.empty() && words_.back() == 0) words_.pop_back();
}

std::int64_t Polynomial::degree() const {
  return is_zero() ? -1 : 64 * static_cast<std::int64_t>(words_.size()) - 1 - std::countl_zero(words_.back());
}

int Polynomial::at(int y) const {
  if (is_zero()) return 0;
  return static_cast<int>((y == 0 ? words_[0] : row_sum(words(), 2)) & 1);
}

void Polynomial::add(const Polynomial& other, std::size_t shift) {
  if (other.is_zero()) return;
  while (words_.size() <= shift / 64 + other.words_.size()) words_.push_back(0);
  kernels().xor_shifted(&words_[shift / 64], other.words_.data(), other.words_.size(), shift % 64);
  trim();
}

Polynomial Polynomial::squared() const {
  std::vector<Word> square(2 * words_.size());
  for (std::size_t i = 0; i < words_.size(); ++i) {
    square[2 * i] = spread_bits(words_[i] & 0xffffffff);
    square[2 * i + 1] = spread_bits(words_[i] >> 32);
  }
  return Polynomial(std::move(square));
}

Polynomial Polynomial::divide(const Polynomial& divisor, Pace& pace) {
  std::vector<Word> quotient(std::max<std::int64_t>(degree() - divisor.degree(), 0) / 64 + 1);
  for (std::int64_t shift = 0; (shift = degree() - divisor.degree()) >= 0;) {
    quotient[shift / 64] |= Word{1} << (shift % 64);
    add(divisor, shift);
    pace.spend(divisor.words_.size() + 16);
  }
  return Polynomial(std::move(quotient));
}

Polynomial multiply(const Polynomial& a, const Polynomial& b, Pace& pace) {
  if (a.degree() > b.degree()) return multiply(b, a, pace);
  std::vector<Word> product(a.words().size() + b.words().size());
  for (std::size_t i = 0; i < a.words().size(); ++i) {
    for (Word terms = a.words()[i]; terms != 0; terms &= terms - 1) {
      kernels().xor_shifted(&product[i], b.words().data(), b.words().size(), std::countr_zero(terms));
    }
    pace.spend(32 * b.words().size());
  }
  return Polynomial(std::move(product));
}

Polynomial gcd(Polynomial a, Polynomial b, Pace& pace, Polynomial* cofactor) {
  Polynomial of_a(std::vector<Word>{1});
  Polynomial of_b;
  while (!b.is_zero()) {
    for (std::int64_t shift = 0; (shift = a.degree() - b.degree()) >= 0;) {
      a.add(b, shift);
      if (cofactor != nullptr) of_a.add(of_b, shift);
      pace.spend(b.words().size() + of_b.words().size() + 16);
    }
    std::swap(a, b);
    std::swap(of_a, of_b);
  }
  if (cofactor != nullptr) *cofactor = std::move(of_a);
  return a;
}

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
