// What each format's reader is to Reader.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "formats/puzzle_builder.hpp"
#include "formats/record.hpp"
#include "io/source.hpp"
#include "lightsout/error.hpp"

namespace lightsout::io {

/// A fault on a line of its own. Any other Error is put on the record's line.
class LineError : public Refusal {
 public:
  LineError(std::uint64_t at, Message cause) : Refusal(std::move(cause)), line(at) {}
  template <class... Arguments>
  LineError(std::uint64_t at, const Wording& wording, Arguments&&... arguments)
      : Refusal(wording, std::forward<Arguments>(arguments)...), line(at) {}

  std::uint64_t line;
};

class FormatReader {
 public:
  virtual ~FormatReader() = default;

  /// Fills the line, name, par and puzzle of `record`; false at the end. Throws Error for bad input.
  virtual bool next(Record& record) = 0;

  /// What the input calls the last board and, where that is at hand, the next. People title a start and a goal, in the
  /// formats that have no other place for a goal.
  virtual std::string title(const Record& /*last*/) const { return {}; }
  virtual std::string next_title() { return {}; }

  /// Set by next() once it is past the end of the puzzle, so that after an Error the following one can still be read.
  bool past_puzzle = false;
};

/// Looks at the start of the input, and consumes nothing. Throws Error for a kind of file that is not read.
Format detect_format(Source& source);
/// For a format that is text: throws Error if its start holds a zero byte.
void refuse_nul_bytes(Source& source);
/// Whether a list of rows starts at `offset` that is written in a programming language, and is not JSON.
bool starts_literal(Source& source, std::size_t offset);
inline constexpr std::string_view graph6_header = ">>graph6<<";
inline constexpr std::string_view sparse6_header = ">>sparse6<<";

/// The arguments must outlive the reader.
std::unique_ptr<FormatReader> text_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> json_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> flip_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> bitmask_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> pbm_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> graph6_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> literal_reader(Source& source, PuzzleBuilder& builder);
std::unique_ptr<FormatReader> screenshot_reader(Source& source, PuzzleBuilder& builder);
/// For text under a model whose rules are no grid.
std::unique_ptr<FormatReader> board_line_reader(Source& source, PuzzleBuilder& builder);
/// For JSON that starts on this line of its file.
std::unique_ptr<FormatReader> json_reader_at(std::uint64_t first_line, Source& source, const PuzzleBuilder& builder);

/// Fills the puzzle of `record` from an array of rows, or of one row's cells. Throws Refusal.
void read_json_board(JsonValue rows, const PuzzleBuilder& builder, Record& record);
/// Fills the puzzle of `record` from a screenshot. Throws Refusal.
void read_pixels(const Pixels& pixels, const PuzzleBuilder& builder, Record& record);

}  // namespace lightsout::io
