#include "formats/json/json_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/doubts.hpp"
#include "formats/puzzle_options.hpp"
#include "io/words.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

namespace {

void write_string(Sink& sink, std::string_view text) {
  sink << '"';
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    sink << text << '"';
    return;
  }
  std::string escaped;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t code = next_character(text, position);
    if (is_control(code)) {
      escaped += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) escaped += "0123456789abcdef"[code >> shift & 15];
      continue;
    }
    if (code == '"' || code == '\\') escaped += '\\';
    append_utf8(escaped, code);
  }
  sink << escaped << '"';
}

template <class Items, class Write>
void write_list(Sink& sink, const Items& items, Write&& write) {
  sink << '[';
  bool first = true;
  for (const auto& item : items) {
    if (!std::exchange(first, false)) sink << ',';
    write(item);
  }
  sink << ']';
}

// Calls `write(row, column)` for each cell.
template <class Write>
void write_table(Sink& sink, Size size, bool flat, Write&& write) {
  sink << '[';
  for (std::size_t row = 0; row < size.rows; ++row) {
    if (row != 0) sink << ',';
    if (!flat) sink << '[';
    for (std::size_t column = 0; column < size.columns; ++column) {
      if (column != 0) sink << ',';
      write(row, column);
    }
    if (!flat) sink << ']';
  }
  sink << ']';
}

void write_cell(Sink& sink, int number) {
  if (number >= 0 && number < 10) {
    sink << static_cast<char>('0' + number);
  } else {
    sink << number;
  }
}

// Cells that are set in either mask are null.
void write_grid(Sink& sink, const Grid& grid, bool flat, const Grid& holes, const Grid& ignored = {}) {
  write_table(sink, {grid.rows(), grid.columns()}, flat, [&](std::size_t row, std::size_t column) {
    if ((!holes.empty() && holes.at(row, column) != 0) || (!ignored.empty() && ignored.at(row, column) != 0)) {
      sink << "null";
    } else {
      write_cell(sink, grid.at(row, column));
    }
  });
}

void write_presses(Sink& sink, const Record& record, const Grid& presses) {
  write_table(
      sink, {presses.rows(), presses.columns()}, flat_presses(record), [&](std::size_t row, std::size_t column) {
        write_cell(sink, signed_presses(record.puzzle.rules.direction, presses.states(), presses.at(row, column)));
      });
}

template <class Number>
void write_numbers(Sink& sink, const std::vector<Number>& numbers, Size size, bool flat) {
  write_table(sink, size, flat,
              [&](std::size_t row, std::size_t column) { sink << numbers[row * size.columns + column]; });
}

void write_rules(JsonObject& object, const Record& record) {
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = record.puzzle.rules;  // the size and the holes are in the board
  const auto [press_rows, press_columns] = press_shape(record.puzzle.rules);
  if (!light_states.empty()) {
    write_numbers(object.key("states"), light_states, {rows, columns}, record.flat);
  } else if (states != 2) {
    object.number("states", states);
  }
  if (!record.symbols.empty()) object.texts("symbols", record.symbols);
  if (direction != Direction::up) object.text("direction", name_of(direction));
  if (!record.nodes.empty()) object.texts("nodes", record.nodes);
  if (buttons && looks_like_matrix(*buttons, rows * columns, states)) {  // as lists, they would be in doubt
    Sink& sink = object.key("steps");
    write_list(sink, *buttons, [&](const std::vector<std::uint32_t>& lights) {
      std::vector<std::int64_t> amounts(lights.size());
      for (const std::uint32_t light : lights) ++amounts[light];
      write_numbers(sink, amounts, {1, lights.size()}, true);
    });
  } else if (buttons) {
    Sink& sink = object.key("buttons");
    write_list(sink, *buttons,
               [&](const auto& lights) { write_list(sink, lights, [&](std::uint32_t light) { sink << light; }); });
  } else if (steps) {
    Sink& sink = object.key("steps");
    write_list(sink, *steps, [&, lights = rows * columns](const std::vector<Step>& button) {
      std::vector<std::int64_t> amounts(lights);
      for (const Step& step : button) amounts[step.light] += step.amount;
      write_numbers(sink, amounts, {1, lights}, true);
    });
  } else {
    if (wrap != Wrap::none) object.text("wrap", name_of(wrap));
    if (pattern.shape == Pattern::Shape::picture) {
      object.grid("pattern", pattern.picture, false);
    } else if (pattern.shape == Pattern::Shape::block) {
      object.grid("block", pattern.picture, false);
    } else if (pattern.shape != Pattern::Shape::plus) {
      object.text("pattern", name_of(pattern.shape));
    }
  }
  if (!locked.empty()) object.grid("locked", locked, flat_presses(record));
  if (!costs.empty()) write_numbers(object.key("costs"), costs, {press_rows, press_columns}, flat_presses(record));
  if (ends != Ends::wrap) object.text("ends", name_of(ends));
  if (press != Press::any) object.text("press", name_of(press));
  if (measure != Measure::presses) object.text("measure", "buttons");
}

void write_solution(JsonObject& object, const Record& record, const Result& result, bool with_presses) {
  object.number("count", result.count);
  if (result.cost) object.number("cost", *result.cost);
  object.number("lower_bound", result.lower_bound);
  if (result.wrong) object.number("wrong", *result.wrong);
  if (result.wrong) object.number("wrong_lower_bound", result.wrong_lower_bound);
  if (with_presses && result.sequence) {
    Sink& sink = object.key("sequence");
    write_list(sink, *result.sequence,
               [&](const Move& move) { sink << '[' << move.button << ',' << move.times << ']'; });
  } else if (with_presses) {
    write_presses(object.key("presses"), record, result.presses);
  }
  if (result.goal) object.number("goal", *result.goal);
}

void write_failure(JsonObject& object, const Message& message, Voice voice) {
  object.text("status", "error");
  object.text("error", shown(message, voice));
  object.text("code", message.code());
  std::vector<std::string> arguments;
  for (const Message::Argument& argument : message.cause().arguments()) {
    arguments.push_back(argument.inner ? argument.inner->text(voice) : argument.text);
  }
  object.texts("arguments", arguments);
  if (message.cause().readings().empty()) return;
  Sink& sink = object.key("readings");
  write_list(sink, message.cause().readings(), [&](const Reading& reading) {
    JsonObject choice(sink);
    choice.text("meaning", shown(reading.meaning, voice));
    JsonObject options(choice.key("options"));
    if (!reading.option.empty()) options.text(reading.option, reading.value);
    options.close();
    if (!reading.text.empty()) choice.text("text", reading.text);
    choice.close();
  });
}

}  // namespace

Sink& JsonObject::key(std::string_view name) {
  if (!std::exchange(empty_, false)) sink_ << ',';
  return sink_ << '"' << name << "\":";
}

void JsonObject::text(std::string_view name, std::string_view value) { write_string(key(name), value); }

void JsonObject::texts(std::string_view name, std::span<const std::string> values) {
  write_list(key(name), values, [&](const std::string& value) { write_string(sink_, value); });
}

void JsonObject::grid(std::string_view name, const Grid& value, bool flat, const Grid& holes) {
  write_grid(key(name), value, flat, holes);
}

void JsonObject::grids(std::string_view name, std::span<const Grid> values, bool flat) {
  write_list(key(name), values, [&](const Grid& value) { write_grid(sink_, value, flat, {}); });
}

bool flat_presses(const Record& record) {
  const Rules& rules = record.puzzle.rules;
  return record.flat || (!buttons_are_cells(rules) && rules.pattern.shape != Pattern::Shape::block);
}

std::string_view name_of(Status status) {
  constexpr std::string_view names[] = {"optimal", "feasible", "unsolvable", "unknown"};
  return names[static_cast<std::size_t>(status)];
}

std::string_view name_of(StoppedBy cause) {
  constexpr std::string_view names[] = {"time", "memory", "signal"};
  return names[static_cast<std::size_t>(cause)];
}

void write_common_keys(JsonObject& object, const Record& record, Voice voice) {
  object.number("index", record.index);
  if (!record.file.empty()) object.text("file", record.file);
  if (record.line != 0) object.number("line", record.line);
  if (!record.name.empty()) object.text("name", record.name);
  if (record.failed()) {
    write_failure(object, *record.failure, voice);
  } else if (!record.flat) {
    object.number("rows", record.puzzle.rules.rows);
    object.number("columns", record.puzzle.rules.columns);
  }
  if (!record.failed() && !record.nodes.empty()) object.texts("nodes", record.nodes);
}

void write_error_json(Sink& sink, const Record& record, Voice voice) {
  JsonObject object(sink);
  write_common_keys(object, record, voice);
  object.close();
}

void write_error_json(Sink& sink, const Message& message, Voice voice) {
  JsonObject object(sink);
  write_failure(object, message, voice);
  object.close();
}

void write_result_json(Sink& sink, const Record& record, const Result& result, const ResultParts& parts, Voice voice) {
  JsonObject object(sink);
  write_common_keys(object, record, voice);
  object.text("status", name_of(result.status));
  if (result.status == Status::optimal || result.status == Status::feasible) {
    write_solution(object, record, result, parts.presses);
  }
  if (result.status == Status::unsolvable && result.reason.empty()) {
    object.grids("witnesses", result.witnesses, record.flat);
  }
  if (result.modulus) object.number("modulus", *result.modulus);
  if (!result.reason.empty()) object.text("reason", result.reason);
  if (result.nullity) object.number("nullity", *result.nullity);
  if (!result.solutions.empty()) object.text("solutions", result.solutions);
  if (!result.fewest_solutions.empty()) object.text("fewest_solutions", result.fewest_solutions);
  if (!result.fewest_solutions.empty() || !result.listed.empty()) {
    write_list(object.key("listed"), result.listed, [&](const Grid& presses) { write_presses(sink, record, presses); });
  }
  if (!result.method.empty()) object.text("method", result.method);
  if (result.stopped_by) object.text("stopped_by", name_of(*result.stopped_by));
  if (!parts.working.empty()) object.text("working", parts.working);
  object.close();
}

void write_solution_json(Sink& sink, const Record& record, const Result& result) {
  JsonObject object(sink);
  write_solution(object, record, result, true);
  object.close();
}

void write_puzzle_json(Sink& sink, const Record& record) {
  const auto& [rules, board, goal] = record.puzzle;
  JsonObject object(sink);
  if (!record.name.empty()) object.text("name", record.name);
  object.grid(record.flat ? "lights" : "board", board, record.flat, rules.holes);
  write_rules(object, record);
  if (goal.kind == Goal::Kind::board) {
    write_grid(object.key("goal"), goal.board, record.flat, rules.holes, goal.ignored);
  } else if (goal.kind == Goal::Kind::uniform) {
    object.text("goal", "uniform");
  } else if (goal.state == 1) {
    object.text("goal", "on");
  } else if (goal.state != 0) {
    object.number("goal", goal.state);
  }
  if (record.par) object.number("par", *record.par);
  if (record.seed) object.number("seed", *record.seed);
  if (const std::optional<Corners>& corners = record.found_at) {
    object.key("x-crop") << fmt::format("[{:.1f}]", fmt::join(crop_numbers(*corners), ","));
  }
  object.close();
}

}  // namespace lightsout::io
