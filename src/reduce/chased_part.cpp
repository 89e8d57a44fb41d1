#include "reduce/chased_part.hpp"

#include <array>

namespace lightsout {
namespace {

constexpr std::size_t line_words = 8;

void chase_board(const ChasePlan& plan, std::span<const std::uint8_t> changes, std::vector<std::uint8_t>& values,
                 Pace& pace) {
  std::size_t term = 0;
  for (const ChasePlan::Step& step : plan.steps) {
    pace.spend(4 * (step.terms_end - term + 1));
    std::uint64_t sum = std::uint64_t{step.light.factor} * changes[step.light.index];
    for (; term < step.terms_end; ++term)
      sum += std::uint64_t{plan.terms[term].factor} * values[plan.terms[term].index];
    values[step.output] = plan.states == 2 ? sum % 2 : sum % plan.states;
  }
}

// Sets a row of `values` to the sum of some earlier ones. A whole cache line of bits is summed in registers.
void sum_terms(Grid& values, std::uint32_t output, std::span<const Link> terms) {
  const Row out = values.words(output);
  if (values.states() != 2 || out.size() != line_words) {
    std::fill(out.begin(), out.end(), 0);
    for (const Link term : terms) add_rows(out, out, values.words(term.index), term.factor, values.states());
    return;
  }
  const Word* const lines = values.words(0).data();
  std::array<Word, line_words> sum{};
  for (const Link term : terms) {
    for (std::size_t i = 0; i < line_words; ++i) sum[i] ^= lines[term.index * line_words + i];
  }
  copy_row(out, sum);
}

// Chases `lanes` settings of the unknowns in the dark, as many at once as fill a cache line. setting(lane, unknown)
// gives them. Returns a row for each, with its `wanted` values.
template <class Setting>
Grid chase_lanes(const ChasePlan& plan, std::size_t lanes, std::span<const std::uint32_t> wanted, Watch& watch,
                 const Setting& setting) {
  const std::size_t count = wanted.size();
  const int states = plan.states;
  Grid result(lanes, count, states);
  if (result.empty()) return result;
  const std::size_t size = plan.values;
  const std::size_t words = std::clamp<std::uint64_t>(watch.memory() / 8 / (8 * size), 1, line_words);
  Grid values(size, std::min(lanes, words * cells_per_word(states)), states);
  Pace pace(watch);
  for (std::size_t done = 0; done < lanes; done += values.columns()) {
    const std::size_t width = std::min(values.columns(), lanes - done);
    for (std::size_t unknown = 0; unknown < plan.unknowns.size(); ++unknown) {
      for (std::size_t lane = 0; lane < width; ++lane)
        values.set(plan.unknowns[unknown], lane, setting(done + lane, unknown));
      pace.spend(2 * width);
    }
    std::size_t term = 0;
    for (const ChasePlan::Step& step : plan.steps) {
      pace.spend(16 * (step.terms_end - term + 1));
      sum_terms(values, step.output, std::span(plan.terms).subspan(term, step.terms_end - term));
      term = step.terms_end;
    }
    constexpr std::size_t slab = 4096;
    for (std::size_t at = 0; at < count; at += slab) {
      Grid block(std::min(slab, count - at), values.columns(), states);
      for (std::size_t row = 0; row < block.rows(); ++row) copy_row(block.words(row), values.words(wanted[at + row]));
      block = transposed(block);
      for (std::size_t lane = 0; lane < width; ++lane) {
        copy_row(result.words(done + lane).subspan(at / cells_per_word(states)), block.words(lane));
      }
      pace.spend(100 * slab);
    }
  }
  return result;
}

Grid effect_on_checks(const ChasePlan& plan, Watch& watch) {
  return chase_lanes(plan, plan.unknowns.size(), plan.checks, watch,
                     [](std::size_t lane, std::size_t unknown) { return lane == unknown ? 1 : 0; });
}

}  // namespace

ChasedPart::ChasedPart(ChasePlan plan, Watch& watch)
    : plan_(std::move(plan)), system_(effect_on_checks(plan_, watch), watch) {}

std::optional<Grid> ChasedPart::solve(std::span<const std::uint8_t> changes, Watch& watch) const {
  const int states = plan_.states;
  Pace pace(watch);
  std::vector<std::uint8_t> values(plan_.values);
  chase_board(plan_, changes, values, pace);
  Grid wanted(1, plan_.checks.size(), states);
  for (std::size_t check = 0; check < plan_.checks.size(); ++check) {
    wanted.set(0, check, negated(values[plan_.checks[check]], states));
  }
  const LinearSystem::Division division = system_.divide(wanted);
  if (!is_zero(division.remainder.words(0))) return std::nullopt;
  for (std::size_t i = 0; i < plan_.unknowns.size(); ++i) values[plan_.unknowns[i]] = division.coefficients.at(0, i);
  chase_board(plan_, changes, values, pace);
  Grid presses(1, plan_.shown, states);
  for (std::size_t button = 0; button < plan_.shown; ++button) presses.set(0, button, values[plan_.of_buttons[button]]);
  return presses;
}

Grid ChasedPart::quiet_patterns(std::size_t first, std::size_t count, Watch& watch) const {
  return chase_lanes(plan_, count, plan_.of_buttons, watch,
                     [&](std::size_t lane, std::size_t unknown) { return system_.kernel().at(first + lane, unknown); });
}

}  // namespace lightsout
