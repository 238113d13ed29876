#include "compiler/input/hip/calls.h"

#include <llvm/Transforms/IPO/ExpandVariadics.h>

namespace heddle::compiler {
using namespace llvm;

void dissolve_aliases(Module& module) {
  for (GlobalAlias& alias : module.aliases()) alias.replaceAllUsesWith(alias.getAliasee());
}

void expand_variadic_functions(Module& module) {
  if (none_of(module, [](const Function& function) { return function.isVarArg() && !function.isDeclaration(); }))
    return;
  ModuleAnalysisManager unused;
  ExpandVariadicsPass(ExpandVariadicsMode::Lowering).run(module, unused);
}

}  // namespace heddle::compiler
