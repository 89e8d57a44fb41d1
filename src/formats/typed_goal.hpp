// Reads a goal as it was typed, once the states, the symbols and then the board are known.
#pragma once

#include <optional>
#include <string_view>

#include "formats/record.hpp"
#include "formats/rule_keys.hpp"
#include "formats/symbols.hpp"
#include "formats/text/text_row.hpp"

namespace lightsout::io {

/// The state that a word names: a symbol, `on`, `off` or a number, which may be too high.
std::optional<int> state_named(std::string_view word, const Lexicon& lexicon);

/// The goal of a record that has its rules. Cells are read as read_cells() does. Throws Refusal.
Goal fit_goal(const GoalText& text, const Record& record, const Lexicon& lexicon, const Symbols* symbols,
              const NamedSymbols& named);

/// Whether two goals ask for the same, as `off` and a board of zeros do.
bool same_goal(const Rules& rules, const Goal& a, const Goal& b);

}  // namespace lightsout::io
