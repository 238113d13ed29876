#include "compiler/link/function_pointers.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include "compiler/ir/calls.h"
#include "compiler/ir/helpers.h"
#include "support/hash.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kAddressAttribute = "heddle-address";

// The number is even, because an odd pointer to a member function means a virtual one. Bit 62 keeps it apart from null
// and from data addresses.
uint64_t address_for(const std::string& name) { return (Hash::of(name).low >> 2 | uint64_t{1} << 62) & ~uint64_t{15}; }

bool is_call_of(const Use& use) {
  const auto* call = dyn_cast<CallInst>(use.getUser());
  return call != nullptr && call->isCallee(&use);
}

void expand(CallInst* call, ArrayRef<Function*> targets) {
  BasicBlock* before = call->getParent();
  BasicBlock* after = before->splitBasicBlock(call, "called");
  before->getTerminator()->eraseFromParent();
  const auto new_block = [&](const char* name) {
    return BasicBlock::Create(call->getContext(), name, before->getParent(), after);
  };

  IRBuilder<> builder(call);
  PHINode* result = call->use_empty() ? nullptr : builder.CreatePHI(call->getType(), targets.size());
  builder.SetInsertPoint(before);
  SwitchInst* choice = builder.CreateSwitch(builder.CreatePtrToInt(call->getCalledOperand(), builder.getInt64Ty()),
                                            new_block("unknown_function"));
  builder.SetInsertPoint(choice->getDefaultDest());
  builder.CreateIntrinsic(Intrinsic::trap, {});
  builder.CreateUnreachable();

  for (Function* target : targets) {
    ConstantInt* address = builder.getInt64(target->getFnAttributeAsParsedInteger(kAddressAttribute));
    if (!can_call(*call, *target) || choice->findCaseValue(address) != choice->case_default()) continue;
    builder.SetInsertPoint(new_block("call"));
    choice->addCase(address, builder.GetInsertBlock());
    Value* returned = call_instead(builder, *call, *target);
    builder.CreateBr(after);
    if (result != nullptr) result->addIncoming(returned, builder.GetInsertBlock());
  }
  replace(call, result);
}

}  // namespace

void number_function_addresses(Module& module, StringRef module_key) {
  for (Function& function : module) {
    function.removeDeadConstantUsers();
    if (all_of(function.uses(), is_call_of)) continue;
    const uint64_t address =
        address_for((function.hasLocalLinkage() ? module_key : "").str() + function.getName().str());
    function.addFnAttr(kAddressAttribute, std::to_string(address));
    Constant* number = ConstantInt::get(Type::getInt64Ty(module.getContext()), address);
    function.replaceUsesWithIf(ConstantExpr::getIntToPtr(number, function.getType()),
                               [](Use& use) { return !is_call_of(use); });
  }
}

bool has_numbered_address(const Function& function) { return function.hasFnAttribute(kAddressAttribute); }

void copy_address_number(const Function& from, Function& to) {
  if (has_numbered_address(from)) to.addFnAttr(from.getFnAttribute(kAddressAttribute));
}

void expand_indirect_calls(Module& module) {
  std::vector<Function*> targets;
  for (Function& function : module) {
    if (has_numbered_address(function) && !is_kernel(function)) targets.push_back(&function);
  }
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!isa<Function, InlineAsm>(call->getCalledOperand())) expand(call, targets);
  }
}

}  // namespace heddle::compiler
