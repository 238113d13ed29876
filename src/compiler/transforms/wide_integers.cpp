#include "compiler/transforms/wide_integers.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

bool is_wide(const Type* type) { return type->isIntOrIntVectorTy() && type->getScalarSizeInBits() > 64; }

// A funnel shift takes its amount modulo the width, which here needs a wide division. LLVM can expand such a division
// only if it is an instruction of the IR.
void expand_funnel_shift(IntrinsicInst& call) {
  IRBuilder<> builder(&call);
  const unsigned bits = call.getType()->getScalarSizeInBits();
  const auto constant = [&](unsigned value) { return ConstantInt::get(call.getType(), value); };
  Value* amount = builder.CreateURem(call.getArgOperand(2), constant(bits));
  Value* rest = builder.CreateSub(constant(bits - 1), amount);
  Value* high = call.getArgOperand(0);
  Value* low = call.getArgOperand(1);
  // The second half is shifted in two steps, since a shift by the whole width is undefined.
  const bool is_left = call.getIntrinsicID() == Intrinsic::fshl;
  high = is_left ? builder.CreateShl(high, amount) : builder.CreateShl(builder.CreateShl(high, 1), rest);
  low = is_left ? builder.CreateLShr(builder.CreateLShr(low, 1), rest) : builder.CreateLShr(low, amount);
  replace(&call, builder.CreateOr(high, low));
}

void convert_through_float(CastInst& conversion) {
  IRBuilder<> builder(&conversion);
  Value* from = conversion.getOperand(0);
  Type* to = conversion.getDestTy();
  Type* single = to->getWithNewType(builder.getFloatTy());
  replace(&conversion, is_wide(to)
                           ? builder.CreateCast(conversion.getOpcode(), builder.CreateFPExt(from, single), to)
                           : builder.CreateFPTrunc(builder.CreateCast(conversion.getOpcode(), from, single), to));
}

bool is_between_wide_and_half(const CastInst& conversion) {
  const auto is_half = [](const Type* type) { return type->getScalarType()->is16bitFPTy(); };
  if (isa<SIToFPInst, UIToFPInst>(conversion)) return is_wide(conversion.getSrcTy()) && is_half(conversion.getDestTy());
  return isa<FPToSIInst, FPToUIInst>(conversion) && is_half(conversion.getSrcTy()) && is_wide(conversion.getDestTy());
}

}  // namespace

void expand_wide_integers(Module& module) {
  for (Instruction* instruction : instructions_of(module)) {
    if (auto* conversion = dyn_cast<CastInst>(instruction)) {
      if (is_between_wide_and_half(*conversion)) convert_through_float(*conversion);
    } else if (auto* call = dyn_cast<IntrinsicInst>(instruction)) {
      if (is_contained({Intrinsic::fshl, Intrinsic::fshr}, call->getIntrinsicID()) && is_wide(call->getType()) &&
          !isPowerOf2_32(call->getType()->getScalarSizeInBits()))
        expand_funnel_shift(*call);
    }
  }
}

}  // namespace heddle::compiler
