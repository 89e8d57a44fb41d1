// Input that can be read as more than one puzzle.
//
// A reader first reads its input by the rules. It then asks for the rival readings: other puzzles that a person may
// have meant by the same text. If there is one, nothing is answered. The refusal lists every reading with what to type
// for it, and the page offers them as buttons. To add a kind of doubt, add a function that proposes its rivals.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/puzzle_builder.hpp"
#include "formats/text/text_row.hpp"

namespace lightsout::io {

/// What a text shows of a board besides its cells. A size, in a line or an option, leaves nothing of this in doubt.
struct TypedShape {
  TextRow first_row{};
  /// Of each row, in spaces.
  std::vector<std::size_t> indents{};
  /// The most empty cells after a row.
  std::size_t empty_after = 0;
  /// The title, if no blank line parts it from the rows.
  std::string_view title{};
  /// The lines among and next to the rows that were passed over, as comments or for having no cell.
  std::vector<TextRow> passed_over{};
};

/// Throws LineError if the board of `record`, which was typed with no size, has a rival reading.
void refuse_rivals(const Record& record, const TypedShape& shape, const Symbols& symbols, const PuzzleBuilder& builder);

/// The doubt about a line of so many cells that came with no shape, if there is one.
std::optional<Message> doubt_about_line(std::size_t cells, const PuzzleBuilder& builder);

/// What a title says that its board is.
enum class BoardRole { other, start, maybe_goal, goal };
BoardRole role_in_title(std::string_view title);
/// The doubt about an input of just these two boards, if there is one.
std::optional<Message> doubt_about_pair(const Record& first, BoardRole first_role, const Record& second,
                                        BoardRole second_role);

/// Whether every list is as long as a row of a matrix of effects, and some list repeats a light, as such a row would.
bool looks_like_matrix(const Buttons& buttons, std::uint64_t lights, int states);
Message doubt_about_buttons(const Record& record);

/// Throws Refusal if --on, --off or --hole gives a digit another meaning, for input in which a number is a state.
void refuse_renamed_digits(const NamedSymbols& named);
bool renames_digits(const NamedSymbols& named);

}  // namespace lightsout::io
