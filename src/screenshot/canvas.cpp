#include "screenshot/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace lightsout::io::screenshot {

Canvas::Canvas(const Pixels& pixels, const PixelBox& region, double most_pixels)
    : origin_{static_cast<int>(region.x), static_cast<int>(region.y)} {
  constexpr int longest_side = 2048;  // the search for a pitch is quadratic in it
  const std::array<int, 2> sides{static_cast<int>(std::ceil(region.x + region.width)) - origin_[0],
                                 static_cast<int>(std::ceil(region.y + region.height)) - origin_[1]};
  const int factor = static_cast<int>(std::ceil(std::sqrt(1.0 * sides[0] * sides[1] / most_pixels)));
  for (const int axis : both_axes) {
    factor_[axis] = std::min(sides[axis], std::max(factor, (sides[axis] - 1) / longest_side + 1));
    length_[axis] = sides[axis] / factor_[axis];
  }
  shrink(pixels);

  const std::size_t corners = length_[0] + 1;
  sums_.resize(corners * (length_[1] + 1));
  const std::uint8_t* pixel = rgb_.data();
  for (int y = 1; y <= length_[1]; ++y) {
    std::array<std::uint32_t, 3> in_row{};
    for (int x = 1; x <= length_[0]; ++x) {
      for (int channel = 0; channel < 3; ++channel) {
        in_row[channel] += *pixel++;
        sums_[y * corners + x][channel] = sums_[(y - 1) * corners + x][channel] + in_row[channel];
      }
    }
  }
}

// What is transparent is shown on white, as a viewer would.
void Canvas::shrink(const Pixels& pixels) {
  const std::uint64_t full = std::uint64_t{255} * factor_[0] * factor_[1];
  rgb_.reserve(std::size_t{3} * length_[0] * length_[1]);
  std::vector<std::array<std::uint64_t, 3>> ink;
  for (int y = 0; y < length_[1]; ++y) {
    ink.assign(length_[0], {});
    for (int line = y * factor_[1]; line < (y + 1) * factor_[1]; ++line) {
      const std::uint8_t* pixel = &pixels.rgba[4 * ((origin_[1] + line) * pixels.width + origin_[0])];
      for (auto& sum : ink) {
        for (int step = 0; step < factor_[0]; ++step, pixel += 4) {
          for (int channel = 0; channel < 3; ++channel) sum[channel] += (255 - pixel[channel]) * pixel[3];
        }
      }
    }
    for (const auto& sum : ink) {
      for (const std::uint64_t channel : sum) rgb_.push_back(255 - (channel + full / 2) / full);
    }
  }
}

std::array<double, 3> Canvas::sum_before(double x, double y) const {
  const int left = std::min(static_cast<int>(x), length_[0] - 1);
  const int top = std::min(static_cast<int>(y), length_[1] - 1);
  const auto* above = &sums_[top * (length_[0] + 1) + left];
  const auto* below = above + length_[0] + 1;
  const auto between = [](double from, double to, double share) { return from + (to - from) * share; };
  std::array<double, 3> sum{};
  for (int channel = 0; channel < 3; ++channel) {
    sum[channel] = between(between(above[0][channel], above[1][channel], x - left),
                           between(below[0][channel], below[1][channel], x - left), y - top);
  }
  return sum;
}

PixelBox Canvas::to_image(const PixelBox& box) const {
  return {origin_[0] + box.x * factor_[0], origin_[1] + box.y * factor_[1], box.width * factor_[0],
          box.height * factor_[1]};
}

PixelBox Canvas::from_image(const PixelBox& box) const {
  return {(box.x - origin_[0]) / factor_[0], (box.y - origin_[1]) / factor_[1], box.width / factor_[0],
          box.height / factor_[1]};
}

namespace {

// A step is summed over three lines, weighted 1 2 1, and three channels, weighted 3 4 1 as a JPEG keeps them.
constexpr int step_per_grey_level = 4 * 8;
constexpr int faintest_step = 3 * step_per_grey_level;
// A JPEG ripples for a few pixels beside an edge, at up to a sixth of its height.
constexpr int ripple_reach = 4;
constexpr int ripple_ratio = 6;

}  // namespace

Edges::Edges(const Canvas& canvas, int axis) : Edges(canvas.length(axis), canvas.length(1 - axis)) {
  const int line_count = canvas.length(1 - axis);
  const int along = axis == 0 ? 3 : 3 * canvas.length(0);
  const int across = axis == 0 ? 3 * canvas.length(0) : 3;
  std::vector<std::array<int, 3>> smooth(length_);
  std::vector<int> steps(length_);
  for (int line = 0; line < line_count; ++line) {
    const std::uint8_t* middle = canvas.rgb().data() + line * across;
    const std::uint8_t* before = line > 0 ? middle - across : middle;
    const std::uint8_t* after = line + 1 < line_count ? middle + across : middle;
    for (int at = 0; at < length_; ++at) {
      for (int channel = 0, byte = at * along; channel < 3; ++channel, ++byte) {
        smooth[at][channel] = before[byte] + 2 * middle[byte] + after[byte];
      }
    }
    for (int at = 1; at + 1 < length_; ++at) {
      const auto change = [&](int channel) { return std::abs(smooth[at + 1][channel] - smooth[at - 1][channel]); };
      steps[at] = 3 * change(0) + 4 * change(1) + change(2);
    }
    add_peaks(steps, line);
    end_line(line);
  }
}

void Edges::add_peaks(const std::vector<int>& steps, int line) {
  for (int at = 1; at + 1 < length_; ++at) {
    const int step = steps[at];
    if (step <= faintest_step || step <= steps[at - 1] || step < steps[at + 1]) continue;
    const auto first = steps.begin() + std::max(0, at - ripple_reach);
    const auto last = steps.begin() + std::min(length_, at + ripple_reach + 1);
    if (step * ripple_ratio < *std::max_element(first, last)) continue;
    // A smooth slope is no edge, however steep.
    if (2 * step < 3 * *std::min_element(first, last)) continue;

    // The top of the parabola through three steps.
    const float offset = 0.5F * (steps[at + 1] - steps[at - 1]) / (2 * step - steps[at - 1] - steps[at + 1]);
    add({at + 0.5F + offset, std::min(1.0F, std::log2(1.0F * step / faintest_step) / 4)}, line);
  }
}

void Edges::add(const Edge& edge, int line) {
  edges_.push_back(edge);
  total_weight_ += edge.weight;
  const int at = std::clamp(static_cast<int>(edge.at), 1, length_ - 2);
  for (int place = at - 1; place <= at + 1; ++place) {
    std::uint8_t& widened = widened_[line * length_ + place];
    widened = std::max(widened, static_cast<std::uint8_t>(255 * edge.weight));
  }
}

void Edges::end_line(int line) {
  for (std::size_t index = starts_.back(); index < edges_.size(); ++index) {
    Edge& edge = edges_[index];
    float room = 1;
    for (const int offset : {-10, -7, -4, 4, 7, 10}) room -= 0.15F * near(edge.at + offset, line);
    edge.clarity = edge.weight * room * room;
  }
  starts_.push_back(edges_.size());
}

Edges Edges::strong() const {
  constexpr float least_weight = 0.85F;  // a step of about 32 grey levels
  Edges kept(length_, lines());
  for (int line = 0; line < lines(); ++line) {
    for (const Edge& edge : on(line)) {
      if (edge.weight >= least_weight) kept.add(edge, line);
    }
    kept.end_line(line);
  }
  return kept;
}

}  // namespace lightsout::io::screenshot
