// How much memory a call may use, and the refusal when work would not fit.
#pragma once

#include <cstdint>
#include <string_view>

namespace lightsout {

/// `max_memory`, or where that is 0, half of what the machine, the container or the address-space limit gives.
std::uint64_t memory_limit(std::uint64_t max_memory);

/// Throws an Error that names `what`, its need and --max-memory, unless `bytes` fits `limit`.
void require_memory(double bytes, std::uint64_t limit, std::string_view what);

/// The memory that a Grid of this shape takes.
double grid_bytes(std::uint64_t rows, std::uint64_t columns, int states);

}  // namespace lightsout
