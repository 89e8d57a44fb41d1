#include "cli/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "formats/record.hpp"
#include "io/words.hpp"

namespace lightsout::cli {

namespace {

struct Layout {
  const Grid* holes = nullptr;
  /// Each row lies half a cell to the right of the one above, so that a cell touches the six that it moves.
  bool staggered = false;
  /// Holes at either end of a row are not drawn.
  bool trimmed = false;

  bool is_hole(std::size_t row, std::size_t column) const {
    return holes != nullptr && !holes->empty() && holes->at(row, column) != 0;
  }

  /// The first column to draw, and the one past the last.
  std::pair<std::size_t, std::size_t> span(std::size_t row, std::size_t columns) const {
    std::size_t first = 0;
    while (trimmed && first < columns && is_hole(row, first)) ++first;
    while (trimmed && columns > first && is_hole(row, columns - 1)) --columns;
    return {first, columns};
  }
};

Layout layout_of(const io::Record& record) {
  const Rules& rules = record.puzzle.rules;
  return {&rules.holes, record.hexagon || rules.pattern.shape == Pattern::Shape::hex, record.hexagon};
}

using CellText = std::function<std::string(std::size_t row, std::size_t column)>;

std::size_t cell_width(const Grid& grid, const Layout& layout, const CellText& text_at) {
  constexpr std::size_t widest_spaced = 60;
  std::size_t widest = grid.states() > 10 ? 2 : 1;
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (std::size_t column = 0; column < grid.columns(); ++column) {
      widest = std::max(widest, shown_width(text_at(row, column)));
    }
  }
  if (layout.staggered) return (widest + 2) / 2 * 2;  // even, so that it can be halved
  return widest > 1 || grid.columns() <= widest_spaced ? widest + 1 : 1;
}

// A line as it is printed, and the columns that it takes without its colours.
struct DrawnLine {
  std::string text;
  std::size_t width;
};
using Drawing = std::vector<DrawnLine>;

Drawing drawing_of(const Console& console, const Grid& grid, const Layout& layout, const CellText& text_at) {
  const std::size_t width = cell_width(grid, layout, text_at);
  Drawing lines;
  const auto half_cells_in = [&](std::size_t row) {
    return 2 * layout.span(row, grid.columns()).first + (layout.staggered ? row : 0);
  };
  std::size_t least_in = SIZE_MAX;
  for (std::size_t row = 0; row < grid.rows(); ++row) least_in = std::min(least_in, half_cells_in(row));
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    std::string line((width == 1 ? 2 : 1) + (half_cells_in(row) - least_in) * width / 2, ' ');
    const auto [first, end] = layout.span(row, grid.columns());
    const std::size_t shown = line.size() + (end - first) * width;
    for (std::size_t column = first; column < end; ++column) {
      const bool hole = layout.is_hole(row, column);
      const std::string text = hole ? "_" : text_at(row, column);
      line.append(width - shown_width(text), ' ');
      line += console.styled(hole || grid.at(row, column) == 0 ? Style::dim : Style::warning, text);
    }
    lines.push_back({std::move(line), shown});
  }
  return lines;
}

void print(Console& console, const Drawing& drawing) {
  for (const DrawnLine& line : drawing) console.out() << line.text << '\n';
}

std::size_t width_of(const Drawing& drawing) {
  std::size_t widest = 0;
  for (const DrawnLine& line : drawing) widest = std::max(widest, line.width);
  return widest;
}

std::string dot_or_number(int number) { return number == 0 ? "." : std::to_string(number); }

Drawing board_drawing(const Console& console, const io::Record& record, const Grid& board) {
  return drawing_of(console, board, layout_of(record),
                    [&](std::size_t row, std::size_t column) { return io::state_text(record, board.at(row, column)); });
}

Drawing press_drawing(const Console& console, const io::Record& record, const Grid& presses) {
  const Rules& rules = record.puzzle.rules;
  return drawing_of(console, presses, buttons_are_cells(rules) ? layout_of(record) : Layout{},
                    [&](std::size_t row, std::size_t column) {
                      return dot_or_number(io::times_pressed(rules, presses, row, column));
                    });
}

void print_beside_board(Console& console, const io::Record& record, const Drawing& right, std::string_view title) {
  constexpr std::size_t terminal_width = 80;
  constexpr std::size_t most_rows = 24;
  const Grid& board = record.puzzle.board;
  // The board of a picture has been shown already, whatever its size.
  const bool small = board.rows() <= most_rows && board.columns() <= terminal_width / 2 && !record.found_at;
  const Drawing left = small ? board_drawing(console, record, board) : Drawing();
  const std::size_t left_width = std::max<std::size_t>(width_of(left), 7) + 2;
  if (!small || left_width + width_of(right) > terminal_width) return print(console, right);
  const auto print_pair = [&](const DrawnLine& first, std::string_view second) {
    console.out() << first.text << std::string(second.empty() ? 0 : left_width - first.width, ' ') << second << '\n';
  };
  print_pair({"  Board", 7}, right.empty() ? "" : "  " + std::string(title));
  for (std::size_t row = 0; row < left.size(); ++row) print_pair(left[row], row < right.size() ? right[row].text : "");
}

}  // namespace

bool can_draw(std::size_t rows, std::size_t columns) { return std::uint64_t{rows} * columns <= io::most_shown_cells; }

void draw_grid(Console& console, const Grid& grid, const Grid& holes) {
  print(console, drawing_of(console, grid, {&holes},
                            [&](std::size_t row, std::size_t column) { return dot_or_number(grid.at(row, column)); }));
}

void draw_presses(Console& console, const io::Record& record, const Grid& presses) {
  print(console, press_drawing(console, record, presses));
}

void draw_board(Console& console, const io::Record& record, const Grid& board) {
  print(console, board_drawing(console, record, board));
}

void draw_board_and_presses(Console& console, const io::Record& record, const Grid* presses) {
  // Presses that have another shape would not line up with the board.
  if (presses != nullptr && places_buttons(record.puzzle.rules)) return draw_presses(console, record, *presses);
  print_beside_board(console, record, presses != nullptr ? press_drawing(console, record, *presses) : Drawing(),
                     "Presses");
}

// Weights must not be taken for presses, so they are never bare numbers and dots.
void draw_board_and_weights(Console& console, const io::Record& record, const Grid& weights) {
  const bool marks = weights.states() == 2 && record.puzzle.rules.states == 2;
  const auto text_at = [&](std::size_t row, std::size_t column) {
    const int weight = weights.at(row, column);
    return weight == 0 ? "-" : marks ? "*" : fmt::format("x{}", weight);
  };
  print_beside_board(console, record, drawing_of(console, weights, layout_of(record), text_at),
                     marks ? "Marked" : "Weights");
}

// Chinese, Japanese, Korean and emoji take two columns, and marks that change the character before them take none.
std::size_t shown_width(std::string_view text) {
  if (text.size() == 1) return 1;
  std::size_t width = 0;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t code = io::next_character(text, position);
    const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
    if (within(0x300, 0x36F) || within(0xFE00, 0xFE0F)) continue;
    const bool wide = within(0x26AA, 0x26AB) || within(0x2B1B, 0x2B1C) || within(0x2E80, 0xD7A3) ||
                      within(0xFF01, 0xFF60) || code >= 0x1F300;
    width += wide ? 2 : 1;
  }
  return width;
}

std::string right_aligned(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width, shown_width(text)), ' ') + text;
}

std::string heading(const io::Record& record) {
  const Rules& rules = record.puzzle.rules;
  std::string text = record.place();
  if (!record.name.empty()) text += fmt::format("{}\"{}\"", text.empty() ? "" : " ", io::printable(record.name));
  if (record.failed()) return text;
  const std::string size = record.hexagon ? fmt::format("hexagon of {}", io::counted(rules.rows, "row"))
                           : record.flat  ? io::counted(rules.columns, "light")
                                          : io::shape_text({rules.rows, rules.columns});
  return text.empty() ? size : fmt::format("{} ({})", text, size);
}

}  // namespace lightsout::cli
