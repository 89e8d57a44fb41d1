// Gives items places such that those of one bucket lie together, in the order in which they came.
//
// Go through the items twice: count() each, call finish_counting(), then ask for the place() of each. For items in the
// buckets 2 0 2, the places are 1 0 2, and the starts end as 0 1 1 3: bucket b runs from starts[b] to starts[b + 1].
#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "runtime/memory.hpp"

namespace lightsout {

class CountingSort {
 public:
  explicit CountingSort(std::size_t buckets) : starts_(large_vector<std::uint32_t>(buckets + 2)) {}

  // A count is kept two entries on, so that the sums leave each bucket's start one entry on. Placing the bucket's items
  // moves that to its end, which is the next one's start.
  void count(std::size_t bucket) { ++starts_[bucket + 2]; }
  void finish_counting() { std::partial_sum(starts_.begin(), starts_.end(), starts_.begin()); }
  std::uint32_t place(std::size_t bucket) { return starts_[bucket + 1]++; }

  /// Once every item has its place.
  std::vector<std::uint32_t> take_starts() {
    starts_.pop_back();
    return std::move(starts_);
  }

 private:
  std::vector<std::uint32_t> starts_;
};

}  // namespace lightsout
