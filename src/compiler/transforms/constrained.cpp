#include "compiler/transforms/constrained.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

Value* build_instruction(IRBuilder<>& builder, unsigned opcode, ConstrainedFPIntrinsic& call, ArrayRef<Value*> values) {
  if (auto* comparison = dyn_cast<ConstrainedFPCmpIntrinsic>(&call))
    return builder.CreateFCmp(comparison->getPredicate(), values[0], values[1]);
  if (Instruction::isCast(opcode)) return builder.CreateCast(Instruction::CastOps(opcode), values[0], call.getType());
  return builder.CreateNAryOp(opcode, values);
}

Value* relax(ConstrainedFPIntrinsic& call) {
  static const DenseMap<Intrinsic::ID, unsigned> opcodes = {
#define INSTRUCTION(name, arguments, rounds, constrained) {Intrinsic::constrained, Instruction::name},
#define FUNCTION(name, arguments, rounds, constrained)
#include <llvm/IR/ConstrainedOps.def>
  };
  static const DenseMap<Intrinsic::ID, Intrinsic::ID> intrinsics = {
#define FUNCTION(name, arguments, rounds, constrained) {Intrinsic::constrained, Intrinsic::name},
#include <llvm/IR/ConstrainedOps.def>
  };
  IRBuilder<> builder(&call);
  if (isa<FPMathOperator>(call)) builder.setFastMathFlags(call.getFastMathFlags());
  const SmallVector<Value*> values(call.arg_begin(), call.arg_begin() + call.getNonMetadataArgCount());
  if (const unsigned opcode = opcodes.lookup(call.getIntrinsicID()))
    return build_instruction(builder, opcode, call, values);
  return builder.CreateIntrinsic(call.getType(), intrinsics.at(call.getIntrinsicID()), values);
}

}  // namespace

void relax_constrained_arithmetic(Module& module) {
  for (Function& function : module) function.removeFnAttr(Attribute::StrictFP);
  for (CallInst* call : instructions_of<CallInst>(module)) {
    call->removeFnAttr(Attribute::StrictFP);
    if (auto* constrained = dyn_cast<ConstrainedFPIntrinsic>(call)) replace(call, relax(*constrained));
  }
}

}  // namespace heddle::compiler
