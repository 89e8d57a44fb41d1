#include "solve/fewest_changes.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "messages/levels.hpp"
#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/choose.hpp"
#include "search/coset.hpp"

namespace lightsout {

ChangeSearch::ChangeSearch(const Grid& invariants, std::size_t most_alike, Watch& watch)
    : states_(invariants.states()), effects_(words_for(invariants.rows(), states_)) {
  // The search holds a square matrix of this side. Past it, the later changes are left out, unless no sum of the others
  // does what they do.
  constexpr std::size_t most_buttons = 4096;
  const Grid of_light = transposed(invariants);
  std::vector<bool> needed(of_light.rows());
  for (const std::uint32_t light : spanning_rows(of_light, watch)) needed[light] = true;
  Grid effect(1, invariants.rows(), states_);
  std::vector<std::uint32_t> alike;
  Pace pace(watch);
  for (std::uint32_t light = 0; light < of_light.rows(); ++light) {
    std::fill(effect.words(0).begin(), effect.words(0).end(), 0);
    for (int step = 1; step < states_; ++step, pace.spend(50 + effect.words(0).size())) {
      add_row(effect.words(0), of_light.words(light), 1, states_);
      const auto [number, is_new] = effects_.insert(effect.words(0));
      if (is_new) firsts_.push_back({light, step});
      alike.resize(firsts_.size());
      if (alike[number]++ >= most_alike) continue;
      const bool kept = buttons_.size() < most_buttons || needed[light];
      if (kept) buttons_.push_back({light, step});
      tries_all_ = tries_all_ && kept;
    }
    require_memory(effects_.bytes(), watch.memory(), say::room_for_repair);
  }
  require_memory(3 * LinearSystem::bytes(buttons_.size(), invariants.rows(), states_), watch.memory(),
                 say::room_for_repair);
  Grid wiring(buttons_.size(), invariants.rows(), states_);
  for (std::size_t button = 0; button < buttons_.size(); ++button) {
    add_row(wiring.words(button), of_light.words(buttons_[button].light), buttons_[button].step, states_);
  }
  coset_ = {system_.emplace(wiring, watch).kernel(), Grid(1, buttons_.size(), states_),
            std::vector<std::uint32_t>(buttons_.size())};
  std::iota(coset_.buttons.begin(), coset_.buttons.end(), 0);
  normalise(coset_, watch);
}

double ChangeSearch::bytes() const {
  return 2 * effects_.bytes() + 2 * grid_bytes(buttons_.size(), buttons_.size(), states_);
}

Changes ChangeSearch::changes_of(const Grid& presses) const {
  std::map<std::uint32_t, int> steps;
  for (std::size_t button = 0; button < buttons_.size(); ++button) {
    if (const int times = presses.at(0, button)) steps[buttons_[button].light] += times * buttons_[button].step;
  }
  Changes changes;
  for (const auto& [light, step] : steps) {
    if (step % states_ != 0) changes.push_back({light, step % states_});
  }
  return changes;
}

ChangeSearch::Found ChangeSearch::search(const Grid& syndrome, const Task& task, Watch& watch) {
  // The table of effects answers for one change and for two, even among those that the search leaves out.
  Task bounded = task;
  bounded.floor = is_zero(syndrome.words(0)) ? 0 : effects_.find(syndrome.words(0)) ? 1 : 2;
  const bool listing = task.wanted.list != List::none;
  if (!listing && bounded.floor == 1) return {{{firsts_[*effects_.find(syndrome.words(0))]}}, 1, true};
  Grid rest = syndrome;
  for (std::size_t first = 0; bounded.floor == 2 && first < firsts_.size(); ++first) {
    add_rows(rest.words(0), syndrome.words(0), effects_[first], states_ - 1, states_);
    if (const std::optional<std::size_t> second = effects_.find(rest.words(0))) {
      if (listing) break;
      return {{{std::min(firsts_[first], firsts_[*second]), std::max(firsts_[first], firsts_[*second])}}, 2, true};
    }
    if (first + 1 == firsts_.size()) bounded.floor = 3;
  }

  LinearSystem::Division division = system_->divide(syndrome);
  expect(division.remainder.sum() == 0, "a syndrome that some changes make");
  coset_.solution = std::move(division.coefficients);
  coset_.layout = &layout_;
  Collector best(coset_, bounded);
  bool whole = tries_all_;
  try {
    search_connected(coset_, best, bounded, watch);
  } catch (const Stopped&) {
    whole = false;
  }
  Found found{{changes_of(best.solution())}, tries_all_ ? best.bounds().lower : bounded.floor, whole && best.settled()};
  // The search counts a change made twice as two, so where it cannot finish, its start may touch fewer lights.
  if (Changes start = changes_of(coset_.solution); start.size() < found.lists[0].size())
    found.lists[0] = std::move(start);
  if (!listing) return found;
  found.lists.clear();
  for (const Listed::Solution& solution : best.listed(watch).solutions)
    found.lists.push_back(changes_of(solution.presses));
  std::sort(found.lists.begin(), found.lists.end(),
            [](const Changes& a, const Changes& b) { return a.size() != b.size() ? a.size() < b.size() : a < b; });
  return found;
}

}  // namespace lightsout
