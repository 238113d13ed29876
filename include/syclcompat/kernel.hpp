// The equivalent of CUDA's modules: shared libraries that export a function NAME_wrapper for each kernel.
#pragma once

#include <string>
#include <syclcompat/device.hpp>

namespace syclcompat {

using kernel_functor = void (*)(sycl::queue&, const sycl::nd_range<3>&, unsigned, void**, void**);

struct kernel_function_info {
  int max_work_group_size = 0;
};

/// The current device's limit, whatever the function.
inline kernel_function_info get_kernel_function_info(const void*) {
  return {get_current_device().get_max_work_group_size()};
}
inline void get_kernel_function_info(kernel_function_info* info, const void* function) {
  *info = get_kernel_function_info(function);
}

class kernel_library {
 public:
  constexpr kernel_library(void* handle = nullptr) : handle_(handle) {}
  operator void*() const { return handle_; }

 private:
  void* handle_;
};

class kernel_function {
 public:
  constexpr kernel_function(kernel_functor wrapper = nullptr) : wrapper_(wrapper) {}
  operator void*() const { return reinterpret_cast<void*>(wrapper_); }
  void operator()(sycl::queue& queue, const sycl::nd_range<3>& range, unsigned local_mem_size, void** args,
                  void** extra) const {
    wrapper_(queue, range, local_mem_size, args, extra);
  }

 private:
  kernel_functor wrapper_;
};

// These throw std::runtime_error on failure. Each load gives a separate copy of the library, with its own variables.
kernel_library load_kernel_library(const std::string& path);
kernel_library load_kernel_library_mem(const char* image);
void unload_kernel_library(const kernel_library& library);
kernel_function get_kernel_function(kernel_library& library, const std::string& name);

inline void invoke_kernel_function(kernel_function& function, sycl::queue& queue, sycl::range<3> group_range,
                                   sycl::range<3> local_range, unsigned local_mem_size, void** kernel_params,
                                   void** extra) {
  function(queue, {group_range * local_range, local_range}, local_mem_size, kernel_params, extra);
}

}  // namespace syclcompat
