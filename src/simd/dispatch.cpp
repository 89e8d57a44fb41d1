// The loops for any processor, and the one place that picks an instruction set.
#include <cstdlib>
#include <string_view>

#include "simd/loops.hpp"

namespace lightsout {

extern const Kernels ssse3_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

namespace {

constexpr Kernels baseline_kernels = make_kernels<16>("baseline");

InstructionSet ask_processor() {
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
  if (!ssse3 || cap == "baseline") return InstructionSet::baseline;
  if (!avx2 || cap == "ssse3") return InstructionSet::ssse3;
  return avx512 && cap != "avx2" ? InstructionSet::avx512 : InstructionSet::avx2;
#else
  return InstructionSet::baseline;
#endif
}

const Kernels& choose() {
#ifdef LIGHTSOUT_X86_KERNELS
  if (instruction_set() == InstructionSet::avx512) return avx512_kernels;
  if (instruction_set() == InstructionSet::avx2) return avx2_kernels;
  if (instruction_set() == InstructionSet::ssse3) return ssse3_kernels;
#endif
  return baseline_kernels;
}

}  // namespace

InstructionSet instruction_set() {
  static const InstructionSet chosen = ask_processor();
  return chosen;
}

const Kernels& kernels() {
  static const Kernels& chosen = choose();
  return chosen;
}

}  // namespace lightsout
