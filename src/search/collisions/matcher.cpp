#include "search/collisions/matcher.hpp"

#include <cmath>

#include "algebra/counting_sort.hpp"
#include "runtime/expect.hpp"

namespace lightsout {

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
    pace_.spend(run_probes(job) / 4 + 4 * job.query_count * offsets.size());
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

}  // namespace lightsout
