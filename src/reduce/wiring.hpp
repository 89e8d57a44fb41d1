// Any rules whose presses commute, as a sparse matrix modulo K: how far each press moves each light.
//
// K is press_states(). A light with fewer states is scaled up to it: modulo 12, a dial of 3 positions moves in steps of
// 4, so that 3 of its steps are a whole turn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algebra/rows.hpp"
#include "model/rules.hpp"
#include "runtime/watch.hpp"

namespace lightsout {

/// A light, a button or a value of a ChasePlan, with a factor from 1 to K - 1, in one word.
struct Link {
  static constexpr int index_bits = 26;
  std::uint32_t index : index_bits;
  std::uint32_t factor : 32 - index_bits;
};
// A row-col board of one row has twice as many lights and buttons as cells, and a plan a value for each of both.
static_assert(4 * (max_lights + 1) <= std::uint64_t{1} << Link::index_bits);
static_assert(max_states <= 1 << (32 - Link::index_bits) && max_states <= most_row_states);

/// The lights, or the buttons, each with its links to the other side in ascending order.
struct Side {
  std::vector<std::uint32_t> starts{0};
  std::vector<Link> links{};
  /// False at holes, locked buttons and lights that do not matter.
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

/// Lights are numbered as cells, and buttons as the cells of no_presses(). `ignored` is as in Goal. Direction::down is
/// left to the caller.
///
/// Under row-col, a hidden button holds each row's and each column's sum of presses, and a hidden light that must not
/// move ties it to that sum. A cell then has three links in place of a row and a column of them.
Wiring wiring_of(const Rules& rules, const Grid& ignored, Watch& watch);

/// About the memory that wiring_of() and the reduction need.
double wiring_bytes(const Rules& rules);

/// The steps, from 0 to K - 1, that presses must give a light in the wiring for its state to rise by `rise`.
int wiring_steps(const Rules& rules, int modulus, std::size_t light, int rise);

/// The lights in the order in which a breadth-first search reaches them, starting anew from each of `sweep` in turn.
std::vector<std::uint32_t> breadth_first(const Wiring& wiring, std::span<const std::uint32_t> sweep, Pace& pace);

/// Fills in the links of `to` from those of the other side.
void link_back(const Side& from, Side& to, Pace& pace);

}  // namespace lightsout
