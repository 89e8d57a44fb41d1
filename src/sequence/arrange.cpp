#include "sequence/arrange.hpp"

#include <algorithm>
#include <compare>
#include <cstdlib>
#include <map>
#include <numeric>

#include "runtime/random.hpp"
#include "sequence/game.hpp"

namespace lightsout::sequencing {
namespace {

// An end that is cut off has mostly no position before it at all, so a short look is enough.
constexpr std::size_t most_positions_back = 16;

bool same_position(const Position& a, const Position& b) {
  return a.unlit_next == b.unlit_next && a.lights == b.lights;
}

// Alternating presses are half lit ones, rounded up. Presses that cancel come in twos, and four change no sum modulo 4.
bool can_alternate(const Game& game, const Neighbours& neighbours, const Counts& counts) {
  std::vector<std::uint32_t> all(counts.size());
  std::iota(all.begin(), all.end(), 0);
  const std::int64_t odd = std::accumulate(counts.begin(), counts.end(), std::int64_t{0}) & 1;
  return neighbours.balances(game.start, all, counts, odd, odd) ||
         neighbours.balances(game.start, all, counts, odd + 2, odd + 1);
}

}  // namespace

bool is_cut_off(const Game& game, const Position& end, Watch& watch) {
  Pace pace(watch);
  std::vector<Position> found{end};
  for (std::size_t next = 0; next < found.size(); ++next) {
    Position position = found[next];
    if (same_position(position, game.start)) return false;
    for (std::uint32_t button = 0; button < game.buttons.size(); ++button) {
      pace.spend(50 * game.buttons[button].steps.size());
      for (const int sign : game.signs()) {
        game.play(position, button, -sign);
        const auto is_known = [&](const Position& known) { return same_position(known, position); };
        if (game.allowed(position, button, sign) != 0 && std::none_of(found.begin(), found.end(), is_known)) {
          if (found.size() == most_positions_back) return false;
          found.push_back(position);
        }
        game.play(position, button, sign);
      }
    }
  }
  return true;
}

std::vector<Counts> playable(const Game& game, std::vector<Counts> solutions, Watch& watch) {
  std::optional<Neighbours> neighbours;
  if (game.two_states && game.press == Press::alternate) neighbours.emplace(game, watch);
  std::map<std::pair<std::vector<int>, bool>, bool> cut_off;
  const auto can_end_on = [&](const Position& end) {
    const auto [known, is_new] = cut_off.try_emplace({end.lights, end.unlit_next});
    if (is_new) known->second = is_cut_off(game, end, watch);
    return !known->second;
  };
  // Presses that cancel change whose turn it is at the end only if a period is odd.
  const bool either_turn =
      game.press == Press::alternate && std::any_of(game.buttons.begin(), game.buttons.end(),
                                                    [](const Button& button) { return button.period % 2 != 0; });
  std::erase_if(solutions, [&](const Counts& counts) {
    watch.check();
    if (neighbours && !either_turn && !can_alternate(game, *neighbours, counts)) return true;
    Position end = game.start;
    for (std::uint32_t button = 0; button < counts.size(); ++button) game.play(end, button, counts[button]);
    return !can_end_on(end) && !(either_turn && can_end_on({end.lights, !end.unlit_next}));
  });
  std::stable_sort(solutions.begin(), solutions.end(),
                   [&](const Counts& a, const Counts& b) { return game.cost(a) < game.cost(b); });
  return solutions;
}

namespace {

// Over all rounds. This many take about 5 ms, and leave a lock of seven plates a beam of some 200 orders.
constexpr std::size_t most_runs_tried = 150'000;
// A run that stops short of an end stop is sometimes best, but only the longest few are tried.
constexpr std::int64_t lengths_of_a_run = 8;

// What is left to press, in the order of preference.
struct Remainder {
  std::size_t buttons = 0;
  std::int64_t presses = 0;
  /// A random weight for each press. Two remainders that share it by chance only cost the beam one order.
  std::uint64_t fingerprint = 0;

  auto operator<=>(const Remainder&) const = default;
};

struct PartialOrder {
  Position position;
  /// One entry for each button and sign.
  Moves owed{};
  Remainder remainder{};
  Moves made{};
};

struct NextRun {
  Remainder remainder;
  std::size_t order;
  std::size_t debt;
  std::int64_t times;

  auto operator<=>(const NextRun&) const = default;
};

class RunBeam {
 public:
  RunBeam(const Game& game, const Moves& moves) : game_(game), orders_{{game.start}} {
    std::map<std::pair<std::uint32_t, bool>, std::int64_t> totals;
    for (const auto [button, times] : moves) totals[{button, times < 0}] += times;
    Random random(1);
    PartialOrder& empty = orders_.front();
    for (const auto& [press, times] : totals) {
      empty.owed.push_back({press.first, times});
      ++empty.remainder.buttons;
      empty.remainder.presses += std::abs(times);
      weights_.push_back(random.next());
    }
  }

  void improve(Standing& standing, Watch& watch) {
    const std::size_t to_beat = standing.best()->size();
    // Keeping an order copies its lights, which on a large board outweighs trying its runs.
    const std::size_t tries_of_an_order = lengths_of_a_run * weights_.size() + game_.states.size() / 64;
    // A long sequence still gets a beam of one order, which is a greedy search, unless even that would take too long.
    const std::size_t greedy_tries = to_beat * tries_of_an_order + 1;
    const std::size_t width =
        greedy_tries > 100 * most_runs_tried ? 0 : std::max<std::size_t>(most_runs_tried / greedy_tries, 1);
    for (std::size_t runs = 1; runs < to_beat && width > 0 && !orders_.empty(); ++runs) {
      watch.check();
      keep_best(next_runs(to_beat - runs), width);
      if (!orders_.empty() && orders_.front().remainder.buttons == 0) return standing.offer(orders_.front().made);
    }
  }

 private:
  // Each button that is left takes a run, so only those that leave fewer than `spare_runs` can be of use.
  std::vector<NextRun> next_runs(std::size_t spare_runs) const {
    std::vector<NextRun> runs;
    for (std::size_t number = 0; number < orders_.size(); ++number) {
      const PartialOrder& order = orders_[number];
      for (std::size_t debt = 0; debt < order.owed.size(); ++debt) {
        const auto [button, owed] = order.owed[debt];
        const std::int64_t longest = std::abs(game_.allowed(order.position, button, owed));
        for (std::int64_t length = longest; length > 0 && length > longest - lengths_of_a_run; --length) {
          const Remainder left{order.remainder.buttons - (length == std::abs(owed) ? 1 : 0),
                               order.remainder.presses - length,
                               order.remainder.fingerprint + weights_[debt] * static_cast<std::uint64_t>(length)};
          if (left.buttons < spare_runs) runs.push_back({left, number, debt, owed < 0 ? -length : length});
        }
      }
    }
    return runs;
  }

  void keep_best(std::vector<NextRun> runs, std::size_t width) {
    std::sort(runs.begin(), runs.end());
    std::vector<PartialOrder> kept;
    for (const NextRun& run : runs) {
      if (kept.size() == width) break;
      if (!kept.empty() && kept.back().remainder == run.remainder) continue;
      PartialOrder& order = kept.emplace_back(orders_[run.order]);
      Move& debt = order.owed[run.debt];
      game_.play(order.position, debt.button, run.times);
      debt.times -= run.times;
      order.remainder = run.remainder;
      order.made.push_back({debt.button, run.times});
    }
    orders_ = std::move(kept);
  }

  const Game& game_;
  std::vector<PartialOrder> orders_;
  std::vector<std::uint64_t> weights_;
};

}  // namespace

void order_in_few_runs(const Game& game, Standing& standing, Watch& watch) {
  RunBeam(game, *standing.best()).improve(standing, watch);
}

namespace {

class Arranger {
 public:
  Arranger(const Game& game, Watch& watch) : game_(game), pace_(watch), movers_(game.states.size()) {
    for (std::uint32_t button = 0; button < game.buttons.size(); ++button) {
      for (const Step step : game.buttons[button].steps) movers_[step.light].push_back(button);
      pace_.spend(40 * game.buttons[button].steps.size());
    }
  }

  // Gives up after `most_moves`, or once it costs more than `most_cost`.
  bool attempt(const Counts& counts, std::size_t most_moves, std::uint64_t most_cost) {
    position_ = game_.start;
    owed_ = counts;
    moves_.clear();
    cost_ = 0;
    waiting_.clear();
    is_waiting_.assign(counts.size(), false);
    for (std::uint32_t button = 0; button < counts.size(); ++button) note_debt(button);
    while (!waiting_.empty()) {
      if (moves_.size() > most_moves || cost_ > most_cost) return false;
      if (!pay_debts() && !make_detours()) return false;
      std::erase_if(waiting_, [&](std::uint32_t button) {
        is_waiting_[button] = owed_[button] != 0;
        return owed_[button] == 0;
      });
    }
    return game_.goal_reached(position_).has_value();
  }

  const Moves& moves() const { return moves_; }

 private:
  void note_debt(std::uint32_t button) {
    if (owed_[button] == 0 || is_waiting_[button]) return;
    is_waiting_[button] = true;
    waiting_.push_back(button);
  }

  void press(Move move) {
    game_.play(position_, move.button, move.times);
    moves_.push_back(move);
    const std::uint64_t price = game_.buttons[move.button].cost;
    cost_ += std::min<std::uint64_t>(std::abs(move.times), endless / price) * price;
    cost_ = std::min(cost_, endless);
    owed_[move.button] = game_.reduced(move.button, owed_[move.button] - move.times);
    note_debt(move.button);
  }

  bool pay(std::uint32_t button) {
    const std::int64_t times = game_.allowed(position_, button, owed_[button]);
    pace_.spend(50 + 10 * game_.buttons[button].steps.size() + (game_.press == Press::lit ? std::abs(times) : 0));
    if (times != 0) press({button, times});
    return times != 0;
  }

  bool pay_debts() {
    random_.shuffle(waiting_);
    bool paid = false;
    for (const std::uint32_t button : waiting_) paid = pay(button) || paid;
    return paid;
  }

  // A few detours, and one more for every 64 debts, so that a large board needs few passes over them.
  bool make_detours() {
    const std::size_t wanted = 1 + waiting_.size() / 64;
    const std::vector<std::uint32_t> blocked = waiting_;
    std::size_t made = 0;
    for (std::size_t next = 0; next < blocked.size() && made < wanted; ++next) made += unblock(blocked[next]) ? 1 : 0;
    if (made != 0) return true;
    // No one press frees anything, so wander: near the debts if that can be, or else anywhere.
    for (std::size_t next = 0; next < blocked.size() && made < wanted; ++next) {
      const Moves near = helpers(blocked[next]);
      if (near.empty()) continue;
      press(near.front());
      ++made;
    }
    for (std::size_t tries = 0; made == 0 && tries < 4 * owed_.size(); ++tries) {
      const Move move{static_cast<std::uint32_t>(random_.below(owed_.size())),
                      game_.signs()[random_.below(game_.signs().size())]};
      pace_.spend(50);
      if (!can_take_back(move)) continue;
      press(move);
      ++made;
    }
    return made != 0;
  }

  bool unblock(std::uint32_t button) {
    for (const Move& helper : helpers(button)) {
      game_.play(position_, helper.button, helper.times);
      const bool frees = game_.allowed(position_, button, owed_[button]) != 0;
      game_.play(position_, helper.button, -helper.times);
      if (!frees) continue;
      press(helper);
      pay(button);
      return true;
    }
    return false;
  }

  // The legal presses of other buttons that move a light which this one depends on, in a random order.
  Moves helpers(std::uint32_t button) {
    Moves found;
    const auto add_movers = [&](std::uint32_t light) {
      pace_.spend(100 * movers_[light].size());
      for (const std::uint32_t mover : movers_[light]) {
        for (const int sign : game_.signs()) {
          if (mover != button && can_take_back({mover, sign})) found.push_back({mover, sign});
        }
      }
    };
    if (game_.press != Press::any) add_movers(game_.buttons[button].number);
    if (game_.stops) {
      for (const Step step : game_.buttons[button].steps) add_movers(step.light);
    }
    random_.shuffle(found);
    return found;
  }

  bool can_take_back(Move move) const {
    return (game_.both_ways || game_.buttons[move.button].period != 0) &&
           game_.allowed(position_, move.button, move.times) != 0;
  }

  const Game& game_;
  Pace pace_;
  Random random_{1};
  /// For each light, the buttons that move it.
  std::vector<std::vector<std::uint32_t>> movers_;
  Position position_;
  Counts owed_;
  std::vector<std::uint32_t> waiting_;
  std::vector<bool> is_waiting_;
  Moves moves_;
  std::uint64_t cost_ = 0;
};

}  // namespace

void arrange(const Game& game, const Counts& counts, Standing& standing, Watch& watch) {
  // Detours add a few moves a button, and plates that block each other may need a move for every press. The rest keeps
  // hopeless tries on a small game to a millisecond or so in all.
  std::uint64_t presses = 0;
  for (const std::int64_t count : counts) presses += std::min<std::uint64_t>(std::abs(count), 1 << 24);
  const std::uint64_t most_moves = std::min(16 * counts.size() + 2 * presses, watch.memory() / (8 * sizeof(Move)));
  const std::uint64_t tries = std::clamp<std::uint64_t>(20'000 / (most_moves + 1), 4, 32);
  Arranger arranger(game, watch);
  for (std::uint64_t tried = 0; tried < tries && !standing.settled(); ++tried) {
    const std::uint64_t most_cost = std::min<std::uint64_t>(standing.cost(), number_limit);
    if (arranger.attempt(counts, most_moves, most_cost)) standing.offer(arranger.moves());
  }
}

}  // namespace lightsout::sequencing
