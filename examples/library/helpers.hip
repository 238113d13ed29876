// A device function for kernels in other files. main.hip has the commands that build both.

#include <hip/hip_runtime.h>

__device__ int square(int value) { return value * value; }
