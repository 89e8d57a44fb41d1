#include "formats/text/text_writer.hpp"

#include <string>

#include "io/words.hpp"
#include "model/rules.hpp"

namespace lightsout::io {

void write_rows(Sink& sink, const Grid& grid, const Grid& holes, bool spaced) {
  const std::size_t step = spaced ? 2 : 1;
  std::string line(grid.columns() * step + (spaced ? 0 : 1), ' ');
  line.back() = '\n';
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (std::size_t column = 0; column < grid.columns(); ++column) {
      const bool hole = !holes.empty() && holes.at(row, column) != 0;
      line[column * step] = hole ? '_' : state_symbol(grid.at(row, column));
    }
    sink << line;
  }
}

void write_puzzle_text(Sink& sink, const Record& record, const NamedSymbols& named) {
  const auto& [rules, board, goal] = record.puzzle;
  if (board.rows() == 1 || board.columns() == 1) sink << board.rows() << ' ' << board.columns() << '\n';
  if ((named.on + named.off + named.hole).empty()) return write_rows(sink, board, rules.holes);
  // A state that has no symbol gets the first of its usual ones that is still free.
  const auto symbol = [taken = named.on + named.off + named.hole](std::u32string_view given,
                                                                  std::u32string_view usual) {
    return to_utf8(given.empty() ? usual.substr(std::min(usual.find_first_not_of(taken), usual.size() - 1), 1)
                                 : given.substr(0, 1));
  };
  const std::string names[] = {symbol(named.off, named.on.empty() ? U"0." : U".0"), symbol(named.on, U"1#x")};
  const std::string hole = symbol(named.hole, U"_");
  for (std::size_t row = 0; row < board.rows(); ++row) {
    for (std::size_t column = 0; column < board.columns(); ++column) {
      sink << (is_hole(rules, row, column) ? hole : names[board.at(row, column)]);
    }
    sink << '\n';
  }
}

bool text_holds_rules(const Record& record) {
  const Rules& rules = record.puzzle.rules;
  return rules == Rules{.rows = rules.rows, .columns = rules.columns, .holes = rules.holes} &&
         record.puzzle.goal == Goal{} && record.symbols.empty();
}

void write_count_line(Sink& sink, const Result& result) {
  switch (result.status) {
    case Status::optimal:
      sink << result.cost.value_or(result.count);
      break;
    case Status::feasible:
      sink << result.lower_bound << ".." << result.cost.value_or(result.count);
      break;
    case Status::unsolvable:
      sink << "unsolvable";
      break;
    case Status::unknown:
      sink << "unknown";
      break;
  }
  if (result.wrong) sink << ' ';
  if (result.wrong > result.wrong_lower_bound) sink << result.wrong_lower_bound << "..";
  if (result.wrong) sink << *result.wrong;
  sink << '\n';
}

}  // namespace lightsout::io
