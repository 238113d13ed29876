// Macros that turn an expression on elements into a built-in function for scalars, vec, swizzles and marray.
//
// After `using namespace sycl`, a call such as sqrt(x) must not be ambiguous. So each function is a template, which
// loses to the C library's function of the same name. Those with several parameters also end in an empty parameter pack
// (HEDDLE_YIELDS), which makes them lose to the standard library's templates for mixed types.
#pragma once

#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

namespace sycl::detail {

template <class T>
inline constexpr bool kIsNumber = std::is_arithmetic_v<T> || std::is_enum_v<T> || kIsSmallFloat<T>;

// Returns a null pointer to the type that arguments of types A and B are both converted to, or to void if there is
// none.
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

// The type in which V's elements are computed: float for the 16-bit floating-point types.
template <class V>
using Working = std::conditional_t<kIsSmallFloat<ElementOf<V>>, float, ElementOf<V>>;

}  // namespace sycl::detail

#define HEDDLE_YIELDS class... None, std::enable_if_t<sizeof...(None) == 0, int> = 0

// `Kind` is Reals, Integers or Numbers. The expression can use the arguments' elements x, y and z, which have type T,
// and the result type V.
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
