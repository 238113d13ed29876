// AMD's builtins that move data between lanes in fixed patterns (permute, swizzle and DPP), implemented as shuffles.
#pragma once

#include <hip/detail/amd_builtins.h>

HEDDLE_DEVICE unsigned __builtin_amdgcn_ballot_w32(bool vote) { return static_cast<unsigned>(__ballot(vote)); }
HEDDLE_DEVICE unsigned long long __builtin_amdgcn_ballot_w64(bool vote) { return __ballot(vote); }
HEDDLE_DEVICE unsigned long long __builtin_amdgcn_read_exec() { return __activemask(); }

// Each lane sends its value to the lane that it names. If several name one lane, the highest wins. A lane that nobody
// names gets 0.
HEDDLE_DEVICE int __builtin_amdgcn_ds_permute(int byte_offset, int value) {
  __heddle::Lanes senders = __activemask();
  for (unsigned bit = 1; bit < __heddle_warp_size(); bit *= 2) {
    const __heddle::Lanes set = __ballot((byte_offset >> 2 & bit) != 0);
    senders &= (__lane_id() & bit) != 0 ? set : ~set;
  }
  const int received = __builtin_amdgcn_readlane(value, 63 - __builtin_clzll(senders | 1));
  return senders != 0 ? received : 0;
}

namespace __heddle {

HEDDLE_DEVICE int within_quad(int lane, int selectors) { return (lane & ~3) | (selectors >> 2 * (lane & 3) & 3); }

/// The lane that `lane` reads under a DPP (data-parallel primitives) control word, or -1 for none. A row is 16 lanes.
HEDDLE_DEVICE int dpp_source(int lane, int control) {
  const int size = static_cast<int>(__heddle_warp_size());
  const int row = lane & ~15;
  const int column = lane & 15;
  const int count = control & 15;
  if (control < 0x100) return within_quad(lane, control);
  if (control < 0x110) return column + count < 16 ? lane + count : -1;
  if (control < 0x120) return column >= count ? lane - count : -1;
  if (control < 0x130) return row | ((column - count) & 15);
  if (control == 0x130) return lane + 1 < size ? lane + 1 : -1;
  if (control == 0x134) return (lane + 1) % size;
  if (control == 0x138) return lane - 1;
  if (control == 0x13c) return (lane + size - 1) % size;
  if (control == 0x140) return lane ^ 15;
  if (control == 0x141) return lane ^ 7;
  if (control == 0x142) return row - 1;
  if (control == 0x143) return lane >= 32 ? 31 : -1;
  if (control >> 4 == 0x15) return row | count;
  if (control >> 4 == 0x16) return lane ^ count;
  __heddle_assert_fail("the control word is known", "AMD's builtins", 0, "dpp");
}

}  // namespace __heddle

HEDDLE_DEVICE int __builtin_amdgcn_ds_swizzle(int value, int pattern) {
  if (pattern >= 0xc000) __heddle_assert_fail("the pattern is of bits or of quads", "AMD's builtins", 0, "ds_swizzle");
  const int lane = static_cast<int>(__lane_id());
  const int by_bits = (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  return __builtin_amdgcn_readlane(value, pattern >= 0x8000 ? __heddle::within_quad(lane, pattern) : by_bits);
}

// A lane that the `rows` and `banks` masks exclude keeps `old`. So does a lane with no active source, unless
// `zero_if_none` is set.
HEDDLE_DEVICE int __builtin_amdgcn_update_dpp(int old, int value, int control, int rows, int banks, bool zero_if_none) {
  const int lane = static_cast<int>(__lane_id());
  const int source = __heddle::dpp_source(lane, control);
  const bool has_source = (__activemask() >> (source & 63) & 1) != 0 && source >= 0;
  const int received = __builtin_amdgcn_readlane(value, has_source ? source : lane);
  if ((rows >> lane / 16 & banks >> lane / 4 % 4 & 1) == 0) return old;
  return has_source ? received : zero_if_none ? 0 : old;
}

HEDDLE_DEVICE int __builtin_amdgcn_mov_dpp(int value, int control, int rows, int banks, bool zero_if_none) {
  return __builtin_amdgcn_update_dpp(0, value, control, rows, banks, zero_if_none);
}

// HIP's own names for these builtins.
#define HEDDLE_PERMUTE(name, builtin, T)                                                \
  HEDDLE_DEVICE T name(int byte_offset, T value) {                                      \
    return __heddle::bit_cast<T>(builtin(byte_offset, __heddle::bit_cast<int>(value))); \
  }
HEDDLE_PERMUTE(__hip_ds_bpermute, __builtin_amdgcn_ds_bpermute, unsigned)
HEDDLE_PERMUTE(__hip_ds_bpermutef, __builtin_amdgcn_ds_bpermute, float)
HEDDLE_PERMUTE(__hip_ds_permute, __builtin_amdgcn_ds_permute, unsigned)
HEDDLE_PERMUTE(__hip_ds_permutef, __builtin_amdgcn_ds_permute, float)
#undef HEDDLE_PERMUTE

HEDDLE_DEVICE unsigned __hip_ds_swizzle(unsigned value, int pattern) {
  return __builtin_amdgcn_ds_swizzle(static_cast<int>(value), pattern);
}
HEDDLE_DEVICE float __hip_ds_swizzlef(float value, int pattern) {
  return __heddle::bit_cast<float>(__builtin_amdgcn_ds_swizzle(__heddle::bit_cast<int>(value), pattern));
}
HEDDLE_DEVICE int __hip_move_dpp(int value, int control, int rows, int banks, bool zero_if_none) {
  return __builtin_amdgcn_mov_dpp(value, control, rows, banks, zero_if_none);
}
