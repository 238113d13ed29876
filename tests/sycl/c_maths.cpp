// The host's <cmath> in kernels, where it reaches clang's builtins by other ways than in HIP.
#include <cmath>

#include "in_kernels.h"

namespace {

TEST(CMaths, RoundsAndTakesNumbersApart) {
  check_on_both_sides([](int& failed_line, int one) {
    const double x = 6.75 * one;
    double whole = 0;
    int exponent = 0;
    REQUIRE(std::modf(x, &whole) == 0.75 && whole == 6 && std::frexp(x, &exponent) == 6.75 / 8 && exponent == 3);
    REQUIRE(std::lrint(x) == 7 && std::llrint(x - 0.25) == 6 && std::lround(static_cast<float>(0.25 - x)) == -7);
    REQUIRE(std::scalbln(x, one) == 13.5 && std::isnan(std::nan(one == 1 ? "" : "1")));
    double (*const rounders[])(double) = {std::floor, std::ceil};
    REQUIRE(rounders[one](x) == 7 && rounders[one - 1](x) == 6);
  });
}

// Clang refuses long double in a kernel's own body.
[[gnu::noinline]] double through_long_double(double x) {
  volatile long double stored = x;
  return static_cast<double>(stored);
}

double cube_root_of_thrice(int x) { return static_cast<double>(__builtin_cbrtl(x * 3.0L) + __builtin_sqrtl(1.0L * x)); }

TEST(CMaths, AHelperMayUseLongDouble) {
  check_on_both_sides([](int& failed_line, int one) {
    for (const double x : {0.1, -3.0, 0x1p-1074, 0x1.fffffffffffffp1023, -HUGE_VAL, 0.0})
      REQUIRE(through_long_double(x * one) == x);
    REQUIRE(std::isnan(through_long_double(NAN * one)) && std::signbit(through_long_double(-0.0 * one)));
    REQUIRE(near(cube_root_of_thrice(9 * one), 6, 1e-15));
  });
}

}  // namespace
