#include "app/answer.hpp"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "app/shown_presses.hpp"
#include "app/verify_runner.hpp"
#include "draw/figure.hpp"
#include "draw/sheet.hpp"
#include "formats/format_reader.hpp"
#include "formats/json/json_cursor.hpp"
#include "formats/puzzle_options.hpp"
#include "io/words.hpp"
#include "messages/answers.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

// Answers as JSON: results of `solve`, or bare presses or sequences; side by side, or in one array.

/// Everything here throws Error for bad input.
class JsonAnswers {
 public:
  JsonAnswers(Source& source, std::uint64_t memory_limit)
      : cursor_(source, memory_limit), memory_limit_(memory_limit) {}

  /// Moves to the next answer, and says whether there is one. `rules` are those that it is expected to be for.
  bool find_next(const Rules& rules);
  std::uint64_t line() const { return cursor_.line(); }
  Answer read(const Rules& rules);

 private:
  bool opens_list(const Rules& rules);
  Answer read_result(const Rules& rules);
  void read_presses(const Rules& rules, Answer& answer);
  std::vector<Move> read_sequence();
  std::vector<Grid> read_witnesses(const Rules& rules);

  JsonCursor cursor_;
  std::uint64_t memory_limit_;
  bool in_list_ = false;
};

std::int64_t number_within(const JsonCursor& cursor, std::int64_t number, std::int64_t least, std::int64_t most) {
  if (number < least || number > most) cursor.fail(Message(say::answer_out_of_range, least, most, number));
  return number;
}

// Reads rows that are arrays of numbers or strings of digits, or one plain list of all the cells. Each number goes to
// `put(row, column, number)`.
template <class Put>
class GridScan {
 public:
  GridScan(JsonCursor& cursor, Size wanted, Put put) : cursor_(cursor), wanted_(wanted), put_(std::move(put)) {}

  void read(const Wording& what) {
    if (cursor_.peek() == '"') {
      read_digits();
    } else {
      cursor_.for_items([&] { read_item(); });
      end_row();
    }
    if (given_ == wanted_ || given_ == Size{1, cells_in_all()}) return;
    cursor_.fail(Message(say::answer_shape, what, shape_text(given_), shape_text(wanted_)));
  }

 private:
  std::size_t cells_in_all() const { return static_cast<std::size_t>(wanted_.cells()); }

  void read_item() {
    if (cursor_.peek() == '"') return read_digits();
    if (cursor_.peek() != '[') return add(cursor_.take_number());
    cursor_.for_items([&] { add(cursor_.take_number()); });
    end_row();
  }

  void read_digits() {
    for (const char letter : cursor_.take_value().text()) {
      if (letter == '/' || letter == '|' || letter == '\n') {
        end_row();
      } else if (is_digit(letter) || is_letter(letter)) {
        add(is_digit(letter) ? letter - '0' : static_cast<int>(lower_case(letter)) - 'a' + 10);
      } else if (letter == '_' || letter == '.') {
        add(0);
      } else if (!is_space(letter) && letter != ',') {
        cursor_.fail(Message(say::answer_not_whole, quote(std::string_view(&letter, 1))));
      }
    }
    end_row();
  }

  // Numbers past the end are only counted, so that the message can give the shape.
  void add(std::int64_t number) {
    ++in_row_;
    if (row_ == wanted_.rows) return;
    if (number != 0) put_(row_, column_, number);
    if (++column_ < wanted_.columns) return;
    column_ = 0;
    ++row_;
  }

  void end_row() {
    if (in_row_ == 0) return;
    if (++given_.rows == 1) given_.columns = in_row_;
    if (in_row_ != given_.columns) cursor_.fail(Message(say::answer_ragged, given_.rows, in_row_, given_.columns));
    in_row_ = 0;
  }

  JsonCursor& cursor_;
  Size wanted_;
  Put put_;
  Size given_;
  std::size_t in_row_ = 0;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
};

// A witness is read before its modulus is known, so it is held with more states than it has.
Grid with_modulus(const JsonCursor& cursor, Grid weights, int modulus) {
  if (weights.states() == modulus) return weights;
  Grid narrowed(weights.rows(), weights.columns(), modulus);
  for (std::size_t row = 0; row < weights.rows(); ++row) {
    for (std::size_t column = 0; column < weights.columns(); ++column) {
      narrowed.set(row, column, static_cast<int>(number_within(cursor, weights.at(row, column), 0, modulus - 1)));
    }
  }
  return narrowed;
}

// An array holds answers if it holds objects or whole grids. It is one answer if it holds rows, numbers or moves.
bool JsonAnswers::opens_list(const Rules& rules) {
  const std::string start = cursor_.look_ahead(2);
  if (start == "[]") return !order_matters(rules);
  if (start != "[[") return start == "[{";
  const std::string deeper = cursor_.look_ahead(3);
  return deeper == "[[[" || (deeper == "[[\"" && !cursor_.look_ahead(5).ends_with('"'));
}

bool JsonAnswers::find_next(const Rules& rules) {
  if (in_list_ && cursor_.more(']')) return true;
  if (!std::exchange(in_list_, false)) cursor_.take(',');  // results copied out of a list keep their commas
  while (!in_list_ && opens_list(rules)) in_list_ = cursor_.open('[', ']');
  return in_list_ || cursor_.peek() >= 0;
}

Answer JsonAnswers::read(const Rules& rules) {
  if (cursor_.peek() == '{') return read_result(rules);
  if (order_matters(rules)) return {.sequence = read_sequence()};
  Answer answer;
  read_presses(rules, answer);
  return answer;
}

Answer JsonAnswers::read_result(const Rules& rules) {
  Answer answer;
  bool unsolvable = false;
  bool has_reason = false;
  int modulus = rules.states;
  const auto take_from = [&](std::int64_t least, std::int64_t most) {
    return number_within(cursor_, cursor_.take_number(), least, most);
  };
  cursor_.for_members([&](const std::string& key) {
    const auto once = [&](auto& place) -> auto& {
      if (place) cursor_.fail(Message(say::answer_key_twice, quote(key)));
      return place;
    };
    const bool is_null = cursor_.peek() == 'n';
    if (key == "presses" && !is_null) {
      once(answer.presses);
      read_presses(rules, answer);
    } else if (key == "sequence" && !is_null) {
      once(answer.sequence) = read_sequence();
    } else if (key == "witnesses" && !is_null) {
      once(answer.witnesses) = read_witnesses(rules);
    } else if ((key == "count" || key == "cost") && !is_null) {
      once(key == "count" ? answer.count : answer.cost) = take_from(0, INT64_MAX);
    } else if (key == "wrong" && !is_null) {
      once(answer.wrong) = take_from(0, INT64_MAX);
    } else if (key == "modulus" && !is_null) {
      modulus = static_cast<int>(take_from(2, INT_MAX));
    } else if (key == "status") {
      unsolvable = cursor_.take_value().spelling() == "unsolvable";
    } else {
      has_reason = has_reason || (key == "reason" && !is_null);
      cursor_.skip_value();
    }
  });
  if (answer.presses && answer.sequence) throw Refusal(say::answer_presses_and_sequence);
  if (!unsolvable && (answer.presses || answer.sequence)) return answer;
  if (unsolvable && has_reason && (!answer.witnesses || answer.witnesses->empty())) return {};
  if (!answer.witnesses) throw Refusal(unsolvable ? say::answer_without_witnesses : say::answer_without_presses);
  for (Grid& witness : *answer.witnesses) witness = with_modulus(cursor_, std::move(witness), modulus);
  return {.witnesses = std::move(answer.witnesses)};
}

void JsonAnswers::read_presses(const Rules& rules, Answer& answer) {
  const Grid& presses = answer.presses.emplace(no_presses(rules));
  const std::int64_t least = rules.direction == Direction::both ? -INT32_MAX : 0;
  const auto put = [&](std::size_t row, std::size_t column, std::int64_t times) {
    answer.press(rules, row * presses.columns() + column, number_within(cursor_, times, least, INT32_MAX));
  };
  GridScan(cursor_, {presses.rows(), presses.columns()}, put).read(say::answer_presses_are);
}

std::vector<Move> JsonAnswers::read_sequence() {
  std::vector<Move> moves;
  cursor_.for_items([&] {
    if (cursor_.peek() != '[' || !cursor_.open('[', ']')) cursor_.fail(Message(say::answer_bad_move));
    const auto button = static_cast<std::uint32_t>(number_within(cursor_, cursor_.take_number(), 0, UINT32_MAX));
    if (!cursor_.more(']')) cursor_.fail(Message(say::answer_bad_move));
    require_memory(3.0 * sizeof(Move) * static_cast<double>(moves.size()), memory_limit_, say::answer_of_this_size);
    moves.push_back({button, cursor_.take_number()});
    if (cursor_.more(']')) cursor_.fail(Message(say::answer_bad_move));
  });
  return moves;
}

std::vector<Grid> JsonAnswers::read_witnesses(const Rules& rules) {
  const int states = rules.ends == Ends::stop || !rules.light_states.empty() ? INT_MAX : rules.states;
  const double bytes = grid_bytes(rules.rows, rules.columns, states) + 2 * sizeof(Grid);
  std::vector<Grid> witnesses;
  cursor_.for_items([&] {
    require_memory(bytes * static_cast<double>(witnesses.size() + 1), memory_limit_, say::answer_of_this_size);
    Grid& weights = witnesses.emplace_back(rules.rows, rules.columns, states);
    const auto put = [&](std::size_t row, std::size_t column, std::int64_t weight) {
      weights.set(row, column, static_cast<int>(number_within(cursor_, weight, 0, states - 1)));
    };
    GridScan(cursor_, {rules.rows, rules.columns}, put).read(say::answer_witness_is);
  });
  return witnesses;
}

}  // namespace

struct AnswerReader::State {
  State(Source given, const PuzzleOptions& puzzle_options) : source(std::move(given)) {
    options.max_memory = memory_limit(puzzle_options.max_memory);
    source.limit_memory(options.max_memory);
    options.decode_image = puzzle_options.decode_image;
    symbols = puzzle_options.symbols;
    place.file = source.name();
  }

  std::string_view whole_file() {
    while (source.read_more()) {
    }
    const std::string_view file = source.window();
    source.consume(file.size());
    return file;
  }

  // The forms that `solve` writes for people. They are tried for each answer, until one is in another form.
  std::optional<Answer> next_as_shown(const Record& record) {
    source.need(4);
    if (source.window().starts_with("\x89PNG") && options.decode_image != nullptr) {
      return presses_in_picture(options.decode_image(whole_file(), options.max_memory), record.puzzle.rules);
    }
    if (source.window().starts_with("<svg")) {
      const std::string_view file = whole_file();
      if (answer_in_svg(file).empty()) {
        Grid presses = no_presses(record.puzzle.rules);
        if (svg::read_large_figure(file, presses)) return Answer{.presses = std::move(presses)};
        throw Refusal(say::answer_not_a_drawing, shape_text({presses.rows(), presses.columns()}));
      }
      drawn = Source::from_text(answer_in_svg(file));
      json.emplace(*drawn, options.max_memory);
      return std::nullopt;
    }
    const bool named = !(symbols.on + symbols.off).empty() && !has_digits();
    place.line = shown_lines + 1;
    return named || source.peek() == '{' || source.peek() == '[' ? std::nullopt
                                                                 : read_shown_presses(source, shown_lines, record);
  }

  void start(const Rules& rules) {
    const Format format = detect_format(source);
    if (format != Format::pbm) refuse_nul_bytes(source);
    if (format == Format::json || order_matters(rules)) {
      json.emplace(source, options.max_memory);
      return;
    }
    // Presses are digits wherever they can be, so `--on 0` for the board does not turn them over.
    if (!has_digits()) options.symbols = symbols;
    builder.emplace(PuzzleBuilder::for_presses(options, rules));
    grids = (format == Format::pbm       ? pbm_reader
             : format == Format::literal ? literal_reader
                                         : text_reader)(source, *builder);
  }

  bool has_digits() {
    constexpr std::size_t sample = 4096;
    source.need(sample);
    const std::string_view text = trimmed(source.window().substr(0, sample));
    return !text.empty() && (is_digit(text.back()) || is_digit(text.front()));
  }

  bool only_blanks_remain() {
    std::size_t offset = 0;
    while (const std::size_t length = source.space_length(offset)) offset += length;
    return source.peek(offset) < 0;
  }

  std::optional<Answer> next(const Record& record) {
    const Rules& rules = record.puzzle.rules;
    if (!json && !grids) {
      if (std::optional<Answer> shown = next_as_shown(record)) return shown;
      if (!json) start(rules);
    }
    if (json) {
      if (!json->find_next(rules)) return std::nullopt;
      place.line = json->line();
      return json->read(rules);
    }
    const auto [rows, columns] = press_shape(rules);
    builder->expect_size({rows, columns});
    if (!grids->next(place)) return std::nullopt;
    Grid& presses = place.puzzle.board;
    if (presses.rows() != rows || presses.columns() != columns) {
      throw Refusal(say::answer_shape, say::answer_presses_are, shape_text({presses.rows(), presses.columns()}),
                    shape_text({rows, columns}));
    }
    if (presses.states() != press_states(rules)) {
      if (builder->lexicon().negatives) throw Refusal(say::presses_change_states);
      presses = with_states(presses, press_states(rules));
    }
    return Answer{.presses = std::move(presses)};
  }

  bool has_more() {
    if (!json) return grids ? grids->next(place) : !only_blanks_remain();
    const bool found = json->find_next({});
    place.line = json->line();
    return found;
  }

  // Runs `step`, and puts the answer's file and line on its faults.
  template <class Step>
  auto located(Step&& step) {
    try {
      place.line = 0;
      return step();
    } catch (const LineError& error) {
      throw Refusal(place.placed(error.message(), shown_lines + error.line));
    } catch (const Error& error) {
      throw Refusal(place.placed(message_of(error), place.line));
    }
  }

  Source source;
  std::optional<Source> drawn;  // the answer that a drawing holds
  std::uint64_t shown_lines = 0;
  PuzzleOptions options;
  NamedSymbols symbols;
  std::optional<JsonAnswers> json;
  std::optional<PuzzleBuilder> builder;
  std::unique_ptr<FormatReader> grids;
  Record place;
};

AnswerReader::AnswerReader(Source source, const PuzzleOptions& options)
    : state_(std::make_unique<State>(std::move(source), options)) {}

AnswerReader::~AnswerReader() = default;

Verdict AnswerReader::verify_next(const Record& record) {
  return state_->located([&] {
    const Rules& rules = record.puzzle.rules;
    // The presses, and the board after them.
    require_memory(2 * grid_bytes(rules.rows, rules.columns, rules.states), state_->options.max_memory,
                   say::answer_of_this_size);
    const std::optional<Answer> answer = state_->next(record);
    if (!answer) throw Refusal(say::answer_missing, record.index);
    return check_answer(record.puzzle, *answer);
  });
}

void AnswerReader::expect_end() {
  state_->located([&] {
    if (state_->has_more()) throw Refusal(say::answers_left_over);
  });
}

}  // namespace lightsout::io
