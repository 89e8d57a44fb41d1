#include "search/early_lists.hpp"

#include "runtime/memory.hpp"
#include "search/sets/information_sets.hpp"

namespace lightsout {

void EarlyLists::prove_and_list(const Coset& coset, Collector& best, const Task& task, Watch& watch) {
  const Task listing{.floor = best.bounds().lower, .report = task.report, .wanted = wanted_};
  Collector ties(coset, listing, best.solution());
  const auto hand_over = [&] {
    best.offer(ties.solution().words(0));
    best.credit(ties.bounds().method);
    best.claim(ties.bounds().lower);
    if (ties.bounds().out_of_room) best.note_out_of_room();
  };
  try {
    for (InformationSets sets(coset, ties, watch); !ties.settled(); sets.advance()) watch.check();
  } catch (...) {
    hand_over();
    throw;
  }
  hand_over();
  const Listed& listed = by_buttons_[coset.buttons] = ties.listed(watch);
  const double each = grid_bytes(1, coset.buttons.size(), coset.solution.states()) + sizeof(Listed::Solution);
  wanted_.memory -= std::min(wanted_.memory, listed.solutions.size() * static_cast<std::uint64_t>(each));
}

std::optional<Listed> EarlyLists::take(const Coset& coset) {
  auto kept = by_buttons_.extract(coset.buttons);
  if (!kept) return std::nullopt;
  return std::move(kept.mapped());
}

}  // namespace lightsout
