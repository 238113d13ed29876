// The C library's names. Clang calls them for a __builtin_ that it has no intrinsic for, and for most under
// -fmath-errno.

#define FORWARD(Result, name, target, parameters, arguments) \
  Result target parameters;                                  \
  Result name parameters { return target arguments; }

#define UNARY(name)                                            \
  FORWARD(float, name##f, __ocml_##name##_f32, (float x), (x)) \
  FORWARD(double, name, __ocml_##name##_f64, (double x), (x))

#define BINARY(name)                                                       \
  FORWARD(float, name##f, __ocml_##name##_f32, (float x, float y), (x, y)) \
  FORWARD(double, name, __ocml_##name##_f64, (double x, double y), (x, y))

#define TO_INTEGER(Integer, prefix, rounding)                                                       \
  Integer prefix##rounding##f(float x) { return static_cast<Integer>(__builtin_##rounding##f(x)); } \
  Integer prefix##rounding(double x) { return static_cast<Integer>(__builtin_##rounding(x)); }

extern "C" {
TO_INTEGER(long, l, rint)
TO_INTEGER(long, l, round)
TO_INTEGER(long long, ll, rint)
TO_INTEGER(long long, ll, round)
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
BINARY(atan2)
BINARY(fdim)
BINARY(fmod)
BINARY(hypot)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)
FORWARD(int, ilogbf, __ocml_ilogb_f32, (float x), (x))
FORWARD(int, ilogb, __ocml_ilogb_f64, (double x), (x))
FORWARD(float, ldexpf, __ocml_ldexp_f32, (float x, int n), (x, n))
FORWARD(double, ldexp, __ocml_ldexp_f64, (double x, int n), (x, n))
FORWARD(float, scalbnf, __ocml_ldexp_f32, (float x, int n), (x, n))
FORWARD(double, scalbn, __ocml_ldexp_f64, (double x, int n), (x, n))
FORWARD(float, remquof, __ocml_remquo_f32, (float x, float y, int* quotient), (x, y, quotient))
FORWARD(double, remquo, __ocml_remquo_f64, (double x, double y, int* quotient), (x, y, quotient))

float sqrtf(float x) { return __builtin_sqrtf(x); }
double sqrt(double x) { return __builtin_sqrt(x); }
float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
}
