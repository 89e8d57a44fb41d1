#include "formats/json/json_reader.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <set>

#include "formats/doubts.hpp"
#include "formats/format_reader.hpp"
#include "formats/given_value.hpp"
#include "formats/json/json_cursor.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/doubts.hpp"
#include "messages/file_input.hpp"
#include "messages/rule_input.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"

namespace lightsout::io {
namespace {

using Kind = JsonValue::Kind;

// Writes cells into a row, where numbers stand for states or, under --symbols 12,3,6,9, for the names of states.
class JsonRowReader {
 public:
  explicit JsonRowReader(bool numbers_are_words) : numbers_are_words_(numbers_are_words) {}

  void read_list(JsonValue list, std::u32string& row) const {
    if (list.size() == 0) list.fail(Message(say::row_is_empty));
    row.clear();
    bool has_word = false;
    for (const JsonValue cell : list) {
      const std::size_t before = row.size();
      append_cell(cell, row);
      has_word = has_word || row.size() > before + 1 || cell.is(Kind::string) || numbers_are_words_;
    }
    if (!has_word) return;
    row.clear();
    for (const JsonValue cell : list) {
      append_cell(cell, row);
      row += word_gap;
    }
  }

  void read_row(JsonValue value, std::u32string& row) const {
    if (value.is(Kind::array)) return read_list(value, row);
    if (!value.is(Kind::string)) value.fail(Message(say::json_not_a_row, quote(value.spelling())));
    const std::string_view text = value.text();
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_digit)) {
      row.resize(text.size());
      std::copy(text.begin(), text.end(), row.begin());
      return;
    }
    SymbolRows pieces = split_string(value);
    if (pieces.size() != 1) value.fail(Message(say::string_holds_rows, quote(text)));
    row = std::move(pieces[0]);
  }

  static SymbolRows split_string(JsonValue text) {
    try {
      return inline_rows(text.text());
    } catch (const Refusal& error) {
      text.fail(error.message());
    }
  }

 private:
  void append_cell(JsonValue cell, std::u32string& row) const {
    if (cell.is(Kind::null)) {
      row += static_cast<char32_t>(literal_cell + hole_cell);
    } else if (cell.is(Kind::string) ? !cell.text().empty() : numbers_are_words_ && cell.integer()) {
      const std::string text = cell.spelling();
      const std::u32string word = one_word(text);  // in quotes, even a separator is a symbol
      row += word;
      for (std::size_t position = 0; word.empty() && position < text.size();) row += next_character(text, position);
    } else if (const auto state = cell.whole(); state && *state <= INT_MAX) {
      row += literal_cell + static_cast<char32_t>(*state);
    } else {
      cell.fail(Message(say::json_not_a_cell, quote(cell.spelling())));
    }
  }

  bool numbers_are_words_;
};

}  // namespace

bool read_json_rows(JsonValue value, SymbolRows& rows, bool listed, bool numbers_are_words) {
  const JsonRowReader reader(numbers_are_words);
  if (value.is(Kind::string)) {
    rows = JsonRowReader::split_string(value);
    return false;
  }
  if (!value.is(Kind::array)) value.fail(Message(say::json_not_a_board, quote(value.spelling())));
  if (value.size() == 0) value.fail(Message(say::json_empty_array));
  const JsonValue first = value.begin();
  if (!first.is(Kind::array) && (listed || !first.is(Kind::string))) {
    rows.resize(1);
    reader.read_list(value, rows[0]);
    return true;
  }
  rows.resize(value.size());
  auto row = rows.begin();
  for (const JsonValue item : value) reader.read_row(item, *row++);
  return false;
}

Buttons read_json_lists(JsonValue value, const Message& label) {
  const auto reject = [&](JsonValue part) {
    part.fail(Message(say::value_not_taken, label, say::takes_light_lists, quote(part.spelling())));
  };
  if (!value.is(Kind::array)) reject(value);
  Buttons lists;
  for (const JsonValue list : value) {
    if (!list.is(Kind::array)) reject(list);
    lists.emplace_back();
    for (const JsonValue item : list) {
      const std::optional<std::uint64_t> light = item.whole();
      if (!light || *light > UINT32_MAX || item.is(Kind::boolean)) reject(item);
      lists.back().push_back(static_cast<std::uint32_t>(*light));
    }
  }
  return lists;
}

namespace {

// Puzzles as JSON objects, and boards as bare arrays of rows.

using Kind = JsonValue::Kind;

struct PuzzleMembers {
  std::optional<JsonValue> name, board, lights, par, edges, nodes, rows, columns, lit;
  /// In the order of rule_keys.
  std::array<std::optional<JsonValue>, rule_keys.size()> rules;
  bool any_rule = false;
  /// It has a key that only our own output and the page's links have.
  bool has_our_mark = false;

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
    if (key == "rows") return &rows;
    if (key == "columns") return &columns;
    std::optional<JsonValue>* other = key == "edges" ? &edges : key == "nodes" ? &nodes : key == "lit" ? &lit : nullptr;
    any_rule = any_rule || other != nullptr;
    return other;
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
    members.has_our_mark = members.has_our_mark || key == "warnings" || key == "x-page" || key == "seed";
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

// Whether some end of an edge is a name. Beside a list of `lights`, a number in quotes is still a place in that list.
bool has_named_end(const PuzzleMembers& members) {
  if (!members.edges->is(Kind::array)) return false;
  for (const JsonValue edge : *members.edges) {
    for (JsonValue end = edge.begin(); edge.is(Kind::array) && end != edge.end(); ++end) {
      if (end.is(Kind::string) && (!members.lights || members.nodes || !end.whole())) return true;
    }
  }
  return false;
}

// Names are numbered as they first appear, after those that `nodes` already holds.
Buttons read_named_ends(JsonValue edges, std::vector<std::string>& nodes) {
  std::map<std::string, std::uint32_t> numbers;
  for (const std::string& name : nodes) numbers.emplace(name, numbers.size());
  Buttons lists;
  for (const JsonValue edge : edges) {
    if (!edge.is(Kind::array)) GivenValue("edges", edge).reject(say::takes_light_lists);
    lists.emplace_back();
    for (const JsonValue end : edge) {
      if (!end.is(Kind::string) && !end.is(Kind::whole)) GivenValue("edges", end).reject(say::takes_light_lists);
      const auto [place, is_new] = numbers.emplace(end.spelling(), numbers.size());
      if (is_new) nodes.push_back(place->first);
      lists.back().push_back(place->second);
    }
  }
  return lists;
}

Edges read_json_edges(const PuzzleMembers& members, std::vector<std::string>& nodes) {
  const JsonValue value = *members.edges;
  Edges edges;
  JsonValue item = value.begin();
  for (const auto& ends :
       has_named_end(members) ? read_named_ends(value, nodes) : read_json_lists(value, label_of("edges", false))) {
    if (ends.size() != 2) item.fail(Message(say::edge_not_a_pair, ends.size()));
    edges.emplace_back(ends[0], ends[1]);
    ++item;
  }
  return edges;
}

// With nothing else to say how many lights there are, edges that leave out light 0 may count from 1.
void settle_first_light(RuleKeys& keys, std::optional<int> number_from) {
  std::uint32_t least = UINT32_MAX;
  std::uint64_t most = 0;
  for (const auto& [from, to] : *keys.edges) {
    least = std::min({least, from, to});
    most = std::max<std::uint64_t>({most, from, to});
  }
  if (keys.edges->empty() || least == 0 || number_from == 0) return;
  if (!number_from) {
    throw Refusal(Message(say::edges_lack_zero)
                      .between({{Message(say::as_numbered_from, 1, most), "number_from", "1"},
                                {Message(say::as_numbered_from, 0, most + 1), "number_from", "0"}}));
  }
  for (auto& edge : *keys.edges) edge = {edge.first - 1, edge.second - 1};
  keys.lit_from = 1;
}

RuleKeys read_rule_keys(const PuzzleMembers& members, const PuzzleOptions& options) {
  RuleKeys keys;
  for (std::size_t index = 0; index < rule_keys.size(); ++index) {
    const RuleKey& key = rule_keys[index];
    if (members.rules[index]) key.read({key.name, *members.rules[index]}, {options.symbols}, keys);
  }
  if (members.nodes) {
    const GivenValue nodes("nodes", *members.nodes);
    keys.nodes = nodes.items();
    if (std::set(keys.nodes.begin(), keys.nodes.end()).size() < keys.nodes.size()) nodes.reject(say::takes_nodes);
  }
  if (members.lit) keys.lit.emplace("lit", *members.lit);
  if (members.edges) keys.edges = read_json_edges(members, keys.nodes);
  if (members.edges && !members.board && !members.lights && !members.rows && keys.nodes.empty()) {
    settle_first_light(keys, options.number_from);
  }
  return keys;
}

std::optional<Size> read_size_keys(const PuzzleMembers& members) {
  if (members.rows.has_value() != members.columns.has_value()) throw Refusal(say::rows_without_columns);
  if (!members.rows) return std::nullopt;
  const auto side = [](const char* key, JsonValue value) {
    const std::uint64_t number = value.is(Kind::boolean) ? 0 : value.whole().value_or(0);
    if (number == 0) GivenValue(key, value).reject(say::takes_side);
    if (number > max_lights) throw Refusal(say::side_past_limit, number);
    return static_cast<std::size_t>(number);
  };
  return Size{side("rows", *members.rows), side("columns", *members.columns)};
}

// Makes a puzzle of a JSON value, and keeps its memory for the next.
class JsonPuzzles {
 public:
  explicit JsonPuzzles(const PuzzleBuilder& builder) : builder_(builder) {}

  /// `compact` says that the text had no white space.
  void read(JsonValue value, bool compact, Record& record) {
    stated_size_.reset();
    if (value.is(Kind::object)) return read_object(read_members(value, record), compact, record);
    if (!value.is(Kind::array)) throw Refusal(say::json_not_a_puzzle, quote(value.spelling()));
    // A bare array is typed by hand, as text is. In an object a number is a state, since that is how we write it.
    const auto& names = builder_.lexicon().names;
    const auto is_number = [](const std::u32string& name) { return number_in(name).has_value(); };
    const bool renamed = std::any_of(names.begin(), names.end(), is_number) || renames_digits(builder_.named());
    listed_ = read_json_rows(value, rows_, false, renamed);
    build(value, builder_, record);
  }

  /// Here a plain list is one row.
  void read_rows(JsonValue rows, Record& record) {
    one_row_ = read_json_rows(rows, rows_, false);
    build(rows, builder_, record);
  }

 private:
  void read_object(const PuzzleMembers& members, bool compact, Record& record) {
    const char* cells = members.board ? "board" : "lights";
    if ((members.board && members.lights) || ((members.board || members.lights) && members.lit)) {
      throw Refusal(say::rule_excludes_rule, label_of(cells, false), label_of(members.lit ? "lit" : "lights", false));
    }
    if (members.par) {
      record.par = members.par->whole();
      if (!record.par || members.par->is(Kind::boolean)) GivenValue("par", *members.par).reject(say::takes_count);
    }
    stated_size_ = read_size_keys(members);
    if (!members.any_rule) return read_board(members, builder_, record);
    RuleKeys keys = read_rule_keys(members, builder_.options());
    // What `parse` and `generate` have written must open, even with buttons that look like a matrix.
    keys.our_own = members.has_our_mark || (compact && members.par);
    read_board(members, PuzzleBuilder(builder_.options(), std::move(keys)), record);
  }

  // The lights are those of `lit`, or of an option.
  void read_size_alone(const PuzzleMembers& members, const PuzzleBuilder& builder, Record& record) const {
    const PuzzleOptions& options = builder.options();
    const bool sized = stated_size_ && (options.gives_lights() || options.lights_optional);
    if (!members.lit && !members.edges && !sized) throw Refusal(say::json_without_board);
    record.flat = false;
    if (stated_size_ || builder.known_size())
      return builder.fill(record, stated_size_ ? *stated_size_ : *builder.known_size());
    if (!builder.has_wiring()) throw Refusal(say::lit_without_size);
    if (members.edges && members.edges->size() == 0 && !members.nodes) throw Refusal(say::graph_without_vertices);
    const Size size = builder.size_of_wiring();
    size.rows == 1 ? builder.finish_graph(record, size.columns) : builder.fill(record, size);
  }

  void read_board(const PuzzleMembers& members, const PuzzleBuilder& builder, Record& record) {
    record.flat = !members.board;
    if (!members.board && !members.lights) return read_size_alone(members, builder, record);
    const JsonValue cells = record.flat ? *members.lights : *members.board;
    listed_ = read_json_rows(cells, rows_, record.flat);
    if (record.flat && rows_.size() != 1) cells.fail(Message(say::lights_are_nested));
    build(cells, builder, record);
  }

  // One long row is cut into rows where the size is known.
  Size shape_of_rows(JsonValue value, const PuzzleBuilder& builder, Record& record) const {
    const Size given{rows_.size(), rows_[0].size()};
    if (record.flat && !builder.has_wiring()) throw Refusal(say::lights_without_wiring);
    const std::optional<Size>& known = stated_size_ ? stated_size_ : builder.known_size();
    if (!record.flat && given.rows == 1 && known && known->cells() == given.columns) return *known;
    if (stated_size_ && given != *stated_size_) {
      throw Refusal(say::board_against_keys, shape_text(given), shape_text(*stated_size_));
    }
    if (listed_ && !builder.has_wiring() && !known) throw Refusal(say::list_without_shape);
    if (value.is(Kind::string) && value.text().find_first_of("/|") == std::string_view::npos && given.rows == 1) {
      if (const std::optional<Message> doubt = doubt_about_line(given.columns, builder)) value.fail(*doubt);
    }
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
    const bool one_item_a_row = value.is(Kind::array) && !listed_ && !one_row_;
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
    builder.options().refuse_given_lights();
    const auto is_state = [](char32_t cell) { return cell - literal_cell < hole_cell && cell >= literal_cell; };
    const auto has_state = [&](const std::u32string& row) { return std::any_of(row.begin(), row.end(), is_state); };
    if (renames_digits(builder.named()) && std::any_of(rows_.begin(), rows_.end(), has_state)) {
      refuse_renamed_digits(builder.named());
    }
    for_rows(value, [&](std::u32string& row) { builder.lexicon().join(row); });
    const Size size = shape_of_rows(value, builder, record);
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

  const PuzzleBuilder& builder_;
  std::optional<Size> stated_size_;
  bool one_row_ = false;
  SymbolRows rows_;
  bool listed_ = false;
  std::vector<Cell> cells_;
  Symbols symbols_ = Symbols::digits(2);
  int digit_states_ = 0;  // 0 unless symbols_ are digits
};

class JsonReader : public FormatReader {
 public:
  JsonReader(Source& source, const PuzzleBuilder& builder, std::uint64_t first_line)
      : pack_(source, builder.options().max_memory, first_line), puzzles_(builder) {}

  bool next(Record& record) override {
    const std::optional<JsonValue> value = pack_.next(past_puzzle);
    if (!value) return false;
    record.line = value->line();
    puzzles_.read(*value, pack_.value_was_compact(), record);
    return true;
  }

 private:
  JsonPack pack_;
  JsonPuzzles puzzles_;
};

}  // namespace

void read_json_board(JsonValue rows, const PuzzleBuilder& builder, Record& record) {
  JsonPuzzles(builder).read_rows(rows, record);
}

std::unique_ptr<FormatReader> json_reader(Source& source, PuzzleBuilder& builder) {
  return json_reader_at(1, source, builder);
}

std::unique_ptr<FormatReader> json_reader_at(std::uint64_t first_line, Source& source, const PuzzleBuilder& builder) {
  return std::make_unique<JsonReader>(source, builder, first_line);
}

}  // namespace lightsout::io
