#include "compiler/input/hip/name_expressions.h"

namespace heddle::compiler {
using namespace llvm;

std::vector<std::string> take_lowered_names(Module& module) {
  std::vector<std::string> names;
  while (GlobalVariable* variable = module.getNamedGlobal("__heddle_name_" + std::to_string(names.size()))) {
    const Value* value = variable->hasInitializer() ? variable->getInitializer()->stripInBoundsOffsets() : nullptr;
    names.emplace_back(isa_and_nonnull<GlobalValue>(value) ? value->getName() : "");
    variable->setExternallyInitialized(false);
    variable->setLinkage(GlobalValue::PrivateLinkage);
  }
  return names;
}

}  // namespace heddle::compiler
