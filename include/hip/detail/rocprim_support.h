// What lets rocPRIM, and so hipCUB and rocThrust, build unmodified. hip_runtime.h includes this when they include it.
#pragma once

// rocPRIM fixes its warp size as it compiles, and would take 64. So the file's kernels get warps of 32 on every device.
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE 32
#ifdef __HIP_DEVICE_COMPILE__
extern "C" inline __attribute__((device, used)) void __heddle_assumes_warps_of_32() {}
#endif
#endif

// These would be AMD's assembly.
#ifndef ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
