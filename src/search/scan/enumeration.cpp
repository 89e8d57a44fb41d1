#include "search/scan/enumeration.hpp"

#include <cmath>
#include <mutex>
#include <numeric>

#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/coset.hpp"
#include "search/heuristics.hpp"
#include "search/scan/scanner.hpp"
#include "search/transform/transform.hpp"

namespace lightsout {

void best_choice(std::span<const Term> terms, std::size_t bits, Scored& best, Watch& watch,
                 const std::function<void(const Scored&)>& improved) {
  best = {0, 0};
  for (const Term& term : terms) best.score += term.weight;
  std::atomic<std::int64_t> floor = best.score;
  std::mutex mutex;
  const auto take = [&](std::span<const ScanHit> hits) {
    const std::lock_guard lock(mutex);
    const Scored before = best;
    for (const ScanHit& hit : hits) best = std::min(best, Scored{hit.index, hit.score});
    floor = best.score;
    if (improved && best < before) improved(best);
  };
  Plan plan{.identity = [&] { return with_terms(Fingerprint("best choice").add(bits), terms); },
            .nanoseconds_after = improved ? 0 : Plan::nothing_known,
            .local = !improved};
  plan.best = [&] {
    const std::lock_guard lock(mutex);
    return Findings{best.choice, static_cast<Word>(best.score)};
  };
  plan.offer = [&](ConstRow found) {
    expect(found.size() == 2, "a choice and its score");
    take(std::array{ScanHit{found[0], static_cast<std::int64_t>(found[1])}});
  };
  scan_all(terms, bits, {[&] { return floor.load(std::memory_order_relaxed); }, true, take}, std::move(plan), watch);
}

Ranking rank_choices(std::span<const Term> terms, std::size_t bits, std::int64_t floor, const Wanted& wanted,
                     Watch& watch) {
  const bool ties_only = wanted.list != List::all;
  Ranking ranking;
  std::vector<Scored>& heap = ranking.first;  // with the last in order on top
  std::int64_t top = INT64_MIN;
  std::atomic<std::int64_t> rising = floor;
  std::mutex mutex;
  const auto keep = [&](const Scored& found) {
    if (heap.size() == wanted.limit) {
      if (heap.front() < found) return;
      std::pop_heap(heap.begin(), heap.end());
      heap.pop_back();
    }
    if (3 * sizeof(Scored) * std::uint64_t{heap.size()} > wanted.memory) throw OutOfRoom{};  // growing triples it
    heap.push_back(found);
    std::push_heap(heap.begin(), heap.end());
  };
  const auto take = [&](std::span<const ScanHit> hits) {
    const std::lock_guard lock(mutex);
    for (const ScanHit& hit : hits) {
      if (hit.score > top) {
        top = hit.score;
        ranking.ties = 0;
        if (ties_only) heap.clear();
      }
      if (hit.score == top) ++ranking.ties;
      if (hit.score == top || !ties_only) keep({hit.index, hit.score});
    }
    if (ties_only || heap.size() == wanted.limit) rising = heap.front().score;
  };
  scan_all(terms, bits, {[&] { return rising.load(std::memory_order_relaxed); }, ties_only, take}, {.local = true},
           watch);
  std::sort_heap(heap.begin(), heap.end());
  return ranking;
}

namespace {

// With few patterns, weighing every sum 64 buttons at a time beats reading each button's signature.
Scored weigh_each(const StreamedSpace& space, std::span<const std::size_t> patterns, Watch& watch) {
  const std::size_t bits = patterns.size();
  // Each sum is a row of one table plus a row of the other, so a row is weighed without being written.
  const std::size_t low_bits = bits / 2;
  Grid low(std::size_t{1} << low_bits, space.run_length());
  Grid high(std::size_t{1} << (bits - low_bits), space.run_length());
  std::vector<std::uint64_t> counts(std::size_t{1} << bits);
  Pace pace(watch);
  const auto visit = [&](const Grid& run) {
    const auto fill = [&](Grid& table, std::size_t last_row) {
      for (std::size_t i = 1; i < table.rows(); ++i) {
        add_rows(table.words(i), table.words(i & (i - 1)), run.words(last_row - std::countr_zero(i)), 1, 2);
      }
    };
    copy_row(high.words(0), run.words(bits));
    fill(low, bits - 1);
    fill(high, bits - 1 - low_bits);
    const std::size_t words = run.words(0).size();
    for (std::size_t choice = 0; choice < counts.size(); ++choice) {
      counts[choice] +=
          kernels().weigh_xor(high.words(choice >> low_bits).data(), low.words(choice % low.rows()).data(), words);
    }
    pace.spend(counts.size() * words);
  };
  space.stream(patterns, visit, watch);
  const auto best = std::min_element(counts.begin(), counts.end());
  return {static_cast<std::uint64_t>(best - counts.begin()), static_cast<std::int64_t>(space.buttons() - 2 * *best)};
}

std::vector<Term> tally_stream(const StreamedSpace& space, std::span<const std::size_t> patterns, Watch& watch) {
  SignatureTally merged(patterns.size(), space.buttons(), watch.memory());
  Pace pace(watch);
  std::vector<ConstRow> rows(patterns.size() + 1);
  const auto visit = [&](const Grid& run) {
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = run.words(row);
    merged.add(rows, run.columns(), 0, run.words(0).size());
    pace.spend(8 * run.columns());
  };
  space.stream(patterns, visit, watch);
  return merged.terms();
}

}  // namespace

void move_to_best(StreamedSpace& space, std::span<const std::size_t> patterns, Bounds& bounds, const Task& task,
                  Watch& watch) {
  const std::size_t bits = patterns.size();
  const auto count_of = [&](const Scored& scored) { return (space.buttons() - scored.score) / 2; };
  Scored best;
  const auto adopt = [&] {
    if (best.score == INT64_MIN) return;
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < bits; ++i) {
      if ((best.choice >> (bits - 1 - i) & 1) != 0) chosen.push_back(patterns[i]);
    }
    space.add(chosen);
    bounds.count = count_of(best);
    task.report(bounds);
  };
  const std::size_t run = space.run_length();
  try {
    // Weighing each sum costs a row's words and a call; reading signatures costs about six steps a button.
    if (bits <= 8 && (words_for(run, 2) + 8) << bits <= 6 * run + 256) {
      best = weigh_each(space, patterns, watch);
    } else {
      best_choice(tally_stream(space, patterns, watch), bits, best, watch, [&](const Scored& better) {
        task.report({bounds.lower, count_of(better)});
      });
    }
  } catch (const Stopped&) {
    adopt();
    throw;
  }
  adopt();
}

void decode_start(StreamedSpace& space, Bounds& bounds, const Task& task, Watch& watch) {
  move_to_best(space, {}, bounds, task, watch);
  // Enough buttons to tell the patterns apart several times over, as in decode_sample().
  const std::uint64_t runs =
      std::min<std::uint64_t>(space.buttons(), 6 * space.dimension() + 4096 + 4 * space.run_length()) /
      space.run_length();
  const double bytes = 3 * grid_bytes(space.dimension() + 16, runs * space.run_length(), 2);
  if (bounds.proven() || space.dimension() > 8192 || bytes > static_cast<double>(watch.memory())) return;
  const Coset start = space.hold_start(runs, watch);
  const Task unreported;
  Collector light(start.solution, unreported);
  Random random(1);
  for (int tries = 0; tries < 3; ++tries) decode_sample(start, light, random, watch);
  // A pass over the whole space is worth it only for a start with under a quarter pressed, where chance gives half.
  if (4 * light.count() > start.buttons.size() || light.solution() == start.solution) return;
  Bounds there = bounds;
  space.move_to(light.solution());
  try {
    move_to_best(space, {}, there, unreported, watch);
  } catch (const Stopped&) {
    space.move_to(start.solution);
    throw;
  }
  if (there.count > bounds.count) return space.move_to(start.solution);
  bounds = there;
  task.report(bounds);
}

void descend(StreamedSpace& space, int patience, Bounds& bounds, const Task& task, Watch& watch) {
  // Far patterns are slow to reach, and no better than near ones.
  std::vector<std::size_t> pool(std::min<std::size_t>(space.dimension(), 1024));
  std::iota(pool.begin(), pool.end(), 0);
  // As many as keep the tally a direct table. The first pass takes few, so that an early stop still gains something.
  const std::size_t most =
      std::clamp<std::size_t>(std::bit_width(std::min(space.buttons(), watch.memory() / 128)), 9, 19) - 1;
  Random random(1);
  std::size_t size = 6;
  for (int fruitless = 0; fruitless < patience && !bounds.proven() && bounds.lower <= task.cutoff; size = most) {
    random.shuffle(pool);
    std::vector<std::size_t> patterns(pool.begin(),
                                      pool.begin() + static_cast<std::ptrdiff_t>(std::min(size, pool.size())));
    std::sort(patterns.begin(), patterns.end());
    const std::uint64_t before = bounds.count;
    move_to_best(space, patterns, bounds, task, watch);
    fruitless = bounds.count < before ? 0 : fruitless + 1;
    watch.check();
  }
}

namespace {

void enumerate_choices(const Coset& coset, Collector& best, Watch& watch) {
  const std::size_t bits = coset.patterns.rows();
  const auto offer = [&](const Scored& found) { best.offer(member(coset, found.choice).words(0)); };
  constexpr std::size_t few_bits = 4;  // so few solutions are weighed sooner than their buttons are merged
  if (bits <= few_bits) {
    for (std::uint64_t choice = 1; choice >> bits == 0; ++choice) offer({choice});
    return;
  }
  const std::size_t buttons = coset.solution.columns();
  const std::vector<Term> terms = tally(rows_of(coset.patterns, &coset.solution), buttons, watch, coset.objective);
  if (!best.listing()) {
    Scored found;
    return best_choice(terms, bits, found, watch, offer);
  }
  const std::int64_t floor = ScoreScale(coset.objective, buttons).score(best.bar());
  const Ranking ranking = rank_choices(terms, bits, floor, best.wanted(), watch);
  Pace pace(watch);
  for (const Scored& found : ranking.first) {
    offer(found);
    pace.spend(1000 + buttons);
  }
  best.count_ties(Natural(ranking.ties));
}

class Enumeration : public Method {
 public:
  explicit Enumeration(const Job& job) : job_(job) {}

  double estimate(double /*enough*/) override {
    const Coset& coset = job_.coset;
    if (coset.solution.states() != 2) return transform_cost(coset);
    if (member_count(coset) > std::ldexp(1, Scanner::max_bits)) return INFINITY;
    return Scanner::nanoseconds(coset.patterns.rows()) + 20 * static_cast<double>(coset.solution.columns());
  }
  void run() override { weigh_all(job_.coset, job_.best, job_.watch); }
  bool finds_good_solutions() const override { return true; }

 private:
  Job job_;
};

}  // namespace

void weigh_all(const Coset& coset, Collector& best, Watch& watch) {
  if (coset.solution.states() != 2) return transform(coset, best, watch);
  best.offer(coset.solution.words(0));
  enumerate_choices(coset, best, watch);
  best.prove();
}

std::unique_ptr<Method> enumeration_method(const Job& job) { return std::make_unique<Enumeration>(job); }

}  // namespace lightsout
