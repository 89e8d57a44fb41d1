#include "sparse/sparse.hpp"

#include <bit>
#include <cmath>

#include "runtime/expect.hpp"
#include "search/choose.hpp"

namespace lightsout::sparse {
namespace {

struct Entry {
  std::string_view name;
  Prepared (*prepare)(const Setting&, Watch&);
  /// It settles every board quickly, so the later methods need no preparing.
  bool suffices;
};

// In the order in which they are tried.
constexpr Entry all_wiring_methods[] = {
    {method_names::matching, prepare_matching, true}, {method_names::packing, prepare_packing, false},
    {method_names::tree, prepare_tree, false},        {method_names::sweep, prepare_sweep, false},
    {method_names::cuts, prepare_cuts, false},
};

// With few solutions, enumeration is quick, and it alone gives ties to the lexicographically smallest.
bool has_many_solutions(const Reduction& reduction) { return reduction.solution_count() > always_enumerated; }

// The methods of search/ are quick where either the quiet patterns or the checks are few. This fits their times on
// random wirings of 50 to 200 buttons, mostly within a factor of two.
double usual_search_time(const Wiring& wiring, const Reduction& reduction) {
  const auto buttons = static_cast<double>(wiring.buttons.size());
  const auto patterns = static_cast<double>(reduction.quiet_orders().size());
  return 2000 * std::exp2(std::floor(patterns * (buttons - patterns) / buttons / 2));
}

}  // namespace

// On a small board, chance alone often leaves few lights on. The square root is two standard deviations of that.
bool looks_scrambled(std::uint64_t moving, std::uint64_t lights) {
  const auto all = static_cast<double>(lights);
  return static_cast<double>(moving) <= std::min(tuning.sparse.most_lit_by_scramble * all, all / 2 - std::sqrt(all));
}

double time_on_unscrambled(const Setting& setting, double others, double share) {
  return share * std::max(std::min(setting.usual_time / 2, tuning.sparse.most_usual_time),
                          others - tuning.sparse.estimate_margin);
}

Methods::Methods(const Rules& rules, const Grid& ignored, const Reduction& reduction, Watch& watch,
                 std::string_view only)
    : setting_{rules, ignored, reduction, wiring_} {
  // Under row-col the wiring has hidden buttons, which these methods would count as presses.
  if (rules.pattern.shape == Pattern::Shape::row_col || (only.empty() && !has_many_solutions(reduction))) return;
  const double size = static_cast<double>(cell_count(rules) + press_cells(rules));
  if (size > tuning.sparse.largest_wiring || 2 * wiring_bytes(rules) + 400 * size > static_cast<double>(watch.memory()))
    return;
  wiring_ = wiring_of(rules, ignored, watch);
  setting_.usual_time = usual_search_time(wiring_, reduction);
  for (const Entry& entry : all_wiring_methods) {
    if (!only.empty() && entry.name != only) continue;
    Prepared method = entry.prepare(setting_, watch);
    if (!method.make_worker) continue;
    setting_.usual_time = std::min(setting_.usual_time, method.time);
    prepared_.push_back(std::move(method));
    if (entry.suffices) break;
  }
  if (prepared_.empty()) wiring_ = {};
}

double Methods::bytes() const {
  double total =
      8.0 * static_cast<double>(wiring_.buttons.links.size() + wiring_.buttons.size() + wiring_.lights.size());
  for (const Prepared& method : prepared_) total += method.bytes;
  return total;
}

Search::Search(const Methods& methods, const Grid& board, const Grid& goal) : methods_(methods) {
  if (const std::lock_guard lock(methods.mutex_); !methods.idle_.empty()) {
    scratch_ = std::move(methods.idle_.back());
    methods.idle_.pop_back();
  } else {
    scratch_ = std::make_unique<Methods::Scratch>();
  }
  const Rules& rules = methods.setting_.rules;
  const Wiring& wiring = methods.wiring_;
  std::vector<Link>& needs = scratch_->needs;
  needs.clear();
  const std::size_t per_word = cells_per_word(rules.states);
  for (std::size_t row = 0; row < rules.rows; ++row) {
    const ConstRow from = board.words(row);
    const ConstRow to = goal.words(row);
    for (std::size_t word = 0; word < from.size(); ++word) {
      for (Word rest = nonzero_cells(from[word] ^ to[word], rules.states); rest != 0; rest &= rest - 1) {
        const std::size_t column = (64 * word + std::countr_zero(rest)) * per_word / 64;
        const auto light = static_cast<std::uint32_t>(row * rules.columns + column);
        if (!wiring.lights.present[light]) continue;
        const int steps = wiring.states == 2
                              ? 1
                              : wiring_steps(rules, wiring.states, light, goal.at(row, column) - board.at(row, column));
        if (steps != 0) needs.push_back({light, static_cast<std::uint32_t>(steps)});
      }
    }
  }
  scratch_->found.presses.clear();
  scratch_->found.bounds = {0, needs.empty() ? 0 : Bounds::unknown, method_names::counting};
}

// A worker that an exception left half way cannot tell what to reset, so its scratch is dropped.
Search::~Search() {
  if (interrupted_) return;
  const std::lock_guard lock(methods_.mutex_);
  methods_.idle_.push_back(std::move(scratch_));
}

bool Search::advance(double others, Watch& watch) {
  auto& [workers, needs, found] = *scratch_;
  if (std::exchange(interrupted_, true)) return false;
  for (std::size_t method = 0; method < methods_.prepared_.size() && !found.bounds.proven(); ++method) {
    if (method == workers.size()) workers.push_back(methods_.prepared_[method].make_worker());
    if (method == started_) workers[started_++]->start(needs);
    workers[method]->advance(others, found, watch);
  }
  interrupted_ = false;
  expect(found.bounds.lower <= found.bounds.count, "no solution below the lower bound");
  return found.bounds.proven();
}

void Search::write(const RowSink& sink, Watch& /*watch*/) const {
  Grid presses = no_presses(methods_.setting_.rules);
  const auto columns = static_cast<std::uint32_t>(presses.columns());
  for (const Link press : scratch_->found.presses)
    presses.set(press.index / columns, press.index % columns, press.factor);
  write_rows(presses, sink);
}

}  // namespace lightsout::sparse
