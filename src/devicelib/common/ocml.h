// The maths functions that the library's own files call. They have the names that clang's HIP headers expect.
#pragma once

#define HEDDLE_DECLARE_OCML(name)   \
  float __ocml_##name##_f32(float); \
  double __ocml_##name##_f64(double);

extern "C" {
HEDDLE_DECLARE_OCML(cbrt)
HEDDLE_DECLARE_OCML(cos)
HEDDLE_DECLARE_OCML(cospi)
HEDDLE_DECLARE_OCML(erf)
HEDDLE_DECLARE_OCML(exp)
HEDDLE_DECLARE_OCML(log)
HEDDLE_DECLARE_OCML(sin)
HEDDLE_DECLARE_OCML(sinpi)
float __ocml_atan2_f32(float y, float x);
double __ocml_atan2_f64(double y, double x);
float __ocml_hypot_f32(float x, float y);
double __ocml_hypot_f64(double x, double y);
double __ocml_frexp_f64(double x, int* exponent);
double __ocml_ldexp_f64(double x, int exponent);
double __ocml_sincos_f64(double x, double* cosine);
}

/// Defines the float version of a function by rounding its double version.
#define HEDDLE_FLOAT_THROUGH_DOUBLE(name) \
  float __ocml_##name##_f32(float x) { return static_cast<float>(__ocml_##name##_f64(x)); }
