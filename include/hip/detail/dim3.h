// The size of a grid or a block.
#pragma once

#include <hip/detail/host_defines.h>

typedef struct dim3 {
  unsigned int x;
  unsigned int y;
  unsigned int z;
#ifdef __cplusplus
  constexpr __host__ __device__ dim3(unsigned int width = 1, unsigned int height = 1, unsigned int depth = 1)
      : x(width), y(height), z(depth) {}
#endif
} dim3;
