// The loops for AVX-512; src/CMakeLists.txt sets this file's flags.
#ifdef LIGHTSOUT_X86_KERNELS
#include "simd/loops.hpp"

namespace lightsout {

extern const Kernels avx512_kernels;
constinit const Kernels avx512_kernels = make_kernels<64>("avx512");

}  // namespace lightsout
#endif
