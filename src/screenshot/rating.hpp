// The clues that tell a board from any other grid, and the rating that weighs them.
#pragma once

#include "screenshot/looks.hpp"

namespace lightsout::io::screenshot {

// What can be measured about a block of cells that tells a board from anything else. rating.cpp weighs the clues.

/// Each is a share from 0 to 1, a yes or no, or a logarithm.
struct Clues {
  // Size and shape
  double log_cells = 0;
  double log_share_of_canvas = 0;
  double log_oblong_cells = 0;
  double oblong_cells = 0;
  double log_oblong_board = 0;
  double oblong_board = 0;
  double three_lines = 0;  ///< which chance gives most easily
  double off_centre = 0;
  double cut_off = 0;  ///< by the sides of the canvas, in cells

  // Edges
  double log_explained_edges = 0;  ///< for each cell
  double log_share_of_edges = 0;   ///< of all on the canvas
  double missing_edges = 0;
  double extra_edges = 0;
  double halved_cells = 0;    ///< an edge runs through the middle of the typical cell
  double compound_cells = 0;  ///< see Cell::repeats
  double bare_cells = 0;      ///< they explain no edge

  // Colours
  double misfit = 0;
  double ambiguity = 0;
  double worst_ambiguity = 0;
  double log_contrast = 0;    ///< between the two closest looks
  double lopsided_faces = 0;  ///< the looks differ more on one side of a cell than on the other
  double rim_tells = 0;       ///< they differ at the rim and not in the middle
  double one_look = 0;
  double one_look_misfit = 0;  ///< keypads and tables have one look too, but no two keys alike
  double rare_look = 0;        ///< 1 / the cells of the rarest look
  double lone_look = 0;        ///< a look has a single cell

  // The pattern of looks
  double framed = 0;
  double striped = 0;
  double doubled = 0;
  double log_changing_seams = 0;
  double unseen_lines = 0;  ///< between rows or columns: no edge shows anywhere along them

  // The outermost lines of cells, which should be like the rest
  double side_lacks_edges = 0;
  double side_misfit = 0;
  double side_has_words = 0;  ///< all of its cells have edges that the other cells lack, as a row of buttons does
  double blank_sides = 0;     ///< how many are of one look and show no edge, as the page would

  // The lines just outside, which should not
  double edges_go_on = 0;
  double cells_go_on = 0;
  double colours_go_on = 0;
  double page_goes_on = 0;  ///< as colours_go_on, but some cells are bare, so that is to be expected
  double lights_go_on = 0;  ///< a cell there has the colours and the outline of a look
  double looks_go_on = 0;   ///< more than one look is found there
};

/// Without `with_sides`, the last two groups are left at 0: the block is only a sample of a board.
Clues gather_clues(Cells& cells, const Block& block, const Looks& looks, bool with_sides);

// How much a block of cells is like a board: a weighted sum of clues.

struct Rating {
  Layout layout{};
  Looks looks{};
  Clues clues{};
  /// The logarithm of the odds that this is the board, against there being none.
  double score = 0;
};

Rating rate(Cells& cells, const Block& block, int states);

/// A quick guess at whether a grid is right, from a sample of a block that has `cells_in_all`.
double promise(Cells& cells, const Block& sample, int cells_in_all, int states);

}  // namespace lightsout::io::screenshot
