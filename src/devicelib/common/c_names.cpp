// The C library's names, which clang calls for a __builtin_ that it has no intrinsic for. libstdc++ uses many.

#define FORWARD(Result, name, target, parameters, arguments) \
  Result target parameters;                                  \
  Result name parameters { return target arguments; }

#define UNARY(name)                                            \
  FORWARD(float, name##f, __ocml_##name##_f32, (float x), (x)) \
  FORWARD(double, name, __ocml_##name##_f64, (double x), (x))

#define BINARY(name)                                                       \
  FORWARD(float, name##f, __ocml_##name##_f32, (float x, float y), (x, y)) \
  FORWARD(double, name, __ocml_##name##_f64, (double x, double y), (x, y))

extern "C" {
UNARY(acosh)
UNARY(asinh)
UNARY(atanh)
UNARY(cbrt)
UNARY(erf)
UNARY(erfc)
UNARY(expm1)
UNARY(lgamma)
UNARY(log1p)
UNARY(logb)
UNARY(tgamma)
BINARY(fdim)
BINARY(hypot)
BINARY(nextafter)
BINARY(remainder)
FORWARD(int, ilogbf, __ocml_ilogb_f32, (float x), (x))
FORWARD(int, ilogb, __ocml_ilogb_f64, (double x), (x))
FORWARD(float, scalbnf, __ocml_ldexp_f32, (float x, int n), (x, n))
FORWARD(double, scalbn, __ocml_ldexp_f64, (double x, int n), (x, n))
FORWARD(float, remquof, __ocml_remquo_f32, (float x, float y, int* quotient), (x, y, quotient))
FORWARD(double, remquo, __ocml_remquo_f64, (double x, double y, int* quotient), (x, y, quotient))
}
