// The judges' input, and the report of `judge --test`.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

inline constexpr Wording judge_needs_dialect{
    "judge_needs_dialect", "judge takes one dialect, and reads standard input; see lightsout judge --help"};
inline constexpr Wording unknown_dialect{"unknown_dialect", "unknown dialect {0}; the dialects are {1}"};
inline constexpr Wording judge_seed_alone{"judge_seed_alone", "{@seed} needs {@generate} or {@test}"};
inline constexpr Wording judge_seed{"judge_seed", "seed {0}"};

inline constexpr Wording judge_number_of_cases{"", "the number of cases"};
inline constexpr Wording judge_number_of_rows{"", "the number of rows"};
inline constexpr Wording judge_number_of_columns{"", "the number of columns"};
inline constexpr Wording judge_board{"", "the board"};
inline constexpr Wording judge_input_empty{"judge_input_empty", "the input is empty: it holds no case"};
inline constexpr Wording judge_cases_missing{"judge_cases_missing",
                                             "the input is cut off after {0} of {1} {1?case|cases}"};
inline constexpr Wording judge_cases_extra{"judge_cases_extra",
                                           "the input goes on after the {0} {0?case|cases} that it gives"};
inline constexpr Wording judge_bad_size{"judge_bad_size",
                                        "the size is {0}x{1}, but a side is from 1 to the limit of 1,000,000"};
inline constexpr Wording judge_unproven{"judge_unproven", "the search stopped before it proved the fewest presses"};
inline constexpr Wording judge_number_missing{"judge_number_missing", "the input is cut off before {0}"};
inline constexpr Wording judge_expected{"judge_expected", "expected {0}, not {1}"};
inline constexpr Wording judge_short_row{"judge_short_row", "this row has {0} {0?cell|cells}, not {1}"};
inline constexpr Wording judge_long_row{"judge_long_row", "this row does not end after {0} {0?cell|cells}"};
inline constexpr Wording judge_stray_symbol{"judge_stray_symbol", "stray symbol {0}; the cells of {1} are {2} and {3}"};
inline constexpr Wording judge_uneven_spaces{"judge_uneven_spaces",
                                             "this row has spaces between only some of its cells"};
inline constexpr Wording judge_rows_missing{"judge_rows_missing", "the input is cut off after {0} of {1} {1?row|rows}"};
inline constexpr Wording judge_rows_extra{"judge_rows_extra",
                                          "the board has more than the {0} {0?row|rows} that its size line gives"};

inline constexpr Wording machine_lights{"", "the lights, as in [.##.]"};
inline constexpr Wording machine_button{"", "a button, as in (0,2), or the totals, as in {0}"};
inline constexpr Wording machine_number{"", "a whole number"};
inline constexpr Wording machine_end{"", "the end of the line"};
inline constexpr Wording machine_no_such_light{"machine_no_such_light",
                                               "a button moves light {0}, but the lights are numbered 0 to {1}"};
inline constexpr Wording machine_totals_differ{"machine_totals_differ",
                                               "the machine has {0} {0?light|lights}, but {1} {1?total|totals}"};
inline constexpr Wording machine_too_large{
    "machine_too_large", "the machine is past the limit of {0} lights, {0} buttons and totals of {1}"};
inline constexpr Wording machine_lights_unsolvable{"machine_lights_unsolvable",
                                                   "no presses give this machine's lights"};
inline constexpr Wording machine_totals_unsolvable{"machine_totals_unsolvable",
                                                   "no presses give this machine's totals"};

inline constexpr Wording test_command_empty{"test_command_empty", "the command to test is empty"};
inline constexpr Wording test_command_quote{"test_command_quote", "the command to test has a quote that is not closed"};
inline constexpr Wording test_cannot_run{"test_cannot_run", "cannot run {0}: {1}"};
inline constexpr Wording test_cannot_find{
    "test_cannot_find", "cannot run {0}: it is not on the PATH; for a program in this folder, put ./ before its name"};
inline constexpr Wording test_passed{"test_passed", "Passed: {0} {0?case agrees|cases agree}."};
inline constexpr Wording test_interrupted{"test_interrupted", "Stopped after {0} {0?case|cases}, with no failure."};
inline constexpr Wording test_wrong_answer{"test_wrong_answer", "Failed: wrong answer."};
inline constexpr Wording test_exit_status{"test_exit_status", "Failed: the program crashed, with exit status {0}."};
inline constexpr Wording test_crashed{"test_crashed", "Failed: the program crashed ({0})."};
inline constexpr Wording test_too_slow{"test_too_slow", "Failed: the program passed the time limit of {0} s."};
inline constexpr Wording test_too_much_memory{"test_too_much_memory",
                                              "Failed: the program passed the memory limit of {0} MB."};
inline constexpr Wording test_too_much_output{"test_too_much_output", "Failed: the program wrote far too much."};
inline constexpr Wording test_input{"", "The smallest failing input found:"};
inline constexpr Wording test_expected{"", "Expected:"};
inline constexpr Wording test_got{"", "Got:"};
inline constexpr Wording test_errors{"", "On standard error:"};
inline constexpr Wording test_presses{"", "The fewest presses:"};
inline constexpr Wording test_nothing{"", "(nothing)"};
inline constexpr Wording test_more_lines{"", "({0} more {0?line|lines})"};
inline constexpr Wording test_no_presses{"", "(none solve it)"};
inline constexpr Wording test_machine_presses{"", "lights {0}; counters {1}"};

}  // namespace lightsout::say
