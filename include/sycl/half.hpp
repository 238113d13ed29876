// The IEEE 754 16-bit floating-point type.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <limits>
#include <sycl/bit_cast.hpp>
#include <type_traits>
#include <typeindex>  // The smallest header that declares std::hash.

// As in DPC++, half has a namespace of its own. Otherwise argument-dependent lookup would find SYCL's built-in
// functions, and a program's own clamp or max would be ambiguous for this one scalar type.
namespace sycl::detail::half_type {

class half {
  // The result of mixed arithmetic, as for built-in types: half with an integer, and the wider type with a float.
  template <class T>
  using Mixed = std::enable_if_t<std::is_arithmetic_v<T>, std::conditional_t<std::is_integral_v<T>, half, T>>;

 public:
  half() = default;
  constexpr half(const float& value) : value_(static_cast<_Float16>(value)) {}
  constexpr operator float() const { return value_; }

#define HEDDLE_HALF_OPERATOR(op)                                                         \
  friend constexpr half operator op(half a, half b) { return of(a.value_ op b.value_); } \
  template <class H, class T, std::enable_if_t<std::is_same_v<H, half>, int> = 0>        \
  friend constexpr Mixed<T> operator op(H a, T b) {                                      \
    return static_cast<Mixed<T>>(a) op static_cast<Mixed<T>>(b);                         \
  }                                                                                      \
  template <class T, class H, std::enable_if_t<std::is_same_v<H, half>, long> = 0>       \
  friend constexpr Mixed<T> operator op(T a, H b) {                                      \
    return static_cast<Mixed<T>>(a) op static_cast<Mixed<T>>(b);                         \
  }                                                                                      \
  constexpr half& operator op## = (half other) { return *this = *this op other; }
  HEDDLE_HALF_OPERATOR(+)
  HEDDLE_HALF_OPERATOR(-)
  HEDDLE_HALF_OPERATOR(*)
  HEDDLE_HALF_OPERATOR(/)
#undef HEDDLE_HALF_OPERATOR

  // Comparisons are the built-in ones, which are exact after the conversion to float.
  constexpr half operator+() const { return *this; }
  constexpr half operator-() const { return of(-value_); }
  constexpr half& operator++() { return *this += 1; }
  constexpr half& operator--() { return *this -= 1; }
  constexpr half operator++(int) {
    const half old = *this;
    ++*this;
    return old;
  }
  constexpr half operator--(int) {
    const half old = *this;
    --*this;
    return old;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& stream, half& target) {
    float value = 0;
    stream >> value;
    target = value;
    return stream;
  }

 private:
  static constexpr half of(_Float16 value) {
    half result{};
    result.value_ = value;
    return result;
  }

  _Float16 value_;
};

}  // namespace sycl::detail::half_type

namespace sycl {

using detail::half_type::half;

namespace ext::oneapi {
class bfloat16;
}

namespace detail {

// The 16-bit floating-point classes, which compute through float.
template <class T>
inline constexpr bool kIsSmallFloat = std::is_same_v<T, half> || std::is_same_v<T, ext::oneapi::bfloat16>;

template <class T>
inline constexpr bool kIsReal = std::is_floating_point_v<T> || kIsSmallFloat<T>;

// The std::numeric_limits of a 16-bit IEEE 754 format.
template <class T, int fraction_bits>
struct SmallFloatLimits : std::numeric_limits<float> {
 private:
  static constexpr T with_bits(int bits) { return sycl::bit_cast<T>(static_cast<unsigned short>(bits)); }
  static constexpr int kUnit = 1 << fraction_bits;
  static constexpr int kInfinity = 0x8000 - kUnit;

 public:
  static constexpr int digits = fraction_bits + 1;
  static constexpr int digits10 = fraction_bits * 301 / 1000;
  static constexpr int max_digits10 = digits * 301 / 1000 + 2;
  static constexpr int max_exponent = 1 << (14 - fraction_bits);
  static constexpr int min_exponent = 3 - max_exponent;
  static constexpr int max_exponent10 = max_exponent * 301 / 1000;
  static constexpr int min_exponent10 = (min_exponent - 1) * 301 / 1000;
  static constexpr T min() noexcept { return with_bits(kUnit); }
  static constexpr T max() noexcept { return with_bits(kInfinity - 1); }
  static constexpr T lowest() noexcept { return with_bits(0x8000 | (kInfinity - 1)); }
  static constexpr T epsilon() noexcept { return with_bits((max_exponent - digits) * kUnit); }
  static constexpr T round_error() noexcept { return with_bits((max_exponent - 2) * kUnit); }
  static constexpr T infinity() noexcept { return with_bits(kInfinity); }
  static constexpr T quiet_NaN() noexcept { return with_bits(kInfinity | kUnit / 2); }
  static constexpr T signaling_NaN() noexcept { return with_bits(kInfinity | kUnit / 4); }
  static constexpr T denorm_min() noexcept { return with_bits(1); }
};

template <class T>
struct SmallFloatHash {
  std::size_t operator()(T value) const { return value == 0 ? 0 : sycl::bit_cast<unsigned short>(value); }
};

}  // namespace detail
}  // namespace sycl

template <>
struct std::numeric_limits<sycl::half> : sycl::detail::SmallFloatLimits<sycl::half, 10> {};

template <>
struct std::hash<sycl::half> : sycl::detail::SmallFloatHash<sycl::half> {};
