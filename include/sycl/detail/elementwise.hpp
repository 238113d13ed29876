// What scalars, vec, swizzles and marray have in common, so that an operation on elements is written once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace sycl {

template <class DataT, int NumElements>
class vec;
template <class DataT, std::size_t NumElements>
class marray;

namespace detail {

template <class T, int... indices>
class Swizzle;

template <std::size_t bytes>
using SignedOfSize = std::conditional_t<
    bytes == 1, std::int8_t,
    std::conditional_t<bytes == 2, std::int16_t, std::conditional_t<bytes == 4, std::int32_t, std::int64_t>>>;

template <std::size_t bytes>
using UnsignedOfSize = std::make_unsigned_t<SignedOfSize<bytes>>;

// Describes a scalar or a container. `With<U>` is the same shape with elements of type U. `Truth` is the element type
// of a comparison's result.
template <class T>
struct Shape {
  static constexpr std::size_t kCount = 0;
  using Element = T;
  using Truth = bool;
  template <class U>
  using With = U;
};

template <class T, int count>
struct Shape<vec<T, count>> {
  static constexpr std::size_t kCount = count;
  using Element = T;
  using Truth = SignedOfSize<sizeof(T)>;
  template <class U>
  using With = vec<U, count>;
};

template <class T, int... indices>
struct Shape<Swizzle<T, indices...>> : Shape<vec<std::remove_const_t<T>, sizeof...(indices)>> {};

template <class T, std::size_t count>
struct Shape<marray<T, count>> {
  static constexpr std::size_t kCount = count;
  using Element = T;
  using Truth = bool;
  template <class U>
  using With = marray<U, count>;
};

template <class T>
using ShapeOf = Shape<std::remove_cv_t<std::remove_reference_t<T>>>;

// The number of elements, or 0 for a scalar.
template <class T>
inline constexpr std::size_t kElementCount = ShapeOf<T>::kCount;

template <class T>
using ElementOf = typename ShapeOf<T>::Element;

template <class T, class U>
using WithElements = typename ShapeOf<T>::template With<U>;

// For a swizzle, the vec type that holds its value. For any other type, T itself.
template <class T>
using ValueOf = WithElements<T, ElementOf<T>>;

template <class T>
using MaskOf = WithElements<T, typename ShapeOf<T>::Truth>;

// A comparison's result as an element: true is -1 in a vec.
template <class T>
constexpr auto truth(bool value) {
  return static_cast<typename ShapeOf<T>::Truth>(-static_cast<int>(value));
}

// Whether a T can be broadcast to every element of `Whole`.
template <class T, class Whole>
inline constexpr bool kSpreadsOver =
    kElementCount<T> <= 1 && kElementCount<T> < kElementCount<Whole> && std::is_convertible_v<T, ElementOf<Whole>>;

// The element at `index`. A scalar, or a container of one element, gives the same value at every index.
template <class T>
constexpr decltype(auto) element(T&& source, [[maybe_unused]] std::size_t index) {
  if constexpr (kElementCount<T> == 0) {
    return (source);
  } else {
    return source[kElementCount<T> == 1 ? 0 : index];
  }
}

// This uses no loop, so that a kernel can keep its vectors in registers.
template <class Result, class Function, std::size_t... indices, class... Sources>
constexpr Result map_at(Function function, std::index_sequence<indices...>, const Sources&... sources) {
  Result result{};
  const auto set = [&](std::size_t index) {
    result[index] = static_cast<ElementOf<Result>>(function(detail::element(sources, index)...));
  };
  (set(indices), ...);
  return result;
}

// Applies `function` element by element to the sources.
template <class Result, class Function, class... Sources>
constexpr Result map(Function function, const Sources&... sources) {
  if constexpr (kElementCount<Result> == 0) {
    return static_cast<Result>(function(detail::element(sources, 0)...));
  } else {
    return detail::map_at<Result>(function, std::make_index_sequence<kElementCount<Result>>(), sources...);
  }
}

// Helpers for the constructors that concatenate scalars and smaller containers.
template <class Part, class Whole>
inline constexpr bool kIsPartOf =
    kElementCount<Part> == 0 ? std::is_convertible_v<Part, ElementOf<Whole>>
                             : kElementCount<Part> == 1 || std::is_same_v<ElementOf<Part>, ElementOf<Whole>>;

template <class Part>
inline constexpr std::size_t kPartSize = kElementCount<Part> == 0 ? 1 : kElementCount<Part>;

template <class Whole, class... Parts>
inline constexpr bool kMakeUp =
    (0 + ... + kPartSize<Parts>) == kElementCount<Whole> && (kIsPartOf<Parts, Whole> && ...);

template <class T, class Part, std::size_t... indices>
constexpr T* append(T* next, const Part& part, std::index_sequence<indices...>) {
  ((next[indices] = static_cast<T>(detail::element(part, indices))), ...);
  return next + sizeof...(indices);
}

template <class T, class... Parts>
constexpr void join(T* next, const Parts&... parts) {
  ((next = detail::append(next, parts, std::make_index_sequence<kPartSize<Parts>>())), ...);
}

// The element-wise operators. Only argument-dependent lookup finds them, for classes that derive from `Enable`.
namespace operators {

struct Enable {};

template <class A, class B>
using Common = std::enable_if_t<kSpreadsOver<A, B> || kSpreadsOver<B, A> ||
                                    (kElementCount<A> != 0 && std::is_same_v<ValueOf<A>, ValueOf<B>>),
                                ValueOf<std::conditional_t<(kElementCount<A> < kElementCount<B>), B, A>>>;

// The type in which V's elements are computed. std::byte has no arithmetic of its own.
template <class V>
using Operand = std::conditional_t<std::is_same_v<ElementOf<V>, std::byte>, unsigned char, ElementOf<V>>;

template <class V, class T>
constexpr Operand<V> operand(const T& value) {
  return static_cast<Operand<V>>(static_cast<ElementOf<V>>(value));
}

template <class A>
using if_writable = std::enable_if_t<kElementCount<A> != 0 && std::is_assignable_v<A, ValueOf<A>>, int>;

#define HEDDLE_BINARY_OPERATOR(op)                                                                            \
  template <class A, class B, class V = Common<A, B>, class = decltype(Operand<V>() op Operand<V>())>         \
  constexpr V operator op(const A& a, const B& b) {                                                           \
    return detail::map<V>([](const auto& x, const auto& y) { return operand<V>(x) op operand<V>(y); }, a, b); \
  }                                                                                                           \
  template <class A, class B, if_writable<A> = 0, class V = Common<ValueOf<A>, B>,                            \
            class = decltype(Operand<V>() op Operand<V>())>                                                   \
  constexpr A&& operator op## = (A && a, const B& b) {                                                        \
    a = operators::operator op(a, b);                                                                         \
    return static_cast<A&&>(a);                                                                               \
  }

#define HEDDLE_COMPARISON(op)                                                                         \
  template <class A, class B, class V = Common<A, B>>                                                 \
  constexpr MaskOf<V> operator op(const A& a, const B& b) {                                           \
    return detail::map<MaskOf<V>>(                                                                    \
        [](const auto& x, const auto& y) { return truth<V>(operand<V>(x) op operand<V>(y)); }, a, b); \
  }

#define HEDDLE_UNARY_OPERATOR(op)                                                                         \
  template <class A, std::enable_if_t<kElementCount<A> != 0, int> = 0, class = decltype(op Operand<A>())> \
  constexpr ValueOf<A> operator op(const A& a) {                                                          \
    return detail::map<ValueOf<A>>([](const auto& x) { return op operand<A>(x); }, a);                    \
  }

#define HEDDLE_STEP(op, assign)                        \
  template <class A, if_writable<A> = 0>               \
  constexpr A&& operator op(A&& a) {                   \
    return static_cast<A&&>(a) assign ElementOf<A>(1); \
  }                                                    \
  template <class A, if_writable<A> = 0>               \
  constexpr ValueOf<A> operator op(A&& a, int) {       \
    const ValueOf<A> old = a;                          \
    op a;                                              \
    return old;                                        \
  }

HEDDLE_BINARY_OPERATOR(+)
HEDDLE_BINARY_OPERATOR(-)
HEDDLE_BINARY_OPERATOR(*)
HEDDLE_BINARY_OPERATOR(/)
HEDDLE_BINARY_OPERATOR(%)
HEDDLE_BINARY_OPERATOR(&)
HEDDLE_BINARY_OPERATOR(|)
HEDDLE_BINARY_OPERATOR(^)
HEDDLE_BINARY_OPERATOR(<<)
HEDDLE_BINARY_OPERATOR(>>)
HEDDLE_COMPARISON(==)
HEDDLE_COMPARISON(!=)
HEDDLE_COMPARISON(<)
HEDDLE_COMPARISON(>)
HEDDLE_COMPARISON(<=)
HEDDLE_COMPARISON(>=)
HEDDLE_COMPARISON(&&)
HEDDLE_COMPARISON(||)
HEDDLE_UNARY_OPERATOR(+)
HEDDLE_UNARY_OPERATOR(-)
HEDDLE_UNARY_OPERATOR(~)
HEDDLE_STEP(++, +=)
HEDDLE_STEP(--, -=)
#undef HEDDLE_BINARY_OPERATOR
#undef HEDDLE_COMPARISON
#undef HEDDLE_UNARY_OPERATOR
#undef HEDDLE_STEP

template <class A, std::enable_if_t<kElementCount<A> != 0, int> = 0>
constexpr MaskOf<A> operator!(const A& a) {
  return detail::map<MaskOf<A>>([](const auto& x) { return truth<A>(!operand<A>(x)); }, a);
}

}  // namespace operators

// The target of a container's conversion operator: T if it has one element, and otherwise a useless type. The operator
// cannot be a template, because the built-in operators would then not consider it.
struct NoScalar;
template <class T, std::size_t count>
using ScalarIfAlone = std::conditional_t<count == 1, T, const NoScalar&>;

}  // namespace detail
}  // namespace sycl
