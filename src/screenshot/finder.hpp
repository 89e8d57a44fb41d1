// Finds the block of cells that is most like a board. A few hundred seeds are judged by a sample of their cells, the
// best two dozen are rated whole, and the best few of those are improved step by step.
#pragma once

#include <optional>

#include "screenshot/rating.hpp"

namespace lightsout::io::screenshot {

struct Finding {
  Rating best{};
  /// How likely all the other boards that were tried are together, where the best has 1.
  double odds_against = 0;
  /// The best block of each board that was tried, which is what the weights are fitted on.
  std::vector<Rating> tried{};
};

/// With `size`, the block has that many columns and rows. Empty if the canvas suggests no grid at all.
std::optional<Finding> find_board(const Canvas& canvas, const EdgesByAxis& edges, const std::optional<Place>& size,
                                  int states);

}  // namespace lightsout::io::screenshot
