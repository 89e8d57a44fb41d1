// One board as SVG shapes.
#pragma once

#include <string>
#include <string_view>

#include "formats/record.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::io::svg {

// SVG markup, with the one style that all drawings share. Lengths are in units of which a cell has 44.

/// Markup whose top left corner is at 0, 0, and the room that it takes.
struct Piece {
  std::string markup{};
  double width = 0;
  double height = 0;

  /// `words` may be a user's.
  void text(std::string_view classes, double x, double y, std::string_view words);
  void place(const Piece& part, double x, double y, double scale = 1);
  /// Below all that is there, at the left.
  void append(const Piece& part, double gap = 0) { place(part, 0, height + gap); }
  /// The same for words, broken into lines of at most `room`. After `most_lines` they are cut short.
  void append_words(std::string_view classes, double size, std::string_view words, double room, int most_lines = 1);
};

/// What comes before and after the markup of `content` in a file. `size` is its width and height attributes.
inline constexpr std::string_view closing = "</svg>\n";
std::string opening(const Piece& content, std::string_view title, std::string_view size);

// One puzzle as a picture.

/// The board; the buttons, where they are not its cells; and the goal, where that is a picture. `answer` is null, or
/// holds a solution to mark on them.
Piece figure(const Record& record, const Result* answer, bool with_axes);

/// What one press of this button moves, on a dark board: each light with its step where that is not 1.
Piece effect_figure(const Record& record, std::size_t button);

/// One cell of each kind that figure() draws under these rules, with what it means.
std::vector<Piece> legend(const Record& record, bool with_answers);

/// Whether cells would be too many to draw one by one. Such a figure shows the presses alone, or else the lights.
bool is_large(const Grid& grid);
/// `label` names each value in the legend.
Piece large_figure(const Grid& grid, const std::function<std::string(int)>& label);

/// Sets the cells that a large figure in this file shows. False if it has none, or one that does not fit the grid.
bool read_large_figure(std::string_view file, Grid& grid);

}  // namespace lightsout::io::svg
