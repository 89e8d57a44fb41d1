// Parity cuts: two states, and buttons that each move a few lights. After Feldman, Wainwright and Karger (2005), and
// Zhang and Siegel (2012).
//
// A light, or any sum of lights, tells whether an odd or an even number of its buttons are pressed. Take any way to
// press those buttons that has the wrong parity: every solution differs from it in at least one button. That is a
// linear inequality, a cut. With a lit light that has the buttons a, b and c, "none pressed" gives a + b + c >= 1, and
// "a and b pressed" gives (1 - a) + (1 - b) + c >= 1.
//
// The search starts from no presses, lets buttons be pressed in part (simplex.hpp), and adds the cuts that this breaks.
// Only the lights near a lit one ever come into it. When no cut helps, it tries one button both ways.
#include <bit>
#include <cmath>
#include <deque>

#include "sparse/simplex.hpp"

namespace lightsout::sparse {
namespace {

// A cut that is broken by less is not worth a pivot.
constexpr double least_violation = 1e-4;

// Finds the cuts that the present shares break, and keeps those that were of use.
class Cutter {
 public:
  Cutter(const Setting& setting, Simplex& simplex)
      : rules_(setting.rules), wiring_(setting.wiring), simplex_(simplex), lights_(wiring_.lights.size()) {}

  void start(std::span<const Link> lit) {
    lit_ = lit;
    while (!kept_.empty()) discard(kept_.size() - 1);
    broken.clear();
  }
  double bytes() const {
    return static_cast<double>(kept_.size()) * (static_cast<double>(wiring_.buttons.size()) / 4 + 400);
  }

  // Cuts that were broken when they were found.
  std::vector<Cut*> broken;

  bool recall_cuts() {
    for (std::size_t index = kept_.size(); index-- > 0;) {
      Cut& cut = *kept_[index];
      if (cut.place != Cut::loose) {
        cut.idle_rounds = 0;
      } else if (simplex_.violation(cut) > least_violation) {
        broken.push_back(&cut);
      } else if (++cut.idle_rounds > tuning.sparse.idle_rounds) {
        discard(index);
      }
    }
    return !broken.empty();
  }

  // The way of the wrong parity that is nearest to the shares is found by rounding them and, if that has the right
  // parity, changing the button that was the most in doubt. Its cut is broken if the shares lie within 1 of it.
  bool cut_single_lights() {
    for (const std::uint32_t light : near_) lights_[light] = {};
    near_.clear();
    const auto state_of = [&](std::uint32_t light) -> LightState& {
      if (!std::exchange(lights_[light].near, true)) near_.push_back(light);
      return lights_[light];
    };
    for (const Link light : lit_) state_of(light.index).wrong = true;
    simplex_.list_pressed(pressed_);
    for (const std::uint32_t button : pressed_) {
      const double button_doubt = doubt(button);
      for (const Link light : wiring_.buttons.of(button)) {
        LightState& state = state_of(light.index);
        state.wrong ^= rounds_up(button);
        state.doubt += button_doubt;
        if (button_doubt <= state.most_doubt + 1e-7) continue;
        state.most_doubt = button_doubt;
        state.most_doubtful = button;
      }
    }
    for (const std::uint32_t& light : near_) {
      const LightState& state = lights_[light];
      const double distance = state.doubt + (state.wrong ? 0 : 1 - 2 * state.most_doubt);
      if (distance < 1 - least_violation) add_cut({&light, 1}, state.wrong ? none : state.most_doubtful);
    }
    simplex_.work += static_cast<double>(20 * pressed_.size() + 5 * near_.size());
    return !broken.empty();
  }

  // Call it after cut_single_lights() has found nothing. The sums of lights that give broken cuts are those with few
  // doubtful buttons, and elimination finds them. It also shows how to round the shares to a solution, if they allow
  // one.
  void cut_sums_of_lights(Findings& found) {
    doubtful_.clear();
    rounded_.clear();
    for (const std::uint32_t light : near_) lights_[light].cluster = light;
    for (const std::uint32_t button : pressed_) {
      if (doubt(button) < 1e-7) {
        rounded_.push_back(button);
        continue;
      }
      doubtful_.push_back({0, doubt(button), button});
      const std::span<const Link> moved = wiring_.buttons.of(button);
      for (const Link light : moved) lights_[cluster_of(light.index)].cluster = cluster_of(moved[0].index);
    }
    for (Doubtful& entry : doubtful_) entry.cluster = cluster_of(wiring_.buttons.of(entry.button)[0].index);
    std::sort(doubtful_.begin(), doubtful_.end(), [](const Doubtful& a, const Doubtful& b) {
      return std::tie(a.cluster, b.doubt, a.button) < std::tie(b.cluster, a.doubt, b.button);
    });
    // Each light that rounding leaves wrong has a doubtful button, or its own cut would be broken. So it is in a
    // cluster.
    bool solved = true;
    for (auto first = doubtful_.begin(); first != doubtful_.end();) {
      const auto end =
          std::find_if(first, doubtful_.end(), [&](const Doubtful& entry) { return entry.cluster != first->cluster; });
      solved &= eliminate({&*first, static_cast<std::size_t>(end - first)});
      first = end;
    }
    std::uint64_t cost = 0;
    for (const std::uint32_t button : rounded_) cost += cost_of(rules_, button);
    if (!solved || !found.improves(cost)) return;
    for (const std::uint32_t button : rounded_) found.presses.push_back({button, 1});
  }

  // The button to try both ways: the one whose rounding puts the most cost in doubt, leaning to those that are likely
  // to be pressed. Nothing if all shares are whole.
  std::optional<std::uint32_t> button_to_branch_on() const {
    const auto stake = [&](const Doubtful& entry) {
      return entry.doubt * cost_of(rules_, entry.button) * (5 + simplex_.share(entry.button));
    };
    const auto best = std::max_element(doubtful_.begin(), doubtful_.end(),
                                       [&](const Doubtful& a, const Doubtful& b) { return stake(a) < stake(b); });
    return best == doubtful_.end() ? std::nullopt : std::optional(best->button);
  }

  void strike_ruled_out_buttons() {
    for (Cut* cut : kept_) {
      const auto strike = [&](std::uint32_t button) {
        if (simplex_.is_ruled_out(button)) cut->mark(button, 1);
        return simplex_.is_ruled_out(button);
      };
      cut->buttons.erase(std::remove_if(cut->buttons.begin() + cut->negated, cut->buttons.end(), strike),
                         cut->buttons.end());
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct LightState {
    double doubt = 0;  // of all its buttons
    double most_doubt = 0;
    std::uint32_t most_doubtful = none;
    std::uint32_t cluster = none;
    std::uint32_t row = none;
    bool wrong = false;  // after the rounded presses
    bool near = false;
  };
  struct Doubtful {
    std::uint32_t cluster;
    double doubt;
    std::uint32_t button;
  };
  // A sum of the lights of one cluster. Its bits are in `matrix_`: first its doubtful buttons, and then its lights.
  struct Sum {
    bool wrong;
    std::uint32_t lights = 1;
    std::uint32_t leading = none;
    // The best cut that this row has been so far. Its lights are in `best_lights_`.
    double merit = 0;
    std::uint32_t changed = none;
  };

  bool rounds_up(std::uint32_t button) const { return simplex_.share(button) > 0.5; }
  double doubt(std::uint32_t button) const { return std::min(simplex_.share(button), 1 - simplex_.share(button)); }

  std::uint32_t cluster_of(std::uint32_t light) {
    while (lights_[light].cluster != light) light = lights_[light].cluster = lights_[lights_[light].cluster].cluster;
    return light;
  }

  void discard(std::size_t index) {
    Cut* cut = std::exchange(kept_[index], kept_.back());
    kept_.pop_back();
    for (const std::uint32_t button : cut->buttons) cut->marks[button / 32] = 0;
    spare_.push_back(cut);
  }

  // The cut against the rounded shares on this sum of lights, with the button `changed` rounded the other way.
  void add_cut(std::span<const std::uint32_t> lights, std::uint32_t changed) {
    if (spare_.empty())
      spare_.push_back(
          &storage_.emplace_back(Cut{.buttons = {}, .marks = std::vector<Word>(wiring_.buttons.size() / 32 + 1)}));
    Cut& cut = *spare_.back();
    spare_.pop_back();
    cut.buttons.clear();
    cut.negated = 0;
    cut.idle_rounds = 0;
    // A button of an even number of the lights drops out. The second bit keeps the others from being listed twice.
    for (const std::uint32_t light : lights) {
      for (const Link button : wiring_.lights.of(light))
        cut.mark(button.index, simplex_.is_ruled_out(button.index) ? 0 : 2);
    }
    for (const std::uint32_t light : lights) {
      for (const Link button : wiring_.lights.of(light)) {
        if (cut.coefficient(button.index) != -2) continue;
        const bool negated = rounds_up(button.index) != (button.index == changed);
        cut.mark(button.index, negated ? 1 : 3);
        cut.buttons.push_back(button.index);
        if (negated) std::swap(cut.buttons.back(), cut.buttons[cut.negated++]);
      }
      simplex_.work += 20 + 4 * static_cast<double>(wiring_.lights.of(light).size());
    }
    kept_.push_back(&cut);
    broken.push_back(&cut);
  }

  Word* bits_of(std::size_t row) { return &matrix_[row * (button_words_ + light_words_)]; }

  void lay_out(std::span<const Doubtful> cluster) {
    members_.clear();
    sums_.clear();
    for (const Doubtful& entry : cluster) {
      for (const Link light : wiring_.buttons.of(entry.button)) {
        if (lights_[light.index].row != none) continue;
        lights_[light.index].row = members_.size();
        members_.push_back(light.index);
        sums_.push_back({lights_[light.index].wrong});
      }
    }
    button_words_ = words_for(cluster.size(), 2);
    light_words_ = words_for(members_.size(), 2);
    matrix_.assign(members_.size() * (button_words_ + light_words_), 0);
    best_lights_.resize(members_.size() * light_words_);
    for (std::size_t column = 0; column < cluster.size(); ++column) {
      for (const Link light : wiring_.buttons.of(cluster[column].button)) {
        bits_of(lights_[light.index].row)[column / 64] |= Word{1} << column % 64;
      }
    }
    for (std::size_t row = 0; row < members_.size(); ++row)
      bits_of(row)[button_words_ + row / 64] = Word{1} << row % 64;
  }

  // Gauss-Jordan elimination, with the most doubtful buttons first. Returns whether those buttons can put the cluster
  // right.
  bool eliminate(std::span<const Doubtful> cluster) {
    lay_out(cluster);
    for (std::uint32_t column = 0; column < cluster.size(); ++column) {
      holding_.clear();
      std::uint32_t shortest = none;
      for (std::uint32_t row = 0; row < sums_.size(); ++row) {
        if ((bits_of(row)[column / 64] >> column % 64 & 1) == 0) continue;
        holding_.push_back(row);
        if (sums_[row].leading == none && (shortest == none || sums_[row].lights < sums_[shortest].lights))
          shortest = row;
      }
      simplex_.work += static_cast<double>(sums_.size() + holding_.size() * (30 + 2 * light_words_));
      if (shortest == none) continue;
      sums_[shortest].leading = column;
      for (const std::uint32_t row : holding_) {
        if (row != shortest) add_sum(row, shortest, cluster);
      }
    }
    bool solvable = true;
    turned_.assign(cluster.size(), false);
    for (const Sum& sum : sums_) {
      if (sum.wrong && sum.leading != none) turned_[sum.leading] = true;
      solvable &= !sum.wrong || sum.leading != none;
    }
    for (std::size_t column = 0; column < cluster.size(); ++column) {
      if (rounds_up(cluster[column].button) != turned_[column]) rounded_.push_back(cluster[column].button);
    }
    add_best_cuts(3 + cluster.size() / 4);
    return solvable;
  }

  void add_sum(std::uint32_t row, std::uint32_t added, std::span<const Doubtful> cluster) {
    Word* bits = bits_of(row);
    Sum& sum = sums_[row];
    for (std::size_t word = 0; word < button_words_ + light_words_; ++word) bits[word] ^= bits_of(added)[word];
    sum.wrong ^= sums_[added].wrong;
    sum.lights = 0;
    for (std::size_t word = 0; word < light_words_; ++word) sum.lights += std::popcount(bits[button_words_ + word]);

    const Doubtful* most = nullptr;
    double distance = sum.wrong ? 0 : 1;
    for (std::size_t word = 0; word < button_words_; ++word) {
      for (Word rest = bits[word]; rest != 0; rest &= rest - 1) {
        const Doubtful& entry = cluster[64 * word + std::countr_zero(rest)];
        distance += most == nullptr && !sum.wrong ? -entry.doubt : entry.doubt;
        if (distance > 0.98) return;
        most = most == nullptr ? &entry : most;
      }
    }
    // A cut of many lights makes every later pivot slower, so it must be broken by more to be worth as much.
    const double merit = (1 - distance) / std::sqrt(sum.lights);
    if (merit <= sum.merit) return;
    sum.merit = merit;
    sum.changed = sum.wrong ? none : most->button;
    std::copy_n(bits + button_words_, light_words_, &best_lights_[row * light_words_]);
  }

  void add_best_cuts(std::size_t most) {
    holding_.clear();
    for (std::uint32_t row = 0; row < sums_.size(); ++row) {
      if (sums_[row].merit > 0) holding_.push_back(row);
    }
    std::sort(holding_.begin(), holding_.end(), [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(sums_[a].merit, a) < std::tie(sums_[b].merit, b);
    });
    for (const std::uint32_t row : std::span(holding_).last(std::min(most, holding_.size()))) {
      summed_.clear();
      for (std::size_t word = 0; word < light_words_; ++word) {
        for (Word rest = best_lights_[row * light_words_ + word]; rest != 0; rest &= rest - 1) {
          summed_.push_back(members_[64 * word + std::countr_zero(rest)]);
        }
      }
      add_cut(summed_, sums_[row].changed);
    }
  }

  const Rules& rules_;
  const Wiring& wiring_;
  Simplex& simplex_;
  std::span<const Link> lit_;
  std::deque<Cut> storage_;
  std::vector<Cut*> kept_;
  std::vector<Cut*> spare_;

  std::vector<LightState> lights_;
  std::vector<std::uint32_t> near_;  // the lights that are lit, or that a button with a share moves
  std::vector<std::uint32_t> pressed_;
  std::vector<Doubtful> doubtful_;
  std::vector<std::uint32_t> rounded_;

  // Of the cluster in hand.
  std::vector<std::uint32_t> members_;
  std::vector<Sum> sums_;
  std::vector<Word> matrix_;
  std::vector<Word> best_lights_;
  std::size_t button_words_ = 0;
  std::size_t light_words_ = 0;
  std::vector<std::uint32_t> holding_;
  std::vector<std::uint32_t> summed_;
  std::vector<bool> turned_;
};

// Branch and cut, depth first. It can pause between any two pivots.
class BranchAndCut final : public Worker {
 public:
  explicit BranchAndCut(const Setting& setting)
      : setting_(setting),
        simplex_(setting),
        cutter_(setting, simplex_),
        lights_(light_count(setting.rules)),
        is_grid_(is_uniform_grid(setting.rules)),
        is_crowded_(lights_ > tuning.sparse.fewest_crowded_lights &&
                    static_cast<double>(setting.wiring.buttons.size()) >
                        tuning.sparse.crowded * static_cast<double>(lights_)) {}

  void start(std::span<const Link> lit) override {
    simplex_.reset();
    cutter_.start(lit);
    branches_.clear();
    now_ = {.given_up = is_grid_ && !looks_scrambled(lit.size(), lights_), .lit = lit.size()};
  }

  void advance(double others, Findings& found, Watch& watch) override {
    const double budget = time_allowed(others);
    double next_check = simplex_.work + 1e6;
    while (!now_.given_up && !found.bounds.proven() && simplex_.work < budget) {
      if (simplex_.work > next_check) {
        claim_root_bound(found);
        watch.check();
        next_check = simplex_.work + 1e7;
      }
      now_.given_up = simplex_.bytes_to_grow() + cutter_.bytes() > static_cast<double>(watch.memory()) / 4;
      step(found);
    }
    if (!found.bounds.proven()) claim_root_bound(found);
  }

 private:
  struct Branch {
    std::uint32_t button;
    bool pressed;
  };
  struct State {
    bool given_up = false;
    std::size_t lit = 0;
    std::uint64_t pivots = 0;
    int restarts = 0;
    // Of the node in hand.
    double last_objective = -1;
    int slow_rounds = 0;
    std::uint64_t ruled_out_at = Bounds::unknown;
  };

  double time_allowed(double others) const {
    const auto& tuned = tuning.sparse;
    if (!looks_scrambled(now_.lit, lights_)) return time_on_unscrambled(setting_, others, tuned.share_for_cuts);
    const auto lit = static_cast<double>(now_.lit);
    const bool is_promising = is_crowded_ || lit <= tuned.lightly_lit * static_cast<double>(lights_);
    const double head_start =
        std::min(is_promising ? tuned.head_start * lit : tuned.least_head_start, setting_.usual_time);
    if (is_crowded_) return head_start + others;
    return head_start + tuned.share_for_cuts * others + std::min(others / 4, tuned.most_extra_share);
  }

  // Buttons were ruled out only for solutions below the best, so the bound says nothing past that.
  void claim_root_bound(Findings& found) {
    if (branches_.empty()) found.claim(std::min(simplex_.proven_bound(), found.bounds.count), method_names::cuts);
  }

  void step(Findings& found) {
    if (simplex_.objective() > static_cast<double>(found.bounds.count) - 0.99) {
      return simplex_.proven_bound() >= found.bounds.count ? close_node(found) : recover();
    }
    const Simplex::Breach breach = choose_breach();
    if (breach.amount == 0) {
      const bool has_sums = now_.last_objective >= 0 || !branches_.empty();
      if (!(has_sums && cutter_.recall_cuts()) && !cutter_.cut_single_lights()) finish_round(found);
      return;
    }
    ++now_.pivots;
    const Simplex::Outcome outcome = simplex_.pivot(breach);
    if (outcome == Simplex::Outcome::empty) close_node(found);
    if (outcome == Simplex::Outcome::imprecise) recover();
  }

  // While nearly every pivot adds a button, any broken cut will do. Once the pivots far outnumber the basic buttons, it
  // pays to rate several cuts and take the best.
  Simplex::Breach choose_breach() {
    Simplex::Breach best = simplex_.worst_limit();
    const bool careful = now_.pivots > 3 * simplex_.size() + 20;
    int to_try = careful ? tuning.sparse.cuts_to_rate : best.amount == 0 ? 1 : 0;
    std::vector<Cut*>& broken = cutter_.broken;
    for (std::size_t index = broken.size(); index-- > 0 && to_try > 0;) {
      Cut& cut = *broken[index];
      const double violation = cut.place == Cut::loose ? simplex_.violation(cut) : 0;
      if (violation < least_violation / 10) {
        broken.erase(broken.begin() + static_cast<std::ptrdiff_t>(index));
        continue;
      }
      const Simplex::Breach breach = careful ? simplex_.rated(cut, violation) : Simplex::Breach{&cut, 0, violation, 1};
      if (breach.merit > best.merit) best = breach;
      --to_try;
    }
    return best;
  }

  // The shares meet every cut so far. Seek more while they raise the bound, and otherwise branch.
  void finish_round(Findings& found) {
    cutter_.cut_sums_of_lights(found);
    const double objective = simplex_.objective();
    if (objective > static_cast<double>(found.bounds.count) - 0.99) return;
    const std::optional<std::uint32_t> button = cutter_.button_to_branch_on();
    if (!button) return recover();  // whole shares are a solution, so the objective should have reached its cost
    if (branches_.empty() && found.bounds.count < now_.ruled_out_at) {
      now_.ruled_out_at = found.bounds.count;
      if (simplex_.rule_out_dear_buttons(found.bounds.count)) cutter_.strike_ruled_out_buttons();
    }
    const double gain =
        (objective - std::exchange(now_.last_objective, objective)) * static_cast<double>(simplex_.size()) / objective;
    now_.slow_rounds += gain < (branches_.empty() ? tuning.sparse.slow_gain_at_root : tuning.sparse.slow_gain) ? 1 : 0;
    if (!cutter_.broken.empty() && now_.slow_rounds < (branches_.empty() ? 3 : 1)) return;
    claim_root_bound(found);
    branches_.push_back({*button, true});
    enter_node();
  }

  void enter_node() {
    simplex_.fix(branches_.back().button, branches_.back().pressed);
    now_.last_objective = -1;
    now_.slow_rounds = 0;
  }

  // Nothing under the present branches beats the best solution.
  void close_node(Findings& found) {
    cutter_.broken.clear();
    for (; !branches_.empty() && !branches_.back().pressed; branches_.pop_back())
      simplex_.release(branches_.back().button);
    if (branches_.empty()) {
      now_.given_up = true;
      if (found.bounds.count != Bounds::unknown) found.claim(found.bounds.count, method_names::cuts);
      return;
    }
    branches_.back().pressed = false;
    enter_node();
  }

  // Rounding errors have built up until the floating-point figures and the exact ones disagree.
  void recover() {
    simplex_.restart();
    now_.given_up = ++now_.restarts > tuning.sparse.most_restarts;
  }

  const Setting& setting_;
  Simplex simplex_;
  Cutter cutter_;
  std::uint64_t lights_;
  bool is_grid_;
  bool is_crowded_;
  std::vector<Branch> branches_;
  State now_;
};

}  // namespace

Prepared prepare_cuts(const Setting& setting, Watch& /*watch*/) {
  const Wiring& wiring = setting.wiring;
  const auto buttons = static_cast<double>(wiring.buttons.size());
  const double lights_a_button = static_cast<double>(wiring.buttons.links.size()) / buttons;
  if (wiring.states != 2 || lights_a_button > tuning.sparse.most_lights_a_button) return {};
  return {[&setting] { return std::make_unique<BranchAndCut>(setting); },
          64 * buttons + 32.0 * static_cast<double>(wiring.lights.size())};
}

}  // namespace lightsout::sparse
