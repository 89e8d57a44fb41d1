#include "formats/text/row_queue.hpp"

#include <algorithm>
#include <utility>

#include "io/words.hpp"
#include "messages/text_input.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

namespace {

constexpr std::size_t longest_text = 1024;

bool is_hash_line(const TextRow& row) { return row.gap != Gap::joiner && starts_with_hash(row.text); }

// With no space on either side, `//` is two joiners around an empty row.
std::string_view without_comment(std::string_view line) {
  for (std::size_t at = line.find("//"); at != line.npos; at = line.find("//", at + 1)) {
    if (is_space(line[at - 1]) || (at + 2 < line.size() && is_space(line[at + 2]))) return line.substr(0, at);
  }
  return line;
}

}  // namespace

TextRow& RowQueue::spare_row() {
  if (end_ == rows_.size()) rows_.push_back(std::make_unique<TextRow>());
  return *rows_[end_];
}

bool RowQueue::read_line() {
  std::optional<std::string_view> line = lines_.next();
  if (!line) return false;
  const bool is_number =
      !line->empty() && std::all_of(line->begin(), line->end(), [](char byte) { return is_digit(byte); });
  if (!is_number && is_comment(trimmed(*line))) return true;
  if (!is_number) line = without_comment(*line);
  if (first_ * 2 >= end_) {
    for (std::size_t row = first_; row < end_; ++row) std::swap(rows_[row - first_], rows_[row]);
    end_ -= std::exchange(first_, 0);
    held_bytes_ = 0;
  }
  const std::size_t start = end_;
  bool joined = false;
  held_bytes_ += static_cast<double>(line->size()) * sizeof(char32_t);
  Splitting how{.keep_gaps = lexicon_.has_words()};
  for (std::size_t position = 0; position < line->size();) {
    held_bytes_ += sizeof(TextRow);
    require_memory(held_bytes_, memory_limit_, say::this_text);
    TextRow& row = spare_row();
    if (is_number) {
      take_digits(*line, row);
      position = line->size();
    } else {
      joined = split_row(*line, position, row, how) || joined;
    }
    if (!joined && row.semicolons_part_rows) {
      how.semicolons_join = true;
      joined = split_row(*line, position = 0, row, how);
    }
    if (how.keep_gaps) join_words(row, lexicon_);
    if (end_ > start || !row.cells.empty()) ++end_;
    row.line = lines_.number();
    if (end_ == start && row.empty_after != 0) pass_over(row);
  }
  while (end_ > start && rows_[end_ - 1]->cells.empty()) --end_;
  for (std::size_t index = start; index < end_; ++index) {
    TextRow& row = *rows_[index];
    row.joined = joined;
    row.doubt = lines_.doubt();
    row.gap = index > start ? Gap::joiner : after_blank_ ? Gap::blank_line : Gap::line_end;
    row.text.clear();
    if (index == start) row.text += trimmed(*line).substr(0, longest_text);
  }
  if (hash_comments_ && starts_with_hash(trimmed(*line))) {
    pass_over(*rows_[start]);
    end_ = start;
    return true;
  }
  after_blank_ = end_ == start;
  return true;
}

void RowQueue::pass_over(const TextRow& row) {
  constexpr std::size_t most_kept = 1024;  // a file may be nothing but such lines
  if (row.longest_word > 1) return;
  if (passed_over_.size() == most_kept) passed_over_.pop_front();
  passed_over_.push_back(row);
}

std::vector<TextRow> RowQueue::take_passed_over(std::uint64_t first, std::uint64_t last) {
  std::vector<TextRow> near;
  if (passed_over_.empty()) return near;
  std::sort(passed_over_.begin(), passed_over_.end(), [](const auto& a, const auto& b) { return a.line < b.line; });
  for (; !passed_over_.empty() && passed_over_[0].line <= last + 1; passed_over_.pop_front()) {
    if (passed_over_[0].line + 1 >= first) near.push_back(std::move(passed_over_[0]));
  }
  return near;
}

std::size_t RowQueue::next_line(std::size_t ahead) const {
  while (!ends_line(ahead)) ++ahead;
  return ahead + 1;
}

void RowQueue::pop_line() { first_ += next_line(0); }

void RowQueue::drop_hash_comments() {
  hash_comments_ = true;
  std::size_t kept = first_;
  bool in_comment = false;
  bool blank = false;
  for (std::size_t index = first_; index < end_; ++index) {
    TextRow& row = *rows_[index];
    if (row.gap != Gap::joiner) in_comment = is_hash_line(row);
    blank = blank || row.gap == Gap::blank_line;
    if (in_comment && row.gap != Gap::joiner) pass_over(row);
    if (in_comment) continue;
    if (std::exchange(blank, false)) row.gap = Gap::blank_line;
    std::swap(rows_[kept++], rows_[index]);
  }
  end_ = kept;
  after_blank_ = after_blank_ || blank;
}

Symbols RowQueue::settle_symbols(const PuzzleBuilder& builder) {
  constexpr std::size_t sample_rows = 64;
  constexpr std::size_t most_rows = 1'000'000;
  SymbolSurvey survey = builder.survey();
  // Lines such as `# . #` may be rows or comments, so they count only where the other lines leave the symbols open.
  SymbolSurvey with_hash_lines = survey;
  const bool needs_survey = !survey.settled();
  bool in_hash_line = false;
  for (std::size_t ahead = 0; needs_survey && ahead < most_rows; ++ahead) {
    const TextRow* row = peek(ahead);
    if (row == nullptr) break;
    const TextRow* next = peek(ahead + 1);
    if (row->gap != Gap::joiner) in_hash_line = is_hash_line(*row);
    const bool like_neighbour = next == nullptr || next->width() == row->width() ||
                                (row->gap != Gap::blank_line && ahead > 0 && peek(ahead - 1)->width() == row->width());
    if (in_hash_line) {
      const bool has_digit = std::any_of(row->cells.begin(), row->cells.end(), is_digit);
      if (row->longest_word == 1 && !has_digit) with_hash_lines.add(row->cells);
    } else if (ahead == 0 && row->as_number() != 0 && !like_neighbour) {
      continue;  // a count or a side, whose digits are not the board's symbols
    } else if (!row->as_size() && (like_neighbour || survey.is_familiar(row->cells))) {
      survey.add(row->cells);
      with_hash_lines.add(row->cells);
    }
    const bool ends_board =
        next == nullptr || next->gap == Gap::blank_line || (row->joined && next->gap != Gap::joiner);
    if (ends_board && survey.settled()) break;
    if (ahead >= sample_rows && (survey.settled() || with_hash_lines.saw_two_symbols())) break;
  }
  Symbols symbols = (survey.settled() || survey.saw_digit() ? survey : with_hash_lines).symbols();
  if (!symbols.is_symbol('#')) drop_hash_comments();
  return symbols;
}

}  // namespace lightsout::io
