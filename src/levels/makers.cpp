// Makes levels under any rules by walking away from the goal.
//
// A step undoes a few random presses, each together with its mirror images, so that the board stays symmetric. The
// solver then says what the par has become. A step stands if the board is still acceptable, and no further from the par
// than before. Where one fewest solution is wanted, that holds at every step: part of such a solution is itself the
// only one for its board, so the levels that are wanted can all be reached through others.
//
// Where the symmetric boards are few, they are also tried one by one in a random order. That finds the rarest, and
// proves it when there are no more.
#include "levels/makers.hpp"

#include <algorithm>
#include <climits>
#include <numeric>
#include <set>

#include "algebra/key_set.hpp"
#include "levels/identity.hpp"
#include "levels/scramble.hpp"
#include "messages/levels.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "model/symmetry.hpp"
#include "runtime/memory.hpp"
#include "runtime/random.hpp"
#include "solve/answer_writer.hpp"
#include "solve/hosted_solver.hpp"

namespace lightsout {

Message boards_asked_for(const LevelRequest& request, std::uint64_t number) {
  const Message boards =
      request.par ? Message(say::boards_of_par, number, *request.par) : Message(say::solvable_boards, number);
  return request.unique || request.symmetry != Symmetry::none ? Message(say::boards_as_asked, boards) : boards;
}

Supply::Supply(const Rules& rules, const Goal& goal, const LevelRequest& request, Watch& watch)
    : request_(request), takes_all_(!request.unique && request.symmetry == Symmetry::none) {
  if (!counts_plain_presses(rules, goal)) {
    if (request.par && !order_matters(rules)) bound_cost(rules);
    return;
  }
  Census census(rules, goal, watch);
  solvable_ = census.solvable_boards();
  if (!request.par) {
    if (solvable_ != UINT64_MAX) bound_number(solvable_ - census.solved_boards(), takes_all_);
    return;
  }

  const std::uint64_t buttons = pressable_count(rules);
  const std::uint64_t heaviest = buttons * (rules.states - 1);
  if (census.neutral_sets_are_cheap()) {
    neutral_ = census.neutral_sets(watch);
    plan_ = plan_distribution(*neutral_, census.solved_boards(), watch);
    count_within(0.02 + 1e-6 * static_cast<double>(std::min(request.number, solvable_)), watch);
    bound_par(par_bound(*neutral_), say::par_above_bound);
  }
  // Over a field, some solution leaves one button of each basis pattern alone.
  bound_par(heaviest - (is_prime(rules.states) ? census.dimension() * (rules.states - 1) : 0), say::par_above_bound);
  if (shortage_) return;

  // Each board of the par has a press set of that weight. Far from either end there are more than anyone can ask for.
  const std::uint64_t from_end = std::min(*request.par, heaviest - *request.par);
  if (from_end <= 64) {
    Natural sets = press_set_counts(buttons, rules.states, from_end, watch).back();
    bound_number((sets *= census.solved_boards()).clamped(), false);
  }
  bound_number(solvable_, false);
}

void Supply::count_within(double seconds, Watch& watch) {
  if (!plan_.run || plan_.seconds > seconds || plan_.bytes > static_cast<double>(watch.memory())) return;
  const CountsByPar counts = plan_.run(watch);
  plan_ = {};
  bound_par(counts.size() - 1, say::par_above_hardest);
  if (!shortage_) bound_number(counts[*request_.par].clamped(), takes_all_);
}

// No button need go a whole turn, or more than half of one where it goes both ways.
void Supply::bound_cost(const Rules& rules) {
  const int states = press_states(rules);
  const double times =
      rules.direction == Direction::both ? states / 2 : states - 1;  // NOLINT(bugprone-integer-division)
  double most = 0;
  for (std::size_t button = 0; button < press_cells(rules); ++button)
    most += can_press(rules, button) ? times * cost_of(rules, button) : 0;
  if (states != INT_MAX && most < 0x1p53) {
    bound_par(static_cast<std::uint64_t>(most), rules.costs.empty() ? say::par_above_bound : say::par_above_cost);
  }
}

void Supply::bound_par(std::uint64_t heaviest, const Wording& wording) {
  if (!shortage_ && *request_.par > heaviest) shortage_.emplace(wording, *request_.par, heaviest);
}

void Supply::bound_number(std::uint64_t boards, bool exact) {
  if (shortage_ || request_.number <= boards) return;
  const Wording& wording = boards == 0 ? say::no_boards
                           : exact     ? say::only_so_many_boards
                                       : say::at_most_so_many_boards;
  const Message asked = boards_asked_for(request_, boards);
  shortage_ = boards == 0 ? Message(wording, asked) : Message(wording, boards, asked, request_.number);
}

namespace {

class ScramblingMaker : public LevelMaker {
 public:
  explicit ScramblingMaker(const Order& order)
      : order_(order),
        rules_(order.solver.rules()),
        request_(order.request),
        options_(order.options),
        solving_(order.options),
        supply_(order.supply),
        random_(request_.seed),
        scrambler_(rules_, order.goal, random_),
        flat_(1, cell_count(rules_), rules_.states),
        seen_(flat_.words(0).size()),
        few_boards_(supply_.solvable_boards() <= (1 << 18) / flat_.words(0).size()) {
    solving_.any = false;
  }

  std::optional<Level> next(Watch& watch) override {
    std::optional<Level> level = request_.par ? with_par(*request_.par, watch) : with_any_par(watch);
    if (level) seen_.insert(flat_.words(0));
    return level;
  }

 private:
  bool is_new(const Grid& board) {
    flatten_board(rules_, board, flat_);
    return !seen_.find(flat_.words(0));
  }

  bool prove(const Grid& board, bool with_presses, Watch& watch) {
    solving_.count_only = !with_presses;
    // The next boards are made from these presses, so the choice among tied ones is part of what a seed gives.
    if (with_presses && !solver_of_presses_) solver_of_presses_ = HostedSolver::without_sparse_methods(rules_);
    const Solver& solver = with_presses ? *solver_of_presses_ : order_.solver;
    const bool proven = solve_in_time(order_, solver, board, solving_, watch, result_);
    self_check(result_.status != Status::unsolvable);
    return proven;
  }

  std::uint64_t par_of(const Grid& board, bool with_presses, Watch& watch) {
    watch.check();
    if (!prove(board, with_presses, watch)) throw Stopped{};
    return result_.count;
  }

  // For the board that is_new() saw last. Where boards are few, none is solved twice.
  bool has_par(const Grid& board, std::uint64_t par, Watch& watch) {
    if (par_of(board, false, watch) == par) return true;
    if (few_boards_) seen_.insert(flat_.words(0));
    return false;
  }

  // Every solvable board comes from equally many pairs of a press set and a goal, so it is as likely as any other.
  Level with_any_par(Watch& watch) {
    Level level;
    do {
      watch.check();
      level.board = scrambler_.board_solved_by(scrambler_.any_presses(watch));
    } while (meets_goal(rules_, level.board, order_.goal) || !is_new(level.board));
    if (!options_.any && prove(level.board, false, watch)) level.par = result_.count;
    return level;
  }

  // A random set of that many presses mostly has the par. Only a hard one takes a climb.
  std::optional<Level> with_par(std::uint64_t par, Watch& watch) {
    for (std::uint64_t patience = 1024; !supply_.shortage(); watch.check()) {
      Grid board = scrambler_.board_solved_by(scrambler_.presses_of_weight(par, watch));
      if (is_new(board)) {
        if (has_par(board, par, watch)) return Level{std::move(board), par};
        if (std::optional<Grid> presses = climb(par, patience, watch)) {
          scrambler_.reweigh(*presses, par, watch);
          board = scrambler_.board_solved_by(*presses);
          if (is_new(board)) {
            self_check(par_of(board, false, watch) == par);
            return Level{std::move(board), par};
          }
        } else if (!few_boards_) {
          patience += patience / 2;
        }
      }
      if (std::optional<Grid> drawn = draw_among_few(par, watch)) return Level{std::move(*drawn), par};
      // Counting pays once the search has taken a fair share of what the count would.
      const double affordable = options_.time_limit > 0 ? options_.time_limit / 2 : 1e9;
      supply_.count_within(std::min(4 * watch.seconds(), affordable), watch);
    }
    return std::nullopt;
  }

  // The other proposals favour some boards, and could take very long to reach the last of a par. Where boards are few,
  // uniform draws get to each.
  std::optional<Grid> draw_among_few(std::uint64_t par, Watch& watch) {
    for (std::uint64_t draw = 0; few_boards_ && draw <= supply_.solvable_boards() / 64; ++draw) {
      Grid board = scrambler_.board_solved_by(scrambler_.any_presses(watch));
      if (is_new(board) && has_par(board, par, watch)) return board;
    }
    return std::nullopt;
  }

  // A fewest-press set of at least `par` presses.
  std::optional<Grid> climb(std::uint64_t par, std::uint64_t patience, Watch& watch) {
    const NeutralSets* neutral = supply_.neutral_sets();
    if (!std::exchange(climber_tried_, true) && neutral != nullptr && Climber::suits(*neutral)) {
      climber_.emplace(*neutral, watch);
    }
    if (!climber_) return climb_by_solving(par, patience, watch);
    Grid presses = scrambler_.all_presses(watch);
    const std::uint64_t fixed = neutral->fixed_buttons * (rules_.states - 1);
    if (climber_->climb(par - std::min(par, fixed), patience, random_, watch, presses)) return presses;
    // With many states, exchanging single presses can be a poor way to get about.
    return climb_by_solving(par, patience / 16, watch);
  }

  // Needs no table of the neutral sets: start from the solution of a random board, add presses, and keep
  // the new solution unless it is lighter. The stride grows while that works, and shrinks when it does not.
  std::optional<Grid> climb_by_solving(std::uint64_t par, std::uint64_t patience, Watch& watch) {
    if (few_boards_) return std::nullopt;  // drawing does better
    std::uint64_t weight = par_of(scrambler_.board_solved_by(scrambler_.any_presses(watch)), true, watch);
    Grid presses = result_.presses;
    for (std::uint64_t stride = par; weight < par; --patience) {
      if (patience == 0) return std::nullopt;
      stride = std::clamp<std::uint64_t>(stride, 1, par - weight);
      Grid heavier = presses;
      scrambler_.reweigh(heavier, weight + stride, watch);
      const std::uint64_t reached = par_of(scrambler_.board_solved_by(heavier), true, watch);
      stride = reached > weight ? 2 * stride : stride / 2;
      // A rare step down leaves a set that no press can be added to.
      if (reached < weight && (reached + 1 < weight || random_.below(64) != 0)) continue;
      weight = reached;
      presses = result_.presses;
    }
    return presses;
  }

  Order order_;
  const Rules& rules_;
  const LevelRequest& request_;
  const Options& options_;
  Options solving_;
  Supply& supply_;
  Random random_;
  Scrambler scrambler_;
  bool climber_tried_ = false;
  std::optional<Climber> climber_;
  std::optional<Solver> solver_of_presses_;
  Result result_;
  Grid flat_;    // the board that is_new() saw last
  KeySet seen_;  // the levels made, and some boards of another par
  bool few_boards_;
};

}  // namespace

std::unique_ptr<LevelMaker> scrambling_maker(const Order& order) { return std::make_unique<ScramblingMaker>(order); }

namespace {

std::vector<BoardSymmetry> symmetries_asked_for(const Order& order) {
  const Symmetry wanted = order.request.symmetry;
  if (wanted == Symmetry::none) return {};
  Watch watch(order.options);
  std::vector<BoardSymmetry> found = symmetries_of(order.solver.rules(), order.goal, watch);
  if (wanted == Symmetry::full) return found;
  const auto kind = wanted == Symmetry::mirror ? BoardSymmetry::Kind::left_to_right : BoardSymmetry::Kind::half_turn;
  std::erase_if(found, [&](const BoardSymmetry& symmetry) { return symmetry.kind != kind; });
  if (found.empty()) throw Refusal(say::no_such_symmetry, wanted == Symmetry::mirror ? "mirror" : "turn");
  return found;
}

class WalkingMaker : public LevelMaker {
 public:
  explicit WalkingMaker(const Order& order)
      : order_(order),
        rules_(order.solver.rules()),
        request_(order.request),
        solving_(order.options),
        random_(request_.seed) {
    constexpr double bytes_per_cell = 1024;  // its button's steps, in the symmetry test and as a move
    require_memory(bytes_per_cell * static_cast<double>(cell_count(rules_)), memory_limit(solving_.max_memory),
                   say::room_for_board);
    const std::vector<BoardSymmetry> symmetries = symmetries_asked_for(order);
    find_orbits(symmetries);
    find_moves(symmetries);
    solving_.any = solving_.any && !request_.par && !request_.unique;
    solving_.count_only = !request_.unique;
    solving_.list = request_.unique ? List::fewest : List::none;
    solving_.list_limit = 1;
  }

  std::optional<Level> next(Watch& watch) override {
    for (std::uint64_t patience = 256;; patience += untried_.empty() ? patience / 8 : 0) {
      watch.check();
      std::optional<Level> level = request_.par ? walk(*request_.par, patience, watch) : draw(watch);
      for (std::uint64_t tries = request_.par ? patience : 1; !level && tries > 0 && !untried_.empty(); --tries) {
        level = level_of(numbered_board(untried_.back()), watch);
        untried_.pop_back();
      }
      if (level) return level;
      if (few_boards_ && untried_.empty()) break;
    }
    order_.supply.bound_number(made_.size(), true);
    return std::nullopt;
  }

 private:
  using Effect = std::vector<std::pair<std::uint32_t, std::int32_t>>;  // lights and steps
  // One press of a button and of each of its images.
  struct Move {
    Effect effect;
    std::uint64_t cost;
  };

  void find_orbits(const std::vector<BoardSymmetry>& symmetries) {
    double boards = 1;
    for (std::uint32_t light = 0; light < cell_count(rules_); ++light) {
      std::set<std::uint32_t> orbit{light};
      for (const BoardSymmetry& symmetry : symmetries) orbit.insert(symmetry.image[light]);
      if (is_marked(rules_.holes, light) || *orbit.begin() != light) continue;
      orbits_.emplace_back(orbit.begin(), orbit.end());
      boards *= states_of(rules_, light);
    }
    few_boards_ = boards <= 1 << 18;  // a few seconds of solving
    untried_.resize(few_boards_ ? static_cast<std::size_t>(boards) : 0);
    std::iota(untried_.begin(), untried_.end(), 0);
    random_.shuffle(untried_);
  }

  void find_moves(const std::vector<BoardSymmetry>& symmetries) {
    for (std::size_t button = 0; button < press_cells(rules_); ++button) {
      Effect own;
      for (const Step& step : steps_of(rules_, button)) own.emplace_back(step.light, step.amount);
      std::set<Effect> images{own};
      for (const BoardSymmetry& symmetry : symmetries) {
        Effect image = own;
        for (auto& [light, amount] : image) light = symmetry.image[light];
        std::sort(image.begin(), image.end());
        images.insert(std::move(image));
      }
      if (own.empty()) continue;
      Move& move = moves_.emplace_back(Move{{}, images.size() * cost_of(rules_, button)});
      for (const Effect& image : images) move.effect.insert(move.effect.end(), image.begin(), image.end());
    }
  }

  void set(Grid& board, std::uint32_t light, std::int64_t state) const {
    board.set(light / rules_.columns, light % rules_.columns, static_cast<int>(state));
  }

  void undo(const Move& move, std::int64_t times, Grid& board) const {
    for (const auto& [light, amount] : move.effect) {
      const std::int64_t states = states_of(rules_, light);
      const std::int64_t state = board.at(light / rules_.columns, light % rules_.columns) - times * amount;
      set(board, light, (state % states + states) % states);
    }
  }

  // Gives each orbit the state that `choose(first light)` returns.
  template <class Choose>
  Grid board_of(const Choose& choose) const {
    Grid board(rules_.rows, rules_.columns, rules_.states);
    for (const std::vector<std::uint32_t>& orbit : orbits_) {
      const auto state = static_cast<std::int64_t>(choose(orbit[0]));
      for (const std::uint32_t light : orbit) set(board, light, state);
    }
    return board;
  }

  Grid numbered_board(std::uint32_t number) const {
    return board_of([&](std::uint32_t light) {
      return std::exchange(number, number / states_of(rules_, light)) % states_of(rules_, light);
    });
  }

  Grid solved_board() {
    const Goal& goal = order_.goal;
    const std::uint64_t state =
        goal.kind == Goal::Kind::uniform ? random_.below(shared_states(rules_, goal)) : goal.state;
    return board_of([&](std::uint32_t light) -> std::uint64_t {
      if (is_marked(goal.ignored, light)) return random_.below(states_of(rules_, light));
      return goal.kind == Goal::Kind::board ? goal.board.at(light / rules_.columns, light % rules_.columns) : state;
    });
  }

  // Whether the board is solvable and, where that is asked, has one fewest solution. result_ then has its par.
  bool is_acceptable(const Grid& board, Watch& watch) {
    watch.check();
    const bool proven = solve_in_time(order_, order_.solver, board, solving_, watch, result_);
    if (result_.status == Status::unsolvable) return false;
    const bool needs_proof = request_.par || request_.unique;
    if (result_.status == Status::unknown || (needs_proof && (!proven || result_.stopped_by))) throw Stopped{};
    return !request_.unique || result_.fewest_solutions == "1";
  }

  std::uint64_t par_found() const { return result_.cost.value_or(result_.count); }
  Digest::Value digest(const Grid& board) const { return Digest().add(flat_board(rules_, board).words(0)).value(); }

  std::optional<Level> level_of(Grid board, Watch& watch) {
    if (made_.find(digest(board)) || (!request_.par && meets_goal(rules_, board, order_.goal))) return std::nullopt;
    if (!is_acceptable(board, watch) || par_found() != request_.par.value_or(par_found())) return std::nullopt;
    made_.insert(digest(board));
    return Level{std::move(board), result_.status == Status::optimal ? std::optional(par_found()) : std::nullopt};
  }

  // Drawing among all symmetric boards is fair to each, but few of them may be solvable.
  std::optional<Level> draw(Watch& watch) {
    const bool scrambling_is_fair = request_.symmetry == Symmetry::none && !order_matters(rules_);
    for (int tries = scrambling_is_fair ? 0 : 32; tries > 0; --tries) {
      const Grid board = board_of([&](std::uint32_t light) { return random_.below(states_of(rules_, light)); });
      if (std::optional<Level> level = level_of(board, watch)) return level;
    }
    // End stops leave no way back from most scrambles, and a heavy scramble often has ties, so some are lighter.
    const int shrink =
        request_.unique || !scrambling_is_fair ? static_cast<int>(std::min(failed_draws_++ / 4, random_.below(32))) : 0;
    Grid board = solved_board();
    for (const Move& move : moves_) {
      const auto times = static_cast<std::int64_t>(random_.below(press_states(rules_)) >> (shrink / 2));
      if (shrink % 2 == 0 || random_.below(2) == 0) undo(move, times, board);
    }
    std::optional<Level> level = level_of(std::move(board), watch);
    if (level) failed_draws_ = 0;
    return level;
  }

  // Undoes random presses that cost at most `budget` in all, or one that may cost more.
  Grid stepped(Grid board, std::uint64_t budget) {
    std::uint64_t spent = 0;
    for (int misses = 0; !moves_.empty() && misses < 8 && (spent == 0 || spent < budget);) {
      const Move& move = moves_[random_.below(moves_.size())];
      if (spent + move.cost > budget && ++misses < 8) continue;
      if (spent != 0 && misses == 8) break;
      // With many states a par can be in the millions, so each button takes its share at once.
      const std::uint64_t times = 1 + (std::max(budget, spent) - spent) / move.cost / (2 * moves_.size());
      const bool backwards = (rules_.direction == Direction::both || budget == 0) && random_.below(2) == 0;
      undo(move, static_cast<std::int64_t>(times % press_states(rules_)) * (backwards ? -1 : 1), board);
      spent += times * move.cost;
    }
    return board;
  }

  // The stride grows while steps stand, and shrinks when they do not.
  std::optional<Level> walk(std::uint64_t par, std::uint64_t patience, Watch& watch) {
    Grid board = solved_board();
    if (par == 0) return level_of(std::move(board), watch);
    std::uint64_t reached = 0;
    const auto distance = [par](std::uint64_t other) { return std::max(par, other) - std::min(par, other); };
    for (std::uint64_t stride = par; patience > 0; --patience) {
      stride = std::min(stride, par - std::min(par, reached));
      Grid next = stepped(board, stride);
      const bool acceptable = is_acceptable(next, watch);
      stride = acceptable && par_found() > reached ? 2 * stride + 1 : stride / 2;
      // Now and then a step away stands, or a board with no step towards the par would be a trap.
      if (!acceptable || (distance(par_found()) > distance(reached) && random_.below(reached == par ? 2 : 16) != 0))
        continue;
      reached = par_found();
      board = std::move(next);
      if (reached == par && made_.insert(digest(board)).second) return Level{std::move(board), par};
    }
    return std::nullopt;
  }

  Order order_;
  const Rules& rules_;
  const LevelRequest& request_;
  Options solving_;
  Random random_;
  std::vector<std::vector<std::uint32_t>> orbits_;  // lights that a symmetric board has alike
  std::vector<Move> moves_;
  bool few_boards_ = false;
  std::vector<std::uint32_t> untried_;
  std::uint64_t failed_draws_ = 0;
  KeySet made_{std::tuple_size_v<Digest::Value>};
  Result result_;
};

}  // namespace

std::unique_ptr<LevelMaker> walking_maker(const Order& order) { return std::make_unique<WalkingMaker>(order); }

}  // namespace lightsout
