// hipBLASLt's element types.
#ifndef _HIPBLASLT_TYPES_H_
#define _HIPBLASLT_TYPES_H_

#include <float.h>
#include <stdint.h>

typedef float hipblasLtFloat;
typedef int8_t hipblasLtInt8;
typedef int32_t hipblasLtInt32;

#ifdef ROCM_USE_FLOAT16
typedef _Float16 hipblasLtHalf;
#else
typedef struct _hipblasLtHalf {
  uint16_t data;
} hipblasLtHalf;
#endif

#ifdef __cplusplus

#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>

typedef hip_bfloat16 hipblasLtBfloat16;
#define HEDDLE_HIPBLASLT_FP8(name, Base) \
  struct name : Base {                   \
    using Base::Base;                    \
  };

#else

typedef struct {
  uint16_t data;
} hipblasLtBfloat16;
#define HEDDLE_HIPBLASLT_FP8(name, Base) \
  typedef struct {                       \
    uint8_t __x;                         \
  } name;

#endif

HEDDLE_HIPBLASLT_FP8(hipblaslt_f8, __hip_fp8_e4m3)
HEDDLE_HIPBLASLT_FP8(hipblaslt_bf8, __hip_fp8_e5m2)
HEDDLE_HIPBLASLT_FP8(hipblaslt_f8_fnuz, __hip_fp8_e4m3_fnuz)
HEDDLE_HIPBLASLT_FP8(hipblaslt_bf8_fnuz, __hip_fp8_e5m2_fnuz)
#undef HEDDLE_HIPBLASLT_FP8

#endif
