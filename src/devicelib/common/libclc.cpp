// The functions that libclc serves. Its names are OpenCL's, which are mangled like these C++ overloads.
#include "devicelib/common/ocml.h"

#define UNARY_FOR(name, T, suffix) \
  T name(T);                       \
  extern "C" T __ocml_##name##_##suffix(T x) { return name(x); }
#define BINARY_FOR(name, T, suffix, Second) \
  T name(T, Second);                        \
  extern "C" T __ocml_##name##_##suffix(T x, Second y) { return name(x, y); }

#define UNARY_DOUBLE(name) UNARY_FOR(name, double, f64)
#define UNARY(name) UNARY_FOR(name, float, f32) UNARY_DOUBLE(name)
#define BINARY(name) BINARY_FOR(name, float, f32, float) BINARY_FOR(name, double, f64, double)

UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cbrt)
UNARY(cosh)
UNARY(cospi)
UNARY(erfc)
UNARY(expm1)
UNARY(lgamma)
UNARY(log1p)
UNARY(sinh)
UNARY(sinpi)
UNARY_DOUBLE(erf)
UNARY_DOUBLE(exp10)
UNARY_DOUBLE(exp2)
UNARY_DOUBLE(log10)
UNARY_DOUBLE(log2)
UNARY_DOUBLE(tan)
UNARY_DOUBLE(tanh)
BINARY(atan2)
BINARY(fdim)
BINARY(fmod)
BINARY(nextafter)
BINARY(remainder)
BINARY_FOR(modf, float, f32, float*)
BINARY_FOR(modf, double, f64, double*)

double pow(double, double);
float remquo(float, float, int*);
double remquo(double, double, int*);

extern "C" {

float __ocml_pown_f32(float, int);

double __ocml_pow_f64(double x, double y) { return y == 2 ? x * x : pow(x, y); }
double __ocml_pown_f64(double x, int n) { return __ocml_pow_f64(x, n); }
_Float16 __ocml_pown_f16(_Float16 x, int n) { return static_cast<_Float16>(__ocml_pown_f32(x, n)); }

#define DEFINE_FOR(T, suffix)                                                          \
  T __ocml_remquo_##suffix(T x, T y, int* quotient) { return remquo(x, y, quotient); } \
  T __ocml_sincospi_##suffix(T x, T* cosine) {                                         \
    *cosine = cospi(x);                                                                \
    return sinpi(x);                                                                   \
  }
DEFINE_FOR(float, f32)
DEFINE_FOR(double, f64)
}
