// rocBLAS's handles, their settings, and its copies.
#include <cstdlib>
#include <string>

#include "core/memory/memory.h"
#include "libraries/blas/handle.h"
#include "libraries/rocblas/status.h"

using namespace heddle::blas;
using heddle::rocblas::api;

namespace {

std::string version() {
  return heddle::format("{}.{}.{}", ROCBLAS_VERSION_MAJOR, ROCBLAS_VERSION_MINOR, ROCBLAS_VERSION_PATCH);
}

/// False for an unknown handle, since these functions have no status.
bool holds(rocblas_handle opaque, bool (*test)(const Handle&)) {
  const auto handle = std::dynamic_pointer_cast<Handle>(find_object(opaque));
  return handle != nullptr && test(*handle);
}

}  // namespace

rocblas_status rocblas_create_handle(rocblas_handle* handle) {
  return api([&] {
    need(handle != nullptr, Cause::invalid_handle);
    publish(handle, Handle::create());
  });
}

rocblas_status rocblas_destroy_handle(rocblas_handle handle) {
  return api([&] { destroy<Handle>(handle); });
}

void rocblas_initialize() {
  api([] { Handle::create(); });
}

void rocblas_abort() { std::abort(); }

const char* rocblas_status_to_string(rocblas_status status) {
  static constexpr const char* kNames[] = {
      "rocblas_status_success",         "rocblas_status_invalid_handle",      "rocblas_status_not_implemented",
      "rocblas_status_invalid_pointer", "rocblas_status_invalid_size",        "rocblas_status_memory_error",
      "rocblas_status_internal_error",  "rocblas_status_perf_degraded",       "rocblas_status_size_query_mismatch",
      "rocblas_status_size_increased",  "rocblas_status_size_unchanged",      "rocblas_status_invalid_value",
      "rocblas_status_continue",        "rocblas_status_check_numerics_fail", "rocblas_status_excluded_from_build",
      "rocblas_status_arch_mismatch"};
  return static_cast<unsigned>(status) < std::size(kNames) ? kNames[status] : "<undefined rocblas_status value>";
}

rocblas_status rocblas_get_version_string_size(size_t* size) {
  return api([&] { deref(size) = version().size() + 1; });
}

rocblas_status rocblas_get_version_string(char* text, size_t size) {
  return api([&] {
    need(text != nullptr, Cause::invalid_pointer);
    need(size > version().size(), Cause::invalid_size);
    std::memcpy(text, version().c_str(), version().size() + 1);
  });
}

rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream) {
  return api([&] { look_up<Handle>(handle)->set_stream(stream); });
}

rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t* stream) {
  return api([&] { deref(stream) = look_up<Handle>(handle)->stream(); });
}

// The engine's modes have rocBLAS's values.
#define HEDDLE_MODE(name, field, last)                                                              \
  rocblas_status rocblas_set_##name(rocblas_handle handle, rocblas_##name mode) {                   \
    return api([&] { set_mode(look_up<Handle>(handle)->field, mode, last); });                      \
  }                                                                                                 \
  rocblas_status rocblas_get_##name(rocblas_handle handle, rocblas_##name* mode) {                  \
    return api([&] { deref(mode) = static_cast<rocblas_##name>(look_up<Handle>(handle)->field); }); \
  }
HEDDLE_MODE(pointer_mode, pointer_mode, rocblas_pointer_mode_device)
HEDDLE_MODE(atomics_mode, allows_atomics, rocblas_atomics_allowed)
HEDDLE_MODE(math_mode, math_mode, rocblas_xf32_xdl_math_op)
HEDDLE_MODE(performance_metric, performance_metric, rocblas_cu_efficiency_performance_metric)

rocblas_pointer_mode rocblas_pointer_to_mode(void* pointer) {
  const auto allocation = heddle::find_allocation(pointer);
  const bool is_on_device = allocation != nullptr && allocation->kind != heddle::MemoryKind::registered;
  return is_on_device ? rocblas_pointer_mode_device : rocblas_pointer_mode_host;
}

rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle) {
  return api([&] {
    if (std::exchange(look_up<Handle>(handle)->is_querying_workspace, true))
      refuse_with(rocblas_status_size_query_mismatch);
  });
}

rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle, size_t* size) {
  return api([&] {
    const auto found = look_up<Handle>(handle);
    if (!found->is_querying_workspace) refuse_with(rocblas_status_size_query_mismatch);
    deref(size) = 0;
    found->is_querying_workspace = false;
  });
}

rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t* size) {
  return api([&] { deref(size) = look_up<Handle>(handle)->workspace_bytes; });
}

rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size) {
  return api([&] {
    const auto found = look_up<Handle>(handle);
    found->workspace_bytes = size;
    found->has_users_workspace = false;
  });
}

rocblas_status rocblas_set_workspace(rocblas_handle handle, void* address, size_t size) {
  return api([&] { look_up<Handle>(handle)->set_workspace(address, size); });
}

bool rocblas_is_device_memory_size_query(rocblas_handle handle) {
  return holds(handle, [](const Handle& found) { return found.is_querying_workspace; });
}

bool rocblas_is_managing_device_memory(rocblas_handle handle) {
  return holds(handle, [](const Handle& found) { return found.workspace_bytes == 0; });
}

bool rocblas_is_user_managing_device_memory(rocblas_handle handle) {
  return holds(handle, [](const Handle& found) { return found.workspace_bytes != 0 && !found.has_users_workspace; });
}

#define HEDDLE_COPY_vector(stream) copy_vector(n, size, x, incx, y, incy, stream)
#define HEDDLE_COPY_matrix(stream) copy_matrix(rows, columns, size, a, lda, b, ldb, stream)
#define HEDDLE_ORDER_waits std::nullopt
#define HEDDLE_ORDER_stream stream
#define HEDDLE_DEFINE_COPY(name, parameters, kind, order)          \
  rocblas_status name parameters {                                 \
    return api([&] { HEDDLE_COPY_##kind(HEDDLE_ORDER_##order); }); \
  }
HEDDLE_ROCBLAS_ALL_COPIES(HEDDLE_DEFINE_COPY)
