// The internals of Module: its index of kernels and variables, its linking with other modules, and its variables'
// storage.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/module/kernel.h"
#include "core/module/module.h"
#include "core/module/variants.h"

namespace heddle {

/// One source file's device code.
struct LinkUnit {
  Module* module = nullptr;
  const ModuleImage* image = nullptr;
};

struct VariableDefinition {
  LinkUnit unit;
  const VariableInfo* info = nullptr;
};

/// A set of images that are linked with each other. Where several define a name, the first definition wins.
struct LinkScope {
  void add(Module& module);

  std::unordered_map<std::string_view, LinkUnit> exporters;
  std::unordered_map<std::string_view, VariableDefinition> mergeable_variables;
  std::vector<LinkUnit> address_takers;
};

/// Guards every Module::State and LinkScope, and must be held to call the functions below. Launches after a kernel's
/// first do not take it.
std::mutex& link_mutex();

struct Module::State {
  /// Reads the container, the first time. Throws not_found once the module is unregistered.
  void open();
  void check_registered() const;

  const void* embedded = nullptr;
  std::string loaded;
  bool calls_program = false;  // See load_with_callbacks.
  std::atomic<bool> is_unregistered = false;
  std::map<std::string, void*> presets;

  bool is_open = false;
  std::string_view container;
  std::vector<ModuleImage> images;
  std::string identity;  // Empty until identify_kernel needs it.
  std::unordered_map<std::string_view, std::pair<const ModuleImage*, const KernelInfo*>> kernel_infos;
  std::map<std::pair<const ModuleImage*, std::string_view>, const VariableInfo*> variable_infos;
  std::unique_ptr<LinkScope> scope;  // Null for an embedded module, since those all share one scope.

  struct Storage {
    VariableDefinition definition;
    std::shared_ptr<const Allocation> memory;
  };
  std::map<std::pair<const Device*, const VariableInfo*>, Storage> variables;
  std::map<const KernelInfo*, Variants<Kernel>> kernels;
};

/// Returns `unit`, then every unit that it needs, directly or not. Throws not_found for an import that nothing defines.
std::vector<LinkUnit> link_closure(LinkUnit unit);

/// The variable that `name` means within `unit`. Throws not_found.
VariableDefinition resolve_variable(LinkUnit unit, std::string_view name);

/// Returns the variable's memory on a device. The first call allocates and initialises the variable, and every variable
/// that it points to.
std::shared_ptr<const Allocation> variable_storage(Device& device, VariableDefinition variable);

}  // namespace heddle
