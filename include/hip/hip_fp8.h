// Floating-point numbers of 8 bits, on the device and on the host: OCP's two formats, and AMD's FNUZ forms of them,
// which have one zero, one NaN and no infinity.
#pragma once
#define HIP_INCLUDE_HIP_HIP_FP8_H
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP8_H_

#include <heddle/fp8_format.h>
#include <heddle/rounding.h>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

enum __hip_fp8_interpretation_t { __HIP_E4M3 = 0, __HIP_E5M2 = 1, __HIP_E4M3_FNUZ = 2, __HIP_E5M2_FNUZ = 3 };
enum __hip_saturation_t { __HIP_NOSAT = 0, __HIP_SATFINITE = 1 };

using __hip_fp8_storage_t = unsigned char;
using __hip_fp8x2_storage_t = unsigned short;
using __hip_fp8x4_storage_t = unsigned int;

#define HEDDLE_TO_FP8(name, T, as_float)                                                                \
  HEDDLE_HOST_DEVICE __hip_fp8_storage_t __hip_cvt_##name##_to_fp8(T x, __hip_saturation_t saturation,  \
                                                                   __hip_fp8_interpretation_t format) { \
    return static_cast<__hip_fp8_storage_t>(__heddle::Fp8Format(format).encode(as_float, saturation));  \
  }
HEDDLE_TO_FP8(float, float, x)
HEDDLE_TO_FP8(double, double, __heddle::narrow_to_odd(x))
HEDDLE_TO_FP8(halfraw, __half_raw, __heddle::widen(x))
HEDDLE_TO_FP8(bfloat16raw, __hip_bfloat16_raw, __heddle::widen(x))
#undef HEDDLE_TO_FP8

#define HEDDLE_TO_FP8X2(name, Pair, T)                                                                            \
  HEDDLE_HOST_DEVICE __hip_fp8x2_storage_t __hip_cvt_##name##2_to_fp8x2(Pair pair, __hip_saturation_t saturation, \
                                                                        __hip_fp8_interpretation_t format) {      \
    return static_cast<__hip_fp8x2_storage_t>(__hip_cvt_##name##_to_fp8(T{pair.x}, saturation, format) |          \
                                              __hip_cvt_##name##_to_fp8(T{pair.y}, saturation, format) << 8);     \
  }
HEDDLE_TO_FP8X2(float, float2, float)
HEDDLE_TO_FP8X2(double, double2, double)
HEDDLE_TO_FP8X2(halfraw, __half2_raw, __half_raw)
HEDDLE_TO_FP8X2(bfloat16raw, __hip_bfloat162_raw, __hip_bfloat16_raw)
#undef HEDDLE_TO_FP8X2

HEDDLE_HOST_DEVICE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t x, __hip_fp8_interpretation_t format) {
  return __heddle::round_to(__half_raw(), __heddle::Fp8Format(format).decode(x));
}

HEDDLE_HOST_DEVICE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t x, __hip_fp8_interpretation_t format) {
  return __floats2half2_rn(__heddle::Fp8Format(format).decode(x), __heddle::Fp8Format(format).decode(x >> 8));
}

namespace __heddle {

/// Holds one number in each byte, starting from the lowest. Conversions to this type saturate.
template <__hip_fp8_interpretation_t format, class Storage>
struct Fp8Storage {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = format;

  Storage __x;

 protected:
  HEDDLE_HOST_DEVICE float at(unsigned index) const { return Fp8Format(format).decode(__x >> 8 * index); }

  template <class RealType>
  HEDDLE_HOST_DEVICE void assign(RealType a, RealType b = 0, RealType c = 0, RealType d = 0) {
    __x = static_cast<Storage>(encode(a) | encode(b) << 8 | encode(c) << 16 | encode(d) << 24);
  }

 private:
  static HEDDLE_HOST_DEVICE unsigned encode(float x) { return __hip_cvt_float_to_fp8(x, __HIP_SATFINITE, format); }
  static HEDDLE_HOST_DEVICE unsigned encode(double x) { return __hip_cvt_double_to_fp8(x, __HIP_SATFINITE, format); }
};

template <__hip_fp8_interpretation_t format>
struct Fp8 : Fp8Storage<format, __hip_fp8_storage_t> {
  Fp8() = default;
  HEDDLE_HOST_DEVICE Fp8(double x) { this->assign(x); }
  HEDDLE_HOST_DEVICE Fp8(float x) { this->assign(x); }
  HEDDLE_HOST_DEVICE Fp8(__half x) : Fp8(__half2float(x)) {}
  HEDDLE_HOST_DEVICE Fp8(__hip_bfloat16 x) : Fp8(__bfloat162float(x)) {}
  template <class IntegerType, only_if<__hip_internal::is_integral<IntegerType>::value> = 0>
  HEDDLE_HOST_DEVICE Fp8(IntegerType x) : Fp8(static_cast<float>(x)) {}

  HEDDLE_HOST_DEVICE operator float() const { return this->at(0); }
  HEDDLE_HOST_DEVICE operator __half() const { return __float2half(this->at(0)); }
  HEDDLE_HOST_DEVICE operator __hip_bfloat16() const { return __float2bfloat16(this->at(0)); }
  HEDDLE_HOST_DEVICE explicit operator bool() const { return this->at(0) != 0; }
  /// Saturates, and NaN gives 0.
  template <class IntegerType, only_if<__hip_internal::is_integral<IntegerType>::value> = 0>
  HEDDLE_HOST_DEVICE explicit operator IntegerType() const {
    return real_to_integer<IntegerType>(this->at(0), Rounding::toward_zero);
  }
};

template <__hip_fp8_interpretation_t format>
struct Fp8x2 : Fp8Storage<format, __hip_fp8x2_storage_t> {
  Fp8x2() = default;
  HEDDLE_HOST_DEVICE Fp8x2(double2 x) { this->assign(x.x, x.y); }
  HEDDLE_HOST_DEVICE Fp8x2(float2 x) { this->assign(x.x, x.y); }
  HEDDLE_HOST_DEVICE Fp8x2(__half2 x) : Fp8x2(__half22float2(x)) {}
  HEDDLE_HOST_DEVICE Fp8x2(__hip_bfloat162 x) : Fp8x2(__bfloat1622float2(x)) {}

  HEDDLE_HOST_DEVICE operator float2() const { return float2(this->at(0), this->at(1)); }
  HEDDLE_HOST_DEVICE operator __half2() const { return __floats2half2_rn(this->at(0), this->at(1)); }
};

template <__hip_fp8_interpretation_t format>
struct Fp8x4 : Fp8Storage<format, __hip_fp8x4_storage_t> {
  Fp8x4() = default;
  HEDDLE_HOST_DEVICE Fp8x4(double4 x) { this->assign(x.x, x.y, x.z, x.w); }
  HEDDLE_HOST_DEVICE Fp8x4(float4 x) { this->assign(x.x, x.y, x.z, x.w); }
  HEDDLE_HOST_DEVICE Fp8x4(__half2 low, __half2 high) {
    this->assign(__low2float(low), __high2float(low), __low2float(high), __high2float(high));
  }
  HEDDLE_HOST_DEVICE Fp8x4(__hip_bfloat162 low, __hip_bfloat162 high) {
    this->assign(__low2float(low), __high2float(low), __low2float(high), __high2float(high));
  }

  HEDDLE_HOST_DEVICE operator float4() const { return float4(this->at(0), this->at(1), this->at(2), this->at(3)); }
};

}  // namespace __heddle

// These are structs and not aliases, because programs forward-declare them.
#define HEDDLE_FP8_TYPES(name, format)                  \
  struct __hip_fp8_##name : __heddle::Fp8<format> {     \
    using Fp8::Fp8;                                     \
  };                                                    \
  struct __hip_fp8x2_##name : __heddle::Fp8x2<format> { \
    using Fp8x2::Fp8x2;                                 \
  };                                                    \
  struct __hip_fp8x4_##name : __heddle::Fp8x4<format> { \
    using Fp8x4::Fp8x4;                                 \
  };
HEDDLE_FP8_TYPES(e4m3, __HIP_E4M3)
HEDDLE_FP8_TYPES(e5m2, __HIP_E5M2)
HEDDLE_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
HEDDLE_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
#undef HEDDLE_FP8_TYPES
