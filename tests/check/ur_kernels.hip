// The kernel that ur_faults.cpp loads.
#include <hip/hip_runtime.h>

extern "C" __global__ void increment(int* values) { values[threadIdx.x] += 1; }
