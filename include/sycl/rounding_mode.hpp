// Conversions between scalars that round in a chosen direction.
#pragma once

#include <heddle/rounding.h>

#include <sycl/half.hpp>
#include <type_traits>

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

template <class To, rounding_mode mode, class From>
To convert_scalar(From from) {
  using __heddle::Rounding;
  constexpr bool kTruncates = mode == rounding_mode::rtz || (mode == rounding_mode::automatic && !kIsReal<To>);
  constexpr Rounding kRounding = kTruncates                   ? Rounding::toward_zero
                                 : mode == rounding_mode::rtp ? Rounding::up
                                 : mode == rounding_mode::rtn ? Rounding::down
                                                              : Rounding::nearest;
  if constexpr (std::is_same_v<To, From>) {
    return from;
  } else if constexpr (kIsSmallFloat<From>) {
    return convert_scalar<To, mode>(static_cast<float>(from));
  } else if constexpr (std::is_enum_v<From> || std::is_same_v<From, bool>) {
    return convert_scalar<To, mode>(static_cast<int>(from));
  } else if constexpr (std::is_enum_v<To>) {
    return static_cast<To>(convert_scalar<std::underlying_type_t<To>, mode>(from));
  } else if constexpr (std::is_same_v<To, bool> || (!kIsReal<To> && !kIsReal<From>)) {
    return static_cast<To>(from);
  } else if constexpr (!kIsReal<To>) {
    return __heddle::real_to_integer<To>(from, kRounding);
  } else if constexpr (kIsSmallFloat<To> && !std::is_same_v<From, float>) {
    return __heddle::narrow<To>(__heddle::narrow_to_odd(static_cast<double>(from)), kRounding);
  } else if constexpr (!kIsReal<From>) {
    return __heddle::integer_to_real<To>(from, kRounding);
  } else if constexpr (sizeof(To) < sizeof(From)) {
    return __heddle::narrow<To>(from, kRounding);
  } else {
    return from;
  }
}

}  // namespace detail
}  // namespace sycl
