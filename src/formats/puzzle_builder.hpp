// Makes puzzles of boards: merges a file's keys, the options and a preset into the rules and the goal.
#pragma once

#include <optional>

#include "formats/board_rows.hpp"
#include "formats/puzzle_options.hpp"
#include "formats/record.hpp"
#include "formats/symbols.hpp"

namespace lightsout::io {

class PuzzleBuilder {
 public:
  /// `options` must outlive the builder, and have a `max_memory` other than 0. Throws Error if a key contradicts an
  /// option, or if keys exclude each other.
  explicit PuzzleBuilder(const PuzzleOptions& options, RuleKeys keys = {});

  const PuzzleOptions& options() const { return options_; }
  int states() const { return rules_.states; }
  bool has_buttons() const { return rules_.buttons.has_value(); }

  /// The size that boards are expected to have, unless they plainly have another: that of the preset.
  const std::optional<Size>& usual_size() const { return usual_size_; }
  /// --size, or else the usual size.
  const std::optional<Size>& known_size() const { return options_.size ? options_.size : usual_size_; }
  void expect_size(Size size) { usual_size_ = size; }

  SymbolSurvey survey() const;
  /// Starts the board of `record`.
  BoardRows start_board(Record& record) const;
  /// Throws Error if a board of this size contradicts --size, or is past a limit.
  void check_size(Size size, bool held_in_memory = true) const;

  /// Gives `record` its rules and goal, once its board and holes are in place. A goal board is read in `symbols` where
  /// they fit it. Throws Error unless the result is a valid puzzle.
  void finish(Record& record, const Symbols* symbols = nullptr) const;

 private:
  void merge(RuleKeys& keys);
  void add_preset_holes(Record& record) const;
  Goal read_goal(const GoalText& text, const Record& record, const Symbols* symbols) const;

  const PuzzleOptions& options_;
  Rules rules_;  // but for the size; with the holes of the preset
  Goal preset_goal_;
  std::optional<GoalText> goal_;
  std::optional<GoalText> option_goal_;  // where a key gives a goal too
  std::optional<Size> usual_size_;
  std::string fixed_preset_;  // a preset whose wiring or goal is in use, and fits one size only
};

}  // namespace lightsout::io
