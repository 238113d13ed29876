// HIP's own names for AMD's builtins that move data between lanes or take dot products.
#pragma once

#include <heddle/rounding.h>
#include <hip/amd_detail/device_library_decls.h>
#include <hip/detail/builtin_overloads.h>
#include <hip/hip_vector_types.h>

extern "C" {
// Unlike the builtins for dot products, these work for every chip.
__device__ int __ockl_sdot2(short __attribute__((ext_vector_type(2))), short __attribute__((ext_vector_type(2))), int,
                            bool);
__device__ unsigned __ockl_udot2(unsigned short __attribute__((ext_vector_type(2))),
                                 unsigned short __attribute__((ext_vector_type(2))), unsigned, bool);
__device__ int __ockl_sdot4(char __attribute__((ext_vector_type(4))), char __attribute__((ext_vector_type(4))), int,
                            bool);
__device__ unsigned __ockl_udot4(unsigned char __attribute__((ext_vector_type(4))),
                                 unsigned char __attribute__((ext_vector_type(4))), unsigned, bool);
__device__ int __ockl_sdot8(int, int, int, bool);
__device__ unsigned __ockl_udot8(unsigned, unsigned, unsigned, bool);
}

#define HEDDLE_DOT(Packed, Element, count, Sum, function)                                         \
  HEDDLE_DEVICE Sum amd_mixed_dot(Packed a, Packed b, Sum sum, bool saturate) {                   \
    using Native = Element __attribute__((ext_vector_type(count)));                               \
    return function(__heddle::bit_cast<Native>(a), __heddle::bit_cast<Native>(b), sum, saturate); \
  }
HEDDLE_DOT(short2, short, 2, int, __ockl_sdot2)
HEDDLE_DOT(ushort2, unsigned short, 2, unsigned, __ockl_udot2)
HEDDLE_DOT(char4, char, 4, int, __ockl_sdot4)
HEDDLE_DOT(uchar4, unsigned char, 4, unsigned, __ockl_udot4)
#undef HEDDLE_DOT
HEDDLE_DEVICE int amd_mixed_dot(int a, int b, int sum, bool saturate) { return __ockl_sdot8(a, b, sum, saturate); }
HEDDLE_DEVICE unsigned amd_mixed_dot(unsigned a, unsigned b, unsigned sum, bool saturate) {
  return __ockl_udot8(a, b, sum, saturate);
}

#define HEDDLE_PERMUTE(name, builtin, T)                                                \
  HEDDLE_DEVICE T name(int byte_offset, T value) {                                      \
    return __heddle::bit_cast<T>(builtin(byte_offset, __heddle::bit_cast<int>(value))); \
  }
HEDDLE_PERMUTE(__hip_ds_bpermute, __builtin_amdgcn_ds_bpermute, unsigned)
HEDDLE_PERMUTE(__hip_ds_bpermutef, __builtin_amdgcn_ds_bpermute, float)
HEDDLE_PERMUTE(__hip_ds_permute, __builtin_amdgcn_ds_permute, unsigned)
HEDDLE_PERMUTE(__hip_ds_permutef, __builtin_amdgcn_ds_permute, float)
#undef HEDDLE_PERMUTE

// Clang's own builtins would take only constants here.
#ifdef __HEDDLE_NATIVE_BUILTINS__
__device__ unsigned __hip_ds_swizzle(unsigned value, int pattern);
__device__ float __hip_ds_swizzlef(float value, int pattern);
__device__ int __hip_move_dpp(int value, int control, int rows, int banks, bool zero_if_none);
#else
HEDDLE_DEVICE unsigned __hip_ds_swizzle(unsigned value, int pattern) {
  return __builtin_amdgcn_ds_swizzle(static_cast<int>(value), pattern);
}
HEDDLE_DEVICE float __hip_ds_swizzlef(float value, int pattern) {
  return __heddle::bit_cast<float>(__builtin_amdgcn_ds_swizzle(__heddle::bit_cast<int>(value), pattern));
}
HEDDLE_DEVICE int __hip_move_dpp(int value, int control, int rows, int banks, bool zero_if_none) {
  return __builtin_amdgcn_mov_dpp(value, control, rows, banks, zero_if_none);
}
#endif
