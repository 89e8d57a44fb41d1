// Makes puzzles of boards: merges a file's keys, the options and a preset into the rules and the goal.
#pragma once

#include <optional>

#include "formats/board_rows.hpp"
#include "formats/puzzle_options.hpp"
#include "formats/record.hpp"
#include "formats/symbols.hpp"
#include "formats/text/text_row.hpp"

namespace lightsout::io {

class PuzzleBuilder {
 public:
  /// `options` must outlive the builder, and to build boards have a `max_memory` other than 0. Throws Refusal if a key
  /// contradicts an option, or if rules exclude each other.
  explicit PuzzleBuilder(const PuzzleOptions& options, RuleKeys keys = {});
  /// A builder whose boards are the presses of `rules`, and get no rules of their own.
  static PuzzleBuilder for_presses(const PuzzleOptions& options, const Rules& rules);

  const PuzzleOptions& options() const { return options_; }
  int states() const { return rules_.states; }
  bool has_wiring() const {
    return rules_.buttons || keys_.edges || typed_steps() != nullptr || (options_.model && options_.model->flat);
  }
  bool is_hex() const { return rules_.pattern.shape == Pattern::Shape::hex; }
  bool reads_presses() const { return for_presses_; }
  /// Whether a line of cells cannot be meant as a square, since the rules are no grid or have a shape of their own.
  bool rules_give_shape() const;
  const Lexicon& lexicon() const { return lexicon_; }
  const NamedSymbols& named() const { return named_; }

  /// --size, or else the size that boards have unless they plainly have another: that of the preset.
  const std::optional<Size>& known_size() const { return options_.size ? options_.size : usual_size_; }
  void expect_size(Size size) { usual_size_ = size; }
  /// The least board that holds every light of the wiring.
  Size size_of_wiring() const;

  SymbolSurvey survey() const;
  /// Starts the board of `record`.
  BoardRows start_board(Record& record) const;
  /// Throws Refusal if a board of this size contradicts --size, or is past a limit.
  void check_size(Size size, bool held_in_memory = true) const;

  /// Gives `record` its rules and goal, once its board and holes are in place. A goal board is read in `symbols` where
  /// they fit it. Throws Refusal unless the result is a valid puzzle.
  void finish(Record& record, const Symbols* symbols = nullptr) const;
  /// The same for a board with no holes, which may have fewer states than the puzzle.
  void finish_plain(Record& record) const;
  /// The same for a board in the state of --fill, or with all lights off but those of `lit`.
  void fill(Record& record, Size size) const;
  /// The same for a graph that came without lights.
  void finish_graph(Record& record, std::size_t vertices) const;
  /// Throws Refusal unless --fill is absent or names a state.
  int fill_state() const;

 private:
  void merge_options();
  void take_preset_and_wiring();
  void take_states_and_symbols();
  const std::vector<NumberTable>* typed_steps() const;
  void add_preset_holes(Record& record) const;
  void follow_model(Record& record) const;
  void fit_rules(Record& record) const;
  void check_buttons(const Record& record) const;
  void light_cells(const GivenValue& lit, Grid& board) const;

  const PuzzleOptions& options_;
  RuleKeys keys_;  // merged with the options; what needs the board's size waits here
  Rules rules_;    // but for the size and what waits; with the holes of the preset
  Goal preset_goal_;
  std::optional<GoalText> option_goal_;  // where a key gives a goal too
  NamedSymbols named_;
  Lexicon lexicon_;
  std::optional<Size> usual_size_;
  std::string fixed_preset_;  // a preset whose wiring or goal is in use, and fits one size only
  bool for_presses_ = false;
};

}  // namespace lightsout::io
