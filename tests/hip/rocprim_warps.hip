// A file that includes rocPRIM, after HIP, has warps of 32 whatever the device's are.
#include <hip/hip_runtime.h>

#include "check.h"

// As rocPRIM's configuration header begins.
#define ROCPRIM_CONFIG_HPP_
#include <hip/hip_runtime.h>

static_assert(__AMDGCN_WAVEFRONT_SIZE == 32 && ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS == 0);

__managed__ int lanes = 0;

__global__ void count_lanes() { atomicMax(&lanes, __popcll(__activemask())); }

int main() {
  count_lanes<<<1, 64>>>();
  CHECK(hipDeviceSynchronize() == hipSuccess && lanes == 32);
}
