// The builtins of AMD's GPUs that portable programs call, as ordinary functions. math.h has a few more.
#pragma once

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

namespace __heddle {

template <class Byte, class Sum>
HEDDLE_DEVICE Sum dot_of_bytes(unsigned a, unsigned b, Sum sum, bool saturate) {
  const auto term = [=](int shift) { return static_cast<Byte>(a >> shift) * static_cast<Byte>(b >> shift); };
  const int dot = term(0) + term(8) + term(16) + term(24);
  return saturate ? __builtin_elementwise_add_sat(sum, static_cast<Sum>(dot))
                  : static_cast<Sum>(static_cast<unsigned>(sum) + dot);
}

}  // namespace __heddle

HEDDLE_DEVICE int __builtin_amdgcn_sdot4(int a, int b, int sum, bool saturate) {
  return __heddle::dot_of_bytes<signed char>(a, b, sum, saturate);
}

HEDDLE_DEVICE unsigned __builtin_amdgcn_udot4(unsigned a, unsigned b, unsigned sum, bool saturate) {
  return __heddle::dot_of_bytes<unsigned char>(a, b, sum, saturate);
}
