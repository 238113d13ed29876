// The object behind a hipblasHandle_t and a rocblas_handle. As on ROCm, a program may pass one as the other.
#pragma once

#include <optional>

#include "libraries/common/library.h"

namespace heddle::blas {

using namespace libraries;

/// cuBLAS and cuBLASLt come together, with the same versions and statuses.
constexpr nvidia::Description like_cublas(const char* name, const char* user, const char* create,
                                          const char* set_stream) {
  return {.name = name,
          .user = user,
          .major_in_cuda12 = 12,
          .major_in_cuda13 = 13,
          .first_minor_for_sm100 = 8,
          .out_of_memory = 3,
          .invalid_value = 7,
          .not_supported = 15,
          .wrong_architecture = 8,
          .create = create,
          .set_stream = set_stream};
}

extern const nvidia::Description kCublas;

/// Loads OpenBLAS or `for_gpu`, as the context's device needs. Throws not_found if it is missing.
void load_library(Context& context, const nvidia::Description& for_gpu);

/// How freely a GPU may trade precision for speed. The values are hipBLAS's. A CPU always computes in full precision.
enum class MathMode : uint8_t { standard, xf32, pedantic, tf32, full_precision_reductions, tensor };

struct Handle : Context {
  /// Loads the library that the device needs, and throws not_found if it is missing.
  static std::shared_ptr<Handle> create();

  /// Refuses memory that is too small.
  void set_workspace(void* address, size_t bytes);

  MathMode math_mode = MathMode::standard;
  bool allows_atomics = false;

  /// While this is set, rocBLAS's and rocSOLVER's routines only report the workspace that they need, and do no work.
  bool is_querying_workspace = false;

  // These are kept only for the functions that return them.
  uint8_t performance_metric = 0;
  size_t workspace_bytes = 0;
  bool has_users_workspace = false;
};

/// Sets one of a handle's modes from a front's enumerator, which has the same value.
template <class Mode>
void set_mode(Mode& mode, int value, int last) {
  mode = static_cast<Mode>(index_in(value, 0, last));
}

/// Copies between the host and the device, in either direction. With no stream, they wait for the copy.
void copy_matrix(int64_t rows, int64_t columns, int64_t element_bytes, const void* from, int64_t from_step, void* to,
                 int64_t to_step, std::optional<hipStream_t> stream);
void copy_vector(int64_t n, int64_t element_bytes, const void* from, int64_t from_step, void* to, int64_t to_step,
                 std::optional<hipStream_t> stream);

}  // namespace heddle::blas
