// Floating-point numbers of 6 bits, on the device and on the host: __hip_fp6_e2m3 and __hip_fp6_e3m2, and their vectors
// of two and four. Each number takes a byte.
#pragma once
#define HIP_INCLUDE_HIP_HIP_FP6_H

#include <hip/detail/microscaling.h>

enum __hip_fp6_interpretation_t { __HIP_E3M2 = 0, __HIP_E2M3 = 1 };

using __hip_fp6_storage_t = unsigned char;
using __hip_fp6x2_storage_t = unsigned short;
using __hip_fp6x4_storage_t = unsigned int;

namespace __heddle {
HEDDLE_HOST_DEVICE TinyFormat tiny_format(__hip_fp6_interpretation_t name) {
  return {name == __HIP_E3M2 ? Fp8Format::e3m2 : Fp8Format::e2m3};
}
}  // namespace __heddle

HEDDLE_TINY_CONVERSIONS(fp6)
HEDDLE_TINY_TYPES(fp6, e2m3)
HEDDLE_TINY_TYPES(fp6, e3m2)
