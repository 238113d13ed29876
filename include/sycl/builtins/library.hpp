// The maths functions of float and double: the device library's in a kernel, and the C library's on the host.
#pragma once

#include <sycl/detail/device_code.hpp>

namespace sycl::detail::library {

#define HEDDLE_FOR_BOTH_REALS(define, ...) define(float, f32, f, __VA_ARGS__) define(double, f64, , __VA_ARGS__)

#define HEDDLE_INSTRUCTION(Real, bits, f, name, parameters, arguments) \
  inline auto name parameters(Real) { return __builtin_##name##f arguments; }

#ifdef __SYCL_DEVICE_ONLY__
#define HEDDLE_FUNCTION(Real, bits, f, Result, name, parameters, arguments, on_host) \
  HEDDLE_SYCL_DEVICE_FUNCTION Result(Real) __ocml_##name##_##bits parameters(Real);  \
  inline Result(Real) name parameters(Real) { return __ocml_##name##_##bits arguments; }
#define HEDDLE_C_FUNCTION(Real, bits, f, Result, name, parameters, arguments) \
  HEDDLE_FUNCTION(Real, bits, f, Result, name, parameters, arguments, )
#else
#define HEDDLE_FUNCTION(Real, bits, f, Result, name, parameters, arguments, on_host) \
  inline Result(Real) name parameters(Real) { return static_cast<Result(Real)>(on_host); }
#define HEDDLE_C_FUNCTION(Real, bits, f, Result, name, parameters, arguments) \
  HEDDLE_INSTRUCTION(Real, bits, f, name, parameters, arguments)

inline long double wide_sinpi(long double x) {
  const long double rest = __builtin_remainderl(x, 1);
  if (rest == 0) return x * 0;
  const long double sine = __builtin_sinl(rest * 3.14159265358979323846264338L);
  return __builtin_fmodl(x - rest, 2) == 0 ? sine : -sine;
}

// The C library gives only three bits of the quotient, and SYCL asks for seven.
inline long double wide_remquo(long double x, long double y, int* quotient) {
  const long double rest = __builtin_remainderl(x, y);
  *quotient = rest == rest ? static_cast<int>(__builtin_rintl((__builtin_fmodl(x, 128 * y) - rest) / y)) % 128 : 0;
  return rest;
}
#endif

#define HEDDLE_REAL(Real) Real
#define HEDDLE_INT(Real) int
#define HEDDLE_X(Real) (Real x)
#define HEDDLE_XY(Real) (Real x, Real y)
#define HEDDLE_XYZ(Real) (Real x, Real y, Real z)
#define HEDDLE_XN(Real) (Real x, int n)
#define HEDDLE_X_REAL_OUT(Real) (Real x, Real * out)
#define HEDDLE_X_INT_OUT(Real) (Real x, int* out)
#define HEDDLE_XY_INT_OUT(Real) (Real x, Real y, int* out)

#define HEDDLE_UNARY(name) HEDDLE_FOR_BOTH_REALS(HEDDLE_C_FUNCTION, HEDDLE_REAL, name, HEDDLE_X, (x))
#define HEDDLE_BINARY(name) HEDDLE_FOR_BOTH_REALS(HEDDLE_C_FUNCTION, HEDDLE_REAL, name, HEDDLE_XY, (x, y))
#define HEDDLE_UNARY_INSTRUCTION(name) HEDDLE_FOR_BOTH_REALS(HEDDLE_INSTRUCTION, name, HEDDLE_X, (x))
#define HEDDLE_BINARY_INSTRUCTION(name) HEDDLE_FOR_BOTH_REALS(HEDDLE_INSTRUCTION, name, HEDDLE_XY, (x, y))
#define HEDDLE_OWN(...) HEDDLE_FOR_BOTH_REALS(HEDDLE_FUNCTION, HEDDLE_REAL, __VA_ARGS__)

// clang-format off
#define HEDDLE_FOR_EACH_UNARY_FUNCTION(define) \
  define(acos) define(acosh) define(asin) define(asinh) define(atan) define(atanh) define(cbrt) define(cos) \
  define(cosh) define(erf) define(erfc) define(exp) define(exp10) define(exp2) define(expm1) define(lgamma) \
  define(log) define(log10) define(log1p) define(log2) define(logb) define(sin) define(sinh) define(tan) \
  define(tanh) define(tgamma)
#define HEDDLE_FOR_EACH_BINARY_FUNCTION(define) \
  define(atan2) define(fdim) define(fmod) define(hypot) define(pow) define(remainder)
#define HEDDLE_FOR_EACH_UNARY_INSTRUCTION(define) \
  define(ceil) define(fabs) define(floor) define(rint) define(round) define(sqrt) define(trunc)
#define HEDDLE_FOR_EACH_BINARY_INSTRUCTION(define) define(copysign) define(fmax) define(fmin)
// clang-format on

HEDDLE_FOR_EACH_UNARY_FUNCTION(HEDDLE_UNARY)
HEDDLE_FOR_EACH_BINARY_FUNCTION(HEDDLE_BINARY)
HEDDLE_FOR_EACH_UNARY_INSTRUCTION(HEDDLE_UNARY_INSTRUCTION)
HEDDLE_FOR_EACH_BINARY_INSTRUCTION(HEDDLE_BINARY_INSTRUCTION)
HEDDLE_BINARY(nextafter)
HEDDLE_FOR_BOTH_REALS(HEDDLE_INSTRUCTION, fma, HEDDLE_XYZ, (x, y, z))
HEDDLE_FOR_BOTH_REALS(HEDDLE_C_FUNCTION, HEDDLE_INT, ilogb, HEDDLE_X, (x))
HEDDLE_FOR_BOTH_REALS(HEDDLE_C_FUNCTION, HEDDLE_REAL, ldexp, HEDDLE_XN, (x, n))
HEDDLE_FOR_BOTH_REALS(HEDDLE_C_FUNCTION, HEDDLE_REAL, frexp, HEDDLE_X_INT_OUT, (x, out))
HEDDLE_FOR_BOTH_REALS(HEDDLE_C_FUNCTION, HEDDLE_REAL, modf, HEDDLE_X_REAL_OUT, (x, out))
HEDDLE_OWN(rsqrt, HEDDLE_X, (x), 1 / sqrt(x))
HEDDLE_OWN(sinpi, HEDDLE_X, (x), wide_sinpi(x))
HEDDLE_OWN(cospi, HEDDLE_X, (x), wide_sinpi(0.5L - fabs(remainder(static_cast<double>(x), 2.0))))
HEDDLE_OWN(pown, HEDDLE_XN, (x, n), __builtin_pow(x, n))
HEDDLE_OWN(sincos, HEDDLE_X_REAL_OUT, (x, out), (*out = cos(x), sin(x)))
HEDDLE_OWN(remquo, HEDDLE_XY_INT_OUT, (x, y, out), wide_remquo(x, y, out))

// The device library has fast approximations only for float. For double, these are the accurate functions.
#define HEDDLE_NATIVE(name, parameters, arguments, exact)                                  \
  HEDDLE_FUNCTION(float, f32, f, HEDDLE_REAL, native_##name, parameters, arguments, exact) \
  inline double native_##name parameters(double) { return exact; }
HEDDLE_NATIVE(cos, HEDDLE_X, (x), cos(x))
HEDDLE_NATIVE(sin, HEDDLE_X, (x), sin(x))
HEDDLE_NATIVE(exp2, HEDDLE_X, (x), exp2(x))
HEDDLE_NATIVE(log2, HEDDLE_X, (x), log2(x))
HEDDLE_NATIVE(sqrt, HEDDLE_X, (x), sqrt(x))
HEDDLE_NATIVE(rsqrt, HEDDLE_X, (x), rsqrt(x))
HEDDLE_NATIVE(recip, HEDDLE_X, (x), 1 / x)
HEDDLE_NATIVE(divide, HEDDLE_XY, (x, y), x / y)

#undef HEDDLE_NATIVE
#undef HEDDLE_OWN
#undef HEDDLE_BINARY_INSTRUCTION
#undef HEDDLE_UNARY_INSTRUCTION
#undef HEDDLE_BINARY
#undef HEDDLE_UNARY
#undef HEDDLE_XY_INT_OUT
#undef HEDDLE_X_INT_OUT
#undef HEDDLE_X_REAL_OUT
#undef HEDDLE_XN
#undef HEDDLE_XYZ
#undef HEDDLE_XY
#undef HEDDLE_X
#undef HEDDLE_INT
#undef HEDDLE_REAL
#undef HEDDLE_C_FUNCTION
#undef HEDDLE_FUNCTION
#undef HEDDLE_INSTRUCTION
#undef HEDDLE_FOR_BOTH_REALS

}  // namespace sycl::detail::library
