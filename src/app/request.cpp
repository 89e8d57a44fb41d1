#include "app/request.hpp"

#include <algorithm>
#include <utility>

#include "formats/json/json_cursor.hpp"
#include "formats/reader.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"
#include "messages/usage.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

// A JSON object of options, as Flags.

Flags flags_from_json(Verb verb, std::string_view text) {
  Flags flags;
  if (trimmed(text).empty()) return flags;
  const auto document = std::make_shared<JsonDocument>();
  const auto add = [&](std::string_view key, JsonValue value) {
    std::string name(key);
    std::replace(name.begin(), name.end(), '_', '-');
    if (value.is(JsonValue::Kind::null)) return;
    if (!value.is(JsonValue::Kind::array)) return flags.add(name, value.spelling());
    const OptionRow* option = find_option(verb, name);
    if (option != nullptr && option->takes_array()) return flags.add({name, value, document});
    for (const JsonValue item : value) flags.add(name, item.spelling());
  };
  try {
    const JsonValue options = document->parse(text);
    if (options.is(JsonValue::Kind::null)) return flags;
    if (!options.is(JsonValue::Kind::object)) throw Refusal(say::options_not_an_object, quote(options.spelling()));
    options.for_members(add);
  } catch (const Refusal& error) {
    throw Refusal(say::in_the_options, error.message());
  }
  return flags;
}

namespace {

Flags known_flags(Verb verb, Flags flags, bool is_program) {
  for (std::string& name : flags.names()) {
    const OptionRow* option = find_option(verb, name);
    if (option != nullptr && (is_program || !option->program_only())) continue;
    std::replace(name.begin(), name.end(), '-', '_');  // the program's own parser refuses before this
    throw Refusal(say::unknown_option, quote(name));
  }
  return flags;
}

}  // namespace

Request::Request(Verb verb, Flags flags, Front front)
    : verb_(verb),
      flags_(known_flags(verb, std::move(flags), front.is_program)),
      puzzle_options_(read_puzzle_options(flags_)),
      limits_(read_solver_options(flags_, front.is_program ? 0 : 1)) {
  limits_.cancel = front.cancel;
  limits_.progress = std::move(front.progress);
  puzzle_options_.max_memory = limits_.max_memory = std::min(limits_.max_memory, front.most_memory);
  puzzle_options_.decode_image = front.decode_image;
  puzzle_options_.lights_optional = verb == Verb::analyze || verb == Verb::generate;
}

void Request::read_model(std::optional<Source> source) {
  PuzzleOptions options = puzzle_options_.for_model();
  Record model;
  (source ? Reader(std::move(*source), options) : Reader(options)).next(model);
  if (model.failed()) throw Refusal(*model.failure);
  puzzle_options_.take_model(std::move(model));
}

std::uint64_t Request::memory() const { return memory_limit(limits_.max_memory); }

void Request::require_memory(double bytes, const Wording& what) const {
  lightsout::require_memory(bytes, memory(), what);
}

bool Request::reads_input(const std::optional<Message::Argument>& given) const {
  if (puzzle_options_.give_boards()) {
    const char* option = puzzle_options_.board ? "board" : puzzle_options_.lit ? "lit" : "fill";
    if (given) throw Refusal(puzzle_options_.board ? say::board_and_input : say::fill_and_input, *given, option);
    return false;
  }
  // These two are about rules, which need no board.
  if (!given && (verb_ == Verb::generate || (verb_ == Verb::analyze && puzzle_options_.give_size()))) return false;
  if (puzzle_options_.last_side) throw Refusal(say::sizes_need_fill);
  return true;
}

void refuse_unread(const Flags& flags) {
  for (const std::string& name : flags.unread()) throw Refusal(say::option_unused, quote(name));
}

}  // namespace lightsout::io
