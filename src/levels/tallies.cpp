#include "levels/tallies.hpp"

#include <map>
#include <numeric>
#include <optional>

#include "algebra/key_set.hpp"
#include "search/coset.hpp"

namespace lightsout {

Classes classes_of(const Coset& part) {
  const Grid signatures = transposed(part.patterns);
  KeySet seen(words_for(signatures.columns(), signatures.states()));
  Classes classes;
  for (std::uint32_t column = 0; column < signatures.rows(); ++column) {
    const auto [number, is_new] = seen.insert(signatures.words(column));
    if (is_new) {
      classes.first_column.push_back(column);
      classes.sizes.push_back(0);
    }
    classes.of_column.push_back(number);
    ++classes.sizes[number];
  }
  return classes;
}

std::vector<std::vector<std::uint8_t>> member_table(const Coset& part, const Classes& classes, Watch& watch) {
  const auto states = static_cast<std::uint8_t>(part.patterns.states());
  Pace pace(watch);
  std::vector<std::vector<std::uint8_t>> table;
  for (const std::uint32_t column : classes.first_column) {
    std::uint8_t* const presses = table.emplace_back(static_cast<std::size_t>(member_count(part))).data();
    std::size_t known = 1;
    for (std::size_t row = 0; row < part.pivots.size(); ++row) {
      const auto step = static_cast<std::uint8_t>(part.patterns.at(row, column));
      const std::size_t end = known * (states / part.pivots[row].value);
      for (std::size_t member = known; member < end; ++member) {
        const std::uint8_t sum = presses[member - known] + step;
        presses[member] = sum < states ? sum : sum - states;
      }
      known = end;
    }
    pace.spend(known);
  }
  return table;
}

namespace {

// Extends `so_far` by every way to press `left` more buttons `times` times or more.
void list_tallies(int times, std::uint32_t left, int limit, Tally so_far, std::vector<Tally>& tallies, Pace& pace) {
  const std::size_t states = so_far.weights.size();
  for (std::uint32_t taken = 0; taken <= left; ++taken) {
    pace.spend(100 + left);
    if (taken == left) return tallies.push_back(std::move(so_far));
    if (times + 1 < limit) {
      list_tallies(times + 1, left - taken, limit, so_far, tallies, pace);
      (so_far.ways *= left - taken) /= taken + 1;
    }
    for (std::size_t added = 0; added < states; ++added) so_far.weights[added] += (times + added) % states;
  }
}

// The number that turns one column's signature into the other's, if there is one.
std::optional<int> ratio(const Grid& patterns, std::size_t from, std::size_t to) {
  for (int factor = 1; factor < patterns.states(); ++factor) {
    std::size_t row = 0;
    while (row < patterns.rows() && patterns.at(row, from) * factor % patterns.states() == patterns.at(row, to)) ++row;
    if (row == patterns.rows()) return factor;
  }
  return std::nullopt;
}

// What is added to `other` is `factor` times what is added to `group`, so they can share one list of weights. Many
// pairs of tallies then give the same list.
void absorb(Group& group, const Group& other, int factor, int states, Watch& watch) {
  std::map<std::vector<std::uint32_t>, Natural> ways;
  const std::vector<Tally> others = other.tallies(states, watch);
  for (const Tally& a : group.tallies(states, watch)) {
    for (const Tally& b : others) {
      std::vector<std::uint32_t> weights = a.weights;
      for (int added = 0; added < states; ++added) weights[added] += b.weights[added * factor % states];
      ways[weights].add_product(a.ways, b.ways);
    }
  }
  group.size += other.size;
  group.merged.clear();
  for (auto& [weights, count] : ways) group.merged.push_back({weights, std::move(count)});
}

// Only among few and small groups, so that planning stays quick where counting is hopeless.
void merge_multiples(std::vector<Group>& groups, const Coset& part, const Classes& classes, Watch& watch) {
  constexpr std::size_t most_groups = 64;
  constexpr double most_pairs = 1024;
  if (groups.size() > most_groups) return;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (std::size_t j = groups.size(); --j > i;) {
      if (groups[i].tally_count() * groups[j].tally_count() > most_pairs) continue;
      const std::optional<int> factor =
          ratio(part.patterns, classes.first_column[groups[i].signature], classes.first_column[groups[j].signature]);
      if (!factor) continue;
      absorb(groups[i], groups[j], *factor, part.patterns.states(), watch);
      groups.erase(groups.begin() + j);
    }
  }
}

}  // namespace

double Group::tally_count() const {
  if (!merged.empty()) return static_cast<double>(merged.size());
  double count = 1;
  for (int i = 1; i < limit; ++i) count = count * (size + i) / i;
  return count;
}

std::vector<Tally> Group::tallies(int states, Watch& watch) const {
  std::vector<Tally> listed = merged;
  Pace pace(watch);
  if (listed.empty()) list_tallies(0, size, limit, {std::vector<std::uint32_t>(states), Natural(1)}, listed, pace);
  return listed;
}

std::vector<Group> groups_of(Coset& part, const Classes& classes, Watch& watch) {
  // A pivot takes the largest share of tallies from the smallest class.
  std::vector<std::uint32_t> order(part.buttons.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return classes.sizes[classes.of_column[a]] < classes.sizes[classes.of_column[b]];
  });
  part.pivots = echelon(part.patterns, watch, order);

  std::vector<Group> groups;
  groups.reserve(classes.sizes.size() + part.pivots.size());
  for (const std::uint32_t size : classes.sizes) {
    groups.push_back({static_cast<std::uint32_t>(groups.size()), size, part.patterns.states()});
  }
  for (const Pivot& pivot : part.pivots) {
    --groups[classes.of_column[pivot.column]].size;
    groups.push_back({classes.of_column[pivot.column], 1, pivot.value});
  }
  merge_multiples(groups, part, classes, watch);
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Group& a, const Group& b) { return a.tally_count() > b.tally_count(); });
  return groups;
}

}  // namespace lightsout
