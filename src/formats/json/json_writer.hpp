// Puzzles and results as JSON objects, each on one line. The caller ends the line.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/record.hpp"
#include "io/sink.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::io {

/// Writes `{` at once, members as they are given, and `}` on close(). Text is escaped and made valid UTF-8.
class JsonObject {
 public:
  explicit JsonObject(Sink& sink) : sink_(sink) { sink_ << '{'; }

  void text(std::string_view name, std::string_view value);
  void texts(std::string_view name, std::span<const std::string> values);
  void number(std::string_view name, std::uint64_t value) { key(name) << value; }
  void boolean(std::string_view name, bool value) { key(name) << (value ? "true" : "false"); }
  /// Rows of numbers, or one list if `flat`. Cells that are set in `holes` are null.
  void grid(std::string_view name, const Grid& value, bool flat, const Grid& holes = {});
  void grids(std::string_view name, std::span<const Grid> values, bool flat);
  /// Starts a member whose value the caller writes.
  Sink& key(std::string_view name);
  void close() { sink_ << '}'; }

 private:
  Sink& sink_;
  bool empty_ = true;
};

/// Whether presses are a plain list, with one number a button.
bool flat_presses(const Record& record);

std::string_view name_of(Status status);
std::string_view name_of(StoppedBy cause);

/// `index`, and `file`, `line`, `name`, `rows`, `columns` and `nodes` where they apply. For a failed record, also
/// `status`, `error`, `code`, `arguments` and `readings`.
void write_common_keys(JsonObject& object, const Record& record, Voice voice = Voice::flags);

/// A failed record, as a result with the status `error`.
void write_error_json(Sink& sink, const Record& record, Voice voice = Voice::flags);
/// A failure that belongs to no puzzle.
void write_error_json(Sink& sink, const Message& message, Voice voice = Voice::flags);

/// What a result's JSON holds besides the verdict.
struct ResultParts {
  bool presses = true;
  /// For --explain.
  std::string_view working{};
};

void write_result_json(Sink& sink, const Record& record, const Result& result, const ResultParts& parts = {},
                       Voice voice = Voice::flags);

/// The keys of a result that hold its solution, and no user's text.
void write_solution_json(Sink& sink, const Record& record, const Result& result);

/// The puzzle with its name, its par and every rule that is not the default. It reads back as the same puzzle.
void write_puzzle_json(Sink& sink, const Record& record);

}  // namespace lightsout::io
