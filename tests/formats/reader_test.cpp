#include "formats/reader.hpp"
#include "app/request.hpp"
#include "formats/board_rows.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "formats/json/json_writer.hpp"
#include "formats/pbm.hpp"
#include "formats/text/text_writer.hpp"
#include "runtime/random.hpp"
#include "support/generators.hpp"

namespace lightsout::io {
namespace {

std::vector<Record> read_all(std::string_view text, const std::string& options = "") {
  Reader reader(Source::from_text(text), read_puzzle_options(flags_from_json(Verb::solve, options)));
  std::vector<Record> records;
  for (Record record; reader.next(record);) records.push_back(record);
  return records;
}

Grid random_grid(Random& random, std::size_t rows, std::size_t columns, int states, const Grid& holes = {}) {
  Grid grid(rows, columns, states);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      if (holes.empty() || holes.at(row, column) == 0) grid.set(row, column, static_cast<int>(random.below(states)));
    }
  }
  return grid;
}

Puzzle random_puzzle(Random& random, int states) {
  Puzzle puzzle;
  Rules& rules = puzzle.rules;
  rules.rows = 1 + random.below(4);
  rules.columns = random.below(4) == 0 ? 63 + random.below(3) : 1 + random.below(4);
  rules.states = states;
  rules.direction = static_cast<Direction>(random.below(2));
  if (random.below(2) == 0) rules.holes = random_grid(random, rules.rows, rules.columns, 2);
  if (rules.holes.sum() == 0) rules.holes = {};
  if (rules.holes.empty() && random.below(2) == 0) {
    rules.buttons = Buttons{{0, 0}, {}, {static_cast<std::uint32_t>(random.below(rules.columns))}};
  } else {
    rules.wrap = static_cast<Wrap>(random.below(4));
    rules.pattern.shape = static_cast<Pattern::Shape>(random.below(6));
    if (rules.pattern.shape == Pattern::Shape::picture) rules.pattern.picture = random_grid(random, 1, 3, 2);
  }
  puzzle.board = random_grid(random, rules.rows, rules.columns, states, rules.holes);
  puzzle.goal.kind = static_cast<Goal::Kind>(random.below(3));
  if (puzzle.goal.kind == Goal::Kind::state) puzzle.goal.state = static_cast<int>(random.below(states));
  if (puzzle.goal.kind == Goal::Kind::board) {
    puzzle.goal.board = random_grid(random, rules.rows, rules.columns, states, rules.holes);
  }
  return puzzle;
}

// The packs are longer than the reader's window, so its edges fall in every kind of place.
TEST(Reader, PacksReadBackFromJsonAndText) {
  Random random(1);
  for (const int states : {2, 3, 12, 36}) {
    std::vector<Puzzle> puzzles;
    Sink json;
    Sink text;
    while (puzzles.size() < 3000) {
      Record record;
      record.puzzle = puzzles.emplace_back(random_puzzle(random, states));
      write_puzzle_json(json, record);
      json << "\r\n";
      write_puzzle_text(text, record, {});
      text << "\r\n";
    }
    const std::vector<Record> from_json = read_all(json.take());
    const std::vector<Record> from_text = read_all(text.take(), "{\"states\": " + std::to_string(states) + '}');
    ASSERT_EQ(from_json.size(), puzzles.size());
    ASSERT_EQ(from_text.size(), puzzles.size());
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      const auto& [rules, board, goal] = puzzles[index];
      const Puzzle& whole = from_json[index].puzzle;
      const Puzzle& plain = from_text[index].puzzle;
      ASSERT_FALSE(from_json[index].failed() || from_text[index].failed()) << index;
      ASSERT_EQ(from_json[index].line, index + 1);
      ASSERT_TRUE(whole.rules == rules && whole.board == board && whole.goal == goal) << index;
      ASSERT_TRUE(plain.board == board && plain.rules.holes == rules.holes) << index;
    }
  }
}

// After a board of 0 and 1, the next is tried as bits first. A few of these have a cell or a row that is not.
TEST(Reader, AJsonPuzzleReadsTheSameAfterAnother) {
  Random random(2);
  const auto any = [&](std::vector<std::string> choices) { return choices[random.below(choices.size())]; };
  for (int round = 0; round < 2000; ++round) {
    const std::size_t columns = random.below(4) == 0 ? 63 + random.below(3) : random.below(4);
    std::string board;
    for (std::size_t rows = 1 + random.below(3); rows > 0; --rows) {
      const bool quoted = random.below(2) == 0;
      std::string row;
      for (std::size_t cells = columns + (random.below(20) == 0 ? 1 : 0); cells > 0; --cells) {
        const std::string odd = quoted ? any({"2", "_", " ", "/", "é"}) : any({"2", "null", "true", "\"1\"", "-1"});
        row += (quoted || row.empty() ? "" : ",") + (random.below(8 * columns + 1) == 0 ? odd : any({"0", "1"}));
      }
      board += (board.empty() ? "" : ",") + (quoted ? '"' + row + '"' : '[' + row + ']');
    }
    std::string puzzle = R"({"board":[)" + board + "]";
    puzzle += any({"", "", R"(,"states":3)", R"(,"pattern":"hex")", R"(,"symbols":["1","0"])"}) + "}\n";
    const Record alone = read_all(puzzle).at(0);
    const Record second = read_all(any({R"({"board":["01","10"]})", R"({"board":["01","_0"]})"}) + "\n" + puzzle).at(1);
    ASSERT_EQ(alone.failed(), second.failed()) << puzzle;
    if (alone.failed()) continue;
    ASSERT_TRUE(alone.puzzle.rules == second.puzzle.rules && alone.puzzle.board == second.puzzle.board) << puzzle;
  }
}

TEST(Reader, ALargeImageReadsBack) {
  Random random(2);
  const Grid board = random_grid(random, 1100, 2001, 2);
  Sink sink;
  write_pbm(sink, board);
  EXPECT_TRUE(read_all(sink.take()).at(0).puzzle.board == board);
}

TEST(Reader, Utf16PairsSurviveTheEdgesOfReads) {
  using namespace std::string_view_literals;
  std::string text = "\xFF\xFE";
  constexpr std::string_view lit = "\x3D\xD8\xA1\xDC";  // U+1F4A1, a light bulb
  for (int row = 0; row < 20'000; ++row) text.append(lit).append(lit).append(".\0\n\0\t\0"sv);
  const std::vector<Record> records = read_all(text, R"({"on": "\ud83d\udca1"})");
  ASSERT_EQ(records.size(), 1U);
  EXPECT_FALSE(records[0].failed());
  EXPECT_EQ(records[0].puzzle.board.sum(), 40'000U);
}

TEST(Flags, JsonOptionsMeanWhatTheCommandLineMeans) {
  const Flags flags =
      flags_from_json(Verb::solve, R"({"time_limit": 2.5e-1, "max_memory": "1.5K", "any": true, "threads": null,
                                          "buttons": [[0, 1], []], "goal": [[1, 0]], "allow": ["a", "b"]})");
  const Options options = read_solver_options(flags, 1);
  EXPECT_DOUBLE_EQ(options.time_limit, 0.25);
  EXPECT_EQ(options.max_memory, 1536U);
  EXPECT_TRUE(options.any);
  EXPECT_EQ(options.threads, 1U);
  const RuleKeys rules = read_puzzle_options(flags).rules;
  EXPECT_EQ(rules.buttons, (Buttons{{0, 1}, {}}));
  EXPECT_TRUE(rules.goal->rows == (SymbolRows{{literal_cell + 1, literal_cell}}));
  EXPECT_EQ(flags.values("allow"), (std::vector<std::string>{"a", "b"}));
  EXPECT_TRUE(flags.unread().empty());
  EXPECT_THROW(flags_from_json(Verb::solve, "[]"), Error);
}

}  // namespace
TEST(CellArrays, BytesPackIntoBitsAndBack) {
  generators::check(100, [] {
    const Grid row = generators::noise(1, generators::between(1, 300), 2, generators::between(0, 1 << 30));
    std::vector<std::int8_t> cells(row.columns(), 9);
    write_presses(row, Direction::up, cells.data());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) REQUIRE(cells[cell] == row.at(0, cell));
    std::vector<std::uint8_t> bytes(cells.begin(), cells.end());
    REQUIRE(grid_of(bytes.data(), 1, bytes.size()) == row);
    bytes.back() = 128;
    REQUIRE(grid_of(bytes.data(), 1, bytes.size()).at(0, bytes.size() - 1) == 128);
  });
}

}  // namespace lightsout::io
