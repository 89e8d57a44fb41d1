#include "formats/reader.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <new>
#include <utility>

#include "formats/doubts.hpp"
#include "formats/flip.hpp"
#include "formats/format_reader.hpp"
#include "io/words.hpp"
#include "messages/doubts.hpp"
#include "messages/file_input.hpp"
#include "messages/rule_input.hpp"
#include "messages/running.hpp"
#include "messages/screenshots.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

// Tells the format from the first bytes of the input.

bool is_line_end(int byte) { return byte == '\n' || byte == '\r' || byte < 0; }

// Looks no further than it must, so that it never waits for someone who is typing.
bool has_at(Source& source, std::size_t offset, std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [&](char letter) { return source.peek(offset++) == static_cast<unsigned char>(letter); });
}

std::size_t skip_space(Source& source, std::size_t offset) {
  while (const std::size_t length = source.space_length(offset)) offset += length;
  return offset;
}

std::size_t skip_line(Source& source, std::size_t offset) {
  while (!is_line_end(source.peek(offset))) ++offset;
  return offset;
}

// Whether lines of 0 and 1 start here that are of one length, and too long to be the size of an image. `1 1 0` alone
// is a whole image.
bool starts_text_board(Source& source, std::size_t offset) {
  std::size_t length = 0;
  bool one_pixel = false;
  for (int row = 0; row < 3; ++row) {
    if (source.peek(offset) < 0) return row > 1 || !one_pixel;
    const std::size_t end = skip_line(source, offset);
    const std::string_view line = trimmed(source.window().substr(offset, end - offset));
    if (line.empty()) return row > 1;
    if (line.size() < 3 || line.find_first_not_of("01_ ,;\t") != std::string_view::npos ||
        std::count(line.begin(), line.end(), ' ') == 1 || (row > 0 && line.size() != length)) {
      return false;
    }
    one_pixel = line == "1 1 0" || line == "1 1 1";
    const std::size_t first_space = line.find(' ');
    if (first_space != line.npos && is_digit(line[first_space - 1]) && first_space > 1) return false;  // 10 1 0110...
    length = line.size();
    offset = end + (has_at(source, end, "\r\n") ? 2 : source.peek(end) < 0 ? 0 : 1);
  }
  return true;
}

// `P1` may also be the title of a text board. An image goes on with a comment, or with its width and height.
bool is_portable_image(Source& source, std::size_t offset) {
  if (source.peek(offset) != 'P' || source.peek(offset + 1) < '1' || source.peek(offset + 1) > '6') return false;
  if (!is_space(source.peek(offset + 2)) && source.peek(offset + 2) != '#') return false;
  const std::size_t after = skip_space(source, offset + 2);
  const int next = source.peek(after);
  return next == '#' || next < 0 ||
         (is_digit(next) && !(is_line_end(source.peek(offset + 2)) && starts_text_board(source, after)));
}

// A title may be in brackets too: `[Level 1]`.
bool is_json(Source& source, std::size_t offset) {
  if (source.peek(offset) != '[') return source.peek(offset) == '{' || has_at(source, offset, "/*");
  offset = skip_space(source, offset + 1);
  const int next = source.peek(offset);
  return next < 0 || is_digit(next) ||
         std::string_view("[]{\"'-/").find(static_cast<char>(next)) != std::string::npos ||
         has_at(source, offset, "true") || has_at(source, offset, "false") || has_at(source, offset, "null");
}

// Empty for anything else. Each test starts with the first byte, so none waits for more of a line of text.
std::string_view other_picture_format(Source& source) {
  using namespace std::string_view_literals;
  if (has_at(source, 0, "GIF8")) return "GIF";
  if (has_at(source, 0, "RIFF") && has_at(source, 8, "WEBP")) return "WebP";
  if (has_at(source, 0, "BM") && has_at(source, 5, "\0\0\0"sv)) return "BMP";
  if (has_at(source, 0, "II*\0"sv) || has_at(source, 0, "MM\0*"sv)) return "TIFF";
  if (has_at(source, 0, "\0"sv) && has_at(source, 4, "ftyp")) return has_at(source, 8, "avi") ? "AVIF" : "HEIC";
  return {};
}

void refuse_other_kinds(Source& source) {
  if (const std::string_view picture = other_picture_format(source); !picture.empty())
    throw Refusal(say::file_is_other_picture, picture);
  constexpr std::pair<std::string_view, const Wording*> kinds[] = {{"PK\x03\x04", &say::file_is_archive},
                                                                   {"\x1F\x8B", &say::file_is_compressed},
                                                                   {"{\\rtf", &say::file_is_rich_text},
                                                                   {"<?xml", &say::file_is_markup},
                                                                   {"<!", &say::file_is_markup}};
  for (const auto& [signature, kind] : kinds) {
    if (has_at(source, 0, signature)) throw Refusal(*kind);
  }
}

// A tag alone may be a title, as `<Intro>` is. Markup has a second one, in the same line or at the start of the next.
bool is_markup(Source& source, std::size_t offset) {
  if (source.peek(offset) != '<' || !is_letter(source.peek(offset + 1))) return false;
  const std::size_t end = skip_line(source, offset);
  const std::string_view rest = source.window().substr(offset + 1, end - offset - 1);
  return rest.find('>') != rest.npos && (rest.find('<') != rest.npos || source.peek(skip_space(source, end)) == '<');
}

}  // namespace

void refuse_nul_bytes(Source& source) {
  if (source.need(1) && source.window().find('\0') != std::string_view::npos) throw Refusal(say::file_holds_nul);
}

Format detect_format(Source& source) {
  if (has_at(source, 0, "\x89PNG") || has_at(source, 0, "\xFF\xD8\xFF")) return Format::screenshot;
  if (has_at(source, 0, graph6_header) || has_at(source, 0, sparse6_header)) return Format::graph6;
  refuse_other_kinds(source);
  std::size_t offset = skip_space(source, 0);
  if (is_portable_image(source, offset)) return Format::pbm;
  // A line that starts with `# ` may be a row, so only a few are passed over.
  constexpr int most_hash_lines = 64;
  int hash_lines = 0;
  while (has_at(source, offset, "//") || has_at(source, offset, "```") ||
         (has_at(source, offset, "# ") && ++hash_lines <= most_hash_lines)) {
    offset = skip_space(source, skip_line(source, offset));
  }
  if (is_markup(source, offset)) throw Refusal(say::file_is_markup);
  if (starts_literal(source, offset)) return Format::literal;
  if (is_json(source, offset)) return Format::json;
  if (has_at(source, offset, "SAVEFILE:")) return Format::flip;
  constexpr std::size_t enough = 256;
  std::size_t end = offset;
  while (end - offset < enough && !is_line_end(source.peek(end))) ++end;
  return looks_like_flip_id(source.window().substr(offset, end - offset)) ? Format::flip : Format::text;
}

namespace {

// The boards of --fill or --lit, or blank ones: one for each size.
class FillReader : public FormatReader {
 public:
  explicit FillReader(const PuzzleBuilder& builder)
      : builder_(builder),
        size_(builder.known_size() ? *builder.known_size() : builder.size_of_wiring()),
        last_rows_(builder.options().last_side.value_or(size_.rows)) {}

  bool next(Record& record) override {
    if (size_.rows > last_rows_) return false;
    // A range that ends past a limit is refused at its start.
    if (builder_.options().last_side) builder_.check_size({last_rows_, last_rows_}, false);
    const Size size = std::exchange(size_, {size_.rows + 1, size_.columns + 1});
    record.flat = !builder_.known_size() && size.rows == 1;
    builder_.fill_state();  // a fault here would be that of every size
    past_puzzle = true;
    builder_.fill(record, size);
    return true;
  }

 private:
  const PuzzleBuilder& builder_;
  Size size_;
  std::size_t last_rows_;
};

// One puzzle that is already in memory.
using MakePuzzle = std::function<void(const PuzzleBuilder&, Record&)>;

class OnePuzzleReader : public FormatReader {
 public:
  OnePuzzleReader(MakePuzzle make, const PuzzleBuilder& builder) : make_(std::move(make)), builder_(builder) {}

  bool next(Record& record) override {
    if (!make_) return false;
    std::exchange(make_, {})(builder_, record);
    return true;
  }

 private:
  MakePuzzle make_;
  const PuzzleBuilder& builder_;
};

// An option that a format has no use for is refused, never passed over.
void refuse_unfit_options(Format format, const PuzzleOptions& options) {
  const bool image = format == Format::pbm || format == Format::screenshot;
  if (image && !(options.symbols.on.empty() && options.symbols.off.empty())) throw Refusal(say::image_has_no_symbols);
  if (options.invert && !image) throw Refusal(say::invert_needs_image);
  if ((options.crop || options.corners) && format != Format::screenshot) throw Refusal(say::crop_needs_screenshot);
  if (options.colours && format != Format::screenshot) throw Refusal(say::colours_need_picture);
  if (format != Format::json && format != Format::graph6) options.refuse_given_lights();
  if (format == Format::flip || format == Format::bitmask) refuse_renamed_digits(options.symbols);
  if (options.last_side) throw Refusal(say::range_cannot_shape);
}

// As in `solve 100/010/001`.
bool looks_like_board(std::string_view name) {
  return name.size() > 1 && name.find_first_not_of("0123456789#*xXoO._-/|,; ") == name.npos &&
         name.find_first_of("0123456789#*") != name.npos && !name.starts_with('/');
}

}  // namespace

struct Reader::State {
  explicit State(PuzzleOptions given) : options(std::move(given)) {
    options.max_memory = memory_limit(options.max_memory);
  }

  void start() {
    builder.emplace(options);
    if (make_puzzle) {
      format = std::make_unique<OnePuzzleReader>(std::move(make_puzzle), *builder);
    } else if (!source) {
      if (options.invert || options.crop || options.corners || options.colours)
        refuse_unfit_options(Format::text, options);
      format = std::make_unique<FillReader>(*builder);
    } else {
      source->limit_memory(options.max_memory);
      const Format kind = options.format ? *options.format : detect_format(*source);
      refuse_unfit_options(kind, options);
      if (kind != Format::pbm && kind != Format::screenshot) refuse_nul_bytes(*source);
      constexpr std::array readers = {text_reader, json_reader,   flip_reader,    bitmask_reader,  // as in Format
                                      pbm_reader,  graph6_reader, literal_reader, screenshot_reader};
      const bool by_lines = kind == Format::text && options.model && options.model->flat;
      format = (by_lines ? board_line_reader : readers[static_cast<std::size_t>(kind)])(*source, *builder);
    }
  }

  bool read(Record& record) {
    if (!format) start();
    format->past_puzzle = false;
    if (format->next(record)) return true;
    if (!any_record) throw Refusal(inline_board ? say::board_option_is_empty : say::input_is_empty);
    return false;
  }

  // As Reader::next(), but for the index.
  bool read_or_fail(Record& record) {
    if (ended) return false;
    const std::string_view file = source ? std::string_view(source->name()) : "";
    if (record.file != file) record.file = file;
    record.line = 0;
    record.name.clear();
    record.par.reset();
    record.flat = false;
    record.hexagon = false;
    record.found_at.reset();
    record.picture.reset();
    record.failure.reset();
    std::optional<Message> cause;
    try {
      ended = !read(record);
      if (ended) return false;
    } catch (const LineError& error) {
      record.line = error.line;
      cause = error.message();
    } catch (const Error& error) {
      cause = message_of(error);
    } catch (const std::bad_alloc&) {
      cause.emplace(say::memory_exhausted);
    }
    if (inline_board) record.line = 0;
    if (cause) {
      ended = !format || !format->past_puzzle;
      if (cause->code() == say::cannot_open_input.code && looks_like_board(file)) {
        cause = Message(say::file_or_board, *cause, file);
      }
      record.fail(inline_board ? Message(say::in_board_option, *cause) : *cause);
    }
    any_record = true;
    return true;
  }

  // A start and its goal look like two puzzles. So where the titles hint at that, the first board waits until it is
  // known whether just one more follows.
  void look_for_goal(Record& first) {
    if (first.failed() || options.rules.goal || options.model) return;
    const BoardRole first_role = role_in_title(format->title(first));
    if (first_role == BoardRole::other && role_in_title(format->next_title()) == BoardRole::other) return;
    Record second;
    if (!read_or_fail(second)) return;
    const std::optional<Message> doubt =
        doubt_about_pair(first, first_role, second, role_in_title(format->title(second)));
    Record third;
    const bool more = doubt && read_or_fail(third);
    if (doubt && !more) return first.fail(*doubt);
    waiting.push_back(std::move(second));
    if (more) waiting.push_back(std::move(third));
  }

  PuzzleOptions options;
  std::optional<Source> source;
  std::deque<Record> waiting;
  MakePuzzle make_puzzle;
  bool inline_board = false;
  std::optional<PuzzleBuilder> builder;
  std::unique_ptr<FormatReader> format;
  bool any_record = false;
  bool ended = false;
};

Reader::Reader(Source source, const PuzzleOptions& options) : state_(std::make_unique<State>(options)) {
  state_->source = std::move(source);
}

Reader::Reader(const PuzzleOptions& options) : state_(std::make_unique<State>(options)) {
  const std::optional<GivenValue>& board = state_->options.board;
  if (board && board->is_array()) {
    state_->make_puzzle = [&board](const PuzzleBuilder& builder, Record& record) {
      refuse_unfit_options(Format::json, builder.options());
      read_json_board(*board->json(), builder, record);
    };
    state_->inline_board = true;
  } else if (board) {
    state_->source = Source::from_text(board->text());
    state_->inline_board = true;
  } else if (!options.give_size()) {
    throw Refusal(say::no_size_given);
  }
}

Reader::Reader(const Pixels& pixels, const PuzzleOptions& options) : state_(std::make_unique<State>(options)) {
  state_->make_puzzle = [pixels](const PuzzleBuilder& builder, Record& record) {
    refuse_unfit_options(Format::screenshot, builder.options());
    read_pixels(pixels, builder, record);
  };
}

Reader::Reader(Grid board, bool flat, const PuzzleOptions& options) : state_(std::make_unique<State>(options)) {
  state_->make_puzzle = [board = std::move(board), flat](const PuzzleBuilder& builder, Record& record) mutable {
    refuse_unfit_options(Format::literal, builder.options());
    refuse_renamed_digits(builder.named());
    if (board.empty()) throw Refusal(say::json_empty_array);
    if (flat && !builder.has_wiring()) throw Refusal(say::lights_without_wiring);
    record.flat = flat;
    record.puzzle.board = std::move(board);
    builder.finish_plain(record);
  };
}

Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

bool Reader::next(Record& record) {
  State& state = *state_;
  const std::uint64_t index = record.index + 1;
  if (state.waiting.empty()) {
    const bool is_first = !state.any_record;
    if (!state.read_or_fail(record)) return false;
    if (is_first) state.look_for_goal(record);
  } else {
    record = std::move(state.waiting.front());
    state.waiting.pop_front();
  }
  record.index = index;
  return true;
}

}  // namespace lightsout::io
