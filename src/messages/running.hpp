// What can go wrong in a run: limits, searches, second proofs, files and checkpoints.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

// Work that does not fit the memory.

inline constexpr Wording past_memory_limit{"past_memory_limit",
                                           "{0} would take about {1} of memory, past the limit of {2}",
                                           "{0}约需 {1} 内存，超过了 {2} 的上限", " ({@max_memory})"};
inline constexpr Wording size_in_bytes{"", "{0} bytes", "{0} 字节"};

// Frames that say where in the input a message belongs.

inline constexpr Wording at_file{"", "{0}: {1}", "{0}：{1}"};
inline constexpr Wording at_file_line{"", "{0}:{1}: {2}", "{0} 文本第 {1} 行：{2}"};
inline constexpr Wording at_line{"", "line {0}: {1}", "文本第 {0} 行：{1}"};
inline constexpr Wording in_board_option{"", "{@board}: {0}", "{0}"};

inline constexpr Wording memory_exhausted{"memory_exhausted",
                                          "out of memory: this needs more than the memory limit of the process",
                                          "内存不足：所需内存超过了本进程的上限", " (see ulimit -v and {@max_memory})"};

// What the solver and its reductions refuse.

// What may not fit the memory limit.
inline constexpr Wording room_for_answer{"", "the board and its answer", "棋盘及其答案"};
inline constexpr Wording room_for_witness{"", "the board and its witness", "棋盘及其无解证据"};
inline constexpr Wording room_for_wiring{"", "the wiring of these rules", "这些规则的连线"};
inline constexpr Wording room_for_unknowns{"", "eliminating the {0} unknowns of these rules",
                                           "对这些规则的 {0} 个未知数消元"};
inline constexpr Wording room_for_quiet_patterns{"", "the quiet patterns", "静默按法"};

inline constexpr Wording wiring_links_past_limit{
    "wiring_links_past_limit", "these rules are past the limit of 4 billion links between buttons and lights",
    "这些规则超过了按钮与灯之间 40 亿条连线的上限"};
inline constexpr Wording time_limit_negative{"time_limit_negative", "the time limit must be 0, for none, or more",
                                             "时间限制必须是 0（不限）或正数"};
inline constexpr Wording cannot_list{"cannot_list", "solutions cannot be listed or their ties counted under {0}",
                                     "在{0}的规则下，无法列出解或统计并列的解"};

// Games in which the order of presses matters, and dials of many states.

inline constexpr Wording no_list_of_sequences{
    "no_list_of_sequences", "solutions cannot be listed with end stops, or with lit-only or alternating presses",
    "有端点限位、只能按亮格或必须亮暗交替时，无法列出所有解", "; leave out {@list}"};
inline constexpr Wording no_list_of_large_dials{
    "no_list_of_large_dials", "solutions cannot be listed where the least common multiple of the states is above {0}",
    "各状态数的最小公倍数大于 {0} 时，无法列出所有解", "; leave out {@list}"};
inline constexpr Wording too_many_presses{"too_many_presses",
                                          "the answer is past the limit of {0} presses of one button",
                                          "答案超出了上限：一个按钮最多按 {0} 次"};
inline constexpr Wording ordered_game_wiring{"", "the wiring of this game", "这个游戏的连线"};

// Why a puzzle that has no witness is unsolvable.
inline constexpr Wording no_counts_fit{"no_counts_fit",
                                       "no numbers of presses add up to the goal, whatever their order",
                                       "无论按什么顺序，都没有哪组按压次数能恰好凑成目标"};
inline constexpr Wording no_order_fits{
    "no_order_fits",
    "presses that add up to the goal exist, but none can be played: they end on a board that legal presses from the "
    "start cannot lead to, or cannot split evenly into lit and unlit ones",
    "存在能凑成目标的按法，但都无法按规则完成：要么从起点按规则到不了它们的终局，要么亮格和暗格的按压次数无法对等"};
inline constexpr Wording start_not_among_boards{
    "start_not_among_boards",
    "the search went through every position from which legal presses lead to the goal, {0} in all, and the start is "
    "not among them",
    "搜索遍历了能按规则走到目标的全部 {0} 个局面，起点不在其中"};
inline constexpr Wording goal_not_among_boards{
    "goal_not_among_boards",
    "the search followed every legal press from the start that could still lead to the goal, through {0} "
    "{0?position|positions}, and none does",
    "搜索从起点尝试了所有仍可能通向目标的合法按法，共经过 {0} 个局面，都到不了目标"};

// What the second proof cannot do.

inline constexpr Wording recheck_too_many{
    "recheck_too_many",
    "out of reach of the second proof: the puzzle has about 2^{0} solutions; it takes up to 2^32, and up to about 2^88 "
    "on a classic board with no costs",
    "超出第二证明的能力：此谜题约有 2^{0} 个解；它最多处理 2^32 个，对无代价的经典棋盘最多约 2^88 个"};
inline constexpr Wording recheck_ordered{"recheck_ordered",
                                         "out of reach of the second proof: the order of the presses matters",
                                         "超出第二证明的能力：按键的顺序会影响结果"};
inline constexpr Wording recheck_modulus{
    "recheck_modulus", "out of reach of the second proof: the lights' states have no common multiple below 2^31",
    "超出第二证明的能力：各灯状态数的最小公倍数超过 2^31"};
inline constexpr Wording recheck_memory{"recheck_memory", "out of reach of the second proof: it needs more memory",
                                        "超出第二证明的能力：内存不足", "; raise {@max_memory}"};

// What is said about a run as it goes, and about its output.

inline constexpr Wording type_the_input{"type_the_input", "type the input, and end it with Ctrl-D"};
inline constexpr Wording stopped_in_input{"stopped_in_input", "stopped by {0} before the end of the input"};
inline constexpr Wording more_errors{"more_errors", "{0} more {0?error is|errors are} not shown"};
inline constexpr Wording failure_inside{"internal_error", "internal error: {0}"};
inline constexpr Wording the_result_as_json{"", "the result as JSON", "JSON 形式的结果"};

inline constexpr Wording cannot_write_output{"cannot_write_output", "cannot write the output: {0}"};
inline constexpr Wording cannot_write_file{"cannot_write_file", "cannot write {0}: {1}"};
inline constexpr Wording would_overwrite_input{
    "would_overwrite_input", "--{0} would overwrite {1}, which this run also uses; give another file"};
inline constexpr Wording stopped_in_output{"stopped_in_output", "stopped by {1}, so {0} is left as it was"};
inline constexpr Wording output_ending{"output_ending",
                                       "{@output} takes a file that ends in .txt, .pbm, .png or .svg, not {0}"};
inline constexpr Wording pbm_output_states{
    "pbm_output_states", "a PBM holds only two states", {}, "; give {@output} a .txt, .png or .svg file"};
inline constexpr Wording png_output_states{
    "png_output_states", "a PNG has only 256 greys to show presses in", {}, "; give {@output} a .txt or .svg file"};
inline constexpr Wording sequence_needs_text{"sequence_needs_text",
                                             "the answer is a sequence, whose order pixels cannot show",
                                             {},
                                             "; give {@output} a .txt or .svg file"};
inline constexpr Wording too_large_to_draw{"too_large_to_draw",
                                           "this is past the limit of 1,000,000 cells for a drawing",
                                           {},
                                           "; give {@output} a .png, .pbm or .txt file"};
inline constexpr Wording scale_needs_png{"scale_needs_png", "{@scale} needs {@output} with a .png file"};
inline constexpr Wording scaled_past_limit{
    "scaled_past_limit",
    "the image would be past the limit of 1,000,000 pixels a side or 4,000,000,000 in all",
    {},
    "; give a smaller {@scale}"};
inline constexpr Wording png_not_encoded{"png_not_encoded", "the PNG could not be encoded"};

// What is said about a checkpoint.

inline constexpr Wording not_a_checkpoint{"not_a_checkpoint", "{0} is not a checkpoint, and is left alone"};
inline constexpr Wording checkpoint_damaged{
    "checkpoint_damaged", "the checkpoint {0} is damaged, and is left alone; remove it to start again"};
inline constexpr Wording checkpoint_too_new{"checkpoint_too_new",
                                            "the checkpoint {0} has version {1}, and this release reads version {2}"};
inline constexpr Wording checkpoint_of_other_puzzle{"checkpoint_of_other_puzzle",
                                                    "the checkpoint {0} is of another puzzle, and is left alone"};
inline constexpr Wording checkpoint_not_saved{"checkpoint_not_saved",
                                              "the proof cannot be saved, so it is stopped: {0}"};
inline constexpr Wording checkpoint_in_use{"checkpoint_in_use", "the checkpoint {0} is in use by another run"};
inline constexpr Wording checkpoint_holds_nothing{
    "checkpoint_holds_nothing",
    "the checkpoint holds no work: this search did not reach the join, enumeration or elimination, which are what it "
    "saves"};
inline constexpr Wording room_for_checkpoint{"", "the checkpoint"};

}  // namespace lightsout::say
