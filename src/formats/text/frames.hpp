// The lines of a text, with what people put around a board taken off: the fences and rules of a table, and labels.
//
//   |   | a | b |                  a b
//   |---|---|---|                1 0 1            both become    0,1
//   | 1 | 0 | 1 |                2 1 1                           1,1
//   | 2 | 1 | 1 |
//
// This comes before the symbols are settled, since labels would spoil that count. Every line keeps its number.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "formats/puzzle_builder.hpp"
#include "io/source.hpp"

namespace lightsout::io {

class UnframedLines {
 public:
  /// The arguments must outlive this.
  UnframedLines(Source& source, const PuzzleBuilder& builder) : lines_(source), builder_(builder) {}

  /// With its white space. Valid until the next call.
  std::optional<std::string_view> next();
  /// Of the line last returned.
  std::uint64_t number() const { return current_.number; }
  /// Set if that line starts a board whose labels could be cells.
  const std::optional<Message>& doubt() const { return current_.doubt; }

 private:
  struct Line {
    std::string text{};
    std::uint64_t number = 0;
    std::optional<Message> doubt{};
    bool unframed = false;
  };
  class Block;

  const std::string* peek(std::size_t ahead);
  bool may_be_framed(std::string_view line);
  bool unframe_table();
  bool unframe_labels();
  void replace_front(std::size_t count, Block& block);

  Lines lines_;
  const PuzzleBuilder& builder_;
  std::deque<Line> ahead_;
  Line current_;
  double held_bytes_ = 0;
  std::size_t last_length_ = 0;  // of the line before, or 0 if that was no row
  bool saw_row_ = false;
};

}  // namespace lightsout::io
