// The maths functions that may give up accuracy for speed.
#pragma once

#include <sycl/builtins/math.hpp>

namespace sycl {
namespace native {

HEDDLE_BUILTIN_1(Reals, cos, detail::library::native_cos(x))
HEDDLE_BUILTIN_1(Reals, sin, detail::library::native_sin(x))
HEDDLE_BUILTIN_1(Reals, exp2, detail::library::native_exp2(x))
HEDDLE_BUILTIN_1(Reals, log2, detail::library::native_log2(x))
HEDDLE_BUILTIN_1(Reals, sqrt, detail::library::native_sqrt(x))
HEDDLE_BUILTIN_1(Reals, rsqrt, detail::library::native_rsqrt(x))
HEDDLE_BUILTIN_1(Reals, recip, detail::library::native_recip(x))
HEDDLE_BUILTIN_2(Reals, divide, detail::library::native_divide(x, y))
HEDDLE_BUILTIN_1(Reals, tan, native::divide(native::sin(x), native::cos(x)))
HEDDLE_BUILTIN_1(Reals, exp, native::exp2(x* T(1.4426950408889634)))
HEDDLE_BUILTIN_1(Reals, exp10, native::exp2(x* T(3.3219280948873623)))
HEDDLE_BUILTIN_1(Reals, log, native::log2(x) * T(0.6931471805599453))
HEDDLE_BUILTIN_1(Reals, log10, native::log2(x) * T(0.3010299956639812))
HEDDLE_BUILTIN_2(Reals, powr, native::exp2(y* native::log2(x)))

}  // namespace native

// These must be accurate to 10 bits over a wide range. A GPU's fast sine and logarithm are not, so the functions that
// depend on them use the accurate versions.
namespace half_precision {
using native::divide, native::exp, native::exp10, native::exp2, native::recip, native::rsqrt, native::sqrt;
using sycl::cos, sycl::log, sycl::log10, sycl::log2, sycl::powr, sycl::sin, sycl::tan;
}  // namespace half_precision

}  // namespace sycl
