#include "search/collector.hpp"

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/out_of_room.hpp"

namespace lightsout {

Shortlist::Shortlist(const Coset& coset, const Wanted& wanted)
    : coset_(coset),
      wanted_(wanted),
      latest_{0, std::vector<Word>(words_for(coset.pivots.size(), coset.solution.states()))},
      entries_(Order{&coset}) {
  expect(coset.pivots.size() == coset.patterns.rows(), "a normalised coset");
  expect(wanted.limit > 0, "room on the list");
  for (const Pivot& pivot : coset.pivots) pivot_columns_.push_back(pivot.column);
}

bool Shortlist::Order::operator()(const Entry& a, const Entry& b) const {
  return a.cost != b.cost ? a.cost < b.cost : coset->objective.sorts_before(a.key, b.key, coset->solution.states());
}

void Shortlist::add(ConstRow member, std::uint64_t cost) {
  if (cost > bar()) return;
  latest_.cost = cost;
  select_cells(latest_.key, member, pivot_columns_, coset_.solution.states());
  if (cost < least_) {
    least_ = cost;
    ties_.emplace(latest_.key.size());
    if (wanted_.list == List::fewest) entries_.clear();
  }
  if (cost == least_ && ties_) {
    ties_->insert(latest_.key);
    if (ties_->bytes() > static_cast<double>(wanted_.memory) / 2) ties_.reset();
  }
  if (entries_.size() == wanted_.limit && !entries_.key_comp()(latest_, *entries_.rbegin())) return;
  entries_.insert(latest_);
  if (entries_.size() > wanted_.limit) entries_.erase(std::prev(entries_.end()));
  // Each entry becomes a whole solution in the end; the constant is for the set's node and the two allocations.
  const double each = 2 * grid_bytes(1, coset_.solution.columns(), coset_.solution.states()) + 192;
  if (each * static_cast<double>(entries_.size()) > static_cast<double>(wanted_.memory) / 2) throw OutOfRoom{};
}

std::uint64_t Shortlist::bar() const {
  if (wanted_.list == List::fewest) return least_;
  return entries_.size() == wanted_.limit ? entries_.rbegin()->cost : Bounds::unknown;
}

// Each pattern sets its own pivot column, and leaves the earlier ones alone.
Grid Shortlist::member_of(ConstRow key, Pace& pace) const {
  const int states = coset_.solution.states();
  Grid cells(1, pivot_columns_.size(), states);
  copy_row(cells.words(0), key);
  Grid member = coset_.solution;
  for (std::size_t row = 0; row < pivot_columns_.size(); ++row) {
    const int missing = (cells.at(0, row) + states - member.at(0, pivot_columns_[row])) % states;
    add_row(member.words(0), coset_.patterns.words(row), missing / coset_.pivots[row].value, states);
    pace.spend(8 + member.words(0).size());
  }
  return member;
}

Listed Shortlist::listed(Watch& watch) const {
  Listed listed{.ties = counted_};
  if (!counted_ && ties_) listed.ties = Natural(ties_->size());
  Pace pace(watch);
  for (const Entry& entry : entries_) listed.solutions.push_back({entry.cost, member_of(entry.key, pace)});
  return listed;
}

namespace {

const Objective& counting_presses() {
  static const Objective objective;
  return objective;
}

}  // namespace

Collector::Collector(Grid solution, const Objective& objective, const Task& task)
    : task_(task),
      objective_(objective),
      solution_(std::move(solution)),
      count_(objective.total(solution_.words(0), solution_.states())),
      bar_(count()),
      lower_(task.floor) {
  expect(lower_ <= count(), "no solution below the lower bound");
  task_.report(bounds());
}

Collector::Collector(Grid solution, const Task& task) : Collector(std::move(solution), counting_presses(), task) {
  expect(!listing(), "a coset to list from");
}

Collector::Collector(const Coset& coset, const Task& task) : Collector(coset, task, coset.solution) {}

Collector::Collector(const Coset& coset, const Task& task, Grid member)
    : Collector(std::move(member), coset.objective, task) {
  if (!listing()) return;
  shortlist_.emplace(coset, task.wanted).add(solution_.words(0), count());
  bar_ = shortlist_->bar();
}

void Collector::offer(ConstRow solution) {
  const std::uint64_t cost = objective_.total(solution, solution_.states());
  if (cost > bar()) return;
  const std::lock_guard lock(mutex_);
  expect(cost >= lower_, "no solution below the lower bound");
  const bool best =
      cost < count() || (cost == count() && objective_.sorts_before(solution, solution_.words(0), solution_.states()));
  if (shortlist_) shortlist_->add(solution, cost);
  if (best) {
    copy_row(solution_.words(0), solution);
    count_ = cost;
  }
  bar_ = shortlist_ ? shortlist_->bar() : count();
  if (best) task_.report(bounds());
}

void Collector::offered_all_below(std::uint64_t cost) {
  const std::lock_guard lock(mutex_);
  offered_below_ = std::max(offered_below_.load(), cost);
  // Either the lightest solution is among those offered, and is the best in hand, or it costs at least this.
  lift(std::min(cost, count()));
}

void Collector::claim(std::uint64_t lower) {
  const std::lock_guard lock(mutex_);
  expect(lower <= count(), "no solution below the lower bound");
  lift(lower);
}

void Collector::lift(std::uint64_t lower) {
  if (lower <= lower_) return;
  lower_ = lower;
  method_ = running_;
  task_.report(bounds());
}

void Collector::count_ties(Natural ties) {
  const std::lock_guard lock(mutex_);
  if (shortlist_) shortlist_->count_ties(std::move(ties));
}

Grid Collector::solution_now() const {
  const std::lock_guard lock(mutex_);
  return solution_;
}

Listed Collector::listed(Watch& watch) const {
  expect(listing(), "a list");
  return shortlist_->listed(watch);
}

}  // namespace lightsout
