// Sequences that are made by putting a set of presses in a legal order.
#pragma once

#include <vector>

#include "sequence/game.hpp"

namespace lightsout::sequencing {

// Where the unrestricted puzzle has few solutions, every legal sequence is one of them plus presses that cancel. These
// are the candidates. Two quick tests throw out those that no order can play.

/// The solutions that may be playable, cheapest first. The start must not be a goal.
std::vector<Counts> playable(const Game& game, std::vector<Counts> solutions, Watch& watch);

/// Whether playing backwards from `end` soon runs out of positions, without meeting the start. No lit-only game ends
/// with every light on, for one: the last press darkened its own cell.
bool is_cut_off(const Game& game, const Position& end, Watch& watch);

// Puts the presses of a sequence in an order with few changes of button, which is easier to play.
//
// A run is presses of one button in a row. This is a beam search: it makes one more run in every legal way, and goes on
// from those orders that have the fewest buttons, and then the fewest presses, still to come. Let a and b be owed twice
// each, with an end stop that allows only one b before the first a:
//
//   after one run    a a (b is left)    a (both are left)    b (both are left)
//   after two runs   a a b b            nothing is left, so it takes the place of b a a b
//
// It is not sure to find the fewest runs, as all_boards.hpp is, but it takes milliseconds however many the positions.

/// Offers a better order of the best sequence if it finds one. A very long sequence is left as it is.
void order_in_few_runs(const Game& game, Standing& standing, Watch& watch);

// Puts given numbers of presses in a legal order, quickly and with no promise. A sequence that meets the lower bound
// needs no search; any other is the answer if time runs out.
//
// Press whatever is still owed and allowed. When nothing is, make a detour: press a button that frees an owed one, and
// owe the presses that take it back. On the lit-only row 1 0 0 1, cells 1 and 2 are owed but dark. The detour 0 lights
// cell 1, and the whole sequence is 0 1 0 2.

/// Tries a few random orders of counts that add up to the goal, and offers those that work.
void arrange(const Game& game, const Counts& counts, Standing& standing, Watch& watch);

}  // namespace lightsout::sequencing
