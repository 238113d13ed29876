#include "frontends/hip/address/registration.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <shared_mutex>

#include "core/device/chip.h"
#include "core/device/device.h"
#include "core/fork.h"
#include "core/module/module.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/api.h"

namespace heddle::hip {
namespace {

/// What clang passes to __hipRegisterFatBinary.
struct BinaryWrapper {
  uint32_t magic;
  uint32_t version;
  const void* container;
};

struct Variable {
  Module* module;
  const char* name;
  // Non-zero for a managed variable, whose storage is at the address that it is registered under.
  size_t managed_bytes = 0;
};

// A kernel or variable template is registered by every file that instantiates it, so an address can have several
// entries. Look-ups use the first that is still registered.
using Functions = std::multimap<const void*, Function>;
using Variables = std::multimap<const void*, Variable>;

/// The device code of one source file.
struct Binary {
  std::shared_ptr<Module> module;
  std::vector<Functions::iterator> functions;
  std::vector<Variables::iterator> variables;
};

struct Registry {
  std::shared_mutex mutex;
  // These are never freed at exit. Listing them here keeps leak checkers from reporting them.
  std::set<const Binary*> binaries;
  Functions functions;
  Variables variables;
};

std::atomic<bool> is_exiting = false;

/// Clang's code calls __hipUnregisterFatBinary both at dlclose and at exit. At exit the call must be ignored, because
/// static destructors may still launch kernels. The main thread's thread_local objects are destroyed before any exit
/// handler runs, so the destructor of one can set is_exiting in time.
void watch_for_exit() {
  struct Watch {
    ~Watch() { is_exiting = true; }
  };
  if (gettid() != getpid()) return;
  thread_local const Watch watch;
}

template <class Map>
auto& find_first(Map& map, const void* address, hipError_t code) {
  const auto found = map.lower_bound(address);
  need(found != map.end() && found->first == address, code);
  return found->second;
}

void add_variable(Binary& binary, const void* address, const char* name, size_t managed_bytes) {
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  binary.variables.push_back(registry.variables.emplace(address, Variable{binary.module.get(), name, managed_bytes}));
}

/// A managed variable gets whole pages of its own, so that a GPU can map it. They are never freed, because kernels may
/// still be running after a dlclose.
void* make_managed_storage(const void* initial, size_t bytes, size_t alignment) {
  alignment = std::max(alignment, kPageBytes);
  void* storage = operator new(checked_round_up(bytes, alignment), std::align_val_t{alignment});
  return std::memcpy(storage, initial, bytes);
}

/// Registers the managed variables' storage with the devices. This is deferred to the first API call, because start-up
/// code must not open a device.
void publish_managed_variables() {
  Device& owner = *devices().front();
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  for (const auto& [address, variable] : registry.variables) {
    if (variable.managed_bytes == 0 || find_allocation(address) != nullptr) continue;
    register_host_memory(owner, const_cast<void*>(address), variable.managed_bytes, kManagedVariableFlags,
                         MemoryKind::managed);
  }
  deferred_setup = nullptr;
}

}  // namespace

Kernel& Function::kernel() {
  if (Kernel* kernel = kernel_.load(std::memory_order_acquire)) return *kernel;
  const std::lock_guard lock(mutex_);
  owned_kernel_ = module_->kernel(name_);
  kernel_.store(owned_kernel_.get(), std::memory_order_release);
  return *owned_kernel_;
}

Function& find_function(const void* address, hipError_t code) {
  Registry& registry = immortal<Registry>();
  const std::shared_lock lock(registry.mutex);
  return find_first(registry.functions, address, code);
}

std::shared_ptr<const Allocation> find_variable(const void* symbol, Device& device) {
  Registry& registry = immortal<Registry>();
  std::shared_lock lock(registry.mutex);
  const Variable variable = find_first(registry.variables, symbol, hipErrorInvalidSymbol);
  lock.unlock();
  if (variable.managed_bytes == 0) return variable.module->variable(device, variable.name);
  return known_memory(symbol, hipErrorInvalidSymbol);
}

Function& announce_function(const void* address, const std::shared_ptr<Module>& module, const char* name) {
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  return registry.functions.emplace(std::piecewise_construct, std::tuple(address), std::tuple(module, name))->second;
}

void announce_variable(const void* address, Module& module, const char* name) {
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  registry.variables.emplace(address, Variable{&module, name});
}

void withdraw(const void* address) {
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  registry.functions.erase(address);
  registry.variables.erase(address);
}

void republish_managed_variables() { deferred_setup = publish_managed_variables; }

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

// Clang's generated code calls these before main, or within dlopen and dlclose. They read no device code and open no
// device.

__HEDDLE_API void __heddle_built_for(const char* chip, unsigned warp_size, bool is_named) {
  announce_chip(chip, warp_size, is_named);
}

__HEDDLE_API Binary* __hipRegisterFatBinary(const BinaryWrapper* wrapper) {
  watch_for_exit();
  auto* binary = new Binary{Module::register_embedded(wrapper->container)};
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  registry.binaries.insert(binary);
  return binary;
}

__HEDDLE_API int __hipRegisterFunction(Binary* binary, const void* address, char*, const char* name, int, void*, void*,
                                       void*, void*, int*) {
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  binary->functions.push_back(
      registry.functions.emplace(std::piecewise_construct, std::tuple(address), std::tuple(binary->module, name)));
  return 0;
}

__HEDDLE_API void __hipRegisterVar(Binary* binary, const void* address, char*, const char* name, int, size_t, int,
                                   int) {
  add_variable(*binary, address, name, 0);
}

__HEDDLE_API void __hipRegisterTexture(Binary* binary, const void* address, char*, const char* name, int, int, int) {
  add_variable(*binary, address, name, 0);
}

/// Clang turns a managed variable into a pointer with the variable's name. Host code and kernels each have a copy of
/// the pointer, and both are set to the same storage.
__HEDDLE_API void __hipRegisterManagedVar(Binary* binary, void** pointer, const void* initial, const char* name,
                                          size_t bytes, unsigned alignment) {
  if (*pointer == nullptr) *pointer = make_managed_storage(initial, bytes, alignment);
  binary->module->preset_pointer(name, *pointer);
  add_variable(*binary, *pointer, name, bytes);
  deferred_setup = publish_managed_variables;
}

__HEDDLE_API void __hipUnregisterFatBinary(Binary* binary) {
  if (is_exiting || was_forked_during_a_call()) return;
  const std::unique_ptr<Binary> owned(binary);
  binary->module->unregister();
  Registry& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  registry.binaries.erase(binary);
  for (const auto& function : binary->functions) registry.functions.erase(function);
  for (const auto& variable : binary->variables) registry.variables.erase(variable);
}
