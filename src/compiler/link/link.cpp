#include "compiler/link/link.h"

#include "compiler/ir/bitcode.h"
#include "compiler/ir/kernel.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Resolves clashes of names before linking. Files that were built without -fgpu-rdc may each define the same name, and
/// each must keep its own definition.
void settle_linkage(const Modules& modules) {
  for (const auto& module : modules) {
    for (GlobalObject& object : module->global_objects()) {
      object.setComdat(nullptr);
      if (object.isDeclaration() || (object.hasLocalLinkage() && !isa<Function>(object))) continue;
      const bool is_shadowed = first_definition(modules, object.getName()) != &object;
      if (object.hasLocalLinkage() || (is_shadowed && !object.isWeakForLinker())) {
        // It gets a unique name and stays external, or the linker would drop a function that only its number refers to.
        object.setName(object.getName() + "." + module->getModuleIdentifier());
        object.setLinkage(GlobalValue::ExternalLinkage);
      } else {
        object.setLinkage(is_shadowed ? GlobalValue::WeakODRLinkage : GlobalValue::ExternalLinkage);
      }
    }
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

  write_options(*kernel, options);
  return linked;
}

}  // namespace heddle::compiler
