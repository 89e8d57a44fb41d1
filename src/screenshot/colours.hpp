// Which look is which state. No picture says so, and a wrong guess answers another puzzle, so this asks wherever a
// person could not tell either.
#pragma once

#include "messages/message.hpp"
#include "screenshot/rating.hpp"

namespace lightsout::io::screenshot {

inline constexpr int hole_state = -1;

/// Whether each look is a colour of its own, and not another look with a mark on it or the pointer over it.
bool are_plainly_colours(const Looks& looks);

/// The look that is the bare page, where the cells of the other looks form a shape that a board with holes would have.
std::optional<int> look_of_holes(const std::vector<const Cell*>& cells, const Rating& board, const Canvas& canvas);

/// For each cell, its state or hole_state. Throws a Refusal that offers lists of colours, if the hints leave it in
/// doubt.
std::vector<int> states_of_cells(const std::vector<const Cell*>& cells, const Looks& looks, std::optional<int> holes,
                                 const ScreenshotHints& hints);

/// The refusal that offers each way to number these looks, with `states` states or as many as there are looks.
Message question_about(const Looks& looks, int states, std::optional<int> holes = {});

}  // namespace lightsout::io::screenshot
