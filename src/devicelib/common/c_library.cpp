// The C library functions that the host's headers call when a SYCL kernel uses assert or std::complex.
#include <heddle/service_primitives.h>

#include "devicelib/common/ocml.h"

extern "C" {

void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
  __heddle_assert_fail(condition, file, line, function);
}

// These use the __ocml functions, since __builtin_exp and the like would call a C library, which a GPU does not have.
#define DEFINE_COMPLEX(T, f, type)                                                                          \
  T cabs##f(_Complex T z) { return __ocml_hypot_##type(__real__ z, __imag__ z); }                           \
  T carg##f(_Complex T z) { return __ocml_atan2_##type(__imag__ z, __real__ z); }                           \
  _Complex T clog##f(_Complex T z) { return __builtin_complex(__ocml_log_##type(cabs##f(z)), carg##f(z)); } \
  _Complex T cexp##f(_Complex T z) {                                                                        \
    const T size = __ocml_exp_##type(__real__ z), angle = __imag__ z;                                       \
    if (angle == 0) return __builtin_complex(size, angle);                                                  \
    return __builtin_complex(size * __ocml_cos_##type(angle), size * __ocml_sin_##type(angle));             \
  }                                                                                                         \
  _Complex T csqrt##f(_Complex T z) {                                                                       \
    const T x = __real__ z, y = __imag__ z;                                                                 \
    const T larger = __builtin_sqrt##f(cabs##f(z) / 2 + __builtin_fabs##f(x) / 2);                          \
    const T smaller = larger == 0 ? 0 : __builtin_fabs##f(y) / larger / 2;                                  \
    return __builtin_complex(x < 0 ? smaller : larger, __builtin_copysign##f(x < 0 ? larger : smaller, y)); \
  }
DEFINE_COMPLEX(float, f, f32)
DEFINE_COMPLEX(double, , f64)
}
