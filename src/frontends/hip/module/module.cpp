// Modules and libraries that the program loads.
#include "frontends/hip/module/module.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "core/memory/deferred_frees.h"
#include "core/module/module.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/module/texture_reference.h"
#include "frontends/hip/recode.h"
#include "support/files.h"

namespace heddle::hip {
namespace {

/// Clang splits a managed variable in two: a pointer with the variable's name, and its initial value, whose name has
/// this suffix.
constexpr std::string_view kManagedSuffix = ".managed";

/// The object behind a hipModule_t or hipLibrary_t. Every device can use it, whichever was current when it was loaded.
class LoadedModule {
 public:
  explicit LoadedModule(std::string_view container) : module_(Module::load(container)) {
    module_->check_imports();
    for (const ModuleImage& image : module_->images()) {
      for (const KernelInfo& kernel : image.kernels) functions_.try_emplace(kernel.name, issue_handle());
      for (const VariableInfo& variable : image.variables) {
        variables_.try_emplace(variable.name, &variable);
        if (variable.name.ends_with(kManagedSuffix)) make_managed(variable);
      }
    }
    for (auto& [name, memory] : managed_) memory = adopt(*memory);
    for (const auto& [name, function] : functions_)
      announce_function(to_opaque<void*>(function), module_, name.c_str()).loaded_module = id;
  }

  void unload() {
    for (const auto& [name, memory] : managed_) {
      for (const Device* device : devices()) keep_for_pending_work(*device, memory);
      release(*memory);
    }
    for (const auto& [name, function] : functions_) withdraw(to_opaque<void*>(function));
    const std::lock_guard lock(mutex_);
    for (const auto& [name, reference] : references_) {
      forget_reference(&reference);
      withdraw(&reference);
    }
  }

  const std::map<std::string, Handle>& functions() const { return functions_; }

  Handle function(const char* name) const { return named(functions_, name)->second; }

  /// The variable's address on the current device, and its size.
  std::pair<void*, size_t> variable(const char* name) {
    const size_t size = named(variables_, name)->second->size;
    if (const auto found = managed_.find(name); found != managed_.end())
      return {found->second->address, found->second->size};
    return {module_->variable(current_device(), name)->address, size};
  }

  textureReference* reference(const char* name) {
    const auto variable = named(variables_, name);
    need(variable->second->size == sizeof(hipTextureObject_t), hipErrorNotFound);
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = references_.try_emplace(name, texture<float>());
    if (is_new) announce_variable(&entry->second, *module_, variable->first.c_str());
    return &entry->second;
  }

  const Handle id = issue_handle();

 private:
  template <class Map>
  static Map::const_iterator named(const Map& map, const char* name) {
    need(name != nullptr && *name != '\0');
    const auto found = map.find(name);
    need(found != map.end(), hipErrorNotFound);
    return found;
  }

  void make_managed(const VariableInfo& variable) {
    const std::string name = variable.name.substr(0, variable.name.size() - kManagedSuffix.size());
    const auto memory = std::make_shared<Allocation>(
        allocate_unlisted(current_device(), MemoryKind::managed, variable.size, {kManagedVariableFlags, kPageBytes}));
    memory->is_variable = true;
    std::memset(memory->address, 0, memory->size);
    variable.initial.copy(reinterpret_cast<char*>(memory->address), memory->size);
    if (managed_.try_emplace(name, memory).second) module_->preset_pointer(name, memory->address);
  }

  const std::shared_ptr<Module> module_;
  std::map<std::string, Handle> functions_;
  std::map<std::string, const VariableInfo*> variables_;
  std::map<std::string, std::shared_ptr<const Allocation>> managed_;
  std::mutex mutex_;
  std::map<std::string, textureReference> references_;
};

HandleTable<LoadedModule>& modules() { return immortal<HandleTable<LoadedModule>>(); }

std::shared_ptr<LoadedModule> find_module(const void* handle, hipError_t code = hipErrorInvalidHandle) {
  return look_up(modules(), handle, code);
}

template <class Opaque>
void load(Opaque* result, std::string_view container) {
  need(result != nullptr);
  const auto loaded = std::make_shared<LoadedModule>(container);
  modules().insert_at(loaded->id, loaded);
  *result = to_opaque<Opaque>(loaded->id);
}

std::string_view image_at(const void* image) {
  need(image != nullptr);
  return container_at(image);
}

void unload(const void* handle) {
  need(handle != nullptr, hipErrorInvalidHandle);
  const auto loaded = modules().erase(to_handle(handle));
  deref(loaded.get(), hipErrorNotFound).unload();
}

}  // namespace

std::string read_module_file(const char* path) {
  need(path != nullptr && *path != '\0');
  return recoding(Status::system, hipErrorFileNotFound, [&] { return read_file(path); });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  return api([&] {
    need(module != nullptr);
    load(module, read_module_file(path));
  });
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  return api([&] {
    need(module != nullptr);
    load(module, image_at(image));
  });
}

hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned int, hipJitOption*, void**) {
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoadFatBinary(hipModule_t* module, const void* image) { return hipModuleLoadData(module, image); }

hipError_t hipModuleUnload(hipModule_t module) {
  return api([&] { unload(module); });
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  return api([&] {
    need(function != nullptr);
    *function = to_opaque<hipFunction_t>(find_module(module)->function(name));
  });
}

hipError_t hipModuleGetFunctionCount(unsigned int* count, hipModule_t module) {
  return api([&] { deref(count) = find_module(module)->functions().size(); });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* bytes, hipModule_t module, const char* name) {
  return api([&] {
    const auto [start, size] = find_module(module)->variable(name);
    offer(address, start);
    offer(bytes, size);
  });
}

hipError_t hipModuleGetTexRef(textureReference** reference, hipModule_t module, const char* name) {
  return api([&] { deref(reference) = find_module(module)->reference(name); });
}

hipError_t hipLibraryLoadData(hipLibrary_t* library, const void* image, hipJitOption*, void**, unsigned int,
                              hipLibraryOption*, void**, unsigned int) {
  return api([&] { load(library, image_at(image)); });
}

hipError_t hipLibraryLoadFromFile(hipLibrary_t* library, const char* path, hipJitOption*, void**, unsigned int,
                                  hipLibraryOption*, void**, unsigned int) {
  return api([&] { load(library, read_module_file(path)); });
}

hipError_t hipLibraryUnload(hipLibrary_t library) {
  return api([&] {
    find_module(library, hipErrorInvalidValue);
    unload(library);
  });
}

hipError_t hipLibraryGetKernel(hipKernel_t* kernel, hipLibrary_t library, const char* name) {
  return api(
      [&] { deref(kernel) = to_opaque<hipKernel_t>(find_module(library, hipErrorInvalidValue)->function(name)); });
}

hipError_t hipLibraryGetKernelCount(unsigned int* count, hipLibrary_t library) {
  return api([&] { deref(count) = find_module(library, hipErrorInvalidValue)->functions().size(); });
}

hipError_t hipLibraryEnumerateKernels(hipKernel_t* kernels, unsigned int room, hipLibrary_t library) {
  return api([&] {
    const auto found = find_module(library, hipErrorInvalidValue);
    need(kernels != nullptr);
    for (auto entry = found->functions().begin(); room > 0 && entry != found->functions().end(); --room, ++entry)
      *kernels++ = to_opaque<hipKernel_t>(entry->second);
  });
}

hipError_t hipKernelGetLibrary(hipLibrary_t* library, hipKernel_t kernel) {
  return api([&] {
    const Handle owner = find_function(kernel, hipErrorInvalidValue).loaded_module;
    need(owner != 0);
    deref(library) = to_opaque<hipLibrary_t>(owner);
  });
}

hipError_t hipKernelGetName(const char** name, hipKernel_t kernel) {
  return api([&] { deref(name) = find_function(kernel, hipErrorInvalidValue).kernel().info().name.c_str(); });
}

hipError_t hipKernelGetParamInfo(hipKernel_t kernel, size_t index, size_t* offset, size_t* bytes) {
  return api([&] {
    const auto& parameters = find_function(kernel, hipErrorInvalidValue).kernel().info().parameters;
    need(index < parameters.size());
    deref(offset) = parameters[index].offset;
    offer(bytes, parameters[index].size);
  });
}
