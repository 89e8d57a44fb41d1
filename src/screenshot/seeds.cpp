#include "screenshot/seeds.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace lightsout::io::screenshot {
namespace {

constexpr int least_pitch = 7;
// On rendered boards the true pitch is nearly always among the first three.
constexpr std::size_t pitches_per_axis = 6;
constexpr std::size_t pitches_for_oblong_cells = 4;
constexpr double most_oblong = 4;

std::vector<float> distance_votes(const Edges& edges) {
  constexpr std::size_t most_voters = 120;  // a line with more crosses a photograph or text, and is slow
  std::vector<float> votes(edges.length() / 2 + 3);
  const float farthest = votes.size() - 2;
  for (int line = 0; line < edges.lines(); line += 2) {
    const std::span<const Edge> all = edges.on(line);
    const std::size_t stride = all.size() / most_voters + 1;
    for (std::size_t first = line / 2 % stride; first < all.size(); first += stride) {
      for (std::size_t second = first + 1; second < all.size(); ++second) {
        const float distance = all[second].at - all[first].at;
        if (distance >= farthest) break;
        const float pair = std::min(all[first].clarity, all[second].clarity);
        const float vote = pair + 3 * std::min(pair, edges.near(all[second].at + distance, line));
        const int whole = static_cast<int>(distance);
        votes[whole] += vote * (whole + 1 - distance);
        votes[whole + 1] += vote * (distance - whole);
      }
    }
  }
  return votes;
}

// Text and texture vote for all distances alike, so a peak counts by how far it stands above its surroundings.
std::vector<double> voted_pitches(const Edges& edges) {
  const std::vector<float> votes = distance_votes(edges);
  const int count = static_cast<int>(votes.size());
  std::vector<std::pair<double, double>> peaks;
  for (int pitch = least_pitch; pitch + 1 < count; ++pitch) {
    if (votes[pitch] <= votes[pitch - 1] || votes[pitch] < votes[pitch + 1]) continue;
    const int reach = 3 + pitch / 8;
    std::vector<float> around(votes.begin() + pitch - reach, votes.begin() + std::min(count, pitch + reach + 1));
    std::sort(around.begin(), around.end());
    const double height = votes[pitch] + std::max(votes[pitch - 1], votes[pitch + 1]) - 2 * around[around.size() / 3];
    const double shift = (votes[pitch + 1] - votes[pitch - 1]) / (votes[pitch - 1] + votes[pitch] + votes[pitch + 1]);
    peaks.emplace_back(height * std::pow(pitch, 0.25), pitch + shift);
  }
  std::sort(peaks.begin(), peaks.end(), std::greater<>());
  std::vector<double> pitches;
  for (const auto& peak : peaks) {
    if (pitches.size() < pitches_per_axis) pitches.push_back(peak.second);
  }
  // On a board of many cells the multiples of the pitch get as many votes as it does, and could crowd it out.
  for (int parts = 2; parts <= 6 && !peaks.empty(); ++parts) {
    const auto [top_height, top_pitch] = peaks.front();
    for (std::size_t rank = pitches_per_axis; rank < peaks.size() && peaks[rank].first > top_height / 2; ++rank) {
      if (std::abs(peaks[rank].second - top_pitch / parts) < 0.7) pitches.push_back(peaks[rank].second);
    }
  }
  return pitches;
}

}  // namespace

std::vector<std::array<double, 2>> likely_pitches(const EdgesByAxis& edges) {
  const std::array<std::vector<double>, 2> voted{voted_pitches(edges[0]), voted_pitches(edges[1])};
  std::vector<std::array<double, 2>> pairs;
  const auto add = [&](double across, double down) {
    const auto same = [&](const auto& pair) { return std::abs(pair[0] - across) + std::abs(pair[1] - down) < 1; };
    if (std::none_of(pairs.begin(), pairs.end(), same)) pairs.push_back({across, down});
  };
  for (std::size_t x = 0; x < voted[0].size(); ++x) {
    for (std::size_t y = 0; y < voted[1].size(); ++y) {
      const double oblong = std::max(voted[0][x] / voted[1][y], voted[1][y] / voted[0][x]);
      if (oblong < (std::max(x, y) < pitches_for_oblong_cells ? most_oblong : 1.05)) add(voted[0][x], voted[1][y]);
    }
  }
  for (const int axis : both_axes) {
    for (const double pitch : voted[axis]) add(pitch, pitch);
  }
  return pairs;
}

namespace {

struct RecurringEdge {
  std::array<float, 2> point;
  float weight;
};

// Of the edges close to one on its line, the share that recur. On a board nearly all do; in text some do by chance.
float recurring_share(std::span<const Edge> all, const std::vector<float>& echoes, std::size_t index) {
  constexpr float reach = 16;
  std::size_t first = index;
  while (first > 0 && all[index].at - all[first - 1].at < reach) --first;
  float recurring = 0;
  float total = 1e-3F;
  for (std::size_t at = first; at < all.size() && all[at].at - all[index].at < reach; ++at) {
    recurring += echoes[at] > 0 ? all[at].weight : 0;
    total += all[at].weight;
  }
  return recurring / total;
}

std::vector<RecurringEdge> recurring_edges(const Edges& edges, int axis, std::array<double, 2> pitch) {
  constexpr std::size_t most_edges_tried = 25'000;  // a photograph has many times more
  const int line_step = std::max<int>(2, edges.count() / most_edges_tried + 1);
  const float along = pitch[axis];
  const int across = static_cast<int>(std::lround(pitch[1 - axis]));
  std::vector<RecurringEdge> kept;
  std::vector<float> echoes;  // for each edge of a line, the weight with which it recurs
  for (int line = 0; line < edges.lines(); line += line_step) {
    const std::span<const Edge> all = edges.on(line);
    echoes.clear();
    for (const Edge& edge : all) {
      const float ahead = std::max(edges.near(edge.at - along, line), edges.near(edge.at + along, line));
      const float beside = std::max(edges.near(edge.at, line - across), edges.near(edge.at, line + across));
      echoes.push_back(std::min(ahead, beside));
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (echoes[index] == 0) continue;
      const float share = recurring_share(all, echoes, index);
      const float weight = line_step * std::min(all[index].clarity, echoes[index]) * share * share * share;
      RecurringEdge& edge = kept.emplace_back(RecurringEdge{{all[index].at, all[index].at}, weight});
      edge.point[1 - axis] = line + 0.5F;
    }
  }
  return kept;
}

// The weight of the edges at each place along an axis, in half pixels, and spread over a pixel either way.
constexpr int profile_steps = 2;

std::vector<float> edge_profile(const std::vector<RecurringEdge>& edges, int axis, int length) {
  std::vector<float> profile(profile_steps * length + 3);
  for (const RecurringEdge& edge : edges) {
    const float at = profile_steps * edge.point[axis];
    for (int step = static_cast<int>(at) - 1; step <= static_cast<int>(at) + 2; ++step) {
      profile[step] += edge.weight * (2 - std::abs(step - at));
    }
  }
  return profile;
}

// An error in the pitch grows with every cell, so the profile is compared with itself several cells on.
double exact_pitch(const std::vector<float>& profile, double rough) {
  constexpr int most_cells_on = 6;
  std::vector<double> overlaps(profile.size() + 1, -1);
  const auto overlap = [&](std::size_t shift) {
    if (overlaps[shift] < 0) {
      overlaps[shift] = 0;
      for (std::size_t at = shift; at < profile.size(); ++at) overlaps[shift] += profile[at] * profile[at - shift];
    }
    return overlaps[shift];
  };
  std::pair<double, double> best{0, rough};
  for (int trial = -24; trial <= 24; ++trial) {
    const double pitch = rough + trial / 24.0;
    double total = 0;
    for (int cells = 1; cells <= most_cells_on && profile_steps * pitch * cells < profile.size(); ++cells) {
      const double shift = profile_steps * pitch * cells;
      const auto whole = static_cast<std::size_t>(shift);
      total += overlap(whole) * (whole + 1 - shift) + overlap(whole + 1) * (shift - whole);
    }
    if (total > best.first) best = {total, pitch};
  }
  return best.second;
}

// Where cells may start, as shares of the pitch.
std::vector<double> likely_phases(const std::vector<float>& profile, double pitch) {
  const int bins = std::min(48, static_cast<int>(pitch));
  std::vector<double> folded(bins);
  for (std::size_t step = 0; step < profile.size(); ++step) {
    const double at = step * bins / (profile_steps * pitch);
    const int whole = static_cast<int>(at);
    folded[whole % bins] += profile[step] * (whole + 1 - at);
    folded[(whole + 1) % bins] += profile[step] * (at - whole);
  }
  std::pair<double, double> mirror{-1, 0};
  std::pair<double, double> emptiest{HUGE_VAL, 0};
  for (int at = 0; at < bins; ++at) {
    double symmetry = 0;
    double crowding = 0;
    for (int bin = 0; bin < bins; ++bin) {
      symmetry += std::sqrt(folded[bin] * folded[(at + bins - bin) % bins]);
      crowding += folded[(at + bin) % bins] * std::max(0, bins / 5 - std::min(bin, bins - bin));
    }
    mirror = std::max(mirror, {symmetry, 0.5 * at / bins});
    emptiest = std::min(emptiest, {crowding, 1.0 * at / bins});
  }
  std::vector<double> phases{mirror.second, mirror.second + 0.5};
  // A picture such as a bulb is not symmetric, but there is room between one and the next.
  if (std::abs(std::remainder(emptiest.second - mirror.second, 0.5)) > 0.1) phases.push_back(emptiest.second);
  return phases;
}

// As much of the gap between cells as is nearly free of edges.
double rim_within_gap(const std::vector<float>& profile, double pitch, double phase) {
  constexpr int bins = 25;  // from the seam to the middle of the cell
  constexpr double most_rim = 0.25;
  std::array<double, bins + 1> from_seam{};
  double total = 0;
  for (std::size_t step = 0; step < profile.size(); ++step) {
    if (profile[step] == 0) continue;
    const double at = step / (profile_steps * pitch) - phase;
    from_seam[static_cast<int>(2 * bins * std::abs(at - std::round(at)))] += profile[step];
    total += profile[step];
  }
  int free = 0;
  for (double met = from_seam[0]; free < bins && met < total / 8;) met += from_seam[++free];
  return std::clamp(0.5 * free / bins - 0.03, least_rim, most_rim);
}

// The length of the recurring edges in any block of a lattice.
class EdgeTotals {
 public:
  EdgeTotals(const Lattice& lattice, const std::array<std::vector<RecurringEdge>, 2>& edges)
      : corners_(lattice.cells[0] + 1), sums_(static_cast<std::size_t>(corners_) * (lattice.cells[1] + 1)) {
    const std::array<float, 2> scale{static_cast<float>(1 / lattice.pitch[0]),
                                     static_cast<float>(1 / lattice.pitch[1])};
    for (const int axis : both_axes) {
      for (const RecurringEdge& edge : edges[axis]) {
        // An edge between two cells belongs half to each.
        for (const float nudge : {-0.1F, 0.1F}) {
          const int x = static_cast<int>((edge.point[0] - lattice.origin[0]) * scale[0] + (axis == 0 ? nudge : 0) + 1);
          const int y = static_cast<int>((edge.point[1] - lattice.origin[1]) * scale[1] + (axis == 1 ? nudge : 0) + 1);
          if (x > 0 && y > 0 && x < corners_ && y <= lattice.cells[1]) sums_[y * corners_ + x] += edge.weight / 2;
        }
      }
    }
    for (int y = 1; y <= lattice.cells[1]; ++y) {
      for (int x = 1; x < corners_; ++x) {
        sums_[y * corners_ + x] += before(x - 1, y) + before(x, y - 1) - before(x - 1, y - 1);
      }
    }
  }

  double in(const Block& block) const {
    return before(block.end[0], block.end[1]) - before(block.first[0], block.end[1]) -
           before(block.end[0], block.first[1]) + before(block.first[0], block.first[1]);
  }

 private:
  double before(int x, int y) const { return sums_[y * corners_ + x]; }

  int corners_;
  std::vector<double> sums_;
};

bool blocks_overlap(const Block& first, const Block& second) {
  return std::all_of(both_axes.begin(), both_axes.end(), [&](int axis) {
    return first.first[axis] < second.end[axis] && second.first[axis] < first.end[axis];
  });
}

// An empty block if every one of that size overlaps `taken`.
Block busiest_block(const Block& within, const EdgeTotals& totals, Place size, const Block& taken = {}) {
  Block best;
  for (int y = within.first[1]; y + size[1] <= within.end[1]; ++y) {
    for (int x = within.first[0]; x + size[0] <= within.end[0]; ++x) {
      const Block block{{x, y}, {x + size[0], y + size[1]}};
      if (!blocks_overlap(block, taken) && (best.cells() == 0 || totals.in(block) > totals.in(best))) best = block;
    }
  }
  return best;
}

// Takes in lines of cells for as long as they are a third as busy as the block.
Block spread_block(const Lattice& lattice, const EdgeTotals& totals, Block block) {
  for (Block before; block != before;) {
    before = block;
    for (int side = 0; side < sides_of_block; ++side) {
      const int axis = side / 2;
      const Block wider = block.moved_out(side, 1);
      if (!wider.inside(lattice) || wider.side(axis) > most_side) continue;
      if (3 * (totals.in(wider)-totals.in(block)) * block.side(axis) > totals.in(block)) block = wider;
    }
  }
  return block;
}

// The busiest part of the lattice, and the next if it is nearly as busy, since the first may be a paragraph of text.
void add_seeds(const Lattice& lattice, const EdgeTotals& totals, const std::optional<Place>& size,
               std::vector<Seed>& seeds) {
  const Block all{{0, 0}, lattice.cells};
  const Place least = size.value_or(Place{least_side, least_side});
  const auto add_around = [&](const Block& busy) {
    const Block block = size ? busy : spread_block(lattice, totals, busy);
    Block core = busy;
    if (size) core = busiest_block(block, totals, {std::min(core_side, least[0]), std::min(core_side, least[1])});
    for (const int axis : both_axes) {
      if (core.side(axis) >= core_side) continue;
      const Block before = core.moved_out(2 * axis, core.first[axis] > block.first[axis] ? 1 : 0);
      const Block after = core.moved_out(2 * axis + 1, core.end[axis] < block.end[axis] ? 1 : 0);
      core = totals.in(before) > totals.in(after) ? before : after;
    }
    seeds.push_back({{lattice, block}, core});
    return block;
  };
  const Block first = busiest_block(all, totals, least);
  if (first.cells() == 0) return;
  const Block block = add_around(first);
  // A block this oblong has probably spread over both the board and the text beside it.
  const bool oblong = std::abs(block.side(0) - block.side(1)) > 1;
  Block around_first = first;
  for (int side = 0; side < sides_of_block; ++side) around_first = around_first.moved_out(side, 1);
  const Block second = busiest_block(all, totals, least, oblong && !size ? around_first : block);
  if (second.cells() > 0 && 4 * totals.in(second) > totals.in(first)) add_around(second);
}

}  // namespace

Lattice lattice_over(const EdgesByAxis& edges, std::array<double, 2> pitch, std::array<double, 2> phase) {
  constexpr double most_cut_off = 0.3;  // of a cell, by the side of the image
  Lattice lattice{.pitch = pitch};
  for (const int axis : both_axes) {
    lattice.origin[axis] = (phase[axis] - std::floor(phase[axis] + most_cut_off)) * pitch[axis];
    lattice.cells[axis] = static_cast<int>((edges[axis].length() - lattice.origin[axis]) / pitch[axis] + most_cut_off);
  }
  return lattice;
}

std::vector<Seed> seeds_at(const EdgesByAxis& edges, std::array<double, 2> pitch, const std::optional<Place>& size) {
  const std::array recurring{recurring_edges(edges[0], 0, pitch), recurring_edges(edges[1], 1, pitch)};
  if (recurring[0].empty() || recurring[1].empty()) return {};
  std::array<std::vector<std::pair<double, double>>, 2> phases_and_rims;
  for (const int axis : both_axes) {
    const std::vector<float> profile = edge_profile(recurring[axis], axis, edges[axis].length());
    pitch[axis] = exact_pitch(profile, pitch[axis]);
    for (const double phase : likely_phases(profile, pitch[axis])) {
      phases_and_rims[axis].emplace_back(phase, rim_within_gap(profile, pitch[axis], phase));
    }
  }
  std::vector<Seed> seeds;
  for (const auto& [across, rim_across] : phases_and_rims[0]) {
    for (const auto& [down, rim_down] : phases_and_rims[1]) {
      Lattice lattice = lattice_over(edges, pitch, {across, down});
      lattice.rim = {rim_across, rim_down};
      add_seeds(lattice, EdgeTotals(lattice, recurring), size, seeds);
    }
  }
  return seeds;
}

namespace {

constexpr std::size_t most_boxes = 4;
constexpr int most_parts = 16;
constexpr double least_part = 7;  // pixels

struct Extent {
  std::array<float, 2> from{HUGE_VALF, HUGE_VALF};
  std::array<float, 2> to{-HUGE_VALF, -HUGE_VALF};

  float side(int axis) const { return to[axis] - from[axis]; }
  void take_in(const Extent& other) {
    for (const int axis : both_axes) {
      from[axis] = std::min(from[axis], other.from[axis]);
      to[axis] = std::max(to[axis], other.to[axis]);
    }
  }
};

// The extents of the largest groups of edges that touch, to within a tile of a few pixels.
std::vector<Extent> largest_shapes(const EdgesByAxis& edges) {
  constexpr int tile = 3;
  const int columns = edges[0].length() / tile + 3;  // with an empty ring, so that every used tile has neighbours
  std::vector<Extent> tiles(static_cast<std::size_t>(columns) * (edges[1].length() / tile + 3));
  std::vector<bool> waiting(tiles.size());
  for (const int axis : both_axes) {
    for (int line = 0; line < edges[axis].lines(); ++line) {
      for (const Edge& edge : edges[axis].on(line)) {
        std::array<float, 2> point{edge.at, edge.at};
        point[1 - axis] = line + 0.5F;
        const int at = (static_cast<int>(point[1]) / tile + 1) * columns + static_cast<int>(point[0]) / tile + 1;
        tiles[at].take_in({point, point});
        waiting[at] = true;
      }
    }
  }
  std::vector<Extent> shapes;
  for (int start = 0; start < static_cast<int>(tiles.size()); ++start) {
    if (!waiting[start]) continue;
    Extent shape;
    for (std::vector<int> open{start}; !open.empty();) {
      const int at = open.back();
      open.pop_back();
      shape.take_in(tiles[at]);
      for (const int step : {-columns - 1, -columns, -columns + 1, -1, 1, columns - 1, columns, columns + 1}) {
        if (waiting[at + step]) open.push_back(at + step);
        waiting[at + step] = false;
      }
    }
    if (std::min(shape.side(0), shape.side(1)) >= least_side * least_part) shapes.push_back(shape);
  }
  std::stable_sort(shapes.begin(), shapes.end(), [](const Extent& a, const Extent& b) {
    return std::min(a.side(0), a.side(1)) > std::min(b.side(0), b.side(1));
  });
  shapes.resize(std::min(shapes.size(), most_boxes));
  return shapes;
}

// A shape without the buttons or the title that touch it: each side moves in to the first edge that is nearly as long
// as the longest.
Extent between_long_edges(const EdgesByAxis& edges, const Extent& shape) {
  Extent box = shape;
  for (const int axis : both_axes) {
    std::vector<float> lengths(edges[axis].length() + 1);
    for (int line = static_cast<int>(shape.from[1 - axis]); line < shape.to[1 - axis]; ++line) {
      for (const Edge& edge : edges[axis].between(line, shape.from[axis], shape.to[axis] + 1)) {
        for (const int at : {0, 1}) lengths[static_cast<int>(edge.at - 0.5F) + at] += edge.weight;
      }
    }
    const float longest = *std::max_element(lengths.begin(), lengths.end());
    if (longest == 0) return shape;
    const auto is_long = [&](float length) { return length >= 0.75F * longest; };
    box.from[axis] = std::find_if(lengths.begin(), lengths.end(), is_long) - lengths.begin() + 0.5F;
    box.to[axis] = lengths.rend() - std::find_if(lengths.rbegin(), lengths.rend(), is_long) - 0.5F;
  }
  return box;
}

// The number of equal parts whose seams hold the most edges, beyond what chance would put there.
int likeliest_parts(const Edges& edges, const Extent& box, int axis) {
  const float reach = 1.5F + box.side(axis) / 100;
  std::vector<float> weights(edges.length() + 1);
  for (int line = static_cast<int>(box.from[1 - axis]); line < box.to[1 - axis]; ++line) {
    for (const Edge& edge : edges.on(line)) {
      if (edge.at > box.from[axis] + 2 * reach && edge.at < box.to[axis] - 2 * reach) {
        weights[std::lround(edge.at)] += edge.weight;
      }
    }
  }
  std::pair<double, int> best{0, least_side};
  for (int parts = least_side; parts <= most_parts; ++parts) {
    const double pitch = box.side(axis) / parts;
    double excess = 0;
    for (std::size_t at = 0; at < weights.size(); ++at) {
      if (weights[at] == 0) continue;
      const bool on_seam = std::abs(std::remainder(at - box.from[axis], pitch)) <= reach;
      excess += weights[at] * ((on_seam ? 1 : 0) - 2 * reach / pitch);
    }
    best = std::max(best, {excess, parts});
  }
  return best.second;
}

std::vector<Place> likely_sizes(const EdgesByAxis& edges, const Extent& box) {
  const int columns = likeliest_parts(edges[0], box, 0);
  const int rows = likeliest_parts(edges[1], box, 1);
  const double aspect = box.side(0) / box.side(1);
  // If only one axis shows its seams, square cells give the other.
  return {{columns, rows},
          {columns, static_cast<int>(std::lround(columns / aspect))},
          {static_cast<int>(std::lround(rows * aspect)), rows}};
}

}  // namespace

std::vector<Seed> seeds_in_boxes(const EdgesByAxis& edges, const std::optional<Place>& size) {
  std::vector<Extent> boxes;
  for (const Extent& shape : largest_shapes(edges)) {
    boxes.push_back(shape);
    const Extent trimmed = between_long_edges(edges, shape);
    if (std::min(trimmed.side(0), trimmed.side(1)) >= least_side * least_part) boxes.push_back(trimmed);
  }
  boxes.push_back({{0, 0}, {static_cast<float>(edges[0].length()), static_cast<float>(edges[1].length())}});
  std::vector<Seed> seeds;
  for (const Extent& box : boxes) {
    for (const Place parts : size ? std::vector{*size} : likely_sizes(edges, box)) {
      if (!size && (std::min(parts[0], parts[1]) < least_side || std::max(parts[0], parts[1]) > most_side)) continue;
      const std::array<double, 2> pitch{box.side(0) / parts[0], box.side(1) / parts[1]};
      if (std::min(pitch[0], pitch[1]) < least_part) continue;
      Layout seed{lattice_over(edges, pitch, {box.from[0] / pitch[0], box.from[1] / pitch[1]})};
      for (const int axis : both_axes) {
        seed.block.first[axis] = std::lround((box.from[axis] - seed.lattice.origin[axis]) / pitch[axis]);
        seed.block.end[axis] = seed.block.first[axis] + parts[axis];
      }
      if (seed.block.inside(seed.lattice)) seeds.push_back({seed, seed.block});
    }
  }
  return seeds;
}

}  // namespace lightsout::io::screenshot
