// Scores every choice of quiet patterns, at a fraction of a cycle each.
//
// Write each term's weight (tally.hpp) in a table, at its signature. Then, for each bit in turn, replace every two
// entries p and q that differ in only that bit by p + q and p - q. Entry y ends as the score of choice y:
//
//   signature   00  01  10  11
//   weight       0  -2   1   0
//   low bit     -2   2   1   1
//   high bit    -1   3  -3   1      choice 01 scores best
//
// This is the fast Walsh-Hadamard transform, as Be'ery and Snyders (1986) use it to decode. A table of all choices
// would fit no cache, so the bits of a choice have four jobs:
//
//   highest | unit | step | slot | lane | lowest
//
//   unit  One call of scan(). These bits are the same on every processor, and the split of the others is not.
//   step  One table after another, in Gray-code order, so that a step flips the signs of one set of terms.
//   slot  The vector in the table. Only these bits are transformed.
//   lane  The place in a vector. A term is a whole vector, with the signs that these bits give.
//
// Terms that have the same slot and lane bits, and weights of one size, form a bundle. It is added as one vector, which
// is picked by how many of its terms are negative at this step. With few bundles, the table can be small.
//
// Lanes are 16 or 32 bits, as the sum of the weights demands. Where even 32 would overflow, the weights are rounded.
// The floor is then lowered by the most that this can change a score, and each hit gets back what was rounded off.
//
// Signs mostly cancel, so nearly all scores are far smaller than that sum. Where they are, a long scan takes lanes of 8
// bits, and does a table that overflows them again with 16. If nearly all bundles are even, as four mirror images are,
// these lanes hold half of a score, and one term of each odd bundle is rounded off.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "search/plan.hpp"
#include "search/scan/tally.hpp"

namespace lightsout {

/// Who a scan is for. Both functions are called from any thread.
struct ScanClient {
  /// Lower scores are not wanted. It may rise at any time.
  std::function<std::int64_t()> floor;
  /// Only the best score matters, so a hit may spare those below it.
  bool best_only;
  /// Takes choices with their scores.
  std::function<void(std::span<const ScanHit>)> take;
};

class Scanner {
 public:
  static constexpr std::size_t max_bits = 62;
  /// The lowest bits of a choice, in which terms must agree to form a bundle, when the table is small.
  static constexpr std::size_t bundled_bits = 14;
  /// The estimate that methods are chosen by. It is the same on every processor, and so is the choice.
  static double nanoseconds(std::size_t bits);
  /// How many of a choice's `bits` one unit should cover.
  static std::size_t bits_in_unit(std::size_t bits, std::size_t terms);

  /// A unit is 2^low_bits choices.
  Scanner(std::span<const Term> terms, std::size_t low_bits, std::uint64_t memory);
  int lane_bytes() const { return lane_bytes_; }

  /// One thread's tables, made at its first scan.
  class Workspace;
  unsigned most_workers() const;
  /// Scores the choices whose bits above the low ones spell `unit`.
  void scan(std::uint64_t unit, const ScanClient& client, Workspace& workspace) const;

 private:
  struct alignas(64) Line {
    std::array<std::uint8_t, 64> bytes;
  };
  struct Bundle {
    std::int64_t size;    // of each term's weight
    std::uint32_t entry;  // the slot and lane bits
    int terms;
  };
  static constexpr int most_in_bundle = 8;  // its signs fill a byte
  struct SignBit {
    std::uint32_t place;  // in signs_; until make_signs(), the number of the bundle
    std::uint8_t bit;
  };

  std::vector<std::int64_t> round_weights(std::span<const Term> terms);
  std::vector<Bundle> choose_table(int lane_bytes, std::span<const std::int64_t> weights);
  bool fit_bytes(std::vector<Bundle>& bundles, std::span<std::int64_t> weights);
  std::vector<Bundle> make_bundles(std::span<const std::int64_t> weights);
  std::vector<std::uint32_t> make_vectors(std::span<const Bundle> bundles);
  std::vector<std::uint32_t> make_offsets(std::span<const Bundle> bundles, std::span<const std::uint32_t> vector_of);
  void make_signs(std::span<const std::int64_t> weights, std::span<const std::uint32_t> place_of);
  std::size_t table_lines() const { return (kernels().vector_bytes << levels_) / sizeof(Line); }
  ScanHit* make_exact(ScanHit* hits, ScanHit* end, std::uint64_t high, std::int64_t floor) const;

  std::vector<Word> signatures_;
  std::vector<Word> rest_signatures_;  // of the terms that were rounded, with what was rounded off
  std::vector<std::int64_t> rest_weights_;
  std::size_t low_bits_;
  std::uint64_t memory_;
  std::int64_t total_ = 0;    // of the rounded weights' sizes
  std::int64_t quantum_ = 1;  // what a rounded weight of 1 stands for
  std::int64_t error_ = 0;    // the most that rounding changes a score by
  int halvings_ = 0;          // 1 if the lanes hold half of a rounded score
  int safe_levels_ = 0;       // as in ScanJob
  int lane_bytes_ = 0;
  int lane_bits_ = 0;
  int levels_ = 0;  // the slot's bits
  int step_bits_ = 0;
  // A vector of zeros, and then for each kind of bundle its vectors with no term negative, with one, and so on.
  std::vector<Line> vectors_;
  std::vector<std::uint32_t> offsets_;  // ScanJob::sources, then ScanJob::sums, as if no term were negative
  std::vector<std::uint32_t> sums_before_;
  std::vector<std::uint8_t> signs_;  // beside each offset, a bit for each term whose weight is negative
  std::vector<std::uint8_t> flips_;  // for each bit of a step, what it XORs into the signs
  std::vector<SignBit> sign_of_;     // for each term
  std::unique_ptr<Scanner> wider_;   // beside lanes of 8 bits; its unit is one of their tables
};

class Scanner::Workspace {
  friend class Scanner;
  // Left uninitialised: a table is written before it is read, and hits are few.
  std::unique_ptr<Line[]> vectors_;
  std::unique_ptr<ScanHit[]> hits_;
  std::vector<std::uint32_t> offsets_;
  std::vector<std::uint8_t> signs_;
  std::vector<std::uint8_t> unit_flips_;
  std::unique_ptr<Workspace> wider_;
};

/// The `turn`th of 2^bits units, in an order that makes the early ones a fair sample: an odd factor visits each once.
inline std::uint64_t scattered(std::uint64_t turn, std::size_t bits) {
  return turn * 0x9e3779b97f4a7c15 & ((std::uint64_t{1} << bits) - 1);
}

/// Adds the terms to `identity`, whatever their order.
Fingerprint with_terms(Fingerprint identity, std::span<const Term> terms);

/// Scans all 2^bits choices as a plan. `plan` brings the identity and what is shared; the units are filled in here.
void scan_all(std::span<const Term> terms, std::size_t bits, const ScanClient& client, Plan plan, Watch& watch);

}  // namespace lightsout
