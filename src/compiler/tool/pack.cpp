#include "compiler/tool/pack.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

#include "compiler/debug/describe.h"
#include "compiler/input/assembly/assembly.h"
#include "compiler/input/hip/amd_builtins.h"
#include "compiler/input/hip/calls.h"
#include "compiler/input/hip/name_expressions.h"
#include "compiler/input/hip/static_variables.h"
#include "compiler/input/hip/unsupported.h"
#include "compiler/input/sycl/device_code.h"
#include "compiler/input/sycl/traits.h"
#include "compiler/ir/arguments.h"
#include "compiler/ir/bitcode.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/link/device_library.h"
#include "compiler/link/function_pointers.h"
#include "compiler/link/variables.h"
#include "support/container.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

using Globals = SetVector<GlobalValue*>;

/// Follows references between a module's globals, reading each function once.
class References {
 public:
  Globals closure(Globals reached) {
    for (size_t next = 0; next < reached.size(); ++next) {
      auto [entry, is_new] = direct_.try_emplace(reached[next]);
      if (is_new) {
        materialize(*reached[next]);
        entry->second = referenced_globals(*reached[next]);
      }
      reached.insert_range(entry->second);
    }
    return reached;
  }

 private:
  DenseMap<GlobalValue*, std::vector<GlobalValue*>> direct_;
};

bool is_defined_kernel(const GlobalValue& global) {
  return isa<Function>(global) && is_kernel(cast<Function>(global)) && !global.isDeclaration();
}

/// Kernels, and the variables that the host can name.
bool is_used_by_host(const GlobalValue& global) {
  const auto* variable = dyn_cast<GlobalVariable>(&global);
  return is_defined_kernel(global) ||
         (variable != nullptr && variable->isExternallyInitialized() && !global.isDeclaration());
}

bool is_export(const GlobalValue& global) {
  return !global.isDeclaration() && !global.isDiscardableIfUnused() && !global.hasAppendingLinkage() &&
         !is_defined_kernel(global) && global.getAddressSpace() != kSharedAddressSpace &&
         !global.getName().starts_with("__hip_cuid_");
}

Globals select_globals(Module& module, bool (*predicate)(const GlobalValue&)) {
  Globals chosen;
  for (GlobalValue& global : module.global_values()) {
    if (predicate(global)) chosen.insert(&global);
  }
  return chosen;
}

std::vector<std::string> find_imports(const Globals& needed) {
  std::vector<std::string> imports;
  for (const GlobalValue* global : needed) {
    const StringRef name = global->getName();
    if (!global->isDeclaration() || global->getAddressSpace() == kSharedAddressSpace) continue;
    if (name.starts_with("llvm.") || is_primitive(name) || name == kSubGroupSize || global->hasExternalWeakLinkage())
      continue;
    if (!is_amd_function(name) && !is_in_device_library(name)) imports.push_back(name.str());
  }
  return imports;
}

KernelInfo describe_kernel(Function& kernel, const Globals& reached) {
  KernelInfo info{.name = kernel.getName().str(), .parameters = parameter_layout(kernel)};
  if (!info.parameters.empty()) info.argument_bytes = info.parameters.back().offset + info.parameters.back().size;
  kernel.getFnAttribute("nvvm.maxntid").getValueAsString().getAsInteger(10, info.max_threads);
  for (const GlobalValue* global : reached) {
    if (global->getAddressSpace() != kSharedAddressSpace || global->isDeclaration()) continue;
    const DataLayout& layout = kernel.getDataLayout();
    info.static_shared_bytes = alignTo(info.static_shared_bytes, global->getPointerAlignment(layout)) +
                               layout.getTypeAllocSize(global->getValueType());
  }
  return info;
}

void check_kernel(const Function& kernel, const Globals& reached, DenseSet<GlobalValue*>& checked) {
  try {
    for (GlobalValue* global : reached) {
      if (isa<Function>(global) && checked.insert(global).second) reject_unsupported(cast<Function>(*global));
    }
  } catch (const heddle::Error& error) {
    fail(error.status(), "{}\nnote: the kernel {} needs it", error.what(), demangle(kernel.getName()));
  }
}

void prepare_rtc_module(Module& module, const std::string& lowered_names_file) {
  module.setSourceFileName("hiprtc");
  std::string lines;
  for (const std::string& name : take_lowered_names(module)) lines += name + "\n";
  write_file(lowered_names_file, lines);
}

}  // namespace

std::string pack(std::string_view bitcode, const PackOptions& options) {
  LLVMContext context;
  const std::unique_ptr<Module> module = open_bitcode(bitcode, context);
  for (Function& function : *module) materialize(function);
  dissolve_aliases(*module);
  unite_static_variables(*module);
  if (!options.rtc_unit.empty()) prepare_rtc_module(*module, options.lowered_names_file);
  if (options.sycl) keep_sycl_device_code(*module);
  lower_assembly(*module, {options.chip.empty() ? nullptr : parse_chip(options.chip).chip, options.warp_size});
  expand_variadic_functions(*module);
  lower_amd_intrinsics(*module);

  References references;
  const Globals used = references.closure(select_globals(*module, is_used_by_host));
  const Globals exports = select_globals(*module, is_export);
  Globals kept = references.closure(exports);
  kept.insert_range(used);

  ModuleImage image{.warp_size = options.warp_size, .is_relocatable = options.relocatable};
  // Without -fgpu-rdc, a function that no kernel reaches may call one that does not exist.
  image.imports = find_imports(options.relocatable ? kept : used);
  for (const GlobalValue* global : exports) image.exports.push_back(global->getName().str());
  DenseSet<GlobalValue*> checked;
  for (GlobalValue* kernel : select_globals(*module, is_defined_kernel)) {
    const Globals reached = references.closure(Globals(&kernel, &kernel + 1));
    check_kernel(cast<Function>(*kernel), reached, checked);
    set_execution_model(cast<Function>(*kernel), ExecutionModel::lockstep);
    image.kernels.push_back(describe_kernel(cast<Function>(*kernel), reached));
    if (options.sycl)
      image.kernels.back().traits = describe_sycl_kernel(cast<Function>(*kernel), reached.getArrayRef());
  }
  reject_refusals(*module, options.warp_size);

  erase_globals(*module, [&](GlobalValue& global) { return kept.contains(&global); });
  verify(*module, "clang");
  describe_for_debugger(*module);
  number_function_addresses(*module, options.rtc_unit.empty() ? Hash::of(bitcode).hex() : options.rtc_unit);
  image.takes_function_addresses = any_of(*module, has_numbered_address);
  image.calls_through_pointers = any_of(instructions_of<CallInst>(*module), [](const CallInst* call) {
    return !isa<Function, InlineAsm>(call->getCalledOperand());
  });
  std::deque<std::string> initial_values;
  image.variables = extract_variables(*module, initial_values);

  const std::string packed = write_bitcode(*module);
  image.bitcode = packed;
  image.digest = Hash::of(packed);
  return write_container({image});
}

}  // namespace heddle::compiler
