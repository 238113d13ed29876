// Complex numbers as pairs of floats or doubles, for C and C++.
#pragma once
#define HIP_INCLUDE_HIP_HIP_COMPLEX_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COMPLEX_H

#include <heddle/qualifiers.h>
#include <hip/hip_vector_types.h>

#ifndef __HIPCC_RTC__
#include <math.h>
#endif

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

#define HEDDLE_COMPLEX_FUNCTIONS(Complex, RealType, f)                                                                \
  static HEDDLE_HOST_DEVICE Complex make_##Complex(RealType re, RealType im) { return make_##RealType##2(re, im); }   \
  static HEDDLE_HOST_DEVICE RealType hipCreal##f(Complex z) { return z.x; }                                           \
  static HEDDLE_HOST_DEVICE RealType hipCimag##f(Complex z) { return z.y; }                                           \
  static HEDDLE_HOST_DEVICE RealType hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }                        \
  static HEDDLE_HOST_DEVICE RealType hipCabs##f(Complex z) { return sqrt##f(hipCsqabs##f(z)); }                       \
  static HEDDLE_HOST_DEVICE Complex hipConj##f(Complex z) { return make_##Complex(z.x, -z.y); }                       \
  static HEDDLE_HOST_DEVICE Complex hipCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
  static HEDDLE_HOST_DEVICE Complex hipCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
  static HEDDLE_HOST_DEVICE Complex hipCmul##f(Complex a, Complex b) {                                                \
    return make_##Complex(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);                                              \
  }                                                                                                                   \
  static HEDDLE_HOST_DEVICE Complex hipCdiv##f(Complex a, Complex b) {                                                \
    const Complex scaled = hipCmul##f(a, hipConj##f(b));                                                              \
    return make_##Complex(scaled.x / hipCsqabs##f(b), scaled.y / hipCsqabs##f(b));                                    \
  }                                                                                                                   \
  static HEDDLE_HOST_DEVICE Complex hipCfma##f(Complex a, Complex b, Complex c) {                                     \
    return make_##Complex((a.x * b.x + c.x) - a.y * b.y, (a.y * b.x + c.y) + a.x * b.y);                              \
  }
HEDDLE_COMPLEX_FUNCTIONS(hipFloatComplex, float, f)
HEDDLE_COMPLEX_FUNCTIONS(hipDoubleComplex, double, )
#undef HEDDLE_COMPLEX_FUNCTIONS

static HEDDLE_HOST_DEVICE hipComplex make_hipComplex(float re, float im) { return make_hipFloatComplex(re, im); }

static HEDDLE_HOST_DEVICE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_hipFloatComplex((float)z.x, (float)z.y);
}

static HEDDLE_HOST_DEVICE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
  return make_hipDoubleComplex(z.x, z.y);
}
