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
  BINARY(rhypot)
// clang-format on

#define NAME(name) #name,
constexpr const char* kNames[] = {FUNCTIONS(NAME, NAME) "x * y + x / y"};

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

__global__ void evaluate(int function, Digest* digests) {
  const Digest index = blockIdx.x * blockDim.x + threadIdx.x;
  const auto xf = input<float, unsigned>(2 * index);
  const auto yf = input<float, unsigned>(2 * index + 1);
  const auto x = input<double, Digest>(2 * index);
  const auto y = input<double, Digest>(2 * index + 1);
  float narrow = xf * yf + xf / yf;
  double wide = x * y + x / y;
  int next = 0;
#define UNARY(name) \
  if (function == next++) narrow = name##f(xf), wide = name(x);
#define BINARY(name) \
  if (function == next++) narrow = name##f(xf, yf), wide = name(x, y);
  FUNCTIONS(UNARY, BINARY)
  atomicAdd(&digests[0], digest<float, unsigned>(narrow, index));
  atomicAdd(&digests[1], digest<double, Digest>(wide, index));
}

int main(int count, char** arguments) {
  constexpr int kBlock = 64;
  CHECK(count == 2);
  Digest* digests = nullptr;
  CHECK(hipMallocManaged(&digests, 2 * sizeof(Digest)) == hipSuccess);
  int function = 0;
  for (const char* name : kNames) {
    digests[0] = digests[1] = 0;
    evaluate<<<std::stoi(arguments[1]) / kBlock, kBlock>>>(function++, digests);
    CHECK(hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess);
    printf("%s %016llx %016llx\n", name, digests[0], digests[1]);
  }
}
