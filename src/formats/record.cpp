#include "formats/record.hpp"

#include <fmt/format.h>

#include <utility>

#include "formats/json/json_writer.hpp"
#include "io/words.hpp"
#include "messages/running.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

std::string Record::place() const {
  if (line == 0) return printable(file);
  return (file.empty() ? "line " : printable(file) + ':') + std::to_string(line);
}

Message Record::placed(Message cause, std::uint64_t at) const {
  if (file.empty()) return at == 0 ? std::move(cause) : Message(say::at_line, at, std::move(cause));
  if (at == 0) return Message(say::at_file, file, std::move(cause));
  return Message(say::at_file_line, file, at, std::move(cause));
}

void Record::fail(Message cause) { failure = placed(std::move(cause), line); }

std::string shown(const Message& message, Voice voice) { return printable(message.text(voice)); }

bool buttons_have_names(const Record& record) {
  return !record.nodes.empty() && buttons_are_cells(record.puzzle.rules);
}

bool buttons_have_numbers(const Record& record) {
  return flat_presses(record) || (any_wiring(record.puzzle.rules) && record.puzzle.rules.rows == 1);
}

int times_pressed(const Rules& rules, const Grid& presses, std::size_t row, std::size_t column) {
  return signed_presses(rules.direction, presses.states(), presses.at(row, column));
}

std::string state_text(const Record& record, int state) {
  const auto index = static_cast<std::size_t>(state);
  return index < record.symbols.size() ? printable(record.symbols[index]) : std::to_string(state);
}

std::string button_name(const Record& record, std::size_t button) {
  if (buttons_have_names(record)) return printable(record.nodes[button]);
  const Rules& rules = record.puzzle.rules;
  if (rules.pattern.shape == Pattern::Shape::lines) {
    return button < rules.rows ? fmt::format("row {}", button + 1) : fmt::format("column {}", button - rules.rows + 1);
  }
  if (buttons_have_numbers(record)) return std::to_string(button + record.number_from);
  const std::size_t row = button / press_shape(rules).second;
  const std::size_t column = button % press_shape(rules).second;
  std::size_t first = 0;
  while (record.hexagon && first < column && is_hole(rules, row, first)) ++first;
  return fmt::format("({},{})", row + 1, column - first + 1);
}

std::string light_name(const Record& record, std::size_t row, std::size_t column) {
  if (!record.nodes.empty()) return "light " + printable(record.nodes[row * record.puzzle.rules.columns + column]);
  return record.flat ? fmt::format("light {}", column + record.number_from)
                     : fmt::format("row {} column {}", row + 1, column + 1);
}

std::string effort_text(const Rules& rules, std::uint64_t count, std::uint64_t cost) {
  const std::string presses = counted(count, "press");
  if (rules.costs.empty() && rules.measure == Measure::buttons)
    return fmt::format("{} in {}", counted(cost, "button"), presses);
  return rules.costs.empty() ? presses : fmt::format("cost {} in {}", cost, presses);
}

std::string move_text(const Record& record, const Move& move) {
  const std::int64_t times = std::abs(move.times);
  return fmt::format("{}{}{}", button_name(record, move.button), move.times < 0 ? " back" : "",
                     times > 1 ? fmt::format(" x{}", times) : "");
}

std::string button_numbering(const Record& record) {
  if (buttons_have_names(record)) return "buttons by name";
  if (record.puzzle.rules.pattern.shape == Pattern::Shape::lines) return "rows and columns from 1";
  if (record.puzzle.rules.pattern.shape == Pattern::Shape::block) return "row,column of the block's top left, from 1";
  if (buttons_have_numbers(record)) return fmt::format("buttons from {}", record.number_from);
  return record.hexagon ? "row,place in the row from 1" : "row,column from 1";
}

WitnessSums witness_sums(const Puzzle& puzzle, const Grid& witness, std::size_t index) {
  constexpr std::size_t most_terms = 8;
  const auto& [rules, board, goal] = puzzle;
  const int goal_state = goal.kind == Goal::Kind::uniform ? static_cast<int>(index) : goal.state;
  WitnessSums sums;
  for (std::size_t row = 0; row < rules.rows; ++row) {
    for (std::size_t column = 0; column < rules.columns; ++column) {
      const int weight = is_hole(rules, row, column) ? 0 : witness.at(row, column);
      const int state = board.at(row, column);
      sums.start += static_cast<std::uint64_t>(weight) * state;
      sums.goal += static_cast<std::uint64_t>(weight) *
                   (goal.kind == Goal::Kind::board ? goal.board.at(row, column) : goal_state);
      if (weight != 0 && state != 0 && sums.terms.size() <= most_terms) sums.terms.emplace_back(weight, state);
    }
  }
  if (sums.terms.size() > most_terms) sums.terms.clear();
  return sums;
}

}  // namespace lightsout::io
