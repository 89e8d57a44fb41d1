#include "sequence/best_first.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <deque>
#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "algebra/key_set.hpp"
#include "messages/running.hpp"
#include "sequence/game.hpp"

namespace lightsout::sequencing {
namespace {

// Lower bounds on what it still costs to reach the goal, for the positions one press away from a given one.

class Estimate {
 public:
  /// `candidates` must outlive this.
  Estimate(const Game& game, const std::optional<std::vector<Counts>>& candidates);

  /// Stands at the position that these presses, one count a button, lead to. They must stay in place until the next
  /// call.
  void stand_at(std::span<const std::int32_t> pressed);
  /// For `position`, which one more press has led to. `endless` if the goal is out of its reach.
  std::uint64_t after(Move move, const Position& position) const;
  /// About how many nanoseconds after() takes.
  std::uint64_t work() const { return candidates_ ? 20 * candidates_->size() : 10 * game_.states.size(); }

 private:
  std::uint64_t owed(const Counts& candidate, std::uint32_t button, std::int64_t pressed) const;
  std::uint64_t by_distance(const Position& position) const;

  const Game& game_;
  const std::optional<std::vector<Counts>>& candidates_;
  std::span<const std::int32_t> pressed_;
  /// For each candidate, what is left of it.
  std::vector<std::uint64_t> totals_;
  /// The farthest that one press moves each light, and all lights together.
  std::vector<std::uint64_t> longest_steps_;
  std::uint64_t longest_press_ = 0;
  std::uint64_t cheapest_press_ = endless;
};

std::uint64_t distance_round(const Game& game, std::size_t light, int difference) {
  const int straight = std::abs(difference);
  return game.stops ? straight : std::min(straight, game.states[light] - straight);
}

Estimate::Estimate(const Game& game, const std::optional<std::vector<Counts>>& candidates)
    : game_(game), candidates_(candidates), longest_steps_(game.states.size()) {
  for (const Button& button : game.buttons) {
    std::uint64_t all = 0;
    for (const auto [light, amount] : button.steps) {
      if (game.goal[light] == Game::any_state) continue;
      longest_steps_[light] = std::max(longest_steps_[light], distance_round(game, light, amount));
      all += distance_round(game, light, amount);
    }
    longest_press_ = std::max(longest_press_, all);
    cheapest_press_ = std::min<std::uint64_t>(cheapest_press_, button.cost);
  }
}

std::uint64_t Estimate::owed(const Counts& candidate, std::uint32_t button, std::int64_t pressed) const {
  const std::int64_t left = game_.reduced(button, candidate[button] - pressed);
  if (left < 0 && !game_.both_ways) return endless;
  // Too low a bound is still true, and this one keeps the sums in range.
  return std::min<std::uint64_t>(std::abs(left), INT32_MAX) * game_.buttons[button].cost;
}

void Estimate::stand_at(std::span<const std::int32_t> pressed) {
  pressed_ = pressed;
  totals_.clear();
  if (!candidates_) return;
  for (const Counts& candidate : *candidates_) {
    std::uint64_t total = 0;
    for (std::uint32_t button = 0; button < pressed.size() && total < endless; ++button) {
      total += owed(candidate, button, pressed[button]);
    }
    totals_.push_back(total);
  }
}

std::uint64_t Estimate::after(Move move, const Position& position) const {
  if (!candidates_) return by_distance(position);
  std::uint64_t least = endless;
  for (std::size_t candidate = 0; candidate < totals_.size(); ++candidate) {
    if (totals_[candidate] >= endless) continue;
    const Counts& counts = (*candidates_)[candidate];
    least = std::min(least, totals_[candidate] - owed(counts, move.button, pressed_[move.button]) +
                                owed(counts, move.button, pressed_[move.button] + move.times));
  }
  return least;
}

std::uint64_t Estimate::by_distance(const Position& position) const {
  if (game_.goals > 1) return 0;
  const auto presses_for = [](std::uint64_t distance, std::uint64_t step) { return (distance + step - 1) / step; };
  std::uint64_t presses = 0;
  std::uint64_t all = 0;
  for (std::size_t light = 0; light < game_.goal.size(); ++light) {
    const int short_by = game_.goal[light] - position.lights[light];
    if (game_.goal[light] == Game::any_state || short_by == 0) continue;
    if (longest_steps_[light] == 0) return endless;
    presses = std::max(presses, presses_for(distance_round(game_, light, short_by), longest_steps_[light]));
    all += distance_round(game_, light, short_by);
  }
  return all == 0 ? 0 : std::max(presses, presses_for(all, longest_press_)) * cheapest_press_;
}

constexpr std::string_view best_first_name = "best-first";

// A position as a key. No field lies across two words:
//
//   bit 0        bits 1 to 3    bits 4 to 6    ...
//   unlit next   light 0        light 1              for lights of 5 to 8 states
class Packing {
 public:
  explicit Packing(const Game& game) {
    std::size_t bit = 1;
    for (const int states : game.states) {
      const auto width = static_cast<std::size_t>(64 - std::countl_zero(static_cast<Word>(states - 1) | 1));
      if (bit % 64 + width > 64) bit += 64 - bit % 64;
      fields_.push_back({bit / 64, bit % 64, (Word{1} << width) - 1});
      bit += width;
    }
    words_ = (bit + 63) / 64;
  }

  std::size_t words() const { return words_; }

  /// Writes whose turn it is, and one light.
  void write(Row key, const Position& position, std::size_t light) const {
    const auto [word, shift, mask] = fields_[light];
    key[word] = (key[word] & ~(mask << shift)) | static_cast<Word>(position.lights[light]) << shift;
    key[0] = (key[0] & ~Word{1}) | (position.unlit_next ? 1 : 0);
  }

  void read(ConstRow key, Position& position) const {
    position.unlit_next = (key[0] & 1) != 0;
    for (std::size_t light = 0; light < fields_.size(); ++light) {
      position.lights[light] = static_cast<int>(key[fields_[light].word] >> fields_[light].shift & fields_[light].mask);
    }
  }

 private:
  struct Field {
    std::size_t word;
    std::size_t shift;
    Word mask;
  };
  std::vector<Field> fields_;
  std::size_t words_;
};

class BestFirst {
 public:
  BestFirst(const Game& game, const std::optional<std::vector<Counts>>& candidates, Standing& standing, Watch& watch)
      : game_(game),
        standing_(standing),
        watch_(watch),
        pace_(watch),
        estimate_(game, candidates),
        packing_(game),
        seen_(packing_.words()),
        position_(game.start),
        key_(packing_.words()),
        pressed_(game.buttons.size()) {}

  void run(std::uint64_t most_work) {
    for (std::size_t light = 0; light < game_.states.size(); ++light) packing_.write(key_, position_, light);
    reach({}, 0);
    const std::uint64_t most_expanded = most_work / (press_work() * game_.buttons.size() * game_.signs().size() + 1);
    while (!open_.empty() && open_.top().bound < standing_.cost() && !standing_.settled()) {
      if (expanded_ > most_expanded) return;
      const Entry entry = open_.top();
      open_.pop();
      if (entry.cost != nodes_[entry.node].cost) continue;
      standing_.raise(entry.bound, best_first_name);
      packing_.read(seen_[entry.node], position_);
      if (game_.goal_reached(position_)) {
        standing_.offer(moves_to(entry.node));
      } else {
        expand(entry.node);
      }
    }
    if (!standing_.best())
      return standing_.rule_out(Message(say::goal_not_among_boards, seen_.size()), best_first_name);
    standing_.raise(standing_.cost(), best_first_name);
  }

 private:
  // The cheapest way known to the position with the same number in seen_.
  struct Node {
    std::uint64_t cost = 0;
    std::uint32_t parent = 0;
    /// The parent's place in histories_.
    std::uint32_t history = 0;
    std::uint32_t button = 0;
    std::int32_t sign = 0;
  };

  struct Entry {
    std::uint64_t bound;
    std::uint64_t cost;
    std::uint32_t node;

    // Among equal bounds the deepest comes first, so that the search dives for the goal.
    bool operator<(const Entry& other) const { return std::pair(other.bound, cost) < std::pair(bound, other.cost); }
  };

  std::uint64_t press_work() const { return 100 + estimate_.work() + key_.size(); }

  // `key_` holds the position.
  void reach(const Node& way, std::uint64_t rest) {
    const double bytes = seen_.bytes() + static_cast<double>(sizeof(Node) * nodes_.size()) +
                         static_cast<double>(sizeof(Entry) * open_.size()) + 4 * static_cast<double>(histories_.size());
    if (bytes > static_cast<double>(watch_.memory())) throw Stopped{StoppedBy::memory};
    const auto [number, is_new] = seen_.insert(key_);
    if (!is_new && nodes_[number].cost <= way.cost) return;
    (is_new ? nodes_.emplace_back() : nodes_[number]) = way;
    open_.push({way.cost + rest, way.cost, static_cast<std::uint32_t>(number)});
  }

  // Works out pressed_ for a node, and keeps it for its children.
  std::uint32_t recall_presses(const Node& node) {
    if (node.sign != 0) {
      std::copy_n(histories_.begin() + static_cast<std::ptrdiff_t>(node.history * pressed_.size()), pressed_.size(),
                  pressed_.begin());
      pressed_[node.button] += node.sign;
    }
    histories_.insert(histories_.end(), pressed_.begin(), pressed_.end());
    return expanded_++;
  }

  void expand(std::uint32_t number) {
    const Node node = nodes_[number];
    const std::uint32_t history = recall_presses(node);
    estimate_.stand_at(pressed_);
    for (std::uint32_t button = 0; button < game_.buttons.size(); ++button) {
      for (const int sign : game_.signs()) {
        pace_.spend(press_work());
        if (game_.allowed(position_, button, sign) == 0) continue;
        game_.play(position_, button, sign);
        const std::uint64_t cost = node.cost + game_.buttons[button].cost;
        const std::uint64_t rest = estimate_.after({button, sign}, position_);
        if (cost + rest < standing_.cost()) {
          copy_row(key_, seen_[number]);
          packing_.write(key_, position_, 0);
          for (const Step step : game_.buttons[button].steps) packing_.write(key_, position_, step.light);
          reach({cost, number, history, button, sign}, rest);
        }
        game_.play(position_, button, -sign);
      }
    }
  }

  Moves moves_to(std::uint32_t number) const {
    Moves moves;
    for (; number != 0; number = nodes_[number].parent) moves.push_back({nodes_[number].button, nodes_[number].sign});
    std::reverse(moves.begin(), moves.end());
    return moves;
  }

  const Game& game_;
  Standing& standing_;
  Watch& watch_;
  Pace pace_;
  Estimate estimate_;
  Packing packing_;
  // Deques grow without ever holding two copies, so their sizes say what memory they take.
  KeySet seen_;
  std::deque<Node> nodes_;
  std::priority_queue<Entry, std::deque<Entry>> open_;
  /// For each node taken up, how often each button was pressed on the way to it.
  std::deque<std::int32_t> histories_;
  std::uint32_t expanded_ = 0;
  Position position_;
  std::vector<Word> key_;
  std::vector<std::int32_t> pressed_;
};

}  // namespace

void search_best_first(const Game& game, const std::optional<std::vector<Counts>>& candidates, Standing& standing,
                       Watch& watch, std::uint64_t most_work) {
  BestFirst(game, candidates, standing, watch).run(most_work);
}

}  // namespace lightsout::sequencing
