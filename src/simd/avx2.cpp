// The loops for AVX2; src/CMakeLists.txt sets this file's flags.
#ifdef LIGHTSOUT_X86_KERNELS
#include "simd/loops.hpp"

namespace lightsout {

extern const Kernels avx2_kernels;
constinit const Kernels avx2_kernels = make_kernels<32>("avx2");

}  // namespace lightsout
#endif
