#include "reduce/general.hpp"

#include <numeric>

#include "reduce/chased_wiring.hpp"
#include "reduce/reduction.hpp"
#include "runtime/expect.hpp"
#include "runtime/lazy.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

// Lights that buttons link, by union-find. That reads the wiring in order; a search outwards from one light would miss
// the cache at each step on a large board.
class LinkedLights {
 public:
  LinkedLights(const Wiring& wiring, Pace& pace)
      : parent_(large_vector<std::uint32_t>(wiring.lights.size())),
        members_(large_vector<std::uint32_t>(wiring.lights.size(), 1)) {
    std::iota(parent_.begin(), parent_.end(), 0);
    for (std::size_t button = 0; button < wiring.buttons.size(); ++button) {
      const std::span<const Link> lights = wiring.buttons.of(button);
      if (lights.empty()) continue;
      std::uint32_t joined = root(lights[0].index);
      for (const Link light : lights.subspan(1)) joined = unite(joined, root(light.index));
      ++members_[joined];
      pace.spend(16 * lights.size());
    }
  }

  /// The one light that stands for all that are linked to this one.
  std::uint32_t root(std::uint32_t light) {
    while (parent_[light] != light) light = parent_[light] = parent_[parent_[light]];
    return light;
  }
  /// Lights and buttons.
  std::uint32_t members(std::uint32_t of_root) const { return members_[of_root]; }

 private:
  std::uint32_t unite(std::uint32_t larger, std::uint32_t smaller) {
    if (larger == smaller) return larger;
    if (members_[larger] < members_[smaller]) std::swap(larger, smaller);
    parent_[smaller] = larger;
    members_[larger] += members_[smaller];
    return larger;
  }

  std::vector<std::uint32_t> parent_;
  std::vector<std::uint32_t> members_;
};

}  // namespace

Partition partition(const Wiring& wiring, std::span<const std::uint32_t> sweep, Pace& pace) {
  constexpr std::uint32_t no_part = UINT32_MAX;
  constexpr std::size_t worth_a_part = 256;  // lights and buttons; below that a part costs more to set up than to solve
  Partition result{large_vector(wiring.lights.size(), no_part), large_vector(wiring.buttons.size(), no_part)};
  std::size_t in_last_part = 0;
  const auto part_for = [&](std::size_t members) {
    if (in_last_part >= worth_a_part) {
      ++result.parts;
      in_last_part = 0;
    }
    in_last_part += members;
    return result.parts - 1;
  };
  LinkedLights linked(wiring, pace);
  for (const std::uint32_t light : sweep) {
    if (!wiring.lights.present[light]) continue;
    const std::uint32_t root = linked.root(light);
    if (result.of_light[root] == no_part) result.of_light[root] = part_for(linked.members(root));
    result.of_light[light] = result.of_light[root];
    pace.spend(16);
  }
  for (std::size_t button = 0; button < wiring.buttons.size(); ++button) {
    if (!wiring.buttons.present[button]) continue;
    const std::span<const Link> lights = wiring.buttons.of(button);
    result.of_button[button] = lights.empty() ? part_for(1) : result.of_light[lights[0].index];
  }
  return result;
}

namespace {

Layout general_layout(const Rules& rules, const Grid& ignored) {
  const auto [rows, columns] = press_shape(rules);
  Layout layout = grid_layout(rows, columns);
  if (wraps_columns(rules)) {
    layout.shifts.emplace_back([width = rules.columns](std::uint32_t button) {
      return static_cast<std::uint32_t>(button - button % width + (button + 1) % width);
    });
  }
  if (wraps_rows(rules)) {
    layout.shifts.emplace_back([width = rules.columns, cells = cell_count(rules)](std::uint32_t button) {
      return static_cast<std::uint32_t>((button + width) % cells);
    });
  }
  layout.lights_of = [&rules, &ignored](std::uint32_t button) {
    std::vector<std::uint32_t> lights;
    if (rules.pattern.shape == Pattern::Shape::row_col) {
      // The hidden lights of its row and its column.
      lights.push_back(button / rules.columns);
      lights.push_back(rules.rows + button % rules.columns);
      return lights;
    }
    for (const Step& step : steps_of(rules, button)) {
      if (!is_marked(ignored, step.light)) lights.push_back(step.light);
    }
    return lights;
  };
  return layout;
}

class PartSpace final : public SolutionSpace {
 public:
  PartSpace(const Rules& rules, const ChasedPart& part, const Layout& layout, Grid solution)
      : rules_(rules), part_(part), layout_(layout), solution_(std::move(solution)) {}

  int states() const override { return solution_.states(); }
  std::uint64_t buttons() const override { return solution_.columns(); }
  std::size_t dimension() const override { return part_.quiet_orders().size(); }
  Coset hold(std::size_t patterns, Watch& watch) const override {
    return {.patterns = part_.quiet_patterns(0, patterns, watch),
            .solution = solution_,
            .buttons = {part_.buttons().begin(), part_.buttons().end()},
            .layout = &layout_,
            .objective = objective_of(rules_, part_.buttons())};
  }
  void move_to(const Grid& solution) override { solution_ = solution; }

  void write(Grid& presses) const { scatter(presses, 0, part_, solution_, 0); }

 private:
  const Rules& rules_;
  const ChasedPart& part_;
  const Layout& layout_;
  Grid solution_;
};

class GeneralSolutions final : public Solutions {
 public:
  GeneralSolutions(const Rules& rules, std::vector<PartSpace> spaces, std::uint64_t lower_bound)
      : rules_(rules), spaces_(std::move(spaces)), lower_bound_(lower_bound) {}

  std::vector<SolutionSpace*> parts() override {
    std::vector<SolutionSpace*> parts;
    parts.reserve(spaces_.size());
    for (PartSpace& space : spaces_) parts.push_back(&space);
    return parts;
  }
  std::uint64_t lower_bound() const override { return lower_bound_; }
  void write(const RowSink& sink, Watch& /*watch*/) const override {
    const auto [rows, columns] = press_shape(rules_);
    Grid presses(1, rows * columns, press_states(rules_));
    for (const PartSpace& space : spaces_) space.write(presses);
    write_rows(reshaped(presses, rows, columns), sink);
  }

 private:
  const Rules& rules_;
  std::vector<PartSpace> spaces_;
  std::uint64_t lower_bound_;
};

class GeneralReduction final : public Reduction {
 public:
  GeneralReduction(const Rules& rules, Grid ignored, Watch& watch)
      : rules_(rules),
        ignored_(std::move(ignored)),
        chased_(chase_rules(rules, ignored_, false, watch)),
        layout_(general_layout(rules, ignored_)) {
    for (const ChasedPart& part : chased_.parts) {
      orders_.insert(orders_.end(), part.quiet_orders().begin(), part.quiet_orders().end());
    }
  }

  double bytes() const override {
    const ChasedWiring* other = exchanged_.peek();
    return sizeof *this + chased_.bytes + (other != nullptr ? other->bytes : 0);
  }
  const std::vector<int>& quiet_orders() const override { return orders_; }

  Grid quiet_patterns(Watch& watch) const override { return all_quiet_patterns(chased_, press_cells(rules_), watch); }

  Grid invariants(Watch& watch) const override {
    return unscaled(all_quiet_patterns(exchanged(watch), cell_count(rules_), watch));
  }

  // The steps by which all lights can move together are a subgroup: the multiples of a divisor of K.
  int uniform_step(Watch& watch) const override {
    expect(rules_.light_states.empty(), "one number of states");
    const auto filled = [&](int state) { return Grid::filled(rules_.rows, rules_.columns, rules_.states, state); };
    int step = 1;
    while (step < rules_.states && (rules_.states % step != 0 || !solutions(filled(0), filled(step), watch))) ++step;
    return step;
  }

  std::unique_ptr<Solutions> solutions(const Grid& board, const Grid& goal, Watch& watch) const override {
    const std::vector<std::uint8_t> wanted = changes(board, goal);
    std::vector<PartSpace> spaces;
    for (const ChasedPart& part : chased_.parts) {
      if (!spaces.empty()) watch.check();
      std::optional<Grid> solution = part.solve(wanted, watch);
      if (!solution) return nullptr;
      spaces.emplace_back(rules_, part, layout_, std::move(*solution));
    }
    return std::make_unique<GeneralSolutions>(rules_, std::move(spaces), least_cost(wanted));
  }

  void write_witness(const Grid& board, const Grid& goal, bool light, const RowSink& sink,
                     Watch& watch) const override {
    const std::vector<std::uint8_t> wanted = changes(board, goal);
    const int states = chased_.states;
    for (const ChasedPart& part : exchanged(watch).parts) {
      Grid change(1, part.buttons().size(), states);
      for (std::size_t i = 0; i < change.columns(); ++i) change.set(0, i, wanted[part.buttons()[i]]);
      const std::optional<std::size_t> telling = part.first_pattern_meeting(change, watch);
      if (!telling) continue;
      // A light witness is sought among as many invariants around that one as fit 64 MB.
      const double room = light ? std::min(64e6, static_cast<double>(watch.memory()) / 8) : 0;
      const auto batch = static_cast<std::size_t>(1 + room / (1 + grid_bytes(1, change.columns(), states)));
      const std::size_t first = *telling / batch * batch;
      Grid sums = part.quiet_patterns(first, std::min(batch, part.quiet_orders().size() - first), watch);
      Grid weights(1, cell_count(rules_), states);
      scatter(weights, 0, part, light ? light_witness(std::move(sums), change, watch).value() : sums, 0);
      return write_rows(reshaped(unscaled(std::move(weights)), rules_.rows, rules_.columns), sink);
    }
    expect(false, "a witness for a goal that is out of reach");
  }

 private:
  const ChasedWiring& exchanged(Watch& watch) const {
    return exchanged_.get(watch,
                          [&] { return std::make_unique<ChasedWiring>(chase_rules(rules_, ignored_, true, watch)); });
  }

  // How far each light must move, in the wiring's scale and in the direction of a press.
  std::vector<std::uint8_t> changes(const Grid& board, const Grid& goal) const {
    std::vector<std::uint8_t> wanted(chased_.lights);
    for (std::size_t row = 0, cell = 0; row < rules_.rows; ++row) {
      for (std::size_t column = 0; column < rules_.columns; ++column, ++cell) {
        if (is_hole(rules_, row, column) || (!ignored_.empty() && ignored_.at(row, column) != 0)) continue;
        wanted[cell] = wiring_steps(rules_, chased_.states, cell, goal.at(row, column) - board.at(row, column));
      }
    }
    return wanted;
  }

  // From weights on the wiring's scaled lights, to weights on the states that users see.
  Grid unscaled(Grid weights) const {
    for (std::size_t row = 0; row < weights.rows(); ++row) {
      for (std::size_t light = 0; light < rules_.light_states.size(); ++light) {
        const int scale = chased_.states / rules_.light_states[light];
        weights.set(row, light, weights.at(row, light) * scale % chased_.states);
      }
    }
    return weights;
  }

  // A light is no further from its goal than the steps that the presses give it, whichever way round both are measured.
  std::uint64_t least_cost(std::span<const std::uint8_t> wanted) const {
    const Objective objective = objective_of(rules_, {});
    std::uint64_t steps = 0;
    for (const std::uint8_t change : wanted) steps += objective.presses(change, chased_.states);
    const Bargain& best = chased_.bargain;
    return best.steps == 0 ? 0 : (steps * best.price + best.steps - 1) / best.steps;
  }

  const Rules& rules_;
  Grid ignored_;
  ChasedWiring chased_;
  Lazy<ChasedWiring> exchanged_;
  Layout layout_;
  std::vector<int> orders_;
};

}  // namespace

std::unique_ptr<Reduction> reduce_general(const Rules& rules, Watch& watch, const Grid& ignored) {
  return std::make_unique<GeneralReduction>(rules, ignored, watch);
}

}  // namespace lightsout
