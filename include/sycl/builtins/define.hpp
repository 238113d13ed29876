// Turns an expression on elements into a built-in function of scalars, vec, swizzles and marray.
//
// Each is a template, so that after `using namespace sycl` the C library's function of the same name is no rival.
// An empty pack of parameters makes it yield to the standard library's templates for mixed types too.
#pragma once

#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

namespace sycl::detail {

template <class T>
inline constexpr bool kIsNumber = std::is_arithmetic_v<T> || std::is_enum_v<T> || kIsSmallFloat<T>;

// The type that arguments of types A and B both become, or void.
template <class A, class B>
auto meet() {
  if constexpr (std::is_same_v<A, B> || kSpreadsOver<B, A>) {
    return static_cast<A*>(nullptr);
  } else if constexpr (kSpreadsOver<A, B>) {
    return static_cast<B*>(nullptr);
  } else if constexpr (kIsNumber<A> && kIsNumber<B>) {
    return static_cast<decltype(A() + B())*>(nullptr);
  } else {
    return static_cast<void*>(nullptr);
  }
}

template <class A, class B>
using Meet = std::remove_pointer_t<decltype(meet<A, B>())>;

template <class A, class B = A, class C = A>
using Joined = Meet<Meet<ValueOf<A>, ValueOf<B>>, ValueOf<C>>;

template <class A, class B = A, class C = A, class V = Joined<A, B, C>>
using Reals = std::enable_if_t<kIsReal<ElementOf<V>>, V>;

template <class A, class B = A, class C = A, class V = Joined<A, B, C>>
using Integers = std::enable_if_t<std::is_integral_v<ElementOf<V>>, V>;

template <class A, class B = A, class C = A, class V = Joined<A, B, C>>
using Numbers = std::enable_if_t<kIsNumber<ElementOf<V>>, V>;

// What an element of V is computed as.
template <class V>
using Working = std::conditional_t<kIsSmallFloat<ElementOf<V>>, float, ElementOf<V>>;

}  // namespace sycl::detail

#define HEDDLE_YIELDS class... None, std::enable_if_t<sizeof...(None) == 0, int> = 0

// `Kind` is Reals, Integers or Numbers. The expression sees the elements x, y and z, of type T, and the whole type V.
#define HEDDLE_BUILTIN_1(Kind, name, ...)                      \
  template <class A, class V = detail::Kind<A>>                \
  V name(A a) {                                                \
    using T = detail::Working<V>;                              \
    return detail::map<V>([](T x) { return __VA_ARGS__; }, a); \
  }

#define HEDDLE_BUILTIN_2(Kind, name, ...)                                  \
  template <class A, class B, class V = detail::Kind<A, B>, HEDDLE_YIELDS> \
  V name(A a, B b, None...) {                                              \
    using T = detail::Working<V>;                                          \
    return detail::map<V>([](T x, T y) { return __VA_ARGS__; }, a, b);     \
  }

#define HEDDLE_BUILTIN_3(Kind, name, ...)                                              \
  template <class A, class B, class C, class V = detail::Kind<A, B, C>, HEDDLE_YIELDS> \
  V name(A a, B b, C c, None...) {                                                     \
    using T = detail::Working<V>;                                                      \
    return detail::map<V>([](T x, T y, T z) { return __VA_ARGS__; }, a, b, c);         \
  }
