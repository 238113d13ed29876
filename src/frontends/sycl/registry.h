// The device code that SYCL's object files announce at start-up.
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
  void* cache = nullptr;  // As in KernelCall.
};

}  // namespace sycl::detail

namespace heddle::sycl_runtime {

struct LoadedKernel {
  std::shared_ptr<Kernel> code;
  KernelTraits traits;
  bool has_requirements = false;
};

/// It is never destroyed. Throws errc::kernel if no file has it.
LoadedKernel& load_kernel(const std::string& symbol);
inline Kernel& find_kernel(const std::string& symbol) { return *load_kernel(symbol).code; }

/// The device's copy of the device_global that lies at `variable` on the host. Throws errc::invalid if none does.
std::byte* device_global_address(const void* variable, Device& device);

}  // namespace heddle::sycl_runtime
