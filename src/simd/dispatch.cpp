// The loops for any processor, and the one place that picks an instruction set.
#include <cstdlib>
#include <string_view>

#include "simd/loops.hpp"

namespace lightsout {

std::size_t ssse3_sieve(const SieveJob& job, SieveJob::Hit* hits);
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

namespace {

Kernels best_kernels() {
  Kernels baseline = make_kernels<16>("baseline");
#ifdef LIGHTSOUT_X86_KERNELS
  const char* setting = std::getenv("LIGHTSOUT_SIMD");
  const std::string_view cap = setting == nullptr ? "" : setting;
  __builtin_cpu_init();
  // Every feature that the flags of src/CMakeLists.txt name or imply: a virtual machine can hide any one of them.
  const bool ssse3 = __builtin_cpu_supports("sse3") && __builtin_cpu_supports("ssse3");
  const bool sse = ssse3 && __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("sse4.2");
  const bool avx2 = sse && __builtin_cpu_supports("avx") && __builtin_cpu_supports("avx2") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vpopcntdq");
  if (!ssse3 || cap == "baseline") return baseline;
  if (avx2 && cap != "ssse3") return avx512 && cap != "avx2" ? avx512_kernels : avx2_kernels;
  baseline.name = "ssse3";
  baseline.sieve = ssse3_sieve;
#endif
  return baseline;
}

}  // namespace

const Kernels& kernels() {
  static const Kernels chosen = best_kernels();
  return chosen;
}

}  // namespace lightsout
