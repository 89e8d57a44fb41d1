#include "sequence/all_boards.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "messages/running.hpp"
#include "runtime/expect.hpp"

namespace lightsout::sequencing {
namespace {

constexpr std::string_view all_boards_name = "all-boards";
constexpr std::int32_t forbidden = -1;

// The numbers of a position's low half and high half.
using Place = std::array<std::int32_t, 2>;

// Cuts the lights into two halves with about as many positions each. Whose turn it is counts as one more light.
struct Halves {
  explicit Halves(const Game& game) : states(game.states) {
    states.push_back(game.press == Press::alternate ? 2 : 1);
    for (const int count : states) positions *= count;
    for (const int count : states) {
      const int half = sizes[1] == 1 && sizes[0] * sizes[0] * count <= positions ? 0 : 1;
      half_of.push_back(half);
      sizes[half] *= count;
    }
  }

  std::vector<int> states;
  std::vector<int> half_of;
  double positions = 1;
  std::array<double, 2> sizes{1, 1};
};

// One press: of one button, one way, on one turn.
struct Transition {
  Move move;
  std::uint32_t cost;
  std::array<std::vector<std::int32_t>, 2> forward{};
  std::array<std::vector<std::int32_t>, 2> backward{};
};

Transition transition_of(const Game& game, const Halves& halves, Move move, bool unlit) {
  const Button& button = game.buttons[move.button];
  std::vector<std::int64_t> amounts(game.states.size());
  for (const Step step : button.steps) amounts[step.light] = step.amount * move.times;
  const auto moved = [&](std::uint32_t light, int state) -> std::optional<int> {
    if (light == game.states.size()) {
      return state == (unlit ? 1 : 0) ? std::optional((state + 1) % halves.states[light]) : std::nullopt;
    }
    const bool wants_unlit = unlit || game.press == Press::unlit;
    if (game.press != Press::any && light == button.number && (state == 0) != wants_unlit) return std::nullopt;
    return game.moved(light, state, amounts[light]);
  };
  Transition transition{move, button.cost, {{{0}, {0}}}};
  for (std::uint32_t light = 0; light < halves.states.size(); ++light) {
    std::vector<std::int32_t>& table = transition.forward[halves.half_of[light]];
    const std::vector<std::int32_t> lower = std::exchange(table, {});
    for (int state = 0; state < halves.states[light]; ++state) {
      const std::optional<int> digit = moved(light, state);
      for (const std::int32_t rest : lower) {
        table.push_back(digit && rest != forbidden ? *digit * static_cast<std::int32_t>(lower.size()) + rest
                                                   : forbidden);
      }
    }
  }
  for (const int half : {0, 1}) {
    const std::vector<std::int32_t>& table = transition.forward[half];
    transition.backward[half].assign(table.size(), forbidden);
    for (std::size_t from = 0; from < table.size(); ++from) {
      if (table[from] != forbidden) transition.backward[half][table[from]] = static_cast<std::int32_t>(from);
    }
  }
  return transition;
}

class BoardTable {
 public:
  BoardTable(const Game& game, Standing& standing, Watch& watch)
      : game_(game),
        standing_(standing),
        watch_(watch),
        pace_(watch),
        halves_(game),
        low_size_(static_cast<std::uint32_t>(halves_.sizes[0])),
        nowhere_(static_cast<std::uint32_t>(halves_.positions)),
        distances_(nowhere_ + 1, unreached) {
    distances_[nowhere_] = 0;
    for (std::uint32_t button = 0; button < game.buttons.size(); ++button) {
      for (const int sign : game.signs()) {
        pace_.spend(static_cast<std::uint64_t>(30 * (halves_.sizes[0] + halves_.sizes[1])));
        transitions_.push_back(transition_of(game, halves_, {button, sign}, false));
        if (game.press == Press::alternate) transitions_.push_back(transition_of(game, halves_, {button, sign}, true));
      }
    }
  }

  void run() {
    std::vector<int> digits = game_.start.lights;
    digits.push_back(0);
    const Place start = place_of(digits);
    const std::size_t reached = measure_back_to(index_of(start));
    const std::uint32_t distance = distances_[index_of(start)];
    if (distance == unreached)
      return standing_.rule_out(Message(say::start_not_among_boards, reached), all_boards_name);
    standing_.raise(distance, all_boards_name);
    standing_.offer(fewest_runs(start));
  }

 private:
  static constexpr std::uint32_t unreached = UINT32_MAX;

  // A forbidden press leads nowhere, which is a position too, so that the innermost loop needs no test for it.
  std::uint32_t index_of(Place place) const {
    const std::uint32_t index = static_cast<std::uint32_t>(place[1]) * low_size_ + static_cast<std::uint32_t>(place[0]);
    return std::min(index | static_cast<std::uint32_t>((place[0] | place[1]) >> 31), nowhere_);
  }

  Place place_of(const std::vector<int>& digits) const {
    Place place{};
    for (std::size_t light = digits.size(); light-- > 0;) {
      std::int32_t& half = place[halves_.half_of[light]];
      half = half * halves_.states[light] + digits[light];
    }
    return place;
  }

  // Counts through the states of the lights that do not matter, and through both turns.
  std::vector<Place> goal_places() {
    std::vector<int> wanted = game_.goal;
    wanted.push_back(Game::any_state);
    std::vector<Place> places;
    std::vector<int> digits(wanted.size());
    for (int goal = 0; goal < game_.goals; ++goal) {
      for (std::size_t light = 0; light < wanted.size(); ++light) {
        digits[light] = wanted[light] == Game::any_state ? 0 : wanted[light] + goal;
      }
      for (std::size_t carry = 0; carry < wanted.size();) {
        pace_.spend(4 * wanted.size());
        const Place place = place_of(digits);
        if (std::exchange(distances_[index_of(place)], 0) != 0) places.push_back(place);
        for (carry = 0; carry < wanted.size(); ++carry) {
          if (wanted[carry] != Game::any_state) continue;
          if (++digits[carry] < halves_.states[carry]) break;
          digits[carry] = 0;
        }
      }
    }
    return places;
  }

  // Leaves every distance below the start's final. Returns how many positions it took up.
  std::size_t measure_back_to(std::uint32_t start) {
    std::map<std::uint32_t, std::vector<Place>> waiting{{0, goal_places()}};
    std::size_t queued = waiting[0].size();
    std::size_t reached = 0;
    std::vector<Place> found;
    while (!waiting.empty() && waiting.begin()->first < distances_[start]) {
      const std::uint32_t distance = waiting.begin()->first;
      std::vector<Place> places = std::move(waiting.extract(waiting.begin()).mapped());
      standing_.raise(distance, all_boards_name);
      queued -= places.size();
      std::erase_if(places, [&](Place place) { return distances_[index_of(place)] != distance; });
      reached += places.size();
      found.resize(std::max(found.size(), places.size()));
      for (const Transition& transition : transitions_) {
        pace_.spend(20 + 4 * places.size());
        const std::size_t count = step_back(places, transition, distance + transition.cost, found.data());
        if (count == 0) continue;
        std::vector<Place>& later = waiting[distance + transition.cost];
        later.insert(later.end(), found.begin(), found.begin() + static_cast<std::ptrdiff_t>(count));
        queued += count;
      }
      // With costs, a position may wait more than once.
      if (queued > watch_.memory() / (4 * sizeof(Place))) throw Stopped{StoppedBy::memory};
    }
    return reached;
  }

  // Whether a position is new cannot be foreseen, so this loop has no branch.
  std::size_t step_back(const std::vector<Place>& places, const Transition& transition, std::uint32_t distance,
                        Place* found) {
    std::size_t count = 0;
    for (const Place place : places) {
      const Place before{transition.backward[0][place[0]], transition.backward[1][place[1]]};
      std::uint32_t& known = distances_[index_of(before)];
      found[count] = before;
      count += distance < known ? 1 : 0;
      known = std::min(known, distance);
    }
    return count;
  }

  Moves fewest_runs(Place start) {
    struct Visit {
      Place place;
      std::uint32_t from;
      std::uint32_t button;
      std::int32_t times;
    };
    std::vector<Visit> visits{{start, 0, 0, 0}};
    // For each position, 0 or 1 more than the runs that lead to it.
    std::vector<std::uint32_t> marks(distances_.size());
    marks[index_of(start)] = 1;
    for (std::uint32_t next = 0; distances_[index_of(visits.back().place)] != 0; ++next) {
      expect(next < visits.size(), "a way down the distances");
      const std::uint32_t mark = marks[index_of(visits[next].place)] + 1;
      for (const Transition& transition : transitions_) {
        Place place = visits[next].place;
        for (auto times = static_cast<std::int32_t>(transition.move.times);; times += transition.move.times) {
          pace_.spend(10);
          const std::uint32_t distance = distances_[index_of(place)];
          place = {transition.forward[0][place[0]], transition.forward[1][place[1]]};
          const std::uint32_t index = index_of(place);
          if (index == nowhere_ || distances_[index] + std::uint64_t{transition.cost} != distance) break;
          // From a position that fewer runs reach, this run is followed anyway.
          if (marks[index] != 0 && marks[index] != mark) break;
          if (std::exchange(marks[index], mark) == 0) visits.push_back({place, next, transition.move.button, times});
        }
        if (distances_[index_of(visits.back().place)] == 0) break;
      }
    }
    Moves moves;
    for (std::size_t at = visits.size() - 1; at != 0; at = visits[at].from) {
      moves.push_back({visits[at].button, visits[at].times});
    }
    std::reverse(moves.begin(), moves.end());
    return moves;
  }

  const Game& game_;
  Standing& standing_;
  Watch& watch_;
  Pace pace_;
  Halves halves_;
  std::uint32_t low_size_;
  std::uint32_t nowhere_;
  std::vector<std::uint32_t> distances_;
  std::vector<Transition> transitions_;
};

}  // namespace

std::uint64_t all_boards_work(const Game& game, std::uint64_t memory) {
  const Halves halves(game);
  const double transitions = static_cast<double>(game.buttons.size() * game.signs().size()) * halves.states.back();
  const double entries = transitions * (halves.sizes[0] + halves.sizes[1]);
  double dearest = 1;
  for (const Button& button : game.buttons) dearest = std::max<double>(dearest, button.cost);
  // A position takes a distance, a mark and a visit, the last in a vector that may be half empty.
  const double bytes = 48 * halves.positions + 12 * entries;
  if (bytes > static_cast<double>(memory) || (halves.positions + 1) * dearest >= INT32_MAX) return endless;
  return static_cast<std::uint64_t>(2 * (transitions + 1) * halves.positions + 20 * entries);
}

void search_all_boards(const Game& game, Standing& standing, Watch& watch) {
  expect(all_boards_work(game, watch.memory()) != endless, "few positions");
  BoardTable(game, standing, watch).run();
}

}  // namespace lightsout::sequencing
