#include "sparse/certificates.hpp"

#include "runtime/expect.hpp"

namespace lightsout::sparse {

// The two ways down part at the lower end of the smallest region that holds both.
std::int64_t RegionChecker::distance(const Regions& certificate, const Spot& a, const Spot& b) const {
  std::uint32_t first = a.toward;
  std::uint32_t second = b.toward;
  while (first != second && std::max(first, second) != Regions::none) {
    std::uint32_t& inner = first < second ? first : second;
    inner = certificate.regions[inner].parent;
  }
  const std::int64_t shared = first == second && first != Regions::none ? stretches_[first].bottom : 0;
  return a.depth + b.depth - 2 * std::min({shared, a.depth, b.depth});
}

std::uint64_t RegionChecker::proven_cost(const Regions& certificate, std::span<const Link> lit) {
  const auto& [regions, places] = certificate;
  bool valid = regions.size() >= lit.size();
  stretches_.assign(regions.size(), {});
  std::int64_t total = 0;
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const auto [radius, parent] = regions[index];
    stretches_[index].odd ^= index < lit.size();
    valid &= radius == 0 || (radius > 0 && stretches_[index].odd);
    total += radius;
    if (parent == Regions::none) continue;
    expect(parent > index && parent >= lit.size() && parent < regions.size(), "regions that nest");
    stretches_[parent].odd ^= stretches_[index].odd;
  }
  for (std::size_t index = regions.size(); index-- > 0;) {
    const auto [radius, parent] = regions[index];
    stretches_[index].bottom = radius + (parent == Regions::none ? 0 : stretches_[parent].bottom);
  }

  for (const auto& [light, toward, depth] : places) {
    valid &= depth >= 0 && depth <= stretches_.at(toward).bottom;
    spots_[light] = {depth, toward};
  }
  for (std::uint32_t index = 0; index < lit.size() && valid; ++index) {
    const Spot& spot = spots_[lit[index].index];
    valid &= spot.toward == index && spot.depth == stretches_[index].bottom;
  }
  const Wiring& wiring = setting_.wiring;
  for (const Regions::Place& place : places) {
    if (place.depth == 0) continue;  // a button between two lights at the root spans nothing
    for (const Link button : wiring.lights.of(place.light)) {
      const std::span<const Link> ends = wiring.buttons.of(button.index);
      const Spot other = ends.size() == 1 ? Spot() : spots_[ends[0].index ^ ends[1].index ^ place.light];
      const std::int64_t length = 2 * std::int64_t{cost_of(setting_.rules, button.index)};
      if (place.depth + other.depth > length) valid &= distance(certificate, spots_[place.light], other) <= length;
    }
  }
  for (const Regions::Place& place : places) spots_[place.light] = {};
  expect(valid, "regions that are odd and do not overlap");
  return static_cast<std::uint64_t>(total + 1) / 2;
}

std::uint64_t proven_presses(const std::vector<std::vector<std::uint32_t>>& sets, const Grid& signatures,
                             std::span<const Link> pressed) {
  std::vector<bool> is_pressed(signatures.rows());
  for (const Link press : pressed) is_pressed[press.index] = true;
  std::vector<bool> used(signatures.rows());
  Grid sum(1, signatures.columns());
  for (const std::vector<std::uint32_t>& set : sets) {
    bool odd = false;
    for (const std::uint32_t button : set) {
      expect(!used[button], "checks that share no button");
      used[button] = true;
      odd ^= is_pressed[button];
      add_row(sum.words(0), signatures.words(button), 1, 2);
    }
    expect(odd && is_zero(sum.words(0)), "a check that is odd in every solution");
  }
  return sets.size();
}

}  // namespace lightsout::sparse
