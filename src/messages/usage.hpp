// Commands and options that are used wrongly. These are about options, so they name them.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

inline constexpr Wording unknown_option{"unknown_option", "unknown option {0}", "未知选项 {0}"};
inline constexpr Wording option_unused{"option_unused", "the option {0} cannot be honoured here",
                                       "此处无法使用选项 {0}"};
inline constexpr Wording no_command{"no_command", "no command is given; try {0}, or --help"};
inline constexpr Wording unknown_command{"unknown_command", "unknown command {0}; try {1}, or --help"};
inline constexpr Wording command_not_first{"command_not_first", "the command must come first; see lightsout --help"};
inline constexpr Wording bad_command_line{"bad_command_line", "{0}; see {1} --help"};
inline constexpr Wording one_file_at_most{"one_file_at_most", "{0} takes one file at most"};

inline constexpr Wording board_and_input{"board_and_input",
                                         "{@board} gives the board, so no file is read; leave out {0}",
                                         "{@board} 已给出棋盘，不再读取文件；请去掉 {0}"};
inline constexpr Wording fill_and_input{"fill_and_input", "{@1} gives the board, so no file is read; leave out {0}",
                                        "{@1} 已给出棋盘，不再读取文件；请去掉 {0}"};
inline constexpr Wording the_other_puzzle{"", "the other puzzle", "另一个谜题"};
inline constexpr Wording sizes_need_fill{"sizes_need_fill", "{@size} N..M needs {@fill}",
                                         "{@size} N..M 需要与 {@fill} 同用"};
inline constexpr Wording several_puzzles{
    "several_puzzles", "the input holds several puzzles: give them as an array of objects, as parse returns them",
    "输入含有多个谜题：请像 parse 的返回值那样，以对象数组给出"};
inline constexpr Wording one_puzzle_only{"one_puzzle_only", "--{0} takes one puzzle, but the input holds several"};

inline constexpr Wording list_takes{"list_takes", "{@list} takes fewest or all, not {0}",
                                    "{@list} 只能是 fewest 或 all，不能是 {0}"};
inline constexpr Wording list_and_any{"list_and_any", "{@list} excludes {@any}", "{@list} 不能与 {@any} 同用"};
inline constexpr Wording number_needs_list{"number_needs_list", "{@number} needs {@list}",
                                           "{@number} 需要与 {@list} 同用"};
inline constexpr Wording verify_operands{
    "verify_operands", "verify takes the files PUZZLE and PRESSES or, with {@board} or {@fill}, PRESSES alone"};
inline constexpr Wording standard_input_twice{"standard_input_twice", "only one file can be standard input"};

}  // namespace lightsout::say
