// Reads the words of a judge's input. Cases come by the million, so the usual row is read eight cells at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "formats/format_reader.hpp"
#include "io/source.hpp"
#include "io/words.hpp"
#include "judge/judge.hpp"

namespace lightsout::io {

class JudgeScanner {
 public:
  JudgeScanner(const Dialect& dialect, Source& source) : dialect_(dialect), source_(source) {}

  /// Passes over white space. False at the end of the input.
  [[gnu::always_inline]] bool find_word() {
    for (int byte = source_.peek(); byte >= 0; byte = source_.peek()) {
      if (byte > ' ') return true;
      if (!is_space(byte)) return byte != dos_end_of_file || source_.peek(1) >= 0;
      source_.consume(1);
      if (byte == '\n' || (byte == '\r' && source_.peek() != '\n')) ++line_;
    }
    return false;
  }

  std::uint64_t read_number(const Wording& what);
  /// The rest of the line or, where the board follows on it, its first word.
  void read_name(std::string& name);
  /// Fills `board`, which has the case's width, and makes it `rows` high.
  void read_board(Grid& board, std::size_t rows);
  /// Throws if the bytes at hand show that the board goes on past the size that came before it.
  void check_end_of_board(std::size_t rows, std::size_t columns);

  std::uint64_t line() const { return line_; }
  /// Throws LineError for the current line.
  template <class... Arguments>
  [[noreturn]] void fail(const Wording& cause, const Arguments&... arguments) const {
    throw LineError(line_, cause, arguments...);
  }

 private:
  static constexpr int dos_end_of_file = 0x1A;

  bool read_plain_rows(Grid& board, std::size_t rows);
  void read_row(std::span<Grid::Word> words, std::size_t columns);
  std::string_view word();

  const Dialect& dialect_;
  Source& source_;
  std::uint64_t line_ = 1;
};

}  // namespace lightsout::io
