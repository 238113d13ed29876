// Floating-point numbers of 4 bits, on the device and on the host: __hip_fp4_e2m1, and its vectors of two and four.
#pragma once
#define HIP_INCLUDE_HIP_HIP_FP4_H

#include <hip/detail/microscaling.h>

enum __hip_fp4_interpretation_t { __HIP_E2M1 = 0 };

using __hip_fp4_storage_t = unsigned char;
using __hip_fp4x2_storage_t = unsigned char;
using __hip_fp4x4_storage_t = unsigned short;

namespace __heddle {
HEDDLE_HOST_DEVICE TinyFormat tiny_format(__hip_fp4_interpretation_t) { return {Fp8Format::e2m1}; }
}  // namespace __heddle

HEDDLE_TINY_CONVERSIONS(fp4)
HEDDLE_TINY_TYPES(fp4, e2m1)
