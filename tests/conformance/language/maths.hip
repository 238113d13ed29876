// The maths library and the rounding intrinsics, against the host's long double and its rounding modes.
#include <hip/hip_math_constants.h>

#include <bit>
#include <cfenv>
#include <numbers>
#include <random>

#include "checks.h"

namespace conformance {
namespace {

using Exact = long double;
constexpr Exact kPi = std::numbers::pi_v<Exact>;

template <class Real>
struct Operands {
  Real x, y, z;
};

/// Every pair of special values, then seeded random numbers of several ranges.
template <class Real>
std::vector<Operands<Real>> make_operands() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> special;
  for (const Real x : {Real(0), Real(0.5), Real(1), Real(2), Real(2.5), Real(3), Real(1000), Limits::denorm_min(),
                       Limits::min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
    special.insert(special.end(), {x, -x});
  }
  std::mt19937_64 random(1);
  const auto next = [&]() -> Real {
    const double unit = std::uniform_real_distribution(-1.0, 1.0)(random);
    switch (random() % 6) {
      case 0:
        return std::ldexp(unit,
                          static_cast<int>(random() % (2 * Limits::max_exponent + 24)) - Limits::max_exponent - 24);
      case 1:
        return unit;
      case 2:
        return unit * 10;
      case 3:
        return unit * Limits::max_exponent;
      case 4:
        return std::ldexp(unit, static_cast<int>(random() % 50) - 25);
      default:
        return random() % 20000 * kPi / 2;
    }
  };
  std::vector<Operands<Real>> operands;
  for (const Real x : special) {
    for (const Real y : special) operands.push_back({x, y, special[random() % special.size()]});
  }
  while (operands.size() < 4000) {
    const Real x = next(), y = next();
    operands.push_back({x, y, random() % 4 == 0 ? -x * y : next()});
  }
  return operands;
}

/// In units of the last place of `exact`, or of `floor` if that is larger. A wrong special value is infinitely far off.
template <class Real>
double error_of(Real got, Exact exact, Exact floor) {
  using Limits = std::numeric_limits<Real>;
  if (std::isnan(exact) || std::isnan(got)) return std::isnan(exact) && std::isnan(got) ? 0 : HUGE_VAL;
  if (std::isinf(got) || std::isinf(exact)) return got == static_cast<Real>(exact) ? 0 : HUGE_VAL;
  if (got == 0 && exact == 0 && floor == 0) return std::signbit(got) == std::signbit(exact) ? 0 : HUGE_VAL;
  const int exponent = std::ilogb(std::max({std::fabs(exact), floor, Exact{Limits::min()}}));
  return std::fabs(got - exact) / std::ldexp(1.0L, exponent - Limits::digits + 1);
}

template <class Real, class Reference>
void expect_within(double ulps, const char* name, const std::vector<Operands<Real>>& operands,
                   const std::vector<Real>& results, Reference reference, Exact floor = 0) {
  for (size_t i = 0; i < operands.size(); ++i) {
    const auto [x, y, z] = operands[i];
    const Exact exact = reference(x, y, z);
    ASSERT_LE(error_of(results[i], exact, floor), ulps)
        << std::hexfloat << name << " for " << x << ", " << y << ", " << z << " is " << results[i] << ", not " << exact;
  }
}

Exact exact_sinpi(Exact x) {
  const Exact r = std::remainder(x, 1.0L);
  return r == 0 ? x * 0 : std::sin(kPi * r) * (std::fmod(x - r, 2.0L) == 0 ? 1 : -1);
}

Exact exact_cospi(Exact x) { return exact_sinpi(0.5L - std::fabs(std::remainder(x, 2.0L))); }

Exact exact_erfcx(Exact x) {
  if (x < 30) return std::exp(x * x) * std::erfc(x);
  Exact sum = 1;
  for (int k = 10; k > 0; --k) sum = 1 - (2 * k - 1) / (2 * x * x) * sum;
  return sum / x / std::sqrt(kPi);
}

/// The y with erf(y) = x, where `rest` is 1 - |x|.
Exact exact_erfinv(Exact x, Exact rest) {
  if (!(rest > 0)) return rest == 0 ? x * HUGE_VALL : NAN;
  Exact y = rest < 0.5L ? std::sqrt(-std::log(rest)) : 0;
  for (int step = 0; step < 8; ++step) {
    const Exact miss = rest < 0.5L ? std::log(std::erfc(y) / rest) * std::erfc(y) : std::fabs(x) - std::erf(y);
    y += miss * std::exp(y * y) * std::sqrt(kPi) / 2;
  }
  return std::copysign(y, x);
}

Exact exact_bessel_i(int order, Exact x) {
  if (!(std::fabs(x) < 800)) return (order == 0 ? std::fabs(x) : x) * HUGE_VALL;
  Exact term = order == 0 ? 1 : x / 2;
  Exact sum = term;
  for (int k = 1; k < std::fabs(x) + 30; ++k) sum += term *= x * x / 4 / (k * (k + order));
  return sum;
}

// Each row: the call, with F() for the name of its precision; the exact value; the bounds for float and for double;
// and, for a function with zeros at awkward places, the magnitude below which its error is absolute.
// clang-format off
#define COMMON_FUNCTIONS(X)                              \
  X(F(exp)(x), expl(x), 2, 1)                            \
  X(F(exp2)(x), exp2l(x), 2, 1)                          \
  X(F(exp10)(x), exp10l(x), 2, 1)                        \
  X(F(log)(x), logl(x), 1.5, 1)                          \
  X(F(log2)(x), log2l(x), 1.5, 1)                        \
  X(F(log10)(x), log10l(x), 2, 1)                        \
  X(F(sin)(x), sinl(x), 1.5, 1.5)                        \
  X(F(cos)(x), cosl(x), 1.5, 1.5)                        \
  X(F(tan)(x), tanl(x), 4, 2)                            \
  X(F(sinh)(x), sinhl(x), 2, 2)                          \
  X(F(cosh)(x), coshl(x), 2, 1.5)                        \
  X(F(tanh)(x), tanhl(x), 2, 1.5)                        \
  X(F(erf)(x), erfl(x), 2, 2)                            \
  X(F(pow)(x, y), powl(x, y), 1, 1)                      \
  X(F(sqrt)(x), sqrtl(x), 0.5, 0.501)                    \
  X(F(rsqrt)(x), 1 / sqrtl(x), 2, 1.5)                   \
  X(x / y, x / y, 0.5, 0.501)

#define OTHER_FUNCTIONS(X)                               \
  X(F(acos)(x), acosl(x), 2, 2)                          \
  X(F(asin)(x), asinl(x), 2, 2)                          \
  X(F(atan)(x), atanl(x), 2, 2)                          \
  X(F(atan2)(x, y), atan2l(x, y), 3, 2)                  \
  X(F(acosh)(x), acoshl(x), 3, 2)                        \
  X(F(asinh)(x), asinhl(x), 3, 2)                        \
  X(F(atanh)(x), atanhl(x), 3, 2)                        \
  X(F(expm1)(x), expm1l(x), 1.5, 1.5)                    \
  X(F(log1p)(x), log1pl(x), 1, 1)                        \
  X(F(cbrt)(x), cbrtl(x), 1, 1)                          \
  X(F(rcbrt)(x), 1 / cbrtl(x), 1, 1.5)                   \
  X(F(sinpi)(x), exact_sinpi(x), 2, 2)                   \
  X(F(cospi)(x), exact_cospi(x), 2, 2)                   \
  X(F(hypot)(x, y), hypotl(x, y), 1, 1.5)                \
  X(F(rhypot)(x, y), 1 / hypotl(x, y), 1, 2.5)           \
  X(F(norm3d)(x, y, z), hypotl(hypotl(x, y), z), 1, 2)   \
  X(pow(x, 7), powl(x, 7), 1, 1)                         \
  X(pow(x, -2), powl(x, -2), 1, 1)

#define EXACT_FUNCTIONS(X)                               \
  X(F(floor)(x), floorl(x), 0, 0)                        \
  X(F(ceil)(x), ceill(x), 0, 0)                          \
  X(F(trunc)(x), truncl(x), 0, 0)                        \
  X(F(rint)(x), rintl(x), 0, 0)                          \
  X(F(round)(x), roundl(x), 0, 0)                        \
  X(F(fmax)(x, y), fmaxl(x, y), 0, 0, 1)                 \
  X(F(fmin)(x, y), fminl(x, y), 0, 0, 1)                 \
  X(F(fdim)(x, y), fdiml(x, y), 0.5, 0.501)              \
  X(F(fmod)(x, y), fmodl(x, y), 0, 0)                    \
  X(F(remainder)(x, y), remainderl(x, y), 0, 0)          \
  X(F(logb)(x), logbl(x), 0, 0)                          \
  X(F(ldexp)(x, -140), ldexpl(x, -140), 0.5, 0.5)        \
  X(F(scalbln)(x, 200), ldexpl(x, 200), 0, 0)            \
  X(F(frexp)(x, &whole), frexpl(x, &whole), 0, 0)        \
  X(F(modf)(x, &z), modfl(x, &z), 0, 0)                  \
  X(F(nextafter)(x, y), std::nextafter(Real(x), Real(y)), 0, 0)

#define SPECIAL_FUNCTIONS(X)                                                    \
  X(F(erfc)(x), erfcl(x), 1, 4)                                                 \
  X(F(erfcx)(x), exact_erfcx(x), 1, 6)                                          \
  X(F(erfinv)(x), exact_erfinv(x, 1 - fabsl(x)), 1, 5)                          \
  X(F(erfcinv)(x), exact_erfinv(1 - x, x < 1 ? x : 2 - x), 1, 5)                \
  X(F(normcdf)(x), erfcl(-x / sqrtl(2)) / 2, 1, 7)                              \
  X(F(tgamma)(x), tgammal(x), 1, 4)                                             \
  X(F(lgamma)(x), lgammal(x), 1, 8, 2)                                          \
  X(F(j0)(x), j0l(x), 1, 8, 1)                                                  \
  X(F(j1)(x), j1l(x), 1, 8, 1)                                                  \
  X(F(y0)(x), y0l(x), 1, 8, 1)                                                  \
  X(F(y1)(x), y1l(x), 1, 8, 1)                                                  \
  X(F(cyl_bessel_i0)(x), exact_bessel_i(0, x), 1, 7)                            \
  X(F(cyl_bessel_i1)(x), exact_bessel_i(1, x), 1, 7)
// clang-format on

// A whole list is one kernel, which picks its row by number.
#define F(name)                      \
  [](auto... a) {                    \
    if constexpr (sizeof(Real) == 4) \
      return name##f(a...);          \
    else                             \
      return name(a...);             \
  }
#define ROW_ON_DEVICE(call, ...) \
  if (row == candidate++) return call;
#define ROW_ON_HOST(call, exact, float_ulps, double_ulps, ...)                                         \
  expect_within(sizeof(Real) == 4 ? float_ulps : double_ulps, #call, operands, results_of(next_row++), \
                [&](Exact x, [[maybe_unused]] Exact y, [[maybe_unused]] Exact z) -> Exact {            \
                  [[maybe_unused]] int whole;                                                          \
                  return exact;                                                                        \
                } __VA_OPT__(, ) __VA_ARGS__);
#define TEST_LIST(Name, LIST)                                                            \
  TYPED_TEST(Maths, Name) {                                                              \
    using Real = TypeParam;                                                              \
    const auto operands = make_operands<Real>();                                         \
    const auto results_of = [&](int row) {                                               \
      return map_on_device<Real>(operands, [row] __device__(Operands<Real> in) -> Real { \
        [[maybe_unused]] Real x = in.x, y = in.y, z = in.z;                              \
        [[maybe_unused]] int whole;                                                      \
        int candidate = 0;                                                               \
        LIST(ROW_ON_DEVICE)                                                              \
        return 0;                                                                        \
      });                                                                                \
    };                                                                                   \
    int next_row = 0;                                                                    \
    LIST(ROW_ON_HOST)                                                                    \
  }

template <class Real>
class Maths : public testing::Test {};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Maths, Precisions);

TEST_LIST(CommonFunctionsAreAccurate, COMMON_FUNCTIONS)
TEST_LIST(OtherFunctionsAreAccurate, OTHER_FUNCTIONS)
TEST_LIST(ExactFunctionsAreExact, EXACT_FUNCTIONS)
TEST_LIST(SpecialFunctionsAreAccurate, SPECIAL_FUNCTIONS)

// Programs truncate these to integers.
TYPED_TEST(Maths, WholeResultsAreExact) {
  using Real = TypeParam;
  check_on_device(1, 11, [] __device__(Checker check) {
    const Real n = threadIdx.x;
    Real power_of_ten = 1;
    for (unsigned i = 0; i < threadIdx.x; ++i) power_of_ten *= 10;
    VERIFY(std::pow(Real(10), n) == power_of_ten);
    VERIFY(std::pow(-n, Real(3)) == -n * n * n);
    VERIFY(std::pow(n * n, Real(0.5)) == n);
    VERIFY(std::log10(power_of_ten) == n);
    VERIFY(std::log2(Real(1 << threadIdx.x)) == n);
    VERIFY(rsqrtf(1 << 2 * threadIdx.x) * (1 << threadIdx.x) == 1);
    VERIFY(std::pow(Real(2), n) == 1 << threadIdx.x);
    VERIFY(std::exp(check(Real(0))) == 1 && std::cos(check(Real(0))) == 1);
  });
}

TEST(MathsIntrinsics, QuickFormsAreClose) {
  check_on_device(8, 128, [] __device__(Checker check) {
    const float x = (blockIdx.x * 128.0F + threadIdx.x - 511.5F) / 512 * HIP_PI_F;
    const double precise = x;
    VERIFY(fabs(__sinf(x) - sin(precise)) < 1e-6 && fabs(__cosf(x) - cos(precise)) < 1e-6);
    VERIFY(fabs(__sinf(30 * x) - sin(30 * precise)) < 1e-4 && fabs(__cosf(30 * x) - cos(30 * precise)) < 1e-4);
    VERIFY(fabs(__expf(x) / exp(precise) - 1) < 1e-6 && fabs(__exp10f(x) / exp10(precise) - 1) < 2e-6);
    VERIFY(fabs(__logf(fabsf(x)) - log(fabs(precise))) < 1e-6 && fabs(__log2f(x * x) - log2(precise * precise)) < 4e-6);
    VERIFY(fabs(__fdividef(1, x) * precise - 1) < 1e-6);
    VERIFY(__saturatef(x) == (x < 0 ? 0 : x > 1 ? 1 : x));
  });
}

TEST(MathsIntrinsics, ResultsComeThroughPointers) {
  check_on_device(1, 1, [] __device__(Checker check) {
    int whole = 0;
    float sine = 0, cosine = 0;
    VERIFY(frexp(check(0x1.8p-1060), &whole) == 0.75 && whole == -1059);
    VERIFY(remquof(check(23.0F), 4, &whole) == -1 && whole % 8 == 6);
    VERIFY(modff(check(-2.25F), &sine) == -0.25F && sine == -2);
    VERIFY(ilogbf(check(0x1p-140F)) == -140 && lround(check(-2.5)) == -3 && llrintf(check(2.5F)) == 2);
    sincosf(check(-2.0F), &sine, &cosine);
    VERIFY(sine == sinf(check(-2.0F)) && cosine == cosf(check(-2.0F)));
    sincospif(check(1.5F), &sine, &cosine);
    VERIFY(sine == -1 && cosine == 0);
  });
}

// The four directions, in the order of the suffixes below.
constexpr int kModes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
#define DIRECTED(name, ...)             \
  (mode == 0   ? name##_rn(__VA_ARGS__) \
   : mode == 1 ? name##_rz(__VA_ARGS__) \
   : mode == 2 ? name##_rd(__VA_ARGS__) \
               : name##_ru(__VA_ARGS__))

__device__ float directed(int operation, int mode, float x, float y, float z) {
  switch (operation) {
    case 0:
      return DIRECTED(__fadd, x, y);
    case 1:
      return DIRECTED(__fsub, x, y);
    case 2:
      return DIRECTED(__fmul, x, y);
    case 3:
      return DIRECTED(__fdiv, x, y);
    case 4:
      return DIRECTED(__fsqrt, x);
    case 5:
      return DIRECTED(__fmaf, x, y, z);
    case 6:
      return DIRECTED(__int2float, __float_as_int(x));
    default:
      return DIRECTED(__uint2float, __float_as_uint(x));
  }
}

__device__ double directed(int operation, int mode, double x, double y, double z) {
  switch (operation) {
    case 0:
      return DIRECTED(__dadd, x, y);
    case 1:
      return DIRECTED(__dsub, x, y);
    case 2:
      return DIRECTED(__dmul, x, y);
    case 3:
      return DIRECTED(__ddiv, x, y);
    case 4:
      return DIRECTED(__dsqrt, x);
    case 5:
      return DIRECTED(__fma, x, y, z);
    case 6:
      return DIRECTED(__ll2double, __double_as_longlong(x));
    case 7:
      return DIRECTED(__ull2double, __double_as_longlong(x));
    default:
      return DIRECTED(__double2float, x);
  }
}

template <class Real>
Real in_hardware(int operation, int mode, Real first, Real second, Real third) {
  const volatile Real x = first, y = second, z = third;  // Read only once the mode is set.
  using Bits = std::conditional_t<sizeof(Real) == 4, int, long long>;
  std::fesetround(kModes[mode]);
  const volatile Real results[] = {x + y,
                                   x - y,
                                   x * y,
                                   x / y,
                                   std::sqrt(x),
                                   std::fma(x, y, z),
                                   static_cast<Real>(std::bit_cast<Bits>(+x)),
                                   static_cast<Real>(static_cast<Exact>(std::bit_cast<std::make_unsigned_t<Bits>>(+x))),
                                   static_cast<float>(x)};
  std::fesetround(FE_TONEAREST);
  return results[operation];
}

TYPED_TEST(Maths, DirectedRoundingMatchesTheHardware) {
  using Real = TypeParam;
  const auto operands = make_operands<Real>();
  for (int operation = 0; operation < (sizeof(Real) == 4 ? 8 : 9); ++operation) {
    for (int mode = 0; mode < 4; ++mode) {
      SCOPED_TRACE(testing::Message() << "operation " << operation << ", mode " << mode);
      const auto results = map_on_device<Real>(
          operands, [=] __device__(Operands<Real> in) { return directed(operation, mode, in.x, in.y, in.z); });
      expect_within(0, "the result", operands, results,
                    [=](Real x, Real y, Real z) { return in_hardware(operation, mode, x, y, z); });
    }
  }
}

TEST(MathsIntrinsics, RoundedOperationsAreNeverFused) {
  check_on_device(1, 1, [] __device__(Checker check) {
    const float x = check(1 + 0x1p-12F);
    VERIFY(__fmul_rn(x, x) - (1 + 0x1p-11F) == 0);
    VERIFY(__fadd_rn(x * x, -1 - 0x1p-11F) == 0);
    VERIFY(fmaf(x, x, -1 - 0x1p-11F) == 0x1p-24F);
  });
}

}  // namespace
}  // namespace conformance
