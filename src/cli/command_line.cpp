// The one file that uses CLI11. It only splits the words: its layout of help differs from one version to the next.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "cli/help.hpp"
#include "io/unicode.hpp"
#include "messages/usage.hpp"

namespace lightsout::cli {

namespace {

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

const io::CommandRow& command_named(std::string_view name) {
  const io::CommandRow* command = io::find_command(name);
  if (command == nullptr) throw Refusal(say::unknown_command, io::quote(name), command_names());
  return *command;
}

// CLI11 compares each option that it is given with all the others, which takes longer than solving a small board. So it
// gets only those that some word may name.
void add_options(CLI::App& parser, const std::vector<std::string>& words, CommandLine& line) {
  parser.add_option("operand")->expected(0, 1 << 24)->allow_extra_args(true)->each([&](const std::string& text) {
    line.operands.push_back(unguarded(text));
  });
  for (const io::OptionRow& row : io::options_of(line.verb)) {
    const std::string name(row.name);
    const std::string flag = "--" + name;
    if (std::ranges::none_of(words, [&](const std::string& word) { return word.starts_with(flag); })) continue;
    CLI::Option* option = row.value.empty() ? parser.add_flag(flag)->disable_flag_override() : parser.add_option(flag);
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    option->each([&line, name](const std::string& text) { line.flags.add(name, unguarded(text)); });
  }
}

CommandLine read_arguments(const io::CommandRow& command, char** first, char** last) {
  CommandLine line{.verb = command.verb};
  CLI::App parser;
  parser.allow_windows_style_options(false);
  char** const mark = std::find(first, last, std::string_view("--"));
  std::vector<std::string> words = guarded_in_reverse(first, mark);
  add_options(parser, words, line);
  try {
    parser.parse(std::move(words));
  } catch (const CLI::CallForHelp&) {
    return {.reply = command_help(command)};
  } catch (const CLI::ParseError& error) {
    throw Refusal(say::bad_command_line, error.what(), "lightsout " + std::string(command.name));
  }
  if (mark != last) line.operands.insert(line.operands.end(), mark + 1, last);
  return line;
}

}  // namespace

CommandLine read_command_line(int argc, char** argv) {
  if (argc < 2) throw Refusal(say::no_command, command_names());
  const std::string_view first = argv[1];
  if (first == "--version") return {.reply = "lightsout " LIGHTSOUT_VERSION "\n"};
  if (first == "help" || first == "--help" || first == "-h") {
    const bool of_command = argc > 2 && argv[2][0] != '-' && argv[2] != std::string_view("help");
    return {.reply = of_command ? command_help(command_named(argv[2])) : program_help()};
  }
  if (first.starts_with('-')) throw Refusal(say::command_not_first);
  return read_arguments(command_named(first), argv + 2, argv + argc);
}

}  // namespace lightsout::cli
