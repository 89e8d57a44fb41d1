// Meet in the middle (Pohl, "Bi-directional search", 1971): for few lights and many buttons, search the boards instead
// of the solutions.
//
// Example: 1,000 buttons on 40 lights. List the 500,000 boards that at most 2 presses make. Four presses solve the
// puzzle exactly when two of those boards add up to it, and five when two of them and one more button do.
//
// A board is known by its parity checks: the weighted sums of presses that no quiet pattern changes. The boards are
// listed in the order of their cost, as Dijkstra would. Say all that cost less than D are listed, and take any A up to
// D. A lightest solution that costs from A to less than A + D has a press that takes it from below A to at least A;
// what comes before that press is listed, and so is what comes after. Trying each such press finds it, or else shows
// that A + D is a lower bound.
#pragma once

#include "search/method.hpp"

namespace lightsout {

/// It keeps one way to each board, so it takes no job that lists solutions.
MakeMethod meet_in_middle_method;

}  // namespace lightsout
