// hipBLAS's handles, their settings, and its copies.
#include <hipblas/hipblas.h>

#include "libraries/blas/handle.h"
#include "libraries/hipblas/status.h"

using namespace heddle::blas;
using heddle::hipblas::api;

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) {
  return api([&] {
    if (handle == nullptr) refuse_with(HIPBLAS_STATUS_HANDLE_IS_NULLPTR);
    publish(handle, Handle::create());
  });
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  return api([&] { destroy<Handle>(handle); });
}

const char* hipblasStatusToString(hipblasStatus_t status) { return heddle::hipblas::name_of(status); }

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) {
  return api([&] { look_up<Handle>(handle)->set_stream(stream); });
}

hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream) {
  return api([&] { deref(stream) = look_up<Handle>(handle)->stream(); });
}

hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void* address, size_t size) {
  return api([&] { look_up<Handle>(handle)->set_workspace(address, size); });
}

// The engine's modes have hipBLAS's values.
#define HEDDLE_MODE(Name, Type, field, last)                                                \
  hipblasStatus_t hipblasSet##Name(hipblasHandle_t handle, Type mode) {                     \
    return api([&] { set_mode(look_up<Handle>(handle)->field, mode, last); });              \
  }                                                                                         \
  hipblasStatus_t hipblasGet##Name(hipblasHandle_t handle, std::add_pointer_t<Type> mode) { \
    return api([&] { deref(mode) = static_cast<Type>(look_up<Handle>(handle)->field); });   \
  }
HEDDLE_MODE(PointerMode, hipblasPointerMode_t, pointer_mode, HIPBLAS_POINTER_MODE_DEVICE)
HEDDLE_MODE(MathMode, hipblasMath_t, math_mode, HIPBLAS_TENSOR_OP_MATH)
HEDDLE_MODE(AtomicsMode, hipblasAtomicsMode_t, allows_atomics, HIPBLAS_ATOMICS_ALLOWED)

#define HEDDLE_COPIES(direction)                                                                                    \
  hipblasStatus_t hipblas##direction##Vector(int n, int size, const void* x, int incx, void* y, int incy) {         \
    return api([&] { copy_vector(n, size, x, incx, y, incy, {}); });                                                \
  }                                                                                                                 \
  hipblasStatus_t hipblas##direction##VectorAsync(int n, int size, const void* x, int incx, void* y, int incy,      \
                                                  hipStream_t stream) {                                             \
    return api([&] { copy_vector(n, size, x, incx, y, incy, stream); });                                            \
  }                                                                                                                 \
  hipblasStatus_t hipblas##direction##Matrix(int rows, int columns, int size, const void* A, int lda, void* B,      \
                                             int ldb) {                                                             \
    return api([&] { copy_matrix(rows, columns, size, A, lda, B, ldb, {}); });                                      \
  }                                                                                                                 \
  hipblasStatus_t hipblas##direction##MatrixAsync(int rows, int columns, int size, const void* A, int lda, void* B, \
                                                  int ldb, hipStream_t stream) {                                    \
    return api([&] { copy_matrix(rows, columns, size, A, lda, B, ldb, stream); });                                  \
  }
HEDDLE_COPIES(Set)
HEDDLE_COPIES(Get)
