#include "formats/puzzle_options.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "formats/given_value.hpp"
#include "formats/puzzle_builder.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "messages/rule_input.hpp"
#include "messages/screenshots.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 6> format_names = {"text", "json", "flip", "bitmask", "pbm", "graph6"};

void read_size_option(const GivenValue& value, PuzzleOptions& options) {
  const std::string text = value.word();
  const auto side = [&](std::string_view digits, std::uint64_t most) {
    digits = trimmed(digits);
    const bool numeric = !digits.empty() && std::all_of(digits.begin(), digits.end(), is_digit);
    const std::uint64_t number = numeric ? whole_number(digits).value_or(UINT64_MAX) : 0;
    if (number == 0) value.reject(say::takes_size);
    if (number > most) value.reject(say::takes_smaller_size);
    return static_cast<std::size_t>(number);
  };
  const std::string_view whole = text;
  if (const std::size_t dots = whole.find(".."); dots != std::string_view::npos) {
    const std::size_t first = side(whole.substr(0, dots), max_classic_side);
    options.size = {first, first};
    options.last_side = side(whole.substr(dots + 2), max_classic_side);
    if (options.last_side < first) value.reject(say::takes_rising_range);
  } else {
    const std::size_t cross = whole.find('x');
    const std::string_view columns = cross == std::string_view::npos ? whole : whole.substr(cross + 1);
    options.size = {side(whole.substr(0, cross), max_lights), side(columns, max_lights)};
  }
}

void read_crop_option(const GivenValue& value, PuzzleOptions& options) {
  std::vector<double> numbers;
  for (const std::string& text : value.items()) {
    std::string_view item = text;
    const bool negative = item.starts_with('-');  // a box that is drawn by hand may start outside the image
    item.remove_prefix(negative ? 1 : 0);
    const std::optional<double> number = take_decimal(item);
    if (!number || !item.empty()) value.reject(say::takes_crop);
    numbers.push_back(negative ? -*number : *number);
  }
  if (numbers.size() == 8) {
    for (std::size_t corner = 0; corner < 4; ++corner)
      (corner == 0 ? options.corners.emplace() : *options.corners)[corner] = {numbers[2 * corner],
                                                                              numbers[2 * corner + 1]};
    return;
  }
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) value.reject(say::takes_crop);
  options.crop = {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void read_colours_option(const GivenValue& value, PuzzleOptions& options) {
  LookColours& colours = options.colours.emplace();
  std::set<std::string> seen;
  for (std::string word : value.items()) {
    std::transform(word.begin(), word.end(), word.begin(),
                   [](char letter) { return static_cast<char>(lower_case(letter)); });
    const bool is_hole = word.starts_with("hole=");
    word = trimmed(std::string_view(word).substr(is_hole ? 5 : 0));
    const std::optional<LookColour> colour = look_colour(word);
    if (!colour || !seen.insert(word).second || (is_hole && colours.hole)) value.reject(say::takes_colours);
    is_hole ? static_cast<void>(colours.hole = colour) : colours.states.push_back(*colour);
  }
  const int states = static_cast<int>(colours.states.size());
  if (states < 2) value.reject(say::takes_colours);
  const int given =
      options.rules.states.value_or(options.rules.preset ? preset(*options.rules.preset).rules.states : states);
  if (given != states) throw Refusal(say::colours_against_states, states, given);
  options.rules.states = states;
}

NamedSymbols read_symbol_options(const Flags& flags) {
  std::u32string taken;
  const auto read = [&](std::string_view name) {
    const std::optional<std::string> text = flags.value(name);
    if (!text) return std::u32string();
    std::u32string symbols = one_word(*text);
    if (symbols.empty() || printable(*text) != *text)
      throw Refusal(say::value_not_taken, label_of(name, true), say::takes_symbols, quote(*text));
    for (const char32_t symbol : symbols) {
      if (taken.find(symbol) != std::u32string::npos) throw Refusal(say::symbol_named_twice, quote(symbol));
    }
    taken += symbols;
    return symbols;
  };
  return {read("on"), read("off"), read("hole")};
}

}  // namespace

void PuzzleOptions::refuse_given_lights() const {
  if (gives_lights()) throw Refusal(say::fill_without_size, fill ? "fill" : "lit");
}

PuzzleOptions PuzzleOptions::for_model() const {
  return {.size = size,
          .rules = rules,
          .symbols = symbols,
          .number_from = number_from,
          .max_memory = max_memory,
          .decode_image = decode_image,
          .lights_optional = true};
}

// Of the rules, only those stay in the options that say how a board is written.
void PuzzleOptions::take_model(Record read) {
  const Rules& taken = read.puzzle.rules;
  size = {taken.rows, taken.columns};
  rules = {.states = taken.states,
           .preset = taken.pattern == Pattern() && !any_wiring(taken) ? rules.preset : std::nullopt};
  if (!read.symbols.empty()) rules.symbols = read.symbols;
  if (taken.pattern.shape == Pattern::Shape::hex) rules.pattern = taken.pattern;
  model = std::make_shared<const Record>(std::move(read));
}

PuzzleOptions read_puzzle_options(const Flags& flags) {
  PuzzleOptions options;
  options.symbols = read_symbol_options(flags);
  options.number_from = flags.number("number-from", 0, 1);
  for (const RuleKey& key : rule_keys) {
    if (const GivenValue* value = flags.given(key.name)) {
      key.read(value->unbracketed(), {options.symbols, options.number_from.value_or(0)}, options.rules);
    }
  }
  if (const GivenValue* value = flags.given("board")) options.board = *value;
  if (const GivenValue* value = flags.given("lit")) options.lit = value->unbracketed();
  options.fill = flags.value("fill");
  if (const auto text = flags.value("size")) read_size_option({"size", *text}, options);
  if (const auto text = flags.value("format"))
    options.format = GivenValue("format", *text).choose<Format>(format_names);
  if (const GivenValue* value = flags.given("crop")) read_crop_option(value->unbracketed(), options);
  if (const GivenValue* value = flags.given("colours")) read_colours_option(value->unbracketed(), options);
  options.invert = flags.has("invert");
  options.max_memory = read_solver_options(flags, 1).max_memory;

  if ((options.board && options.gives_lights()) || (options.fill && options.lit)) {
    throw Refusal(say::rule_excludes_rule, label_of(options.board ? "board" : "lit", true),
                  label_of(options.fill ? "fill" : "lit", true));
  }
  if (options.format == Format::bitmask && !options.size && !options.rules.preset) {
    throw Refusal(say::option_needs_size, say::bitmask_format);
  }
  const PuzzleBuilder rules_fit_together(options);
  return options;
}

}  // namespace lightsout::io
