// The container: portable device code as users store it, in their programs and in saved modules.
//
// Its layout is stable (docs/reference/formats.md). Add information as a field with a new tag (tagged_fields.h). Any
// other change needs a new version, and the old versions must still open.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/hash.h"
#include "support/tagged_fields.h"

namespace heddle {

/// Where one kernel argument lies in a launch's packed arguments. The layout is that of a C struct.
struct ParameterInfo {
  uint32_t offset = 0;
  uint32_t size = 0;
  bool is_pointer = false;

  static void fields(auto& self, auto& visit) { visit(self.offset, self.size, self.is_pointer); }
};

/// What a SYCL kernel's attributes ask for, and which specialization constants it reads.
struct KernelTraits {
  std::vector<uint64_t> work_group_size;  // In SYCL's order, so the last lies along x. Empty if any will do.
  std::vector<uint64_t> work_group_size_hint;
  uint64_t sub_group_size = 0;      // 0 means the warp size.
  std::vector<uint64_t> aspects;    // Values of sycl::aspect.
  std::vector<uint64_t> constants;  // The keys of the specialization constants.

  bool operator==(const KernelTraits&) const = default;
};

inline constexpr uint32_t kWidestSubGroup = 64;

struct KernelInfo {
  std::string name;  // Mangled.
  std::vector<ParameterInfo> parameters;
  uint32_t argument_bytes = 0;
  uint32_t max_threads = 0;          // From __launch_bounds__; 0 when there are none.
  uint64_t static_shared_bytes = 0;  // Within this module. CompiledKernel has the figure after linking.
  KernelTraits traits;
  std::vector<RawField> unknown_fields;  // Fields that a later release wrote, kept for writing back.

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.parameters, self.argument_bytes, self.max_threads, self.static_shared_bytes);
    auto& traits = self.traits;
    visit_tagged(visit, self.unknown_fields, Tagged(1, traits.work_group_size), Tagged(2, traits.work_group_size_hint),
                 Tagged(3, traits.sub_group_size), Tagged(4, traits.aspects), Tagged(5, traits.constants));
  }
};

/// The 8 bytes at `offset` are initialised to the device address of the variable `target`, plus `addend`. `target` is a
/// variable of the same module, or else one of its imports.
struct Relocation {
  uint64_t offset = 0;
  std::string target;
  int64_t addend = 0;

  static void fields(auto& self, auto& visit) { visit(self.offset, self.target, self.addend); }
};

/// A __device__ or __constant__ variable. The runtime owns its storage, one copy on each device.
struct VariableInfo {
  std::string name;  // Mangled.
  uint64_t size = 0;
  uint32_t alignment = 1;
  bool is_constant = false;   // Kernels only read it.
  bool is_mergeable = false;  // Inline or a template's: relocatable modules share the first definition.
  std::string_view initial;   // The first bytes; the rest are zero.
  std::vector<Relocation> relocations;

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.size, self.alignment, self.is_constant, self.is_mergeable, self.initial, self.relocations);
  }
};

/// The device code of one source file. Its views point into the container's bytes.
struct ModuleImage {
  Hash digest;                  // The hash of the bitcode.
  uint32_t warp_size = 0;       // Fixed at compile time, or 0 to use the device's.
  bool is_relocatable = false;  // Built with -fgpu-rdc.
  // A module that calls through pointers is linked with every relocatable module that takes a function's address.
  bool calls_through_pointers = false;
  bool takes_function_addresses = false;
  std::vector<KernelInfo> kernels;
  std::vector<VariableInfo> variables;
  std::vector<std::string> exports;  // Functions and variables that other modules may use.
  std::vector<std::string> imports;  // Those that it needs from other modules.
  std::string_view bitcode;
  std::vector<RawField> unknown_fields;  // Fields that a later release wrote, kept for writing back.

  static void fields(auto& self, auto& visit) {
    visit(self.digest, self.warp_size, self.is_relocatable, self.calls_through_pointers, self.takes_function_addresses,
          self.kernels, self.variables, self.exports, self.imports, self.bitcode);
    visit_tagged(visit, self.unknown_fields);
  }
};

std::string write_container(const std::vector<ModuleImage>& modules);

/// Throws invalid_binary, with the cause, unless `bytes` begins with a whole, undamaged container.
std::vector<ModuleImage> read_container(std::string_view bytes);

/// The container that starts at `address`, for APIs that pass no length. Throws invalid_binary if there is none.
std::string_view container_at(const void* address);

}  // namespace heddle
