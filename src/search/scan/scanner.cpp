#include "search/scan/scanner.hpp"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "runtime/expect.hpp"

namespace lightsout {
namespace {

// Turns a scanner's terms into the vectors, offsets and signs that its tables are filled from.

constexpr std::size_t most_lanes = 64;

// The sign that a signature's lane bits give to each lane.
constexpr auto lane_signs = [] {
  std::array<std::array<std::int8_t, most_lanes>, most_lanes> signs{};
  for (unsigned bits = 0; bits < most_lanes; ++bits) {
    for (unsigned lane = 0; lane < most_lanes; ++lane) signs[bits][lane] = std::popcount(bits & lane) % 2 == 0 ? 1 : -1;
  }
  return signs;
}();

}  // namespace

Scanner::Scanner(std::span<const Term> terms, std::size_t low_bits, std::uint64_t memory)
    : signatures_(terms.size()), low_bits_(low_bits), memory_(memory) {
  std::transform(terms.begin(), terms.end(), signatures_.begin(), [](const Term& term) {
    expect(term.signature >> max_bits == 0, "signatures of at most max_bits");
    return static_cast<Word>(term.signature);
  });
  std::vector<std::int64_t> rounded = round_weights(terms);
  // A scan of fewer bits is over before a second scanner is set up.
  constexpr std::size_t worth_bytes = 20;
  std::vector<Bundle> bundles;
  const bool try_bytes = kernels().byte_lanes && low_bits >= worth_bytes;
  if (try_bytes) bundles = choose_table(1, rounded);
  if (try_bytes && step_bits_ > 0 && fit_bytes(bundles, rounded)) {
    wider_ = std::make_unique<Scanner>(terms, levels_ + lane_bits_, memory);
  } else {
    bundles = choose_table(total_ < INT16_MAX ? 2 : 4, rounded);
  }
  for (std::size_t term = 0; term < terms.size(); ++term) {
    const std::int64_t rest = terms[term].weight - rounded[term] * quantum_;
    if (rest == 0) continue;
    rest_signatures_.push_back(signatures_[term]);
    rest_weights_.push_back(rest);
    error_ += std::abs(rest);
  }
  make_signs(rounded, make_offsets(bundles, make_vectors(bundles)));
}

std::vector<Scanner::Bundle> Scanner::choose_table(int lane_bytes, std::span<const std::int64_t> weights) {
  lane_bytes_ = lane_bytes;
  lane_bits_ = std::countr_zero(kernels().vector_bytes / lane_bytes_);

  // The table starts as one block. Measured, a bundle that shares its slot costs a little more than a further pass over
  // a slot. So the table grows by a whole pass at a time, until it has at most two bundles a slot, or is past any
  // cache, or its hits would not fit the memory.
  const int pass_levels = kernels().pass_levels;
  const int above_lanes = static_cast<int>(low_bits_) - lane_bits_;
  int most_levels = 18;
  while (most_levels > 9 && (sizeof(ScanHit) << (most_levels + lane_bits_)) > memory_ / 8) --most_levels;
  most_levels = std::clamp(above_lanes, 2 * pass_levels, most_levels);
  levels_ = std::min(kernels().block_levels, most_levels);
  std::vector<Bundle> bundles = make_bundles(weights);
  while (levels_ < most_levels && std::size_t{2} << levels_ < bundles.size()) {
    levels_ = std::min(levels_ + pass_levels, most_levels);
    bundles = make_bundles(weights);
  }
  step_bits_ = std::max(above_lanes - levels_, 0);
  return bundles;
}

// Whether lanes of 8 bits will do. If they need the scores halved, this rounds off a term of each odd bundle.
bool Scanner::fit_bytes(std::vector<Bundle>& bundles, std::span<std::int64_t> weights) {
  // The standard deviation of a lane. At this, one vector in eight is taken for a hit since it nears a limit.
  constexpr double most_spread = 36;
  double variance = 0;
  std::int64_t odd = 0;
  std::vector<std::int64_t> in_slot(std::size_t{1} << levels_);
  for (const auto& [size, entry, terms] : bundles) {
    variance += static_cast<double>(size) * static_cast<double>(size) * terms;
    odd += size * terms % 2 * size;
    in_slot[entry >> lane_bits_] += size * terms;
  }
  const double spread = std::sqrt(variance);
  const int halvings = spread > most_spread ? 1 : 0;
  // Each level adds up two neighbouring groups of slots.
  for (safe_levels_ = 0; in_slot.size() > 1; ++safe_levels_) {
    for (std::size_t i = 0; 2 * i < in_slot.size(); ++i) in_slot[i] = in_slot[2 * i] + in_slot[2 * i + 1];
    in_slot.resize(in_slot.size() / 2);
    if (*std::max_element(in_slot.begin(), in_slot.end()) >> halvings > INT8_MAX) break;
  }
  if (safe_levels_ < kernels().pass_levels) return false;
  // Rounding off much would lower the floor, and multiply the hits.
  if (halvings == 1 && (spread > 2 * most_spread || static_cast<double>(odd) > spread / 8)) return false;
  halvings_ = halvings;
  for (std::size_t term = 0; term < weights.size() && halvings == 1; ++term) {
    Bundle& bundle = bundles[sign_of_[term].place];
    if (bundle.size * bundle.terms % 2 == 0) continue;
    --bundle.terms;
    weights[term] = 0;
    sign_of_[term].bit = 0;
  }
  return true;
}

std::vector<std::int64_t> Scanner::round_weights(std::span<const Term> terms) {
  std::int64_t sum = 0;
  std::int64_t divisor = 0;
  std::vector<std::int64_t> rounded(terms.size());
  for (std::size_t term = 0; term < terms.size(); ++term) {
    const std::int64_t weight = rounded[term] = terms[term].weight;
    sum += std::abs(weight);
    if (divisor != 1) divisor = std::gcd(divisor, weight);
  }
  constexpr std::int64_t room = INT32_MAX / 4 * 3;  // the rest is for weights that round up
  quantum_ = std::max<std::int64_t>(divisor, 1);
  if (sum / quantum_ >= INT32_MAX) quantum_ = sum / room + 1;
  if (quantum_ == 1) {
    total_ = sum;
    return rounded;
  }
  for (std::int64_t& weight : rounded) {
    const std::int64_t size = (std::abs(weight) + quantum_ / 2) / quantum_;
    total_ += size;
    weight = weight < 0 ? -size : size;
  }
  expect(total_ < INT32_MAX, "scores that fit a lane");
  return rounded;
}

// Also notes each term's bundle, and its bit there.
std::vector<Scanner::Bundle> Scanner::make_bundles(std::span<const std::int64_t> weights) {
  constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> latest_at(std::size_t{1} << std::min<std::size_t>(levels_ + lane_bits_, low_bits_), none);
  std::vector<Bundle> bundles;
  bundles.reserve(weights.size());
  sign_of_.resize(weights.size());
  for (std::size_t term = 0; term < weights.size(); ++term) {
    const auto entry = static_cast<std::uint32_t>(signatures_[term] & (latest_at.size() - 1));
    const std::int64_t size = std::abs(weights[term]);
    std::uint32_t& latest = latest_at[entry];
    if (latest == none || bundles[latest].size != size || bundles[latest].terms == most_in_bundle) {
      latest = bundles.size();
      bundles.push_back({size, entry, 0});
    }
    sign_of_[term] = {latest, static_cast<std::uint8_t>(1U << bundles[latest].terms++)};
  }
  return bundles;
}

// Bundles that differ only in their slots share their vectors. Returns the offset of each bundle's first.
std::vector<std::uint32_t> Scanner::make_vectors(std::span<const Bundle> bundles) {
  const std::size_t lanes = std::size_t{1} << lane_bits_;
  std::vector<std::pair<std::int64_t, std::size_t>> wanted{{0, 0}};  // a weight, and a signature's lane bits
  std::map<std::int64_t, std::array<std::array<std::uint32_t, most_lanes>, most_in_bundle + 1>> first_of_kind;
  const std::size_t vector_bytes = kernels().vector_bytes;
  std::vector<std::uint32_t> vector_of;
  vector_of.reserve(bundles.size());
  for (const auto& [size, entry, terms] : bundles) {
    std::uint32_t& first = first_of_kind[size][terms][entry % lanes];
    if (first == 0) {
      first = wanted.size();
      for (int negative = 0; negative <= terms; ++negative)
        wanted.emplace_back(size * (terms - 2 * negative) >> halvings_, entry % lanes);
    }
    vector_of.push_back(((1U << levels_) + first) * vector_bytes);
  }
  expect(wanted.size() < 1U << 25, "offsets that fit 32 bits");
  vectors_.resize((wanted.size() * vector_bytes + sizeof(Line) - 1) / sizeof(Line));
  const auto fill = [&]<class Lane>(Lane* out) {
    for (const auto& [weight, lane_part] : wanted) {
      for (std::size_t lane = 0; lane < lanes; ++lane) *out++ = static_cast<Lane>(weight) * lane_signs[lane_part][lane];
    }
  };
  if (lane_bytes_ == 1) fill(reinterpret_cast<std::int8_t*>(vectors_.data()));
  if (lane_bytes_ == 2) fill(reinterpret_cast<std::int16_t*>(vectors_.data()));
  if (lane_bytes_ == 4) fill(reinterpret_cast<std::int32_t*>(vectors_.data()));
  return vector_of;
}

// A slot with no bundle starts from the zeros, and one with a single bundle from its vector. With bundles a, b and c it
// starts from itself, after the sums "slot = a + b" and "slot = slot + c". So filling a table takes no branch.
// Returns where in the offsets each bundle is named.
std::vector<std::uint32_t> Scanner::make_offsets(std::span<const Bundle> bundles,
                                                 std::span<const std::uint32_t> vector_of) {
  const std::size_t slots = std::size_t{1} << levels_;
  const auto vector_bytes = static_cast<std::uint32_t>(kernels().vector_bytes);
  constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> first_in(slots, none);  // each slot's bundles, as a linked list
  std::vector<std::uint32_t> next_of(bundles.size());
  for (std::uint32_t bundle = 0; bundle < bundles.size(); ++bundle) {
    next_of[bundle] = std::exchange(first_in[bundles[bundle].entry >> lane_bits_], bundle);
  }

  offsets_.reserve(slots + 3 * bundles.size() + 64);
  offsets_.assign(slots, slots * vector_bytes);
  std::vector<std::uint32_t> place_of(bundles.size());
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    if (slot % scan_group == 0) sums_before_.push_back(offsets_.size() - slots);
    const std::uint32_t first = first_in[slot];
    if (first == none) continue;
    place_of[first] = next_of[first] == none ? slot : offsets_.size() + 1;
    offsets_[slot] = slot * vector_bytes;
    for (std::uint32_t bundle = next_of[first]; bundle != none; bundle = next_of[bundle]) {
      for (int operand = 0; operand < 3; ++operand) offsets_.push_back(slot * vector_bytes);
      place_of[bundle] = offsets_.size() - 1;
    }
  }
  sums_before_.push_back(offsets_.size() - slots);
  offsets_.resize((offsets_.size() + 63) / 64 * 64);  // whole vectors of signs
  for (std::size_t bundle = 0; bundle < bundles.size(); ++bundle) offsets_[place_of[bundle]] = vector_of[bundle];
  return place_of;
}

void Scanner::make_signs(std::span<const std::int64_t> weights, std::span<const std::uint32_t> place_of) {
  const std::size_t places = offsets_.size();
  signs_.resize(places);
  flips_.resize(step_bits_ * places);
  // Spans, since a store of a byte could change any member, which would then be loaded again.
  const std::span signs(signs_);
  const std::span flips(flips_);
  const std::span sign_of(sign_of_);
  const std::span signatures(signatures_);
  const int table_bits = lane_bits_ + levels_;
  for (SignBit& sign : sign_of) sign.place = place_of[sign.place];
  for (std::size_t term = 0; term < weights.size(); ++term) {
    const auto [place, bit] = sign_of[term];
    signs[place] |= static_cast<int>(weights[term] < 0) * bit;
    Word steps = signatures[term] >> table_bits;
    for (std::size_t at = place; at < flips.size(); at += places, steps /= 2) flips[at] |= steps % 2 * bit;
  }
}

// Measured with lanes of 16 bits and AVX-512. AVX2 takes about as long, the baseline twice that, and lanes of 8 bits
// half.
double Scanner::nanoseconds(std::size_t bits) { return std::ldexp(0.15, static_cast<int>(bits)); }

// About a thousand units, of 20 microseconds to 10 milliseconds, each with many more choices than there are terms.
std::size_t Scanner::bits_in_unit(std::size_t bits, std::size_t terms) {
  const std::size_t wanted = std::clamp<std::size_t>(bits, 27, 36) - 10;
  return std::min(bits, std::max<std::size_t>(wanted, std::bit_width(terms) + 6));
}

unsigned Scanner::most_workers() const {
  const std::uint64_t each = ((sizeof(ScanHit) + lane_bytes_) << (levels_ + lane_bits_)) +
                             sizeof(Line) * vectors_.size() + 6 * offsets_.size();
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(memory_ / 4 / (wider_ ? 2 * each : each), 1, Plan().most_workers));
}

// Turns places in a table into choices, and rounded scores into true ones. Returns the end of those still wanted.
ScanHit* Scanner::make_exact(ScanHit* hits, ScanHit* end, std::uint64_t high, std::int64_t floor) const {
  ScanHit* kept = hits;
  for (const ScanHit* hit = hits; hit != end; ++hit) {
    if (hit->index >> low_bits_ != 0) continue;  // the smallest table repeats a unit that is smaller still
    const std::uint64_t choice = high | hit->index;
    std::int64_t score = hit->score * (quantum_ << halvings_);
    if (error_ != 0)
      score += kernels().signed_sum(rest_signatures_.data(), rest_weights_.data(), rest_weights_.size(), choice);
    if (score >= floor) *kept++ = {choice, score};
  }
  return kept;
}

void Scanner::scan(std::uint64_t unit, const ScanClient& client, Workspace& workspace) const {
  if (!workspace.vectors_) {
    // NOLINTBEGIN(modernize-make-unique): it would zero them
    workspace.vectors_.reset(new Line[table_lines() + vectors_.size()]);
    workspace.hits_.reset(new ScanHit[std::size_t{1} << (levels_ + lane_bits_)]);
    // NOLINTEND(modernize-make-unique)
    std::copy(vectors_.begin(), vectors_.end(), workspace.vectors_.get() + table_lines());
  }
  std::vector<std::uint32_t>& offsets = workspace.offsets_;
  offsets.resize(offsets_.size());
  workspace.signs_ = signs_;
  workspace.unit_flips_.assign(signs_.size(), 0);
  for (std::size_t term = 0; unit != 0 && term < signatures_.size(); ++term) {
    const auto [place, bit] = sign_of_[term];
    workspace.unit_flips_[place] |= __builtin_parityll(signatures_[term] >> low_bits_ & unit) * bit;
  }
  const std::int64_t lane_unit = quantum_ << halvings_;
  ScanJob job{.vectors = workspace.vectors_.get(),
              .sums = offsets.data() + (std::size_t{1} << levels_),
              .sums_before = sums_before_.data(),
              .sources = offsets.data(),
              .levels = levels_,
              .lane_bytes = lane_bytes_,
              .safe_levels = safe_levels_,
              .floor = 0,
              .reach = client.best_only ? 2 * error_ / lane_unit : INT64_MAX};
  for (std::uint64_t step = 0; step < std::uint64_t{1} << step_bits_; ++step) {
    const std::uint8_t* const flips =
        step == 0 ? workspace.unit_flips_.data() : flips_.data() + std::countr_zero(step) * offsets.size();
    kernels().flip_signs(workspace.signs_.data(), flips, offsets_.data(), offsets.data(), offsets.size());
    const std::int64_t floor = client.floor();
    const std::int64_t least = floor - error_;
    job.floor = std::clamp(least / lane_unit + (least % lane_unit > 0 ? 1 : 0), -total_, total_ + 1);  // rounded up
    ScanHit* const hits = workspace.hits_.get();
    const std::uint64_t high = unit << low_bits_ | (step ^ step >> 1) << (levels_ + lane_bits_);
    const std::size_t count = kernels().scan(job, hits);
    if (count == ScanJob::overflowed) {
      if (!workspace.wider_) workspace.wider_ = std::make_unique<Workspace>();
      wider_->scan(high >> (levels_ + lane_bits_), client, *workspace.wider_);
      continue;
    }
    const ScanHit* const end = make_exact(hits, hits + count, high, floor);
    if (end != hits) client.take({hits, static_cast<std::size_t>(end - hits)});
  }
}

Fingerprint with_terms(Fingerprint identity, std::span<const Term> terms) {
  std::uint64_t sum = 0;
  for (const Term& term : terms) sum += mix(hash(term.signature) + mix(term.weight) + 1);
  return identity.add(terms.size()).add(sum);
}

void scan_all(std::span<const Term> terms, std::size_t bits, const ScanClient& client, Plan plan, Watch& watch) {
  const std::size_t low_bits = Scanner::bits_in_unit(bits, terms.size());
  const Scanner scanner(terms, low_bits, watch.memory());
  plan.units = std::uint64_t{1} << (bits - low_bits);
  plan.nanoseconds = Scanner::nanoseconds(bits);
  plan.most_workers = scanner.most_workers();
  std::vector<Scanner::Workspace> workspaces(workers_of(plan, watch));
  plan.run = [&](std::uint64_t turn, unsigned worker) {
    scanner.scan(scattered(turn, bits - low_bits), client, workspaces[worker]);
    return Findings();
  };
  run_plan(plan, watch);
}

}  // namespace lightsout
