#include "model/symmetry.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "model/rules.hpp"
#include "runtime/random.hpp"

namespace lightsout {
namespace {

// (row, column) goes to (a row + b column, c row + d column), and is then shifted back onto the board.
using Motion = std::array<std::int64_t, 4>;

Motion after(const Motion& second, const Motion& first) {
  return {second[0] * first[0] + second[1] * first[2], second[0] * first[1] + second[1] * first[3],
          second[2] * first[0] + second[3] * first[2], second[2] * first[1] + second[3] * first[3]};
}

// One turn, and the mirror that keeps each row.
struct Tiling {
  Motion turn;
  Motion mirror;
};
constexpr Motion no_motion{1, 0, 0, 1};
constexpr Tiling square_tiling{{0, 1, -1, 0}, {1, 0, 0, -1}};
constexpr Tiling hexagon_tiling{{1, 1, -1, 0}, {1, 0, -1, -1}};  // each row lies half a cell right of the one above

class SymmetryFinder {
 public:
  SymmetryFinder(const Rules& rules, const Goal& goal, Watch& watch) : rules_(rules), goal_(goal), pace_(watch) {
    for (std::uint32_t cell = 0; cell < cell_count(rules); ++cell) {
      if (!is_marked(rules.holes, cell)) lights_.push_back(cell);
    }
  }

  std::vector<BoardSymmetry> find(const Tiling& tiling) {
    std::vector<BoardSymmetry> found;
    Motion turn = no_motion;
    do {
      for (const Motion& motion : {turn, after(turn, tiling.mirror)}) {
        if (motion == no_motion) continue;
        std::vector<std::uint32_t> image = image_under(motion);
        pace_.spend(20 * lights_.size());
        if (image.empty()) continue;
        const bool half_turn = motion == Motion{-1, 0, 0, -1};
        using Kind = BoardSymmetry::Kind;
        found.push_back({motion == tiling.mirror ? Kind::left_to_right
                         : half_turn             ? Kind::half_turn
                                                 : Kind::other,
                         std::move(image)});
      }
      turn = after(tiling.turn, turn);
    } while (turn != no_motion);
    keep_those_of_the_buttons(found);
    return found;
  }

 private:
  Offset moved(const Motion& motion, std::uint32_t cell) const {
    const auto row = static_cast<std::int64_t>(cell / rules_.columns);
    const auto column = static_cast<std::int64_t>(cell % rules_.columns);
    return {motion[0] * row + motion[1] * column, motion[2] * row + motion[3] * column};
  }

  Offset corner(const Motion& motion) const {
    Offset least{INT32_MAX, INT32_MAX};
    for (const std::uint32_t light : lights_) {
      const auto [row, column] = moved(motion, light);
      least = {std::min(least.first, row), std::min(least.second, column)};
    }
    return least;
  }

  bool alike(std::uint32_t light, std::uint32_t cell) const {
    const auto wanted = [&](std::uint32_t at) {
      if (is_marked(goal_.ignored, at)) return -1;
      return goal_.kind == Goal::Kind::board ? goal_.board.at(at / rules_.columns, at % rules_.columns) : 0;
    };
    return !is_marked(rules_.holes, cell) && states_of(rules_, light) == states_of(rules_, cell) &&
           wanted(light) == wanted(cell);
  }

  // Empty unless each light goes to one like it.
  std::vector<std::uint32_t> image_under(const Motion& motion) const {
    const Offset from = corner(motion);
    const Offset to = corner(no_motion);
    std::vector<std::uint32_t> image(cell_count(rules_));
    std::iota(image.begin(), image.end(), 0);
    for (const std::uint32_t light : lights_) {
      const auto row = static_cast<std::uint64_t>(moved(motion, light).first - from.first + to.first);
      const auto column = static_cast<std::uint64_t>(moved(motion, light).second - from.second + to.second);
      if (row >= rules_.rows || column >= rules_.columns) return {};
      image[light] = static_cast<std::uint32_t>(row * rules_.columns + column);
      if (!alike(light, image[light])) return {};
    }
    return image;
  }

  // A symmetry must leave the set of buttons as it was. Holding that set would take far more memory than the board, so
  // each button is digested to 128 bits, and the digests are added up, which makes their order not matter.
  using Sum = std::array<std::uint64_t, 2>;

  template <class Image>
  void add_button(Sum& sum, std::size_t button, const std::vector<Step>& steps, const Image& image_of) const {
    Sum own{cost_of(rules_, button), 0};
    if (rules_.press != Press::any) own[1] = image_of(button) + 1;  // its own cell says when it may be pressed
    for (const Step& step : steps) {
      const std::uint64_t fact = std::uint64_t{image_of(step.light)} << 32 | static_cast<std::uint32_t>(step.amount);
      own = {own[0] + mix(fact), own[1] + mix(~fact)};
    }
    sum = {sum[0] + mix(own[0] ^ mix(own[1])), sum[1] + mix(own[1] + mix(~own[0]))};
  }

  void keep_those_of_the_buttons(std::vector<BoardSymmetry>& candidates) {
    Sum unmoved{};
    std::vector<Sum> moved(candidates.size());
    for (std::size_t button = 0; button < press_cells(rules_) && !candidates.empty(); ++button) {
      if (!can_press(rules_, button)) continue;
      std::vector<Step> steps = steps_of(rules_, button);
      for (Step& step : steps)
        step.amount += step.amount < 0 && rules_.ends == Ends::wrap ? states_of(rules_, step.light) : 0;
      add_button(unmoved, button, steps, [](std::size_t cell) { return cell; });
      for (std::size_t index = 0; index < candidates.size(); ++index) {
        add_button(moved[index], button, steps, [&](std::size_t cell) { return candidates[index].image[cell]; });
      }
      pace_.spend(100 * (steps.size() + 1));
    }
    std::vector<BoardSymmetry> kept;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      if (moved[index] == unmoved) kept.push_back(std::move(candidates[index]));
    }
    candidates = std::move(kept);
  }

  const Rules& rules_;
  const Goal& goal_;
  Pace pace_;
  std::vector<std::uint32_t> lights_;
};

}  // namespace

std::vector<BoardSymmetry> symmetries_of(const Rules& rules, const Goal& goal, Watch& watch) {
  SymmetryFinder finder(rules, goal, watch);
  std::vector<BoardSymmetry> of_squares = finder.find(square_tiling);
  std::vector<BoardSymmetry> of_hexagons = finder.find(hexagon_tiling);
  const bool drawn_as_hexagons = rules.pattern.shape == Pattern::Shape::hex;
  return of_hexagons.size() + (drawn_as_hexagons ? 1 : 0) > of_squares.size() ? std::move(of_hexagons)
                                                                              : std::move(of_squares);
}

}  // namespace lightsout
