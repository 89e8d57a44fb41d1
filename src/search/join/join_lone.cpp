// Solutions with exactly one listed key. On a board with symmetric lights, a few keys can score so far above the rest
// that no lists in memory rule them out. The best of such a solution's other three keys scores at least a third of what
// its lone key lacks. So each class is scanned once more, down to that score, and each key is tried as it is found.
#include "search/join/join_state.hpp"
#include "search/join/scan_order.hpp"
#include "search/scan/scanner.hpp"

namespace lightsout {
namespace {

// With more, the lists are simply too short, and the time is better spent on a good solution.
constexpr std::size_t most_lone_keys = 1024;

// The keys of a class that reach the wanted score with the other three classes at their cuts, best first.
std::span<const ScanHit> lone_keys(const JoinState& state, std::size_t index) {
  const std::int64_t needed = state.wanted_alone(index);
  const std::vector<ScanHit>& keys = state.classes[index].list.keys();
  const auto enough = [&](const ScanHit& key) { return key.score >= needed; };
  return std::span(keys).first(std::partition_point(keys.begin(), keys.end(), enough) - keys.begin());
}

// The lone keys of a joint's leading class, ready to meet the keys of its following class.
class LoneLeaders {
 public:
  LoneLeaders(const JoinState& state, const Joint& joint)
      : state_(state), joint_(joint), third_(state.classes[joint.others[0]]), keys_(lone_keys(state, joint.leader)) {
    const std::size_t words = third_.scorer->words();
    encoded_.resize(keys_.size() * words);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      third_.scorer->encode(third_.key_of(joint.from_leader(keys_[i].index)), true, encoded_.data() + i * words);
    }
  }

  std::int64_t top() const { return keys_.empty() ? KeyList::no_score : keys_[0].score; }

  void meet(std::span<const ScanHit> followers, Pace& pace) const {
    const std::size_t words = third_.scorer->words();
    const std::int64_t wanted = state_.wanted_score();
    const std::int64_t last_cut = state_.classes[joint_.others[1]].list.cut();
    std::vector<Word> following(words);
    std::vector<Word> scratch;
    for (const auto& [key, score] : followers) {
      if (top() + 3 * score < wanted) continue;
      const std::uint64_t check = joint_.follower_check(key);
      for (const Wide extra : joint_.extras) {
        const Wide choice = joint_.from_follower(key) ^ extra;
        third_.scorer->encode(third_.key_of(choice), false, following.data());
        for (std::size_t i = 0; i < keys_.size() && keys_[i].score + 3 * score >= wanted; ++i) {
          pace.spend(words + 8);
          const std::int64_t third = third_.scorer->score(encoded_.data() + i * words, following.data());
          if (keys_[i].score + score + third + last_cut >= wanted && joint_.leader_check(keys_[i].index) == check) {
            state_.offer(choice ^ joint_.from_leader(keys_[i].index), scratch);
          }
        }
      }
    }
  }

 private:
  const JoinState& state_;
  const Joint& joint_;
  const JoinClass& third_;
  std::span<const ScanHit> keys_;
  std::vector<Word> encoded_;
};

// Some image of each solution has its following key among those scanned, and every image has a lone key.
void scan_against_lone_keys(const JoinState& state, std::size_t index, Watch& watch) {
  std::vector<LoneLeaders> others;
  std::int64_t top = KeyList::no_score;
  for (const Joint& joint : state.joints) {
    if (joint.follower == index) top = std::max(top, others.emplace_back(state, joint).top());
  }
  if (top == KeyList::no_score) return;

  const ScanOrder order(state, index, true);
  const std::size_t low_bits = order.bits_in_unit();
  const Scanner scanner(order.terms(), low_bits, watch.memory() / 2);
  Plan plan{.units = order.units(low_bits),
            .nanoseconds = Scanner::nanoseconds(low_bits) * static_cast<double>(order.units(low_bits)),
            .nanoseconds_after = 0,
            .most_workers = scanner.most_workers()};
  std::vector<Scanner::Workspace> workspaces(workers_of(plan, watch));
  plan.run = [&](std::uint64_t unit, unsigned worker) {
    Pace pace(watch);
    std::vector<ScanHit> followers;
    const auto meet_all = [&] {
      for (const LoneLeaders& leaders : others) leaders.meet(followers, pace);
      followers.clear();
    };
    const auto take = [&](std::span<const ScanHit> hits) {
      for (const ScanHit& hit : hits) followers.push_back({order.key(hit.index), hit.score});
      if (followers.size() >= 1024) meet_all();
    };
    const std::int64_t floor = (state.wanted_score() - top) / 3;
    scanner.scan(order.unit(unit, low_bits), {[floor] { return floor; }, false, take}, workspaces[worker]);
    meet_all();
    return Findings();
  };
  state.run(std::move(plan), with_terms(Fingerprint("join lone keys").add(index).add(order.prefixes()), order.terms()),
            watch);
}

}  // namespace

bool only_few_lone_keys_remain(const JoinState& state) {
  for (std::size_t index = 0; index < 4; ++index) {
    const bool unlisted_will_do = state.classes[index].list.cut() >= state.wanted_alone(index);
    if (unlisted_will_do || lone_keys(state, index).size() > most_lone_keys) return false;
  }
  return true;
}

void join_lone_keys(const JoinState& state, Watch& watch) {
  for (std::size_t index = 0; index < 4; ++index) {
    if (state.leads(index)) scan_against_lone_keys(state, index, watch);
  }
}

}  // namespace lightsout
