// Input in JSON and in the formats of other programs.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

// Faults in files as a whole, and in Flip games, bitmasks, graph6, PBM and other images.

inline constexpr Wording cannot_open_input{"cannot_open_input", "cannot open the file: {0}", "无法打开文件：{0}"};
inline constexpr Wording cannot_read_input{"cannot_read_input", "cannot read the input: {0}", "无法读取输入：{0}"};
inline constexpr Wording one_long_value{"", "a line, JSON value or image of this length",
                                        "这么长的一行、JSON 值或图片"};
inline constexpr Wording input_is_empty{"input_is_empty", "the input is empty: it holds no puzzle",
                                        "输入是空的，里面没有谜题"};
inline constexpr Wording board_option_is_empty{"input_is_empty", "it is empty", "棋盘是空的"};

inline constexpr Wording file_is_other_picture{
    "file_is_other_picture", "this file is a picture in the {0} format, which is not read; save it as PNG or JPEG",
    "无法读取 {0} 格式的图片；请另存为 PNG 或 JPEG"};
inline constexpr Wording file_is_archive{"file_is_archive",
                                         "this file is a spreadsheet or an archive; save the board as CSV or text",
                                         "这是电子表格或压缩包；请把棋盘另存为 CSV 或文本"};
inline constexpr Wording file_is_compressed{"file_is_compressed", "this file is compressed; unpack it first",
                                            "这是压缩文件；请先解压"};
inline constexpr Wording file_is_rich_text{"file_is_rich_text", "this file is rich text; save it as plain text",
                                           "这是富文本；请另存为纯文本"};
inline constexpr Wording broken_unicode{"broken_unicode", "this file is marked as UTF-{0}, but is damaged or cut off",
                                        "这个文件标记为 UTF-{0}，但已损坏或不完整"};
inline constexpr Wording file_holds_nul{
    "file_holds_nul",
    "this file holds NUL bytes, so it is no text, or UTF-16 with no byte-order mark; save it as UTF-8",
    "这个文件含有 NUL 字节：它不是文本，或是没有字节序标记的 UTF-16；请另存为 UTF-8"};
inline constexpr Wording file_is_markup{"file_is_markup",
                                        "this file is XML or HTML, which is not read; write its boards as text or JSON",
                                        "这是 XML 或 HTML，无法读取；请把其中的棋盘写成文本或 JSON"};

inline constexpr Wording image_needs_decoder{"image_needs_decoder",
                                             "only the program decodes PNG and JPEG; give the image's pixels, or a PBM",
                                             "只有命令行程序能解码 PNG 和 JPEG；请提供图片的像素或 PBM"};
inline constexpr Wording image_has_no_symbols{
    "image_has_no_symbols", "an image has no symbols, so none can be named as on or off",
    "图片里没有符号，不能指定哪个符号表示亮或灭", "; in place of {@on} and {@off}, give {@invert}"};
inline constexpr Wording invert_needs_image{"invert_needs_image", "{@invert} is for an image or a PBM",
                                            "只有图片或 PBM 才能反转亮灭", "; for text, give {@on}"};
inline constexpr Wording crop_needs_screenshot{"crop_needs_screenshot", "{@crop} is for a PNG or a JPEG",
                                               "只有 PNG 或 JPEG 才能裁剪"};

inline constexpr Wording pbm_has_colours{
    "pbm_has_colours", "this image has greys or colours; convert it to PBM (P1 or P4), one pixel a cell",
    "这张图片有灰度或颜色；请转换为每格一个像素的 PBM（P1 或 P4）"};
inline constexpr Wording pbm_bad_start{"pbm_bad_start", "a PBM image starts with P1 or P4",
                                       "PBM 图片应以 P1 或 P4 开头"};
inline constexpr Wording pbm_bad_width{"pbm_bad_width", "the PBM header needs a width from 1",
                                       "PBM 文件头的宽度至少应为 1"};
inline constexpr Wording pbm_bad_height{"pbm_bad_height", "the PBM header needs a height from 1",
                                        "PBM 文件头的高度至少应为 1"};
inline constexpr Wording pbm_bad_pixel{"pbm_bad_pixel", "a PBM pixel is 0 or 1, not {0}",
                                       "PBM 的像素应为 0 或 1，而不是 {0}"};
inline constexpr Wording pbm_cut_off{"pbm_cut_off",
                                     "the PBM image is cut off: its header gives {0} {0?row|rows} of {1} "
                                     "{1?pixel|pixels}, but it holds {2} whole {2?row|rows}",
                                     "PBM 图片不完整：文件头说有 {0} 行、每行 {1} 个像素，但只有 {2} 个完整的行"};
inline constexpr Wording pbm_more_data{"pbm_more_data",
                                       "more data follows the {0} {0?pixel|pixels} that the PBM header gives",
                                       "PBM 文件头所说的 {0} 个像素之后还有数据"};

inline constexpr Wording bitmask_no_number{"bitmask_no_number", "{0} is no decimal or 0x number",
                                           "{0} 不是十进制数或 0x 开头的数"};
inline constexpr Wording bitmask_leading_zero{
    "bitmask_leading_zero", "{0} starts with 0, so it may be binary or octal; write it in decimal, or after 0x",
    "{0} 以 0 开头，可能是二进制或八进制；请写成十进制，或以 0x 开头"};
inline constexpr Wording bitmask_too_long{"bitmask_too_long",
                                          "a decimal bitmask is past the limit of 100,000 digits; use 0x",
                                          "十进制位掩码超过了 100,000 位的上限；请改用 0x"};
inline constexpr Wording bitmask_past_board{"bitmask_past_board",
                                            "{0} sets bit {1}, but a board of {@size} {2} has {3} {3?cell|cells}",
                                            "{0} 的第 {1} 位是 1，但 {2} 的棋盘只有 {3} 格"};
inline constexpr Wording bitmask_format{"", "{@format} bitmask", "位掩码格式"};

inline constexpr Wording graph_without_lights{"graph_without_lights", "the graph comes with no \"lights\"",
                                              "这个图没有给出各灯的状态", "; give {@fill} or {@lit}"};
inline constexpr Wording graph_without_vertices{"graph_without_vertices", "the graph has no vertices",
                                                "这个图没有顶点"};
inline constexpr Wording graph6_other_kind{"graph6_other_kind",
                                           "this is digraph6 or incremental sparse6; only graph6 and sparse6 are read",
                                           "这是 digraph6 或增量 sparse6；只能读取 graph6 和 sparse6"};
inline constexpr Wording graph6_stray{"graph6_stray", "{0} in column {1} is not graph6, which uses ? to ~",
                                      "第 {1} 列的 {0} 不属于 graph6（它只用 ? 到 ~）"};
inline constexpr Wording graph6_wrong_length{
    "graph6_wrong_length", "the line is too long or too short for a graph6 of {0} {0?vertex|vertices}",
    "这一行的长度与 {0} 个顶点的 graph6 不符"};
inline constexpr Wording this_graph{"", "this graph", "这个图"};

inline constexpr Wording flip_matrix{"", "matrix", "矩阵"};
inline constexpr Wording flip_grid{"", "grid", "网格"};
inline constexpr Wording flip_not_hex{"flip_not_hex", "the {0} of the Flip ID holds {1}, not hex",
                                      "Flip ID 的{0}含有 {1}，不是十六进制"};
inline constexpr Wording flip_wrong_length{"flip_wrong_length",
                                           "the {0} of the Flip ID has {1} {1?digit|digits}, but its size needs {2}",
                                           "Flip ID 的{0}有 {1} 位，但按其大小需要 {2} 位"};
inline constexpr Wording flip_too_large{"flip_too_large", "the matrix of a Flip game of {0} is past Flip's own limit",
                                        "{0} 的 Flip 游戏，其矩阵超过了 Flip 自身的上限"};
inline constexpr Wording flip_bad_size{"flip_bad_size", "the size of a Flip game is WIDTHxHEIGHT, not {0}",
                                       "Flip 游戏的大小应为 宽x高，而不是 {0}"};
inline constexpr Wording flip_no_grid{"flip_no_grid", "the Flip ID is cut off: it has no comma and no grid",
                                      "Flip ID 不完整：缺少逗号和网格"};
inline constexpr Wording flip_bad_move{"flip_bad_move", "{0} is no move on this board", "{0} 不是这个棋盘上的一步"};
inline constexpr Wording flip_bad_id{"flip_bad_id",
                                     "{0} is no Flip game ID, which has the form WIDTHxHEIGHT:MATRIX,GRID",
                                     "{0} 不是 Flip 游戏 ID，其格式应为 宽x高:矩阵,网格"};
inline constexpr Wording flip_seed{
    "flip_seed",
    "{0} is a random seed, which holds no board; Flip shows the game ID under Game > "
    "Specific (on the web, Game > Enter game ID)",
    "{0} 是随机种子，不含棋盘；游戏 ID 在 Flip 的 Game > Specific 菜单里（网页版为 Game > Enter game ID）"};
inline constexpr Wording flip_bad_record{"flip_bad_record", "{0} is no record of a Flip save file",
                                         "{0} 不是 Flip 存档中的记录"};
inline constexpr Wording flip_altered_record{"flip_altered_record",
                                             "this record is cut off or altered: its value is not as long as it says",
                                             "这条记录不完整或被改动过：值的长度与所写的不符"};
inline constexpr Wording flip_missing_record{"flip_missing_record", "the save file is cut off: it has no {0} record",
                                             "存档不完整：缺少 {0} 记录"};
inline constexpr Wording flip_other_game{"flip_other_game", "this is a saved game of {0}, not of Flip",
                                         "这是 {0} 的存档，不是 Flip 的"};
inline constexpr Wording flip_moves_missing{
    "flip_moves_missing", "the save file is cut off or altered: its {0} {0?move|moves} do not fit NSTATES and STATEPOS",
    "存档不完整或被改动过：其中的 {0} 步与 NSTATES 和 STATEPOS 不符"};

// Faults in JSON, and in lists as programming languages write them.

inline constexpr Wording json_syntax{"json_syntax", "bad JSON: {0}", "JSON 格式有误：{0}"};
inline constexpr Wording json_open_comment{"", "a comment is never closed", "注释没有结束"};
inline constexpr Wording json_open_list{"", "the input is cut off before the ] that ends the list",
                                        "输入在列表结尾的 ] 之前中断"};
inline constexpr Wording json_cut_off{"", "the value is cut off before its end", "值在结束之前中断"};
inline constexpr Wording json_expected{"", "{0} belongs here, not {1}", "此处应为{0}，而不是 {1}"};
inline constexpr Wording json_comma_or{"", "a comma or {0}", "逗号或 {0}"};
inline constexpr Wording json_a_key{"", "a key in quotes", "带引号的键"};
inline constexpr Wording json_a_value{"", "a value", "一个值"};
inline constexpr Wording json_line_end{"", "the end of the line", "行尾"};
inline constexpr Wording json_bad_string{"", "{0} holds a bad escape, a control character, or a byte that is not UTF-8",
                                         "{0} 含有错误的转义、控制字符或非 UTF-8 字节"};
inline constexpr Wording json_last_comma{"", "a comma before the last ]", "最后的 ] 之前多了逗号"};
inline constexpr Wording json_no_comma{"", "a comma or ] must follow each puzzle of a list",
                                       "列表中每个谜题之后必须是逗号或 ]"};
inline constexpr Wording json_too_deep{"json_too_deep", "JSON nests deeper than the limit of 32",
                                       "JSON 的嵌套超过了 32 层的上限"};
inline constexpr Wording json_too_long{"json_too_long", "one JSON value is past the limit of 4 GB",
                                       "单个 JSON 值超过了 4 GB 的上限"};
inline constexpr Wording this_json_value{"", "this JSON value", "这个 JSON 值"};

inline constexpr Wording unknown_json_key{
    "unknown_json_key", "unknown key {0}, which may be a rule under another name; rename it, or start it with x-",
    "未知的键 {0}，它可能是某条规则的别名；请改名，或在前面加上 x-"};
inline constexpr Wording json_key_twice{"json_key_twice", "the key {0} is given twice", "键 {0} 出现了两次"};
inline constexpr Wording json_not_a_puzzle{"json_not_a_puzzle", "a puzzle is an object or an array of rows, not {0}",
                                           "谜题应为对象或由各行组成的数组，而不是 {0}"};
inline constexpr Wording json_without_board{"json_without_board", R"(the puzzle has no "board", "lights" or "lit")",
                                            R"(谜题缺少 "board"、"lights" 或 "lit")"};
inline constexpr Wording rows_without_columns{"rows_without_columns", R"("rows" and "columns" come together)",
                                              R"("rows" 和 "columns" 必须同时给出)"};
inline constexpr Wording board_against_keys{"board_against_keys",
                                            R"(the board is {0}, but "rows" and "columns" say {1})",
                                            R"(棋盘是 {0}，但 "rows" 和 "columns" 写的是 {1})"};
inline constexpr Wording lit_without_size{"lit_without_size", R"("lit" needs "rows" and "columns", or a wiring)",
                                          R"("lit" 需要 "rows" 和 "columns"，或一组连线)", ", or {@size}"};
inline constexpr Wording lit_off_board{"lit_off_board", "the lit cell {0} is not on a {1} board, counting from {2}",
                                       "亮灯 {0} 不在 {1} 的棋盘上（从 {2} 开始编号）"};
inline constexpr Wording unknown_node{"unknown_node", "no light is named {0}", "没有名为 {0} 的灯"};
inline constexpr Wording nodes_against_lights{"nodes_against_lights", "{0} lights are named, but the puzzle has {1}",
                                              "有 {0} 盏灯有名字，但谜题有 {1} 盏"};
inline constexpr Wording takes_lit{"", "cells by their numbers or names, or as [row, column] pairs",
                                   "格子的编号、名字或 [行, 列]"};
inline constexpr Wording takes_nodes{"", "a list of different names", "一组互不相同的名字"};
inline constexpr Wording takes_side{"", "a whole number from 1", "从 1 起的整数"};
inline constexpr Wording lights_are_nested{"lights_are_nested",
                                           "\"lights\" is one list of states; put rows under \"board\"",
                                           "\"lights\" 是一个状态列表；多行的棋盘请放在 \"board\" 下"};
inline constexpr Wording lights_without_wiring{
    "lights_without_wiring",
    "\"lights\" needs \"buttons\", \"steps\" or \"edges\"; put the rows of a grid under \"board\"",
    "\"lights\" 需要 \"buttons\"、\"steps\" 或 \"edges\"；网格的各行请放在 \"board\" 下"};
inline constexpr Wording list_without_shape{"list_without_shape", "a plain list of cells has no shape; nest it in rows",
                                            "单层的格子列表没有形状；请按行嵌套", ", or give {@size}"};
inline constexpr Wording edge_not_a_pair{"edge_not_a_pair", "an edge is a pair of lights, not {0} {0?light|lights}",
                                         "一条边应连接两盏灯，而不是 {0} 盏"};
inline constexpr Wording json_not_a_board{"json_not_a_board", "a board is an array of rows, not {0}",
                                          "棋盘应为由各行组成的数组，而不是 {0}"};
inline constexpr Wording json_not_a_row{"json_not_a_row", "a row is a string or an array, not {0}",
                                        "一行应为字符串或数组，而不是 {0}"};
inline constexpr Wording json_not_a_cell{"json_not_a_cell", "a cell is a state, true, false, null or a symbol, not {0}",
                                         "格子应为状态、true、false、null 或符号，而不是 {0}"};
inline constexpr Wording json_empty_array{"json_empty_array", "the array is empty: it holds no lights",
                                          "数组是空的，里面没有灯"};
inline constexpr Wording string_holds_rows{"string_holds_rows",
                                           "the string {0} holds several rows, where one row belongs",
                                           "字符串 {0} 含有多行，但这里只能有一行"};

inline constexpr Wording literal_not_closed{"literal_not_closed", "the list is cut off before the {0} that ends it",
                                            "列表在结尾的 {0} 之前中断"};
inline constexpr Wording literal_stray_text{"literal_stray_text", "{0} does not belong in a list of rows",
                                            "{0} 不应出现在由各行组成的列表中"};

}  // namespace lightsout::say
