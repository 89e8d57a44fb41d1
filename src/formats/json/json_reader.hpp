// Puzzles as JSON objects, and boards as bare arrays of rows.
#pragma once

#include "formats/cells.hpp"
#include "formats/json/json_cursor.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout::io {

// The arrays that stand for boards, wirings and presses in JSON.

/// Reads rows that are strings or arrays of cells, or one string of joined rows. They still need Lexicon::join(). A
/// plain list of cells gives one row, and returns true. With `listed`, an array of strings is such a list too. With
/// `numbers_are_words`, a number is read as if it were in quotes. Throws LineError.
bool read_json_rows(JsonValue value, SymbolRows& rows, bool listed = false, bool numbers_are_words = false);

/// Reads lists of light numbers. `label` is what a message calls them. Throws LineError.
Buttons read_json_lists(JsonValue value, const Message& label);

}  // namespace lightsout::io
