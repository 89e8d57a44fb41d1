// Boards, presses and counts as plain text.
#pragma once

#include "formats/cells.hpp"
#include "formats/record.hpp"
#include "io/sink.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::io {

/// A digit, or from 10 a letter.
constexpr char state_symbol(int state) { return static_cast<char>(state < 10 ? '0' + state : 'a' + state - 10); }

/// One line a row, for up to 36 states. Cells that are set in `holes` are `_`.
void write_rows(Sink& sink, const Grid& grid, const Grid& holes = {}, bool spaced = false);

/// The board alone, of two states, in the symbols of --on, --off and --hole, after a size line where its shape would
/// otherwise be in doubt. Put a blank line between boards.
void write_puzzle_text(Sink& sink, const Record& record, const NamedSymbols& named);

/// Whether that text is the same puzzle, when it is read with no option but those that name its symbols.
bool text_holds_rules(const Record& record);

/// The line of `solve --count`: a proven count or cost, `LOW..HIGH`, `unsolvable` or `unknown`.
void write_count_line(Sink& sink, const Result& result);

}  // namespace lightsout::io
