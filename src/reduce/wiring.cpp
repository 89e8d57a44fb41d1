#include "reduce/wiring.hpp"

#include <algorithm>

#include "algebra/counting_sort.hpp"
#include "messages/running.hpp"
#include "runtime/expect.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

double most_links(const Rules& rules) {
  double links = 0;
  for (std::size_t button = 0; any_wiring(rules) && button < press_cells(rules); ++button) {
    links += static_cast<double>(rules.buttons ? (*rules.buttons)[button].size() : (*rules.steps)[button].size());
  }
  if (any_wiring(rules)) return links;
  if (rules.pattern.shape == Pattern::Shape::lines) return 2 * static_cast<double>(cell_count(rules));
  const std::uint64_t each = rules.pattern.shape == Pattern::Shape::row_col
                                 ? 5
                                 : std::min<std::uint64_t>(pattern_offsets(rules.pattern).size(), cell_count(rules));
  return static_cast<double>(each * cell_count(rules));
}

void leave_out(std::vector<bool>& present, const Grid& mask) {
  for (std::size_t row = 0; row < mask.rows(); ++row) {
    for (std::size_t column = 0; column < mask.columns(); ++column) {
      if (mask.at(row, column) != 0) present[row * mask.columns() + column] = false;
    }
  }
}

// Appends the buttons' links to a wiring, one button after another.
class ButtonLinker {
 public:
  ButtonLinker(const Rules& rules, std::span<const Offset> offsets, Wiring& wiring)
      : rules_(rules), offsets_(offsets), wiring_(wiring), links_(wiring.buttons.links) {}

  void append(std::uint32_t button) {
    const std::size_t first = links_.size();
    if (wiring_.buttons.present[button]) add_links(button);
    const auto misplaced = [](Link a, Link b) { return a.index >= b.index; };
    if (std::adjacent_find(links_.begin() + first, links_.end(), misplaced) != links_.end()) sort_and_merge(first);
    wiring_.buttons.starts.push_back(links_.size());
  }

 private:
  void add_links(std::uint32_t button) {
    if (rules_.buttons) {
      for (const std::uint32_t light : (*rules_.buttons)[button]) add(light, 1);
    } else if (rules_.steps) {
      for (const Step& step : (*rules_.steps)[button]) add(step.light, step.amount);
    } else if (places_buttons(rules_)) {
      for (const Step& step : steps_of(rules_, button)) add(step.light, 1);
    } else if (rules_.pattern.shape == Pattern::Shape::row_col) {
      add_row_col(button);
    } else {
      add_pattern(button);
    }
  }

  void add(std::size_t light, std::int64_t amount) {
    if (!wiring_.lights.present[light]) return;
    const int states = wiring_.states;
    if (light < rules_.light_states.size()) amount *= states / rules_.light_states[light];
    if (amount != 1) amount = (amount % states + states) % states;
    if (amount != 0) links_.push_back({static_cast<std::uint32_t>(light), static_cast<std::uint32_t>(amount)});
  }

  void add_pattern(std::uint32_t cell) {
    const auto rows = static_cast<std::int64_t>(rules_.rows);
    const auto columns = static_cast<std::uint32_t>(rules_.columns);
    const std::int64_t row = cell / columns;
    const std::int64_t column = cell % columns;
    for (const auto& [down, right] : offsets_) {
      const std::int64_t to_row = landing(row + down, rows, wraps_rows(rules_));
      const std::int64_t to_column = landing(column + right, columns, wraps_columns(rules_));
      if (to_row >= 0 && to_column >= 0) add(to_row * columns + to_column, 1);
    }
  }

  // A cell moves itself by -1 and its two hidden lights by 1; a hidden button moves its line by 1 and its own light by
  // -1.
  void add_row_col(std::uint32_t button) {
    const std::size_t cells = cell_count(rules_);
    add(button, -1);
    if (button < cells) {
      add(cells + button / rules_.columns, 1);
      add(cells + rules_.rows + button % rules_.columns, 1);
    } else if (const std::size_t line = button - cells; line < rules_.rows) {
      for (std::size_t column = 0; column < rules_.columns; ++column) add(line * rules_.columns + column, 1);
    } else {
      for (std::size_t row = 0; row < rules_.rows; ++row) add(row * rules_.columns + line - rules_.rows, 1);
    }
  }

  // A light that is listed twice moves twice, but one that a wrapped pattern covers twice moves once.
  void sort_and_merge(std::size_t first) {
    std::sort(links_.begin() + first, links_.end(), [](Link a, Link b) { return a.index < b.index; });
    std::size_t kept = first;
    for (std::size_t next = first; next < links_.size();) {
      Link sum = links_[next++];
      for (; next < links_.size() && links_[next].index == sum.index; ++next) {
        if (any_wiring(rules_)) sum.factor = (sum.factor + links_[next].factor) % wiring_.states;
      }
      if (sum.factor != 0) links_[kept++] = sum;
    }
    links_.resize(kept);
  }

  const Rules& rules_;
  std::span<const Offset> offsets_;
  Wiring& wiring_;
  std::vector<Link>& links_;
};

}  // namespace

// Both sides, then the chasing plan with its working arrays.
double wiring_bytes(const Rules& rules) {
  return 12 * most_links(rules) + 32 * static_cast<double>(cell_count(rules) + press_cells(rules));
}

int wiring_steps(const Rules& rules, int modulus, std::size_t light, int rise) {
  int steps = rules.direction == Direction::down ? -rise : rise;
  if (!rules.light_states.empty()) steps *= modulus / rules.light_states[light];
  return steps < 0 ? steps + modulus : steps;
}

std::vector<std::uint32_t> breadth_first(const Wiring& wiring, std::span<const std::uint32_t> sweep, Pace& pace) {
  std::vector<std::uint32_t> reached;
  std::vector<bool> unreached = wiring.lights.present;
  std::vector<bool> followed(wiring.buttons.size());
  const auto reach = [&](std::uint32_t light) {
    if (unreached[light]) reached.push_back(light);
    unreached[light] = false;
  };
  std::size_t next = 0;
  for (const std::uint32_t first : sweep) {
    for (reach(first); next < reached.size(); ++next) {
      for (const Link button : wiring.lights.of(reached[next])) {
        if (followed[button.index]) continue;
        followed[button.index] = true;
        for (const Link light : wiring.buttons.of(button.index)) reach(light.index);
        pace.spend(32 * wiring.buttons.of(button.index).size());
      }
    }
  }
  return reached;
}

void link_back(const Side& from, Side& to, Pace& pace) {
  CountingSort sort(to.size());
  for (const Link link : from.links) sort.count(link.index);
  sort.finish_counting();
  to.links = large_vector<Link>(from.links.size());
  for (std::uint32_t index = 0; index < from.size(); ++index) {
    for (const Link link : from.of(index)) to.links[sort.place(link.index)] = {index, link.factor};
    pace.spend(8 * from.of(index).size());
  }
  to.starts = sort.take_starts();
}

Wiring wiring_of(const Rules& rules, const Grid& ignored, Watch& watch) {
  // The direction and the costs are the objective's affair.
  const auto& [rows, columns, states, direction, wrap, pattern, holes, listed, steps, locked, costs, light_states, ends,
               press, measure] = rules;
  expect(ends == Ends::wrap && press == Press::any && press_states(rules) <= max_states,
         "rules that the algebra covers");
  const bool row_col = pattern.shape == Pattern::Shape::row_col;
  const std::vector<Offset> offsets = row_col || any_wiring(rules) ? std::vector<Offset>() : pattern_offsets(pattern);
  const std::size_t cells = cell_count(rules);
  const std::size_t hidden = row_col ? rows + columns : 0;
  const std::size_t buttons = press_cells(rules);
  const double links = most_links(rules);
  require_memory(wiring_bytes(rules), watch.memory(), say::room_for_wiring);
  if (links > 4e9) throw Refusal(say::wiring_links_past_limit);

  Wiring wiring{press_states(rules), {.shown = cells}, {.shown = buttons}};
  wiring.lights.present.assign(cells + hidden, true);
  leave_out(wiring.lights.present, holes);
  wiring.buttons.present = buttons_are_cells(rules) ? wiring.lights.present : std::vector<bool>(buttons, true);
  leave_out(wiring.lights.present, ignored);
  leave_out(wiring.buttons.present, locked);
  reserve_large(wiring.buttons.links, static_cast<std::size_t>(links) + hidden);
  reserve_large(wiring.buttons.starts, buttons + hidden + 1);

  Pace pace(watch);
  ButtonLinker linker(rules, offsets, wiring);
  for (std::uint32_t button = 0; button < buttons + hidden; ++button) {
    linker.append(button);
    pace.spend(16 * (wiring.buttons.of(button).size() + offsets.size() + 1));
  }
  link_back(wiring.buttons, wiring.lights, pace);
  return wiring;
}

}  // namespace lightsout
