#include "sparse/simplex.hpp"

#include <cmath>
#include <numeric>

#include "runtime/random.hpp"

namespace lightsout::sparse {
namespace {

constexpr double negligible = 1e-11;
// Dividing by a smaller pivot would magnify the rounding errors too much.
constexpr double least_pivot = 1e-6;
// Exact sums count in units of 2^-20. A multiplier is cut off at 2^27, and fewer than 2^15 cuts are tight, so that what
// the cuts charge one button fits 64 bits.
constexpr int exact_bits = 20;
constexpr double highest_multiplier = 1 << 27;
constexpr std::size_t most_tight = (1 << 15) - 2;

// Four sums side by side keep the processor busy, and their order is fixed, so every processor gets the same result.
double squared_length(const double* values, std::size_t size) {
  double sums[4] = {1, 0, 0, 0};
  std::size_t index = 0;
  for (; index + 4 <= size; index += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane) sums[lane] += values[index + lane] * values[index + lane];
  }
  for (; index < size; ++index) sums[0] += values[index] * values[index];
  return sums[0] + sums[1] + (sums[2] + sums[3]);
}

void add_multiple(double* __restrict to, const double* __restrict from, double factor, std::size_t size) {
  std::size_t index = 0;
  for (; index + 4 <= size; index += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane) to[index + lane] += factor * from[index + lane];
  }
  for (; index < size; ++index) to[index] += factor * from[index];
}

}  // namespace

Simplex::Simplex(const Setting& setting) : rules_(setting.rules) {
  const std::size_t buttons = setting.wiring.buttons.size();
  // Among equal costs the method could pivot for ever without gaining, so each cost is lowered by a different trifle.
  Random random(1);
  for (std::size_t button = 0; button < buttons; ++button) {
    nudged_costs_.push_back(cost_of(rules_, button) - 1e-13 * static_cast<double>(random.below(1'000'000'000)));
  }
  reduced_costs_ = nudged_costs_;
  shares_.resize(buttons);
  state_.resize(buttons);
  basic_place_.resize(buttons, not_basic);
  is_changed_.resize(buttons);
  was_whole_.resize(buttons);
  sums_.resize(buttons);
  charges_.resize(buttons);
  rates_.resize(buttons + 1);
}

void Simplex::note_changed(std::uint32_t button) {
  if (std::exchange(is_changed_[button], 1) == 0) changed_.push_back(button);
}

void Simplex::restart() {
  for (Cut* cut : tight_) cut->place = Cut::loose;
  objective_ = 0;
  for (const std::uint32_t button : changed_) {
    reduced_costs_[button] = nudged_costs_[button];
    basic_place_[button] = not_basic;
    shares_[button] = lowest(button);
    objective_ += shares_[button] * nudged_costs_[button];
  }
  basic_.clear();
  tight_.clear();
  multipliers_.clear();
}

void Simplex::reset() {
  for (const std::uint32_t button : changed_) {
    state_[button] = movable;
    is_changed_[button] = was_whole_[button] = 0;
  }
  restart();
  changed_.clear();
  whole_.clear();
  work = 0;
}

void Simplex::stand_at(std::uint32_t button, double share) {
  shares_[button] = share;
  if (share == 1 && std::exchange(was_whole_[button], 1) == 0) whole_.push_back(button);
}

// Moves a button that is not basic. The basic ones follow, so that the tight cuts stay tight.
void Simplex::move_to(std::uint32_t button, double share) {
  const double step = share - shares_[button];
  if (step == 0) return;
  find_column(button);
  for (std::size_t place = 0; place < size(); ++place) shares_[basic_[place]] -= step * column_[place];
  objective_ += step * reduced_costs_[button];
  stand_at(button, share);
}

void Simplex::fix(std::uint32_t button, bool pressed) {
  note_changed(button);
  state_[button] = pressed ? fixed_on : fixed_off;
  if (pressed && std::exchange(was_whole_[button], 1) == 0) whole_.push_back(button);
  if (basic_place_[button] == not_basic) move_to(button, lowest(button));
}

void Simplex::release(std::uint32_t button) {
  state_[button] = movable;
  if (basic_place_[button] == not_basic) move_to(button, reduced_costs_[button] < 0 ? 1 : 0);
}

void Simplex::list_pressed(std::vector<std::uint32_t>& buttons) const {
  buttons.clear();
  for (const std::uint32_t button : basic_) {
    if (shares_[button] > 1e-7) buttons.push_back(button);
  }
  for (const std::uint32_t button : whole_) {
    if (basic_place_[button] == not_basic && shares_[button] == 1) buttons.push_back(button);
  }
}

// It walks whichever is shorter: the cut, or the buttons that may have a share.
double Simplex::violation(const Cut& cut) {
  double lack = 1.0 - cut.negated;
  const std::size_t may_have_share = size() + whole_.size();
  if (cut.buttons.size() < 2 * may_have_share) {
    for (std::size_t index = 0; index < cut.negated; ++index) lack += shares_[cut.buttons[index]];
    for (std::size_t index = cut.negated; index < cut.buttons.size(); ++index) lack -= shares_[cut.buttons[index]];
  } else {
    for (const std::uint32_t button : basic_) lack -= cut.coefficient(button) * shares_[button];
    for (const std::uint32_t button : whole_) {
      if (basic_place_[button] == not_basic) lack -= cut.coefficient(button) * shares_[button];
    }
  }
  work += static_cast<double>(5 + std::min(cut.buttons.size(), 2 * may_have_share));
  return lack;
}

Simplex::Breach Simplex::worst_limit() {
  Breach worst;
  for (std::uint32_t place = 0; place < size(); ++place) {
    const std::uint32_t button = basic_[place];
    const double amount = std::max(lowest(button) - shares_[button], shares_[button] - highest(button));
    if (amount < least_pivot || amount * amount <= worst.merit) continue;
    const double merit = amount * amount / squared_length(inverse_row(place), size());
    if (merit > worst.merit) worst = {nullptr, place, amount, merit};
    work += 0.2 * static_cast<double>(size());
  }
  work += static_cast<double>(size());
  return worst;
}

Simplex::Breach Simplex::rated(Cut& cut, double violation) {
  Breach breach{&cut, 0, violation};
  express(breach);
  breach.merit = violation * violation / squared_length(blend_.data(), size());
  return breach;
}

// Sets `blend_` to the sum of tight cuts that agrees with the broken condition on every basic button.
void Simplex::express(const Breach& breach) {
  blend_.assign(size(), 0);
  const auto add = [&](std::size_t place, double factor) {
    add_multiple(blend_.data(), inverse_row(place), factor, size());
    work += 0.25 * static_cast<double>(size());
  };
  if (breach.cut == nullptr) {
    const std::uint32_t button = basic_[breach.place];
    add(breach.place, shares_[button] < lowest(button) ? 1 : -1);
  } else if (const Cut& cut = *breach.cut; cut.buttons.size() < size()) {
    for (const std::uint32_t button : cut.buttons) {
      if (basic_place_[button] != not_basic) add(basic_place_[button], cut.coefficient(button));
    }
  } else {
    for (std::size_t place = 0; place < size(); ++place) {
      if (const int coefficient = cut.coefficient(basic_[place])) add(place, coefficient);
    }
  }
}

// Sets `column_` to how far each basic share falls as this button's rises.
void Simplex::find_column(std::uint32_t button) {
  column_.assign(size(), 0);
  for (std::size_t tight = 0; tight < size(); ++tight) {
    const int coefficient = tight_[tight]->coefficient(button);
    if (coefficient == 0) continue;
    for (std::size_t place = 0; place < size(); ++place) column_[place] += coefficient * inverse_row(place)[tight];
    work += static_cast<double>(size());
  }
}

// The rates are the broken condition less the blend, which leaves only buttons that are not basic.
void Simplex::find_rates(const Breach& breach) {
  std::size_t terms = 0;
  const auto add = [&](const Cut& cut, double factor) {
    for (std::size_t index = 0; index < cut.negated; ++index) sums_[cut.buttons[index]] -= factor;
    for (std::size_t index = cut.negated; index < cut.buttons.size(); ++index) sums_[cut.buttons[index]] += factor;
    terms += cut.buttons.size();
  };
  if (breach.cut != nullptr) add(*breach.cut, 1);
  blended_.clear();
  for (std::uint32_t tight = 0; tight < size(); ++tight) {
    if (std::abs(blend_[tight]) <= negligible) {
      blend_[tight] = 0;
      continue;
    }
    blended_.push_back(tight);
    add(*tight_[tight], -blend_[tight]);
  }
  for (const std::uint32_t button : basic_) sums_[button] = 0;

  std::size_t count = 0;
  const auto collect = [&](std::uint32_t button) {
    rates_[count] = {button, std::exchange(sums_[button], 0)};
    count += std::abs(rates_[count].rate) > negligible ? 1 : 0;
  };
  if (terms > sums_.size()) {
    for (std::uint32_t button = 0; button < sums_.size(); ++button) collect(button);
  } else {
    if (breach.cut != nullptr) std::for_each(breach.cut->buttons.begin(), breach.cut->buttons.end(), collect);
    for (const std::uint32_t tight : blended_)
      std::for_each(tight_[tight]->buttons.begin(), tight_[tight]->buttons.end(), collect);
  }
  rate_count_ = count;
  work += static_cast<double>(60 + terms + 2 * count + 4 * size());
}

Simplex::Outcome Simplex::pivot(const Breach& breach) {
  express(breach);
  find_rates(breach);
  const std::span<const Rate> rates(rates_.data(), rate_count_);

  // The multiplier rises until a button's reduced cost changes its sign, or a tight cut's multiplier reaches 0. The
  // allowance favours a large pivot among those that tie.
  constexpr double allowance = 1e-10;
  double rise = 1e30;
  const Rate* entering = nullptr;
  std::optional<std::uint32_t> leaving;
  for (const Rate& rate : rates) {
    const double inward = 1 - 2 * shares_[rate.button];
    const double speed = inward * rate.rate;
    const double room = inward * reduced_costs_[rate.button] + allowance;
    if (room >= rise * speed || speed <= least_pivot || state_[rate.button] != movable) continue;
    rise = room / speed;
    entering = &rate;
  }
  for (const std::uint32_t tight : blended_) {
    if (blend_[tight] <= least_pivot || multipliers_[tight] + allowance >= rise * blend_[tight]) continue;
    rise = (multipliers_[tight] + allowance) / blend_[tight];
    leaving = tight;
  }
  if (entering == nullptr && !leaving) {
    // Nothing stops the rise. Then the direction itself is a sum of cuts that no shares can meet, whatever the costs.
    constexpr double magnified = 1 << 12;
    Exact total = 0;
    if (breach.cut != nullptr) add_exactly(*breach.cut, magnified, total);
    for (const std::uint32_t tight : blended_) add_exactly(*tight_[tight], -magnified * blend_[tight], total);
    return finish_exactly(total, false) > 0 ? Outcome::empty : Outcome::imprecise;
  }

  const double pivot = leaving ? blend_[*leaving] : entering->rate;
  rise = std::max(0.0, (leaving ? multipliers_[*leaving] : reduced_costs_[entering->button]) / pivot);
  for (const Rate& rate : rates) {
    note_changed(rate.button);
    reduced_costs_[rate.button] -= rise * rate.rate;
  }
  for (const std::uint32_t tight : blended_) multipliers_[tight] -= rise * blend_[tight];
  objective_ += rise * breach.amount;

  const std::uint32_t limited = breach.cut == nullptr ? basic_[breach.place] : 0;
  const bool was_too_low = shares_[limited] < lowest(limited);
  if (leaving) {
    column_.resize(size());
    for (std::size_t place = 0; place < size(); ++place) column_[place] = -inverse_row(place)[*leaving];
    tight_[*leaving]->place = Cut::loose;
  } else {
    find_column(entering->button);
    make_room();
    std::fill_n(inverse_row(size()), size(), 0);
    column_.push_back(-1);
    reduced_costs_[entering->button] = 0;
    basic_place_[entering->button] = size();
    basic_.push_back(entering->button);
    tight_.emplace_back();
    multipliers_.emplace_back();
    blend_.push_back(0);
  }
  const std::size_t place = leaving.value_or(size() - 1);
  for (std::size_t basic = 0; basic < size(); ++basic) shares_[basic_[basic]] -= breach.amount / pivot * column_[basic];
  update_inverse(place, pivot);

  // The broken condition is now tight. If it is a button's limit, that button is simply no longer basic.
  tight_[place] = breach.cut;
  multipliers_[place] = rise;
  if (breach.cut != nullptr) {
    breach.cut->place = place;
  } else {
    drop(breach.place, place);
    reduced_costs_[limited] = was_too_low ? rise : -rise;
    stand_at(limited, was_too_low ? lowest(limited) : highest(limited));
  }
  return Outcome::mended;
}

// Most of a row stays as it is, since presses far apart do not affect each other.
void Simplex::update_inverse(std::size_t place, double pivot) {
  const bool dense = 4 * blended_.size() > size();
  for (std::size_t basic = 0; basic < size(); ++basic) {
    double* row = inverse_row(basic);
    if (std::abs(column_[basic]) <= negligible) {
      row[place] = 0;
      continue;
    }
    const double factor = column_[basic] / pivot;
    if (dense) {
      add_multiple(row, blend_.data(), factor, size());
    } else {
      for (const std::uint32_t tight : blended_) row[tight] += factor * blend_[tight];
    }
    row[place] = -factor;
    work += 0.25 * static_cast<double>(std::min(size(), 4 * blended_.size()));
  }
}

double Simplex::bytes_to_grow() const {
  const double side = 1.5 * static_cast<double>(size() + 16);
  return size() < most_tight ? 12 * side * side : INFINITY;
}

void Simplex::make_room() {
  if (size() < stride_) return;
  // An odd number of cache lines to a row keeps a column's entries from crowding into the same few places of the cache.
  const std::size_t wider = (size() * 3 / 2 + 16) / 16 * 16 + 8;
  std::vector<double> grown(wider * wider);
  for (std::size_t place = 0; place < size(); ++place) std::copy_n(inverse_row(place), size(), &grown[place * wider]);
  inverse_.swap(grown);
  stride_ = wider;
}

// The last basic button and the last tight cut fill the gaps.
void Simplex::drop(std::size_t basic_place, std::size_t tight_place) {
  const std::size_t last = size() - 1;
  const std::uint32_t dropped = basic_[basic_place];
  if (basic_place != last) std::copy_n(inverse_row(last), size(), inverse_row(basic_place));
  basic_[basic_place] = basic_[last];
  basic_place_[basic_[last]] = basic_place;
  basic_place_[dropped] = not_basic;
  if (tight_place != last) {
    for (std::size_t place = 0; place < last; ++place) inverse_row(place)[tight_place] = inverse_row(place)[last];
    multipliers_[tight_place] = multipliers_[last];
    tight_[tight_place] = tight_[last];
    tight_[last]->place = tight_place;
  }
  basic_.pop_back();
  tight_.pop_back();
  multipliers_.pop_back();
}

// The exact bound. A solution meets every cut, so it costs at least the multipliers times the cuts' right sides, plus,
// for each button that it presses, the button's cost less what the cuts charge it. That is true of any multipliers that
// are not negative, so it does not matter how they were found or rounded.

void Simplex::add_exactly(const Cut& cut, double multiplier, Exact& total) {
  if (!(multiplier > 0)) return;
  const auto whole = static_cast<std::int64_t>(std::min(multiplier, highest_multiplier) * (1 << exact_bits));
  total += Exact{whole} * (1 - std::int64_t{cut.negated});
  for (std::size_t index = 0; index < cut.buttons.size(); ++index)
    charges_[cut.buttons[index]] += index < cut.negated ? -whole : whole;
  charged_.insert(charged_.end(), cut.buttons.begin(), cut.buttons.end());
  work += 2 * static_cast<double>(cut.buttons.size());
}

// The worst case presses each button that is fixed on, and each movable one that is charged more than it costs.
Simplex::Exact Simplex::finish_exactly(Exact total, bool with_costs, bool keep_charges) {
  const auto net = [&](std::uint32_t button) {
    return (with_costs ? std::int64_t{cost_of(rules_, button)} << exact_bits : 0) - charges_[button];
  };
  for (const std::uint32_t button : whole_) total += state_[button] == fixed_on ? net(button) : 0;
  if (keep_charges) {
    for (std::uint32_t button = 0; button < charges_.size(); ++button)
      total += state_[button] == movable ? std::min<std::int64_t>(net(button), 0) : 0;
    return total;
  }
  // A button may be listed several times, but counts once, since its charge is 0 from then on.
  for (const std::uint32_t button : charged_) {
    total += state_[button] == movable ? std::min<std::int64_t>(net(button), 0) : 0;
    charges_[button] = 0;
  }
  charged_.clear();
  return total;
}

std::uint64_t Simplex::proven_bound() {
  Exact total = 0;
  for (std::size_t tight = 0; tight < size(); ++tight) add_exactly(*tight_[tight], multipliers_[tight], total);
  total = (finish_exactly(total, true) + (1 << exact_bits) - 1) >> exact_bits;
  return static_cast<std::uint64_t>(std::clamp<Exact>(total, 0, Bounds::unknown - 1));
}

bool Simplex::rule_out_dear_buttons(std::uint64_t cost) {
  Exact total = 0;
  for (std::size_t tight = 0; tight < size(); ++tight) add_exactly(*tight_[tight], multipliers_[tight], total);
  const Exact slack = (Exact{cost - 1} << exact_bits) - finish_exactly(total, true, true);
  bool any = false;
  for (std::uint32_t button = 0; button < charges_.size(); ++button) {
    const std::int64_t net = (std::int64_t{cost_of(rules_, button)} << exact_bits) - std::exchange(charges_[button], 0);
    if (net <= slack || net <= 0 || state_[button] != movable || shares_[button] != 0 ||
        basic_place_[button] != not_basic)
      continue;
    note_changed(button);
    state_[button] = ruled_out;
    any = true;
  }
  charged_.clear();
  work += 3 * static_cast<double>(charges_.size());
  return any;
}

}  // namespace lightsout::sparse
