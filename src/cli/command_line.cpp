// The one file that uses CLI11. Values stay text here, since the libraries must check them in the same words.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "io/words.hpp"
#include "messages/usage.hpp"

namespace lightsout::cli {

namespace {

constexpr std::size_t help_columns = 80;
constexpr std::size_t name_columns = 24;

constexpr const char* program_notes = R"(Examples:
  lightsout solve --board 100/010/001    the fewest presses for a board
  lightsout solve --size 19 --fill on    ... for 19x19 with every light on
  lightsout solve --count pack.json      one number for each puzzle of a file
  lightsout solve --help                 all options of a command

Exit status: 0 done; 1 a "no", such as an unsolvable puzzle; 2 bad usage or
input; 3 stopped before the proof.)";

// Before version 2.5, CLI11 breaks a description only at its own line ends.
std::string wrapped(std::string_view words) {
  std::string text;
  std::size_t line_start = 0;
  for (const std::string_view word : io::split(words, " ")) {
    const bool full = name_columns + text.size() - line_start + word.size() >= help_columns;
    if (!text.empty()) text += full ? '\n' : ' ';
    if (full) line_start = text.size();
    text += word;
  }
  return text;
}

// CLI11 drops an empty operand and takes `[a,b]` apart. A zero byte at the end, which no argument holds, stops both.
std::vector<std::string> guarded_in_reverse(char** first, char** last) {
  std::vector<std::string> words;
  while (last != first) {
    std::string& word = words.emplace_back(*--last);
    if (word.empty() || word.starts_with('[')) word += '\0';
  }
  return words;
}

std::string unguarded(const std::string& word) { return word.substr(0, word.find('\0')); }

// CLI11 compares each new option with all earlier ones, which for `solve` would add a quarter to a small board's whole
// run. So it is told only of those that the words may name, unless they ask for help.
bool may_need(std::span<const std::string> words, std::string_view flag) {
  return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
    return word.starts_with(flag) || word.starts_with("--help") || word.starts_with("-h");
  });
}

void add_options(CLI::App& parser, const io::CommandRow& command, std::span<const std::string> words,
                 CommandLine& line) {
  line.verb = command.verb;
  parser.footer(std::string(command.notes));
  parser.add_option(command.verb == io::Verb::judge ? "DIALECT" : "FILE")
      ->description(wrapped(command.operands))
      ->expected(0, 1 << 24)
      ->allow_extra_args()
      ->option_text("...")
      ->each([&](const std::string& text) { line.operands.push_back(unguarded(text)); });
  for (const io::OptionGroup& group : io::option_table()) {
    for (const io::OptionRow& row : group.verbs.has(command.verb) ? group.options : std::span<io::OptionRow>()) {
      const std::string flag = "--" + std::string(row.name);
      if (!may_need(words, flag)) continue;
      CLI::Option* option =
          row.value.empty() ? parser.add_flag(flag)->disable_flag_override() : parser.add_option(flag);
      option->description(wrapped(row.help))->group(group.title.empty() ? "Options" : std::string(group.title));
      option->option_text(row.value.empty() ? " " : std::string(row.value))->take_all();
      option->each([&](const std::string& text) { line.flags.add(row.name, unguarded(text)); });
    }
  }
  for (const char* other : {"--json", "--list", "--explain"}) {
    if (command.verb == io::Verb::solve && may_need(words, "--count") && may_need(words, other))
      parser.get_option("--count")->excludes(other);
  }
}

}  // namespace

CommandLine read_command_line(int argc, char** argv) {
  CommandLine line;
  CLI::App program("Solves Lights Out in the fewest presses, with proof.", "lightsout");
  program.allow_windows_style_options(false)->get_formatter()->column_width(name_columns);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.set_version_flag("--version", "lightsout " LIGHTSOUT_VERSION, "Print the version");
  program.footer(program_notes)->require_subcommand(0, 1);
  std::vector<std::string> words;
  std::string names;
  for (const io::CommandRow& command : io::command_table()) {
    CLI::App* parser = program.add_subcommand(std::string(command.name), wrapped(command.summary))->group("Commands");
    parser->preparse_callback([&, parser](std::size_t /*left*/) { add_options(*parser, command, words, line); });
    names += (names.empty() ? "" : ", ") + std::string(command.name);
  }

  if (argc < 2) throw Refusal(say::no_command, names);
  const bool asks_for_help = argv[1] == std::string_view("help");
  char** const first = argv + (asks_for_help ? 2 : 1);
  char** const mark = std::find(first, argv + argc, std::string_view("--"));
  const std::string command = first == mark || **first == '-' ? "" : *first;
  if (!command.empty() && io::find_command(command) == nullptr)
    throw Refusal(say::unknown_command, io::quote(command), names);
  words = guarded_in_reverse(first, mark);
  if (asks_for_help) words.insert(words.begin(), "--help");
  try {
    program.parse(std::vector(words));
  } catch (const CLI::CallForHelp&) {
    return {.reply = program.help()};
  } catch (const CLI::CallForVersion& version) {
    return {.reply = version.what() + std::string("\n")};
  } catch (const CLI::ParseError& error) {
    if (!command.empty()) throw Refusal(say::bad_command_line, error.what(), "lightsout " + command);
  }
  if (command.empty()) throw Refusal(say::command_not_first);
  if (mark != argv + argc) line.operands.insert(line.operands.end(), mark + 1, argv + argc);
  return line;
}

}  // namespace lightsout::cli
