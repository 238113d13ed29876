#include "compiler/input/assembly/assembly.h"

#include "compiler/input/assembly/amd/lower.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/refusals.h"

namespace heddle::compiler {
using namespace llvm;

void lower_assembly(Module& module, AssemblyTarget target) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!call->isInlineAsm() || is_refused(*call)) continue;
    try {
      assembly::Statement statement(*call);
      assembly::amd::lower(statement, target);
      statement.replace_call();
    } catch (const heddle::Error& error) {
      mark_refused(*call, error.what());
    }
  }
}

}  // namespace heddle::compiler
