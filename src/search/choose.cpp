#include "search/choose.hpp"

#include <cmath>
#include <utility>

#include "search/early_lists.hpp"
#include "search/elimination/elimination.hpp"
#include "search/fixed_solutions.hpp"
#include "search/heuristics.hpp"
#include "search/join/join.hpp"
#include "search/meet_in_middle.hpp"
#include "search/plan/host.hpp"
#include "search/sets/information_sets.hpp"
#include "search/weigh_all.hpp"

namespace lightsout {
namespace {

// In nanoseconds: too little to plan for, what a brief task may take, a third of the default time limit, and twelve
// days.
constexpr double trivial = 1e6;
constexpr double brief = 1e8;
constexpr double long_search = 2e10;
constexpr double hopeless = 1e15;
// Each way of looking for something cheaper may take this share of the cheapest method so far.
constexpr double side_bet = 1.0 / 64;

class Chooser {
 public:
  Chooser(const Coset& coset, Collector& best, const Task& task, Watch& watch)
      : coset_(coset), best_(best), task_(task), watch_(watch), early_lists_(task.early_lists) {}

  void run_forced(Method method) {
    if (method == Method::information_sets || method == Method::collisions) {
      using Lister = InformationSets::Lister;
      sets_.emplace(coset_, best_, watch_, method == Method::collisions ? Lister::collisions : Lister::sweep);
      while (!best_.settled()) sets_->advance();
      return;
    }
    if (method == Method::join) plan_join();
    if (method == Method::elimination) plan_elimination(brief);
    if (std::isfinite(cost_of(method))) attempt(method);
  }

  // Estimates are refined from the quickest to make to the slowest, and a method runs as soon as it is cheap enough.
  void run() {
    if (member_count(coset_) <= always_enumerated && attempt(Method::enumeration)) return;
    if (cheapest().cost > trivial) plan_join();
    if (run_within(20 * trivial)) return;
    if (watch_.proof_host() != nullptr && !task_.brief && cheapest().cost < hopeless) watch_.proof_host()->get_ready();

    // Information sets are quick when some solution is very light, and elimination when the puzzle is narrow. Neither
    // shows without a try.
    sets_.emplace(coset_, best_, watch_);
    const double planning = Elimination::planning_cost(coset_);
    run_sets(std::min({cheapest().cost * side_bet, brief / 4, planning}), brief);
    if (best_.settled()) return;
    if (cheapest().cost > 8 * planning) plan_elimination(std::min(cheapest().cost * side_bet, brief / 8));
    if (run_within(brief)) return;
    run_sets(std::min(cheapest().cost * side_bet, brief / 4), task_.brief ? brief : long_search / 8);

    find_good_solution();
    if (task_.brief) {
      if (!run_within(brief)) try_tally_minima();
      return;
    }
    if (!best_.settled() && cheapest().cost > 32 * std::max(brief / 2, planning))
      plan_elimination(std::min(cheapest().cost / 32, 5 * brief));
    if (!best_.settled() && cheapest().cost > long_search) prepare_for_a_stop();
    while (!best_.settled()) take_long_step();
  }

 private:
  struct Estimate {
    double cost;
    Method method;
  };

  double cost_of(Method method) const {
    if (std::find(failed_.begin(), failed_.end(), method) != failed_.end()) return INFINITY;
    if (method == Method::enumeration) return weigh_all_cost(coset_);
    if (method == Method::join) return join_cost_;
    if (method == Method::elimination) return elimination_ ? elimination_->cost() : INFINITY;
    return best_.listing() ? INFINITY : meet_in_middle_cost(coset_, best_.count());
  }

  // Information sets are the last resort: they need little memory, and raise the lower bound as they go.
  Estimate cheapest() {
    Estimate found{hopeless, Method::information_sets};
    for (const Method method : {Method::enumeration, Method::join, Method::elimination, Method::meet_in_middle}) {
      if (const double cost = cost_of(method); cost < found.cost) found = {cost, method};
    }
    const double by_sets = sets_ ? sets_->cost_to_prove(found.cost) : INFINITY;
    return by_sets < found.cost ? Estimate{by_sets, Method::information_sets} : found;
  }

  void plan_join() {
    try {
      if (join_applies(coset_)) join_cost_ = join_.emplace(coset_, best_, watch_).cost();
    } catch (const OutOfRoom&) {
      best_.note_out_of_room();
    }
  }

  void plan_elimination(double budget) {
    try {
      elimination_.emplace(coset_, budget, watch_, task_.brief ? brief : hopeless);
    } catch (const OutOfRoom&) {
      best_.note_out_of_room();
    }
  }

  // False if it did not fit the memory.
  bool attempt(Method method) {
    try {
      if (method == Method::enumeration) {
        best_.credit(method_names::enumeration);
        weigh_all(coset_, best_, watch_);
      } else if (method == Method::join) {
        best_.credit(method_names::join);
        join_->prove(task_.list_length);
      } else if (method == Method::elimination) {
        best_.credit(method_names::elimination);
        elimination_->prove(best_);
      } else if (method == Method::meet_in_middle) {
        best_.credit(method_names::meet_in_middle);
        meet_in_middle(coset_, best_, watch_);
      } else {
        sets_->advance();
      }
      return true;
    } catch (const OutOfRoom&) {
      // Information sets fall back by themselves, so there it is the list of solutions that does not fit.
      if (method == Method::information_sets) throw;
      best_.note_out_of_room();
      failed_.push_back(method);
      if (method == Method::join) join_.reset();
      if (method == Method::elimination) elimination_.reset();
      return false;
    }
  }

  // Where information sets would soon finish the proof, they list the ties too. Whether that settled the search.
  bool list_early(const Estimate& next) {
    const bool may_lose_to_a_rival = task_.cutoff < best_.count();
    if (early_lists_ == nullptr || next.method != Method::information_sets || next.cost > long_search ||
        may_lose_to_a_rival)
      return false;
    try {
      std::exchange(early_lists_, nullptr)->prove_and_list(coset_, best_, task_, watch_);
    } catch (const OutOfRoom&) {
      // The proof goes on alone.
    }
    return best_.settled();
  }

  // Whether that settles the search.
  bool run_within(double cost) {
    while (!best_.settled()) {
      const Estimate next = cheapest();
      if (next.cost > cost) return false;
      watch_.check();
      if (!list_early(next)) attempt(next.method);
    }
    return true;
  }

  // Goes on past the budget for as long as finishing looks cheaper than `patience` and than any other method.
  void run_sets(double budget, double patience) {
    for (; !best_.settled(); watch_.check()) {
      budget -= sets_->next_cost();
      if (budget < 0) {
        const Estimate next = cheapest();
        if (next.method != Method::information_sets || next.cost > patience || list_early(next)) return;
      }
      sets_->advance();
    }
  }

  // A lighter solution in hand makes information sets look, and be, cheaper. It is also the answer if time runs out.
  void find_good_solution() {
    double spent = 0;
    for (double slice = 4 * trivial; !best_.settled() && spent < (task_.brief ? brief / 4 : brief); slice *= 2) {
      const Estimate next = cheapest();
      const bool finds_its_own = next.method == Method::enumeration || next.method == Method::join;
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
    run_sets(3 * brief, 0);
  }

  // Whenever a stop comes, a fair share of the time has gone to finding solutions: the more, the further off the proof.
  void take_long_step() {
    const Estimate next = cheapest();
    if (list_early(next)) return;
    const double share = std::clamp(next.cost / long_search / 10, 1.0 / 16, 3.0);
    // The estimate stands for the time left until the method's own plan has measured its speed.
    watch_.show_seconds_left(next.cost / 1e9 / watch_.threads());
    if (next.method == Method::information_sets) {
      watch_.show_seconds_left(std::nullopt);  // its steps raise the bound, and nobody knows how far that must go
      if (next.cost > long_search) improve(coset_, best_, share * sets_->next_cost(), random_, watch_);
    } else if (next.method == Method::join) {
      sample_join(join_cost_ * side_bet);
    } else if (next.cost > long_search) {
      improve(coset_, best_, std::min(next.cost * side_bet, long_search / 4), random_, watch_);
    }
    if (!best_.settled()) attempt(next.method);
    if (!best_.settled()) watch_.check();
  }

  // Ever larger samples.
  void sample_join(double budget) {
    for (int bits = 24; std::ldexp(2.0, bits) <= budget && budget > long_search * side_bet; bits += 3)
      join_->sample(bits);
  }

  const Coset& coset_;
  Collector& best_;
  const Task& task_;
  Watch& watch_;
  EarlyLists* early_lists_;  // null once it has been tried
  Random random_{1};
  std::optional<Join> join_;
  double join_cost_ = INFINITY;
  std::optional<Elimination> elimination_;
  std::optional<InformationSets> sets_;
  std::vector<Method> failed_;
};

}  // namespace

void search_connected(const Coset& coset, Collector& best, const Task& task, Watch& watch) {
  Chooser chooser(coset, best, task, watch);
  if (task.method) {
    chooser.run_forced(*task.method);
  } else {
    chooser.run();
  }
}

}  // namespace lightsout
