#include "sequence/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace lightsout::sequencing {
namespace {

Unknown count_of(const Game& game, const Button& button) {
  Unknown count{.cost = button.cost, .least = game.both_ways ? -number_limit : 0};
  if (button.period != 0) {
    count.most = game.both_ways ? button.period / 2 : button.period - 1;
    count.least = count.most + 1 - button.period;
  }
  for (const auto [light, amount] : button.steps) {
    if (!game.one_way[light]) continue;
    const int room = amount > 0 ? game.states[light] - 1 - game.start.lights[light] : game.start.lights[light];
    count.most = std::min<std::int64_t>(count.most, room / std::abs(amount));
  }
  return count;
}

// Adds "sign * left side <= limit", as an equation with an unknown for the room that is left.
void add_limit(Equations& equations, std::vector<std::int64_t> factors, int sign, std::int64_t limit) {
  for (std::int64_t& factor : factors) factor *= sign;
  if (std::none_of(factors.begin(), factors.end(), [](std::int64_t factor) { return factor > 0; })) return;
  factors.resize(equations.unknowns.size());
  factors.push_back(1);
  equations.unknowns.emplace_back();
  equations.rows.push_back({std::move(factors), limit});
}

}  // namespace

Product Equation::shortfall(const Counts& values) const {
  Product left = total;
  for (std::size_t unknown = 0; unknown < factors.size(); ++unknown)
    left -= Product{factors[unknown]} * values[unknown];
  return modulus == 0 ? left : residue(static_cast<std::int64_t>(left % modulus), modulus);
}

bool equations_fit(const Game& game, std::uint64_t memory) {
  const auto ignored = static_cast<std::size_t>(std::count(game.goal.begin(), game.goal.end(), Game::any_state));
  const std::size_t side = std::max(game.buttons.size(), game.states.size()) + (game.stops ? 2 * ignored : 0);
  // Two copies of the equations and of the tableau, the lattice, and a point for each depth of the search.
  return side <= most_unknowns && 6 * sizeof(std::int64_t) * side * side <= std::max<std::uint64_t>(memory, 2 << 20);
}

Equations equations_of(const Game& game) {
  Equations equations;
  std::vector<std::vector<std::int64_t>> sums(game.states.size(), Counts(game.buttons.size()));
  for (std::size_t button = 0; button < game.buttons.size(); ++button) {
    equations.unknowns.push_back(count_of(game, game.buttons[button]));
    for (const auto [light, amount] : game.buttons[button].steps) sums[light][button] = amount;
  }
  const bool limits = game.stops && !game.both_ways;  // only the search for counts from 0 up makes use of them
  if (game.goals > 1) {
    equations.unknowns.push_back({.most = game.goals - 1});
    Counts choice(game.buttons.size());
    choice.push_back(1);
    if (limits) add_limit(equations, choice, 1, game.goals - 1);
  }
  for (std::size_t light = 0; light < sums.size(); ++light) {
    const int from = game.start.lights[light];
    if (game.goal[light] != Game::any_state) {
      if (game.goals > 1) sums[light].push_back(-1);
      equations.rows.push_back({std::move(sums[light]), game.goal[light] - from, game.stops ? 0 : game.states[light]});
    } else if (limits) {
      add_limit(equations, sums[light], 1, game.states[light] - 1 - from);
      add_limit(equations, sums[light], -1, from);
    }
  }
  for (Equation& row : equations.rows) row.factors.resize(equations.unknowns.size());
  return equations;
}

namespace {

std::int64_t narrowed(Product value) {
  if (value > number_limit || value < -number_limit) throw Overflow{};
  return static_cast<std::int64_t>(value);
}

// divisor = of_first * first + of_second * second, and it is the greatest that both have.
struct Bezout {
  std::int64_t divisor, of_first, of_second;
};

Bezout bezout(std::int64_t first, std::int64_t second) {
  if (first > 0 && second % first == 0) return {first, 1, 0};
  Bezout now{first, 1, 0};
  Bezout next{second, 0, 1};
  while (next.divisor != 0) {
    const std::int64_t times = now.divisor / next.divisor;
    now = std::exchange(next, {now.divisor - times * next.divisor, now.of_first - times * next.of_first,
                               now.of_second - times * next.of_second});
  }
  return now.divisor < 0 ? Bezout{-now.divisor, -now.of_first, -now.of_second} : now;
}

}  // namespace

Lattice::Lattice(const Equations& equations, Watch& watch)
    : point_(equations.unknowns.size()), strides_(point_.size(), point_), periods_(point_.size(), 1) {
  for (std::size_t unknown = 0; unknown < point_.size(); ++unknown) strides_[unknown][unknown] = 1;
  Pace pace(watch);
  for (const Equation& equation : equations.rows) {
    pace.spend(4 * point_.size() * point_.size());
    if (widen_periods(equation)) {
      impose(equation);
    } else {
      exact_ = false;
    }
    if (empty_) return;
  }
}

bool Lattice::widen_periods(const Equation& equation) {
  Counts wider(periods_.size());
  for (std::size_t unknown = 0; unknown < wider.size() && equation.modulus != 0; ++unknown) {
    const std::int64_t own = equation.modulus / std::gcd(equation.modulus, equation.factors[unknown]);
    wider[unknown] = common_period(periods_[unknown], own);
    if (wider[unknown] == 0) return false;
  }
  periods_ = std::move(wider);
  return true;
}

void Lattice::combine(Counts& out, std::int64_t a, const Counts& first, std::int64_t b, const Counts& second,
                      std::size_t from) const {
  for (std::size_t column = from; column < out.size(); ++column) {
    Product sum = Product{a} * first[column] + Product{b} * second[column];
    if ((sum > number_limit || sum < -number_limit) && periods_[column] != 0) sum %= periods_[column];
    out[column] = narrowed(sum);
  }
}

// Goes up from the last stride. `lever` is the sum of the strides passed that changes the left side least, by `reach`.
// Each stride is multiplied by as little as lets the lever cancel what it does to the left side.
void Lattice::impose(const Equation& equation) {
  const Equation homogeneous{equation.factors, 0, equation.modulus};
  Counts lever(point_.size());
  Counts next_lever = lever;
  std::int64_t reach = equation.modulus;
  for (std::size_t unknown = point_.size(); unknown-- > 0;) {
    Counts& changed = strides_[unknown];
    if (pivot(unknown) == 0) continue;
    const std::int64_t effect = -narrowed(homogeneous.shortfall(changed));
    if (effect == 0) continue;
    const auto [divisor, of_lever, of_stride] = bezout(reach, effect);
    combine(next_lever, of_lever, lever, of_stride, changed, unknown);
    combine(changed, reach / divisor, changed, -effect / divisor, lever, unknown);
    lever.swap(next_lever);
    reach = divisor;
    if (equation.modulus != 0) continue;
    shorten(changed, unknown + 1);
    shorten(lever, unknown + 1);
  }
  const std::int64_t missing = narrowed(equation.shortfall(point_));
  if (missing == 0) return;
  empty_ = reach == 0 || missing % reach != 0;
  if (empty_) return;
  combine(point_, 1, point_, missing / reach, lever, 0);
  if (equation.modulus == 0) shorten(point_, 0);
}

// Exact equations have no periods to keep their numbers small, so later strides are taken off instead.
void Lattice::shorten(Counts& vector, std::size_t from) const {
  for (std::size_t unknown = from; unknown < vector.size(); ++unknown) {
    if (pivot(unknown) == 0 || vector[unknown] == 0) continue;
    combine(vector, 1, vector, -(vector[unknown] / pivot(unknown)), strides_[unknown], unknown);
  }
}

namespace {

// Floating point only chooses the steps here. The strides and the point change by whole multiples of strides, exactly.
class ShortLattice {
 public:
  ShortLattice(std::size_t size, Watch& watch)
      : point_(size), strides_(size, point_), upright_(size, std::vector<double>(size)), pace_(watch) {
    for (std::size_t unknown = 0; unknown < size; ++unknown) strides_[unknown][unknown] = 1;
  }

  // Euclid's algorithm on what the strides add to the left side leaves one stride that moves it by the least step, and
  // others that keep it. The modulus takes part as a stride of no length. False if the equation cannot be met.
  bool impose(const Equation& equation) {
    const Equation homogeneous{equation.factors, 0, equation.modulus};
    Counts lever(point_.size());
    std::int64_t reach = equation.modulus;
    for (Counts& stride : strides_) {
      for (auto effect = residue(-static_cast<std::int64_t>(homogeneous.shortfall(stride)), equation.modulus);
           effect != 0;) {
        subtract(lever, reach / effect, stride);
        reach = std::exchange(effect, reach % effect);
        lever.swap(stride);
      }
    }
    const auto missing = static_cast<std::int64_t>(equation.shortfall(point_));
    if (missing % reach != 0) return false;
    shorten_strides();
    round_towards(lever, 0, strides_.size());
    subtract(point_, -missing / reach, lever);
    round_towards(point_, 0, strides_.size());
    return true;
  }

  /// A member near the point that has `level` in every place.
  const Counts& member_near(double level) {
    round_towards(point_, level, strides_.size());
    return point_;
  }

 private:
  void subtract(Counts& from, std::int64_t times, const Counts& stride) {
    for (std::size_t place = 0; place < from.size(); ++place) {
      const Product value = from[place] - Product{times} * stride[place];
      if (value > number_limit || value < -number_limit) throw Overflow{};
      from[place] = static_cast<std::int64_t>(value);
    }
  }

  static double dot(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  // Takes multiples of the first `count` strides off `vector`, and returns the part of it that is perpendicular to
  // them. A long vector loses digits in floating point, so this repeats until nothing changes.
  std::vector<double> round_towards(Counts& vector, double level, std::size_t count) {
    constexpr int most_rounds = 8;
    std::vector<double> rest(vector.size());
    for (int round = 0, changed = 1; changed != 0 && round < most_rounds; ++round) {
      changed = 0;
      for (std::size_t place = 0; place < rest.size(); ++place)
        rest[place] = static_cast<double>(vector[place]) - level;
      for (std::size_t index = count; index-- > 0;) {
        const double share = dot(rest, upright_[index]) / dot(upright_[index], upright_[index]);
        if (!(std::abs(share) < 0x1p60)) throw Overflow{};
        const std::int64_t times = std::abs(share) > 0.51 ? std::llround(share) : 0;
        subtract(vector, times, strides_[index]);
        changed += times != 0 ? 1 : 0;
        for (std::size_t place = 0; place < rest.size(); ++place) {
          rest[place] -= static_cast<double>(times) * static_cast<double>(strides_[index][place]) +
                         (share - static_cast<double>(times)) * upright_[index][place];
        }
      }
      pace_.spend(8 * count * rest.size());
    }
    return rest;
  }

  void shorten_strides() {
    std::size_t swaps_left = 1000 * strides_.size() * strides_.size();  // rounding errors must not keep it going
    for (std::size_t index = 0; index < strides_.size();) {
      upright_[index] = round_towards(strides_[index], 0, index);
      if (index == 0 || dot(upright_[index], upright_[index]) >= 0.7 * dot(upright_[index - 1], upright_[index - 1])) {
        ++index;
      } else {
        if (--swaps_left == 0) throw Overflow{};
        strides_[index].swap(strides_[index - 1]);
        --index;
      }
    }
  }

  Counts point_;
  std::vector<Counts> strides_;
  std::vector<std::vector<double>> upright_;  // each stride's part that is perpendicular to those before it
  Pace pace_;
};

}  // namespace

std::optional<Counts> rounded_solution(const Equations& equations, Watch& watch) try {
  ShortLattice lattice(equations.unknowns.size(), watch);
  for (const Equation& equation : equations.rows) {
    if (!lattice.impose(equation)) return std::nullopt;
  }
  // Counts may not be negative, so the aim rises until the nearest member is within range. A count that comes round
  // within its range can always be brought into it.
  for (double level = 0; level < 0x1p32; level = 1.1 * level + 1) {
    Counts values = lattice.member_near(level);
    bool fits = true;
    for (std::size_t place = 0; place < values.size(); ++place) {
      const auto [cost, least, most] = equations.unknowns[place];
      values[place] = least + residue(values[place] - least, most - least + 1);
    }
    for (const Equation& equation : equations.rows) fits = fits && equation.shortfall(values) == 0;
    if (fits) return values;
  }
  return std::nullopt;
} catch (const Overflow&) {
  return std::nullopt;
}

}  // namespace lightsout::sequencing
