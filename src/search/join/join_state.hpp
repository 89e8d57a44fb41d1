// What the steps of a join share: the classes, how two keys make a choice, the symmetries and the best score.
#pragma once

#include <array>

#include "search/collector.hpp"
#include "search/coset.hpp"
#include "search/join/join_class.hpp"
#include "search/plan.hpp"

namespace lightsout {

/// An ordered pair of classes. Sort a solution's four keys by tier: the first leads, and the second follows. The other
/// two are then in the follower's tier or later, which bounds their scores.
///
/// The choices with a given leading and following key are from_leader + from_follower + any extra, provided that the
/// keys agree on what both classes depend on, which the checks show.
struct Joint {
  std::size_t leader;
  std::size_t follower;
  std::array<std::size_t, 2> others;
  LinearMap<Wide> from_leader;
  LinearMap<Wide> from_follower;
  std::vector<Wide> extras;
  std::size_t check_bits;
  LinearMap<std::uint64_t> leader_check;
  LinearMap<std::uint64_t> follower_check;
};

/// A symmetry of the coset that maps classes to classes. It keeps scores, and so tiers.
struct JoinSymmetry {
  std::array<std::size_t, 4> class_to;
  LinearMap<Wide> linear;
  Wide shift;
  /// For each class, the same map from its keys to those of class_to.
  std::array<LinearMap<std::uint64_t>, 4> key_linear;
  std::array<std::uint64_t, 4> key_shift;

  std::uint64_t image(std::size_t part, std::uint64_t key) const { return key_linear[part](key) ^ key_shift[part]; }
};

class JoinState {
 public:
  JoinState(const Coset& coset, Collector& best, Watch& watch);
  /// Builds the scorers, the joints and the symmetries, which choosing a method does not need.
  void prepare(Watch& watch);

  std::size_t bits() const { return coset_.patterns.rows(); }
  /// The rank of two classes together.
  std::size_t joint_rank(std::size_t a, std::size_t b) const;

  /// For each of the layout's symmetries, whether or not the lights share it: the span of the differences between the
  /// signatures of this class's buttons and those of their images. It is judged from a sample.
  std::vector<Basis> mirror_differences(std::size_t part) const;

  /// The least score of a solution that is still wanted. It only rises.
  std::int64_t wanted_score() const { return scale_.score(best_.bar()); }
  /// The score that a class's key needs for a wanted solution whose other three keys are not listed.
  std::int64_t wanted_alone(std::size_t part) const;
  /// Records that no solution at all scores more.
  void limit_score(std::int64_t score) { best_.claim(scale_.cost(score)); }
  /// Scores a choice in full, and offers it and its images if it is wanted.
  void offer(Wide choice, std::vector<Word>& scratch) const;

  /// Whether no symmetry maps this class to an earlier one, and then this key to a smaller one. Some image of every
  /// solution is led by such a key.
  bool leads(std::size_t part) const;
  bool represents_orbit(std::size_t part, std::uint64_t key) const;
  /// How many keys of the class one such key stands for, at most.
  double orbit_size(std::size_t part) const;

  /// Runs a plan that pairs the lists and offers solutions. `identity` gains the coset and the lists.
  void run(Plan plan, Fingerprint identity, Watch& watch) const;
  /// How many threads have room to sort the keys of a pair of lists, each for itself.
  unsigned most_workers(const Watch& watch) const;

  std::array<JoinClass, 4> classes;
  std::vector<Joint> joints;
  std::vector<JoinSymmetry> symmetries;

 private:
  Joint make_joint(std::size_t leader, std::size_t follower) const;
  void add_symmetry(const Permutation& permutation);

  const Coset& coset_;
  Collector& best_;
  ScoreScale scale_;
  std::vector<std::uint8_t> class_of_;
};

/// Weighs pairs of a joint's keys whose other two keys are in no list. One side is some keys that are encoded once and
/// stay in the cache, and the keys of the other side pass by. A pair's third key is then scored by a few population
/// counts, and only a pair that is still in reach after that is scored in full.
class PairWeigher {
 public:
  enum class Side { leaders, followers };
  PairWeigher(const JoinState& state, const Joint& joint, Side side, std::span<const ScanHit> keys);

  /// Tries a key of the other side against the held keys from `first` on. `least_third(key)` gives what the third key
  /// must score with that held key, or nothing to end there.
  template <class LeastThird>
  void meet(std::uint64_t key, std::size_t first, const LeastThird& least_third, Pace& pace) {
    const bool leads = side_ == Side::followers;
    const std::uint64_t check = leads ? joint_.leader_check(key) : joint_.follower_check(key);
    const std::size_t words = third_.scorer->words();
    for (const Wide extra : joint_.extras) {
      const Wide choice = (leads ? joint_.from_leader(key) : joint_.from_follower(key)) ^ extra;
      third_.scorer->encode(third_.key_of(choice), true, passing_.data());
      std::size_t held = first;
      for (; held < keys_.size(); ++held) {
        const std::optional<std::int64_t> least = least_third(keys_[held]);
        if (!least) break;
        if (checks_[held] != check || third_.scorer->score(passing_.data(), &encoded_[held * words]) < *least) continue;
        state_.offer(choice ^ part_of(keys_[held].index), scratch_);
      }
      pace.spend((held - first + 8) * (words + 8));
    }
  }

 private:
  Wide part_of(std::uint64_t key) const {
    return side_ == Side::leaders ? joint_.from_leader(key) : joint_.from_follower(key);
  }

  const JoinState& state_;
  const Joint& joint_;
  const JoinClass& third_;
  Side side_;
  std::span<const ScanHit> keys_;
  std::vector<Word> encoded_;
  std::vector<std::uint64_t> checks_;
  std::vector<Word> passing_;
  std::vector<Word> scratch_;
};

/// Scans 2^sample_bits keys of a class, or all, and keeps about `length`. `scans_to_follow` is for the time left.
KeyList list_keys(const JoinState& state, std::size_t index, std::size_t length, std::size_t sample_bits,
                  double scans_to_follow, Watch& watch);

/// For tests, whose lists are too short to need the sieve: from this tier on, it takes all but so many leaders.
struct Handover {
  std::size_t tier;
  std::size_t few_leaders;
};

/// The steps of join.hpp. With `sample` not 0, join_pairs() tries only that many keys of each list.
void join_triples(const JoinState& state, Watch& watch, std::optional<Handover> forced = std::nullopt);
void join_pairs(JoinState& state, std::size_t sample, Watch& watch);
void join_lone_keys(const JoinState& state, Watch& watch);
/// Whether every wanted solution has a listed key, and few keys could be the only one.
bool only_few_lone_keys_remain(const JoinState& state);

}  // namespace lightsout
