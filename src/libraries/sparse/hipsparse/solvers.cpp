// The older interface's untyped routines for products, solves and factorisations.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseXcsrsv2_zeroPivot(hipsparseHandle_t handle, csrsv2Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

hipsparseStatus_t hipsparseXbsrsv2_zeroPivot(hipsparseHandle_t handle, bsrsv2Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

hipsparseStatus_t hipsparseXcsrsm2_zeroPivot(hipsparseHandle_t handle, csrsm2Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

hipsparseStatus_t hipsparseXbsrsm2_zeroPivot(hipsparseHandle_t handle, bsrsm2Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

hipsparseStatus_t hipsparseXcsrilu02_zeroPivot(hipsparseHandle_t handle, csrilu02Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

hipsparseStatus_t hipsparseXcsric02_zeroPivot(hipsparseHandle_t handle, csric02Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

hipsparseStatus_t hipsparseXbsrilu02_zeroPivot(hipsparseHandle_t handle, bsrilu02Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

hipsparseStatus_t hipsparseXbsric02_zeroPivot(hipsparseHandle_t handle, bsric02Info_t info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}
