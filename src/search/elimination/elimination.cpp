#include "search/elimination/elimination.hpp"

#include <mutex>

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/elimination/planner.hpp"
#include "search/elimination/sorted_ties.hpp"
#include "search/plan/plan.hpp"
#include "search/scan/tally.hpp"

namespace lightsout {
namespace elimination {
namespace {

// One run of a schedule. A unit of work is a run of settings of the fixed variables.
class Run {
 public:
  Run(const Coset& coset, const Groups& groups, const Schedule& schedule, Collector& best, Watch& watch)
      : coset_(coset),
        groups_(groups),
        schedule_(schedule),
        best_(best),
        watch_(watch),
        recipes_(schedule, groups, watch),
        settings_(static_cast<std::uint64_t>(schedule.settings)),
        // About 5 ms, so that the threads end together; but no more units than a checkpoint can count.
        unit_settings_(1 + static_cast<std::uint64_t>(schedule.settings * std::max(1e-9, 5e6 / schedule.nanoseconds))),
        units_((settings_ + unit_settings_ - 1) / unit_settings_),
        workers_(std::min<double>(workers_for(watch, units_, schedule.nanoseconds),
                                  std::max(1.0, static_cast<double>(watch.memory()) / 2 / schedule.bytes))),
        tables_(workers_) {}

  void find_lightest() {
    for_each_unit([&](Tables& tables, std::uint64_t first, std::uint64_t end) {
      // Only the first of a unit's lightest settings gives presses, whatever the other units have found.
      std::pair<std::uint64_t, std::uint64_t> lightest(settings_ == 1 ? 0 : UINT64_MAX, first);
      for (std::uint64_t setting = first; setting < end && settings_ > 1; ++setting) {
        tables.fix(setting);
        lightest = std::min(lightest, {tables.least_cost(), setting});
      }
      if (groups_.base_cost() + lightest.first > best_.count()) return;
      tables.fix(lightest.second);
      const Choices choices = trace_choices(tables, recipes_, std::nullopt, 0, watch_);
      Shifts shifts(groups_.size());
      for (const Choices::Choice& choice : choices.choices) choices.apply(choice, shifts);
      const Grid solution = groups_.solution(shifts);
      expect(coset_.objective.total(solution.words(0), groups_.states()) == groups_.base_cost() + choices.least_cost,
             "the presses to cost what the tables say");
      best_.offer(solution.words(0));
    });
  }

  // The best so far must be a lightest solution.
  void list_ties() {
    Natural ties;
    std::mutex mutex;
    for_each_setting_within(0, [&](const Choices& choices) {
      std::uint64_t offered = 0;
      const auto offer = [&](const Shifts& shifts) {
        best_.offer(groups_.solution(shifts).words(0));
        return ++offered < best_.wanted().limit;
      };
      for_each_tie_in_order(choices, groups_, offer, watch_);
      const Natural count = count_solutions(choices, watch_);
      const std::lock_guard lock(mutex);
      ties.add_product(count, Natural(1));
    });
    // Each solution was counted once for each way to make it from the generators.
    if (!is_prime(groups_.states())) {
      for (const Pivot& pivot : coset_.pivots) ties *= groups_.states() / pivot.value;
      for (const int range : schedule_.network.ranges) ties /= range;
    }
    best_.count_ties(std::move(ties));
  }

  // Offers heavier and heavier solutions, until the list is full of ones that cost no more than those offered.
  void list_heavier() {
    const std::uint64_t least = best_.count();
    for (std::uint64_t slack = 0; least + slack < best_.bar() && slack < groups_.most_cost();) {
      slack = std::min(slack + slack / 2 + 1, best_.bar() - least);
      for_each_setting_within(slack, [&](const Choices& choices) {
        const std::uint64_t lightest = groups_.base_cost() + choices.least_cost;
        const auto slack_left = [&] { return std::max(lightest, std::min(least + slack, best_.bar())) - lightest; };
        const auto offer = [&](const Shifts& shifts) { best_.offer(groups_.solution(shifts).words(0)); };
        for_each_solution(choices, groups_.size(), slack_left, offer, watch_);
      });
    }
  }

 private:
  // Visits the choices of each setting that has solutions within `slack` of the best so far.
  void for_each_setting_within(std::uint64_t slack, const std::function<void(const Choices&)>& visit) {
    const std::uint64_t most = best_.count() + slack - groups_.base_cost();
    const double memory = static_cast<double>(watch_.memory()) / 4 / workers_;
    for_each_unit([&](Tables& tables, std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t setting = first; setting < end; ++setting) {
        tables.fix(setting);
        const std::uint64_t least = settings_ == 1 ? most - slack : tables.least_cost();
        if (least <= most) visit(trace_choices(tables, recipes_, most - least, memory, watch_));
      }
    });
  }

  void for_each_unit(const std::function<void(Tables&, std::uint64_t first, std::uint64_t end)>& work) {
    Fingerprint identity("elimination");
    for (const std::uint32_t variable : schedule_.fixed) identity.add(variable);
    for (const auto& group : schedule_.network.groups) {
      for (const auto& [variable, presses] : group) identity.add(variable).add(presses);
      identity.add(group.size());
    }
    const auto run_unit = [&](std::uint64_t unit, unsigned worker) {
      if (!tables_[worker]) tables_[worker].emplace(recipes_, workers_ == 1, watch_);
      work(*tables_[worker], unit * unit_settings_, std::min(settings_, (unit + 1) * unit_settings_));
    };
    run_units(identity.add(unit_settings_), coset_, units_, schedule_.nanoseconds, best_, watch_, run_unit, workers_);
  }

  const Coset& coset_;
  const Groups& groups_;
  const Schedule& schedule_;
  Collector& best_;
  Watch& watch_;
  const Recipes recipes_;
  const std::uint64_t settings_;
  const std::uint64_t unit_settings_;
  const std::uint64_t units_;
  const unsigned workers_;
  std::vector<std::optional<Tables>> tables_;
};

// Planning holds about five copies of the quiet patterns, and some lists for each button.
const Coset& with_room_to_plan(const Coset& coset, const Watch& watch) {
  const Grid& patterns = coset.patterns;
  const double bytes = 5 * grid_bytes(patterns.rows(), patterns.columns(), patterns.states()) +
                       (300 + 8.0 * patterns.states()) * static_cast<double>(patterns.columns());
  if (bytes > static_cast<double>(watch.memory()) / 2) throw OutOfRoom{};
  return coset;
}

}  // namespace
}  // namespace elimination

double Elimination::planning_cost(const Coset& coset) {
  return 1000 * static_cast<double>(coset.buttons.size()) + elimination::sweep_cost(coset.patterns) / 4;
}

Elimination::Elimination(const Coset& coset, double budget, Watch& watch, double too_long)
    : coset_(elimination::with_room_to_plan(coset, watch)),
      watch_(watch),
      groups_(coset, watch),
      schedule_(elimination::plan_elimination(coset, groups_, budget, watch, too_long)) {}

void Elimination::prove(Collector& best) const {
  expect(std::isfinite(cost()), "a schedule");
  elimination::Run run(coset_, groups_, schedule_, best, watch_);
  if (!best.listing() || !best.bounds().proven()) run.find_lightest();
  if (best.listing()) run.list_ties();
  if (best.wanted().list == List::all) run.list_heavier();
  best.prove();
}

}  // namespace lightsout
