#include "peers.hpp"

#include <cryptominisat5/cryptominisat.h>
#include <m4ri/m4ri.h>

#include <array>
#include <memory>
#include <vector>

namespace peers {
namespace {

using lightsout::Grid;
using Matrix = std::unique_ptr<mzd_t, void (*)(mzd_t*)>;
using CMSat::Lit;

constexpr std::array<std::pair<int, int>, 5> plus{{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

Matrix make_matrix(std::size_t rows, std::size_t columns) {
  return {mzd_init(static_cast<int>(rows), static_cast<int>(columns)), mzd_free};
}

// A totalizer: output k is forced true once more than k of the inputs are.
std::vector<Lit> count_inputs(CMSat::SATSolver& solver, unsigned first, unsigned end) {
  if (end - first == 1) return {Lit(first, false)};
  const std::vector<Lit> left = count_inputs(solver, first, (first + end) / 2);
  const std::vector<Lit> right = count_inputs(solver, (first + end) / 2, end);
  std::vector<Lit> outputs;
  for (unsigned i = first; i < end; ++i) {
    outputs.emplace_back(solver.nVars(), false);
    solver.new_var();
  }
  for (std::size_t a = 0; a <= left.size(); ++a) {
    for (std::size_t b = a == 0 ? 1 : 0; b <= right.size(); ++b) {
      std::vector<Lit> clause{outputs[a + b - 1]};
      if (a > 0) clause.push_back(~left[a - 1]);
      if (b > 0) clause.push_back(~right[b - 1]);
      solver.add_clause(clause);
    }
  }
  return outputs;
}

// Fills rows 1 and on from row 0. The row past the board's last is what stays lit.
void chase(const Grid& board, Grid& presses) {
  const std::size_t words = board.words(0).size();
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const auto here = presses.words(row);
    const auto next = presses.words(row + 1);
    const auto above = presses.words(row == 0 ? 0 : row - 1);
    const auto lights = board.words(row);
    for (std::size_t i = 0; i < words; ++i) {
      next[i] = lights[i] ^ (row > 0 ? above[i] : 0) ^ here[i] ^ here[i] << 1 ^ here[i] >> 1 ^
                (i > 0 ? here[i - 1] >> 63 : 0) ^ (i + 1 < words ? here[i + 1] << 63 : 0);
    }
    next[words - 1] &= ~std::uint64_t{0} >> ((0 - board.columns()) % 64);
  }
}

}  // namespace

Answer textbook(const Grid& board) {
  using Cells = std::array<std::array<int, 18>, 18>;  // with a margin
  const int rows = static_cast<int>(board.rows());
  const int columns = static_cast<int>(board.columns());
  Cells start{};
  for (int cell = 0; cell < rows * columns; ++cell)
    start[cell / columns + 1][cell % columns + 1] = board.at(cell / columns, cell % columns);
  const auto attempt = [&](int top, const auto& on_press) {
    Cells lights = start;
    int count = 0;
    for (int row = 1; row <= rows; ++row) {
      for (int column = 1; column <= columns; ++column) {
        if ((row == 1 ? top >> (column - 1) & 1 : lights[row - 1][column]) == 0) continue;
        for (const auto& [down, right] : plus) lights[row + down][column + right] ^= 1;
        on_press(row - 1, column - 1);
        ++count;
      }
    }
    for (int column = 1; column <= columns; ++column) count += 1000 * lights[rows][column];
    return count;
  };
  std::pair<int, int> best(INT32_MAX, 0);
  Answer answer{.presses = Grid(rows, columns)};
  answer.seconds = seconds([&] {
    for (int top = 0; top < 1 << columns; ++top) best = std::min(best, {attempt(top, [](int, int) {}), top});
  });
  attempt(best.second, [&](int row, int column) { answer.presses.set(row, column, 1); });
  return answer;
}

Answer cryptominisat(const Grid& board, double time_limit) {
  const int rows = static_cast<int>(board.rows());
  const int columns = static_cast<int>(board.columns());
  CMSat::SATSolver solver;
  solver.new_vars(rows * columns);
  for (int cell = 0; cell < rows * columns; ++cell) {
    std::vector<unsigned> buttons;
    for (const auto& [down, right] : plus) {
      const int row = cell / columns + down;
      const int column = cell % columns + right;
      if (row >= 0 && row < rows && column >= 0 && column < columns) buttons.push_back(row * columns + column);
    }
    solver.add_xor_clause(buttons, board.at(cell / columns, cell % columns) != 0);
  }
  const std::vector<Lit> more_than = count_inputs(solver, 0, rows * columns);
  Answer answer{.presses = Grid(rows, columns)};
  CMSat::lbool status = CMSat::l_True;
  while (status == CMSat::l_True) {
    solver.set_max_time(std::max(time_limit - answer.seconds, 0.01));
    answer.seconds += seconds([&] { status = solver.solve(); });
    if (status != CMSat::l_True) break;
    for (int cell = 0; cell < rows * columns; ++cell)
      answer.presses.set(cell / columns, cell % columns, solver.get_model()[cell] == CMSat::l_True ? 1 : 0);
    if (answer.presses.sum() == 0) return answer;
    solver.add_clause({~more_than[answer.presses.sum() - 1]});
  }
  answer.finished = status == CMSat::l_False;
  return answer;
}

Answer chase_and_m4ri(const Grid& board) {
  const std::size_t side = board.rows();
  // Row j is what a press at j in the top row leaves lit, and by symmetry so is column j. The first row is chased; the
  // rest follow from it, as the matrix commutes with "left neighbour xor right neighbour".
  Grid first(side + 1, side);
  first.set(0, 0, 1);
  chase(Grid::filled(side, side, 2, 0), first);
  std::vector<std::vector<std::uint8_t>> recent(3, std::vector<std::uint8_t>(side + 2));
  const Matrix matrix = make_matrix(side, side);
  for (std::size_t j = 0; j < side; ++j) {
    for (std::size_t k = 1; k <= side; ++k) {
      const auto& previous = recent[(j + 2) % 3];
      recent[j % 3][k] = j == 0 ? first.at(side, k - 1) : previous[k - 1] ^ previous[k + 1] ^ recent[(j + 1) % 3][k];
      mzd_write_bit(matrix.get(), static_cast<int>(j), static_cast<int>(k - 1), recent[j % 3][k]);
    }
  }
  Answer answer;
  answer.seconds = seconds([&] {
    answer.presses = Grid(side + 1, side);
    chase(board, answer.presses);
    const Matrix residue = make_matrix(side, 1);
    for (std::size_t j = 0; j < side; ++j)
      mzd_write_bit(residue.get(), static_cast<int>(j), 0, answer.presses.at(side, j));
    mzd_solve_left(matrix.get(), residue.get(), 0, 0);
    for (std::size_t j = 0; j < side; ++j)
      answer.presses.set(0, j, mzd_read_bit(residue.get(), static_cast<int>(j), 0));
    chase(board, answer.presses);
  });
  answer.presses.resize_rows(side);
  return answer;
}

Answer torus_m4ri(const Grid& board) {
  const int side = static_cast<int>(board.rows());
  const Matrix matrix = make_matrix(side * side, side * side);
  const Matrix cells = make_matrix(side * side, 1);
  for (int cell = 0; cell < side * side; ++cell) {
    for (const auto& [down, right] : plus) {
      mzd_write_bit(matrix.get(), cell, (cell / side + down + side) % side * side + (cell + right + side) % side, 1);
    }
    mzd_write_bit(cells.get(), cell, 0, board.at(cell / side, cell % side));
  }
  Answer answer{.seconds = seconds([&] { mzd_solve_left(matrix.get(), cells.get(), 0, 0); }),
                .presses = Grid(side, side)};
  for (int cell = 0; cell < side * side; ++cell)
    answer.presses.set(cell / side, cell % side, mzd_read_bit(cells.get(), cell, 0));
  return answer;
}

}  // namespace peers
