#include "compiler/input/hip/static_variables.h"

namespace heddle::compiler {
using namespace llvm;

void unite_static_variables(Module& module) {
  for (GlobalVariable& variable : module.globals()) {
    const auto [old_name, hash] = variable.getName().rsplit(".static.");
    GlobalVariable* old = hash.empty() ? nullptr : module.getNamedGlobal(old_name);
    if (old != nullptr && old->getType() == variable.getType()) old->replaceAllUsesWith(&variable);
  }
}

}  // namespace heddle::compiler
