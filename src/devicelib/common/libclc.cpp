// The maths functions that come from libclc. It uses OpenCL's names, which are mangled like the C++ overloads declared
// here. Its float functions may flush subnormal numbers, so those for which that matters go through double.

#define UNARY_FOR(name, T, suffix, result) \
  T name(T);                               \
  extern "C" T __ocml_##name##_##suffix(T x) { return result; }
#define BINARY_FOR(name, T, suffix, Second) \
  T name(T, Second);                        \
  extern "C" T __ocml_##name##_##suffix(T x, Second y) { return name(x, y); }

#define UNARY_DOUBLE(name) UNARY_FOR(name, double, f64, name(x))
#define UNARY_AS(name, result) UNARY_FOR(name, float, f32, result) UNARY_FOR(name, double, f64, result)
#define UNARY(name) UNARY_AS(name, name(x))
#define BINARY_DOUBLE(name) BINARY_FOR(name, double, f64, double)
#define BINARY(name) BINARY_FOR(name, float, f32, float) BINARY_DOUBLE(name)

UNARY(acos)
UNARY(acosh)
UNARY(asinh)
UNARY(atanh)
UNARY(cbrt)
UNARY(log1p)
UNARY_DOUBLE(erfc)
UNARY_DOUBLE(exp10)
UNARY_DOUBLE(exp2)
UNARY_DOUBLE(lgamma)
UNARY_DOUBLE(log10)
UNARY_DOUBLE(log2)
UNARY_DOUBLE(tanh)
BINARY(atan2)
BINARY(fdim)
BINARY(nextafter)
BINARY_DOUBLE(fmod)
BINARY_DOUBLE(remainder)
BINARY_FOR(modf, float, f32, float*)
BINARY_FOR(modf, double, f64, double*)

// For these functions libclc returns some zeros with the wrong sign.
UNARY_AS(asin, x == 0 ? x : asin(x))
UNARY_AS(atan, x == 0 ? x : atan(x))
UNARY_AS(expm1, x == 0 ? x : expm1(x))
UNARY_AS(cospi, cospi(x) + 0)
UNARY_AS(sinpi, __builtin_elementwise_trunc(x) == x ? x * 0 : sinpi(x))
UNARY_FOR(erf, double, f64, x == 0 ? x : erf(x))
UNARY_FOR(tan, double, f64, x == 0 ? x : tan(x))

double remquo(double, double, int*);

extern "C" {

float __ocml_lgamma_f32(float x) { return static_cast<float>(__ocml_lgamma_f64(x)); }
float __ocml_remainder_f32(float x, float y) { return static_cast<float>(__ocml_remainder_f64(x, y)); }
double __ocml_remquo_f64(double x, double y, int* quotient) { return remquo(x, y, quotient); }
float __ocml_remquo_f32(float x, float y, int* quotient) {
  return static_cast<float>(__ocml_remquo_f64(x, y, quotient));
}

float __ocml_sincospi_f32(float x, float* cosine) {
  *cosine = __ocml_cospi_f32(x);
  return __ocml_sinpi_f32(x);
}

double __ocml_sincospi_f64(double x, double* cosine) {
  *cosine = __ocml_cospi_f64(x);
  return __ocml_sinpi_f64(x);
}
}
