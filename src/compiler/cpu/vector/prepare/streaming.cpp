#include "compiler/cpu/vector/prepare/streaming.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <unistd.h>

#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/vector/analysis/divergence.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Each stream needs one of a core's ten or so write-combining buffers, and its own copy of the store.
constexpr size_t kMaxStreams = 4;
constexpr long kSmallestCacheBytes = 16 << 20;

/// Whether the instruction may tell another thread that earlier stores are done. Streaming stores are weakly ordered
/// and are fenced only later, by the worker, so such a kernel cannot use them.
bool may_publish(const Instruction& instruction) {
  if (instruction.isAtomic() || instruction.isVolatile()) return true;
  const StringRef name = callee_name(instruction);
  return isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction) && !is_pure(instruction) && !is_barrier(name) &&
         !is_warp_operation(name) && name != kOrderLanes && name != kGiveWay;
}

}  // namespace

void mark_streaming_stores(Function& thread) {
  std::vector<StoreInst*> stores = instructions_of<StoreInst>(thread);
  for (StoreInst* store : stores) store->setMetadata(LLVMContext::MD_nontemporal, nullptr);
  if (any_of(instructions(thread), may_publish)) return;
  SmallDenseMap<const Value*, unsigned> accesses;
  for (const Instruction& instruction : instructions(thread)) {
    const Value* address = getLoadStorePointerOperand(&instruction);
    if (address == nullptr) continue;
    SmallVector<const Value*> objects;
    getUnderlyingObjects(address, objects);
    for (const Value* object : objects) ++accesses[object];
  }
  const LoopInfo loops{DominatorTree(thread)};
  erase_if(stores, [&](const StoreInst* store) {
    const Value* object = getUnderlyingObject(store->getPointerOperand());
    return !isa<LoadInst>(object) || accesses.lookup(object) != 1 || loops.getLoopFor(store->getParent()) != nullptr;
  });
  if (stores.size() > kMaxStreams) return;
  LLVMContext& context = thread.getContext();
  MDNode* mark = MDNode::get(context, ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1)));
  for (StoreInst* store : stores) store->setMetadata(LLVMContext::MD_nontemporal, mark);
}

Value* build_outgrows_caches(IRBuilderBase& builder, uint64_t bytes_per_thread) {
  // The inputs take the other half of the cache.
  const uint64_t bytes = std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), kSmallestCacheBytes) / 2;
  Value* threads = builder.getInt64(1);
  for (const StringRef sizes : {kGridSize, kBlockSize}) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      Value* size = call_position(builder, along(sizes, axis), builder.getInt32Ty());
      threads = builder.CreateMul(builder.CreateZExt(size, builder.getInt64Ty()), threads);
    }
  }
  return builder.CreateICmpUGE(threads, builder.getInt64(bytes / bytes_per_thread));
}

}  // namespace heddle::compiler::cpu
