#include "lightsout/grid.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>

#include "algebra/rows.hpp"
#include "runtime/memory.hpp"

namespace lightsout {

void* detail::allocate_zeroed(std::size_t bytes) {
  void* memory = std::calloc(std::max<std::size_t>(bytes, 1), 1);
  if (memory == nullptr) throw std::bad_alloc();
  prefer_large_pages(memory, bytes);
  return memory;
}

namespace {

std::size_t total_words(std::size_t rows, std::size_t row_words) {
  if (row_words != 0 && rows > std::numeric_limits<std::size_t>::max() / 16 / row_words) throw std::bad_alloc();
  return rows * row_words;
}

}  // namespace

Grid::Grid(std::size_t rows, std::size_t columns, int states)
    : rows_(rows),
      columns_(columns),
      row_words_(states > most_byte_states ? (columns + 1) / 2 : words_for(columns, states)),
      step_(row_words_),
      states_(states),
      words_(total_words(rows, row_words_)) {}

Grid Grid::filled(std::size_t rows, std::size_t columns, int states, int state) {
  Grid grid(1, columns, states);
  if (states > most_byte_states) {
    for (std::size_t column = 0; column < columns; ++column) grid.set(0, column, state);
  } else if (states != 2) {
    std::fill_n(bytes_of(grid.words(0)), columns, static_cast<std::uint8_t>(state));
  } else if (state != 0 && columns != 0) {
    std::fill(grid.words_.begin(), grid.words_.end(), ~Word{0});
    grid.words_.back() = last_word_mask(columns);
  }
  grid.rows_ = rows;
  grid.step_ = 0;
  return grid;
}

void Grid::unshare_rows() {
  Grid whole(rows_, columns_, states_);
  for (std::size_t row = 0; row < rows_; ++row) {
    std::copy(words_.begin(), words_.end(), whole.words_.data() + row * row_words_);
  }
  *this = std::move(whole);
}

void Grid::resize_rows(std::size_t rows) {
  if (step_ != row_words_) unshare_rows();
  words_.resize(total_words(rows, row_words_), 0);
  rows_ = rows;
}

std::uint64_t Grid::sum() const {
  if (states_ > most_byte_states) {
    std::uint64_t total = 0;
    for (std::size_t cell = 0; cell < rows_ * columns_; ++cell) total += at(cell / columns_, cell % columns_);
    return total;
  }
  return row_sum({words_.data(), words_.size()}, states_) * (step_ == row_words_ ? 1 : rows_);
}

bool Grid::operator==(const Grid& other) const {
  if (rows_ != other.rows_ || columns_ != other.columns_ || states_ != other.states_) return false;
  for (std::size_t row = 0; row < rows_; ++row) {
    if (!std::equal(words(row).begin(), words(row).end(), other.words(row).begin())) return false;
  }
  return true;
}

}  // namespace lightsout
