// Chasing, for any wiring. While some light has one undecided button left, with a factor that can be inverted, that
// light forces that button. When none has, a button of the first unfinished light becomes an unknown. A light that
// ends up forcing nothing is a check. Only the checks and the unknowns are left for elimination, and in sweep order
// there are about as many as the board is wide, plus one a hole.
#pragma once

#include <cstdint>
#include <vector>

#include "reduce/wiring.hpp"

namespace lightsout {

/// The plan for a part of the wiring that shares no link with the rest. Its values are numbered in the order in which
/// they are found, so that a step's terms are still in the cache.
struct ChasePlan {
  /// values[output] = the light's factor * its change + the sum of the terms.
  struct Step {
    Link light;
    std::uint32_t output;
    std::uint32_t terms_end;
  };

  int states = 2;
  /// The wiring's number for each button, ascending, so that the shown ones come first.
  std::vector<std::uint32_t> buttons{};
  std::size_t shown = 0;
  std::uint32_t values = 0;
  /// Which values these are.
  std::vector<std::uint32_t> of_buttons{};
  std::vector<std::uint32_t> unknowns{};
  std::vector<std::uint32_t> checks{};
  std::vector<Step> steps{};
  std::vector<Link> terms{};
};

/// `sweep` lists all lights. With `follow_links` they are taken breadth-first from there, which gives a sweep however
/// they are numbered. Tiny parts are planned together.
std::vector<ChasePlan> plan_chase(const Wiring& wiring, std::span<const std::uint32_t> sweep, bool follow_links,
                                  Watch& watch);

}  // namespace lightsout
