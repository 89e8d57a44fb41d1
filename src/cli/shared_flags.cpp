// The flags that several commands take.
#include "cli/command.hpp"

namespace lightsout::cli {

void add_puzzle_flags(Command& command) {
  constexpr std::string_view rules = "The puzzle";
  constexpr std::string_view input = "Reading a file";
  command.flags.insert(
      command.flags.end(),
      {{"board", "ROWS", "A board inline: 100/010/001", rules},
       {"size", "SIZE", "ROWSxCOLUMNS, N for a square, or N..M for each square in turn; shapes any input", rules},
       {"fill", "STATE", "With --size: every light starts on, off or in this state", rules},
       {"states", "K", "States of a light, 2 (default) to 36", rules},
       {"direction", "D", "up (default), or down: a press subtracts 1", rules},
       {"goal", "GOAL", "off (default), on, a state, uniform (all alike), or a board: 111/101/111", rules},
       {"wrap", "W", "none (default), horizontal, vertical or both", rules},
       {"pattern", "P", "plus (default), x, king, knight, row-col, or a picture: 010/101/010", rules},
       {"buttons", "LISTS", "Any wiring: the lights that each button moves, from 0: 0,2/0,1,2/2", rules},
       {"preset", "NAME", "A handheld game: classic, mini, 2000, merlin, xl25 or cube", rules},
       {"on", "CHARS", "The symbols of a light that is on; alone, it makes the other symbol off", input},
       {"off", "CHARS", "The symbols of a light that is off", input},
       {"hole", "CHARS", "The symbols of a cell with no light and no button, besides _", input},
       {"format", "F", "text, json, flip, bitmask or pbm (default: told from the content)", input}});
}

void add_limit_flags(Command& command) {
  constexpr std::string_view limits = "Limits";
  command.flags.insert(command.flags.end(),
                       {{"time-limit", "S", "Seconds a puzzle (default 60; 0 for none)", limits},
                        {"threads", "N", "Threads to use (default: all cores)", limits},
                        {"max-memory", "SIZE", "Such as 512M (default: half of the machine's)", limits}});
}

}  // namespace lightsout::cli
