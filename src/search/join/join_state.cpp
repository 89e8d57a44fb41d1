#include "search/join/join_state.hpp"

#include "search/scan/scanner.hpp"

namespace lightsout {
namespace {

Wide signature_of(const Coset& coset, std::size_t column) {
  Wide signature = 0;
  for (std::size_t row = 0; row < coset.patterns.rows(); ++row)
    signature = signature << 1 | coset.patterns.at(row, column);
  return signature;
}

}  // namespace

JoinState::JoinState(const Coset& coset, Collector& best, Watch& watch)
    : coset_(coset), best_(best), scale_(coset.objective, coset.buttons.size()) {
  // The class rides along as the two highest bits of the signature.
  Grid class_bits(2, coset.buttons.size());
  Pace pace(watch);
  for (std::size_t column = 0; column < coset.buttons.size(); ++column) {
    class_of_.push_back(coset.layout->class_of(coset.buttons[column]));
    class_bits.set(0, column, class_of_.back() / 2);
    class_bits.set(1, column, class_of_.back() % 2);
    pace.spend(20);
  }
  std::vector<ConstRow> rows = rows_of(class_bits);
  for (const ConstRow row : rows_of(coset.patterns, &coset.solution)) rows.push_back(row);
  for (Term term : tally(rows, coset.buttons.size(), watch, coset.objective)) {
    JoinClass& part = classes[static_cast<std::size_t>(term.signature >> bits())];
    term.signature &= (Wide{1} << bits()) - 1;
    part.terms.push_back({part.basis.include(term.signature), term.weight});
    pace.spend(4 * bits());
  }
}

std::size_t JoinState::joint_rank(std::size_t a, std::size_t b) const {
  Basis both = classes[a].basis;
  for (const Wide signature : classes[b].basis.vectors()) both.add(signature);
  return both.size();
}

std::vector<Basis> JoinState::mirror_differences(std::size_t part) const {
  constexpr int sample = 512;  // a quarter are of this class, which is twice the most that a span can need
  const std::vector<std::uint32_t>& buttons = coset_.buttons;
  std::vector<Basis> spans;
  for (const auto& image_of : coset_.layout->symmetries) {
    Basis& span = spans.emplace_back();
    for (int i = 0; i < sample; ++i) {
      const std::size_t column = mix(i) % buttons.size();
      if (class_of_[column] != part) continue;
      const std::size_t image =
          std::lower_bound(buttons.begin(), buttons.end(), image_of(buttons[column])) - buttons.begin();
      if (image == buttons.size() || buttons[image] != image_of(buttons[column]) || class_of_[image] != part) continue;
      span.add(classes[part].basis.coordinates(signature_of(coset_, column) ^ signature_of(coset_, image)));
    }
  }
  return spans;
}

void JoinState::prepare(Watch& watch) {
  if (!joints.empty()) return;
  for (JoinClass& part : classes) {
    part.key_of = {bits(), [&](Wide choice) { return part.basis.products(choice); }};
    part.scorer.emplace(part.terms, part.rank());
    watch.check();
  }
  for (const Permutation& permutation : lightsout::symmetries(coset_, watch)) add_symmetry(permutation);
  for (std::size_t leader = 0; leader < 4; ++leader) {
    for (std::size_t follower = 0; follower < 4; ++follower) {
      if (leader != follower) joints.push_back(make_joint(leader, follower));
    }
  }
}

Joint JoinState::make_joint(std::size_t leader, std::size_t follower) const {
  // A basis of everything: the leader's signatures, the follower's that are new, and whatever is left.
  const JoinClass& second = classes[follower];
  const std::size_t leader_rank = classes[leader].rank();
  Basis all = classes[leader].basis;
  std::vector<std::size_t> fresh;
  std::vector<std::size_t> shared;
  for (std::size_t i = 0; i < second.rank(); ++i) (all.add(second.basis.vectors()[i]) ? fresh : shared).push_back(i);
  const std::size_t both = all.size();
  for (std::size_t bit = 0; all.size() < bits(); ++bit) all.add(Wide{1} << bit);
  const auto gather = [](Wide key, const std::vector<std::size_t>& places) {
    Wide packed = 0;
    for (std::size_t i = 0; i < places.size(); ++i) packed |= (key >> places[i] & 1) << i;
    return packed;
  };

  Joint joint{leader, follower, {}, {}, {}, {}, shared.size(), {}, {}};
  for (std::size_t part = 0, found = 0; part < 4; ++part) {
    if (part != leader && part != follower) joint.others[found++] = part;
  }
  joint.from_leader = {leader_rank, [&](Wide key) { return all.lift(key); }};
  joint.from_follower = {second.rank(), [&](Wide key) { return all.lift(gather(key, fresh) << leader_rank); }};
  for (Wide extra = 0; extra >> (bits() - both) == 0; ++extra) joint.extras.push_back(all.lift(extra << both));
  joint.leader_check = {leader_rank, [&](Wide key) { return gather(second.key_of(joint.from_leader(key)), shared); }};
  joint.follower_check = {second.rank(),
                          [&](Wide key) { return gather(key ^ second.key_of(joint.from_follower(key)), shared); }};
  return joint;
}

void JoinState::add_symmetry(const Permutation& permutation) {
  // The image of a solution has in column c what the solution has in column permutation[c].
  JoinSymmetry symmetry{.class_to = {4, 4, 4, 4}, .linear = {}, .shift = 0, .key_linear = {}, .key_shift = {}};
  for (std::size_t column = 0; column < permutation.size(); ++column) {
    std::size_t& target = symmetry.class_to[class_of_[permutation[column]]];
    if (target != 4 && target != class_of_[column]) return;
    target = class_of_[column];
  }
  for (std::size_t part = 0; part < 4; ++part) {
    if (symmetry.class_to[part] == 4) symmetry.class_to[part] = part;  // it has no buttons
    if (std::count(symmetry.class_to.begin(), symmetry.class_to.end(), symmetry.class_to[part]) != 1) return;
  }

  // A member's choice is what it has in the pivot columns.
  std::vector<Wide> sources;
  for (const Pivot& pivot : coset_.pivots) {
    sources.push_back(signature_of(coset_, permutation[pivot.column]));
    symmetry.shift = symmetry.shift << 1 | coset_.solution.at(0, permutation[pivot.column]);
  }
  symmetry.linear = {bits(), [&](Wide choice) {
                       Wide image = 0;
                       for (const Wide source : sources) image = image << 1 | Wide{parity(source & choice)};
                       return image;
                     }};
  for (std::size_t part = 0; part < 4; ++part) {
    const auto& key_of = classes[symmetry.class_to[part]].key_of;
    symmetry.key_linear[part] = {classes[part].rank(),
                                 [&](Wide key) { return key_of(symmetry.linear(classes[part].basis.lift(key))); }};
    symmetry.key_shift[part] = key_of(symmetry.shift);
  }
  symmetries.push_back(std::move(symmetry));
}

void JoinState::offer(Wide choice, std::vector<Word>& scratch) const {
  std::int64_t score = 0;
  for (const JoinClass& part : classes) score += part.scorer->score(part.key_of(choice), scratch);
  if (score < wanted_score()) return;
  std::vector<Wide> images{choice};
  for (const JoinSymmetry& symmetry : symmetries) images.push_back(symmetry.linear(choice) ^ symmetry.shift);
  if (!best_.listing()) images = {*std::min_element(images.begin(), images.end())};
  for (const Wide image : images) best_.offer(member(coset_, image).words(0));
}

std::int64_t JoinState::wanted_alone(std::size_t part) const {
  std::int64_t score = wanted_score();
  for (std::size_t other = 0; other < 4; ++other) score -= other == part ? 0 : classes[other].list.cut();
  return score;
}

bool JoinState::leads(std::size_t part) const {
  return std::none_of(symmetries.begin(), symmetries.end(),
                      [&](const JoinSymmetry& symmetry) { return symmetry.class_to[part] < part; });
}

double JoinState::orbit_size(std::size_t part) const {
  const auto keeps = [&](const JoinSymmetry& symmetry) { return symmetry.class_to[part] == part; };
  return 1 + static_cast<double>(std::count_if(symmetries.begin(), symmetries.end(), keeps));
}

void JoinState::run(Plan plan, Fingerprint identity, Watch& watch) const {
  for (const JoinClass& part : classes) {
    identity.add(part.list.keys().size()).add(part.list.cut());
    identity.add_tuned(with_terms(Fingerprint("class"), part.terms).value());
  }
  plan.identity = [&] { return Fingerprint(identity).add(coset_); };
  share_best(plan, best_);
  run_plan(plan, watch);
}

unsigned JoinState::most_workers(const Watch& watch) const {
  std::uint64_t longest = 1;
  std::uint64_t extras = 1;
  for (const JoinClass& part : classes) longest = std::max<std::uint64_t>(longest, part.list.keys().size());
  for (const Joint& joint : joints) extras = std::max<std::uint64_t>(extras, joint.extras.size());
  constexpr std::uint64_t bytes_per_sorted_key = 24;
  const std::uint64_t each = bytes_per_sorted_key * longest * (1 + extras);
  return static_cast<unsigned>(std::clamp<std::uint64_t>(watch.memory() / 2 / each, 1, Plan().most_workers));
}

bool JoinState::represents_orbit(std::size_t part, std::uint64_t key) const {
  return std::none_of(symmetries.begin(), symmetries.end(), [&](const JoinSymmetry& symmetry) {
    return symmetry.class_to[part] < part || (symmetry.class_to[part] == part && symmetry.image(part, key) < key);
  });
}

PairWeigher::PairWeigher(const JoinState& state, const Joint& joint, Side side, std::span<const ScanHit> keys)
    : state_(state),
      joint_(joint),
      third_(state.classes[joint.others[0]]),
      side_(side),
      keys_(keys),
      encoded_(keys.size() * third_.scorer->words() + 1),
      passing_(third_.scorer->words()) {
  for (const ScanHit& key : keys) {
    third_.scorer->encode(third_.key_of(part_of(key.index)), false, &encoded_[checks_.size() * passing_.size()]);
    checks_.push_back(side == Side::leaders ? joint.leader_check(key.index) : joint.follower_check(key.index));
  }
}

}  // namespace lightsout
