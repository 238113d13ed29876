// Arithmetic on the bytes or the halves of a 32-bit word.
#pragma once

#include <cstdint>
#include <syclcompat/detail/reals.hpp>

namespace syclcompat {

struct abs {
  template <class T>
  auto operator()(T x) const {
    return sycl::abs(x);
  }
};

#define HEDDLE_FUNCTION_OBJECT(name)  \
  struct name {                       \
    template <class T>                \
    auto operator()(T x, T y) const { \
      return sycl::name(x, y);        \
    }                                 \
  };
HEDDLE_FUNCTION_OBJECT(abs_diff)
HEDDLE_FUNCTION_OBJECT(add_sat)
HEDDLE_FUNCTION_OBJECT(sub_sat)
HEDDLE_FUNCTION_OBJECT(hadd)
HEDDLE_FUNCTION_OBJECT(rhadd)
#undef HEDDLE_FUNCTION_OBJECT

#define HEDDLE_CHOICE(name, function, keeps)          \
  struct name {                                       \
    template <class T>                                \
    auto operator()(T x, T y) const {                 \
      return sycl::function(x, y);                    \
    }                                                 \
    template <class T>                                \
    T operator()(T x, T y, bool* chose_first) const { \
      *chose_first = x keeps y;                       \
      return *chose_first ? x : y;                    \
    }                                                 \
  };
HEDDLE_CHOICE(maximum, max, >=)
HEDDLE_CHOICE(minimum, min, <=)
#undef HEDDLE_CHOICE

namespace detail {

// If the operation accepts whole vectors it is given them, so that a true comparison sets every bit of its element.
template <class VecT, class Operation>
VecT combine_parts(VecT a, VecT b, Operation operation) {
  if constexpr (std::is_invocable_v<Operation, VecT, VecT>) {
    return sycl::bit_cast<VecT>(operation(a, b));
  } else {
    return map<VecT>(operation, a, b);
  }
}

/// A 32-bit word as a vec of `count` elements, which have the signedness of `Word`.
template <class Word, int count>
using Parts = sycl::vec<std::conditional_t<std::is_signed_v<Word>, sycl::detail::SignedOfSize<4 / count>,
                                           sycl::detail::UnsignedOfSize<4 / count>>,
                        count>;

template <int count, class Word>
sycl::vec<int, count> widened_parts(Word word) {
  static_assert(std::is_integral_v<Word> && sizeof(Word) == 4, "the operands must be 32-bit integers");
  return sycl::bit_cast<Parts<Word, count>>(word).template convert<int>();
}

template <int count>
unsigned sum_of(sycl::vec<int, count> parts) {
  if constexpr (count == 4) return detail::sum_of<2>(parts.lo() + parts.hi());
  return static_cast<unsigned>(parts[0]) + parts[1];
}

}  // namespace detail

template <class VecT, class UnaryOperation>
unsigned vectorized_unary(unsigned a, UnaryOperation operation) {
  return sycl::bit_cast<unsigned>(operation(sycl::bit_cast<VecT>(a)));
}

template <class VecT, class BinaryOperation>
unsigned vectorized_binary(unsigned a, unsigned b, BinaryOperation operation, bool need_relu = false) {
  const VecT result = detail::combine_parts(sycl::bit_cast<VecT>(a), sycl::bit_cast<VecT>(b), operation);
  return sycl::bit_cast<unsigned>(need_relu ? relu(result) : result);
}

template <class VecT, class First, class Second>
unsigned vectorized_ternary(unsigned a, unsigned b, unsigned c, First first, Second second, bool need_relu = false) {
  return vectorized_binary<VecT>(vectorized_binary<VecT>(a, b, first), c, second, need_relu);
}

template <class VecT, class BinaryOperation>
unsigned vectorized_binary_with_pred(unsigned a, unsigned b, BinaryOperation operation, bool* pred_hi, bool* pred_lo) {
  const auto x = sycl::bit_cast<VecT>(a);
  const auto y = sycl::bit_cast<VecT>(b);
  return sycl::bit_cast<unsigned>(VecT{operation(x[0], y[0], pred_lo), operation(x[1], y[1], pred_hi)});
}

template <class VecT>
unsigned vectorized_sum_abs_diff(unsigned a, unsigned b) {
  return detail::sum_of(
      sycl::abs(sycl::bit_cast<VecT>(a).template convert<int>() - sycl::bit_cast<VecT>(b).template convert<int>()));
}

template <class VecT, class T>
T vectorized_max(T a, T b) {
  return sycl::bit_cast<T>(sycl::max(sycl::bit_cast<VecT>(a), sycl::bit_cast<VecT>(b)));
}

template <class VecT, class T>
T vectorized_min(T a, T b) {
  return sycl::bit_cast<T>(sycl::min(sycl::bit_cast<VecT>(a), sycl::bit_cast<VecT>(b)));
}

/// A true result is 1 for integer elements, and all bits set for floating-point elements.
template <class VecT, class T>
T vectorized_isgreater(T a, T b) {
  const auto greater = sycl::bit_cast<VecT>(a) > sycl::bit_cast<VecT>(b);
  return sycl::bit_cast<T>(is_floating_point_v<detail::ElementOf<VecT>> ? greater : -greater);
}

template <class A, class B>
using dot_product_acc_t =
    std::conditional_t<std::is_unsigned_v<A> && std::is_unsigned_v<B>, std::uint32_t, std::int32_t>;

template <class A, class B>
dot_product_acc_t<A, B> dp4a(A a, B b, dot_product_acc_t<A, B> c) {
  return c + detail::sum_of(detail::widened_parts<4>(a) * detail::widened_parts<4>(b));
}

template <class A, class B>
dot_product_acc_t<A, B> dp2a_lo(A a, B b, dot_product_acc_t<A, B> c) {
  return c + detail::sum_of(detail::widened_parts<2>(a) * detail::widened_parts<4>(b).lo());
}

template <class A, class B>
dot_product_acc_t<A, B> dp2a_hi(A a, B b, dot_product_acc_t<A, B> c) {
  return syclcompat::dp2a_lo(a, static_cast<B>(b >> 16), c);
}

}  // namespace syclcompat
