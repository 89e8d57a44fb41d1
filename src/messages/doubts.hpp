// Input that may be more than one puzzle: the causes, and what each reading means. A meaning is a statement, since the
// program puts it after "if" and the page on a button.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

inline constexpr Wording as_board_of_size{"", "it is a {0} board", "是 {0} 的棋盘"};
inline constexpr Wording as_it_stands{"", "it is {0} as it stands", "照原样，是 {0} 的棋盘"};
inline constexpr Wording as_symbol_on{"", "{0} is on", "{0} 表示亮"};
inline constexpr Wording as_symbol_off{"", "{0} is off", "{0} 表示灭"};

inline constexpr Wording row_or_square{"row_or_square", "one line of {0} cells may be a row or a square board",
                                       "一行 {0} 格可能是一排灯，也可能是正方形棋盘"};

inline constexpr Wording split_square{"split_square", "a blank line parts what may be one square board",
                                      "空行隔开的两部分可能是同一个正方形棋盘"};
inline constexpr Wording as_two_sized{"", "they are two boards, which need size lines or titles",
                                      "是两个棋盘（请各加尺寸行或标题）"};

inline constexpr Wording start_and_goal{"start_and_goal", "{0} may be the goal of the other board, or a second puzzle",
                                        "{0} 可能是另一个棋盘的目标，也可能是第二个谜题"};
inline constexpr Wording as_one_puzzle{"", "it is the goal", "是目标"};
inline constexpr Wording as_two_puzzles{"", "they are two puzzles", "是两个谜题"};

inline constexpr Wording edges_lack_zero{"edges_lack_zero",
                                         "no edge has light 0, so the lights may be numbered from 0 or from 1",
                                         "没有一条边连到 0 号灯，灯的编号可能从 0 开始，也可能从 1 开始"};
inline constexpr Wording as_numbered_from{"", "there are {1} lights from {0}", "共 {1} 盏灯，从 {0} 开始编号"};

inline constexpr Wording unequal_indents{"unequal_indents",
                                         "the rows are unequally indented, and a blank may be a hole or a dark cell",
                                         "各行缩进不同，空白可能是空位，也可能是灭着的灯"};
inline constexpr Wording as_holes{"", "the blanks are holes (_)", "空白是空位"};
inline constexpr Wording as_dark_cells{"", "the blanks are dark cells", "空白是灭着的灯"};

inline constexpr Wording doubled_cells{"doubled_cells", "the characters all come in pairs, so a pair may be one cell",
                                       "字符全都成对出现，每一对可能是一格"};
inline constexpr Wording as_pairs{"", "each pair is one cell of a {0} board", "每对是一格，共 {0}"};

inline constexpr Wording blank_cells{
    "blank_cells", "every cell that is written is lit, so the empty cells beside them may be lights that are off",
    "写出的格子全是亮的，旁边的空格子可能是灭着的灯"};

inline constexpr Wording comment_or_row{"comment_or_row", "{0} may be a comment or a row",
                                        "{0} 可能是注释，也可能是棋盘的一行"};
inline constexpr Wording as_row_with_holes{"", "it is a row with holes", "是带空位的一行"};

inline constexpr Wording title_or_row{"title_or_row", "{0} may be a title, or a row in other words",
                                      "{0} 可能是标题，也可能是用别的词写的一行"};
inline constexpr Wording as_row_where_on{"", "it is a row in which {0} is on", "是一行，其中 {0} 表示亮"};
inline constexpr Wording as_row_in_symbols{"", "it is a row, which needs the symbols of the others",
                                           "是一行（请改用其他各行的符号）"};

inline constexpr Wording labels_or_cells{"labels_or_cells", "the counting at the board's edge may be labels or cells",
                                         "棋盘边上的序号可能是行列标号，也可能是格子"};
inline constexpr Wording as_labels{"", "they are labels, to be left out", "是行列标号"};
inline constexpr Wording as_cells{"", "they are cells", "是格子"};

inline constexpr Wording symbols_for_numbers{
    "symbols_for_numbers", "here a number is a state and not a symbol, so {0} cannot give it another meaning",
    "这里的数字是状态而不是符号，{0} 不能改变它的含义",
    "; leave out {@on}, {@off} and {@hole}, or write the rows as text"};

inline constexpr Wording lists_or_matrix{
    "lists_or_matrix", "the buttons may be lists of light numbers, or a matrix of what each press adds, which is steps",
    "这些按钮可能是灯的编号列表，也可能是每次按下所加数值的矩阵（steps）"};
inline constexpr Wording as_matrix{"", "they are a matrix, which goes under steps", "是矩阵（请改用 steps）"};
inline constexpr Wording as_lists{"", "they repeat a light on purpose, which steps can say too",
                                  "是含重复灯的列表（请改用 steps）"};

inline constexpr Wording file_or_board{"", "{0}", "{0}", "; if it is a board, give {@board} {1}"};

}  // namespace lightsout::say
