// Presses in the forms that `solve` shows to people, read back for `verify`:
//
//   1 . .                                                   a grid, alone or beside its board
//   Press, in any order (row,column from 1): (1,1), (2,2)   a list, with or without the words before it
//
// and the pictures that --output writes.
#pragma once

#include <optional>

#include "app/verify_runner.hpp"
#include "io/source.hpp"
#include "screenshot/screenshot.hpp"

namespace lightsout::io {

/// Takes the next answer if it is in one of those forms, and adds the lines that it took to `line`. Otherwise it takes
/// nothing. Throws Refusal for a list that names no button of the puzzle.
std::optional<Answer> read_shown_presses(Source& source, std::uint64_t& line, const Record& record);

/// Throws Refusal unless every cell is a square of one of the greys that stand for presses.
Answer presses_in_picture(const DecodedImage& image, const Rules& rules);

}  // namespace lightsout::io
