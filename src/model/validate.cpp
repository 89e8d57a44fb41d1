#include <algorithm>

#include "algebra/rows.hpp"
#include "messages/rules.hpp"
#include "model/rules.hpp"

namespace lightsout {
namespace {

// These two go a word at a time: they run on every board, however tiny or huge.
bool padding_is_clear(const Grid& grid, std::size_t bits_in_row) {
  Word last_words = 0;
  for (std::size_t row = stored_rows(grid); row-- > 0;) last_words |= grid.words(row).back();
  return (last_words & ~last_word_mask(bits_in_row)) == 0;
}

bool bytes_are_states(const Grid& grid) {
  constexpr Word ones = 0x0101010101010101;
  Word high = 0;  // adding 128 - states to a byte sets its top bit just if it is too large
  for (std::size_t row = 0; row < stored_rows(grid); ++row) {
    for (const Word word : grid.words(row)) high |= word | (word + static_cast<Word>(128 - grid.states()) * ones);
  }
  return (high & 128 * ones) == 0;
}

void require_state(const Grid& grid, std::size_t row, std::size_t column, int states, const Wording& what) {
  const int state = grid.at(row, column);
  if (state >= 0 && state < states) return;
  throw Refusal(say::grid_cell_out_of_range, what, row + 1, column + 1, state, states - 1);
}

void require_sound_row(const Grid& grid, std::size_t row, const Wording& what) {
  for (std::size_t column = 0; column < grid.columns(); ++column) require_state(grid, row, column, grid.states(), what);
  const std::size_t cell_bits = grid.states() == 2 ? 1 : grid.states() <= 256 ? 8 : 32;
  if ((grid.words(row).back() & ~last_word_mask(cell_bits * grid.columns())) == 0) return;
  throw Refusal(say::grid_padding_set, what, row + 1);
}

void require_sound(const Grid& grid, const Wording& what) {
  const bool bytes = grid.states() > 2 && grid.states() <= 128;
  if (bytes && bytes_are_states(grid) && padding_is_clear(grid, 8 * grid.columns())) return;
  for (std::size_t row = 0; row < grid.rows(); ++row) require_sound_row(grid, row, what);
}

[[noreturn]] void refuse_shape(const Grid& grid, std::size_t rows, std::size_t columns, int states,
                               const Wording& what) {
  if (grid.rows() == rows && grid.columns() == columns) {
    throw Refusal(say::grid_wrong_states, what, grid.states(), states);
  }
  throw Refusal(say::grid_wrong_size, what, grid.rows(), grid.columns(), rows, columns);
}

// A grid has the states of the largest light, so the smaller ones need a check of their own.
void require_light_states(const Rules& rules, const Grid& grid, const Grid& ignored, const Wording& what) {
  for (std::size_t light = 0; light < rules.light_states.size(); ++light) {
    if (is_marked(rules.holes, light) || is_marked(ignored, light)) continue;
    require_state(grid, light / rules.columns, light % rules.columns, rules.light_states[light], what);
  }
}

void require_few_lights(const Rules& rules) {
  if (rules.rows > max_lights / rules.columns) throw Refusal(say::board_lights_past_limit, rules.rows, rules.columns);
}

void validate_size(const Rules& rules) {
  if (rules.rows == 0 || rules.columns == 0) throw Refusal(say::board_without_cells);
  if (!is_classic(rules) || !rules.costs.empty()) require_few_lights(rules);
  if (is_classic(rules) && std::max(rules.rows, rules.columns) > max_classic_side) {
    throw Refusal(say::board_side_past_limit, rules.rows, rules.columns);
  }
  if (any_wiring(rules) && press_cells(rules) > max_lights) throw Refusal(say::wiring_buttons_past_limit);
}

void validate_states(const Rules& rules) {
  const std::vector<int>& each = rules.light_states;
  const int most = each.empty() && rules.ends == Ends::wrap ? max_states : max_dial_states;
  const auto require_range = [most](int states) {
    if (states < 2 || states > most) throw Refusal(say::states_out_of_range, most, states);
  };
  std::for_each(each.begin(), each.end(), require_range);
  require_range(rules.states);
  if (each.empty()) return;
  if (each.size() != cell_count(rules)) throw Refusal(say::light_states_wrong_count, each.size(), cell_count(rules));
  const int largest = *std::max_element(each.begin(), each.end());
  if (rules.states != largest) throw Refusal(say::light_states_wrong_largest, rules.states, largest);
}

void validate_dials(const Rules& rules) {
  const bool few = cell_count(rules) <= max_dials && press_cells(rules) <= max_dials;
  if (rules.states > max_states && (!few || rules.rows != 1)) {
    throw Refusal(say::many_states_past_limit, rules.rows, rules.columns, press_cells(rules));
  }
  if (!few && press_states(rules) > max_states) {
    throw Refusal(say::mixed_states_past_limit, rules.rows, rules.columns, press_cells(rules));
  }
}

void validate_wiring(const Rules& rules) {
  const bool patterned = rules.wrap != Wrap::none || rules.pattern.shape != Pattern::Shape::plus;
  if (rules.steps && (patterned || rules.buttons)) throw Refusal(say::steps_exclude_wiring);
  if (patterned) throw Refusal(say::buttons_exclude_pattern);
  const std::uint64_t lights = cell_count(rules);
  for (std::size_t button = 0; button < press_cells(rules); ++button) {
    const auto require_light = [&](std::uint32_t light) {
      if (light >= lights) throw Refusal(say::button_light_out_of_range, button, light, lights - 1);
    };
    if (rules.buttons) {
      for (const std::uint32_t light : (*rules.buttons)[button]) require_light(light);
    } else {
      for (const Step& step : (*rules.steps)[button]) require_light(step.light);
    }
  }
}

void validate_picture(const Grid& picture) {
  if (picture.rows() % 2 == 0 || picture.columns() % 2 == 0 || picture.states() != 2) {
    throw Refusal(say::picture_needs_odd_sides, picture.rows(), picture.columns());
  }
  require_shape(picture, picture.rows(), picture.columns(), 2, say::picture_grid);
}

void validate_block(const Rules& rules) {
  const Grid& block = rules.pattern.picture;
  require_shape(block, block.rows(), block.columns(), 2, say::picture_grid);
  if (block.sum() == 0) throw Refusal(say::block_is_empty);
  if (block.rows() > rules.rows || block.columns() > rules.columns) {
    throw Refusal(say::block_does_not_fit, block.rows(), block.columns(), rules.rows, rules.columns);
  }
  if (rules.holes.sum() != 0) throw Refusal(say::block_with_holes);
}

void validate_costs(const std::vector<std::uint32_t>& costs, std::uint64_t buttons) {
  if (costs.size() != buttons) throw Refusal(say::costs_wrong_count, costs.size(), buttons);
  for (std::size_t button = 0; button < costs.size(); ++button) {
    if (costs[button] >= 1 && costs[button] <= max_press_cost) continue;
    throw Refusal(say::button_cost_out_of_range, button, costs[button]);
  }
}

}  // namespace

void validate(const Rules& rules) {
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  validate_states(rules);
  if (!holes.empty()) require_shape(holes, rows, columns, 2, say::holes_grid);
  validate_size(rules);
  if (pattern.shape == Pattern::Shape::block) validate_block(rules);
  if (measure == Measure::buttons && !suits_algebra(rules))
    throw Refusal(say::cannot_measure_buttons, rule_beyond_algebra(rules));
  validate_dials(rules);
  if (buttons || steps) validate_wiring(rules);
  if (pattern.shape == Pattern::Shape::picture) validate_picture(pattern.picture);
  if (!locked.empty()) require_shape(locked, press_shape(rules).first, press_shape(rules).second, 2, say::locked_grid);
  if (!costs.empty()) validate_costs(costs, press_cells(rules));
  if (press != Press::any && !buttons_are_cells(rules)) {
    throw Refusal(say::press_mode_needs_cells, press_cells(rules), cell_count(rules));
  }
}

void validate(const Rules& rules, const Grid& board, const Goal& goal) {
  const auto& [kind, state, goal_board, ignored] = goal;
  require_shape(board, rules.rows, rules.columns, rules.states, say::board_grid);
  if (!ignored.empty()) {
    require_shape(ignored, rules.rows, rules.columns, 2, say::ignored_grid);
    if (ignored.sum() != 0) require_few_lights(rules);
  }
  if (kind == Goal::Kind::board) require_shape(goal_board, rules.rows, rules.columns, rules.states, say::goal_grid);
  int states = rules.states;
  if (!rules.light_states.empty()) {
    require_light_states(rules, board, {}, say::board_grid);
    if (kind == Goal::Kind::board) require_light_states(rules, goal_board, ignored, say::goal_grid);
    states = shared_states(rules, goal);
  }
  if (kind == Goal::Kind::state && (state < 0 || state >= states)) {
    throw Refusal(say::goal_state_out_of_range, state, states - 1);
  }
}

void require_shape(const Grid& grid, std::size_t rows, std::size_t columns, int states, const Wording& what) {
  if (grid.rows() != rows || grid.columns() != columns || grid.states() != states) {
    refuse_shape(grid, rows, columns, states, what);
  }
  if (columns != 0 && (states != 2 || !padding_is_clear(grid, columns))) require_sound(grid, what);
}

}  // namespace lightsout
