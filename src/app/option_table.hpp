// The tables of commands and options, from which every front, the help and the completions are made.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace lightsout::io {

// Every command and every option. The command line, the keys that the libraries take, help, the man page and the
// completions all come from here, so a new option is one row, and the code that reads it from Flags.

/// A command, in the order of command_table().
enum class Verb { solve, verify, parse, judge, check, analyze, generate, draw };

class Verbs {
 public:
  constexpr Verbs(std::initializer_list<Verb> verbs) {
    for (const Verb verb : verbs) bits_ |= 1U << static_cast<unsigned>(verb);
  }
  constexpr bool has(Verb verb) const { return (bits_ >> static_cast<unsigned>(verb) & 1U) != 0; }

 private:
  unsigned bits_ = 0;
};

struct CommandRow {
  Verb verb;
  std::string_view name;
  std::string_view summary;
  /// As the man page shows them, such as `[FILE...]`.
  std::string_view operands;
  /// The end of its help: remarks and examples. An indented line is kept as it is.
  std::string_view notes;
  /// The words that an operand may be, between spaces. Empty where operands are files.
  std::string_view choices{};
};

struct OptionRow {
  /// Without the dashes in front. A library spells it with `_` for `-`.
  std::string_view name;
  /// What help calls the value. Empty for a switch.
  std::string_view value;
  std::string_view help;
  /// Words for a shell to offer as the value, between spaces.
  std::string_view choices{};
  enum class Kind {
    plain,
    program_only,  ///< it concerns files, processes or the terminal, so no library takes it
    array,         ///< a library may give it as an array, shaped as in a puzzle
  };
  Kind kind = Kind::plain;

  bool takes_array() const { return kind == Kind::array; }
  bool program_only() const { return kind == Kind::program_only; }
};

struct OptionGroup {
  /// Empty for one command's own options.
  std::string_view title;
  Verbs verbs;
  std::span<const OptionRow> options;
};

std::span<const CommandRow> command_table();
std::span<const OptionGroup> option_table();

const CommandRow& command_row(Verb verb);
/// Null if there is no such command, or the command takes no such option.
const CommandRow* find_command(std::string_view name);
const OptionRow* find_option(Verb verb, std::string_view name);
std::vector<OptionRow> options_of(Verb verb);

}  // namespace lightsout::io
