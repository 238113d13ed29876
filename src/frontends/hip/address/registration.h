// The kernels and variables that clang's start-up code announces, found by their addresses on the host.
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

  /// The first call reads the module.
  Kernel& kernel();

  Handle loaded_module = 0;  // The one that it came from, unless it is the program's own.

  // What hipFuncSetAttribute was told, or -1. No launch needs either.
  std::atomic<int> max_dynamic_shared_bytes = -1;
  std::atomic<int> shared_carveout = -1;

 private:
  const std::shared_ptr<Module> module_;
  const char* const name_;  // In the program or library that registered it.
  std::mutex mutex_;
  std::atomic<Kernel*> kernel_ = nullptr;
  std::shared_ptr<Kernel> owned_kernel_;
};

/// It stays valid until its library is closed.
Function& find_function(const void* address, hipError_t code = hipErrorInvalidDeviceFunction);

/// A variable's storage for `device`. Refuses any other address with hipErrorInvalidSymbol.
std::shared_ptr<const Allocation> find_variable(const void* symbol, Device& device);

// A loaded module's kernels and variables join the program's own, each under an address that nothing else has.
// The name and the module outlive the entry.
Function& announce_function(const void* address, const std::shared_ptr<Module>& module, const char* name);
void announce_variable(const void* address, Module& module, const char* name);
void withdraw(const void* address);

/// Has the next call make managed variables known to the devices again, since a reset drops them with other memory.
void republish_managed_variables();

}  // namespace heddle::hip
