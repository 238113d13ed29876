#include "compiler/ir/execution.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr StringLiteral kAttribute = "heddle-execution";

}  // namespace

ExecutionModel execution_model(const Function& kernel) {
  const StringRef name = kernel.getFnAttribute(kAttribute).getValueAsString();
  if (name == "independent") return ExecutionModel::independent;
  if (name.empty() || name == "lockstep") return ExecutionModel::lockstep;
  fail(Status::invalid_value, "error: the execution model must be lockstep or independent, and is '{}'", name.str());
}

void set_execution_model(Function& kernel, ExecutionModel model) {
  kernel.addFnAttr(kAttribute, model == ExecutionModel::lockstep ? "lockstep" : "independent");
}

CallInst* call_marker(IRBuilderBase& builder, StringRef name) {
  Function& caller = *builder.GetInsertBlock()->getParent();
  auto* marker = cast<Function>(caller.getParent()->getOrInsertFunction(name, builder.getVoidTy()).getCallee());
  for (const auto kind : {Attribute::Convergent, Attribute::NoUnwind, Attribute::WillReturn}) marker->addFnAttr(kind);
  caller.setConvergent();
  caller.removeFnAttr(Attribute::Memory);
  return builder.CreateCall(marker);
}

bool asks_for_active_lanes(const Instruction& instruction) {
  return callee_name(instruction) == kBallot && match(instruction.getOperand(0), m_Zero()) &&
         match(instruction.getOperand(1), m_One());
}

bool involves_whole_warp(const Instruction& instruction) {
  return is_warp_operation(callee_name(instruction)) && !asks_for_active_lanes(instruction) &&
         match(instruction.getOperand(0), m_CombineOr(m_Zero(), m_AllOnes()));
}

}  // namespace heddle::compiler
