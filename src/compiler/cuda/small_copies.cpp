#include "compiler/cuda/small_copies.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

constexpr uint64_t kWordBytes = 4;
constexpr uint64_t kWidestAccessBytes = 16;
constexpr uint64_t kMaxAccesses = 8;  // Each holds registers until the stores begin.

bool is_zero_fill(const MemIntrinsic& call) {
  const auto* fill = dyn_cast<MemSetInst>(&call);
  return fill != nullptr && isa<Constant>(fill->getValue()) && cast<Constant>(fill->getValue())->isNullValue();
}

}  // namespace

SmallVector<StoreInst*> widen_small_copy(MemIntrinsic& call) {
  const auto* length = dyn_cast<ConstantInt>(call.getLength());
  if (length == nullptr || call.isVolatile()) return {};
  const uint64_t bytes = length->getZExtValue();
  auto* copy = dyn_cast<MemTransferInst>(&call);
  if (copy == nullptr && !is_zero_fill(call)) return {};
  Align step = commonAlignment(call.getDestAlign().valueOrOne(), bytes | kWidestAccessBytes);
  if (copy != nullptr) step = std::min(step, copy->getSourceAlign().valueOrOne());
  if (step < kWordBytes || bytes / step.value() > kMaxAccesses) return {};

  IRBuilder<> builder(&call);
  Type* type = builder.getInt32Ty();
  if (step > kWordBytes) type = FixedVectorType::get(type, step.value() / kWordBytes);
  SmallVector<Value*> pieces(bytes / step.value(), Constant::getNullValue(type));
  for (size_t index = 0; copy != nullptr && index < pieces.size(); ++index) {
    pieces[index] =
        builder.CreateAlignedLoad(type, builder.CreateConstInBoundsGEP1_64(type, copy->getRawSource(), index), step);
  }
  SmallVector<StoreInst*> stores;
  for (const auto [index, piece] : enumerate(pieces))
    stores.push_back(
        builder.CreateAlignedStore(piece, builder.CreateConstInBoundsGEP1_64(type, call.getRawDest(), index), step));
  call.eraseFromParent();
  return stores;
}

void widen_small_copies(Module& module) {
  for (MemIntrinsic* call : instructions_of<MemIntrinsic>(module)) widen_small_copy(*call);
}

}  // namespace heddle::compiler::cuda
