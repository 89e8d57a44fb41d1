// Packing: a lightly scrambled grid with two states and no costs, at any nullity.
//
// Each light says whether an odd or an even number of the buttons round it are pressed. Add up what the lights round
// one cell say, and all terms cancel in pairs, but for the same pattern stretched to twice its size:
//
//                          . . 1 . .
//     . 1 .                . . . . .
//     1 1 1   round each   1 . 1 . 1      Doing so again stretches it to four times its size, and so on. So every
//     . 1 .   of its own   . . . . .      button is in many small checks, whose parities follow from the board.
//                          . . 1 . .
//
// Belief propagation on the first few scales finds the presses. Then each press is given a check of its own, in which
// it is the only press, such that no two checks share a button. Every solution has a press in each of those.
#include <cmath>
#include <deque>

#include "runtime/lazy.hpp"
#include "runtime/memory.hpp"
#include "runtime/random.hpp"
#include "sparse/certificates.hpp"
#include "sparse/sparse.hpp"

namespace lightsout::sparse {
namespace {

using Cells = std::vector<std::uint32_t>;

// The pattern at each scale. An edge that does not wrap acts as a mirror that stands one cell outside the board.
class Stencil {
 public:
  explicit Stencil(const Rules& rules)
      : down_{static_cast<std::int64_t>(rules.rows), wraps_rows(rules)},
        across_{static_cast<std::int64_t>(rules.columns), wraps_columns(rules)},
        offsets_(pattern_offsets(rules.pattern)) {
    for (auto& [down, right] : offsets_) {
      if (down_.wraps) down = landing(down, down_.length, true);
      if (across_.wraps) right = landing(right, across_.length, true);
    }
    std::sort(offsets_.begin(), offsets_.end());
    offsets_.erase(std::unique(offsets_.begin(), offsets_.end()), offsets_.end());
    while (std::int64_t{1} << scales_ < std::max(down_.length, across_.length)) ++scales_;
  }

  // A mirror is a true picture of an edge only if the pattern is its own mirror image and reaches no further than it.
  bool holds() const {
    const auto has = [&](std::int64_t down, std::int64_t right) {
      return std::binary_search(offsets_.begin(), offsets_.end(), Offset(down, right));
    };
    return offsets_.size() <= most_cells && std::all_of(offsets_.begin(), offsets_.end(), [&](const Offset& offset) {
             const auto [down, right] = offset;
             return (down_.wraps || (std::abs(down) <= 1 && has(-down, right))) &&
                    (across_.wraps || (std::abs(right) <= 1 && has(down, -right)));
           });
  }

  int scales() const { return scales_; }
  void buttons_of_check(std::uint32_t check, int scale, Cells& cells) const {
    around(check, -(std::int64_t{1} << scale), cells);
  }
  void checks_of_button(std::uint32_t button, int scale, Cells& cells) const {
    around(button, std::int64_t{1} << scale, cells);
  }

  static constexpr std::size_t most_cells = 16;

 private:
  struct Axis {
    std::int64_t length;
    bool wraps;

    // -1 on a mirror.
    std::int64_t fold(std::int64_t at) const {
      if (wraps || (at >= 0 && at < length)) return landing(at, length, true);
      const std::int64_t from_mirror = landing(at + 1, 2 * length + 2, true);
      const std::int64_t folded = std::min(from_mirror, 2 * length + 2 - from_mirror) - 1;
      return folded == length ? -1 : folded;
    }
  };

  void around(std::uint32_t cell, std::int64_t stretch, Cells& cells) const {
    const auto columns = static_cast<std::uint32_t>(across_.length);
    cells.clear();
    for (const auto& [down, right] : offsets_) {
      const std::int64_t row = down_.fold(cell / columns + stretch * down);
      const std::int64_t column = across_.fold(cell % columns + stretch * right);
      if (row < 0 || column < 0) continue;
      const auto twin = std::find(cells.begin(), cells.end(), row * columns + column);
      twin == cells.end() ? cells.push_back(row * columns + column) : static_cast<void>(cells.erase(twin));
    }
  }

  Axis down_;
  Axis across_;
  std::vector<Offset> offsets_;
  int scales_ = 1;
};

// What only a scrambled board needs, and so is made when the first one comes.
struct Checks {
  // Those of the first scales, one scale after another.
  std::vector<std::uint32_t> starts{0};
  Cells buttons;
  Grid signatures;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const std::uint32_t> of(std::size_t check) const {
    return {buttons.data() + starts[check], starts[check + 1] - starts[check]};
  }
};

struct PackingPlan {
  Stencil stencil;
  Lazy<Checks> checks{};
};

class Packer final : public Worker {
 public:
  Packer(const Setting& setting, const PackingPlan& plan)
      : setting_(setting), plan_(plan), cells_(cell_count(setting.rules)) {}

  void start(std::span<const Link> lit) override {
    lit_ = lit;
    tried_ = !looks_scrambled(lit.size(), cells_);
  }

  void advance(double /*others*/, Findings& found, Watch& watch) override {
    if (std::exchange(tried_, true)) return;
    const Checks& checks = plan_.checks.get(watch, [&] { return make_checks(watch); });
    if (!propagate_beliefs(checks, watch)) return;
    std::vector<Link> pressed;
    for (std::uint32_t button = 0; button < cells_; ++button) {
      if (is_pressed(button)) pressed.push_back({button, 1});
    }
    if (found.improves(pressed.size())) found.presses = pressed;
    found.claim(proven_presses(disjoint_checks(pressed, watch), checks.signatures, pressed), method_names::packing);
  }

 private:
  bool is_pressed(std::uint32_t button) const { return beliefs_[button] < 0; }

  std::unique_ptr<Checks> make_checks(Watch& watch) const {
    auto checks = std::make_unique<Checks>();
    Cells buttons;
    for (int scale = 0; scale < std::min(plan_.stencil.scales(), tuning.sparse.decoded_scales);
         ++scale, watch.check()) {
      for (std::uint32_t cell = 0; cell < cells_; ++cell) {
        plan_.stencil.buttons_of_check(cell, scale, buttons);
        checks->buttons.insert(checks->buttons.end(), buttons.begin(), buttons.end());
        checks->starts.push_back(checks->buttons.size());
      }
    }
    checks->signatures = transposed(setting_.reduction.quiet_patterns(watch));
    return checks;
  }

  // Min-sum decoding, in whole numbers. A belief is how much likelier a button is to be left alone than pressed. Each
  // check advises each of its buttons to mend its parity, as firmly as the least sure of its other buttons allows.
  bool propagate_beliefs(const Checks& checks, Watch& watch) {
    constexpr std::int32_t at_first = 1 << 10;
    constexpr std::int32_t certain = 1 << 20;
    std::vector<std::uint8_t> odd(checks.size());
    for (const Link light : lit_) odd[light.index] = 1;
    for (std::size_t check = 0; check + cells_ < checks.size(); ++check) {
      for (const std::uint32_t cell : checks.of(check)) odd[check + cells_] ^= odd[check - check % cells_ + cell];
    }
    beliefs_.assign(cells_, at_first);
    std::vector<std::int32_t> advice(checks.buttons.size());
    std::size_t fewest_wrong = SIZE_MAX;
    for (int stalled = 0; stalled < tuning.sparse.stalled_rounds; ++stalled, watch.check()) {
      for (std::size_t check = 0; check < checks.size(); ++check) {
        const std::span<const std::uint32_t> buttons = checks.of(check);
        std::int32_t* given = advice.data() + checks.starts[check];
        std::int32_t weakest = certain;
        std::int32_t second = certain;
        bool unmet = odd[check] != 0;
        for (std::size_t place = 0; place < buttons.size(); ++place) {
          const std::int32_t unadvised = beliefs_[buttons[place]] -= given[place];
          unmet ^= unadvised < 0;
          second = std::min(second, std::max(weakest, std::abs(unadvised)));
          weakest = std::min(weakest, std::abs(unadvised));
        }
        for (std::size_t place = 0; place < buttons.size(); ++place) {
          std::int32_t& belief = beliefs_[buttons[place]];
          // The checks overlap, so advice at full strength would count the same evidence twice.
          const std::int32_t strength = (std::abs(belief) == weakest ? second : weakest) / 2;
          belief += given[place] = (belief < 0) != unmet ? -strength : strength;
        }
      }
      std::size_t wrong = 0;
      for (std::size_t light = 0; light < cells_; ++light) {
        bool lit = odd[light] != 0;
        for (const std::uint32_t button : checks.of(light)) lit ^= is_pressed(button);
        wrong += lit ? 1 : 0;
      }
      if (wrong == 0) return true;
      if (wrong < fewest_wrong - fewest_wrong / 64) stalled = 0;
      fewest_wrong = std::min(fewest_wrong, wrong);
    }
    return false;
  }

  // Each press takes the check that clashes with the fewest that are taken, and the presses that lose theirs try again.
  std::vector<Cells> disjoint_checks(std::span<const Link> pressed, Watch& watch) const {
    constexpr std::uint32_t nobody = UINT32_MAX;
    std::vector<Cells> taken(pressed.size());
    Cells owner(cells_, nobody);
    std::deque<std::uint32_t> waiting;
    for (std::uint32_t press = 0; press < pressed.size(); ++press) waiting.push_back(press);
    Random random(1);
    Pace pace(watch);
    Cells candidates;
    Cells buttons;
    for (std::size_t tries = tuning.sparse.tries_for_a_check * pressed.size(); tries > 0 && !waiting.empty(); --tries) {
      const std::uint32_t press = waiting.front();
      waiting.pop_front();
      // The low bits are random, to break ties in a new way each time.
      constexpr std::uint64_t clash = 256;
      std::uint64_t least = UINT64_MAX;
      for (int scale = 0; scale < plan_.stencil.scales() && least >= clash; ++scale, pace.spend(200)) {
        plan_.stencil.checks_of_button(pressed[press].index, scale, candidates);
        for (const std::uint32_t check : candidates) {
          plan_.stencil.buttons_of_check(check, scale, buttons);
          std::uint64_t score = random.below(clash);
          int presses = 0;
          for (const std::uint32_t button : buttons) {
            presses += is_pressed(button) ? 1 : 0;
            score += owner[button] == nobody ? 0 : clash;
          }
          if (presses != 1 || score >= least) continue;
          least = score;
          taken[press] = buttons;
        }
      }
      for (const std::uint32_t button : taken[press]) {
        if (const std::uint32_t loser = owner[button]; loser != nobody) {
          for (const std::uint32_t freed : std::exchange(taken[loser], {})) owner[freed] = nobody;
          waiting.push_back(loser);
        }
        owner[button] = press;
      }
    }
    std::erase_if(taken, [](const Cells& check) { return check.empty(); });
    return taken;
  }

  const Setting& setting_;
  const PackingPlan& plan_;
  std::size_t cells_;
  std::span<const Link> lit_;
  bool tried_ = false;
  std::vector<std::int32_t> beliefs_;
};

}  // namespace

Prepared prepare_packing(const Setting& setting, Watch& watch) {
  const Rules& rules = setting.rules;
  const bool all_alike = is_uniform_grid(rules) && rules.costs.empty() && setting.ignored.empty();
  if (setting.wiring.states != 2 || !all_alike || !Stencil(rules).holds()) return {};
  const double bytes = 2 * grid_bytes(cell_count(rules), setting.reduction.quiet_orders().size(), 2) +
                       8.0 * tuning.sparse.decoded_scales * static_cast<double>(setting.wiring.lights.links.size());
  if (bytes > static_cast<double>(watch.memory()) / 2) return {};
  const std::shared_ptr<PackingPlan> plan(new PackingPlan{Stencil(rules)});
  return {[&setting, plan] { return std::make_unique<Packer>(setting, *plan); }, bytes};
}

}  // namespace lightsout::sparse
