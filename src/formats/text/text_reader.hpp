// Boards as rows of symbols. A faulty board is still read to its end, so that the next one starts in the right place.
#pragma once

#include <cstddef>
#include <string>

#include "formats/record.hpp"
#include "formats/symbols.hpp"
#include "formats/text/row_queue.hpp"

namespace lightsout::io {

// Tells a title from a row or a size line that is mistyped. Taking a row for a title would answer a board that nobody
// gave, while the opposite mistake costs only a message, so every doubt goes against the title. docs/input.md states
// the rules, under "Titles".

/// Whether the line that starts `ahead` in the queue reads as a title.
bool is_title(RowQueue& rows, std::size_t ahead, const Symbols& symbols);

/// Whether the line at the front, which comes straight after a row of `width` cells, is the title of another board and
/// not the last row of this one.
bool is_title_after_row(RowQueue& rows, std::size_t width, const Symbols& symbols);

/// Pops the titles at the front. The last names the record. Throws LineError if no board follows them.
void take_titles(RowQueue& rows, const Symbols& symbols, Record& record);

/// Whether a line that is no row holds a word, so that it was meant as a title or a remark.
bool has_word(std::string_view text);

}  // namespace lightsout::io
