#include "search/coset.hpp"

#include <bit>
#include <numeric>

#include "algebra/key_set.hpp"
#include "search/out_of_room.hpp"

namespace lightsout {

std::uint64_t Objective::total(ConstRow solution, int states) const {
  if (is_unit(states)) return row_sum(solution, states);
  std::uint64_t sum = 0;
  if (states == 2) {
    for (std::size_t word = 0; word < solution.size(); ++word) {
      for (Word rest = solution[word]; rest != 0; rest &= rest - 1) sum += prices[64 * word + std::countr_zero(rest)];
    }
    return sum;
  }
  // Without branches and in narrow types, so that the loops become vector code.
  const std::uint8_t* const cells = bytes_of(solution);
  const auto turn = static_cast<std::uint8_t>(both_ways ? states : 2 * states);
  const auto shorter = [&](std::size_t column) { return std::min<std::uint8_t>(cells[column], turn - cells[column]); };
  for (std::size_t column = 0; prices.empty() && column < 8 * solution.size(); ++column) sum += shorter(column);
  for (std::size_t column = 0; column < prices.size(); ++column) sum += std::uint64_t{prices[column]} * shorter(column);
  return sum;
}

bool Objective::sorts_before(ConstRow a, ConstRow b, int states) const {
  if (!both_ways || states == 2) return lexicographically_less(a, b, states);
  const std::uint8_t* const end = bytes_of(a) + 8 * a.size();
  const auto [in_a, in_b] = std::mismatch(bytes_of(a), end, bytes_of(b));
  return in_a != end && shown(*in_a, states) < shown(*in_b, states);
}

Objective Objective::select(std::span<const std::uint32_t> columns) const {
  Objective selected{.both_ways = both_ways};
  if (prices.empty()) return selected;
  selected.prices.reserve(columns.size());
  for (const std::uint32_t column : columns) selected.prices.push_back(prices[column]);
  if (std::all_of(columns.begin(), columns.end(), [&](std::uint32_t column) { return prices[column] == 1; }))
    selected.prices.clear();
  return selected;
}

std::size_t check_count(const Coset& coset) {
  return coset.solution.columns() -
         std::count_if(coset.pivots.begin(), coset.pivots.end(), [](const Pivot& pivot) { return pivot.value == 1; });
}

// A row whose pivot is 1 only sets each check's weight on that pivot. That leaves a small system in the other columns.
Grid parity_checks(const Coset& coset, Watch& watch) {
  const int states = coset.solution.states();
  std::vector<bool> plain_pivot(coset.solution.columns());
  for (const Pivot& pivot : coset.pivots) plain_pivot[pivot.column] = pivot.value == 1;
  std::vector<std::uint32_t> others;
  for (std::uint32_t column = 0; column < plain_pivot.size(); ++column) {
    if (!plain_pivot[column]) others.push_back(column);
  }
  const Grid narrow = select_columns(coset.patterns, others);
  Grid coarse(0, others.size(), states);
  for (std::size_t row = 0; row < narrow.rows(); ++row) {
    if (coset.pivots[row].value == 1) continue;
    coarse.resize_rows(coarse.rows() + 1);
    copy_row(coarse.words(coarse.rows() - 1), narrow.words(row));
  }
  const LinearSystem system(transposed(coarse), watch);
  Grid checks(system.kernel().rows(), coset.solution.columns(), states);
  for (std::size_t check = 0; check < checks.rows(); ++check) {
    for (std::size_t i = 0; i < others.size(); ++i) checks.set(check, others[i], system.kernel().at(check, i));
    for (std::size_t row = 0; row < narrow.rows(); ++row) {
      if (coset.pivots[row].value != 1) continue;
      checks.set(check, coset.pivots[row].column,
                 negated(dot(narrow.words(row), system.kernel().words(check), states), states));
    }
  }
  return checks;
}

namespace {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size), sets_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void unite(std::uint32_t a, std::uint32_t b) {
    if (find(a) == find(b)) return;
    parents_[find(a)] = find(b);
    --sets_;
  }
  std::size_t sets() const { return sets_; }

 private:
  std::vector<std::uint32_t> parents_;
  std::size_t sets_;
};

// Cells of one word, and a row that is connected to them all.
struct Claim {
  std::size_t word;
  Word cells;
  std::uint32_t row;
};

void claim_word(const Grid& patterns, std::size_t word, DisjointSets& sets, std::vector<Claim>& claims) {
  const std::size_t first = claims.size();
  for (std::uint32_t row = 0; row < patterns.rows(); ++row) {
    Word cells = nonzero_cells(patterns.words(row)[word], patterns.states());
    if (cells == 0) continue;
    for (std::size_t i = claims.size(); i-- > first;) {
      if ((claims[i].cells & cells) == 0) continue;
      sets.unite(claims[i].row, row);
      cells |= claims[i].cells;
      claims[i] = claims.back();
      claims.pop_back();
    }
    claims.push_back({word, cells, row});
  }
}

bool keeps_coset(const Coset& coset, const Permutation& permutation, Pace& pace) {
  for (std::size_t column = 0; column < coset.objective.prices.size(); ++column) {
    if (coset.objective.prices[column] != coset.objective.prices[permutation[column]]) return false;
  }
  const auto reduced_image = [&](const Grid& vector) {
    pace.spend(vector.columns() * 2 + coset.patterns.rows() * vector.words(0).size());
    Grid image = select_columns(vector, permutation);
    reduce_by(image, coset.patterns, coset.pivots);
    return image;
  };
  if (reduced_image(coset.solution) != coset.solution) return false;
  for (std::size_t row = 0; row < coset.patterns.rows(); ++row) {
    if (reduced_image(row_of(coset.patterns, row)).sum() != 0) return false;
  }
  return true;
}

}  // namespace

void normalise(Coset& coset, Watch& watch) {
  coset.pivots = echelon(coset.patterns, watch);
  reduce_by(coset.solution, coset.patterns, coset.pivots);
}

double member_count(const Coset& coset) {
  double count = 1;
  for (const Pivot& pivot : coset.pivots) count *= static_cast<double>(coset.patterns.states()) / pivot.value;
  return count;
}

Grid member(const Coset& coset, Wide choice) {
  Grid result = coset.solution;
  for (std::size_t row = coset.patterns.rows(); choice != 0; choice >>= 1) {
    add_row(result.words(0), coset.patterns.words(--row), static_cast<int>(choice & 1), 2);
  }
  return result;
}

Grid combination(Grid start, const Grid& coefficients, std::size_t row, const Grid& patterns, Pace& pace) {
  for (std::size_t i = 0; i < patterns.rows(); ++i) {
    add_row(start.words(0), patterns.words(i), coefficients.at(row, i), patterns.states());
    pace.spend(start.words(0).size());
  }
  return start;
}

std::vector<std::uint32_t> column_classes(const Grid& matrix, Watch& watch) {
  const std::size_t columns = matrix.columns();
  const double room = static_cast<double>(watch.memory()) / 2 - 4 * static_cast<double>(columns);
  if (room < 0) throw OutOfRoom{};
  std::vector<std::uint32_t> class_of(columns);
  Pace pace(watch);
  // Each round splits the classes by as many rows as put a column in one word.
  const std::size_t height = cells_per_word(matrix.states());
  for (std::size_t top = 0; top < matrix.rows(); top += height) {
    KeySet classes(2);
    for (std::size_t left = 0; left < columns; left += 4096) {
      Grid block(std::min(height, matrix.rows() - top), std::min<std::size_t>(4096, columns - left), matrix.states());
      for (std::size_t row = 0; row < block.rows(); ++row)
        cut_cells(block.words(row), matrix.words(top + row), left, block.columns(), matrix.states());
      block = transposed(block);
      for (std::size_t i = 0; i < block.rows(); ++i) {
        class_of[left + i] = classes.insert(std::array<Word, 2>{block.words(i)[0], class_of[left + i]}).first;
        if (classes.bytes() > room) throw OutOfRoom{};
        pace.spend(1000);  // a first write may wait for a large page
      }
    }
  }
  return class_of;
}

Grid live_columns(const Coset& coset, Watch& watch) {
  Pace pace(watch);
  Grid live(1, coset.solution.columns(), coset.solution.states());
  const Row cells = live.words(0);
  for (std::size_t row = 0; row < coset.patterns.rows(); ++row) {
    const ConstRow pattern = coset.patterns.words(row);
    pace.spend(pattern.size());
    for (std::size_t word = 0; word < cells.size(); ++word) cells[word] |= nonzero_cells(pattern[word], live.states());
  }
  return live;
}

std::uint64_t cost_spacing(const Coset& coset, std::span<const std::uint32_t> live, Watch& watch) {
  std::uint64_t grain = 0;
  for (const std::uint32_t column : live) grain = std::gcd<std::uint64_t>(grain, coset.objective.price(column));
  if (grain == 0) return 1;
  // Modulo K, a cost is linear in the presses. Where they go both ways, that holds only modulo 2.
  const int states = coset.solution.states();
  std::uint64_t modulus = coset.objective.both_ways ? std::gcd(states, 2) : states;
  Pace pace(watch);
  for (std::size_t row = 0; row < coset.patterns.rows() && modulus != 1; ++row) {
    modulus = std::gcd(modulus, coset.objective.total(coset.patterns.words(row), states) / grain);
    pace.spend(coset.patterns.columns());
  }
  return grain * modulus;
}

void shuffle_dearest_first(std::vector<std::uint32_t>& columns, const Objective& objective, Random& random) {
  if (objective.prices.empty()) {
    for (std::size_t i = 0; i < columns.size(); ++i)
      std::swap(columns[i], columns[i + random.below(columns.size() - i)]);
    return;
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> drawn;
  drawn.reserve(columns.size());
  for (const std::uint32_t column : columns)
    drawn.emplace_back(objective.price(column) * (random.next() >> 32), column);
  std::sort(drawn.rbegin(), drawn.rend());
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = drawn[i].second;
}

std::vector<Component> components(const Coset& coset, Watch& watch) {
  const Grid& patterns = coset.patterns;
  DisjointSets sets(patterns.rows());
  std::vector<Claim> claims;
  Pace pace(watch);
  for (std::size_t word = 0; word < coset.solution.words(0).size() && sets.sets() > 1; ++word) {
    claim_word(patterns, word, sets, claims);
    pace.spend(8 * patterns.rows());
  }
  if (sets.sets() <= 1) return {};

  std::vector<Component> parts(patterns.rows());
  for (std::uint32_t row = 0; row < patterns.rows(); ++row) parts[sets.find(row)].rows.push_back(row);
  const std::size_t per_word = cells_per_word(patterns.states());
  for (const Claim& claim : claims) {
    for (Word cells = claim.cells; cells != 0; cells &= cells - 1) {
      parts[sets.find(claim.row)].columns.push_back(claim.word * per_word + std::countr_zero(cells) * per_word / 64);
    }
  }
  parts.erase(std::remove_if(parts.begin(), parts.end(), [](const Component& part) { return part.rows.empty(); }),
              parts.end());
  for (Component& part : parts) {
    if (!std::is_sorted(part.columns.begin(), part.columns.end())) std::sort(part.columns.begin(), part.columns.end());
    pace.spend(16 * part.columns.size());
  }
  return parts;
}

Coset extract(const Coset& coset, const Component& component, Watch& watch) {
  const std::vector<std::uint32_t>& columns = component.columns;
  Coset part{Grid(component.rows.size(), columns.size(), coset.solution.states()),
             select_columns(coset.solution, columns),
             {},
             coset.layout,
             {},
             coset.objective.select(columns)};
  for (const std::uint32_t column : columns) part.buttons.push_back(coset.buttons[column]);
  Pace pace(watch);
  for (const std::uint32_t row : component.rows) {
    select_cells(part.patterns.words(part.pivots.size()), coset.patterns.words(row), columns, coset.patterns.states());
    const auto pivot = std::lower_bound(columns.begin(), columns.end(), coset.pivots[row].column);
    part.pivots.push_back({static_cast<std::size_t>(pivot - columns.begin()), coset.pivots[row].value});
    pace.spend(3 * columns.size());
  }
  return part;
}

std::optional<Permutation> permutation_of(const Coset& coset,
                                          const std::function<std::uint32_t(std::uint32_t)>& image) {
  Permutation permutation;
  permutation.reserve(coset.buttons.size());
  const bool all_buttons = !coset.buttons.empty() && coset.buttons.back() + 1 == coset.buttons.size();
  for (const std::uint32_t button : coset.buttons) {
    const std::uint32_t target = image(button);
    const std::size_t column =
        all_buttons ? target
                    : std::lower_bound(coset.buttons.begin(), coset.buttons.end(), target) - coset.buttons.begin();
    if (column >= coset.buttons.size() || coset.buttons[column] != target) return std::nullopt;
    permutation.push_back(column);
  }
  return permutation;
}

std::vector<Permutation> symmetries(const Coset& coset, Watch& watch) {
  std::vector<Permutation> kept;
  Pace pace(watch);
  for (const auto& image : coset.layout->symmetries) {
    std::optional<Permutation> permutation = permutation_of(coset, image);
    if (permutation && keeps_coset(coset, *permutation, pace)) kept.push_back(std::move(*permutation));
    pace.spend(10 * coset.buttons.size());
  }
  return kept;
}

}  // namespace lightsout
