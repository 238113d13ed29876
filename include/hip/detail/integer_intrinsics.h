// Bit counting, bit fields and wide or halving arithmetic.
#pragma once

#include <heddle/primitives.h>
#include <heddle/qualifiers.h>

namespace __heddle {

HEDDLE_DEVICE unsigned long long join(unsigned high, unsigned low) {
  return static_cast<unsigned long long>(high) << 32 | low;
}

// Offsets and widths are taken modulo the type's number of bits.
template <class T>
HEDDLE_DEVICE T field_mask(unsigned width) {
  return (T(1) << width % (8 * sizeof(T))) - 1;
}

// Shifts the field to the top and back down, so that a field that extends past the top gives the same result as on
// ROCm.
template <class T>
HEDDLE_DEVICE T extract_field(T from, unsigned offset, unsigned width) {
  constexpr unsigned kBits = 8 * sizeof(T);
  return width % kBits == 0 ? 0 : from << -(offset + width) % kBits >> -width % kBits;
}

template <class T>
HEDDLE_DEVICE T insert_field(T into, T field, unsigned offset, unsigned width) {
  offset %= 8 * sizeof(T);
  const T mask = field_mask<T>(width) << offset;
  return (into & ~mask) | (field << offset & mask);
}

}  // namespace __heddle

HEDDLE_DEVICE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
HEDDLE_DEVICE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
HEDDLE_DEVICE int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
HEDDLE_DEVICE int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long long>(x), 64); }
HEDDLE_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
HEDDLE_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
HEDDLE_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
HEDDLE_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
HEDDLE_DEVICE unsigned __lastbit_u32_u64(unsigned long x) { return __builtin_ctzg(x, -1); }

// The position of the `offset`-th set bit, counting up from `base`, or down if `offset` is negative. -1 if there is
// none.
HEDDLE_DEVICE int __fns64(unsigned long long mask, unsigned base, int offset) {
  if (offset == 0) return base < 64 && (mask >> base & 1) ? static_cast<int>(base) : -1;
  const int step = offset < 0 ? -1 : 1;
  for (unsigned bit = base; bit < 64; bit += step) {
    if ((mask >> bit & 1) && (offset -= step) == 0) return static_cast<int>(bit);
  }
  return -1;
}
HEDDLE_DEVICE int __fns32(unsigned long long mask, unsigned base, int offset) {
  return __fns64(static_cast<unsigned>(mask), base, offset);
}
HEDDLE_DEVICE int __fns(unsigned long long mask, unsigned base, int offset) { return __fns32(mask, base, offset); }

HEDDLE_DEVICE unsigned __bitextract_u32(unsigned x, unsigned offset, unsigned width) {
  return __heddle::extract_field(x, offset, width);
}
HEDDLE_DEVICE unsigned long long __bitextract_u64(unsigned long long x, unsigned offset, unsigned width) {
  return __heddle::extract_field(x, offset, width);
}
HEDDLE_DEVICE unsigned __bitinsert_u32(unsigned into, unsigned field, unsigned offset, unsigned width) {
  return __heddle::insert_field(into, field, offset, width);
}
HEDDLE_DEVICE unsigned long long __bitinsert_u64(unsigned long long into, unsigned long long field, unsigned offset,
                                                 unsigned width) {
  return __heddle::insert_field(into, field, offset, width);
}

HEDDLE_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __builtin_elementwise_fshl(high, low, shift);
}
HEDDLE_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __builtin_elementwise_fshr(high, low, shift);
}
HEDDLE_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : __funnelshift_l(low, high, shift);
}
HEDDLE_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : __funnelshift_r(low, high, shift);
}

HEDDLE_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const auto pick = [=](unsigned place) {
    const unsigned source = selector >> 4 * place & 7;
    return ((source < 4 ? low : high) >> 8 * (source % 4) & 0xff) << 8 * place;
  };
  return pick(0) | pick(1) | pick(2) | pick(3);
}

HEDDLE_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
HEDDLE_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
HEDDLE_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
HEDDLE_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

HEDDLE_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) { return (x > y ? x - y : y - x) + sum; }
HEDDLE_DEVICE unsigned __sad(int x, int y, unsigned sum) { return __usad(x ^ 0x80000000U, y ^ 0x80000000U, sum); }

HEDDLE_DEVICE int __umul24(unsigned x, unsigned y) { return static_cast<int>((x & 0xffffff) * (y & 0xffffff)); }
HEDDLE_DEVICE int __mul24(int x, int y) {
  const auto extend = [](unsigned low_bits) { return static_cast<unsigned>(static_cast<int>(low_bits << 8) >> 8); };
  return static_cast<int>(extend(x) * extend(y));
}

HEDDLE_DEVICE int __mulhi(int x, int y) { return static_cast<int>(static_cast<long long>(x) * y >> 32); }
HEDDLE_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return static_cast<unsigned long long>(x) * y >> 32; }
HEDDLE_DEVICE long long __mul64hi(long long x, long long y) { return static_cast<__int128>(x) * y >> 64; }
HEDDLE_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return static_cast<unsigned __int128>(x) * y >> 64;
}

// `sum` plus the number of bits of `mask` for lanes below the caller. `mask` is the low or high half of a 64-lane mask.
HEDDLE_DEVICE unsigned __mbcnt_lo(unsigned mask, unsigned sum) {
  return sum + __popcll(mask & ((1ULL << __heddle_lane_id()) - 1));
}
HEDDLE_DEVICE unsigned __mbcnt_hi(unsigned mask, unsigned sum) {
  return sum + __popcll(__heddle::join(mask, 0) & ((1ULL << __heddle_lane_id()) - 1));
}
