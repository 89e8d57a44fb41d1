// Any rules, by generalised chasing (chase_plan.hpp).
//
// A weighted sum that no press changes is a quiet pattern of the wiring with lights and buttons exchanged, so witnesses
// come from the same code. Modulo any K, a goal is out of reach only if one of those sums tells it from the start.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reduce/reduction.hpp"
#include "reduce/wiring.hpp"

namespace lightsout {

// The parts of a wiring that share no link, and so can be solved alone.

/// The part of each light and button that is present.
struct Partition {
  std::vector<std::uint32_t> of_light;
  std::vector<std::uint32_t> of_button;
  std::uint32_t parts = 1;
};

/// `sweep` lists all lights, and parts are numbered as it meets them. Tiny ones are put together.
Partition partition(const Wiring& wiring, std::span<const std::uint32_t> sweep, Pace& pace);

/// Works for the classic rule too, more slowly than reduce_classic().
std::unique_ptr<Reduction> reduce_general(const Rules& rules, Watch& watch, const Grid& ignored = {});

}  // namespace lightsout
