// Solutions with exactly two listed keys. No list knows their other two keys, so each pair is weighed; but those two
// score at most their cuts, so only the very best pairs can reach the best score.
#include "search/join/join_state.hpp"

namespace lightsout {
namespace {

constexpr std::size_t tile = 256;  // followers whose encodings stay in the cache while the leaders go by

struct Tile {
  const Joint* joint;
  std::size_t first;
  std::size_t end;
};

void join_tile(const JoinState& state, const Tile& work, bool sampling, Watch& watch) {
  const Joint& joint = *work.joint;
  const KeyList& leaders = state.classes[joint.leader].list;
  const KeyList& followers = state.classes[joint.follower].list;
  const JoinClass& third = state.classes[joint.others[0]];
  const std::int64_t last_cut = state.classes[joint.others[1]].list.cut();
  const std::size_t words = third.scorer->words();
  const auto needed = [&](std::int64_t leader_score, std::size_t follower) {
    return state.wanted_score() - leader_score - followers.keys()[follower].score;
  };
  const auto in_reach = [&](std::int64_t rest) { return sampling || rest <= third.list.cut() + last_cut; };

  std::vector<Word> encoded((work.end - work.first + 1) * words);
  std::vector<std::uint64_t> checks;
  for (std::size_t i = work.first; i < work.end; ++i) {
    const std::uint64_t key = followers.keys()[i].index;
    third.scorer->encode(third.key_of(joint.from_follower(key)), false, encoded.data() + checks.size() * words);
    checks.push_back(joint.follower_check(key));
  }
  Word* const leading = encoded.data() + checks.size() * words;
  std::vector<Word> scratch;
  Pace pace(watch);
  for (std::size_t tier = 0; followers.start(tier) < work.end; ++tier) {
    const std::size_t first = std::max(work.first, followers.start(tier));
    for (std::size_t index = leaders.start(tier); index < leaders.start(tier + 1); ++index) {
      const auto [key, score] = leaders.keys()[index];
      if (!in_reach(needed(score, first))) return;
      if (!sampling && !state.represents_orbit(joint.leader, key)) continue;
      const std::uint64_t check = joint.leader_check(key);
      for (const Wide extra : joint.extras) {
        const Wide choice = joint.from_leader(key) ^ extra;
        third.scorer->encode(third.key_of(choice), true, leading);
        for (std::size_t i = first; i < work.end; ++i) {
          const std::int64_t rest = needed(score, i);
          if (!in_reach(rest)) break;
          if (checks[i - work.first] != check) continue;
          // A sample has no cuts to go by, and bets on the third class giving half of what is needed.
          const std::int64_t least = sampling ? rest / 2 : rest - last_cut;
          if (third.scorer->score(leading, encoded.data() + (i - work.first) * words) < least) continue;
          state.offer(choice ^ joint.from_follower(followers.keys()[i].index), scratch);
        }
        pace.spend(tile * (words + 8));
      }
    }
  }
}

}  // namespace

void join_pairs(JoinState& state, std::size_t sample, Watch& watch) {
  std::vector<Tile> tiles;
  std::array<std::size_t, 4> tiled{};  // how many keys of each list are in some tile
  Fingerprint identity = Fingerprint("join pairs").add(sample);
  Plan plan{.nanoseconds_after = sample == 0 ? 0 : Plan::nothing_known};
  for (const Joint& joint : state.joints) {
    const KeyList& followers = state.classes[joint.follower].list;
    const KeyList& leaders = state.classes[joint.leader].list;
    const std::size_t most = sample == 0 ? followers.keys().size() : std::min(sample, followers.keys().size());
    const std::int64_t cuts = state.classes[joint.others[0]].list.cut() + state.classes[joint.others[1]].list.cut();
    std::size_t first = 0;
    for (; first < most && (sample != 0 || state.leads(joint.leader)); first += tile) {
      const std::int64_t needed = state.wanted_score() - followers.keys()[first].score - cuts;
      if (sample == 0 && leaders.ceiling(0) < needed) break;
      tiles.push_back({&joint, first, std::min(most, first + tile)});
      const auto end = std::partition_point(leaders.keys().begin(), leaders.keys().end(),
                                            [&](const ScanHit& key) { return sample != 0 || key.score >= needed; });
      plan.nanoseconds +=
          10.0 * tile * static_cast<double>(std::min<std::size_t>(end - leaders.keys().begin(), first + tile));
    }
    tiled[joint.follower] = std::max(tiled[joint.follower], std::min(first, most));
    identity.add(first);
  }
  if (tiles.empty()) return;
  // So that a tile holds the same keys everywhere.
  parallel_for(watch, workers_for(watch, 4, 60.0 * tile * static_cast<double>(tiles.size()) / 3), 4,
               [&](std::uint64_t part, unsigned /*worker*/) { state.classes[part].list.sort_ties(tiled[part]); });
  std::stable_sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) { return a.first < b.first; });
  plan.units = tiles.size();
  plan.run = [&](std::uint64_t unit, unsigned /*worker*/) {
    join_tile(state, tiles[unit], sample != 0, watch);
    return Findings();
  };
  state.run(std::move(plan), identity, watch);
}

}  // namespace lightsout
