// Puzzles as JSON objects, and boards as bare arrays of rows.
#include <algorithm>
#include <array>

#include "formats/format_reader.hpp"
#include "formats/given_value.hpp"
#include "formats/json/json_rows.hpp"
#include "formats/json/json_stream.hpp"
#include "io/unicode.hpp"
#include "messages/file_input.hpp"
#include "messages/json_input.hpp"
#include "messages/rule_input.hpp"

namespace lightsout::io {

namespace {

using Kind = JsonValue::Kind;

struct PuzzleMembers {
  std::optional<JsonValue> name, board, lights, par, edges;
  /// In the order of rule_keys.
  std::array<std::optional<JsonValue>, rule_keys.size()> rules;
  bool any_rule = false;

  /// Null for a key that a puzzle does not have.
  std::optional<JsonValue>* find(std::string_view key) {
    if (key == "board") return &board;
    if (key == "name") return &name;
    if (key == "par") return &par;
    if (key == "lights") return &lights;
    for (std::size_t index = 0; index < rule_keys.size(); ++index) {
      if (key != rule_keys[index].name) continue;
      any_rule = true;
      return &rules[index];
    }
    return key == "edges" ? &edges : nullptr;
  }
};

bool is_passed_over(std::string_view key) {
  return key == "id" || key == "title" || key == "author" || key == "difficulty" || key == "comment" || key == "seed" ||
         key == "warnings" || key.starts_with("x-");
}

PuzzleMembers read_members(JsonValue object, Record& record) {
  object.for_members([&](std::string_view key, JsonValue value) {
    if (key == "name" && !value.is(Kind::null)) record.name = value.spelling();
  });
  PuzzleMembers members;
  object.for_members([&](std::string_view key, JsonValue value) {
    std::optional<JsonValue>* member = members.find(key);
    if (member == nullptr && is_passed_over(key)) return;
    if (member == nullptr) value.fail(Message(say::unknown_json_key, quote(key)));
    if (*member) value.fail(Message(say::json_key_twice, quote(key)));
    if (!value.is(Kind::null)) *member = value;
  });
  return members;
}

bool names_states(const NamedSymbols& named) {
  return !named.on.empty() || !named.off.empty() || !named.states.empty();
}

Edges read_json_edges(JsonValue value) {
  Edges edges;
  JsonValue item = value.begin();
  for (const auto& ends : read_json_lists(value, label_of("edges", false))) {
    if (ends.size() != 2) item.fail(Message(say::edge_not_a_pair, ends.size()));
    edges.emplace_back(ends[0], ends[1]);
    ++item;
  }
  return edges;
}

class JsonReader : public FormatReader {
 public:
  JsonReader(Source& source, const PuzzleBuilder& builder, std::uint64_t first_line)
      : stream_(source, builder.options().max_memory, first_line), builder_(builder) {}

  bool next(Record& record) override {
    const std::optional<JsonValue> value = stream_.next(past_puzzle);
    if (!value) return false;
    record.line = stream_.line();
    if (value->is(Kind::object)) {
      read_object(read_members(*value, record), record);
    } else if (value->is(Kind::array)) {
      // A bare array is typed by hand, as text is. In an object a number is a state, since that is how we write it.
      const auto& names = builder_.lexicon().names;
      const auto is_number = [](const std::u32string& name) { return number_in(name).has_value(); };
      listed_ = read_json_rows(*value, rows_, false, std::any_of(names.begin(), names.end(), is_number));
      build(*value, builder_, record);
    } else {
      throw Refusal(say::json_not_a_puzzle, quote(value->spelling()));
    }
    return true;
  }

 private:
  void read_object(const PuzzleMembers& members, Record& record) {
    if (members.board && members.lights) {
      throw Refusal(say::rule_excludes_rule, label_of("board", false), label_of("lights", false));
    }
    if (!members.board && !members.lights && !members.edges) throw Refusal(say::json_without_board);
    if (members.par) {
      record.par = members.par->whole();
      if (!record.par || members.par->is(Kind::boolean)) GivenValue("par", *members.par).reject(say::takes_count);
    }
    if (!members.any_rule && !members.edges) return read_board(members, builder_, record);
    RuleKeys keys;
    for (std::size_t index = 0; index < rule_keys.size(); ++index) {
      const RuleKey& key = rule_keys[index];
      if (members.rules[index]) key.read({key.name, *members.rules[index]}, {builder_.options().symbols}, keys);
    }
    if (members.edges) keys.edges = read_json_edges(*members.edges);
    read_board(members, PuzzleBuilder(builder_.options(), std::move(keys)), record);
  }

  void read_board(const PuzzleMembers& members, const PuzzleBuilder& builder, Record& record) {
    record.flat = !members.board;
    if (!members.board && !members.lights) {
      if (members.edges->size() == 0) throw Refusal(say::graph_without_vertices);
      return builder.finish_graph(record, builder.size_of_wiring().columns);
    }
    const JsonValue cells = record.flat ? *members.lights : *members.board;
    if (!record.flat && read_as_bits(cells, builder, record)) return;
    listed_ = read_json_rows(cells, rows_, record.flat);
    if (record.flat && rows_.size() != 1) cells.fail(Message(say::lights_are_nested));
    build(cells, builder, record);
  }

  // Once a pack has shown that its symbols are 0 and 1, reading them as symbols would take longer than the solving.
  bool read_as_bits(JsonValue rows, const PuzzleBuilder& builder, Record& record) {
    const bool bits = digit_states_ == 2 && builder.states() == 2 && !names_states(builder.named());
    if (!bits || builder.lexicon().has_words() || !read_bit_rows(rows, record.puzzle.board)) return false;
    if (!record.puzzle.rules.holes.empty()) record.puzzle.rules.holes = {};
    builder.finish(record, &symbols_);
    return true;
  }

  // One long row is cut into rows where the size is known.
  Size shape_of_rows(const PuzzleBuilder& builder, Record& record) const {
    const Size given{rows_.size(), rows_[0].size()};
    if (record.flat && !builder.has_wiring()) throw Refusal(say::lights_without_wiring);
    const std::optional<Size>& known = builder.known_size();
    if (!record.flat && given.rows == 1 && known && known->cells() == given.columns) return *known;
    if (listed_ && !builder.has_wiring() && !known) throw Refusal(say::list_without_shape);
    record.flat = record.flat || (listed_ && builder.has_wiring());
    return given;
  }

  // The last puzzle's symbols are kept while they are digits and fit, as a survey costs more than the solving.
  const Symbols& symbols_of_rows(const PuzzleBuilder& builder) {
    const bool unnamed = !names_states(builder.named());
    if (unnamed && digit_states_ == builder.states() &&
        std::all_of(rows_.begin(), rows_.end(), [&](const auto& row) { return symbols_.all_symbols(row); })) {
      return symbols_;
    }
    SymbolSurvey survey = builder.survey();
    for (const std::u32string& row : rows_) survey.add(row);
    symbols_ = survey.symbols();
    digit_states_ = unnamed && symbols_.cell('0') == 0 && symbols_.cell('1') == 1 ? builder.states() : 0;
    return symbols_;
  }

  // Calls `work` on each row, and puts its faults on the row's line.
  template <class Work>
  void for_rows(JsonValue value, Work&& work) {
    const bool one_item_a_row = value.is(Kind::array) && !listed_;
    JsonValue item = one_item_a_row ? value.begin() : value;
    for (std::u32string& row : rows_) {
      try {
        work(row);
      } catch (const Refusal& error) {
        item.fail(error.message());
      }
      if (one_item_a_row) ++item;
    }
  }

  void build(JsonValue value, const PuzzleBuilder& builder, Record& record) {
    if (builder.options().fill) throw Refusal(say::fill_without_size);
    for_rows(value, [&](std::u32string& row) { builder.lexicon().join(row); });
    const Size size = shape_of_rows(builder, record);
    const Symbols& symbols = symbols_of_rows(builder);
    BoardRows grid = builder.start_board(record);
    for_rows(value, [&](const std::u32string& row) {
      cells_.clear();
      symbols.read(row, cells_);
      const std::size_t width = rows_.size() == 1 ? size.columns : row.size();
      for (std::size_t start = 0; start < row.size(); start += width) grid.add({cells_.data() + start, width});
    });
    grid.finish();
    builder.finish(record, &symbols);
  }

  JsonStream stream_;
  const PuzzleBuilder& builder_;
  SymbolRows rows_;
  bool listed_ = false;
  std::vector<Cell> cells_;
  Symbols symbols_ = Symbols::digits(2);
  int digit_states_ = 0;  // 0 unless symbols_ are digits
};

}  // namespace

std::unique_ptr<FormatReader> json_reader(Source& source, PuzzleBuilder& builder) {
  return json_reader_at(1, source, builder);
}

std::unique_ptr<FormatReader> json_reader_at(std::uint64_t first_line, Source& source, const PuzzleBuilder& builder) {
  return std::make_unique<JsonReader>(source, builder, first_line);
}

}  // namespace lightsout::io
