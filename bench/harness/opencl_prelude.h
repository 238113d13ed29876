// HIP's spellings in OpenCL C. The host defines BLOCK_SHAPE, so a runtime may specialise on it.
#pragma once

#pragma OPENCL FP_CONTRACT ON

#define __global__ __kernel __attribute__((reqd_work_group_size(BLOCK_SHAPE)))
#define __device__ static inline
#define __shared__ __local
#define GLOBAL __global
#define SHARED __local

#define XYZ(query) ((int3)(query(0), query(1), query(2)))
#define threadIdx XYZ(get_local_id)
#define blockIdx XYZ(get_group_id)
#define blockDim XYZ(get_local_size)
#define gridDim XYZ(get_num_groups)
#define GLOBAL_ID(axis) XYZ(get_global_id).axis

#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define atomicAdd atomic_add
#define atomicCAS atomic_cmpxchg
#define atomicMax atomic_max
#define atomicMin atomic_min

#define cosf cos
#define expf exp
#define fabsf fabs
#define fmaxf fmax
#define fminf fmin
#define logf log
#define rsqrtf rsqrt
#define sinf sin
#define sqrtf sqrt

#define make_float2(...) ((float2)(__VA_ARGS__))
#define make_float4(...) ((float4)(__VA_ARGS__))
#define make_uchar4(...) ((uchar4)(__VA_ARGS__))
