#include "formats/board_rows.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "messages/text_input.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

BoardRows::BoardRows(Grid& board, Grid& holes, int states, std::uint64_t memory_limit, bool* hexagon)
    : board_(board), holes_(holes), states_(states), memory_limit_(memory_limit), hexagon_(hexagon) {
  if (!holes_.empty()) holes_ = {};
}

void BoardRows::add(std::span<const Cell> cells) {
  if (held_.size() == 1 && cells.size() != held_[0].size() + 1) {  // a rectangle after all
    pack(held_[0]);
    held_.clear();
  }
  if (hexagon_ != nullptr && rows_ == 0) return hold(cells);
  pack(cells);
}

void BoardRows::hold(std::span<const Cell> cells) {
  if (held_.size() > 1) {
    const std::size_t above = held_.back().size();
    const bool growing = above > held_[held_.size() - 2].size();
    if (cells.size() != above - 1 && (!growing || cells.size() != above + 1)) {
      throw Refusal(say::row_against_hexagon, held_.size() + 1, cells.size(), above);
    }
  }
  require_memory(static_cast<double>(held_.size()) * static_cast<double>(cells.size_bytes()), memory_limit_,
                 say::board_being_read);
  held_.emplace_back(cells.begin(), cells.end());
}

void BoardRows::pack(std::span<const Cell> cells) {
  if (rows_ == 0 && (board_.columns() != cells.size() || board_.states() != states_)) {
    board_ = Grid(0, cells.size(), states_);
  }
  if (cells.size() != board_.columns())
    throw Refusal(say::row_against_first, rows_ + 1, cells.size(), board_.columns());
  if (rows_ == board_.rows()) {
    require_memory(grid_bytes(rows_ + 1, cells.size(), states_), memory_limit_, say::board_being_read);
    board_.resize_rows(rows_ + 1);
  }
  const std::size_t cell_bits = states_ == 2 ? 1 : states_ <= 256 ? 8 : 32;
  const std::size_t in_word = states_ == 2 ? 64 : states_ <= 256 ? 8 : 2;
  Cell any = 0;
  std::size_t first = 0;
  for (Grid::Word& word : board_.words(rows_)) {
    Grid::Word packed = 0;
    for (std::size_t column = std::min(first + in_word, cells.size()); column-- > first;) {
      packed = packed << cell_bits | (cells[column] & ~hole_cell);
      any |= cells[column];
    }
    word = packed;
    first += in_word;
  }
  for (std::size_t column = 0; (any & hole_cell) != 0 && column < cells.size(); ++column) {
    if (cells[column] == hole_cell) add_hole(column);
  }
  ++rows_;
}

void BoardRows::add_hole(std::size_t column) {
  if (holes_.empty()) holes_ = Grid(0, board_.columns());
  if (holes_.rows() <= rows_) holes_.resize_rows(rows_ + 1);
  holes_.set(rows_, column, 1);
}

void BoardRows::finish() {
  if (held_.size() == 1) pack(held_[0]);
  if (held_.size() > 1) {
    std::vector<std::size_t> widths;
    widths.reserve(held_.size());
    for (const std::vector<Cell>& row : held_) widths.push_back(row.size());
    const std::optional<std::vector<std::size_t>> indents = hexagon_indents(widths);
    if (!indents) throw Refusal(say::hexagon_never_shrinks);
    for (std::size_t row = 0; row < held_.size(); ++row) {
      std::vector<Cell> cells(widths[0] + indents->front(), hole_cell);
      std::copy(held_[row].begin(), held_[row].end(), cells.data() + (*indents)[row]);
      pack(cells);
    }
    *hexagon_ = true;
  }
  if (board_.rows() != rows_) board_.resize_rows(rows_);
  if (!holes_.empty()) holes_.resize_rows(rows_);
}

std::optional<std::vector<std::size_t>> hexagon_indents(std::span<const std::size_t> widths) {
  const std::size_t widest = std::max_element(widths.begin(), widths.end()) - widths.begin();
  if (widest == 0 || widest + 1 == widths.size()) return std::nullopt;
  std::vector<std::size_t> indents(widths.size());
  for (std::size_t row = 0; row < widths.size(); ++row) {
    if (widths[row] + std::max(row, widest) - std::min(row, widest) != widths[widest]) return std::nullopt;
    if (row < widest) indents[row] = widest - row;
  }
  return indents;
}

Grid with_states(const Grid& grid, int states) {
  Grid copy(grid.rows(), grid.columns(), states);
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    for (std::size_t column = 0; column < grid.columns(); ++column) {
      const int state = grid.at(row, column);
      if (state >= states) throw Refusal(say::state_too_high, state, column + 1, states);
      copy.set(row, column, state);
    }
  }
  return copy;
}

namespace {

// The product moves eight bits at once, and no two of its terms meet.
std::uint8_t bits_of_eight_bytes(const std::uint8_t* cells) {
  Grid::Word eight = 0;
  std::memcpy(&eight, cells, 8);
  return static_cast<std::uint8_t>(eight * 0x0102040810204080 >> 56);
}

constexpr auto bytes_of_bits = [] {
  std::array<std::array<std::int8_t, 8>, 256> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (std::size_t bit = 0; bit < 8; ++bit) table[bits][bit] = static_cast<std::int8_t>(bits >> bit & 1);
  }
  return table;
}();

}  // namespace

template <class Number>
Grid grid_of(const Number* cells, std::size_t rows, std::size_t columns) {
  Number highest = 1;
  for (std::size_t cell = 0; cell < rows * columns; ++cell) highest = std::max(highest, cells[cell]);
  Grid grid(rows, columns, highest + 1);
  for (std::size_t row = 0; row < rows; ++row, cells += columns) {
    std::size_t column = 0;
    if constexpr (sizeof(Number) == 1) {
      auto* const bits = reinterpret_cast<std::uint8_t*>(grid.words(row).data());
      const std::size_t bytes = highest == 1 ? columns / 8 : 0;
      for (std::size_t byte = 0; byte < bytes; ++byte) bits[byte] = bits_of_eight_bytes(cells + 8 * byte);
      column = 8 * bytes;
    }
    for (; column < columns; ++column) grid.set(row, column, cells[column]);
  }
  return grid;
}

template <class Number>
void write_presses(const Grid& presses, Direction direction, Number* cells) {
  const std::size_t columns = presses.columns();
  for (std::size_t row = 0; row < presses.rows(); ++row, cells += columns) {
    std::size_t column = 0;
    if constexpr (sizeof(Number) == 1) {
      const auto* const bits = reinterpret_cast<const std::uint8_t*>(presses.words(row).data());
      const std::size_t bytes = presses.states() == 2 ? columns / 8 : 0;
      for (std::size_t byte = 0; byte < bytes; ++byte)
        std::memcpy(cells + 8 * byte, bytes_of_bits[bits[byte]].data(), 8);
      column = 8 * bytes;
    }
    for (; column < columns; ++column) {
      cells[column] = static_cast<Number>(signed_presses(direction, presses.states(), presses.at(row, column)));
    }
  }
}

template Grid grid_of(const std::uint8_t*, std::size_t, std::size_t);
template Grid grid_of(const std::int32_t*, std::size_t, std::size_t);
template void write_presses(const Grid&, Direction, std::int8_t*);
template void write_presses(const Grid&, Direction, std::int64_t*);

}  // namespace lightsout::io
