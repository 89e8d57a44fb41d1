// What check, analyze, generate and draw say.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

// What may not fit the memory limit.
inline constexpr Wording room_for_check{"", "checking a board of this size", "检查这么大的棋盘"};
inline constexpr Wording room_for_history{"", "remembering the boards, to find duplicates,",
                                          "为查找重复而记住各个棋盘"};
inline constexpr Wording room_for_repair{"", "a repair", "修复"};
inline constexpr Wording room_for_distribution{"", "the distribution", "步数分布"};
inline constexpr Wording room_for_pattern_table{"", "the table of quiet patterns", "静默按法表"};
inline constexpr Wording room_for_board{"", "a board of this size", "这么大的棋盘"};
inline constexpr Wording room_for_boards{"", "keeping {0} boards distinct", "保证 {0} 个棋盘互不相同"};

inline constexpr Wording cannot_analyze{"cannot_analyze", "rules with {0} cannot be analyzed", "无法分析带有{0}的规则"};
inline constexpr Wording no_distribution{"no_distribution", "the distribution cannot be counted under rules with {0}",
                                         "规则带有{0}时，无法统计步数分布"};
inline constexpr Wording with_costs{"", "costs", "代价"};
inline constexpr Wording with_both_directions{"", "the direction both", "双向按动"};
inline constexpr Wording with_list_of_states{"", "a list of states", "状态数列表"};
inline constexpr Wording with_uniform_list{"", "a list of states and the goal uniform", "状态数列表且目标为全部相同"};

inline constexpr Wording too_many_kinds{
    "distribution_out_of_reach", "the distribution is out of reach: these rules have too many kinds of board to count",
    "无法统计步数分布：这些规则下的棋盘种类太多"};
inline constexpr Wording too_many_patterns{
    "distribution_out_of_reach",
    "the distribution is out of reach: these rules have too many quiet patterns for their size",
    "无法统计步数分布：相对于棋盘大小，静默按法太多"};
inline constexpr Wording distribution_too_slow{
    "distribution_too_slow", "the distribution is out of reach within the time limit: it would take about {0} s",
    "无法在时间限制内统计步数分布：约需 {0} 秒", " ({@time_limit})"};

inline constexpr Wording no_such_symmetry{"no_such_symmetry", "these rules and this goal lack the symmetry {0}",
                                          "这些规则和目标没有 {0} 这种对称性"};
inline constexpr Wording par_above_hardest{
    "par_too_high", "no board has par {0} under these rules: the hardest needs {1} {1?press|presses}",
    "这些规则下没有标准步数为 {0} 的棋盘：最难的需要 {1} 步"};
inline constexpr Wording par_above_bound{
    "par_too_high", "no board has par {0} under these rules: none needs more than {1} {1?press|presses}",
    "这些规则下没有标准步数为 {0} 的棋盘：最多只需 {1} 步"};
inline constexpr Wording par_above_cost{"par_too_high",
                                        "no board has par {0} under these rules: none costs more than {1}",
                                        "这些规则下没有标准代价为 {0} 的棋盘：代价最多为 {1}"};
inline constexpr Wording no_boards{"too_few_boards", "these rules have no {0}", "这些规则下没有{0}"};
inline constexpr Wording only_so_many_boards{"too_few_boards",
                                             "these rules have only {0} {1}, fewer than the {2} asked for",
                                             "这些规则下只有 {0} 个{1}，少于所要的 {2} 个"};
inline constexpr Wording at_most_so_many_boards{"too_few_boards",
                                                "these rules have at most {0} {1}, fewer than the {2} asked for",
                                                "这些规则下至多有 {0} 个{1}，少于所要的 {2} 个"};
inline constexpr Wording solvable_boards{"", "solvable, unsolved {0?board|boards}", "有解且未解开的棋盘"};
inline constexpr Wording boards_of_par{"", "{0?board|boards} of par {1}", "标准步数为 {1} 的棋盘"};
inline constexpr Wording boards_as_asked{"", "such {0}", "符合要求的{0}"};
inline constexpr Wording generation_cancelled{"generation_cancelled", "stopped; {0} of {1} made",
                                              "已停止；{1} 个中生成了 {0} 个"};
inline constexpr Wording no_board_in_time{"no_board_in_time", "no {0} was found within the time limit; {1} of {2} made",
                                          "时间限制内没有找到{0}；{2} 个中生成了 {1} 个", " ({@time_limit})"};
inline constexpr Wording further_board{"", "further {0}", "更多{0}"};

inline constexpr Wording takes_par{"", "a whole number, or a range A..B that rises", "整数，或递增的范围 A..B"};
inline constexpr Wording drawn_seed{"drawn_seed", "seed {0}"};
inline constexpr Wording par_unproven{"par_unproven", "stopped before this board's par was proven, so it has none"};
inline constexpr Wording drawn_unsolvable{"drawn_unsolvable", "{0} has no solution, and the sheet says so"};
inline constexpr Wording drawn_unproven{"drawn_unproven", "the par of {0} is not proven, and the sheet says so"};
inline constexpr Wording sheet_needs_svg{"sheet_needs_svg",
                                         "draw needs {@output} with a file that ends in .html or .svg"};

}  // namespace lightsout::say
