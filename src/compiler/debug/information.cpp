#include "compiler/debug/information.h"

#include <llvm/IR/DebugInfo.h>

#include "compiler/debug/describe.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

// Without -g, the line tables were there only for the compiler's error messages, which have been given by now.
void trim_debug_information(Module& module) {
  const bool wanted = any_of(module.debug_compile_units(), [](const DICompileUnit* unit) {
    return unit->getEmissionKind() == DICompileUnit::FullDebug;
  });
  wanted ? stripNonLineTableDebugInfo(module) : StripDebugInfo(module);
}

// Later passes take optnone to mean that the function's variables must stay in memory, where a debugger can see them.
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
