#include "compiler/analysis/shared_access.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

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

SmallVector<SharedAccess, 2> shared_accesses(const Instruction& instruction) {
  SmallVector<SharedAccess, 2> accesses;
  const auto add = [&](const Value* address, bool is_write) {
    SmallVector<const Value*> objects;
    getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/20);
    for (const Value* object : objects) {
      if (is_shared_variable(*object)) accesses.push_back({object, address, is_write});
    }
  };
  if (const Value* address = getLoadStorePointerOperand(&instruction)) add(address, isa<StoreInst>(instruction));
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) add(instruction.getOperand(0), false);
  if (const auto* transfer = dyn_cast<MemTransferInst>(&instruction)) add(transfer->getRawSource(), false);
  if (const auto* write = dyn_cast<MemIntrinsic>(&instruction)) add(write->getRawDest(), true);
  return accesses;
}

}  // namespace heddle::compiler
