#include "capi/request.hpp"

#include <algorithm>
#include <utility>

#include "formats/reader.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

#ifdef __EMSCRIPTEN__
#include "capi/wasm.hpp"
#endif

namespace lightsout::capi {
namespace {

io::Flags read_flags(std::string_view options, std::span<const std::string_view> own_flags) {
  io::Flags flags = io::flags_from_json(options);
  flags.reject_unknown(own_flags);
  return flags;
}

// The text is held up to three times over, while it grows and when it is handed to the caller.
void require_room_for_json(double characters, std::uint64_t max_memory) {
  require_memory(3 * characters, memory_limit(max_memory), "the result as JSON");
}

std::string gather_json(std::uint64_t max_memory, const std::function<void(io::Sink&)>& write) {
  std::string json;
  io::Sink sink([&](std::string_view piece) {
    require_room_for_json(static_cast<double>(json.size() + piece.size()), max_memory);
    json += piece;
  });
  write(sink);
  sink.flush();
  return json;
}

io::Reader open_reader(std::optional<std::string_view> input, const io::PuzzleOptions& options) {
  return input ? io::Reader(io::Source::from_text(*input), options) : io::Reader(options);
}

bool read_next(io::Reader& reader, io::Record& record) {
  if (!reader.next(record)) return false;
  if (record.failed()) throw Error(record.error);
  return true;
}

// A bare board is a JSON array too, but of rows, not of objects.
bool is_array_of_objects(std::string_view text) {
  for (const char opening : {'[', '{'}) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with(opening)) return false;
    text.remove_prefix(1);
  }
  return true;
}

}  // namespace

Answer naming_the_line(Answer answer) {
  return [answer = std::move(answer)](io::Sink& sink, io::Record& record) {
    try {
      answer(sink, record);
    } catch (const Error& error) {
      record.fail(error.what());
      throw Error(record.error);
    }
  };
}

Request::Request(std::string_view options, std::span<const std::string_view> own_flags)
    : flags_(read_flags(options, own_flags)),
      puzzle_options_(io::read_puzzle_options(flags_)),
      solver_options_(io::read_solver_options(flags_, 1)) {
  solver_options_.cancel = &stopped_;
#ifdef __EMSCRIPTEN__
  // A larger limit would let through sizes that overflow 32 bits.
  puzzle_options_.max_memory = solver_options_.max_memory = std::min(solver_options_.max_memory, wasm_memory_bytes);
  solver_options_.progress = [this](const Progress& progress) {
    if (report_to_javascript(progress)) stopped_ = true;
  };
#endif
}

std::optional<std::string_view> Request::input_unless_in_options(std::string_view input) const {
  if (!puzzle_options_.give_boards()) return input;
  if (!input.empty()) throw Error("--board and --fill give the board, so no other puzzle can be given with them");
  return std::nullopt;
}

void Request::require_room_for_grid(const Rules& rules) const {
  require_room_for_json(2 * static_cast<double>(cell_count(rules)), solver_options_.max_memory);
}

std::string Request::answer_all(std::optional<std::string_view> input, const Answer& answer) const {
  io::Reader reader = open_reader(input, puzzle_options_);
  return gather_json(solver_options_.max_memory, [&](io::Sink& sink) {
    sink << '[';
    for (io::Record record; read_next(reader, record);) {
      if (record.index > 1) sink << ',';
      answer(sink, record);
    }
    sink << ']';
  });
}

std::string Request::answer_in_kind(std::optional<std::string_view> input, const Answer& answer) const {
  if (input ? is_array_of_objects(*input) : puzzle_options_.last_side.has_value()) return answer_all(input, answer);
  io::Reader reader = open_reader(input, puzzle_options_);
  io::Record record;
  if (!read_next(reader, record)) throw Error("the input holds no puzzle");
  if (io::Record second; read_next(reader, second)) {
    throw Error("the input holds several puzzles: give them as an array of objects, as parse returns them");
  }
  return gather_json(solver_options_.max_memory, [&](io::Sink& sink) { answer(sink, record); });
}

}  // namespace lightsout::capi
