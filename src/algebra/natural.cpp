#include "algebra/natural.hpp"

namespace lightsout {

Natural::Natural(std::uint64_t value) {
  for (; value != 0; value /= base) digits_.push_back(value % base);
}

Natural Natural::product(std::span<const int> factors) {
  Natural result(1);
  std::uint64_t pending = 1;
  for (const int factor : factors) {
    if (pending * factor > UINT32_MAX) {
      result *= pending;
      pending = 1;
    }
    pending *= factor;
  }
  return result *= pending;
}

Natural& Natural::operator*=(std::uint32_t factor) {
  if (factor == 0) digits_.clear();
  std::uint64_t carry = 0;
  for (std::uint32_t& digit : digits_) {
    carry += std::uint64_t{digit} * factor;
    digit = carry % base;
    carry /= base;
  }
  for (; carry != 0; carry /= base) digits_.push_back(carry % base);
  return *this;
}

std::string Natural::decimal() const {
  if (digits_.empty()) return "0";
  std::string text = std::to_string(digits_.back());
  for (std::size_t i = digits_.size() - 1; i-- > 0;) text += std::to_string(base + digits_[i]).substr(1);
  return text;
}

}  // namespace lightsout
