#include "compiler/cpu/vector/prepare/private_memory.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/vector/frame.h"
#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

constexpr uint64_t kMaxUnrolledPieces = 32;

/// A local that the transfer reads or writes, or null.
const AllocaInst* touched_local(const MemIntrinsic& transfer) {
  for (const Value* argument : transfer.args()) {
    if (!argument->getType()->isPointerTy()) continue;
    if (const auto* local = dyn_cast<AllocaInst>(argument->stripInBoundsOffsets())) return local;
  }
  return nullptr;
}

uint64_t piece_bytes(const MemIntrinsic& transfer, uint64_t length) {
  // Most members are four bytes wide, and gathers are best at that size. But a local is interleaved at the size of its
  // smallest access, so a local with 8-byte members gets 8-byte pieces.
  const AllocaInst* local = touched_local(transfer);
  const bool is_wide = local != nullptr && transfer.getDataLayout().getABITypeAlign(local->getAllocatedType()) >= 8;
  Align alignment = std::min(transfer.getDestAlign().valueOrOne(), Align(is_wide ? 8 : 4));
  if (const auto* copy = dyn_cast<MemTransferInst>(&transfer))
    alignment = std::min(alignment, copy->getSourceAlign().valueOrOne());
  return commonAlignment(alignment, length).value();
}

void expand(MemIntrinsic* transfer, uint64_t length) {
  const uint64_t bytes = piece_bytes(*transfer, length);
  IRBuilder<> builder(transfer);
  IntegerType* piece = builder.getIntNTy(8 * bytes);
  const auto read = [&](Value* index) -> Value* {
    if (const auto* fill = dyn_cast<MemSetInst>(transfer)) {
      return builder.CreateMul(builder.CreateZExt(fill->getValue(), piece),
                               builder.getInt(APInt::getSplat(8 * bytes, APInt(8, 1))));
    }
    return builder.CreateAlignedLoad(
        piece, builder.CreateGEP(piece, cast<MemTransferInst>(transfer)->getRawSource(), index), Align(bytes));
  };
  const auto write = [&](Value* value, Value* index) {
    builder.CreateAlignedStore(value, builder.CreateGEP(piece, transfer->getRawDest(), index), Align(bytes));
  };
  if (length / bytes > kMaxUnrolledPieces) {
    const auto [inside, index] =
        SplitBlockAndInsertSimpleForLoop(builder.getInt64(length / bytes), transfer->getIterator());
    builder.SetInsertPoint(inside);
    write(read(index), index);
  } else {
    SmallVector<Value*> values;
    for (uint64_t index = 0; index < length / bytes; ++index) values.push_back(read(builder.getInt64(index)));
    for (auto [index, value] : enumerate(values)) write(value, builder.getInt64(index));
  }
  transfer->eraseFromParent();
}

/// The pointers into one local, and the loads and stores through them.
struct LocalUses {
  SetVector<Value*> pointers;
  SetVector<Instruction*> accesses;
  bool escapes = false;
};

LocalUses find_uses(AllocaInst& local) {
  LocalUses uses;
  uses.pointers.insert(&local);
  for (size_t next = 0; next < uses.pointers.size(); ++next) {
    for (const Use& use : uses.pointers[next]->uses()) {
      auto* user = cast<Instruction>(use.getUser());
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user)) {
        uses.pointers.insert(user);
      } else if (isa<LoadInst>(user) ||
                 (isa<StoreInst>(user) && use.getOperandNo() == StoreInst::getPointerOperandIndex())) {
        uses.accesses.insert(user);
        Type* type = getLoadStoreType(user);
        uses.escapes |= user->isAtomic() || !(type->isIntOrPtrTy() || type->isFloatingPointTy()) ||
                        !local.getDataLayout().typeSizeEqualsStoreSize(type);
      } else {
        uses.escapes |= !isa<ICmpInst>(user);
      }
    }
  }
  const auto is_foreign = [&](Value* operand) {
    return operand->getType()->isPointerTy() && !uses.pointers.contains(operand);
  };
  for (Value* pointer : uses.pointers) uses.escapes |= any_of(cast<User>(pointer)->operands(), is_foreign);
  return uses;
}

uint64_t access_bytes(const Instruction& access) {
  return access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
}

/// Rewrites an access to an interleaved local, in which the lanes' copies alternate every `granule` bytes. Pointers
/// into the local keep their original arithmetic, and only the access scales the offset.
void interleave(Instruction* access, Value* base, Value* lane, uint64_t granule, unsigned width) {
  IRBuilder<> builder(access);
  const uint64_t bytes = access_bytes(*access);
  Type* type = getLoadStoreType(access);
  IntegerType* whole = builder.getIntNTy(8 * bytes);
  Type* piece = bytes == granule ? type : builder.getIntNTy(8 * granule);
  Value* offset = builder.CreatePtrDiff(builder.getInt8Ty(), getLoadStorePointerOperand(access), base);
  Value* first =
      builder.CreateGEP(piece, builder.CreatePtrAdd(base, builder.CreateMul(offset, builder.getInt64(width))), lane);

  auto* store = dyn_cast<StoreInst>(access);
  Value* result = nullptr;
  for (uint64_t at = 0; at < bytes; at += granule) {
    Value* address = builder.CreatePtrAdd(first, builder.getInt64(at * width));
    if (store != nullptr) {
      Value* value = store->getValueOperand();
      if (piece != type)
        value = builder.CreateTrunc(builder.CreateLShr(builder.CreateBitOrPointerCast(value, whole), 8 * at), piece);
      builder.CreateAlignedStore(value, address, Align(granule));
      continue;
    }
    Value* value = builder.CreateAlignedLoad(piece, address, Align(granule));
    // Padding may be undefined, and without the freeze it would make the whole value undefined.
    if (piece != type) value = builder.CreateShl(builder.CreateZExt(builder.CreateFreeze(value), whole), 8 * at);
    result = result == nullptr ? value : builder.CreateOr(result, value);
  }
  replace(access, result != nullptr ? builder.CreateBitOrPointerCast(result, type) : nullptr);
}

void lower(AllocaInst* local, const Layout& layout, Frame& frame) {
  const LocalUses uses = find_uses(*local);
  uint64_t bytes = alignTo(local->getAllocationSize(local->getDataLayout())->getFixedValue(), local->getAlign());
  // If the lanes' copies were a large power of two apart, they would compete for the same cache sets.
  if (uses.escapes && bytes % 512 == 0) bytes += std::max<uint64_t>(64, local->getAlign().value());
  IRBuilder<> builder(local);
  const uint64_t offset = frame.reserve(bytes * layout.width, std::max(local->getAlign(), Align(64)));
  Value* base = builder.CreatePtrAdd(call_position(builder, kFrame, builder.getPtrTy()), builder.getInt64(offset));
  Value* lane = builder.CreateZExt(build_lane(builder, layout), builder.getInt64Ty());
  if (uses.escapes) return replace(local, builder.CreatePtrAdd(base, builder.CreateMul(lane, builder.getInt64(bytes))));

  Align granule = std::min(local->getAlign(), Align(8));
  for (const Instruction* access : uses.accesses) {
    granule = commonAlignment(std::min(granule, getLoadStoreAlignment(access)), access_bytes(*access));
  }
  for (Instruction* access : uses.accesses) interleave(access, base, lane, granule.value(), layout.width);
  replace(local, base);
}

}  // namespace

void expand_short_transfers(Function& thread) {
  for (MemIntrinsic* transfer : instructions_of<MemIntrinsic>(thread)) {
    const auto* length = dyn_cast<ConstantInt>(transfer->getLength());
    if (length == nullptr || length->isZero() || transfer->isVolatile()) continue;
    const uint64_t bytes = length->getZExtValue();
    // A long transfer is expanded too, into a loop, if that allows a local to be interleaved.
    if (bytes / piece_bytes(*transfer, bytes) <= kMaxUnrolledPieces ||
        (touched_local(*transfer) != nullptr && !isa<MemMoveInst>(transfer))) {
      expand(transfer, bytes);
    }
  }
}

void lower_private_memory(Function& thread, const Layout& layout) {
  Frame frame(thread);
  for (AllocaInst* local : instructions_of<AllocaInst>(thread)) lower(local, layout, frame);
}

}  // namespace heddle::compiler::cpu
