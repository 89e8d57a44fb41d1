// Faults in the rows, symbols, titles and size lines of text.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

inline constexpr Wording this_text{"", "this text", "这段文本"};
inline constexpr Wording board_being_read{"", "the board", "棋盘"};

inline constexpr Wording row_is_empty{"row_is_empty", "a row is empty", "有一行是空的"};
inline constexpr Wording cell_is_empty{"cell_is_empty",
                                       "a cell is empty; write 0 for a light that is off, or _ for a hole",
                                       "有一格是空的；灭着的灯请写 0，空位请写 _"};
inline constexpr Wording word_is_no_cell{
    "word_is_no_cell", "{0} is no cell; write one symbol a cell, and / between rows",
    "{0} 不是一个格子；每格写一个符号，行与行之间用 /", ", or give {@states} or {@symbols}"};
inline constexpr Wording row_against_first{"row_against_first",
                                           "row {0} has {1} {1?cell|cells}, but the first row has {2}",
                                           "第 {0} 行有 {1} 格，但第一行有 {2} 格"};
inline constexpr Wording row_against_hexagon{
    "row_against_hexagon",
    "row {0} has {1} {1?cell|cells} after one of {2}, but the rows of a hexagon grow by one cell and then shrink by "
    "one",
    "第 {0} 行有 {1} 格，上一行有 {2} 格，但六边形的各行应先逐行多一格，再逐行少一格"};
inline constexpr Wording hexagon_never_shrinks{"hexagon_never_shrinks",
                                               "the rows grow by one cell, but never shrink as a hexagon's do",
                                               "各行逐行多一格，却没有像六边形那样再逐行减少"};

inline constexpr Wording which_symbol_is_on{"which_symbol_is_on", "cannot tell which of '{0}' and '{1}' is on",
                                            "无法判断“{0}”和“{1}”哪个表示亮"};
inline constexpr Wording whether_symbol_is_on{"which_symbol_is_on", "cannot tell whether '{0}' is on or off",
                                              "无法判断“{0}”表示亮还是灭"};
inline constexpr Wording whether_case_is_on{"whether_case_is_on", "cannot tell whether {0} is on",
                                            "无法判断 {0} 是否表示亮", "; give both {@on} and {@off}"};
inline constexpr Wording state_too_high{"state_too_high", "state {0} in column {1} is too high for {2} states",
                                        "第 {1} 列的状态 {0} 超出了 {2} 个状态的范围", "; give {@states}"};
inline constexpr Wording symbol_too_high{"symbol_too_high", "{0} in column {1} is too high a state for {2} states",
                                         "第 {1} 列的 {0} 超出了 {2} 个状态的范围",
                                         "; give {@states}, or name symbols with {@on} or {@symbols}"};
inline constexpr Wording byte_not_utf8{"byte_not_utf8",
                                       "the byte {0} in column {1} is not UTF-8; save the file as UTF-8",
                                       "第 {1} 列的字节 {0} 不是 UTF-8；请把文件另存为 UTF-8"};
inline constexpr Wording state_with_point{"state_with_point", "states are written without a decimal point: 1, not 1.0",
                                          "状态不带小数点：请写 1，不要写 1.0"};
inline constexpr Wording stray_symbol{"stray_symbol", "stray symbol {0} in column {1}, where {2}",
                                      "第 {1} 列有无法识别的符号 {0}（{2}）",
                                      "; name symbols with {@on}, {@off}, {@hole} or {@symbols}"};
inline constexpr Wording symbol_not_named{"symbol_not_named", "{0} in column {1} is not one of the symbols {2}",
                                          "第 {1} 列的 {0} 不在符号 {2} 之中"};
inline constexpr Wording meaning_of_digits{"", "the states are 0 to {0}", "状态是 0 到 {0}"};
inline constexpr Wording meaning_of_pair{"", "{0} is on and {1} is off", "{0}表示亮，{1}表示灭"};
inline constexpr Wording meaning_in_doubt{"", "two are in use", "已经用了两种符号"};
inline constexpr Wording no_symbol{"", "nothing", "没有符号"};

inline constexpr Wording size_line_or_row{"size_line_or_row", "{0} may be a size line or the first row",
                                          "{0} 可能是尺寸行，也可能是第一行"};
inline constexpr Wording size_line_or_cells{"size_line_or_cells",
                                            "this may be a size line or cells; write the rows without spaces",
                                            "这一行可能是尺寸行，也可能是格子；请在各行中去掉空格"};
inline constexpr Wording maybe_no_size_line{"", "{0}", "{0}", "; if it is cells and no size line, give {@size}"};
inline constexpr Wording row_against_size_line{"row_against_size_line",
                                               "this row has {0} {0?cell|cells}, but the size line says {1}",
                                               "这一行有 {0} 格，但尺寸行写的是 {1}"};
inline constexpr Wording rows_against_size_line{"rows_against_size_line",
                                                "the size line says {1}, but the board has {0} {0?row|rows}",
                                                "尺寸行写的是 {1}，但棋盘有 {0} 行"};
inline constexpr Wording size_line_against_size{"size_line_against_size", "the size line says {0}, but {@size} is {1}",
                                                "尺寸行写的是 {0}，但所设的大小是 {1}"};
inline constexpr Wording malformed_size_line{
    "malformed_size_line", "{0} is no row and no size line; write a size as ROWS COLUMNS, each from 1",
    "{0} 既不是棋盘的一行，也不是尺寸行；尺寸请写成“行数 列数”，都至少为 1"};
inline constexpr Wording side_past_limit{
    "side_past_limit", "the size {0} is past the limit of 1,000,000 a side (16,000,000 lights under other rules)",
    "尺寸 {0} 超过了边长 1,000,000 的上限（其他规则下至多 16,000,000 盏灯）"};
inline constexpr Wording number_heads_nothing{
    "number_heads_nothing",
    "{0} is not the side of a square board below it, nor the count of the boards that follow; take it out",
    "{0} 既不是下方正方形棋盘的边长，也不是后面棋盘的个数；请删去它"};
inline constexpr Wording boards_against_count{"boards_against_count",
                                              "this line counts {0} {0?board|boards}, but {1} {1?follows|follow}",
                                              "这一行说有 {0} 个棋盘，但后面有 {1} 个"};
inline constexpr Wording words_leave_shape_open{
    "words_leave_shape_open", "spaced words leave the shape in doubt; write one symbol a cell and one row a line",
    "用空格隔开的几段无法确定形状；请每格写一个符号，每行写一排", ", or give {@size}"};
inline constexpr Wording joined_and_plain_rows{"joined_and_plain_rows",
                                               "a board is either one row a line, or all on one line with /, | or ;",
                                               "棋盘要么每行一排，要么用 /、| 或 ; 全写在一行里"};
inline constexpr Wording one_row_boards{"one_row_boards", "one-row boards in succession may be the rows of one board",
                                        "连续的单行棋盘可能其实是同一个棋盘的各行", "; give {@size}"};
inline constexpr Wording one_column_boards{"one_column_boards",
                                           "one-column boards in succession may be the rows of one board",
                                           "连续的单列棋盘可能其实是同一个棋盘的各行", "; give {@size}"};
inline constexpr Wording row_against_preset{"row_against_preset", "this row has {0} {0?cell|cells}, not {1}",
                                            "这一行有 {0} 格，而不是 {1} 格"};
inline constexpr Wording cells_against_size{
    "cells_against_size", "a board of {0} has {1} {1?cell|cells}, but the rows from line {2} on hold {3}",
    "{0} 的棋盘有 {1} 格，但从第 {2} 行起共有 {3} 格"};
inline constexpr Wording size_as_given{"", "{@size} {0}", "{0}"};

inline constexpr Wording title_without_board{
    "title_without_board", "{0} is no row, and no board follows it; start a comment with //",
    "{0} 不是棋盘的一行，后面也没有棋盘；注释请以 // 开头", ", or name symbols with {@on} or {@symbols}"};
inline constexpr Wording words_among_rows{
    "words_among_rows",
    "{0} is no row, and cannot be a title here; put a title on a line of its own above its board, or start a comment "
    "with //",
    "{0} 不是棋盘的一行，在这里也不能作为标题；标题请单独写在棋盘上方，注释请以 // 开头"};

inline constexpr Wording presses_change_states{
    "presses_change_states", "signed presses for puzzles with different numbers of states must be given as JSON",
    "状态数不同的多个谜题，其带符号的按法必须用 JSON 给出"};

}  // namespace lightsout::say
