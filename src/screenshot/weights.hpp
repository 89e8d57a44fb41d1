// What each clue adds to a block's score. scripts/fit-screenshots writes the numbers. To add a clue, list it with 0.
#pragma once

#include "screenshot/rating.hpp"

namespace lightsout::io::screenshot {

struct ClueWeight {
  double Clues::*clue;
  double weight;
};

inline constexpr double base_score = 14.2;
inline constexpr ClueWeight clue_weights[] = {
    {&Clues::log_cells, 0.8},
    {&Clues::log_share_of_canvas, 0.2},
    {&Clues::log_oblong_cells, -3.2},
    {&Clues::oblong_cells, -1.0},
    {&Clues::log_oblong_board, -1.4},
    {&Clues::oblong_board, -1.5},
    {&Clues::three_lines, -0.8},
    {&Clues::off_centre, -2.7},
    {&Clues::cut_off, -0.6},
    {&Clues::log_explained_edges, -0.2},
    {&Clues::log_share_of_edges, 0.9},
    {&Clues::missing_edges, -5.8},
    {&Clues::extra_edges, -6.6},
    {&Clues::halved_cells, -3.0},
    {&Clues::compound_cells, -5.3},
    {&Clues::bare_cells, -2.2},
    {&Clues::misfit, -3.8},
    {&Clues::ambiguity, -4.0},
    {&Clues::worst_ambiguity, -4.0},
    {&Clues::log_contrast, 3.4},
    {&Clues::lopsided_faces, -3.3},
    {&Clues::rim_tells, -2.9},
    {&Clues::one_look, -7.4},
    {&Clues::one_look_misfit, -3.4},
    {&Clues::rare_look, -1.7},
    {&Clues::lone_look, -0.5},
    {&Clues::framed, -4.5},
    {&Clues::striped, -5.2},
    {&Clues::doubled, -2.7},
    {&Clues::log_changing_seams, 1.1},
    {&Clues::side_lacks_edges, -2.3},
    {&Clues::side_misfit, -0.5},
    {&Clues::blank_sides, -2.3},
    {&Clues::edges_go_on, -2.5},
    {&Clues::cells_go_on, -4.0},
    {&Clues::colours_go_on, -4.3},
    {&Clues::page_goes_on, -0.3},
    {&Clues::lights_go_on, -4.2},
    {&Clues::looks_go_on, -5.8},
};

}  // namespace lightsout::io::screenshot
