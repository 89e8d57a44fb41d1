// The loops over whole tables: elimination's least sums, and the transform's folds.
#pragma once

#include "simd/kernels.hpp"
#include "simd/vectors.hpp"

namespace lightsout {
namespace {

// The loop of kernel.hpp. The rules at the top of simd/loops.hpp hold here too.

template <class Entry, std::size_t VectorBytes>
struct LeastSum {
  // GCC would drop the attribute from a `using` alias.
  typedef Entry Vector __attribute__((vector_size(VectorBytes)));
  static constexpr std::size_t lanes = VectorBytes / sizeof(Entry);
  static constexpr std::size_t at_once = LeastSumJob::blocks_at_once;

  [[gnu::always_inline]] static Vector load(const Entry* from) {
    Vector vector;
    __builtin_memcpy(&vector, from, sizeof vector);
    return vector;
  }

  [[gnu::always_inline]] static Vector spread(Vector vector, Vector from_lanes) {
#ifdef __clang__
    Vector result;  // Clang has no built-in for this, but knows the loop
#pragma unroll
    for (std::size_t lane = 0; lane < lanes; ++lane) result[lane] = vector[from_lanes[lane]];
    return result;
#else
    return __builtin_shuffle(vector, from_lanes);
#endif
  }

  [[gnu::always_inline]] static void add_inputs(Vector* sums, const LeastSumJob& job, std::size_t value,
                                                std::size_t block) {
    const std::size_t padded_blocks = (job.blocks + at_once - 1) / at_once * at_once;
    const void* const* starts = job.starts + value * job.inputs;
    const std::uint32_t* offsets = job.offsets + block;
    std::size_t input = 0;
    for (std::size_t k = 0; k < at_once; ++k) sums[k] = Vector{};
    for (; input < job.straight_inputs; ++input, offsets += padded_blocks) {
      const auto* start = static_cast<const Entry*>(starts[input]);
      for (std::size_t k = 0; k < at_once; ++k) sums[k] += load(start + offsets[k]);
    }
    for (; input < job.inputs; ++input, offsets += padded_blocks) {
      const auto* start = static_cast<const Entry*>(starts[input]);
      const Vector from_lanes = load(static_cast<const Entry*>(job.spreads) + input * lanes);
      for (std::size_t k = 0; k < at_once; ++k) sums[k] += spread(load(start + offsets[k]), from_lanes);
    }
  }

  static void run(const LeastSumJob& given) {
    const LeastSumJob job = given;  // a copy, so that the stores cannot be taken to change it
    auto* out = static_cast<Entry*>(job.out);
    const Entry* const end = out + job.blocks * job.block_entries;
    for (std::size_t block = 0; block < job.blocks; block += at_once) {
      Vector least[at_once];
      add_inputs(least, job, 0, block);
      for (std::size_t value = 1; value < job.values; ++value) {
        Vector sums[at_once];
        add_inputs(sums, job, value, block);
        for (std::size_t k = 0; k < at_once; ++k) least[k] = sums[k] < least[k] ? sums[k] : least[k];
      }
      // Unused lanes spill into the next block, which then overwrites them. Past the end they would hit another
      // thread's entries.
      if (static_cast<std::size_t>(end - out) >= (at_once - 1) * job.block_entries + lanes) {
        for (std::size_t k = 0; k < at_once; ++k) __builtin_memcpy(out + k * job.block_entries, &least[k], VectorBytes);
        out += at_once * job.block_entries;
      } else {
        Vector last[at_once];
        for (std::size_t k = 0; k < at_once; ++k) last[k] = least[k];
        for (std::size_t k = 0; k < at_once && out < end; ++k, out += job.block_entries) {
          __builtin_memcpy(out, &last[k], job.block_entries * sizeof(Entry));
        }
      }
    }
  }
};

// The loop of folds.hpp. The rules at the top of simd/loops.hpp hold here too.

// Prime is 0 where it is known only at run time.
template <class Lane, std::size_t VectorBytes, int Prime>
class Folder {
 public:
  explicit Folder(FoldJob& job) : job_(job), workspace_(static_cast<Vector*>(job.workspace)) {}

  void run() {
    const auto* top = static_cast<const Lane*>(job_.top);
    for (first_lane_ = 0; first_lane_ < FoldJob::lanes; first_lane_ += lanes) {
      for (std::size_t slot = 0; slot < job_.levels[job_.depth].slots; ++slot)
        __builtin_memcpy(workspace_ + slot, top + slot * FoldJob::lanes + first_lane_, VectorBytes);
      descend(job_.depth, workspace_, 1, 0);
    }
  }

 private:
  using Vector = typename VectorOf<Lane, VectorBytes>::Type;
  static constexpr std::size_t lanes = VectorBytes / sizeof(Lane);
  static constexpr int room = Prime != 0 ? Prime : 31;

  int prime() const { return Prime != 0 ? Prime : job_.prime; }

  [[gnu::always_inline]] void load(Vector* sums, const Vector* node, std::uint32_t slot) const {
    const Vector* from = slot != 0 ? node + slot : nothing_;
    Vector last{};
    const int stored = prime() - 1;
#pragma GCC unroll 8
    for (int offset = 0; offset < stored; ++offset) last -= sums[offset] = from[offset];
    sums[stored] = last;
  }

  // With the digit set to t, a signature whose own digit is a has moved on by a * t.
  [[gnu::always_inline]] void fold(const FoldLevel& level, const Vector* __restrict node, Vector* __restrict children,
                                   std::size_t child_slots) const {
    const int p = prime();
    Vector sums[room][room];
    load(sums[0], node, level.finished);
#pragma GCC unroll 8
    for (int t = 0; t < p; ++t) children[t * child_slots] = node[0] + sums[0][t];
    ++children;
    const std::uint32_t* const end = level.sources + level.signatures * p;
    for (const std::uint32_t* sources = level.sources; sources != end; sources += p, children += p - 1) {
#pragma GCC unroll 8
      for (int a = 0; a < p; ++a) load(sums[a], node, sources[a]);
#pragma GCC unroll 8
      for (int t = 0; t < p; ++t) {
#pragma GCC unroll 8
        for (int offset = 0; offset + 1 < p; ++offset) {
          Vector sum = sums[0][offset];
          int moved = offset;
#pragma GCC unroll 8
          for (int a = 1; a < p; ++a) {
            moved += moved + t < p ? t : t - p;
            sum += sums[a][moved];
          }
          children[t * child_slots + offset] = sum;
        }
      }
    }
  }

  // The nodes are numbered from `first`, by the digits that are fixed.
  void descend(int depth, const Vector* nodes, std::size_t count, std::uint64_t first) {
    if (depth == 1) return finish(nodes, count, first);
    const FoldLevel level = job_.levels[depth];
    const std::size_t child_slots = job_.levels[depth - 1].slots;
    Vector* const children = workspace_ + level.buffer;
    for (std::size_t done = 0; done < count; done += level.batch) {
      const std::size_t batch = count - done < level.batch ? count - done : level.batch;
      for (std::size_t i = 0; i < batch; ++i)
        fold(level, nodes + (done + i) * level.slots, children + i * prime() * child_slots, child_slots);
      descend(depth - 1, children, batch * prime(), (first + done) * prime());
    }
  }

  // A node of depth 1 has one signature, so its p slots give p totals.
  [[gnu::always_inline]] void finish(const Vector* nodes, std::size_t count, std::uint64_t first) {
    Vector least = ~Vector{};
    for (const Vector* node = nodes; node != nodes + count * prime(); node += prime()) {
      Vector sums[room];
      load(sums, node, 1);
      const int p = prime();
#pragma GCC unroll 8
      for (int t = 0; t < p; ++t) least = node[0] + sums[t] < least ? node[0] + sums[t] : least;
    }
    if (high_bits(least <= static_cast<Lane>(job_.limit)) != 0) report(nodes, count, first);
  }

  [[gnu::noinline]] void report(const Vector* nodes, std::size_t count, std::uint64_t first) {
    for (std::size_t i = 0; i < count; ++i, nodes += prime()) {
      Vector sums[room];
      load(sums, nodes, 1);
      for (int t = 0; t < prime(); ++t) {
        const Vector totals = nodes[0] + sums[t];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          if (totals[lane] <= job_.limit)
            job_.limit = job_.found(job_.context, (first + i) * prime() + t, first_lane_ + lane);
        }
      }
    }
  }

  Vector nothing_[room] = {};
  FoldJob& job_;
  Vector* workspace_;
  std::size_t first_lane_ = 0;
};

template <class Lane, std::size_t VectorBytes>
void run_folds_in(FoldJob& job) {
  if (job.prime == 2) return Folder<Lane, VectorBytes, 2>(job).run();
  if (job.prime == 3) return Folder<Lane, VectorBytes, 3>(job).run();
  if (job.prime == 5) return Folder<Lane, VectorBytes, 5>(job).run();
  Folder<Lane, VectorBytes, 0>(job).run();
}

template <std::size_t VectorBytes>
void run_folds_with(FoldJob& job) {
  if (job.lane_bytes == 2) return run_folds_in<std::uint16_t, VectorBytes>(job);
  run_folds_in<std::uint32_t, VectorBytes>(job);
}

}  // namespace

}  // namespace lightsout
