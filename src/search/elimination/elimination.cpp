#include "search/elimination/elimination.hpp"

#include <climits>
#include <mutex>

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/elimination/schedule.hpp"
#include "search/elimination/tables.hpp"
#include "search/plan.hpp"
#include "search/scan/tally.hpp"

namespace lightsout::elimination {
namespace {

// Lists tied solutions in lexicographic order, however many there are.
//
// Give the first group its smallest shift that some choice has, and strike out the choices that have another. Then
// strike out every choice that has lost all ways to it, or all ways on from one of its inputs. The buckets form a tree,
// so each choice that is left is part of a whole solution, and the next group can be settled in the same way.

// The choices that are still part of some solution.
class LiveChoices {
 public:
  LiveChoices(const Choices& choices, std::size_t groups, Pace& pace)
      : all_(choices),
        pace_(pace),
        homes_(groups),
        in_bucket_(choices.buckets.size(), {UINT32_MAX, 0}),
        leading_to_(choices.entries.size()),
        ways_in_(choices.entries.size()),
        ways_on_(choices.entries.size()),
        live_(choices.choices.size(), true) {
    for (std::uint32_t bucket = 0; bucket < choices.buckets.size(); ++bucket) {
      const auto& own = choices.buckets[bucket].groups;
      for (std::uint32_t place = 0; place < own.size(); ++place) homes_[own[place]] = {bucket, place};
    }
    for (std::uint32_t index = 0; index < choices.choices.size(); ++index) {
      const Choices::Choice& choice = choices.choices[index];
      auto& [first, end] = in_bucket_[choices.entries[choice.entry].bucket];
      first = std::min(first, index);
      end = index + 1;
      for (const std::uint32_t input : choices.inputs_of(choice)) leading_to_[input].push_back(index);
      revive(index);
    }
  }

  /// Calls visit(choice, shift) for each live choice that gives this group its shift.
  template <class Visitor>
  void for_each_at(std::size_t group, const Visitor& visit) {
    const auto [bucket, place] = homes_[group];
    const auto [first, end] = in_bucket_[bucket];
    for (std::uint32_t index = first; index < end; ++index) {
      if (live_[index]) visit(index, all_.shifts[all_.choices[index].first_shift + place]);
    }
    pace_.spend(end - first);
  }

  void keep_only(std::size_t group, int shift) {
    std::size_t next = struck_.size();
    for_each_at(group, [&](std::uint32_t index, int own) {
      if (own != shift) strike(index);
    });
    for (; next < struck_.size(); ++next, pace_.spend(20)) {
      const Choices::Choice& choice = all_.choices[struck_[next]];
      if (--ways_on_[choice.entry] == 0) {
        for (const std::uint32_t leading : leading_to_[choice.entry]) strike(leading);
      }
      for (const std::uint32_t input : all_.inputs_of(choice)) {
        if (--ways_in_[input] != 0) continue;
        for (auto own = all_.entries[input].first_choice; own < all_.entries[input].end_choice; ++own) strike(own);
      }
    }
  }

  std::size_t mark() const { return struck_.size(); }
  void undo_to(std::size_t mark) {
    for (; struck_.size() > mark; struck_.pop_back()) revive(struck_.back());
  }

 private:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  void strike(std::uint32_t index) {
    if (live_[index]) struck_.push_back(index);
    live_[index] = false;
  }

  void revive(std::uint32_t index) {
    live_[index] = true;
    ++ways_on_[all_.choices[index].entry];
    for (const std::uint32_t input : all_.inputs_of(all_.choices[index])) ++ways_in_[input];
  }

  const Choices& all_;
  Pace& pace_;
  std::vector<Pair> homes_;      // by group: its bucket, and its place among that bucket's groups
  std::vector<Pair> in_bucket_;  // by bucket: its first choice, and the end
  std::vector<std::vector<std::uint32_t>> leading_to_;
  std::vector<std::uint32_t> ways_in_;
  std::vector<std::uint32_t> ways_on_;
  std::vector<bool> live_;
  std::vector<std::uint32_t> struck_;
};

// Visits the distinct solutions of `choices` in order, for as long as `visit` returns true.
void for_each_tie_in_order(const Choices& choices, const Groups& groups,
                           const std::function<bool(const Shifts&)>& visit, Watch& watch) {
  Pace pace(watch);
  LiveChoices live(choices, groups.size(), pace);
  Shifts shifts(groups.size());
  std::vector<std::size_t> marks(groups.size());
  // Moves a group to its next shift in the order that users see, if it has one.
  const auto advance = [&](std::size_t group, bool fresh) {
    if (fresh) marks[group] = live.mark();
    live.undo_to(marks[group]);
    const int after = fresh ? INT_MIN : groups.shown(group, shifts[group]);
    std::uint64_t offered = 0;
    live.for_each_at(group, [&](std::uint32_t /*choice*/, int shift) { offered |= std::uint64_t{1} << shift; });
    int next = INT_MAX;
    for (int shift = 0; shift < groups.states(); ++shift) {
      if ((offered >> shift & 1) == 0) continue;
      const int shown = groups.shown(group, shift);
      if (shown <= after || shown >= next) continue;
      next = shown;
      shifts[group] = shift;
    }
    if (next != INT_MAX) live.keep_only(group, shifts[group]);
    return next != INT_MAX;
  };

  for (std::size_t settled = 0;;) {
    for (; settled < groups.size(); ++settled) advance(settled, true);
    if (!visit(shifts)) return;
    while (settled > 0 && !advance(settled - 1, false)) --settled;
    if (settled == 0) return;
  }
}

}  // namespace

}  // namespace lightsout::elimination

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
      // Finding a setting's least cost is much quicker than tracing its presses, so only one setting of a unit is
      // traced: the first of its lightest. That choice must not depend on what other units have found by now, or the
      // presses would depend on the number of threads.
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
    // With a composite number of states, several settings of the generators can make the same solution, and always
    // equally many. So the count is scaled by the number of solutions over the number of settings.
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

class EliminationMethod : public Method {
 public:
  explicit EliminationMethod(const Job& job) : job_(job) {}

  // A longer search for an order finds smaller tables, so it gets a share of what the other methods would take.
  void plan(Round round, double cheapest) override {
    constexpr Tuning::Choice choice = tuning.choice;
    if (round == Round::forced) {
      plan_for(choice.brief);
    } else if (round == Round::planning && cheapest > 8 * planning_cost()) {
      plan_for(std::min(cheapest * choice.side_bet, choice.brief / 8));
    } else if (round == Round::thorough && cheapest > 32 * std::max(choice.brief / 2, planning_cost())) {
      plan_for(std::min(cheapest / 32, 5 * choice.brief));
    }
  }
  double planning_cost() const override {
    return 1000 * static_cast<double>(job_.coset.buttons.size()) + sweep_cost(job_.coset.patterns) / 4;
  }
  double estimate(double /*enough*/) override { return planned_ ? planned_->cost() : INFINITY; }
  void run() override { planned_->prove(job_.best); }

 private:
  void plan_for(double budget) {
    planned_.emplace(job_.coset, budget, job_.watch, job_.task.brief ? tuning.choice.brief : tuning.choice.hopeless);
  }

  Job job_;
  std::optional<Elimination> planned_;
};

}  // namespace
}  // namespace elimination

std::unique_ptr<Method> elimination_method(const Job& job) {
  return std::make_unique<elimination::EliminationMethod>(job);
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
