// The device code that SYCL's object files announce at start-up.
#pragma once

#include <memory>
#include <string>

namespace heddle {
class Kernel;
}

namespace sycl::detail {

struct ListedKernel {
  std::string symbol;
  std::string name;
};

}  // namespace sycl::detail

namespace heddle::sycl_runtime {

/// It is never destroyed. Throws errc::kernel if no file has it.
Kernel& find_kernel(const std::string& symbol);

}  // namespace heddle::sycl_runtime
