// The functions of ROCm's maths library that clang's headers declare but do not call. Programs may call them directly.
#include "devicelib/common/amd.h"
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {

using __heddle::Rounding;
using Halves = Vector<half, 2>;

extern "C" {

#define DEFINE_PAIR(name) \
  Halves __ocml_##name##_2f16(Halves x) { return {__ocml_##name##_f16(x[0]), __ocml_##name##_f16(x[1])}; }
#define DEFINE_THROUGH_FLOAT(name)                                                  \
  half __ocml_##name##_f16(half x) { return narrow<half>(__ocml_##name##_f32(x)); } \
  DEFINE_PAIR(name)
#define DEFINE_FOR_HALVES(name)     \
  float __ocml_##name##_f32(float); \
  DEFINE_THROUGH_FLOAT(name)
DEFINE_THROUGH_FLOAT(cos)
DEFINE_THROUGH_FLOAT(exp)
DEFINE_THROUGH_FLOAT(log)
DEFINE_THROUGH_FLOAT(sin)
DEFINE_FOR_HALVES(exp10)
DEFINE_FOR_HALVES(exp2)
DEFINE_FOR_HALVES(log10)
DEFINE_FOR_HALVES(log2)
DEFINE_FOR_HALVES(rsqrt)

#define DEFINE_INSTRUCTION(name)                                        \
  float __ocml_##name##_f32(float x) { return __builtin_##name##f(x); } \
  double __ocml_##name##_f64(double x) { return __builtin_##name(x); }  \
  DEFINE_THROUGH_FLOAT(name)
DEFINE_INSTRUCTION(ceil)
DEFINE_INSTRUCTION(fabs)
DEFINE_INSTRUCTION(floor)
DEFINE_INSTRUCTION(nearbyint)
DEFINE_INSTRUCTION(rint)
DEFINE_INSTRUCTION(round)
DEFINE_INSTRUCTION(sqrt)
DEFINE_INSTRUCTION(trunc)

#define DEFINE_BINARY(name)                                                         \
  float __ocml_##name##_f32(float x, float y) { return __builtin_##name##f(x, y); } \
  double __ocml_##name##_f64(double x, double y) { return __builtin_##name(x, y); } \
  half __ocml_##name##_f16(half x, half y) { return narrow<half>(__builtin_##name##f(x, y)); }
DEFINE_BINARY(copysign)
DEFINE_BINARY(fmax)
DEFINE_BINARY(fmin)

// As in OpenCL, true is -1 in a vector.
#define DEFINE_TEST(name)                                                                                    \
  int __ocml_##name##_f32(float x) { return __builtin_##name(x) != 0; }                                      \
  int __ocml_##name##_f64(double x) { return __builtin_##name(x) != 0; }                                     \
  int __ocml_##name##_f16(half x) { return __ocml_##name##_f32(x); }                                         \
  Vector<short, 2> __ocml_##name##_2f16(Halves x) {                                                          \
    return {static_cast<short>(-__ocml_##name##_f16(x[0])), static_cast<short>(-__ocml_##name##_f16(x[1]))}; \
  }
DEFINE_TEST(isfinite)
DEFINE_TEST(isinf)
DEFINE_TEST(isnan)
DEFINE_TEST(signbit)

float __ocml_ldexp_f32(float x, int exponent);
#define DEFINE_FOR(T, type)                                                               \
  T __ocml_fma_##type(T x, T y, T z) { return __builtin_elementwise_fma(x, y, z); }       \
  T __ocml_scalbn_##type(T x, int exponent) { return __ocml_ldexp_##type(x, exponent); }  \
  T __ocml_scalb_##type(T x, T exponent) {                                                \
    if (!is_finite(exponent)) return exponent > 0 ? x * exponent : x / -exponent;         \
    return __ocml_ldexp_##type(x, static_cast<int>(clamp<T>(exponent, -0x1p20, 0x1p20))); \
  }
DEFINE_FOR(float, f32)
DEFINE_FOR(double, f64)

half __ocml_fma_f16(half, half, half);
half __ocml_pown_f16(half, int);
Halves __ocml_fma_2f16(Halves x, Halves y, Halves z) {
  return {__ocml_fma_f16(x[0], y[0], z[0]), __ocml_fma_f16(x[1], y[1], z[1])};
}
Halves __ocml_pown_2f16(Halves x, Vector<short, 2> n) {
  return {__ocml_pown_f16(x[0], n[0]), __ocml_pown_f16(x[1], n[1])};
}

float __ocml_native_exp2_f32(float);
float __ocml_native_log2_f32(float);
float __ocml_native_exp_f32(float x) { return __ocml_native_exp2_f32(x * 0x1.715476p0F); }
float __ocml_native_exp10_f32(float x) { return __ocml_native_exp2_f32(x * 0x1.a934f0p1F); }
float __ocml_native_log_f32(float x) { return __ocml_native_log2_f32(x) * 0x1.62e430p-1F; }
float __ocml_native_log10_f32(float x) { return __ocml_native_log2_f32(x) * 0x1.344136p-2F; }

#define DEFINE_DIRECTED(To, From, types, convert)                                       \
  To __ocml_cvtrtn_##types(From x) { return __heddle::convert<To>(x, Rounding::down); } \
  To __ocml_cvtrtp_##types(From x) { return __heddle::convert<To>(x, Rounding::up); }   \
  To __ocml_cvtrtz_##types(From x) { return __heddle::convert<To>(x, Rounding::toward_zero); }
DEFINE_DIRECTED(half, float, f16_f32, narrow)
DEFINE_DIRECTED(float, double, f32_f64, narrow)
DEFINE_DIRECTED(float, int32_t, f32_s32, integer_to_real)
DEFINE_DIRECTED(float, uint32_t, f32_u32, integer_to_real)
DEFINE_DIRECTED(float, int64_t, f32_s64, integer_to_real)
DEFINE_DIRECTED(float, uint64_t, f32_u64, integer_to_real)
DEFINE_DIRECTED(double, int64_t, f64_s64, integer_to_real)
DEFINE_DIRECTED(double, uint64_t, f64_u64, integer_to_real)
}

}  // namespace heddle::devicelib
