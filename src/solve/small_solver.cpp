#include "solve/small_solver.hpp"

#include <bit>
#include <numeric>

#include "algebra/echelon.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "reduce/wiring.hpp"
#include "search/search.hpp"
#include "solve/answer_writer.hpp"

namespace lightsout {
namespace {

constexpr std::size_t most_cells = 256;   // four words
constexpr std::size_t most_nullity = 10;  // so many quiet patterns take 32 KB, and stay in the first-level cache

// A row for each button and a column for each light. A hole gets a button that moves it alone: its entries in the table
// are zero, so that button is never pressed, and it adds neither a quiet pattern nor an invariant.
std::optional<Grid> matrix_of(const Rules& rules, Watch& watch) {
  if (rules.pattern.shape == Pattern::Shape::block) return std::nullopt;  // its presses have a shape of their own
  const Wiring wiring = wiring_of(rules, {}, watch);
  if (wiring.buttons.size() != wiring.buttons.shown || (!rules.holes.empty() && !buttons_are_cells(rules)))
    return std::nullopt;
  Grid matrix(wiring.buttons.size(), wiring.lights.size());
  for (std::size_t button = 0; button < matrix.rows(); ++button) {
    if (!wiring.buttons.present[button]) matrix.set(button, button, 1);
    for (const Link link : wiring.buttons.of(button)) matrix.set(button, link.index, 1);
  }
  return matrix;
}

// Every sum of the rows, with the first row as the highest bit of the index.
Grid all_sums(const Grid& rows) {
  Grid sums(std::size_t{1} << rows.rows(), rows.columns());
  for (std::size_t i = 1; i < sums.rows(); ++i) {
    add_rows(sums.words(i), sums.words(i & (i - 1)), rows.words(rows.rows() - 1 - std::countr_zero(i)), 1, 2);
  }
  return sums;
}

// A result that is used again mostly holds the right text already, and comparing is quicker than assigning.
void set_text(std::string& field, std::string_view text) {
  if (field != text) field = text;
}

// A result that is used again may have come from any other solver.
void clear_other_fields(Result& result) {
  auto& [status, count, lower_bound, presses, goal, nullity, solutions, witnesses, cost, sequence, modulus, reason,
         method, stopped_by, listed, fewest_solutions, wrong, wrong_lower_bound] = result;
  cost.reset();
  sequence.reset();
  modulus.reset();
  wrong.reset();
  wrong_lower_bound = 0;
  reason.clear();
  stopped_by.reset();
  listed.clear();
  fewest_solutions.clear();
  set_text(method, status == Status::optimal ? method_names::enumeration : std::string_view());
}

}  // namespace

SmallSolver::SmallSolver(const Rules& rules)
    : rules_(rules),
      words_(std::bit_ceil(words_for(press_shape(rules).first * press_shape(rules).second, 2))),
      filled_{Grid::filled(rules.rows, rules.columns, 2, 0), Grid::filled(rules.rows, rules.columns, 2, 1)} {}

std::unique_ptr<SmallSolver> SmallSolver::prepare(const Rules& rules, Watch& watch) {
  // The wiring takes in the pattern and the steps, and with two states the direction changes nothing.
  const auto& [rows, columns, states, direction, wrap, pattern, holes, buttons, steps, locked, costs, light_states,
               ends, press, measure] = rules;
  if (states != 2 || !costs.empty() || locked.sum() != 0) return nullptr;
  if (cell_count(rules) > most_cells || press_cells(rules) > most_cells) return nullptr;
  const std::optional<Grid> matrix = matrix_of(rules, watch);
  if (!matrix) return nullptr;
  const LinearSystem system(*matrix, watch);
  const std::size_t nullity = system.kernel().rows();
  if (nullity > most_nullity || matrix->columns() + nullity - matrix->rows() > most_nullity) return nullptr;
  const Grid invariants = LinearSystem(transposed(*matrix), watch).kernel();

  auto solver = std::make_unique<SmallSolver>(rules);
  solver->nullity_ = nullity;
  solver->solutions_ = std::to_string(1U << nullity);
  const Grid quiet = all_sums(system.kernel());
  solver->quiet_.resize(quiet.rows() * solver->words_);
  for (std::size_t i = 0; i < quiet.rows(); ++i)
    copy_row({&solver->quiet_[i * solver->words_], solver->words_}, quiet.words(i));

  std::vector<Reduced> of_light(matrix->columns());
  for (std::size_t light = 0; light < of_light.size(); ++light) {
    if (is_hole(rules, light / rules.columns, light % rules.columns)) continue;
    Grid alone(1, of_light.size());
    alone.set(0, light, 1);
    copy_row(of_light[light].presses, system.divide(alone).coefficients.words(0));
    for (std::size_t i = 0; i < invariants.rows(); ++i)
      of_light[light].syndrome = 2 * of_light[light].syndrome + invariants.at(i, light);
  }
  solver->tabulate_lights(of_light);
  solver->choose_witnesses(invariants);
  return solver;
}

double SmallSolver::bytes() const {
  const std::size_t board = sizeof(Witness) + sizeof(Word) * rules_.rows * words_for(rules_.columns, 2);
  return static_cast<double>(sizeof *this + sizeof(Word) * (table_.size() + quiet_.size()) + board * witnesses_.size() +
                             sizeof(witness_of_[0]) * witness_of_.size() + sizeof(Group) * groups_.size());
}

void SmallSolver::tabulate_lights(const std::vector<Reduced>& of_light) {
  const std::size_t entry_words = words_ + 1;
  table_.resize(rules_.rows * ((rules_.columns + 3) / 4) * 16 * entry_words);
  for (std::size_t light = 0; light < of_light.size(); ++light) {
    const auto row = static_cast<std::uint32_t>(light / rules_.columns);
    const auto column = static_cast<std::uint32_t>(light % rules_.columns);
    if (column % 4 == 0) groups_.push_back({row, column / 64, column % 64});
    Word* entry = &table_[(groups_.size() - 1) * 16 * entry_words];
    for (std::size_t value = 0; value < 16; ++value, entry += entry_words) {
      if ((value >> column % 4 & 1) == 0) continue;
      for (std::size_t word = 0; word < words_; ++word) entry[word] ^= of_light[light].presses[word];
      entry[words_] ^= of_light[light].syndrome;
    }
    for (std::size_t word = 0; word < words_; ++word) of_filled_[1].presses[word] ^= of_light[light].presses[word];
    of_filled_[1].syndrome ^= of_light[light].syndrome;
  }
}

// The sum of invariants with index i is a witness for the syndromes that share an odd number of bits with i.
void SmallSolver::choose_witnesses(const Grid& invariants) {
  const Grid sums = all_sums(invariants);
  std::vector<std::pair<std::uint64_t, std::size_t>> by_weight;
  for (std::size_t i = 1; i < sums.rows(); ++i) by_weight.emplace_back(row_sum(sums.words(i), 2), i);
  std::sort(by_weight.begin(), by_weight.end());
  std::vector<std::size_t> open(sums.rows() - 1);
  std::iota(open.begin(), open.end(), 1);
  witness_of_.resize(sums.rows());
  for (const auto& candidate : by_weight) {
    const auto served = std::partition(open.begin(), open.end(), [&](std::size_t syndrome) {
      return __builtin_parity(syndrome & candidate.second) == 0;
    });
    if (served == open.end()) continue;
    std::for_each(served, open.end(), [&](std::size_t syndrome) { witness_of_[syndrome] = witnesses_.size(); });
    open.erase(served, open.end());
    Grid weights = reshaped(row_of(sums, candidate.second), rules_.rows, rules_.columns);
    self_check(is_invariant(rules_, weights));
    const std::array on_filled{weighted_sum(rules_, weights, filled_[0]), weighted_sum(rules_, weights, filled_[1])};
    witnesses_.push_back({std::move(weights), on_filled});
  }
}

template <std::size_t Words>
SmallSolver::Reduced SmallSolver::reduce(const Grid& board) const {
  Reduced sum{};
  const Word* entries = table_.data();
  for (const Group& group : groups_) {
    const Word* const entry = entries + (board.words(group.row)[group.word] >> group.shift & 15) * (Words + 1);
    for (std::size_t word = 0; word < Words; ++word) sum.presses[word] ^= entry[word];
    sum.syndrome ^= entry[Words];
    entries += 16 * (Words + 1);
  }
  return sum;
}

template <std::size_t Words>
void SmallSolver::solve_in(const Grid& board, const Goal& goal, bool count_only, Result& result) const {
  const bool uniform = goal.kind == Goal::Kind::uniform;
  const bool given = goal.kind == Goal::Kind::board;
  const int first = uniform || given ? 0 : goal.state;
  const int last = uniform ? 1 : first;
  const auto goal_board = [&](int state) -> const Grid& { return given ? goal.board : filled_[state]; };

  const Reduced start = reduce<Words>(board);
  std::array<Word, 2> syndromes{};
  std::array<Word, Words> best{};
  std::uint64_t fewest = UINT64_MAX;
  int reached = 0;
  for (int state = first; state <= last; ++state) {
    const Reduced end = given ? reduce<Words>(goal.board) : of_filled_[state];
    syndromes[state] = start.syndrome ^ end.syndrome;
    if (syndromes[state] != 0) continue;
    std::array<Word, Words> presses;
    for (std::size_t word = 0; word < Words; ++word) presses[word] = start.presses[word] ^ end.presses[word];
    const std::size_t nearest =
        kernels().find_nearest(presses.data(), quiet_.data(), std::size_t{1} << nullity_, Words);
    for (std::size_t word = 0; word < Words; ++word) presses[word] ^= quiet_[nearest * Words + word];
    const std::uint64_t count = row_sum(presses, 2);
    if (count > fewest || (count == fewest && !lexicographically_less(presses, best, 2))) continue;
    best = presses;
    fewest = count;
    reached = state;
  }

  const bool solved = fewest != UINT64_MAX;
  result.status = solved ? Status::optimal : Status::unsolvable;
  result.count = result.lower_bound = solved ? fewest : 0;
  result.goal = solved && uniform ? std::optional(reached) : std::nullopt;
  result.nullity = nullity_;
  clear_other_fields(result);
  set_text(result.solutions, solved ? std::string_view(solutions_) : "0");
  if (!count_only) result.witnesses.resize(solved ? 0 : last - first + 1);
  if (solved) return write_presses(best.data(), board, goal_board(reached), result);
  for (int state = first, on_board = 0; state <= last; ++state) {
    const auto& [weights, on_filled] = witnesses_[witness_of_[syndromes[state]]];
    if (state == first || syndromes[1] != syndromes[0]) on_board = weighted_sum(rules_, weights, board);
    self_check(on_board != (given ? weighted_sum(rules_, weights, goal.board) : on_filled[state]));
    if (!count_only) result.witnesses[state - first] = weights;
  }
  if (!count_only) result.presses = {};
}

void SmallSolver::write_presses(const Word* packed, const Grid& board, const Grid& goal, Result& result) const {
  const auto [rows, columns] = press_shape(rules_);
  Grid& presses = result.presses;
  if (presses.rows() != rows || presses.columns() != columns || presses.states() != 2) presses = Grid(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) cut_bits(presses.words(row), {packed, words_}, row * columns, columns);
  self_check(presses.sum() == result.count);
  if (is_narrow_classic_) return self_check(solves_narrow_classic(board, goal, presses));
  thread_local Grid end;  // allocating it would take as long as solving a small board
  make_presses(rules_, board, presses, end);
  self_check(same_lights(rules_, end, goal));
}

void SmallSolver::solve(const Grid& board, const Goal& goal, bool count_only, Result& result) const {
  if (words_ == 1) return solve_in<1>(board, goal, count_only, result);
  if (words_ == 2) return solve_in<2>(board, goal, count_only, result);
  solve_in<most_words>(board, goal, count_only, result);
}

}  // namespace lightsout
