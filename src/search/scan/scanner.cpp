#include "search/scan/scanner.hpp"

#include <cmath>

namespace lightsout {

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
