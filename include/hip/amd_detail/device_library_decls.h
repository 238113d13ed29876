// The functions of ROCm's device libraries that HIP programs may call without declaring them. Heddle's device library
// defines these, and also the reductions and bit operations of ockl.h, which a program must declare for itself.
#pragma once

#include <hip/detail/host_defines.h>

#ifdef __HIP__
extern "C" {

// Each takes the number of an axis.
__device__ unsigned long __ockl_get_local_id(unsigned);
__device__ unsigned long __ockl_get_group_id(unsigned);
__device__ unsigned long __ockl_get_local_size(unsigned);
__device__ unsigned long __ockl_get_num_groups(unsigned);
__device__ unsigned long __ockl_get_global_id(unsigned);
__device__ unsigned long __ockl_get_global_size(unsigned);

__device__ unsigned __ockl_lane_u32();
__device__ unsigned __ockl_activelane_u32();
__device__ bool __ockl_wfany_i32(int);
__device__ bool __ockl_wfall_i32(int);
__device__ int __ockl_wgred_add_i32(int);
__device__ int __ockl_wgred_and_i32(int);
__device__ int __ockl_wgred_or_i32(int);

__device__ int __ockl_grid_is_valid();
__device__ void __ockl_grid_sync();
__device__ int __ockl_multi_grid_is_valid();
__device__ void __ockl_multi_grid_sync();
__device__ unsigned __ockl_multi_grid_num_grids();
__device__ unsigned __ockl_multi_grid_grid_rank();
__device__ unsigned __ockl_multi_grid_size();
__device__ unsigned __ockl_multi_grid_thread_rank();

__device__ unsigned __ockl_mul24_u32(unsigned, unsigned);
__device__ int __ockl_mul24_i32(int, int);
__device__ unsigned __ockl_mul_hi_u32(unsigned, unsigned);
__device__ int __ockl_mul_hi_i32(int, int);
__device__ unsigned __ockl_sadd_u32(unsigned, unsigned, unsigned);
__device__ unsigned char __ockl_clz_u8(unsigned char);
__device__ unsigned short __ockl_clz_u16(unsigned short);
__device__ unsigned __ockl_clz_u32(unsigned);
__device__ unsigned long __ockl_clz_u64(unsigned long);

__device__ void __ockl_atomic_add_noret_f32(float*, float);
__device__ unsigned long __ockl_steadyctr_u64();

// Conversions that round down, up and toward zero.
#define HEDDLE_DIRECTED(To, From, types)     \
  __device__ To __ocml_cvtrtn_##types(From); \
  __device__ To __ocml_cvtrtp_##types(From); \
  __device__ To __ocml_cvtrtz_##types(From);
HEDDLE_DIRECTED(float, double, f32_f64)
HEDDLE_DIRECTED(float, int, f32_s32)
HEDDLE_DIRECTED(float, unsigned, f32_u32)
HEDDLE_DIRECTED(float, long, f32_s64)
HEDDLE_DIRECTED(float, unsigned long, f32_u64)
HEDDLE_DIRECTED(double, long, f64_s64)
HEDDLE_DIRECTED(double, unsigned long, f64_u64)
#undef HEDDLE_DIRECTED
}
#endif
