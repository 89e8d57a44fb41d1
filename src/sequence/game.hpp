// A game in which the order of presses matters: its moves, the best sequence so far, and what any sequence must
// balance.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lightsout/solver.hpp"
#include "messages/message.hpp"
#include "model/rules.hpp"
#include "runtime/watch.hpp"

namespace lightsout::sequencing {

// A puzzle under any rules, in the one form that the methods of this folder play on.

/// How often each of Game::buttons is pressed; negative for the other way.
using Counts = std::vector<std::int64_t>;
/// In this folder a Move's `button` is a place in Game::buttons.
using Moves = std::vector<Move>;

/// Costs and periods stay below this, so that a few of them can be added in 64 bits.
inline constexpr std::int64_t number_limit = std::int64_t{1} << 60;

struct Button {
  /// As the rules number it. Under lit-only or alternating presses, also its own light.
  std::uint32_t number;
  std::uint32_t cost;
  std::vector<Step> steps;
  /// After this many presses every light is where it was. 0 if never, or past number_limit.
  std::int64_t period;
};

struct Position {
  std::vector<int> lights;
  /// Under alternating presses, whether the next one must be of an unlit cell.
  bool unlit_next = false;
};

struct Game {
  static constexpr int any_state = -1;

  /// Throws Refusal if the game does not fit the watch's memory, and takes what it holds out of that.
  Game(const Rules& rules, const Grid& board, const Goal& wanted, Watch& watch);

  /// How many presses in a row the rules allow, from 0 up to `times` and with its sign.
  std::int64_t allowed(const Position& position, std::uint32_t button, std::int64_t times) const;
  /// Makes the presses without asking whether the rules allow them, and wraps a light even where there are end stops.
  /// A search can therefore undo any presses by playing -times, and need not copy the position.
  void play(Position& position, std::uint32_t button, std::int64_t times) const;
  /// Where one light goes in one press, or nothing if an end stop forbids it.
  std::optional<int> moved(std::uint32_t light, int state, std::int64_t amount) const;
  /// The count nearest to zero that does the same as `count` and can be pressed. Without a period, `count` itself.
  std::int64_t reduced(std::uint32_t button, std::int64_t count) const;
  /// Which of the goals the lights show, if any.
  std::optional<int> goal_reached(const Position& position) const;
  /// 1, and -1 too where a press may go either way.
  std::span<const int> signs() const;
  std::uint64_t cost(const Counts& counts) const;

  /// For each light. A hole has one state.
  std::vector<int> states;
  Position start;
  /// The wanted state of each light, or any_state. There are `goals` goals in all: this one, this one with 1 added to
  /// every light, and so on. That is how "all alike" is held: as all zeros, with as many goals as there are states.
  std::vector<int> goal;
  bool uniform;
  int goals;
  /// Those that can be pressed at all.
  std::vector<Button> buttons;
  Press press;
  bool stops;
  bool both_ways;
  bool two_states;
  /// For each light, whether presses can only raise it or only lower it, up to an end stop.
  std::vector<bool> one_way;
  /// Whether presses that add up to the goal are legal in any order: nothing restricts them, or the lights are
  /// counters, which pass no end on the way since they never turn back.
  bool any_order;
};

/// The least common multiple, or 0 if either is 0 or it is past number_limit.
std::int64_t common_period(std::int64_t a, std::int64_t b);

// What is known about a game so far: the best sequence found, and a cost that no sequence can beat.

/// The cost of a sequence that does not exist.
inline constexpr std::uint64_t endless = std::uint64_t{1} << 62;

class Standing {
 public:
  Standing(const Game& game, Watch& watch) : game_(game), watch_(watch) {}

  /// Keeps a legal sequence that reaches the goal if it is the cheapest so far, or as cheap with fewer changes of
  /// button.
  void offer(const Moves& moves);
  /// A bound above the cost in hand is an internal error.
  void raise(std::uint64_t bound, std::string_view method);
  void rule_out(Message reason, std::string_view method);

  const std::optional<Moves>& best() const { return best_; }
  std::uint64_t cost() const { return cost_; }
  std::uint64_t lower_bound() const { return lower_bound_; }
  /// Whether the best sequence is proven shortest, or it is proven that there is none.
  bool settled() const { return lower_bound_ == cost_; }
  const std::optional<Message>& reason() const { return reason_; }
  /// The method that gave the lower bound.
  std::string_view method() const { return method_; }

 private:
  void check_and_show();

  const Game& game_;
  Watch& watch_;
  std::optional<Moves> best_;
  std::uint64_t cost_ = endless;
  std::uint64_t lower_bound_ = 0;
  std::optional<Message> reason_;
  std::string_view method_ = "unrestricted";
};

/// A search in rounds looks at everything up to a limit on the cost, and then widens it. This is the limit after
/// `limit`, where the first was `first` and no solution costs less than `lower_bound`. The work of a round grows as a
/// power of the distance from `first`, so a quarter more wastes little on repeats and little on going too far.
constexpr std::uint64_t wider_limit(std::uint64_t first, std::uint64_t limit, std::uint64_t lower_bound) {
  return std::max(lower_bound, limit + (limit - first) / 4);
}

// With two states, which cells are pressed decides how many presses are of lit cells, whatever their order.
//
// Two lit neighbours cannot both be pressed lit: the first darkens the second. In general, let neighbours move each
// other and each button move itself, and for a set of cells let
//
//   q = (cells in the set) + 2 * (pairs of neighbours in it) + 2 * (cells in it that were lit at the start)
//
// Take the set of cells pressed an odd number of times so far. A press of a dark cell adds 1 to q modulo 4, and a press
// of a lit one adds 3. So q = presses + 2 * (lit presses) modulo 4. For the two neighbours q is 2 + 2 + 4 = 0, and
// two lit presses would make it 2. Where no button moves itself, the first term goes from both sides.

class Neighbours {
 public:
  /// The game has two states, and one button a cell.
  Neighbours(const Game& game, Watch& watch);

  /// The other buttons that move this one's cell, or whose cells it moves.
  std::span<const std::uint32_t> of(std::uint32_t button) const { return lists_[button]; }

  /// False only if `presses`, of which `lit` are of lit cells, cannot press each button of `group` as often as `counts`
  /// says, up to an even number. No neighbour outside the group may have an odd count.
  bool balances(const Position& from, std::span<const std::uint32_t> group, const Counts& counts, std::int64_t presses,
                std::int64_t lit) const;

 private:
  const Game& game_;
  std::vector<std::vector<std::uint32_t>> lists_;
  bool rule_holds_ = true;
  bool move_themselves_ = false;
};

}  // namespace lightsout::sequencing
