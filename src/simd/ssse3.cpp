// The one loop that SSSE3 helps: its table look-up makes the sieve ten times faster. src/CMakeLists.txt sets the flags.
#ifdef LIGHTSOUT_X86_KERNELS
#include "simd/filter_loops.hpp"

namespace lightsout {

std::size_t ssse3_sieve(const SieveJob& job, SieveJob::Hit* hits) { return Sifting<16>::run(job, hits); }

}  // namespace lightsout
#endif
