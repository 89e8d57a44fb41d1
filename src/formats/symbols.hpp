// Which symbol stands for which state.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/cells.hpp"
#include "messages/message.hpp"

namespace lightsout::io {

// What each symbol of a board means, and how that is settled from the symbols that a file uses.

/// Whether the symbol is in one of the pairs that need no option.
bool in_known_pair(char32_t symbol);

class Symbols {
 public:
  /// Digits and letters, with `_` for a hole.
  static Symbols digits(int states);

  int states() const { return states_; }
  Cell cell(char32_t symbol) const { return symbol < ascii_.size() ? ascii_[symbol] : wide_cell(symbol); }
  bool is_symbol(char32_t symbol) const { return cell(symbol) != stray_cell; }
  bool all_symbols(std::u32string_view text) const;

  /// A way to type this state or a hole, and whether cells that are typed so must be separated.
  std::string spelling(Cell meaning) const;
  bool needs_separators() const { return !names_.empty() || states_ > 10; }

  /// Appends the cells of a row. Throws Refusal, naming the first symbol that is no state or hole.
  void read(std::u32string_view row, std::vector<Cell>& cells) const;

 private:
  friend class SymbolSurvey;

  explicit Symbols(int states);
  Cell wide_cell(char32_t symbol) const;
  /// Leaves a symbol alone that already has a meaning.
  void define(char32_t symbol, Cell meaning);
  void define_both_cases(char32_t symbol, Cell meaning);
  void define_digits();
  void define_names(const std::vector<std::u32string>& names);
  Message complaint(std::u32string_view row, std::size_t column) const;

  int states_;
  std::array<Cell, 128> ascii_{};
  std::vector<std::pair<char32_t, Cell>> wide_;
  // For messages: a symbol of off and one of on, the list of --symbols, and why a doubtful_cell is one.
  std::array<char32_t, 2> examples_{};
  std::string names_;
  std::optional<Message> doubt_;
};

/// Counts the symbols of rows until their meaning is clear.
class SymbolSurvey {
 public:
  SymbolSurvey(const NamedSymbols& named, int states, bool uniform_goal)
      : named_(named), states_(states), uniform_goal_(uniform_goal) {}

  /// Passes over a row with more than two kinds of symbol: it is mistyped, or no row.
  void add(std::u32string_view row);
  /// Whether all of the row's symbols are named, or lie within one known pair.
  bool is_familiar(std::u32string_view row) const;
  bool saw_digit() const;
  /// Whether further rows can teach nothing.
  bool settled() const;
  bool saw_two_symbols() const { return counts_.size() >= 2; }
  int states() const { return states_; }
  bool has_named_states() const { return !named_.states.empty(); }
  Symbols symbols() const;

 private:
  bool is_named(char32_t symbol) const;
  std::uint64_t count_either_case(char32_t symbol) const;
  const char32_t* complete_pair() const;
  std::u32string by_frequency() const;
  void define_unnamed_side(Symbols& symbols) const;
  void define_both_sides(Symbols& symbols) const;

  const NamedSymbols& named_;
  int states_;
  bool uniform_goal_;
  bool saw_named_ = false;
  std::vector<std::pair<char32_t, std::uint64_t>> counts_;  // of symbols that no option names
};

/// The cells of a goal or a picture: in `board`'s symbols if they fit, else in digits, else in symbols of their own.
/// Named states leave no such choice. Throws Refusal.
std::vector<Cell> read_cells(const SymbolRows& rows, const Symbols* board, SymbolSurvey survey);

}  // namespace lightsout::io
