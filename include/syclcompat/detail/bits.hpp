// Bit fields, funnel shifts and other work on the bits of a word, as PTX defines it.
#pragma once

#include <cstdint>
#include <sycl/builtins.hpp>

namespace syclcompat {
namespace detail {

using sycl::detail::kBits;

// A mask of the field's bits, cut off at the top of T.
template <class T>
std::make_unsigned_t<T> field_mask(std::uint32_t start, std::uint32_t length) {
  if (start >= kBits<T>) return 0;
  return static_cast<std::make_unsigned_t<T>>((length >= 64 ? ~0ULL : (1ULL << length) - 1) << start);
}

}  // namespace detail

/// Bit field extract. A signed field is sign-extended from its highest bit that lies within `source`.
template <class T>
T bfe_safe(T source, std::uint32_t bit_start, std::uint32_t num_bits) {
  constexpr std::uint32_t kWidth = detail::kBits<T>;
  if (num_bits == 0) return 0;
  if (bit_start >= kWidth) return std::is_signed_v<T> ? source >> (kWidth - 1) : 0;
  const std::uint32_t length = sycl::min(num_bits, kWidth - bit_start);
  return static_cast<T>(sycl::detail::bits_of(source) << (kWidth - bit_start - length)) >> (kWidth - length);
}

/// Bit field insert: puts the low bits of `x` into a field of `y`.
template <class T>
T bfi_safe(T x, T y, std::uint32_t bit_start, std::uint32_t num_bits) {
  static_assert(std::is_unsigned_v<T>, "bfi_safe needs an unsigned type");
  return sycl::bitselect(y, static_cast<T>(x << bit_start % detail::kBits<T>),
                         detail::field_mask<T>(bit_start, num_bits));
}

namespace detail {

template <class T>
T bfe(T source, std::uint32_t bit_start, std::uint32_t num_bits) {
  return syclcompat::bfe_safe(source, bit_start, num_bits);
}

template <class T>
T bfi(T x, T y, std::uint32_t bit_start, std::uint32_t num_bits) {
  return syclcompat::bfi_safe(x, y, bit_start, num_bits);
}

}  // namespace detail

inline unsigned funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return sycl::upsample(high, low) << sycl::min(shift, 32U) >> 32;
}
inline unsigned funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>(sycl::upsample(high, low) >> sycl::min(shift, 32U));
}
inline unsigned funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return funnelshift_lc(low, high, shift % 32);
}
inline unsigned funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return funnelshift_rc(low, high, shift % 32);
}

// As in DPC++, these two call the word that comes first in memory "high", although it holds the low bits.
inline int cast_double_to_int(double value, bool use_high32 = true) {
  const auto words = sycl::bit_cast<sycl::int2>(value);
  return use_high32 ? words.x() : words.y();
}
inline double cast_ints_to_double(int high32, int low32) { return sycl::bit_cast<double>(sycl::int2(high32, low32)); }

template <class T>
T reverse_bits(T value) {
  static_assert(std::is_unsigned_v<T>, "reverse_bits needs an unsigned type");
  return static_cast<T>(__builtin_bitreverse64(value) >> (64 - detail::kBits<T>));
}

/// Each of the four low nibbles of `selector` picks one of the eight bytes of `a` and `b`.
inline unsigned byte_level_permute(unsigned a, unsigned b, unsigned selector) {
  const auto pick = [&](int index) { return sycl::upsample(b, a) >> (selector >> 4 * index & 7) * 8; };
  return sycl::bit_cast<unsigned>(sycl::uchar4(pick(0), pick(1), pick(2), pick(3)));
}

/// `table` is the truth table: its bit 4a + 2b + c is the result for those bits of the operands.
inline std::uint32_t ternary_logic_op(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint8_t table) {
  const auto entry = [&](int row) { return table >> row & 1 ? ~0U : 0U; };
  const auto by_c = [&](int row) { return sycl::bitselect(entry(row), entry(row + 1), c); };
  return sycl::bitselect(sycl::bitselect(by_c(0), by_c(2), b), sycl::bitselect(by_c(4), by_c(6), b), a);
}

/// The position of the lowest set bit, counting from 1. Returns 0 if no bit is set.
template <class T>
int ffs(T value) {
  return value == 0 ? 0 : sycl::ctz(value) + 1;
}

}  // namespace syclcompat
