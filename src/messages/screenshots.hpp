// Reading a board from a screenshot.
#pragma once

#include "messages/message.hpp"

namespace lightsout::say {

inline constexpr Wording image_damaged{"image_damaged", "the {0} image is damaged or cut off ({1})"};
inline constexpr Wording image_too_large{
    "image_too_large", "the image has {0} x {1} pixels, and the limit is {2} million; crop or shrink it",
    "图片有 {0} x {1} 像素，上限为 {2} 百万像素；请裁剪或缩小"};
inline constexpr Wording reading_the_image{"", "reading the image", "读取图片"};
inline constexpr Wording image_has_no_board{
    "image_has_no_board", "no board was found in the image", "图片中没有找到棋盘",
    "; if there is one, give {@crop} for where it is and {@size} for its rows and columns"};
inline constexpr Wording image_cell_unclear{
    "image_cell_unclear", "the image seems to show a {0}x{1} board, but the state in row {2}, column {3} is unclear",
    "图片中似乎是 {0}x{1} 的棋盘，但看不清第 {2} 行第 {3} 列的状态",
    "; give {@colours} with the look of each state, or {@crop} and {@size} to take the nearest"};
inline constexpr Wording image_extent_unclear{"image_extent_unclear",
                                              "the image may show a {0}x{1} board, but where it ends is unclear",
                                              "图片中可能是 {0}x{1} 的棋盘，但看不出它的边界",
                                              "; give {@crop} for where it is and {@size} for its rows and columns"};
inline constexpr Wording image_colours_unclear{
    "image_colours_unclear",
    "the board in the image has {0} {0?colour|colours}, and nothing shows which state is which",
    "图片中的棋盘有 {0} 种颜色，但看不出哪种颜色是哪种状态"};
inline constexpr Wording image_many_colours_unclear{
    "image_colours_unclear", "the board in the image has {0} colours, and nothing shows their order",
    "图片中的棋盘有 {0} 种颜色，但看不出它们的顺序", "; put this list in the game's order, from off"};
inline constexpr Wording off_and_on{"", "{0} is off and {1} is on", "{0}是灭，{1}是亮"};
inline constexpr Wording states_run{"", "from off, the states are {0}", "从灭开始依次是{0}"};
inline constexpr Wording with_holes{"", "the bare cells are holes and {0}", "空白的格子是空位，{0}"};
inline constexpr Wording colour_then_colour{"", "{0}, {1}", "{0}、{1}"};
inline constexpr Wording colour_and_code{"", "{0} ({1})", "{0}（{1}）"};
inline constexpr Wording colour_not_shown{"", "a colour not shown", "图中没有的颜色"};
inline constexpr Wording black{"", "black", "黑色"};
inline constexpr Wording grey{"", "grey", "灰色"};
inline constexpr Wording white{"", "white", "白色"};
inline constexpr Wording red{"", "red", "红色"};
inline constexpr Wording green{"", "green", "绿色"};
inline constexpr Wording blue{"", "blue", "蓝色"};
inline constexpr Wording yellow{"", "yellow", "黄色"};
inline constexpr Wording orange{"", "orange", "橙色"};
inline constexpr Wording purple{"", "purple", "紫色"};
inline constexpr Wording pink{"", "pink", "粉色"};
inline constexpr Wording cyan{"", "cyan", "青色"};
inline constexpr Wording brown{"", "brown", "棕色"};
inline constexpr Wording takes_colours{
    "",
    "two or more different colours, such as grey,red,green or dark,light or #203040,#ffe080, and perhaps hole=white",
    "至少两种不同的颜色，如 grey,red,green 或 dark,light 或 #203040,#ffe080，还可以加上 hole=white"};
inline constexpr Wording colours_against_states{"colours_against_states", "there are {0} colours, but {1} states",
                                                "给了 {0} 种颜色，却有 {1} 种状态"};
inline constexpr Wording colours_need_picture{"colours_need_picture", "colours are only for a PNG or JPEG picture",
                                              "颜色只适用于 PNG 或 JPEG 图片"};
inline constexpr Wording image_corners_crossed{"image_corners_crossed",
                                               "the four corners must go clockwise round the board, from its top left",
                                               "四个角必须从棋盘左上角开始，按顺时针排列"};
inline constexpr Wording overlay_needs_picture{"overlay_needs_picture",
                                               "{@overlay} draws on a PNG or JPEG picture, and this puzzle is not one"};
inline constexpr Wording overlay_needs_png{"overlay_needs_png", "{@overlay} writes a file that ends in .png"};
inline constexpr Wording overlay_needs_cells{
    "overlay_needs_cells",
    "{@overlay} marks cells to press in any order, so it cannot show a sequence, or buttons that are not the cells"};
inline constexpr Wording image_crop_outside{"image_crop_outside",
                                            "the crop must be a box inside the image, which has {0} x {1} pixels",
                                            "裁剪框必须在图片之内，图片为 {0} x {1} 像素"};
inline constexpr Wording image_grid_limit{"image_grid_limit", "a board in an image has from 1 to {0} rows and columns",
                                          "图片中的棋盘须有 1 到 {0} 行和列"};
inline constexpr Wording image_grid_too_fine{"image_grid_too_fine", "there are too few pixels for a {0}x{1} board",
                                             "像素太少，容不下 {0}x{1} 的棋盘"};
inline constexpr Wording image_states_limit{"image_states_limit", "a board in an image has at most {0} states",
                                            "图片中的棋盘最多有 {0} 种状态"};

}  // namespace lightsout::say
