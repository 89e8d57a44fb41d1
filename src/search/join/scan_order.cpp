#include "search/join/scan_order.hpp"

#include <bitset>

#include "runtime/memory.hpp"
#include "search/scan/scanner.hpp"

namespace lightsout {
namespace {

// A basis of all keys, lowest bit first, that ends with `high` and has the span of `middle` just below that.
Basis basis_under(Basis high, const Basis& middle, std::size_t rank) {
  const auto fixed = static_cast<std::ptrdiff_t>(high.size());
  for (const Wide vector : middle.vectors()) high.add(vector);
  // Random vectors spread the terms evenly over the scanner's table.
  for (std::uint64_t i = 1; high.size() < rank; ++i) high.add(mix(i) & ((std::uint64_t{1} << rank) - 1));
  std::vector<Wide> vectors = high.vectors();
  std::reverse(vectors.begin(), vectors.begin() + fixed);
  Basis basis;
  while (!vectors.empty()) {
    basis.add(vectors.back());
    vectors.pop_back();
  }
  return basis;
}

std::size_t bundles_under(const Basis& basis, std::span<const Term> terms) {
  const LinearMap<std::uint64_t> coordinates(basis.size(),
                                             [&](Wide signature) { return basis.coordinates(signature); });
  std::bitset<1U << Scanner::bundled_bits> seen;
  for (const Term& term : terms) seen.set(coordinates(term.signature) % seen.size());
  return seen.count();
}

// Of the plain order and one for each mirror, that with the fewest bundles.
Basis best_basis(const JoinState& state, std::size_t index, const Basis& prefix) {
  constexpr std::size_t worth_trying = 22;  // a shorter scan takes under a millisecond
  const JoinClass& part = state.classes[index];
  Basis best = basis_under(prefix, {}, part.rank());
  if (part.rank() < worth_trying) return best;
  for (const Basis& differences : state.mirror_differences(index)) {
    Basis basis = basis_under(prefix, differences, part.rank());
    if (bundles_under(basis, part.terms) < bundles_under(best, part.terms)) best = std::move(basis);
  }
  return best;
}

}  // namespace

ScanOrder::ScanOrder(const JoinState& state, std::size_t index, bool whole)
    : index_(index), rank_(state.classes[index].rank()) {
  const JoinClass& part = state.classes[index];
  for (const JoinSymmetry& symmetry : state.symmetries) {
    if (whole && symmetry.class_to[index] == index) symmetries_.push_back(&symmetry);
  }
  const Basis prefix = prefix_basis(part);
  const Basis basis = best_basis(state, index, prefix);
  prefix_bits_ = prefix.size();
  prefix_of_ = {part.rank(), [&](Wide key) { return prefix.products(key); }};
  key_of_ = {part.rank(), [&](Wide choice) { return basis.lift(choice); }};
  for (const Term& term : part.terms) terms_.push_back({basis.coordinates(term.signature), term.weight});
  for (std::uint64_t each = 0; each >> prefix_bits_ == 0; ++each) {
    const std::uint64_t key = key_of_(each << (part.rank() - prefix_bits_));
    const auto smaller = [&](const JoinSymmetry* symmetry) { return prefix_of_(symmetry->image(index, key)) < each; };
    if (std::none_of(symmetries_.begin(), symmetries_.end(), smaller)) prefixes_.push_back(each);
  }
}

std::size_t ScanOrder::bits_in_unit() const {
  return std::min(Scanner::bits_in_unit(rank_, terms_.size()), rank_ - prefix_bits_);
}

std::uint64_t ScanOrder::units(std::size_t low_bits) const {
  return std::uint64_t{prefixes_.size()} << (rank_ - prefix_bits_ - low_bits);
}

std::uint64_t ScanOrder::unit(std::uint64_t place, std::size_t low_bits) const {
  const std::size_t unit_bits = rank_ - prefix_bits_ - low_bits;  // that number the units of one prefix
  return prefixes_[place >> unit_bits] << unit_bits | (place & ((std::uint64_t{1} << unit_bits) - 1));
}

// The longer the prefix, the fewer that a symmetry fixes, but the rest of the key must be worth a scan of its own.
Basis ScanOrder::prefix_basis(const JoinClass& part) const {
  const std::size_t most = std::clamp<std::size_t>(part.rank(), 28, 36) - 22;
  Basis prefix;
  for (std::size_t i = 0; i < std::min<std::size_t>(part.terms.size(), 16) && !symmetries_.empty(); ++i) {
    const Wide signature = part.terms[i].signature;
    Basis with_orbit = prefix;
    with_orbit.add(signature);
    for (const JoinSymmetry* symmetry : symmetries_) {
      Wide image = 0;
      for (std::size_t bit = 0; bit < part.rank(); ++bit)
        image |= Wide{parity(signature & symmetry->key_linear[index_](std::uint64_t{1} << bit))} << bit;
      with_orbit.add(image);
    }
    if (with_orbit.size() <= most) prefix = std::move(with_orbit);
  }
  return prefix;
}

// Images with the same prefix were scanned too, so the smallest of those stands for the orbit.
void ScanOrder::add_images(std::vector<ScanHit>& keys, Pace& pace) const {
  reserve_large(keys, keys.size() * (symmetries_.size() + 1));
  std::vector<std::uint64_t> images;
  for (std::size_t i = 0, found = symmetries_.empty() ? 0 : keys.size(); i < found; ++i) {
    const ScanHit hit = keys[i];
    images.clear();
    bool smallest = true;
    for (const JoinSymmetry* symmetry : symmetries_) {
      const std::uint64_t image = symmetry->image(index_, hit.index);
      if (prefix_of_(image) == prefix_of_(hit.index)) {
        smallest = smallest && image >= hit.index;
      } else if (std::find(images.begin(), images.end(), image) == images.end()) {
        images.push_back(image);
      }
    }
    for (std::size_t j = 0; smallest && j < images.size(); ++j) keys.push_back({images[j], hit.score});
    pace.spend(200);
  }
}

}  // namespace lightsout
