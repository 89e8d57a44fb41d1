#include "reduce/classic.hpp"

#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "algebra/echelon.hpp"
#include "algebra/polynomial.hpp"
#include "messages/running.hpp"
#include "reduce/reduction.hpp"
#include "runtime/lazy.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

// The polynomial half of classic.hpp: from a residue to a top row.

class TopRows {
 public:
  TopRows(std::size_t rows, std::size_t columns, Watch& watch);

  std::size_t nullity() const { return divisor_.degree(); }
  /// A top row that clears the residue, if there is one; up to nullity 64, the lexicographically smallest.
  std::optional<Grid> solve(const Grid& residue, Watch& watch) const;
  /// The top rows of these quiet patterns, which ascend. Up to nullity 64 they are in reduced echelon form.
  Grid quiet(std::span<const std::size_t> patterns) const;
  /// The top row of a quiet pattern that shares an odd number of cells with a residue that has no solution.
  Grid quiet_with_odd_overlap(const Grid& residue) const;

 private:
  std::size_t columns_;
  Polynomial modulus_;   // F(n)
  Polynomial effect_;    // A modulo F(n)
  Polynomial divisor_;   // g
  Polynomial cofactor_;  // times F(n), it is g modulo A
  Polynomial quiet_;     // F(n) / g
  Grid first_quiet_;     // the same, as a row
  Grid reduced_quiet_;
  std::vector<Pivot> pivots_;
};

// Multiplies by y. One step of chasing gives y + 1, and starting from the row itself takes the 1 away.
void times_y(Grid& row) {
  const Grid before = row;
  const Word* cells = before.words(0).data();
  kernels().chase(row.words(0).data(), cells, cells, cells, row.columns());
}

TopRows::TopRows(std::size_t rows, std::size_t columns, Watch& watch)
    : columns_(columns), modulus_(fibonacci(columns, false)), effect_(fibonacci(rows, true)) {
  Pace pace(watch);
  effect_.divide(modulus_, pace);
  divisor_ = gcd(modulus_, effect_, pace, &cofactor_);
  if (nullity() == 0) return;
  quiet_ = Polynomial(modulus_).divide(divisor_, pace);
  first_quiet_ = to_fibonacci_basis(quiet_, columns);
  if (nullity() > 64) return;
  std::vector<std::size_t> all(nullity());
  std::iota(all.begin(), all.end(), 0);
  Grid tops = quiet(all);
  pivots_ = echelon(tops, watch);
  reduced_quiet_ = std::move(tops);
}

std::optional<Grid> TopRows::solve(const Grid& residue, Watch& watch) const {
  if (is_zero(residue.words(0))) return Grid(1, columns_);
  if (effect_.is_zero()) return std::nullopt;
  // A u + F v = r. Finding v modulo A first keeps one operand of every step as short as the board's shorter side.
  Pace pace(watch);
  const Polynomial wanted = from_fibonacci_basis(residue.words(0), columns_);
  Polynomial rest = wanted;
  rest.divide(effect_, pace);
  const Polynomial multiple = rest.divide(divisor_, pace);
  if (!rest.is_zero()) return std::nullopt;
  Polynomial v = multiply(multiple, cofactor_, pace);
  v.divide(effect_, pace);
  Polynomial product = multiply(v, modulus_, pace);
  product.add(wanted);
  Polynomial u = product.divide(effect_, pace);
  if (nullity() != 0) u.divide(quiet_, pace);  // leaves the row's end dark, which suits a board of few presses
  Grid top = to_fibonacci_basis(u, columns_);
  reduce_by(top, reduced_quiet_, pivots_);
  return top;
}

Grid TopRows::quiet(std::span<const std::size_t> patterns) const {
  Grid tops(patterns.size(), columns_);
  Grid top = first_quiet_;
  for (std::size_t i = 0, power = 0; i < patterns.size(); ++i) {
    for (; pivots_.empty() && power < patterns[i]; ++power) times_y(top);
    copy_row(tops.words(i), pivots_.empty() ? top.words(0) : reduced_quiet_.words(patterns[i]));
  }
  return tops;
}

Grid TopRows::quiet_with_odd_overlap(const Grid& residue) const {
  Grid top = first_quiet_;
  for (std::size_t power = 1; power < nullity() && dot(top.words(0), residue.words(0), 2) == 0; ++power) times_y(top);
  return top;
}

// Chases several top rows at once: the last on the board, and the others, which are quiet patterns, in the dark.
// visit(rows, r) sees row r of each. Returns the rows after the first `rows`.
template <class Visit>
Grid chase(Grid current, const Grid& board, const Grid& goal, std::size_t rows, Watch& watch, const Visit& visit) {
  const Grid dark(1, board.columns());
  Grid above(current.rows(), current.columns());
  Pace pace(watch);
  for (std::size_t row = 0; row < rows; ++row) {
    visit(std::as_const(current), row);
    for (std::size_t i = 0; i < current.rows(); ++i) {
      const bool last = i + 1 == current.rows();
      kernels().chase(above.words(i).data(), current.words(i).data(), (last ? board.words(row) : dark.words(0)).data(),
                      (last ? goal.words(row) : dark.words(0)).data(), board.columns());
    }
    std::swap(above, current);
    pace.spend(2 * current.rows() * (dark.words(0).size() + 8));
  }
  return current;
}

std::vector<std::size_t> first_patterns(std::size_t count) {
  std::vector<std::size_t> patterns(count);
  std::iota(patterns.begin(), patterns.end(), 0);
  return patterns;
}

// A streamed space counts presses. With costs, the same space is searched only by holding it.
class PricedSpace final : public SolutionSpace {
 public:
  PricedSpace(const Rules& rules, SolutionSpace& plain) : rules_(rules), plain_(plain) {}

  int states() const override { return 2; }
  std::uint64_t buttons() const override { return plain_.buttons(); }
  std::size_t dimension() const override { return plain_.dimension(); }
  Coset hold(std::size_t patterns, Watch& watch) const override {
    Coset coset = plain_.hold(patterns, watch);
    coset.objective = objective_of(rules_, coset.buttons);
    return coset;
  }
  void move_to(const Grid& solution) override { plain_.move_to(solution); }

 private:
  const Rules& rules_;
  SolutionSpace& plain_;
};

class ClassicSolutions final : public Solutions, public StreamedSpace {
 public:
  ClassicSolutions(const Rules& rules, const TopRows& tops, const Layout& layout, const Grid& board, const Grid& goal,
                   Grid top, std::uint64_t changes)
      : rules_(rules),
        tops_(tops),
        layout_(layout),
        board_(board),
        goal_(goal),
        top_(std::move(top)),
        changes_(changes) {}

  std::vector<SolutionSpace*> parts() override {
    if (rules_.costs.empty()) return {this};
    return {&priced_};
  }
  std::uint64_t lower_bound() const override {
    const std::uint64_t most = std::min<std::size_t>(board_.rows(), 3) + std::min<std::size_t>(board_.columns(), 3) - 1;
    const std::uint64_t cheapest =
        rules_.costs.empty() ? 1 : *std::min_element(rules_.costs.begin(), rules_.costs.end());
    return (changes_ + most - 1) / most * cheapest;
  }
  void write(const RowSink& sink, Watch& watch) const override {
    stream(
        {}, [&](const Grid& run) { sink(run.words(0)); }, watch);
  }

  std::uint64_t buttons() const override { return std::uint64_t{board_.rows()} * board_.columns(); }
  std::size_t dimension() const override { return tops_.nullity(); }
  std::size_t run_length() const override { return board_.columns(); }

  void stream(std::span<const std::size_t> patterns, const Visitor& visit, Watch& watch) const override {
    chase(tops_with_solution(patterns), board_, goal_, board_.rows(), watch,
          [&](const Grid& run, std::size_t /*row*/) { visit(run); });
  }

  Coset hold(std::size_t patterns, Watch& watch) const override { return hold_rows(patterns, board_.rows(), watch); }
  Coset hold_start(std::size_t runs, Watch& watch) const override { return hold_rows(dimension(), runs, watch); }

  void move_to(const Grid& solution) override { cut_cells(top_.words(0), solution.words(0), 0, top_.columns(), 2); }

  void add(std::span<const std::size_t> patterns) override {
    const Grid tops = tops_.quiet(patterns);
    for (std::size_t i = 0; i < tops.rows(); ++i) add_row(top_.words(0), tops.words(i), 1, 2);
  }

 private:
  Grid tops_with_solution(std::span<const std::size_t> patterns) const {
    Grid tops = tops_.quiet(patterns);
    tops.resize_rows(patterns.size() + 1);
    copy_row(tops.words(patterns.size()), top_.words(0));
    return tops;
  }

  Coset hold_rows(std::size_t patterns, std::size_t rows, Watch& watch) const {
    const std::size_t columns = board_.columns();
    Coset coset{Grid(patterns, rows * columns), Grid(1, rows * columns), {}, &layout_};
    coset.buttons.reserve(rows * columns);
    Pace pace(watch);
    const auto paste = [&](const Grid& run, std::size_t row) {
      for (std::size_t i = 0; i <= patterns; ++i) {
        paste_cells(i < patterns ? coset.patterns.words(i) : coset.solution.words(0), row * columns, run.words(i),
                    columns, 2);
        // The first write to a pattern may wait for the system to clear a large page.
        pace.spend(row == 0 ? rows * columns / 8 : columns / 4 + 200);
      }
      for (std::size_t column = 0; column < columns; ++column) coset.buttons.push_back(row * columns + column);
    };
    chase(tops_with_solution(first_patterns(patterns)), board_, goal_, rows, watch, paste);
    return coset;
  }

  const Rules& rules_;
  const TopRows& tops_;
  const Layout& layout_;
  const Grid& board_;
  const Grid& goal_;
  Grid top_;
  std::uint64_t changes_;
  PricedSpace priced_{rules_, *this};
};

class ClassicReduction final : public Reduction, public LastRows {
 public:
  ClassicReduction(const Rules& rules, Watch& watch)
      : rules_(rules),
        dark_(Grid::filled(rules.rows, rules.columns, 2, 0)),
        layout_(grid_layout(rules.rows, rules.columns)),
        orders_(classic_nullity(rules.rows, rules.columns, watch), 2) {}

  // Besides the quiet patterns' top rows, TopRows holds about eight polynomials and rows.
  double bytes() const override {
    const std::size_t rows = 8 + (orders_.size() <= 64 ? orders_.size() : 0);
    return static_cast<double>(sizeof *this + sizeof(int) * orders_.size()) + grid_bytes(rows, rules_.columns, 2);
  }
  const std::vector<int>& quiet_orders() const override { return orders_; }

  Grid quiet_patterns(Watch& watch) const override {
    if (orders_.empty()) return {0, dark_.rows() * dark_.columns()};
    require_memory(grid_bytes(orders_.size() + 32, cells(), 2), watch.memory(), say::room_for_quiet_patterns);
    return ClassicSolutions(rules_, tops(watch), layout_, dark_, dark_, Grid(1, dark_.columns()), 0)
        .hold(orders_.size(), watch)
        .patterns;
  }

  // A press of a moves b just when a press of b moves a.
  Grid invariants(Watch& watch) const override { return quiet_patterns(watch); }

  // A symmetric matrix modulo 2 has its diagonal among the sums of its rows, so all lights can always be switched.
  int uniform_step(Watch& /*watch*/) const override { return 1; }

  const LastRows* last_rows() const override { return this; }

  // A quiet pattern upside down is one too, so the last rows are chased upwards from the top rows.
  Grid last_invariants(std::size_t rows, Watch& watch) const override {
    const std::size_t columns = rules_.columns;
    Grid weights(orders_.size(), rows * columns);
    chase(tops(watch).quiet(first_patterns(orders_.size())), dark_, dark_, rows, watch,
          [&](const Grid& run, std::size_t row) {
            for (std::size_t i = 0; i < run.rows(); ++i) {
              paste_cells(weights.words(i), (rows - 1 - row) * columns, run.words(i), columns, 2);
            }
          });
    return weights;
  }

  Grid chased_down(const Grid& change) const override {
    const std::size_t columns = rules_.columns;
    Grid lights(1, columns);
    Grid here(1, columns);
    Grid next(1, columns);
    for (std::size_t row = 0; row < rules_.rows; ++row, std::swap(here, next)) {
      cut_cells(lights.words(0), change.words(0), row * columns, columns, 2);
      kernels().chase(next.words(0).data(), here.words(0).data(), lights.words(0).data(), dark_.words(0).data(),
                      columns);
    }
    return here;
  }

  std::unique_ptr<Solutions> solutions(const Grid& board, const Grid& goal, Watch& watch) const override {
    std::uint64_t changes = 0;
    std::uint64_t in_row = 0;  // where both boards are filled, the first row's count serves for all
    const std::size_t distinct_rows = std::max(stored_rows(board), stored_rows(goal));
    const Grid residue =
        chase(Grid(1, board.columns()), board, goal, board.rows(), watch, [&](const Grid& /*run*/, std::size_t row) {
          const ConstRow lights = board.words(row);
          if (row < distinct_rows) in_row = kernels().weigh_xor(lights.data(), goal.words(row).data(), lights.size());
          changes += in_row;
        });
    std::optional<Grid> top = tops(watch).solve(residue, watch);
    if (!top) return nullptr;
    return std::make_unique<ClassicSolutions>(rules_, tops(watch), layout_, board, goal, std::move(*top), changes);
  }

  void write_witness(const Grid& board, const Grid& goal, bool light, const RowSink& sink,
                     Watch& watch) const override {
    const double bytes = grid_bytes(orders_.size() + 32, cells(), 2);
    if (light && bytes <= 8e6 && 2 * bytes <= static_cast<double>(watch.memory())) {
      Grid change = reshaped(board, 1, cells());
      add_row(change.words(0), reshaped(goal, 1, cells()).words(0), 1, 2);
      write_rows(reshaped(*light_witness(invariants(watch), change, watch), board.rows(), board.columns()), sink);
      return;
    }
    // Chasing moves the change into the last row and keeps every invariant, so a witness is a quiet pattern whose last
    // row has an odd overlap with the residue: the mirror image of one whose top row has.
    const Grid residue =
        chase(Grid(1, board.columns()), board, goal, board.rows(), watch, [](const Grid&, std::size_t) {});
    Grid bottom;
    chase(tops(watch).quiet_with_odd_overlap(residue), dark_, dark_, dark_.rows(), watch,
          [&](const Grid& run, std::size_t row) {
            if (row + 1 == dark_.rows()) bottom = run;
          });
    chase(bottom, dark_, dark_, dark_.rows(), watch, [&](const Grid& run, std::size_t /*row*/) { sink(run.words(0)); });
  }

 private:
  std::uint64_t cells() const { return std::uint64_t{dark_.rows()} * dark_.columns(); }
  const TopRows& tops(Watch& watch) const {
    return tops_.get(watch, [&] { return std::make_unique<TopRows>(rules_.rows, rules_.columns, watch); });
  }

  const Rules& rules_;
  Grid dark_;
  Lazy<TopRows> tops_;
  Layout layout_;
  std::vector<int> orders_;
};

}  // namespace

std::unique_ptr<Reduction> reduce_classic(const Rules& rules, Watch& watch) {
  return std::make_unique<ClassicReduction>(rules, watch);
}

std::size_t classic_nullity(std::size_t rows, std::size_t columns, Watch& watch) {
  Pace pace(watch);
  // F(n) is a square, times y if n is odd; A is a square, times y + 1 if m is odd. Euclid on the two roots, which
  // are half as long, does a quarter of the work. What they share is in g twice.
  Polynomial down = fibonacci_root(rows, true);
  Polynomial across = fibonacci_root(columns, false);
  const Polynomial shared = gcd(down, across, pace);
  // The spare y is in g too if it divides the rest of the other root, and so is the spare y + 1.
  const bool spare_y = columns % 2 == 1 && down.divide(shared, pace).at(0) == 0;
  const bool spare_y_plus_one = rows % 2 == 1 && across.divide(shared, pace).at(1) == 0;
  return 2 * shared.degree() + (spare_y ? 1 : 0) + (spare_y_plus_one ? 1 : 0);
}

}  // namespace lightsout
