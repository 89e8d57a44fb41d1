// Grids and headings as people see them in a terminal.
#pragma once

#include <string>

#include "cli/console.hpp"
#include "formats/record.hpp"

namespace lightsout::cli {

/// Whether a grid of this shape is small enough to draw.
bool can_draw(std::size_t rows, std::size_t columns);

/// Draws the grid indented, with `.` for 0 and `_` at each cell that is set in `holes`.
void draw_grid(Console& console, const Grid& grid, const Grid& holes = {});

/// The same in the shape of a puzzle, with its holes, and with hexagons in rows that are half a cell apart: presses,
/// with their signs; and a board, in the puzzle's symbols.
void draw_presses(Console& console, const io::Record& record, const Grid& presses);
void draw_board(Console& console, const io::Record& record, const Grid& board);

/// A small board as it was read, with its presses or a witness's weights beside it, so that a misread is seen. A large
/// one is left out.
void draw_board_and_presses(Console& console, const io::Record& record, const Grid* presses);
void draw_board_and_weights(Console& console, const io::Record& record, const Grid& weights);

/// `text` after enough spaces to fill so many columns of a terminal.
std::string right_aligned(const std::string& text, std::size_t width);
std::size_t shown_width(std::string_view text);

/// The puzzle's place, name and size, such as `pack.txt:7 "Level 2" (5x5)`. Safe to print.
std::string heading(const io::Record& record);

}  // namespace lightsout::cli
