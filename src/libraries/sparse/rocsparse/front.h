// rocSPARSE's statuses and enumerations.
#pragma once

#include <rocsparse/rocsparse.h>

#include "libraries/sparse/front.h"

namespace heddle::sparse::roc {

rocsparse_status status_for(Cause cause);
inline constexpr Api<rocsparse_status, status_for, rocsparse_get_status_name> api;

rocsparse_status with_handle(rocsparse_handle handle, HandleBody body, const char* name = __builtin_FUNCTION());
rocsparse_status zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, Pivot pivot, int* position,
                            const char* name = __builtin_FUNCTION());

Operation operation(rocsparse_operation value);
bool by_columns(rocsparse_direction direction);
bool by_columns(rocsparse_order order);
hipDataType element_type(rocsparse_datatype type);
Traits described(rocsparse_index_base base, rocsparse_matrix_type kind, rocsparse_fill_mode triangle,
                 rocsparse_storage_mode order);

rocsparse_datatype data_type_of(Array values);
rocsparse_format format_of(const Matrix& matrix);
rocsparse_order order_of(const Matrix& matrix);

void report_defect(Handle& handle, const Matrix& matrix, rocsparse_data_status* status);

}  // namespace heddle::sparse::roc
