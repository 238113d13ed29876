#include "compiler/cpu/vector/finish/blend_stores.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "abi/cpu_kernel.h"
#include "compiler/analysis/shared_access.h"
#include "compiler/cpu/common/context.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;

void blend_stores(Function& function, const Machine& machine) {
  if (!machine.tuning().has_slow_masked_stores) return;
  const Value* scratch = function.getParent()->getNamedGlobal(kScratch);
  DenseMap<Type*, Value*> spares;
  for (IntrinsicInst* store : instructions_of<IntrinsicInst>(function)) {
    if (store->getIntrinsicID() != Intrinsic::masked_store) continue;
    Value* values = store->getArgOperand(0);
    Value* run = store->getArgOperand(1);
    Value* mask = store->getArgOperand(2);
    Type* type = values->getType();
    const bool is_own = is_in_shared_memory(run) || getUnderlyingObject(run, /*MaxLookup=*/20) == scratch;
    if (!is_own || function.getDataLayout().getTypeStoreSize(type) > heddle::cpu::kSlackBytes) continue;

    // If no lane is active the address may be invalid, so the store goes to a spare local.
    Value*& spare = spares[type];
    if (spare == nullptr) spare = IRBuilder<>(&function.front().front()).CreateAlloca(type);
    IRBuilder<> builder(store);
    Value* address = builder.CreateSelect(builder.CreateOrReduce(mask), run, spare);
    // Volatile, or LLVM would make a masked store of it again.
    Value* before = builder.CreateAlignedLoad(type, address, Align(1), /*isVolatile=*/true);
    builder.CreateAlignedStore(builder.CreateSelect(mask, values, before), address, Align(1));
    store->eraseFromParent();
  }
}

}  // namespace heddle::compiler::cpu
