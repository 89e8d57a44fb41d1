// What differs under WebAssembly: its memory, and the one call back into JavaScript.
#pragma once

#include <cstdint>

#include "lightsout/solver.hpp"

// Defined in progress.js. A count or a time that is not known is negative.
extern "C" int lightsout_report_progress(double count, double lower_bound, double seconds, double seconds_left);

namespace lightsout::capi {

/// As MAXIMUM_MEMORY in CMakeLists.txt.
inline constexpr std::uint64_t wasm_memory_bytes = std::uint64_t{2} << 30;

/// True if the caller wants the work to stop.
inline bool report_to_javascript(const Progress& progress) {
  return lightsout_report_progress(progress.count ? static_cast<double>(*progress.count) : -1,
                                   static_cast<double>(progress.lower_bound), progress.seconds,
                                   progress.seconds_left.value_or(-1)) != 0;
}

}  // namespace lightsout::capi
