// The buttons of one part, grouped by signature: those of a class are pressed alike by every neutral set.
#pragma once

#include <cstdint>
#include <vector>

#include "search/solution_space.hpp"

namespace lightsout {

struct Classes {
  /// The class of each column of the part.
  std::vector<std::uint32_t> of_column{};
  /// For each class, its first column and how many it has.
  std::vector<std::uint32_t> first_column{};
  std::vector<std::uint32_t> sizes{};
};

Classes classes_of(const Coset& part);

/// How often each member of a normalised part presses each class: a row for a class, and a byte for a member. Member 0
/// presses nothing.
std::vector<std::vector<std::uint8_t>> member_table(const Coset& part, const Classes& classes, Watch& watch);

}  // namespace lightsout
