#include "compiler/analysis/shared_access.h"

#include <llvm/Analysis/ValueTracking.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;

bool is_shared_variable(const Value& value) {
  const auto* variable = dyn_cast<GlobalVariable>(&value);
  return variable != nullptr &&
         (variable->getAddressSpace() == kSharedAddressSpace || variable->hasAttribute(kSharedAttribute));
}

bool is_in_shared_memory(const Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/20);
  return all_of(objects, [](const Value* object) { return is_shared_variable(*object); });
}

}  // namespace heddle::compiler
