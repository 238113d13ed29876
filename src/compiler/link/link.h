#pragma once

#include <llvm/IR/Module.h>

#include <memory>

#include "abi/compile_request.h"
#include "compiler/link/program.h"

namespace heddle::compiler {

/// One module with the options' kernel and all that it reaches in the program. The kernel carries the options.
std::unique_ptr<llvm::Module> link_kernel(Program& program, const CompileOptions& options, llvm::LLVMContext& context);

}  // namespace heddle::compiler
