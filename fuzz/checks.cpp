#include "checks.hpp"

#include <cstdio>
#include <cstdlib>

#include "app/answer.hpp"
#include "app/request.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/reader.hpp"
#include "formats/text/text_writer.hpp"
#include "io/words.hpp"
#include "model/rules.hpp"

namespace lightsout::fuzz {

namespace {

using namespace io;

constexpr std::uint64_t memory = 16 << 20;

void require(bool condition, const char* rule, std::string_view subject) {
  if (condition) return;
  std::fprintf(stderr, "broken: %s\n%s\n", rule, printable(subject).c_str());
  std::abort();
}

Record read_one(const std::string& text, RuleKeys rules = {}) {
  const PuzzleOptions options{.rules = std::move(rules), .max_memory = 16 * memory};
  Reader reader(Source::from_text(text), options);
  Record record;
  Record extra;
  require(reader.next(record) && !record.failed() && !reader.next(extra), "our output is one puzzle",
          text + (record.failed() ? shown(*record.failure) : ""));
  return record;
}

void check_round_trips(const Record& record) {
  const Puzzle& puzzle = record.puzzle;
  Sink sink;
  write_puzzle_json(sink, record);
  const std::string json = sink.take();
  const Record copy = read_one(json);
  require(copy.puzzle.rules == puzzle.rules && copy.puzzle.board == puzzle.board && copy.puzzle.goal == puzzle.goal &&
              copy.par == record.par && copy.flat == record.flat,
          "JSON reads back the same", json);

  if (puzzle.rules.states > max_states || !record.symbols.empty()) return;
  write_puzzle_text(sink, record, {});
  const std::string text = sink.take();
  const Puzzle plain = read_one(text, {.states = puzzle.rules.states}).puzzle;
  require(plain.board == puzzle.board && plain.rules.holes == puzzle.rules.holes, "text reads back the same", text);
}

}  // namespace

void check_message(std::string_view message) {
  require(!message.empty() && printable(message) == message, "a message is safe to print", message);
}

void check_reading(std::string_view text, std::string_view options) {
  constexpr std::uint64_t most_records = 12;
  constexpr std::uint64_t most_cells = 256;
  try {
    PuzzleOptions parsed = read_puzzle_options(flags_from_json(Verb::solve, options));
    parsed.max_memory = memory;
    Reader reader = parsed.give_boards() ? Reader(parsed) : Reader(Source::from_text(text), parsed);
    Record record;
    while (record.index < most_records && reader.next(record)) {
      if (record.failed()) {
        check_message(shown(*record.failure));
      } else if (cell_count(record.puzzle.rules) <= most_cells) {
        check_round_trips(record);
      }
    }
    require(record.index != 0, "every input gives a puzzle or an error", text);
  } catch (const Error& error) {
    check_message(shown(message_of(error)));
  }
}

void check_answer(std::string_view text, std::string_view puzzle) {
  const Record record = read_one(std::string(puzzle));
  try {
    AnswerReader answers(Source::from_text(text), {.max_memory = memory});
    answers.verify_next(record);
    answers.expect_end();
  } catch (const Error& error) {
    check_message(error.what());
  }
}

}  // namespace lightsout::fuzz
