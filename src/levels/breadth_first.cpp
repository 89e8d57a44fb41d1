// Counting by breadth-first search, for a part with so many neutral sets that it has few cosets: few lights, many
// buttons. A coset is named by its member that is below every pivot, read as a number in mixed radix.
#include <cmath>
#include <unordered_set>
#include <utility>

#include "levels/counting.hpp"

namespace lightsout {
namespace {

using Digits = std::vector<std::uint8_t>;

// How many values each column takes in a coset's name.
std::vector<int> radices_of(const Coset& part) {
  std::vector<int> radices(part.buttons.size(), part.patterns.states());
  for (const Pivot& pivot : part.pivots) radices[pivot.column] = pivot.value;
  return radices;
}

class Cosets {
 public:
  explicit Cosets(const Coset& part) : states_(part.patterns.states()) {
    const std::vector<int> radices = radices_of(part);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < radices.size(); ++column) {
      if (radices[column] == 1) continue;
      columns.push_back(column);
      places_.push_back({radices[column], size_, {}});
      size_ *= radices[column];
    }
    for (std::size_t place = 0; place < columns.size(); ++place) presses_.emplace_back(columns.size())[place] = 1;
    // A row is neutral, so its pivot's worth of presses does what minus the rest of the row does.
    for (std::size_t row = 0; row < part.pivots.size(); ++row) {
      Digits rest(columns.size());
      for (std::size_t i = 0; i < columns.size(); ++i) rest[i] = negated(part.patterns.at(row, columns[i]), states_);
      const auto place = std::lower_bound(columns.begin(), columns.end(), part.pivots[row].column) - columns.begin();
      (part.pivots[row].value == 1 ? presses_.emplace_back() : places_[place].carry) = std::move(rest);
    }
    digits_.resize(columns.size());
    std::unordered_set<std::size_t> seen{0};
    for (Digits& press : std::exchange(presses_, {})) {
      if (!seen.insert(after(press)).second) continue;
      from_solved_.push_back(after(press));
      presses_.push_back(std::move(press));
    }
  }

  std::size_t size() const { return size_; }
  std::size_t presses() const { return presses_.size(); }

  template <class Visit>
  void for_each_neighbour(std::size_t name, const Visit& visit) {
    if (states_ == 2) {
      for (const std::size_t press : from_solved_) visit(name ^ press);
      return;
    }
    for (std::size_t i = 0; i < places_.size(); ++i) digits_[i] = name / places_[i].value % places_[i].radix;
    for (const Digits& press : presses_) visit(after(press));
  }

 private:
  struct Place {
    int radix;
    std::size_t value;
    Digits carry;  // what the later places gain when this one reaches a radix below K
  };

  std::size_t after(const Digits& press) {
    sum_ = press;
    std::size_t name = 0;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Place& place = places_[i];
      int digit = sum_[i] + digits_[i];
      digit -= digit < states_ ? 0 : states_;
      if (place.radix != states_) {
        for (std::size_t j = i + 1; j < sum_.size(); ++j) {
          sum_[j] = (sum_[j] + digit / place.radix * place.carry[j]) % states_;
        }
        digit %= place.radix;
      }
      name += digit * place.value;
    }
    return name;
  }

  int states_;
  std::size_t size_ = 1;
  std::vector<Place> places_;
  std::vector<Digits> presses_;
  std::vector<std::size_t> from_solved_;
  Digits digits_;
  Digits sum_;
};

// A distance is at most the sum of a name's digits, which fits a byte for any number of cosets that the plan allows.
Counts count_by_distance(Cosets cosets, Watch& watch) {
  constexpr std::uint8_t unseen = 255;
  std::vector<std::uint8_t> distances(cosets.size(), unseen);
  distances[0] = 0;
  Counts counts{Natural(1)};
  Pace pace(watch);
  std::size_t seen = 1;
  for (std::uint8_t distance = 0; seen < cosets.size(); ++distance) {
    const std::size_t before = seen;
    for (std::size_t name = 0; name < cosets.size() && seen < cosets.size(); ++name) {
      pace.spend(distances[name] == distance ? 10 * cosets.presses() : 1);
      if (distances[name] != distance) continue;
      cosets.for_each_neighbour(name, [&](std::size_t next) {
        if (distances[next] != unseen) return;
        distances[next] = distance + 1;
        ++seen;
      });
    }
    counts.emplace_back(seen - before);
  }
  return counts;
}

}  // namespace

CountPlan plan_breadth_first(const Coset& part) {
  double cosets = 1;
  double places = 0;
  for (const int radix : radices_of(part)) {
    cosets *= radix;
    places += radix > 1 ? 1 : 0;
  }
  if (cosets > 4e9) return {INFINITY, INFINITY};
  const double step = part.patterns.states() == 2 ? 2 : 10 + 2 * places;
  return {cosets * (20 + static_cast<double>(part.buttons.size()) * step) / 1e9, cosets,
          [&part](Watch& watch) { return count_by_distance(Cosets(part), watch); }};
}

}  // namespace lightsout
