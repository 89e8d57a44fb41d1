#include "formats/puzzle_builder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "formats/doubts.hpp"
#include "formats/given_value.hpp"
#include "formats/text/text_row.hpp"
#include "formats/typed_goal.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "messages/rule_input.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

namespace {

template <class Value>
void merge_option(std::optional<Value>& key, const std::optional<Value>& option, const char* name) {
  if (key && option && !(*key == *option)) throw Refusal(say::option_contradicts_key, name);
  if (!key) key = option;
}

// The order of a button's lights means nothing.
Buttons sorted_lights(Buttons buttons) {
  for (auto& lights : buttons) std::sort(lights.begin(), lights.end());
  return buttons;
}

// A table that is both a key and an option can be compared only once both are fitted to the board.
template <class Table, class Fit>
auto fit_key_or_option(const std::optional<Table>& key, const std::optional<Table>& option, const char* name, Fit fit) {
  auto fitted = fit(key ? *key : *option);
  if (key && option && !(fit(*option) == fitted)) throw Refusal(say::option_contradicts_key, name);
  return fitted;
}

}  // namespace

PuzzleBuilder::PuzzleBuilder(const PuzzleOptions& options, RuleKeys keys)
    : options_(options), keys_(std::move(keys)), named_(options.symbols) {
  merge_options();
  take_preset_and_wiring();
  take_states_and_symbols();
  rules_.direction = keys_.direction.value_or(rules_.direction);
  rules_.ends = keys_.ends.value_or(rules_.ends);
  rules_.press = keys_.press.value_or(rules_.press);
  rules_.measure = keys_.measure.value_or(rules_.measure);
  const bool preset_goal_board = !keys_.goal && preset_goal_.kind == Goal::Kind::board;
  if (preset_goal_board) preset_goal_.board = with_states(preset_goal_.board, rules_.states);
  if (preset_goal_board || !rules_.holes.empty()) fixed_preset_ = *keys_.preset;
}

PuzzleBuilder PuzzleBuilder::for_presses(const PuzzleOptions& options, const Rules& rules) {
  PuzzleBuilder builder(options, {.states = press_states(rules), .pattern = rules.pattern});
  builder.lexicon_.lone_cell = press_cells(rules) == 1;
  builder.lexicon_.negatives = rules.direction == Direction::both;
  builder.for_presses_ = true;
  return builder;
}

void PuzzleBuilder::merge_options() {
  const RuleKeys& given = options_.rules;
  auto& [states, light_states, symbols, direction, goal, wrap, pattern, buttons, edges, nodes, lit, lit_from, our_own,
         steps, locked, costs, ends, press, measure,
         preset] = keys_;  // the tables are merged by fit_rules()
  const bool any_rule = direction || goal || wrap || pattern || buttons || edges || steps || locked || costs || ends ||
                        press || measure || preset || light_states;
  if (options_.model && any_rule) throw Refusal(say::rules_beside_rules);
  if (options_.model) nodes = options_.model->nodes;
  if (states && given.states && light_states.has_value() != given.light_states.has_value()) {
    throw Refusal(say::option_contradicts_key, "states");
  }
  merge_option(states, given.states, "states");
  merge_option(symbols, given.symbols, "symbols");
  merge_option(direction, given.direction, "direction");
  merge_option(wrap, given.wrap, "wrap");
  merge_option(pattern, given.pattern,
               given.pattern && given.pattern->shape == Pattern::Shape::block ? "block" : "pattern");
  merge_option(measure, given.measure, "measure");
  merge_option(ends, given.ends, "ends");
  merge_option(press, given.press, "press");
  merge_option(preset, given.preset, "preset");
  if (buttons && given.buttons && sorted_lights(*buttons) != sorted_lights(*given.buttons)) {
    throw Refusal(say::option_contradicts_key, "buttons");
  }
  if (!buttons && !edges) buttons = given.buttons;
  if (lit && options_.gives_lights()) {
    throw Refusal(say::rule_excludes_rule, label_of("lit", false), label_of(options_.fill ? "fill" : "lit", true));
  }
  if (!lit) lit_from = options_.number_from.value_or(0);
  (goal ? option_goal_ : goal) = given.goal;

  if (buttons && edges) throw Refusal(say::rule_excludes_rule, label_of("buttons", false), label_of("edges", false));
  if ((steps || given.steps) && (buttons || edges)) {
    throw Refusal(say::rule_excludes_rule, label_of("steps", !steps),
                  label_of(edges ? "edges" : "buttons", buttons && given.buttons));
  }
  if ((buttons || edges || steps || given.steps) && (pattern || wrap)) {
    throw Refusal(
        say::wiring_excludes_rule,
        pattern ? label_of(pattern->shape == Pattern::Shape::block ? "block" : "pattern", given.pattern.has_value())
                : label_of("wrap", given.wrap.has_value()));
  }
}

void PuzzleBuilder::take_preset_and_wiring() {
  if (keys_.preset) {
    Puzzle game = preset(*keys_.preset);
    rules_ = std::move(game.rules);
    preset_goal_ = std::move(game.goal);
    usual_size_ = Size{rules_.rows, rules_.columns};
  }
  if (keys_.buttons || keys_.edges || typed_steps() != nullptr) {
    rules_.buttons = std::move(keys_.buttons);
    rules_.pattern = {};
    rules_.wrap = Wrap::none;
  } else if (keys_.pattern || (keys_.wrap && *keys_.wrap != Wrap::none)) {
    if (rules_.buttons && !keys_.pattern) throw Refusal(say::preset_has_no_wrap, *keys_.preset);
    rules_.buttons.reset();
  } else if (rules_.buttons) {
    fixed_preset_ = *keys_.preset;
  }
  if (keys_.pattern) rules_.pattern = std::move(*keys_.pattern);
  rules_.wrap = keys_.wrap.value_or(rules_.wrap);
}

void PuzzleBuilder::take_states_and_symbols() {
  rules_.states = keys_.states.value_or(rules_.states);
  if (keys_.symbols) {
    if (!named_.on.empty() || !named_.off.empty()) {
      throw Refusal(say::rule_excludes_rule, label_of("symbols", options_.rules.symbols.has_value()),
                    label_of(named_.on.empty() ? "off" : "on", true));
    }
    for (const std::string& name : *keys_.symbols) {
      const std::u32string& symbols = named_.states.emplace_back(one_word(name));
      if (named_.hole.find(symbols) != std::u32string::npos) throw Refusal(say::symbol_named_twice, quote(name));
    }
    rules_.states = static_cast<int>(named_.states.size());
    if (keys_.states && *keys_.states != rules_.states) {
      throw Refusal(say::symbols_against_states, rules_.states, *keys_.states);
    }
  }
  lexicon_ = {rules_.states, named_.states, rules_.states > 10 && has_wiring() && size_of_wiring().cells() == 1};
}

const std::vector<NumberTable>* PuzzleBuilder::typed_steps() const {
  const auto& steps = keys_.steps ? keys_.steps : options_.rules.steps;
  return steps ? &*steps : nullptr;
}

bool PuzzleBuilder::rules_give_shape() const {
  return has_wiring() || options_.size || keys_.light_states || options_.rules.light_states;
}

Size PuzzleBuilder::size_of_wiring() const {
  if (options_.model) return *options_.size;
  if (!keys_.nodes.empty()) return {1, keys_.nodes.size()};
  if (const auto* steps = typed_steps(); steps != nullptr && !steps->empty()) {
    return {steps->front().size(), std::max<std::size_t>(steps->front().front().numbers.size(), 1)};
  }
  std::uint32_t last = 0;
  if (keys_.edges) {
    for (const auto& [from, to] : *keys_.edges) last = std::max({last, from, to});
  } else if (rules_.buttons) {
    for (const auto& lights : *rules_.buttons) {
      for (const std::uint32_t light : lights) last = std::max(last, light);
    }
  }
  if (last >= max_lights) throw Refusal(say::side_past_limit, std::uint64_t{last} + 1);
  return {1, std::size_t{last} + 1};
}

SymbolSurvey PuzzleBuilder::survey() const {
  const Goal::Kind kind = options_.model ? options_.model->puzzle.goal.kind
                          : keys_.goal   ? keys_.goal->kind
                                         : preset_goal_.kind;
  return {named_, states(), kind == Goal::Kind::uniform};
}

BoardRows PuzzleBuilder::start_board(Record& record) const {
  return {record.puzzle.board, record.puzzle.rules.holes, states(), options_.max_memory,
          is_hex() ? &record.hexagon : nullptr};
}

void PuzzleBuilder::check_size(Size size, bool held_in_memory) const {
  if (options_.size && !options_.last_side && size != *options_.size) {
    throw Refusal(options_.model ? say::board_against_rules : say::board_against_size, shape_text(size),
                  shape_text(*options_.size));
  }
  if (options_.model) return;
  if (!fixed_preset_.empty() && size != *usual_size_) {
    throw Refusal(say::preset_fits_one_size, shape_text(size), fixed_preset_, shape_text(*usual_size_));
  }
  const bool listed = keys_.light_states || options_.rules.light_states;
  if (states() > max_states && !listed && rules_.ends == Ends::wrap && !for_presses_) {
    throw Refusal(say::too_many_states, states());
  }
  if (size.cells() <= max_classic_side / 16) return;  // far below every limit
  Rules sized = rules_;
  sized.rows = size.rows;
  sized.columns = size.columns;
  validate(sized);
  if (!held_in_memory) return;
  require_memory(grid_bytes(size.rows, size.columns, states()), options_.max_memory, say::board_being_read);
}

void PuzzleBuilder::add_preset_holes(Record& record) const {
  Grid& holes = record.puzzle.rules.holes;
  if (holes.empty()) holes = rules_.holes;
  for (std::size_t row = 0; row < holes.rows(); ++row) {
    for (std::size_t column = 0; column < holes.columns(); ++column) {
      if (!is_hole(rules_, row, column)) continue;
      if (record.puzzle.board.at(row, column) != 0 && !options_.fill) {
        throw Refusal(say::lit_in_preset_hole, row + 1, column + 1, fixed_preset_);
      }
      holes.set(row, column, 1);
      record.puzzle.board.set(row, column, 0);
    }
  }
}

// A wiring can be far larger than a board, so a record that is used again keeps its copy.
void PuzzleBuilder::follow_model(Record& record) const {
  const Record& model = *options_.model;
  const Rules& rules = model.puzzle.rules;
  const Grid& typed_holes = record.puzzle.rules.holes;
  for (std::size_t cell = 0; cell < cell_count(rules) && !(rules.holes.empty() && typed_holes.empty()); ++cell) {
    const std::size_t row = cell / rules.columns;
    const std::size_t column = cell % rules.columns;
    if (!is_marked(rules.holes, cell) ? is_marked(typed_holes, cell)
                                      : record.puzzle.board.at(row, column) != 0 && !options_.fill) {
      throw Refusal(say::holes_against_rules, row + 1, column + 1);
    }
    if (is_marked(rules.holes, cell)) record.puzzle.board.set(row, column, 0);
  }
  if (record.model != options_.model) {
    record.model = options_.model;
    record.puzzle.rules = rules;
    record.puzzle.goal = model.puzzle.goal;
    record.symbols = model.symbols;
    record.nodes = model.nodes;
    record.number_from = model.number_from;
  }
  if (!rules.holes.empty()) record.puzzle.rules.holes = rules.holes;
  record.flat = model.flat;
  record.hexagon = model.hexagon;
  validate(rules, record.puzzle.board, model.puzzle.goal);
}

void PuzzleBuilder::fit_rules(Record& record) const {
  const RuleKeys& given = options_.rules;
  Rules& rules = record.puzzle.rules;
  auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states, ends,
         press, measure] = rules;
  rows = record.puzzle.board.rows();
  columns = record.puzzle.board.columns();
  states = rules_.states;
  direction = rules_.direction;
  wrap = rules_.wrap;
  pattern = rules_.pattern;
  ends = rules_.ends;
  press = rules_.press;
  measure = rules_.measure;
  if (!rules_.holes.empty()) add_preset_holes(record);
  buttons = rules_.buttons;
  if (keys_.edges) {
    buttons = graph_buttons(rows * columns, *keys_.edges);
    if (given.buttons && sorted_lights(*given.buttons) != sorted_lights(*buttons)) {
      throw Refusal(say::option_contradicts_key, "buttons");
    }
  }
  steps.reset();
  light_states.clear();
  costs.clear();
  if (!locked.empty()) locked = {};
  if (keys_.steps || given.steps) {
    steps = fit_key_or_option(keys_.steps, given.steps, "steps", [&](const auto& tables) {
      return fit_steps(tables, rules, options_.number_from.value_or(0));
    });
  }
  if (keys_.light_states || given.light_states) {
    light_states = fit_key_or_option(keys_.light_states, given.light_states, "states",
                                     [&](const NumberTable& table) { return fit_light_states(table, rules); });
  }
  if (keys_.locked || given.locked) {
    locked = fit_key_or_option(keys_.locked, given.locked, "locked",
                               [&](const NumberTable& table) { return fit_locked(table, rules); });
  }
  if (keys_.costs || given.costs) {
    costs = fit_key_or_option(keys_.costs, given.costs, "costs",
                              [&](const NumberTable& table) { return fit_costs(table, rules); });
  }
}

void PuzzleBuilder::check_buttons(const Record& record) const {
  const Buttons& buttons = *record.puzzle.rules.buttons;
  const std::uint64_t lights = cell_count(record.puzzle.rules);
  if (!keys_.our_own && looks_like_matrix(buttons, lights, states())) throw Refusal(doubt_about_buttons(record));
  // The model finds this fault too, but counts from 0.
  for (std::size_t button = 0; options_.number_from == 1 && options_.rules.buttons && button < buttons.size();
       ++button) {
    for (const std::uint64_t light : buttons[button]) {
      if (light >= lights) throw Refusal(say::light_past_last, button + 1, light + 1, lights);
    }
  }
}

void PuzzleBuilder::finish(Record& record, const Symbols* symbols) const {
  if (for_presses_) return;
  Puzzle& puzzle = record.puzzle;
  check_size({puzzle.board.rows(), puzzle.board.columns()}, false);
  if (options_.model) return follow_model(record);
  fit_rules(record);
  record.number_from = options_.number_from.value_or(0);
  record.nodes = keys_.nodes;
  if (!record.nodes.empty() && record.nodes.size() != cell_count(puzzle.rules)) {
    throw Refusal(say::nodes_against_lights, record.nodes.size(), cell_count(puzzle.rules));
  }
  record.symbols.clear();
  if (keys_.symbols) record.symbols = *keys_.symbols;
  if (keys_.goal) {
    puzzle.goal = fit_goal(*keys_.goal, record, lexicon_, symbols, named_);
  } else {
    puzzle.goal = preset_goal_;
  }
  if (option_goal_ &&
      !same_goal(puzzle.rules, puzzle.goal, fit_goal(*option_goal_, record, lexicon_, symbols, named_))) {
    throw Refusal(say::option_contradicts_key, "goal");
  }
  if (puzzle.rules.buttons) check_buttons(record);
  if (places_buttons(puzzle.rules)) validate(puzzle.rules);
  validate(puzzle.rules, puzzle.board, puzzle.goal);
}

void PuzzleBuilder::finish_plain(Record& record) const {
  if (record.puzzle.board.states() != states()) record.puzzle.board = with_states(record.puzzle.board, states());
  record.puzzle.rules.holes = {};
  finish(record);
}

void PuzzleBuilder::fill(Record& record, Size size) const {
  const std::optional<GivenValue>& lit = keys_.lit ? keys_.lit : options_.lit;
  check_size(size, lit.has_value());
  record.puzzle.board = Grid::filled(size.rows, size.columns, states(), fill_state());
  if (lit) light_cells(*lit, record.puzzle.board);
  finish_plain(record);
}

void PuzzleBuilder::light_cells(const GivenValue& lit, Grid& board) const {
  const Size size{board.rows(), board.columns()};
  std::map<std::string_view, std::size_t> named;
  for (const std::string& name : keys_.nodes) named.emplace(name, named.size());
  // Where some light is called `2`, a 2 can only be taken for that name.
  const bool numbers_are_names =
      std::any_of(named.begin(), named.end(), [](const auto& node) { return whole_number(node.first).has_value(); });
  const auto place_below = [&](const std::string& word, std::uint64_t end, const std::string& cell) {
    const std::optional<std::uint64_t> number = whole_number(word);
    if (!number) lit.reject(say::takes_lit);
    if (*number - keys_.lit_from >= end) lit.fail(Message(say::lit_off_board, cell, shape_text(size), keys_.lit_from));
    return *number - keys_.lit_from;
  };
  const auto light = [&](const std::string& word) {
    const auto node = named.find(word);
    if (node == named.end() && !named.empty() && (numbers_are_names || !whole_number(word))) {
      lit.fail(Message(say::unknown_node, quote(word)));
    }
    const std::uint64_t cell = node != named.end() ? node->second : place_below(word, size.cells(), word);
    board.set(cell / size.columns, cell % size.columns, 1);
  };
  if (!lit.is_array()) {
    for (const std::string& item : lit.items()) {
      for (const std::string_view word : split(item, named.empty() ? " " : "")) {
        if (!word.empty()) light(std::string(word));
      }
    }
    return;
  }
  for (const JsonValue item : *lit.json()) {
    if (item.is(JsonValue::Kind::array) && item.size() == 2) {
      board.set(place_below(item.begin().spelling(), size.rows, item.spelling()),
                place_below(item.begin().end().spelling(), size.columns, item.spelling()), 1);
    } else {
      light(item.spelling());
    }
  }
}

void PuzzleBuilder::finish_graph(Record& record, std::size_t vertices) const {
  if (!options_.gives_lights() && !keys_.lit && !options_.lights_optional) throw Refusal(say::graph_without_lights);
  record.flat = true;
  fill(record, {1, vertices});
}

int PuzzleBuilder::fill_state() const {
  if (!options_.fill) return 0;
  const std::optional<int> state = state_named(*options_.fill, lexicon_);
  if (!state) throw Refusal(say::value_not_taken, label_of("fill", true), say::takes_fill, quote(*options_.fill));
  if (*state >= states()) throw Refusal(say::fill_too_high, *state, states());
  return *state;
}

}  // namespace lightsout::io
