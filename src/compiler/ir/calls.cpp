#include "compiler/ir/calls.h"

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

bool are_alike(const Type* one, const Type* other) {
  if (one == other) return true;
  if (one->getTypeID() != other->getTypeID() || !equal(one->subtypes(), other->subtypes(), are_alike)) return false;
  if (const auto* type = dyn_cast<StructType>(one)) return type->isPacked() == cast<StructType>(other)->isPacked();
  if (one->isArrayTy()) return one->getArrayNumElements() == other->getArrayNumElements();
  return one->isFunctionTy() && one->isFunctionVarArg() == other->isFunctionVarArg();
}

}  // namespace

bool can_call(const CallInst& call, const Function& function) {
  return are_alike(call.getFunctionType(), function.getFunctionType());
}

Value* call_instead(IRBuilderBase& builder, const CallInst& call, Function& function) {
  auto* copy = cast<CallInst>(call.clone());
  copy->mutateFunctionType(function.getFunctionType());
  copy->setCalledOperand(&function);
  for (const Argument& parameter : function.args()) {
    Use& argument = copy->getArgOperandUse(parameter.getArgNo());
    argument = builder.CreateAggregateCast(argument, parameter.getType());
  }
  return builder.CreateAggregateCast(builder.Insert(copy), call.getType());
}

void retype_calls(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    auto* callee = dyn_cast<Function>(call->getCalledOperand());
    if (callee == nullptr || call->getCalledFunction() != nullptr || !can_call(*call, *callee)) continue;
    IRBuilder<> builder(call);
    replace(call, call_instead(builder, *call, *callee));
  }
}

}  // namespace heddle::compiler
