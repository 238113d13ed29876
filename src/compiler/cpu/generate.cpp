#include "compiler/cpu/generate.h"

#include "support/error.h"

namespace heddle::compiler::cpu {

CompiledKernel generate(llvm::Function&, const CompileOptions&) {
  fail(Status::not_supported, "this target is not built in");
}

}  // namespace heddle::compiler::cpu
