// DPC++'s bfloat16: the upper half of a float. The built-in functions take it too.
#pragma once

#include <heddle/bfloat16_bits.h>

#include <sycl/builtins.hpp>
#include <sycl/half.hpp>

#define SYCL_EXT_ONEAPI_BFLOAT16 1

namespace sycl {
namespace ext::oneapi {

class bfloat16 {
  // Enabled if one operand is a bfloat16 and the other is any number.
  template <class A, class B>
  using if_operands = sycl::detail::Requires<(std::is_same_v<A, bfloat16> && sycl::detail::kIsNumber<B>) ||
                                             (std::is_same_v<B, bfloat16> && sycl::detail::kIsNumber<A>)>;

 public:
  bfloat16() = default;
  bfloat16(const float& value) : bits_(__heddle::round_to_bfloat16(value)) {}
  bfloat16(const half& value) : bfloat16(static_cast<float>(value)) {}
  constexpr operator float() const { return sycl::bit_cast<float>(static_cast<unsigned>(bits_) << 16); }
  constexpr operator half() const { return static_cast<float>(*this); }

#define HEDDLE_BFLOAT16_OPERATOR(op)                       \
  template <class A, class B, if_operands<A, B> = 0>       \
  friend bfloat16 operator op(A a, B b) {                  \
    return static_cast<float>(a) op static_cast<float>(b); \
  }                                                        \
  bfloat16& operator op## = (float other) { return *this = *this op other; }
  HEDDLE_BFLOAT16_OPERATOR(+)
  HEDDLE_BFLOAT16_OPERATOR(-)
  HEDDLE_BFLOAT16_OPERATOR(*)
  HEDDLE_BFLOAT16_OPERATOR(/)
#undef HEDDLE_BFLOAT16_OPERATOR

  // Comparisons are the built-in ones, which are exact after the conversion to float.
  constexpr bfloat16 operator+() const { return *this; }
  constexpr bfloat16 operator-() const { return sycl::bit_cast<bfloat16>(static_cast<unsigned short>(bits_ ^ 0x8000)); }
  bfloat16& operator++() { return *this += 1; }
  bfloat16& operator--() { return *this -= 1; }
  bfloat16 operator++(int) { return std::exchange(*this, *this + 1); }
  bfloat16 operator--(int) { return std::exchange(*this, *this - 1); }

 private:
  unsigned short bits_;
};

namespace experimental {
using oneapi::bfloat16;
using sycl::ceil, sycl::cos, sycl::exp, sycl::exp10, sycl::exp2, sycl::fabs, sycl::floor, sycl::fma, sycl::fmax,
    sycl::fmin, sycl::isnan, sycl::log, sycl::log10, sycl::log2, sycl::rint, sycl::rsqrt, sycl::sin, sycl::sqrt,
    sycl::tanh, sycl::trunc;
}  // namespace experimental

}  // namespace ext::oneapi
}  // namespace sycl

template <>
struct std::numeric_limits<sycl::ext::oneapi::bfloat16>
    : sycl::detail::SmallFloatLimits<sycl::ext::oneapi::bfloat16, 7> {};

template <>
struct std::hash<sycl::ext::oneapi::bfloat16> : sycl::detail::SmallFloatHash<sycl::ext::oneapi::bfloat16> {};
