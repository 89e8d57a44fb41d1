#include "screenshot/perspective.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

namespace lightsout::io::screenshot {

// From the unit square first, as in Heckbert's "Fundamentals of Texture Mapping" (1989), and then scaled to the box.
Perspective::Perspective(const PixelBox& box, const Corners& corners) : matrix_{} {
  const auto [first, second, third, fourth] = corners;
  const Point along{second.x - third.x, second.y - third.y};
  const Point down{fourth.x - third.x, fourth.y - third.y};
  const Point skew{first.x - second.x + third.x - fourth.x, first.y - second.y + third.y - fourth.y};
  const double area = along.x * down.y - down.x * along.y;
  const double recede_x = (skew.x * down.y - down.x * skew.y) / area;
  const double recede_y = (along.x * skew.y - skew.x * along.y) / area;
  matrix_ = {{{second.x * (1 + recede_x) - first.x, fourth.x * (1 + recede_y) - first.x, first.x},
              {second.y * (1 + recede_x) - first.y, fourth.y * (1 + recede_y) - first.y, first.y},
              {recede_x, recede_y, 1}}};
  for (auto& row : matrix_) {
    row[0] /= box.width;
    row[1] /= box.height;
    row[2] -= row[0] * box.x + row[1] * box.y;
  }
}

Point Perspective::operator()(Point point) const {
  const auto times = [&](int row) { return matrix_[row][0] * point.x + matrix_[row][1] * point.y + matrix_[row][2]; };
  return {times(0) / times(2), times(1) / times(2)};
}

Corners Perspective::operator()(const PixelBox& box) const {
  Corners corners = corners_of(box);
  for (Point& corner : corners) corner = (*this)(corner);
  return corners;
}

// The matrix of cofactors is the inverse but for a factor, and a factor changes no point.
Perspective Perspective::inverse() const {
  Matrix inverted{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const auto at = [&](int down, int right) { return matrix_[(row + down) % 3][(column + right) % 3]; };
      inverted[column][row] = at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    }
  }
  return Perspective(inverted);
}

Corners corners_of(const PixelBox& box) {
  const auto [x, y, width, height] = box;
  return {{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}};
}

PixelBox bounds_of(const Corners& corners) {
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
  return {left, top, right - left, bottom - top};
}

bool is_convex(const Corners& corners) {
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const Point& a = corners[corner];
    const Point& b = corners[(corner + 1) % 4];
    const Point& c = corners[(corner + 2) % 4];
    if ((b.x - a.x) * (c.y - b.y) <= (b.y - a.y) * (c.x - b.x)) return false;
  }
  return true;
}

namespace {

// Lines that are parallel on the screen meet at one point in a photo. Looking along the right lines, the edges pile up
// in a few sharp heaps; along any others they smear. So each family is the one that makes the sharpest heaps.

// Where the colour changes, in pixels from the middle of the canvas. For the lines that run across, x and y are
// exchanged, so that both families are sought as if they ran down.
struct EdgePoint {
  float x;
  float y;
  float slope;  // of the edge: how far it goes right for each step down
  float weight;
};

// The line through (x, 0) goes right by lean + spread * x for each step down.
struct Family {
  double lean = 0;
  double spread = 0;

  double crossing(double x, double y) const { return (x - lean * y) / (1 + spread * y); }
};

constexpr double steepest_lean = 0.6;

std::array<std::vector<EdgePoint>, 2> edge_points(const Canvas& canvas) {
  const int width = canvas.length(0);
  const int height = canvas.length(1);
  // Differences over several pixels give a truer direction on a blurred or noisy edge.
  std::vector<std::array<float, 2>> gradients(static_cast<std::size_t>(width) * height);
  for (int y = 2; y + 2 < height; ++y) {
    for (int x = 2; x + 2 < width; ++x) {
      int strongest = 0;
      for (int channel = 0; channel < 3; ++channel) {
        const std::uint8_t* middle = &canvas.rgb()[3 * (y * width + x) + channel];
        const auto change = [&](int along, int aside) {
          const auto at = [&](int forward, int sideways) {
            return middle[forward * along + sideways * aside] - middle[-forward * along + sideways * aside];
          };
          return 2 * at(1, 0) + at(1, 1) + at(1, -1) + 2 * at(2, 0) + at(2, 1) + at(2, -1);
        };
        const int right = change(3, 3 * width);
        const int down = change(3 * width, 3);
        if (right * right + down * down <= strongest) continue;
        strongest = right * right + down * down;
        gradients[y * width + x] = {right / 8.0F, down / 8.0F};
      }
    }
  }
  constexpr float faintest = 7;  // grey levels
  std::array<std::vector<EdgePoint>, 2> points;
  for (int y = 3; y + 3 < height; ++y) {
    for (int x = 3; x + 3 < width; ++x) {
      const auto* here = &gradients[y * width + x];
      const int axis = std::abs((*here)[0]) >= std::abs((*here)[1]) ? 0 : 1;
      const int step = axis == 0 ? 1 : width;
      const float peak = std::abs((*here)[axis]);
      const float before = std::abs(here[-step][axis]);
      const float after = std::abs(here[step][axis]);
      if (peak < faintest || peak <= before || peak < after) continue;
      const std::array<float, 2> place{x + 0.5F - width / 2.0F, y + 0.5F - height / 2.0F};
      const float offset = 0.5F * (after - before) / (2 * peak - before - after);
      points[axis].push_back(
          {place[axis] + offset, place[1 - axis], -(*here)[1 - axis] / (*here)[axis], std::min(1.0F, peak / 30)});
    }
  }
  return points;
}

class FamilyFinder {
 public:
  FamilyFinder(const std::vector<EdgePoint>& points, double reach) : points_(points), reach_(reach) {}

  static bool follows(const EdgePoint& point, const Family& family, double crossing) {
    return std::abs(point.slope - family.lean - family.spread * crossing) < 0.15;
  }

  // Only what stands out from its neighbours counts, or a family that merely squeezes the edges together would win.
  double sharpness(const Family& family, double bin, std::size_t most_points) {
    heaps_.assign(static_cast<std::size_t>(4 * reach_ / bin) + 2, 0);
    const std::size_t stride = points_.size() / most_points + 1;
    for (std::size_t index = 0; index < points_.size(); index += stride) {
      const EdgePoint& point = points_[index];
      const double crossing = family.crossing(point.x, point.y);
      if (!(std::abs(crossing) < 2 * reach_) || !follows(point, family, crossing)) continue;
      const double place = (crossing + 2 * reach_) / bin;
      const auto heap = static_cast<std::size_t>(place);
      heaps_[heap] += point.weight * (1 - (place - heap));
      heaps_[heap + 1] += point.weight * (place - heap);
    }
    double total = 0;
    for (std::size_t heap = 3; heap + 4 < heaps_.size(); ++heap) {
      const double excess = heaps_[heap] + heaps_[heap + 1] - heaps_[heap - 3] - heaps_[heap + 4];
      total += excess > 0 ? excess * excess : 0;
    }
    return total;
  }
  double fine_sharpness(const Family& family) { return sharpness(family, 1, 20'000); }

  Family best() {
    constexpr double coarse_bin = 4;
    constexpr double widest_spread = 0.36;  // at which one end of a line of cells looks twice as large as the other
    const double step = 1.5 * coarse_bin / reach_;
    std::vector<std::pair<double, Family>> tried;
    const auto steps_to = [&](double most, double each) { return static_cast<int>(most / each); };
    for (int lean = -steps_to(steepest_lean, step); lean <= steps_to(steepest_lean, step); ++lean) {
      for (int spread = -steps_to(widest_spread, 2 * step); spread <= steps_to(widest_spread, 2 * step); ++spread) {
        const Family family{lean * step, spread * 2 * step / reach_};
        tried.emplace_back(sharpness(family, coarse_bin, 2500), family);
      }
    }
    const auto sharper = [](const auto& a, const auto& b) { return a.first > b.first; };
    std::stable_sort(tried.begin(), tried.end(), sharper);
    tried.resize(std::min<std::size_t>(tried.size(), 4));
    for (auto& [score, family] : tried) score = refine(family, step / 2);
    return std::min_element(tried.begin(), tried.end(), sharper)->second;
  }

 private:
  double refine(Family& family, double first_step) {
    double top = fine_sharpness(family);
    double step = first_step;
    for (int moves = 0; step * reach_ > 0.2 && moves < 24; ++moves) {
      const Family from = family;
      for (const int lean : {-1, 0, 1}) {
        for (const int spread : {-2, 0, 2}) {
          const Family moved{from.lean + lean * step, from.spread + spread * step / reach_};
          const double score = fine_sharpness(moved);
          if (score > top) std::tie(top, family) = std::pair(score, moved);
        }
      }
      if (family.lean == from.lean && family.spread == from.spread) step /= 2;
    }
    return top;
  }

  const std::vector<EdgePoint>& points_;
  double reach_;  // from the middle of the canvas to its furthest side
  std::vector<double> heaps_;
};

// By what share the light grows for each pixel along an axis. Pairs of pixels that nearly agree are taken to show one
// colour under two lights. A game may shade each cell from top to bottom, though, which would pass for light between
// nearby pixels. So the pairs lie at whichever distance makes them agree best, which is then a whole number of cells.
double slope_of_light(const DecodedImage& image, int axis) {
  const std::array<int, 2> sides{static_cast<int>(image.width), static_cast<int>(image.height)};
  const auto sum_at = [&](int x, int y) {
    const std::uint8_t* pixel = &image.rgba[4 * (y * image.width + x)];
    return 1.0 * pixel[0] + pixel[1] + pixel[2];
  };
  double best_agreement = 0;
  int best_apart = 1;
  std::vector<double> best;
  std::vector<double> changes;
  for (int quarters = 12; quarters <= 48; ++quarters) {
    const int apart = std::max(4 * sides[axis] / quarters, 1);
    const double most_change = 0.04 + 0.5 * apart / sides[axis];
    double agreement = 0;
    double pairs = 1;
    changes.clear();
    for (int y = 0; y + axis * apart < sides[1]; y += 5) {
      for (int x = 0; x + (1 - axis) * apart < sides[0]; x += 5, ++pairs) {
        const double from = sum_at(x, y);
        const double to = sum_at(x + (1 - axis) * apart, y + axis * apart);
        if (std::min(from, to) <= 120 || std::abs(to - from) >= most_change * from) continue;
        changes.push_back(2 * (to - from) / (to + from));
        agreement += 1 - std::abs(to - from) / (most_change * from);
      }
    }
    if (agreement / pairs <= best_agreement) continue;
    best_agreement = agreement / pairs;
    best_apart = apart;
    best.swap(changes);
  }
  if (best.size() < 100) return 0;
  // Colours are whole numbers, so the median would often be exactly 0. The mean of the middle half is not.
  std::sort(best.begin(), best.end());
  const std::span<const double> middle = std::span(best).subspan(best.size() / 4, best.size() / 2);
  return std::accumulate(middle.begin(), middle.end(), 0.0) / static_cast<double>(middle.size()) / best_apart;
}

// Light that falls unevenly multiplies the colours by a gain that changes slowly. Its logarithm is taken to be a plane.
void even_out_light(DecodedImage& image) {
  const std::array<int, 2> sides{static_cast<int>(image.width), static_cast<int>(image.height)};
  const std::array<double, 2> slopes{slope_of_light(image, 0), slope_of_light(image, 1)};
  std::vector<double> across(sides[0]);
  for (int x = 0; x < sides[0]; ++x) across[x] = std::exp(slopes[0] * (sides[0] / 2.0 - x));
  std::uint8_t* pixel = image.rgba.data();
  for (int y = 0; y < sides[1]; ++y) {
    const double down = std::exp(slopes[1] * (sides[1] / 2.0 - y));
    for (int x = 0; x < sides[0]; ++x, pixel += 4) {
      for (int channel = 0; channel < 3; ++channel)
        pixel[channel] = std::min(255.0, pixel[channel] * down * across[x] + 0.5);
    }
  }
}

}  // namespace

Lines::Lines(const Pixels& pixels, const PixelBox& region) : extent_(corners_of(region)) {
  const Canvas canvas(pixels, region, 500'000);
  const std::array<std::vector<EdgePoint>, 2> points = edge_points(canvas);
  const double reach = std::max(canvas.length(0), canvas.length(1)) / 2.0;
  if (std::min(points[0].size(), points[1].size()) < 100) return;
  std::array<Family, 2> families;
  for (const int axis : both_axes) {
    FamilyFinder finder(points[axis], reach);
    families[axis] = finder.best();
    upright_ = upright_ && finder.fine_sharpness({}) > 0.8 * finder.fine_sharpness(families[axis]);
  }
  if (upright_) return;

  // Going right or down on the screen leads towards the point where that family's lines meet.
  const Perspective from_screen(
      {{{1, families[0].lean, 0}, {families[1].lean, 1, 0}, {-families[1].spread, -families[0].spread, 1}}});
  const Perspective to_screen = from_screen.inverse();
  std::array<std::vector<double>, 2> places;
  for (const int axis : both_axes) {
    for (const EdgePoint& point : points[axis]) {
      if (point.weight < 0.4 ||
          !FamilyFinder::follows(point, families[axis], families[axis].crossing(point.x, point.y)))
        continue;
      const Point place = to_screen(axis == 0 ? Point{point.x, point.y} : Point{point.y, point.x});
      places[0].push_back(std::clamp(place.x, -1.3 * reach, 1.3 * reach));
      places[1].push_back(std::clamp(place.y, -1.3 * reach, 1.3 * reach));
    }
  }
  if (places[0].empty()) return;
  std::array<std::pair<double, double>, 2> spans;
  for (const int axis : both_axes) {
    std::vector<double>& sorted = places[axis];
    std::sort(sorted.begin(), sorted.end());
    const std::size_t strays = sorted.size() / 200;
    const double length = sorted[sorted.size() - 1 - strays] - sorted[strays];
    const double margin = 0.04 * length + 4;
    spans[axis] = {sorted[strays] - margin, length + 2 * margin};
  }
  Corners extent = from_screen(PixelBox{spans[0].first, spans[1].first, spans[0].second, spans[1].second});
  for (Point& corner : extent) {
    const PixelBox placed =
        canvas.to_image({corner.x + canvas.length(0) / 2.0, corner.y + canvas.length(1) / 2.0, 0, 0});
    corner = {placed.x, placed.y};
  }
  if (is_convex(extent)) extent_ = extent;
}

Straightened straighten(const Pixels& pixels, const Corners& corners, double most_pixels) {
  const auto side = [&](int from, int to) {
    return std::hypot(corners[to].x - corners[from].x, corners[to].y - corners[from].y);
  };
  const double width = (side(0, 1) + side(3, 2)) / 2;
  const double height = (side(0, 3) + side(1, 2)) / 2;
  const double scale = std::min({1.0, std::sqrt(most_pixels / (width * height)), 2000 / std::max(width, height)});
  DecodedImage image{static_cast<std::size_t>(std::ceil(width * scale)),
                     static_cast<std::size_t>(std::ceil(height * scale))};
  const Perspective to_original({0, 0, static_cast<double>(image.width), static_cast<double>(image.height)}, corners);

  // Averaging the original down to about the same size first removes its noise, and the pattern of a screen's pixels.
  const PixelBox bounds = bounds_of(corners);
  const double left = std::clamp(bounds.x, 0.0, static_cast<double>(pixels.width) - 1);
  const double top = std::clamp(bounds.y, 0.0, static_cast<double>(pixels.height) - 1);
  const PixelBox region{left, top,
                        std::clamp(bounds.x + bounds.width - left, 1.0, static_cast<double>(pixels.width) - left),
                        std::clamp(bounds.y + bounds.height - top, 1.0, static_cast<double>(pixels.height) - top)};
  const Canvas canvas(pixels, region,
                      std::min(3 * most_pixels, region.width * region.height * std::min(1.0, 2 * scale * scale)));
  image.rgba.assign(4 * image.width * image.height, 255);
  std::uint8_t* out = image.rgba.data();
  for (std::size_t row = 0; row < image.height; ++row) {
    for (std::size_t column = 0; column < image.width; ++column, out += 4) {
      const Point point = to_original(Point{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5});
      const PixelBox place = canvas.from_image({point.x, point.y, 0, 0});
      const double x = std::clamp(place.x - 0.5, 0.0, canvas.length(0) - 1.0);
      const double y = std::clamp(place.y - 0.5, 0.0, canvas.length(1) - 1.0);
      const std::uint8_t* first =
          &canvas.rgb()[3 * (static_cast<std::size_t>(y) * canvas.length(0) + static_cast<std::size_t>(x))];
      const double right = x - static_cast<int>(x);
      const double down = y - static_cast<int>(y);
      const int beside = right > 0 ? 3 : 0;
      const int below = down > 0 ? 3 * canvas.length(0) : 0;
      for (int channel = 0; channel < 3; ++channel, ++first) {
        out[channel] = 0.5 + (1 - down) * ((1 - right) * first[0] + right * first[beside]) +
                       down * ((1 - right) * first[below] + right * first[below + beside]);
      }
    }
  }
  even_out_light(image);
  return {std::move(image), to_original};
}

}  // namespace lightsout::io::screenshot
