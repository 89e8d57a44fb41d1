// What each clue adds to a block's score. scripts/fit-screenshots writes the numbers. To add a clue, list it with 0.
#pragma once

#include "screenshot/rating.hpp"

namespace lightsout::io::screenshot {

struct ClueWeight {
  double Clues::*clue;
  double weight;
};

inline constexpr double base_score = 13.0;
inline constexpr ClueWeight clue_weights[] = {
    {&Clues::log_cells, 1.1},
    {&Clues::log_share_of_canvas, 0.2},
    {&Clues::log_oblong_cells, -3.7},
    {&Clues::oblong_cells, -0.6},
    {&Clues::log_oblong_board, -1.5},
    {&Clues::oblong_board, -2.2},
    {&Clues::three_lines, -1.7},
    {&Clues::off_centre, -3.0},
    {&Clues::cut_off, -1.0},
    {&Clues::log_explained_edges, 0.1},
    {&Clues::log_share_of_edges, 0.5},
    {&Clues::missing_edges, -5.4},
    {&Clues::extra_edges, -7.0},
    {&Clues::halved_cells, -3.5},
    {&Clues::compound_cells, -5.7},
    {&Clues::bare_cells, -3.5},
    {&Clues::misfit, -3.2},
    {&Clues::ambiguity, -4.1},
    {&Clues::worst_ambiguity, -4.1},
    {&Clues::log_contrast, 3.3},
    {&Clues::lopsided_faces, -3.3},
    {&Clues::rim_tells, -2.6},
    {&Clues::one_look, -7.5},
    {&Clues::one_look_misfit, -2.1},
    {&Clues::rare_look, -1.6},
    {&Clues::lone_look, 0.0},
    {&Clues::framed, -4.2},
    {&Clues::striped, -5.4},
    {&Clues::doubled, -2.8},
    {&Clues::log_changing_seams, 0.4},
    {&Clues::unseen_lines, -1.6},
    {&Clues::side_lacks_edges, -2.3},
    {&Clues::side_has_words, -1.6},
    {&Clues::side_misfit, -0.6},
    {&Clues::blank_sides, -0.4},
    {&Clues::edges_go_on, -2.5},
    {&Clues::cells_go_on, -4.2},
    {&Clues::colours_go_on, -4.8},
    {&Clues::page_goes_on, 0.2},
    {&Clues::lights_go_on, -4.3},
    {&Clues::looks_go_on, -6.0},
};

}  // namespace lightsout::io::screenshot
