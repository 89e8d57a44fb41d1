// The loops for any processor, and the one place that picks an instruction set.
#include <cstdlib>
#include <string_view>

#include "simd/loops.hpp"

namespace lightsout {

extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

namespace {

constexpr Kernels baseline_kernels = make_kernels<16>("baseline");

const Kernels& choose() {
#ifdef LIGHTSOUT_X86_KERNELS
  const char* setting = std::getenv("LIGHTSOUT_SIMD");
  const std::string_view cap = setting == nullptr ? "" : setting;
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vpopcntdq");
  if (avx2 && cap != "baseline") return avx512 && cap != "avx2" ? avx512_kernels : avx2_kernels;
#endif
  return baseline_kernels;
}

}  // namespace

const Kernels& kernels() {
  static const Kernels& chosen = choose();
  return chosen;
}

}  // namespace lightsout
