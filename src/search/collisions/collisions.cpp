#include "search/collisions/collisions.hpp"

#include <cmath>
#include <memory>
#include <numeric>

#include "algebra/counting_sort.hpp"
#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/coset.hpp"
#include "search/tuning.hpp"

namespace lightsout {
namespace {

InformationSet random_set(const Coset& coset, Grid& patterns, Random& random, Watch& watch) {
  std::vector<std::uint32_t> order(patterns.columns());
  std::iota(order.begin(), order.end(), 0);
  shuffle_dearest_first(order, coset.objective, random);
  InformationSet set{echelon(patterns, watch, order), {}, {}};
  // The dear columns were put first to keep their presses few. From here on, presses are counted.
  set.prices.assign(set.pivots.size(), 1);
  const Grid live = live_columns(coset, watch);
  std::size_t row = 0;
  for (const std::uint32_t column : order) {
    if (row < set.pivots.size() && set.pivots[row].column == column) {
      ++row;
    } else if (live.at(0, column) != 0 && set.outside.size() < InformationSet::max_outside) {
      set.outside.push_back(column);
    }
  }
  return set;
}

// The most presses in a half that keep its list short enough, and that list's length.
std::pair<std::uint64_t, double> half_list(const Coset& coset, std::size_t dials, double longest) {
  constexpr std::uint64_t most = 8;
  BallSizes ball(coset.objective, most, 1, most + 1);
  for (std::size_t dial = 0; dial < dials; ++dial) ball.add({1, coset.solution.states()});
  std::uint64_t presses = 1;
  while (presses < most && ball.within(presses + 1) <= longest) ++presses;
  return {presses, ball.within(presses)};
}

void guess_once(const Coset& coset, std::uint64_t presses, double sums, Collector& best, Random random, Watch& watch) {
  const int states = coset.solution.states();
  Grid patterns = coset.patterns;
  const InformationSet set = random_set(coset, patterns, random, watch);
  SetForm form{coset, set, patterns, coset.solution};
  reduce_by(form.start, patterns, set.pivots);

  std::size_t digits = 1;
  for (double keys = states; keys * std::sqrt(states) * tuning.collisions.sums_per_bucket < sums; keys *= states)
    ++digits;
  std::vector<Block> blocks;
  for (std::size_t first = 0; first + digits <= sketch_columns(set, states); first += digits)
    blocks.push_back({first, digits, 0});
  Filter filter{filter_columns(set, states), 0};
  while (filter.most < filter.columns &&
         share_passing({filter.columns, filter.most + 1}, digits, states) < tuning.collisions.share_to_weigh)
    ++filter.most;

  const Sketches sketches(form, blocks);
  Matcher matcher(sketches, filter, best, watch);
  // Coarse rows come first and are free, so they are left out.
  const std::vector<Dial>& dials = sketches.dials.dials;
  const std::size_t first = std::count_if(dials.begin(), dials.end(), [](const Dial& dial) { return dial.price == 0; });
  const std::size_t middle = (first + dials.size()) / 2;
  matcher.fill_left(first, middle, presses);
  matcher.fill_right(middle, dials.size(), presses);
  matcher.match({0, presses + 1}, presses);
}

}  // namespace

bool collisions_can_guess(const Coset& coset) {
  const std::size_t rows = coset.patterns.rows();
  const std::size_t sketch = 2 * Packing(coset.solution.states()).per_word();
  return rows >= 8 && rows <= 2000 && coset.solution.columns() >= rows + sketch / 8 &&
         coset.solution.columns() <= rows + 3 * sketch;
}

void guess_by_collisions(const Coset& coset, double nanoseconds, Collector& best, Random& random, Watch& watch) {
  const int states = coset.solution.states();
  const auto rows = static_cast<double>(coset.patterns.rows());
  const auto memory = static_cast<double>(watch.memory());
  // Measured, in nanoseconds: a sum's part in all the blocks, and an elimination.
  constexpr double per_sum = 120;
  const double elimination =
      rows * rows * static_cast<double>(coset.solution.words(0).size() + 32) / (states == 2 ? 12 : 2);
  const auto [presses, sums] = half_list(
      coset, (coset.patterns.rows() + 1) / 2,
      std::min({tuning.collisions.longest_half, nanoseconds / per_sum / 4, memory / 8 / Matcher::bytes_per_sum}));
  const auto units = static_cast<std::uint64_t>(nanoseconds / (elimination + per_sum * sums)) + 1;
  const double bytes =
      2 * sums * Matcher::bytes_per_sum + 2 * grid_bytes(coset.patterns.rows(), coset.solution.columns(), states);
  const auto workers =
      static_cast<unsigned>(std::clamp<double>(memory / 4 / bytes, 1, workers_for(watch, units, nanoseconds)));
  const std::uint64_t seed = random.next();
  parallel_for(watch, workers, units, [&, half = presses, length = sums](std::uint64_t unit, unsigned /*worker*/) {
    guess_once(coset, half, length, best, Random(mix(seed + unit)), watch);
  });
}

std::size_t sketch_columns(const InformationSet& set, int states) {
  return std::min(set.outside.size(), 2 * Packing(states).per_word());
}

std::size_t filter_columns(const InformationSet& set, int states) {
  return std::min<std::size_t>(sketch_columns(set, states), 64);
}

Dials::Dials(const InformationSet& set, int states) {
  for (const bool coarse : {true, false}) {
    for (std::size_t row = set.pivots.size(); row-- > 0;) {
      if (coarse == (set.pivots[row].value == 1)) continue;
      dials.push_back({coarse ? 0 : set.prices[row], states / set.pivots[row].value});
      rows.push_back(row);
    }
  }
}

double share_passing(Filter filter, std::size_t agreed, int states) {
  const std::size_t columns = filter.columns - std::min(filter.columns, agreed);
  double exactly = 1;
  for (std::size_t column = 0; column < columns; ++column) exactly /= states;
  double share = 0;
  for (std::size_t pressed = 0; pressed <= std::min<std::size_t>(filter.most, columns); ++pressed) {
    share += exactly;
    exactly *= static_cast<double>((columns - pressed) * (states - 1)) / static_cast<double>(pressed + 1);
  }
  return share;
}

Sketches::Sketches(const SetForm& set_form, const std::vector<Block>& key_blocks)
    : form(set_form), packing(form.start.states()), dials(form.set, form.start.states()), blocks(key_blocks) {
  const int states = form.start.states();
  const auto sketch_of = [&, columns = sketch_columns(form.set, states)](const Grid& matrix, std::size_t row) {
    Wide sketch = 0;
    for (std::size_t i = 0; i < columns; ++i) sketch |= packing.digit(i, matrix.at(row, form.set.outside[i]));
    return sketch;
  };
  start = sketch_of(form.start, 0);
  for (const std::uint32_t row : dials.rows) {
    const Wide once = sketch_of(form.patterns, row);
    multiples.push_back(0);
    for (int multiple = 1; multiple < states; ++multiple) multiples.push_back(packing.add(multiples.back(), once));
  }
  for (const Block& block : blocks) {
    expect(block.digits <= packing.per_word(), "a key of one word");
    std::vector<std::uint64_t>& ways = offsets.emplace_back(1, 0);
    std::vector<std::uint64_t> costs{0};
    for (std::size_t digit = 0; digit < block.digits; ++digit) {
      for (std::size_t way = 0, before = ways.size(); way < before; ++way) {
        for (int value = 1; value < states; ++value) {
          const std::uint64_t cost = form.coset.objective.cost(form.set.outside[block.first + digit], value, states);
          if (costs[way] + cost > block.radius) continue;
          ways.push_back(ways[way] | static_cast<std::uint64_t>(packing.digit(digit, states - value)));
          costs.push_back(costs[way] + cost);
        }
      }
    }
  }
}

Matcher::Matcher(const Sketches& sketches, Filter filter, Collector& best, Watch& watch)
    : sketches_(sketches), filter_(filter), best_(best), pace_(watch), solution_(sketches.form.start) {}

void Matcher::branch(std::vector<PatternSum>& sums, std::size_t parent, std::size_t dial, Band band) const {
  const int states = solution_.states();
  const auto [price, positions] = sketches_.dials.dials[dial];
  for (int multiple = 1; multiple < positions; ++multiple) {
    const std::uint64_t cost = sums[parent].cost + price * sketches_.form.coset.objective.presses(multiple, states);
    if (cost < band.from || cost >= band.to) continue;
    sums.push_back({sketches_.packing.add(sums[parent].sketch, sketches_.multiples[dial * states + multiple]), cost,
                    static_cast<std::uint32_t>(parent), static_cast<std::uint32_t>(dial),
                    static_cast<std::uint32_t>(multiple)});
  }
}

void Matcher::fill(std::vector<PatternSum>& sums, Wide root, std::size_t first, std::size_t end, std::uint64_t budget) {
  sums.assign(1, {root, 0, 0, 0, 0});
  for (std::size_t parent = 0; parent < sums.size(); ++parent) {
    const std::uint64_t left = budget - sums[parent].cost;
    for (std::size_t dial = parent == 0 ? first : sums[parent].dial + 1U;
         dial < end && sketches_.dials.dials[dial].price <= left; ++dial) {
      branch(sums, parent, dial, {0, budget + 1});
      pace_.spend(8);
    }
  }
}

void Matcher::extend_left(std::size_t dial, Band band) {
  for (std::size_t parent = 0, before = left_.size(); parent < before; ++parent) {
    branch(left_, parent, dial, band);
    pace_.spend(8);
  }
}

void Matcher::select(const std::vector<PatternSum>& sums, Band band, bool negate, std::vector<std::uint32_t>& chosen,
                     std::vector<Wide>& digits) {
  chosen.clear();
  digits.clear();
  for (std::size_t index = 0; index < sums.size(); ++index) {
    if (sums[index].cost < band.from || sums[index].cost >= band.to) continue;
    chosen.push_back(index);
    digits.push_back(negate ? sketches_.packing.negate(sums[index].sketch) : sums[index].sketch);
  }
  pace_.spend(4 * sums.size());
}

// The left sums are negated, so a pair has no press exactly where its two sketches agree.
void Matcher::match(Band left_band, std::uint64_t right_budget) {
  select(left_, left_band, true, left_chosen_, left_digits_);
  if (left_chosen_.empty()) return;
  select(right_, {0, right_budget + 1}, false, right_chosen_, right_digits_);
  for (std::size_t block = 0; block < sketches_.blocks.size(); ++block)
    probe(block, build_table(sketches_.blocks[block]));
}

ProbeJob::Query Matcher::query_of(Wide digits, const Block& block) const {
  const Packing& packing = sketches_.packing;
  const std::size_t low = std::min(filter_.columns, packing.per_word());
  return {packing.cut(digits, block.first, block.digits), packing.cut(digits, 0, low),
          packing.cut(digits, low, filter_.columns - low)};
}

// Returns the number of bits of a bucket's number.
unsigned Matcher::build_table(const Block& block) {
  const std::size_t size = left_digits_.size();
  // With more buckets than keys, different keys seldom share one.
  const double keys = std::pow(solution_.states(), static_cast<double>(block.digits));
  const unsigned bits = std::bit_width(static_cast<std::uint64_t>(std::min(2 * keys, static_cast<double>(size))));
  const auto bucket_of = [bits](std::uint64_t key) { return key * ProbeJob::spread >> (64 - bits); };
  CountingSort sort(std::size_t{1} << bits);
  for (const Wide digits : left_digits_) sort.count(bucket_of(query_of(digits, block).key));
  sort.finish_counting();
  const bool binary = solution_.states() == 2;
  low_.resize(std::max(low_.size(), size + ProbeJob::group));
  high_.resize(binary ? 0 : low_.size());
  entries_.resize(low_.size());
  for (std::size_t index = 0; index < size; ++index) {
    const ProbeJob::Query entry = query_of(left_digits_[index], block);
    const std::uint32_t place = sort.place(bucket_of(entry.key));
    low_[place] = entry.low;
    if (!binary) high_[place] = entry.high;
    entries_[place] = index;
  }
  starts_ = sort.take_starts();
  pace_.spend(8 * size);
  return bits;
}

void Matcher::probe(std::size_t block, unsigned bucket_bits) {
  const std::vector<std::uint64_t>& offsets = sketches_.offsets[block];
  const Packing& packing = sketches_.packing;
  std::array<ProbeJob::Query, 256> queries;
  ProbeJob job{.states = static_cast<unsigned>(solution_.states()),
               .digit_bits = packing.width(),
               .ones = packing.cut(packing.ones(), 0, packing.per_word()),
               .low = low_.data(),
               .high = high_.data(),
               .starts = starts_.data(),
               .bucket_shift = 64 - bucket_bits,
               .queries = queries.data(),
               .query_count = 0,
               .offsets = offsets.data(),
               .offset_count = offsets.size(),
               .most_different = filter_.most,
               .found = [](void* matcher, std::size_t query,
                           std::size_t entry) { static_cast<Matcher*>(matcher)->take(query, entry); },
               .context = this};
  const std::size_t batch = std::max<std::size_t>(1, queries.size() / offsets.size());
  for (first_query_ = 0; first_query_ < right_digits_.size(); first_query_ += batch) {
    job.query_count = std::min(batch, right_digits_.size() - first_query_);
    for (std::size_t i = 0; i < job.query_count; ++i)
      queries[i] = query_of(right_digits_[first_query_ + i], sketches_.blocks[block]);
    pace_.spend(kernels().probe_buckets(job) / 4 + 4 * job.query_count * offsets.size());
  }
}

void Matcher::take(std::size_t query, std::size_t entry) {
  const Row solution = solution_.words(0);
  copy_row(solution, sketches_.form.start.words(0));
  const auto add = [&](const std::vector<PatternSum>& sums, std::size_t index) {
    for (; index != 0; index = sums[index].parent) {
      add_row(solution, sketches_.form.patterns.words(sketches_.dials.rows[sums[index].dial]), sums[index].multiple,
              solution_.states());
    }
  };
  add(left_, left_chosen_[entries_[entry]]);
  add(right_, right_chosen_[first_query_ + query]);
  best_.offer(solution);
  pace_.spend(50 + 8 * solution.size());
}

namespace {

class CollisionPlanner {
 public:
  CollisionPlanner(const Coset& coset, const InformationSet& set, std::uint64_t outside)
      : objective_(coset.objective), set_(set), states_(coset.solution.states()), outside_(outside) {}

  // Dear columns can hold few presses, so a filter may be stronger without the cheap ones.
  Filter strongest_filter() const {
    Filter strongest{0, 0};
    const std::size_t most = filter_columns(set_, states_);
    for (std::size_t columns = most; columns > 0; columns -= objective_.prices.empty() ? columns : 1 + columns / 8) {
      Filter filter{columns, 0};
      for (std::uint64_t left = outside_; filter.most < columns && price(columns - 1 - filter.most) <= left;)
        left -= price(columns - 1 - filter.most++);
      if (share_passing(filter, 0, states_) < share_passing(strongest, 0, states_)) strongest = filter;
    }
    return strongest;
  }

  void plan(CollisionPlan& plan) const {
    const std::vector<Dial> dials = Dials(set_, states_).dials;
    std::uint64_t grain = 0;
    for (const Dial& dial : dials) grain = std::gcd(grain, dial.price);
    // after[i] counts the sums of the dials from i on.
    std::vector<BallSizes> after(1, BallSizes(objective_, plan.inside, std::max<std::uint64_t>(grain, 1), 128));
    for (std::size_t dial = dials.size(); dial-- > 0;) {
      after.push_back(after.back());
      after.back().add(dials[dial]);
    }
    std::reverse(after.begin(), after.end());

    const double sums = after[0].within(plan.inside);
    Blocks best{.nanoseconds = INFINITY};
    const std::size_t columns = sketch_columns(set_, states_);
    for (std::size_t count = 1; count <= std::min<std::uint64_t>({columns, 24, outside_ + 1}); ++count) {
      Blocks blocks = cut_blocks(count, plan.filter);
      const double lists = 3 * std::sqrt(sums * static_cast<double>(dials.size()) * blocks.per_left * blocks.per_right);
      blocks.nanoseconds = lists + sums * blocks.per_pair;
      if (blocks.nanoseconds < best.nanoseconds || count == 1) best = std::move(blocks);
    }
    plan.blocks = best.blocks;
    set_allowances(plan, dials, after, best);
  }

 private:
  struct Blocks {
    std::vector<Block> blocks{};
    // What each left sum, each right sum and each pair costs, over all the blocks.
    double per_left = tuning.collisions.listing;
    double per_right = tuning.collisions.listing;
    double per_pair = 0;
    double offsets = 0;
    double nanoseconds = 0;
  };

  std::uint64_t price(std::size_t digit) const { return objective_.price(set_.outside[digit]); }

  // A cost above every block's radius is at least the sum of the radii plus one each. So outside_ + 1 is shared out
  // among the blocks, in proportion to their prices, and a block's radius is its share less one.
  Blocks cut_blocks(std::size_t count, Filter filter) const {
    const std::size_t columns = std::min(sketch_columns(set_, states_), count * Packing(states_).per_word());
    const auto weight = [&](std::size_t digit) { return std::min(price(digit), outside_ + 1); };
    std::uint64_t total = 0;
    for (std::size_t digit = 0; digit < columns; ++digit) total += weight(digit);
    Blocks cut;
    std::uint64_t so_far = 0;
    std::uint64_t shared = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t first = index * columns / count;
      const std::size_t end = (index + 1) * columns / count;
      for (std::size_t digit = first; digit < end; ++digit) so_far += weight(digit);
      const std::uint64_t share =
          static_cast<std::uint64_t>((Wide{outside_ + 1} * so_far + total / 2) / total) - shared;
      if (share == 0) continue;
      shared += share;
      cut.blocks.push_back({first, end - first, share - 1});
      BallSizes ball(objective_, share - 1, 1, 32);
      double keys = 1;
      for (std::size_t digit = first; digit < end; ++digit, keys *= states_) ball.add({price(digit), states_});
      const double offsets = ball.within(share - 1);
      const double passing = share_passing(filter, std::min(end, std::max(first, filter.columns)) - first, states_);
      cut.offsets += offsets;
      cut.per_left += tuning.collisions.filing;
      cut.per_right += tuning.collisions.probing * offsets;
      cut.per_pair += offsets / keys *
                      (tuning.collisions.comparing * (states_ == 2 ? 1 : 2) + passing * tuning.collisions.weighing);
    }
    return cut;
  }

  void set_allowances(CollisionPlan& plan, const std::vector<Dial>& dials, const std::vector<BallSizes>& after,
                      const Blocks& blocks) const {
    BallSizes before = after.back();
    const auto lefts = [&](std::uint64_t allowance) { return allowance == 0 ? 0 : before.within(allowance - 1); };
    const auto rights = [&](std::size_t dial, std::uint64_t spent) {
      return spent > plan.inside ? 0 : after[dial + 1].within(plan.inside - spent);
    };
    // Allowances are multiples of the step, or past all costs.
    const auto lowered = [&](std::uint64_t allowance) { return (allowance - 1) / before.step() * before.step(); };
    plan.allowances.assign(1, plan.inside + 1);
    plan.nanoseconds = 2 * after[0].within(plan.inside) * blocks.per_pair / (objective_.prices.empty() ? 2 : 1);
    for (std::size_t dial = 0; dial < dials.size(); ++dial) {
      const std::uint64_t allowance = plan.allowances.back();
      const double unsplit = lefts(allowance);
      before.add(dials[dial]);
      const auto next_time = [&](std::uint64_t next) {
        return lefts(next) * blocks.per_left + rights(dial + 1, next) * blocks.per_right;
      };
      std::uint64_t next = dial + 1 == dials.size() ? 0 : allowance;
      for (std::uint64_t lower = next; lower != 0;) {
        lower = lowered(lower);
        if (next_time(lower) < next_time(next)) next = lower;
      }
      plan.allowances.push_back(next);
      if (allowance == 0) continue;
      const double right = rights(dial, next);
      const double bands = next == allowance ? 1 : 2;
      plan.nanoseconds +=
          500 + bands * unsplit * (dials[dial].positions - 1) * blocks.per_left + right * blocks.per_right;
      plan.bytes = std::max(plan.bytes, Matcher::bytes_per_sum * (unsplit * dials[dial].positions + right));
    }
    plan.bytes += 32 * blocks.offsets;
  }

  const Objective& objective_;
  const InformationSet& set_;
  int states_;
  std::uint64_t outside_;
};

// The sums that are split after this dial.
void collide_at(std::size_t dial, const CollisionPlan& plan, const Sketches& sketches, Matcher& matcher) {
  const std::uint64_t allowance = plan.allowances[dial];
  const std::uint64_t least = plan.allowances[dial + 1];
  if (allowance == 0 || least > plan.inside) return;
  const auto [price, positions] = sketches.dials.dials[dial];
  const std::uint64_t end = std::min(plan.inside + 1, allowance + price * (positions - 1));
  if (least >= end) return;
  matcher.fill_left(0, dial, allowance - 1);
  matcher.extend_left(dial, {least, end});
  matcher.fill_right(dial + 1, sketches.dials.dials.size(), plan.inside - least);
  // Dearer left sums go with fewer right ones. Half a press at a time follows that closely enough.
  const std::uint64_t width = std::max((price + 1) / 2, (end - least + 15) / 16);
  for (std::uint64_t from = least; from < end; from += width) matcher.match({from, from + width}, plan.inside - from);
}

}  // namespace

std::optional<CollisionPlan> CollisionPlan::make(const Coset& coset, const InformationSet& set, std::uint64_t inside,
                                                 std::uint64_t outside, bool forced) {
  // A list that is not yet full has no bar, and so no budget.
  if (set.outside.empty() || outside > Bounds::unknown / 2) return std::nullopt;
  const CollisionPlanner planner(coset, set, outside);
  CollisionPlan plan{.inside = inside, .filter = planner.strongest_filter()};
  if (!forced && share_passing(plan.filter, 0, coset.solution.states()) > 0.2) return std::nullopt;
  planner.plan(plan);
  return plan;
}

void collide(const SetForm& form, const CollisionPlan& plan, Collector& best, Watch& watch) {
  const Sketches sketches(form, plan.blocks);
  const std::size_t units = form.set.pivots.size();
  const auto workers = static_cast<unsigned>(std::clamp<double>(static_cast<double>(watch.memory()) / 2 / plan.bytes, 1,
                                                                workers_for(watch, units, plan.nanoseconds)));
  std::vector<std::unique_ptr<Matcher>> matchers(workers);
  parallel_for(watch, workers, units, [&](std::uint64_t dial, unsigned worker) {
    if (!matchers[worker]) matchers[worker] = std::make_unique<Matcher>(sketches, plan.filter, best, watch);
    collide_at(dial, plan, sketches, *matchers[worker]);
  });
}

}  // namespace lightsout
