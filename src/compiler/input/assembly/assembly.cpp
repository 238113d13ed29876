#include "compiler/input/assembly/assembly.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;

void lower_assembly(CallInst& call) {
  const auto* assembly = cast<InlineAsm>(call.getCalledOperand());
  const bool passes_value_on = call.arg_size() == 1 && call.getArgOperand(0)->getType() == call.getType();
  if (!assembly->getAsmString().trim().empty() || !(call.use_empty() || passes_value_on)) {
    reject(call, "inline assembly cannot run on Heddle's devices");
  }
  IRBuilder<> builder(&call);
  builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  replace(&call, passes_value_on ? call.getArgOperand(0) : nullptr);
}

}  // namespace heddle::compiler
