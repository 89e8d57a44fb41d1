#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lightsout {

/// A whole number of any size, with just the arithmetic that counting needs.
class Natural {
 public:
  explicit Natural(std::uint64_t value = 0);
  static Natural product(std::span<const int> factors);

  Natural& operator*=(std::uint32_t factor);
  std::string decimal() const;

 private:
  static constexpr std::uint32_t base = 1'000'000'000;
  std::vector<std::uint32_t> digits_;  // lowest first; none for zero
};

}  // namespace lightsout
