// What the machine has, and the limit on what a call may take of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "messages/message.hpp"

namespace lightsout {

// What the operating system gives this process. The core asks the system nowhere else.

/// The least of the machine's memory, the limits of the process's control group and its address-space limit.
std::uint64_t usable_memory();

/// The processors that the process may run on, or fewer where its control group allows only a share of their time.
unsigned usable_processors();

/// For a large block, where the system has them: faulting a huge board in by small pages costs more than solving it.
void prefer_large_pages(void* memory, std::size_t bytes);

/// Linux's control groups are how containers, Slurm and systemd limit a process. A group's limits bind all the groups
/// below it, so these take the tightest from the process's own group up. `root` stands for `/`, for tests.
std::optional<std::uint64_t> control_group_memory(const std::string& root = "");
std::optional<unsigned> control_group_processors(const std::string& root = "");

// How much memory a call may use, and the refusal when work would not fit.

/// `max_memory`, or where that is 0, half of what the process can use.
std::uint64_t memory_limit(std::uint64_t max_memory);

[[noreturn]] void refuse_memory(double bytes, std::uint64_t limit, const Message::Argument& what);

/// Throws a Refusal that names `what` and its need, unless `bytes` fits `limit`. `what` is a phrase of the catalogue,
/// or a Message.
template <class Phrase>
void require_memory(double bytes, std::uint64_t limit, const Phrase& what) {
  if (!(bytes <= static_cast<double>(limit))) refuse_memory(bytes, limit, what);
}

/// The memory that a Grid of this shape takes.
double grid_bytes(std::uint64_t rows, std::uint64_t columns, int states);

/// For a list with an entry for each cell of a board that may be huge. See prefer_large_pages().
template <class Entry>
void reserve_large(std::vector<Entry>& list, std::size_t size) {
  list.reserve(size);
  prefer_large_pages(list.data(), size * sizeof(Entry));
}

template <class Entry>
std::vector<Entry> large_vector(std::size_t size, Entry value = {}) {
  std::vector<Entry> list;
  reserve_large(list, size);
  list.assign(size, value);
  return list;
}

}  // namespace lightsout
