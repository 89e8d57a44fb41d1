#include "formats/pbm.hpp"

#include <algorithm>

#include "formats/format_reader.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "messages/text_input.hpp"
#include "model/rules.hpp"
#include "simd/kernels.hpp"

namespace lightsout::io {
namespace {

class PbmReader : public FormatReader {
 public:
  PbmReader(Source& source, const PuzzleBuilder& builder) : source_(source), builder_(builder) {}

  bool next(Record& record) override {
    skip_blanks();
    if (source_.peek() < 0) return false;
    record.line = line_;
    const bool raw = read_magic();
    const std::size_t columns = read_side(say::pbm_bad_width);
    const Size size{read_side(say::pbm_bad_height), columns};
    builder_.check_size(size);
    Grid& board = record.puzzle.board = {};
    if (raw) {
      read_raw(size, board);
    } else {
      read_plain(size, board);
    }
    // In a raw image any other byte, even a space, is a pixel too many.
    while (raw && (source_.peek() == '\n' || source_.peek() == '\r')) take();
    if (!raw) skip_trailing_text();
    if (source_.peek() >= 0 && source_.peek() != 'P') throw LineError(line_, say::pbm_more_data, size.cells());
    past_puzzle = true;
    if (builder_.options().invert) invert(board);
    builder_.finish_plain(record);
    return true;
  }

 private:
  int take() {
    const int byte = source_.peek();
    if (byte >= 0) source_.consume(1);
    if (byte == '\n') {
      ++line_;
      windows_lines_ = previous_ == '\r';
    }
    return previous_ = byte;
  }

  void skip_comment() {
    if (source_.peek() != '#') return;
    while (source_.peek() >= 0 && source_.peek() != '\n' && source_.peek() != '\r') take();
  }

  void skip_blanks() {
    for (skip_comment(); is_space(source_.peek()); skip_comment()) take();
  }

  // Netpbm lets anything follow a plain raster, after white space. More pixels, though, mean that the header is wrong.
  void skip_trailing_text() {
    const bool set_apart = is_space(source_.peek());
    skip_blanks();
    std::size_t pixels = 0;
    while ((source_.peek(pixels) | 1) == '1') ++pixels;
    const bool next_image = source_.peek() == 'P' && is_digit(source_.peek(1));
    if (!set_apart || next_image || source_.peek(pixels) < 0 || is_space(source_.peek(pixels))) return;
    while (take() >= 0) {
    }
  }

  static void invert(Grid& board) {
    for (std::size_t row = 0; row < board.rows(); ++row) {
      for (Grid::Word& word : board.words(row)) word = ~word;
      clear_padding(board, row);
    }
  }

  static void clear_padding(Grid& board, std::size_t row) {
    board.words(row).back() &= ~Grid::Word{0} >> ((0 - board.columns()) % 64);
  }

  // Returns whether the image is raw.
  bool read_magic() {
    const int kind = take() == 'P' ? take() : 0;
    if (kind == '1' || kind == '4') return kind == '4';
    throw Refusal(is_digit(kind) ? say::pbm_has_colours : say::pbm_bad_start);
  }

  std::size_t read_side(const Wording& fault) {
    skip_blanks();
    std::string digits;
    while (is_digit(source_.peek())) digits += static_cast<char>(take());
    const bool ends_well = source_.peek() < 0 || is_space(source_.peek()) || source_.peek() == '#';
    if (digits.find_first_not_of('0') == std::string::npos || !ends_well) throw LineError(line_, fault);
    const std::uint64_t side = whole_number(digits).value_or(UINT64_MAX);
    if (side > max_lights) throw LineError(line_, say::side_past_limit, quote(digits));
    return static_cast<std::size_t>(side);
  }

  [[noreturn]] void cut_off(Size size, std::uint64_t rows) const {
    throw LineError(line_, say::pbm_cut_off, size.rows, size.columns, rows);
  }

  void read_raw(Size size, Grid& board) {
    skip_comment();
    const bool windows_header = windows_lines_;
    if (take() == '\r' && windows_header && source_.peek() == '\n') take();
    const std::size_t row_bytes = (size.columns + 7) / 8;
    const std::optional<std::uint64_t> remaining = source_.remaining();
    if (remaining && *remaining / row_bytes < size.rows) cut_off(size, *remaining / row_bytes);
    board = Grid(remaining ? size.rows : 0, size.columns);
    for (std::size_t row = 0; row < size.rows; ++row) {
      if (!source_.need(row_bytes)) cut_off(size, row);
      if (row == board.rows()) board.resize_rows(row + 1);
      const std::span<Grid::Word> words = board.words(row);
      kernels().copy_mirrored(source_.window().data(), words.data(), row_bytes);
      clear_padding(board, row);  // the padding of an image may hold anything
      source_.consume(row_bytes);
    }
  }

  void read_plain(Size size, Grid& board) {
    board = Grid(0, size.columns);
    for (std::size_t row = 0; row < size.rows; ++row) {
      board.resize_rows(row + 1);
      for (std::size_t column = 0; column < size.columns; ++column) {
        if ((source_.peek() | 1) != '1') skip_blanks();
        const int pixel = take();
        if (pixel < 0) cut_off(size, row);
        if ((pixel | 1) != '1') {
          throw LineError(line_, say::pbm_bad_pixel, quote(std::string(1, static_cast<char>(pixel))));
        }
        board.set(row, column, pixel - '0');
      }
    }
  }

  Source& source_;
  const PuzzleBuilder& builder_;
  std::uint64_t line_ = 1;
  int previous_ = 0;
  bool windows_lines_ = false;
};

}  // namespace

PbmWriter::PbmWriter(Sink& sink, std::size_t rows, std::size_t columns)
    : sink_(sink), rows_left_(rows), row_bytes_((columns + 7) / 8) {
  constexpr std::size_t piece_bytes = std::size_t{256} << 10;
  sink << "P4\n" << columns << ' ' << rows << '\n';
  piece_.resize(std::min(rows, piece_bytes / row_bytes_ + 1) * row_bytes_);
}

void PbmWriter::add(std::span<const Grid::Word> row) {
  kernels().copy_mirrored(row.data(), piece_.data() + filled_, row_bytes_);
  filled_ += row_bytes_;
  if (--rows_left_ == 0 || filled_ == piece_.size())
    sink_ << std::string_view(piece_.data(), std::exchange(filled_, 0));
}

void write_pbm(Sink& sink, const Grid& grid) {
  PbmWriter writer(sink, grid.rows(), grid.columns());
  for (std::size_t row = 0; row < grid.rows(); ++row) writer.add(grid.words(row));
}

std::unique_ptr<FormatReader> pbm_reader(Source& source, PuzzleBuilder& builder) {
  return std::make_unique<PbmReader>(source, builder);
}

}  // namespace lightsout::io
