// The one call from WebAssembly back into JavaScript.
#pragma once

#include "lightsout/solver.hpp"

// Defined in progress.js. A count or a time that is not known is negative.
extern "C" int lightsout_report_progress(double count, double lower_bound, double seconds, double seconds_left);

namespace lightsout::capi {

/// True if the caller wants the work to stop.
inline bool report_to_javascript(const Progress& progress) {
  return lightsout_report_progress(progress.count ? static_cast<double>(*progress.count) : -1,
                                   static_cast<double>(progress.lower_bound), progress.seconds,
                                   progress.seconds_left.value_or(-1)) != 0;
}

}  // namespace lightsout::capi
