#include "sequence/cheapest.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <optional>
#include <set>
#include <vector>

#include "sequence/lattice.hpp"

namespace lightsout::sequencing {
namespace {

// The cheapest solution of exact equations if presses could be fractions: a lower bound on the cheapest whole one.
//
// For a + c = 5 and b + c = 3, with each press costing 1, the tableau says
//
//   cost = 5 + b
//      a = 2 + b
//      c = 3 - b
//
// Unknowns on the right are "free": at 0 they give the optimum, since none lowers the cost. If b is made 4, c falls
// below 0; a pivot then trades c for a free unknown that can raise it, and with none there is no solution. This is
// Lemke's dual simplex method. All entries share one denominator, so that they stay whole and nothing is rounded
// (Edmonds, 1967), and ties go to the lowest unknown, so that it cannot cycle (Bland, 1977).

/// Any member may throw Overflow.
class Tableau {
 public:
  /// The constant of each line.
  using Constants = std::vector<std::int64_t>;

  /// The equations must be exact, and their unknowns range from 0 up. Unknown::most is passed over.
  Tableau(const Equations& equations, Pace& pace);

  /// Whether any fractions solve the equations. Nothing else may be asked if not.
  bool solvable() const { return solvable_; }
  /// The free unknowns, those that raise the cost most first, and then the others.
  const std::vector<std::size_t>& order() const { return order_; }
  const Constants& constants() const { return constants_; }

  /// Changes `constants` to count a free unknown from `value` on, in place of from 0.
  void shift(Constants& constants, std::size_t unknown, std::int64_t value) const;
  /// The least cost, rounded up, with the first `fixed` unknowns of order() held where `constants` count them from.
  std::optional<std::uint64_t> bound(const Constants& constants, std::size_t fixed, Pace& pace) const;

 private:
  std::int64_t& at(std::size_t line, std::size_t unknown) { return entries_[line * width_ + unknown]; }
  std::int64_t at(std::size_t line, std::size_t unknown) const { return entries_[line * width_ + unknown]; }
  void negate(std::size_t line);
  bool pivot(std::size_t line, std::size_t fixed, Pace& pace);
  bool mend(std::size_t fixed, Pace& pace);

  // Each line reads: the sum of entry times unknown = constant. The last is the cost's, with its constant negated.
  std::size_t width_;
  std::size_t cost_line_;
  std::vector<std::int64_t> entries_;
  Constants constants_;
  std::int64_t denominator_ = 1;
  /// For each line, the unknown that it gives; width_ for a line that the others imply.
  std::vector<std::size_t> given_;
  std::vector<std::size_t> order_;
  bool solvable_ = false;
};

// `value` must be a multiple of `divisor`.
std::int64_t exact_quotient(Product value, std::int64_t divisor) {
  const auto fits = [](Product number) { return number <= number_limit && number >= -number_limit; };
  if (fits(value)) return divisor == 1 ? static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value) / divisor;
  if (!fits(value / divisor)) throw Overflow{};
  return static_cast<std::int64_t>(value / divisor);
}

Tableau::Tableau(const Equations& equations, Pace& pace)
    : width_(equations.unknowns.size()), cost_line_(equations.rows.size()), given_(cost_line_, width_), order_(width_) {
  for (const Equation& row : equations.rows) {
    entries_.insert(entries_.end(), row.factors.begin(), row.factors.end());
    constants_.push_back(row.total);
  }
  for (const Unknown& unknown : equations.unknowns) entries_.push_back(unknown.cost);
  constants_.push_back(0);
  std::iota(order_.begin(), order_.end(), 0);

  // At first no line gives an unknown. An equation may be negated, so each is made to look as if it were too low.
  for (std::size_t line = 0; line < cost_line_; ++line) {
    if (constants_[line] > 0) negate(line);
    if (pivot(line, 0, pace)) continue;
    if (constants_[line] != 0) return;
    negate(line);
    pivot(line, 0, pace);
  }
  solvable_ = mend(0, pace);

  std::vector<std::int64_t> rise(entries_.end() - static_cast<std::ptrdiff_t>(width_), entries_.end());
  for (const std::size_t unknown : given_) {
    if (unknown != width_) rise[unknown] = -1;
  }
  std::stable_sort(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) { return rise[a] > rise[b]; });
}

void Tableau::negate(std::size_t line) {
  for (std::size_t unknown = 0; unknown < width_; ++unknown) at(line, unknown) = -at(line, unknown);
  constants_[line] = -constants_[line];
}

// Lets the line give the unknown that raises it at the least cost. False if none raises it.
bool Tableau::pivot(std::size_t line, std::size_t fixed, Pace& pace) {
  std::size_t chosen = width_;
  for (std::size_t place = fixed; place < width_; ++place) {
    const std::size_t unknown = order_[place];
    if (at(line, unknown) >= 0) continue;
    if (chosen == width_ || std::pair(Product{at(cost_line_, unknown)} * -at(line, chosen), unknown) <
                                std::pair(Product{at(cost_line_, chosen)} * -at(line, unknown), chosen)) {
      chosen = unknown;
    }
  }
  if (chosen == width_) return false;
  pace.spend(8 * entries_.size());
  negate(line);
  const std::int64_t scale = at(line, chosen);
  for (std::size_t other = 0; other <= cost_line_; ++other) {
    const std::int64_t factor = at(other, chosen);
    if (other == line || (factor == 0 && scale == denominator_)) continue;
    const auto eliminated = [&](std::int64_t own, std::int64_t of_line) {
      return exact_quotient(Product{own} * scale - Product{of_line} * factor, denominator_);
    };
    for (std::size_t place = fixed; place < width_; ++place) {
      at(other, order_[place]) = eliminated(at(other, order_[place]), at(line, order_[place]));
    }
    constants_[other] = eliminated(constants_[other], constants_[line]);
  }
  denominator_ = scale;
  given_[line] = chosen;
  return true;
}

// Pivots until no unknown is below 0. False if that cannot be.
bool Tableau::mend(std::size_t fixed, Pace& pace) {
  while (true) {
    std::optional<std::size_t> low;
    for (std::size_t line = 0; line < cost_line_; ++line) {
      if (constants_[line] < 0 && (!low || given_[line] < given_[*low])) low = line;
    }
    if (!low) return true;
    if (!pivot(*low, fixed, pace)) return false;
  }
}

void Tableau::shift(Constants& constants, std::size_t unknown, std::int64_t value) const {
  for (std::size_t line = 0; line <= cost_line_; ++line) {
    constants[line] = exact_quotient(constants[line] - Product{value} * at(line, unknown), 1);
  }
}

std::optional<std::uint64_t> Tableau::bound(const Constants& constants, std::size_t fixed, Pace& pace) const {
  if (std::all_of(constants.begin(), constants.end() - 1, [](std::int64_t constant) { return constant >= 0; })) {
    return (denominator_ - 1 - constants.back()) / denominator_;
  }
  Tableau mended = *this;
  mended.constants_ = constants;
  if (!mended.mend(fixed, pace)) return std::nullopt;
  return mended.bound(mended.constants_, fixed, pace);
}

// Exact equations whose numbers outgrow a word are solved modulo this prime, which is far above any step.
constexpr std::int64_t large_prime = 2'147'483'647;
constexpr std::uint64_t highest_limit = number_limit - 1;

std::optional<Tableau> tableau_of(const Equations& equations, Pace& pace) {
  const auto wraps = [](const Equation& row) { return row.modulus != 0; };
  const auto is_signed = [](const Unknown& unknown) { return unknown.least < 0; };
  if (std::any_of(equations.rows.begin(), equations.rows.end(), wraps)) return std::nullopt;
  if (std::any_of(equations.unknowns.begin(), equations.unknowns.end(), is_signed)) return std::nullopt;
  return Tableau(equations, pace);
}

std::vector<std::size_t> dearest_first(const std::vector<Unknown>& unknowns) {
  std::vector<std::size_t> order(unknowns.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return unknowns[a].cost > unknowns[b].cost; });
  return order;
}

Equations reordered(const Equations& equations, const std::vector<std::size_t>& order) {
  Equations result = equations;
  for (std::size_t place = 0; place < order.size(); ++place) {
    result.unknowns[place] = equations.unknowns[order[place]];
    for (std::size_t row = 0; row < result.rows.size(); ++row) {
      result.rows[row].factors[place] = equations.rows[row].factors[order[place]];
    }
  }
  return result;
}

// Visits the solutions that cost at most `limit`, choosing one unknown at each depth.
class Walk {
 public:
  /// Returns whether to go on.
  using Visitor = std::function<bool(const Counts& values, std::uint64_t cost)>;

  /// Members of the lattice of `relaxed` are tried against `equations`.
  Walk(const Equations& equations, const Equations& relaxed, Watch& watch)
      : equations_(equations),
        pace_(watch),
        tableau_(tableau_of(relaxed, pace_)),
        order_(tableau_ ? tableau_->order() : dearest_first(relaxed.unknowns)),
        lattice_(reordered(relaxed, order_), watch),
        values_(order_.size()),
        points_(order_.size() + 1, values_),
        constants_(order_.size() + 1) {}

  /// False if it ended early, by the visitor's wish or because `work` ran out.
  bool run(Visitor visitor, std::uint64_t& work) {
    least_cut = endless;
    if (lattice_.empty() || (tableau_ && !tableau_->solvable())) return true;
    visitor_ = std::move(visitor);
    work_ = work;
    const bool finished = descend(0, 0, lattice_.point(), tableau_ ? tableau_->constants() : constants_[0]);
    work = work_;
    return finished;
  }

  /// The visitor may lower it.
  std::uint64_t limit = highest_limit;
  /// No solution that the last run passed over costs less.
  std::uint64_t least_cut = endless;

 private:
  bool within_limit(Product cost) {
    if (cost <= limit) return true;
    least_cut = std::min(least_cut, static_cast<std::uint64_t>(std::min<Product>(cost, number_limit)));
    return false;
  }

  bool spend(std::uint64_t steps) {
    pace_.spend(steps);
    work_ -= std::min(work_, steps);
    return work_ != 0;
  }

  // Passes the unknowns that are left no choice, down to the next that has one.
  bool descend(std::size_t depth, Product cost, const Counts& point, const Tableau::Constants& constants) {
    for (; depth < order_.size(); ++depth) {
      if (lattice_.pivot(depth) != 0) return choose(depth, cost, point, constants);
      const Unknown& unknown = equations_.unknowns[order_[depth]];
      const std::int64_t value = values_[order_[depth]] = point[depth];
      if (value < unknown.least || value > unknown.most) return true;
      cost += Product{std::abs(value)} * unknown.cost;
    }
    const auto holds = [&](const Equation& row) { return row.shortfall(values_) == 0; };
    if (!within_limit(cost) || !std::all_of(equations_.rows.begin(), equations_.rows.end(), holds)) return true;
    return visitor_(values_, static_cast<std::uint64_t>(cost));
  }

  // Tries the values that the lattice allows, those nearest to zero first.
  bool choose(std::size_t depth, Product cost, const Counts& point, const Tableau::Constants& constants) {
    const Unknown& unknown = equations_.unknowns[order_[depth]];
    const std::int64_t pivot = lattice_.pivot(depth);
    std::int64_t above = residue(point[depth], pivot);
    std::int64_t below = above - pivot;
    while (above <= unknown.most || below >= unknown.least) {
      const bool up = below < unknown.least || (above <= unknown.most && above <= -below);
      const std::int64_t value = up ? std::exchange(above, above + pivot) : std::exchange(below, below - pivot);
      const Product with_value = cost + Product{std::abs(value)} * unknown.cost;
      if (!spend(20 + 2 * (order_.size() - depth))) return false;
      if (!within_limit(with_value)) break;
      if (tableau_) {
        // The bound is for this value and all larger ones.
        constants_[depth + 1] = constants;
        tableau_->shift(constants_[depth + 1], order_[depth], value);
        if (!spend(4 * order_.size() * constants.size())) return false;
        const std::optional<std::uint64_t> bound = tableau_->bound(constants_[depth + 1], depth, pace_);
        if (!bound || !within_limit(*bound)) break;
      }
      values_[order_[depth]] = value;
      lattice_.combine(points_[depth + 1], 1, point, (value - point[depth]) / pivot, lattice_.stride(depth), depth + 1);
      if (!descend(depth + 1, with_value, points_[depth + 1], constants_[depth + 1])) return false;
    }
    return true;
  }

  const Equations& equations_;
  Pace pace_;
  std::optional<Tableau> tableau_;
  std::vector<std::size_t> order_;
  Lattice lattice_;
  Counts values_;
  // For each depth: a member of the lattice that agrees with the choices above, and the tableau's constants for them.
  std::vector<Counts> points_;
  std::vector<Tableau::Constants> constants_;
  Visitor visitor_;
  std::uint64_t work_ = 0;
};

void with_walk(const Equations& equations, Watch& watch, const std::function<void(Walk&)>& use) {
  try {
    Walk walk(equations, equations, watch);
    use(walk);
  } catch (const Overflow&) {
    Equations wrapped = equations;
    for (Equation& row : wrapped.rows) row.modulus = large_prime;
    Walk walk(equations, wrapped, watch);
    use(walk);
  }
}

}  // namespace

void find_cheapest(const Equations& equations, std::uint64_t work, bool any, Watch& watch, Cheapest& known) {
  with_walk(equations, watch, [&](Walk& walk) {
    const auto keep = [&](const Counts& values, std::uint64_t cost) {
      known.values = values;
      known.cost = cost;
      walk.limit = cost - 1;
      return !any && cost > known.lower_bound;
    };
    const auto round = [&](std::uint64_t limit, std::uint64_t& work_left) {
      walk.limit = std::min({limit, known.cost - 1, highest_limit});
      if (!walk.run(keep, work_left)) return false;
      known.lower_bound = std::max(known.lower_bound, std::min(known.cost, walk.least_cut));
      return true;
    };
    const auto open = [&] { return known.lower_bound < std::min<std::uint64_t>(known.cost, number_limit); };
    if (!round(0, work)) return;
    const std::uint64_t first = known.lower_bound;
    // A short dive with no limit, so that a stop is likely to find a solution in hand.
    std::uint64_t dive = 50 * (equations.unknowns.size() + 10) * (equations.unknowns.size() + 10);
    if (open()) round(highest_limit, dive);
    for (std::uint64_t limit = first; open() && !(any && known.values) && round(limit, work);) {
      limit = wider_limit(first, limit, known.lower_bound);
    }
  });
}

std::optional<std::vector<Counts>> all_solutions(const Equations& equations, std::size_t most, Watch& watch) {
  std::optional<std::vector<Counts>> solutions;
  with_walk(equations, watch, [&](Walk& walk) {
    solutions.emplace();
    const auto keep = [&](const Counts& values, std::uint64_t /*cost*/) {
      solutions->push_back(values);
      return solutions->size() <= most;
    };
    // Twice what it takes to walk down to each of that many, if no choice is a dead end.
    std::uint64_t work = 2 * std::uint64_t{most} * (equations.unknowns.size() + 20) * (equations.unknowns.size() + 20);
    if (!walk.run(keep, work) || walk.least_cut != endless) solutions.reset();
  });
  return solutions;
}

CountsList list_cheapest(const Equations& equations, std::uint64_t least_cost, bool dearer_too, std::uint64_t most,
                         Watch& watch) {
  CountsList list;
  std::set<std::pair<std::uint64_t, Counts>> first;
  const std::uint64_t bytes_each = 256 + 16 * equations.unknowns.size();
  Walk walk(equations, equations, watch);
  const auto keep = [&](const Counts& values, std::uint64_t cost) {
    list.ties += cost == least_cost ? 1 : 0;
    first.emplace(cost, values);
    if (first.size() * bytes_each > watch.memory() / 2) throw Stopped{StoppedBy::memory};
    if (first.size() > most) first.erase(std::prev(first.end()));
    if (first.size() == most && most != 0) walk.limit = first.rbegin()->first;
    return true;
  };
  for (std::uint64_t limit = least_cost;; limit = wider_limit(least_cost, limit, walk.least_cut)) {
    list.ties = 0;
    walk.limit = limit;
    std::uint64_t work = UINT64_MAX;
    walk.run(keep, work);
    if (!dearer_too || first.size() == most || walk.least_cut == endless) break;
  }
  for (const auto& [cost, values] : first) list.solutions.push_back(values);
  return list;
}

}  // namespace lightsout::sequencing
