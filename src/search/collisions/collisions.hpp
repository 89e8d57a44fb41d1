// Lists a band of an information set by collisions, without forming most of its sums. After Stern ("A method for
// finding codewords of small weight", 1988), and exact.
//
// Example: a set of 70 buttons, 70 more outside it, and we want the solutions of at most 16 presses with 8 on the set.
// There are 9 billion sums of 8 patterns. But the other 8 presses cannot put two in each of five blocks of 14 outside
// buttons, so some block has at most one. Write each sum as a left sum of early patterns plus a right sum of late ones,
// put the left sums in buckets by their 14 bits on the block, and let each right sum look in the 15 buckets that would
// leave at most one press there. Over five blocks, that compares 40 million pairs.
//
// Each sum is split at one place. Going through the patterns in order, its cost so far only rises, while an allowance
// only falls; it is split after the first pattern at which the cost is above the allowance. Any falling allowances are
// correct. They are chosen so that the two lists are about equally long at each place, and each place is a unit of
// work.
#pragma once

#include "runtime/random.hpp"
#include "search/collector.hpp"
#include "search/packing.hpp"
#include "search/sets/set_form.hpp"
#include "simd/kernels.hpp"

namespace lightsout {

// Collisions on random information sets: the best way known to a light solution of a dense wiring, and no proof. After
// Stern (1988) and Dumer ("On minimum distance decoding of linear codes", 1991).
//
// Example: of the 32 presses of a light solution on 260 buttons, a random set of 130 holds only 6 now and then, 3 in
// each half, with at most one more on a block of 14 other buttons. Matching the two halves' 44,000 sums on that block
// then finds it, having compared one pair in a thousand.

/// Whether a sketch covers enough of the buttons to tell a light solution by.
bool collisions_can_guess(const Coset& coset);
/// Tries random sets for about this long on one thread. `coset` need not be normalised.
void guess_by_collisions(const Coset& coset, double nanoseconds, Collector& best, Random& random, Watch& watch);

// The step that collision searches share: from two lists of sums of patterns, find the pairs whose total is light.
//
// A sum is known only by its sketch, its presses on a few dozen columns outside the information set. One list is put in
// buckets by its digits on a block of those columns, and each sum of the other looks in the buckets that would leave
// few presses on the block. A pair that also leaves few on the filter's columns is weighed in full.

/// How many outside columns a sketch has, and how many of those a filter may have.
std::size_t sketch_columns(const InformationSet& set, int states);
std::size_t filter_columns(const InformationSet& set, int states);

/// The rows of a set as dials, from the cheapest up. A coarse row is free, since its multiples do not tell its presses.
struct Dials {
  Dials(const InformationSet& set, int states);

  std::vector<Dial> dials;
  std::vector<std::uint32_t> rows;
};

/// Consecutive digits of the sketch, and the most that the presses on them may cost.
struct Block {
  std::size_t first;
  std::size_t digits;
  std::uint64_t radius;
};

/// Passes a pair that presses at most `most` of the sketch's first columns.
struct Filter {
  std::size_t columns;
  unsigned most;
};

/// The share of random pairs that pass, when they are known to agree on `agreed` of the columns.
double share_passing(Filter filter, std::size_t agreed, int states);

/// What all threads share.
struct Sketches {
  Sketches(const SetForm& set_form, const std::vector<Block>& key_blocks);

  const SetForm& form;
  const Packing packing;
  const Dials dials;
  const std::vector<Block> blocks;
  Wide start;
  std::vector<Wide> multiples;                      // K for each dial
  std::vector<std::vector<std::uint64_t>> offsets;  // for each block, minus each way to press it within its radius
};

/// A sum of patterns: an earlier one of its list, plus a multiple of a later dial's pattern.
struct PatternSum {
  Wide sketch;
  std::uint64_t cost;
  std::uint32_t parent;
  std::uint32_t dial : 24;
  std::uint32_t multiple : 8;  // 0 for the first of a list
};

/// One for each thread.
class Matcher {
 public:
  /// The most that a sum takes, in its list and in the tables.
  static constexpr double bytes_per_sum = 128;

  Matcher(const Sketches& sketches, Filter filter, Collector& best, Watch& watch);

  /// Fills a list with all sums of the dials from `first` to `end` that cost at most `budget`.
  void fill_left(std::size_t first, std::size_t end, std::uint64_t budget) { fill(left_, 0, first, end, budget); }
  void fill_right(std::size_t first, std::size_t end, std::uint64_t budget) {
    fill(right_, sketches_.start, first, end, budget);
  }
  /// Adds each multiple of one more dial to each left sum, where the cost then lies in the band.
  void extend_left(std::size_t dial, Band band);

  /// Offers the solutions that are a left sum in the band plus a right sum within the budget, that are within the
  /// radius of some block, and that pass the filter.
  void match(Band left_band, std::uint64_t right_budget);

 private:
  void fill(std::vector<PatternSum>& sums, Wide root, std::size_t first, std::size_t end, std::uint64_t budget);
  void branch(std::vector<PatternSum>& sums, std::size_t parent, std::size_t dial, Band band) const;
  void select(const std::vector<PatternSum>& sums, Band band, bool negate, std::vector<std::uint32_t>& chosen,
              std::vector<Wide>& digits);
  ProbeJob::Query query_of(Wide digits, const Block& block) const;
  unsigned build_table(const Block& block);
  void probe(std::size_t block, unsigned bucket_bits);
  void take(std::size_t query, std::size_t entry);

  const Sketches& sketches_;
  Filter filter_;
  Collector& best_;
  Pace pace_;
  std::vector<PatternSum> left_;
  std::vector<PatternSum> right_;
  // The sums that take part in one match, and their sketches.
  std::vector<std::uint32_t> left_chosen_;
  std::vector<std::uint32_t> right_chosen_;
  std::vector<Wide> left_digits_;
  std::vector<Wide> right_digits_;
  // The left ones, bucket by bucket.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint64_t> low_;
  std::vector<std::uint64_t> high_;
  std::vector<std::uint32_t> entries_;
  std::size_t first_query_ = 0;
  Grid solution_;
};

struct CollisionPlan {
  /// For the solutions that cost at most `inside` on the set and `outside` on the other live columns. Nothing where
  /// collisions cannot help, unless they are `forced`.
  static std::optional<CollisionPlan> make(const Coset& coset, const InformationSet& set, std::uint64_t inside,
                                           std::uint64_t outside, bool forced);

  std::uint64_t inside;
  /// A cost of at most `outside` is within the radius of one of them.
  std::vector<Block> blocks{};
  Filter filter{};
  /// Before each dial, and after the last: a sum is not yet split if its cost so far is below this.
  std::vector<std::uint64_t> allowances{};
  double nanoseconds = 0;
  /// For each thread.
  double bytes = 0;
};

/// Offers those solutions, and perhaps others.
void collide(const SetForm& form, const CollisionPlan& plan, Collector& best, Watch& watch);

}  // namespace lightsout
