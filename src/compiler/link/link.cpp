#include "compiler/link/link.h"

#include <llvm/IR/DebugInfo.h>

#include "compiler/debug/describe.h"
#include "compiler/input/hip/unsupported.h"
#include "compiler/input/sycl/traits.h"
#include "compiler/input/sycl/work_group_scope.h"
#include "compiler/ir/arguments.h"
#include "compiler/ir/bitcode.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/link/device_library.h"
#include "compiler/link/function_pointers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Files that were built without -fgpu-rdc may each define the same name, and each keeps its own.
void settle_linkage(const Modules& modules) {
  for (const auto& module : modules) {
    for (GlobalObject& object : module->global_objects()) {
      object.setComdat(nullptr);
      if (object.isDeclaration() || (object.hasLocalLinkage() && !isa<Function>(object))) continue;
      const bool is_shadowed = first_definition(modules, object.getName()) != &object;
      if (object.hasLocalLinkage() || (is_shadowed && !object.isWeakForLinker())) {
        // A name of its own, and not internal, or the linker would drop a function that only a number refers to.
        object.setName(object.getName() + "." + module->getModuleIdentifier());
        object.setLinkage(GlobalValue::ExternalLinkage);
      } else {
        object.setLinkage(is_shadowed ? GlobalValue::WeakODRLinkage : GlobalValue::ExternalLinkage);
      }
    }
  }
}

void drop_front_end_choices(Module& module) {
  for (Function& function : module) {
    for (const char* name : {"target-cpu", "target-features", "frame-pointer"}) function.removeFnAttr(name);
    for (const auto kind : {Attribute::OptimizeNone, Attribute::NoInline, Attribute::AlwaysInline, Attribute::MinSize,
                            Attribute::OptimizeForSize}) {
      function.removeFnAttr(kind);
    }
  }
}

// Lanes that only receive often pass an uninitialised value, and LLVM would conclude that they never get there.
void allow_undefined_shuffle_values(Module& module) {
  constexpr unsigned kValue = 1;
  for (CallInst* call : calls_to(module, kShuffle)) {
    call->removeParamAttr(kValue, Attribute::NoUndef);
    call->removeRetAttr(Attribute::NoUndef);
    call->getCalledFunction()->removeParamAttr(kValue, Attribute::NoUndef);
    call->getCalledFunction()->removeRetAttr(Attribute::NoUndef);
  }
}

// Without -g, line tables only served the diagnostics, which are done.
void trim_debug_information(Module& module) {
  const bool wanted = any_of(module.debug_compile_units(), [](const DICompileUnit* unit) {
    return unit->getEmissionKind() == DICompileUnit::FullDebug;
  });
  wanted ? stripNonLineTableDebugInfo(module) : StripDebugInfo(module);
}

// From here on, these attributes mark the functions whose variables must stay in memory.
void keep_debuggable(Module& module) {
  for (Function& function : module) {
    if (!is_debuggable(function)) continue;
    function.addFnAttr(Attribute::OptimizeNone);
    function.addFnAttr(Attribute::NoInline);
  }
}

}  // namespace

std::unique_ptr<Module> link_kernel(Program& program, const CompileOptions& options, LLVMContext& context) {
  Modules modules = program.excerpts(options.kernel, context);
  for (const auto [index, module] : enumerate(modules)) module->setModuleIdentifier(std::to_string(index));
  Function* kernel = modules.front()->getFunction(options.kernel);
  kernel->setLinkage(GlobalValue::ExternalLinkage);
  if (modules.size() > 1) settle_linkage(modules);
  std::unique_ptr<Module> linked = std::move(modules.front());
  for (auto& module : drop_begin(modules)) link_into(*linked, std::move(module), /*only_needed=*/false);

  expand_indirect_calls(*linked);
  bind_shared_parameters(*kernel, options.shared_parameters);
  bind_sub_group_size(*kernel);
  lower_work_group_scope(*linked);
  keep_only_reachable(*kernel);
  link_device_library(*linked, options);
  keep_only_reachable(*kernel);
  reject_undefined(*linked);
  drop_front_end_choices(*linked);
  allow_undefined_shuffle_values(*linked);
  if (options.target == Target::cpu && is_debuggable(*kernel)) {
    keep_debuggable(*linked);
  } else {
    trim_debug_information(*linked);
  }
  return linked;
}

}  // namespace heddle::compiler
