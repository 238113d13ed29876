// The AMD GPU builtins that portable programs call, defined as ordinary functions. math.h has a few more.
#pragma once

#include <heddle/rounding.h>
#include <hip/detail/integer_intrinsics.h>
#include <hip/detail/warp_functions.h>

HEDDLE_DEVICE unsigned __builtin_amdgcn_wavefrontsize() { return __heddle_warp_size(); }
HEDDLE_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) { return __mbcnt_lo(mask, sum); }
HEDDLE_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned sum) { return __mbcnt_hi(mask, sum); }
HEDDLE_DEVICE void __builtin_amdgcn_s_barrier() { __heddle_barrier(); }
HEDDLE_DEVICE void __builtin_amdgcn_wave_barrier() { __heddle_warp_barrier(__heddle::kActiveLanes); }

// AMD's unit is 64 cycles, which Heddle takes to be 64 ns.
HEDDLE_DEVICE void __builtin_amdgcn_s_sleep(int units) { __heddle_sleep(64 * units); }

// Programs use this to order their memory accesses for the rest of the device, so it is a fence.
HEDDLE_DEVICE void __builtin_amdgcn_s_waitcnt(int /*counts*/) { __threadfence(); }
HEDDLE_DEVICE unsigned long long __builtin_amdgcn_s_memtime() { return __heddle_clock(); }
HEDDLE_DEVICE unsigned long long __builtin_amdgcn_s_memrealtime() { return __heddle_wall_clock(); }
// These are hints for AMD's schedulers, so they do nothing.
HEDDLE_DEVICE void __builtin_amdgcn_s_setprio(short /*priority*/) {}
HEDDLE_DEVICE void __builtin_amdgcn_sched_barrier(int /*kinds*/) {}

namespace __heddle {

// Maps AMD's scope names: "workgroup" and "wavefront" to the block, "agent" to the device, and "" to the system.
HEDDLE_DEVICE int scope_named(const char* name) {
  return *name == 'w' ? __heddle_scope_block : *name == 'a' ? __heddle_scope_device : __heddle_scope_system;
}

}  // namespace __heddle

HEDDLE_DEVICE void __builtin_amdgcn_fence(int order, const char* scope, const char* /*address_space*/ = "") {
  __heddle_fence(order, __heddle::scope_named(scope));
}
HEDDLE_DEVICE unsigned __builtin_amdgcn_atomic_inc32(volatile unsigned* address, unsigned limit, int order,
                                                     const char* scope) {
  return __heddle_atomic_u32(__heddle_atomic_increment, const_cast<unsigned*>(address), limit, order,
                             __heddle::scope_named(scope));
}
HEDDLE_DEVICE unsigned __builtin_amdgcn_atomic_dec32(volatile unsigned* address, unsigned limit, int order,
                                                     const char* scope) {
  return __heddle_atomic_u32(__heddle_atomic_decrement, const_cast<unsigned*>(address), limit, order,
                             __heddle::scope_named(scope));
}

HEDDLE_DEVICE unsigned __builtin_amdgcn_alignbit(unsigned high, unsigned low, unsigned shift) {
  return static_cast<unsigned>((static_cast<unsigned long long>(high) << 32 | low) >> shift % 32);
}
HEDDLE_DEVICE unsigned __builtin_amdgcn_ubfe(unsigned word, unsigned first, unsigned count) {
  return word >> first % 32 & ((1U << count % 32) - 1);
}
HEDDLE_DEVICE float __builtin_amdgcn_sqrtf(float x) { return __builtin_sqrtf(x); }
HEDDLE_DEVICE float __builtin_amdgcn_fmed3f(float a, float b, float c) {
  return __builtin_fmaxf(__builtin_fminf(a, b), __builtin_fminf(__builtin_fmaxf(a, b), c));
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

// Selectors 0 to 7 pick a byte, 8 to 11 fill the byte with the sign of byte 1, 3, 5 or 7, 12 gives 0, and the rest
// 0xff.
HEDDLE_DEVICE unsigned __builtin_amdgcn_perm(unsigned high, unsigned low, unsigned selectors) {
  const auto pick = [=](unsigned shift) {
    const unsigned selector = selectors >> shift & 0xff;
    const unsigned byte = __byte_perm(low, high, selector < 8 ? selector : 2 * selector + 1) & 0xff;
    return (selector < 8 ? byte : selector < 12 ? (byte >> 7) * 0xff : selector == 12 ? 0 : 0xff) << shift;
  };
  return pick(0) | pick(8) | pick(16) | pick(24);
}

namespace __heddle {

// `sum` plus the dot product of the `bits`-wide fields packed in `a` and `b`. The fields are signed if `Sum` is.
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
HEDDLE_DEVICE int __builtin_amdgcn_sudot4(bool a_is_signed, int a, bool b_is_signed, int b, int sum, bool saturate) {
  const auto field = [](int word, bool is_signed, int shift) {
    return is_signed ? static_cast<signed char>(word >> shift) : word >> shift & 0xff;
  };
  int products = 0;
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8) products += field(a, a_is_signed, shift) * field(b, b_is_signed, shift);
  return saturate ? __builtin_elementwise_add_sat(sum, products) : static_cast<int>(0U + sum + products);
}
