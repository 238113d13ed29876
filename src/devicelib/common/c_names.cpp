// The maths functions under their C names. Clang calls those for a builtin that has no LLVM intrinsic, and for most
// builtins under -fmath-errno.
#include "devicelib/common/real.h"

#define FORWARD(Result, name, target, parameters, arguments) \
  Result target parameters;                                  \
  Result name parameters { return target arguments; }

// Expands `DEFINE` for each type, with its C suffix and the suffix of the __ocml function that serves it. In device
// code a long double is computed as a double.
#define FOR_EACH_TYPE(DEFINE, name) DEFINE(name, float, f, f32) DEFINE(name, double, , f64) DEFINE(name, double, l, f64)

#define UNARY_FOR(name, T, f, type) FORWARD(T, name##f, __ocml_##name##_##type, (T x), (x))
#define BINARY_FOR(name, T, f, type) FORWARD(T, name##f, __ocml_##name##_##type, (T x, T y), (x, y))
#define UNARY(name) FOR_EACH_TYPE(UNARY_FOR, name)
#define BINARY(name) FOR_EACH_TYPE(BINARY_FOR, name)

// Calls of these become instructions, but they need definitions in case a program takes their addresses.
#define UNARY_INSTRUCTION_FOR(name, T, f, type) \
  T name##f(T x) { return __builtin_elementwise_##name(x); }
#define UNARY_INSTRUCTION(name) FOR_EACH_TYPE(UNARY_INSTRUCTION_FOR, name)

#define TO_INTEGER_FOR(rounding, T, f, type)                             \
  long l##rounding##f(T x) { return static_cast<long>(rounding##f(x)); } \
  long long ll##rounding##f(T x) { return static_cast<long long>(rounding##f(x)); }

#define OTHERS_FOR(unused, T, f, type)                                                                            \
  FORWARD(int, ilogb##f, __ocml_ilogb_##type, (T x), (x))                                                         \
  FORWARD(T, frexp##f, __ocml_frexp_##type, (T x, int* exponent), (x, exponent))                                  \
  FORWARD(T, ldexp##f, __ocml_ldexp_##type, (T x, int n), (x, n))                                                 \
  FORWARD(T, scalbn##f, __ocml_ldexp_##type, (T x, int n), (x, n))                                                \
  FORWARD(T, remquo##f, __ocml_remquo_##type, (T x, T y, int* quotient), (x, y, quotient))                        \
  T scalbln##f(T x, long n) { return ldexp##f(x, static_cast<int>(heddle::devicelib::clamp(n, -9999L, 9999L))); } \
  T nexttoward##f(T x, double y) {                                                                                \
    return nextafter##f(x, y > x ? kInfinity : y < x ? -kInfinity : static_cast<T>(y));                           \
  }                                                                                                               \
  T nan##f(const char* /*payload*/) { return heddle::devicelib::kNan; }                                           \
  T fabs##f(T x) { return __builtin_elementwise_abs(x); }                                                         \
  T copysign##f(T x, T y) { return __builtin_elementwise_copysign(x, y); }                                        \
  T fmin##f(T x, T y) { return __builtin_elementwise_minnum(x, y); }                                              \
  T fmax##f(T x, T y) { return __builtin_elementwise_maxnum(x, y); }                                              \
  T fma##f(T x, T y, T z) { return __builtin_elementwise_fma(x, y, z); }

// These write through a pointer, so they have no long double form: its format in memory may be the host's.
#define WITH_SECOND_RESULT_FOR(T, f, type)                              \
  FORWARD(T, modf##f, __ocml_modf_##type, (T x, T * whole), (x, whole)) \
  void sincos##f(T x, T* sine, T* cosine) {                             \
    *sine = sin##f(x);                                                  \
    *cosine = cos##f(x);                                                \
  }

using heddle::devicelib::kInfinity;

extern "C" {
UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cbrt)
UNARY(cos)
UNARY(cosh)
UNARY(erf)
UNARY(erfc)
UNARY(exp)
UNARY(exp10)
UNARY(exp2)
UNARY(expm1)
UNARY(j0)
UNARY(j1)
UNARY(lgamma)
UNARY(log)
UNARY(log10)
UNARY(log1p)
UNARY(log2)
UNARY(logb)
UNARY(sin)
UNARY(sinh)
UNARY(tan)
UNARY(tanh)
UNARY(tgamma)
UNARY(y0)
UNARY(y1)
BINARY(atan2)
BINARY(fdim)
BINARY(fmod)
BINARY(hypot)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)
UNARY_INSTRUCTION(ceil)
UNARY_INSTRUCTION(floor)
UNARY_INSTRUCTION(nearbyint)
UNARY_INSTRUCTION(rint)
UNARY_INSTRUCTION(round)
UNARY_INSTRUCTION(roundeven)
UNARY_INSTRUCTION(sqrt)
UNARY_INSTRUCTION(trunc)
FOR_EACH_TYPE(TO_INTEGER_FOR, rint)
FOR_EACH_TYPE(TO_INTEGER_FOR, round)
FOR_EACH_TYPE(OTHERS_FOR, )
WITH_SECOND_RESULT_FOR(float, f, f32)
WITH_SECOND_RESULT_FOR(double, , f64)
}
