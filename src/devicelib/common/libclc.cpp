// The functions that libclc serves. Its names are OpenCL's, which are mangled like these C++ overloads.

#define FROM_LIBCLC(name, T, suffix) \
  T name(T);                         \
  extern "C" T __ocml_##name##_##suffix(T x) { return name(x); }
#define FROM_LIBCLC_2(name, T, suffix, Second) \
  T name(T, Second);                           \
  extern "C" T __ocml_##name##_##suffix(T x, Second y) { return name(x, y); }

#define UNARY(name) FROM_LIBCLC(name, float, f32) FROM_LIBCLC(name, double, f64)
#define BINARY(name) FROM_LIBCLC_2(name, float, f32, float) FROM_LIBCLC_2(name, double, f64, double)

UNARY(acos)
UNARY(cos)
UNARY(sin)
UNARY(exp)
UNARY(exp2)
UNARY(log)
UNARY(log2)
UNARY(tanh)
UNARY(erf)
UNARY(rsqrt)
BINARY(pow)
BINARY(atan2)
