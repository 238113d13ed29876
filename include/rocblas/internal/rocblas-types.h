// rocBLAS's types and enumerations, which rocSOLVER uses too.
#ifndef ROCBLAS_TYPES_H
#define ROCBLAS_TYPES_H

#include <float.h>
#include <hip/detail/api_macros.h>
#include <math.h>
#include <rocblas/internal/rocblas-complex-types.h>
#include <rocblas/internal/rocblas_bfloat16.h>
#include <stdbool.h>

typedef struct _rocblas_handle* rocblas_handle;
typedef struct ihipStream_t* hipStream_t;

typedef int32_t rocblas_int;
typedef int64_t rocblas_stride;
typedef float rocblas_float;
typedef double rocblas_double;

#ifdef ROCM_USE_FLOAT16
typedef _Float16 rocblas_half;
#else
typedef struct rocblas_half {
  uint16_t data;
} rocblas_half;
#endif

typedef union rocblas_union_u {
  rocblas_half h;
  float s;
  double d;
  int32_t i;
  rocblas_float_complex c;
  rocblas_double_complex z;
} rocblas_union_t;

typedef enum rocblas_status_ {
  rocblas_status_success = 0,
  rocblas_status_invalid_handle = 1,
  rocblas_status_not_implemented = 2,
  rocblas_status_invalid_pointer = 3,
  rocblas_status_invalid_size = 4,
  rocblas_status_memory_error = 5,
  rocblas_status_internal_error = 6,
  rocblas_status_perf_degraded = 7,
  rocblas_status_size_query_mismatch = 8,
  rocblas_status_size_increased = 9,
  rocblas_status_size_unchanged = 10,
  rocblas_status_invalid_value = 11,
  rocblas_status_continue = 12,
  rocblas_status_check_numerics_fail = 13,
  rocblas_status_excluded_from_build = 14,
  rocblas_status_arch_mismatch = 15,
} rocblas_status;

typedef enum rocblas_operation_ {
  rocblas_operation_none = 111,
  rocblas_operation_transpose,
  rocblas_operation_conjugate_transpose,
} rocblas_operation;

typedef enum rocblas_fill_ { rocblas_fill_upper = 121, rocblas_fill_lower, rocblas_fill_full } rocblas_fill;
typedef enum rocblas_diagonal_ { rocblas_diagonal_non_unit = 131, rocblas_diagonal_unit } rocblas_diagonal;
typedef enum rocblas_side_ { rocblas_side_left = 141, rocblas_side_right, rocblas_side_both } rocblas_side;

typedef enum rocblas_datatype_ {
  rocblas_datatype_f16_r = 150,
  rocblas_datatype_f32_r,
  rocblas_datatype_f64_r,
  rocblas_datatype_f16_c,
  rocblas_datatype_f32_c,
  rocblas_datatype_f64_c,
  rocblas_datatype_i8_r = 160,
  rocblas_datatype_u8_r,
  rocblas_datatype_i32_r,
  rocblas_datatype_u32_r,
  rocblas_datatype_i8_c,
  rocblas_datatype_u8_c,
  rocblas_datatype_i32_c,
  rocblas_datatype_u32_c,
  rocblas_datatype_bf16_r,
  rocblas_datatype_bf16_c,
  rocblas_datatype_invalid = 255,
} rocblas_datatype;

typedef enum rocblas_pointer_mode_ { rocblas_pointer_mode_host, rocblas_pointer_mode_device } rocblas_pointer_mode;
typedef enum rocblas_atomics_mode_ { rocblas_atomics_not_allowed, rocblas_atomics_allowed } rocblas_atomics_mode;
typedef enum rocblas_math_mode_ { rocblas_default_math, rocblas_xf32_xdl_math_op } rocblas_math_mode;
typedef enum rocblas_gemm_algo_ { rocblas_gemm_algo_standard, rocblas_gemm_algo_solution_index } rocblas_gemm_algo;

typedef enum rocblas_performance_metric_ {
  rocblas_default_performance_metric,
  rocblas_device_efficiency_performance_metric,
  rocblas_cu_efficiency_performance_metric,
} rocblas_performance_metric;

typedef enum rocblas_layer_mode_ {
  rocblas_layer_mode_none = 0,
  rocblas_layer_mode_log_trace = 1,
  rocblas_layer_mode_log_bench = 2,
  rocblas_layer_mode_log_profile = 4,
  rocblas_layer_mode_log_internal = 8,
} rocblas_layer_mode;

typedef enum rocblas_geam_ex_operation_ {
  rocblas_geam_ex_operation_min_plus,
  rocblas_geam_ex_operation_plus_min,
} rocblas_geam_ex_operation;

typedef enum rocblas_gemm_flags_ {
  rocblas_gemm_flags_none = 0,
  rocblas_gemm_flags_use_cu_efficiency = 0x2,
  rocblas_gemm_flags_fp16_alt_impl = 0x4,
  rocblas_gemm_flags_check_solution_index = 0x8,
  rocblas_gemm_flags_fp16_alt_impl_rnz = 0x10,
  rocblas_gemm_flags_stochastic_rounding = 0x20,
} rocblas_gemm_flags;

#endif
