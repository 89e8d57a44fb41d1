#include "search/search.hpp"

#include <numeric>

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/choose.hpp"
#include "search/coset.hpp"
#include "search/heuristics.hpp"
#include "search/out_of_room.hpp"
#include "search/scan/enumeration.hpp"

namespace lightsout {
namespace {

// Patterns that share no button are chosen apart.
void search_components(const Coset& coset, const std::vector<Component>& parts, Collector& best, const Task& task,
                       Watch& watch) {
  Grid solution = best.solution();
  std::vector<Bounds> bounds;
  const int states = solution.states();
  std::uint64_t fixed = best.count();
  for (const Component& part : parts) {
    bounds.push_back(
        {0, coset.objective.select(part.columns).total(select_columns(solution, part.columns).words(0), states)});
    fixed -= bounds.back().count;
  }
  const auto report = [&](Bounds sums) { task.report({std::max(task.floor, fixed + sums.lower), fixed + sums.count}); };
  const Task rest{.brief = task.brief,
                  .cutoff = task.cutoff - std::min(task.cutoff, fixed),
                  .report = report,
                  .before_long_work = task.before_long_work};
  const Bounds sums = search_parts(bounds, rest, watch, [&](std::size_t index, const Task& part_task) {
    const std::vector<std::uint32_t>& columns = parts[index].columns;
    const Coset part = extract(coset, parts[index], watch);
    Collector part_best(part, part_task, select_columns(solution, columns));
    try {
      search_connected(part, part_best, part_task, watch);
    } catch (const Stopped&) {
      // Keep what it found.
    }
    for (std::size_t i = 0; i < columns.size(); ++i) solution.set(0, columns[i], part_best.solution().at(0, i));
    return part_best.bounds();
  });
  best.offer(solution.words(0));
  best.credit(sums.method);
  best.claim(fixed + sums.lower);
  if (sums.out_of_room) best.note_out_of_room();
}

void search_held(Coset& coset, bool whole, Collector& best, const Task& task, Watch& watch) {
  Random random(2);
  const auto rows = static_cast<double>(coset.patterns.rows());
  if (!whole) {
    // No proof is possible, so stop when the solution has not improved for a while.
    for (std::uint64_t before = Bounds::unknown; best.count() < before && rows > 0;) {
      before = best.count();
      improve(coset, best, task.brief ? 1e8 : 3e9, random, watch);
    }
    return;
  }
  // Where normalising takes long and a sample of the buttons is much less than all, get a fair solution first.
  const double normalising = rows * rows * static_cast<double>(coset.solution.words(0).size()) / 12;
  const bool wide = static_cast<double>(coset.solution.columns()) > 16 * rows;
  if (normalising > (wide ? 2e7 : 2e9) && rows > 24 && !task.method) {
    improve(coset, best, normalising / 2, random, watch);
    if (best.settled()) return;
  }
  normalise(coset, watch);
  const std::vector<Component> parts =
      task.method || member_count(coset) <= 1024 ? std::vector<Component>() : components(coset, watch);
  if (parts.empty()) {
    search_connected(coset, best, task, watch);
  } else {
    search_components(coset, parts, best, task, watch);
  }
}

// Whether that settles the space.
bool search_streamed(StreamedSpace& space, bool fits, Bounds& bounds, const Task& task, Watch& watch) {
  const std::size_t bits = space.dimension();
  const bool large = space.buttons() > 1U << 22;
  if (bits <= (!fits ? 44 : large ? 32 : 24)) {
    std::vector<std::size_t> all(bits);
    std::iota(all.begin(), all.end(), 0);
    try {
      move_to_best(space, all, bounds, task, watch);
      expect(bounds.lower <= bounds.count, "no solution below the lower bound");
      bounds.lower = bounds.count;
      bounds.method = method_names::enumeration;
      return true;
    } catch (const OutOfRoom&) {
      // The signatures do not repeat enough.
    }
  }
  bounds.out_of_room = !fits;
  // Holding a large space takes long, so get a fair solution first.
  if (!fits || large) {
    decode_start(space, bounds, task, watch);
    descend(space, fits || task.brief ? 1 : 64, bounds, task, watch);
  }
  return !fits || bounds.proven();
}

}  // namespace

std::size_t patterns_that_fit(const SolutionSpace& space, const Watch& watch) {
  constexpr std::uint64_t most_buttons = 1U << 26;
  const double room = static_cast<double>(watch.memory()) / 2 - 24 * static_cast<double>(space.buttons());
  if (space.buttons() > most_buttons || room <= 0) return 0;
  const double each = 3 * (grid_bytes(1, space.buttons(), space.states()) + 8);
  return static_cast<std::size_t>(std::min(static_cast<double>(space.dimension()), room / each));
}

double least_search_time(std::span<SolutionSpace* const> parts) {
  double total = 0;
  for (const SolutionSpace* part : parts) {
    const auto patterns = static_cast<double>(part->dimension());
    const auto buttons = static_cast<double>(part->buttons());
    total += 200 * buttons + patterns * patterns * static_cast<double>(words_for(part->buttons(), part->states())) / 12;
  }
  return total;
}

Bounds search(SolutionSpace& space, const Task& task, Watch& watch) {
  expect(task.wanted.list == List::none, "no list to make");
  Bounds bounds{.lower = task.floor, .method = method_names::counting};
  std::optional<Coset> coset;
  std::optional<Collector> best;
  try {
    const std::size_t patterns = patterns_that_fit(space, watch);
    const bool fits = patterns == space.dimension();
    if (space.streamed() != nullptr && !task.method && search_streamed(*space.streamed(), fits, bounds, task, watch))
      return bounds;
    best.emplace(coset.emplace(space.hold(patterns, watch)), task);
    if (!fits) best->note_out_of_room();
    search_held(*coset, fits, *best, task, watch);
  } catch (const Stopped&) {
    // The caller finds out at its next check.
  }
  if (!best) return bounds;
  space.move_to(best->solution());
  return best->bounds();
}

Bounds search_parts(std::span<Bounds> bounds, const Task& task, Watch& watch,
                    const std::function<Bounds(std::size_t part, const Task&)>& search_part) {
  Bounds sums{0, 0};
  std::size_t uncounted = 0;
  const auto account = [&](const Bounds& part, std::uint64_t sign) {
    sums.lower += sign * part.lower;
    sums.count += part.count == Bounds::unknown ? 0 : sign * part.count;
    uncounted += part.count == Bounds::unknown ? sign : 0;
  };
  const auto total = [&](Bounds with) {
    const bool known = uncounted == 0 && with.count != Bounds::unknown;
    return Bounds{std::max(task.floor, sums.lower + with.lower), known ? sums.count + with.count : Bounds::unknown};
  };
  for (const Bounds& part : bounds) account(part, 1);
  try {
    for (const bool brief : {true, false}) {
      if (brief ? !task.brief && bounds.size() == 1 : task.brief) continue;
      for (std::size_t index = 0; index < bounds.size() && sums.lower <= task.cutoff; ++index) {
        Bounds& part = bounds[index];
        if (part.proven() && !brief) continue;
        if (index != 0) watch.check();
        account(part, UINT64_MAX);
        Task part_task = task;
        part_task.brief = brief;
        part_task.floor = std::max(part.lower, bounds.size() == 1 ? task.floor : 0);
        part_task.cutoff = task.cutoff - sums.lower;
        part_task.report = [&](Bounds now) { task.report(total(now)); };
        const Bounds found = search_part(index, part_task);
        part = {std::max(part.lower, found.lower), std::min(part.count, found.count),
                found.lower > part.lower || part.method.empty() ? found.method : part.method, found.out_of_room};
        expect(part.lower <= part.count, "no solution below the lower bound");
        account(part, 1);
      }
    }
  } catch (const Stopped&) {
    // The parts not reached keep their bounds.
  }
  Bounds all = total({0, 0});
  // The part with the most presses stands for the whole.
  const auto largest = std::max_element(bounds.begin(), bounds.end(),
                                        [](const Bounds& a, const Bounds& b) { return a.lower < b.lower; });
  all.method = bounds.empty() || sums.lower < task.floor ? method_names::counting : largest->method;
  all.out_of_room =
      std::any_of(bounds.begin(), bounds.end(), [](const Bounds& part) { return part.out_of_room && !part.proven(); });
  return all;
}

}  // namespace lightsout
