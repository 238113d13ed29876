// The relational functions. In a vec, true is -1, and a mask's element counts as true if its highest bit is set.
#pragma once

#include <limits>
#include <sycl/builtins/math.hpp>

namespace sycl {
namespace detail {

template <class Mask, class T>
bool is_set(T value) {
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<typename ShapeOf<Mask>::Truth, bool>) {
    return value != 0;
  } else {
    return static_cast<std::make_signed_t<T>>(value) < 0;
  }
}

// As in SYCL 1.2.1, any() and all() test the highest bit of a scalar integer too.
template <class Mask, std::size_t... indices>
std::size_t count_set(const Mask& mask, std::index_sequence<indices...>) {
  return (0 + ... + is_set<vec<int, 1>>(detail::element(mask, indices)));
}

template <class Mask>
using Verdict = std::conditional_t<std::is_same_v<typename ShapeOf<Mask>::Truth, bool>, bool, int>;

}  // namespace detail

#define HEDDLE_TEST(name, ...)                                                                                    \
  template <class A, class V = detail::Reals<A>>                                                                  \
  detail::MaskOf<V> name(A a) {                                                                                   \
    return detail::map<detail::MaskOf<V>>([](detail::Working<V> x) { return detail::truth<V>(__VA_ARGS__); }, a); \
  }
HEDDLE_TEST(isfinite, __builtin_isfinite(x))
HEDDLE_TEST(isinf, __builtin_isinf(x))
HEDDLE_TEST(isnan, __builtin_isnan(x))
HEDDLE_TEST(isnormal, __builtin_isfinite(x) && sycl::fabs(x) >= std::numeric_limits<detail::ElementOf<V>>::min())
HEDDLE_TEST(signbit, __builtin_signbit(x))
#undef HEDDLE_TEST

#define HEDDLE_RELATION(name, ...)                                                                       \
  template <class A, class B, class V = detail::Reals<A, B>, HEDDLE_YIELDS>                              \
  detail::MaskOf<V> name(A a, B b, None...) {                                                            \
    using T = detail::Working<V>;                                                                        \
    return detail::map<detail::MaskOf<V>>([](T x, T y) { return detail::truth<V>(__VA_ARGS__); }, a, b); \
  }
HEDDLE_RELATION(isequal, x == y)
HEDDLE_RELATION(isnotequal, x != y)
HEDDLE_RELATION(isgreater, x > y)
HEDDLE_RELATION(isgreaterequal, x >= y)
HEDDLE_RELATION(isless, x < y)
HEDDLE_RELATION(islessequal, x <= y)
HEDDLE_RELATION(islessgreater, __builtin_islessgreater(x, y))
HEDDLE_RELATION(isordered, !__builtin_isunordered(x, y))
HEDDLE_RELATION(isunordered, __builtin_isunordered(x, y))
#undef HEDDLE_RELATION

template <class A, class V = detail::Integers<A>>
detail::Verdict<V> any(A x) {
  return detail::count_set(x, std::make_index_sequence<detail::kPartSize<V>>()) != 0;
}

template <class A, class V = detail::Integers<A>>
detail::Verdict<V> all(A x) {
  return detail::count_set(x, std::make_index_sequence<detail::kPartSize<V>>()) == detail::kPartSize<V>;
}

template <class A, class B, class C, class V = detail::Numbers<A, B, C>>
V bitselect(A a, B b, C c) {
  using T = detail::ElementOf<V>;
  using Bits = detail::UnsignedOfSize<sizeof(T)>;
  const auto blend = [](T x, T y, T z) {
    const Bits mask = sycl::bit_cast<Bits>(z);
    return sycl::bit_cast<T>(static_cast<Bits>((sycl::bit_cast<Bits>(x) & ~mask) | (sycl::bit_cast<Bits>(y) & mask)));
  };
  return detail::map<V>(blend, a, b, c);
}

template <class A, class B, class Mask, class V = detail::Numbers<A, B>>
V select(A a, B b, Mask c) {
  using T = detail::ElementOf<V>;
  return detail::map<V>([](T x, T y, auto mask) { return detail::is_set<Mask>(mask) ? y : x; }, a, b, c);
}

}  // namespace sycl
