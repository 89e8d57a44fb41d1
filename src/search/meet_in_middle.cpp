#include "search/meet_in_middle.hpp"

#include <cmath>
#include <queue>

#include "runtime/expect.hpp"
#include "search/coset.hpp"
#include "search/out_of_room.hpp"
#include "search/packing.hpp"

namespace lightsout {
namespace {

std::array<Word, 2> board_key(Wide board) { return {static_cast<Word>(board), static_cast<Word>(board >> 64)}; }

class Meeting {
 public:
  Meeting(const Coset& coset, Collector& best, Watch& watch)
      : coset_(coset), best_(best), watch_(watch), packing_(coset.solution.states()) {
    const Grid checks = parity_checks(coset, watch);
    if (checks.rows() > packing_.capacity()) throw OutOfRoom{};
    for (std::size_t check = 0; check < checks.rows(); ++check)
      target_ |= packing_.digit(check, dot(checks.words(check), coset.solution.words(0), checks.states()));
    list_presses(checks);
    add_board(0, 0, 0);
    for (std::size_t first = 0; first < presses_.size(); first = first_costing(presses_[first].price + 1))
      queue_.push({presses_[first].price, first, 0});
  }

  void run() {
    for (std::uint64_t reach = listed_below(); !best_.settled(); reach = listed_below()) {
      meet(reach);
      // Meeting costs about as much as listing several times the boards, so they grow fourfold between meetings.
      for (const std::size_t size = costs_.size(); costs_.size() < 4 * size && 2 * listed_below() < best_.count();)
        widen();
      if (!best_.settled()) meet(reach);
    }
  }

 private:
  struct Press {
    Wide effect;
    std::uint64_t price;
    std::uint32_t button;
    int value;
  };
  // The presses of one price, from `first` on, have yet to be tried on the boards from `board` on.
  struct Pending {
    std::uint64_t cost;
    std::size_t first;
    std::size_t board;
    bool operator<(const Pending& other) const { return std::tie(cost, first) > std::tie(other.cost, other.first); }
  };
  // Of equal cost, the first is taken, so that threads cannot change the answer.
  struct Link {
    std::uint64_t cost = Bounds::unknown;
    std::size_t board = 0;
    std::size_t press = 0;
    bool operator<(const Link& other) const { return std::tie(cost, board) < std::tie(other.cost, other.board); }
  };

  // From the cheapest up, and only the first of those with the same effect.
  void list_presses(const Grid& checks) {
    std::vector<Press> all;
    for (std::uint32_t button = 0; button < checks.columns(); ++button) {
      Wide effect = 0;
      for (std::size_t check = 0; check < checks.rows(); ++check)
        effect |= packing_.digit(check, checks.at(check, button));
      all.push_back({effect, coset_.objective.price(button), button, 1});
      if (coset_.objective.both_ways)
        all.push_back({packing_.negate(effect), all.back().price, button, checks.states() - 1});
    }
    std::stable_sort(all.begin(), all.end(), [](const Press& a, const Press& b) { return a.price < b.price; });
    KeySet effects(2);
    for (const Press& press : all) {
      if (effects.insert(board_key(press.effect)).second) presses_.push_back(press);
    }
  }

  std::size_t first_costing(std::uint64_t price) const {
    const auto cheaper = [price](const Press& press) { return press.price < price; };
    return std::partition_point(presses_.begin(), presses_.end(), cheaper) - presses_.begin();
  }
  Wide board(std::size_t number) const { return Wide{boards_[number][1]} << 64 | boards_[number][0]; }
  std::uint64_t listed_below() const { return queue_.empty() ? Bounds::unknown / 2 : queue_.top().cost; }

  void add_board(Wide value, std::uint64_t cost, std::size_t press) {
    if (!boards_.insert(board_key(value)).second) return;
    costs_.push_back(cost);
    last_presses_.push_back(press);
    if (boards_.bytes() + 24 * static_cast<double>(costs_.size()) > static_cast<double>(watch_.memory()) / 2 ||
        costs_.size() >= 1U << 29)
      throw OutOfRoom{};
  }

  // Lists the boards of the next cost.
  void widen() {
    for (const std::uint64_t cost = listed_below(); listed_below() == cost;) {
      auto [ignored, first, from] = queue_.top();
      queue_.pop();
      const std::uint64_t price = presses_[first].price;
      const std::size_t end = first_costing(price + 1);
      for (; from < costs_.size() && costs_[from] + price == cost; ++from) {
        for (std::size_t press = first; press < end; ++press)
          add_board(packing_.add(board(from), presses_[press].effect), cost, press);
        pace_.spend(40 * (end - first));
      }
      idle_.push_back({0, first, from});
    }
    const auto resume = [&](const Pending& pending) {
      if (pending.board == costs_.size()) return false;
      queue_.push({costs_[pending.board] + presses_[pending.first].price, pending.first, pending.board});
      return true;
    };
    idle_.erase(std::remove_if(idle_.begin(), idle_.end(), resume), idle_.end());
  }

  std::optional<std::size_t> rest_after(std::size_t first, std::size_t press) const {
    return boards_.find(board_key(packing_.subtract(target_, packing_.add(board(first), presses_[press].effect))));
  }

  // Tries each press that takes a board from below `cut` to at least that.
  Link lightest_link(std::uint64_t cut) const {
    const auto first_at = [&](std::uint64_t cost) {
      return static_cast<std::size_t>(std::lower_bound(costs_.begin(), costs_.end(), cost) - costs_.begin());
    };
    const std::size_t begin = first_at(cut - std::min(cut, presses_.back().price));
    const std::size_t end = first_at(cut);
    const std::size_t per_unit = 1 + 16'384 / presses_.size();
    const std::size_t units = (end - begin + per_unit - 1) / per_unit;
    const std::uint64_t lower = best_.bounds().lower;
    std::mutex mutex;
    Link lightest;
    std::atomic<std::size_t> stop = end;  // nothing is lighter than a link that meets the lower bound
    const auto work = [&](std::uint64_t unit, unsigned /*worker*/) {
      const std::size_t from = begin + unit * per_unit;
      for (std::size_t first = from; first < std::min(stop.load(), from + per_unit); ++first) {
        for (std::size_t press = first_costing(cut - costs_[first]); press < presses_.size(); ++press) {
          const std::uint64_t cost = costs_[first] + presses_[press].price;
          if (cost >= best_.count()) break;
          const std::optional<std::size_t> rest = rest_after(first, press);
          if (!rest) continue;
          const std::lock_guard lock(mutex);
          lightest = std::min(lightest, {cost + costs_[*rest], first, press});
          if (lightest.cost <= lower) stop = lightest.board;
        }
      }
    };
    parallel_for(watch_, workers_for(watch_, units, 3e5 * static_cast<double>(units)), units, work);
    return lightest;
  }

  void meet(std::uint64_t cut) {
    Grid presses(1, coset_.solution.columns(), coset_.solution.states());
    const auto make = [&](const Press& press) {
      presses.set(0, press.button, (presses.at(0, press.button) + press.value) % presses.states());
    };
    const auto retrace = [&](std::size_t number) {
      while (number != 0) {
        const Press& last = presses_[last_presses_[number]];
        make(last);
        number = *boards_.find(board_key(packing_.subtract(board(number), last.effect)));
      }
    };
    if (const std::optional<std::size_t> whole = boards_.find(board_key(target_))) {
      retrace(*whole);
      best_.offer(presses.words(0));
      return best_.prove();
    }
    if (const Link link = lightest_link(cut); link.cost < best_.count()) {
      retrace(link.board);
      make(presses_[link.press]);
      retrace(*rest_after(link.board, link.press));
      best_.offer(presses.words(0));
    }
    best_.offered_all_below(cut + listed_below());
  }

  const Coset& coset_;
  Collector& best_;
  Watch& watch_;
  Pace pace_{watch_};
  Packing packing_;
  std::vector<Press> presses_;
  Wide target_ = 0;
  // In the order of their cost, each with the press that reached it.
  KeySet boards_{2};
  std::vector<std::uint64_t> costs_;
  std::vector<std::uint32_t> last_presses_;
  std::priority_queue<Pending> queue_;
  std::vector<Pending> idle_;  // those that have been tried on every board so far
};

// For a coset whose best solution so far costs `count`; infinite if out of reach.
double meet_in_middle_cost(const Coset& coset, std::uint64_t count) {
  const int states = coset.solution.states();
  const std::size_t checks = check_count(coset);
  if (checks > Packing(states).capacity()) return INFINITY;
  double boards = std::pow(states, static_cast<double>(checks));
  for (const Pivot& pivot : coset.pivots) boards /= pivot.value == 1 ? 1 : static_cast<double>(states) / pivot.value;
  const Objective& objective = coset.objective;
  const auto buttons = static_cast<double>(coset.solution.columns()) * (objective.both_ways && states > 2 ? 2 : 1);
  if (!objective.prices.empty()) count /= *std::min_element(objective.prices.begin(), objective.prices.end());
  // The search ends at `count`, or about where there are more ways to press than boards.
  double ways = 1;
  double rim = 1;
  const auto more = [&](std::uint64_t presses) {
    const auto made = static_cast<double>(presses);
    return std::max(1.0, (states == 2 ? buttons - made : buttons + made) / (made + 1));
  };
  for (std::uint64_t presses = 0; presses + 1 < count && presses < checks * states && ways < boards; ++presses) {
    ways *= more(presses);
    if (presses % 2 == 1) rim *= more(presses / 2);
  }
  // Measured, in nanoseconds: a look-up, and a cell of the checks.
  return 30 * std::min(rim, boards) * buttons + 10 * buttons * static_cast<double>(checks);
}

void meet_in_middle(const Coset& coset, Collector& best, Watch& watch) {
  expect(!best.listing(), "no list to make");
  Meeting(coset, best, watch).run();
}

class MeetingMethod : public Method {
 public:
  explicit MeetingMethod(const Job& job) : job_(job) {}

  double estimate(double /*enough*/) override { return meet_in_middle_cost(job_.coset, job_.best.count()); }
  void run() override { meet_in_middle(job_.coset, job_.best, job_.watch); }

 private:
  Job job_;
};

}  // namespace

std::unique_ptr<Method> meet_in_middle_method(const Job& job) {
  return job.best.listing() ? nullptr : std::make_unique<MeetingMethod>(job);
}

}  // namespace lightsout
