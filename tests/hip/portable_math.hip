// Prints a digest of each maths function's results. Under HEDDLE_MATH=portable they are the same wherever it runs.
// Usage: hip_portable_math INPUTS
#include <hip/hip_runtime.h>

#include "check.h"

// clang-format off
#define FUNCTIONS(UNARY, BINARY) \
  UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) \
  UNARY(cbrt) UNARY(ceil) UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(cyl_bessel_i0) \
  UNARY(cyl_bessel_i1) UNARY(erf) UNARY(erfc) UNARY(erfcinv) UNARY(erfcx) UNARY(erfinv) \
  UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(floor) UNARY(j0) \
  UNARY(j1) UNARY(lgamma) UNARY(log) UNARY(log10) UNARY(log1p) UNARY(log2) \
  UNARY(logb) UNARY(normcdf) UNARY(normcdfinv) UNARY(rcbrt) UNARY(rint) UNARY(round) \
  UNARY(rsqrt) UNARY(sin) UNARY(sinh) UNARY(sinpi) UNARY(sqrt) UNARY(tan) \
  UNARY(tanh) UNARY(tgamma) UNARY(trunc) UNARY(y0) UNARY(y1) BINARY(atan2) \
  BINARY(fdim) BINARY(fmod) BINARY(hypot) BINARY(nextafter) BINARY(pow) BINARY(remainder) \
  BINARY(rhypot) BINARY(copysign) BINARY(fmax) BINARY(fmin) UNARY(fabs) UNARY(nearbyint) UNARY(ilogb)

// These take other arguments. `n` is a small integer, and `extra` and `whole` receive second results.
#define OTHERS(CALL) \
  CALL(fma, x, y, x + 1) CALL(ldexp, x, 37 * n) CALL(scalbn, x, -37 * n) CALL(scalbln, x, n) CALL(jn, n, x) \
  CALL(yn, n, x) CALL(frexp, x, &whole) CALL(modf, x, &extra) CALL(remquo, x, y, &whole) CALL(norm3d, x, y, x + 1) \
  CALL(rnorm3d, x, y, x + 1) CALL(norm4d, x, y, x + 1, y - 1) CALL(rnorm4d, x, y, x + 1, y - 1) \
  CALL(norm, 2, both) CALL(rnorm, 2, both) CALL(lrint, x) CALL(llrint, x) CALL(lround, x) CALL(llround, x)

#define QUICK_FORMS(CALL) \
  CALL(__sinf, x) CALL(__cosf, x) CALL(__tanf, x) CALL(__expf, x) CALL(__exp10f, x) CALL(__logf, x) CALL(__log2f, x) \
  CALL(__log10f, x) CALL(__powf, x, y) CALL(__fdividef, x, y) CALL(__frsqrt_rn, x) CALL(__saturatef, x)
// clang-format on

#define NAME(name, ...) #name,
constexpr const char* kNames[] = {FUNCTIONS(NAME, NAME) OTHERS(NAME) QUICK_FORMS(NAME) "sincos", "sincospi",
                                  "x * y + x / y"};

using Digest = unsigned long long;

__device__ Digest scramble(Digest bits) {
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
  return bits ^ bits >> 29;
}

/// Half of them have any bits at all, and half lie between -8 and 8.
template <class Real, class Bits>
__device__ Real input(Digest seed) {
  const Digest bits = scramble(seed);
  if ((bits & 1) != 0) return __builtin_bit_cast(Real, static_cast<Bits>(bits >> 1 ^ bits << 31));
  return static_cast<Real>(static_cast<long long>(bits)) * Real(0x1p-60);
}

template <class Real, class Bits>
__device__ Digest digest(Real result, Digest index) {
  return scramble(index << 32 ^ (result == result ? __builtin_bit_cast(Bits, result) : 1));  // NaNs' payloads differ.
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define BY_TYPE(name, ...)                       \
  if (function == next++) {                      \
    if constexpr (sizeof(Real) == sizeof(float)) \
      result = name##f(__VA_ARGS__);             \
    else                                         \
      result = name(__VA_ARGS__);                \
  }
#define UNARY(name) BY_TYPE(name, x)
#define BINARY(name) BY_TYPE(name, x, y)
#define QUICK(name, ...) \
  if (function == next++) result = name(__VA_ARGS__);
#define WITH_TWO_RESULTS(name)                   \
  if (function == next++) {                      \
    if constexpr (sizeof(Real) == sizeof(float)) \
      name##f(x, &result, &extra);               \
    else                                         \
      name(x, &result, &extra);                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

template <class Real, class Bits>
__global__ void evaluate(int function, Digest* total) {
  const Digest index = blockIdx.x * blockDim.x + threadIdx.x;
  const Real x = input<Real, Bits>(2 * index);
  const Real y = input<Real, Bits>(2 * index + 1);
  const Real both[] = {x, y};
  const int n = int(index % 8);
  Real result = x * y + x / y;
  Real extra = 0;
  int whole = 0;
  int next = 0;
  FUNCTIONS(UNARY, BINARY)
  OTHERS(BY_TYPE)
  QUICK_FORMS(QUICK)
  WITH_TWO_RESULTS(sincos)
  WITH_TWO_RESULTS(sincospi)
  atomicAdd(total, digest<Real, Bits>(result, index) + 3 * digest<Real, Bits>(extra, index + whole));
}

int main(int count, char** arguments) {
  constexpr int kBlock = 64;
  CHECK(count == 2);
  Digest* digests = nullptr;
  CHECK(hipMallocManaged(&digests, 2 * sizeof(Digest)) == hipSuccess);
  const int blocks = std::stoi(arguments[1]) / kBlock;
  int function = 0;
  for (const char* name : kNames) {
    digests[0] = digests[1] = 0;
    evaluate<float, unsigned><<<blocks, kBlock>>>(function, digests);
    evaluate<double, Digest><<<blocks, kBlock>>>(function++, digests + 1);
    CHECK(hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess);
    printf("%s %016llx %016llx\n", name, digests[0], digests[1]);
  }
}
