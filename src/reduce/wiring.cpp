#include "reduce/wiring.hpp"

#include <algorithm>
#include <numeric>

#include "lightsout/error.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

using Moved = std::vector<std::uint32_t>;

double most_links(const Rules& rules, std::size_t offsets) {
  double links = 0;
  if (rules.buttons) {
    for (const auto& moved : *rules.buttons) links += static_cast<double>(moved.size());
    return links;
  }
  const std::uint64_t each =
      rules.pattern.shape == Pattern::Shape::row_col ? 5 : std::min<std::uint64_t>(offsets, cell_count(rules));
  return static_cast<double>(each * cell_count(rules));
}

// Where a step from `at` lands on a side of this length, or -1.
std::int64_t step(std::int64_t at, std::int64_t by, std::int64_t length, bool wraps) {
  at += by;
  if (at >= 0 && at < length) return at;
  return wraps ? (at % length + length) % length : -1;
}

void add_pattern(Moved& moved, const Rules& rules, std::span<const Offset> offsets, std::uint32_t cell) {
  const auto columns = static_cast<std::uint32_t>(rules.columns);
  for (const auto& [down, right] : offsets) {
    const std::int64_t row = step(cell / columns, down, static_cast<std::int64_t>(rules.rows), wraps_rows(rules));
    const std::int64_t column = step(cell % columns, right, columns, wraps_columns(rules));
    if (row >= 0 && column >= 0) moved.push_back(row * columns + column);
  }
  if (rules.wrap == Wrap::none) return;
  std::sort(moved.begin(), moved.end());
  moved.erase(std::unique(moved.begin(), moved.end()), moved.end());
}

// A cell moves itself by -1 and its two hidden lights by 1; a hidden button moves its line by 1 and its own light by
// -1.
void add_row_col(Moved& moved, const Rules& rules, std::uint32_t button) {
  const std::size_t cells = cell_count(rules);
  moved.assign(rules.states - 1, button);
  if (button < cells) {
    moved.push_back(cells + button / rules.columns);
    moved.push_back(cells + rules.rows + button % rules.columns);
  } else if (const std::size_t line = button - cells; line < rules.rows) {
    for (std::size_t column = 0; column < rules.columns; ++column) moved.push_back(line * rules.columns + column);
  } else {
    for (std::size_t row = 0; row < rules.rows; ++row) moved.push_back(row * rules.columns + line - rules.rows);
  }
}

void append_button(Wiring& wiring, Moved& moved) {
  if (!std::is_sorted(moved.begin(), moved.end())) std::sort(moved.begin(), moved.end());
  for (std::size_t first = 0, end = 0; first < moved.size(); first = end) {
    while (end < moved.size() && moved[end] == moved[first]) ++end;
    const auto factor = static_cast<std::uint32_t>(end - first == 1 ? 1 : (end - first) % wiring.states);
    if (factor != 0 && wiring.lights.present[moved[first]]) wiring.buttons.links.push_back({moved[first], factor});
  }
  wiring.buttons.starts.push_back(wiring.buttons.links.size());
}

void link_back(const Side& from, Side& to, Pace& pace) {
  to.starts.assign(to.size() + 2, 0);
  for (const Link link : from.links) ++to.starts[link.index + 2];
  std::partial_sum(to.starts.begin(), to.starts.end(), to.starts.begin());
  to.links.resize(from.links.size());
  for (std::uint32_t index = 0; index < from.size(); ++index) {
    for (const Link link : from.of(index)) to.links[to.starts[link.index + 1]++] = {index, link.factor};
    pace.spend(8 * from.of(index).size());
  }
  to.starts.pop_back();
}

}  // namespace

Wiring wiring_of(const Rules& rules, Watch& watch) {
  const bool row_col = rules.pattern.shape == Pattern::Shape::row_col;
  const std::vector<Offset> offsets = row_col ? std::vector<Offset>() : pattern_offsets(rules.pattern);
  const std::size_t cells = cell_count(rules);
  const std::size_t hidden = row_col ? rules.rows + rules.columns : 0;
  const std::size_t buttons = rules.buttons ? rules.buttons->size() : cells;
  const double links = most_links(rules, offsets.size());
  // Both sides, then the chasing plan with its working arrays.
  require_memory(12 * links + 32 * static_cast<double>(cells + buttons), watch.memory(), "the wiring of these rules");
  if (links > 4e9) throw Error("these rules are past the limit of 4 billion links between buttons and lights");

  Wiring wiring{rules.states, {.shown = cells}, {.shown = buttons}};
  wiring.lights.present.assign(cells + hidden, true);
  for (std::size_t row = 0; row < rules.holes.rows(); ++row) {
    for (std::size_t column = 0; column < rules.holes.columns(); ++column) {
      if (is_hole(rules, row, column)) wiring.lights.present[row * rules.columns + column] = false;
    }
  }
  wiring.buttons.present = buttons_are_cells(rules) ? wiring.lights.present : std::vector<bool>(buttons, true);
  wiring.buttons.links.reserve(static_cast<std::size_t>(links));
  wiring.buttons.starts.reserve(buttons + hidden + 1);

  Pace pace(watch);
  Moved moved;
  for (std::uint32_t button = 0; button < buttons + hidden; ++button) {
    if (rules.buttons) {
      moved = (*rules.buttons)[button];
    } else if (row_col) {
      add_row_col(moved, rules, button);
    } else {
      add_pattern(moved, rules, offsets, button);
    }
    if (!wiring.buttons.present[button]) moved.clear();
    append_button(wiring, moved);
    pace.spend(16 * (moved.size() + offsets.size() + 1));
    moved.clear();
  }
  link_back(wiring.buttons, wiring.lights, pace);
  return wiring;
}

}  // namespace lightsout
