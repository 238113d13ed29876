// Kokkos and rocPRIM assume a warp size. A file that includes one of them after HIP gets warps of that size (LANES),
// whatever the device's own size is.
#include <hip/hip_runtime.h>

#include "check.h"

// As Kokkos's and rocPRIM's configuration headers begin.
#if LANES == 64
#define KOKKOS_ARCH_AMD_GFX90A
#endif
#define ROCPRIM_CONFIG_HPP_
#include <hip/hip_runtime.h>

static_assert(__AMDGCN_WAVEFRONT_SIZE == LANES && ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS == 0);

__managed__ int lanes = 0;

__global__ void count_lanes() { atomicMax(&lanes, __popcll(__activemask())); }

int main() {
  count_lanes<<<1, 64>>>();
  CHECK(hipDeviceSynchronize() == hipSuccess && lanes == LANES);
}
