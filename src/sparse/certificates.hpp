// Checks the lower bounds of matching and packing, by code that knows nothing of how they were found. Each function
// returns what its certificate proves, and treats a certificate that is not valid as an internal error.
#pragma once

#include "sparse/method.hpp"

namespace lightsout::sparse {

/// Nested regions round the lit lights, for a wiring whose buttons move at most two lights. Lengths are in half costs.
///
/// Picture the regions as a tree that hangs from a root: each is a stretch as long as its radius, below the region that
/// holds it. Every light is put at some point of that tree, and the edge of the wiring is put at the root. Cutting the
/// tree at any point parts the lights in two. If the lower part has an odd number of lit lights, then some press must
/// cross the cut. So if no button spans more of the tree than it costs, every solution costs the sum of the radii.
struct Regions {
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Region {
    std::int64_t radius;
    /// A later region, or none.
    std::uint32_t parent;
  };
  /// The light lies `depth` below the root, on the way down to region `toward`.
  struct Place {
    std::uint32_t light;
    std::uint32_t toward;
    std::int64_t depth;
  };

  /// The first ones belong to the lit lights, in their order.
  std::vector<Region> regions;
  /// A light that is not listed lies at the root.
  std::vector<Place> places;
};

class RegionChecker {
 public:
  explicit RegionChecker(const Setting& setting) : setting_(setting), spots_(setting.wiring.lights.size()) {}

  std::uint64_t proven_cost(const Regions& certificate, std::span<const Link> lit);

 private:
  struct Spot {
    std::int64_t depth = 0;
    std::uint32_t toward = Regions::none;
  };
  struct Stretch {
    std::int64_t bottom = 0;  // the depth of its lower end
    bool odd = false;         // whether it holds an odd number of lit lights
  };

  std::int64_t distance(const Regions& certificate, const Spot& a, const Spot& b) const;

  const Setting& setting_;
  std::vector<Spot> spots_;
  std::vector<Stretch> stretches_;
};

/// Sets of buttons that share no button, and in each of which every solution presses at least one. That holds for a set
/// in which one solution presses an odd number, and every quiet pattern an even number.
/// `signatures` has a row for each button, which says which quiet patterns press it. `pressed` must be a solution.
std::uint64_t proven_presses(const std::vector<std::vector<std::uint32_t>>& sets, const Grid& signatures,
                             std::span<const Link> pressed);

}  // namespace lightsout::sparse
