// Any rules as a sparse matrix: how far each press moves each light.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lightsout/puzzle.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

/// A light or a button, with a factor from 1 to K - 1, in one word.
struct Link {
  std::uint32_t index : 26;
  std::uint32_t factor : 6;
};

/// The lights, or the buttons, each with its links to the other side in ascending order.
struct Side {
  std::vector<std::uint32_t> starts{0};
  std::vector<Link> links{};
  /// False at holes.
  std::vector<bool> present{};
  /// Those from here on are no part of the puzzle: see wiring_of().
  std::size_t shown = 0;

  std::size_t size() const { return present.size(); }
  std::span<const Link> of(std::size_t index) const {
    return {links.data() + starts[index], starts[index + 1] - starts[index]};
  }
};

struct Wiring {
  int states;
  Side lights;
  Side buttons;
};

/// Lights are numbered as cells, and buttons as the cells of no_presses(). The direction is left to the caller.
///
/// Under row-col, a hidden button holds each row's and each column's sum of presses, and a hidden light that must not
/// move ties it to that sum. A cell then has three links in place of a row and a column of them.
Wiring wiring_of(const Rules& rules, Watch& watch);

}  // namespace lightsout
