#include "runtime/memory.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include "lightsout/error.hpp"

#if defined(__unix__) || defined(__APPLE__)
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace lightsout {
namespace {

std::uint64_t machine_memory() {
  std::uint64_t bytes = std::uint64_t{2} << 30;  // WebAssembly's, and a guess where we cannot ask
#if (defined(__unix__) || defined(__APPLE__)) && !defined(__EMSCRIPTEN__)
  const long pages = sysconf(_SC_PHYS_PAGES);
  if (pages > 0) bytes = static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    std::FILE* file = std::fopen(path, "r");
    if (file == nullptr) continue;
    unsigned long long limit = 0;
    if (std::fscanf(file, "%llu", &limit) == 1) bytes = std::min<std::uint64_t>(bytes, limit);
    std::fclose(file);
  }
  rlimit address_space{};
  if (getrlimit(RLIMIT_AS, &address_space) == 0) bytes = std::min<std::uint64_t>(bytes, address_space.rlim_cur);
#endif
  return bytes;
}

std::string size_text(double bytes) {
  std::size_t unit = 0;
  for (; bytes >= 10'240 && unit < 5; ++unit) bytes /= 1024;
  return std::to_string(static_cast<std::uint64_t>(std::ceil(bytes))) +
         (unit == 0 ? " bytes" : std::string(1, " KMGTP"[unit]));
}

}  // namespace

std::uint64_t memory_limit(std::uint64_t max_memory) {
  if (max_memory != 0) return max_memory;
  static const std::uint64_t half = machine_memory() / 2;
  return half;
}

void require_memory(double bytes, std::uint64_t limit, std::string_view what) {
  if (bytes <= static_cast<double>(limit)) return;
  throw Error(std::string(what) + " would take about " + size_text(bytes) + " of memory, past the limit of " +
              size_text(static_cast<double>(limit)) + " (--max-memory)");
}

double grid_bytes(std::uint64_t rows, std::uint64_t columns, int states) {
  return static_cast<double>(rows) * std::ceil(static_cast<double>(columns) / (states == 2 ? 64 : 8)) * 8;
}

}  // namespace lightsout
