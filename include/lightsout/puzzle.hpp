#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "lightsout/grid.hpp"

namespace lightsout {

/// Whether a press adds 1 to the lights that it moves, subtracts 1, or may do either.
enum class Direction { up, down, both };

/// Whether a light goes round from its last state to 0, or a press that would take it past either end is not allowed.
enum class Ends { wrap, stop };

/// Which cells may be pressed: any; only those that are not 0; a lit one, then an unlit one, and so on; or only those
/// that are 0.
enum class Press { any, lit, alternate, unlit };

/// What is kept low: the presses, or the buttons that are used, however far each turns. Either may be weighed by costs.
enum class Measure { presses, buttons };

/// Which edges meet. `horizontal` joins left to right.
enum class Wrap { none, horizontal, vertical, both };

/// The cells that a press moves, around the pressed cell.
struct Pattern {
  /// Under the last two the buttons are not the cells. With `lines` they are the rows and then the columns, and presses
  /// are one row. With `block` there is one wherever the picture fits whole, and presses are shaped like the places of
  /// its top left corner.
  enum class Shape { plus, x, king, knight, row_col, picture, hex, lines, block };

  Shape shape = Shape::plus;
  /// For Shape::picture: two states, odd sides, centred on the pressed cell. For Shape::block: two states.
  Grid picture{};

  bool operator==(const Pattern&) const = default;
};

/// For each button, the lights that it moves, numbered row by row from 0. A light listed twice moves twice.
using Buttons = std::vector<std::vector<std::uint32_t>>;

/// What one press adds to one light.
struct Step {
  std::uint32_t light = 0;
  std::int32_t amount = 0;

  bool operator==(const Step&) const = default;
};

/// For each button, its steps. Those of one light add up, and a light that is not listed stays.
using Steps = std::vector<std::vector<Step>>;

/// Everything about a puzzle but its start and its goal. A size alone gives the classic rule.
struct Rules {
  std::size_t rows = 0;
  std::size_t columns = 0;
  int states = 2;
  Direction direction = Direction::up;
  Wrap wrap = Wrap::none;
  Pattern pattern{};
  /// Empty, or two states in the board's shape with 1 at each cell that has no light and no button.
  Grid holes{};
  /// Any wiring, in place of `pattern` and `wrap`. With one list a cell, presses have the board's shape and the lists
  /// at holes are passed over; otherwise presses are one row, with one number a button.
  std::optional<Buttons> buttons{};
  /// Any wiring with signed steps, in place of `buttons`, and shaped by the same rule.
  std::optional<Steps> steps{};
  /// Empty, or two states in the shape of the presses with 1 at each button that cannot be pressed.
  Grid locked{};
  /// Empty, or what one press of each button costs, from 1 to 1,000,000: the shape of the presses, read row by row.
  std::vector<std::uint32_t> costs{};
  /// Empty, or the number of states of each light. `states` is then the largest.
  std::vector<int> light_states{};
  Ends ends = Ends::wrap;
  Press press = Press::any;
  Measure measure = Measure::presses;

  bool operator==(const Rules&) const = default;
};

struct Goal {
  enum class Kind {
    state,    ///< every light in `state`
    uniform,  ///< all lights alike, in whichever state is cheapest
    board,    ///< exactly `board`
  };

  Kind kind = Kind::state;
  int state = 0;
  Grid board{};
  /// Empty, or two states in the board's shape with 1 at each light that may end in any state.
  Grid ignored{};

  bool operator==(const Goal&) const = default;
};

/// `board` has the size and the states of `rules`. What it holds at a hole is passed over.
struct Puzzle {
  Rules rules{};
  Grid board{};
  Goal goal{};
};

/// A handheld game, with all lights off: classic, mini, 2000, merlin, xl25, cube or deluxe. Throws Error for
/// another name.
Puzzle preset(std::string_view name);

}  // namespace lightsout
