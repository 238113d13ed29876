// Widens barriers and warp operations. In a kernel with warp operations, each chunk is exactly one warp.
#include "compiler/cpu/vector/widen/widen.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

Value* permute_in_registers(Value* values, Value* sources, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  const unsigned width = lanes.layout().width;
  const unsigned per_register = lanes.machine().lanes();
  SmallVector<Value*> parts;
  for (unsigned first = 0; first < width; first += per_register) {
    Value* own_sources = lanes.slice(sources, first, per_register);
    Value* part = nullptr;
    for (unsigned from = 0; from < width; from += per_register) {
      Value* picked = lanes.machine().permute(builder, lanes.slice(values, from, per_register), own_sources);
      Value* is_from_here_on = builder.CreateICmpSGE(own_sources, ConstantInt::get(own_sources->getType(), from));
      part = part == nullptr ? picked : builder.CreateSelect(is_from_here_on, picked, part);
    }
    parts.push_back(part);
  }
  return lanes.concatenate(parts);
}

Value* permute(Value* values, Value* sources, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  if (isa<ConstantData>(sources))
    return builder.CreateShuffleVector(values, PoisonValue::get(values->getType()), sources);
  sources = builder.CreateFreeze(sources);
  if (lanes.machine().isa().has_permute) return permute_in_registers(values, sources, lanes);
  Value* memory = lanes.temporary(values->getType(), 0);
  builder.CreateStore(values, memory);
  Value* addresses =
      builder.CreateGEP(builder.getInt32Ty(), memory, builder.CreateAnd(sources, lanes.layout().width - 1));
  return builder.CreateMaskedGather(values->getType(), addresses, Align(4));
}

Form widen_shuffle(CallInst& call, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  Value* values = lanes.vector(call.getArgOperand(1));
  values = builder.CreateSelect(lanes.mask(), values, Constant::getNullValue(values->getType()));
  Value* source = call.getArgOperand(2);
  if (lanes.shape(source).is_uniform())
    return {.scalars = {builder.CreateExtractElement(values, lanes.scalar(source))}};
  return {.leaves = {permute(values, lanes.vector(source), lanes)}};
}

Value* ballot(Value* vote, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  Value* voters = lanes.where(builder.CreateIsNotNull(lanes.vector(vote)));
  return builder.CreateZExt(lanes.bits(voters), builder.getInt64Ty());
}

}  // namespace

Form widen_collective(CallInst& call, Lanes& lanes) {
  IRBuilder<>& builder = lanes.builder();
  const StringRef name = callee_name(call);
  if (name == kShuffle) return widen_shuffle(call, lanes);
  if (name == kBallot) return {.scalars = {ballot(call.getArgOperand(1), lanes)}};
  if (name == kWarpBarrier) return {};
  if (name == kBarrier) return {.scalars = {builder.CreateCall(call.getCalledFunction())}};
  // In vector code, a counting barrier's argument is the number of true votes in the chunk.
  Value* votes = builder.CreateUnaryIntrinsic(Intrinsic::ctpop, ballot(call.getArgOperand(0), lanes));
  return {.scalars = {builder.CreateCall(call.getCalledFunction(), builder.CreateTrunc(votes, call.getType()))}};
}

}  // namespace heddle::compiler::cpu
