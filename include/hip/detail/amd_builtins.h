// The builtins of AMD's GPUs that portable programs call, as ordinary functions. math.h has a few more.
#pragma once

#include <heddle/rounding.h>
#include <hip/detail/integer_intrinsics.h>
#include <hip/detail/warp_functions.h>

HEDDLE_DEVICE unsigned __builtin_amdgcn_wavefrontsize() { return __heddle_warp_size(); }
HEDDLE_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) { return __mbcnt_lo(mask, sum); }
HEDDLE_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned sum) { return __mbcnt_hi(mask, sum); }
HEDDLE_DEVICE void __builtin_amdgcn_s_barrier() { __heddle_barrier(); }
HEDDLE_DEVICE void __builtin_amdgcn_wave_barrier() { __heddle_warp_barrier(__heddle::kActiveLanes); }

// The unit is 64 cycles, which is taken as 64 ns.
HEDDLE_DEVICE void __builtin_amdgcn_s_sleep(int units) { __heddle_sleep(64 * units); }

// The scopes "workgroup" and "wavefront" stay within a block, and the empty one is the system.
HEDDLE_DEVICE void __builtin_amdgcn_fence(int order, const char* scope, const char* /*address_space*/ = "") {
  __heddle_fence(order, *scope == 'w'   ? __heddle_scope_block
                        : *scope == 'a' ? __heddle_scope_device
                                        : __heddle_scope_system);
}

HEDDLE_DEVICE int __builtin_amdgcn_readlane(int value, int lane) {
  return __heddle::shuffle(__heddle::kActiveLanes, value, lane);
}

HEDDLE_DEVICE int __builtin_amdgcn_readfirstlane(int value) {
  return __builtin_amdgcn_readlane(value, __builtin_ctzll(__activemask()));
}

HEDDLE_DEVICE int __builtin_amdgcn_ds_bpermute(int byte_offset, int value) {
  return __builtin_amdgcn_readlane(value, byte_offset >> 2);
}

// Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of an odd byte, 12 gives 0, and the rest give 0xff.
HEDDLE_DEVICE unsigned __builtin_amdgcn_perm(unsigned high, unsigned low, unsigned selectors) {
  const auto pick = [=](unsigned shift) {
    const unsigned selector = selectors >> shift & 0xff;
    const unsigned byte = __byte_perm(low, high, selector < 8 ? selector : 2 * selector + 1) & 0xff;
    return (selector < 8 ? byte : selector < 12 ? (byte >> 7) * 0xff : selector == 12 ? 0 : 0xff) << shift;
  };
  return pick(0) | pick(8) | pick(16) | pick(24);
}

namespace __heddle {

// `sum` plus the dot product of the fields packed in two words, which are signed if `sum` is.
template <unsigned bits, class Sum>
HEDDLE_DEVICE Sum packed_dot(unsigned a, unsigned b, Sum sum, bool saturate) {
  long long total = sum;
#pragma unroll
  for (unsigned shift = 0; shift < 32; shift += bits) {
    total += (static_cast<Sum>(a << shift) >> (32 - bits)) * (static_cast<Sum>(b << shift) >> (32 - bits));
  }
  if (saturate && total > IntegerRange<Sum>::largest) return IntegerRange<Sum>::largest;
  if (saturate && total < IntegerRange<Sum>::smallest) return IntegerRange<Sum>::smallest;
  return static_cast<Sum>(total);
}

}  // namespace __heddle

#define HEDDLE_DOT(Packed, bits, Sum)                                                                        \
  HEDDLE_DEVICE Sum amd_mixed_dot(Packed a, Packed b, Sum sum, bool saturate) {                              \
    return __heddle::packed_dot<bits>(__heddle::bit_cast<unsigned>(a), __heddle::bit_cast<unsigned>(b), sum, \
                                      saturate);                                                             \
  }
HEDDLE_DOT(short2, 16, int)
HEDDLE_DOT(ushort2, 16, unsigned)
HEDDLE_DOT(char4, 8, int)
HEDDLE_DOT(uchar4, 8, unsigned)
HEDDLE_DOT(int, 4, int)
HEDDLE_DOT(unsigned, 4, unsigned)
#undef HEDDLE_DOT

HEDDLE_DEVICE int __builtin_amdgcn_sdot4(int a, int b, int sum, bool saturate) {
  return __heddle::packed_dot<8>(a, b, sum, saturate);
}

HEDDLE_DEVICE unsigned __builtin_amdgcn_udot4(unsigned a, unsigned b, unsigned sum, bool saturate) {
  return __heddle::packed_dot<8>(a, b, sum, saturate);
}
