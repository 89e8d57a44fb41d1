// Faults in the options and JSON keys that describe a puzzle.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

inline constexpr Wording the_option{"", "{@0}", "选项 {@0}"};
inline constexpr Wording the_key{"", "\"{0}\"", "键 \"{0}\""};
inline constexpr Wording in_value_of{"", "{0}: {1}", "{0}：{1}"};
inline constexpr Wording in_the_options{"", "in the options: {0}", "选项有误：{0}"};
inline constexpr Wording in_the_goal{"", "in the goal, {0}", "目标有误：{0}"};

inline constexpr Wording value_not_taken{"value_not_taken", "{0} takes {1}, not {2}", "{0} 应为{1}，而不是 {2}"};
inline constexpr Wording takes_switch{"", "true or false", " true 或 false"};
inline constexpr Wording takes_range{"", "a whole number from {0} to {1}", " {0} 到 {1} 的整数"};
inline constexpr Wording takes_count{"", "a whole number from 0", "不小于 0 的整数"};
inline constexpr Wording takes_seconds{"", "a number of seconds, or 0 for none", "秒数（0 表示不限）"};
inline constexpr Wording takes_bytes{"", "a size such as 512M or 2G", "内存大小，如 512M 或 2G"};
inline constexpr Wording takes_name{"", "{0} or {1}", " {0} 或 {1}"};
inline constexpr Wording takes_states{
    "",
    "a number from 2 to the limit of 36, or a list with one for each light (which, like end stops, allows 1,000,000)",
    " 2 到上限 36 的数，或每盏灯一个数的列表（列表和限位允许到 1,000,000）"};
inline constexpr Wording takes_goal{"", "off, on, uniform, a state, or a board such as 111/101/111",
                                    " off、on、uniform、一个状态，或形如 111/101/111 的棋盘"};
inline constexpr Wording takes_fill{"", "on, off or a state", " on、off 或一个状态"};
inline constexpr Wording takes_pattern{"", "plus, x, king, knight, row-col, hex or a picture such as 010/101/010",
                                       " plus、x、king、knight、row-col、hex，或形如 010/101/010 的图案"};
inline constexpr Wording takes_even_picture{"", "a picture whose rows have one length", "各行等长的图案"};
inline constexpr Wording takes_centred_picture{"", "a picture with odd sides, which has a centre",
                                               "边长为奇数、有中心的图案"};
inline constexpr Wording takes_buttons{
    "", "the lights that each button moves, numbered from {0}, such as {1}/{2} (signed amounts are {@steps})",
    "每个按钮带动的灯的编号（从 {0} 开始），如 {1}/{2}"};
inline constexpr Wording takes_light_lists{"", "lists of lights, numbered from 0", "灯的编号列表（从 0 开始）"};
inline constexpr Wording takes_numbers{"", "whole numbers of up to nine digits", "不超过九位的整数"};
inline constexpr Wording takes_mask{"", "0 or 1 for each button", "每个按钮一个 0 或 1"};
inline constexpr Wording takes_costs{"", "a whole number from 1 to 1,000,000 for each button",
                                     "每个按钮一个 1 到 1,000,000 的整数"};
inline constexpr Wording takes_state_names{
    "", "two or more different names, such as A,R,M, with no space, quote, semicolon, / or | in them",
    "两个或更多互不相同的名称，如 A,R,M，其中不能有空格、引号、分号、/ 或 |"};
inline constexpr Wording takes_symbols{"", "one or more symbols, with no space, quote, comma, semicolon, / or |",
                                       "一个或多个符号，其中不能有空格、引号、逗号、分号、/ 或 |"};
inline constexpr Wording takes_size{"", "ROWSxCOLUMNS, N or N..M, with sides from 1",
                                    " 行x列、N 或 N..M，边长至少为 1"};
inline constexpr Wording takes_smaller_size{"",
                                            "sides up to the limit of 1,000,000 (16,000,000 lights under other rules)",
                                            "不超过上限 1,000,000 的边长（其他规则下至多 16,000,000 盏灯）"};
inline constexpr Wording takes_rising_range{"", "a range N..M that rises", "递增的范围 N..M"};
inline constexpr Wording takes_block{"", "ROWSxCOLUMNS, such as 2x2, or a picture such as 11/10",
                                     "行数x列数（如 2x2）或图案（如 11/10）"};
inline constexpr Wording takes_crop{"", "X,Y,WIDTH,HEIGHT in pixels, or X,Y for each of four corners",
                                    "以像素计的 X,Y,宽,高，或四个角的 X,Y"};

inline constexpr Wording options_not_an_object{"options_not_an_object", "they must be a JSON object, not {0}",
                                               "选项必须是 JSON 对象，而不是 {0}"};
inline constexpr Wording option_given_twice{"option_given_twice", "{0} is given twice, as {1} and {2}",
                                            "{0} 给了两次：{1} 和 {2}"};
inline constexpr Wording option_contradicts_key{"option_contradicts_key", "{@0} contradicts the puzzle's own \"{0}\"",
                                                "所设的 {@0} 与谜题自带的 \"{0}\" 矛盾"};
inline constexpr Wording rule_excludes_rule{"rule_excludes_rule", "{0} excludes {1}", "{0} 与{1} 不能同时使用"};
inline constexpr Wording wiring_excludes_rule{
    "wiring_excludes_rule", "a wiring of buttons, steps or edges excludes {0}", "自定义连线与{0} 不能同时使用"};
inline constexpr Wording option_needs_size{"option_needs_size", "{0} needs {@size}", "{0} 需要先给出棋盘大小"};
inline constexpr Wording fill_without_size{"fill_without_size",
                                           "{@0} needs {@size}, or graphs that come without lights",
                                           "填充棋盘需要先给出大小，或给出不带灯的图"};
inline constexpr Wording no_size_given{"no_size_given", "no size is given", "没有给出棋盘大小",
                                       "; give {@size}, {@preset} or {@board}"};
inline constexpr Wording range_cannot_shape{"range_cannot_shape", "{@size} N..M cannot shape input",
                                            "大小范围 N..M 不能用于输入的棋盘", "; give one size, or use {@fill}"};
inline constexpr Wording symbol_named_twice{"symbol_named_twice", "{0} is given more than one meaning",
                                            "符号 {0} 被赋予了多个含义", " by {@on}, {@off}, {@hole} and {@symbols}"};
inline constexpr Wording symbols_against_states{
    "symbols_against_states", "{0} symbols are named, but there are {1} states", "给出了 {0} 个符号，但状态数是 {1}"};
inline constexpr Wording too_many_states{
    "too_many_states", "{0} states are past the limit of 36", "{0} 个状态超过了 36 的上限",
    "; more need {@states} as a list with a number for each light, or {@ends} stop"};

inline constexpr Wording preset_has_no_wrap{"preset_has_no_wrap", "the preset {0} has its own wiring, with no wrap",
                                            "预设 {0} 有自己的连线，不能首尾相接"};
inline constexpr Wording preset_fits_one_size{"preset_fits_one_size",
                                              "the board is {0}, but the preset {1} fits only {2}",
                                              "棋盘是 {0}，但预设 {1} 只适用于 {2}"};
inline constexpr Wording lit_in_preset_hole{"lit_in_preset_hole",
                                            "row {0}, column {1} is lit, but the preset {2} has a hole there",
                                            "第 {0} 行第 {1} 列亮着，但预设 {2} 在那里是空位"};
inline constexpr Wording board_against_size{"board_against_size", "the board is {0}, but {@size} is {1}",
                                            "棋盘是 {0}，但所设的大小是 {1}"};
inline constexpr Wording fill_too_high{"fill_too_high", "{@fill} {0} is too high for {1} states",
                                       "填充的状态 {0} 超出了 {1} 个状态的范围", "; give {@states}"};
inline constexpr Wording goal_too_high{"goal_too_high", "the goal {0} is too high for {1} states",
                                       "目标 {0} 超出了 {1} 个状态的范围",
                                       "; give {@states}, or a board with a cell for each light"};
inline constexpr Wording goal_hole_at_light{
    "goal_hole_at_light",
    "the goal has a hole in row {0}, column {1}, where the board has a light; write ? for a light that does not matter",
    "目标在第 {0} 行第 {1} 列是空位，但棋盘在那里有灯；无关紧要的灯请写 ?"};
inline constexpr Wording light_past_last{"light_past_last",
                                         "button {0} moves light {1}, but the lights are numbered from 1 to {2}",
                                         "按钮 {0} 带动灯 {1}，但灯的编号是 1 到 {2}"};

inline constexpr Wording typed_goal{"", "the goal", "目标"};
inline constexpr Wording typed_locks{"", "the mask of locked buttons", "锁定按钮的掩码"};
inline constexpr Wording typed_costs{"", "the table of costs", "代价表"};
inline constexpr Wording typed_states{"", "the list of states", "状态数列表"};
inline constexpr Wording typed_steps{"", "the steps' row for button {0}", "按钮 {0} 的步长"};
inline constexpr Wording typed_rows_differ{"typed_rows_differ", "the rows of {0} differ in length",
                                           "{0}的各行长度不一"};
inline constexpr Wording shape_against_board{"shape_against_board", "{0} is {1}, but the board is {2}",
                                             "{0}是 {1}，但棋盘是 {2}"};
inline constexpr Wording shape_against_buttons{
    "shape_against_buttons", "{0} is {1}, but there {2?is|are} {2} {2?button|buttons}", "{0}是 {1}，但按钮有 {2} 个"};

inline constexpr Wording rules_beside_rules{
    "rules_beside_rules",
    "this puzzle has rules or a goal of its own, but the rules are given already, so only boards may follow"};
inline constexpr Wording board_against_rules{"board_against_rules", "the board is {0}, but the rules are for {1}"};
inline constexpr Wording holes_against_rules{
    "holes_against_rules", "at row {0} column {1}, the board and the rules disagree on whether there is a hole"};
inline constexpr Wording line_against_rules{"line_against_rules",
                                            "under these rules a board is one line, with a digit for each of the {0} "
                                            "lights, but this line has {1} {1?character|characters}"};
inline constexpr Wording batch_has_no_order{
    "batch_has_no_order",
    "a batch holds presses with no order, so it cannot be solved under {0}; solve the boards one by one"};
inline constexpr Wording in_batch{"", "board {0} of the batch, counting from 0: {1}"};
inline constexpr Wording batch_cannot_list{
    "batch_cannot_list", "a batch holds one solution a board, so it takes none of list, explain and closest"};

}  // namespace lightsout::say
