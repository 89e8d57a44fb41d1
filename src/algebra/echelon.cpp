#include "algebra/echelon.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

// LinearSystem and spanning_rows(), of echelon.hpp.
//
// A row takes no part in elimination before its first column that is not zero. Where rows start far apart, as those of
// the holes down a large board do, only a window of them is at work at a time, and those that are done are left alone.

// Wide enough that copying the window costs little beside eliminating in it.
constexpr std::size_t band_columns = 256;

std::size_t leading_zero_words(ConstRow row) {
  return std::find_if(row.begin(), row.end(), [](Word word) { return word != 0; }) - row.begin();
}

Grid rows_between(const Grid& matrix, std::size_t first, std::size_t end, std::size_t blank_rows) {
  Grid part(end - first + blank_rows, matrix.columns(), matrix.states());
  for (std::size_t row = first; row < end; ++row) copy_row(part.words(row - first), matrix.words(row));
  return part;
}

// Rows by the column of their pivot, which is a divisor of K. A column without one counts as having the pivot K.
class Triangle {
 public:
  Triangle(std::size_t columns, int states) : rows_(columns, columns, states), open_(columns) {}

  /// Whether the rows so far span everything.
  bool is_full() const { return open_ == 0; }

  /// Whether the vector adds to the span. It is used up.
  bool add(Grid& vector, Pace& pace) {
    const int states = rows_.states();
    bool added = false;
    for (std::size_t column = 0; column < rows_.columns(); ++column) {
      const int value = vector.at(0, column);
      if (value == 0) continue;
      pace.spend(8 + vector.words(0).size());
      const int pivot = rows_.at(column, column);
      if (pivot != 0 && value % pivot == 0) {
        add_row(vector.words(0), rows_.words(column), states - value / pivot, states);
      } else {
        lower_pivot(vector, column, pace);
        added = true;
      }
    }
    return added;
  }

 private:
  // Leaves the vector zero in that column.
  void lower_pivot(Grid& vector, std::size_t column, Pace& pace) {
    const int states = rows_.states();
    const Row row = rows_.words(column);
    while (vector.at(0, column) != 0) {  // Euclid's algorithm
      add_row(row, vector.words(0), negated(rows_.at(column, column) / vector.at(0, column), states), states);
      std::swap_ranges(row.begin(), row.end(), vector.words(0).begin());
    }
    const int divisor = make_pivot(rows_, column, column);
    if (divisor == 1) {
      --open_;
      return;
    }
    Grid multiple(1, rows_.columns(), states);  // the one that is zero in this column
    add_row(multiple.words(0), row, states / divisor, states);
    add(multiple, pace);
  }

  Grid rows_;
  std::size_t open_;  // columns whose pivot is not 1
};

}  // namespace

std::vector<std::uint32_t> spanning_rows(const Grid& matrix, Watch& watch) {
  Pace pace(watch);
  Triangle span(matrix.columns(), matrix.states());
  Grid vector(1, matrix.columns(), matrix.states());
  std::vector<std::uint32_t> spanning;
  for (std::uint32_t row = 0; row < matrix.rows() && !span.is_full(); ++row) {
    copy_row(vector.words(0), matrix.words(row));
    if (span.add(vector, pace)) spanning.push_back(row);
    pace.spend(2 * matrix.columns());
  }
  return spanning;
}

std::size_t most_spanning_rows(std::size_t columns, int states) {
  std::size_t factors = 0;
  for (int prime = 2; states > 1; ++prime) {
    for (; states % prime == 0; states /= prime) ++factors;
  }
  return factors * columns;
}

double LinearSystem::bytes(std::uint64_t rows, std::uint64_t columns, int states) {
  const double growth = is_prime(states) ? 1 : 3;  // added rows move the matrix to a block of twice the size
  return (1 + growth) * grid_bytes(rows, rows + columns, states);
}

LinearSystem::LinearSystem(const Grid& rows, Watch& watch) : rows_(rows.rows()), columns_(rows.columns()) {
  const int states = rows.states();
  const std::size_t right = words_for(columns_, states) * cells_per_word(states);
  std::vector<std::pair<std::size_t, std::size_t>> waiting;  // the column that each row starts at, and the row
  for (std::size_t row = 0; row < rows_; ++row) {
    waiting.emplace_back(leading_zero_words(rows.words(row)) * cells_per_word(states), row);
  }
  std::sort(waiting.begin(), waiting.end());

  Pace pace(watch);
  Grid window(0, right + rows_, states);
  std::size_t done = 0;  // the window's rows that have gone to a band
  for (std::size_t first = 0, admitted = 0;; first += band_columns) {
    const auto starts_here = [&](const auto& row) { return row.first < first + band_columns; };
    std::size_t end = std::partition_point(waiting.begin(), waiting.end(), starts_here) - waiting.begin();
    const std::size_t staying = window.rows() - done;
    // A window of half the rows saves little, and its copies would take too much memory.
    const bool last = first + band_columns >= right || 2 * (staying + end - admitted) > rows_;
    if (last) end = rows_;
    window = rows_between(window, done, window.rows(), end - admitted);
    for (std::size_t at = staying; admitted < end; ++at, ++admitted) {
      copy_row(window.words(at), rows.words(waiting[admitted].second));
      window.set(at, right + waiting[admitted].second, states - 1);
      pace.spend(4 * window.words(at).size());
    }
    std::vector<Pivot> pivots = eliminate_columns(window, first, last ? window.columns() : first + band_columns, watch);
    done = pivots.size();
    bands_.push_back({last ? Grid() : rows_between(window, 0, done, 0), std::move(pivots)});
    if (last) break;
  }

  auto& [reduced, pivots] = bands_.back();
  reduced = std::move(window);
  std::size_t rank = 0;
  while (rank < pivots.size() && pivots[rank].column < right) ++rank;
  kernel_ = Grid(pivots.size() - rank, rows_, states);
  for (std::size_t row = rank; row < pivots.size(); ++row) {
    cut_cells(kernel_.words(row - rank), reduced.words(row), right, rows_, states);
    kernel_orders_.push_back(states / pivots[row].value);
  }
}

LinearSystem::Division LinearSystem::divide(const Grid& target) const {
  const int states = kernel_.states();
  Grid vector(1, bands_.back().rows.columns(), states);
  copy_row(vector.words(0), target.words(0));
  for (const Band& band : bands_) reduce_by(vector, band.rows, band.pivots);
  Division division{Grid(1, rows_, states), Grid(1, columns_, states)};
  cut_cells(division.coefficients.words(0), vector.words(0), vector.columns() - rows_, rows_, states);
  cut_cells(division.remainder.words(0), vector.words(0), 0, columns_, states);
  return division;
}

namespace {

void swap_rows(Grid& matrix, std::size_t a, std::size_t b) {
  if (a != b) std::swap_ranges(matrix.words(a).begin(), matrix.words(a).end(), matrix.words(b).begin());
}

// The columns to eliminate: positions `first` to `end` of an order, or of the columns as they stand. In the latter case
// `first` starts a word, and all rows are zero before it.
struct ColumnRange {
  std::span<const std::uint32_t> order;
  std::size_t first;
  std::size_t end;
};

// The method of the Four Russians: find up to eight pivots, tabulate every sum of their rows, and clear those columns
// from each other row with one addition.
class BinaryElimination {
 public:
  BinaryElimination(Grid& matrix, Watch& watch, std::span<const std::uint32_t> order)
      : matrix_(matrix), pace_(watch), order_(order) {}

  std::vector<Pivot> run(std::size_t first, std::size_t end) {
    const std::size_t block_size = std::clamp<std::size_t>(std::bit_width(matrix_.rows()), 3, 10) - 2;
    for (std::size_t at = first; at < end && pivots_.size() < matrix_.rows(); ++at) {
      if (order_.empty() && !may_hold_pivot(at)) continue;
      try_pivot(order_.empty() ? at : order_[at]);
      if (pivots_.size() - block_ == block_size) clear_block();
    }
    clear_block();
    return std::move(pivots_);
  }

 private:
  bool may_hold_pivot(std::size_t column) {
    if (column % 64 == 0) {
      live_ = 0;
      for (std::size_t row = block_; row < matrix_.rows(); ++row) live_ |= matrix_.words(row)[column / 64];
      pace_.spend(4 * (matrix_.rows() - block_));
    }
    return (live_ >> (column % 64) & 1) != 0;
  }

  // A row's bits in the block's pivot columns: which of the block's rows clear them.
  unsigned block_index(std::size_t row) const {
    unsigned index = 0;
    for (std::size_t i = block_; i < pivots_.size(); ++i) index |= matrix_.at(row, pivots_[i].column) << (i - block_);
    return index;
  }

  std::size_t first_word() const { return order_.empty() && block_ < pivots_.size() ? pivots_[block_].column / 64 : 0; }

  void add(std::size_t row, std::size_t other) {
    add_row(matrix_.words(row).subspan(first_word()), matrix_.words(other).subspan(first_word()), 1, 2);
    pace_.spend(matrix_.words(row).size());
  }

  void add_block_rows(std::size_t row, unsigned index) {
    for (; index != 0; index &= index - 1) add(row, block_ + std::countr_zero(index));
  }

  void try_pivot(std::size_t column) {
    const std::size_t rank = pivots_.size();
    unsigned block_bits = 0;
    for (std::size_t i = block_; i < rank; ++i) block_bits |= matrix_.at(i, column) << (i - block_);
    for (std::size_t row = rank; row < matrix_.rows(); ++row) {
      pace_.spend(16);
      const int cleared = block_bits == 0 ? 0 : __builtin_parity(block_index(row) & block_bits);
      if (matrix_.at(row, column) == cleared) continue;
      add_block_rows(row, block_index(row));
      swap_rows(matrix_, row, rank);
      for (; block_bits != 0; block_bits &= block_bits - 1) add(block_ + std::countr_zero(block_bits), rank);
      pivots_.push_back({column, 1});
      return;
    }
  }

  void clear_block() {
    const std::size_t size = pivots_.size() - block_;
    if (size == 0) return;
    indexes_.clear();
    std::size_t saved = 0;
    for (std::size_t row = 0; row < matrix_.rows(); ++row) {
      const unsigned index = row >= block_ && row < pivots_.size() ? 0 : block_index(row);
      if (index == 0) continue;
      indexes_.emplace_back(row, index);
      saved += std::popcount(index) - 1;
    }
    pace_.spend(16 * matrix_.rows());
    if (saved > std::size_t{1} << size) {
      clear_by_table(size);
    } else {
      for (const auto& [row, index] : indexes_) add_block_rows(row, index);
    }
    block_ = pivots_.size();
  }

  void clear_by_table(std::size_t size) {
    constexpr std::size_t strip = 128;  // words; keeps the table in the second-level cache
    const std::size_t words = matrix_.words(0).size();
    const auto xor_rows = kernels().xor_rows;
    for (std::size_t first = first_word(); first < words; first += strip) {
      const std::size_t width = std::min(strip, words - first);
      table_.resize(width << size);
      std::fill_n(table_.begin(), width, 0);
      for (std::size_t index = 1; index < std::size_t{1} << size; ++index) {
        xor_rows(&table_[index * width], &table_[(index & (index - 1)) * width],
                 &matrix_.words(block_ + std::countr_zero(index))[first], width);
      }
      for (const auto& [row, index] : indexes_) {
        Word* cells = &matrix_.words(row)[first];
        xor_rows(cells, cells, &table_[index * width], width);
      }
      pace_.spend(indexes_.size() * width);
    }
  }

  Grid& matrix_;
  Pace pace_;
  std::span<const std::uint32_t> order_;
  std::vector<Pivot> pivots_;
  std::size_t block_ = 0;  // the first pivot that other rows have not been cleared by
  Word live_ = 0;
  std::vector<std::pair<std::size_t, unsigned>> indexes_;
  std::vector<Word> table_;
};

std::vector<Pivot> howell(Grid& matrix, Watch& watch, const ColumnRange& range) {
  const int states = matrix.states();
  const std::span<const std::uint32_t> order = range.order;
  Pace pace(watch);
  std::vector<Pivot> pivots;
  for (std::size_t at = range.first; at < range.end && pivots.size() < matrix.rows(); ++at) {
    const std::size_t column = order.empty() ? at : order[at];
    const std::size_t first = order.empty() ? column / 8 : 0;
    const std::size_t rank = pivots.size();
    int pivot = 0;
    const auto reduce = [&](std::size_t row) {
      const int quotient = matrix.at(row, column) / pivot;
      if (quotient == 0) return;
      add_row(matrix.words(row).subspan(first), matrix.words(rank).subspan(first), states - quotient, states);
      pace.spend(matrix.words(row).size());
    };
    pace.spend(4 * matrix.rows());
    for (std::size_t row = rank; row < matrix.rows(); ++row) {
      // Euclid's algorithm on the two rows: a remainder becomes the new, smaller pivot.
      while (matrix.at(row, column) != 0) {
        if (pivot != 0) reduce(row);
        if (matrix.at(row, column) == 0) break;
        swap_rows(matrix, row, rank);
        pivot = make_pivot(matrix, rank, column);
        if (row == rank) break;
      }
    }
    if (pivot == 0) continue;
    for (std::size_t row = 0; row < rank; ++row) reduce(row);
    pivots.push_back({column, pivot});
    if (pivot == 1) continue;
    // The multiple of this row that is zero in its pivot column belongs among the later rows.
    std::size_t spare = matrix.rows() - 1;
    if (spare == rank || !is_zero(matrix.words(spare))) matrix.resize_rows(++spare + 1);
    add_row(matrix.words(spare), matrix.words(rank), states / pivot, states);
  }
  return pivots;
}

// The rows with pivots come first, and the others stay, zero in those columns.
std::vector<Pivot> eliminate_range(Grid& matrix, Watch& watch, const ColumnRange& range) {
  if (matrix.states() != 2) return howell(matrix, watch, range);
  return BinaryElimination(matrix, watch, range.order).run(range.first, range.end);
}

}  // namespace

std::vector<Pivot> echelon(Grid& matrix, Watch& watch, std::span<const std::uint32_t> order) {
  auto pivots = eliminate_range(matrix, watch, {order, 0, order.empty() ? matrix.columns() : order.size()});
  matrix.resize_rows(pivots.size());
  return pivots;
}

std::vector<Pivot> eliminate_columns(Grid& matrix, std::size_t first, std::size_t end, Watch& watch) {
  expect(first % cells_per_word(matrix.states()) == 0 && end <= matrix.columns(), "columns that start a word");
  return eliminate_range(matrix, watch, {{}, first, end});
}

int make_pivot(Grid& matrix, std::size_t row, std::size_t column) {
  const int states = matrix.states();
  const int value = matrix.at(row, column);
  const int divisor = std::gcd(value, states);
  int unit = 1;
  while (unit * value % states != divisor || std::gcd(unit, states) != 1) ++unit;
  add_row(matrix.words(row), matrix.words(row), unit - 1, states);
  return divisor;
}

void reduce_by(Grid& vector, const Grid& matrix, std::span<const Pivot> pivots) {
  const int states = matrix.states();
  for (std::size_t row = 0; row < pivots.size(); ++row) {
    const int value = vector.at(0, pivots[row].column);
    if (value >= pivots[row].value)
      add_row(vector.words(0), matrix.words(row), states - value / pivots[row].value, states);
  }
}

}  // namespace lightsout
