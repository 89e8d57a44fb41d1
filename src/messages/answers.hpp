// Answers, and the working that is shown with them.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

// Answers that `verify` cannot read, or finds wrong.

inline constexpr Wording answer_not_whole{"answer_not_whole", "a whole number belongs here, not {0}",
                                          "此处应为整数，而不是 {0}"};
inline constexpr Wording answer_out_of_range{"answer_out_of_range", "a number from {0} to {1} belongs here, not {2}",
                                             "此处应为 {0} 到 {1} 的数，而不是 {2}"};
inline constexpr Wording answer_key_twice{"answer_key_twice", "the key {0} is given twice", "键 {0} 出现了两次"};

inline constexpr Wording answer_presses_are{"", "the presses are", "按法"};
inline constexpr Wording answer_witness_is{"", "a witness is", "无解证据"};
inline constexpr Wording answer_shape{"answer_shape", "{0} {1}, but the puzzle needs {2}",
                                      "{0}的大小是 {1}，但谜题需要 {2}"};
inline constexpr Wording answer_ragged{"answer_ragged", "row {0} has {1} {1?number|numbers}, but the first has {2}",
                                       "第 {0} 行有 {1} 个数，但第一行有 {2} 个"};
inline constexpr Wording answer_bad_move{"answer_bad_move", "each move of a sequence is [button, times]",
                                         "序列的每一步应为 [按钮, 次数]"};
inline constexpr Wording answer_no_button{"answer_no_button", "{0} is no button of this puzzle ({1})",
                                          "{0} 不是这个谜题的按钮（{1}）"};
inline constexpr Wording answer_not_a_drawing{"answer_not_a_drawing",
                                              "this picture is not one that solve wrote for a puzzle with {0} presses",
                                              "这张图不是 solve 为 {0} 的按法写出的"};
inline constexpr Wording answer_of_this_size{"", "an answer of this size", "这么大的答案"};

inline constexpr Wording answer_missing{"answer_missing", "there are no presses for puzzle {0}",
                                        "缺少第 {0} 个谜题的按法"};
inline constexpr Wording answers_left_over{"answers_left_over", "there are more answers than puzzles", "答案比谜题多"};
inline constexpr Wording answer_without_witnesses{
    "answer_without_witnesses", R"(the result says unsolvable, but has no "witnesses" and no "reason")",
    R"(结果称无解，却既没有 "witnesses" 也没有 "reason")"};
inline constexpr Wording answer_without_presses{"answer_without_presses",
                                                R"(the answer has no "presses" and no "witnesses", nor a "sequence")",
                                                R"(答案里没有 "presses"、"witnesses" 或 "sequence")"};
inline constexpr Wording answer_presses_and_sequence{"answer_presses_and_sequence",
                                                     R"(the answer has both "presses" and a "sequence")",
                                                     R"(答案里同时有 "presses" 和 "sequence")"};

inline constexpr Wording claimed_count_differs{"claimed_count_differs",
                                               "the result gives the count {0}, but has {1} {1?press|presses}",
                                               "结果给出的次数是 {0}，实际按了 {1} 次"};
inline constexpr Wording claimed_cost_differs{"claimed_cost_differs",
                                              "the result gives the cost {0}, but its presses cost {1}",
                                              "结果给出的代价是 {0}，实际代价是 {1}"};
inline constexpr Wording fewer_presses_exist{
    "not_fewest", "they are not the fewest: a solution has {0} {0?press|presses}", "这不是最少的：存在按 {0} 次的解"};
inline constexpr Wording lower_cost_exists{"not_fewest", "they are not the cheapest: a solution costs {0}",
                                           "这不是代价最低的：存在代价为 {0} 的解"};
inline constexpr Wording solvable_after_all{"solvable_after_all",
                                            "the result says unsolvable, but a solution has {0} {0?press|presses}",
                                            "结果称无解，但存在按 {0} 次的解"};

// The working that `solve --explain` writes.

inline constexpr Wording explain_other_rules{"explain_other_rules",
                                             "the working can be shown only for a classic board, and this one has {0}",
                                             "只能为经典棋盘演示解题过程，而这个棋盘有{0}", "; leave out {@explain}"};
inline constexpr Wording explain_too_large{
    "explain_too_large", "the working can be shown for at most {0} rows and {0} columns, and this board is {1}x{2}",
    "演示解题过程最多支持 {0} 行 {0} 列，而这个棋盘是 {1}x{2}", "; leave out {@explain}"};
inline constexpr Wording working_more_states{"", "more than two states", "多于两种状态"};
inline constexpr Wording working_wrapping{"", "edges that wrap", "首尾相连的边"};
inline constexpr Wording working_other_pattern{"", "another pattern", "别的翻转图案"};
inline constexpr Wording working_holes{"", "holes", "空洞"};
inline constexpr Wording working_own_wiring{"", "buttons with a wiring of their own", "自定义连线的按钮"};
inline constexpr Wording working_locked{"", "locked buttons", "锁定的按钮"};
inline constexpr Wording working_costs{"", "costs", "按压代价"};
inline constexpr Wording working_light_states{"", "a list of states", "各灯不同的状态数"};
inline constexpr Wording working_end_stops{"", "end stops", "端点限位"};
inline constexpr Wording working_press_rule{"", "lit-only or alternating presses", "只按亮格或亮暗交替的限制"};
inline constexpr Wording working_ignored{"", "lights that do not matter", "不作要求的灯"};

inline constexpr Wording working_to_off{"", "To all off", "目标：全灭"};
inline constexpr Wording working_to_on{"", "To all on", "目标：全亮"};
inline constexpr Wording working_differences{"", "Below, a light counts as on if it differs from the goal.",
                                             "下文中，与目标不同的灯都算作亮着。"};
inline constexpr Wording working_first_chase{
    "",
    "Chase with no press in the top row: in each lower row, press under the lights still on above.\n"
    "That leaves the bottom row as {0}.",
    "先不按第一行，直接追灯：在下面每一行，按上一行仍亮着的灯正下方的格子。\n最后一行剩下 {0}。"};
inline constexpr Wording working_top_effects{"", "A press in the top row, chased down, flips these bottom lights:",
                                             "在第一行按一格再追到底，会翻转最后一行的这些灯："};
inline constexpr Wording working_no_top_row{
    "", "No sum of those is {0}, so no top row works, and this goal is out of reach.",
    "它们怎样组合都得不到 {0}，所以第一行怎么按都不行，这个目标无法达到。"};
inline constexpr Wording working_one_top_row{"", "Only the top row {0} clears it, so there is one solution.",
                                             "只有第一行按 {0} 才能清空，所以解是唯一的。"};
inline constexpr Wording working_top_rows{
    "", "{0} top rows clear it. Chase each, and count its presses:", "有 {0} 种第一行按法能清空。逐一追灯并数出次数："};
inline constexpr Wording working_top_row_count{"", "{0}  {1} {1?press|presses}", "{0}  {1} 次"};
inline constexpr Wording working_more_top_rows{"", "and {0} more, none with fewer", "还有 {0} 种，次数都不会更少"};
inline constexpr Wording working_chase{"", "Press {0} in the top row, and chase. The board after each row's presses:",
                                       "第一行按 {0}，然后追灯。每行按完后的棋盘："};
inline constexpr Wording working_start{"", "start", "开始"};
inline constexpr Wording working_row{"", "row {0}", "第 {0} 行"};
inline constexpr Wording working_press{"", "press", "按"};
inline constexpr Wording working_board{"", "board", "棋盘"};
inline constexpr Wording working_total{"", "That is {0} {0?press|presses}, the fewest to this goal.",
                                       "共 {0} 次，是达到这个目标的最少次数。"};

}  // namespace lightsout::say
