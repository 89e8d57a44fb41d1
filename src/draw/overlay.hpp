// The answer, drawn on the player's own picture.
#pragma once

#include "formats/record.hpp"

namespace lightsout::io {

/// Throws Refusal unless the record came from a picture, and its answer will be presses of its cells.
void require_overlay(const Record& record);

/// The picture with a mark on each cell to press, in its perspective. The mark holds a number unless that is 1.
DecodedImage overlay(const Record& record, const Result& result);

}  // namespace lightsout::io
