// The rows of a text, with as much look-ahead as is asked for. Blank lines and comments are left out.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "formats/puzzle_builder.hpp"
#include "formats/text/frames.hpp"
#include "formats/text/text_row.hpp"

namespace lightsout::io {

class RowQueue {
 public:
  /// The arguments must outlive the queue.
  RowQueue(Source& source, const PuzzleBuilder& builder)
      : source_(source),
        lines_(source, builder),
        lexicon_(builder.lexicon()),
        memory_limit_(builder.options().max_memory) {}

  const Lexicon& lexicon() const { return lexicon_; }

  /// Null past the end. A row stays where it is until it is popped.
  const TextRow* peek(std::size_t ahead = 0) {
    while (first_ + ahead >= end_) {
      if (!read_line()) return nullptr;
    }
    return rows_[first_ + ahead].get();
  }
  /// Whether some input is there to peek at without waiting.
  bool has_more_at_hand() const { return first_ < end_ || source_.window().size() > 1; }
  void pop() { ++first_; }
  /// Pops the rest of the first row's line.
  void pop_line();
  /// A line is always queued whole, so this never waits for input.
  bool ends_line(std::size_t ahead) const {
    return first_ + ahead + 1 >= end_ || rows_[first_ + ahead + 1]->gap != Gap::joiner;
  }
  /// How far ahead the line after that of the row `ahead` starts.
  std::size_t next_line(std::size_t ahead) const;

  /// Looks ahead until the symbols are clear. Unless `#` is one of them, lines that start with `# ` are then comments.
  Symbols settle_symbols(const PuzzleBuilder& builder);

  /// The lines from just before `first` to just after `last` that could be rows but were passed over, since they start
  /// with `# ` or have only empty cells. Those and all before them are then forgotten.
  std::vector<TextRow> take_passed_over(std::uint64_t first, std::uint64_t last);

 private:
  void pass_over(const TextRow& row);
  bool read_line();
  TextRow& spare_row();
  void drop_hash_comments();

  const Source& source_;
  UnframedLines lines_;
  std::deque<TextRow> passed_over_;
  const Lexicon& lexicon_;
  std::uint64_t memory_limit_;
  std::vector<std::unique_ptr<TextRow>> rows_;  // those outside first_ to end_ are kept for their memory
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  double held_bytes_ = 0;
  bool after_blank_ = true;
  bool hash_comments_ = false;
};

}  // namespace lightsout::io
