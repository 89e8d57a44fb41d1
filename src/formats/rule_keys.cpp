#include "formats/rule_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/given_value.hpp"
#include "formats/json/json_reader.hpp"
#include "formats/symbols.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 3> direction_names = {"up", "down", "both"};
constexpr std::array<std::string_view, 4> wrap_names = {"none", "horizontal", "vertical", "both"};
constexpr std::array<std::string_view, 2> ends_names = {"wrap", "stop"};
constexpr std::array<std::string_view, 4> press_mode_names = {"any", "lit", "alternate", "unlit"};
constexpr std::array<std::string_view, 2> measure_names = {"presses", "buttons"};
constexpr std::array<std::string_view, 9> shape_names = {"plus", "x",   "king",  "knight", "row-col",
                                                         "",     "hex", "lines", ""};

void read_states_key(const GivenValue& value, const RuleSpelling& /*spelling*/, RuleKeys& keys) {
  const auto take = [&](std::int64_t states) {
    if (states < 2 || states > max_dial_states) value.reject(say::takes_states);
    keys.states = std::max(keys.states.value_or(0), static_cast<int>(states));
  };
  if (!value.has_parts()) return take(static_cast<std::int64_t>(whole_number(value.word()).value_or(0)));
  keys.light_states = value.table();
  for (NumberRow& row : *keys.light_states) {
    if (row.whole) row = {{*row.whole}};  // the board cannot be read before this is settled
    for (const std::int32_t states : row.numbers) {
      if (states != no_number) take(states);
    }
  }
  if (!keys.states) value.reject(say::takes_states);
}

void read_symbols_key(const GivenValue& value, const RuleSpelling& /*spelling*/, RuleKeys& keys) {
  const std::vector<std::string>& names = keys.symbols.emplace(value.items());
  if (value.is_array()) {
    for (const JsonValue item : *value.json()) {
      if (!item.is(JsonValue::Kind::string) && !item.integer()) value.reject(say::takes_state_names);
    }
  }
  // A board is written in its symbols, and these could not be shown or read back.
  if (std::any_of(names.begin(), names.end(), [](const std::string& name) { return printable(name) != name; })) {
    value.reject(say::takes_state_names);
  }
  std::set<std::u32string> different;
  for (const std::string& name : names) different.insert(one_word(name));
  if (names.size() < 2 || different.size() < names.size() || different.begin()->empty()) {
    value.reject(say::takes_state_names);
  }
}

void read_goal_key(const GivenValue& value, const RuleSpelling& /*spelling*/, RuleKeys& keys) {
  const std::optional<JsonValue>& json = value.json();
  if (json && !json->is(JsonValue::Kind::string) && !value.is_array()) {
    const std::optional<std::uint64_t> state = json->whole();
    if (!state || *state >= max_dial_states) value.reject(say::takes_goal);
    keys.goal = {Goal::Kind::state, static_cast<int>(*state)};
  } else if (value.word() == "uniform") {
    keys.goal = {Goal::Kind::uniform};
  } else {
    const std::string word(value.has_parts() ? "" : trimmed(value.text()));
    keys.goal = {Goal::Kind::board, 0, value.rows(), word, value.is_option()};
  }
}

Grid read_picture(const GivenValue& value, const RuleSpelling& spelling, const Wording& wanted) {
  SymbolRows rows = value.rows();
  std::vector<Cell> cells;
  try {
    for (std::u32string& row : rows) Lexicon().join(row);
    cells = read_cells(rows, nullptr, {spelling.symbols, 2, false});
  } catch (const Refusal& error) {
    if (value.has_parts()) value.fail(Message(say::in_value_of, value.label(), error.message()));
    value.reject(wanted);
  }
  for (const std::u32string& row : rows) {
    if (row.size() != rows[0].size()) value.reject(say::takes_even_picture);
  }
  if (rows.empty() || rows[0].empty()) value.reject(wanted);
  Grid picture(rows.size(), rows[0].size());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    picture.set(cell / picture.columns(), cell % picture.columns(), cells[cell] == 1 ? 1 : 0);
  }
  return picture;
}

void read_pattern_key(const GivenValue& value, const RuleSpelling& spelling, RuleKeys& keys) {
  const auto name = std::find(shape_names.begin(), shape_names.end(), value.word());
  if (name != shape_names.end() && !name->empty()) {
    keys.pattern = {static_cast<Pattern::Shape>(name - shape_names.begin())};
    return;
  }
  Grid picture = read_picture(value, spelling, say::takes_pattern);
  if (picture.rows() % 2 == 0 || picture.columns() % 2 == 0) value.reject(say::takes_centred_picture);
  keys.pattern = {Pattern::Shape::picture, std::move(picture)};
}

// It is read after the pattern, whose place it takes.
void read_block_key(const GivenValue& value, const RuleSpelling& spelling, RuleKeys& keys) {
  if (keys.pattern) throw Refusal(say::rule_excludes_rule, value.label(), label_of("pattern", value.is_option()));
  const std::string word = value.word();
  const std::size_t cross = word.find('x');
  const std::optional<std::uint64_t> rows = whole_number(std::string_view(word).substr(0, cross));
  const std::optional<std::uint64_t> columns =
      cross == word.npos ? std::nullopt : whole_number(std::string_view(word).substr(cross + 1));
  if (rows && columns && (*rows == 0 || *columns == 0 || *rows > max_lights / *columns)) value.reject(say::takes_block);
  keys.pattern = {Pattern::Shape::block, rows && columns ? Grid::filled(*rows, *columns, 2, 1)
                                                         : read_picture(value, spelling, say::takes_block)};
}

void read_buttons_key(const GivenValue& value, const RuleSpelling& spelling, RuleKeys& keys) {
  const std::uint32_t first = spelling.number_from;
  const Message wanted(say::takes_buttons, first, fmt::format("{},{}", first, first + 2), first + 1);
  Buttons& buttons = keys.buttons.emplace();
  if (value.is_array()) buttons = read_json_lists(*value.json(), value.label());
  for (std::string_view rest = value.is_array() ? "" : trimmed(value.text()); !rest.empty();) {
    std::string_view list = rest.substr(0, rest.find_first_of("/|"));
    rest.remove_prefix(std::min(rest.size(), list.size() + 1));
    buttons.emplace_back();
    for (list = trimmed(list); !list.empty();) {
      const std::string_view item = list.substr(0, list.find_first_of(", "));
      const std::optional<std::uint64_t> light = whole_number(item);
      if (!light || *light > UINT32_MAX) value.reject(wanted);
      buttons.back().push_back(static_cast<std::uint32_t>(*light));
      list = trimmed(list.substr(item.size()));
      if (list.starts_with(',')) list = trimmed(list.substr(1));
    }
  }
  if (buttons.empty() && !value.is_array()) value.reject(wanted);
  for (std::vector<std::uint32_t>& lights : buttons) {
    for (std::uint32_t& light : lights) {
      if (light < first) value.reject(wanted);
      light -= first;
    }
  }
}

template <auto member, const auto& names>
void read_choice_key(const GivenValue& value, const RuleSpelling& /*spelling*/, RuleKeys& keys) {
  keys.*member = value.choose<typename std::remove_reference_t<decltype(keys.*member)>::value_type>(names);
}

template <auto member, auto read>
void read_plain_key(const GivenValue& value, const RuleSpelling& /*spelling*/, RuleKeys& keys) {
  keys.*member = (value.*read)();
}

}  // namespace

const std::array<RuleKey, 15> rule_keys{{
    {"states", read_states_key},
    {"symbols", read_symbols_key},
    {"direction", read_choice_key<&RuleKeys::direction, direction_names>},
    {"goal", read_goal_key},
    {"wrap", read_choice_key<&RuleKeys::wrap, wrap_names>},
    {"pattern", read_pattern_key},
    {"block", read_block_key},
    {"measure", read_choice_key<&RuleKeys::measure, measure_names>},
    {"buttons", read_buttons_key},
    {"steps", read_plain_key<&RuleKeys::steps, &GivenValue::tables>},
    {"locked", read_plain_key<&RuleKeys::locked, &GivenValue::table>},
    {"costs", read_plain_key<&RuleKeys::costs, &GivenValue::table>},
    {"ends", read_choice_key<&RuleKeys::ends, ends_names>},
    {"press", read_choice_key<&RuleKeys::press, press_mode_names>},
    {"preset", read_plain_key<&RuleKeys::preset, &GivenValue::word>},
}};

std::string_view name_of(Direction direction) { return direction_names[static_cast<std::size_t>(direction)]; }
std::string_view name_of(Wrap wrap) { return wrap_names[static_cast<std::size_t>(wrap)]; }
std::string_view name_of(Ends ends) { return ends_names[static_cast<std::size_t>(ends)]; }
std::string_view name_of(Press press) { return press_mode_names[static_cast<std::size_t>(press)]; }
std::string_view name_of(Pattern::Shape shape) { return shape_names[static_cast<std::size_t>(shape)]; }

}  // namespace lightsout::io
