// rocBLAS's routines, from the tables in its header.
#include "libraries/blas/entry_points.h"
#include "libraries/rocblas/status.h"

namespace heddle::blas {

template <>
inline constexpr hipDataType kType<rocblas_float_complex> = HIP_C_32F;
template <>
inline constexpr hipDataType kType<rocblas_double_complex> = HIP_C_64F;
template <>
inline constexpr hipDataType kType<rocblas_half> = HIP_R_16F;
template <>
inline constexpr hipDataType kType<rocblas_bfloat16> = HIP_R_16BF;

}  // namespace heddle::blas

using namespace heddle::blas;

namespace {

constexpr Front kFront{decltype(heddle::rocblas::api)::kStatuses, rocblas_status_size_unchanged};

/// For a value that is no type, this gives one that the routine refuses.
[[gnu::noinline]] hipDataType to_type(rocblas_datatype type) {
  constexpr hipDataType kFloats[] = {HIP_R_16F, HIP_R_32F, HIP_R_64F, HIP_C_16F, HIP_C_32F, HIP_C_64F};
  constexpr hipDataType kOthers[] = {HIP_R_8I, HIP_R_8U,  HIP_R_32I, HIP_R_32U,  HIP_C_8I,
                                     HIP_C_8U, HIP_C_32I, HIP_C_32U, HIP_R_16BF, HIP_C_16BF};
  if (const unsigned index = type - rocblas_datatype_f16_r; index < std::size(kFloats)) return kFloats[index];
  if (const unsigned index = type - rocblas_datatype_i8_r; index < std::size(kOthers)) return kOthers[index];
  return static_cast<hipDataType>(rocblas_datatype_invalid);
}

Compute to_compute(rocblas_datatype type) {
  switch (heddle::libraries::real_type_of(to_type(type))) {
    case HIP_R_16F:
      return Compute::half;
    case HIP_R_32F:
      return Compute::single;
    case HIP_R_64F:
      return Compute::wide;
    case HIP_R_32I:
      return Compute::integer;
    default:
      return static_cast<Compute>(rocblas_datatype_invalid);
  }
}

}  // namespace

#pragma GCC diagnostic ignored "-Wunused-parameter"  // Some parameters are only hints.

#define HEDDLE_TYPE(type) to_type(type)
#define HEDDLE_PASS_compute(type) to_compute(type)
#define HEDDLE_PASS_semiring(operation) Semiring(operation)
#define HEDDLE_DEFINE(name, wide, F, I, routine, signature, T, R) \
  HEDDLE_BLAS_DEFINE(HEDDLE_ROCBLAS, kType<T>, name, wide, F, I, routine, signature, T, R)
#define HEDDLE_DEFINE_EX(...) HEDDLE_BLAS_DEFINE(HEDDLE_ROCBLAS, to_type(execution_type), __VA_ARGS__)

HEDDLE_ROCBLAS_ROUTINES(HEDDLE_DEFINE)
HEDDLE_ROCBLAS_EX_ROUTINES(HEDDLE_DEFINE_EX)
