// Flushing subnormal floats to zero. Only this file of the program is built with -fgpu-flush-denormals-to-zero.
#include "checks.h"

using namespace conformance;

namespace {

constexpr float kTiny = 0x1p-130F;

/// Compares the bits, since a floating-point comparison would flush its operands too.
__device__ bool is(float x, float expected) { return __float_as_uint(x) == __float_as_uint(expected); }

TEST(Flushing, ResultsAndOperandsOfFloatsBecomeZeroOfTheirSign) {
  check_on_device(1, 40, [] __device__(Checker check) {
    const float small = check(0x1p-70F) * static_cast<float>(1 + threadIdx.x);
    VERIFY(is(small * small, 0) && is(-small * small, -0.0F) && is(small / 0x1p70F, 0));
    VERIFY(is(check(0x1.8p-126F) - check(0x1p-126F), 0) && is(check(0x1p-63F) * 0x1p-63F, 0x1p-126F));
    VERIFY(is(check(kTiny) * 0x1p100F, 0) && check(kTiny) == check(0.0F) && is(fmaf(small, small, check(kTiny)), 0));
    VERIFY(is(static_cast<float>(check(0x1p-130)), 0));
    VERIFY(is(check(kTiny), kTiny));  // A plain copy does not flush.
  });
}

TEST(Flushing, SoDoThoseOfTheMathsLibrary) {
  check_on_device(1, 40, [] __device__(Checker check) {
    VERIFY(is(expf(check(-95.0F)), 0) && is(exp2f(check(-130.0F)), 0) && is(powf(check(0.5F), 130), 0));
    VERIFY(is(ldexpf(1, check(-130)), 0) && is(sinf(check(kTiny)), 0) && is(sqrtf(check(kTiny)), 0));
    VERIFY(logf(check(kTiny)) == -HUGE_VALF && fabsf(expf(check(-87.0F)) / 1.6458114e-38F - 1) < 1e-6F);
  });
}

TEST(Flushing, DoublesAndHalvesKeepTheirSubnormals) {
  check_on_device(1, 40, [] __device__(Checker check) {
    VERIFY(__double_as_longlong(check(0x1p-537) * 0x1p-537) == 1 && exp(check(-740.0)) > 0);
    const _Float16 small = check(static_cast<_Float16>(0x1p-12F));
    VERIFY(__builtin_bit_cast(short, static_cast<_Float16>(small * small)) == 1 && is(check(kTiny) * 2, 0));
  });
}

}  // namespace
