#include "compiler/transforms/order_lanes.h"

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/cooperation.h"
#include "compiler/analysis/lockstep.h"
#include "compiler/ir/execution.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

bool is_only_read(const Value& pointer) {
  return all_of(pointer.uses(), [](const Use& use) {
    const User* user = use.getUser();
    if (isa<GetElementPtrInst>(user)) return is_only_read(*user);
    return isa<LoadInst>(user) ||
           (isa<MemTransferInst>(user) && &use == &cast<MemTransferInst>(user)->getRawSourceUse());
  });
}

/// Marks the struct arguments that the kernel never writes. A pointer that is loaded from one came from the host, so it
/// cannot point to shared memory.
void mark_unchanged_arguments(Function& kernel) {
  for (Argument& argument : kernel.args()) {
    if (argument.hasByValAttr() && !argument.onlyReadsMemory() && is_only_read(argument))
      argument.addAttr(Attribute::ReadOnly);
  }
}

/// With structs, `slots[i] = slots[i + 1]` is one memcpy, and all lanes must read before any lane writes. This copies
/// through a local, with a marker between the two halves.
void read_before_writing(MemTransferInst& copy) {
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  if (length == nullptr) return;  // Such a copy is a loop over bytes, whose order no GPU defines.
  IRBuilder<> builder(&*copy.getFunction()->getEntryBlock().getFirstInsertionPt());
  AllocaInst* value = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), length->getZExtValue()));
  value->setAlignment(copy.getSourceAlign().valueOrOne());
  builder.SetInsertPoint(&copy);
  builder.CreateMemCpy(value, value->getAlign(), copy.getRawSource(), value->getAlign(), length->getZExtValue(),
                       copy.isVolatile());
  call_marker(builder, kOrderLanes);
  copy.setSource(builder.CreateAddrSpaceCast(value, copy.getRawSource()->getType()));
}

}  // namespace

void order_lanes(Function& kernel, const CompileOptions& options) {
  if (execution_model(kernel) != ExecutionModel::lockstep) return;
  mark_unchanged_arguments(kernel);
  const MemoryAccesses accesses(*kernel.getParent());
  LaneAddresses addresses(accesses, *kernel.getParent(), options);
  const bool knows_lanes = knows_its_lanes(*kernel.getParent(), options.warp_size);
  MapVector<Instruction*, Conflict> conflicts;
  for (Function* function : callees_first(kernel)) {
    for (const auto& found : find_conflicts(*function, accesses, addresses, knows_lanes)) conflicts.insert(found);
  }
  for (const auto& [access, conflict] : conflicts) {
    IRBuilder<> builder(access);
    CallInst* marker = call_marker(builder, kOrderLanes);
    if (conflict.is_within_copy) read_before_writing(*cast<MemTransferInst>(access));
    if (!conflict.is_mild) continue;
    marker->addFnAttr(Attribute::get(kernel.getContext(), conflict.earlier.empty() ? kJoinAttribute : kMildAttribute));
    for (Instruction* earlier : conflict.earlier) {
      if (isa<LoadInst>(earlier)) continue;
      for (Instruction* write : {earlier, access})
        write->setMetadata(kOrderedWriteMetadata, MDNode::get(kernel.getContext(), {}));
    }
  }
}

}  // namespace heddle::compiler
