// Boards under a wiring that --rules gave: one line each, with a digit for each light.
#include "formats/format_reader.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"

namespace lightsout::io {
namespace {

class BoardLineReader : public FormatReader {
 public:
  BoardLineReader(Source& source, PuzzleBuilder& builder)
      : lines_(source), builder_(builder), lights_(builder.size_of_wiring().columns) {}

  bool next(Record& record) override {
    std::optional<std::string_view> line = lines_.next();
    while (line && (line->empty() || is_comment(*line) ||
                    (starts_with_hash(*line) && std::any_of(line->begin(), line->end(), is_letter))))
      line = lines_.next();
    if (!line) return false;
    past_puzzle = true;
    record.line = lines_.number();
    if (!read_digits(*line, record)) read_as_text(*line, record);
    return true;
  }

 private:
  bool read_digits(std::string_view line, Record& record) {
    const NamedSymbols& named = builder_.named();
    if (line.size() != lights_ || !named.on.empty() || !named.off.empty() || !named.hole.empty() ||
        !named.states.empty())
      return false;
    cells_.resize(lights_);
    std::uint8_t highest = 0;
    for (std::size_t light = 0; light < lights_; ++light)
      highest = std::max(highest, cells_[light] = line[light] - '0');
    if (highest > 9) return false;
    record.puzzle.board = grid_of(cells_.data(), 1, lights_);
    builder_.finish_plain(record);
    return true;
  }

  // Any other spelling of a row, such as with commas. It is read alone, so that a short line never borrows from the
  // next.
  void read_as_text(std::string_view line, Record& record) {
    const Message wrong_length(say::line_against_rules, lights_, line.size());
    if (std::all_of(line.begin(), line.end(), is_digit) && line.size() != lights_) throw Refusal(wrong_length);
    Source source = Source::from_text(line);
    const std::unique_ptr<FormatReader> reader = text_reader(source, builder_);
    try {
      if (Record more; !reader->next(record) || reader->next(more)) throw Refusal(wrong_length);
    } catch (const Refusal& error) {
      throw LineError(lines_.number(), error.message());
    }
    record.line = lines_.number();
  }

  Lines lines_;
  PuzzleBuilder& builder_;
  std::size_t lights_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace

std::unique_ptr<FormatReader> board_line_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<BoardLineReader>(source, builder);
}

}  // namespace lightsout::io
