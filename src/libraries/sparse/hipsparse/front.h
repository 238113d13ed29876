// hipSPARSE's statuses and enumerations.
#pragma once

#include <hipsparse/hipsparse.h>

#include "libraries/sparse/front.h"

namespace heddle::sparse::hip {

hipsparseStatus_t status_for(Cause cause);
inline constexpr Api<hipsparseStatus_t, status_for, hipsparseGetErrorName> api;

hipsparseStatus_t with_handle(hipsparseHandle_t handle, HandleBody body, const char* name = __builtin_FUNCTION());
hipsparseStatus_t zero_pivot(hipsparseHandle_t handle, const void* info, Pivot pivot, int* position,
                             const char* name = __builtin_FUNCTION());

Operation operation(hipsparseOperation_t value);
bool by_columns(hipsparseDirection_t direction);
bool by_columns(hipsparseOrder_t order);

hipsparseFormat_t format_of(const Matrix& matrix);
hipsparseOrder_t order_of(const Matrix& matrix);

}  // namespace heddle::sparse::hip
