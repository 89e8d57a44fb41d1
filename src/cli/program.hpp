// What every command is given, and the way from the command line to a command.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/request.hpp"
#include "cli/console.hpp"

// The whole program, as a function.

namespace lightsout::io {
class ProofKeeper;
}  // namespace lightsout::io

namespace lightsout::cli {

/// Makes what `solve` runs its proofs through. It is given the file of --checkpoint, if there is one.
using MakeKeeper = std::function<std::unique_ptr<io::ProofKeeper>(std::optional<std::string> checkpoint)>;

/// Returns the exit status.
int run_program(int argc, char** argv, const MakeKeeper& make_keeper = {});

}  // namespace lightsout::cli

namespace lightsout::cli {

// The program's front for each command. It reports its outcome through the console; an Error that it throws ends the
// run with a message and status 2.

struct Arguments {
  io::Verb verb;
  std::vector<std::string> operands;
  io::Flags flags;
  MakeKeeper make_keeper;
};

/// The request of a command that takes puzzles, with progress, screenshots and Ctrl-C connected.
io::Request make_request(const Arguments& arguments, Console& console);

void solve_command(const Arguments& arguments, Console& console);
void verify_command(const Arguments& arguments, Console& console);
void parse_command(const Arguments& arguments, Console& console);
void judge_command(const Arguments& arguments, Console& console);
void check_command(const Arguments& arguments, Console& console);
void analyze_command(const Arguments& arguments, Console& console);
void generate_command(const Arguments& arguments, Console& console);
void draw_command(const Arguments& arguments, Console& console);

}  // namespace lightsout::cli
