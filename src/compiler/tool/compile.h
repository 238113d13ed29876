// Compiles one kernel from start to finish.
#pragma once

#include "abi/compile_request.h"
#include "compiler/compilation.h"
#include "compiler/link/program.h"

namespace heddle::compiler {

/// Links the options' kernel and takes it through its pipeline. With HEDDLE_SAVE_IR set, the linked IR is first written
/// to that folder.
CompiledKernel compile_kernel(Program& program, const CompileOptions& options, Compilation::Output output,
                              const Observer& observer);

/// The message for a bug in the compiler itself, which struck in the pass `step`.
std::string describe_fault(const std::string& kernel, llvm::StringRef step, llvm::StringRef cause);

}  // namespace heddle::compiler
