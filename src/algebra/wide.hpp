// Linear algebra over GF(2) on vectors of up to 128 bits: signatures, and choices of quiet patterns.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/random.hpp"

namespace lightsout {

using Wide = __uint128_t;

inline bool parity(Wide value) {
  return __builtin_parityll(static_cast<std::uint64_t>(value) ^ static_cast<std::uint64_t>(value >> 64)) != 0;
}
inline std::uint64_t hash(Wide value) {
  return mix(static_cast<std::uint64_t>(value) + 0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(value >> 64));
}

/// Independent signatures, in the order in which they were added.
class Basis {
 public:
  std::size_t size() const { return vectors_.size(); }
  const std::vector<Wide>& vectors() const { return vectors_; }

  /// Adds the signature unless it is a sum of earlier ones, and says whether it did.
  bool add(Wide signature) {
    const std::size_t before = size();
    include(signature);
    return size() != before;
  }

  /// Adds it likewise, and returns its coordinates.
  Wide include(Wide signature) {
    Reduced fresh = reduce(signature);
    if (fresh.sum == 0) return fresh.members;
    fresh.lead = fresh.sum & (0 - fresh.sum);
    fresh.members ^= Wide{1} << size();
    for (Reduced& row : reduced_) {
      if ((row.sum & fresh.lead) == 0) continue;
      row.sum ^= fresh.sum;
      row.members ^= fresh.members;
    }
    const auto low = static_cast<std::uint64_t>(fresh.lead);
    row_led_by_[low != 0 ? std::countr_zero(low)
                         : 64 + std::countr_zero(static_cast<std::uint64_t>(fresh.lead >> 64))] = size();
    leads_ |= fresh.lead;
    reduced_.push_back(fresh);
    vectors_.push_back(signature);
    return Wide{1} << (size() - 1);
  }

  /// Which vectors sum to a signature in their span.
  Wide coordinates(Wide signature) const { return reduce(signature).members; }

  /// Bit i is the product of vector i with the choice.
  Wide products(Wide choice) const {
    Wide result = 0;
    for (std::size_t i = 0; i < size(); ++i) result |= Wide{parity(vectors_[i] & choice)} << i;
    return result;
  }

  /// A choice with these products; linear in them.
  Wide lift(Wide products) const {
    Wide choice = 0;
    for (const Reduced& row : reduced_) choice |= parity(row.members & products) ? row.lead : 0;
    return choice;
  }

 private:
  struct Reduced {
    Wide sum;
    Wide members;
    Wide lead;  // a bit that no other row has
  };

  Reduced reduce(Wide signature) const {
    Reduced rest{signature, 0, 0};
    for (const int half : {0, 64}) {
      for (auto leads = static_cast<std::uint64_t>((signature & leads_) >> half); leads != 0; leads &= leads - 1) {
        const Reduced& row = reduced_[row_led_by_[half + std::countr_zero(leads)]];
        rest.sum ^= row.sum;
        rest.members ^= row.members;
      }
    }
    return rest;
  }

  std::vector<Wide> vectors_;
  std::vector<Reduced> reduced_;
  Wide leads_ = 0;  // of all rows
  std::array<std::uint8_t, 128> row_led_by_{};
};

/// A linear function of `bits` bits, tabulated a byte at a time.
template <class Value>
class LinearMap {
 public:
  LinearMap() = default;

  template <class Function>
  LinearMap(std::size_t bits, const Function& function) : tables_((bits + 7) / 8) {
    for (std::size_t bit = 0; bit < bits; ++bit) {
      const auto image = static_cast<Value>(function(Wide{1} << bit));
      auto& table = tables_[bit / 8];
      for (std::size_t half = std::size_t{1} << bit % 8, i = 0; i < half; ++i) table[half + i] = table[i] ^ image;
    }
  }

  template <class Argument>
  Value operator()(Argument argument) const {
    Value value = 0;
    for (const auto& table : tables_) {
      value ^= table[static_cast<std::uint8_t>(argument)];
      argument >>= 8;
    }
    return value;
  }

 private:
  std::vector<std::array<Value, 256>> tables_;
};

}  // namespace lightsout
