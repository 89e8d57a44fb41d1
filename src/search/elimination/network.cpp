#include "search/elimination/network.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <set>

#include "algebra/echelon.hpp"

namespace lightsout::elimination {
namespace {

using Span = Generators::Span;

// `row` is not zero, and is zero outside `within`.
Span span_of(ConstRow row, Span within, int states) {
  const std::size_t per_word = cells_per_word(states);
  std::size_t low = within.first / per_word;
  std::size_t high = within.last / per_word;
  while (row[low] == 0) ++low;
  while (row[high] == 0) --high;
  return {low * per_word + std::countr_zero(row[low]) * per_word / 64,
          high * per_word + (63 - std::countl_zero(row[high])) * per_word / 64};
}

template <class Cells>
Cells words_of(Cells row, Span span, int states) {
  const std::size_t first = span.first / cells_per_word(states);
  return row.subspan(first, span.last / cells_per_word(states) - first + 1);
}

// A button whose presses follow from those of the buttons before it may as well come at once: that can only shorten
// spans. In echelon form, it follows from the pivots down to the last row that presses it.
void advance_decided_buttons(const Grid& echelon_form, std::vector<std::uint32_t>& sweep) {
  const int states = echelon_form.states();
  std::vector<std::size_t> last_row(echelon_form.columns());
  std::vector<Word> seen(words_for(echelon_form.columns(), states));
  for (std::size_t row = echelon_form.rows(); row-- > 0;) {
    for (std::size_t word = 0; word < seen.size(); ++word) {
      Word fresh = nonzero_cells(echelon_form.words(row)[word], states) & ~seen[word];
      seen[word] |= fresh;
      for (; fresh != 0; fresh &= fresh - 1) {
        last_row[(64 * word + std::countr_zero(fresh)) * cells_per_word(states) / 64] = row;
      }
    }
  }
  std::stable_sort(sweep.begin(), sweep.end(), [&](auto a, auto b) { return last_row[a] < last_row[b]; });
}

// Takes rows in echelon form, so that no two start together, and makes them end apart too. Only later rows are added
// to earlier ones, which keeps each start and each range.
void append_with_distinct_ends(Generators& generators, Grid rows, const std::vector<Pivot>& pivots, Pace& pace) {
  const int states = rows.states();
  std::vector<std::size_t> ending_at(rows.columns(), SIZE_MAX);
  std::vector<Span> spans(rows.rows());
  for (std::size_t row = rows.rows(); row-- > 0;) {
    Span& span = spans[row] = {0, rows.columns() - 1};
    for (;;) {
      span = span_of(rows.words(row), span, states);
      const std::size_t other = ending_at[span.last];
      int factor = other == SIZE_MAX ? states : 1;
      while (factor < states && (rows.at(row, span.last) + factor * rows.at(other, span.last)) % states != 0) ++factor;
      if (factor == states) break;
      const Row cells = words_of(rows.words(row), spans[other], states);
      add_row(cells, words_of(rows.words(other), spans[other], states), factor, states);
      pace.spend(16 + cells.size());
    }
    ending_at[span.last] = row;
  }
  const std::size_t before = generators.spans.size();
  generators.patterns.resize_rows(before + rows.rows());
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    copy_row(generators.patterns.words(before + row), rows.words(row));
    generators.ranges.push_back(states / pivots[row].value);
    generators.spans.push_back(spans[row]);
  }
}

// How many multiples of a row differ.
int order_of(ConstRow row, int states) {
  if (states == 2) return 2;
  int divisor = states;
  for (std::size_t cell = 0; cell < 8 * row.size() && divisor != 1; ++cell) {
    divisor = std::gcd(divisor, bytes_of(row)[cell]);
  }
  return states / divisor;
}

class Thinner {
 public:
  Thinner(Generators& generators, double growth, Watch& watch)
      : generators_(generators),
        rows_(generators.patterns),
        states_(rows_.states()),
        growth_(growth),
        pace_(watch),
        sum_(words_for(rows_.columns(), states_)),
        vanished_(rows_.rows()) {}

  double run(double nanoseconds) {
    const std::vector<Span>& spans = generators_.spans;
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t row = 0; row < spans.size() && spent_ < nanoseconds; ++row) {
        spend(spans.size());
        for (std::size_t other = 0; other < spans.size() && !vanished_[row]; ++other) {
          const bool overlap = spans[other].first <= spans[row].last && spans[row].first <= spans[other].last;
          if (overlap && other != row && !vanished_[other]) changed |= try_adding(row, other);
        }
      }
    }
    keep_the_rest();
    return spent_;
  }

 private:
  void spend(std::size_t nanoseconds) {
    spent_ += static_cast<double>(nanoseconds);
    pace_.spend(nanoseconds);
  }

  bool try_adding(std::size_t row, std::size_t other) {
    Span& span = generators_.spans[row];
    const Span added = generators_.spans[other];
    const Span both{std::min(span.first, added.first), std::max(span.last, added.last)};
    if (static_cast<double>(both.last - both.first) > growth_ * static_cast<double>(span.last - span.first)) {
      return false;
    }
    const Row cells = words_of(rows_.words(row), added, states_);
    const Row sum = Row(sum_).first(cells.size());
    const std::uint64_t pressed = count_nonzero(cells, states_);
    spend(states_ * (10 + cells.size()));
    for (int factor = 1; factor < states_; ++factor) {
      add_rows(sum, cells, words_of(rows_.words(other), added, states_), factor, states_);
      if (count_nonzero(sum, states_) >= pressed) continue;
      copy_row(cells, sum);
      vanished_[row] = is_zero(words_of(rows_.words(row), both, states_));
      if (!vanished_[row]) span = span_of(rows_.words(row), both, states_);
      return true;
    }
    return false;
  }

  // The rows are no longer in echelon form, so each needs all of its multiples.
  void keep_the_rest() {
    std::size_t kept = 0;
    for (std::size_t row = 0; row < rows_.rows(); ++row) {
      if (vanished_[row]) continue;
      if (kept != row) copy_row(rows_.words(kept), rows_.words(row));
      generators_.spans[kept] = generators_.spans[row];
      generators_.ranges[kept] = order_of(words_of(rows_.words(kept), generators_.spans[kept], states_), states_);
      ++kept;
    }
    rows_.resize_rows(kept);
    generators_.spans.resize(kept);
    generators_.ranges.resize(kept);
  }

  Generators& generators_;
  Grid& rows_;
  int states_;
  double growth_;
  Pace pace_;
  std::vector<Word> sum_;
  std::vector<bool> vanished_;
  double spent_ = 0;
};

}  // namespace

double Generators::width() const {
  std::vector<double> change(sweep.size() + 1);
  for (std::size_t row = 0; row < spans.size(); ++row) {
    const int bits = std::bit_width(static_cast<unsigned>(ranges[row] * ranges[row] - 1));  // in halves, rounded up
    change[spans[row].first] += bits / 2.0;
    change[spans[row].last + 1] -= bits / 2.0;
  }
  std::partial_sum(change.begin(), change.end(), change.begin());
  return *std::max_element(change.begin(), change.end());
}

Generators shortest_spans(const Grid& patterns, std::vector<std::uint32_t> sweep, Watch& watch) {
  const int states = patterns.states();
  Grid rows = patterns;
  echelon(rows, watch, sweep);
  advance_decided_buttons(rows, sweep);
  rows = select_columns(rows, sweep);

  // Modulo 6, the quiet patterns are those modulo 2 (times 3) and those modulo 3 (times 2), and likewise for any
  // number of states. Taken apart like that, their ends cancel as they do modulo a prime.
  Generators generators{std::move(sweep), Grid(0, rows.columns(), states), {}, {}};
  Pace pace(watch);
  for (int prime = 2, rest = states; rest > 1; ++prime) {
    int power = 1;
    for (; rest % prime == 0; rest /= prime) power *= prime;
    if (power == 1) continue;
    Grid share = rows;
    for (std::size_t row = 0; row < share.rows(); ++row) {
      add_row(share.words(row), share.words(row), states / power - 1, states);
    }
    const std::vector<Pivot> pivots = echelon(share, watch);
    append_with_distinct_ends(generators, std::move(share), pivots, pace);
  }
  return generators;
}

double thin_out(Generators& generators, double growth, double nanoseconds, Watch& watch) {
  return Thinner(generators, growth, watch).run(nanoseconds);
}

namespace {

// Which variables share a group or a table, as they are eliminated one by one.
class Neighbours {
 public:
  Neighbours(const Network& network, Watch& watch)
      : ranges_(network.ranges), met_(ranges_.size(), ranges_.size()), pace_(watch) {
    for (const auto& group : network.groups) {
      for (const auto& a : group) {
        for (const auto& b : group) met_.set(a.variable, b.variable, 1);
      }
      pace_.spend(group.size() * group.size());
    }
  }

  /// With the variable itself. Nothing if their table would be too large.
  std::optional<std::vector<std::uint32_t>> of(std::uint32_t variable) {
    std::vector<std::uint32_t> found;
    double entries = 1;
    const ConstRow row = met_.words(variable);
    pace_.spend(64 + row.size());
    for (std::size_t word = 0; word < row.size(); ++word) {
      for (Word rest = row[word]; rest != 0; rest &= rest - 1) {
        found.push_back(64 * word + std::countr_zero(rest));
        entries *= ranges_[found.back()];
        if (entries > most_table_entries) return std::nullopt;
      }
    }
    return found;
  }

  /// Fewer strangers first, then fewer neighbours.
  std::uint64_t score(std::uint32_t variable) {
    const auto near = of(variable);
    if (!near) return UINT64_MAX;
    std::uint64_t strangers = 0;
    for (auto a = near->begin(); a != near->end(); ++a) {
      for (auto b = near->begin(); b != a; ++b) strangers += 1 - std::as_const(met_).at(*a, *b);
    }
    pace_.spend(near->size() * near->size());
    return 64 * strangers + near->size();
  }

  void eliminate(std::uint32_t variable, const std::vector<std::uint32_t>& near) {
    for (const std::uint32_t a : near) {
      for (const std::uint32_t b : near) met_.set(a, b, b == variable ? 0 : 1);
    }
  }

 private:
  const std::vector<int>& ranges_;
  Grid met_;
  Pace pace_;
};

}  // namespace

std::optional<Network> network_of(const Generators& generators, Watch& watch) {
  const Grid& patterns = generators.patterns;
  const std::size_t per_word = cells_per_word(patterns.states());
  Network network{generators.ranges, std::vector<std::vector<Network::Dependence>>(patterns.columns())};
  std::vector<double> entries(patterns.columns(), 1);
  Pace pace(watch);
  for (std::uint32_t row = 0; row < patterns.rows(); ++row) {
    const auto [first, last] = generators.spans[row];
    for (std::size_t word = first / per_word; word <= last / per_word; ++word) {
      for (Word rest = nonzero_cells(patterns.words(row)[word], patterns.states()); rest != 0; rest &= rest - 1) {
        const std::size_t column = (64 * word + std::countr_zero(rest)) * per_word / 64;
        entries[column] *= generators.ranges[row];
        if (entries[column] > most_table_entries) return std::nullopt;
        network.groups[generators.sweep[column]].push_back({row, patterns.at(row, column)});
      }
    }
    pace.spend(last - first + 16);
  }
  return network;
}

VariableOrder along_sweep(const Generators& generators, bool backwards) {
  const auto& spans = generators.spans;
  VariableOrder order(spans.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return backwards ? spans[a].first > spans[b].first : spans[a].last < spans[b].last;
  });
  return order;
}

std::optional<VariableOrder> least_fill(const Network& network, Watch& watch) {
  Neighbours neighbours(network, watch);
  std::vector<std::uint64_t> scores(network.ranges.size());
  std::set<std::pair<std::uint64_t, std::uint32_t>> waiting;
  const auto rescore = [&](std::uint32_t variable) {
    waiting.erase({scores[variable], variable});
    waiting.emplace(scores[variable] = neighbours.score(variable), variable);
  };
  for (std::uint32_t variable = 0; variable < scores.size(); ++variable) rescore(variable);

  VariableOrder order;
  while (!waiting.empty()) {
    const std::uint32_t variable = waiting.begin()->second;
    waiting.erase(waiting.begin());
    const auto near = neighbours.of(variable);
    if (!near) return std::nullopt;
    neighbours.eliminate(variable, *near);
    order.push_back(variable);
    // Variables further off may have gained a little too; leaving their scores stale costs little and saves much.
    for (const std::uint32_t other : *near) {
      if (other != variable) rescore(other);
    }
  }
  return order;
}

Network renumbered(const Network& network, const VariableOrder& order) {
  Network result = network;
  std::vector<std::uint32_t> number(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) {
    number[order[place]] = place;
    result.ranges[place] = network.ranges[order[place]];
  }
  for (auto& group : result.groups) {
    for (auto& dependence : group) dependence.variable = number[dependence.variable];
    std::sort(group.begin(), group.end(), [](const auto& a, const auto& b) { return a.variable < b.variable; });
  }
  return result;
}

}  // namespace lightsout::elimination
