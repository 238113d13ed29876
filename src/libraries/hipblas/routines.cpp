// hipBLAS's routines, from the tables in its header.
#include <hipblas/hipblas.h>

#include "libraries/blas/entry_points.h"
#include "libraries/hipblas/status.h"

namespace heddle::blas {

template <>
inline constexpr hipDataType kType<hipComplex> = HIP_C_32F;
template <>
inline constexpr hipDataType kType<hipDoubleComplex> = HIP_C_64F;
template <>
inline constexpr hipDataType kType<hipblasHalf> = HIP_R_16F;
template <>
inline constexpr hipDataType kType<hipblasBfloat16> = HIP_R_16BF;

}  // namespace heddle::blas

using namespace heddle::blas;

constexpr Front kFront{decltype(heddle::hipblas::api)::kStatuses, HIPBLAS_STATUS_SUCCESS};

#pragma GCC diagnostic ignored "-Wunused-parameter"  // Some parameters are only hints.

#define HEDDLE_TYPE(type) type
#define HEDDLE_PASS_compute(type) Compute(type)
#define HEDDLE_DEFINE(name, wide, F, I, routine, signature, T, R) \
  HEDDLE_BLAS_DEFINE(HEDDLE_HIPBLAS, kType<T>, name, wide, F, I, routine, signature, T, R)
#define HEDDLE_DEFINE_EX(...) HEDDLE_BLAS_DEFINE(HEDDLE_HIPBLAS, execution_type, __VA_ARGS__)

HEDDLE_HIPBLAS_REAL_ROUTINES(HEDDLE_DEFINE)
HEDDLE_HIPBLAS_COMPLEX_ROUTINES(HEDDLE_DEFINE)
HEDDLE_HIPBLAS_MIXED_PRODUCTS(HEDDLE_DEFINE)
HEDDLE_HIPBLAS_EX_ROUTINES(HEDDLE_DEFINE_EX)
