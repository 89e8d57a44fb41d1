#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "lightsout/grid.hpp"

namespace lightsout {

/// Whether a press adds 1 to the lights that it moves, or subtracts 1.
enum class Direction { up, down };

/// Which edges meet. `horizontal` joins left to right.
enum class Wrap { none, horizontal, vertical, both };

/// The cells that a press moves, around the pressed cell.
struct Pattern {
  enum class Shape { plus, x, king, knight, row_col, picture };

  Shape shape = Shape::plus;
  /// For Shape::picture: two states, odd sides, centred on the pressed cell.
  Grid picture{};

  bool operator==(const Pattern&) const = default;
};

/// For each button, the lights that it moves, numbered row by row from 0. A light listed twice moves twice.
using Buttons = std::vector<std::vector<std::uint32_t>>;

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

  bool operator==(const Goal&) const = default;
};

/// `board` has the size and the states of `rules`. What it holds at a hole is passed over.
struct Puzzle {
  Rules rules{};
  Grid board{};
  Goal goal{};
};

/// A handheld game, with all lights off: classic, mini, 2000, merlin, xl25 or cube. Throws Error for another name.
Puzzle preset(std::string_view name);

}  // namespace lightsout
