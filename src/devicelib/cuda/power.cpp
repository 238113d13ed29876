// powf in pairs of floats. The common version uses double, which most GPUs run at 1/64 of the speed of float.
#include "devicelib/common/power.h"

#include "devicelib/common/exponential.h"
#include "devicelib/common/logarithm.h"

namespace heddle::devicelib {
namespace {

struct Pair {
  float high;
  float low;
};

/// The exact sum of a and b. It needs |a| >= |b|, or a == 0.
Pair ordered_sum(float a, float b) {
  const float high = a + b;
  return {high, (a - high) + b};
}

Pair product(float a, float b) {
  const float high = a * b;
  return {high, __builtin_fmaf(a, b, -high)};
}

/// log(1 + f) = u + u^3 / 12 + u^5 / 80 + ..., with u = 2f / (2 + f).
Pair log_near_one(float f) {
  const float reciprocal = __nvvm_rcp_approx_ftz_f(2 + f);
  const float u = (f + f) * reciprocal;
  const float u_low = __builtin_fmaf(-u, f, 2 * (f - u)) * reciprocal;
  const Pair square = product(u, u);
  const Pair cube = product(square.high, u);
  const Pair second = product(cube.high, 1.0F / 12);
  constexpr auto kTwelfthLow = static_cast<float>(1.0 / 12 - 1.0F / 12);
  const float z = square.high;
  const float rest = cube.high * polynomial(z, kTwelfthLow, 1.0F / 80, 1.0F / 448, 1.0F / 2304, 1.0F / 11000) +
                     (square.low * u + cube.low) * (1.0F / 12);
  const Pair leading = ordered_sum(u, second.high);
  return ordered_sum(leading.high, leading.low + (second.low + rest + u_low * (1 + z * 0.25F)));
}

float unsigned_power(float x, float y) {
  const auto [f, e] = split(x);
  const Pair fraction = log_near_one(f);
  const Pair log = ordered_sum(e * kLn2High<float>, fraction.high);
  const Pair z = product(y, log.high);
  const float high = clamp(z.high, -110.0F, 110.0F);
  const float low = magnitude(high) < 110 ? z.low + y * (log.low + (fraction.low + e * kLn2Low<float>)) : 0;

  const WholePart<float> n(high + low, static_cast<float>(kLog2E));
  const Pair r = ordered_sum(high - n.value() * kLn2High<float>, low - n.value() * kLn2Low<float>);
  const Pair linear = ordered_sum(1, r.high);
  return n.scale(linear.high + (linear.low + r.low * linear.high + exp_tail(r.high)));
}

}  // namespace

extern "C" float __ocml_pow_f32(float x, float y) { return power(x, y, unsigned_power); }

}  // namespace heddle::devicelib
