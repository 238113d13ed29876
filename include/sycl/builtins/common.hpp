// SYCL's common functions, and abs, clamp, max and min for both integers and floating-point types.
#pragma once

#include <sycl/builtins/math.hpp>

namespace sycl {
namespace detail {

template <class T>
T absolute(T x) {
  if constexpr (std::is_floating_point_v<T>) {
    return library::fabs(x);
  } else {
    return static_cast<T>(x < 0 ? 0 - static_cast<std::make_unsigned_t<T>>(x) : x);
  }
}

template <class T>
T clamped(T x, T low, T high) {
  if constexpr (std::is_floating_point_v<T>) return library::fmin(library::fmax(x, low), high);
  return x < low ? low : high < x ? high : x;
}

template <class T>
T smooth(T t) {
  return t * t * (3 - 2 * t);
}

}  // namespace detail

HEDDLE_BUILTIN_1(Numbers, abs, detail::absolute(x))
HEDDLE_BUILTIN_2(Numbers, max, x < y ? y : x)
HEDDLE_BUILTIN_2(Numbers, min, y < x ? y : x)
HEDDLE_BUILTIN_3(Numbers, clamp, detail::clamped(x, y, z))
HEDDLE_BUILTIN_1(Reals, degrees, x* T(180 / detail::kPi))
HEDDLE_BUILTIN_1(Reals, radians, x* T(detail::kPi / 180))
HEDDLE_BUILTIN_1(Reals, sign, x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0)
HEDDLE_BUILTIN_2(Reals, step, y < x ? T(0) : T(1))
HEDDLE_BUILTIN_3(Reals, mix, x + (y - x) * z)
HEDDLE_BUILTIN_3(Reals, smoothstep, detail::smooth(detail::clamped<T>((z - x) / (y - x), 0, 1)))

}  // namespace sycl
