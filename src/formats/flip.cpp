#include "formats/flip.hpp"

#include <algorithm>
#include <map>

#include "formats/format_reader.hpp"
#include "io/source.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"

namespace lightsout::io {

namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::uint64_t flip_cells = 46'340;  // the most: Flip holds the square of this in an int

std::string_view without_link(std::string_view line) {
  constexpr std::string_view page = "flip.html#";
  const std::size_t found = line.starts_with("http") ? line.find(page) : npos;
  return found == npos ? line : line.substr(found + page.size());
}

std::optional<Size> read_parameters(std::string_view text) {
  if (text.ends_with('c') || text.ends_with('r')) text.remove_suffix(1);
  const std::size_t cross = text.find('x');
  const std::uint64_t width = whole_number(text.substr(0, cross)).value_or(0);
  const std::uint64_t height = cross == npos ? width : whole_number(text.substr(cross + 1)).value_or(0);
  if (width == 0 || height == 0) return std::nullopt;
  return Size{static_cast<std::size_t>(std::min(height, flip_cells + 1)),
              static_cast<std::size_t>(std::min(width, flip_cells + 1))};
}

class HexBits {
 public:
  HexBits(std::string_view digits, std::uint64_t bits, const Wording& field) : digits_(digits) {
    const auto stray = std::find_if(digits.begin(), digits.end(), [](char digit) { return hex_value(digit) < 0; });
    if (stray != digits.end()) throw Refusal(say::flip_not_hex, field, quote(std::string(1, *stray)));
    if (digits.size() != (bits + 3) / 4) throw Refusal(say::flip_wrong_length, field, digits.size(), (bits + 3) / 4);
  }

  int at(std::uint64_t bit) const { return hex_value(digits_[bit / 4]) >> (3 - bit % 4) & 1; }

 private:
  std::string_view digits_;
};

struct Game {
  Grid board;
  Buttons buttons;

  Game(std::string_view parameters, std::string_view description) {
    const std::optional<Size> size = read_parameters(parameters);
    if (!size) throw Refusal(say::flip_bad_size, quote(parameters));
    if (size->cells() > flip_cells) throw Refusal(say::flip_too_large, quote(parameters));
    const std::size_t comma = description.find(',');
    if (comma == npos) throw Refusal(say::flip_no_grid);
    const std::uint64_t cells = size->cells();
    const HexBits matrix(description.substr(0, comma), cells * cells, say::flip_matrix);
    const HexBits lights(description.substr(comma + 1), cells, say::flip_grid);
    board = Grid(size->rows, size->columns);
    buttons.resize(cells);
    for (std::uint32_t cell = 0; cell < cells; ++cell) {
      board.set(cell / size->columns, cell % size->columns, lights.at(cell));
      for (std::uint32_t light = 0; light < cells; ++light) {
        if (matrix.at(cell * cells + light) != 0) buttons[cell].push_back(light);
      }
    }
  }

  // `M3,0` presses column 3 of row 0.
  void make_move(std::string_view move) {
    if (move.starts_with('S')) return;  // shows the solution, and presses nothing
    const std::size_t comma = move.find(',');
    const bool well_formed = move.starts_with('M') && comma != npos;
    const auto column = well_formed ? whole_number(move.substr(1, comma - 1)) : std::nullopt;
    const auto row = well_formed ? whole_number(move.substr(comma + 1)) : std::nullopt;
    const std::size_t columns = board.columns();
    if (!column || !row || *column >= columns || *row >= board.rows()) throw Refusal(say::flip_bad_move, quote(move));
    for (const std::uint32_t light : buttons[*row * columns + *column]) {
      board.set(light / columns, light % columns, 1 - board.at(light / columns, light % columns));
    }
  }

  bool has_classic_wiring() const {
    const std::size_t columns = board.columns();
    for (std::size_t cell = 0; cell < buttons.size(); ++cell) {
      std::vector<std::uint32_t> plus;
      if (cell >= columns) plus.push_back(cell - columns);
      if (cell % columns != 0) plus.push_back(cell - 1);
      plus.push_back(cell);
      if ((cell + 1) % columns != 0) plus.push_back(cell + 1);
      if (cell + columns < buttons.size()) plus.push_back(cell + columns);
      if (buttons[cell] != plus) return false;
    }
    return true;
  }
};

Game read_id(std::string_view line) {
  const std::string_view id = without_link(line);
  const std::size_t mark = id.find_first_of(":#%");
  if (mark == npos) throw Refusal(say::flip_bad_id, quote(line));
  if (id[mark] != ':') throw Refusal(say::flip_seed, quote(id));
  return {id.substr(0, mark), id.substr(mark + 1)};
}

class FlipReader : public FormatReader {
 public:
  FlipReader(Source& source, const PuzzleBuilder& builder) : lines_(source), builder_(builder) {}

  bool next(Record& record) override {
    if (!line_pending_) advance();
    line_pending_ = false;
    if (!line_) return false;
    record.line = lines_.number();
    const bool is_save = line_->starts_with("SAVEFILE:");
    past_puzzle = !is_save;
    Game game = is_save ? read_save() : read_id(*line_);
    past_puzzle = true;

    const bool classic = game.has_classic_wiring();
    RuleKeys keys;
    keys.states = 2;
    keys.buttons = std::move(game.buttons);
    record.puzzle.board = std::move(game.board);
    record.puzzle.rules.holes = {};
    PuzzleBuilder(builder_.options(), std::move(keys)).finish(record);
    if (classic) record.puzzle.rules.buttons.reset();  // the same rules, which the solver knows a faster way for
    return true;
  }

 private:
  struct Entry {
    std::string key;
    std::string value;
    std::uint64_t line;
  };

  void advance() {
    do {
      line_ = lines_.next();
    } while (line_ && (line_->empty() || is_comment(*line_) || starts_with_hash(*line_)));
  }

  // Each line of a save file is `KEY     :LENGTH:VALUE`.
  Entry read_entry() const {
    const std::string_view line = *line_;
    const std::size_t first = line.find(':');
    const std::size_t second = first == npos ? npos : line.find(':', first + 1);
    if (second == npos) throw LineError(lines_.number(), say::flip_bad_record, quote(*line_));
    const std::string_view key = trimmed(line.substr(0, first));
    const std::string_view value = trimmed(line.substr(second + 1));
    // A seed is any text. It may end in spaces, which an editor may have dropped, and nothing here depends on it.
    if (key != "SEED" && whole_number(line.substr(first + 1, second - first - 1)) != value.size()) {
      throw LineError(lines_.number(), say::flip_altered_record);
    }
    return {std::string(key), std::string(value), lines_.number()};
  }

  Game read_save() {
    std::map<std::string, std::string> header;
    std::vector<Entry> steps;
    for (advance(); line_ && !line_->starts_with("SAVEFILE:"); advance()) {
      Entry entry = read_entry();
      if (entry.key == "MOVE" || entry.key == "SOLVE" || entry.key == "RESTART") {
        steps.push_back(std::move(entry));
      } else {
        header[entry.key] = std::move(entry.value);
      }
    }
    line_pending_ = past_puzzle = true;
    const auto field = [&](const std::string& key) -> const std::string& {
      if (header.count(key) == 0) throw Refusal(say::flip_missing_record, key);
      return header[key];
    };
    if (field("GAME") != "Flip") throw Refusal(say::flip_other_game, quote(field("GAME")));
    // PARAMS is the size of the next new game, and CPARAMS that of this one.
    Game game(header.count("CPARAMS") != 0 ? field("CPARAMS") : field("PARAMS"), field("DESC"));
    const std::uint64_t position = whole_number(field("STATEPOS")).value_or(0);
    if (position == 0 || position > steps.size() + 1 || whole_number(field("NSTATES")) != steps.size() + 1) {
      throw Refusal(say::flip_moves_missing, steps.size());
    }
    const Grid start = game.board;
    steps.resize(position - 1);  // the rest were undone
    for (const Entry& step : steps) {
      try {
        if (step.key == "MOVE") game.make_move(step.value);
        if (step.key == "RESTART") game.board = start;
      } catch (const Refusal& error) {
        throw LineError(step.line, error.message());
      }
    }
    return game;
  }

  Lines lines_;
  const PuzzleBuilder& builder_;
  std::optional<std::string_view> line_;
  bool line_pending_ = false;
};

}  // namespace

bool looks_like_flip_id(std::string_view line) {
  line = without_link(line);
  const std::size_t mark = line.find_first_of(":#%");
  if (mark == npos || !read_parameters(line.substr(0, mark))) return false;
  const std::string_view fields = trimmed(line.substr(mark + 1));
  if (line.size() > mark + 1 && is_space(line[mark + 1])) return false;
  // With one side, `12:30` and `1#2` are more likely titles, so it takes both fields or a long first one.
  constexpr std::size_t long_field = 32;
  const bool one_side = line.substr(0, mark).find('x') == npos;
  if (one_side && (line[mark] != ':' || (fields.find(',') == npos && fields.size() < long_field))) return false;
  const std::string_view start = fields.substr(0, 8);
  return std::all_of(start.begin(), start.end(), [](char digit) { return hex_value(digit) >= 0 || digit == ','; });
}

std::unique_ptr<FormatReader> flip_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<FlipReader>(source, builder);
}

}  // namespace lightsout::io
