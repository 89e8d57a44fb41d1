#include "formats/text/frames.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/text/text_reader.hpp"
#include "formats/text/text_row.hpp"
#include "io/words.hpp"
#include "messages/doubts.hpp"
#include "messages/text_input.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

namespace {

using Fields = std::vector<std::string>;

// The line with wide spaces as plain ones, and the characters that draw boxes as `|`, `-` and `+`.
std::string in_ascii_frame(std::string_view line) {
  std::string text;
  for (std::size_t position = 0, start = 0; position < line.size(); start = position) {
    const char32_t code = next_character(line, position);
    if (code < 0x2500 || code > 0x257F) {
      text += is_wide_space(code) ? " " : line.substr(start, position - start);
    } else {
      text += code == U'│' || code == U'┃' || code == U'║'   ? '|'
              : code == U'─' || code == U'━' || code == U'═' ? '-'
                                                             : '+';
    }
  }
  return text;
}

// `|---|:-:|` or `+---+---+`.
bool is_rule_line(std::string_view line) {
  return line.find_first_not_of("|+-=: \t") == line.npos && line.find_first_of("-=") != line.npos &&
         line.find_first_of("|+") != line.npos;
}

// Without the quotes of a spreadsheet, or the bold and code marks of Markdown.
std::string bare_field(std::string_view field) {
  field = trimmed(field);
  for (const std::string_view mark : {"**", "`", "\""}) {
    const bool wrapped = field.size() > 2 * mark.size() && field.starts_with(mark) && field.ends_with(mark);
    if (wrapped && field[mark.size()] != mark[0]) field = field.substr(mark.size(), field.size() - 2 * mark.size());
  }
  return std::string(field);
}

std::string_view inside_fences(std::string_view line) {
  line = trimmed(line);
  line.remove_prefix(line.starts_with('|') ? 1 : 0);
  line.remove_suffix(line.ends_with('|') ? 1 : 0);
  return line;
}

Fields fields_between(std::string_view line, std::string_view separators) {
  Fields fields;
  for (const std::string_view field : split(line, separators)) fields.push_back(bare_field(field));
  return fields;
}

// Commas, semicolons and tabs keep their empty fields, and spaces do not.
Fields plain_fields(std::string_view line) {
  const bool marked = line.find_first_of(",;") != line.npos;
  if (marked || trimmed(line).find('\t') != line.npos) return fields_between(line, marked ? ",;" : "\t");
  Fields fields = fields_between(line, " \t|");
  std::erase(fields, "");
  return fields;
}

Fields characters_of(std::string_view word) {
  Fields fields;
  for (std::size_t position = 0, start = 0; position < word.size(); start = position) {
    next_character(word, position);
    fields.push_back(bare_field(word.substr(start, position - start)));
  }
  return fields;
}

// What a label counts: `3`, `3:`, `Row 3` and `c` are all 3.
std::optional<std::uint64_t> label_number(std::string_view label) {
  if (label.size() > 1 && std::string_view(":.)").find(label.back()) != label.npos) label.remove_suffix(1);
  if (label.size() == 1 && is_letter(label[0])) return lower_case(label[0]) - 'a' + 1;
  while (!label.empty() && (is_letter(label[0]) || label[0] == ' ')) label.remove_prefix(1);
  return whole_number(label);
}

// Whether these are two or more labels that count from 0, 1 or a.
bool counts_up(std::span<const std::string> labels) {
  const std::optional<std::uint64_t> first = labels.size() < 2 ? std::nullopt : label_number(labels[0]);
  if (!first || *first > 1) return false;
  for (std::size_t place = 1; place < labels.size(); ++place) {
    const bool alike = is_letter(labels[place].c_str()[0]) == is_letter(labels[0][0]);
    if (!alike || label_number(labels[place]) != *first + place) return false;
  }
  return true;
}

std::string joined_fields(std::span<const std::string> fields, std::string_view separator) {
  std::string text;
  for (const std::string& field : fields) text.append(&field == fields.data() ? "" : separator).append(field);
  return text;
}

// With --size 3, `██░░██` is a row of three cells.
std::optional<std::string> halved_blocks(std::string_view line, std::size_t columns) {
  const std::u32string cells = one_word(trimmed(line));
  if (cells.size() != 2 * columns || !std::all_of(cells.begin(), cells.end(), is_block_character)) return std::nullopt;
  std::string half;
  for (std::size_t column = 0; column < cells.size(); column += 2) {
    if (cells[column] != cells[column + 1]) return std::nullopt;
    append_utf8(half, cells[column]);
  }
  return half;
}

}  // namespace

// The rows of one board as fields, among which it finds the labels.
class UnframedLines::Block {
 public:
  explicit Block(const PuzzleBuilder& builder) : builder_(builder) {}

  std::vector<Fields> rows;
  std::vector<std::uint64_t> numbers;
  /// The first row is set apart: by a rule below it, or by being indented further.
  bool ruled_head = false;
  bool indented_head = false;
  std::optional<Message> doubt;

  /// Whether it is one cell under the rules and the options, as far as can be told before the symbols are settled.
  bool could_be_cell(const std::string& field) const {
    const std::u32string word = one_word(field);
    const std::optional<char32_t> symbol = word.empty() ? std::nullopt : builder_.lexicon().symbol_of(word, true);
    if (!symbol || *symbol >= literal_cell) return symbol.has_value();
    const NamedSymbols& named = builder_.named();
    if ((named.on + named.off + named.hole).find(*symbol) != std::u32string::npos) return true;
    return named.states.empty() && Symbols::digits(builder_.states()).is_symbol(*symbol);
  }

  /// Takes off the labels, and says whether there were any. Where they could be cells, the size decides; without one
  /// it sets `doubt` if `may_doubt`, and otherwise they are cells.
  bool strip_labels(bool may_doubt) {
    const Labels labels = find_labels();
    if (!labels.top && !labels.left) return false;
    Block stripped = *this;
    stripped.strip(labels);
    const std::optional<Size>& known = builder_.known_size();
    if (labels.sure || known == stripped.size()) {
      strip(labels);
      return true;
    }
    if (known == size() || builder_.options().size || (!may_doubt && !ruled_head)) return false;
    const bool are_states = all_cells(labels.top ? rows[0] : first_column(0));
    doubt =
        Message(say::labels_or_cells)
            .between({{.meaning = Message(say::as_labels), .text = stripped.text()},
                      {Message(say::as_cells), are_states ? "size" : "states", are_states ? shape_text(size()) : "3"}});
    return true;
  }

 private:
  struct Labels {
    bool top = false;
    bool left = false;
    bool sure = false;
  };

  Size size() const {
    const Fields& last = rows.back();
    return {rows.size(), last.size() == 1 && !could_be_cell(last[0]) ? one_word(last[0]).size() : last.size()};
  }

  std::string text() const {
    Fields lines;
    for (const Fields& row : rows) lines.push_back(joined_fields(row, builder_.lexicon().has_words() ? "," : ""));
    return joined_fields(lines, "/");
  }

  bool all_cells(std::span<const std::string> fields) const {
    return std::all_of(fields.begin(), fields.end(), [&](const std::string& field) { return could_be_cell(field); });
  }

  Fields first_column(std::size_t first_row) const {
    Fields column;
    for (std::size_t row = first_row; row < rows.size(); ++row) column.push_back(rows[row][0]);
    return column;
  }

  // Under a rule, a head need not count. It is labels if it is empty, or words that differ and are mostly no cells.
  bool is_worded_head(std::span<const std::string> head) const {
    const std::set<std::string> different(head.begin(), head.end());
    if (!ruled_head || different.size() < head.size()) return ruled_head && different == std::set<std::string>{""};
    const auto is_cell = [&](const std::string& field) { return could_be_cell(field) || in_body(field); };
    return 2 * std::count_if(head.begin(), head.end(), is_cell) < std::ssize(head) &&
           !(different.contains("on") && different.contains("off"));
  }

  bool in_body(const std::string& field) const {
    const auto holds = [&](const Fields& row) { return std::find(row.begin(), row.end(), field) != row.end(); };
    return std::any_of(rows.begin() + 1, rows.end(), holds);
  }

  Labels find_labels() const {
    if (rows.size() < 2) return {};
    for (const auto find : {&Block::on_both_edges, &Block::on_top, &Block::on_the_left}) {
      if (const Labels labels = (this->*find)(); labels.top || labels.left) return labels;
    }
    return {};
  }

  Labels on_both_edges() const {
    const std::size_t width = rows[1].size();
    const Fields left = first_column(1);
    if (width < 2 || !counts_up(left)) return {};
    const bool has_corner = rows[0].size() == width;
    if (!has_corner && rows[0].size() + 1 != width) return {};
    Fields head(rows[0].end() - static_cast<std::ptrdiff_t>(width - 1), rows[0].end());
    if (width == 2 && head[0].size() == one_word(rows[1][1]).size()) head = characters_of(head[0]);
    if (!counts_up(head) && !is_worded_head(head)) return {};
    if (!all_cells(left)) return {true, true, true};
    // Now the first column could be cells, and it takes more to show that it is not.
    if (has_corner && (counts_up(rows[0]) || !counts_up(head)) && !rows[0][0].empty()) {
      return all_cells(rows[0]) && width > 3 ? Labels{true, true, false} : Labels{};
    }
    if (has_corner && could_be_cell(rows[0][0])) return width > 3 ? Labels{true, true, false} : Labels{};
    const bool set_apart = has_corner ? rows[0][0].empty() || !in_body(rows[0][0]) : indented_head;
    return set_apart || head.size() > 2 || !all_cells(head) ? Labels{true, true, true} : Labels{};
  }

  Labels on_top() const {
    const bool spaced = rows[0].size() > 1;
    const Fields head = spaced ? rows[0] : characters_of(rows[0][0]);
    if (is_worded_head(rows[0]) && !counts_up(head)) return {true, false, true};
    if (!counts_up(head) || head.size() != size().columns) return {};
    const bool digits = is_digit(head[0][0]);
    if (!digits && std::any_of(head.begin(), head.end(), [&](const auto& label) { return in_body(label); })) return {};
    if (ruled_head) return {true, false, !all_cells(head)};
    if (digits && head.size() == 2) return {};  // a size line, or a row
    return spaced || !all_cells(head) ? judged({true, false}, head) : Labels{};
  }

  Labels on_the_left() const {
    const Fields left = first_column(0);
    if (rows[0].size() < 2 || rows[0].size() != rows[1].size() || !counts_up(left)) return {};
    if (std::any_of(rows.begin(), rows.end(), [](const Fields& row) { return has_word(row.back()); })) return {};
    const bool bare = left[0].size() == 1;
    if (bare && rows.size() == 2) return {};
    if (rows[0].size() == 2 && rows[0][1].size() == 1) return {};
    return rows[0].size() == 2 || !bare ? Labels{false, true, true} : judged({false, true}, left);
  }

  // Labels along one edge. A board that is square as it stands is taken to have none, unless they are too high to be
  // cells. `0 1 2` is only just too high, and more likely comes from someone who forgot to give the states.
  Labels judged(Labels labels, const Fields& edge) const {
    const bool square = size().rows == size().columns;
    if (all_cells(edge)) return square ? Labels{} : labels;
    labels.sure = !square || edge.back() != "2";
    return labels;
  }

  void strip(const Labels& labels) {
    if (labels.top) {
      rows.erase(rows.begin());
      numbers.erase(numbers.begin());
    }
    for (std::size_t row = 0; labels.left && row < rows.size(); ++row) rows[row].erase(rows[row].begin());
  }

  const PuzzleBuilder& builder_;
};

const std::string* UnframedLines::peek(std::size_t ahead) {
  while (ahead >= ahead_.size()) {
    const std::optional<std::string_view> line = lines_.next_untrimmed();
    if (!line) return nullptr;
    ahead_.push_back({std::string(*line), lines_.number()});
    constexpr double bytes_per_character = 64;  // each may become a field, in the block and in its copy
    held_bytes_ += bytes_per_character * static_cast<double>(line->size());
    require_memory(held_bytes_, builder_.options().max_memory, say::this_text);
  }
  return &ahead_[ahead].text;
}

// A quick test, since nearly all lines are plain rows. Labels start only where a board does, which shows as a change
// in the length of the lines.
bool UnframedLines::may_be_framed(std::string_view line) {
  line = trimmed(line);
  const bool is_row = !line.empty() && !is_letter(line[0]) && static_cast<unsigned char>(line[0]) < 0x80;
  const bool goes_on = std::exchange(last_length_, is_row ? line.size() : 0) == line.size();
  constexpr std::size_t longest_framed = 20'000;
  if (line.empty() || line.size() > longest_framed) return false;
  if (line[0] == '|' || line[0] == '+' || line[0] == '\xE2') return true;
  if (goes_on) return false;
  const auto parts_labels = [](char byte) {
    return byte == ' ' || byte == '\t' || byte == ',' || byte == ';' || byte == '|' || byte == '\xC2';
  };
  const bool may_label = line.starts_with("012") || line.starts_with("123") || is_letter(line[0]) ||
                         std::any_of(line.begin(), line.end(), parts_labels);
  return may_label && line.find('/') == line.npos;
}

// The lines at the front that are a table's: each is a rule, one fenced row, or single cells between fences.
bool UnframedLines::unframe_table() {
  Block block(builder_);
  std::vector<std::string> lines;
  bool ruled = false;
  for (; peek(lines.size()) != nullptr; ruled = ruled || is_rule_line(lines.back())) {
    const std::string line = in_ascii_frame(*peek(lines.size()));
    if (line.find_first_of("|+") == line.npos || is_comment(trimmed(line))) break;
    const Fields fields = fields_between(inside_fences(line), "|");
    const auto is_single = [&](const std::string& field) {
      return one_word(field).size() == 1 || field.empty() ||
             (line.find(' ') != line.npos && block.could_be_cell(field));
    };
    const bool fenced = trimmed(line).starts_with('|') && trimmed(line).ends_with('|');
    const bool is_row = fields.size() == 1 ? fenced : ruled || std::all_of(fields.begin() + 1, fields.end(), is_single);
    const auto heads_table = [&] {
      const std::string* below = lines.empty() && fields.size() > 1 ? peek(1) : nullptr;
      return below != nullptr && is_rule_line(in_ascii_frame(*below)) && below->find("--") != below->npos &&
             (line.find(' ') != line.npos || line.find('-') == line.npos);
    };
    if (!is_row && !is_rule_line(line) && !heads_table()) break;
    lines.push_back(line);
  }
  if (lines.size() < 2) return false;

  // Where `-` is a dark cell, a row of them looks like a rule. It is then laid out just as the other rows are.
  const auto plain = std::find_if_not(lines.begin(), lines.end(), is_rule_line);
  if (plain == lines.end()) return false;
  std::set<std::string> symbols{"", "-", "|"};
  for (const std::string& line : lines) {
    for (std::string& symbol : is_rule_line(line) ? Fields() : characters_of(line)) symbols.insert(std::move(symbol));
  }
  const bool dash_is_cell = block.could_be_cell("-") || (symbols.size() <= 4 && !symbols.contains("1") &&
                                                         !symbols.contains("0") && !symbols.contains("."));
  const auto layout = [](std::string_view line) {
    Fields characters = characters_of(trimmed(line));
    for (std::string& one : characters) one = one.empty() || one == "|" || one == "+" || one == ":" ? one : "-";
    return characters;
  };
  const bool blanks_are_cells = std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
    return !is_rule_line(line) && inside_fences(line).starts_with(' ') != inside_fences(*plain).starts_with(' ');
  });
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (is_rule_line(lines[index]) && !(dash_is_cell && layout(lines[index]) == layout(*plain))) {
      // A rule below every row sets none of them apart.
      block.ruled_head = block.rows.size() == 1 || (block.ruled_head && index + 1 == lines.size());
      continue;
    }
    const std::string_view inside = inside_fences(lines[index]);
    block.rows.push_back(inside.find('|') != inside.npos ? fields_between(inside, "|")
                         : blanks_are_cells              ? characters_of(inside)
                                                         : plain_fields(inside));
    if (block.rows.back().empty()) block.rows.back().emplace_back();
    block.numbers.push_back(ahead_[index].number);
  }
  block.strip_labels(!saw_row_);
  replace_front(lines.size(), block);
  return true;
}

bool UnframedLines::unframe_labels() {
  Block block(builder_);
  const std::string first = in_ascii_frame(ahead_[0].text);
  const Fields head = plain_fields(first);
  if (head.empty()) return false;
  const bool counting_head = counts_up(head) || counts_up(std::span(head).subspan(1)) ||
                             (head.size() == 1 && head[0].size() > 2 && counts_up(characters_of(head[0])));
  // With a size, each line may be a whole board, whose answer must not wait for the next line.
  const std::optional<Size>& known = builder_.options().size;
  if (known && head.size() == known->cells() && block.could_be_cell(head.back())) return false;
  if (!counting_head && (head.size() < 2 || label_number(head[0]).value_or(2) > 1)) return false;

  std::size_t count = 0;
  for (; peek(count) != nullptr; ++count) {
    const std::string line = in_ascii_frame(*peek(count));
    if (count == 1 && line.find("--") != line.npos && line.find_first_not_of("+-| ") == line.npos) continue;
    Fields fields = plain_fields(line);
    if (trimmed(line).empty() || fields.empty()) break;
    const std::size_t row = block.rows.size();
    if (row > 1 && (fields.size() != block.rows[1].size() || has_word(fields[0]) != has_word(block.rows[1][0]))) break;
    if (!counting_head && label_number(fields[0]) != *label_number(head[0]) + row) return false;
    if (row == 1) block.indented_head = first.find_first_not_of(' ') > line.find_first_not_of(' ');
    block.rows.push_back(std::move(fields));
    block.numbers.push_back(ahead_[count].number);
  }
  if (!block.strip_labels(!saw_row_)) return false;
  replace_front(count, block);
  return true;
}

void UnframedLines::replace_front(std::size_t count, Block& block) {
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(count));
  for (std::size_t row = block.rows.size(); row-- > 0;) {
    ahead_.push_front({joined_fields(block.rows[row], ","), block.numbers[row], std::nullopt, true});
  }
  ahead_[0].doubt = std::move(block.doubt);
}

std::optional<std::string_view> UnframedLines::next() {
  std::optional<std::string_view> line;
  if (ahead_.empty()) {
    held_bytes_ = 0;
    current_.doubt.reset();
    line = lines_.next_untrimmed();
    current_.number = lines_.number();
    // Most lines of a pack are bare bits, which frame nothing.
    const auto is_bit = [](char byte) { return byte == '0' || byte == '1'; };
    if (line && saw_row_ && std::all_of(line->begin(), line->end(), is_bit)) {
      last_length_ = line->size();
      return line;
    }
    if (!line) return line;
  } else {
    line = ahead_[0].text;
  }
  if ((ahead_.empty() || !ahead_[0].unframed) && may_be_framed(*line)) {
    if (ahead_.empty()) ahead_.push_back({std::string(*line), lines_.number()});
    if (!unframe_table()) unframe_labels();
  }
  if (!ahead_.empty()) {
    current_ = std::move(ahead_[0]);
    ahead_.pop_front();
    line = current_.text;
  }
  // The first board settles whether a file has labels that could be cells.
  saw_row_ =
      saw_row_ || (!current_.unframed && !trimmed(*line).empty() && is_digit(trimmed(*line)[0]) && !has_word(*line));
  const std::optional<Size>& size = builder_.options().size;
  if (size && line->find('\xE2') != line->npos) {
    if (std::optional<std::string> half = halved_blocks(*line, size->columns)) line = current_.text = std::move(*half);
  }
  return line;
}

}  // namespace lightsout::io
