// All of HIP: the runtime API and, in a file compiled as HIP, the kernel language.
#ifndef HEDDLE_HIP_RUNTIME_H
#define HEDDLE_HIP_RUNTIME_H

// Programs test ROCm's include guards to see which headers they have, so the public headers define those too.
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_RUNTIME_H

// A hipRTC source gets the kernel language alone.
#ifndef __HIPCC_RTC__
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
// Programs rely on ROCm's header to include these.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#endif

#include <hip/hip_runtime_api.h>
#endif

#include <hip/hip_vector_types.h>

#ifdef __HIP__
#include <hip/detail/amd_intrinsics.h>
#include <hip/detail/atomics.h>
#include <hip/detail/conversions.h>
#include <hip/detail/image_functions.h>
#include <hip/detail/integer_intrinsics.h>
#include <hip/detail/memory_intrinsics.h>
#include <hip/detail/prelude.h>
#include <hip/detail/texture_functions.h>
#include <hip/detail/threads.h>
#include <hip/detail/warp_functions.h>

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using ullong = unsigned long long;
using hipLaunchParm = int;

#define CUDA_SUCCESS hipSuccess
#endif
#endif
