// What the 4-bit and 6-bit formats of OCP's microscaling specification share. They have no infinity and no NaN, so
// conversions to them saturate, and NaN becomes the largest number of its sign.
#pragma once

#include <hip/hip_fp8.h>

// As on ROCm, conversions take this and always round to nearest.
enum hipRoundMode { hipRoundNearest = 0, hipRoundZero = 1, hipRoundPosInf = 2, hipRoundMinInf = 3 };

namespace __heddle {

/// A vector of these numbers gives each `stride()` bits, starting from the lowest.
struct TinyFormat {
  Fp8Format::Name name;

  HEDDLE_HOST_DEVICE unsigned stride() const { return name == Fp8Format::e2m1 ? 4 : 8; }

  HEDDLE_HOST_DEVICE unsigned encode(float x) const { return Fp8Format(name).encode(x, true); }
  HEDDLE_HOST_DEVICE unsigned encode(double x) const { return encode(narrow_to_odd(x)); }
  HEDDLE_HOST_DEVICE unsigned encode(__half_raw x) const { return encode(widen(x)); }
  HEDDLE_HOST_DEVICE unsigned encode(__hip_bfloat16_raw x) const { return encode(widen(x)); }

  template <class Pair>
  HEDDLE_HOST_DEVICE unsigned encode_pair(Pair pair) const {
    return encode(pair.x) | encode(pair.y) << stride();
  }
  HEDDLE_HOST_DEVICE unsigned encode_pair(__hip_bfloat162_raw pair) const {
    return encode_pair(__bfloat1622float2(pair));
  }

  HEDDLE_HOST_DEVICE float decode(unsigned bits, unsigned index = 0) const {
    return Fp8Format(name).decode(bits >> index * stride());
  }
};

template <Fp8Format::Name name, class Storage>
struct TinyStorage {
  Storage __x;

 protected:
  static HEDDLE_HOST_DEVICE TinyFormat format() { return {name}; }
  HEDDLE_HOST_DEVICE float at(unsigned index) const { return format().decode(__x, index); }

  template <class RealType>
  HEDDLE_HOST_DEVICE void assign(HIP_vector_type<RealType, 2> low, HIP_vector_type<RealType, 2> high = {}) {
    __x = static_cast<Storage>(format().encode_pair(low) | format().encode_pair(high) << 2 * format().stride());
  }
};

template <Fp8Format::Name name, class Storage>
struct Tiny : TinyStorage<name, Storage> {
  Tiny() = default;
  template <class T, if_number<T> = 0>
  HEDDLE_HOST_DEVICE explicit Tiny(T x) {
    this->assign(float2(as_odd_float(x), 0));
  }
  HEDDLE_HOST_DEVICE explicit Tiny(__half x) : Tiny(__half2float(x)) {}
  HEDDLE_HOST_DEVICE explicit Tiny(__hip_bfloat16 x) : Tiny(__bfloat162float(x)) {}

  HEDDLE_HOST_DEVICE operator float() const { return this->at(0); }
  HEDDLE_HOST_DEVICE operator double() const { return this->at(0); }
  HEDDLE_HOST_DEVICE operator __half_raw() const { return __float2half(this->at(0)); }
  HEDDLE_HOST_DEVICE operator __hip_bfloat16_raw() const { return __float2bfloat16(this->at(0)); }
};

template <Fp8Format::Name name, class Storage>
struct TinyX2 : TinyStorage<name, Storage> {
  TinyX2() = default;
  HEDDLE_HOST_DEVICE explicit TinyX2(float2 x) { this->assign(x); }
  HEDDLE_HOST_DEVICE explicit TinyX2(double2 x) { this->assign(x); }
  HEDDLE_HOST_DEVICE explicit TinyX2(__half2 x) { this->assign(__half22float2(x)); }
  HEDDLE_HOST_DEVICE explicit TinyX2(__hip_bfloat162 x) { this->assign(__bfloat1622float2(x)); }

  HEDDLE_HOST_DEVICE operator float2() const { return float2(this->at(0), this->at(1)); }
  HEDDLE_HOST_DEVICE operator double2() const { return double2(this->at(0), this->at(1)); }
  HEDDLE_HOST_DEVICE operator __half2_raw() const { return __floats2half2_rn(this->at(0), this->at(1)); }
  HEDDLE_HOST_DEVICE operator __hip_bfloat162_raw() const { return __floats2bfloat162_rn(this->at(0), this->at(1)); }
};

template <Fp8Format::Name name, class Storage>
struct TinyX4 : TinyStorage<name, Storage> {
  TinyX4() = default;
  HEDDLE_HOST_DEVICE explicit TinyX4(float4 x) { this->assign(float2(x.x, x.y), float2(x.z, x.w)); }
  HEDDLE_HOST_DEVICE explicit TinyX4(double4 x) { this->assign(double2(x.x, x.y), double2(x.z, x.w)); }
  HEDDLE_HOST_DEVICE explicit TinyX4(__half2 low, __half2 high) {
    this->assign(__half22float2(low), __half22float2(high));
  }
  HEDDLE_HOST_DEVICE explicit TinyX4(__hip_bfloat162 low, __hip_bfloat162 high) {
    this->assign(__bfloat1622float2(low), __bfloat1622float2(high));
  }

  HEDDLE_HOST_DEVICE operator float4() const { return float4(this->at(0), this->at(1), this->at(2), this->at(3)); }
  HEDDLE_HOST_DEVICE operator double4() const { return double4(this->at(0), this->at(1), this->at(2), this->at(3)); }
};

}  // namespace __heddle

// The conversions of a family, fp4 or fp6, to and from one type and its pair.
#define HEDDLE_TO_TINY(family, name, T, Pair)                                                       \
  HEDDLE_HOST_DEVICE __hip_##family##_storage_t __hip_cvt_##name##_to_##family(                     \
      T x, __hip_##family##_interpretation_t format, hipRoundMode) {                                \
    return static_cast<__hip_##family##_storage_t>(__heddle::tiny_format(format).encode(x));        \
  }                                                                                                 \
  HEDDLE_HOST_DEVICE __hip_##family##x2_storage_t __hip_cvt_##name##2_to_##family##x2(              \
      Pair x, __hip_##family##_interpretation_t format, hipRoundMode) {                             \
    return static_cast<__hip_##family##x2_storage_t>(__heddle::tiny_format(format).encode_pair(x)); \
  }

#define HEDDLE_TINY_CONVERSIONS(family)                                                                            \
  HEDDLE_TO_TINY(family, float, float, float2)                                                                     \
  HEDDLE_TO_TINY(family, double, double, double2)                                                                  \
  HEDDLE_TO_TINY(family, halfraw, __half_raw, __half2_raw)                                                         \
  HEDDLE_TO_TINY(family, bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw)                                     \
  HEDDLE_HOST_DEVICE __half_raw __hip_cvt_##family##_to_halfraw(__hip_##family##_storage_t x,                      \
                                                                __hip_##family##_interpretation_t format) {        \
    return __float2half(__heddle::tiny_format(format).decode(x));                                                  \
  }                                                                                                                \
  HEDDLE_HOST_DEVICE __half2_raw __hip_cvt_##family##x2_to_halfraw2(__hip_##family##x2_storage_t x,                \
                                                                    __hip_##family##_interpretation_t format) {    \
    return __floats2half2_rn(__heddle::tiny_format(format).decode(x), __heddle::tiny_format(format).decode(x, 1)); \
  }

#define HEDDLE_TINY_TYPE(name, Base, format)                                               \
  struct name##_##format : __heddle::Base<__heddle::Fp8Format::format, name##_storage_t> { \
    using Base::Base;                                                                      \
  };

#define HEDDLE_TINY_TYPES(family, format)              \
  HEDDLE_TINY_TYPE(__hip_##family, Tiny, format)       \
  HEDDLE_TINY_TYPE(__hip_##family##x2, TinyX2, format) \
  HEDDLE_TINY_TYPE(__hip_##family##x4, TinyX4, format)
