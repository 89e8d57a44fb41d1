// Seeded random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace lightsout {

/// The finaliser of SplitMix64: a bijection that spreads each bit over the word.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

/// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// Uniform over 0 to bound - 1.
  std::uint64_t below(std::uint64_t bound) {
    const std::uint64_t biased = (0 - bound) % bound;
    std::uint64_t value = next();
    while (value < biased) value = next();
    return value % bound;
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t size = items.size(); size > 1; --size) std::swap(items[size - 1], items[below(size)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace lightsout
