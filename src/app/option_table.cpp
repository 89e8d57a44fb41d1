#include "app/option_table.hpp"

namespace lightsout::io {
namespace {

constexpr auto for_the_program = OptionRow::Kind::program_only;
constexpr auto or_an_array = OptionRow::Kind::array;

constexpr OptionRow solve_options[] = {
    {"count", "", "One line a puzzle: the proven count, LOW..HIGH, unsolvable, unknown or error", "", for_the_program},
    {"json", "", "One JSON result a line", "", for_the_program},
    {"output", "FILE", "Write one puzzle's presses as .txt, .pbm, .png or .svg", "", for_the_program},
    {"overlay", "FILE", "Write the picture that was read, with the presses drawn on it, as .png", "", for_the_program},
    {"scale", "N", "With a .png: pixels a cell (default 1)", "", for_the_program},
    {"any", "", "Take any solution, with no search for the fewest"},
    {"closest", "", "Where the goal is out of reach: leave the fewest lights wrong, in the fewest presses"},
    {"list", "WHICH", "List the fewest solutions, or all, and count those that tie for fewest", "fewest all"},
    {"number", "N", "With --list: list at most this many (default 1000)"},
    {"explain", "", "For a small classic board: show the working, as a person would do it"},
    {"checkpoint", "FILE", "Save a long proof as it goes, and resume from the file if it exists", "", for_the_program},
};

constexpr OptionRow verify_options[] = {
    {"fewest", "", "Also prove again, by code that shares nothing with the solver, that none are fewer"},
};

constexpr OptionRow judge_options[] = {
    {"test", "COMMAND", "Run your program on generated cases, as that judge would", "", for_the_program},
    {"generate", "N", "Write N random cases instead; with --test, how many to try"},
    {"seed", "S", "The seed of the cases (default: one is drawn and shown)"},
    {"time-limit", "S", "With --test: seconds a run, in place of the judge's; 0 for none"},
    {"max-memory", "SIZE", "With --test: such as 512M, in place of the judge's"},
};

constexpr OptionRow check_options[] = {
    {"json", "", "One JSON result a level", "", for_the_program},
    {"allow", "FAULT", "Report this fault without failing; may be repeated",
     "unsolvable par-too-high par-too-low already-solved duplicate"},
    {"forbid", "FAULT", "Also look for not-unique or mirrored; may be repeated", "not-unique mirrored"},
};

constexpr OptionRow analyze_options[] = {
    {"json", "", "One JSON result a line", "", for_the_program},
    {"quiet-patterns", "", "Add the press sets that change nothing"},
    {"distribution", "", "Add how many boards need 0, 1, 2, ... presses, and the worst case"},
    {"worst-case", "", "Add bounds on the most presses that a board needs, and the hardest board found"},
};

constexpr OptionRow generate_options[] = {
    {"number", "N", "How many, all different (default 1)"},
    {"par", "P", "Make the fewest presses exactly P; A..B makes --number boards for each par in turn"},
    {"unique", "", "Only boards with exactly one fewest solution"},
    {"symmetry", "S", "Only symmetric boards: mirror (left to right), turn (half a turn) or full", "mirror turn full"},
    {"forbid", "FAULT", "mirrored: make no level that is an earlier one turned or mirrored", "mirrored"},
    {"seed", "S", "The same seed gives the same boards (default: one is drawn and shown)"},
    {"json", "", "One puzzle a line, with its rules and its par", "", for_the_program},
};

constexpr OptionRow draw_options[] = {
    {"output", "FILE", "The sheet to write: pages to print as .html, or one drawing as .svg", "", for_the_program},
    {"presses", "", "Draw the answers on the puzzles"},
};

constexpr OptionRow puzzle_options[] = {
    {"board", "ROWS", "A board inline: 100/010/001", "", or_an_array},
    {"size", "SIZE", "ROWSxCOLUMNS, N for a square, or N..M for each square in turn; shapes any input"},
    {"fill", "STATE", "With --size, or for graphs: every light starts on, off or in this state", "on off"},
    {"lit", "CELLS", "With --size, or for graphs: the cells that are on, from 0 and row by row: 1,9,11", "",
     or_an_array},
    {"goal", "GOAL", "off (default), on, a state, uniform (all alike), or a board with ? for any state: 1?1/101",
     "off on uniform", or_an_array},
    {"rules", "FILE", "Take the rules and the goal from that file's first puzzle; the inputs then hold boards alone",
     "", for_the_program},
    {"preset", "NAME", "A handheld game: classic, mini, 2000, merlin, xl25, cube or deluxe",
     "classic mini 2000 merlin xl25 cube deluxe"},
};

constexpr OptionRow rule_options[] = {
    {"states", "K", "States of a light, 2 (default) to 36; or a list, one for each light: 3,4,5", "", or_an_array},
    {"direction", "D", "up (default); down: a press subtracts 1; both: it may do either", "up down both"},
    {"wrap", "W", "Which edges meet: none (default), horizontal, vertical or both", "none horizontal vertical both"},
    {"pattern", "P",
     "plus (default), x, king, knight, row-col, hex, a picture: 010/101/010, or lines: a button for each row and "
     "column",
     "plus x king knight row-col hex lines", or_an_array},
    {"block", "SHAPE", "A button wherever this shape fits whole: 2x2, 1x3, or a picture: 11/10", "", or_an_array},
    {"buttons", "LISTS", "Any wiring: the lights that each button moves, from 0: 0,2/0,1,2/2", "", or_an_array},
    {"steps", "ROWS", "Any wiring: what each button adds to each light: 1,-3,0/0,2,2", "", or_an_array},
    {"locked", "MASK", "Shaped like the presses: 1 is a button that cannot be pressed", "", or_an_array},
    {"costs", "COSTS", "Shaped like the presses: what one press costs, from 1 to 1000000", "", or_an_array},
    {"ends", "E", "wrap (default), or stop: no press may take a light below 0 or past its last state", "wrap stop"},
    {"press", "MODE", "any (default); lit or unlit: only such a cell; alternate: lit, then unlit, and so on",
     "any lit unlit alternate"},
    {"measure", "M", "presses (default), or buttons: a button that is used counts once, however far it turns",
     "presses buttons"},
};

constexpr OptionRow notation_options[] = {
    {"symbols", "LIST", "The names of the states from 0, to read and show boards in: N,E,S,W", "", or_an_array},
    {"number-from", "N",
     "0 or 1: the first light in --buttons, --lit and edges, and the first light and button in output", "0 1"},
    {"on", "CHARS", "The symbols of a light that is on; alone, it makes the other symbol off"},
    {"off", "CHARS", "The symbols of a light that is off"},
    {"hole", "CHARS", "The symbols of a cell with no light and no button, besides _"},
    {"format", "F", "text, json, flip, bitmask, pbm or graph6 (default: told from the content)",
     "text json flip bitmask pbm graph6"},
    {"crop", "X,Y,W,H",
     "Where the board lies in a picture, in pixels; or X,Y of its four corners, clockwise from the top left", "",
     or_an_array},
    {"colours", "LIST",
     "In a picture, the look of each state from 0: grey,red,green or dark,light or #rrggbb; add hole=white for holes",
     "", or_an_array},
    {"invert", "", "Exchange on and off in a screenshot or a PBM"},
};

constexpr OptionRow limit_options[] = {
    {"time-limit", "S", "Seconds a puzzle (default 60; 0 for none)"},
    {"threads", "N", "Threads to use (default: all cores that the process may use)"},
    {"max-memory", "SIZE", "Such as 512M (default: half of what the process may use)"},
};

constexpr Verbs puzzle_verbs{Verb::solve,   Verb::verify,   Verb::parse, Verb::check,
                             Verb::analyze, Verb::generate, Verb::draw};

constexpr OptionGroup option_groups[] = {
    {"", {Verb::solve}, solve_options},        {"", {Verb::verify}, verify_options},
    {"", {Verb::judge}, judge_options},        {"", {Verb::check}, check_options},
    {"", {Verb::analyze}, analyze_options},    {"", {Verb::generate}, generate_options},
    {"", {Verb::draw}, draw_options},          {"The puzzle", puzzle_verbs, puzzle_options},
    {"The rules", puzzle_verbs, rule_options}, {"Reading and showing", puzzle_verbs, notation_options},
    {"Limits", puzzle_verbs, limit_options},
};

}  // namespace

std::span<const OptionGroup> option_table() { return option_groups; }

const OptionRow* find_option(Verb verb, std::string_view name) {
  for (const OptionGroup& group : option_groups) {
    for (const OptionRow& option : group.options) {
      if (group.verbs.has(verb) && option.name == name) return &option;
    }
  }
  return nullptr;
}

std::vector<OptionRow> options_of(Verb verb) {
  std::vector<OptionRow> options;
  for (const OptionGroup& group : option_groups) {
    if (group.verbs.has(verb)) options.insert(options.end(), group.options.begin(), group.options.end());
  }
  return options;
}

namespace {

constexpr CommandRow command_rows[] = {
    {Verb::solve, "solve", "Find the fewest presses for each puzzle", "[FILE...]",
     R"(No FILE, or -, reads standard input. Files are text, JSON, Flip IDs and saves,
PBM, or screenshots and photos as PNG or JPEG.

Examples:
  lightsout solve --board 100/010/001
  lightsout solve --preset 2000 level.txt
  lightsout solve --size 1..30 --fill on --count
  lightsout solve --board 00103 --states 4 --buttons 0,2/0,1,2/2,3,4/2,4
  lightsout solve --rules code.json syndromes.txt --count
  lightsout solve huge.pbm --any --output presses.pbm)"},

    {Verb::verify, "verify", "Replay presses, or check the proof that a puzzle is unsolvable", "PUZZLE PRESSES",
     R"(Give the puzzle's file and then that of the presses: a grid, a list, or whatever
solve prints or writes. Either may be -, for standard input. With --board or
--fill, leave out the first. Only --fewest checks that none are fewer.

Examples:
  lightsout verify level.txt presses.txt
  lightsout solve --json pack.json | lightsout verify pack.json -
  echo 100/010/001 | lightsout verify --board 100/010/001 --fewest -)"},

    {Verb::parse, "parse", "Print each puzzle as it was understood, as JSON", "[FILE...]",
     R"(No FILE, or -, reads standard input. Every command reads the output as the same
puzzles.

Examples:
  lightsout parse pasted.txt
  lightsout parse --preset 2000 levels/*.txt > pack.jsonl)"},

    {Verb::judge, "judge", "Answer an online judge's problem, or test your own solution to it", "DIALECT",
     R"(Dialects:
  lexue       n m, then n rows of m digits: the fewest presses, or -1
  nbut1264    4x4 of * and #, to either colour: the fewest presses
  poj1753     4x4 of b and w, to either colour: the fewest presses
  poj1222     a count, then 5x6 boards of spaced digits: the presses
  poj3279     M N, then spaced digits: the smallest grid of fewest presses
  uva10309    a name, then 10x10 of O and #, until end: the name and the count
  acwing95    a count, then 5x5 boards, to all on: the presses, or -1 past 6
  aoc2025-10  one machine a line: the presses in all, for lights and counters

Examples:
  printf '2 3\n111\n111\n' | lightsout judge lexue
  lightsout judge nbut1264 --generate 1000 --seed 1 > cases.txt
  lightsout judge lexue --test ./mine)",
     "lexue nbut1264 poj1753 poj1222 poj3279 uva10309 acwing95 aoc2025-10"},

    {Verb::check, "check", "Audit a level pack", "[FILE...]",
     R"(The faults are unsolvable, par-too-high, par-too-low, already-solved and
duplicate. A level's par is its JSON key "par". The exit status is 1 if there is
a fault, and 3 if time ran out before a proof.

Examples:
  lightsout check pack.jsonl
  lightsout check --preset 2000 --allow duplicate levels/*.txt
  lightsout check pack.jsonl --json | jq 'select(.repair)')"},

    {Verb::analyze, "analyze", "Give the facts about a set of rules", "[FILE]",
     R"(The rules come from --size, --preset, --buttons or --steps, or else from the
puzzles of FILE, each set once.

Examples:
  lightsout analyze --size 5 --quiet-patterns
  lightsout analyze --preset 2000 --distribution
  lightsout analyze --size 1..30 --wrap both --json)"},

    {Verb::generate, "generate", "Make new solvable puzzles", "[FILE]",
     R"(The size comes from --size, --preset, --buttons or --steps; --board gives a
shape with holes, and FILE the rules of its first puzzle. Without --par, every
solvable, unsolved board is equally likely.

Examples:
  lightsout generate --size 5 --par 7
  lightsout generate --preset 2000 --number 20 --par 12 --json > pack.jsonl
  lightsout generate --board _000_/00000/00000/_000_ --par 6)"},

    {Verb::draw, "draw", "Make a printable sheet of puzzles", "[FILE...]",
     R"(Examples:
  lightsout draw pack.jsonl --output sheet.html
  lightsout draw pack.jsonl --presses --output answers.svg)"},
};

}  // namespace

std::span<const CommandRow> command_table() { return command_rows; }

const CommandRow& command_row(Verb verb) { return command_rows[static_cast<std::size_t>(verb)]; }

const CommandRow* find_command(std::string_view name) {
  for (const CommandRow& command : command_rows) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

}  // namespace lightsout::io
