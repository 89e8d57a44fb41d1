// One puzzle as it was read, and how its buttons, presses and witnesses are put to people.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/cells.hpp"
#include "lightsout/puzzle.hpp"
#include "lightsout/solver.hpp"
#include "messages/message.hpp"
#include "model/rules.hpp"
#include "screenshot/screenshot.hpp"

namespace lightsout::io {

// One puzzle of the input, or the reason why it could not be read.

struct Record {
  /// From 1, across the run.
  std::uint64_t index = 0;
  /// Empty for standard input, text in memory and boards given by options.
  std::string file{};
  /// Where the board starts, or where the fault is. 0 for none.
  std::uint64_t line = 0;
  std::string name{};
  std::optional<std::uint64_t> par{};
  /// Of a level that was generated from a seed that we drew.
  std::optional<std::uint64_t> seed{};
  /// The puzzle came as a list of `lights`. Its board is one row, which JSON shows as a plain list.
  bool flat = false;
  /// Valid, unless there is a failure.
  Puzzle puzzle{};

  /// Under --rules, the puzzle that gave the rules and the goal. Records that share it need not compare theirs.
  std::shared_ptr<const Record> model{};

  /// The names of the states from 0, or none. They are a user's text.
  std::vector<std::string> symbols{};
  /// The names of the lights, or none. They are a user's text too.
  std::vector<std::string> nodes{};
  /// What output for people calls the first light and the first button: 0 or 1.
  int number_from = 0;
  /// The rows were typed as a centred hexagon. The board holds them with the corners cut off by holes, which people
  /// never typed, so output for them leaves those out and counts each row's cells from its first light:
  ///
  ///      a b        _ a b
  ///     c d e       c d e
  ///      f g        f g _
  bool hexagon = false;
  /// For a board that was read from a screenshot: where it lies.
  std::optional<Corners> found_at{};
  /// That picture, if it came as a file.
  std::shared_ptr<const DecodedImage> picture{};

  /// It is framed with its place. Word it with shown().
  std::optional<Message> failure{};

  bool failed() const { return failure.has_value(); }
  void fail(Message cause);
  /// `cause` after the file and line `at`, where there are any.
  Message placed(Message cause, std::uint64_t at) const;
  /// `pack.txt:7`, `pack.txt`, `line 7` or nothing. Safe to print.
  std::string place() const;
};

/// The words of a message, on one line and safe to print.
std::string shown(const Message& message, Voice voice = Voice::flags);

// How one puzzle's buttons, presses and witnesses are put to people. The fronts lay these out, and know no rules.

/// The most cells of a grid that is drawn, in a terminal or as SVG.
inline constexpr std::uint64_t most_shown_cells = 1'000'000;

/// In a PNG of presses, for up to 256 states: white for none, and black for the most.
constexpr int grey_of_presses(int times, int states) { return 255 - 255 * times / (states - 1); }

/// A cell of a grid of presses, negative for presses the other way.
int times_pressed(const Rules& rules, const Grid& presses, std::size_t row, std::size_t column);

/// The user's symbol for a state, safe to print, or else its number.
std::string state_text(const Record& record, int state);

/// `5 presses`, or under rules with costs, `cost 12 in 5 presses`.
std::string effort_text(const Rules& rules, std::uint64_t count, std::uint64_t cost);
/// `(2,3)`, `4 x2` or `4 back`.
std::string move_text(const Record& record, const Move& move);

/// Where the lights have names and each is a button.
bool buttons_have_names(const Record& record);
/// A row of wired lights is numbered alike however many buttons it has, so that adding one renames none.
bool buttons_have_numbers(const Record& record);
/// Cells of a board are (row,column) from 1. Buttons that are a list, or wired along one row, have one number, which
/// counts as the lights of --buttons do.
std::string button_name(const Record& record, std::size_t button);
/// `row 2 column 3`, or in a list of lights, `light 4`.
std::string light_name(const Record& record, std::size_t row, std::size_t column);
/// Says which: `row,column from 1` or `buttons from 0`.
std::string button_numbering(const Record& record);

/// The sum of weight times state over all lights, on the two boards that a witness tells apart.
struct WitnessSums {
  std::uint64_t start = 0;
  std::uint64_t goal = 0;
  /// Of the start's sum, those that are not 0, as weight and state. Empty if there are more than a line holds.
  std::vector<std::pair<int, int>> terms{};
};

/// `index` is the witness's place in Result::witnesses.
WitnessSums witness_sums(const Puzzle& puzzle, const Grid& witness, std::size_t index);

}  // namespace lightsout::io
