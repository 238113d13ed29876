// The registry of kernels and device variables, keyed by their host addresses. Clang's start-up code fills it.
#pragma once

#include <hip/detail/error_api.h>

#include <atomic>
#include <memory>
#include <mutex>

#include "core/handle_table.h"
#include "core/memory/memory.h"
#include "core/module/kernel.h"

namespace heddle::hip {

/// A __global__ function.
class Function {
 public:
  Function(std::shared_ptr<Module> module, const char* name) : module_(std::move(module)), name_(name) {}

  /// The core's kernel. The first call reads the module's device code.
  Kernel& kernel();

  Handle loaded_module = 0;  // The module or library that it was loaded from, or 0 if it is the program's own.

  // The values given to hipFuncSetAttribute, or -1. They are kept for the getters, and no launch depends on them.
  std::atomic<int> max_dynamic_shared_bytes = -1;
  std::atomic<int> shared_carveout = -1;

 private:
  const std::shared_ptr<Module> module_;
  const char* const name_;  // Points into the program or library that registered the function.
  std::mutex mutex_;
  std::atomic<Kernel*> kernel_ = nullptr;
  std::shared_ptr<Kernel> owned_kernel_;
};

/// The function registered at `address`. The reference stays valid until the function's library is closed.
Function& find_function(const void* address, hipError_t code = hipErrorInvalidDeviceFunction);

/// A variable's storage for `device`. Refuses any other address with hipErrorInvalidSymbol.
std::shared_ptr<const Allocation> find_variable(const void* symbol, Device& device);

// These register and unregister the kernels and variables of a module that was loaded at run time. Each needs an
// address that nothing else has. `name` and `module` must outlive the entry.
Function& announce_function(const void* address, const std::shared_ptr<Module>& module, const char* name);
void announce_variable(const void* address, Module& module, const char* name);
void withdraw(const void* address);

/// Makes the next API call register the managed variables with the devices again. A device reset drops them along with
/// all other memory.
void republish_managed_variables();

}  // namespace heddle::hip
