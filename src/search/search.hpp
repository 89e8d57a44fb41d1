// Moves solution spaces to their lightest members. docs/algorithms.md gives the methods and how one is chosen.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "algebra/natural.hpp"
#include "search/coset.hpp"

namespace lightsout {

/// What Bounds::method may be.
namespace method_names {
inline constexpr std::string_view counting = "counting";  ///< a bound that the search was given, or cost 0
inline constexpr std::string_view enumeration = "enumeration";
inline constexpr std::string_view join = "join";
inline constexpr std::string_view information_sets = "information sets";
inline constexpr std::string_view meet_in_middle = "meet in the middle";
inline constexpr std::string_view elimination = "elimination";
inline constexpr std::string_view collisions = "collisions";
inline constexpr std::string_view tally = "tally";
inline constexpr std::string_view matching = "matching";
inline constexpr std::string_view packing = "packing";
inline constexpr std::string_view tree = "tree search";
inline constexpr std::string_view sweep = "sweep";
inline constexpr std::string_view cuts = "parity cuts";
}  // namespace method_names

/// The least cost lies from `lower` to `count`, which is the cost of the solution in hand.
struct Bounds {
  static constexpr std::uint64_t unknown = std::uint64_t{1} << 62;

  std::uint64_t lower = 0;
  std::uint64_t count = unknown;
  /// The name of the method that closed the proof, where one did.
  std::string_view method{};
  /// Whether the memory limit kept a method from running. It matters only where there is no proof.
  bool out_of_room = false;

  bool proven() const { return lower >= count; }
};

/// What a search is to find besides one lightest solution.
struct Wanted {
  List list = List::none;
  /// The most solutions to list; at least 1.
  std::uint64_t limit = 1;
  /// The bytes that the list and the count of the ties may take.
  std::uint64_t memory = UINT64_MAX;
};

/// The first solutions by cost and then lexicographically.
struct Listed {
  struct Solution {
    std::uint64_t cost;
    Grid presses;
  };
  std::vector<Solution> solutions{};
  /// How many solutions have the least cost. Absent if counting them did not fit the memory.
  std::optional<Natural> ties{};
};

struct Task {
  /// A brief search does a fixed amount of work, about a tenth of a second for a part, and may end without a proof.
  bool brief = false;
  /// A lower bound that is known already.
  std::uint64_t floor = 0;
  /// The search may end once its lower bound is above this.
  std::uint64_t cutoff = Bounds::unknown;
  /// Takes each improvement, from any thread but one at a time.
  std::function<void(Bounds)> report = [](Bounds /*bounds*/) {};
  /// Called before long work, with the time that this search is then about to have taken, so that the caller can give a
  /// share of it to methods of its own. It may throw to end the search.
  std::function<void(double nanoseconds)> before_long_work = [](double /*nanoseconds*/) {};

  /// For tests: the method of this name alone, and the length that the join's lists start with.
  std::optional<std::string_view> method{};
  std::size_t list_length = 0;

  Wanted wanted{};
};

/// How many patterns can be held, leaving room for the copies and the arrays by button that the methods make.
std::size_t patterns_that_fit(const SolutionSpace& space, const Watch& watch);

/// About the least time that a search of these parts takes, in nanoseconds: that of holding them and looking them over.
double least_search_time(std::span<SolutionSpace* const> parts);

/// These do not throw Stopped: they return what is known by then, with the space at the best solution found.
Bounds search(SolutionSpace& space, const Task& task, Watch& watch);

/// Searches independent parts, updating the `bounds` of each, and returns their sums. All parts get a brief search
/// before any gets a long one, so that a stop leaves none without a good solution.
Bounds search_parts(std::span<Bounds> bounds, const Task& task, Watch& watch,
                    const std::function<Bounds(std::size_t part, const Task&)>& search_part);

}  // namespace lightsout
