// The maths functions.
#pragma once

#include <limits>
#include <sycl/builtins/define.hpp>
#include <sycl/builtins/library.hpp>

namespace sycl {
namespace detail {

inline constexpr double kPi = 3.14159265358979323846;

template <class T>
inline constexpr T kNan = std::numeric_limits<T>::quiet_NaN();

// `Element` is the type that the result will be rounded to. A 16-bit type must not be rounded twice.
template <class Element, class T>
T fused_multiply_add(T x, T y, T z) {
  if constexpr (kIsSmallFloat<Element>) return __heddle::narrow_to_odd(static_cast<double>(x) * y + z);
  return library::fma(x, y, z);
}

template <class Element, class T>
T next_after(T x, T y) {
  if constexpr (kIsSmallFloat<Element>) {
    if (!(x < y || x > y)) return x != x ? x : y;
    if (x == 0) return library::copysign(T(std::numeric_limits<Element>::denorm_min()), y);
    return sycl::bit_cast<Element>(
        static_cast<short>(sycl::bit_cast<short>(Element(x)) + ((x < y) == (x > 0) ? 1 : -1)));
  }
  return library::nextafter(x, y);
}

template <class Element, class T>
T fraction(T x, T* whole) {
  *whole = library::floor(x);
  if (x == 0 || x != x) return x;
  if (__builtin_isinf(x)) return library::copysign(T(0), x);
  return library::fmin(x - *whole, 1 - T(std::numeric_limits<Element>::epsilon()) / 2);
}

// powr: pow, but with the special cases of exp(y * log(x)).
template <class T>
T power_of_positive(T x, T y) {
  const bool undefined = y == 0 ? x == 0 || __builtin_isinf(x) : x == 1 && __builtin_isinf(y);
  return !(x >= 0) || y != y || undefined ? kNan<T> : library::pow(library::fabs(x), y);
}

// The n-th root. Most of the exponent is divided exactly first, because it would magnify the rounding error in 1 / n.
inline double root(double x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) return kNan<double>;
  int exponent = 0;
  const double fraction = library::frexp(library::fabs(x), &exponent);
  const double size = library::ldexp(library::pow(library::ldexp(fraction, exponent % n), 1.0 / n), exponent / n);
  return n % 2 == 0 ? size : library::copysign(size, x);
}

template <class T>
T log_gamma(T x, int* sign) {
  const T whole = library::floor(x);
  const bool negative = x == 0 ? __builtin_signbit(x) : x < 0 && x != whole && library::floor(whole / 2) != whole / 2;
  *sign = negative ? -1 : 1;
  return library::lgamma(x);
}

// Like map, for a function that also stores a second result, with elements of type `Second`, through a pointer.
template <class V, class Second, class Pointer, class Function, class... Sources>
V map_with_output(Pointer output, Function function, const Sources&... sources) {
  WithElements<V, Second> seconds{};
  std::size_t next = 0;
  const V firsts = detail::map<V>(
      [&](const auto&... elements) {
        Working<Second> second{};
        const auto first = function(static_cast<Working<V>>(elements)..., &second);
        detail::element(seconds, next++) = second;
        return first;
      },
      sources...);
  *output = seconds;
  return firsts;
}

}  // namespace detail

#define HEDDLE_UNARY(name) HEDDLE_BUILTIN_1(Reals, name, detail::library::name(x))
#define HEDDLE_BINARY(name) HEDDLE_BUILTIN_2(Reals, name, detail::library::name(x, y))
HEDDLE_FOR_EACH_UNARY_FUNCTION(HEDDLE_UNARY)
HEDDLE_FOR_EACH_UNARY_INSTRUCTION(HEDDLE_UNARY)
HEDDLE_FOR_EACH_BINARY_FUNCTION(HEDDLE_BINARY)
HEDDLE_FOR_EACH_BINARY_INSTRUCTION(HEDDLE_BINARY)
HEDDLE_UNARY(cospi)
HEDDLE_UNARY(sinpi)
HEDDLE_UNARY(rsqrt)
#undef HEDDLE_BINARY
#undef HEDDLE_UNARY

HEDDLE_BUILTIN_1(Reals, acospi, sycl::acos(x) / T(detail::kPi))
HEDDLE_BUILTIN_1(Reals, asinpi, sycl::asin(x) / T(detail::kPi))
HEDDLE_BUILTIN_1(Reals, atanpi, sycl::atan(x) / T(detail::kPi))
HEDDLE_BUILTIN_1(Reals, tanpi, sycl::sinpi(x) / sycl::cospi(x))
HEDDLE_BUILTIN_2(Reals, atan2pi, sycl::atan2(x, y) / T(detail::kPi))
HEDDLE_BUILTIN_2(Reals, maxmag,
                 sycl::fabs(x) > sycl::fabs(y)   ? x
                 : sycl::fabs(y) > sycl::fabs(x) ? y
                                                 : sycl::fmax(x, y))
HEDDLE_BUILTIN_2(Reals, minmag,
                 sycl::fabs(x) < sycl::fabs(y)   ? x
                 : sycl::fabs(y) < sycl::fabs(x) ? y
                                                 : sycl::fmin(x, y))
HEDDLE_BUILTIN_2(Reals, nextafter, detail::next_after<detail::ElementOf<V>>(x, y))
HEDDLE_BUILTIN_2(Reals, powr, detail::power_of_positive(x, y))
HEDDLE_BUILTIN_3(Reals, fma, detail::fused_multiply_add<detail::ElementOf<V>>(x, y, z))
HEDDLE_BUILTIN_3(Reals, mad, x* y + z)

#define HEDDLE_WITH_INTEGER(name, function)                                                  \
  template <class A, class N, class V = detail::Reals<A>>                                    \
  V name(A a, N n) {                                                                         \
    return detail::map<V>([](detail::Working<V> x, int k) { return function(x, k); }, a, n); \
  }
HEDDLE_WITH_INTEGER(ldexp, detail::library::ldexp)
HEDDLE_WITH_INTEGER(pown, detail::library::pown)
HEDDLE_WITH_INTEGER(rootn, detail::root)
#undef HEDDLE_WITH_INTEGER

#define HEDDLE_WITH_OUTPUT(name, Second, function)                                                                  \
  template <class A, class Pointer, class V = detail::Reals<A>>                                                     \
  V name(A a, Pointer output) {                                                                                     \
    return detail::map_with_output<V, Second>(output, [](auto x, auto* second) { return function(x, second); }, a); \
  }
HEDDLE_WITH_OUTPUT(fract, detail::ElementOf<V>, detail::fraction<detail::ElementOf<V>>)
HEDDLE_WITH_OUTPUT(modf, detail::ElementOf<V>, detail::library::modf)
HEDDLE_WITH_OUTPUT(sincos, detail::ElementOf<V>, detail::library::sincos)
HEDDLE_WITH_OUTPUT(frexp, int, detail::library::frexp)
HEDDLE_WITH_OUTPUT(lgamma_r, int, detail::log_gamma)
#undef HEDDLE_WITH_OUTPUT

template <class A, class B, class Pointer, class V = detail::Reals<A, B>>
V remquo(A a, B b, Pointer quotient) {
  return detail::map_with_output<V, int>(
      quotient, [](auto x, auto y, int* low_bits) { return detail::library::remquo(x, y, low_bits); }, a, b);
}

template <class A, class V = detail::Reals<A>>
detail::WithElements<V, int> ilogb(A a) {
  return detail::map<detail::WithElements<V, int>>([](detail::Working<V> x) { return detail::library::ilogb(x); }, a);
}

template <
    class A, class Code = detail::ElementOf<detail::Integers<A>>,
    class Real = std::conditional_t<sizeof(Code) == 2, half, std::conditional_t<sizeof(Code) == 4, float, double>>>
detail::WithElements<A, Real> nan(A code) {
  using Bits = detail::UnsignedOfSize<sizeof(Real)>;
  return detail::map<detail::WithElements<A, Real>>(
      [](Bits bits) {
        return sycl::bit_cast<Real>(static_cast<Bits>(sycl::bit_cast<Bits>(detail::kNan<Real>) | bits));
      },
      code);
}

}  // namespace sycl
