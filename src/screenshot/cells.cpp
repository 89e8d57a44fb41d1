#include "screenshot/cells.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/expect.hpp"

namespace lightsout::io::screenshot {

Colour tint_of(const Face& face) {
  Colour tint{};
  for (int y = 1; y + 1 < face_side; ++y) {
    for (int at = 3 * (y * face_side + 1); at < 3 * (y * face_side + face_side - 1); ++at) {
      tint[at % 3] += face[at] / ((face_side - 2) * (face_side - 2));
    }
  }
  return tint;
}

float tint_distance(const Colour& first, const Colour& second) {
  return std::max({std::abs(first[0] - second[0]), std::abs(first[1] - second[1]), std::abs(first[2] - second[2])});
}

Cells::Cells(const Canvas& canvas, const EdgesByAxis& edges, const Lattice& lattice)
    : canvas_(canvas),
      edges_(edges),
      lattice_(lattice),
      known_(static_cast<std::size_t>(lattice.cells[0]) * lattice.cells[1]) {}

std::vector<const Cell*> Cells::of(const Block& block) {
  expect(block.inside(lattice_), "a block of the lattice");
  std::vector<const Cell*> cells;
  for (int index = 0; index < block.cells(); ++index) {
    const Place place = block.place(index);
    std::unique_ptr<Cell>& cell = known_[place[1] * lattice_.cells[0] + place[0]];
    if (!cell) {
      const Face face = face_at(place);
      cell = std::make_unique<Cell>(Cell{face, tint_of(face), outline_at(place), slack_of(face), repeats_at(place)});
    }
    cells.push_back(cell.get());
  }
  return cells;
}

double Cells::patch_side(int axis) const { return (1 - 2 * lattice_.rim[axis]) * lattice_.pitch[axis] / face_side; }

Face Cells::face_at(Place place) const {
  // Where the patches meet. Those that jut out of the canvas become slivers along its side.
  std::array<std::array<double, face_side + 1>, 2> cuts{};
  for (const int axis : both_axes) {
    constexpr double sliver = 0.01;
    for (int cut = 0; cut <= face_side; ++cut) {
      const double at =
          lattice_.origin[axis] + (place[axis] + lattice_.rim[axis]) * lattice_.pitch[axis] + cut * patch_side(axis);
      cuts[axis][cut] = std::clamp(at, cut * sliver, canvas_.length(axis) - (face_side - cut) * sliver);
    }
  }
  std::array<std::array<std::array<double, 3>, face_side + 1>, face_side + 1> sums;
  for (int y = 0; y <= face_side; ++y) {
    for (int x = 0; x <= face_side; ++x) sums[y][x] = canvas_.sum_before(cuts[0][x], cuts[1][y]);
  }
  Face face{};
  for (int patch = 0; patch < face_patches; ++patch) {
    const int x = patch % face_side;
    const int y = patch / face_side;
    const double per_pixel = 1 / ((cuts[0][x + 1] - cuts[0][x]) * (cuts[1][y + 1] - cuts[1][y]));
    for (int channel = 0; channel < 3; ++channel) {
      face[3 * patch + channel] = per_pixel * (sums[y + 1][x + 1][channel] - sums[y + 1][x][channel] -
                                               sums[y][x + 1][channel] + sums[y][x][channel]);
    }
  }
  return face;
}

float Cells::slack_of(const Face& face) const {
  constexpr double most_shift = 0.25;  // of a patch; more would hide the difference between small letters
  double slack = 0;
  for (int at = 0; at < 3 * face_patches; ++at) {
    const Place patch{at / 3 % face_side, at / 3 / face_side};
    for (const int axis : both_axes) {
      if (patch[axis] == 0) continue;
      const float step = std::abs(face[at] - face[at - (axis == 0 ? 3 : 3 * face_side)]);
      slack += step * std::min(most_shift, 0.7 / patch_side(axis));
    }
  }
  return slack / face.size();
}

float Cells::repeats_at(Place place) const {
  constexpr int lines_sampled = 7;
  constexpr std::array<int, 2> parts{2, 3};
  std::array<float, parts.size()> recurring{};
  float all = 2;  // so that a stray edge or two say nothing
  for (const int axis : both_axes) {
    const Edges& edges = edges_[axis];
    const float pitch = lattice_.pitch[axis];
    const float line_pitch = lattice_.pitch[1 - axis];
    const float from = lattice_.origin[axis] + place[axis] * pitch;
    for (int sample = 0; sample < lines_sampled; ++sample) {
      const float height = lattice_.origin[1 - axis] + (place[1 - axis] + (sample + 0.5F) / lines_sampled) * line_pitch;
      const int line = static_cast<int>(height);
      if (line < 0 || line >= edges.lines()) continue;
      const float line_way = 2 * sample < lines_sampled ? line_pitch : -line_pitch;  // inwards
      for (const Edge& edge : edges.between(line, from, from + pitch)) {
        const float way = edge.at < from + pitch / 2 ? pitch : -pitch;
        all += edge.weight;
        for (std::size_t i = 0; i < parts.size(); ++i) {
          recurring[i] += std::min({edge.weight, edges.near(edge.at + way / parts[i], line),
                                    edges.near(edge.at, static_cast<int>(height + line_way / parts[i]))});
        }
      }
    }
  }
  return *std::max_element(recurring.begin(), recurring.end()) / all;
}

// Each edge is shared among the four nearest points, so that a shift of a pixel changes little.
Outline Cells::outline_at(Place place) const {
  Outline outline{};
  for (const int axis : both_axes) {
    const int other = 1 - axis;
    const float step = lattice_.pitch[axis] / (outline_side - 1);
    const float line_step = lattice_.pitch[other] / (outline_side - 1);
    // The points have a spare ring around them, for the shares of edges that lie just outside.
    std::array<std::array<float, outline_side + 3>, outline_side + 3> points{};
    const float from = lattice_.origin[axis] + place[axis] * lattice_.pitch[axis] - step;
    const float first_line = lattice_.origin[other] + place[other] * lattice_.pitch[other] - line_step;
    // Two lines for each row of points are enough.
    const int stride = std::max(1, static_cast<int>(line_step / 2));
    const int top = std::max(0, static_cast<int>(std::ceil(first_line - 0.5F)));
    for (int line = top; line < edges_[axis].lines(); line += stride) {
      const float across = std::max(0.0F, (line + 0.5F - first_line) / line_step);
      if (across >= outline_side + 1) break;
      const int row = static_cast<int>(across);
      for (const Edge& edge : edges_[axis].between(line, from, from + (outline_side + 1) * step)) {
        const float along = (edge.at - from) / step;
        const int column = static_cast<int>(along);
        for (const int x : {column, column + 1}) {
          const float share = edge.weight * (1 - std::abs(x - along));
          points[x][row] += share * (row + 1 - across);
          points[x][row + 1] += share * (across - row);
        }
      }
    }
    for (int along = 0; along < outline_side; ++along) {
      for (int across = 0; across < outline_side; ++across) {
        outline[outline_point(axis, along, across)] = points[along + 1][across + 1] * stride / line_step;
      }
    }
  }
  // Texture puts edges everywhere, and only what stands out from it is an outline.
  Outline sorted = outline;
  std::nth_element(sorted.begin(), sorted.begin() + sorted.size() / 3, sorted.end());
  for (float& point : outline) point = std::clamp(point - sorted[sorted.size() / 3], 0.0F, 1.0F);
  return outline;
}

}  // namespace lightsout::io::screenshot
