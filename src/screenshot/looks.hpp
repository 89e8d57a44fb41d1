// Sorts the cells of a grid into looks, and measures how alike their outlines and patterns are.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "screenshot/cells.hpp"

namespace lightsout::io::screenshot {

// Sorts cells into a few looks, such as lit and unlit.
//
// It is k-medians: faces of grey 20, 22, 21, 200, 205 and 60 (under the pointer) give the looks 21 and 200, where
// means would be drawn towards the odd one out.

struct Looks {
  /// The typical face of each look. There are fewer than were asked for if the cells differ too little.
  std::vector<Face> faces{};
  /// For each cell, its look.
  std::vector<int> of{};
};

/// The mean difference of a channel, in grey levels.
float face_distance(const Face& first, const Face& second);

/// The same, with each patch counted by how far `first` and `second` differ in it. So a small lamp on a large button
/// is not drowned by what the two have in common.
float telling_distance(const Face& face, const Face& first, const Face& second);

int nearest_look(const Face& face, const Looks& looks);

/// The distance to `look` as a share of that to the next nearest: 0 is certain and 1 a toss-up.
float look_ambiguity(const Face& face, const Looks& looks, int look);

/// From 0, if the cell's colours are nothing like those of `look`, to 1.
float colour_fit(const Cell& cell, const Looks& looks, int look);

Looks sort_into_looks(const std::vector<const Cell*>& cells, int count);

/// The median of `value(item)` over `items`, or over an even sample if they are many; 0 if there are none.
template <class Item, class Value>
float sampled_median(const std::vector<Item>& items, const Value& value) {
  std::array<float, 7> sample{};
  const std::size_t count = std::min(items.size(), sample.size());
  if (count == 0) return 0;
  for (std::size_t taken = 0; taken < count; ++taken) {
    float next = value(items[taken * items.size() / count]);
    // An insertion with no branch on the values, which a processor could not foresee.
    for (std::size_t at = 0; at < taken; ++at) {
      const float held = sample[at];
      sample[at] = std::min(held, next);
      next = std::max(held, next);
    }
    sample[taken] = next;
  }
  return (sample[(count - 1) / 2] + sample[count / 2]) / 2;
}

// A board explains its edges: those of a cell are the same in every cell of that look, or lie on the seam between two
// looks. So each cell is credited with the edges that it explains, and charged for those that it lacks or has besides.

/// Lengths, in sides of a cell.
struct EdgeAccount {
  /// By the axis along which they are met.
  std::array<float, 2> explained{};
  /// On the block's own sides.
  float around = 0;
  float missing = 0;
  float extra = 0;
};

/// The outline that most cells of a look have.
Outline typical_outline(const std::vector<const Cell*>& cells, const Block& block, const Looks& looks, int look);

EdgeAccount account_for_edges(const Outline& outline, const Outline& typical, const Block& block, const Looks& looks,
                              int cell);

/// The length of the edges, met along `axis`, that two outlines have in common.
float shared_edges(const Outline& first, const Outline& second, int axis);

/// The length of the edge that cuts a cell in half, across the axis where that is longer.
float halving_edge(const Outline& outline);

// Arrangements of looks that a game seldom shows, but a wrong grid or something else often does.

/// Whether one look lies only in whole lines around the others, as the page or a row of buttons would.
bool one_look_frames_the_rest(const Block& block, const Looks& looks);

/// Whether all rows are alike, or all columns, in a block of several looks.
bool is_striped(const Block& block, const Looks& looks);

/// Whether rows or columns come in equal pairs, as when each cell is cut in two.
bool is_doubled(const Block& block, const Looks& looks);

/// The share of neighbouring cells that differ in look.
double changing_seams(const Block& block, const Looks& looks);

}  // namespace lightsout::io::screenshot
