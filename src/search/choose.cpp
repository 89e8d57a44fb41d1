#include "search/choose.hpp"

#include <utility>

#include "search/elimination/elimination.hpp"
#include "search/heuristics.hpp"
#include "search/join/join.hpp"
#include "search/meet_in_middle.hpp"
#include "search/out_of_room.hpp"
#include "search/plan.hpp"
#include "search/scan/enumeration.hpp"
#include "search/sets/information_sets.hpp"

namespace lightsout {
namespace {

// On equal estimates the earlier one runs. The first must give ties to the lexicographically smallest solution.
constexpr std::pair<std::string_view, MakeMethod*> all_methods[] = {
    {method_names::enumeration, enumeration_method},           {method_names::join, join_method},
    {method_names::elimination, elimination_method},           {method_names::meet_in_middle, meet_in_middle_method},
    {method_names::information_sets, information_sets_method}, {method_names::collisions, collisions_method},
};

constexpr double trivial = tuning.choice.trivial;
constexpr double brief = tuning.choice.brief;
constexpr double long_search = tuning.choice.long_search;
constexpr double hopeless = tuning.choice.hopeless;
constexpr double side_bet = tuning.choice.side_bet;

class Chooser {
 public:
  explicit Chooser(const Job& job) : coset_(job.coset), best_(job.best), task_(job.task), watch_(job.watch) {
    for (const auto& [name, make] : all_methods) {
      if (task_.method.value_or(name) != name) continue;
      if (std::unique_ptr<Method> method = make(job)) candidates_.push_back({name, std::move(method)});
    }
  }

  void run_forced() {
    plan(Round::forced);
    for (Candidate& only : candidates_) {
      while (!best_.settled() && only.method &&
             (only.method->step_cost() || std::isfinite(only.method->estimate(INFINITY)))) {
        attempt(only);
      }
    }
  }

  // A method runs as soon as it is cheap beside what the next round of estimates would take.
  void run() {
    if (member_count(coset_) <= always_enumerated && attempt(candidates_[0])) return;
    plan(Round::glance);
    if (run_within(20 * trivial)) return;
    if (watch_.proof_host() != nullptr && !task_.brief && cheapest().cost < hopeless) watch_.proof_host()->get_ready();

    plan(Round::trial);
    double budget = std::min(cheapest().cost * side_bet, brief / 4);
    for (const Candidate& candidate : candidates_) {
      if (candidate.method) budget = std::min(budget, candidate.method->planning_cost());
    }
    task_.before_long_work(10 * budget);
    take_steps(budget, brief);
    if (best_.settled()) return;
    plan(Round::planning);
    task_.before_long_work(std::min(cheapest().cost, task_.brief ? brief : long_search / 8));
    if (run_within(brief)) return;
    take_steps(std::min(cheapest().cost * side_bet, brief / 4), task_.brief ? brief : long_search / 8);

    find_good_solution();
    if (task_.brief) {
      if (!run_within(brief)) try_tally_minima();
      return;
    }
    if (!best_.settled()) plan(Round::thorough);
    if (!best_.settled() && cheapest().cost > long_search) prepare_for_a_stop();
    while (!best_.settled()) take_long_step();
  }

 private:
  struct Candidate {
    std::string_view name;
    std::unique_ptr<Method> method;  // null once it has run out of room
  };
  struct Estimate {
    double cost;
    Candidate* candidate;
  };

  // The method that works in steps is the last resort, since it raises the bound however soon it is stopped.
  Candidate* stepper() {
    for (Candidate& candidate : candidates_) {
      if (candidate.method && candidate.method->step_cost()) return &candidate;
    }
    return nullptr;
  }

  Estimate cheapest() {
    Estimate found{hopeless, nullptr};
    for (Candidate& candidate : candidates_) {
      const double cost = candidate.method ? candidate.method->estimate(found.cost) : INFINITY;
      if (cost < found.cost) found = {cost, &candidate};
    }
    return found.candidate != nullptr ? found : Estimate{hopeless, stepper()};
  }

  void plan(Round round) {
    for (Candidate& candidate : candidates_) {
      try {
        if (candidate.method) candidate.method->plan(round, round == Round::forced ? INFINITY : cheapest().cost);
      } catch (const OutOfRoom&) {
        best_.note_out_of_room();
      }
    }
  }

  // False if it did not fit the memory.
  bool attempt(Candidate& candidate) {
    const bool in_steps = candidate.method->step_cost().has_value();
    try {
      if (!in_steps) best_.credit(candidate.name);
      candidate.method->run();
      return true;
    } catch (const OutOfRoom&) {
      // Steps shrink to fit by themselves, so there it is the list of solutions that does not fit.
      if (in_steps) throw;
      best_.note_out_of_room();
      candidate.method.reset();
      return false;
    }
  }

  // Whether that settles the search.
  bool run_within(double cost) {
    while (!best_.settled()) {
      const Estimate next = cheapest();
      if (next.cost > cost) return false;
      watch_.check();
      attempt(*next.candidate);
    }
    return true;
  }

  // Goes on past the budget for as long as finishing looks cheaper than `patience` and than any other method.
  void take_steps(double budget, double patience) {
    for (Candidate* steps = stepper(); !best_.settled(); watch_.check()) {
      budget -= *steps->method->step_cost();
      if (budget < 0) {
        const Estimate next = cheapest();
        if (next.candidate != steps || next.cost > patience) return;
        task_.before_long_work(next.cost);
      }
      steps->method->run();
    }
  }

  // A lighter solution in hand leaves less to rule out. It is also the answer if time runs out.
  void find_good_solution() {
    double spent = 0;
    for (double slice = 4 * trivial; !best_.settled() && spent < (task_.brief ? brief / 4 : brief); slice *= 2) {
      const Estimate next = cheapest();
      const bool finds_its_own = next.candidate->method->finds_good_solutions();
      if (spent + slice > next.cost / 16 || (finds_its_own && !task_.brief && next.cost < long_search)) return;
      improve(coset_, best_, slice, random_, watch_);
      spent += slice;
    }
  }

  // Passes that copy or permute every pattern are worth it only up to this size.
  bool modest() const {
    return static_cast<double>(coset_.patterns.rows()) * static_cast<double>(coset_.buttons.size()) < 3e7;
  }

  void try_tally_minima() {
    if (task_.brief && !modest()) return;
    try {
      const Grid minima = tally_minima(coset_, watch_);
      best_.credit(method_names::tally);
      best_.claim(coset_.objective.total(minima.words(0), minima.states()));
      for (int tries = 0; tries < (modest() ? 16 : 2); ++tries) decode_sample(coset_, best_, random_, watch_, &minima);
    } catch (const OutOfRoom&) {
      // The other bounds stand.
    }
  }

  void prepare_for_a_stop() {
    try_tally_minima();
    if (modest() && !best_.settled()) try_fixed_solutions(coset_, best_, watch_);
    take_steps(3 * brief, 0);
  }

  // Whenever a stop comes, a fair share of the time has gone to finding solutions: the more, the further off the proof.
  void take_long_step() {
    const Estimate next = cheapest();
    Method& method = *next.candidate->method;
    const bool is_long = next.cost > long_search;
    const std::optional<double> step = method.step_cost();
    if (step) {
      watch_.show_seconds_left(std::nullopt);  // its steps raise the bound, and nobody knows how far that must go
      if (is_long)
        improve(coset_, best_, std::clamp(next.cost / long_search / 10, 1.0 / 16, 3.0) * *step, random_, watch_);
    } else {
      // The estimate stands for the time left until the method's own plan has measured its speed.
      watch_.show_seconds_left(next.cost / 1e9 / watch_.threads());
      if (is_long && !method.sample(next.cost * side_bet)) {
        improve(coset_, best_, std::min(next.cost * side_bet, long_search / 4), random_, watch_);
      }
    }
    // Where no other method is in sight of a proof, the caller's methods get as long as each step takes.
    long_work_ += step ? *step * (next.cost < hopeless ? 1 : 1 / tuning.sparse.share_for_cuts) : next.cost;
    if (!best_.settled()) task_.before_long_work(long_work_);
    if (!best_.settled()) attempt(*next.candidate);
    if (!best_.settled()) watch_.check();
  }

  const Coset& coset_;
  Collector& best_;
  const Task& task_;
  Watch& watch_;
  Random random_{1};
  double long_work_ = 0;
  std::vector<Candidate> candidates_;
};

}  // namespace

void search_connected(const Coset& coset, Collector& best, const Task& task, Watch& watch) {
  Chooser chooser({coset, best, task, watch});
  task.method ? chooser.run_forced() : chooser.run();
}

}  // namespace lightsout
