// The rules and the goal as they were typed: in options, or in the keys of one puzzle, which have the same names.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/cells.hpp"
#include "formats/given_value.hpp"
#include "formats/typed_tables.hpp"
#include "lightsout/puzzle.hpp"

namespace lightsout::io {

/// A goal as it was written. It can be read only once the puzzle's states and symbols are known.
struct GoalText {
  Goal::Kind kind = Goal::Kind::state;
  int state = 0;
  SymbolRows rows{};
  /// Where the goal is one word of text, which may be a state or a board: that word, and what messages call its key.
  std::string word{};
  bool is_option = false;
};

using Edges = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

struct RuleKeys {
  /// For a list, the largest.
  std::optional<int> states{};
  std::optional<NumberTable> light_states{};
  std::optional<std::vector<std::string>> symbols{};
  std::optional<Direction> direction{};
  std::optional<GoalText> goal{};
  std::optional<Wrap> wrap{};
  std::optional<Pattern> pattern{};
  /// From 0, however they were typed.
  std::optional<Buttons> buttons{};
  /// Only files give these.
  std::optional<Edges> edges{};
  std::vector<std::string> nodes{};
  std::optional<GivenValue> lit{};
  /// The number of the first light in `lit`.
  int lit_from = 0;
  /// The `buttons` are lists beyond doubt, since we wrote them.
  bool our_own = false;
  std::optional<std::vector<NumberTable>> steps{};
  std::optional<NumberTable> locked{};
  std::optional<NumberTable> costs{};
  std::optional<Ends> ends{};
  std::optional<Press> press{};
  std::optional<Measure> measure{};
  std::optional<std::string> preset{};
};

/// What the other options say about how a rule is spelt.
struct RuleSpelling {
  const NamedSymbols& symbols;
  int number_from = 0;
};

struct RuleKey {
  std::string_view name;
  /// Throws Refusal for a bad value.
  void (*read)(const GivenValue& value, const RuleSpelling& spelling, RuleKeys& keys);
};

/// Each is both an option and a key of a puzzle.
extern const std::array<RuleKey, 15> rule_keys;

std::string_view name_of(Direction direction);
std::string_view name_of(Wrap wrap);
std::string_view name_of(Ends ends);
std::string_view name_of(Press press);
/// Empty for a picture.
std::string_view name_of(Pattern::Shape shape);

}  // namespace lightsout::io
