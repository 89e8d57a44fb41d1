#include "search/join/trio.hpp"

namespace lightsout {

Trio::Trio(const JoinState& join, std::size_t number)
    : state(join),
      joint(state.joints[number / 2]),
      side(number % 2),
      leaders(state.classes[joint.leader].list),
      followers(state.classes[joint.follower].list),
      third(state.classes[joint.others[side]]),
      last(state.classes[joint.others[1 - side]]) {}

bool Trio::idle() const {
  return leaders.keys().empty() || followers.keys().empty() || third.list.keys().empty() || !state.leads(joint.leader);
}

double Trio::leads_in(std::size_t tier) const {
  return static_cast<double>(leaders.between(tier, tier + 1) * joint.extras.size()) / state.orbit_size(joint.leader);
}

std::vector<Trio::Lead> Trio::leads(std::size_t tier, Pace& pace) const {
  std::vector<Lead> found;
  for (auto index = static_cast<std::uint32_t>(leaders.start(tier)); index < leaders.start(tier + 1); ++index) {
    const std::uint64_t key = leaders.keys()[index].index;
    pace.spend(30 * joint.extras.size());
    if (!state.represents_orbit(joint.leader, key)) continue;
    for (std::uint32_t extra = 0; extra < joint.extras.size(); ++extra)
      found.push_back({third.key_of(joint.from_leader(key) ^ joint.extras[extra]), index, extra});
  }
  return found;
}

void Trio::examine(std::vector<Candidate>& candidates) const {
  // Most candidates are false, and each costs a miss in the cache; this way they wait for their memory together.
  for (const Candidate& candidate : candidates) third.list.prefetch(candidate.lead->part ^ candidate.follower_part);
  std::vector<Word> scratch;
  for (const auto& [lead, follower_part, follower, last_ceiling] : candidates) {
    const std::int64_t third_score = third.list.look_up(lead->part ^ follower_part);
    if (third_score == KeyList::no_score) continue;
    const ScanHit& first = leaders.keys()[lead->index];
    const ScanHit& second = followers.keys()[follower];
    const std::int64_t needed = state.wanted_score() - first.score - second.score - third_score;
    if (last_ceiling < needed) continue;
    const Wide choice = joint.from_leader(first.index) ^ joint.extras[lead->extra] ^ joint.from_follower(second.index);
    if (last.scorer->score(last.key_of(choice), scratch) >= needed) state.offer(choice, scratch);
  }
  candidates.clear();
}

// Each thread that takes a share sorts the keys again, so there are only as many as make that a small part of the work.
Effort::Effort(double sorting, double pairing, std::size_t most_shares)
    : nanoseconds(sorting + pairing),
      shares(static_cast<std::size_t>(std::clamp(pairing / sorting / 4, 1.0, static_cast<double>(most_shares)))) {}

}  // namespace lightsout
