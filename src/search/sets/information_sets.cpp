#include "search/sets/information_sets.hpp"

#include <cmath>
#include <numeric>
#include <queue>

#include "runtime/random.hpp"
#include "search/collector.hpp"
#include "search/sets/set_form.hpp"

namespace lightsout {
namespace {

// Lists the solutions in a band of an information set, one sum of patterns at a time.

// Takes plain rows one press at a time, from the last row up, so that each press costs at least as much as the one
// before. The last press of all is tried on a whole run of rows in one vector loop.
class Sweep {
 public:
  Sweep(const SetForm& form, Band band, std::uint64_t most_presses, Collector& best)
      : form_(form),
        band_(band),
        best_(best),
        states_(form.patterns.states()),
        both_ways_(form.coset.objective.both_ways && states_ > 2),
        cell_limit_(std::min<std::uint64_t>(most_presses, UINT32_MAX) * (both_ways_ ? states_ - 1 : 1)) {
    for (std::size_t row = 0; row < form.set.pivots.size(); ++row)
      (form.set.pivots[row].value == 1 ? plain_ : coarse_).push_back(row);
    for (const std::size_t row : plain_) prices_.push_back(form.set.prices[row]);
    std::uint64_t left = band.to - 1;
    for (std::size_t index = plain_.size(); index-- > 0 && prices_[index] <= left;) {
      std::uint64_t presses = most_times(1);
      if (prices_[index] != 0) presses = std::min(presses, left / prices_[index]);
      depth_ += presses;
      left -= presses * prices_[index];
    }
  }

  void run(double nanoseconds, Watch& watch) {
    const std::size_t rows = depth_ + coarse_.size() + 3;
    // Unit 0 has the solutions of at most one press. Each other unit has those that start with one particular press.
    const std::size_t ways = both_ways_ ? 2 : 1;
    const std::size_t units = 1 + ways * (plain_.size() - first_to_follow(0));
    const std::uint64_t room = watch.memory() / 8 / (8 * rows * form_.start.words(0).size());
    const auto workers =
        static_cast<unsigned>(std::clamp<std::uint64_t>(room, 1, workers_for(watch, units, nanoseconds)));
    parallel_for(watch, workers, units, [&](std::uint64_t unit, unsigned /*worker*/) {
      Walk walk{Grid(rows, form_.start.columns(), states_), Pace(watch)};
      copy_row(walk.sums.words(0), form_.start.words(0));
      if (unit == 0) {
        finish(walk, 0, 0, 0);
        return press_last(walk, 0, 0, plain_.size());
      }
      press(walk, 0, 0, plain_.size() - 1 - (unit - 1) / ways, (unit - 1) % ways == 0 ? 1 : states_ - 1, 1);
    });
  }

 private:
  struct Walk {
    Grid sums;  // one for each depth
    Pace pace;
  };

  int most_times(int factor) const { return !both_ways_ ? states_ - 1 : factor == 1 ? states_ / 2 : (states_ - 1) / 2; }

  // The first row whose price is below `price`.
  std::size_t first_below(std::uint64_t price) const {
    return std::partition_point(prices_.begin(), prices_.end(), [&](std::uint64_t own) { return own >= price; }) -
           prices_.begin();
  }
  // The first row whose press leaves room for another.
  std::size_t first_to_follow(std::uint64_t spent) const { return first_below((band_.to - spent + 1) / 2); }

  // Takes plain row `index` for the `times`-th time, and lists all that has more presses.
  void press(Walk& walk, std::size_t depth, std::uint64_t spent, std::size_t index, int factor, int times) const {
    add_rows(walk.sums.words(depth + 1), walk.sums.words(depth), form_.patterns.words(plain_[index]), factor, states_);
    walk.pace.spend(form_.start.words(0).size() + 16);
    ++depth;
    spent += prices_[index];
    const bool again = times < most_times(factor);
    press_last(walk, depth, spent, again ? index + 1 : index);
    const std::size_t first = first_to_follow(spent);
    if (again && index >= first) press(walk, depth, spent, index, factor, times + 1);
    for (std::size_t next = first; next < index; ++next) {
      press(walk, depth, spent, next, 1, 1);
      if (both_ways_) press(walk, depth, spent, next, states_ - 1, 1);
    }
  }

  // Tries one press more, of each row before `end`.
  void press_last(Walk& walk, std::size_t depth, std::uint64_t spent, std::size_t end) const {
    const std::size_t first = first_below(band_.to - spent);
    if (coarse_.empty() && spent < band_.from) end = std::min(end, first_below(band_.from - spent));
    if (first >= end) return;
    walk.pace.spend((end - first) * (form_.start.words(0).size() + 4));
    try_rows(walk, depth, spent, first, end, 1);
    if (both_ways_) try_rows(walk, depth, spent, first, end, states_ - 1);
  }

  void try_rows(Walk& walk, std::size_t depth, std::uint64_t spent, std::size_t index, std::size_t end,
                int factor) const {
    const ConstRow sum = walk.sums.words(depth);
    // The loop only adds. But sum - row costs what row - sum does, where presses go both ways.
    const Row base = walk.sums.words(factor == 1 ? depth : walk.sums.rows() - 1);
    if (factor != 1) {
      std::fill(base.begin(), base.end(), 0);
      add_row(base, sum, factor, states_);
    }
    for (; index < end; ++index) {
      if (coarse_.empty()) {
        const std::uint64_t limit = both_ways_ ? cell_limit_ : std::min(cell_limit_, best_.bar());
        index += kernels().find_light_sum(base.data(), form_.patterns.words(index).data(), end - index, sum.size(),
                                          states_, limit);
        if (index == end) return;
      }
      add_rows(walk.sums.words(depth + 1), sum, form_.patterns.words(plain_[index]), factor, states_);
      finish(walk, depth + 1, spent + prices_[index], 0);
    }
  }

  // Goes through the multiples of the coarse rows from `index` on, in their order.
  void finish(Walk& walk, std::size_t depth, std::uint64_t spent, std::size_t index) const {
    walk.pace.spend(4 * form_.start.words(0).size() + 8);
    if (index == coarse_.size()) {
      if (spent >= band_.from) best_.offer(walk.sums.words(depth));
      return;
    }
    const std::size_t row = coarse_[index];
    const Pivot& pivot = form_.set.pivots[row];
    copy_row(walk.sums.words(depth + 1), walk.sums.words(depth));
    for (int multiple = 0; multiple < states_; multiple += pivot.value) {
      const std::uint64_t presses = form_.coset.objective.presses(walk.sums.at(depth + 1, pivot.column), states_);
      const std::uint64_t cost = spent + presses * form_.set.prices[row];
      if (cost < band_.to) finish(walk, depth + 1, cost, index + 1);
      add_row(walk.sums.words(depth + 1), form_.patterns.words(row), 1, states_);
    }
  }

  const SetForm& form_;
  Band band_;
  Collector& best_;
  int states_;
  bool both_ways_;
  std::uint64_t cell_limit_;  // the vector loop adds up cells, whatever they cost
  std::vector<std::size_t> plain_;
  std::vector<std::size_t> coarse_;
  std::vector<std::uint32_t> prices_;  // of the plain rows
  std::size_t depth_ = 0;              // the most presses on them
};

// For a band of about `sums` solutions, in nanoseconds.
double sweep_cost(const Coset& coset, double sums, std::uint64_t bar) {
  const auto words = static_cast<double>(coset.solution.words(0).size());
  const int states = coset.solution.states();
  // A sum is dropped once it passes the bar. Measured: 3 ns a sum and 0.4 ns a word.
  const double weighed = std::min(words, 16 + static_cast<double>(bar) / (states == 2 ? 32 : 8));
  return sums * (3 + 0.4 * weighed) * (coset.objective.is_unit(states) ? 1 : 2);
}

// Offers each solution in the band that is not above the collector's bar. None of those has more than
// `most_presses` presses.
void sweep(const SetForm& form, Band band, std::uint64_t most_presses, double nanoseconds, Collector& best,
           Watch& watch) {
  Sweep(form, band, most_presses, best).run(nanoseconds, watch);
}

}  // namespace

InformationSets::InformationSets(const Coset& coset, Collector& best, Watch& watch, Lister lister)
    : coset_(coset),
      best_(best),
      watch_(watch),
      lister_(lister),
      patterns_(coset.patterns.rows(), coset.patterns.columns(), coset.patterns.states()) {
  Pace pace(watch);
  for (std::size_t row = 0; row < patterns_.rows(); ++row) {
    copy_row(patterns_.words(row), coset.patterns.words(row));
    pace.spend(8 * patterns_.words(row).size());
  }
  const Grid live = live_columns(coset, watch);
  for (std::uint32_t column = 0; column < live.columns(); ++column) {
    if (live.at(0, column) != 0) {
      order_.push_back(column);
    } else {
      fixed_presses_ += coset.objective.presses(coset.solution.at(0, column), live.states());
      fixed_ += coset.objective.cost(column, coset.solution.at(0, column), live.states());
    }
  }
  // Neighbouring buttons tend to be dependent; a random order leaves fewer that no set can use.
  Random random(1);
  for (std::size_t size = order_.size(); size > 1; --size) {
    std::swap(order_[size - 1], order_[random.below(size)]);
    pace.spend(32);
  }
  if (!coset.objective.prices.empty()) {
    std::stable_sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) {
      pace.spend(8);
      return coset.objective.prices[a] > coset.objective.prices[b];
    });
  }
  if (!coset.objective.prices.empty()) {
    for (const std::uint32_t column : order_) prices_.push_back(coset.objective.price(column));
  }
  dearest_.assign(order_.begin(), order_.end());
  dearest_.resize(std::min(order_.size(), patterns_.rows() + InformationSet::max_outside));
  dearest_.shrink_to_fit();
  unused_ = order_.size();
  spacing_ = cost_spacing(coset, order_, watch);
  bound_ = fixed_;
  best.credit(method_names::information_sets);
  best.claim(fixed_);
  if (order_.empty()) best.prove();
}

// The bound that settles the search. No solution's cost lies between it and the collector's target.
std::uint64_t InformationSets::needed() const {
  const std::uint64_t target = best_.target();
  return best_.listing() ? target : target - std::min(target, spacing_ - 1);
}

// No solution within the collector's bar has more.
std::uint64_t InformationSets::most_presses() const {
  if (prices_.empty()) return best_.bar();
  std::uint64_t presses = fixed_presses_;
  std::uint64_t left = best_.bar() - fixed_;
  for (auto price = prices_.rbegin(); price != prices_.rend() && *price <= left; ++price) {
    const auto times = std::min<std::uint64_t>(coset_.objective.most_presses(patterns_.states()), left / *price);
    presses += times;
    left -= times * *price;
  }
  return presses;
}

InformationSets::Set InformationSets::make_set(std::vector<Pivot> pivots, std::size_t own) const {
  Set set{{std::move(pivots), {}, {}}};
  std::vector<std::size_t> taken;
  for (const Pivot& pivot : set.columns.pivots) {
    set.columns.prices.push_back(taken.size() < own ? coset_.objective.price(pivot.column) : 0);
    taken.push_back(pivot.column);
  }
  std::sort(taken.begin(), taken.end());
  for (std::size_t i = 0; i < dearest_.size() && set.columns.outside.size() < InformationSet::max_outside; ++i) {
    if (!std::binary_search(taken.begin(), taken.end(), dearest_[i])) set.columns.outside.push_back(dearest_[i]);
  }
  return set;
}

void InformationSets::open_set() {
  std::vector<Pivot> pivots = echelon(patterns_, watch_, order_);
  // Pivots come in the order of order_. The new set's own move to its end.
  std::size_t own = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const bool taken = i < unused_ && own < pivots.size() && pivots[own].column == order_[i];
    own += taken ? 1 : 0;
    if (!taken) order_[kept++] = order_[i];
  }
  for (std::size_t i = 0; i < own; ++i) order_[kept + i] = pivots[i].column;
  unused_ -= own;
  opening_ = 2 * own > pivots.size() && 2 * unused_ > pivots.size();
  sets_.push_back(make_set(std::move(pivots), own));
}

// The first band holds about one press. Each later one holds four times the solutions so far, or the next cost alone if
// that is more: wider bands would overshoot the bound that is needed, and narrower ones repeat too much work.
void InformationSets::plan_step(Set& set) const {
  const int states = patterns_.states();
  const std::uint64_t from = set.steps.empty() ? 0 : set.steps.back().band.to;
  std::uint64_t most = 0;
  std::uint64_t grain = 0;
  std::uint64_t cheapest = 0;
  for (const std::uint64_t price : set.columns.prices) {
    most += price * coset_.objective.most_presses(states);
    grain = std::gcd(grain, price);
    cheapest = price != 0 ? price : cheapest;
  }
  const std::uint64_t horizon = std::min(most, 2 * (from + cheapest));
  BallSizes ball(coset_.objective, horizon, std::max<std::uint64_t>(grain, 1), 256);
  for (std::size_t row = 0; row < set.columns.pivots.size(); ++row) {
    const int pivot = set.columns.pivots[row].value;
    ball.add({std::uint64_t{set.columns.prices[row]} * pivot, states / pivot});
  }
  const double one_press = static_cast<double>(set.columns.pivots.size()) * (coset_.objective.both_ways ? 2 : 1) + 1;
  const double allowed = std::max({set.steps.empty() ? 0 : 4 * set.steps.back().sums, one_press, ball.within(from)});
  std::uint64_t to = from;
  while (to <= horizon && ball.within(to) <= allowed) to += ball.step() - to % ball.step();
  set.steps.push_back({{from, to > most ? Bounds::unknown : to}, ball.within(std::min(to - 1, horizon))});
}

std::optional<CollisionPlan> InformationSets::plan_collisions(const Set& set, Band band) const {
  if (lister_ == Lister::sweep || needed() <= fixed_ + band.from) return std::nullopt;
  const std::uint64_t budget = needed() - 1 - fixed_;
  return CollisionPlan::make(coset_, set.columns, std::min(band.to - 1, budget), budget - band.from,
                             lister_ == Lister::collisions);
}

const InformationSets::Step& InformationSets::step_of(Set& set, std::size_t index) const {
  if (index == set.steps.size()) plan_step(set);
  Step& step = set.steps[index];
  if (step.needed == needed()) return step;
  step.needed = needed();
  step.nanoseconds = sweep_cost(coset_, step.sums, best_.bar());
  // Below this, planning collisions would cost a good part of what they save.
  const bool worth_planning = step.nanoseconds > 3e5 || lister_ == Lister::collisions;
  const std::optional<CollisionPlan> plan = worth_planning ? plan_collisions(set, step.band) : std::nullopt;
  step.collides = plan && (plan->nanoseconds < step.nanoseconds || lister_ == Lister::collisions);
  step.nanoseconds = (step.collides ? plan->nanoseconds : step.nanoseconds) + echelon_cost();
  return step;
}

// Measured, in nanoseconds.
double InformationSets::echelon_cost() const {
  const auto rows = static_cast<double>(patterns_.rows());
  const auto words = static_cast<double>(coset_.solution.words(0).size());
  return rows * rows * (words + 32) / (patterns_.states() == 2 ? 12 : 2) + 2 * static_cast<double>(order_.size()) +
         2000;
}

double InformationSets::opening_cost() const {
  return echelon_cost() + sweep_cost(coset_, static_cast<double>(patterns_.rows()), best_.bar());
}

double InformationSets::cost_per_gain(Set& set, std::size_t index, std::uint64_t missing) const {
  const Step& step = step_of(set, index);
  return step.nanoseconds / static_cast<double>(std::clamp<std::uint64_t>(missing, 1, step.band.to - step.band.from));
}

InformationSets::Set& InformationSets::next_set() {
  const std::uint64_t missing = needed() - std::min(needed(), bound_);
  return *std::min_element(sets_.begin(), sets_.end(), [&](Set& a, Set& b) {
    return cost_per_gain(a, a.done, missing) < cost_per_gain(b, b.done, missing);
  });
}

void InformationSets::list_band(Set& set) {
  const Step step = step_of(set, set.done);
  // What is missing from the bound may be less than the whole band.
  Band band = step.band;
  if (needed() != Bounds::unknown) band.to = std::min(band.to, band.from + (needed() - bound_));
  SetForm form{coset_, set.columns, patterns_, coset_.solution};
  reduce_by(form.start, patterns_, set.columns.pivots);
  std::optional<CollisionPlan> plan = step.collides ? plan_collisions(set, band) : std::nullopt;
  if (plan && plan->bytes > static_cast<double>(watch_.memory()) / 2) {
    best_.note_out_of_room();
    plan.reset();
  }
  best_.credit(plan ? method_names::collisions : method_names::information_sets);
  if (plan) {
    collide(form, *plan, best_, watch_);
  } else {
    sweep(form, band, most_presses(), step.nanoseconds, best_, watch_);
  }
  ++set.done;
  bound_ = band.to == Bounds::unknown ? band.to : bound_ + (band.to - band.from);
}

void InformationSets::advance() {
  if (bound_ < needed() && opening_) {
    open_set();
    // A set that borrows many columns has a long first band, which must wait for its turn.
    if (step_of(sets_.back(), 0).nanoseconds < 4 * opening_cost()) list_band(sets_.back());
  } else if (bound_ < needed()) {
    Set& set = next_set();
    std::vector<std::uint32_t> columns;
    columns.reserve(set.columns.pivots.size());
    for (const Pivot& pivot : set.columns.pivots) columns.push_back(pivot.column);
    echelon(patterns_, watch_, columns);
    list_band(set);
  }
  best_.offered_all_below(bound_ >= needed() ? best_.target() : bound_);
}

double InformationSets::next_cost() {
  if (opening_ || bound_ >= needed()) return opening_cost();
  Set& set = next_set();
  return step_of(set, set.done).nanoseconds;
}

double InformationSets::cost_to_prove(double enough) {
  struct Turn {
    double cost_per_gain;
    Set* set;
    std::size_t step;
    std::uint64_t copies;
    bool operator<(const Turn& other) const { return cost_per_gain > other.cost_per_gain; }
  };
  std::uint64_t missing = needed() - std::min(needed(), bound_);
  if (missing == 0) return 0;
  std::priority_queue<Turn> turns;
  for (Set& set : sets_) turns.push({cost_per_gain(set, set.done, missing), &set, set.done, 1});
  // The sets still to be opened are all taken to be like one from the middle of the unused columns.
  Set typical;
  if (const std::size_t rows = coset_.pivots.size(); opening_ && unused_ >= rows) {
    std::vector<Pivot> pivots = coset_.pivots;
    for (std::size_t row = 0; row < rows; ++row) pivots[row].column = order_[(unused_ - rows) / 2 + row];
    typical = make_set(std::move(pivots), rows);
    turns.push({cost_per_gain(typical, 0, missing), &typical, 0, unused_ / rows});
  }
  double cost = 0;
  for (Pace pace(watch_); cost < enough; pace.spend(20'000)) {
    const Turn turn = turns.top();
    turns.pop();
    const Step& step = step_of(*turn.set, turn.step);
    const std::uint64_t gain = step.band.to - step.band.from;
    const std::uint64_t steps = std::min(turn.copies, (missing - 1) / gain + 1);
    cost += static_cast<double>(steps) * step.nanoseconds;
    if (steps * gain >= missing || step.band.to == Bounds::unknown) break;
    missing -= steps * gain;
    turns.push({cost_per_gain(*turn.set, turn.step + 1, missing), turn.set, turn.step + 1, turn.copies});
  }
  return cost;
}

namespace {

class SetsMethod : public Method {
 public:
  SetsMethod(const Job& job, InformationSets::Lister lister) : job_(job), lister_(lister) {}

  // They are quick when some solution is very light, which only a try can show.
  void plan(Round round, double /*cheapest*/) override {
    if (round == Round::trial || round == Round::forced) sets_.emplace(job_.coset, job_.best, job_.watch, lister_);
  }
  double estimate(double enough) override { return sets_ ? sets_->cost_to_prove(enough) : INFINITY; }
  std::optional<double> step_cost() override { return sets_ ? std::optional(sets_->next_cost()) : std::nullopt; }
  void run() override { sets_->advance(); }

 private:
  Job job_;
  InformationSets::Lister lister_;
  std::optional<InformationSets> sets_;
};

}  // namespace

std::unique_ptr<Method> information_sets_method(const Job& job) {
  return std::make_unique<SetsMethod>(
      job, job.task.method ? InformationSets::Lister::sweep : InformationSets::Lister::cheapest);
}

std::unique_ptr<Method> collisions_method(const Job& job) {
  return job.task.method ? std::make_unique<SetsMethod>(job, InformationSets::Lister::collisions) : nullptr;
}

}  // namespace lightsout
