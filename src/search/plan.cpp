#include "search/plan.hpp"

#include <array>
#include <cstring>

#include "runtime/expect.hpp"
#include "runtime/random.hpp"
#include "search/collector.hpp"

namespace lightsout {

Ledger::Ledger(const Plan& plan, Watch& watch) : plan_(plan), watch_(watch), start_(watch.seconds()) {}

std::optional<std::uint64_t> Ledger::take() {
  const std::lock_guard lock(mutex_);
  if (const auto later = done_.upper_bound(next_); later != done_.begin()) {
    next_ = std::max(next_, std::prev(later)->second);
  }
  if (next_ == plan_.units) return std::nullopt;
  return next_++;
}

void Ledger::finish(std::uint64_t unit, ConstRow findings) {
  {
    const std::lock_guard lock(mutex_);
    if (!findings.empty()) plan_.merge(findings);
    mark_done(unit, unit + 1);
    ++finished_;
    show_time_left();
  }
  if (after_unit) after_unit();
}

bool Ledger::complete() const {
  const std::lock_guard lock(mutex_);
  return restored_ + finished_ == plan_.units;
}

std::uint64_t Ledger::untaken() const {
  const std::lock_guard lock(mutex_);
  return plan_.units - next_;
}

void Ledger::mark_done(std::uint64_t first, std::uint64_t end) {
  auto later = done_.upper_bound(first);
  const bool follows_none = later == done_.begin();
  expect(first < end && end <= plan_.units, "units of this plan");
  expect((follows_none || std::prev(later)->second <= first) && (later == done_.end() || end <= later->first),
         "units that are not done yet");
  if (later != done_.end() && later->first == end) {
    end = later->second;
    later = done_.erase(later);
  }
  if (!follows_none && std::prev(later)->second == first) {
    std::prev(later)->second = end;
  } else {
    done_.emplace_hint(later, first, end);
  }
}

// The speed of this run's units so far is taken to hold for the rest, and for the work that follows.
void Ledger::show_time_left() const {
  constexpr double seconds_to_settle = 0.02;  // before this, the time of starting threads outweighs that of the units
  const double spent = watch_.seconds() - start_;
  if (plan_.nanoseconds_after < 0 || plan_.nanoseconds <= 0 || spent < seconds_to_settle) return;
  const double units_left = static_cast<double>(plan_.units - restored_ - finished_) +
                            static_cast<double>(plan_.units) * plan_.nanoseconds_after / plan_.nanoseconds;
  watch_.show_seconds_left(spent / static_cast<double>(finished_) * units_left);
}

// The best solution is read after the done units are fixed, so it is at least as good as any that they offered.
Findings Ledger::snapshot() const {
  const std::lock_guard lock(mutex_);
  Findings words{done_.size()};
  for (const auto& [first, end] : done_) words.insert(words.end(), {first, end});
  const Findings best = plan_.best ? plan_.best() : Findings();
  words.push_back(best.size());
  words.insert(words.end(), best.begin(), best.end());
  const Findings merged = plan_.merged ? plan_.merged() : Findings();
  words.insert(words.end(), merged.begin(), merged.end());
  return words;
}

void Ledger::restore(ConstRow snapshot) {
  const std::lock_guard lock(mutex_);
  expect(next_ == 0 && done_.empty(), "a ledger that has not started");
  const auto cut = [&](std::uint64_t words) {
    expect(words <= snapshot.size(), "a whole snapshot");
    const ConstRow front = snapshot.first(static_cast<std::size_t>(words));
    snapshot = snapshot.subspan(front.size());
    return front;
  };
  for (std::uint64_t runs = cut(1)[0]; runs > 0; --runs) {
    const ConstRow run = cut(2);
    mark_done(run[0], run[1]);
    restored_ += run[1] - run[0];
  }
  if (const ConstRow best = cut(cut(1)[0]); !best.empty()) plan_.offer(best);
  if (!snapshot.empty()) plan_.merge(snapshot);
}

Fingerprint::Fingerprint(std::string_view name) {
  for (const char letter : name) add(static_cast<unsigned char>(letter));
}

Fingerprint& Fingerprint::add(std::uint64_t number) {
  value_ = mix((value_ + 0x9e3779b97f4a7c15) ^ number);
  return *this;
}

Fingerprint& Fingerprint::add(ConstRow words) {
  add(words.size());
  for (const Word word : words) add(word);
  return *this;
}

Fingerprint& Fingerprint::add(const Coset& coset) {
  add(coset.solution.states()).add(coset.solution.columns()).add(coset.solution.words(0)).add(coset.patterns.rows());
  for (std::size_t row = 0; row < coset.patterns.rows(); ++row) add(coset.patterns.words(row));
  const auto& [both_ways, prices] = coset.objective;
  add(both_ways ? 1 : 0).add(prices.size());
  for (const std::uint32_t price : prices) add(price);
  return *this;
}

Fingerprint& Fingerprint::add_tuned(std::uint64_t number) {
  tuned_ = Fingerprint("").add(tuned_).add(number).value();
  return *this;
}

PlanIdentity::PlanIdentity(const Fingerprint& plan, const Tuning::Units& units) {
  std::array<Word, sizeof units / sizeof(Word)> words{};
  std::memcpy(words.data(), &units, sizeof units);
  const std::uint64_t digest = Fingerprint("tuning").add(words).value();
  whole = Fingerprint(plan).add(plan.tuned_value()).add(digest).value();
  constexpr std::uint64_t first_tuning = 0xf22223c7189d2a00;
  if (digest == first_tuning) first_form = plan.value();
}

unsigned workers_of(const Plan& plan, const Watch& watch) {
  return std::min(workers_for(watch, plan.units, plan.nanoseconds), std::max(plan.most_workers, 1U));
}

void work_through(const Plan& plan, UnitSource& source, Watch& watch) {
  const unsigned workers = workers_of(plan, watch);
  std::atomic<bool> failed = false;
  parallel_for(watch, workers, workers, [&](std::uint64_t /*turn*/, unsigned worker) {
    try {
      for (std::optional<std::uint64_t> unit; !failed && (unit = source.take());) {
        source.finish(*unit, plan.run(*unit, worker));
        if (*unit + 1 < plan.units) watch.check();
      }
    } catch (...) {
      failed = true;
      throw;
    }
  });
}

void run_plan(const Plan& plan, Watch& watch) {
  if (watch.proof_host() != nullptr && !plan.local && plan.nanoseconds >= tuning.choice.worth_hosting) {
    return watch.proof_host()->run(plan, PlanIdentity(plan.identity().add(plan.units)), watch);
  }
  Ledger ledger(plan, watch);
  work_through(plan, ledger, watch);
}

void share_best(Plan& plan, Collector& best) {
  plan.local = best.listing();
  plan.best = [&best] {
    const Grid solution = best.solution_now();
    return Findings(solution.words(0).begin(), solution.words(0).end());
  };
  plan.offer = [&best, words = best.solution().words(0).size()](ConstRow solution) {
    expect(solution.size() == words, "a solution of this coset");
    best.offer(solution);
  };
}

void run_units(const Fingerprint& identity, const Coset& coset, std::uint64_t units, double nanoseconds,
               Collector& best, Watch& watch, const std::function<void(std::uint64_t unit, unsigned worker)>& work,
               unsigned most_workers) {
  Plan plan{.identity = [&] { return Fingerprint(identity).add(coset); },
            .units = units,
            .nanoseconds = nanoseconds,
            .most_workers = most_workers,
            .run =
                [&](std::uint64_t unit, unsigned worker) {
                  work(unit, worker);
                  return Findings();
                }};
  share_best(plan, best);
  run_plan(plan, watch);
}

}  // namespace lightsout
