// What a command is to the program: its flags, its help and the function that runs it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"
#include "formats/flags.hpp"

namespace lightsout::cli {

struct FlagHelp {
  std::string_view name;
  /// What help calls the value. Empty for a switch.
  std::string_view value;
  std::string_view help;
  std::string_view group = "Options";
};

struct Arguments {
  std::vector<std::string> operands;
  io::Flags flags;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  /// As the usage line shows them, such as `[FILE...]`. Empty if the command takes none.
  std::string_view operands;
  std::vector<FlagHelp> flags;
  /// The end of its help: examples.
  std::string_view footer;
  /// Reports its outcome through the console. An Error that it throws ends the run with a message and status 2.
  void (*run)(const Arguments& arguments, Console& console);
};

/// Adds the options that io::read_puzzle_options reads.
void add_puzzle_flags(Command& command);
/// Adds --time-limit, --threads and --max-memory.
void add_limit_flags(Command& command);

/// Parses the command line and runs the command that it names, or prints help.
void run_command_line(const std::vector<Command>& commands, int argc, char** argv, Console& console);

Command solve_command();
Command verify_command();
Command judge_command();
Command check_command();
Command analyze_command();
Command generate_command();

}  // namespace lightsout::cli
