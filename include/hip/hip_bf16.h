// __hip_bfloat16 and __hip_bfloat162, on the device and on the host. They have the same functions as half.
#pragma once
#define HIP_INCLUDE_HIP_HIP_BF16_H
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_

#include <heddle/bfloat16_bits.h>
#include <hip/detail/small_float_support.h>

struct __hip_bfloat16_raw {
  unsigned short x;
};

struct alignas(4) __hip_bfloat162_raw {
  unsigned short x, y;
};

namespace __heddle {

HEDDLE_HOST_DEVICE float widen(__hip_bfloat16_raw a) { return bfloat16_to_float(a.x); }
HEDDLE_HOST_DEVICE __hip_bfloat16_raw round_to(__hip_bfloat16_raw, float a) { return {round_to_bfloat16(a)}; }

HEDDLE_HOST_DEVICE __hip_bfloat16_raw fused_multiply_add(__hip_bfloat16_raw a, __hip_bfloat16_raw b,
                                                         __hip_bfloat16_raw c) {
  return round_to(a, odd_multiply_add(widen(a), widen(b), widen(c)));
}

}  // namespace __heddle

#define HEDDLE_SMALL __hip_bfloat16
#define HEDDLE_SMALL_RAW __hip_bfloat16_raw
#define HEDDLE_PAIR __hip_bfloat162
#define HEDDLE_PAIR_RAW __hip_bfloat162_raw
#ifdef __clang__
using __bf16_2 = __bf16 __attribute__((ext_vector_type(2)));
#define HEDDLE_PAIR_NATIVE __bf16_2
#endif
// These are templates so that a call with plain numbers, such as __heq(1, 0), means half's function.
#define HEDDLE_OVERLOAD \
  template <int = 0>    \
  HEDDLE_HOST_DEVICE
#define HEDDLE_NAMED(before, after) before##bfloat16##after
#define HEDDLE_SMALL_OPERATORS
#define HEDDLE_PAIR_OPERATORS
#define HEDDLE_SMALL_CONVERSIONS
#include <hip/detail/small_float.h>

HEDDLE_HOST_DEVICE __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 a) { return {a, a}; }

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
