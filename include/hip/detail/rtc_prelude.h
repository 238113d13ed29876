// What a hipRTC source gets without including anything. As on ROCm, that is HIP's device side and no standard header,
// so with __HIPCC_RTC__ none of these may include one. This is the main file of a precompiled header.
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>
#include <hip/hip_version.h>
#include <hip/library_types.h>

#if !__HIP_NO_STD_DEFS__
#if __HIPRTC_PTRDIFF_T_IS_LONG_LONG__ == 1
using ptrdiff_t = long long;
#else
using ptrdiff_t = __PTRDIFF_TYPE__;
#endif
using clock_t = long;

namespace std {
using ::clock_t;
using ::ptrdiff_t;
}  // namespace std
#endif
