// The registry of the kernels and device globals that SYCL object files register at start-up.
#pragma once

#include <memory>
#include <string>
#include <sycl/detail/kernel_entry.hpp>

#include "support/container.h"

namespace heddle {
class Device;
class Kernel;
}  // namespace heddle

namespace sycl::detail {

struct ListedKernel {
  std::string symbol;
  std::string name;
  KernelForm form;
  void* cache = nullptr;  // The kernel's LoadedKernel once it is known. See KernelCall::cache.
};

}  // namespace sycl::detail

namespace heddle::sycl_runtime {

struct LoadedKernel {
  std::shared_ptr<Kernel> code;
  KernelTraits traits;
  bool has_requirements = false;
};

/// Finds a kernel by its symbol. The result is never destroyed. Throws errc::kernel if no object file has the kernel.
LoadedKernel& load_kernel(const std::string& symbol);
inline Kernel& find_kernel(const std::string& symbol) { return *load_kernel(symbol).code; }

/// The address on `device` of the device_global whose host object is at `variable`. Throws errc::invalid if there is no
/// such device_global.
std::byte* device_global_address(const void* variable, Device& device);

}  // namespace heddle::sycl_runtime
