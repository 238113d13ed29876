// hip_bfloat16, the older and smaller of HIP's two bfloat16 types. hip_bf16.h has the other.
#pragma once
#define _HIP_BFLOAT16_H_
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BFLOAT16_H_

#include <hip/detail/standard_types.h>

#ifndef __cplusplus

typedef struct {
  uint16_t data;
} hip_bfloat16;

#else

#include <heddle/bfloat16_bits.h>
#include <hip/detail/small_float_support.h>

#ifndef __HIPCC_RTC__
#include <ostream>
#endif

struct hip_bfloat16 {
  enum truncate_t { truncate };

  hip_bfloat16() = default;
  HEDDLE_HOST_DEVICE explicit hip_bfloat16(float x) : data(__heddle::round_to_bfloat16(x)) {}
  HEDDLE_HOST_DEVICE explicit hip_bfloat16(float x, truncate_t) : data(__heddle::truncate_to_bfloat16(x)) {}
  HEDDLE_HOST_DEVICE hip_bfloat16& operator=(float x) { return *this = hip_bfloat16(x); }
  HEDDLE_HOST_DEVICE operator float() const { return __heddle::bfloat16_to_float(data); }

  static HEDDLE_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
  static HEDDLE_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x, truncate_t) { return hip_bfloat16(x, truncate); }

  HEDDLE_SMALL_FLOAT_OPERATORS(hip_bfloat16)
  static HEDDLE_HOST_DEVICE hip_bfloat16 __one() { return hip_bfloat16(1); }
  template <class Operation>
  HEDDLE_HOST_DEVICE hip_bfloat16 __combine(float other) const {
    return hip_bfloat16(Operation::apply(operator float(), other));
  }
  template <class Operation>
  HEDDLE_HOST_DEVICE bool __compare(float other) const {
    return Operation::apply(*this, other);
  }

#ifndef __HIPCC_RTC__
  friend std::ostream& operator<<(std::ostream& stream, const hip_bfloat16& x) { return stream << x.operator float(); }
#endif

  unsigned short data;
};

namespace std {
HEDDLE_HOST_DEVICE constexpr bool isinf(hip_bfloat16 x) { return (x.data & 0x7fff) == 0x7f80; }
HEDDLE_HOST_DEVICE constexpr bool isnan(hip_bfloat16 x) { return (x.data & 0x7fff) > 0x7f80; }
HEDDLE_HOST_DEVICE constexpr bool iszero(hip_bfloat16 x) { return (x.data & 0x7fff) == 0; }
}  // namespace std

#endif
