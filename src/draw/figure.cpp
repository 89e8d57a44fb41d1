// A grid of many cells, dark on white, with a ruled line every ten. Each run of equal cells in a row is one stroke.
#include "draw/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/json/json_writer.hpp"
#include "formats/record.hpp"
#include "io/words.hpp"
#include "model/rules.hpp"

namespace lightsout::io::svg {
namespace {

// Lit cells are light and dark ones dark, presses are discs, and states have numbers, so nothing rests on hue alone.
constexpr std::string_view style =
    "<style>@page{size:A4;margin:0}text{font:14px sans-serif;fill:#1c2330;text-anchor:middle}"
    ".left{text-anchor:start}.right{text-anchor:end}.head{font-size:18px;font-weight:bold}"
    ".axis{font-size:12px;fill:#5b6472}.state{font-size:18px}.corner{font-size:11px}.pale{fill:#fff}"
    ".times{font-weight:bold;fill:#fff}.long{font-size:9px}"
    ".on{fill:#ffd95a;stroke:#b98a00}.off{fill:#39424f}.button{fill:#e3e7ec}.any{fill:#fff;stroke:#8b95a3}"
    ".s2{fill:#8fd3f4;stroke:#2f7fa8}.s3{fill:#a9e6a0;stroke:#3f8f35}.s4{fill:#f7b5a5;stroke:#b5543d}"
    ".s5{fill:#d5bdf5;stroke:#7d55b8}.s0{fill:#f1f3f5;stroke:#8b95a3}"
    ".lock{stroke:#8b95a3;stroke-width:3}.press{fill:#c2255c;stroke:#fff;stroke-width:2}</style>\n";

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char letter : printable(text)) {
    if (std::string_view("<>&\"'").find(letter) == std::string_view::npos) {
      markup += letter;
    } else {
      markup += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return markup;
}

// As a share of the font's size. No font is at hand, so these lean to the wide side.
double width_of(char32_t code) {
  return code >= 0x1100 ? 1.05 : code >= 'A' && code <= 'Z' ? 0.8 : code == ' ' ? 0.35 : 0.62;
}

}  // namespace

void Piece::text(std::string_view classes, double x, double y, std::string_view words) {
  markup += fmt::format("<text class=\"{}\" x=\"{:g}\" y=\"{:g}\">{}</text>\n", classes, x, y, escaped(words));
}

void Piece::place(const Piece& part, double x, double y, double scale) {
  markup += fmt::format("<g transform=\"translate({:.1f} {:.1f}) scale({:g})\">\n{}</g>\n", x, y, scale, part.markup);
  width = std::max(width, x + scale * part.width);
  height = std::max(height, y + scale * part.height);
}

void Piece::append_words(std::string_view classes, double size, std::string_view words, double room, int most_lines) {
  const std::string safe = printable(words);
  for (std::string_view rest = safe; !rest.empty() && most_lines > 0; --most_lines) {
    std::size_t end = 0;
    double used = 0;
    while (end < rest.size() && used + size < room) used += size * width_of(next_character(rest, end));
    if (const std::size_t space = rest.rfind(' ', end); end < rest.size() && most_lines > 1 && space != rest.npos)
      end = space + 1;
    height += 1.4 * size;
    width = std::max(width, used);
    text(classes, 0, height - 0.4 * size,
         std::string(rest.substr(0, end)) + (end < rest.size() && most_lines == 1 ? "…" : ""));
    rest.remove_prefix(end);
  }
}

std::string opening(const Piece& content, std::string_view title, std::string_view size) {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" {} viewBox=\"0 0 {:.0f} {:.0f}\">\n<title>{}</title>\n{}"
      "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
      size, content.width, content.height, escaped(title), style);
}

namespace {

constexpr double pitch = 44;

// Draws the cells of one grid. Hexagons stand on a corner, and each row lies half a cell right of the one above.
class Cells {
 public:
  Cells(Size size, const Grid& holes, bool hexagons) : size_(size), holes_(holes), hexagons_(hexagons) {
    double least = HUGE_VAL;
    for_each([&](std::size_t cell) { least = std::min(least, x(cell)); });
    left_ = least == HUGE_VAL ? 0 : pitch / 2 - least;
    for_each([&](std::size_t cell) { piece_.width = std::max(piece_.width, x(cell) + pitch / 2); });
    piece_.height = y(size.cells() - 1) + (hexagons ? 26 : pitch / 2);
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t cell = 0; cell < size_.cells(); ++cell) {
      if (!is_marked(holes_, cell)) visit(cell);
    }
  }

  void face(std::size_t cell, std::string_view look) {
    piece_.markup +=
        hexagons_ ? fmt::format("<path class=\"{}\" d=\"M{:g} {:g}l20 11.5v23l-20 11.5-20-11.5v-23z\"/>\n", look,
                                x(cell), y(cell) - 23)
                  : fmt::format("<rect class=\"{}\" x=\"{:g}\" y=\"{:g}\" width=\"40\" height=\"40\" rx=\"6\"/>\n",
                                look, x(cell) - 20, y(cell) - 20);
  }

  void middle(std::size_t cell, const std::string& classes, const std::string& words) {
    const bool fits = words.size() <= 3;
    piece_.text(fits ? classes : classes + " long", x(cell), y(cell) + (fits ? 5.5 : 3), words);
  }

  /// At the top, or else at the bottom.
  void corner(std::size_t cell, bool top, bool on_dark, const std::string& words) {
    const double across = hexagons_ ? 0 : top ? -17 : 17;
    piece_.text(fmt::format("corner{}{}",
                            hexagons_ ? ""
                            : top     ? " left"
                                      : " right",
                            on_dark ? " pale" : ""),
                x(cell) + across, y(cell) + (top ? -10 : 18), words);
  }

  void cross(std::size_t cell) {
    piece_.markup +=
        fmt::format("<path class=\"lock\" d=\"M{:g} {:g}l22 22m0-22l-22 22\"/>\n", x(cell) - 11, y(cell) - 11);
  }

  void disc(std::size_t cell, const std::string& words) {
    piece_.markup += fmt::format("<circle class=\"press\" cx=\"{:g}\" cy=\"{:g}\" r=\"{}\"/>\n", x(cell), y(cell),
                                 words.size() > 2 ? 17 : 11);
    if (!words.empty()) middle(cell, "times", words);
  }

  /// With the rows and columns numbered from 1, or a list from `list_from`.
  Piece with_axes(std::optional<int> list_from) const {
    constexpr double room = 24;
    Piece whole;
    for (std::size_t column = 0; column < size_.columns && !hexagons_; ++column) {
      whole.text("axis", room + x(column), 14, std::to_string(column + list_from.value_or(1)));
    }
    for (std::size_t row = 0; row < size_.rows && !list_from; ++row) {
      whole.text("axis", 8, 24 + y(row * size_.columns), std::to_string(row + 1));
    }
    whole.place(piece_, room, 20);
    return whole;
  }
  const Piece& bare() const { return piece_; }

 private:
  double row_of(std::size_t cell) const { return static_cast<double>(std::size_t{cell / size_.columns}); }
  double x(std::size_t cell) const {
    return left_ + pitch * (static_cast<double>(cell % size_.columns) + (hexagons_ ? row_of(cell) / 2 : 0));
  }
  double y(std::size_t cell) const { return hexagons_ ? 26 + 38 * row_of(cell) : pitch * (row_of(cell) + 0.5); }

  Size size_;
  const Grid& holes_;
  bool hexagons_;
  double left_ = 0;
  Piece piece_;
};

int value_at(const Grid& grid, std::size_t cell) { return grid.at(cell / grid.columns(), cell % grid.columns()); }

// With `crowded`, the middle of each cell is left to the presses.
Cells lights_of(const Record& record, const Grid& board, const Grid& ignored, bool crowded) {
  const Rules& rules = record.puzzle.rules;
  Cells cells({rules.rows, rules.columns}, rules.holes, rules.pattern.shape == Pattern::Shape::hex);
  cells.for_each([&](std::size_t cell) {
    const int state = value_at(board, cell);
    const bool any = is_marked(ignored, cell);
    cells.face(cell, any ? "any" : state == 0 ? "off" : state % 6 == 1 ? "on" : fmt::format("s{}", state % 6));
    if (any) return cells.middle(cell, "state", "?");
    if (rules.states == 2 && record.symbols.empty()) return;
    if (crowded) return cells.corner(cell, true, state == 0, state_text(record, state));
    cells.middle(cell, state == 0 ? "state pale" : "state", state_text(record, state));
  });
  return cells;
}

// What to write on each button that is pressed: how often, or in a sequence, when it is first.
void mark_answer(const Rules& rules, const Result& answer, Cells& cells) {
  if (answer.sequence) {
    std::vector<bool> marked(press_cells(rules));
    for (std::size_t turn = 0; turn < answer.sequence->size(); ++turn) {
      const std::uint32_t button = (*answer.sequence)[turn].button;
      if (!marked[button]) cells.disc(button, std::to_string(turn + 1));
      marked[button] = true;
    }
    return;
  }
  const int states = answer.presses.states();
  cells.for_each([&](std::size_t button) {
    const int times = signed_presses(rules.direction, states, value_at(answer.presses, button));
    if (times != 0) cells.disc(button, states == 2 ? "" : std::to_string(times));
  });
}

void mark_buttons(const Record& record, const Result* answer, bool on_lights, Cells& cells) {
  const Rules& rules = record.puzzle.rules;
  cells.for_each([&](std::size_t button) {
    if (is_marked(rules.locked, button)) cells.cross(button);
    const bool on_dark = on_lights && value_at(record.puzzle.board, button) == 0;
    if (!rules.costs.empty()) cells.corner(button, false, on_dark, std::to_string(rules.costs[button]));
  });
  if (answer != nullptr) mark_answer(rules, *answer, cells);
}

}  // namespace

Piece effect_figure(const Record& record, std::size_t button) {
  const Rules& rules = record.puzzle.rules;
  Cells cells({rules.rows, rules.columns}, rules.holes, rules.pattern.shape == Pattern::Shape::hex);
  std::vector<int> amounts(cell_count(rules));
  for (const Step& step : steps_of(rules, button)) amounts[step.light] = step.amount;
  const bool shows_steps = rules.states > 2 || rules.ends == Ends::stop;
  cells.for_each([&](std::size_t cell) {
    cells.face(cell, amounts[cell] != 0 ? "on" : "any");
    const bool is_pressed = cell == button && buttons_are_cells(rules);
    if (is_pressed) cells.disc(cell, "");
    if (amounts[cell] == 0 || !shows_steps) return;
    const std::string step = fmt::format("{:+}", amounts[cell]);
    is_pressed ? cells.corner(cell, true, false, step) : cells.middle(cell, "state", step);
  });
  return cells.bare();
}

std::vector<Piece> legend(const Record& record, bool with_answers) {
  const auto& [rules, board, goal] = record.puzzle;
  std::vector<Piece> entries;
  const Grid no_holes;
  const auto add = [&](std::string_view look, const std::string& meaning,
                       const std::function<void(Cells&)>& mark = {}) {
    Cells cell({1, 1}, no_holes, false);
    cell.face(0, look);
    if (mark) mark(cell);
    Piece words;
    words.append_words("left", 14, meaning, HUGE_VAL);
    entries.emplace_back().place(cell.bare(), 0, 0, 0.7);
    entries.back().place(words, 36, 4);
  };
  const bool is_plain = rules.states == 2 && record.symbols.empty();
  add("off", is_plain ? "off" : "the first state",
      [&](Cells& cell) { cell.middle(0, "state pale", is_plain ? "" : state_text(record, 0)); });
  add("on", is_plain ? "on" : "the next state, and so on",
      [&](Cells& cell) { cell.middle(0, "state", is_plain ? "" : state_text(record, 1)); });
  if (!goal.ignored.empty()) add("any", "may end in any state", [](Cells& cell) { cell.middle(0, "state", "?"); });
  if (!rules.locked.empty()) add("button", "cannot be pressed", [](Cells& cell) { cell.cross(0); });
  if (!rules.costs.empty()) add("button", "a press costs 3", [](Cells& cell) { cell.corner(0, false, false, "3"); });
  if (with_answers) add("button", "press here", [](Cells& cell) { cell.disc(0, ""); });
  return entries;
}

Piece figure(const Record& record, const Result* answer, bool with_axes) {
  const auto& [rules, board, goal] = record.puzzle;
  if (answer != nullptr && is_large(answer->presses)) {
    return large_figure(answer->presses, [&, direction = rules.direction](int value) {
      return answer->presses.states() == 2
                 ? "press"
                 : fmt::format("press {}", signed_presses(direction, answer->presses.states(), value));
    });
  }
  if (is_large(board)) {
    return large_figure(board,
                        [&](int state) { return record.puzzle.rules.states == 2 ? "on" : state_text(record, state); });
  }
  Piece whole;
  const auto add = [&](std::string_view heading, const Cells& cells, bool is_list) {
    if (!heading.empty()) whole.height += 8;
    whole.append_words("left", 14, heading, HUGE_VAL);
    whole.append(with_axes || is_list ? cells.with_axes(is_list ? std::optional(record.number_from) : std::nullopt)
                                      : cells.bare());
  };
  const bool on_lights = !record.flat && buttons_are_cells(rules);
  Cells lights = lights_of(record, board, {}, answer != nullptr && on_lights);
  if (on_lights) mark_buttons(record, answer, true, lights);
  add("", lights, record.flat || (on_lights && buttons_have_numbers(record)));
  if (!on_lights && press_cells(rules) != 0) {
    const Grid no_holes;
    Cells buttons({press_shape(rules).first, press_shape(rules).second}, no_holes, false);
    buttons.for_each([&](std::size_t button) { buttons.face(button, "button"); });
    mark_buttons(record, answer, false, buttons);
    const bool is_lines = rules.pattern.shape == Pattern::Shape::lines;
    for (std::size_t line = 0; is_lines && line < press_cells(rules); ++line) {
      buttons.corner(line, true, false,
                     line < rules.rows ? fmt::format("R{}", line + 1) : fmt::format("C{}", line - rules.rows + 1));
    }
    add(!places_buttons(rules) ? "Buttons"
        : is_lines             ? "Rows and columns"
                               : "The block's top left corner",
        buttons, !places_buttons(rules));
  }
  if (goal.kind == Goal::Kind::board) add("Goal", lights_of(record, goal.board, goal.ignored, false), record.flat);
  return whole;
}

namespace {

constexpr double small_pitch = 8;
constexpr double ruler = 40;
constexpr std::string_view value_attribute = "data-value=\"";

// Neighbouring values differ in both hue and lightness.
std::string ink_of(int value) {
  return value == 1 ? "#1c2330"
                    : fmt::format("hsl({},75%,{}%)", (value - 2) % 360 * 137 % 360, value % 2 == 0 ? 60 : 38);
}

std::map<int, std::string> strokes_by_value(const Grid& grid) {
  std::map<int, std::string> paths;
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    std::map<int, std::size_t> pen;  // where the last stroke of each value in this row ended
    for (std::size_t first = 0, end = 0; first < grid.columns(); first = end) {
      const int value = grid.at(row, first);
      while (end < grid.columns() && grid.at(row, end) == value) ++end;
      if (value == 0) continue;
      paths[value] += pen.contains(value) ? fmt::format("m{} 0h{}", first - pen[value], end - first)
                                          : fmt::format("\nM{} {}.5h{}", first, row, end - first);
      pen[value] = end;
    }
  }
  return paths;
}

}  // namespace

bool is_large(const Grid& grid) {
  constexpr std::size_t most_cells = 2500;
  return grid.rows() * grid.columns() > most_cells;
}

Piece large_figure(const Grid& grid, const std::function<std::string(int)>& label) {
  Piece cells{{}, static_cast<double>(grid.columns()), static_cast<double>(grid.rows())};
  Piece legend{{}, 0, 20};
  for (const auto& [value, path] : strokes_by_value(grid)) {
    cells.markup += fmt::format("<path stroke=\"{}\" {}{}\" d=\"{}\"/>\n", ink_of(value), value_attribute, value, path);
    legend.markup +=
        fmt::format("<rect x=\"{:g}\" y=\"3\" width=\"14\" height=\"14\" fill=\"{}\"/>\n", legend.width, ink_of(value));
    legend.text("left", legend.width + 18, 15, label(value));
    legend.width += 36 + 9 * static_cast<double>(label(value).size());
  }
  Piece whole;
  const auto rule = [&](std::size_t step, std::string_view look) {
    cells.markup += fmt::format("<path {} d=\"", look);
    for (std::size_t row = 0; row <= grid.rows(); row += step)
      cells.markup += fmt::format("M0 {}h{}", row, grid.columns());
    for (std::size_t column = 0; column <= grid.columns(); column += step)
      cells.markup += fmt::format("M{} 0v{}", column, grid.rows());
    cells.markup += "\"/>\n";
  };
  rule(1, R"(stroke="#d5dae1" stroke-width=".12")");
  rule(10, R"(stroke="#2f7fd0" stroke-width=".2")");
  for (std::size_t line = 10; line <= std::max(grid.rows(), grid.columns()); line += 10) {
    const double middle = (static_cast<double>(line) - 0.5) * small_pitch;
    if (line <= grid.columns()) whole.text("axis", ruler + middle, 14, std::to_string(line));
    if (line <= grid.rows()) whole.text("axis right", ruler - 4, 24 + middle, std::to_string(line));
  }
  whole.place(cells, ruler, 20, small_pitch);
  whole.place(legend, ruler, whole.height + 8);
  return whole;
}

bool read_large_figure(std::string_view file, Grid& grid) {
  bool found = false;
  for (std::size_t at = 0; (at = file.find(value_attribute, at)) != file.npos; found = true) {
    at += value_attribute.size();
    const std::vector<std::string_view> parts = split(file.substr(at, file.find('>', at) - at), "\"");
    const std::uint64_t value = whole_number(parts[0]).value_or(UINT64_MAX);
    if (parts.size() < 3 || value >= static_cast<std::uint64_t>(grid.states())) return false;
    for (const std::string_view line : split(trimmed(parts[2]), "\n")) {
      // Each stroke is three numbers: the gap before it, its row (in the first) and its length.
      const std::vector<std::string_view> numbers = split(trimmed(line), "Mm h");
      const auto number = [&](std::size_t place) {
        return std::min<std::uint64_t>(
            whole_number(numbers[place].substr(0, numbers[place].find('.'))).value_or(UINT32_MAX), UINT32_MAX);
      };
      std::uint64_t column = 0;
      for (std::size_t stroke = 1; stroke + 2 < numbers.size(); stroke += 3) {
        const std::uint64_t end = (column += number(stroke)) + number(stroke + 2);
        if (number(2) >= grid.rows() || end > grid.columns()) return false;
        for (; column < end; ++column) grid.set(number(2), column, static_cast<int>(value));
      }
    }
  }
  return found;
}

}  // namespace lightsout::io::svg
