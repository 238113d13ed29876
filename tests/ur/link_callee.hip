// Defines a function that link_caller.hip calls, for the tests of linking programs.
#include <hip/hip_runtime.h>

__device__ int factor = 7;

__device__ int scale(int value) { return value * factor; }
