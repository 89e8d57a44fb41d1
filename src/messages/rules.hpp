// What is wrong with a set of rules, a board, a goal or an answer to be replayed.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

// The grids that the messages below are about.
inline constexpr Wording board_grid{"", "the board", "棋盘"};
inline constexpr Wording goal_grid{"", "the goal", "目标"};
inline constexpr Wording holes_grid{"", "the grid of holes", "空洞表"};
inline constexpr Wording locked_grid{"", "the mask of locked buttons", "锁定按钮表"};
inline constexpr Wording ignored_grid{"", "the mask of lights that do not matter", "无关灯表"};
inline constexpr Wording picture_grid{"", "the pattern's picture", "图案"};
inline constexpr Wording presses_grid{"", "the grid of presses", "按法表"};
inline constexpr Wording presses_list{"", "the list of presses", "按法列表"};
inline constexpr Wording witness_grid{"", "a witness", "无解证据"};

inline constexpr Wording grid_wrong_size{"grid_wrong_size", "{0} is {1}x{2}, but must be {3}x{4}",
                                         "{0}的大小是 {1}x{2}，但必须是 {3}x{4}"};
inline constexpr Wording grid_wrong_states{"grid_wrong_states", "{0} has {1} states, but must have {2}",
                                           "{0}有 {1} 种状态，但必须有 {2} 种"};
inline constexpr Wording grid_cell_out_of_range{
    "grid_cell_out_of_range", "{0} holds {3} at row {1}, column {2}, but the states there are 0 to {4}",
    "{0}第 {1} 行第 {2} 列是 {3}，但那里的状态只能是 0 到 {4}"};
inline constexpr Wording grid_padding_set{"grid_padding_set", "{0} has bits set past the last column of row {1}",
                                          "{0}第 {1} 行的最后一列之后还有非零的位"};

inline constexpr Wording board_without_cells{"board_without_cells", "a board needs at least one row and one column",
                                             "棋盘至少需要一行一列"};
inline constexpr Wording board_side_past_limit{"board_side_past_limit",
                                               "a {0}x{1} board is past the limit of 1,000,000 a side",
                                               "{0}x{1} 的棋盘超过了每边 1,000,000 格的上限"};
inline constexpr Wording board_lights_past_limit{
    "board_lights_past_limit",
    "a {0}x{1} board is past the limit of 16 million lights for rules other than the classic one",
    "{0}x{1} 的棋盘超过了非经典规则下 1600 万盏灯的上限"};
inline constexpr Wording wiring_buttons_past_limit{"wiring_buttons_past_limit",
                                                   "the wiring is past the limit of 16 million buttons",
                                                   "连线超过了 1600 万个按钮的上限"};
inline constexpr Wording states_out_of_range{"states_out_of_range",
                                             "the number of states must be from 2 to {0}, not {1}",
                                             "状态数必须在 2 到 {0} 之间，不能是 {1}"};
inline constexpr Wording many_states_past_limit{
    "many_states_past_limit",
    "with more than 36 states the limit is one row of 64 lights, and 64 buttons; this is {0}x{1}, with {2} "
    "{2?button|buttons}",
    "状态数超过 36 时，上限是一行 64 盏灯和 64 个按钮；这里是 {0}x{1}，有 {2} 个按钮"};
inline constexpr Wording mixed_states_past_limit{
    "mixed_states_past_limit",
    "where the least common multiple of the lights' states is above 36, the limit is 64 lights and 64 buttons; this "
    "is {0}x{1}, with {2} {2?button|buttons}",
    "各灯状态数的最小公倍数超过 36 时，上限是 64 盏灯和 64 个按钮；这里是 {0}x{1}，有 {2} 个按钮"};
inline constexpr Wording light_states_wrong_count{
    "light_states_wrong_count",
    "the list of states has {0} {0?entry|entries}, but there {1?is|are} {1} {1?light|lights}",
    "状态数列表有 {0} 项，但有 {1} 盏灯"};
inline constexpr Wording light_states_wrong_largest{
    "light_states_wrong_largest", "the number of states is {0}, but must be the largest in the list of states, {1}",
    "状态数是 {0}，但必须等于状态数列表中的最大值 {1}"};
inline constexpr Wording buttons_exclude_pattern{
    "buttons_exclude_pattern", "buttons cannot go with a pattern or with wrapping", "按钮连线不能与图案或环绕同时使用"};
inline constexpr Wording steps_exclude_wiring{"steps_exclude_wiring",
                                              "steps cannot go with buttons, edges, a pattern or wrapping",
                                              "步长不能与按钮连线、边、图案或环绕同时使用"};
inline constexpr Wording button_light_out_of_range{"button_light_out_of_range",
                                                   "button {0} moves light {1}, but the lights are numbered 0 to {2}",
                                                   "按钮 {0} 连到了灯 {1}，但灯的编号是 0 到 {2}"};
inline constexpr Wording edge_light_out_of_range{"edge_light_out_of_range",
                                                 "an edge ends at light {0}, but the lights are numbered 0 to {1}",
                                                 "有一条边连到了灯 {0}，但灯的编号是 0 到 {1}"};
inline constexpr Wording picture_needs_odd_sides{
    "picture_needs_odd_sides", "a pattern's picture needs odd sides and only 0 and 1; this one is {0}x{1}",
    "图案的边长必须是奇数，且只含 0 和 1；这个图案是 {0}x{1}"};
inline constexpr Wording costs_wrong_count{"costs_wrong_count",
                                           "there {0?is|are} {0} {0?cost|costs}, but {1} {1?button|buttons}",
                                           "有 {0} 个代价，但有 {1} 个按钮"};
inline constexpr Wording button_cost_out_of_range{"button_cost_out_of_range",
                                                  "button {0} costs {1}, but a cost must be from 1 to 1,000,000",
                                                  "按钮 {0} 的代价是 {1}，但代价必须在 1 到 1,000,000 之间"};
inline constexpr Wording press_mode_needs_cells{
    "press_mode_needs_cells",
    "lit-only and alternating presses need one button a cell, but there {0?is|are} {0} {0?button|buttons} for {1} "
    "{1?cell|cells}",
    "只按亮灯或交替按要求每格一个按钮，但这里有 {0} 个按钮、{1} 格"};
inline constexpr Wording goal_state_out_of_range{"goal_state_out_of_range",
                                                 "the goal is state {0}, but the states are 0 to {1}",
                                                 "目标是状态 {0}，但状态只有 0 到 {1}"};
inline constexpr Wording no_such_preset{
    "no_such_preset", "there is no preset \"{0}\"; the presets are classic, mini, 2000, merlin, xl25, cube and deluxe",
    "没有名为“{0}”的预设；预设有 classic、mini、2000、merlin、xl25、cube 和 deluxe"};

inline constexpr Wording pressed_a_hole{"pressed_a_hole", "row {0}, column {1} is a hole, and has no button to press",
                                        "第 {0} 行第 {1} 列是空洞，没有按钮可按"};
inline constexpr Wording pressed_a_locked_button{"pressed_a_locked_button",
                                                 "the button at row {0}, column {1} is locked, and cannot be pressed",
                                                 "第 {0} 行第 {1} 列的按钮已锁定，不能按"};
inline constexpr Wording replay_needs_sequence{
    "replay_needs_sequence",
    "with end stops, or lit-only or alternating presses, the order matters: the answer must be a sequence",
    "有止挡、只按亮灯或交替按时，顺序会影响结果：答案必须是一个序列"};
inline constexpr Wording in_move{"", "move {0} of the sequence: {1}", "序列的第 {0} 步：{1}"};
inline constexpr Wording move_button_out_of_range{"move_button_out_of_range",
                                                  "there is no button {0}; there {1?is|are} {1}, numbered from 0",
                                                  "没有按钮 {0}；共有 {1} 个按钮，从 0 开始编号"};
inline constexpr Wording move_goes_backwards{"move_goes_backwards",
                                             "button {0} is pressed {1} times, but presses go only one way",
                                             "按钮 {0} 被按了 {1} 次，但只能朝一个方向按"};
inline constexpr Wording move_passes_end_stop{
    "move_passes_end_stop", "press {0} of button {1} would take light {2} past its end stop (both numbered from 0)",
    "按钮 {1} 的第 {0} 次按下会使灯 {2} 越过止挡（均从 0 开始编号）"};
inline constexpr Wording move_needs_lit_cell{
    "move_needs_lit_cell", "press {0} of button {1} (numbered from 0) must be on a lit cell, but it is unlit",
    "按钮 {1}（从 0 开始编号）的第 {0} 次必须按在亮的格子上，但它是暗的"};
inline constexpr Wording move_needs_unlit_cell{
    "move_needs_unlit_cell", "press {0} of button {1} (numbered from 0) must be on an unlit cell, but it is lit",
    "按钮 {1}（从 0 开始编号）的第 {0} 次必须按在暗的格子上，但它是亮的"};
inline constexpr Wording replay_total_past_limit{"replay_total_past_limit",
                                                 "the presses or their cost are past the limit of 2^64 in all",
                                                 "按下的总次数或总代价超过了 2^64 的上限"};

inline constexpr Wording with_end_stops{"", "end stops (\"ends\": \"stop\")", "限位"};
inline constexpr Wording with_lit_presses{"", "lit-only presses (\"press\": \"lit\")", "只能按亮灯"};
inline constexpr Wording with_alternate_presses{"", "alternating presses (\"press\": \"alternate\")", "亮灭交替按"};
inline constexpr Wording with_many_states{"", "a list of states whose least common multiple is above 36",
                                          "最小公倍数超过 36 的状态数列表"};

inline constexpr Wording block_is_empty{"block_is_empty", "the block moves no light", "方块不改变任何灯"};
inline constexpr Wording block_does_not_fit{"block_does_not_fit", "a block of {0}x{1} does not fit a board of {2}x{3}",
                                            "{0}x{1} 的方块放不进 {2}x{3} 的棋盘"};
inline constexpr Wording block_with_holes{
    "block_with_holes", "a block cannot be used on a board with holes; list the places where it fits as buttons",
    "有空位的棋盘不能使用方块；请把它能放的位置列为按钮"};
inline constexpr Wording cannot_measure_buttons{
    "cannot_measure_buttons", "the fewest buttons cannot be sought under {0}", "在“{0}”的规则下不能求最少按钮数"};
inline constexpr Wording with_unlit_presses{"", "unlit-only presses (\"press\": \"unlit\")", "只能按灭的格子"};
inline constexpr Wording with_measure_buttons{"", "a count of buttons (\"measure\": \"buttons\")", "按按钮个数计算"};
inline constexpr Wording cannot_find_closest{"cannot_find_closest", "the closest board cannot be sought under {0}"};
inline constexpr Wording closest_excludes{"closest_excludes", "the search for the closest board cannot go with {@0}"};
inline constexpr Wording measure_excludes_host{
    "measure_excludes_checkpoint",
    "a search for the fewest buttons cannot be saved in a checkpoint or shared among ranks"};
inline constexpr Wording no_second_proof{"no_second_proof", "there is no second proof under {0}"};
inline constexpr Wording with_lights_wrong{"", "a search for the closest board"};
inline constexpr Wording claimed_wrong_differs{"claimed_wrong_differs",
                                               "the answer says that {0} lights end wrong, but {1} do"};
inline constexpr Wording no_worst_case{
    "no_worst_case", "the worst case is sought only with two states, no costs and a goal for every light", "",
    "; {@distribution} gives it for some other rules"};
inline constexpr Wording too_few_unmirrored{
    "too_few_unmirrored", "only {0} such {0?board is|boards are} not an earlier one turned or mirrored"};

}  // namespace lightsout::say
