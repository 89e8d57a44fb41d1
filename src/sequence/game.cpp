#include "sequence/game.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "messages/running.hpp"
#include "model/rules.hpp"
#include "runtime/expect.hpp"
#include "runtime/memory.hpp"

namespace lightsout::sequencing {
namespace {

// A game and the methods' lists and counts for it, rounded up from the sizes of those types.
constexpr double bytes_per_cell = 200;
constexpr double bytes_per_step = 24;

std::int64_t period_of(const Game& game, const std::vector<Step>& steps) {
  std::int64_t period = 1;
  for (const auto [light, amount] : steps) {
    period = game.stops ? 0 : common_period(period, game.states[light] / std::gcd(game.states[light], amount));
  }
  return period;
}

std::vector<bool> one_way_lights(const Game& game) {
  std::vector<bool> one_way(game.states.size(), game.stops && !game.both_ways);
  std::vector<int> last_amount(game.states.size());
  for (const Button& button : game.buttons) {
    for (const auto [light, amount] : button.steps) {
      if (std::int64_t{amount} * last_amount[light] < 0) one_way[light] = false;
      last_amount[light] = amount;
    }
  }
  return one_way;
}

// How many presses in a row find the button's own cell lit, or under Press::unlit find it unlit.
std::int64_t presses_while_allowed(const Game& game, const Button& button, int state, int sign, std::int64_t most) {
  const auto is_allowed = [&] { return (state != 0) == (game.press == Press::lit); };
  const auto own =
      std::find_if(button.steps.begin(), button.steps.end(), [&](Step step) { return step.light == button.number; });
  if (own == button.steps.end()) return is_allowed() ? most : 0;
  const int states = game.states[button.number];
  for (std::int64_t made = 0; made < most && made < states; ++made) {
    if (!is_allowed()) return made;
    state = static_cast<int>(residue(state + sign * own->amount, states));
  }
  return most;
}

}  // namespace

std::int64_t common_period(std::int64_t a, std::int64_t b) {
  if (a == 0 || b == 0) return 0;
  const std::int64_t factor = b / std::gcd(a, b);
  return factor > number_limit / a ? 0 : a * factor;
}

Game::Game(const Rules& rules, const Grid& board, const Goal& wanted, Watch& watch)
    : uniform(wanted.kind == Goal::Kind::uniform),
      goals(uniform ? shared_states(rules, wanted) : 1),
      press(rules.press),
      stops(rules.ends == Ends::stop),
      both_ways(rules.direction == Direction::both && (stops || rules.states > 2)),
      two_states(rules.states == 2) {
  double bytes = bytes_per_cell * static_cast<double>(std::max(cell_count(rules), press_cells(rules)));
  require_memory(bytes, watch.memory(), say::ordered_game_wiring);
  for (std::size_t light = 0; light < cell_count(rules); ++light) {
    const std::size_t row = light / rules.columns;
    const std::size_t column = light % rules.columns;
    const bool hole = is_marked(rules.holes, light);
    states.push_back(hole ? 1 : states_of(rules, light));
    start.lights.push_back(hole ? 0 : board.at(row, column));
    goal.push_back(hole || is_marked(wanted.ignored, light) ? any_state
                   : wanted.kind == Goal::Kind::board       ? wanted.board.at(row, column)
                   : wanted.kind == Goal::Kind::state       ? wanted.state
                                                            : 0);
  }
  Pace pace(watch);
  for (std::uint32_t number = 0; number < press_cells(rules); ++number) {
    if (!can_press(rules, number)) continue;
    std::vector<Step> steps = steps_of(rules, number);
    pace.spend(100 * (steps.size() + 1));
    bytes += bytes_per_step * static_cast<double>(steps.size());
    require_memory(bytes, watch.memory(), say::ordered_game_wiring);
    const auto too_long = [&](Step step) { return std::abs(step.amount) >= states[step.light]; };
    if (stops && std::any_of(steps.begin(), steps.end(), too_long)) continue;
    const std::int64_t period = period_of(*this, steps);
    buttons.push_back({number, cost_of(rules, number), std::move(steps), period});
  }
  watch.set_aside(bytes);
  one_way = one_way_lights(*this);
  any_order = press == Press::any && (!stops || std::find(one_way.begin(), one_way.end(), false) == one_way.end());
}

std::int64_t Game::allowed(const Position& position, std::uint32_t button, std::int64_t times) const {
  const Button& pressed = buttons[button];
  const int sign = times < 0 ? -1 : 1;
  std::int64_t most = std::abs(times);
  if (press == Press::alternate) {
    most = (position.lights[pressed.number] == 0) == position.unlit_next ? std::min<std::int64_t>(most, 1) : 0;
  }
  if (stops) {
    for (const auto [light, amount] : pressed.steps) {
      const int room = sign * amount > 0 ? states[light] - 1 - position.lights[light] : position.lights[light];
      most = std::min<std::int64_t>(most, room / std::abs(amount));
    }
  }
  if (press == Press::lit || press == Press::unlit)
    most = presses_while_allowed(*this, pressed, position.lights[pressed.number], sign, most);
  return sign * most;
}

void Game::play(Position& position, std::uint32_t button, std::int64_t times) const {
  for (const auto [light, amount] : buttons[button].steps) {
    int& state = position.lights[light];
    state = two_states ? state ^ static_cast<int>(times & 1)
                       : static_cast<int>(residue(state + times % states[light] * amount, states[light]));
  }
  if (press == Press::alternate && times % 2 != 0) position.unlit_next = !position.unlit_next;
}

std::optional<int> Game::moved(std::uint32_t light, int state, std::int64_t amount) const {
  const std::int64_t sum = state + amount;
  if (stops && (sum < 0 || sum >= states[light])) return std::nullopt;
  return static_cast<int>(residue(sum, states[light]));
}

std::int64_t Game::reduced(std::uint32_t button, std::int64_t count) const {
  const std::int64_t period = buttons[button].period;
  if (period == 0) return count;
  count = residue(count, period);
  return both_ways && count > period / 2 ? count - period : count;
}

std::optional<int> Game::goal_reached(const Position& position) const {
  std::optional<int> reached;
  for (std::size_t light = 0; light < goal.size(); ++light) {
    if (goal[light] == any_state) continue;
    const int above = position.lights[light] - goal[light];
    if (above < 0 || above >= goals || above != reached.value_or(above)) return std::nullopt;
    reached = above;
  }
  return reached.value_or(0);
}

std::span<const int> Game::signs() const {
  static constexpr std::array<int, 2> both{1, -1};
  return {both.data(), both_ways ? std::size_t{2} : std::size_t{1}};
}

std::uint64_t Game::cost(const Counts& counts) const {
  std::uint64_t total = 0;
  for (std::size_t button = 0; button < buttons.size(); ++button) {
    total += static_cast<std::uint64_t>(std::abs(counts[button])) * buttons[button].cost;
  }
  return total;
}

void Standing::offer(const Moves& moves) {
  Moves merged;
  std::uint64_t total = 0;
  for (const Move& move : moves) {
    if (move.times == 0) continue;
    total += static_cast<std::uint64_t>(std::abs(move.times)) * game_.buttons[move.button].cost;
    if (!merged.empty() && merged.back().button == move.button && (merged.back().times < 0) == (move.times < 0)) {
      merged.back().times += move.times;
    } else {
      merged.push_back(move);
    }
  }
  if (best_ && std::pair(total, merged.size()) >= std::pair(cost_, best_->size())) return;
  best_ = std::move(merged);
  cost_ = total;
  check_and_show();
}

void Standing::raise(std::uint64_t bound, std::string_view method) {
  if (bound <= lower_bound_) return;
  lower_bound_ = bound;
  method_ = method;
  check_and_show();
}

void Standing::rule_out(Message reason, std::string_view method) {
  reason_ = std::move(reason);
  raise(endless, method);
}

void Standing::check_and_show() {
  expect(lower_bound_ <= cost_, "no lower bound above the cost of a sequence in hand");
  if (best_) watch_.show_bounds(cost_, lower_bound_);
}

Neighbours::Neighbours(const Game& game, Watch& watch) : game_(game), lists_(game.buttons.size()) {
  expect(game.two_states && game.press != Press::any, "two states, and one button a cell");
  std::vector<std::optional<std::uint32_t>> button_at(game.states.size());
  for (std::uint32_t button = 0; button < lists_.size(); ++button) button_at[game.buttons[button].number] = button;
  Pace pace(watch);
  std::size_t self_movers = 0;
  for (std::uint32_t button = 0; button < lists_.size(); ++button) {
    pace.spend(100 * game.buttons[button].steps.size());
    for (const Step step : game.buttons[button].steps) {
      const std::optional<std::uint32_t> other = button_at[step.light];
      if (other == button) ++self_movers;
      if (!other || other == button) continue;
      lists_[button].push_back(*other);
      lists_[*other].push_back(button);
    }
  }
  move_themselves_ = self_movers != 0;
  rule_holds_ = self_movers == 0 || self_movers == lists_.size();
  for (std::vector<std::uint32_t>& list : lists_) {
    pace.spend(20 * list.size());
    const std::size_t links = list.size();
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
    rule_holds_ = rule_holds_ && links == 2 * list.size();  // a link that goes both ways was listed twice
  }
}

bool Neighbours::balances(const Position& from, std::span<const std::uint32_t> group, const Counts& counts,
                          std::int64_t presses, std::int64_t lit) const {
  if (!rule_holds_) return true;
  const std::int64_t own = move_themselves_ ? 1 : 0;
  std::int64_t q = 0;
  for (const std::uint32_t button : group) {
    if (counts[button] % 2 == 0) continue;
    q += own + 2 * from.lights[game_.buttons[button].number];
    for (const std::uint32_t other : lists_[button]) q += counts[other] & 1;
  }
  return (q - own * presses - 2 * lit) % 4 == 0;
}

}  // namespace lightsout::sequencing
