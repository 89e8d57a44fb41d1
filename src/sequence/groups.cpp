#include "sequence/groups.hpp"

#include <algorithm>
#include <numeric>

#include "algebra/key_set.hpp"
#include "runtime/expect.hpp"
#include "sequence/game.hpp"

namespace lightsout::sequencing {
namespace {

using Group = std::vector<std::uint32_t>;

// Ordering recurs once for each press, and this many fit the smallest stack that the library runs on.
constexpr std::size_t most_grouped_buttons = 1024;
// A cheap button is tried with as many pairs of presses as cost what one dear pair does, and each recurs once more.
// Past this ratio a search over boards is better, since it sees that those presses lead nowhere new.
constexpr std::uint64_t widest_cost_ratio = 16;

// One candidate, with the pairs of presses that are added to it.
class GroupSearch {
 public:
  GroupSearch(const Game& game, Standing& standing, Watch& watch)
      : game_(game),
        standing_(standing),
        watch_(watch),
        pace_(watch),
        neighbours_(game, watch),
        position_(game.start),
        all_(game.buttons.size()),
        closed_(all_.size()),
        marks_(all_.size()),
        key_((all_.size() + 3) / 4) {
    std::iota(all_.begin(), all_.end(), 0);
  }

  // Offers the cheapest sequence that costs at most `limit`. Returns a lower bound on those that it passed over.
  std::uint64_t run(const Counts& candidate, std::uint64_t limit) {
    const std::uint64_t cost = game_.cost(candidate);
    if (cost > limit) return cost;
    left_ = candidate;
    limit_ = limit;
    least_cut_ = endless;
    failed_ = KeySet(key_.size());
    extend(cost);
    return least_cut_;
  }

 private:
  bool within_limit(std::uint64_t cost) {
    if (cost > limit_) least_cut_ = std::min(least_cut_, cost);
    return cost <= limit_ && cost < standing_.cost();
  }

  void extend(std::uint64_t cost) {
    if (!within_limit(cost)) return;
    const std::vector<Group> groups = split(all_);
    std::vector<Group> remedies;
    for (const Group& group : groups) {
      if (!may_be_played(group)) remedies.push_back(open_buttons_near(group));
    }
    if (remedies.empty()) {
      const auto stuck = std::find_if(groups.begin(), groups.end(), [&](const Group& group) { return !play(group); });
      if (stuck == groups.end()) standing_.offer(moves_);
      take_back_to(0);
      if (stuck == groups.end()) return;
      remedies.push_back(open_buttons_near(*stuck));
    }
    std::sort(remedies.begin(), remedies.end(), [](const Group& a, const Group& b) { return a.size() < b.size(); });
    if (remedies.front().empty() || !within_limit(cost + least_to_mend(remedies))) return;
    // Once a button has had its turn, the later branches leave it alone, so that no counts are met twice.
    for (const std::uint32_t button : remedies.front()) {
      left_[button] += 2;
      extend(cost + 2 * game_.buttons[button].cost);
      left_[button] -= 2;
      closed_[button] = true;
    }
    for (const std::uint32_t button : remedies.front()) closed_[button] = false;
  }

  // Each list needs a pair of presses, and lists that share no button cannot share the pair.
  std::uint64_t least_to_mend(const std::vector<Group>& remedies) {
    const std::uint64_t taken = ++mark_;
    std::uint64_t total = 0;
    for (const Group& buttons : remedies) {
      if (std::any_of(buttons.begin(), buttons.end(), [&](std::uint32_t one) { return marks_[one] == taken; }))
        continue;
      std::uint64_t cheapest = endless;
      for (const std::uint32_t button : buttons) {
        marks_[button] = taken;
        cheapest = std::min<std::uint64_t>(cheapest, game_.buttons[button].cost);
      }
      total += 2 * cheapest;
    }
    return total;
  }

  Group open_buttons_near(const Group& group) {
    const std::uint64_t seen = ++mark_;
    Group near;
    const auto add = [&](std::uint32_t button) {
      if (std::exchange(marks_[button], seen) != seen && !closed_[button]) near.push_back(button);
    };
    for (const std::uint32_t button : group) {
      for (const std::uint32_t other : neighbours_.of(button)) add(other);
      add(button);
    }
    return near;
  }

  // The groups of those buttons that have presses left, smallest first, since small ones fail soonest.
  std::vector<Group> split(const Group& buttons) {
    const std::uint64_t seen = ++mark_;
    const auto is_new = [&](std::uint32_t one) { return left_[one] != 0 && std::exchange(marks_[one], seen) != seen; };
    std::vector<Group> groups;
    for (const std::uint32_t first : buttons) {
      if (!is_new(first)) continue;
      Group& group = groups.emplace_back(1, first);
      for (std::size_t next = 0; next < group.size(); ++next) {
        pace_.spend(20 + 5 * neighbours_.of(group[next]).size());
        for (const std::uint32_t other : neighbours_.of(group[next])) {
          if (is_new(other)) group.push_back(other);
        }
      }
    }
    std::sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) { return a.size() < b.size(); });
    return groups;
  }

  bool is_lit(std::uint32_t button) const { return position_.lights[game_.buttons[button].number] != 0; }

  bool may_be_played(const Group& group) const {
    std::int64_t presses = 0;
    for (const std::uint32_t button : group) presses += left_[button];
    return std::any_of(group.begin(), group.end(), [&](std::uint32_t button) { return is_lit(button); }) &&
           neighbours_.balances(position_, group, left_, presses, presses);
  }

  // Makes all of the group's presses, or none if there is no order for them.
  bool play(const Group& group) {
    if (failed_.find(key_of(group))) return false;
    const std::size_t made = moves_.size();
    for (const std::uint32_t button : group) {
      if (!is_lit(button)) continue;
      game_.play(position_, button, 1);
      --left_[button];
      moves_.push_back({button, 1});
      const std::vector<Group> rest = split(group);
      if (std::all_of(rest.begin(), rest.end(), [&](const Group& one) { return may_be_played(one); }) &&
          std::all_of(rest.begin(), rest.end(), [&](const Group& one) { return play(one); })) {
        return true;
      }
      take_back_to(made);
    }
    // Forgetting costs only time.
    if (failed_.bytes() > static_cast<double>(watch_.memory())) failed_ = KeySet(key_.size());
    failed_.insert(key_of(group));
    return false;
  }

  void take_back_to(std::size_t made) {
    for (; moves_.size() > made; moves_.pop_back()) {
      game_.play(position_, moves_.back().button, -1);
      ++left_[moves_.back().button];
    }
  }

  // Sixteen bits for each count. The counts say which of the group's cells are lit too, since they must lead to the
  // candidate's last board.
  ConstRow key_of(const Group& group) {
    std::fill(key_.begin(), key_.end(), 0);
    for (const std::uint32_t button : group) {
      expect(left_[button] <= UINT16_MAX, "a count that fits its key");
      key_[button / 4] |= static_cast<Word>(left_[button]) << (button % 4 * 16);
    }
    return key_;
  }

  const Game& game_;
  Standing& standing_;
  Watch& watch_;
  Pace pace_;
  Neighbours neighbours_;
  Position position_;
  Moves moves_;
  Group all_;
  /// The presses still to make.
  Counts left_;
  std::vector<bool> closed_;
  /// A button is marked if it holds the newest mark, so that a new mark clears them all.
  std::vector<std::uint64_t> marks_;
  std::uint64_t mark_ = 0;
  std::vector<Word> key_;
  KeySet failed_{0};
  std::uint64_t limit_ = 0;
  std::uint64_t least_cut_ = endless;
};

}  // namespace

bool suits_groups(const Game& game) {
  if (!game.two_states || game.press != Press::lit || game.stops || game.buttons.empty()) return false;
  const auto cheaper = [](const Button& a, const Button& b) { return a.cost < b.cost; };
  const auto [cheapest, dearest] = std::minmax_element(game.buttons.begin(), game.buttons.end(), cheaper);
  return game.buttons.size() <= most_grouped_buttons && dearest->cost <= widest_cost_ratio * cheapest->cost;
}

void search_groups(const Game& game, std::span<const Counts> candidates, Standing& standing, Watch& watch) {
  expect(suits_groups(game) && standing.best(), "a lit-only game of two states that is known to be solvable");
  GroupSearch search(game, standing, watch);
  const std::uint64_t first = standing.lower_bound();
  for (std::uint64_t limit = first; !standing.settled(); limit = wider_limit(first, limit, standing.lower_bound())) {
    std::uint64_t least_cut = endless;
    for (const Counts& candidate : candidates) {
      if (!standing.settled()) least_cut = std::min(least_cut, search.run(candidate, limit));
    }
    standing.raise(std::min(least_cut, standing.cost()), "groups");
  }
}

}  // namespace lightsout::sequencing
