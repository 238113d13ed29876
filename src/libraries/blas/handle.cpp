#include "libraries/blas/handle.h"

namespace heddle::blas {

constinit const nvidia::Description kCublas = like_cublas("cublas", "hipBLAS", "cublasCreate_v2", "cublasSetStream_v2");

void load_library(Context& context, const nvidia::Description& for_gpu) {
  Device& device = context.device();
  if (is_gpu(device)) {
    context.nvidia_handle(for_gpu, device);
  } else {
    openblas::load();
  }
}

std::shared_ptr<Handle> Handle::create() {
  auto handle = std::make_shared<Handle>();
  load_library(*handle, kCublas);
  return handle;
}

void Handle::set_workspace(void* address, size_t bytes) {
  const bool is_given = address != nullptr && bytes != 0;
  need(!is_given || fits(address, static_cast<int64_t>(bytes), {}, 1), Cause::invalid_pointer);
  has_users_workspace = is_given;
  workspace_bytes = is_given ? bytes : 0;
}

void copy_matrix(int64_t rows, int64_t columns, int64_t element_bytes, const void* from, int64_t from_step, void* to,
                 int64_t to_step, std::optional<hipStream_t> stream) {
  if (rows == 0 || columns == 0) return;
  need(rows > 0 && columns > 0 && element_bytes > 0 && from_step >= rows && to_step >= rows, Cause::invalid_size);
  need(std::max(from_step, to_step) <= INT64_MAX / element_bytes, Cause::invalid_size);
  need(from != nullptr && to != nullptr, Cause::invalid_pointer);
  const size_t width = rows * element_bytes, from_pitch = from_step * element_bytes, to_pitch = to_step * element_bytes;
  check(stream ? hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, columns, hipMemcpyDefault, *stream)
               : hipMemcpy2D(to, to_pitch, from, from_pitch, width, columns, hipMemcpyDefault));
}

void copy_vector(int64_t n, int64_t element_bytes, const void* from, int64_t from_step, void* to, int64_t to_step,
                 std::optional<hipStream_t> stream) {
  if (from_step == 1 && to_step == 1) return copy_matrix(n, 1, element_bytes, from, n, to, n, stream);
  copy_matrix(1, n, element_bytes, from, from_step, to, to_step, stream);
}

}  // namespace heddle::blas
