// The geometric functions.
#pragma once

#include <sycl/builtins/native.hpp>

namespace sycl {
namespace detail {

template <class V, std::size_t... indices>
Working<V> sum_of_products(const V& a, const V& b, std::index_sequence<indices...>) {
  return (... + (Working<V>(detail::element(a, indices)) * Working<V>(detail::element(b, indices))));
}

// For half this is computed in float, because the squares would soon overflow.
template <class V>
Working<V> sum_of_products(const V& a, const V& b) {
  return detail::sum_of_products(a, b, std::make_index_sequence<kPartSize<V>>());
}

template <class V>
V scaled(const V& v, Working<V> factor) {
  return detail::map<V>([=](Working<V> x) { return x * factor; }, v);
}

}  // namespace detail

template <class A, class B, class V = detail::Reals<A, B>>
detail::ElementOf<V> dot(A p0, B p1) {
  return detail::sum_of_products(V(p0), V(p1));
}

template <class A, class B, class V = detail::Reals<A, B>>
V cross(A p0, B p1) {
  static_assert(detail::kElementCount<V> == 3 || detail::kElementCount<V> == 4, "cross needs 3 or 4 elements");
  V result{};
  result[0] = p0[1] * p1[2] - p0[2] * p1[1];
  result[1] = p0[2] * p1[0] - p0[0] * p1[2];
  result[2] = p0[0] * p1[1] - p0[1] * p1[0];
  return result;
}

#define HEDDLE_MEASURES(prefix, maths)                                   \
  template <class A, class V = detail::Reals<A>>                         \
  detail::ElementOf<V> prefix##length(A p) {                             \
    return maths::sqrt(detail::sum_of_products(V(p), V(p)));             \
  }                                                                      \
  template <class A, class B, class V = detail::Reals<A, B>>             \
  detail::ElementOf<V> prefix##distance(A p0, B p1) {                    \
    return sycl::prefix##length(p0 - p1);                                \
  }                                                                      \
  template <class A, class V = detail::Reals<A>>                         \
  V prefix##normalize(A p) {                                             \
    const auto square = detail::sum_of_products(V(p), V(p));             \
    return detail::scaled(V(p), square == 0 ? 1 : maths::rsqrt(square)); \
  }
HEDDLE_MEASURES(, sycl)
HEDDLE_MEASURES(fast_, native)
#undef HEDDLE_MEASURES

}  // namespace sycl
