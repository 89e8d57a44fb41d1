// The hot loops, as a table of functions. Each is written once, in loops.hpp or a file that it includes, and compiled
// for every instruction set; kernels() picks a table when it is first called.
//
// A row is an array of words laid out as in a Grid: one bit a cell with two states, one byte a cell with more.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lightsout {

// The hot loop of a collision search: look keys up in a table of buckets, and find the entries that differ from a query
// in few digits. search/packing.hpp draws the digits.

struct ProbeJob {
  /// The table is read in groups of this many entries, so it needs that many spare ones at its end.
  static constexpr std::size_t group = 16;
  /// A key's bucket is the top of its product with this: 2^64 over the golden ratio, which spreads near keys evenly.
  static constexpr std::uint64_t spread = 0x9e3779b97f4a7c15;

  struct Query {
    std::uint64_t key;
    std::uint64_t low;  // the digits that are compared; `high` is unused with two states
    std::uint64_t high;
  };

  unsigned states;
  unsigned digit_bits;
  std::uint64_t ones;  // the lowest bit of each digit in a word

  const std::uint64_t* low;  // the table, bucket by bucket
  const std::uint64_t* high;
  const std::uint32_t* starts;  // of each bucket, and the end of the last
  unsigned bucket_shift;

  const Query* queries;
  std::size_t query_count;
  const std::uint64_t* offsets;  // each is added to each query's key
  std::size_t offset_count;

  unsigned most_different;
  void (*found)(void* context, std::size_t query, std::size_t entry);
  void* context;
};

// The one hot loop of elimination: add up some tables, and keep the least sum over the values of one variable.
// search/elimination/tables.hpp draws how a table is laid out.

/// A run of blocks of one output table. A block is up to one vector of entries.
struct LeastSumJob {
  /// The loop works on this many blocks at once, so `offsets` is padded to a multiple of it.
  static constexpr std::size_t blocks_at_once = 4;

  void* out;
  std::size_t blocks;
  std::size_t block_entries;
  std::size_t values;            // of the variable that is eliminated
  std::size_t inputs;            // how many tables are added
  std::size_t straight_inputs;   // the first inputs have the output's lanes; the others are spread over them
  const void* const* starts;     // [value][input]; a whole vector may be read at any offset
  const std::uint32_t* offsets;  // [input][block], in entries
  const void* spreads;           // [input][lane]: which lane of the input each lane of the output takes
};

// The hot loop of the transform for more than two states. search/transform/transform.hpp explains the method.
//
// A node holds what is left to weigh once all but `depth` digits are fixed. Each slot is a vector, with a lane for each
// of several unrelated starting solutions:
//
//   | constant | sums 0 .. p - 2 of the first signature | sums 0 .. p - 2 of the second | ...
//
// A signature's p sums add up to zero, so the last is not stored.

/// How a node of one depth becomes p nodes of the depth below.
struct FoldLevel {
  std::uint32_t slots;       // in a node of this depth
  std::uint32_t signatures;  // in a node of the depth below
  /// For each of those, p slots: where the signature that continues it with the digit 0, 1, ... starts, or 0 for none.
  const std::uint32_t* sources;
  std::uint32_t finished;  // where the signature starts that has no other digit than this one, or 0
  std::uint32_t batch;     // how many nodes are folded at a time
  std::size_t buffer;      // where in the workspace their children go, in slots
};

struct FoldJob {
  static constexpr std::size_t lanes = 32;
  static constexpr std::size_t widest_vector = 64;

  int prime;
  int lane_bytes;           // 2 or 4; sums wrap round
  const FoldLevel* levels;  // by depth, from 1
  int depth;
  const void* top;  // the node of that depth, with all the lanes in each slot
  void* workspace;  // aligned to widest_vector, with that many bytes for each slot; it starts with room for the top
  std::uint32_t limit;
  /// Takes each setting of the digits, with depth 1 lowest, whose sum is at most the limit. Returns the new limit.
  std::uint32_t (*found)(void* context, std::uint64_t digits, std::size_t lane);
  void* context;
};

using Word = std::uint64_t;

/// ScanJob::sums_before has an entry for each this many slots, which is the least that a block holds.
inline constexpr std::size_t scan_group = 8;

/// One table of a Walsh-Hadamard transform; search/scan/scanner.hpp explains it. An offset counts bytes from `vectors`.
struct ScanJob {
  void* vectors;                     // the table's 2^levels slots, then the terms' vectors; aligned to a vector
  const std::uint32_t* sums;         // offsets in threes, (slot, a, b), each meaning slot = a + b; by slot
  const std::uint32_t* sums_before;  // for each group of slots, and for the end: how many of those offsets come before
  const std::uint32_t* sources;      // for each slot, the offset of what it starts with once the sums are done
  int levels;                        // at least twice Kernels::pass_levels
  int lane_bytes;                    // 1, 2 or 4
  int safe_levels;                   // so many cannot overflow a lane of one byte; at least Kernels::pass_levels
  std::int64_t floor;                // scores below this are not reported
  std::int64_t reach;                // nor, once a score is reported, are those more than this far below it

  /// What scan() returns if the table did not fit lanes of one byte.
  static constexpr std::size_t overflowed = SIZE_MAX;
};

/// One leading key against a run of following keys; search/join/join_class.hpp draws the filter.
struct FilterJob {
  /// The runs are read up to this many entries past their end, which must be valid too.
  static constexpr std::size_t padding = 16;

  const std::uint32_t* filter;
  const std::uint16_t* words;   // for each follower, its part of the number of a word in `filter`
  const std::uint16_t* places;  // and of three places in that word, five bits each
  std::size_t count;
  std::uint16_t word;  // the leader's parts
  std::uint16_t place;
};

/// Some leaders against some blocks of followers; search/join/sieve.hpp explains it.
struct SieveJob {
  static constexpr std::size_t digits = 8;
  static constexpr std::size_t lanes = 32;
  /// So many blocks fill half of a first-level cache.
  static constexpr std::size_t most_blocks = 64;
  /// As its first digit, this marks a lane that holds no follower.
  static constexpr std::uint8_t no_digit = 0x80;

  struct alignas(64) Block {
    std::uint8_t digit[digits][lanes];
  };
  struct Leader {
    std::uint32_t digits;  // the first is lowest
    std::uint32_t bucket;
  };
  struct alignas(64) Table {
    std::uint8_t groups[digits][16];
  };
  struct Hit {
    std::uint16_t block;
    std::uint16_t leader;
    std::uint32_t lanes;  // a bit for each
  };

  const Block* blocks;
  const std::uint32_t* buckets;  // of each block
  std::size_t block_count;
  const Leader* leaders;
  std::size_t leader_count;
  const Table* tables;  // of each bucket
};

struct ScanHit {
  std::uint64_t index;
  std::int64_t score;
};

struct Kernels {
  const char* name;
  std::size_t vector_bytes;
  /// How many levels of a transform scan() does between a load and a store.
  int pass_levels;
  /// How many it does within the first-level cache.
  int block_levels;
  /// Whether lanes of one byte make it faster.
  bool byte_lanes;

  /// out = a ^ b. `out` may be `a`.
  void (*xor_rows)(Word* out, const Word* a, const Word* b, std::size_t words);
  /// out[0..words] ^= in << shift, for a shift below 64.
  void (*xor_shifted)(Word* out, const Word* in, std::size_t words, unsigned shift);
  /// out = a + factor * b modulo `states`, a byte a cell. `out` may be `a`.
  void (*add_bytes)(Word* out, const Word* a, const Word* b, std::size_t words, int factor, int states);
  /// The sum of a row's cells.
  std::uint64_t (*weigh)(const Word* row, std::size_t words, int states);
  std::uint64_t (*weigh_xor)(const Word* a, const Word* b, std::size_t words);
  /// The first of `count` consecutive rows that, added to `base`, weighs at most `limit`; else `count`.
  std::size_t (*find_light_sum)(const Word* base, const Word* rows, std::size_t count, std::size_t words, int states,
                                std::uint64_t limit);
  /// The first of `count` consecutive bit rows of 1, 2 or 4 words that is nearest to `base`.
  std::size_t (*find_nearest)(const Word* base, const Word* rows, std::size_t count, std::size_t words);
  /// above ^= board ^ goal ^ (row, and row moved one cell each way).
  void (*chase)(Word* above, const Word* row, const Word* board, const Word* goal, std::size_t columns);
  /// Copies bytes and reverses the bits of each: images put the first pixel in the highest bit, and rows in the lowest.
  void (*copy_mirrored)(const void* from, void* to, std::size_t size);
  /// Lists the followers for which all three bits are set, and returns how many there are.
  std::size_t (*probe)(const FilterJob& job, std::uint32_t* found);
  /// Lists the pairs that some group fits in every digit, and returns how many hits that takes.
  std::size_t (*sieve)(const SieveJob& job, SieveJob::Hit* hits);
  /// The sum of the weights, each negated where its signature and `choice` share an odd number of bits.
  std::int64_t (*signed_sum)(const Word* signatures, const std::int64_t* weights, std::size_t count, Word choice);
  /// signs ^= flips. Each offset then lies one vector after `all_positive` for each bit that is set in its signs.
  void (*flip_signs)(std::uint8_t* signs, const std::uint8_t* flips, const std::uint32_t* all_positive,
                     std::uint32_t* offsets, std::size_t count);
  /// Fills and transforms the table, lists the entries that reach the floor, and returns how many there are.
  std::size_t (*scan)(const ScanJob& job, ScanHit* hits);
  /// For entries of 2, 4 and 8 bytes.
  void (*least_sum[3])(const LeastSumJob& job);
  /// Returns how many entries were compared.
  std::uint64_t (*probe_buckets)(const ProbeJob& job);
  void (*fold)(FoldJob& job);
};

/// The best that the processor runs. LIGHTSOUT_SIMD=baseline, ssse3, avx2 or avx512 caps the choice.
const Kernels& kernels();

}  // namespace lightsout
