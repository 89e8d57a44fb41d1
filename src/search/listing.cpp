#include "search/listing.hpp"

#include <set>
#include <utility>

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/choose.hpp"
#include "search/coset.hpp"
#include "search/out_of_room.hpp"

namespace lightsout {
namespace {

// The list of a part that has more than one entry.
struct PartList {
  std::vector<std::uint32_t> buttons;
  std::vector<Listed::Solution> entries;
  // Of the second entry against the first: what it costs more, and a number that sorts as the change in presses does.
  std::pair<std::uint64_t, std::int64_t> setback{};
};

class Lister {
 public:
  Lister(Grid presses, bool proven, const Objective& objective, const Task& task, Watch& watch)
      : first_(std::move(presses)), proven_(proven), objective_(objective), task_(task), watch_(watch) {}

  void add(const SolutionSpace& space) {
    if (space.dimension() == 0) return;
    if (patterns_that_fit(space, watch_) < space.dimension()) throw OutOfRoom{};
    Coset coset = space.hold(space.dimension(), watch_);
    const Grid start = coset.solution;
    normalise(coset, watch_);
    const std::vector<Component> parts =
        member_count(coset) <= 1024 ? std::vector<Component>() : components(coset, watch_);
    if (parts.empty()) return add(coset, start);
    for (const Component& part : parts) add(extract(coset, part, watch_), select_columns(start, part.columns));
  }

  Listed finish() {
    std::sort(parts_.begin(), parts_.end(), [](const PartList& a, const PartList& b) { return a.setback < b.setback; });
    Listed listed{.ties = std::move(ties_)};
    listed.solutions.push_back({objective_.total(first_.words(0), first_.states()), first_});
    if (!parts_.empty()) consider(listed.solutions[0], 0, 1);
    Pace pace(watch_);
    while (listed.solutions.size() < task_.wanted.limit && !waiting_.empty()) {
      Candidate next = std::move(waiting_.extract(waiting_.begin()).value());
      use_memory(4 * grid_bytes(1, first_.columns(), first_.states()));
      pace.spend(1000 + first_.columns());
      const Listed::Solution& found = listed.solutions.emplace_back(std::move(next.solution));
      if (next.entry + 1 < parts_[next.part].entries.size()) consider(found, next.part, next.entry + 1);
      if (next.part + 1 == parts_.size()) continue;
      consider(found, next.part + 1, 1);
      if (next.entry == 1) consider(moved(found, parts_[next.part], 1, 0), next.part + 1, 1);
    }
    return listed;
  }

 private:
  struct Candidate {
    Listed::Solution solution;
    std::size_t part;  // the last that has moved, and how far
    std::size_t entry;
  };
  struct Order {
    const Objective* objective;
    bool operator()(const Candidate& a, const Candidate& b) const {
      if (a.solution.cost != b.solution.cost) return a.solution.cost < b.solution.cost;
      return objective->sorts_before(a.solution.presses.words(0), b.solution.presses.words(0),
                                     a.solution.presses.states());
    }
  };

  Listed list_of(const Coset& coset, const Grid& start) {
    const Task task{.floor = proven_ ? coset.objective.total(start.words(0), start.states()) : 0,
                    .wanted = task_.wanted};
    Collector best(coset, task, start);
    search_connected(coset, best, task, watch_);
    expect(best.settled(), "a finished list");
    return best.listed(watch_);
  }

  void add(const Coset& coset, const Grid& start) {
    Listed listed = list_of(coset, start);
    if (!listed.ties) ties_.reset();
    if (ties_ && listed.ties->clamped() != 1) ties_->add_product(std::exchange(*ties_, Natural()), *listed.ties);
    PartList part{coset.buttons, std::move(listed.solutions)};
    write(part, 0, first_);
    if (part.entries.size() < 2) return;
    use_memory(static_cast<double>(part.entries.size()) * grid_bytes(1, part.buttons.size(), first_.states()));
    part.setback = setback_of(part);
    parts_.push_back(std::move(part));
  }

  // A change at an earlier button outweighs any at later ones, whichever way it goes.
  std::pair<std::uint64_t, std::int64_t> setback_of(const PartList& part) const {
    const auto shown = [&](std::size_t entry, std::size_t column) {
      return objective_.shown(part.entries[entry].presses.at(0, column), first_.states());
    };
    std::size_t column = 0;
    while (shown(0, column) == shown(1, column)) ++column;
    const auto weight = static_cast<std::int64_t>(first_.columns() - part.buttons[column]);
    return {part.entries[1].cost - part.entries[0].cost, shown(1, column) > shown(0, column) ? weight : -weight};
  }

  static void write(const PartList& part, std::size_t entry, Grid& presses) {
    const Grid& cells = part.entries[entry].presses;
    for (std::size_t column = 0; column < part.buttons.size(); ++column)
      presses.set(0, part.buttons[column], cells.at(0, column));
  }

  static Listed::Solution moved(Listed::Solution solution, const PartList& part, std::size_t from, std::size_t to) {
    write(part, to, solution.presses);
    solution.cost += part.entries[to].cost - part.entries[from].cost;
    return solution;
  }

  // `solution` has that part at the entry before.
  void consider(const Listed::Solution& solution, std::size_t part, std::size_t entry) {
    waiting_.insert({moved(solution, parts_[part], entry - 1, entry), part, entry});
  }

  void use_memory(double bytes) {
    constexpr double overhead = 256;
    bytes_ += bytes + overhead;
    if (bytes_ > static_cast<double>(task_.wanted.memory)) throw OutOfRoom{};
  }

  Grid first_;
  bool proven_;
  const Objective& objective_;
  const Task& task_;
  Watch& watch_;
  std::optional<Natural> ties_{1};
  std::vector<PartList> parts_;
  std::set<Candidate, Order> waiting_{Order{&objective_}};
  double bytes_ = 0;
};

}  // namespace

Listed list_solutions(std::span<SolutionSpace* const> spaces, const Grid& presses, bool proven,
                      const Objective& objective, const Task& task, Watch& watch) {
  Lister lister(presses, proven, objective, task, watch);
  for (const SolutionSpace* space : spaces) {
    watch.check();
    lister.add(*space);
  }
  return lister.finish();
}

}  // namespace lightsout
