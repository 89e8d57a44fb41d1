// What the two searches for solutions with three listed keys share (filter_pass.hpp and sieve.hpp).
//
// A leading and a following key imply a key in a third class. It is the XOR of a part from the leader and a part from
// the follower, so a search needs only to find the parts whose XOR is listed.
#pragma once

#include "search/join/join_state.hpp"

namespace lightsout {

/// The four classes, each in a role.
class Trio {
 public:
  /// Each joint, with either of its other classes as the third.
  static constexpr std::size_t count = 24;
  Trio(const JoinState& join, std::size_t number);

  /// A leading key, with one of the joint's extras.
  struct Lead {
    std::uint64_t part;
    std::uint32_t index;  // in the list
    std::uint32_t extra;
  };

  /// Whether no solution needs this trio.
  bool idle() const;
  /// About how many leads a tier has.
  double leads_in(std::size_t tier) const;
  /// Those of a tier that must be tried.
  std::vector<Lead> leads(std::size_t tier, Pace& pace) const;
  std::uint64_t follower_part(std::uint64_t key) const { return third.key_of(joint.from_follower(key)); }

  /// A lead and a follower that may imply a listed key.
  struct Candidate {
    const Lead* lead;
    std::uint64_t follower_part;
    std::uint32_t follower;     // its index in the list
    std::int64_t last_ceiling;  // the solution is of interest only if its last key scores at most this
  };
  /// Offers the solutions that are wanted, and empties `candidates`. It is fastest with about `batch` of them.
  static constexpr std::size_t batch = 128;
  void examine(std::vector<Candidate>& candidates) const;

  const JoinState& state;
  const Joint& joint;
  /// Of the two trios of a joint, the first is 0 and the second 1.
  const std::size_t side;
  const KeyList& leaders;
  const KeyList& followers;
  const JoinClass& third;
  const JoinClass& last;
};

/// What a search of one trio costs. It sorts its keys and then pairs them, and the pairing can be cut into shares.
struct Effort {
  Effort() = default;
  /// In nanoseconds.
  Effort(double sorting, double pairing, std::size_t most_shares);

  double nanoseconds = 0;
  std::size_t shares = 0;
};

}  // namespace lightsout
