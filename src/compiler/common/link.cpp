#include "compiler/common/link.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfo.h>

#include "compiler/common/arguments.h"
#include "compiler/common/bitcode.h"
#include "compiler/common/device_library.h"
#include "compiler/common/function_pointers.h"
#include "compiler/common/ir.h"
#include "compiler/common/unsupported.h"
#include "compiler/common/variables.h"
#include "compiler/debug/describe.h"
#include "compiler/hierarchical.h"
#include "compiler/sycl_traits.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

using Modules = std::vector<std::unique_ptr<Module>>;

/// The definition that every module's declarations of this name stand for.
GlobalValue* first_definition(const Modules& modules, StringRef name) {
  for (const auto& module : modules) {
    GlobalValue* global = module->getNamedValue(name);
    if (global != nullptr && !global->isDeclarationForLinker() && !global->hasLocalLinkage()) return global;
  }
  return nullptr;
}

/// Reads only the functions that the kernel reaches, so that its cost does not grow with its neighbours.
class Reach {
 public:
  Reach(const Modules& modules, Function& kernel) : modules_(modules) {
    reached_.insert(&kernel);
    for (size_t next = 0; next < reached_.size(); ++next) visit(*reached_[next]);
  }

  bool contains(GlobalValue& global) const { return reached_.contains(&global); }

 private:
  void visit(GlobalValue& global) {
    auto* function = dyn_cast<Function>(&global);
    if (global.isDeclaration()) {
      GlobalValue* definition = first_definition(modules_, global.getName());
      if (definition == nullptr) return;
      reached_.insert(definition);
      if (function != nullptr && isa<Function>(definition)) copy_address_number(*function, *cast<Function>(definition));
      return;
    }
    materialize(global);
    if (function != nullptr) {
      reject_unsupported(*function);
      for (CallInst* call : instructions_of<CallInst>(*function)) {
        if (!isa<Function>(call->getCalledOperand())) add_possible_targets(call->arg_size());
      }
    }
    reached_.insert_range(referenced_globals(global));
  }

  // Types can be compared only after linking, so this goes by the number of parameters.
  void add_possible_targets(size_t parameters) {
    if (!arities_.insert(parameters).second) return;
    for (const auto& module : modules_) {
      for (Function& function : *module) {
        if (has_numbered_address(function) && !is_kernel(function) && function.arg_size() == parameters) {
          reached_.insert(&function);
        }
      }
    }
  }

  const Modules& modules_;
  SetVector<GlobalValue*> reached_;
  DenseSet<size_t> arities_;
};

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

std::unique_ptr<Module> link_kernel(const CompileRequest& request, LLVMContext& context) {
  Modules modules;
  for (const std::string_view bitcode : request.modules) {
    Module& module = *modules.emplace_back(open_bitcode(bitcode, context));
    module.setModuleIdentifier(std::to_string(modules.size() - 1));
    note_variable_owner(module, modules.size() - 1);
  }
  Function* kernel = modules.empty() ? nullptr : modules.front()->getFunction(request.options.kernel);
  require(kernel != nullptr && is_kernel(*kernel) && !kernel->isDeclaration(), Status::not_found,
          "error: the module has no such kernel");
  kernel->setLinkage(GlobalValue::ExternalLinkage);

  const Reach reach(modules, *kernel);
  for (const auto& module : modules)
    erase_globals(*module, [&](GlobalValue& global) { return reach.contains(global); });
  if (modules.size() > 1) settle_linkage(modules);
  std::unique_ptr<Module> linked = std::move(modules.front());
  for (auto& module : drop_begin(modules)) link_into(*linked, std::move(module), /*only_needed=*/false);

  expand_indirect_calls(*linked);
  bind_shared_parameters(*kernel, request.options.shared_parameters);
  bind_sub_group_size(*kernel);
  lower_work_group_scope(*linked);
  keep_only_reachable(*kernel);
  link_device_library(*linked, request.options);
  keep_only_reachable(*kernel);
  reject_undefined(*linked);
  drop_front_end_choices(*linked);
  if (request.options.target == Target::cpu && is_debuggable(*kernel)) {
    keep_debuggable(*linked);
  } else {
    trim_debug_information(*linked);
  }
  return linked;
}

}  // namespace heddle::compiler
