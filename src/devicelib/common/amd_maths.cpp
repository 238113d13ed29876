// AMD's builtins for floating-point arithmetic. Where the hardware approximates, these are at least as accurate.
// hip/detail/math.h defines the six that clang's own headers call.
#include <heddle/fp8_format.h>

#include "devicelib/common/amd.h"
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

double mantissa_of(double x) {
  int exponent = 0;
  return __ocml_frexp_f64(x, &exponent);
}

int exponent_of(double x) {
  int exponent = 0;
  __ocml_frexp_f64(x, &exponent);
  return exponent;
}

template <class Real>
int biased_exponent(Real x) {
  return static_cast<int>(bits_of(magnitude(x)) >> Format<Real>::kFractionBits);
}

template <class Real>
Real fraction_of(Real x, Real below_one) {
  const Real fraction = x - __builtin_elementwise_floor(x);
  return fraction > below_one ? below_one : fraction;
}

/// The bits of `classes` stand for: signalling NaN, quiet NaN, -infinity, negative normal, negative subnormal, -0, and
/// then the same four for positive numbers in reverse.
template <unsigned kFractionBits, class Word>
bool is_in_class(Word bits, int classes) {
  constexpr Word kSign = Word{1} << (8 * sizeof(Word) - 1);
  constexpr Word kLeastNormal = Word{1} << kFractionBits;
  const Word size = bits & (kSign - 1);
  const int rank = (size != 0) + (size >= kLeastNormal) + (size >= kSign - kLeastNormal);
  const int bit = size > kSign - kLeastNormal ? (size & kLeastNormal / 2) != 0 : bits >= kSign ? 5 - rank : 6 + rank;
  return (classes >> bit & 1) != 0;
}

/// With a NaN among them, this gives the least of the others.
float median(float a, float b, float c) {
  const float lesser = __builtin_fminf(a, b);
  if (a != a || b != b || c != c) return __builtin_fminf(lesser, c);
  return __builtin_fmaxf(lesser, __builtin_fminf(__builtin_fmaxf(a, b), c));
}

// A division takes three steps. div_scale scales the operands so that Newton's method meets no subnormal number,
// div_fmas takes the last step of that method and undoes the scaling, and div_fixup handles zeros and infinities.
template <class Real>
constexpr int kDivisionShift = sizeof(Real) == 4 ? 64 : 128;

template <class Real>
Real scale_for_division(Real numerator, Real denominator, bool gives_numerator, bool* scales_quotient) {
  const Real x = gives_numerator ? numerator : denominator;
  const Real up = x * power_of_two<Real>(kDivisionShift<Real>);
  const Real down = x * power_of_two<Real>(-kDivisionShift<Real>);
  const bool has_tiny_reciprocal = magnitude(denominator) > 1 / kSmallestNormal<Real>;
  const bool has_tiny_quotient = magnitude(numerator / denominator) < kSmallestNormal<Real>;
  *scales_quotient = false;
  if (numerator == 0 || denominator == 0) return kNan;
  if (biased_exponent(numerator) - biased_exponent(denominator) >= (sizeof(Real) == 4 ? 96 : 768)) {
    *scales_quotient = true;
    return gives_numerator ? x : up;
  }
  if (biased_exponent(denominator) == 0) return up;
  *scales_quotient = has_tiny_quotient;
  if (has_tiny_reciprocal) return has_tiny_quotient && gives_numerator ? x : down;
  if (has_tiny_quotient) return gives_numerator ? up : x;
  return biased_exponent(numerator) <= (sizeof(Real) == 4 ? 23 : 53) ? up : x;
}

/// Scaling down rounds a second time, so a first result that lies halfway is moved to the side of the exact one.
template <class Real>
Real finish_division(Real a, Real b, Real c, bool scales_quotient) {
  const Real sum = __builtin_elementwise_fma(a, b, c);
  const Real up = power_of_two<Real>(kDivisionShift<Real>);
  if (!scales_quotient) return sum;
  if (magnitude(c) >= 2) return sum * up;
  const Real rest = __builtin_elementwise_fma(a, b, c - sum);
  const Real half_unit = from_bits<Real>(1) * (up / 2);
  const bool is_tie = magnitude(sum - sum / up * up) == half_unit;
  return (is_tie && rest != 0 ? sum + with_sign_of(half_unit, rest) : sum) / up;
}

template <class Real>
Real fix_division(Real quotient, Real denominator, Real numerator) {
  const Real exact = numerator / denominator;
  if (exact == 0 || exact != exact || denominator == 0 || !is_finite(numerator)) return exact;
  return with_sign_of(is_finite(quotient) ? quotient : static_cast<Real>(kInfinity), exact);
}

/// The face of a cube map that a direction points at, the two coordinates on it, and twice the major axis.
Vector<float, 4> cube_face(float x, float y, float z) {
  if (magnitude(z) >= magnitude(x) && magnitude(z) >= magnitude(y))
    return {z < 0 ? 5.0F : 4.0F, z < 0 ? -x : x, -y, 2 * z};
  if (magnitude(y) >= magnitude(x)) return {y < 0 ? 3.0F : 2.0F, x, y < 0 ? -z : z, 2 * y};
  return {x < 0 ? 1.0F : 0.0F, x < 0 ? z : -z, -y, 2 * x};
}

template <class Pair>
float dot2(Pair a, Pair b, float sum, bool saturate) {
  sum = __builtin_fmaf(widen(a[1]), widen(b[1]), __builtin_fmaf(widen(a[0]), widen(b[0]), sum));
  return saturate ? __builtin_fminf(__builtin_fmaxf(sum, 0), 1) : sum;
}

}  // namespace

extern "C" {

double BUILTIN(rcp)(double x) { return 1 / x; }
half BUILTIN(rcph)(half x) { return narrow<half>(1 / widen(x)); }
double BUILTIN(sqrt)(double x) { return __builtin_sqrt(x); }
float BUILTIN(sqrtf)(float x) { return __builtin_sqrtf(x); }
half BUILTIN(sqrth)(half x) { return narrow<half>(__builtin_sqrtf(x)); }
double BUILTIN(rsq)(double x) { return 1 / __builtin_sqrt(x); }
half BUILTIN(rsqh)(half x) { return narrow<half>(1 / __builtin_sqrtf(x)); }
double BUILTIN(rsq_clamp)(double x) { return clamp(BUILTIN(rsq)(x), -__DBL_MAX__, __DBL_MAX__); }
float BUILTIN(rsq_clampf)(float x) { return clamp(1 / __builtin_sqrtf(x), -__FLT_MAX__, __FLT_MAX__); }
half BUILTIN(ldexph)(half x, int exponent) { return narrow<half>(x * power_of_two<float>(clamp(exponent, -50, 50))); }

// The angle is in full turns.
float BUILTIN(sinf)(float x) { return __ocml_sinpi_f32(2 * (x - __builtin_truncf(x))); }
float BUILTIN(cosf)(float x) { return __ocml_cospi_f32(2 * (x - __builtin_truncf(x))); }
half BUILTIN(sinh)(half x) { return narrow<half>(BUILTIN(sinf)(x)); }
half BUILTIN(cosh)(half x) { return narrow<half>(BUILTIN(cosf)(x)); }

double BUILTIN(frexp_mant)(double x) { return mantissa_of(x); }
float BUILTIN(frexp_mantf)(float x) { return static_cast<float>(mantissa_of(x)); }
half BUILTIN(frexp_manth)(half x) { return narrow<half>(BUILTIN(frexp_mantf)(x)); }
int BUILTIN(frexp_exp)(double x) { return exponent_of(x); }
int BUILTIN(frexp_expf)(float x) { return exponent_of(x); }
short BUILTIN(frexp_exph)(half x) { return static_cast<short>(exponent_of(widen(x))); }

double BUILTIN(fract)(double x) { return fraction_of(x, 0x1.fffffffffffffp-1); }
float BUILTIN(fractf)(float x) { return fraction_of(x, 0x1.fffffep-1F); }
half BUILTIN(fracth)(half x) { return narrow<half>(fraction_of(widen(x), 0x1.ffcp-1F)); }

bool BUILTIN(class)(double x, int classes) { return is_in_class<52>(bits_of(x), classes); }
bool BUILTIN(classf)(float x, int classes) { return is_in_class<23>(bits_of(x), classes); }
bool BUILTIN(classh)(half x, int classes) { return is_in_class<10>(bit_cast<uint16_t>(x), classes); }

float BUILTIN(fmed3f)(float a, float b, float c) { return median(a, b, c); }
half BUILTIN(fmed3h)(half a, half b, half c) { return narrow<half>(median(a, b, c)); }
float __ockl_median3_f32(float a, float b, float c) { return median(a, b, c); }
float __ockl_min3_f32(float a, float b, float c) { return __builtin_fminf(a, __builtin_fminf(b, c)); }
float __ockl_max3_f32(float a, float b, float c) { return __builtin_fmaxf(a, __builtin_fmaxf(b, c)); }

#define DEFINE_DIVISION(T, suffix)                                                                        \
  T BUILTIN(div_scale##suffix)(T numerator, T denominator, bool gives_numerator, bool* scales_quotient) { \
    return scale_for_division(numerator, denominator, gives_numerator, scales_quotient);                  \
  }                                                                                                       \
  T BUILTIN(div_fmas##suffix)(T a, T b, T c, bool scales_quotient) {                                      \
    return finish_division(a, b, c, scales_quotient);                                                     \
  }                                                                                                       \
  T BUILTIN(div_fixup##suffix)(T quotient, T denominator, T numerator) {                                  \
    return fix_division(quotient, denominator, numerator);                                                \
  }
DEFINE_DIVISION(double, )
DEFINE_DIVISION(float, f)
half BUILTIN(div_fixuph)(half quotient, half denominator, half numerator) {
  return narrow<half>(fix_division<float>(quotient, denominator, numerator));
}

float BUILTIN(cubeid)(float x, float y, float z) { return cube_face(x, y, z)[0]; }
float BUILTIN(cubesc)(float x, float y, float z) { return cube_face(x, y, z)[1]; }
float BUILTIN(cubetc)(float x, float y, float z) { return cube_face(x, y, z)[2]; }
float BUILTIN(cubema)(float x, float y, float z) { return cube_face(x, y, z)[3]; }

#define DEFINE_DOT(name, T) \
  float name(Vector<T, 2> a, Vector<T, 2> b, float sum, bool saturate) { return dot2(a, b, sum, saturate); }
DEFINE_DOT(BUILTIN(fdot2), half)
DEFINE_DOT(BUILTIN(fdot2_f32_bf16), short)
DEFINE_DOT(BUILTIN(fdot2c_f32_bf16), __bf16)
DEFINE_DOT(__ockl_fdot2, half)

#define DEFINE_NARROW_DOT(name, T) \
  T BUILTIN(name)(Vector<T, 2> a, Vector<T, 2> b, T sum) { return narrow<T>(dot2(a, b, widen(sum), false)); }
DEFINE_NARROW_DOT(fdot2_f16_f16, half)
DEFINE_NARROW_DOT(fdot2_bf16_bf16, short)

#define DEFINE_BYTE_DOT(types, a_format, b_format)                                                                  \
  float BUILTIN(dot4_f32_##types)(unsigned a, unsigned b, float sum) {                                              \
    using __heddle::Fp8Format;                                                                                      \
    for (unsigned shift = 0; shift < 32; shift += 8)                                                                \
      sum += Fp8Format(Fp8Format::a_format).decode(a >> shift) * Fp8Format(Fp8Format::b_format).decode(b >> shift); \
    return sum;                                                                                                     \
  }
DEFINE_BYTE_DOT(fp8_fp8, e4m3, e4m3)
DEFINE_BYTE_DOT(fp8_bf8, e4m3, e5m2)
DEFINE_BYTE_DOT(bf8_fp8, e5m2, e4m3)
DEFINE_BYTE_DOT(bf8_bf8, e5m2, e5m2)
}

}  // namespace heddle::devicelib
