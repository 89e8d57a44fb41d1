#include "formats/typed_tables.hpp"

#include <algorithm>

#include "formats/board_rows.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

[[noreturn]] void reject_number(const Wording& table, const Wording& wanted, std::int32_t number) {
  throw Refusal(say::value_not_taken, table, wanted, quote(number == no_number ? "_" : std::to_string(number)));
}

bool is_button_hole(const Rules& rules, std::size_t button) {
  return buttons_are_cells(rules) && is_marked(rules.holes, button);
}

}  // namespace

std::optional<std::int32_t> signed_number_in(std::u32string_view word) {
  if (word == U"_") return no_number;
  if (word == U".") return 0;
  if (word == U"#" || word == U"x" || word == U"X" || word == U"*") return 1;
  const bool negative = word.starts_with('-') || word.starts_with(U'−');
  const std::optional<Cell> size = number_in(word.substr(negative || word.starts_with('+') ? 1 : 0));
  if (!size || *size > most_typed_number) return std::nullopt;
  return static_cast<std::int32_t>(*size) * (negative ? -1 : 1);
}

std::optional<NumberRow> numbers_in(std::u32string_view row) {
  NumberRow found;
  bool sound = true;
  const auto add = [&](std::u32string_view word) {
    const std::optional<std::int32_t> number = signed_number_in(word);
    sound = sound && number;
    found.numbers.push_back(number.value_or(0));
  };
  if (row.find(word_gap) != std::u32string_view::npos || !signed_number_in(row.substr(0, 1))) {
    for_each_word(row, add);
  } else {
    found.whole = signed_number_in(row);
    for (const char32_t& symbol : row) add({&symbol, 1});
  }
  if (!sound) return std::nullopt;
  return found;
}

Layout::Layout(const Rules& rules, bool of_cells, bool listed)
    : rules_(rules),
      of_cells_(of_cells),
      listed_(listed),
      size_(of_cells ? Size{rules.rows, rules.columns} : Size{press_shape(rules).first, press_shape(rules).second}) {}

Layout Layout::of_presses(const Rules& rules) { return {rules, buttons_are_cells(rules), true}; }

std::optional<std::vector<std::size_t>> Layout::hexagon_starts(std::span<const std::size_t> widths) const {
  if (rules_.pattern.shape != Pattern::Shape::hex || widths.size() != size_.rows) return std::nullopt;
  std::optional<std::vector<std::size_t>> starts = hexagon_indents(widths);
  if (!starts || widths[0] + starts->front() != size_.columns) return std::nullopt;
  for (std::size_t row = 0; row < size_.rows; ++row) {
    std::size_t& start = (*starts)[row];
    for (std::size_t column = 0; column < size_.columns; ++column) {
      if ((column < start || column >= start + widths[row]) && !is_hole(rules_, row, column)) return std::nullopt;
    }
    start += row * size_.columns;
  }
  return starts;
}

std::vector<std::size_t> Layout::row_starts(std::span<const std::size_t> widths, const Message& what) const {
  if (auto starts = hexagon_starts(widths)) return std::move(*starts);
  const Size typed{widths.size(), widths.empty() ? 0 : widths[0]};
  if (std::any_of(widths.begin(), widths.end(), [&](std::size_t width) { return width != typed.columns; })) {
    throw Refusal(say::typed_rows_differ, what);
  }
  const bool is_list = listed_ && (typed.rows == 1 || (typed.columns == 1 && size_.rows == 1));
  if (typed != size_ && (!is_list || typed.cells() != size_.cells())) {
    if (!of_cells_ && size_.rows == 1)
      throw Refusal(say::shape_against_buttons, what, shape_text(typed), size_.columns);
    throw Refusal(say::shape_against_board, what, shape_text(typed), shape_text(size_));
  }
  std::vector<std::size_t> starts(typed.rows);
  for (std::size_t row = 0; row < typed.rows; ++row) starts[row] = row * typed.columns;
  return starts;
}

std::vector<std::int32_t> Layout::spread(const NumberTable& table, const Message& what) const {
  const auto numbers = [&](const NumberRow& row) {
    const bool one_a_row = table.size() == size_.cells();
    return one_a_row && row.whole ? std::span(&*row.whole, 1) : std::span(row.numbers);
  };
  std::vector<std::size_t> widths;
  widths.reserve(table.size());
  for (const NumberRow& row : table) widths.push_back(numbers(row).size());
  const std::vector<std::size_t> starts = row_starts(widths, what);
  std::vector<std::int32_t> cells(size_.cells(), no_number);
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::copy_n(numbers(table[row]).begin(), widths[row], cells.data() + starts[row]);
  }
  return cells;
}

std::vector<int> fit_light_states(const NumberTable& table, const Rules& rules) {
  std::vector<int> states = Layout::of_board(rules).spread(table, Message(say::typed_states));
  for (std::size_t light = 0; light < states.size(); ++light) {
    if (states[light] != no_number) continue;
    if (!is_marked(rules.holes, light)) reject_number(say::typed_states, say::takes_states, no_number);
    states[light] = rules.states;
  }
  return states;
}

Steps fit_steps(const std::vector<NumberTable>& tables, const Rules& rules, int number_from) {
  Steps steps(tables.size());
  for (std::size_t button = 0; button < tables.size(); ++button) {
    const std::vector<std::int32_t> amounts =
        Layout::of_board(rules).spread(tables[button], Message(say::typed_steps, button + number_from));
    for (std::uint32_t light = 0; light < amounts.size(); ++light) {
      if (amounts[light] != 0 && amounts[light] != no_number) steps[button].push_back({light, amounts[light]});
    }
  }
  return steps;
}

Grid fit_locked(const NumberTable& table, const Rules& rules) {
  const Layout layout = Layout::of_presses(rules);
  const std::vector<std::int32_t> marks = layout.spread(table, Message(say::typed_locks));
  Grid locked(layout.size().rows, layout.size().columns);
  for (std::size_t button = 0; button < marks.size(); ++button) {
    if (marks[button] == 0 || is_button_hole(rules, button)) continue;
    if (marks[button] != 1) reject_number(say::typed_locks, say::takes_mask, marks[button]);
    locked.set(button / locked.columns(), button % locked.columns(), 1);
  }
  return locked.sum() == 0 ? Grid() : std::move(locked);  // with nothing locked, a classic board stays classic
}

std::vector<std::uint32_t> fit_costs(const NumberTable& table, const Rules& rules) {
  const std::vector<std::int32_t> typed = Layout::of_presses(rules).spread(table, Message(say::typed_costs));
  std::vector<std::uint32_t> costs(typed.size(), 1);
  for (std::size_t button = 0; button < typed.size(); ++button) {
    if (is_button_hole(rules, button)) continue;
    costs[button] = static_cast<std::uint32_t>(typed[button]);
    if (costs[button] == 0 || costs[button] > max_press_cost) {
      reject_number(say::typed_costs, say::takes_costs, typed[button]);
    }
  }
  return costs;
}

}  // namespace lightsout::io
