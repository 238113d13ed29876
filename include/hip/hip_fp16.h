// half and half2: IEEE 754 numbers of 16 bits, on the device and on the host.
#pragma once
#define HIP_INCLUDE_HIP_HIP_FP16_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H

#include <hip/detail/small_float_support.h>

struct __half_raw {
  union {
    _Float16 data;
    unsigned short x;
  };
};

#ifdef __clang__
using _Float16_2 = _Float16 __attribute__((ext_vector_type(2)));
#else
struct _Float16_2 {
  _Float16 x, y;
};
#endif

struct alignas(4) __half2_raw {
  union {
    __extension__ struct {
      __half_raw x, y;
    };
    _Float16_2 data;
  };
};

#ifdef __HIP__
extern "C" __attribute__((device)) _Float16 __ocml_fma_f16(_Float16, _Float16, _Float16);
#endif

namespace __heddle {

HEDDLE_HOST_DEVICE float widen(__half_raw a) { return static_cast<float>(a.data); }
HEDDLE_HOST_DEVICE __half_raw round_to(__half_raw, float a) { return {{static_cast<_Float16>(a)}}; }

HEDDLE_HOST_DEVICE __half_raw fused_multiply_add(__half_raw a, __half_raw b, __half_raw c) {
#ifdef __HIP_DEVICE_COMPILE__
  return {{__ocml_fma_f16(a.data, b.data, c.data)}};
#else
  return round_to(a, odd_multiply_add(widen(a), widen(b), widen(c)));
#endif
}

}  // namespace __heddle

#define HEDDLE_SMALL __half
#define HEDDLE_SMALL_RAW __half_raw
#define HEDDLE_PAIR __half2
#define HEDDLE_PAIR_RAW __half2_raw
#ifdef __clang__  // GCC allows no member with a constructor in an anonymous struct.
#define HEDDLE_PAIR_NATIVE _Float16_2
#endif
#define HEDDLE_PAIR_HAS_DATA
#define HEDDLE_PAIR_NEGATES_LESS
#define HEDDLE_OVERLOAD HEDDLE_HOST_DEVICE
#define HEDDLE_NAMED(before, after) before##half##after
#ifndef __HIP_NO_HALF_OPERATORS__
#define HEDDLE_SMALL_OPERATORS
#endif
#ifndef __HIP_NO_HALF2_OPERATORS__
#define HEDDLE_PAIR_OPERATORS
#endif
#ifndef __HIP_NO_HALF_CONVERSIONS__
#define HEDDLE_SMALL_CONVERSIONS
#endif
#include <hip/detail/small_float.h>

HEDDLE_HOST_DEVICE __half2 __half2half2(__half a) { return {a, a}; }

HEDDLE_HOST_DEVICE __half __clamp_01(__half a) {
  return __hlt(a, __float2half(0)) ? __float2half(0) : __hgt(a, __float2half(1)) ? __float2half(1) : a;
}

HEDDLE_HOST_DEVICE float amd_mixed_dot(__half2 a, __half2 b, float sum, bool saturate) {
  const float2 products = __half22float2(a) * __half22float2(b);
  const float dot = products.x + products.y + sum;
  return saturate ? __heddle::saturate(dot) : dot;
}

using half = __half;
using half2 = __half2;

#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
