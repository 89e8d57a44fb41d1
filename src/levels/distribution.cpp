#include "levels/distribution.hpp"

#include <cmath>

namespace lightsout {
namespace {

// The size of a list of counts, for estimates.
struct Extent {
  double terms;
  double digits;  // of nine decimal places
};

Extent extent_of(std::uint64_t heaviest, std::uint64_t buttons, int states) {
  return {static_cast<double>(heaviest) + 1, static_cast<double>(buttons) * std::log10(states) / 9};
}

Counts multiply(const Counts& a, const Counts& b, std::uint64_t term_cost, Watch& watch) {
  Counts product(a.size() + b.size() - 1);
  Pace pace(watch);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      product[i + j].add_product(a[i], b[j]);
      pace.spend(term_cost);
    }
  }
  return product;
}

CountPlan plan_part(const Coset& part, Watch& watch) {
  CountPlan by_class = plan_class_count(part, watch);
  CountPlan by_search = plan_breadth_first(part);
  const auto rank = [&](const CountPlan& plan) {
    return std::pair(plan.bytes > static_cast<double>(watch.memory()), plan.seconds);
  };
  return std::move(rank(by_class) <= rank(by_search) ? by_class : by_search);
}

}  // namespace

// These are the coefficients of P = f^n, for f = 1 + x + ... + x^(K - 1). From f P' = n f' P,
// w P[w] is the sum over 0 < j < K of ((n + 1) j - w) P[w - j].
Counts press_set_counts(std::uint64_t buttons, int states, std::uint64_t most, Watch& watch) {
  Counts counts{Natural(1)};
  Pace pace(watch);
  for (std::uint64_t weight = 1; weight <= most; ++weight) {
    Natural sum;
    Natural excess;
    for (std::uint64_t j = 1; j < static_cast<std::uint64_t>(states) && j <= weight; ++j) {
      const std::uint64_t gain = (buttons + 1) * j;
      (gain > weight ? sum : excess)
          .add_product(counts[weight - j], Natural(std::max(gain, weight) - std::min(gain, weight)));
      pace.spend(100 + weight);
    }
    (sum -= excess) /= weight;
    counts.push_back(std::move(sum));
  }
  return counts;
}

CountPlan plan_distribution(const NeutralSets& neutral, int solved_boards, Watch& watch) {
  const std::uint64_t heaviest_fixed = neutral.fixed_buttons * (neutral.states - 1);
  Extent whole = extent_of(heaviest_fixed, neutral.fixed_buttons, neutral.states);
  CountPlan total{.seconds = whole.terms * neutral.states * (50 + 3 * whole.digits) / 1e9};
  std::vector<std::pair<CountPlan, double>> steps;  // each with the cost of one product of terms
  for (const Coset& part : neutral.parts) {
    watch.check();
    CountPlan plan = plan_part(part, watch);
    if (!plan.run) return plan;
    const Extent extent = extent_of(par_bound(part), part.buttons.size(), neutral.states);
    const double term_cost = 20 + 2 * (1 + whole.digits) * (1 + extent.digits);
    total.seconds += plan.seconds + whole.terms * extent.terms * term_cost / 1e9;
    total.bytes = std::max(total.bytes, plan.bytes);
    whole = {whole.terms + extent.terms - 1, whole.digits + extent.digits};
    steps.emplace_back(std::move(plan), term_cost);
  }
  // The counts, and then their decimal text.
  total.bytes += whole.terms * (100 + 13 * whole.digits);
  total.seconds += whole.terms * whole.digits * 30 / 1e9;
  total.run = [&neutral, heaviest_fixed, solved_boards, steps = std::move(steps)](Watch& running) {
    Counts counts = press_set_counts(neutral.fixed_buttons, neutral.states, heaviest_fixed, running);
    for (const auto& [plan, term_cost] : steps) {
      counts = multiply(counts, plan.run(running), static_cast<std::uint64_t>(term_cost), running);
    }
    for (Natural& count : counts) count *= solved_boards;
    return counts;
  };
  return total;
}

}  // namespace lightsout
