// hipBLASLt: products of matrices that descriptors describe, with a bias, an activation and scales applied in the same
// call. Link with -lhipblaslt.
#ifndef _HIPBLASLT_H_
#define _HIPBLASLT_H_

#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>
#include <hip/hip_version.h>
#include <hip/library_types.h>
#include <hipblas-common/hipblas-common.h>
#include <hipblaslt/hipblaslt-types.h>
#include <hipblaslt/hipblaslt-version.h>

#ifdef __cplusplus
// Programs rely on ROCm's header to include these.
#include <algorithm>
#include <memory>
#include <string>
#include <vector>
#endif

#define HIPBLASLT_DATATYPE_INVALID ((hipDataType)255)

typedef void* hipblasLtHandle_t;
typedef struct hipblasLtMatmulDescOpaque_t* hipblasLtMatmulDesc_t;
typedef struct hipblasLtMatrixLayoutOpaque_t* hipblasLtMatrixLayout_t;
typedef struct hipblasLtMatmulPreferenceOpaque_t* hipblasLtMatmulPreference_t;
typedef struct hipblasLtMatrixTransformDescOpaque_t* hipblasLtMatrixTransformDesc_t;

typedef struct _hipblasLtMatmulAlgo_t {
  uint8_t data[16] __HEDDLE_DEFAULT({});
  size_t max_workspace_bytes __HEDDLE_DEFAULT(0);
} hipblasLtMatmulAlgo_t;

typedef struct _hipblasLtMatmulHeuristicResult_t {
  hipblasLtMatmulAlgo_t algo;
  size_t workspaceSize __HEDDLE_DEFAULT(0);
  hipblasStatus_t state __HEDDLE_DEFAULT(HIPBLAS_STATUS_SUCCESS);
  float wavesCount __HEDDLE_DEFAULT(1);
  int reserved[4];
} hipblasLtMatmulHeuristicResult_t;

/// What follows the product. With AUX, the values before the activation are stored too. DGELU multiplies the result by
/// GELU's slope at those stored values. BGRAD sums each row of the result into the bias, and BGRADA and BGRADB sum a
/// factor over the inner dimension.
typedef enum {
  HIPBLASLT_EPILOGUE_DEFAULT = 1,
  HIPBLASLT_EPILOGUE_RELU = 2,
  HIPBLASLT_EPILOGUE_BIAS = 4,
  HIPBLASLT_EPILOGUE_RELU_BIAS = 6,
  HIPBLASLT_EPILOGUE_GELU = 32,
  HIPBLASLT_EPILOGUE_GELU_BIAS = 36,
  HIPBLASLT_EPILOGUE_RELU_AUX = 130,
  HIPBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
  HIPBLASLT_EPILOGUE_GELU_AUX = 160,
  HIPBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  HIPBLASLT_EPILOGUE_DGELU = 192,
  HIPBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  HIPBLASLT_EPILOGUE_BGRADA = 256,
  HIPBLASLT_EPILOGUE_BGRADB = 512,
  HIPBLASLT_EPILOGUE_SWISH_EXT = 65536,
  HIPBLASLT_EPILOGUE_SWISH_BIAS_EXT = 65540,
  HIPBLASLT_EPILOGUE_CLAMP_EXT = 131072,
  HIPBLASLT_EPILOGUE_CLAMP_BIAS_EXT = 131076,
  HIPBLASLT_EPILOGUE_CLAMP_AUX_EXT = 131200,
  HIPBLASLT_EPILOGUE_CLAMP_AUX_BIAS_EXT = 131204,
} hipblasLtEpilogue_t;

typedef enum { HIPBLASLT_ORDER_COL, HIPBLASLT_ORDER_ROW } hipblasLtOrder_t;

typedef enum {
  HIPBLASLT_POINTER_MODE_HOST = 0,
  HIPBLASLT_POINTER_MODE_DEVICE = 1,
  HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST = 4,  // Each row of the result has its own alpha.
} hipblasLtPointerMode_t;

/// Only the scalar and the outer vector are supported.
typedef enum {
  HIPBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F,
  HIPBLASLT_MATMUL_MATRIX_SCALE_VEC16_UE4M3,
  HIPBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0,
  HIPBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F,
  HIPBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F,
  HIPBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F,
  HIPBLASLT_MATMUL_MATRIX_SCALE_END,
} hipblasLtMatmulMatrixScale_t;

// Each attribute's type stands beside it. Where none does, it is a pointer to device memory.

typedef enum {
  HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT,           // int32_t
  HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,  // int64_t, in elements
  HIPBLASLT_MATRIX_LAYOUT_TYPE,                  // hipDataType
  HIPBLASLT_MATRIX_LAYOUT_ORDER,                 // hipblasLtOrder_t
  HIPBLASLT_MATRIX_LAYOUT_ROWS,                  // uint64_t
  HIPBLASLT_MATRIX_LAYOUT_COLS,                  // uint64_t
  HIPBLASLT_MATRIX_LAYOUT_LD,                    // int64_t
} hipblasLtMatrixLayoutAttribute_t;

typedef enum {
  HIPBLASLT_MATMUL_DESC_TRANSA,    // hipblasOperation_t
  HIPBLASLT_MATMUL_DESC_TRANSB,    // hipblasOperation_t
  HIPBLASLT_MATMUL_DESC_EPILOGUE,  // hipblasLtEpilogue_t
  HIPBLASLT_MATMUL_DESC_BIAS_POINTER,
  HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,  // hipDataType
  HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER,
  HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER,
  HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,            // int64_t
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,  // int64_t
  HIPBLASLT_MATMUL_DESC_POINTER_MODE,               // hipblasLtPointerMode_t
  HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE = 22,     // hipDataType
  HIPBLASLT_MATMUL_DESC_A_SCALE_MODE = 31,               // hipblasLtMatmulMatrixScale_t
  HIPBLASLT_MATMUL_DESC_B_SCALE_MODE,                    // hipblasLtMatmulMatrixScale_t
  HIPBLASLT_MATMUL_DESC_COMPUTE_INPUT_TYPE_A_EXT = 100,  // hipDataType
  HIPBLASLT_MATMUL_DESC_COMPUTE_INPUT_TYPE_B_EXT,        // hipDataType
  HIPBLASLT_MATMUL_DESC_EPILOGUE_ACT_ARG0_EXT,           // float, the lower bound of CLAMP
  HIPBLASLT_MATMUL_DESC_EPILOGUE_ACT_ARG1_EXT,           // float, its upper bound
  HIPBLASLT_MATMUL_DESC_MAX,
} hipblasLtMatmulDescAttributes_t;

typedef enum {
  HIPBLASLT_MATMUL_PREF_SEARCH_MODE,          // uint32_t
  HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,  // uint64_t
  HIPBLASLT_MATMUL_PREF_MAX,
} hipblasLtMatmulPreferenceAttributes_t;

typedef enum {
  HIPBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE,    // hipDataType
  HIPBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE,  // hipblasLtPointerMode_t
  HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,        // hipblasOperation_t
  HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSB,        // hipblasOperation_t
} hipblasLtMatrixTransformDescAttributes_t;

__HEDDLE_API hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t* handle);
__HEDDLE_API hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t handle);
/// The version is 100000 times the major number, plus 100 times the minor one, plus the patch level.
__HEDDLE_API hipblasStatus_t hipblasLtGetVersion(hipblasLtHandle_t handle, int* version);
__HEDDLE_API hipblasStatus_t hipblasLtGetGitRevision(hipblasLtHandle_t handle, char* revision);
/// The caller releases the name with free.
__HEDDLE_API hipblasStatus_t hipblasLtGetArchName(char** name);

__HEDDLE_API hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t* layout, hipDataType type,
                                                         uint64_t rows, uint64_t columns, int64_t ld);
__HEDDLE_API hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* descriptor,
                                                       hipblasComputeType_t compute_type, hipDataType scale_type);
__HEDDLE_API hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t* preference);
__HEDDLE_API hipblasStatus_t hipblasLtMatrixTransformDescCreate(hipblasLtMatrixTransformDesc_t* descriptor,
                                                                hipDataType scale_type);

// With a size of 0, GetAttribute only stores the attribute's size in `written`.
#define HEDDLE_HIPBLASLT_DESCRIPTOR(Name, Attribute)                                                                  \
  __HEDDLE_API hipblasStatus_t Name##Destroy(Name##_t descriptor);                                                    \
  __HEDDLE_API hipblasStatus_t Name##SetAttribute(Name##_t descriptor, Attribute attribute, const void* value,        \
                                                  size_t size);                                                       \
  __HEDDLE_API hipblasStatus_t Name##GetAttribute(Name##_t descriptor, Attribute attribute, void* value, size_t size, \
                                                  size_t* written);
HEDDLE_HIPBLASLT_DESCRIPTOR(hipblasLtMatrixLayout, hipblasLtMatrixLayoutAttribute_t)
HEDDLE_HIPBLASLT_DESCRIPTOR(hipblasLtMatmulDesc, hipblasLtMatmulDescAttributes_t)
HEDDLE_HIPBLASLT_DESCRIPTOR(hipblasLtMatmulPreference, hipblasLtMatmulPreferenceAttributes_t)
HEDDLE_HIPBLASLT_DESCRIPTOR(hipblasLtMatrixTransformDesc, hipblasLtMatrixTransformDescAttributes_t)
#undef HEDDLE_HIPBLASLT_DESCRIPTOR

/// Returns one algorithm, which stands for "let the library choose".
__HEDDLE_API hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(
    hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor, hipblasLtMatrixLayout_t a_layout,
    hipblasLtMatrixLayout_t b_layout, hipblasLtMatrixLayout_t c_layout, hipblasLtMatrixLayout_t d_layout,
    hipblasLtMatmulPreference_t preference, int wanted, hipblasLtMatmulHeuristicResult_t results[], int* found);

/// D = epilogue(alpha A B + beta C).
__HEDDLE_API hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor,
                                             const void* alpha, const void* A, hipblasLtMatrixLayout_t a_layout,
                                             const void* B, hipblasLtMatrixLayout_t b_layout, const void* beta,
                                             const void* C, hipblasLtMatrixLayout_t c_layout, void* D,
                                             hipblasLtMatrixLayout_t d_layout, const hipblasLtMatmulAlgo_t* algo,
                                             void* workspace, size_t workspace_size, hipStream_t stream);

/// C = alpha A + beta B, where each matrix has its own type and order.
__HEDDLE_API hipblasStatus_t hipblasLtMatrixTransform(hipblasLtHandle_t handle,
                                                      hipblasLtMatrixTransformDesc_t descriptor, const void* alpha,
                                                      const void* A, hipblasLtMatrixLayout_t a_layout, const void* beta,
                                                      const void* B, hipblasLtMatrixLayout_t b_layout, void* C,
                                                      hipblasLtMatrixLayout_t c_layout, hipStream_t stream);

#endif
