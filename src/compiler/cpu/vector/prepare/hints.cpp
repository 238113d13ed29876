#include "compiler/cpu/vector/prepare/hints.h"

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;

void drop_hints(Function& thread) {
  for (IntrinsicInst* call : instructions_of<IntrinsicInst>(thread)) {
    if (call->isAssumeLikeIntrinsic() && call->use_empty()) call->eraseFromParent();
  }
}

}  // namespace heddle::compiler::cpu
