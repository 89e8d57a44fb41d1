// All the parts of a wiring, each planned and eliminated.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "algebra/echelon.hpp"
#include "reduce/wiring.hpp"

namespace lightsout {

// Chasing, for any wiring. While some light has one undecided button left, with a factor that can be inverted, that
// light forces that button. When none has, a button of the first unfinished light becomes an unknown. A light that
// ends up forcing nothing is a check. Only the checks and the unknowns are left for elimination, and in sweep order
// there are about as many as the board is wide, plus one a hole.
//
// On a classic row of three, the first light has the buttons a and b. Let b be unknown: the first light forces a, the
// second then forces c, and the third is the one check. Raptor codes call this inactivation decoding.

/// The plan for a part of the wiring that shares no link with the rest. Its values are numbered in the order in which
/// they are found, so that a step's terms are still in the cache.
struct ChasePlan {
  /// values[output] = the light's factor * its change + the sum of the terms.
  struct Step {
    Link light;
    std::uint32_t output;
    std::uint32_t terms_end;
  };

  int states = 2;
  /// The wiring's number for each button, ascending, so that the shown ones come first.
  std::vector<std::uint32_t> buttons{};
  std::size_t shown = 0;
  std::uint32_t values = 0;
  /// Which values these are.
  std::vector<std::uint32_t> of_buttons{};
  std::vector<std::uint32_t> unknowns{};
  std::vector<std::uint32_t> checks{};
  /// Unknowns that no check depends on, and checks that depend on no unknown. They need no elimination.
  std::vector<std::uint32_t> loose{};
  std::vector<std::uint32_t> fixed_checks{};
  std::vector<Step> steps{};
  std::vector<Link> terms{};

  std::span<const Link> terms_of(std::size_t step) const {
    const std::size_t first = step == 0 ? 0 : steps[step - 1].terms_end;
    return {terms.data() + first, steps[step].terms_end - first};
  }
};

/// `sweep` lists all lights. With `follow_links` they are taken breadth-first from there, which gives a sweep however
/// they are numbered. With `peeled`, only the wiring's core is chased (peeling.hpp). Tiny parts are planned together.
std::vector<ChasePlan> plan_chase(const Wiring& wiring, std::span<const std::uint32_t> sweep, bool follow_links,
                                  bool peeled, Watch& watch);

// Runs a ChasePlan in the dark for many settings of its unknowns at once, one to a lane. Each value is then a cache
// line:
//
//   two states   | 512 lanes, a bit each |
//   more         | 64 lanes, a byte each |

/// An unknown or loose value of the plan, and what it is set to.
using Setting = std::vector<Link>;

/// A row for each lane, with its `wanted` values. What setting_of(lane) leaves out is 0; threads may call it at once.
Grid chase_lanes(const ChasePlan& plan, std::size_t lanes, const std::function<Setting(std::size_t)>& setting_of,
                 std::span<const std::uint32_t> wanted, Watch& watch);

/// A row for each unknown, with how far it moves each check. Where the checks are fewer, each gets a lane and the plan
/// is run backwards.
Grid effect_on_checks(const ChasePlan& plan, Watch& watch);

// Solves a ChasePlan. Every value is linear in the unknowns, so chasing with one unknown a lane gives the small dense
// system that the checks impose. Quiet patterns are made only when they are asked for, each from a setting of the
// unknowns that leaves all checks at 0.
//
// Where the unknowns far outnumber the checks, only enough of them to have every possible effect enter the system. Each
// of the others is spare: pressing it once, and undoing that with the system's unknowns, is a quiet pattern.

class ChasedPart {
 public:
  ChasedPart(ChasePlan plan, Watch& watch);

  /// The most memory that making one takes, with the plan.
  static double bytes(const ChasePlan& plan);

  /// The wiring's numbers for the columns of the vectors below.
  std::span<const std::uint32_t> buttons() const { return {plan_.buttons.data(), plan_.shown}; }
  const std::vector<int>& quiet_orders() const { return orders_; }

  /// Presses that move each light of this part by changes[light], if there are any.
  std::optional<Grid> solve(std::span<const std::uint8_t> changes, Watch& watch) const;
  Grid quiet_patterns(std::size_t first, std::size_t count, Watch& watch) const;
  /// The first quiet pattern whose product with this vector is not 0, found without making any.
  std::optional<std::size_t> first_pattern_meeting(const Grid& vector, Watch& watch) const;

 private:
  // Sorts the unknowns into the system's and the spare ones, and returns the effects of the former.
  Grid set_spares_aside(Grid effect, Watch& watch);
  Setting setting_of(std::size_t pattern) const;

  ChasePlan plan_;
  std::vector<std::uint32_t> in_system_;  // values of the plan
  std::vector<std::uint32_t> spare_;
  Grid spare_effects_;
  LinearSystem system_;
  std::vector<int> orders_;  // of the system's kernel, then the spare unknowns, then the loose ones
};

/// The best bargain among the buttons: one press moves the lights by `steps` in all, for `price`.
struct Bargain {
  std::uint64_t steps = 0;
  std::uint64_t price = 1;
};

struct ChasedWiring {
  int states = 2;
  std::vector<ChasedPart> parts{};
  /// With the hidden ones.
  std::size_t lights = 0;
  Bargain bargain{};
  double bytes = 0;
};

/// If `exchanged`, lights and buttons change places. Throws Refusal if the work would not fit the watch's memory.
ChasedWiring chase_rules(const Rules& rules, const Grid& ignored, bool exchanged, Watch& watch);

/// Writes a vector over a part's buttons into its place among all of them.
void scatter(Grid& out, std::size_t out_row, const ChasedPart& part, const Grid& in, std::size_t in_row);

Grid all_quiet_patterns(const ChasedWiring& chased, std::size_t columns, Watch& watch);

}  // namespace lightsout
