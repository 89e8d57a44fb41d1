// Large boards under lines or a block, in the memory of the board. Their presses are forced, so no wiring is needed.
//
// Take the places of a block in reading order. Its first cell is moved by no later place, so that cell says how often
// to press this one. With lines, leave the first column's button alone: the first column then says how often to press
// each row, and the first row each column. Whatever is left over cannot be mended.
#pragma once

#include "reduce/reduction.hpp"

namespace lightsout {

bool suits_tiles(const Rules& rules, const Grid& ignored);
std::unique_ptr<Reduction> reduce_tiles(const Rules& rules);

}  // namespace lightsout
