#include "runtime/memory.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "messages/running.hpp"

#if (defined(__unix__) || defined(__APPLE__)) && !defined(__EMSCRIPTEN__)
#define LIGHTSOUT_POSIX
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace lightsout {
namespace {

// Empty if there is no such file.
std::string kernel_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "r");
  if (file == nullptr) return {};
  std::setvbuf(file, nullptr, _IONBF, 0);  // a buffer would cost one more call to the system, in every run
  std::string text(4096, '\0');            // the kernel gives these files one page
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view piece = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

// Nothing for `max` and -1, which both mean no limit.
std::optional<std::uint64_t> limit_in(std::string_view text) {
  std::uint64_t limit = 0;
  std::from_chars(text.data(), text.data() + text.size(), limit);
  return limit == 0 ? std::nullopt : std::optional(limit);
}

struct GroupFolder {
  std::string path;
  bool version_2;
};

// The folders of the process's group and of all above it. Each line of /proc/self/cgroup is like `0::/jobs/7` in
// version 2, which has one tree, and like `4:cpu,cpuacct:/jobs/7` in version 1, which has a tree for each controller.
std::vector<GroupFolder> group_folders(const std::string& root, const std::string& controller) {
  std::vector<GroupFolder> folders;
  const std::string lines = kernel_file(root + "/proc/self/cgroup");
  for (std::string_view rest = lines; !rest.empty();) {
    std::string_view group = take_until(rest, '\n');
    take_until(group, ':');
    const std::string controllers(take_until(group, ':'));
    const bool version_2 = controllers.empty();
    if (!version_2 && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    const std::string tree = root + "/sys/fs/cgroup" + (version_2 ? "" : '/' + controller);
    folders.push_back({tree, version_2});
    for (; group.size() > 1 && group[0] == '/'; group = group.substr(0, group.rfind('/'))) {
      folders.push_back({tree + std::string(group), version_2});
    }
  }
  return folders;
}

}  // namespace

std::optional<std::uint64_t> control_group_memory(const std::string& root) {
  std::optional<std::uint64_t> least;
  for (const auto& [path, version_2] : group_folders(root, "memory")) {
    const auto limit = limit_in(kernel_file(path + (version_2 ? "/memory.max" : "/memory.limit_in_bytes")));
    if (limit) least = std::min(*limit, least.value_or(*limit));
  }
  return least;
}

// A group may run for `quota` microseconds in each `period`, summed over all processors.
std::optional<unsigned> control_group_processors(const std::string& root) {
  std::optional<unsigned> least;
  for (const auto& [path, version_2] : group_folders(root, "cpu")) {
    const std::string both =
        version_2 ? kernel_file(path + "/cpu.max")
                  : kernel_file(path + "/cpu.cfs_quota_us") + ' ' + kernel_file(path + "/cpu.cfs_period_us");
    std::string_view rest = both;
    const auto quota = limit_in(take_until(rest, ' '));
    const auto period = limit_in(rest);
    if (!quota || !period) continue;
    const auto processors = static_cast<unsigned>((*quota + *period - 1) / *period);
    least = std::min(processors, least.value_or(processors));
  }
  return least;
}

std::uint64_t usable_memory() {
  std::uint64_t bytes = std::uint64_t{2} << 30;  // WebAssembly's, and a guess where we cannot ask
#ifdef LIGHTSOUT_POSIX
  const long pages = sysconf(_SC_PHYS_PAGES);
  if (pages > 0) bytes = static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  bytes = std::min(bytes, control_group_memory().value_or(bytes));
  rlimit address_space{};
  if (getrlimit(RLIMIT_AS, &address_space) == 0) bytes = std::min<std::uint64_t>(bytes, address_space.rlim_cur);
#elif defined(_WIN32)
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  if (GlobalMemoryStatusEx(&status) != 0) bytes = status.ullTotalPhys;
#endif
  return bytes;
}

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t large_page = std::size_t{2} << 20;
  if (bytes < 2 * large_page) return;
  const std::size_t skip = (0 - reinterpret_cast<std::uintptr_t>(memory)) % large_page;
  madvise(static_cast<char*>(memory) + skip, (bytes - skip) / large_page * large_page, MADV_HUGEPAGE);
#endif
}

unsigned usable_processors() {
  unsigned processors = std::max(1U, std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) processors = CPU_COUNT(&allowed);
  processors = std::min(processors, control_group_processors().value_or(processors));
#endif
  return processors;
}

}  // namespace lightsout

namespace lightsout {
namespace {

Message::Argument memory_size(double bytes) {
  std::size_t unit = 0;
  for (; bytes >= 10'240 && unit < 5; ++unit) bytes /= 1024;
  const auto number = static_cast<std::uint64_t>(std::fmin(std::ceil(bytes), 1e18));
  if (unit == 0) return Message(say::size_in_bytes, number);
  return std::to_string(number) + " KMGTP"[unit];
}

}  // namespace

std::uint64_t memory_limit(std::uint64_t max_memory) {
  if (max_memory != 0) return max_memory;
  static const std::uint64_t half = usable_memory() / 2;
  return half;
}

void refuse_memory(double bytes, std::uint64_t limit, const Message::Argument& what) {
  throw Refusal(say::past_memory_limit, what, memory_size(bytes), memory_size(static_cast<double>(limit)));
}

double grid_bytes(std::uint64_t rows, std::uint64_t columns, int states) {
  const double cells_in_word = states == 2 ? 64 : states <= 256 ? 8 : 2;
  return static_cast<double>(rows) * std::ceil(static_cast<double>(columns) / cells_in_word) * 8;
}

}  // namespace lightsout
