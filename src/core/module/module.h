#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/container.h"

namespace heddle {

struct Allocation;
class Device;
class Kernel;

/// The device code of one container. Its kernels, and so their pending launches, keep it alive.
/// Names are mangled. An unknown one is not_found, and a damaged container is invalid_binary.
class Module : public std::enable_shared_from_this<Module> {
 public:
  /// For code that is embedded in the program or a library. It only notes the address: it reads nothing, cannot fail
  /// and starts no thread or driver. Embedded modules are linked with each other.
  static std::shared_ptr<Module> register_embedded(const void* container);

  /// For a container that the program passes at run time. It copies and checks the bytes. Its images are linked only
  /// with each other.
  static std::shared_ptr<Module> load(std::string_view container);

  /// As load, for a library's kernels that call the program's device functions through pointers. They are linked with
  /// every embedded image that takes a function's address, even one that is not relocatable.
  static std::shared_ptr<Module> load_with_callbacks(std::string_view container);

  ~Module();

  /// Call this before an embedded container is unmapped. Pending launches are safe. New launches of the module's
  /// kernels, or of kernels linked with it, throw not_found. It starts no thread or driver, and does not wait.
  void unregister();

  std::string_view container();
  std::span<const ModuleImage> images();

  /// Throws not_found, naming an import that nothing defines. Launching checks only what the kernel's image needs.
  void check_imports();

  /// Returns the same object for the same arguments, and compiles nothing. `shared_parameters` is as in CompileOptions.
  std::shared_ptr<Kernel> kernel(std::string_view name, std::span<const uint32_t> shared_parameters = {});

  /// The variable's storage on one device, which the first use allocates, initialises and enters in the registry.
  std::shared_ptr<const Allocation> variable(Device& device, std::string_view name);

  /// Makes a variable of pointer type start as `value` on every device, which is how kernels find a managed variable.
  /// Call it before the module's first use. Like registration, it reads and starts nothing.
  void preset_pointer(std::string name, void* value);

  // For the core.
  struct State;
  State& state() const { return *state_; }
  static void reset_variables(Device& device);

 private:
  explicit Module(std::unique_ptr<State> state);

  const std::unique_ptr<State> state_;
};

}  // namespace heddle
