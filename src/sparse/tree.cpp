// The tree search: two states, equal costs, and a small wiring that a few presses have scrambled.
//
// One of the buttons of a lit light must be pressed. So try each in turn, and go on from the board that it leaves.
// Allow no presses at first, then one, and so on: the first solution is then a shortest. Two bounds on the presses that
// are still needed end most branches at once. A step costs far less than a pivot of cuts.cpp, but the steps multiply
// with the presses, so this is only the first thing to try.
#include <bit>
#include <optional>
#include <tuple>
#include <utility>

#include "sparse/method.hpp"

namespace lightsout::sparse {
namespace {

// A press that puts out t lit lights gives each of them 1/t of a press. Each lit light must be moved, so the sum of
// their smallest shares is a bound. The shares are whole numbers because every t up to 12 divides this.
constexpr int whole_press = 27720;
constexpr std::size_t most_lights_a_button = 12;

// Sorts the lights into teams, such that no button moves two lights of one team. A team's lit lights then need a press
// each, which is the second bound. Few teams give the best bounds, so the light with the fewest choices goes next.
std::vector<std::uint32_t> teams_of(const Wiring& wiring) {
  const std::size_t lights = wiring.lights.size();
  std::vector<std::uint32_t> teams(lights);
  std::vector<std::vector<bool>> closed(lights, std::vector<bool>(lights));
  std::vector<int> closed_count(lights);
  for (std::size_t placed = 0; placed < lights; ++placed) {
    const auto light = std::max_element(closed_count.begin(), closed_count.end()) - closed_count.begin();
    const auto team = std::find(closed[light].begin(), closed[light].end(), false) - closed[light].begin();
    teams[light] = team;
    closed_count[light] = INT32_MIN;
    for (const Link button : wiring.lights.of(light)) {
      for (const Link other : wiring.buttons.of(button.index)) {
        closed_count[other.index] += closed[other.index][team] ? 0 : 1;
        closed[other.index][team] = true;
      }
    }
  }
  return teams;
}

class TreeSearch final : public Worker {
 public:
  TreeSearch(const Setting& setting, std::span<const std::uint32_t> teams, std::uint64_t cost)
      : setting_(setting),
        wiring_(setting.wiring),
        teams_(teams),
        cost_(cost),
        lit_(words_for(teams.size(), 2)),
        lit_in_team_(*std::max_element(teams.begin(), teams.end()) + 1),
        gains_(wiring_.buttons.size()) {}

  void start(std::span<const Link> lit) override {
    needs_ = lit;
    last_budget_ = 0;
  }

  void advance(double others, Findings& found, Watch& watch) override {
    const double share = tuning.sparse.share_for_tree;
    const double head_start = std::min(tuning.sparse.tree_head_start, setting_.usual_time);
    const double budget = looks_scrambled(needs_.size(), teams_.size()) ? head_start + share * others
                                                                        : time_on_unscrambled(setting_, others, share);
    // The pass that the last call left unfinished starts again, which is worth it only with much more time.
    if (budget <= 2 * last_budget_) return;
    time_left_ = last_budget_ = budget;
    Pace pace(watch);
    for (const Link light : needs_) flip(light.index);
    // No shortest solution has more presses than there are lights.
    for (std::uint64_t presses = found.bounds.lower / cost_; presses <= teams_.size() && !found.bounds.proven();
         ++presses) {
      if (solve_within(static_cast<int>(presses), pace)) {
        if (found.improves(path_.size() * cost_)) found.presses = path_;
        path_.clear();
      } else if (time_left_ > 0) {
        found.claim((presses + 1) * cost_, method_names::tree);
      } else {
        break;
      }
    }
    for (const Link light : needs_) flip(light.index);
  }

 private:
  // Taken from a button's gain while it may not be pressed, which leaves the gain negative.
  static constexpr int barred = 64;
  // Nanoseconds for a step, and for each wire that it looks at.
  static constexpr int step_time = 20;
  static constexpr double wire_time = 1.5;

  void flip(std::uint32_t light) {
    const int change = ((lit_[light / 64] ^= Word{1} << light % 64) >> light % 64 & 1) != 0 ? 1 : -1;
    lit_in_team_[teams_[light]] += change;
    time_left_ -= wire_time * static_cast<double>(wiring_.lights.of(light).size());
    for (const Link button : wiring_.lights.of(light)) gains_[button.index] += change;
  }

  void press(std::uint32_t button) {
    for (const Link light : wiring_.buttons.of(button)) flip(light.index);
  }

  // The lit light whose buttons are the least work to try. Nothing if so few presses cannot put out all lights.
  std::optional<std::uint32_t> light_to_branch_on(int presses) {
    std::uint32_t best = 0;
    int least_effort = INT32_MAX;
    int shares = 0;
    for (std::size_t word = 0; word < lit_.size(); ++word) {
      for (Word rest = lit_[word]; rest != 0; rest &= rest - 1) {
        const std::uint32_t light = 64 * word + std::countr_zero(rest);
        const std::span<const Link> buttons = wiring_.lights.of(light);
        time_left_ -= wire_time * static_cast<double>(buttons.size());
        int most_gain = 0;
        int effort = 0;
        for (const Link button : buttons) {
          const int gain = std::max(gains_[button.index], 0);
          most_gain = std::max(most_gain, gain);
          effort += gain * (gain + 1);
        }
        if (most_gain == 0) return std::nullopt;
        shares += whole_press / most_gain;
        if (shares > whole_press * presses) return std::nullopt;
        if (effort < least_effort) std::tie(least_effort, best) = std::pair(effort, light);
      }
    }
    return best;
  }

  // It leaves the board as it was, and the presses of a solution in `path_`.
  bool solve_within(int presses, Pace& pace) {
    time_left_ -= step_time;
    pace.spend(4 * step_time);
    const int most_lit = *std::max_element(lit_in_team_.begin(), lit_in_team_.end());
    if (most_lit == 0) return true;
    if (most_lit > presses || time_left_ <= 0) return false;
    const std::optional<std::uint32_t> light = light_to_branch_on(presses);
    if (!light) return false;

    // A button stays barred after its turn, since every solution that presses it has then been tried.
    const std::size_t first_tried = tried_buttons_.size();
    const std::span<const Link> buttons = wiring_.lights.of(*light);
    bool solved = false;
    while (!solved) {
      const std::uint32_t button = std::max_element(buttons.begin(), buttons.end(), [&](Link a, Link b) {
                                     return gains_[a.index] < gains_[b.index];
                                   })->index;
      if (gains_[button] < 0) break;
      gains_[button] -= barred;
      tried_buttons_.push_back(button);
      press(button);
      solved = solve_within(presses - 1, pace);
      press(button);
      if (solved) path_.push_back({button, 1});
    }
    for (; tried_buttons_.size() > first_tried; tried_buttons_.pop_back()) gains_[tried_buttons_.back()] += barred;
    return solved;
  }

  const Setting& setting_;
  const Wiring& wiring_;
  std::span<const std::uint32_t> teams_;
  std::uint64_t cost_;  // of every press
  std::span<const Link> needs_;
  double last_budget_ = 0;
  double time_left_ = 0;

  std::vector<Word> lit_;
  std::vector<int> lit_in_team_;
  std::vector<int> gains_;  // by button: how many lit lights it would put out
  std::vector<std::uint32_t> tried_buttons_;
  std::vector<Link> path_;
};

}  // namespace

Prepared prepare_tree(const Setting& setting, Watch& /*watch*/) {
  const Wiring& wiring = setting.wiring;
  if (wiring.states != 2 || wiring.lights.size() > tuning.sparse.most_lights_for_tree) return {};
  const std::uint64_t cost = cost_of(setting.rules, 0);
  for (std::uint32_t button = 0; button < wiring.buttons.size(); ++button) {
    if (cost_of(setting.rules, button) != cost || wiring.buttons.of(button).size() > most_lights_a_button) return {};
  }
  const auto teams = std::make_shared<const std::vector<std::uint32_t>>(teams_of(wiring));
  return {[&setting, teams, cost] { return std::make_unique<TreeSearch>(setting, *teams, cost); },
          4.0 * static_cast<double>(wiring.lights.size() + wiring.buttons.size())};
}

}  // namespace lightsout::sparse
