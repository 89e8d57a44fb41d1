// Lit-only presses with two states: a search over how often each cell is pressed, in place of over boards.
//
// The cells pressed fall into groups, linked by being neighbours. No press changes a cell of another group, so each
// group is put in order alone. If one cannot be, every solution has two more presses of a cell in it or next to it:
//
//   board    1 0 0 1      The one unrestricted solution is a single group, and neither of its cells is lit.
//   counts   0 1 1 0      So try 2 1 1 0, 0 3 1 0, 0 1 3 0 and 0 1 1 2. The first can be played, as 0 1 0 2.
//
// The rule of balance.hpp rejects most groups that cannot be played with no search at all. It also guides the search
// for an order, since what is left of a group after a press falls into groups again, and each must keep the rule.
#pragma once

#include <span>

#include "sequence/game.hpp"

namespace lightsout::sequencing {

/// Whether search_groups() takes this game.
bool suits_groups(const Game& game);

/// Settles a game that has a sequence in hand already. `candidates` are as playable() gives them.
void search_groups(const Game& game, std::span<const Counts> candidates, Standing& standing, Watch& watch);

}  // namespace lightsout::sequencing
