#include "sequence/sequence.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <numeric>
#include <set>
#include <vector>

#include "messages/running.hpp"
#include "model/rules.hpp"
#include "runtime/expect.hpp"
#include "sequence/all_boards.hpp"
#include "sequence/arrange.hpp"
#include "sequence/best_first.hpp"
#include "sequence/cheapest.hpp"
#include "sequence/dials.hpp"
#include "sequence/game.hpp"
#include "sequence/groups.hpp"
#include "sequence/lattice.hpp"

namespace lightsout::sequencing {
namespace {

// From what is known about a game to a Result.

// The most presses of one button that a Result can hold.
std::int64_t most_presses(const Rules& rules) { return rules.direction == Direction::both ? INT_MAX / 2 : INT_MAX - 1; }

Grid presses_of(const Rules& rules, const Moves& moves) {
  Grid presses = no_presses(rules);
  for (const auto [button, times] : moves) {
    const std::size_t row = button / presses.columns();
    const std::size_t column = button % presses.columns();
    presses.set(row, column, static_cast<int>(residue(presses.at(row, column) + times, presses.states())));
  }
  return presses;
}

// Fills in all but `stopped_by`, and `solutions` where there are any. Throws Refusal past most_presses().
Result report(const Rules& rules, const Game& game, const Standing& standing, std::vector<Grid> witnesses) {
  Result result;
  if (standing.settled()) result.method = standing.method();
  if (standing.reason()) {
    result.status = Status::unsolvable;
    result.solutions = std::to_string(0);
    result.witnesses = std::move(witnesses);
    if (result.witnesses.empty()) {
      result.reason = standing.reason()->text();
    } else if (result.witnesses.front().states() != rules.states) {
      result.modulus = result.witnesses.front().states();
    }
    return result;
  }
  result.lower_bound = standing.lower_bound();
  if (!standing.best()) return result;

  result.status = standing.settled() ? Status::optimal : Status::feasible;
  if (!rules.costs.empty()) result.cost = standing.cost();
  Moves moves = *standing.best();
  Position end = game.start;
  for (Move& move : moves) {
    if (std::abs(move.times) > most_presses(rules)) throw Refusal(say::too_many_presses, most_presses(rules));
    result.count += static_cast<std::uint64_t>(std::abs(move.times));
    game.play(end, move.button, move.times);
    move.button = game.buttons[move.button].number;
  }
  result.goal = game.goal_reached(end);
  expect(result.goal.has_value(), "presses that reach the goal");
  if (!game.uniform) result.goal.reset();
  if (order_matters(rules)) {
    result.sequence = std::move(moves);
  } else {
    result.presses = presses_of(rules, moves);
  }
  return result;
}

// A* weighs every candidate at every position, so more would slow it by more than they guide it.
constexpr std::size_t most_guiding_candidates = 1024;
// The search by groups takes the candidates one at a time, so it can have as many as are quick to list: this many
// counts in all. Each light that does not matter doubles the candidates.
constexpr std::size_t most_listed_counts = 1 << 21;
// About a tenth of a second, in nanoseconds: what a step may take that is only likely to help.
constexpr std::uint64_t brief_work = 100'000'000;
// About a millisecond: a table of all boards that is no more work than this is not worth avoiding.
constexpr std::uint64_t instant_work = 1'000'000;

// Runs the methods in turn, from the cheapest, until one settles the game.
class Pursuit {
 public:
  Pursuit(const Rules& rules, const Grid& board, const Goal& goal, const Options& options, Watch& watch)
      : rules_(rules),
        board_(board),
        goal_(goal),
        options_(options),
        watch_(watch),
        game_(rules, board, goal, watch),
        standing_(game_, watch),
        table_work_(all_boards_work(game_, watch.memory())) {}

  Result run(const SolveUnrestricted& unrestricted) {
    // Counting comes first, since it is quick and a stop must not leave a solution without it.
    const int states = press_states(rules_);
    const bool countable = !order_matters(rules_) && states != INT_MAX;
    const std::string solutions = countable ? count_dial_solutions(game_, states, watch_) : "";
    std::optional<StoppedBy> stopped_by;
    try {
      pursue(unrestricted);
    } catch (const Stopped& stop) {
      stopped_by = stop.by;
    }
    Result result = report(rules_, game_, standing_, std::move(witnesses_));
    if (standing_.best()) result.solutions = solutions;
    if (!standing_.settled()) result.stopped_by = stopped_by;
    return result;
  }

 private:
  bool done() const { return standing_.settled() || best_is_past_limit_ || (options_.any && standing_.best()); }

  void pursue(const SolveUnrestricted& unrestricted) {
    if (game_.goal_reached(game_.start)) return standing_.offer({});
    const bool small_modulus = press_states(rules_) <= max_states;
    // With end stops the equations are exact, which gives a better bound than the puzzle that wraps.
    const bool by_equations = (game_.stops || !small_modulus) && equations_fit(game_, watch_.memory());
    if (small_modulus) solve_unrestricted(unrestricted, by_equations);
    if (!done() && by_equations) solve_equations();
    if (!done()) list_candidates();
    if (!done()) search();
    if (standing_.best()) lessen_changes();
    if (standing_.reason() && !small_modulus) witnesses_ = dial_witnesses(rules_, board_, goal_, watch_);
  }

  void solve_unrestricted(const SolveUnrestricted& unrestricted, bool any) {
    // Half of the time is kept for finding an order.
    const Options options{.time_limit = options_.time_limit / 2,
                          .threads = options_.threads,
                          .max_memory = watch_.memory(),
                          .any = any || options_.any,
                          .cancel = options_.cancel,
                          .progress = [&](const Progress& /*of_another_puzzle*/) { watch_.check(); }};
    Result result = unrestricted(board_, goal_, options);
    if (result.status == Status::unknown) throw Stopped{result.stopped_by.value_or(StoppedBy::time)};
    if (result.status == Status::unsolvable) {
      witnesses_ = std::move(result.witnesses);
      return standing_.rule_out(Message(say::no_counts_fit), "unrestricted");
    }
    standing_.raise(result.lower_bound, "unrestricted");
    if (any) return;
    Counts counts;
    const Grid& presses = result.presses;
    for (const Button& button : game_.buttons) {
      const int times = presses.at(button.number / presses.columns(), button.number % presses.columns());
      counts.push_back(game_.reduced(counts.size(), signed_presses(rules_.direction, presses.states(), times)));
    }
    if (result.solutions == "1" && game_.goals == 1 && !game_.stops) candidates_ = {counts};
    arrange(game_, counts, standing_, watch_);
  }

  void solve_equations() {
    Cheapest cheapest;
    const auto take_up = [&] {
      if (cheapest.lower_bound == endless) return standing_.rule_out(Message(say::no_counts_fit), "integer-program");
      standing_.raise(cheapest.lower_bound, "integer-program");
      if (!cheapest.values) return;
      cheapest.values->resize(game_.buttons.size());
      if (!game_.any_order) return arrange(game_, *cheapest.values, standing_, watch_);
      Moves moves;
      for (const std::int64_t times : *cheapest.values)
        moves.push_back({static_cast<std::uint32_t>(moves.size()), times});
      standing_.offer(moves);
    };
    // Where any order will do this is the whole problem, and it gets as long as the table of all boards would take.
    const std::uint64_t work = game_.any_order ? table_work_ : std::min(table_work_ / 4, brief_work);
    try {
      find_cheapest_within_limit(work + 1, cheapest);
    } catch (const Stopped&) {
      take_up();
      throw;
    }
    if (cheapest.lower_bound != number_limit) return take_up();
    witnesses_ = dial_witnesses(rules_, board_, goal_, watch_);
    if (witnesses_.empty()) throw Refusal(say::too_many_presses, most_presses(rules_));
    standing_.rule_out(Message(say::no_counts_fit), "integer-program");
  }

  // An answer can hold only so many presses of a button, so the search keeps within that. It is then the cheapest of
  // all unless one button pressed more often would cost less, which only a search with no limit can tell.
  void find_cheapest_within_limit(std::uint64_t work, Cheapest& cheapest) {
    const Equations unlimited = equations_of(game_);
    Equations limited = unlimited;
    const std::int64_t most = most_presses(rules_);
    std::uint64_t least_past_limit = endless;
    for (Unknown& count : limited.unknowns) {
      if (game_.stops || !game_.any_order || count.most <= most) continue;
      count = {count.cost, std::max(count.least, -most), most};
      least_past_limit = std::min(least_past_limit, static_cast<std::uint64_t>(most + 1) * count.cost);
    }
    const auto cap_bound = [&] { cheapest.lower_bound = std::min(cheapest.lower_bound, least_past_limit); };
    // It is the answer only where the search has no better, so that a proven one never depends on floating point.
    Cheapest rounded;
    if (least_past_limit != endless) rounded.values = rounded_solution(limited, watch_);
    if (rounded.values)
      rounded.cost = game_.cost({rounded.values->begin(), rounded.values->begin() + std::ssize(game_.buttons)});
    if (rounded.values && options_.any) {
      cheapest = rounded;
      return;
    }
    try {
      find_cheapest(limited, work, options_.any, watch_, cheapest);
    } catch (const Stopped&) {
      if (rounded.cost < cheapest.cost) cheapest = {rounded.values, rounded.cost, cheapest.lower_bound};
      cap_bound();
      throw;
    }
    if (cheapest.lower_bound <= least_past_limit) return;
    if (!cheapest.values) {
      cheapest.lower_bound = number_limit;
      return;
    }
    cap_bound();
    if (options_.any) return;
    Cheapest of_all = cheapest;
    find_cheapest(unlimited, work, false, watch_, of_all);
    cheapest.lower_bound = of_all.lower_bound;
    best_is_past_limit_ = of_all.cost < cheapest.cost;
  }

  void list_candidates() {
    if (game_.any_order) return;
    const auto has_period = [](const Button& button) { return button.period != 0; };
    const bool periodic = game_.stops || std::all_of(game_.buttons.begin(), game_.buttons.end(), has_period);
    if (!candidates_ && periodic && equations_fit(game_, watch_.memory() / 2)) {
      candidates_ = all_solutions(equations_of(game_), most_guiding_candidates, watch_);
      if (!candidates_ && can_search_groups()) list_many_candidates();
      if (done()) return;
    }
    if (!candidates_) {
      const auto ends_badly = [&](bool unlit_next) { return is_cut_off(game_, {game_.goal, unlit_next}, watch_); };
      const bool one_end = game_.goals == 1 && std::count(game_.goal.begin(), game_.goal.end(), Game::any_state) == 0;
      if (one_end && ends_badly(false) && (game_.press != Press::alternate || ends_badly(true))) {
        standing_.rule_out(Message(say::no_order_fits), "candidates");
      }
      return;
    }
    if (candidates_->empty()) return standing_.rule_out(Message(say::no_counts_fit), "candidates");
    for (Counts& counts : *candidates_) counts.resize(game_.buttons.size());
    candidates_ = playable(game_, std::move(*candidates_), watch_);
    if (candidates_->empty()) return standing_.rule_out(Message(say::no_order_fits), "candidates");
    standing_.raise(game_.cost(candidates_->front()), "candidates");
    if (!done()) arrange(game_, candidates_->front(), standing_, watch_);
  }

  // Many solutions often mean a short answer, which A* finds sooner than they can be listed. So it has a try first.
  void list_many_candidates() {
    search_best_first(game_, std::nullopt, standing_, watch_, std::min(brief_work / 2, watch_.memory() / 2));
    const std::size_t counts = std::min<std::uint64_t>(most_listed_counts, watch_.memory() / 64);
    if (!done()) candidates_ = all_solutions(equations_of(game_), counts / game_.buttons.size(), watch_);
  }

  // Groups are mostly far quicker than the table, but would never end on a game that has no solution.
  bool can_search_groups() const { return table_work_ > instant_work && suits_groups(game_) && standing_.best(); }

  void search() {
    if (candidates_ && can_search_groups()) return search_groups(game_, *candidates_, standing_, watch_);
    const bool guided = candidates_ && table_work_ > instant_work;
    if (table_work_ > (candidates_ ? 10 * brief_work : endless - 1)) {
      return search_best_first(game_, candidates_, standing_, watch_);
    }
    // A* takes fifty times as long for each position, but a good estimate mostly leads it through very few. It stores
    // less than two bytes for each nanosecond of work, so this try cannot fill the memory.
    if (guided) search_best_first(game_, candidates_, standing_, watch_, std::min(table_work_, watch_.memory() / 2));
    if (standing_.settled()) return;
    search_all_boards(game_, standing_, watch_);
    fewest_changes_ = true;
  }

  void lessen_changes() {
    // With two states no shortest sequence repeats a press at once, so all have as many changes.
    if (fewest_changes_ || options_.any || options_.count_only || game_.two_states) return;
    std::set<std::uint32_t> used;
    for (const Move& move : *standing_.best()) used.insert(move.button);
    if (used.size() == standing_.best()->size()) return;
    order_in_few_runs(game_, standing_, watch_);
  }

  const Rules& rules_;
  const Grid& board_;
  const Goal& goal_;
  const Options& options_;
  Watch& watch_;
  Game game_;
  Standing standing_;
  std::uint64_t table_work_;
  /// Once known, all solutions of the equations that may be playable.
  std::optional<std::vector<Counts>> candidates_;
  std::vector<Grid> witnesses_;
  bool fewest_changes_ = false;
  bool best_is_past_limit_ = false;
};

}  // namespace
}  // namespace lightsout::sequencing

namespace lightsout {

void list_by_counts(const Rules& rules, const Grid& board, const Goal& goal, const Options& options, Watch& watch,
                    Result& result) {
  using namespace sequencing;
  const Game game(rules, board, goal, watch);
  if (!equations_fit(game, watch.memory())) throw Stopped{StoppedBy::memory};
  Equations equations = equations_of(game);
  for (std::size_t button = 0; button < game.buttons.size(); ++button) {
    int turn = game.buttons[button].steps.empty() ? press_states(rules) : 1;
    for (const Step& step : game.buttons[button].steps) turn = std::lcm(turn, game.states[step.light]);
    Unknown& count = equations.unknowns[button];
    count.most = game.both_ways ? turn / 2 : turn - 1;
    count.least = count.most + 1 - turn;
  }
  const std::uint64_t least_cost = result.cost.value_or(result.count);
  const CountsList list = list_cheapest(equations, least_cost, options.list == List::all, options.list_limit, watch);
  for (const Counts& counts : list.solutions) {
    Grid& presses = result.listed.emplace_back(no_presses(rules));
    for (std::size_t button = 0; button < game.buttons.size(); ++button) {
      const std::size_t number = game.buttons[button].number;
      presses.set(number / presses.columns(), number % presses.columns(),
                  static_cast<int>(residue(counts[button], presses.states())));
    }
  }
  result.fewest_solutions = std::to_string(list.ties);
}

Result solve_sequence(const Rules& rules, const Grid& board, const Goal& goal, const Options& options,
                      const SolveUnrestricted& unrestricted) {
  expect(order_matters(rules) || press_states(rules) > max_states, "rules that the algebra cannot solve");
  if (options.list != List::none) {
    throw order_matters(rules) ? Refusal(say::no_list_of_sequences) : Refusal(say::no_list_of_large_dials, max_states);
  }
  Watch watch(options);
  try {
    return sequencing::Pursuit(rules, board, goal, options, watch).run(unrestricted);
  } catch (const Stopped& stop) {
    return {.stopped_by = stop.by};
  }
}

}  // namespace lightsout
