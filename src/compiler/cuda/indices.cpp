#include "compiler/cuda/indices.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Operator.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cuda {
using namespace llvm;

namespace {

bool may_wrap(const Instruction& step) {
  const bool is_sum = step.getOpcode() == Instruction::Add || step.getOpcode() == Instruction::Sub;
  if (!is_sum || step.hasNoSignedWrap() || !step.getType()->isIntegerTy() || step.getType()->getIntegerBitWidth() > 32)
    return false;
  return step.getOpcode() == Instruction::Sub ||
         computeOverflowForSignedAdd(cast<AddOperator>(&step), SimplifyQuery(step.getDataLayout(), &step)) !=
             OverflowResult::NeverOverflows;
}

void hide(Instruction& sum) {
  const SmallVector<Use*> uses(make_pointer_range(sum.uses()));
  IRBuilder<> builder(sum.getNextNode());
  Type* word = builder.getInt32Ty();
  CallInst* same =
      builder.CreateCall(InlineAsm::get(FunctionType::get(word, word, false), "", "=r,0", /*hasSideEffects=*/false),
                         builder.CreateSExt(&sum, word));
  same->setDoesNotAccessMemory();
  same->setDoesNotThrow();
  same->addFnAttr(Attribute::WillReturn);
  Value* hidden = builder.CreateTrunc(same, sum.getType());
  for (Use* use : uses) {
    // Phis keep the plain sum, so that LLVM still recognises loop counters.
    if (!isa<PHINode>(use->getUser())) use->set(hidden);
  }
}

}  // namespace

void hide_wrapping_indices(Module& module) {
  SetVector<Instruction*> narrow;  // The arithmetic that feeds a sign extension in an index.
  SetVector<Instruction*> wide;
  for (GetElementPtrInst* address : instructions_of<GetElementPtrInst>(module)) {
    for (Value* index : address->indices()) {
      if (auto* instruction = dyn_cast<Instruction>(index)) wide.insert(instruction);
    }
  }
  const auto add_operands = [](SetVector<Instruction*>& found, Instruction& user) {
    for (Value* operand : user.operands()) {
      if (isa<BinaryOperator, SExtInst>(operand)) found.insert(cast<Instruction>(operand));
    }
  };
  for (size_t next = 0; next < wide.size(); ++next) {
    if (isa<SExtInst>(wide[next])) add_operands(narrow, *wide[next]);
    if (isa<BinaryOperator>(wide[next])) add_operands(wide, *wide[next]);
  }
  for (size_t next = 0; next < narrow.size(); ++next) {
    Instruction& step = *narrow[next];
    may_wrap(step) ? hide(step) : add_operands(narrow, step);
  }
}

}  // namespace heddle::compiler::cuda
