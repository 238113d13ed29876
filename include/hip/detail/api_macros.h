// What lets one declaration serve C and C++, and both kinds of default stream.
#pragma once

#include <hip/hip_common.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define __HEDDLE_API extern "C" HIP_PUBLIC_API
#define __HEDDLE_DEFAULT(value) = value
#else
#define __HEDDLE_API HIP_PUBLIC_API
#define __HEDDLE_DEFAULT(value)
#endif

// Marks a function that may use the default stream. Under -fgpu-default-stream=per-thread its calls link to a twin,
// NAME_spt, for which the null stream means hipStreamPerThread. Inline callers must be static, since files may differ.
#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || defined(__HIP_API_PER_THREAD_DEFAULT_STREAM__)
#define __HEDDLE_STREAMED(name) __asm__(#name "_spt")
#else
#define __HEDDLE_STREAMED(name)
#endif
