#include "screenshot/looks.hpp"

#include <cmath>
#include <numeric>

namespace lightsout::io::screenshot {
namespace {

// Looks that are closer than this, in grey levels, are one look and some noise.
constexpr float least_look_contrast = 9;

// What rounding can explain counts for little, or many cells drawn a pixel aside would outweigh a few that are lit.
float cell_distance(const Cell& first, const Cell& second) {
  const float distance = face_distance(first.face, second.face);
  return std::max(distance / 4, distance - second.slack) + tint_distance(first.tint, second.tint) / 2;
}

// For each of a few cells that are far apart, its distance to every cell.
std::vector<std::vector<float>> distances_from_examples(const std::vector<const Cell*>& cells, std::size_t examples) {
  std::vector<std::vector<float>> distances;
  std::vector<float> nearest(cells.size(), HUGE_VALF);
  for (std::size_t example = cells.size() / 2; distances.size() < examples;) {
    std::vector<float>& from_example = distances.emplace_back(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      from_example[cell] = cell_distance(*cells[cell], *cells[example]);
      nearest[cell] = std::min(nearest[cell], from_example[cell]);
    }
    example = std::max_element(nearest.begin(), nearest.end()) - nearest.begin();
  }
  return distances;
}

// Drops the example that is missed least until `count` are left, and gives each cell the nearest of those.
std::vector<int> first_looks(const std::vector<const Cell*>& cells, std::size_t count) {
  constexpr std::size_t spare_examples = 5;
  std::vector<std::vector<float>> distances = distances_from_examples(cells, count + spare_examples);
  std::vector<int> looks(cells.size());
  for (;;) {
    std::vector<float> missed(distances.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      float nearest = HUGE_VALF;
      float second = HUGE_VALF;
      for (std::size_t example = 0; example < distances.size(); ++example) {
        const float distance = distances[example][cell];
        if (distance < nearest) looks[cell] = static_cast<int>(example);
        second = std::min(second, std::max(nearest, distance));
        nearest = std::min(nearest, distance);
      }
      missed[looks[cell]] += second - nearest;
    }
    if (distances.size() == count) return looks;
    distances.erase(distances.begin() + (std::min_element(missed.begin(), missed.end()) - missed.begin()));
  }
}

std::vector<Face> distinct_median_faces(const std::vector<const Cell*>& cells, const std::vector<int>& looks,
                                        int count) {
  std::vector<std::vector<const Cell*>> members(count);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) members[looks[cell]].push_back(cells[cell]);
  std::vector<Face> faces;
  for (const std::vector<const Cell*>& group : members) {
    Face face{};
    for (std::size_t at = 0; at < face.size(); ++at) {
      face[at] = sampled_median(group, [&](const Cell* cell) { return cell->face[at]; });
    }
    const float slack = sampled_median(group, [](const Cell* cell) { return cell->slack; });
    const auto alike = [&](const Face& other) {
      const bool only_shifted =
          face_distance(face, other) < slack && tint_distance(tint_of(face), tint_of(other)) < least_look_contrast;
      return only_shifted || telling_distance(face, other, face) < least_look_contrast;
    };
    if (!group.empty() && std::none_of(faces.begin(), faces.end(), alike)) faces.push_back(face);
  }
  return faces;
}

}  // namespace

float face_distance(const Face& first, const Face& second) {
  std::array<float, 4> sums{};  // apart, so that the compiler may use vectors
  for (std::size_t at = 0; at < first.size(); at += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += std::abs(first[at + lane] - second[at + lane]);
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F) / first.size();
}

float telling_distance(const Face& face, const Face& first, const Face& second) {
  std::array<float, 4> sums{};
  for (std::size_t at = 0; at < face.size(); at += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      sums[lane] += std::abs(first[at + lane] - second[at + lane]) * std::abs(face[at + lane] - first[at + lane]);
    }
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F) / (face_distance(first, second) * face.size() + 1e-3F);
}

int nearest_look(const Face& face, const Looks& looks) {
  int best = 0;
  for (int look = 1; look < static_cast<int>(looks.faces.size()); ++look) {
    const Face& rival = looks.faces[look];
    if (telling_distance(face, rival, looks.faces[best]) < telling_distance(face, looks.faces[best], rival))
      best = look;
  }
  return best;
}

float look_ambiguity(const Face& face, const Looks& looks, int look) {
  const Face& own = looks.faces[look];
  float ambiguity = 0;
  for (const Face& other : looks.faces) {
    if (&other == &own) continue;
    ambiguity = std::max(ambiguity, telling_distance(face, own, other) / (telling_distance(face, other, own) + 1e-3F));
  }
  return ambiguity;
}

float colour_fit(const Cell& cell, const Looks& looks, int look) {
  // Past this contrast a larger one excuses no more, or a white page would make two dark looks pass for one.
  constexpr float most_scale = 80;
  const Face& typical = looks.faces[look];
  float scale = looks.faces.size() == 1 ? 12 : 3;
  for (const Face& other : looks.faces) scale = std::max(scale, face_distance(typical, other));
  const float misfit = face_distance(cell.face, typical) - cell.slack / 2;
  return std::clamp(1 - 2 * misfit / std::min(scale, most_scale), 0.0F, 1.0F);
}

Looks sort_into_looks(const std::vector<const Cell*>& cells, int count) {
  Looks looks{.of = first_looks(cells, count)};
  for (int round = 0; round < 3; ++round) {
    looks.faces = distinct_median_faces(cells, looks.of, count);
    const std::vector<int> before = looks.of;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      looks.of[cell] = nearest_look(cells[cell]->face, looks);
    }
    if (looks.of == before) break;
  }
  return looks;
}

namespace {

constexpr int last_point = outline_side - 1;

/// What lies beyond one side of a cell.
enum class Beyond { same_look, other_look, outside };

Beyond beyond(const Block& block, const Looks& looks, int cell, int axis, int along) {
  const int step = along == 0 ? -1 : 1;
  const int next = block.place(cell)[axis] + step;
  if (next < block.first[axis] || next >= block.end[axis]) return Beyond::outside;
  return looks.of[cell + step * (axis == 0 ? 1 : block.side(0))] == looks.of[cell] ? Beyond::same_look
                                                                                   : Beyond::other_look;
}

}  // namespace

// Two looks meet in an edge whether or not the board has grid lines, so seams are learnt only between like cells.
Outline typical_outline(const std::vector<const Cell*>& cells, const Block& block, const Looks& looks, int look) {
  Outline typical{};
  std::vector<const float*> strips;
  for (const int axis : both_axes) {
    for (int along = 0; along <= last_point; ++along) {
      strips.clear();
      for (int cell = 0; cell < block.cells(); ++cell) {
        if (looks.of[cell] != look) continue;
        if (along % last_point == 0 && beyond(block, looks, cell, axis, along) != Beyond::same_look) continue;
        strips.push_back(&cells[cell]->outline[outline_point(axis, along, 0)]);
      }
      for (int across = 1; across < last_point; ++across) {
        typical[outline_point(axis, along, across)] =
            sampled_median(strips, [&](const float* strip) { return strip[across]; });
      }
    }
  }
  return typical;
}

EdgeAccount account_for_edges(const Outline& outline, const Outline& typical, const Block& block, const Looks& looks,
                              int cell) {
  EdgeAccount account;
  for (const int axis : both_axes) {
    for (int along = 0; along <= last_point; ++along) {
      const bool seam = along % last_point == 0;
      const Beyond next = seam ? beyond(block, looks, cell, axis, along) : Beyond::same_look;
      const bool foreseen = next == Beyond::same_look;
      float explained = 0;
      float missing = 0;
      float extra = 0;
      for (int across = 1; across < last_point; ++across) {
        const float found = outline[outline_point(axis, along, across)];
        const float usual = foreseen ? typical[outline_point(axis, along, across)] : found;
        explained += std::min(found, usual);
        missing += std::max(0.0F, usual - 2 * found);
        extra += std::max(0.0F, found - 2 * usual);
      }
      const float share = (seam ? 0.5F : 1.0F) / (last_point - 1);
      (next == Beyond::outside ? account.around : account.explained[axis]) += share * explained;
      account.missing += share * missing;
      account.extra += share * extra;
    }
  }
  return account;
}

float shared_edges(const Outline& first, const Outline& second, int axis) {
  float shared = 0;
  for (int along = 0; along <= last_point; ++along) {
    for (int across = 1; across < last_point; ++across) {
      const int point = outline_point(axis, along, across);
      shared += std::min(first[point], second[point]) * (along % last_point == 0 ? 0.5F : 1.0F);
    }
  }
  return shared / (last_point - 1);
}

float halving_edge(const Outline& outline) {
  float longest = 0;
  for (const int axis : both_axes) {
    float length = 0;
    for (int across = 1; across < last_point; ++across) length += outline[outline_point(axis, last_point / 2, across)];
    longest = std::max(longest, length / (last_point - 1));
  }
  return longest;
}

namespace {

// Whether the cells of `look` are nearly all in whole lines around the others. Then they are more likely the page, or a
// row of buttons, than a state.
bool surrounds_the_rest(const Block& block, const Looks& looks, int look) {
  const auto members_in = [&](const Block& piece) {
    int members = 0;
    for (int y = piece.first[1]; y < piece.end[1]; ++y) {
      for (int x = piece.first[0]; x < piece.end[0]; ++x) members += looks.of[block.number({x, y})] == look ? 1 : 0;
    }
    return members;
  };
  Block rest = block;
  for (Block before; rest != before;) {
    before = rest;
    for (int side = 0; side < sides_of_block; ++side) {
      const Block line = rest.line_inside(side);
      if (rest.side(side / 2) > 1 && 6 * members_in(line) >= 5 * line.cells()) rest = rest.moved_out(side, -1);
    }
  }
  return rest != block && rest.cells() > 3 && 7 * members_in(rest) <= rest.cells();
}

bool lines_match(const Block& block, const Looks& looks, int axis, int first, int second) {
  const int step = axis == 0 ? 1 : block.side(0);
  const int sideways = axis == 0 ? block.side(0) : 1;
  for (int at = 0; at < block.side(1 - axis); ++at) {
    if (looks.of[first * step + at * sideways] != looks.of[second * step + at * sideways]) return false;
  }
  return true;
}

}  // namespace

bool one_look_frames_the_rest(const Block& block, const Looks& looks) {
  for (int look = 0; looks.faces.size() > 1 && look < static_cast<int>(looks.faces.size()); ++look) {
    if (surrounds_the_rest(block, looks, look)) return true;
  }
  return false;
}

bool is_striped(const Block& block, const Looks& looks) {
  return looks.faces.size() > 1 && std::any_of(both_axes.begin(), both_axes.end(), [&](int axis) {
           for (int line = 1; line < block.side(axis); ++line) {
             if (!lines_match(block, looks, axis, 0, line)) return false;
           }
           return true;
         });
}

bool is_doubled(const Block& block, const Looks& looks) {
  return looks.faces.size() > 1 && std::any_of(both_axes.begin(), both_axes.end(), [&](int axis) {
           std::array<bool, 2> changes_at{};
           for (int line = 1; line < block.side(axis); ++line) {
             if (!lines_match(block, looks, axis, line - 1, line)) changes_at[line % 2] = true;
           }
           return block.side(axis) > 3 && changes_at[0] != changes_at[1];
         });
}

double changing_seams(const Block& block, const Looks& looks) {
  int seams = 0;
  int changes = 0;
  for (int cell = 0; cell < block.cells(); ++cell) {
    for (const int before : {cell % block.side(0) == 0 ? -1 : cell - 1, cell - block.side(0)}) {
      if (before < 0) continue;
      ++seams;
      changes += looks.of[before] != looks.of[cell] ? 1 : 0;
    }
  }
  return 1.0 * changes / std::max(seams, 1);
}

}  // namespace lightsout::io::screenshot
