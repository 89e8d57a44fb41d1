#include "search/join/join.hpp"

#include <cmath>

#include "search/join/join_state.hpp"
#include "search/scan/scanner.hpp"

namespace lightsout {
namespace {

class Join {
 public:
  /// Splits the buttons of a normalised coset and finds the ranks.
  Join(const Coset& coset, Collector& best, Watch& watch) : state_(coset, best, watch), best_(best), watch_(watch) {}

  /// In nanoseconds; infinite where the ranks do not suit.
  double cost() const;
  /// Joins lists made from 2^bits keys of each class: a good solution, and no proof.
  void sample(std::size_t bits);
  /// `list_length` is for tests; 0 picks one. Throws OutOfRoom if lists that fit the memory are too short.
  void prove(std::size_t list_length);

 private:
  void make_lists(double share, std::size_t shortest, std::size_t sample_bits);
  std::size_t longest_list() const;
  std::int64_t margin() const;
  bool lists_suffice() const { return margin() > 0; }
  void shorten_lists();

  JoinState state_;
  Collector& best_;
  Watch& watch_;
};

double Join::cost() const {
  constexpr std::size_t most_extra_bits = 12;
  const auto bits = static_cast<double>(state_.bits());
  double total = 5e5;
  for (std::size_t a = 0; a < 4; ++a) {
    const std::size_t rank = state_.classes[a].rank();
    if (rank > KeyList::max_rank) return INFINITY;
    total += Scanner::nanoseconds(rank) + 100 * static_cast<double>(state_.classes[a].terms.size());
    for (std::size_t b = 0; b < a; ++b) {
      const std::size_t both = state_.joint_rank(a, b);
      if (state_.bits() - both > most_extra_bits) return INFINITY;
      // Two keys that leave some bits of the choice open stand for several choices, and each must be tried. Two that
      // overlap can be paired only if they agree there; sorting finds those that agree in six bits, and each further
      // bit doubles the pairs that are tried in vain.
      const auto checks = static_cast<double>(rank + state_.classes[b].rank() - both);
      total += 0.2 * std::exp2(bits / 2 + (bits - static_cast<double>(both)) / 2 + std::max(checks - 6, 0.0));
    }
  }
  return total;
}

// Each list takes `share` of the keys that are scanned. A class that a symmetry maps an earlier one to needs no scan.
void Join::make_lists(double share, std::size_t shortest, std::size_t sample_bits) {
  const auto source_of = [&](std::size_t part) {
    for (const JoinSymmetry& symmetry : state_.symmetries) {
      for (std::size_t earlier = 0; earlier < part; ++earlier) {
        if (symmetry.class_to[earlier] == part) return std::pair(&symmetry, earlier);
      }
    }
    return std::pair<const JoinSymmetry*, std::size_t>(nullptr, part);
  };
  const auto scan_time = [&](std::size_t part) {
    return Scanner::nanoseconds(state_.classes[part].rank()) / state_.orbit_size(part);
  };
  for (JoinClass& part : state_.classes) part.list = {};
  for (std::size_t index = 0; index < 4; ++index) {
    JoinClass& part = state_.classes[index];
    if (const auto [symmetry, source] = source_of(index); symmetry != nullptr) {
      std::vector<ScanHit> keys = state_.classes[source].list.keys();
      for (ScanHit& key : keys) key.index = symmetry->image(source, key.index);
      part.list = KeyList(std::move(keys), state_.classes[source].list.cut(), part.rank());
      watch_.check();
      continue;
    }
    double to_follow = state_.symmetries.empty() ? 3 : 0.5;  // the join itself, roughly
    for (std::size_t later = index + 1; later < 4; ++later) {
      if (source_of(later).first != nullptr) continue;
      to_follow += scan_time(later) / scan_time(index);
    }
    const double wanted = std::ldexp(share, static_cast<int>(part.rank()));
    const auto length = static_cast<std::size_t>(
        std::clamp(wanted, static_cast<double>(shortest), static_cast<double>(std::max(shortest, longest_list()))));
    part.list = list_keys(state_, index, length, sample_bits, to_follow, watch_);
  }
}

// Four lists, each of which may end half as long again as asked, with room to spare for the passes.
std::size_t Join::longest_list() const {
  // Rounded, so that a proof that resumes with a little more or less memory makes the same lists.
  constexpr std::uint64_t most = 1U << 28;
  const std::uint64_t fits = std::min(watch_.memory() / 8 / KeyList::bytes_per_key, most);
  const std::uint64_t step = std::max<std::uint64_t>(std::bit_floor(fits) / 4, 1);
  return static_cast<std::size_t>(fits / step * step);
}

// Pairing the lists finds only solutions with two or more listed keys. One with fewer scores at most the top of one
// list plus the cuts of the other three. This is how far that falls short of the wanted score; unless it is above 0,
// the lists are too short to prove anything.
std::int64_t Join::margin() const {
  std::int64_t least = INT64_MAX;
  for (std::size_t part = 0; part < 4; ++part)
    least = std::min(least, state_.wanted_alone(part) - state_.classes[part].list.ceiling(0));
  return least;
}

// Lists are sized for a typical best score. With a far better solution in hand, as on a symmetric board, their tails
// are of no use and only slow the pairing. Raising every cut by 1 takes 3 from the margin, so a sixth of the margin
// spends half of it. The other half is kept because a thin margin leaves many pairs for join_pairs() to weigh.
void Join::shorten_lists() {
  const auto complete = [](const JoinClass& part) { return part.list.cut() == KeyList::no_score; };
  const std::int64_t rise = margin() / 6;
  if (rise <= 0 || std::any_of(state_.classes.begin(), state_.classes.end(), complete)) return;
  for (JoinClass& part : state_.classes) part.list.raise_cut(part.list.cut() + rise);
}

void Join::sample(std::size_t bits) {
  state_.prepare(watch_);
  const std::size_t length = std::min(std::size_t{1} << (bits / 2 - 4), longest_list());
  make_lists(0, 2 * length, bits);
  join_pairs(state_, length, watch_);
}

void Join::prove(std::size_t list_length) {
  state_.prepare(watch_);
  // In a typical best solution each key is among the top 2^(-nullity / 4) of its class.
  double share = list_length == 0 ? 6 * std::exp2(-static_cast<double>(state_.bits()) / 4) : 0;
  for (std::size_t shortest = list_length == 0 ? 64 : list_length;; share *= 4) {
    make_lists(share, shortest, Scanner::max_bits);
    shorten_lists();
    watch_.show_seconds_left(std::nullopt);
    std::int64_t tops = 0;
    std::size_t listed = 0;
    bool can_grow = false;
    for (const JoinClass& part : state_.classes) {
      tops += part.list.ceiling(0);
      listed += part.list.keys().size();
      const double asked = std::max(std::ldexp(share, static_cast<int>(part.rank())), static_cast<double>(shortest));
      can_grow = can_grow || (part.list.cut() != KeyList::no_score && asked < static_cast<double>(longest_list()));
    }
    state_.limit_score(tops);
    parallel_for(watch_, workers_for(watch_, 4, 30 * static_cast<double>(listed)), 4,
                 [&](std::uint64_t part, unsigned /*worker*/) { state_.classes[part].list.build_index(watch_); });
    join_triples(state_, watch_);
    if (lists_suffice() || !can_grow) join_pairs(state_, 0, watch_);
    if (lists_suffice()) return best_.prove();
    if (!can_grow) {
      if (!only_few_lone_keys_remain(state_)) throw OutOfRoom{};
      join_lone_keys(state_, watch_);
      return best_.prove();
    }
    shortest = std::min(4 * shortest, longest_list());
  }
}

class JoinMethod : public Method {
 public:
  explicit JoinMethod(const Job& job) : job_(job) {}

  void plan(Round round, double cheapest) override {
    if (round != Round::forced && (round != Round::glance || cheapest <= tuning.choice.trivial)) return;
    cost_ = join_.emplace(job_.coset, job_.best, job_.watch).cost();
  }
  double estimate(double /*enough*/) override { return cost_; }
  void run() override { join_->prove(job_.task.list_length); }
  bool finds_good_solutions() const override { return true; }

  bool sample(double budget) override {
    for (int bits = 24; std::ldexp(2.0, bits) <= budget; bits += 3) join_->sample(bits);
    return true;
  }

 private:
  Job job_;
  std::optional<Join> join_;
  double cost_ = INFINITY;
};

}  // namespace

std::unique_ptr<Method> join_method(const Job& job) {
  // A button's signature and its class, which takes two more bits, must fit the tally's words.
  if (job.coset.solution.states() != 2 || job.coset.patterns.rows() + 2 > SignatureTally::max_bits) return nullptr;
  return std::make_unique<JoinMethod>(job);
}

}  // namespace lightsout
