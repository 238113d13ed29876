// sycl::backend, and the get_backend member of the runtime classes.
#pragma once

#include <iosfwd>

#define SYCL_BACKEND_HEDDLE 1

namespace sycl {

/// Every device's backend is `heddle`. The other values exist so that programs that name DPC++'s backends compile.
enum class backend { heddle, opencl, ext_oneapi_level_zero, ext_oneapi_cuda, ext_oneapi_hip };

std::ostream& operator<<(std::ostream& out, backend which);

namespace detail {
struct HasBackend {
  backend get_backend() const noexcept { return backend::heddle; }
  bool is_host() const { return false; }  // SYCL 1.2.1 had a host device.
};
}  // namespace detail

}  // namespace sycl
