// rocBLAS's handles, their settings, and its copies between the host and the device.
#ifndef ROCBLAS_AUXILIARY_H
#define ROCBLAS_AUXILIARY_H

#include <rocblas/internal/rocblas-types.h>

__HEDDLE_API rocblas_status rocblas_create_handle(rocblas_handle* handle);
__HEDDLE_API rocblas_status rocblas_destroy_handle(rocblas_handle handle);
__HEDDLE_API const char* rocblas_status_to_string(rocblas_status status);
__HEDDLE_API rocblas_status rocblas_get_version_string(char* text, size_t size);
__HEDDLE_API rocblas_status rocblas_get_version_string_size(size_t* size);

/// Loads the library beneath, which rocblas_create_handle otherwise does.
__HEDDLE_API void rocblas_initialize(void);
__HEDDLE_API void rocblas_abort(void) __attribute__((__noreturn__));

__HEDDLE_API rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream);
__HEDDLE_API rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t* stream);
__HEDDLE_API rocblas_status rocblas_set_pointer_mode(rocblas_handle handle, rocblas_pointer_mode mode);
__HEDDLE_API rocblas_status rocblas_get_pointer_mode(rocblas_handle handle, rocblas_pointer_mode* mode);
__HEDDLE_API rocblas_status rocblas_set_atomics_mode(rocblas_handle handle, rocblas_atomics_mode mode);
__HEDDLE_API rocblas_status rocblas_get_atomics_mode(rocblas_handle handle, rocblas_atomics_mode* mode);
__HEDDLE_API rocblas_status rocblas_set_math_mode(rocblas_handle handle, rocblas_math_mode mode);
__HEDDLE_API rocblas_status rocblas_get_math_mode(rocblas_handle handle, rocblas_math_mode* mode);
__HEDDLE_API rocblas_status rocblas_set_performance_metric(rocblas_handle handle, rocblas_performance_metric metric);
__HEDDLE_API rocblas_status rocblas_get_performance_metric(rocblas_handle handle, rocblas_performance_metric* metric);
__HEDDLE_API rocblas_pointer_mode rocblas_pointer_to_mode(void* pointer);

// Heddle's routines find their own workspace. So a query always gives 0, and a workspace is only remembered.
__HEDDLE_API rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle);
__HEDDLE_API rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle, size_t* size);
__HEDDLE_API bool rocblas_is_device_memory_size_query(rocblas_handle handle);
__HEDDLE_API rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t* size);
__HEDDLE_API rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size);
__HEDDLE_API rocblas_status rocblas_set_workspace(rocblas_handle handle, void* address, size_t size);
__HEDDLE_API bool rocblas_is_managing_device_memory(rocblas_handle handle);
__HEDDLE_API bool rocblas_is_user_managing_device_memory(rocblas_handle handle);

// The set functions copy to the device, and the get functions copy from it.
#define HEDDLE_ROCBLAS_COPIES(X, prefix, I, wide)                                                                   \
  X(prefix##_vector##wide, (I n, I size, const void* x, I incx, void* y, I incy), vector, waits)                    \
  X(prefix##_vector_async##wide, (I n, I size, const void* x, I incx, void* y, I incy, hipStream_t stream), vector, \
    stream)                                                                                                         \
  X(prefix##_matrix##wide, (I rows, I columns, I size, const void* a, I lda, void* b, I ldb), matrix, waits)        \
  X(prefix##_matrix_async##wide,                                                                                    \
    (I rows, I columns, I size, const void* a, I lda, void* b, I ldb, hipStream_t stream), matrix, stream)
#define HEDDLE_ROCBLAS_ALL_COPIES(X)                   \
  HEDDLE_ROCBLAS_COPIES(X, rocblas_set, rocblas_int, ) \
  HEDDLE_ROCBLAS_COPIES(X, rocblas_get, rocblas_int, ) \
  HEDDLE_ROCBLAS_COPIES(X, rocblas_set, int64_t, _64)  \
  HEDDLE_ROCBLAS_COPIES(X, rocblas_get, int64_t, _64)

#define HEDDLE_ROCBLAS_DECLARE_COPY(name, parameters, kind, order) __HEDDLE_API rocblas_status name parameters;
HEDDLE_ROCBLAS_ALL_COPIES(HEDDLE_ROCBLAS_DECLARE_COPY)
#undef HEDDLE_ROCBLAS_DECLARE_COPY

#endif
