// The integer functions. abs, clamp, max and min are among the common ones.
#pragma once

#include <limits>
#include <sycl/builtins/common.hpp>

namespace sycl {
namespace detail {

template <class T>
inline constexpr int kBits = 8 * sizeof(T);

template <class T>
constexpr std::make_unsigned_t<T> bits_of(T x) {
  return static_cast<std::make_unsigned_t<T>>(x);
}

// The integer type that is twice as wide as T and has the same signedness.
template <class T>
using Doubled =
    std::conditional_t<std::is_signed_v<T>, std::conditional_t<sizeof(T) == 8, __int128_t, SignedOfSize<2 * sizeof(T)>>,
                       std::conditional_t<sizeof(T) == 8, __uint128_t, UnsignedOfSize<2 * sizeof(T)>>>;

template <class T>
Doubled<T> whole_product(T x, T y) {
  return static_cast<Doubled<T>>(static_cast<Doubled<T>>(x) * y);
}

template <class T, class Wide>
T saturated(Wide value) {
  return static_cast<T>(clamped<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <class T>
T rotated(T x, T count) {
  return static_cast<T>(bits_of(x) << (count & (kBits<T> - 1)) | bits_of(x) >> (-bits_of(count) & (kBits<T> - 1)));
}

}  // namespace detail

HEDDLE_BUILTIN_1(Integers, clz, __builtin_clzg(detail::bits_of(x), detail::kBits<T>))
HEDDLE_BUILTIN_1(Integers, ctz, __builtin_ctzg(detail::bits_of(x), detail::kBits<T>))
HEDDLE_BUILTIN_1(Integers, popcount, __builtin_popcountg(detail::bits_of(x)))
HEDDLE_BUILTIN_2(Integers, abs_diff, detail::bits_of(sycl::max(x, y)) - detail::bits_of(sycl::min(x, y)))
HEDDLE_BUILTIN_2(Integers, add_sat, __builtin_elementwise_add_sat(x, y))
HEDDLE_BUILTIN_2(Integers, sub_sat, __builtin_elementwise_sub_sat(x, y))
HEDDLE_BUILTIN_2(Integers, hadd, (x & y) + ((x ^ y) >> 1))
HEDDLE_BUILTIN_2(Integers, rhadd, (x | y) - ((x ^ y) >> 1))
HEDDLE_BUILTIN_2(Integers, mul_hi, detail::whole_product(x, y) >> detail::kBits<T>)
HEDDLE_BUILTIN_2(Integers, rotate, detail::rotated(x, y))
HEDDLE_BUILTIN_3(Integers, mad_hi, detail::bits_of(sycl::mul_hi(x, y)) + detail::bits_of(z))
HEDDLE_BUILTIN_3(Integers, mad_sat, detail::saturated<T>(detail::whole_product(x, y) + z))
// SYCL defines these only for 24-bit operands. A full multiplication is just as fast on Heddle's devices.
HEDDLE_BUILTIN_2(Integers, mul24, detail::bits_of(x) * detail::bits_of(y))
HEDDLE_BUILTIN_3(Integers, mad24, detail::bits_of(x) * detail::bits_of(y) + detail::bits_of(z))

template <class High, class Low, class T = detail::ElementOf<detail::Integers<High>>,
          class V = detail::WithElements<High, detail::Doubled<T>>>
V upsample(High hi, Low lo) {
  return detail::map<V>(
      [](T x, std::make_unsigned_t<T> y) { return detail::bits_of<detail::Doubled<T>>(x) << detail::kBits<T> | y; }, hi,
      lo);
}

}  // namespace sycl
