// The loops for SSSE3, whose table look-up makes the sieve ten times faster; src/CMakeLists.txt sets the flags.
#ifdef LIGHTSOUT_X86_KERNELS
#include "simd/loops.hpp"

namespace lightsout {

extern const Kernels ssse3_kernels;
constinit const Kernels ssse3_kernels = make_kernels<16>("ssse3");

}  // namespace lightsout
#endif
