// CUDA's comparisons, minimum and maximum, vector lengths and complex arithmetic.
#pragma once

#include <functional>
#include <sycl/builtins.hpp>
#include <syclcompat/traits.hpp>

namespace syclcompat {
namespace detail {

using sycl::detail::ElementOf, sycl::detail::kElementCount, sycl::detail::map, sycl::detail::Requires;

template <class T>
bool isnan(T value) {
  if constexpr (is_floating_point_v<T>) return sycl::isnan(value);
  return false;
}

template <class T, class Operation>
bool ordered(T a, T b, Operation operation) {
  return !detail::isnan(a) && !detail::isnan(b) && operation(a, b);
}

template <class T, class Operation>
bool unordered(T a, T b, Operation operation) {
  return detail::isnan(a) || detail::isnan(b) || operation(a, b);
}

// std::common_type does not work for half and a wider type.
template <class T, class U>
using Common = decltype(T() + U());

template <class T, class U>
using CommonElements = sycl::detail::WithElements<T, Common<ElementOf<T>, ElementOf<U>>>;

}  // namespace detail

// Defines three comparisons of pairs: `name` gives 1 or 0 for each element, `name_both` says whether both are true, and
// `name_mask` gives 16 bits for each element.
#define HEDDLE_COMPARISONS(name, test)                                                               \
  template <class T, class Operation>                                                                \
  auto name(T a, T b, Operation operation) {                                                         \
    using Result = std::conditional_t<detail::kElementCount<T> == 0, bool, T>;                       \
    return detail::map<Result>([&](auto x, auto y) { return detail::test(x, y, operation); }, a, b); \
  }                                                                                                  \
  template <class T, class Operation, detail::Requires<T::size() == 2> = 0>                          \
  bool name##_both(T a, T b, Operation operation) {                                                  \
    return detail::test(a[0], b[0], operation) && detail::test(a[1], b[1], operation);               \
  }                                                                                                  \
  template <class T, class Operation, detail::Requires<T::size() == 2> = 0>                          \
  unsigned name##_mask(T a, T b, Operation operation) {                                              \
    return (detail::test(a[0], b[0], operation) ? 0xffff : 0) |                                      \
           (detail::test(a[1], b[1], operation) ? 0xffff0000 : 0);                                   \
  }
HEDDLE_COMPARISONS(compare, ordered)
HEDDLE_COMPARISONS(unordered_compare, unordered)
#undef HEDDLE_COMPARISONS

template <class T, detail::Requires<T::size() == 2> = 0>
T isnan(T a) {
  return {detail::isnan(a[0]), detail::isnan(a[1])};
}

#define HEDDLE_EXTREMES(name)                                                                            \
  template <class T, class U, detail::Requires<std::is_integral_v<T> && std::is_integral_v<U>> = 0>      \
  std::common_type_t<T, U> name(T a, U b) {                                                              \
    return sycl::name<std::common_type_t<T, U>, std::common_type_t<T, U>>(a, b);                         \
  }                                                                                                      \
  template <class T, class U, detail::Requires<is_floating_point_v<T> && is_floating_point_v<U>> = 0,    \
            class Common = detail::Common<T, U>>                                                         \
  Common name(T a, U b) {                                                                                \
    return sycl::f##name(static_cast<Common>(a), static_cast<Common>(b));                                \
  }                                                                                                      \
  template <class T, class U>                                                                            \
  detail::CommonElements<T, U> f##name##_nan(T a, U b) {                                                 \
    using Common = detail::ElementOf<detail::CommonElements<T, U>>;                                      \
    const auto choose = [](auto x, auto y) {                                                             \
      return detail::isnan(x) || detail::isnan(y) ? sycl::detail::kNan<Common> : syclcompat::name(x, y); \
    };                                                                                                   \
    return detail::map<detail::CommonElements<T, U>>(choose, a, b);                                      \
  }
HEDDLE_EXTREMES(min)
HEDDLE_EXTREMES(max)
#undef HEDDLE_EXTREMES

template <class T>
T clamp(T value, T low, T high) {
  return sycl::clamp(value, low, high);
}

/// NaN stays NaN.
template <class T>
T relu(T value) {
  return detail::map<T>([](auto x) { return x < 0 ? decltype(x)(0) : x; }, value);
}

template <class T, detail::Requires<is_floating_point_v<T>> = 0>
T cbrt(T value) {
  return sycl::cbrt(value);
}

/// Computed in the base's type if that is a floating-point type, and otherwise in double.
template <class T, class U>
auto pow(T base, U exponent) {
  using Real = std::conditional_t<std::is_floating_point_v<T>, T, double>;
  if constexpr (std::is_same_v<U, int>) {
    return sycl::pown(static_cast<Real>(base), exponent);
  } else {
    return sycl::pow(static_cast<Real>(base), static_cast<Real>(exponent));
  }
}

template <class T>
T length(const T* values, int count) {
  sycl::detail::Working<T> sum = 0;
  for (int index = 0; index < count; ++index) sum += sycl::detail::sum_of_products(values[index], values[index]);
  return sycl::sqrt(sum);
}

inline float fast_length(const float* values, int count) { return length(values, count); }

// A complex number is a pair of its real and imaginary parts.
template <class T>
sycl::vec<T, 2> conj(sycl::vec<T, 2> x) {
  return {x[0], -x[1]};
}

template <class T>
T cabs(sycl::vec<T, 2> x) {
  return sycl::hypot(x[0], x[1]);
}

template <class T>
sycl::vec<T, 2> cmul(sycl::vec<T, 2> x, sycl::vec<T, 2> y) {
  return {x[0] * y[0] - x[1] * y[1], x[0] * y[1] + x[1] * y[0]};
}

// The divisor is scaled first, so that its square neither overflows nor underflows.
template <class T>
sycl::vec<T, 2> cdiv(sycl::vec<T, 2> x, sycl::vec<T, 2> y) {
  const int scale = y[0] == 0 && y[1] == 0 ? 0 : sycl::ilogb(sycl::fmax(sycl::fabs(y[0]), sycl::fabs(y[1])));
  y = sycl::ldexp(y, -scale);
  return sycl::ldexp(syclcompat::cmul(x, syclcompat::conj(y)) / sycl::dot(y, y), -scale);
}

template <class Pair, detail::Requires<Pair::size() == 2> = 0>
Pair cmul_add(Pair a, Pair b, Pair c) {
  const auto product = syclcompat::cmul<detail::ElementOf<Pair>>({a[0], a[1]}, {b[0], b[1]});
  return {product[0] + c[0], product[1] + c[1]};
}

}  // namespace syclcompat
