// Widens `array[index ^ mask]`, where the index is consecutive across lanes and the mask is uniform, as in sorting
// networks and FFTs. One register's lanes then touch contiguous memory in a permuted order, so no gather is needed.
#include <llvm/IR/PatternMatch.h>

#include "compiler/cpu/vector/widen/widen.h"

namespace heddle::compiler::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;

std::optional<Leaves> widen_butterfly(Instruction& access, Lanes& lanes) {
  Type* type = getLoadStoreType(&access);
  const Machine& machine = lanes.machine();
  const unsigned row_lanes = lanes.layout().row_lanes;
  const auto* address = dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(&access));
  if (!machine.isa().has_permute || row_lanes < machine.lanes() || !(type->isFloatTy() || type->isIntegerTy(32)))
    return {};
  if (address == nullptr || address->getNumIndices() != 1 || !lanes.shape(address->getOperand(0)).is_uniform() ||
      access.getDataLayout().getTypeAllocSize(address->getSourceElementType()) != 4) {
    return {};
  }
  Value* index = nullptr;
  Value* flips = nullptr;
  if (!match(address->getOperand(1), m_ZExtOrSExt(m_Xor(m_Value(index), m_Value(flips))))) return {};
  if (lanes.shape(index).is_uniform()) std::swap(index, flips);
  const Shape shape = lanes.shape(index);
  if (shape.needs_lanes() || shape.stride != 1 || !stays_in_low_bits(shape, row_lanes) ||
      !lanes.shape(flips).is_uniform() || !index->getType()->isIntegerTy(32)) {
    return {};
  }

  IRBuilder<>& builder = lanes.builder();
  Type* words = FixedVectorType::get(builder.getInt32Ty(), machine.lanes());
  Value* order = builder.CreateXor(builder.CreateStepVector(words),
                                   builder.CreateVectorSplat(machine.lanes(), lanes.scalar(flips)));
  // XOR with a fixed mask is its own inverse, so one permutation serves loads, stores and masks.
  const auto reorder = [&](Value* part) { return machine.permute(builder, part, order); };
  const auto* store = dyn_cast<StoreInst>(&access);
  Value* values = store != nullptr
                      ? builder.CreateBitCast(lanes.vector(store->getOperand(0)), lanes.wide(builder.getInt32Ty()))
                      : nullptr;
  Leaves loaded;
  for (unsigned first = 0; first < lanes.layout().width; first += machine.lanes()) {
    Value* own = builder.CreateAdd(lanes.scalar(index, first / row_lanes), builder.getInt32(first % row_lanes));
    Value* lowest = builder.CreateAnd(builder.CreateXor(own, lanes.scalar(flips)), -machine.lanes());
    Value* run =
        builder.CreateGEP(type, lanes.scalar(address->getOperand(0)),
                          builder.CreateIntCast(lowest, builder.getInt64Ty(), isa<SExtInst>(address->getOperand(1))));
    Value* mask = lanes.slice(lanes.mask(), first, machine.lanes());
    if (!isa<Constant>(mask) || !cast<Constant>(mask)->isAllOnesValue())
      mask = builder.CreateIsNeg(reorder(builder.CreateSExt(mask, words)));
    if (store != nullptr) {
      builder.CreateMaskedStore(reorder(lanes.slice(values, first, machine.lanes())), run,
                                getLoadStoreAlignment(&access), mask);
    } else {
      loaded.push_back(reorder(
          builder.CreateMaskedLoad(words, run, getLoadStoreAlignment(&access), mask, Constant::getNullValue(words))));
    }
  }
  return store != nullptr ? Leaves() : Leaves{builder.CreateBitCast(lanes.concatenate(loaded), lanes.wide(type))};
}

}  // namespace heddle::compiler::cpu
