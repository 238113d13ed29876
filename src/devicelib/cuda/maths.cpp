// The maths functions that an NVIDIA GPU has instructions for. The rest are the common ones.
#include "devicelib/common/real.h"

namespace heddle::devicelib {

extern "C" {

float __ocml_native_exp2_f32(float x) { return __nvvm_ex2_approx_f(x); }
float __ocml_native_log2_f32(float x) { return __nvvm_lg2_approx_f(x); }
float __ocml_native_sin_f32(float x) { return __nvvm_sin_approx_f(x); }
float __ocml_native_cos_f32(float x) { return __nvvm_cos_approx_f(x); }
float __ocml_native_sqrt_f32(float x) { return __nvvm_sqrt_approx_f(x); }
float __ocml_native_rsqrt_f32(float x) { return __nvvm_rsqrt_approx_f(x); }
float __ocml_native_recip_f32(float x) { return __nvvm_rcp_approx_ftz_f(x); }
float __ocml_native_divide_f32(float x, float y) { return __nvvm_div_approx_f(x, y); }

float __ocml_rsqrt_f32(float x) { return __nvvm_rsqrt_approx_f(x); }
double __ocml_rsqrt_f64(double x) { return __nvvm_rsqrt_approx_d(x); }
float __ocml_exp2_f32(float x) { return __nvvm_ex2_approx_f(x); }

// exp(x) = 2^(x log2(e) - n) * 2^n. n is clamped to the exponents of normal numbers, so any overflow or underflow comes
// from the first factor.
float __ocml_exp_f32(float x) {
  constexpr float kLog2E = 0x1.715476p0F;
  constexpr float kLog2ERest = 0x1.4ae0cp-26F;
  constexpr float kShift = kRounder<float> + Format<float>::kBias;
  const float shifted = __builtin_fmaf(__builtin_fminf(__builtin_fmaxf(x, -87.0F), 88.0F), kLog2E, kShift);
  const float rest = __builtin_fmaf(x, kLog2ERest, __builtin_fmaf(x, kLog2E, kShift - shifted));
  return __nvvm_ex2_approx_ftz_f(rest) * from_biased_exponent<float>(bits_of(shifted));
}

#define DIRECTED(T, type, mode, rounding)                                         \
  T __ocml_add_##mode(T x, T y) { return __nvvm_add_##rounding##_##type(x, y); }  \
  T __ocml_sub_##mode(T x, T y) { return __nvvm_add_##rounding##_##type(x, -y); } \
  T __ocml_mul_##mode(T x, T y) { return __nvvm_mul_##rounding##_##type(x, y); }  \
  T __ocml_div_##mode(T x, T y) { return __nvvm_div_##rounding##_##type(x, y); }  \
  T __ocml_sqrt_##mode(T x) { return __nvvm_sqrt_##rounding##_##type(x); }        \
  T __ocml_fma_##mode(T x, T y, T z) { return __nvvm_fma_##rounding##_##type(x, y, z); }
DIRECTED(float, f, rtz_f32, rz)
DIRECTED(float, f, rtn_f32, rm)
DIRECTED(float, f, rtp_f32, rp)
DIRECTED(double, d, rtz_f64, rz)
DIRECTED(double, d, rtn_f64, rm)
DIRECTED(double, d, rtp_f64, rp)

_Float16 __ocml_fma_f16(_Float16 x, _Float16 y, _Float16 z) { return __builtin_elementwise_fma(x, y, z); }
}

}  // namespace heddle::devicelib
