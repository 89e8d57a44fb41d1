// Runs a ChasePlan. Every value is linear in the unknowns, so chasing with one unknown a lane gives the small dense
// system that the checks impose, and chasing its kernel gives the quiet patterns.
#pragma once

#include <optional>

#include "algebra/echelon.hpp"
#include "reduce/chase_plan.hpp"

namespace lightsout {

class ChasedPart {
 public:
  ChasedPart(ChasePlan plan, Watch& watch);

  /// The wiring's numbers for the columns of the vectors below.
  std::span<const std::uint32_t> buttons() const { return {plan_.buttons.data(), plan_.shown}; }
  const std::vector<int>& quiet_orders() const { return system_.kernel_orders(); }

  /// Presses that move each light of this part by changes[light], if there are any.
  std::optional<Grid> solve(std::span<const std::uint8_t> changes, Watch& watch) const;
  Grid quiet_patterns(std::size_t first, std::size_t count, Watch& watch) const;

 private:
  ChasePlan plan_;
  LinearSystem system_;
};

}  // namespace lightsout
