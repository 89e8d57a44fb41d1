// The linear programme under the parity cuts: press each button any share from 0 to 1, as cheaply as the cuts allow.
//
// This is the dual simplex method, held so that its work follows the buttons that are pressed in part and not the size
// of the wiring. Those buttons are "basic", and as many cuts are "tight": they hold with equality, and so fix the
// shares of the basic buttons. Every other button stands at 0 or 1. Each tight cut has a multiplier, the price of that
// cut, and any multipliers that are not negative give a lower bound. A pivot takes one broken condition and raises its
// multiplier until a button becomes worth moving or another cut stops paying.
//
// The pivots are in floating point, and only guide the search. Whatever is claimed is worked out again in whole numbers
// from the rounded multipliers.
#pragma once

#include <optional>

#include "sparse/method.hpp"

namespace lightsout::sparse {

/// The shares of the buttons after the first `negated`, plus what the shares of those first ones lack of 1, are at
/// least 1.
struct Cut {
  static constexpr std::uint32_t loose = UINT32_MAX;

  std::vector<std::uint32_t> buttons;
  std::uint32_t negated = 0;
  /// Two bits a button: whether it is in the cut, and whether it is negated.
  std::vector<Word> marks;
  /// Its place among the tight cuts.
  std::uint32_t place = loose;
  int idle_rounds = 0;

  int coefficient(std::uint32_t button) const {
    const auto bits = static_cast<int>(marks[button / 32] >> button % 32 * 2 & 3);
    return (bits & 1) - (bits & 2);
  }
  void mark(std::uint32_t button, Word bits) { marks[button / 32] ^= bits << button % 32 * 2; }
};

class Simplex {
 public:
  explicit Simplex(const Setting& setting);

  /// Frees every button, and forgets every cut.
  void reset();
  /// Forgets the tight cuts, and with them the rounding errors so far. Buttons that are fixed stay so.
  void restart();
  void fix(std::uint32_t button, bool pressed);
  void release(std::uint32_t button);
  bool is_ruled_out(std::uint32_t button) const { return state_[button] == ruled_out; }

  double share(std::uint32_t button) const { return shares_[button]; }
  double objective() const { return objective_; }
  /// The buttons whose share is above 0.
  void list_pressed(std::vector<std::uint32_t>& buttons) const;
  /// By how much the shares break the cut, if they do.
  double violation(const Cut& cut);

  /// A broken condition: a cut, or else the limit on the share of the basic button at `place`.
  struct Breach {
    Cut* cut = nullptr;
    std::uint32_t place = 0;
    double amount = 0;
    /// The amount squared, over the squared length of the step that mends it. The highest tends to gain the most.
    double merit = 0;
  };
  Breach worst_limit();
  Breach rated(Cut& cut, double violation);

  enum class Outcome {
    mended,
    empty,      ///< it is proven that no shares meet the cuts
    imprecise,  ///< it looks so, but the proof fails
  };
  Outcome pivot(const Breach& breach);

  /// No solution that respects the fixed buttons costs less. Exact.
  std::uint64_t proven_bound();
  /// With no button fixed: rules out, until reset(), the buttons that no solution cheaper than `cost` presses. Exact.
  /// Returns whether there are any.
  bool rule_out_dear_buttons(std::uint64_t cost);

  std::size_t size() const { return basic_.size(); }
  /// What the inverse would hold after one more pivot.
  double bytes_to_grow() const;
  /// An estimate of the time so far, in nanoseconds. The caller adds its own.
  double work = 0;

 private:
  __extension__ using Exact = __int128;
  enum State : std::uint8_t { movable, fixed_off, fixed_on, ruled_out };
  static constexpr std::uint32_t not_basic = UINT32_MAX;

  double* inverse_row(std::size_t place) { return &inverse_[place * stride_]; }
  double lowest(std::uint32_t button) const { return state_[button] == fixed_on ? 1 : 0; }
  double highest(std::uint32_t button) const { return state_[button] == movable || state_[button] == fixed_on ? 1 : 0; }
  void note_changed(std::uint32_t button);
  void stand_at(std::uint32_t button, double share);
  void move_to(std::uint32_t button, double share);
  void express(const Breach& breach);
  void find_column(std::uint32_t button);
  void find_rates(const Breach& breach);
  void update_inverse(std::size_t place, double pivot);
  void make_room();
  void drop(std::size_t basic_place, std::size_t tight_place);

  void add_exactly(const Cut& cut, double multiplier, Exact& total);
  Exact finish_exactly(Exact total, bool with_costs, bool keep_charges = false);

  const Rules& rules_;
  // By button.
  std::vector<double> nudged_costs_;
  std::vector<double> reduced_costs_;  // the cost, less what the tight cuts pay for it
  std::vector<double> shares_;
  std::vector<State> state_;
  std::vector<std::uint32_t> basic_place_;
  std::vector<std::uint8_t> is_changed_;
  std::vector<std::uint8_t> was_whole_;
  std::vector<double> sums_;           // zero between calls
  std::vector<std::int64_t> charges_;  // likewise

  std::vector<std::uint32_t> changed_;
  std::vector<std::uint32_t> whole_;  // every button that has stood at 1
  std::vector<std::uint32_t> charged_;
  std::vector<std::uint32_t> basic_;
  std::vector<Cut*> tight_;
  std::vector<double> multipliers_;
  // A row for each basic button and a column for each tight cut: how the share moves as that cut's right side does.
  std::vector<double> inverse_;
  std::size_t stride_ = 0;
  double objective_ = 0;

  // Of the pivot in hand. As the breach's multiplier rises, each tight cut's falls by its entry of `blend_`, and each
  // button's reduced cost by its rate.
  struct Rate {
    std::uint32_t button;
    double rate;
  };
  std::vector<double> blend_;
  std::vector<std::uint32_t> blended_;
  std::vector<Rate> rates_;
  std::size_t rate_count_ = 0;
  std::vector<double> column_;
};

}  // namespace lightsout::sparse
