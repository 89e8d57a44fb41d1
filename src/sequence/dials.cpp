#include "sequence/dials.hpp"

#include <algorithm>
#include <climits>
#include <numeric>
#include <set>

#include "algebra/natural.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"
#include "sequence/lattice.hpp"

namespace lightsout::sequencing {
namespace {

// Weights whose sum no press changes, with what the goal's sum exceeds the start's by.
struct Invariant {
  Grid weights;
  std::int64_t at_first_goal = 0;
  std::int64_t for_each_next_goal = 0;
};

// Every other invariant is a sum of these.
std::vector<Invariant> invariants_modulo(int modulus, const Rules& rules, const Game& game, Watch& watch) {
  // A light's weight must be a multiple of its unit, or a full turn would change the sum.
  Counts units;
  for (std::size_t light = 0; light < game.states.size(); ++light) {
    units.push_back(game.goal[light] == Game::any_state ? 0 : modulus / std::gcd(modulus, game.states[light]));
  }
  Equations unchanged{std::vector<Unknown>(units.size()), {}};
  for (const Button& button : game.buttons) {
    Counts factors(units.size());
    for (const auto [light, amount] : button.steps) factors[light] = units[light] * amount % modulus;
    unchanged.rows.push_back({std::move(factors), 0, modulus});
  }
  const Lattice lattice(unchanged, watch);
  std::vector<Invariant> invariants;
  for (std::size_t stride = 0; stride < units.size(); ++stride) {
    Invariant invariant{Grid(rules.rows, rules.columns, modulus)};
    for (std::size_t light = 0; light < units.size(); ++light) {
      const std::int64_t weight = residue(lattice.stride(stride)[light], modulus) * units[light] % modulus;
      invariant.weights.set(light / rules.columns, light % rules.columns, static_cast<int>(weight));
      invariant.at_first_goal += weight * (game.goal[light] - game.start.lights[light]) % modulus;
      invariant.for_each_next_goal += weight;
    }
    invariants.push_back(std::move(invariant));
  }
  return invariants;
}

}  // namespace

std::vector<Grid> dial_witnesses(const Rules& rules, const Grid& board, const Goal& goal, Watch& watch) {
  Rules unrestricted = rules;
  unrestricted.ends = Ends::wrap;
  unrestricted.press = Press::any;
  const Game game(unrestricted, board, goal, watch);
  // Checking them takes a goal's board for each as well.
  const double bytes = 2.0 * game.goals * (sizeof(Grid) + grid_bytes(rules.rows, rules.columns, INT_MAX));
  if (game.goals > 1 && bytes > static_cast<double>(watch.memory())) return {};

  // An obstacle shows modulo the power of some prime, so where the common multiple is too large, some light's states
  // do.
  std::set<int> moduli{press_states(rules)};
  if (moduli.contains(INT_MAX)) moduli = {rules.light_states.begin(), rules.light_states.end()};
  Pace pace(watch);
  for (const int modulus : moduli) {
    const std::vector<Invariant> invariants = invariants_modulo(modulus, rules, game, watch);
    std::vector<Grid> witnesses;
    for (int state = 0; state < game.goals; ++state) {
      pace.spend(100 + 10 * invariants.size());
      const auto found = std::find_if(invariants.begin(), invariants.end(), [&](const Invariant& invariant) {
        return (invariant.at_first_goal + state * invariant.for_each_next_goal) % modulus != 0;
      });
      if (found == invariants.end()) break;
      witnesses.push_back(found->weights);
    }
    if (std::ssize(witnesses) == game.goals) return witnesses;
  }
  return {};
}

std::string count_dial_solutions(const Game& game, int states, Watch& watch) {
  Game one_goal = game;
  one_goal.goals = 1;
  Equations quiet = equations_of(one_goal);
  for (Equation& row : quiet.rows) row.total = 0;
  const Lattice lattice(quiet, watch);
  std::vector<int> choices;
  choices.reserve(game.buttons.size());
  for (std::size_t button = 0; button < game.buttons.size(); ++button) {
    choices.push_back(static_cast<int>(states / lattice.pivot(button)));
  }
  return Natural::product(choices).decimal();
}

}  // namespace lightsout::sequencing
