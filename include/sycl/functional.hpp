// The function objects of reductions and group algorithms, and their identities.
#pragma once

#include <functional>
#include <limits>
#include <sycl/detail/elementwise.hpp>
#include <sycl/half.hpp>

namespace sycl {
namespace detail {

template <class A, class B>
using Wider = std::conditional_t<kElementCount<A> != 0, ValueOf<A>, std::common_type_t<ValueOf<A>, ValueOf<B>>>;

}  // namespace detail

#define HEDDLE_FUNCTION_OBJECT(name, ...)                                                        \
  template <class T = void>                                                                      \
  struct name {                                                                                  \
    constexpr T operator()(const T& x, const T& y) const { return static_cast<T>(__VA_ARGS__); } \
  };                                                                                             \
  template <>                                                                                    \
  struct name<void> {                                                                            \
    using is_transparent = void;                                                                 \
    template <class T, class U>                                                                  \
    constexpr auto operator()(const T& x, const U& y) const {                                    \
      return __VA_ARGS__;                                                                        \
    }                                                                                            \
  };
// Of two equal operands, the first is chosen.
#define HEDDLE_CHOICE(name, second_wins)                                             \
  HEDDLE_FUNCTION_OBJECT(name, detail::map<detail::Wider<decltype(x), decltype(y)>>( \
                                   [](const auto& a, const auto& b) { return second_wins ? b : a; }, x, y))
HEDDLE_FUNCTION_OBJECT(plus, x + y)
HEDDLE_FUNCTION_OBJECT(multiplies, x* y)
HEDDLE_FUNCTION_OBJECT(bit_and, x& y)
HEDDLE_FUNCTION_OBJECT(bit_or, x | y)
HEDDLE_FUNCTION_OBJECT(bit_xor, x ^ y)
HEDDLE_FUNCTION_OBJECT(logical_and, x&& y)
HEDDLE_FUNCTION_OBJECT(logical_or, x || y)
HEDDLE_CHOICE(minimum, b < a)
HEDDLE_CHOICE(maximum, a < b)
#undef HEDDLE_CHOICE
#undef HEDDLE_FUNCTION_OBJECT

namespace detail {

enum class Identity { unknown, zero, one, all_bits, highest, lowest };

// The standard library's function objects have known identities too, as they do in DPC++.
template <class Operation, class T>
constexpr Identity identity_of() {
  using Element = ElementOf<T>;
  constexpr bool kIsInteger = std::is_integral_v<Element>;
  constexpr bool kIsNumber = kIsInteger || kIsReal<Element>;
  constexpr bool kIsBool = std::is_same_v<Element, bool>;
#define HEDDLE_IS(name) (std::is_same_v<Operation, name<T>> || std::is_same_v<Operation, name<void>>)
#define HEDDLE_IS_EITHER(name) (HEDDLE_IS(sycl::name) || HEDDLE_IS(std::name))
  if (kIsNumber && HEDDLE_IS_EITHER(plus)) return Identity::zero;
  if (kIsNumber && HEDDLE_IS_EITHER(multiplies)) return Identity::one;
  if (kIsInteger && HEDDLE_IS_EITHER(bit_and)) return Identity::all_bits;
  if (kIsInteger && (HEDDLE_IS_EITHER(bit_or) || HEDDLE_IS_EITHER(bit_xor))) return Identity::zero;
  if (kIsBool && HEDDLE_IS_EITHER(logical_and)) return Identity::one;
  if (kIsBool && HEDDLE_IS_EITHER(logical_or)) return Identity::zero;
  if (kIsNumber && HEDDLE_IS(minimum)) return Identity::highest;
  if (kIsNumber && HEDDLE_IS(maximum)) return Identity::lowest;
#undef HEDDLE_IS_EITHER
#undef HEDDLE_IS
  return Identity::unknown;
}

template <class T, Identity identity>
struct KnownIdentity {
 private:
  using Element = ElementOf<T>;
  using Limits = std::numeric_limits<Element>;
  static constexpr Element kElement = identity == Identity::zero       ? Element(0)
                                      : identity == Identity::one      ? Element(1)
                                      : identity == Identity::all_bits ? Element(-1)
                                      : identity == Identity::highest
                                          ? (Limits::has_infinity ? Limits::infinity() : Limits::max())
                                          : (Limits::has_infinity ? Element(-Limits::infinity()) : Limits::lowest());

 public:
  static constexpr T value = T(kElement);
};

template <class T>
struct KnownIdentity<T, Identity::unknown> {};

template <class Operation, class T>
inline constexpr Identity kIdentityKind = identity_of<std::decay_t<Operation>, std::decay_t<T>>();

}  // namespace detail

template <class BinaryOperation, class AccumulatorT>
struct known_identity
    : detail::KnownIdentity<std::decay_t<AccumulatorT>, detail::kIdentityKind<BinaryOperation, AccumulatorT>> {};

template <class BinaryOperation, class AccumulatorT>
inline constexpr AccumulatorT known_identity_v = known_identity<BinaryOperation, AccumulatorT>::value;

template <class BinaryOperation, class AccumulatorT>
struct has_known_identity
    : std::bool_constant<detail::kIdentityKind<BinaryOperation, AccumulatorT> != detail::Identity::unknown> {};

template <class BinaryOperation, class AccumulatorT>
inline constexpr bool has_known_identity_v = has_known_identity<BinaryOperation, AccumulatorT>::value;

}  // namespace sycl
