#include "compiler/debug/information.h"

#include <llvm/IR/DebugInfo.h>

#include "compiler/debug/describe.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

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

void settle_debug_information(Function& kernel, Target target) {
  Module& module = *kernel.getParent();
  target == Target::cpu&& is_debuggable(kernel) ? keep_debuggable(module) : trim_debug_information(module);
}

}  // namespace heddle::compiler
